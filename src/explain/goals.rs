//! Small questions about goals and clauses that several explanations ask.

use kernel::program::rules::may_unify;
use kernel::program::{Clause, ClauseKind, Goal, PredicateKey, Theory};
use kernel::syntax::{Parsed, Span, Variable};
use kernel::term::{Atom, Term};

/// How many pairs of subterms `may_match` compares before it gives the benefit of the doubt.
const MATCH_EFFORT: usize = 2000;

/// The predicate that a goal calls, and the goal without its module. `None` for a control.
pub fn called(theory: &Theory, goal: &Term) -> Option<(PredicateKey, Term)> {
    match theory.view(goal) {
        Goal::Predicate { key, goal } => Some((key, goal)),
        _ => None,
    }
}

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

/// False only if the terms cannot unify. Every variable matches anything, so they may share variables.
pub fn may_match(left: &Term, right: &Term) -> bool {
    let mut pending: smallvec::SmallVec<[(&Term, &Term); 16]> = smallvec::smallvec![(left, right)];
    for _ in 0..MATCH_EFFORT {
        match pending.pop() {
            None => break,
            Some((Term::Var(_), _) | (_, Term::Var(_))) => {}
            Some((Term::Compound(left), Term::Compound(right))) => {
                let ground = left.is_ground() && right.is_ground();
                if left.name() != right.name()
                    || left.args().len() != right.args().len()
                    || (ground && left.size() != right.size())
                {
                    return false;
                }
                pending.extend(left.args().iter().zip(right.args()).rev());
            }
            Some((left, right)) if left != right => return false,
            Some(_) => {}
        }
    }
    true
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
