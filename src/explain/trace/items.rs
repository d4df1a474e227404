//! The small terms that plans and replies are made of.

use kernel::term::Term;

use super::Role;
use crate::engine::trace::FIRST_OMITTED;

const MAX_PROBED_ARITY: usize = 8;

pub fn term<const N: usize>(name: &str, arguments: [Term; N]) -> Term {
    Term::compound(name, arguments)
}

pub fn direct(role: Role) -> (Role, Term) {
    (role, Term::atom("direct"))
}

pub fn inside(plan: Term) -> (Role, Term) {
    (Role::Container, term("inside", [plan]))
}

pub fn untraced(goal: &Term) -> Term {
    Term::list([term("direct", [goal.clone()])])
}

pub fn failing() -> Term {
    untraced(&Term::atom("fail"))
}

/// `replacement`, qualified if `goal` is.
pub fn same_module(goal: &Term, bare: &Term, replacement: Term) -> Term {
    match goal.callable() {
        Some((qualifier, [module, _])) if goal.size() != bare.size() => {
            Term::compound(qualifier, [module.clone(), replacement])
        }
        _ => replacement,
    }
}

pub fn unused_variable(goal: &Term) -> u32 {
    goal.variables().into_iter().filter(|number| *number < FIRST_OMITTED).max().map_or(0, |last| last + 1)
}

/// `Fact-Goal` for each way to leave one given argument open.
pub fn probes(goal: &Term, finder: impl Fn(Term) -> Term) -> Term {
    let Some((name, arguments)) = goal.callable() else { return Term::NIL };
    let given = (0..arguments.len().min(MAX_PROBED_ARITY)).filter(|index| !arguments[*index].is_var());
    Term::list(given.map(|open| {
        let mut arguments = arguments.to_vec();
        arguments[open] = Term::Var(unused_variable(goal));
        let probe = Term::compound(name, arguments);
        term("-", [probe.clone(), finder(probe)])
    }))
}
