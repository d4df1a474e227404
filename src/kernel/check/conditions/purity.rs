//! Whether a call of a predicate finds everything that its clauses say.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cut::cuts;
use crate::Notation;
use crate::check::builtins;
use crate::check::case::Case;
use crate::check::goals::{Branch, Kind};
use crate::program::{Goal, Predicate, PredicateKey, Theory};
use crate::term::Term;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purity {
    Pure,
    /// A call with unbound arguments may miss answers, as after `once` or a type test. It still finds the facts.
    Pruning,
    /// It has a cut, or depends on state.
    Impure,
}

pub type Purities = FxHashMap<PredicateKey, Purity>;

pub fn purity(case: &mut Case, predicate: &Predicate) -> Purity {
    if let Some(known) = case.purities.get(&predicate.key) {
        return *known;
    }
    let theory = case.theory.clone();
    let bodies = |predicate: &Predicate| -> Vec<Term> {
        predicate
            .clauses
            .iter()
            .map(|clause| clause.body.clone())
            .filter(|body| *body != Term::TRUE)
            .collect()
    };
    let mut pending = bodies(predicate);
    let mut purity =
        if pending.iter().any(|body| cuts(&theory, body)) { Purity::Impure } else { Purity::Pure };
    let mut reached = FxHashSet::from_iter([predicate.key]);
    while let Some(goal) = pending.pop().filter(|_| purity != Purity::Impure) {
        case.work += 1;
        purity = purity.max(match Kind::of(&theory, &goal) {
            Kind::Defined(callee) => {
                if case.purities.get(&callee.key) != Some(&Purity::Pure) && reached.insert(callee.key) {
                    pending.extend(bodies(&callee));
                }
                Purity::Pure
            }
            Kind::Unknown if theory.notation == Notation::Prolog => Purity::Impure,
            Kind::Primitive(entry) if builtins::Properties::of(entry).sees_variables => Purity::Pruning,
            Kind::Uncheckable(_) => Purity::Impure,
            Kind::Collection(_) => Purity::Pruning,
            _ => control(&theory, &goal, &mut pending),
        });
    }
    if purity == Purity::Pure {
        case.purities.extend(reached.into_iter().map(|key| (key, Purity::Pure)));
    }
    case.purities.insert(predicate.key, purity);
    purity
}

/// What a control does by itself. The goals inside it are added to `pending`.
fn control(theory: &Theory, goal: &Term, pending: &mut Vec<Term>) -> Purity {
    let (inner, purity) = match theory.view(goal) {
        Goal::And(left, right) | Goal::Or(left, right) => (vec![left, right], Purity::Pure),
        Goal::Not { goal, ground_only } => {
            (vec![goal], if ground_only { Purity::Pure } else { Purity::Pruning })
        }
        Goal::Predicate { .. } | Goal::Empty => return Purity::Pure,
        Goal::Variable | Goal::Call(Term::Var(_), _) => return Purity::Impure,
        _ => {
            (Branch::all(theory, goal).into_iter().flat_map(|branch| branch.goals).collect(), Purity::Pruning)
        }
    };
    pending.extend(inner);
    purity
}
