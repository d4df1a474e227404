//! C9. An obligation is settled if a rerun has passed its goal with the values that it shows, or if the goal
//! holds when it is run alone on those values.
//!
//! Where it does not hold alone it stays an obligation, since the real call may have been less bound. Only
//! some negations are sure to be false then, and they fail C6 in any check.

use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::rerun::{Event, Request, negation};
use crate::check::trial::{Phase, Trial};
use crate::check::{Condition, Obligation, ObligationKind};
use crate::program::Goal;
use crate::sorting::SharedSort;
use crate::syntax::Variable;
use crate::term::Term;

/// A larger goal is not run alone. It may be a small text that shares its parts.
const LARGEST_GOAL: u32 = 1 << 20;

#[derive(Default)]
pub struct Alone {
    /// The place of the current obligation, and the goal that is being run for it.
    at: usize,
    running: Option<Term>,
    holds: Vec<bool>,
}

impl Phase for Alone {
    fn advance(&mut self, trial: &mut Trial, case: &mut Case) -> bool {
        while let Some(obligation) = case.report.obligations.get(self.at).cloned() {
            let holds = match obligation.step {
                Some(step) if self.running.is_none() && trial.rerun.has_met(step) => Some(true),
                Some(step) if trial.rerun.has_met_loosely(step) && !is_pending(&obligation) => Some(true),
                Some(step) if trial.rerun.has_met_loosely(step) || is_worth_running(&obligation, case) => {
                    match self.run(&obligation, step, trial, case) {
                        Progress::Paused => return false,
                        Progress::Done(holds) => holds,
                    }
                }
                _ => None,
            };
            if holds.is_some()
                && matches!(obligation.kind, ObligationKind::Absent | ObligationKind::Collected)
            {
                case.count(Condition::BoundaryConsistency, 1);
            }
            self.holds.push(holds == Some(true));
            (self.at, self.running) = (self.at + 1, None);
        }
        if case.demands.complete {
            self.settle(case);
        }
        true
    }
}

enum Progress {
    Paused,
    /// Whether the goal holds, if that is known.
    Done(Option<bool>),
}

fn is_pending(obligation: &Obligation) -> bool {
    obligation.kind == ObligationKind::Assumed && obligation.reason == Term::atom("pending")
}

fn is_worth_running(obligation: &Obligation, case: &Case) -> bool {
    let is_wanted = match obligation.kind {
        ObligationKind::Absent => true,
        ObligationKind::Collected | ObligationKind::Cut => case.demands.complete,
        _ => false,
    };
    // A constraint that the step does not show may be what makes it hold.
    is_wanted && obligation.goal.size() <= LARGEST_GOAL && (obligation.goal.is_ground() || !case.constrains)
}

impl Alone {
    fn run(&mut self, obligation: &Obligation, step: usize, trial: &mut Trial, case: &mut Case) -> Progress {
        let denied = match case.theory.view(&obligation.goal) {
            Goal::Not { goal, ground_only } => Some((goal, ground_only)),
            _ => None,
        };
        let goal = self.running.get_or_insert_with(|| {
            let (goal, count) = match &denied {
                Some((goal, _)) => goal.renumbered(),
                // Of a constraint it is only said that it can be met.
                None if is_pending(obligation) => {
                    negation(&case.theory, negation(&case.theory, obligation.goal.clone())).renumbered()
                }
                None => obligation.goal.renumbered(),
            };
            trial.ask(Request::Search {
                goal: goal.clone(),
                variables: Variable::wildcards(count),
                as_shown: true,
            });
            goal
        });
        loop {
            let answer = match trial.next() {
                Ok(Event::Paused) => return Progress::Paused,
                Ok(Event::Answer(answer)) if answer.is_definite => answer,
                Ok(Event::Exhausted) if !trial.rerun.has_chosen_order() => {
                    return Progress::Done(Some(denied.is_some()));
                }
                _ => return Progress::Done(None),
            };
            let Some((_, was_as_shown)) = denied else {
                if answer.term == *goal {
                    return Progress::Done(Some(true));
                }
                continue;
            };
            // What logic alone proves of these values, it also proves of the more general call.
            let is_refuted =
                was_as_shown || (trial.rerun.has_used_only_logic() && (goal.is_ground() || !case.assumes));
            if is_refuted && trial.rerun.latitude().is_none() && !case.may_misstate_negations() {
                case.fail_step(Condition::BoundaryConsistency, step, &Fault::AbsenceRefuted(answer.term));
            }
            return Progress::Done(Some(false));
        }
    }

    fn settle(&self, case: &mut Case) {
        let obligations = std::mem::take(&mut case.report.obligations);
        case.count(Condition::Settlement, obligations.iter().filter(|it| it.step.is_some()).count());
        let report = &mut case.report;
        for (obligation, holds) in obligations.into_iter().zip(&self.holds) {
            match report.completeness.as_mut().filter(|_| *holds) {
                Some(completeness) => completeness.settled.push(obligation),
                None => report.obligations.push(obligation),
            }
        }
        report
            .completeness
            .iter_mut()
            .for_each(|it| it.settled.shared_sort_by_key(|obligation| obligation.step));
    }
}
