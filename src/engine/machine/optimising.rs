//! Watching a labeling that has an objective, and ending it early with the best solution so far.
//!
//! Such a solution is not what a plain run would go on from. So nothing that outlasts the question may rest on it:
//! it is not kept for a table or a forward rule, and the session holds the run before any lasting change. Nor may
//! anything rest on the lack of further solutions: once backtracking undoes it, the run is mute and comes to a halt.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::effects::Hold;
use crate::constraints::{Int, Standing};
use crate::engine::Machine;
use crate::engine::memory::heap::Undo;

/// After so many inferences an optimisation is worth watching, even if the question has spent more on other things.
const LONG: u64 = 200_000;

/// A moment that is the same in every run of a question, however that is sliced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StopPoint {
    /// Which of the question's optimisations, from 1. Those for a table or a forward rule have 0.
    pub search: u64,
    /// How often it has paused.
    pub pauses: u64,
}

#[derive(Clone, Debug)]
pub struct Optimisation {
    pub point: StopPoint,
    pub standing: Standing,
    pub objectives: usize,
    /// It has a solution, and the run could go on from that.
    pub can_keep: bool,
}

#[derive(Clone, Debug)]
pub struct KeptSolution {
    pub optimisation: Optimisation,
    /// The limit on inferences ended the search.
    pub is_at_limit: bool,
    /// Of the labeled variables, and the count of inferences, once the labeling has given it.
    pub values: Vec<Int>,
    pub inferences: u64,
}

/// One labeling's own part.
#[derive(Clone, Copy)]
pub struct Watch {
    point: StopPoint,
    objectives: usize,
    began_at: u64,
}

#[derive(Default)]
pub struct Optimising {
    pub keeps_at_limit: bool,
    /// Forward rules are running.
    pub is_deriving: bool,
    pub stop_at: Option<StopPoint>,
    /// What an earlier run of the question kept. That labeling gives it at once.
    pub to_repeat: Option<Rc<KeptSolution>>,
    /// As it stood when the last slice ended, if that was within a long one.
    pub underway: Option<Optimisation>,
    pub kept: Option<Rc<KeptSolution>>,
    pub is_undone: bool,
    asked_at: u64,
    begun: u64,
}

impl Machine {
    /// For a new question.
    pub fn forget_optimisations(&mut self) {
        let Optimising { keeps_at_limit, is_deriving, .. } = self.optimising;
        self.optimising =
            Optimising { keeps_at_limit, is_deriving, asked_at: self.inferences(), ..Optimising::default() };
    }

    pub fn begin_optimisation(&mut self, objectives: usize) -> Watch {
        // Tables and derived facts are stored, so another run of the question may not search for them at all.
        let is_counted = !self.optimising.is_deriving && !self.tables.is_filling();
        self.optimising.begun += u64::from(is_counted);
        let search = if is_counted { self.optimising.begun } else { 0 };
        Watch { point: StopPoint { search, pauses: 0 }, objectives, began_at: self.inferences() }
    }

    pub fn take_solution_to_repeat(&mut self, watch: &Watch) -> Option<Rc<KeptSolution>> {
        self.optimising.to_repeat.take_if(|kept| kept.optimisation.point.search == watch.point.search)
    }

    /// Notes how a labeling stands as it pauses. Gives what is to be kept, if it should end here.
    pub fn note_pause(&mut self, watch: &mut Watch, standing: &Standing) -> Option<KeptSolution> {
        if self.effects.is_probing || self.optimising.kept.is_some() {
            return None;
        }
        watch.point.pauses += 1;
        let (Watch { point, objectives, began_at }, now) = (*watch, self.inferences());
        let has_solution = standing.best.is_some() || standing.level > 0;
        // A collection wants all the solutions, so no answer could come of one.
        let can_keep = has_solution && point.search > 0 && self.bags.is_empty();
        let optimisation = Optimisation { point, standing: standing.clone(), objectives, can_keep };
        let state = &mut self.optimising;
        let is_long = now - began_at >= LONG.min(began_at.saturating_sub(state.asked_at));
        state.underway = is_long.then(|| optimisation.clone());

        let is_reached = |stop: &mut StopPoint| stop.search == point.search && stop.pauses <= point.pauses;
        let is_stopped = state.stop_at.take_if(is_reached).is_some();
        let is_at_limit =
            is_long && state.keeps_at_limit && self.limits.inferences.is_some_and(|limit| now >= limit);
        let kept = KeptSolution { optimisation, is_at_limit, values: Vec::new(), inferences: now };
        (can_keep && (is_stopped || is_at_limit)).then_some(kept)
    }

    /// The labeling is about to give this solution. Whoever drives the run bounds it from here on.
    pub fn keep_solution(&mut self, kept: Rc<KeptSolution>) {
        (self.optimising.kept, self.optimising.underway) = (Some(kept), None);
        self.limits.inferences = None;
    }

    /// The labeling has come to the solution that is kept.
    pub fn give_kept_solution(&mut self, values: Vec<Int>) {
        let Some(mut kept) = self.optimising.kept.as_deref().cloned() else { return };
        // A repetition has left out the search, and counts it all the same.
        self.skip_to_inference(kept.inferences);
        (kept.values, kept.inferences) = (values, self.inferences());
        self.optimising.kept = Some(Rc::new(kept));
        self.heap.record(Undo::KeptSolution);
    }

    pub fn undo_kept_solution(&mut self) {
        if self.optimising.kept.is_some() {
            (self.optimising.is_undone, self.effects.hold) = (true, Hold::At(0));
            self.heap.interrupt_at_once();
        }
    }
}
