//! The solutions of a body's first steps, kept as a relation of their own.
//!
//! In `[link(X, Y), reached(X)]`, where a backward rule gives `link`, the search cannot start from a new
//! `reached` fact, so each round would solve `link` all over again. Once a rule has shown that it goes
//! on for many rounds, the steps before its first derived goal become one match that can be looked up.

use kernel::atom;
use kernel::term::Term;

use super::facts::{Facts, Source};
use super::firing::Activation;
use super::rule::{Rule, Step};
use super::solution::{Solution, estimated_bytes};

/// The turn after a search from scratch in which the table is made.
const TURNS_BEFORE_TABLE: u32 = 4;
/// A table larger than this is given up: the rule is then slow, but it does not run out of memory.
const MAX_BYTES: usize = 128 << 20;

pub(super) struct Table {
    /// How many steps it stands for. They are the same in every alternative.
    pub steps: usize,
    /// Holds their variables.
    goal: Term,
    rows: Vec<(Term, Source)>,
    pub bytes: usize,
}

impl Table {
    /// An empty table, if the rule should have one now.
    pub fn due(rule: &Rule, facts: &Facts) -> Option<Table> {
        let body = rule.alternatives.first().filter(|_| rule.turns_since_scratch == TURNS_BEFORE_TABLE)?;
        let steps = body.iter().position(|step| match step {
            Step::Branch { .. } => true,
            Step::Match { relation, .. } => facts[*relation].derived,
            Step::Solve { .. } => false,
        })?;
        let variables = Term::list(body[..steps].iter().filter_map(Step::goal).cloned()).variables();
        let goal = Term::compound(atom!("row"), variables.into_iter().map(Term::Var));
        let needs_machine = body[..steps].iter().any(|step| matches!(step, Step::Solve { .. }));
        needs_machine.then_some(Table { steps, goal, rows: Vec::new(), bytes: 0 })
    }

    /// Adds a solution of its steps, or returns false if the table must be given up.
    pub fn add(&mut self, activation: &Activation<'_>, facts: &Facts, proving: bool) -> bool {
        let row =
            self.goal.substitute(|number| activation.values[number as usize].clone().unwrap_or(Term::NIL));
        let mut entries = Vec::new();
        if proving {
            activation.log_steps(facts, &mut entries);
        }
        self.bytes += size_of::<(Term, Source)>() + size_of_val(&*entries) + estimated_bytes(&row);
        self.rows.push((row, Source::Solved(entries.into())));
        let is_decided =
            |solution: &Solution| solution.constrained.is_empty() && solution.condition.is_none();
        self.bytes <= MAX_BYTES && activation.solutions.iter().all(is_decided)
    }

    pub fn install(self, rule: &mut Rule, facts: &mut Facts) {
        let relation = facts.add_table(self.rows, self.bytes);
        rule.untabled = Some(Box::new((relation, rule.alternatives.clone())));
        rule.plans.clear();
        for steps in &mut rule.alternatives {
            steps.drain(1..self.steps);
            steps[0] = Step::Match { goal: self.goal.clone(), relation };
        }
    }

    /// Before a search from scratch, since the steps may have new solutions.
    pub fn remove(rule: &mut Rule, facts: &mut Facts) {
        if let Some((relation, alternatives)) = rule.untabled.take().map(|untabled| *untabled) {
            facts.clear_table(relation);
            rule.alternatives = alternatives;
            rule.plans.clear();
        }
    }
}
