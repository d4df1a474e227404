//! The only driver of runs. The API, the explanations and the playground all stand on it.
//!
//! A [`Session`] is one machine that answers one [`Question`] after another, and keeps what each has changed.
//! It works in slices, and never blocks: when the program reads, it says so and waits to be given input.
//! Its [`Journal`] is enough to run it again, which is how an answer gets its proof without every search
//! paying for one.

mod decode;
mod diagnostic;
mod dialogue;
mod error;
mod functions;
mod host;
mod input_files;
mod journal;
mod limits;
mod load;
mod notation;
mod optimising;
mod proof;
mod question;
mod recorder;
mod repeating;
mod source;
mod suite;
mod surroundings;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use kernel::check::leaf_justification;
use kernel::proof::Proof;

pub use crate::engine::{Keep, KeptSolution, Optimisation, Solution, Statistics, Step, StopPoint};
pub use decode::decode;
pub use diagnostic::{Diagnostic, Location, Severity};
pub use error::{Error, Limit, MAX_ANSWER_BYTES};
pub use functions::{Functions, HostFunction};
pub use host::{Host, Silent};
pub use journal::Journal;
pub use kernel::given::Binding;
pub use kernel::verdict::Rigour;
pub use limits::Limits;
pub use load::{Loaded, load, load_revised, table_request};
pub use notation::detect;
pub use proof::write_document;
pub use question::Question;
pub use recorder::{Recorder, RunEvent, Stream};
pub use source::{Files, Source};
pub use suite::{Case, Cutoff, MAX_OUTPUT_BYTES, Suite, SuiteStep, Trial};

use crate::engine::{self, Hold, Run, RunError};
use journal::Bookmark;
use surroundings::{Link, Surroundings, World};

/// The inferences in a slice that someone waits for: well under a millisecond.
pub const FUEL: u32 = 10_000;

pub struct Session {
    run: Run,
    question: Question,
    limits: Limits,
    surroundings: Rc<RefCell<Surroundings>>,
    /// The counts of the earlier questions.
    before: Statistics,
    effects_before: u64,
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
        let (is_traced, bookmark) = (journal.is_traced, Bookmark::new(journal));
        let ((question, limits), kept) = (bookmark.question(), bookmark.kept());
        let mut session = Session::start(question, keep, limits, World::Repeating(bookmark));
        session.run.optimising().to_repeat = kept;
        session.traced(is_traced)
    }

    fn start(question: Question, keep: Keep, limits: Limits, world: World) -> Session {
        let (theory, calls) = (question.theory.clone(), question.calls.clone());
        let surroundings = Rc::new(RefCell::new(Surroundings { world, stopped_at: 0, calls }));
        let link = Box::new(Link {
            theory: theory.clone(),
            files: question.files.clone(),
            surroundings: surroundings.clone(),
            uses: 0,
        });
        let mut run = Run::new(theory, keep, limits.for_engine(), link);
        run.ask(&question.goals);
        Session { run, question, limits, surroundings, before: Statistics::default(), effects_before: 0 }
    }

    /// Has the atoms of each answer freed with its `leases`, where they are otherwise kept for good.
    pub fn leasing_atoms(mut self) -> Session {
        self.run.leases_atoms = true;
        self
    }

    /// Has each answer given as often as it is found, as a collection gets it.
    pub fn giving_repeats(mut self) -> Session {
        self.run.gives_repeats = true;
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

    /// Works until the next answer, or for about `fuel` inferences. One that repeats never awaits input.
    pub fn advance(&mut self, fuel: u32) -> Result<Step, Error> {
        if self.is_repeating() { self.repeat_slice(fuel) } else { self.work(fuel, Hold::Never) }
    }

    fn work(&mut self, fuel: u32, hold: Hold) -> Result<Step, Error> {
        let step = self.run.advance(fuel.max(1), hold);
        if let World::Live { journal: Some(journal), .. } = &self.surroundings.borrow().world {
            journal.note_effects(self.run.effects());
            if let Some(kept) = &self.run.optimising().kept {
                journal.note_kept(kept);
            }
        }
        step.map_err(|error| self.error(error))
    }

    /// Adds a piece to standard input, or with `None` ends it.
    pub fn give_input(&mut self, piece: Option<&str>) {
        if let World::Live { journal: Some(journal), .. } = &mut self.surroundings.borrow_mut().world {
            journal.note_input(piece);
        }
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
            World::Live { host, .. } => {
                host.prompt(self.run.prompt());
                host.input()
            }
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

    /// Of this question. The first also pays for the startup goals and the forward rules. One that repeats
    /// counts nothing until it has come to the latest.
    #[inline]
    pub fn statistics(&self) -> Statistics {
        if self.left_at().is_some() {
            return Statistics::default();
        }
        let (all, before) = (self.run.statistics(), self.before);
        Statistics {
            answers: all.answers - before.answers,
            inferences: all.inferences - before.inferences,
            choices: all.choices - before.choices,
            failures: all.failures - before.failures,
        }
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
        let before = self.before.answers as usize;
        let proof = self.run.proof(before + answers.start..before + answers.end, leaf_justification);
        proof.map_err(|error| self.error(error))
    }

    /// Frees what the proofs of the answers before this one would need.
    pub fn forget_proofs(&mut self, before: usize) {
        self.run.forget_proofs(self.before.answers as usize + before);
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
