//! An explanation with its verdict, as one HTML file for a reader who has no Hornbook.
//!
//! The verdict is about the yes or the no, and never about the explanation. The goal is run afresh on the program
//! as written, and the proof of that run gets a complete check, as with `-c --complete --limit 1`.

mod html;
mod verdict;

use kernel::term::Term;

use crate::explain::{Diagnosis, Outcome, Scene};
use crate::session::{Check, Error, FUEL, Journal, Keep, Limits, Question, Rigour, Session, Step};
use verdict::Attestation;

const COMPLETE: Rigour = Rigour { strict: false, complete: true };
/// The explanation came within far fewer, so a run that takes more has gone another way.
const MAX_INFERENCES: u64 = 500_000_000;

pub struct ReasonWriter {
    question: Question,
    found: Diagnosis,
    stage: Stage,
}

enum Stage {
    Solving(Box<Session>),
    Checking(Box<Check>),
}

impl ReasonWriter {
    pub(super) fn new(question: &Question, limits: Limits, found: Diagnosis) -> ReasonWriter {
        let question = question.with_goal(question.asked()[0].clone());
        let session = Session::repeat(Journal::still(question.clone(), limits), Keep::Proofs);
        ReasonWriter { question, found, stage: Stage::Solving(Box::new(session)) }
    }

    /// Works for one slice, and gives the file if it is ready.
    pub fn advance(&mut self) -> Option<String> {
        let verdict = self.work().unwrap_or_else(|error| Some(Attestation::refused(&error)))?;
        Some(html::page(&self.question, &self.found, &verdict))
    }

    fn work(&mut self) -> Result<Option<Attestation>, Error> {
        let session = match &mut self.stage {
            _ if !matches!(self.found.outcome, Outcome::Holds | Outcome::Fails) => {
                return Ok(Some(Attestation::undecided()));
            }
            Stage::Solving(session) => session,
            Stage::Checking(check) => {
                let report = check.advance(FUEL)?;
                return Ok(report.map(|report| Attestation::of(&self.question.theory, &report)));
            }
        };
        let explained = match &self.found.scene {
            Some(Scene::Answer(instance)) => Some(instance),
            _ => None,
        };
        let is_same = |other: &Term| explained.is_some_and(|it| it.renumbered().0 == other.renumbered().0);
        match session.advance(FUEL) {
            Ok(Step::Paused) if session.statistics().inferences < MAX_INFERENCES => return Ok(None),
            Ok(Step::Answer(answer)) if answer.question.is_some() && is_same(&answer.instance) => {}
            Ok(Step::Finished) if self.found.outcome == Outcome::Fails => {}
            Err(limit @ Error::Limit(_)) => return Err(limit),
            _ => return Ok(Some(Attestation::unrepeatable())),
        }
        let check = Check::new(&self.question, session.document(COMPLETE)?, COMPLETE, session.limits());
        self.stage = Stage::Checking(Box::new(check));
        Ok(None)
    }
}
