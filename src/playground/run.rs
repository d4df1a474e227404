//! One run for the page: its answers, kept for paging, and the proof of any of them.
//!
//! Answers are found without recording proofs, so that a long run costs what it costs anywhere.
//! A proof comes from repeating the run by its journal, as far as the answer wanted.

use serde::Serialize;

use super::count_check::Digest;
use super::ending::{RunEnding, refusal};
use super::view::{Shape, Standard, ViewKind};
use super::{Found, Picture, PictureKind, Problem, ProofView, ViewChoice};
use crate::explain::ProofTree;
use crate::explain::words::{BRIEF, Binding, FULL, Speaker};
use crate::session::{
    FUEL, Keep, Limits, Question, Recorder, RunEvent, Session, Solution, Statistics, Step, Written,
};

/// A larger answer is taken to be mostly shared.
const SHARED_NODES: usize = 4_000_000;
/// Of output between two looks at it.
const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// The answers that are added to the digest in one slice.
const DIGEST_SLICE: usize = 100;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RunProgress {
    /// Found so far.
    pub answers: usize,
    pub inferences: u64,
    pub choices: u64,
    /// Written since the last look.
    pub output: Vec<Written>,
    /// Raised since the last look.
    pub warnings: Vec<Problem>,
    /// The program is in `sleep/1`, so there is nothing to do for a while.
    pub asleep: bool,
    /// There is a goal, a query or a forward rule, so there could be answers.
    pub asks: bool,
    /// Absent while there may be more answers.
    pub ending: Option<RunEnding>,
}

/// Long texts are cut short with `...`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AnswerRow {
    pub text: String,
    pub bindings: Vec<Binding>,
    /// Constraints still pending.
    pub residue: Vec<String>,
}

pub struct PagedRun {
    pub(super) session: Session,
    recorder: Recorder,
    answers: Vec<Solution>,
    answer_bytes: usize,
    /// Of as many answers as `found` has been through.
    digest: Digest,
    ending: Option<RunEnding>,
    /// The run again, with proofs. It has kept only that of its latest answer.
    repetition: Option<Session>,
}

impl PagedRun {
    pub(super) fn new(question: Question, limits: Limits) -> PagedRun {
        let recorder = Recorder::new(None, MAX_OUTPUT_BYTES);
        let session = Session::recorded(question, limits, Box::new(recorder.clone()));
        PagedRun {
            session,
            recorder,
            answers: Vec::new(),
            answer_bytes: 0,
            digest: Digest::default(),
            ending: None,
            repetition: None,
        }
    }

    /// Works for one slice. True once there are `wanted` answers or the run has ended.
    pub fn advance(&mut self, wanted: usize) -> bool {
        if self.ending.is_some() || self.answers.len() >= wanted {
            return true;
        }
        let last = match self.session.advance(FUEL) {
            Ok(Step::Paused) => return false,
            Ok(Step::AwaitsInput) => {
                self.session.take_input_from_host();
                return false;
            }
            Ok(Step::Answer(answer)) => {
                self.answer_bytes += size_of::<Solution>() + answer.instance.estimated_bytes(SHARED_NODES);
                self.answers.push(answer);
                if self.answer_bytes <= self.session.limits().memory_bytes() {
                    return self.answers.len() >= wanted;
                }
                Err(self.session.limits().out_of_memory())
            }
            last => last,
        };
        self.ending = Some(RunEnding::of(&last));
        true
    }

    pub fn is_asleep(&self) -> bool {
        self.recorder.is_asleep()
    }

    pub fn progress(&mut self) -> RunProgress {
        let Statistics { inferences, choices, .. } = self.session.statistics();
        let (mut output, mut warnings) = (Vec::new(), Vec::new());
        for event in self.recorder.take_events() {
            match event {
                RunEvent::Output(written) => output.push(written),
                RunEvent::Warning { warning } => warnings.push(warning),
            }
        }
        let (answers, warnings) = (self.answers.len(), Problem::list(&warnings));
        let question = self.session.question();
        RunProgress {
            answers,
            inferences,
            choices,
            output,
            warnings,
            asleep: self.is_asleep(),
            asks: !question.asked().is_empty() || !question.theory.strata.is_empty(),
            ending: self.ending.clone(),
        }
    }

    /// Works for one slice, and gives what a complete check needs to know if that is ready.
    pub fn found(&mut self) -> Option<Found> {
        for answer in self.answers[self.digest.answers()..].iter().take(DIGEST_SLICE) {
            self.digest.add(&self.session.question().theory, &answer.instance);
        }
        (self.digest.answers() == self.answers.len()).then(|| Found {
            answers: self.answers.len(),
            has_ended: matches!(
                self.ending,
                Some(RunEnding::Finished { .. } | RunEnding::Contradiction { .. })
            ),
            inferences: self.session.statistics().inferences,
            digest: self.digest.text(),
        })
    }

    pub fn answers(&self, start: usize, count: usize) -> Vec<AnswerRow> {
        let limit = if count == 1 { FULL } else { BRIEF };
        let question = self.session.question();
        let row = |answer: &Solution| {
            let mut speaker = Speaker::new(&question.theory);
            let asked = question.answered_by(answer);
            let variables = asked.map_or(&[][..], |asked| &asked.variables);
            if let Some(asked) = asked {
                speaker.borrow_names(&asked.term, variables, &answer.instance);
            }
            let text = speaker.text(&answer.instance, limit);
            let named = variables.iter().zip(&answer.values).filter(|(variable, _)| !variable.anonymous);
            let bindings =
                named.map(|(variable, value)| speaker.binding(variable.name, value, limit)).collect();
            let residue = answer.residue.iter().take(100).map(|goal| speaker.brief(goal)).collect();
            AnswerRow { text, bindings, residue }
        };
        self.answers.iter().skip(start).take(count).map(row).collect()
    }

    /// The pictures that an answer can have.
    pub fn views(&self, answer: usize) -> Vec<PictureKind> {
        let Some(answer) = self.answers.get(answer) else { return Vec::new() };
        let shape = |kind| Shape::find(&answer.instance, kind, Standard::Answer);
        [ViewKind::Chessboard, ViewKind::Figure, ViewKind::Grid]
            .into_iter()
            .filter_map(shape)
            .map(|shape| shape.kind)
            .collect()
    }

    pub fn picture(&self, answer: usize, view: ViewChoice) -> Option<Picture> {
        Picture::of(&self.session.question().theory, &self.answers.get(answer)?.instance, view)
    }

    /// Works for one slice towards the proof of an answer. An error says why there can be none.
    pub fn prove(&mut self, answer: usize) -> Result<Option<ProofView>, String> {
        let proved = self.prove_slice(answer);
        if proved.is_err() {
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
            self.repetition.get_or_insert_with(|| Session::repeat(self.session.journal(), Keep::Proofs));
        let next = found(repetition);
        if next > answer {
            let proof = repetition.proof(answer..answer + 1).map_err(failure)?;
            let question = self.session.question();
            // After a contradiction the answers are the derived facts, whatever was asked.
            let question =
                if self.session.is_contradicted() { question.without_goals() } else { question.clone() };
            let tree = ProofTree::new(question, proof);
            return Ok(Some(ProofView::new(tree, self.session.limits())));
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
