//! Which function a name in an expression stands for.
//!
//! The library is written in Prolog, and puts its caller's expressions inside its own, as in
//! `Sum is Before + Item`. When the caller is in the rule language, one term holds both notations.

use super::Function;
use crate::Notation;
use crate::term::Atom;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vocabulary {
    pub names: Names,
    /// Whether the quotient of two integers is exact, as it must be where `500.00` is read as 500.
    pub divides_exactly: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Names {
    Prolog,
    Rules,
    /// Prolog's predicates in a program of the rule language. A name means what the rule language
    /// means by it. Prolog adds the functions that the rule language lacks, but no constants or lists.
    Mixed,
}

impl From<Notation> for Vocabulary {
    fn from(notation: Notation) -> Vocabulary {
        Vocabulary::new(notation, notation)
    }
}

impl Vocabulary {
    /// That of a predicate of one notation, in a program of the same or the other.
    pub fn new(predicate: Notation, program: Notation) -> Vocabulary {
        let names = match (predicate, program) {
            (Notation::Prolog, Notation::Rules) => Names::Mixed,
            (Notation::Prolog, Notation::Prolog) => Names::Prolog,
            (Notation::Rules, _) => Names::Rules,
        };
        Vocabulary { names, divides_exactly: false }
    }

    /// The function, and the notation to apply it in.
    pub fn function(self, name: Atom, arity: usize) -> Option<(Function, Notation)> {
        let within = |notation| self.within(notation, name, arity);
        match self.names {
            Names::Prolog => within(Notation::Prolog),
            Names::Mixed if arity > 0 => within(Notation::Rules).or_else(|| within(Notation::Prolog)),
            Names::Rules | Names::Mixed => within(Notation::Rules),
        }
    }

    fn within(self, notation: Notation, name: Atom, arity: usize) -> Option<(Function, Notation)> {
        let function = Function::lookup(notation, name, arity)?;
        let division = if notation == Notation::Rules { "div" } else { "/" };
        let is_exact = self.divides_exactly && name.name() == division;
        Some((if is_exact { Function::DivideExactly } else { function }, notation))
    }

    /// The outermost function of `is/2`. In the library that one is the library's own, as the `div` of
    /// `divmod/4` is. So a caller's expression must be an operand there: `Value is +Expression`.
    pub fn outermost_function(self, name: Atom, arity: usize) -> Option<(Function, Notation)> {
        match self.names {
            Names::Mixed if arity > 0 => {
                self.within(Notation::Prolog, name, arity).or_else(|| self.function(name, arity))
            }
            _ => self.function(name, arity),
        }
    }
}
