//! C6. A plain run gives each claim: its cuts, conditions, negations and term tests go the proof's way when
//! they are run as they were called.
//!
//! Following the proof is cheap and can only confirm. A claim that it leaves open is searched for, and fails
//! if the whole search has nothing in doubt and does not find it.

use rustc_hash::FxHashMap;

use super::commits::is_fired;
use crate::check::Condition;
use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::index::Index;
use crate::check::rerun::{Answer, Event, Request, Unsettled};
use crate::check::trial::{Phase, Standing, Trial};
use crate::check::unify::is_instance;
use crate::syntax::Parsed;
use crate::term::Term;

/// A question, or else the derived facts, and the claims that may be its answers.
struct Asked {
    question: Option<Parsed>,
    claims: Vec<usize>,
}

fn unconfirmed(trial: &Trial, case: &Case) -> Vec<Asked> {
    if trial.commits.is_empty() && case.report.obligations.iter().all(|it| it.step.is_none()) {
        return Vec::new();
    }
    let (mut asked, mut places) = (vec![Asked { question: None, claims: Vec::new() }], FxHashMap::default());
    for question in case.questions() {
        places.entry(question.term.clone()).or_insert_with(|| {
            asked.push(Asked { question: Some(question.clone()), claims: Vec::new() });
            asked.len() - 1
        });
    }
    let index = Index::new(places.keys().cloned().collect());
    for (place, claim) in case.report.claims.iter().enumerate() {
        if trial.claims[place] == Standing::Confirmed {
            continue;
        }
        let mut questions = index.candidates(claim);
        questions.retain(|question| is_instance(claim, question));
        questions.iter().for_each(|question| asked[places[*question]].claims.push(place));
        if questions.is_empty() {
            asked[0].claims.push(place);
        }
    }
    asked.retain(|asked| !asked.claims.is_empty());
    asked.reverse();
    asked
}

/// An answer with constraints left over is the claim only if the proof owns up to some.
fn confirms(answer: &Answer, case: &Case) -> Standing {
    if answer.is_definite || case.constrains {
        Standing::Confirmed
    } else {
        Standing::Unsettled(Unsettled::Pending)
    }
}

#[derive(Default)]
pub struct Following {
    /// The last claim of the last of these is the current one.
    left: Option<Vec<Asked>>,
    /// The current claim, renumbered, once its run has begun.
    wanted: Option<Term>,
}

impl Phase for Following {
    fn advance(&mut self, trial: &mut Trial, case: &mut Case) -> bool {
        let left = self.left.get_or_insert_with(|| {
            if case.may_leave_traces() { Vec::new() } else { unconfirmed(trial, case) }
        });
        while let Some(Asked { question, claims }) = left.last_mut() {
            let Some(&place) = claims.last() else {
                left.pop();
                continue;
            };
            let (claim, hints) = (&case.report.claims[place], trial.rerun.hints());
            let is_fired =
                || hints.step_of.get(claim).is_some_and(|step| is_fired(&case.theory, hints.step(*step)));
            if question.is_none() && !(claim.is_ground() && is_fired()) {
                claims.pop();
                continue;
            }
            let wanted = self.wanted.get_or_insert_with(|| {
                let (goal, variables) = question
                    .as_ref()
                    .map_or((claim.clone(), Vec::new()), |it| (it.term.clone(), it.variables.clone()));
                trial.ask(Request::Follow { goal, variables, claim: claim.clone() });
                claim.renumbered().0
            });
            let standing = match trial.next() {
                Ok(Event::Paused) => return false,
                Ok(Event::Answer(answer)) if answer.term == *wanted => confirms(&answer, case),
                Ok(Event::Answer(_)) => continue,
                Ok(Event::Exhausted) => Standing::Untried,
                Err(reason) => Standing::Unsettled(reason),
            };
            if trial.claims[place] != Standing::Confirmed {
                trial.claims[place] = standing;
            }
            self.wanted = None;
            claims.pop();
        }
        true
    }
}

#[derive(Default)]
pub struct Searching {
    left: Option<Vec<Asked>>,
    /// The claims that the current search has yet to find, by their renumbered form.
    wanted: Option<FxHashMap<Term, Vec<usize>>>,
    first_answer: Option<Term>,
    /// The claims that a search has ruled out, each with that search's first answer. `None` once another
    /// question might have it.
    missed: FxHashMap<usize, Option<Option<Term>>>,
}

impl Phase for Searching {
    fn advance(&mut self, trial: &mut Trial, case: &mut Case) -> bool {
        let left = self.left.get_or_insert_with(|| unconfirmed(trial, case));
        while let Some(Asked { question, claims }) = left.last() {
            let wanted = self.wanted.get_or_insert_with(|| {
                trial.ask(Request::answers_of(question.as_ref(), false));
                let mut wanted: FxHashMap<Term, Vec<usize>> = FxHashMap::default();
                for place in claims {
                    wanted.entry(case.report.claims[*place].renumbered().0).or_default().push(*place);
                }
                wanted
            });
            let doubt = match trial.next() {
                Ok(Event::Paused) => return false,
                Ok(Event::Answer(answer)) => {
                    for place in wanted.remove(&answer.term).into_iter().flatten() {
                        if trial.claims[place] != Standing::Confirmed {
                            trial.claims[place] = confirms(&answer, case);
                        }
                        self.missed.insert(place, None);
                    }
                    self.first_answer.get_or_insert(answer.term);
                    if !wanted.is_empty() {
                        continue;
                    }
                    None
                }
                Ok(Event::Exhausted) => trial.rerun.latitude(),
                Err(reason) => Some(reason),
            };
            let first_answer = self.first_answer.take();
            for place in self.wanted.take().into_iter().flat_map(FxHashMap::into_values).flatten() {
                match (doubt, trial.claims[place]) {
                    (None, _) => drop(self.missed.entry(place).or_insert(Some(first_answer.clone()))),
                    (Some(reason), standing) => {
                        self.missed.insert(place, None);
                        if standing == Standing::Untried {
                            trial.claims[place] = Standing::Unsettled(reason);
                        }
                    }
                }
            }
            left.pop();
        }
        for (place, first_answer) in self.missed.drain() {
            if let Some(first_answer) = first_answer {
                let (claim, span) = (case.report.claims[place].clone(), case.document.claim_spans[place]);
                case.fail(Condition::BoundaryConsistency, &claim, span, &Fault::NoAnswerOfARun(first_answer));
            }
        }
        true
    }
}
