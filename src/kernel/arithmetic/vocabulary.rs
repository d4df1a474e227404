//! Which function a name in an expression stands for.
//!
//! The library is written in Prolog, and puts its caller's expressions inside its own, as in
//! `Sum is Before + Item`. When the caller is in the rule language, one term holds both notations.

use super::Function;
use crate::Notation;
use crate::term::Atom;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Vocabulary {
    Prolog,
    Rules,
    /// Prolog's predicates in a program of the rule language. A name means what the rule language
    /// means by it. Prolog adds the functions that the rule language lacks, but no constants or lists.
    Mixed,
}

impl From<Notation> for Vocabulary {
    fn from(notation: Notation) -> Vocabulary {
        match notation {
            Notation::Prolog => Vocabulary::Prolog,
            Notation::Rules => Vocabulary::Rules,
        }
    }
}

impl Vocabulary {
    /// That of a predicate of one notation, in a program of the same or the other.
    pub fn new(predicate: Notation, program: Notation) -> Vocabulary {
        match (predicate, program) {
            (Notation::Prolog, Notation::Rules) => Vocabulary::Mixed,
            _ => predicate.into(),
        }
    }

    /// The function, and the notation to apply it in.
    pub fn function(self, name: Atom, arity: usize) -> Option<(Function, Notation)> {
        let within = |notation| Some((Function::lookup(notation, name, arity)?, notation));
        match self {
            Vocabulary::Prolog => within(Notation::Prolog),
            Vocabulary::Mixed if arity > 0 => within(Notation::Rules).or_else(|| within(Notation::Prolog)),
            Vocabulary::Rules | Vocabulary::Mixed => within(Notation::Rules),
        }
    }

    /// The outermost function of `is/2`. In the library that one is the library's own, as the `div` of
    /// `divmod/4` is. So a caller's expression must be an operand there: `Value is +Expression`.
    pub fn outermost_function(self, name: Atom, arity: usize) -> Option<(Function, Notation)> {
        match self {
            Vocabulary::Mixed if arity > 0 => {
                Vocabulary::Prolog.function(name, arity).or_else(|| self.function(name, arity))
            }
            _ => self.function(name, arity),
        }
    }
}
