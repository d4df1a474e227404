//! The predicates by which a program changes what output does.
//!
//! A hook is called only if the program defines or declares it. So the checker can tell from the text alone
//! whether a goal that writes may also run the program's code.

use super::{PredicateKey, Theory};
use crate::atom;
use crate::term::Atom;

#[derive(Clone, Copy)]
pub enum Hook {
    Portray,
    /// `message_hook/3`.
    Interception,
    /// `prolog:message//1`.
    Message,
}

impl Hook {
    pub fn is_in(self, theory: &Theory) -> bool {
        let (module, name, arity) = match self {
            Hook::Portray => (Atom::USER, atom!("portray"), 1),
            Hook::Interception => (Atom::USER, atom!("message_hook"), 3),
            Hook::Message => (atom!("prolog"), atom!("message"), 3),
        };
        theory.predicate(PredicateKey { module, name, arity }).is_some()
    }
}
