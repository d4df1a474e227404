//! How the warnings of a program change when a revision declares a predicate.

use kernel::Notation;
use kernel::program::{PredicateKey, Theory, is_library_module};
use kernel::syntax::Diagnostic;

use super::{goals, suggest};

/// Whether this message said that the predicate was unknown to the program.
pub fn says_unknown(theory: &Theory, key: PredicateKey, message: &str) -> bool {
    match theory.notation {
        Notation::Prolog => message == theory.explain_unknown(key, None).0,
        Notation::Rules => message == goals::undefined(key.name, key.arity as usize),
    }
}

/// For a predicate that this program neither has nor calls. Rows that miss `suspended/1` would let someone in.
pub fn misspelt_declaration(theory: &Theory, key: PredicateKey) -> Option<Diagnostic> {
    let near = suggest(theory, key).filter(|near| !is_library_module(near.module))?;
    let message = format!("rows were added to {}, which is new to the program", theory.indicator(key));
    Some(Diagnostic::warning(message, None).with_help(format!("did you mean {}?", theory.indicator(near))))
}
