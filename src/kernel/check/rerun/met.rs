//! The goals that a run has really passed on its way to an answer, as far as obligations ask for them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Outcome;
use super::code::Part;
use super::heap::{Attribute, Heap, MOST_VISITS, Value};
use super::resolve::Resolver;
use crate::atom;
use crate::check::index::Index;
use crate::check::unify::Substitution;
use crate::program::{Goal, PredicateKey, Theory};
use crate::term::Term;

#[derive(Default)]
pub struct Met {
    /// The goals still to be met, on their final values and renumbered, each with the steps that have it.
    wanted: FxHashMap<Term, Vec<usize>>,
    predicates: FxHashSet<PredicateKey>,
    denials: bool,
    disjunctions: bool,
    passed: Vec<Passed>,
    /// So many of `passed` have been looked at for an earlier answer.
    seen: usize,
    /// The work that may still go into looking at them again, with the values of a later answer.
    allowance: u64,
    /// All the goals that were ever wanted.
    index: Index,
    pub steps: FxHashSet<usize>,
    /// The steps that show an instance of a goal that was passed with constrained unknowns.
    pub loosely: FxHashSet<usize>,
}

enum Passed {
    Call(Value),
    Denial(Value),
    /// The first solution of a labeling with an objective.
    Best(Best),
}

#[derive(Clone)]
pub struct Best {
    pub is_min: bool,
    pub value: Term,
    /// No earlier choice was open, which might lead to a better one.
    pub is_overall: bool,
}

fn denial(goal: Term) -> Term {
    Term::compound(atom!("\\+"), [goal])
}

/// The engine's counter is a term that it changes in place, so only the count can be compared.
fn key_of(goal: &Term) -> Term {
    match goal.callable() {
        Some((name, [_, count])) if name == atom!("$count") => Term::compound(name, [count.clone()]),
        _ => goal.renumbered().0,
    }
}

impl Met {
    pub fn new<'a>(theory: &Theory, goals: impl Iterator<Item = (usize, &'a Term)>, allowance: u64) -> Met {
        let mut met = Met { allowance, ..Met::default() };
        for (step, goal) in goals {
            let goal = match theory.view(goal) {
                Goal::Predicate { key, goal } => {
                    met.predicates.insert(key);
                    goal
                }
                Goal::Not { goal, .. } => {
                    met.denials = true;
                    denial(goal)
                }
                Goal::Or(..) => {
                    met.disjunctions = true;
                    goal.clone()
                }
                _ => continue,
            };
            met.wanted.entry(key_of(&goal)).or_default().push(step);
        }
        Met { index: Index::new(met.wanted.keys().cloned().collect()), ..met }
    }

    pub fn len(&self) -> usize {
        self.passed.len()
    }

    pub fn truncate(&mut self, length: usize) {
        self.passed.truncate(length);
        self.seen = self.seen.min(length);
    }

    pub fn wants_denials(&self) -> bool {
        self.denials && !self.wanted.is_empty()
    }

    pub fn note_call(&mut self, part: &Part, base: u32) {
        let term = match &part.goal {
            _ if self.wanted.is_empty() => return,
            Goal::Predicate { key, goal } if self.predicates.contains(key) => goal,
            Goal::Or(..) if self.disjunctions => &part.term,
            _ => return,
        };
        self.passed.push(Passed::Call(Value { term: term.clone(), base }));
    }

    /// The call just noted is taken on trust, not run.
    pub fn forget_call(&mut self, goal: &Value) {
        self.passed.pop_if(|last| matches!(last, Passed::Call(call) if call.term == goal.term));
    }

    pub fn note_denial(&mut self, goal: &Value) {
        self.passed.push(Passed::Denial(goal.clone()));
    }

    pub fn note_best(&mut self, best: Best) {
        self.passed.push(Passed::Best(best));
    }

    pub fn optima(&self) -> Vec<Best> {
        let best = |passed: &Passed| match passed {
            Passed::Best(best) => Some(best.clone()),
            _ => None,
        };
        self.passed.iter().filter_map(best).collect()
    }

    /// The goals from `start` on have all succeeded, and have their final values.
    pub fn confirm(&mut self, heap: &mut Heap, start: usize) -> Outcome<()> {
        if self.wanted.is_empty() {
            return Ok(());
        }
        let start = if self.allowance == 0 { start.max(self.seen) } else { start };
        let (mut resolver, mut work, mut constrained) = (Resolver::new(heap), 0, FxHashMap::default());
        for passed in self.passed.get(start..).unwrap_or_default() {
            let goal = match passed {
                Passed::Call(goal) => resolver.resolve(&goal.term, goal.base)?,
                Passed::Denial(goal) => denial(resolver.resolve(&goal.term, goal.base)?),
                Passed::Best(_) => continue,
            };
            work += if goal.is_ground() { 1 } else { u64::from(goal.size().min(1 << 16)) };
            let key = key_of(&goal);
            self.steps.extend(self.wanted.remove(&key).into_iter().flatten());
            let is_plain = |cell| matches!(heap.unbound(&Term::Var(cell), 0), Some((_, Attribute::Plain)));
            let are_plain: Vec<bool> = goal.variables().into_iter().map(is_plain).collect();
            if are_plain.contains(&false) {
                constrained.insert(key, are_plain);
            }
            if self.wanted.is_empty() || work > MOST_VISITS {
                break;
            }
        }
        // The engine's propagation may have fixed or joined unknowns that are still open here.
        for (goal, are_plain) in constrained {
            for shown in self.index.candidates(&goal) {
                let mut values = Substitution::default();
                work += 1 + u64::from(goal.size().min(1 << 16) / 4);
                let is_left = |(variable, is_plain): (u32, &bool), values: &Substitution| {
                    !is_plain || values.get(variable).is_some_and(Term::is_var)
                };
                if let Some(steps) = self.wanted.get(shown)
                    && values.matches(&goal, shown)
                    && (0..).zip(&are_plain).all(|variable| is_left(variable, &values))
                {
                    self.loosely.extend(steps);
                    self.wanted.remove(shown);
                }
            }
            if work > 2 * MOST_VISITS {
                break;
            }
        }
        work += resolver.work;
        (self.allowance, self.seen) = (self.allowance.saturating_sub(work), self.passed.len());
        heap.work += work;
        Ok(())
    }
}
