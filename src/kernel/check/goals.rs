//! What a goal is, as far as a proof is concerned.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::library::{self, Entry, Evidence};
use crate::program::{Goal, Predicate, PredicateKey, Theory};
use crate::term::Term;

#[derive(Clone)]
pub enum Kind {
    /// Defined by clauses that no run can change.
    Defined(Rc<Predicate>),
    Primitive(&'static Entry),
    /// A cut, or a goal that only writes.
    Trivial,
    Control,
    Catch,
    Negation,
    Collection(&'static Entry),
    /// No checker can redo it, for this reason.
    Uncheckable(&'static str),
    Unknown,
    /// A variable, a number, a string or a conjunction.
    NotAGoal,
}

impl Kind {
    pub fn of(theory: &Theory, goal: &Term) -> Kind {
        match theory.view(goal) {
            Goal::Variable | Goal::NotCallable | Goal::And(..) | Goal::Empty => Kind::NotAGoal,
            Goal::Cut => Kind::Trivial,
            Goal::Or(..) | Goal::If { .. } | Goal::Once(_) | Goal::Call(..) | Goal::Qualified { .. } => {
                Kind::Control
            }
            Goal::Catch { .. } => Kind::Catch,
            Goal::Not { .. } => Kind::Negation,
            Goal::Predicate { key, .. } => Kind::of_predicate(theory, key),
        }
    }

    pub fn of_predicate(theory: &Theory, key: PredicateKey) -> Kind {
        // A module of the program may have the name of a bundled one, so its own clauses come first.
        let predicate = theory.predicate(key);
        let is_own = predicate.as_ref().is_some_and(|predicate| !predicate.bundled);
        if let Some(entry) = library::entry(key.module, key.name, key.arity).filter(|_| !is_own) {
            match entry.evidence {
                Evidence::Recomputed | Evidence::Timed => return Kind::Primitive(entry),
                Evidence::Trivial => return Kind::Trivial,
                Evidence::Collected => return Kind::Collection(entry),
                Evidence::Assumed | Evidence::Control => return Kind::Uncheckable("not_repeatable"),
                Evidence::Clauses => {}
            }
        }
        match predicate {
            Some(predicate) if predicate.is_function => Kind::Uncheckable("function"),
            Some(predicate) if predicate.dynamic => Kind::Uncheckable("dynamic"),
            Some(predicate) if predicate.tabling.iter().flatten().any(|mode| !mode.is_var()) => {
                Kind::Uncheckable("mode_tabled")
            }
            Some(predicate) => Kind::Defined(predicate),
            None => Kind::Unknown,
        }
    }

    pub fn description(&self) -> &'static str {
        match self {
            Kind::Defined(predicate) if predicate.bundled => "defined by library clauses",
            Kind::Defined(_) => "defined by the program",
            Kind::Primitive(_) | Kind::Trivial => "a builtin",
            Kind::Control | Kind::Catch => "a control",
            Kind::Negation => "a negation",
            Kind::Collection(_) => "a collection",
            Kind::Uncheckable(_) => "one that can only be assumed",
            Kind::Unknown => "not defined",
            Kind::NotAGoal => "not a single callable goal",
        }
    }
}

/// The bare form of a goal that is no control.
pub fn unqualified<'a>(theory: &Theory, goal: &'a Term) -> &'a Term {
    match goal.callable() {
        Some((name, [_, inner])) if name == theory.qualifier() => inner,
        _ => goal,
    }
}

/// What is left of `uses` after the conjuncts of `goal`, if it starts with them.
pub fn after_conjuncts<'a>(theory: &Theory, goal: &Term, mut uses: &'a [Term]) -> Option<&'a [Term]> {
    // Shared empty conjunctions could go on for ever without meeting a use.
    let mut allowance = 4 * uses.len() + 10_000;
    let mut pending = vec![goal.clone()];
    while let Some(goal) = pending.pop() {
        allowance = allowance.checked_sub(1)?;
        match theory.view(&goal) {
            Goal::And(left, right) => pending.extend([right, left]),
            Goal::Empty => {}
            _ => uses = uses.split_first().filter(|(first, _)| **first == goal)?.1,
        }
    }
    Some(uses)
}

/// The conjuncts of a goal, entering a large shared conjunction once.
pub fn distinct_conjuncts(theory: &Theory, goal: &Term) -> Vec<Term> {
    let (mut pending, mut found, mut entered) = (vec![goal.clone()], Vec::new(), FxHashSet::default());
    while let Some(goal) = pending.pop() {
        match theory.view(&goal) {
            Goal::And(left, right) if goal.size() < 64 || entered.insert(goal.clone()) => {
                pending.extend([right, left]);
            }
            Goal::And(..) | Goal::Empty => {}
            _ => found.push(goal),
        }
    }
    found
}

/// A way for a control to hold.
pub struct Branch {
    /// The condition that an else branch denies.
    pub denied: Option<Term>,
    pub goals: Vec<Term>,
}

impl Branch {
    /// The branches of a control; none for any other goal.
    pub fn all(theory: &Theory, control: &Term) -> Vec<Branch> {
        let branch = |goals| Branch { denied: None, goals };
        match theory.view(control) {
            Goal::Or(left, right) => vec![branch(vec![left]), branch(vec![right])],
            Goal::If { condition, then, otherwise, .. } => {
                let other =
                    otherwise.map(|goal| Branch { denied: Some(condition.clone()), goals: vec![goal] });
                std::iter::once(branch(vec![condition, then])).chain(other).collect()
            }
            Goal::Once(goal) | Goal::Catch { goal, .. } => vec![branch(vec![goal])],
            Goal::Call(closure, extra) => {
                theory.apply(&closure, &extra).map(|goal| branch(vec![goal])).into_iter().collect()
            }
            Goal::Qualified { module: Term::Atom(module), goal } => {
                vec![branch(vec![theory.qualify(module, &goal)])]
            }
            _ => Vec::new(),
        }
    }

    /// Whether `uses` are exactly the goals of this branch.
    pub fn is(&self, theory: &Theory, mut uses: &[Term]) -> bool {
        if let Some(condition) = &self.denied {
            match uses.split_first().map(|(first, rest)| (theory.view(first), rest)) {
                Some((Goal::Not { goal, .. }, rest)) if goal == *condition => uses = rest,
                _ => return false,
            }
        }
        let rest = self.goals.iter().try_fold(uses, |rest, goal| after_conjuncts(theory, goal, rest));
        rest.is_some_and(<[Term]>::is_empty)
    }
}
