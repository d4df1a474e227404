//! The trusted part: confirms a proof against its program, and never calls the engine.

use crate::program::Theory;
use crate::proof::Justification;
use crate::term::Term;

/// How an honest proof justifies a goal that has no derivation of its own: a builtin, a negation, a
/// collection, a cut, a caught exception, or a call of a dynamic or mode-tabled predicate.
pub fn leaf_justification(_theory: &Theory, _goal: &Term) -> Justification {
    todo!()
}
