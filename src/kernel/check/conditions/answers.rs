//! C10. Each question, run again as it was loaded, has exactly its claims for answers: up to the names of
//! variables, in order, and with repeats, which only the rule language drops.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Notation;
use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::rerun::{Answer, Best, Event, Fork, Request, Unsettled, nearest_order};
use crate::check::trial::{Phase, Standing, Trial};
use crate::check::unify::is_instance;
use crate::check::{self, Condition, Extent, Obligation, ObligationKind, Optimum};
use crate::proof::Asked;
use crate::syntax::Span;
use crate::term::Term;

#[derive(Default)]
pub struct Answers {
    records: FxHashMap<usize, Asked>,
    question: usize,
    /// The claims before this one belong to earlier questions.
    claim: usize,
    current: Option<Comparison>,
    /// What earlier questions have printed, in the rule language.
    printed: FxHashSet<Term>,
    is_any_unsettled: bool,
    /// An earlier question was not run to its end, and may change the program after that.
    is_any_unfinished: bool,
    /// A startup goal may end the run before any question.
    may_halt: bool,
}

struct Comparison {
    question: Term,
    record: Option<Asked>,
    /// Without a record, the claims that may be its answers.
    claims: Range<usize>,
    /// The places of the claims not yet found, last first, by their renumbered form.
    wanted: FxHashMap<Term, Vec<usize>>,
    found: usize,
    /// Its answers in the rule language, which count although an earlier question has printed them.
    distinct: FxHashSet<Term>,
    /// For each answer found, the free choices that led to it and the place of its claim.
    order: Vec<(Vec<Fork>, usize)>,
    is_order_free: bool,
    has_repeats: bool,
    optima: Vec<Best>,
}

enum Ending {
    Agrees(Extent),
    /// With the claim at fault, if it is one.
    Disagrees(Fault, Option<usize>),
    Unsettled(Unsettled),
}

impl Phase for Answers {
    fn advance(&mut self, trial: &mut Trial, case: &mut Case) -> bool {
        if self.question == 0 && self.current.is_none() && !self.read_records(case) {
            return true;
        }
        while self.question < case.questions().len().max(1) && case.report.failures.is_empty() {
            let mut comparison = self.current.take().unwrap_or_else(|| self.start(trial, case));
            let Some(ending) = self.compare(&mut comparison, trial, case) else {
                self.current = Some(comparison);
                return false;
            };
            self.conclude(comparison, ending, trial, case);
        }
        if self.claim < trial.claims.len() && !self.is_any_unsettled && case.report.failures.is_empty() {
            fail_claim(case, self.claim, &Fault::ExtraClaim);
        }
        true
    }
}

fn fail_claim(case: &mut Case, place: usize, fault: &Fault) {
    let (claim, span) = (case.report.claims[place].clone(), case.document.claim_spans[place]);
    case.fail(Condition::Answers, &claim, span, fault);
}

impl Answers {
    fn read_records(&mut self, case: &mut Case) -> bool {
        self.may_halt = !case.theory.startup.is_empty() && case.may_call(&["halt", "abort"]);
        let mut claims: usize = 0;
        for record in &case.document.clone().asked {
            claims = claims.saturating_add(record.claims);
            let fault = if !(1..=case.questions().len()).contains(&record.question) {
                Fault::NoSuchQuestion
            } else if self.records.insert(record.question - 1, *record).is_some() {
                Fault::SecondRecord
            } else if claims > case.report.claims.len() {
                Fault::TooFewClaims
            } else {
                continue;
            };
            case.fail(Condition::Answers, &Term::atom("asked"), record.span, &fault);
        }
        case.report.failures.is_empty()
    }

    fn start(&mut self, trial: &mut Trial, case: &mut Case) -> Comparison {
        let (record, all) = (self.records.get(&self.question).copied(), &case.report.claims);
        let asked = case.questions().get(self.question);
        let count = match (&record, asked) {
            (Some(record), _) => record.claims.min(all.len() - self.claim),
            (None, Some(asked)) => {
                all[self.claim..].iter().take_while(|claim| is_instance(claim, &asked.term)).count()
            }
            (None, None) => all.len(),
        };
        let (claims, mut wanted) = (self.claim..self.claim + count, FxHashMap::<Term, Vec<usize>>::default());
        claims
            .clone()
            .rev()
            .for_each(|place| wanted.entry(all[place].renumbered().0).or_default().push(place));
        trial.rerun.read_dynamic(
            case.theory.startup.is_empty() && case.earlier_goals.is_empty() && !self.is_any_unfinished,
        );
        trial.ask(Request::answers_of(asked, record.is_none_or(|record| !record.is_all)));
        let question = asked.map_or(Term::atom("derived_facts"), |asked| asked.term.clone());
        let (distinct, optima) = Default::default();
        Comparison {
            question,
            record,
            claims,
            wanted,
            found: 0,
            distinct,
            order: Vec::new(),
            has_repeats: false,
            is_order_free: false,
            optima,
        }
    }

    /// `None` if it has paused.
    fn compare(&mut self, comparison: &mut Comparison, trial: &mut Trial, case: &Case) -> Option<Ending> {
        // An earlier question may have gone on to set a flag, and no obligation says so yet.
        if self.may_halt || (self.is_any_unfinished && !self.is_any_unsettled && case.may_call_made_name()) {
            return Some(Ending::Unsettled(Unsettled::NotRepeatable));
        }
        let drops_repeats = case.theory.notation == Notation::Rules;
        let stops_early = comparison.record.as_ref().is_some_and(|record| !record.is_all);
        loop {
            let count = if drops_repeats { comparison.distinct.len() } else { comparison.found };
            if stops_early && comparison.found == comparison.claims.len() {
                return Some(comparison.in_order(Extent::First(count)));
            }
            let answer = match trial.next() {
                Ok(Event::Paused) => return None,
                Ok(Event::Answer(answer)) if answer.is_definite => answer,
                Ok(Event::Answer(_)) => return Some(Ending::Unsettled(Unsettled::Pending)),
                Ok(Event::Exhausted) => return Some(comparison.exhausted(count)),
                Err(reason) => return Some(Ending::Unsettled(reason)),
            };
            if drops_repeats
                && (!comparison.distinct.insert(answer.term.clone()) || self.printed.contains(&answer.term))
            {
                comparison.has_repeats = true;
                comparison.is_order_free |= !answer.forks.is_empty();
            } else if let Some(ending) = comparison.take(answer, trial) {
                return Some(ending);
            }
            // The best solution has led to a claim, whichever derivation the proof shows for that.
            trial.rerun.take_outdone();
        }
    }

    fn conclude(&mut self, comparison: Comparison, ending: Ending, trial: &mut Trial, case: &mut Case) {
        let Comparison { question, record, claims, found, optima, .. } = comparison;
        let is_whole = matches!(ending, Ending::Agrees(Extent::All(_)));
        // An answer's proof shows the labelings that it rests on, unless they are behind an assumed step.
        let is_assumed = |obligation: &Obligation| obligation.kind == ObligationKind::Assumed;
        let outdone = trial.rerun.take_outdone();
        let outdone =
            outdone.filter(|_| !claims.is_empty() && !case.report.obligations.iter().any(is_assumed));
        let ending = match (ending, trial.rerun.latitude()) {
            (Ending::Disagrees(..), Some(_))
            | (Ending::Unsettled(Unsettled::Budget | Unsettled::FreeOrder), _)
                if let Some(value) = outdone =>
            {
                Ending::Disagrees(Fault::Outdone(value), None)
            }
            (Ending::Disagrees(..), Some(reason)) => Ending::Unsettled(reason),
            (Ending::Agrees(_), _) if trial.rerun.has_chosen_order() => Ending::Agrees(Extent::OneOf),
            (ending, _) => ending,
        };
        let end = if record.is_none() && is_whole { claims.start + found } else { claims.end };
        if case.theory.notation == Notation::Rules {
            self.printed
                .extend(case.report.claims[claims.start..end].iter().map(|claim| claim.renumbered().0));
        }
        (self.question, self.claim) = (self.question + 1, end);
        case.count(Condition::Answers, 1);
        self.is_any_unfinished |= !is_whole;
        self.is_any_unsettled |= matches!(ending, Ending::Unsettled(_));
        trial.rerun.read_dynamic(false);
        match (ending, &mut case.report.completeness) {
            (Ending::Agrees(extent), Some(completeness)) => {
                let optimum = |Best { is_min, value, is_overall }| Optimum {
                    is_min,
                    value,
                    is_overall,
                    question: question.clone(),
                    claim: claims.start,
                };
                completeness.optima.extend(optima.into_iter().map(optimum));
                completeness.answers.push(check::Answers { question, extent });
            }
            (Ending::Disagrees(fault, Some(place)), _) => fail_claim(case, place, &fault),
            (Ending::Disagrees(fault, None), _) => {
                let near =
                    case.document.claim_spans.get(claims.start + found).or(case.document.claim_spans.last());
                let span = record.map(|record| record.span).or(near.copied()).unwrap_or(Span::default());
                case.fail(Condition::Answers, &question, span, &fault);
            }
            (Ending::Unsettled(reason), _) => {
                let obligation = Obligation {
                    kind: ObligationKind::Complete,
                    reason: reason.term(),
                    goal: question,
                    step: None,
                };
                case.report.obligations.push(obligation);
            }
            (Ending::Agrees(_), None) => {}
        }
    }
}

impl Comparison {
    fn take(&mut self, answer: Answer, trial: &mut Trial) -> Option<Ending> {
        self.is_order_free |= !answer.forks.is_empty();
        let Some(place) = self.wanted.get_mut(&answer.term).and_then(Vec::pop) else {
            return Some(match &self.record {
                Some(record) if record.is_all => Ending::Disagrees(Fault::AnswerMissing(answer.term), None),
                // A limit on answers may have ended the run, which in a free order can have had any of them.
                None if self.claims.start + self.found == trial.claims.len() => {
                    Ending::Unsettled(Unsettled::MoreAnswers)
                }
                _ if self.is_order_free => Ending::Unsettled(Unsettled::FreeOrder),
                _ => Ending::Disagrees(Fault::AnswerMissing(answer.term), None),
            });
        };
        trial.claims[place] = Standing::Confirmed;
        self.has_repeats |= self.wanted.get(&answer.term).is_some_and(|others| !others.is_empty());
        self.order.push((answer.forks, place));
        if self.found == 0 && place == self.claims.start {
            self.optima = answer.optima;
        }
        self.found += 1;
        None
    }

    fn exhausted(&self, count: usize) -> Ending {
        // Without a record, the claims after those found may be the next question's.
        let end = if self.record.is_some() { self.claims.end } else { self.claims.start + self.found };
        match self.wanted.values().flatten().filter(|place| **place < end).min() {
            Some(place) => Ending::Disagrees(Fault::ExtraClaim, Some(*place)),
            None => self.in_order(Extent::All(count)),
        }
    }

    fn in_order(&self, extent: Extent) -> Ending {
        // Which of two equal answers a claim stands for cannot be told, so a free order then goes unchecked.
        if self.is_order_free && self.has_repeats {
            return Ending::Agrees(extent);
        }
        let places = nearest_order(&self.order).into_iter().map(|index| self.order[index].1);
        match places.zip(self.claims.clone()).find(|(place, due)| place != due) {
            Some((place, _)) => Ending::Disagrees(Fault::OutOfOrder, Some(place)),
            None => Ending::Agrees(extent),
        }
    }
}
