//! `div` rounds down for the solver, as in Prolog. In the rule language it is `/`, which gives a float,
//! and rounding down is `floordiv`.

use kernel::term::{Rewrite, Term};
use kernel::{Notation, atom};

use crate::constraints::{ModelError, Posted};

fn is_division(term: &Term) -> bool {
    matches!(term.parts(), Some(("div", [_, _])))
}

/// Refuses the rule language's `/` in what a program gives the solver.
pub(super) fn check(notation: Notation, given: &Term) -> Posted {
    let mut found = None;
    if notation == Notation::Rules {
        given.walk(|part| {
            if found.is_none() && is_division(part) {
                found = Some(part.clone());
            }
            found.is_none()
        });
    }
    match found {
        Some(division) => Err(ModelError::Domain("clpfd_expression", division)),
        None => Ok(()),
    }
}

/// A goal of the solver's, as the program would write it. The solver never nests one division in another.
pub(super) fn respelt(notation: Notation, goal: Term) -> Term {
    if notation == Notation::Prolog {
        return goal;
    }
    goal.rewrite(|part| match is_division(part) {
        true => Rewrite::Replace(Term::compound(atom!("floordiv"), part.args().iter().cloned())),
        false => Rewrite::Descend,
    })
}
