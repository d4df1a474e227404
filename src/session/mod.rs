//! The only driver of runs. The API, the explanations and the playground all stand on it.
//!
//! A [`Session`] is one machine that answers one [`Question`] after another, and keeps what each has changed.
//! It works in slices, and never blocks: when the program reads, it says so and waits to be given input.
//! Its [`Journal`] is enough to run it again, which is how an answer gets its proof without every search
//! paying for one.

mod decode;
mod diagnostic;
mod error;
mod host;
mod input_files;
mod journal;
mod limits;
mod load;
mod notation;
mod proof;
mod question;
mod recorder;
mod repeating;
mod source;
mod surroundings;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use kernel::check::leaf_justification;
use kernel::proof::Proof;

pub use crate::engine::{Keep, Solution, Statistics, Step, Tally};
pub use decode::decode;
pub use diagnostic::{Diagnostic, Location, Severity};
pub use error::{Error, Limit, MAX_ANSWER_BYTES};
pub use host::{Host, Silent};
pub use journal::Journal;
pub use limits::Limits;
pub use load::{Loaded, load};
pub use notation::detect;
pub use proof::{Check, Rigour, write_document};
pub use question::Question;
pub use recorder::{Recorder, RunEvent, Written};
pub use source::{Files, Source};

use crate::engine::{self, Run, RunError};
use journal::{Bookmark, Mark};
use surroundings::{Link, Surroundings, World};

/// The inferences in a slice that someone waits for: well under a millisecond.
pub const FUEL: u32 = 10_000;

pub struct Session {
    run: Run,
    question: Question,
    limits: Limits,
    surroundings: Rc<RefCell<Surroundings>>,
    /// How far the question has come.
    mark: Mark,
    /// To the earlier questions.
    answers_before: u64,
    pieces_of_input: usize,
}

impl Session {
    pub fn new(question: Question, keep: Keep, limits: Limits, host: Box<dyn Host>) -> Session {
        Session::start(question, keep, limits, World::Live { host, journal: None, stop: None })
    }

    /// One that keeps a journal, which grows with its input.
    pub fn recorded(question: Question, limits: Limits, host: Box<dyn Host>) -> Session {
        let journal = Some(Journal::new(question.clone(), limits));
        Session::start(question, Keep::Answers, limits, World::Live { host, journal, stop: None })
    }

    /// Goes through the earlier questions of a journal in silence, and then answers its latest.
    pub fn repeat(journal: Journal, keep: Keep) -> Session {
        let (limits, is_traced, bookmark) = (journal.limits, journal.is_traced, Bookmark::new(journal));
        Session::start(bookmark.question(), keep, limits, World::Repeating(bookmark)).traced(is_traced)
    }

    fn start(question: Question, keep: Keep, limits: Limits, world: World) -> Session {
        let (theory, surroundings) =
            (question.theory.clone(), Rc::new(RefCell::new(Surroundings { world, stopped_at: 0 })));
        let link = Box::new(Link {
            theory: theory.clone(),
            files: question.files.clone(),
            surroundings: surroundings.clone(),
        });
        let mut run = Run::new(theory, keep, limits.for_engine(), link);
        run.ask(&question.goals);
        Session {
            run,
            question,
            limits,
            surroundings,
            mark: Mark::Start,
            answers_before: 0,
            pieces_of_input: 0,
        }
    }

    /// Has the atoms of each answer freed with its `leases`, where they are otherwise kept for good.
    pub fn leasing_atoms(mut self) -> Session {
        self.run.leases_atoms = true;
        self
    }

    /// For a session that has not yet advanced: has it begin as if `trace/0` had been called.
    pub fn traced(mut self, is_traced: bool) -> Session {
        if is_traced {
            self.run.start_tracing();
            if let World::Live { journal: Some(journal), .. } = &mut self.surroundings.borrow_mut().world {
                journal.is_traced = true;
            }
        }
        self
    }

    /// Whether the ports of each goal go to the host's error output. It lasts from one question to the next.
    pub fn is_tracing(&self) -> bool {
        self.run.is_tracing()
    }

    /// Leaves the question where it stands, and asks another of the same program.
    pub fn ask(&mut self, question: Question) {
        self.come_to_a_stop();
        if let World::Live { journal: Some(journal), .. } = &mut self.surroundings.borrow_mut().world {
            journal.note_question(question.clone(), self.mark);
        }
        self.answers_before = self.run.answers();
        self.run.forget_proofs(self.answers_before as usize);
        self.run.ask(&question.goals);
        (self.question, self.mark) = (question, Mark::Start);
    }

    /// Works until the next answer, or for about `fuel` inferences. One that repeats never awaits input.
    pub fn advance(&mut self, fuel: u32) -> Result<Step, Error> {
        let Some(left_at) = self.mark_to_reach() else { return self.work(fuel) };
        if self.has_reached(left_at) {
            self.ask_next_of_journal();
        } else {
            _ = self.work(fuel);
        }
        Ok(Step::Paused)
    }

    fn work(&mut self, fuel: u32) -> Result<Step, Error> {
        if matches!(self.mark, Mark::Input(_)) {
            self.repeat_input();
        }
        let step = self.run.advance(fuel.max(1));
        self.mark = match &step {
            Ok(Step::Answer(_)) => Mark::Answer(self.run.answers() - self.answers_before),
            Ok(Step::Paused) => Mark::Inference(self.statistics().inferences),
            Ok(Step::AwaitsInput) => Mark::Input(self.pieces_of_input),
            Ok(Step::Finished | Step::Contradiction | Step::Halted(_)) | Err(_) => Mark::End,
        };
        match step {
            Ok(Step::AwaitsInput) if self.is_repeating() => Ok(Step::Paused),
            Ok(step) => Ok(step),
            Err(error) => Err(self.error(error)),
        }
    }

    /// Adds a piece to standard input, or with `None` ends it.
    pub fn give_input(&mut self, piece: Option<&str>) {
        if let World::Live { journal: Some(journal), .. } = &mut self.surroundings.borrow_mut().world {
            journal.note_input(piece);
        }
        self.pieces_of_input += 1;
        self.run.give_input(piece);
    }

    /// What to show before the input that is awaited. It is empty if the program has begun a line of its own.
    pub fn prompt(&self) -> &str {
        self.run.prompt()
    }

    /// The name and content of each file that the program has written, in order of creation.
    pub fn written_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.run.written_files()
    }

    /// Gives the input that the host has, which may have to be waited for.
    pub fn take_input_from_host(&mut self) {
        let piece = match &mut self.surroundings.borrow_mut().world {
            World::Live { host, .. } => host.input(),
            World::Repeating(_) => None,
        };
        self.give_input(piece.as_deref());
    }

    /// Unless it is `recorded`, that of a session that had the latest question and nothing else.
    pub fn journal(&self) -> Journal {
        match &self.surroundings.borrow().world {
            World::Live { journal: Some(journal), .. } => journal.clone(),
            _ => Journal::still(self.question.clone(), self.limits),
        }
    }

    pub fn question(&self) -> &Question {
        &self.question
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The answers to this question, and the work of all so far.
    pub fn statistics(&self) -> Statistics {
        let statistics = self.run.statistics();
        Statistics { answers: statistics.answers - self.answers_before, ..statistics }
    }

    /// How far it has come with each of the goals or queries.
    pub fn tallies(&self) -> &[Tally] {
        self.run.tallies()
    }

    /// Whether a contradiction holds, so that the answers are the derived facts, whatever was asked.
    pub fn is_contradicted(&self) -> bool {
        self.run.is_contradicted()
    }

    pub fn script_failed(&self) -> bool {
        self.run.script_failed()
    }

    /// Under `Keep::Proofs`: the proof of these answers to the question, counted from 0.
    pub fn proof(&self, answers: Range<usize>) -> Result<Proof, Error> {
        let before = self.answers_before as usize;
        let proof = self.run.proof(before + answers.start..before + answers.end, leaf_justification);
        proof.map_err(|error| self.error(error))
    }

    /// Frees what the proofs of the answers before this one would need.
    pub fn forget_proofs(&mut self, before: usize) {
        self.run.forget_proofs(self.answers_before as usize + before);
    }

    pub fn trace(&mut self) -> &mut engine::trace::State {
        self.run.trace()
    }

    fn error(&self, error: RunError) -> Error {
        match error {
            RunError::Limit(limit) => Error::Limit(self.limits.reached(limit)),
            RunError::Uncaught(ball, diagnostic) => Error::Uncaught {
                term: self.question.theory.show(&ball),
                diagnostic: Box::new(self.question.locate(*diagnostic)),
            },
        }
    }
}
