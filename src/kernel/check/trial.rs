//! The conditions that rerun the program, in their order, and what they share.

use super::case::Case;
use super::conditions::{answers, boundary_consistency, commits, settlement};
use super::rerun::{Event, Outcome, Request, Rerun, Unsettled};
use super::{COMPLETE_RERUN_STEPS, ObligationKind};

/// The budget of a default check: so much, and so much more for each step and use of the proof.
const LEAST_STEPS: u64 = 10_000_000;
const STEPS_PER_PART: u64 = 200;

/// What the reruns have shown of a claim.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Untried,
    Confirmed,
    Unsettled(Unsettled),
}

pub struct Trial {
    pub rerun: Rerun,
    pub claims: Vec<Standing>,
    /// The steps that mean more than their logic says.
    pub commits: Vec<usize>,
    /// The work at which the current budget is spent, and at which the current slice ends.
    limit: u64,
    end: u64,
}

impl Trial {
    pub fn allow(&mut self, steps: u64) {
        self.limit = self.rerun.work().saturating_add(steps);
    }

    pub fn ask(&mut self, request: Request) {
        self.rerun.ask(request);
    }

    pub fn next(&mut self) -> Outcome<Event> {
        match self.rerun.advance(self.end.min(self.limit))? {
            Event::Paused if self.rerun.work() >= self.limit => {
                self.rerun.abandon(Unsettled::Budget);
                Err(Unsettled::Budget)
            }
            event => Ok(event),
        }
    }
}

/// A condition's share of the reruns.
pub trait Phase {
    /// True when it is done. It returns before that only when a run has paused.
    fn advance(&mut self, trial: &mut Trial, case: &mut Case) -> bool;
}

pub struct Trials {
    trial: Trial,
    /// The last is the current one. Each has its budget until it starts.
    phases: Vec<(Box<dyn Phase>, Option<u64>)>,
}

impl Trials {
    /// `None` if there is nothing to rerun: the proof has failed already, or logic alone confirms it.
    pub fn new(case: &mut Case) -> Option<Trials> {
        if !case.report.failures.is_empty() {
            return None;
        }
        let (commits, complete) = (commits::find(case), case.demands.complete);
        if !complete && commits.is_empty() && case.report.obligations.is_empty() {
            return None;
        }
        let own = LEAST_STEPS + STEPS_PER_PART * (case.report.steps + case.report.uses) as u64;
        let large = case.demands.rerun_steps.unwrap_or(COMPLETE_RERUN_STEPS.max(own));
        let small = if complete { own.min(large) } else { case.demands.rerun_steps.unwrap_or(own) };
        let is_watched =
            |kind| complete || matches!(kind, ObligationKind::Absent | ObligationKind::Collected);
        let watched = case.report.obligations.iter().filter(|obligation| is_watched(obligation.kind));
        let watched: Vec<usize> = watched.filter_map(|obligation| obligation.step).collect();
        let rerun = Rerun::new(case, &watched, if complete { large } else { small });
        let trial = Trial {
            rerun,
            claims: vec![Standing::Untried; case.report.claims.len()],
            commits,
            limit: 0,
            end: 0,
        };

        let mut phases: Vec<(Box<dyn Phase>, _)> = Vec::new();
        if complete {
            phases.push((Box::new(answers::Answers::default()), Some(large)));
        }
        phases.push((Box::new(boundary_consistency::Following::default()), Some(small / 2)));
        phases.push((Box::new(boundary_consistency::Searching::default()), Some(small / 2)));
        phases.push((
            Box::new(settlement::Alone::default()),
            Some(if complete { large / 4 } else { small / 4 }),
        ));
        phases.reverse();
        Some(Trials { trial, phases })
    }

    /// Works for about `fuel` steps of the check. True when all is done.
    pub fn advance(&mut self, case: &mut Case, fuel: u64) -> bool {
        /// A step of the other conditions takes about as long as this many of the rerun.
        const RERUN_STEPS_PER_STEP: u64 = 16;
        let trial = &mut self.trial;
        trial.end = trial.rerun.work() + fuel * RERUN_STEPS_PER_STEP;
        while let Some((phase, budget)) = self.phases.last_mut() {
            budget.take().into_iter().for_each(|steps| trial.allow(steps));
            if !phase.advance(trial, case) {
                case.work += fuel;
                return false;
            }
            self.phases.pop();
            if !case.report.failures.is_empty() {
                self.phases.clear();
            }
        }
        if case.report.failures.is_empty() {
            commits::note_unconfirmed(trial, case);
        }
        case.report.completeness.iter_mut().for_each(|completeness| completeness.work = trial.rerun.work());
        true
    }
}
