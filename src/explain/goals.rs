//! Small questions about goals and clauses that several explanations ask.

use kernel::program::rules::may_unify;
use kernel::program::{Clause, ClauseKind, Goal, Theory};
use kernel::syntax::{Parsed, Span, Variable};
use kernel::term::{Atom, Term};
pub use kernel::words::{called, may_match};

/// A goal that nobody typed, to be asked on its own.
pub fn as_question(goal: &Term, span: Span) -> Parsed {
    let (term, count) = goal.renumbered();
    let variable = |number| Variable { name: Atom::new(&format!("_{number}")), anonymous: true };
    Parsed { term, variables: (0..count).map(variable).collect(), span }
}

/// The heads of a clause: one, several for some forward rules, and none for a query or directive.
pub fn conclusions(theory: &Theory, clause: &Clause) -> Vec<Term> {
    match clause.kind {
        ClauseKind::Fact | ClauseKind::Backward => vec![clause.head.clone()],
        ClauseKind::Forward => theory.conjuncts(&clause.head),
        _ => Vec::new(),
    }
}

/// The first argument, from 0, at which a head stops unifying with a goal.
pub fn first_mismatch(head: &Term, goal: &Term) -> Option<usize> {
    let start = |term: &Term, last: usize| Term::compound(Atom::COMMA, term.args()[..=last].iter().cloned());
    let arity = head.args().len().min(goal.args().len());
    (0..arity).find(|last| !may_unify(&start(head, *last), &start(goal, *last)))
}

/// The goals of a body at any depth, with the controls that hold them.
pub fn goals_of(theory: &Theory, body: &Term) -> Vec<Term> {
    /// A body that a hook has made may share its parts.
    const MAX_GOALS: usize = 1000;
    let mut goals = vec![body.clone()];
    let mut next = 0;
    while next < goals.len().min(MAX_GOALS) {
        match theory.view(&goals[next]) {
            Goal::And(left, right) | Goal::Or(left, right) => goals.extend([left, right]),
            Goal::If { condition, then, otherwise, .. } => {
                goals.extend([condition, then].into_iter().chain(otherwise))
            }
            Goal::Not { goal, .. } | Goal::Once(goal) => goals.push(goal),
            _ => {}
        }
        next += 1;
    }
    goals
}
