//! The steps of an alternative in one order, each compiled for what is known by then.

use std::cell::Cell as Shared;

use smallvec::smallvec;

use super::body::Step;
use super::columns::{Lookup, Scope};
use super::inline::Test;
use super::order::{self, Order, Variables};
use super::rule::Rule;
use crate::engine::Machine;

/// A plan with so many matches is ordered by size, once it has done enough work to pay for the estimates.
const ORDERED_MATCHES: std::ops::RangeInclusive<u32> = 3..=12;
const PATIENCE: u32 = 256;

pub(super) struct Plan {
    pub alternative: usize,
    /// The step that sees only new facts; those written before it see only old ones.
    pub newest: Option<usize>,
    pub stages: Vec<Stage>,
    pub is_by_size: bool,
    /// The work left until its order is looked at again, and the work between the last two looks.
    pub patience: Option<Shared<(u32, u32)>>,
}

pub(super) struct Stage {
    pub step: usize,
    pub action: Action,
}

pub(super) enum Action {
    /// With `once`, nothing uses what it binds, so its first row is as good as all.
    Match { lookup: Lookup, once: bool },
    /// With `tests`, the machine is called only if they cannot decide.
    Solve { call: Call, tests: Option<Vec<Test>> },
}

pub(super) struct Call {
    /// The step's variables that have values before it, and those that it gives values.
    pub inputs: Variables,
    pub outputs: Variables,
    /// The outputs that later stages use, and so rely on being ground.
    pub passed_on: Variables,
    /// A later stage may need the machine, so this one must take all its solutions from it first.
    pub shares_machine: bool,
}

impl Plan {
    /// For no more than the first `length` steps of the alternative.
    pub fn new(
        rule: &mut Rule,
        alternative: usize,
        length: usize,
        newest: Option<usize>,
        machine: &mut Machine,
    ) -> Plan {
        let steps = &rule.alternatives[alternative];
        let is_whole = length >= steps.len();
        let steps = &steps[..length.min(steps.len())];
        let mentions = order::mentions(steps);
        let order = order::by_connection(steps, &mentions, rule.variables().len(), newest);
        let matches = steps.iter().filter(|step| matches!(step, Step::Match { .. })).count() as u32;
        let mut plan = Plan::compile(rule, alternative, &order, &mentions, newest, machine);
        if !is_whole || plan.needs_machine() {
            // The rows of a table are in the written order, and the machine's goals may have effects.
            for stage in &mut plan.stages {
                if let Action::Match { once, .. } = &mut stage.action {
                    *once = false;
                }
            }
        } else if !rule.keeps_order && ORDERED_MATCHES.contains(&matches) {
            plan.patience = Some(Shared::new((PATIENCE * matches.pow(3), PATIENCE * matches.pow(3))));
        }
        plan
    }

    /// When its patience has run out: a plan in a better order, if there is one.
    pub fn reconsider(&self, rule: &mut Rule, machine: &mut Machine) -> Option<Plan> {
        let patience = self.patience.as_ref()?;
        let longer = patience.get().1.saturating_mul(4);
        patience.set((longer, longer));
        let steps = &rule.alternatives[self.alternative];
        let current: Order = self.stages.iter().map(|stage| stage.step).collect();
        let order = order::by_size(steps, &current, rule.variables().len(), self.newest, &mut machine.facts);
        let mentions = order::mentions(steps);
        (order != current).then(|| Plan {
            is_by_size: true,
            patience: Some(patience.clone()),
            ..Plan::compile(rule, self.alternative, &order, &mentions, self.newest, machine)
        })
    }

    fn compile(
        rule: &mut Rule,
        alternative: usize,
        order: &[usize],
        mentions: &[Variables],
        newest: Option<usize>,
        machine: &mut Machine,
    ) -> Plan {
        let mut registers = std::mem::take(&mut rule.registers);
        let (steps, variables) = (&rule.alternatives[alternative], rule.variables());
        let mut scope =
            Scope { machine, registers: &mut registers, bound: smallvec![false; variables.len()] };
        let mut stages = Vec::with_capacity(order.len());
        for (position, &step) in order.iter().enumerate() {
            let later = &order[position + 1..];
            let (inputs, outputs): (Variables, Variables) =
                mentions[step].iter().copied().partition(|number| scope.bound[*number as usize]);
            let is_used = |number: &u32| later.iter().any(|step| mentions[*step].contains(number));
            let action = match &steps[step] {
                Step::Branch { .. } => continue,
                Step::Match { goal, relation, .. } => {
                    let own = &scope.machine.facts.relations[*relation];
                    let are_in_rank_order = !own.derived || own.stated.is_empty();
                    let once = are_in_rank_order
                        && own.solved.is_empty()
                        && !outputs
                            .iter()
                            .any(|number| is_used(number) || rule.head_variables.contains(number));
                    Action::Match { lookup: Lookup::new(goal, *relation, &mut scope), once }
                }
                Step::Solve { goal, .. } => {
                    let passed_on: Variables = outputs.iter().copied().filter(is_used).collect();
                    let is_watched = scope.machine.trace.tracer.is_on();
                    let tests = if is_watched { None } else { Test::all(goal, variables, &mut scope) }
                        .filter(|_| passed_on.iter().all(|number| scope.bound[*number as usize]));
                    outputs.iter().for_each(|number| scope.bound[*number as usize] = true);
                    let shares_machine = later.iter().any(|step| steps[*step].is_solve());
                    Action::Solve { call: Call { inputs, outputs, passed_on, shares_machine }, tests }
                }
            };
            stages.push(Stage { step, action });
        }
        rule.registers = registers;
        Plan { alternative, newest, stages, is_by_size: false, patience: None }
    }

    pub fn needs_machine(&self) -> bool {
        self.stages.iter().any(|stage| matches!(stage.action, Action::Solve { tests: None, .. }))
    }
}
