//! From a solution of a rule's body to what it concludes: witnesses, order, and derivations.

use indexmap::map::Entry as Slot;
use indexmap::{IndexMap, IndexSet};
use kernel::atom;
use kernel::program::Clause;
use kernel::syntax::Diagnostic;
use kernel::term::{Atom, Term};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::facts::{Facts, Source};
use super::rule::{Rule, Step};
use super::solution::{Solution, estimated_bytes, values_of};
use crate::engine::RunError;
use crate::engine::proving::lemma::{Entry, Lemma};

/// A solution of one alternative of a body.
pub(super) struct Activation<'a> {
    pub steps: &'a [Step],
    /// By variable of the rule.
    pub values: &'a [Option<Term>],
    /// By step: which of its solutions was taken, as a rank in depth-first order.
    pub choices: &'a [u32],
    /// By step, for those of the machine.
    pub solutions: &'a [Solution],
}

/// The first way to reach a conclusion.
pub(super) struct Firing {
    /// The choices, then the place of the head.
    order: SmallVec<[u32; 4]>,
    pub derivation: Option<Derivation>,
}

pub(super) struct Derivation {
    entries: Vec<Entry>,
    variable_count: u32,
}

impl Derivation {
    pub fn into_lemma(self, goal: &Term) -> Lemma {
        Lemma { goal: goal.clone(), entries: self.entries, variable_count: self.variable_count }
    }
}

/// The new conclusions of one rule's turn.
#[derive(Default)]
pub(super) struct Found {
    firings: IndexMap<Term, Firing, FxBuildHasher>,
    pub bytes: usize,
}

/// A variable of the rule that has no value, or a variable within a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Unbound {
    OfRule(u32),
    Within(u32),
}

type Witnesses = FxHashMap<Unbound, Term>;

impl Found {
    pub fn note(
        &mut self,
        rule: &Rule,
        activation: &Activation<'_>,
        facts: &Facts,
        proving: bool,
    ) -> Result<(), RunError> {
        let mut witnesses = Witnesses::default();
        for (head, place) in rule.heads.iter().zip(0..) {
            let fact = match activation.ground_instance(head) {
                Some(fact) => fact,
                None => {
                    if witnesses.is_empty() {
                        witnesses = activation.witnesses(&rule.clause)?;
                    }
                    head.substitute(|number| {
                        activation.value(number, &mut |unbound| witnesses[&unbound].clone())
                    })
                }
            };
            if facts.contains(&fact) {
                continue;
            }
            if let Some(condition) = activation.solutions.iter().find_map(|it| it.condition.as_ref()) {
                return Err(undecided(&rule.clause, &format!("{condition} is still undecided")));
            }
            let order = || activation.choices.iter().copied().chain([place]);
            let slot = self.firings.entry(fact);
            match &slot {
                Slot::Occupied(known) if known.get().order.iter().copied().le(order()) => continue,
                Slot::Occupied(_) => {}
                Slot::Vacant(new) => self.bytes += size_of::<Firing>() + estimated_bytes(new.key()),
            }
            let derivation = proving.then(|| activation.derivation(rule, facts)).transpose()?;
            slot.insert_entry(Firing { order: order().collect(), derivation });
        }
        Ok(())
    }

    pub fn drain_last_first(&mut self, conclusions: &mut Vec<(Term, Firing)>) {
        self.bytes = 0;
        // Draining costs time in proportion to the capacity, which one large turn must not leave behind.
        self.firings.shrink_to(4 * self.firings.len() + 16);
        conclusions.extend(self.firings.drain(..));
        conclusions.sort_unstable_by(|(_, left), (_, right)| right.order.cmp(&left.order));
    }
}

impl Activation<'_> {
    fn ground_instance(&self, head: &Term) -> Option<Term> {
        let value = |number: u32| self.values[number as usize].as_ref().filter(|value| value.is_ground());
        let (name, arguments) = head.callable()?;
        let mut ground = true;
        let mut known = |number| {
            ground &= value(number).is_some();
            value(number).cloned().unwrap_or(Term::NIL)
        };
        let instance = Term::compound(
            name,
            arguments.iter().map(|argument| match argument {
                Term::Var(number) => known(*number),
                _ if argument.is_ground() => argument.clone(),
                _ => argument.substitute(&mut known),
            }),
        );
        ground.then_some(instance)
    }

    /// The value of a variable of the rule, with `fill` standing in for whatever is unbound.
    fn value(&self, number: u32, fill: &mut dyn FnMut(Unbound) -> Term) -> Term {
        match &self.values[number as usize] {
            Some(value) if value.is_ground() => value.clone(),
            Some(value) => value.substitute(|inner| fill(Unbound::Within(inner))),
            None => fill(Unbound::OfRule(number)),
        }
    }

    /// A `skolem` term for whatever is unbound in the head. It is named after a variable of the rule
    /// that stands for it, or else numbered.
    fn witnesses(&self, clause: &Clause) -> Result<Witnesses, RunError> {
        let in_head = clause.head.variables();
        let mut unbound = IndexSet::with_hasher(FxBuildHasher);
        let mut known = Vec::new();
        for &number in &in_head {
            let value = self.value(number, &mut |part| Term::Var(unbound.insert_full(part).0 as u32));
            known.extend(value.is_ground().then_some(value));
        }
        let mut names = FxHashMap::default();
        for number in in_head.into_iter().chain(0..clause.variables.len() as u32) {
            let part = match self.values[number as usize] {
                None => Unbound::OfRule(number),
                Some(Term::Var(inner)) => Unbound::Within(inner),
                Some(_) => continue,
            };
            names.entry(part).or_insert(clause.variables[number as usize].name);
        }
        let arguments = Term::list(known);
        let witness = |(place, part): (usize, Unbound)| {
            let name = names.get(&part).copied().unwrap_or_else(|| Atom::new(&format!("_{place}_")));
            let mut constrained = self.solutions.iter().flat_map(|solution| &solution.constrained);
            if constrained.any(|inner| part == Unbound::Within(*inner)) {
                // A witness is no integer, so it would break the constraint that it was meant to satisfy.
                return Err(undecided(clause, &format!("`{name}` is constrained, but has no value")));
            }
            Ok((
                part,
                Term::compound(
                    atom!("skolem"),
                    [Term::Int(clause.number.into()), name.into(), arguments.clone()],
                ),
            ))
        };
        unbound.into_iter().enumerate().map(witness).collect()
    }

    fn derivation(&self, rule: &Rule, facts: &Facts) -> Result<Derivation, RunError> {
        let all_ground = self.values.iter().all(|value| value.as_ref().is_some_and(Term::is_ground));
        let witnesses = if all_ground { Witnesses::default() } else { self.witnesses(&rule.clause)? };
        let mut free = IndexSet::with_hasher(FxBuildHasher);
        let mut fill = |part| {
            witnesses.get(&part).cloned().unwrap_or_else(|| Term::Var(free.insert_full(part).0 as u32))
        };
        let values = (0..self.values.len() as u32).map(|number| self.value(number, &mut fill)).collect();
        let mut entries = Vec::with_capacity(1 + self.steps.len());
        entries.push(Entry::Firing(rule.clause.clone(), values));
        self.log_steps(facts, &mut entries);
        for term in entries[1..].iter_mut().flat_map(values_of).filter(|term| !term.is_ground()) {
            *term = term.substitute(|inner| fill(Unbound::Within(inner)));
        }
        Ok(Derivation { entries, variable_count: free.len() as u32 })
    }

    /// Appends what the machine would have logged for the steps.
    pub fn log_steps(&self, facts: &Facts, entries: &mut Vec<Entry>) {
        for (place, step) in self.steps.iter().enumerate() {
            match step {
                Step::Branch { second } => entries.push(Entry::Branch { second: *second }),
                Step::Match { relation, .. } => {
                    match &facts[*relation].row_of_rank(self.choices[place]).source {
                        Source::Stated(clause) => entries.push(Entry::Clause(clause.clone(), Vec::new())),
                        Source::Derived(lemma) => entries.extend(lemma.map(Entry::Lemma)),
                        Source::Solved(log) => entries.extend_from_slice(log),
                    }
                }
                Step::Solve { .. } => entries.extend_from_slice(&self.solutions[place].entries),
            }
        }
    }
}

/// A fact has no place for a condition, and would be false if that could not be met.
fn undecided(clause: &Clause, fault: &str) -> RunError {
    let error = Diagnostic::error(format!("{fault} when the rule concludes"), clause.span)
        .with_help("give the constrained variables values in the body, for example with label([...])");
    RunError::Uncaught(
        Term::compound("error", [Term::atom("instantiation_error"), Term::Var(0)]),
        Box::new(error),
    )
}
