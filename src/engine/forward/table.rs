//! The solutions of a body's first steps, kept as a relation of their own.
//!
//! In `[link(X, Y), reached(X)]`, where a backward rule gives `link`, the search cannot start from a new
//! `reached` fact, so each round would solve `link` all over again. Once a rule has shown that it goes
//! on for many rounds, the steps before its first derived goal become one match that can be looked up.

use kernel::atom;
use kernel::term::Term;

use super::body::{ALL_ROWS, Step};
use super::facts::{Facts, Relation};
use super::firing::Activation;
use super::rule::Rule;
use super::solution::Solution;
use super::values::Value;

/// The turn after a search from scratch in which the table is made.
const TURNS_BEFORE_TABLE: u32 = 4;
/// A table larger than this is given up: the rule is then slow, but it does not run out of memory.
const MAX_BYTES: usize = 128 << 20;

pub(super) struct Table {
    /// How many steps it stands for. They are the same in every alternative.
    pub steps: usize,
    /// Holds their variables.
    goal: Term,
    relation: Relation,
    pub bytes: usize,
}

impl Table {
    /// An empty table, if the rule should have one now.
    pub fn due(rule: &Rule, facts: &Facts) -> Option<Table> {
        let body = rule.alternatives.first().filter(|_| rule.turns_since_scratch == TURNS_BEFORE_TABLE)?;
        let steps = body.iter().position(|step| match step {
            Step::Branch { .. } => true,
            Step::Match { relation, .. } => facts.relations[*relation].derived,
            Step::Solve { .. } => false,
        })?;
        let variables = Term::list(body[..steps].iter().filter_map(Step::goal).cloned()).variables();
        let relation = Relation::new(atom!("row"), variables.len(), false);
        let goal = Term::compound(relation.name, variables.into_iter().map(Term::Var));
        body[..steps].iter().any(Step::is_solve).then_some(Table { steps, goal, relation, bytes: 0 })
    }

    /// Adds a solution of its steps, or returns false if the table must be given up.
    pub fn add(&mut self, activation: &Activation<'_>, facts: &mut Facts, proving: bool) -> bool {
        let variables = self.goal.variables();
        let row: Vec<Value> = variables.iter().map(|number| activation.registers[*number as usize]).collect();
        facts.values.keep();
        let values = activation.solutions.iter().flat_map(|solution| solution.values.iter().cloned());
        let mut solution = Solution { values: values.collect(), ..Solution::default() };
        if proving {
            (0..self.steps).for_each(|step| activation.log_step(step, facts, &mut solution.entries));
        }
        self.bytes += size_of_val(&*row) + solution.bytes();
        self.relation.rows.push(&row);
        self.relation.solved.push(solution);
        let is_decided =
            |solution: &Solution| solution.constrained.is_empty() && solution.condition.is_none();
        self.bytes <= MAX_BYTES && activation.solutions.iter().all(is_decided)
    }

    pub fn install(self, rule: &mut Rule, facts: &mut Facts) {
        let seen = self.relation.rows.count();
        let relation = facts.add_relation(self.relation);
        rule.untabled = Some(Box::new((relation, rule.alternatives.clone())));
        rule.plans.clear();
        for steps in &mut rule.alternatives {
            steps.drain(1..self.steps);
            steps[0] = Step::Match { goal: self.goal.clone(), relation, rows: ALL_ROWS, seen };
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
