//! The answers that a run has found: as rows, as equations, as pictures, and the proof of any of them.
//!
//! Answers are found without recording proofs, so that a long run costs what it costs anywhere.
//! A proof comes from repeating the run by its journal, as far as the answer wanted.

use kernel::verdict::{Caveat, Context, ShownAnswer};
use serde::Serialize;

use super::ending::{RunEnding, refusal};
use super::view::{Precedent, Shape, ViewKind};
use super::{Found, PagedRun, Picture, PictureKind, ProofView, ViewChoice};
use crate::api::Answer;
use crate::explain::words::{BRIEF, Binding, FULL, Speaker};
use crate::explain::{Equations, ProofTree, bindings};
use crate::session::{FUEL, Keep, Session, Solution, Step};

/// The answers that are added to the digest in one slice.
const DIGEST_SLICE: usize = 100;

/// Long texts are cut short with `...`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AnswerRow {
    pub text: String,
    pub bindings: Vec<Binding>,
    /// Constraints still pending.
    pub residue: Vec<String>,
    /// It rests on the best solution so far of a search that was ended early.
    pub caveat: Option<Caveat>,
}

impl PagedRun {
    /// Works for one slice, and gives what a complete check needs to know if that is ready.
    pub fn found(&mut self) -> Option<Found> {
        for answer in self.answers[self.digest.answers()..].iter().take(DIGEST_SLICE) {
            self.digest.add(&self.journal.question.theory, &answer.instance);
        }
        (self.digest.answers() == self.answers.len()).then(|| Found {
            answers: self.answers.len(),
            has_ended: matches!(
                self.ending,
                Some(RunEnding::Finished { .. } | RunEnding::Contradiction { .. })
            ),
            inferences: self.statistics.inferences,
            digest: self.digest.text(),
            follows_changes: self.journal.follows_changes(),
            has_read: self.has_read,
        })
    }

    pub fn answers(&self, start: usize, count: usize) -> Vec<AnswerRow> {
        let limit = if count == 1 { FULL } else { BRIEF };
        let question = &self.journal.question;
        let row = |(place, answer): (usize, &Solution)| {
            let mut speaker = Speaker::new(&question.theory);
            let asked = question.answered_by(answer);
            let ShownAnswer { text, bindings } =
                ShownAnswer::new(&mut speaker, asked, &answer.instance, &answer.values, limit);
            let residue = answer.residue.iter().take(100).map(|goal| speaker.brief(goal)).collect();
            AnswerRow { text, bindings, residue, caveat: self.caveat(place).cloned() }
        };
        self.answers.iter().enumerate().skip(start).take(count).map(row).collect()
    }

    /// The first answers as the transcript shows them. Those to the program's own questions say which they answer.
    pub fn equations(&self, count: usize) -> Vec<String> {
        let question = &self.journal.question;
        let equations = |(place, answer): (usize, &Solution)| {
            let Some(asked) = question.answered_by(answer).filter(|_| !question.goals.is_empty()) else {
                let AnswerRow { text, residue, .. } = self.answers(place, 1).remove(0);
                return std::iter::once(text).chain(residue).collect::<Vec<_>>().join(",\n");
            };
            let (mut text, bindings) = (String::new(), bindings(&asked.variables, answer));
            let equations = Equations::new(&question.theory, &self.operators, &bindings, &answer.residue);
            if equations.write(&mut text, FULL).is_ok() { text } else { text + "..." }
        };
        self.answers.iter().enumerate().take(count).map(equations).collect()
    }

    /// The pictures that an answer can have.
    pub fn views(&self, answer: usize) -> Vec<PictureKind> {
        let Some(answer) = self.answers.get(answer) else { return Vec::new() };
        let precedent = self.precedent(answer);
        let shape = |kind| precedent.shape(&answer.instance, kind);
        [ViewKind::Chessboard, ViewKind::Figure, ViewKind::Grid, ViewKind::Gantt]
            .into_iter()
            .filter_map(shape)
            .filter(Shape::is_worth_offering)
            .map(|shape| shape.kind)
            .collect()
    }

    pub fn picture(&self, answer: usize, view: ViewChoice) -> Option<Picture> {
        let answer = self.answers.get(answer)?;
        self.precedent(answer).picture(&self.journal.question.theory, &answer.instance, view)
    }

    fn precedent(&self, answer: &Solution) -> Precedent {
        let question = &self.journal.question;
        let goal = question.answered_by(answer).map(|asked| &asked.term);
        let group = Answer::group_of(answer);
        let first = self.answers.iter().find(|other| Answer::group_of(other) == group).unwrap_or(answer);
        Precedent::new(&question.theory, goal, &first.instance)
    }

    /// Works for one slice towards the proof of an answer. An error says why there can be none.
    pub fn prove(&mut self, answer: usize) -> Result<Option<ProofView>, String> {
        let proved = self.prove_slice(answer);
        if proved.is_err() || (matches!(proved, Ok(Some(_))) && self.is_left()) {
            self.repetition = None;
        }
        proved
    }

    fn prove_slice(&mut self, answer: usize) -> Result<Option<ProofView>, String> {
        const DIFFERS: &str =
            "A proof comes from running the program again, and it did not give this answer again.";
        let expected = &self.answers.get(answer).ok_or("There is no such answer.")?.instance;
        let failure = |error| refusal("Recording the proof", &error);
        let found = |session: &Session| session.statistics().answers as usize;
        self.repetition.take_if(|repetition| found(repetition) > answer + 1);
        let repetition =
            self.repetition.get_or_insert_with(|| Session::repeat(self.journal.clone(), Keep::Proofs));
        let next = found(repetition);
        if next > answer {
            let proof = repetition.proof(answer..answer + 1).map_err(failure)?;
            let question = &self.journal.question;
            let is_contradicted = repetition.is_contradicted();
            // After a contradiction the answers are the derived facts, whatever was asked.
            let question = if is_contradicted { question.without_goals() } else { question.clone() };
            let tree = ProofTree::new(question, proof);
            return Ok(Some(ProofView::new(
                tree,
                self.journal.limits,
                self.precedent(&self.answers[answer]),
                Context { is_contradicted, ..self.context(Some(answer)) },
            )));
        }
        match repetition.advance(FUEL).map_err(failure)? {
            Step::Paused => {}
            Step::Answer(again) if next < answer || again.instance.renumbered() == expected.renumbered() => {
                repetition.forget_proofs(next);
            }
            _ => return Err(DIFFERS.to_owned()),
        }
        Ok(None)
    }
}
