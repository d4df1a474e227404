//! One rule's turn: a resumable depth-first search through each of its plans.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use kernel::term::Term;
use smallvec::{SmallVec, smallvec};

use super::facts::{Bucket, Facts, hash_of};
use super::firing::{Activation, Found};
use super::plan::{Plan, Stage};
use super::rule::{Rule, Step};
use super::solution::{self, Solution};
use super::table::Table;
use crate::engine::{Machine, RunError, Status};

/// So few rows are tried one by one.
const FEW_ROWS: usize = 4;

pub(super) enum Stop {
    Finished,
    Paused,
    Halted(i32),
}

/// The solutions that a stage has yet to try.
enum Frame {
    Branch { taken: bool },
    Rows { bucket: Option<Bucket>, positions: Range<u32> },
    Machine { waiting: VecDeque<Solution>, running: bool, taken: u32 },
}

enum Attempt {
    Holds,
    TryAgain,
    Exhausted,
    /// The machine left a variable open that a later step needs, so the body cannot be taken in steps.
    Indivisible,
    Stop(Stop),
}

#[derive(Default)]
pub(super) struct Search {
    pub found: Found,
    /// The last is under way, if there are frames.
    plans: Vec<Rc<Plan>>,
    /// The table that the plan under way fills, instead of finding conclusions.
    table: Option<Table>,
    /// Facts born after this are new to the rule.
    since: u32,
    frames: Vec<Frame>,
    /// By step: the rows that it may use.
    windows: Vec<Range<u32>>,
    values: Vec<Option<Term>>,
    choices: Vec<u32>,
    solutions: Vec<Solution>,
    waiting_bytes: usize,
    next_variable: u32,
}

impl Search {
    pub fn bytes(&self) -> usize {
        self.found.bytes + self.waiting_bytes + self.table.as_ref().map_or(0, |table| table.bytes)
    }

    pub fn begin(&mut self, rule: &mut Rule, from_scratch: bool, facts: &mut Facts) {
        self.since = std::mem::replace(&mut rule.searched_at, facts.clock);
        rule.turns_since_scratch = if from_scratch { 0 } else { rule.turns_since_scratch.saturating_add(1) };
        if from_scratch {
            Table::remove(rule, facts);
        }
        self.table = Table::due(rule, facts);
        self.choose_plans(rule, facts);
    }

    fn choose_plans(&mut self, rule: &mut Rule, facts: &Facts) {
        self.plans.clear();
        self.frames.clear();
        self.waiting_bytes = 0;
        let variable_count = rule.clause.variables.len();
        if let Some(table) = &self.table {
            return self.plans.push(Rc::new(Plan::new(
                &rule.alternatives[0][..table.steps],
                variable_count,
                0,
                None,
            )));
        }
        for (alternative, steps) in rule.alternatives.iter().enumerate().rev() {
            let plan = |newest| Rc::new(Plan::new(steps, variable_count, alternative, newest));
            if rule.turns_since_scratch == 0 || matches!(steps[..], [Step::Solve { .. }]) {
                self.plans.push(plan(None));
                continue;
            }
            for (place, step) in steps.iter().enumerate() {
                let Step::Match { relation, .. } = step else { continue };
                if facts[*relation].rows_at(self.since) as usize == facts[*relation].rows.len() {
                    continue;
                }
                let kept = rule
                    .plans
                    .iter()
                    .position(|plan| (plan.alternative, plan.newest) == (alternative, Some(place)));
                rule.plans.extend(kept.is_none().then(|| plan(Some(place))));
                self.plans.push(rule.plans[kept.unwrap_or(rule.plans.len() - 1)].clone());
            }
        }
    }

    pub fn advance(
        &mut self,
        rule: &mut Rule,
        facts: &mut Facts,
        machine: &mut Machine,
        fuel: &mut u32,
    ) -> Result<Stop, RunError> {
        'plans: while let Some(plan) = self.plans.last().cloned() {
            let steps = &rule.alternatives[plan.alternative][..plan.stages.len()];
            let mut descend = self.frames.is_empty();
            if descend {
                self.reset(&plan, steps, rule.clause.variables.len(), facts);
            }
            loop {
                if descend && let Some(stage) = plan.stages.get(self.frames.len()) {
                    let frame = self.enter(rule, stage, &steps[stage.step], facts, machine);
                    self.frames.push(frame);
                } else if descend {
                    let Search { found, table, values, choices, solutions, .. } = self;
                    let activation = Activation { steps, values, choices, solutions };
                    if table.is_none() {
                        found.note(rule, &activation, facts, machine.proving)?;
                    } else if table.take_if(|table| !table.add(&activation, facts, machine.proving)).is_some()
                    {
                        self.choose_plans(rule, facts);
                        continue 'plans;
                    }
                }
                let Some(depth) = self.frames.len().checked_sub(1) else { break };
                if *fuel == 0 {
                    return Ok(Stop::Paused);
                }
                let stage = &plan.stages[depth];
                let attempt = self.attempt(stage, &steps[stage.step], facts, machine, fuel)?;
                descend = matches!(attempt, Attempt::Holds);
                match attempt {
                    Attempt::Holds | Attempt::TryAgain => {}
                    Attempt::Exhausted => self.frames.truncate(depth),
                    Attempt::Stop(stop) => return Ok(stop),
                    Attempt::Indivisible => {
                        rule.leave_to_machine();
                        self.found = Found::default();
                        self.begin(rule, true, facts);
                        continue 'plans;
                    }
                }
            }
            self.plans.pop();
            if let Some(table) = self.table.take() {
                table.install(rule, facts);
                self.choose_plans(rule, facts);
            }
        }
        Ok(Stop::Finished)
    }

    fn reset(&mut self, plan: &Plan, steps: &[Step], variable_count: usize, facts: &Facts) {
        self.values.clear();
        self.values.resize(variable_count, None);
        self.choices.resize(steps.len(), 0);
        self.solutions.clear();
        self.solutions.resize_with(steps.len(), Solution::default);
        self.windows.clear();
        self.windows.extend(steps.iter().enumerate().map(|(place, step)| {
            let Step::Match { relation, .. } = step else { return 0..0 };
            let (relation, all) = (&facts[*relation], facts[*relation].rows.len() as u32);
            match plan.newest {
                Some(newest) if place < newest => 0..relation.rows_at(self.since),
                Some(newest) if place == newest => relation.rows_at(self.since)..all,
                _ => 0..all,
            }
        }));
    }

    fn enter(
        &mut self,
        rule: &Rule,
        stage: &Stage,
        step: &Step,
        facts: &mut Facts,
        machine: &mut Machine,
    ) -> Frame {
        match step {
            Step::Branch { second } => {
                self.choices[stage.step] = u32::from(*second);
                Frame::Branch { taken: false }
            }
            Step::Match { relation, .. } => {
                let window = &self.windows[stage.step];
                if stage.keys.is_empty() || window.len() <= FEW_ROWS {
                    return Frame::Rows { bucket: None, positions: window.clone() };
                }
                let keys = stage.keys.iter().map(|key| match key {
                    Term::Var(number) => self.values[*number as usize].as_ref(),
                    ground => Some(ground),
                });
                let (bucket, positions) = facts.find(*relation, &stage.paths, hash_of(keys), window).unzip();
                Frame::Rows { bucket, positions: positions.unwrap_or_default() }
            }
            Step::Solve { goal, prepared } => {
                let prepared = prepared
                    .get_or_init(|| machine.prepare(goal, &rule.clause.variables, Some(&rule.clause)));
                solution::start(machine, *prepared, stage, &self.values);
                Frame::Machine { waiting: VecDeque::new(), running: true, taken: 0 }
            }
        }
    }

    /// Tries the next solution of the innermost stage.
    fn attempt(
        &mut self,
        stage: &Stage,
        step: &Step,
        facts: &Facts,
        machine: &mut Machine,
        fuel: &mut u32,
    ) -> Result<Attempt, RunError> {
        Ok(match (self.frames.last_mut(), step) {
            (Some(Frame::Rows { bucket, positions }), Step::Match { goal, relation }) => {
                *fuel -= 1;
                let Some(position) = positions.next() else { return Ok(Attempt::Exhausted) };
                let relation = &facts[*relation];
                let row = bucket.map_or(position, |bucket| relation.row_in(bucket, position));
                stage.outputs.iter().for_each(|number| self.values[*number as usize] = None);
                self.choices[stage.step] = relation.rank(row);
                let holds = matches(goal, &relation.rows[row as usize].term, &mut self.values);
                if holds { Attempt::Holds } else { Attempt::TryAgain }
            }
            (Some(Frame::Machine { waiting, running, .. }), _)
                if *running && (stage.shares_machine || waiting.is_empty()) =>
            {
                *fuel -= u32::from(*fuel > 1);
                match machine.solve(fuel)? {
                    Status::Paused => return Ok(Attempt::Stop(Stop::Paused)),
                    Status::Halted(code) => return Ok(Attempt::Stop(Stop::Halted(code))),
                    Status::Exhausted => *running = false,
                    Status::Solved => {
                        let solution = Solution::take(machine, stage, &mut self.next_variable);
                        self.waiting_bytes += solution.bytes();
                        waiting.push_back(solution);
                    }
                }
                Attempt::TryAgain
            }
            (Some(Frame::Machine { waiting, taken, .. }), _) => {
                let Some(mut solution) = waiting.pop_front() else { return Ok(Attempt::Exhausted) };
                *fuel -= 1;
                self.waiting_bytes -= solution.bytes();
                for (number, value) in stage.outputs.iter().zip(solution.values.drain(..)) {
                    if !value.is_ground() && stage.passed_on.contains(number) {
                        return Ok(Attempt::Indivisible);
                    }
                    self.values[*number as usize] = Some(value);
                }
                self.solutions[stage.step] = solution;
                self.choices[stage.step] = *taken;
                *taken = taken.saturating_add(1);
                Attempt::Holds
            }
            (Some(Frame::Branch { taken: taken @ false }), _) => {
                *taken = true;
                Attempt::Holds
            }
            _ => Attempt::Exhausted,
        })
    }
}

/// Matches a goal with a ground fact of its predicate, giving values to the variables that have none.
fn matches(goal: &Term, fact: &Term, values: &mut [Option<Term>]) -> bool {
    let mut pending: SmallVec<[(&Term, &Term); 4]> = smallvec![(goal, fact)];
    while let Some((goal, fact)) = pending.pop() {
        for (pattern, part) in goal.args().iter().zip(fact.args()) {
            match (pattern, part) {
                (Term::Var(number), _) => match &mut values[*number as usize] {
                    Some(value) if value != part => return false,
                    Some(_) => {}
                    unbound => *unbound = Some(part.clone()),
                },
                (Term::Compound(left), Term::Compound(right)) if !left.is_ground() => {
                    if (left.name(), left.args().len()) != (right.name(), right.args().len()) {
                        return false;
                    }
                    pending.push((pattern, part));
                }
                _ if pattern != part => return false,
                _ => {}
            }
        }
    }
    true
}
