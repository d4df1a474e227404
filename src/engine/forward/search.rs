//! One rule's turn: a resumable depth-first search through each of its plans.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::body::Step;
use super::columns::Lookup;
use super::firing::Activation;
use super::found::Found;
use super::inline::Bench;
use super::plan::{Action, Call, Plan};
use super::rows::Candidates;
use super::rule::Rule;
use super::solution::{self, Solution};
use super::table::Table;
use super::values::Value;
use crate::engine::{Machine, RunError, Status};

pub(super) enum Stop {
    Finished,
    Paused,
    Halted(i32),
}

/// A stage that has more to try.
struct Frame {
    stage: usize,
    /// The values that there were when it was entered.
    mark: u32,
    /// For a match.
    rows: Candidates,
}

/// The solutions that a call of the machine has yet to give.
struct Answers {
    waiting: VecDeque<Solution>,
    running: bool,
    taken: u32,
}

enum Attempt {
    Holds,
    TryAgain,
    Exhausted,
    End(End),
}

/// Why a plan is left.
enum End {
    Stop(Stop),
    /// The machine left a variable open that a later step needs, so the body cannot be taken in steps.
    Indivisible,
    TableGivenUp,
}

#[derive(Default)]
pub(super) struct Search {
    pub found: Found,
    /// The last is under way, if there are frames.
    plans: Vec<Rc<Plan>>,
    /// The table that the plan under way fills, instead of finding conclusions.
    table: Option<Table>,
    frames: Vec<Frame>,
    /// For each frame that is not of a match.
    answers: Vec<Answers>,
    /// By step: the rows that it may use.
    windows: Vec<Range<u32>>,
    registers: Vec<Value>,
    choices: Vec<u32>,
    solutions: Vec<Solution>,
    scratch: Vec<Value>,
    /// Work that is done, and is not yet paid for in fuel.
    debt: u32,
    waiting_bytes: usize,
    next_variable: u32,
}

impl Search {
    pub fn bytes(&self) -> usize {
        self.found.bytes() + self.waiting_bytes + self.table.as_ref().map_or(0, |table| table.bytes)
    }

    pub fn begin(&mut self, rule: &mut Rule, from_scratch: bool, machine: &mut Machine) {
        rule.turns_since_scratch = if from_scratch { 0 } else { rule.turns_since_scratch.saturating_add(1) };
        if from_scratch {
            Table::remove(rule, &mut machine.facts);
        }
        self.table = Table::due(rule, &machine.facts);
        self.choose_plans(rule, machine);
    }

    /// Starts the turn, or starts it again.
    fn choose_plans(&mut self, rule: &mut Rule, machine: &mut Machine) {
        self.plans.clear();
        self.frames.clear();
        self.choices.resize(self.found.begin(rule), 0);
        if let Some(table) = &self.table {
            return self.plans.push(Rc::new(Plan::new(rule, 0, table.steps, None, machine)));
        }
        for alternative in (0..rule.alternatives.len()).rev() {
            if rule.turns_since_scratch == 0
                || matches!(rule.alternatives[alternative][..], [Step::Solve { .. }])
            {
                self.plans.push(Rc::new(Plan::new(rule, alternative, usize::MAX, None, machine)));
                continue;
            }
            for place in 0..rule.alternatives[alternative].len() {
                let Step::Match { relation, rows, seen, .. } = &rule.alternatives[alternative][place] else {
                    continue;
                };
                if *seen >= rows.end.min(machine.facts.relations[*relation].rows.count()) {
                    continue;
                }
                let is_it = |plan: &&Rc<Plan>| (plan.alternative, plan.newest) == (alternative, Some(place));
                let plan = rule.plans.iter().find(is_it).cloned().unwrap_or_else(|| {
                    let plan = Rc::new(Plan::new(rule, alternative, usize::MAX, Some(place), machine));
                    rule.plans.push(plan.clone());
                    plan
                });
                self.plans.push(plan);
            }
        }
    }

    pub fn advance(
        &mut self,
        rule: &mut Rule,
        machine: &mut Machine,
        fuel: &mut u32,
    ) -> Result<Stop, RunError> {
        while let Some(plan) = self.plans.last().cloned() {
            let granted = plan.patience.as_ref().map_or(*fuel, |patience| patience.get().0.min(*fuel));
            let mut left = granted;
            let end = self.follow(&plan, rule, machine, &mut left);
            *fuel -= granted - left;
            if let Some(patience) = &plan.patience {
                patience.update(|(remaining, whole)| (remaining - (granted - left), whole));
            }
            match end {
                Ok(End::Stop(Stop::Finished)) => {
                    self.plans.pop();
                    if let Some(table) = self.table.take() {
                        table.install(rule, &mut machine.facts);
                        self.choose_plans(rule, machine);
                    }
                }
                Ok(End::Stop(Stop::Paused)) if plan.patience.as_ref().is_some_and(|it| it.get().0 == 0) => {
                    if let Some(better) = plan.reconsider(rule, machine) {
                        self.replace(&plan, Rc::new(better), rule);
                    }
                }
                Ok(End::Stop(stop)) => return Ok(stop),
                Ok(End::TableGivenUp) => {
                    self.table = None;
                    self.choose_plans(rule, machine);
                }
                // Which error comes first, and where it is reported, is as the rule is written.
                Err(RunError::Uncaught(..)) if plan.is_by_size && !rule.is_unfolded() => {
                    rule.keeps_order = true;
                    rule.plans.clear();
                    self.choose_plans(rule, machine);
                }
                Err(error) if !rule.is_unfolded() || !matches!(error, RunError::Uncaught(..)) => {
                    return Err(error);
                }
                Err(_) | Ok(End::Indivisible) => {
                    Table::remove(rule, &mut machine.facts);
                    rule.leave_to_machine();
                    self.begin(rule, true, machine);
                }
            }
        }
        for step in rule.alternatives.iter_mut().flatten() {
            if let Step::Match { relation, seen, .. } = step {
                *seen = machine.facts.relations[*relation].rows.count();
            }
        }
        self.found.finish(rule, &machine.facts);
        Ok(Stop::Finished)
    }

    /// The plan under way begins again as the better one. What it has found is only found again.
    fn replace(&mut self, plan: &Rc<Plan>, better: Rc<Plan>, rule: &mut Rule) {
        self.frames.clear();
        for kept in rule.plans.iter_mut().chain(self.plans.last_mut()).filter(|it| Rc::ptr_eq(it, plan)) {
            *kept = better.clone();
        }
    }

    fn reset(&mut self, plan: &Plan, rule: &Rule, machine: &mut Machine) {
        let steps = &rule.alternatives[plan.alternative];
        machine.facts.values.release(0);
        self.registers.clone_from(&rule.registers);
        self.answers.clear();
        self.waiting_bytes = 0;
        self.solutions.clear();
        if steps.iter().any(Step::is_solve) {
            self.solutions.resize_with(steps.len(), Solution::default);
        }
        self.choices.fill(0);
        self.windows.clear();
        self.windows.resize(steps.len(), 0..0);
        for (place, step) in steps.iter().enumerate() {
            match step {
                Step::Branch { choice, .. } => self.choices[place] = *choice,
                Step::Match { relation, rows, seen, .. } => {
                    let all = machine.facts.relations[*relation].rows.count();
                    let (start, end) = match plan.newest {
                        Some(newest) if place < newest => (0, *seen),
                        Some(newest) if place == newest => (*seen, all),
                        _ => (0, all),
                    };
                    self.windows[place] = start.max(rows.start)..end.min(rows.end);
                }
                Step::Solve { .. } => {}
            }
        }
    }

    fn follow(
        &mut self,
        plan: &Plan,
        rule: &Rule,
        machine: &mut Machine,
        fuel: &mut u32,
    ) -> Result<End, RunError> {
        let steps = &rule.alternatives[plan.alternative][..];
        let innermost =
            plan.stages.len().checked_sub(1).filter(|_| self.table.is_none() && rule.heads.len() == 1);
        // The stage to enter, if the one before it has just held.
        let mut next = self.frames.is_empty().then_some(0);
        if next.is_some() {
            self.reset(plan, rule, machine);
        }
        loop {
            while let Some(stage) = next.take() {
                if stage < plan.stages.len() {
                    next = self.enter(plan, stage, rule, machine).then_some(stage + 1);
                    continue;
                }
                if !self.take_solution(rule, steps, machine)? {
                    return Ok(End::TableGivenUp);
                }
            }
            let Some(frame) = self.frames.last_mut() else { return Ok(End::Stop(Stop::Finished)) };
            if self.debt > 0 {
                (self.debt, *fuel) = (self.debt.saturating_sub(*fuel), fuel.saturating_sub(self.debt));
            }
            if *fuel == 0 {
                return Ok(End::Stop(Stop::Paused));
            }
            machine.facts.values.release(frame.mark);
            let (stage, following) = (&plan.stages[frame.stage], Some(frame.stage + 1));
            match &stage.action {
                Action::Match { lookup, once: false } if Some(frame.stage) == innermost => {
                    self.conclude_from_rows(stage.step, lookup, rule, steps, machine, fuel)?;
                }
                Action::Match { lookup, once } => {
                    *fuel -= 1;
                    let (relation, values) =
                        (&machine.facts.relations[lookup.relation], &machine.facts.values);
                    if let Some(row) = relation.rows.next(&mut frame.rows)
                        && lookup.pattern.matches(relation.rows.row(row), &mut self.registers, values)
                    {
                        self.choices[stage.step] = relation.rank(row);
                        next = following;
                    }
                    if frame.rows.positions.is_empty() || (*once && next.is_some()) {
                        self.frames.pop();
                    }
                }
                Action::Solve { call, .. } => match self.attempt(stage.step, call, machine, fuel)? {
                    Attempt::Holds => next = following,
                    Attempt::TryAgain => {}
                    Attempt::Exhausted => {
                        self.frames.pop();
                        self.answers.pop();
                        self.solutions[stage.step] = Solution::default();
                    }
                    Attempt::End(end) => return Ok(end),
                },
            }
        }
    }

    /// When all the stages hold. False if the table must be given up.
    #[inline(never)]
    fn take_solution(
        &mut self,
        rule: &Rule,
        steps: &[Step],
        machine: &mut Machine,
    ) -> Result<bool, RunError> {
        let Search { found, table, registers, choices, solutions, .. } = self;
        let mut activation = Activation { rule, steps, registers, choices, solutions };
        if let Some(table) = table {
            return Ok(table.add(&activation, &mut machine.facts, machine.proving));
        }
        found.note(&mut activation, &mut machine.facts, machine.proving)?;
        self.debt = self.debt.saturating_add(rule.heads.len() as u32 / 4);
        Ok(true)
    }

    /// The rows of a match that comes last, in a loop of their own: most of the time of a join goes here.
    #[inline(never)]
    fn conclude_from_rows(
        &mut self,
        step: usize,
        lookup: &Lookup,
        rule: &Rule,
        steps: &[Step],
        machine: &mut Machine,
        fuel: &mut u32,
    ) -> Result<(), RunError> {
        let Search { frames, found, registers, choices, solutions, .. } = self;
        let Some(mut frame) = frames.pop() else { return Ok(()) };
        let mut activation = Activation { rule, steps, registers, choices, solutions };
        let (facts, proving) = (&mut machine.facts, machine.proving);
        let count = (*fuel).min(frame.rows.positions.len() as u32);
        *fuel -= count;
        for _ in 0..count {
            let relation = &facts.relations[lookup.relation];
            if let Some(row) = relation.rows.next(&mut frame.rows)
                && lookup.pattern.matches(relation.rows.row(row), activation.registers, &facts.values)
            {
                activation.choices[step] = relation.rank(row);
                found.note(&mut activation, facts, proving)?;
                facts.values.release(frame.mark);
            }
        }
        if !frame.rows.positions.is_empty() {
            frames.push(frame);
        }
        Ok(())
    }

    /// True if the stage holds at once. Otherwise it leaves a frame, unless it surely fails.
    #[inline(always)]
    fn enter(&mut self, plan: &Plan, place: usize, rule: &Rule, machine: &mut Machine) -> bool {
        let (stage, facts) = (&plan.stages[place], &mut machine.facts);
        let Search { registers, scratch, debt: work, .. } = self;
        match &stage.action {
            Action::Match { lookup, .. } => {
                let rows = lookup.candidates(self.windows[stage.step].clone(), registers, facts, scratch);
                if !rows.positions.is_empty() {
                    self.frames.push(Frame { stage: place, mark: facts.values.mark(), rows });
                }
            }
            Action::Solve { call, tests } => {
                let mut bench = Bench { registers, facts, scratch, work };
                let verdict = tests.as_ref().and_then(|tests| {
                    tests
                        .iter()
                        .map(|test| test.holds(&mut bench))
                        .find(|it| *it != Some(true))
                        .unwrap_or(Some(true))
                });
                if let Some(holds) = verdict {
                    self.choices[stage.step] = 0;
                    return holds;
                }
                self.call(place, &rule.alternatives[plan.alternative][stage.step], call, rule, machine);
            }
        }
        false
    }

    fn call(&mut self, stage: usize, step: &Step, call: &Call, rule: &Rule, machine: &mut Machine) {
        let Step::Solve { goal, prepared } = step else { return };
        let prepared = prepared.get_or_init(|| machine.prepare(goal, rule.variables(), Some(&rule.clause)));
        solution::start(machine, *prepared, call, &self.registers);
        self.frames.push(Frame { stage, mark: machine.facts.values.mark(), rows: Candidates::default() });
        self.answers.push(Answers { waiting: VecDeque::new(), running: true, taken: 0 });
    }

    /// Tries the next solution of the innermost call.
    #[inline(never)]
    fn attempt(
        &mut self,
        step: usize,
        call: &Call,
        machine: &mut Machine,
        fuel: &mut u32,
    ) -> Result<Attempt, RunError> {
        let Some(Answers { waiting, running, taken }) = self.answers.last_mut() else {
            return Ok(Attempt::Exhausted);
        };
        if *running && (call.shares_machine || waiting.is_empty()) {
            *fuel -= u32::from(*fuel > 1);
            match machine.solve(fuel)? {
                Status::Paused => return Ok(Attempt::End(End::Stop(Stop::Paused))),
                Status::Halted(code) => return Ok(Attempt::End(End::Stop(Stop::Halted(code)))),
                Status::Exhausted => *running = false,
                Status::Solved => {
                    let solution = Solution::take(machine, call, &mut self.next_variable);
                    self.waiting_bytes += solution.bytes();
                    waiting.push_back(solution);
                }
            }
            return Ok(Attempt::TryAgain);
        }
        let Some(mut solution) = waiting.pop_front() else { return Ok(Attempt::Exhausted) };
        *fuel -= 1;
        self.waiting_bytes -= solution.bytes();
        for (number, value) in &solution.values {
            self.registers[*number as usize] = match value.is_ground() {
                true => machine.facts.values.intern(value),
                false if call.passed_on.contains(number) => return Ok(Attempt::End(End::Indivisible)),
                false => Value::UNBOUND,
            };
        }
        solution.values.retain(|(_, value)| !value.is_ground());
        self.solutions[step] = solution;
        self.choices[step] = *taken;
        *taken = taken.saturating_add(1);
        Ok(Attempt::Holds)
    }
}
