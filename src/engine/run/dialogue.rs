//! Going on from one question to the next, and what the questions so far have left behind.

use kernel::program::PredicateKey;
use kernel::syntax::prolog::{DoubleQuotes, Operators};

use super::{Phase, Run};
use crate::engine::{Keep, Limits, Machine};

pub(super) struct Outset {
    generation: u64,
    double_quotes: DoubleQuotes,
}

impl Outset {
    pub fn of(machine: &Machine) -> Outset {
        Outset { generation: machine.database.generation(), double_quotes: machine.builtins.double_quotes() }
    }
}

impl Run {
    /// False if it ended before its first question, or has kept something that did not fit in memory.
    pub fn takes_questions(&self) -> bool {
        let has_ended = matches!(self.phase, Phase::Over(_));
        (self.outset.is_some() || !has_ended) && self.machine.heap.check_room().is_ok()
    }

    /// Forward rules that are under way go on, since any question needs all that they derive.
    pub(super) fn leave_question(&mut self) {
        self.forget_proofs(self.answers as usize);
        self.seen.clear();
        self.machine.meter.held_bytes -= std::mem::take(&mut self.seen_bytes);
        self.stop_waiting();
        self.machine.builtins.standard_input().begin_again();
        (self.effects_when_asked, self.script_failed) = (self.effects(), false);
        match self.phase {
            _ if self.outset.is_some() => self.begin_questions(),
            Phase::Startup(index) if self.started => self.enter(Phase::Startup(index + 1)),
            _ => {}
        }
    }

    /// Frees what a runaway has filled. What a step left out is of no matter if the question stored nothing.
    pub(super) fn recover_memory(&mut self) {
        self.machine.abandon_goal();
        self.machine.release_spare();
        if self.effects() == self.effects_when_asked {
            self.machine.heap.regain_room();
        }
    }

    /// Between questions.
    pub fn set_limits(&mut self, limits: Limits) {
        let earlier = std::mem::replace(&mut self.machine.limits, limits);
        if earlier.depth.is_some() != limits.depth.is_some() {
            self.machine.compile_afresh();
        }
        self.machine.depth = 0;
        self.machine.start_meter();
    }

    pub fn set_keep(&mut self, keep: Keep) {
        debug_assert_eq!(keep == Keep::Proofs, self.machine.proving);
        self.keep = keep;
    }

    pub fn skip_to_inference(&mut self, count: u64) {
        self.machine.skip_to_inference(count);
    }

    pub fn effects(&self) -> u64 {
        self.machine.effects.count
    }

    /// Whether the last slice ended at its hold.
    pub fn is_held(&self) -> bool {
        self.machine.effects.is_held
    }

    pub fn may_change_on_retry(&self) -> bool {
        self.started && self.machine.effects.may_change_on_retry && self.may_have_more()
    }

    pub fn may_have_more(&self) -> bool {
        match self.phase {
            Phase::Question(index) => index + 1 < self.questions.len() || self.machine.has_choices(),
            Phase::Over(_) => false,
            Phase::Startup(_) | Phase::Forward | Phase::Derived(_) => true,
        }
    }

    pub fn changed_predicates(&mut self) -> Vec<(PredicateKey, usize)> {
        let Some(Outset { generation, .. }) = self.outset else { return Vec::new() };
        let machine = &mut self.machine;
        let changed = machine.dynamic_predicates().into_iter().filter_map(|key| {
            let relation = machine.relation(key);
            (machine.database.changed_at(relation) > generation)
                .then(|| (key, machine.database.count(relation)))
        });
        changed.collect()
    }

    pub fn operators(&self) -> &Operators {
        &self.machine.builtins.operators
    }

    /// A flag that the program's text set may have ended with that text. One that a question set has not.
    pub fn goal_quotes(&self) -> DoubleQuotes {
        let now = self.machine.builtins.double_quotes();
        let is_changed = self.outset.as_ref().is_some_and(|outset| outset.double_quotes != now);
        if is_changed { now } else { self.machine.theory.double_quotes }
    }

    pub fn awaits_term(&mut self) -> bool {
        self.machine.builtins.standard_input().awaits_term()
    }
}
