//! One run for the page: its answers, kept for paging, and the proof of any of them.
//!
//! Answers are found without recording proofs, so that a long run costs what it costs anywhere.
//! A proof comes from a second run, which goes as far as the answer wanted.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::syntax::Parsed;
use serde::Serialize;

use super::host::{Ending, FUEL, Recorder, Transcript, Written, describe_limit};
use super::view::{Shape, Standard};
use super::words::{BRIEF, Binding, FULL, Speaker};
use super::{Picture, Problem, ProofTree, Question, ViewChoice, ViewKind};
use crate::engine::{Keep, Limit, Limits, Progress, Run, RunError, Solution};

/// What a node of a kept answer is taken to cost. A larger term than `SHARED_NODES` is mostly shared.
const NODE_BYTES: usize = 48;
const SHARED_NODES: u32 = 4_000_000;

#[derive(Clone, Debug, Serialize)]
pub struct Status {
    pub answers: usize,
    pub inferences: u64,
    pub choices: u64,
    pub failures: u64,
    pub output: Vec<Written>,
    pub warnings: Vec<Problem>,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct AnswerRow {
    pub text: String,
    pub bindings: Vec<Binding>,
    pub residue: Vec<String>,
}

pub struct Session {
    question: Question,
    limits: Limits,
    clock: fn() -> f64,
    run: Run,
    transcript: Rc<RefCell<Transcript>>,
    answers: Vec<Solution>,
    answer_bytes: usize,
    ending: Option<Ending>,
    prover: Option<Prover>,
}

struct Prover {
    run: Run,
    found: usize,
    /// The proofs of earlier answers have been dropped.
    kept_from: usize,
}

impl Session {
    /// `clock` gives milliseconds since the Unix epoch.
    pub fn new(question: Question, limits: Limits, clock: fn() -> f64) -> Session {
        let transcript = Rc::default();
        let host = Box::new(Recorder { transcript: Some(Rc::clone(&transcript)), clock });
        let run = Run::new(question.theory.clone(), question.goals(), Keep::Answers, limits, host);
        let (answers, answer_bytes) = (Vec::new(), 0);
        Session {
            question,
            limits,
            clock,
            run,
            transcript,
            answers,
            answer_bytes,
            ending: None,
            prover: None,
        }
    }

    /// Works for one slice. True once there are `wanted` answers or the run has ended.
    pub fn advance(&mut self, wanted: usize) -> bool {
        if self.ending.is_some() || self.answers.len() >= wanted {
            return true;
        }
        let last = match self.run.advance(FUEL) {
            Ok(Progress::Paused) => return false,
            Ok(Progress::Answer(answer)) => {
                self.answer_bytes += (answer.instance.size().min(SHARED_NODES) as usize + 3) * NODE_BYTES;
                self.answers.push(answer);
                if self.answer_bytes <= self.limits.memory_bytes {
                    return self.answers.len() >= wanted;
                }
                Err(RunError::Limit(Limit::Memory))
            }
            last => last,
        };
        self.ending = Some(Ending::of(&last, &self.question, &self.limits));
        true
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// How things stand, with the output and warnings since the last look.
    pub fn status(&mut self) -> Status {
        let (statistics, transcript) = (self.run.statistics(), self.transcript.take());
        Status {
            answers: self.answers.len(),
            inferences: statistics.inferences,
            choices: statistics.choices,
            failures: statistics.failures,
            output: transcript.output,
            warnings: transcript.warnings.iter().map(|warning| self.question.problem(warning)).collect(),
            ending: self.ending.clone(),
        }
    }

    fn asked(&self, answer: &Solution) -> Option<&Parsed> {
        let index = answer.question?;
        self.question.goal.as_ref().or_else(|| self.question.theory.queries.get(index))
    }

    pub fn answers(&self, start: usize, count: usize) -> Vec<AnswerRow> {
        let limit = if count == 1 { FULL } else { BRIEF };
        let row = |answer: &Solution| {
            let mut speaker = Speaker::new(&self.question.theory);
            let variables = self.asked(answer).map_or(&[][..], |asked| &asked.variables);
            if let Some(asked) = self.asked(answer) {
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

    /// The views that fit an answer.
    pub fn views(&self, answer: usize) -> Vec<ViewKind> {
        let fits = |kind: &ViewKind| {
            self.answers
                .get(answer)
                .and_then(|it| Shape::find(&it.instance, *kind, Standard::Answer))
                .is_some()
        };
        [ViewKind::Chessboard, ViewKind::Figure, ViewKind::Grid].into_iter().filter(fits).collect()
    }

    pub fn picture(&self, answer: usize, view: ViewChoice) -> Option<Picture> {
        Picture::of(&self.question.theory, &self.answers.get(answer)?.instance, view)
    }

    /// Works for one slice towards the proof of an answer. An error says why there can be none.
    pub fn prove(&mut self, answer: usize) -> Result<Option<ProofTree>, String> {
        let proved = self.prove_slice(answer);
        if proved.is_err() {
            self.prover = None;
        }
        proved
    }

    fn prove_slice(&mut self, answer: usize) -> Result<Option<ProofTree>, String> {
        const DIFFERS: &str =
            "A proof comes from running the program again, and it did not give this answer again.";
        let expected = &self.answers.get(answer).ok_or("There is no such answer.")?.instance;
        let failure = |error| match error {
            RunError::Limit(limit) => {
                format!("Recording the proof reached {}.", describe_limit(limit, &self.limits).1)
            }
            RunError::Uncaught(_, diagnostic) => diagnostic.message,
        };
        self.prover.take_if(|prover| prover.kept_from > answer);
        let prover = self.prover.get_or_insert_with(|| {
            let host = Box::new(Recorder { transcript: None, clock: self.clock });
            let run = Run::new(
                self.question.theory.clone(),
                self.question.goals(),
                Keep::Proofs,
                self.limits,
                host,
            );
            Prover { run, found: 0, kept_from: 0 }
        });
        if prover.found <= answer {
            match prover.run.advance(FUEL).map_err(failure)? {
                Progress::Paused => {}
                Progress::Answer(again)
                    if prover.found < answer || again.instance.renumbered() == expected.renumbered() =>
                {
                    prover.kept_from = prover.found;
                    prover.run.forget_proofs(prover.found);
                    prover.found += 1;
                }
                _ => return Err(DIFFERS.to_owned()),
            }
            return Ok(None);
        }
        let proof = prover.run.proof(answer..answer + 1).map_err(failure)?;
        Ok(Some(ProofTree::new(self.question.clone(), proof)))
    }
}
