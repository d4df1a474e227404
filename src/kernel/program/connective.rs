//! The controls that join two goals in a Prolog body. A cut in either goal cuts the clause, unless it is in a condition.

use crate::term::Term;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    And,
    Or,
    Then,
    SoftThen,
}

impl Connective {
    /// The one with this name and two arguments.
    #[inline]
    pub fn named(name: &str) -> Option<Connective> {
        match name {
            "," => Some(Connective::And),
            ";" | "|" => Some(Connective::Or),
            "->" => Some(Connective::Then),
            "*->" => Some(Connective::SoftThen),
            _ => None,
        }
    }

    /// It keeps no name for good that a run has made.
    pub fn of(goal: &Term) -> Option<Connective> {
        let (name, [_, _]) = goal.callable()? else { return None };
        Connective::named(&name.text())
    }
}
