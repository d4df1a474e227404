//! From a solution of a rule's body to what it concludes: witnesses and derivations.

use indexmap::IndexSet;
use kernel::atom;
use kernel::program::Clause;
use kernel::syntax::Diagnostic;
use kernel::term::{Atom, Term};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::body::{Step, Way};
use super::derivation::{Derivation, SIDE};
use super::facts::Facts;
use super::rule::Rule;
use super::solution::{Solution, values_of};
use super::values::Value;
use crate::engine::RunError;
use crate::engine::proving::lemma::{Entry, Lemma};

/// A solution of one alternative of a body.
pub(super) struct Activation<'a> {
    pub rule: &'a Rule,
    pub steps: &'a [Step],
    pub registers: &'a mut [Value],
    /// By step: which of its solutions was taken, as a rank in depth-first order. The last is the place of a head.
    pub choices: &'a mut [u32],
    /// By step, if the plan may call the machine.
    pub solutions: &'a [Solution],
}

/// An activation with its values as terms, which may have variables.
struct Firing<'a> {
    activation: &'a Activation<'a>,
    /// By variable.
    values: Vec<Option<Term>>,
}

/// A variable of the rule that has no value, or a variable within a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Unbound {
    OfRule(u32),
    Within(u32),
}

type Witnesses = FxHashMap<Unbound, Term>;

impl Activation<'_> {
    /// Gives the variables of the head their values with witnesses, in a copy of the registers.
    pub fn with_witnesses(&self, facts: &mut Facts) -> Result<Vec<Value>, RunError> {
        let firing = Firing::new(self, facts);
        let (witnesses, mut registers) = (firing.witnesses()?, self.registers.to_vec());
        for &number in &self.rule.head_variables {
            if registers[number as usize] == Value::UNBOUND {
                let value = firing.value(number, &mut |unbound| witnesses[&unbound].clone());
                registers[number as usize] = facts.values.intern(&value);
            }
        }
        Ok(registers)
    }

    /// Something undecided that it holds only if.
    #[inline]
    pub fn condition(&self) -> Option<&String> {
        self.solutions.iter().find_map(|solution| solution.condition.as_ref())
    }

    #[inline]
    pub fn require_decided(&self) -> Result<(), RunError> {
        match self.condition() {
            Some(condition) => Err(undecided(&self.rule.clause, &format!("{condition} is still undecided"))),
            None => Ok(()),
        }
    }

    pub fn derivation(&self, name: Atom, row: &[Value], facts: &Facts) -> Result<Derivation, RunError> {
        match self.as_numbers(facts) {
            Some(numbers) => Ok(Derivation::of_numbers(&numbers)),
            None => Firing::new(self, facts).lemma(facts.fact(name, row), facts).map(Derivation::of_lemma),
        }
    }

    /// `None` if it has more to tell than ground values and rows.
    fn as_numbers(&self, facts: &Facts) -> Option<SmallVec<[u32; 16]>> {
        let Rule { clause, head_variables, untabled, .. } = self.rule;
        if untabled.is_some()
            || self.solutions.iter().any(|it| !it.entries.is_empty() || !it.values.is_empty())
            || head_variables.iter().any(|number| self.registers[*number as usize] == Value::UNBOUND)
        {
            return None;
        }
        let mut numbers = SmallVec::new();
        numbers.push(clause.number);
        numbers.extend(self.registers[..clause.variables.len()].iter().map(|value| value.0));
        for (step, choice) in self.steps.iter().zip(&*self.choices) {
            match step {
                Step::Branch { way: Way::Clause(_), .. } => return None,
                Step::Branch { way: Way::Side, .. } => numbers.extend_from_slice(&[SIDE, *choice]),
                Step::Match { relation, .. } => {
                    let row = facts.relations[*relation].row_of_rank(*choice);
                    numbers.extend_from_slice(&[*relation as u32, row]);
                }
                Step::Branch { way: Way::Facts, .. } | Step::Solve { .. } => {}
            }
        }
        Some(numbers)
    }

    /// Appends what the machine would have logged for a step, unless that takes a clause.
    pub fn log_step(&self, place: usize, facts: &Facts, entries: &mut Vec<Entry>) {
        match &self.steps[place] {
            Step::Branch { choice, way: Way::Side } => entries.push(Entry::Branch { second: *choice == 1 }),
            Step::Branch { .. } => {}
            Step::Match { relation, .. } => {
                facts.log_row(
                    *relation,
                    facts.relations[*relation].row_of_rank(self.choices[place]),
                    entries,
                );
            }
            Step::Solve { .. } => entries.extend_from_slice(&self.solutions[place].entries),
        }
    }
}

impl<'a> Firing<'a> {
    fn new(activation: &'a Activation<'a>, facts: &Facts) -> Firing<'a> {
        let Activation { rule, registers, choices, solutions, .. } = activation;
        let term = |value: &Value| (*value != Value::UNBOUND).then(|| facts.values.term(*value));
        let mut values: Vec<_> = registers[..rule.variables().len()].iter().map(term).collect();
        let tabled = rule.untabled.as_ref().map(|it| &facts.relations[it.0].solved[choices[0] as usize]);
        for (number, open) in solutions.iter().chain(tabled).flat_map(|solution| &solution.values) {
            values[*number as usize] = Some(open.clone());
        }
        Firing { activation, values }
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
    fn witnesses(&self) -> Result<Witnesses, RunError> {
        let Rule { clause, head_variables: in_head, .. } = self.activation.rule;
        let mut unbound = IndexSet::with_hasher(FxBuildHasher);
        let mut known = Vec::new();
        for &number in in_head {
            let value = self.value(number, &mut |part| Term::Var(unbound.insert_full(part).0 as u32));
            known.extend(value.is_ground().then_some(value));
        }
        let mut names = FxHashMap::default();
        for number in in_head.iter().copied().chain(0..clause.variables.len() as u32) {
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
            let mut constrained = self.activation.solutions.iter().flat_map(|solution| &solution.constrained);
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

    fn lemma(&self, goal: Term, facts: &Facts) -> Result<Lemma, RunError> {
        let Activation { rule, steps, .. } = self.activation;
        let witnesses = self.witnesses()?;
        let mut free = IndexSet::with_hasher(FxBuildHasher);
        let mut fill = |part| {
            witnesses.get(&part).cloned().unwrap_or_else(|| Term::Var(free.insert_full(part).0 as u32))
        };
        let values = (0..rule.clause.variables.len() as u32).map(|number| self.value(number, &mut fill));
        let mut entries = Vec::with_capacity(1 + steps.len());
        entries.push(Entry::Firing(rule.clause.clone(), values.collect()));
        for (place, step) in steps.iter().enumerate() {
            if let Step::Branch { way: Way::Clause(taken), .. } = step {
                let values = taken.1.iter().map(|number| self.value(*number, &mut fill));
                entries.push(Entry::Clause(taken.0.clone(), values.collect()));
            }
            let first = entries.len();
            self.activation.log_step(place, facts, &mut entries);
            for term in entries[first..].iter_mut().flat_map(values_of).filter(|term| !term.is_ground()) {
                *term = term.substitute(|inner| fill(Unbound::Within(inner)));
            }
        }
        Ok(Lemma { goal, entries, variable_count: free.len() as u32 })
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
