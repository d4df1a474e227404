//! The best solution so far of a long optimisation: how it stands, and what comes of keeping it.

use kernel::program::Theory;
use kernel::term::Term;
use kernel::verdict::Caveat;
use serde::Serialize;

use super::ending::RunEnding;
use crate::constraints::{Int, Standing};
use crate::explain::words::{FULL, Speaker};
use crate::session::{Error, KeptSolution, Limit, Optimisation, Session, Step, StopPoint};

/// The slices in which a run must get from the kept solution to its answer.
const SLICES_TO_ANSWER: u32 = 200;
/// A longer number is cut short.
const LONGEST_NUMBER: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct BestSoFar {
    pub maximise: bool,
    /// The objective at hand, from 1. Those before it are at their best.
    pub objective: usize,
    pub objectives: usize,
    pub best: Option<String>,
    /// No solution is better than this.
    pub bound: Option<String>,
    /// Only the choice among solutions that are as good is left.
    pub is_proved: bool,
    /// Stop would go on from the best solution.
    pub can_keep: bool,
    /// "The best value found is 912, and no solution has less than 780."
    pub sentence: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct KeptBest {
    /// Where another run has to stop to keep the same. Absent if the limit on inferences sees to that.
    pub point: Option<StopPoint>,
    pub caveat: Caveat,
    /// The answer that came of it, from 0. It is the run's last.
    pub answer: Option<usize>,
    /// If none came: why not, and the values of the labeled variables.
    pub obstacle: Option<&'static str>,
    pub values: Option<String>,
}

impl BestSoFar {
    pub(super) fn new(theory: &Theory, optimisation: &Optimisation) -> BestSoFar {
        let Optimisation { standing, objectives, can_keep, .. } = optimisation;
        let Standing { level, maximise, best, bound } = standing;
        let text = |value: &Int| Speaker::new(theory).text(&value.to_term(), LONGEST_NUMBER);
        let is_proved = best.as_ref() == Some(bound) && level + 1 == *objectives;
        let best = best.as_ref().map(text);
        let bound = (!matches!(bound, Int::Inf | Int::Sup)).then(|| text(bound));

        let better = if *maximise { "more" } else { "less" };
        let mut sentence = match &best {
            Some(best) => format!("The best value found is {best}"),
            None if *level > 0 => "No value has been found".to_owned(),
            None => "No solution has been found".to_owned(),
        };
        if let Some(bound) = &bound {
            sentence += &format!(", and no solution has {better} than {bound}");
        }
        sentence += &match (level, objectives) {
            (_, 1) => ".".to_owned(),
            (0, _) => format!(". That is for the first of {objectives} objectives."),
            _ => format!(
                ". That is for objective {} of {objectives}, with those before it at their best.",
                level + 1
            ),
        };
        BestSoFar {
            maximise: *maximise,
            objective: level + 1,
            objectives: *objectives,
            best,
            bound,
            is_proved,
            can_keep: *can_keep,
            sentence,
        }
    }
}

fn caveat(theory: &Theory, kept: &KeptSolution) -> Caveat {
    let BestSoFar { is_proved, sentence, .. } = BestSoFar::new(theory, &kept.optimisation);
    let cause = if kept.is_at_limit { "A limit ended the search early" } else { "The search was stopped" };
    let (headline, rest) = if is_proved {
        ("Best value, not checked", " A full run may give another solution that is as good.")
    } else {
        ("Not known to be the best", "")
    };
    Caveat { headline: headline.to_owned(), detail: format!("{cause}. {sentence}{rest}") }
}

/// The way from a kept solution to the end of the run.
#[derive(Default)]
pub(super) struct Homestretch {
    slices: u32,
    /// Once it is over.
    pub outcome: Option<KeptBest>,
}

impl Homestretch {
    pub fn has_begun(&self) -> bool {
        self.slices > 0
    }

    /// Judges a slice, if the session has kept a solution. Gives the run's ending once there is no going on.
    /// An answer counts only if the outcome names it, as number `next_answer`.
    pub fn follow(
        &mut self,
        session: &mut Session,
        step: Option<&Result<Step, Error>>,
        next_answer: usize,
    ) -> Option<RunEnding> {
        let kept = session.kept_solution()?;
        self.slices += 1;
        let is_undone = session.is_kept_solution_undone();
        let obstacle = match step {
            _ if is_undone => Some("The program did not come to an answer with that solution."),
            Some(Ok(Step::Answer(_))) => None,
            _ if session.is_held() => {
                Some("With that solution, the program would have gone on to change something or to halt.")
            }
            Some(Ok(Step::Paused)) if self.slices < SLICES_TO_ANSWER => return None,
            Some(Ok(Step::Paused)) => Some("The rest of the program took too long with that solution."),
            Some(Ok(Step::AwaitsInput)) => Some("The rest of the program would have waited for input."),
            _ => Some("The program ended without an answer."),
        };
        let theory = &session.question().theory;
        let values = (obstacle.is_some() && !kept.values.is_empty())
            .then(|| Speaker::new(theory).text(&Term::list(kept.values.iter().map(Int::to_term)), FULL));
        self.outcome = Some(KeptBest {
            point: (!kept.is_at_limit).then_some(kept.optimisation.point),
            caveat: caveat(theory, &kept),
            answer: obstacle.is_none().then_some(next_answer),
            obstacle,
            values,
        });
        Some(match (step, session.limits().inferences) {
            (Some(error @ Err(_)), _) if !is_undone => RunEnding::of(error),
            (_, Some(most)) if kept.is_at_limit => RunEnding::of(&Err(Error::Limit(Limit::Inferences(most)))),
            _ => RunEnding::Kept { message: "Stopped.".to_owned() },
        })
    }
}
