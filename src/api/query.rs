//! A search in progress.

use std::rc::Rc;

use kernel::syntax::Notation;
use serde::Serialize;

use super::context::Context;
use super::{Answer, Error, Limit, Program, Proof, Report, Request, Task};
use crate::engine::{self, Run, Solution};

/// The fuel of one slice when the caller does not ask for slices.
pub(super) const FUEL: u32 = 1 << 20;

/// What a search keeps of each answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// Nothing: the answers are only counted, and none is given.
    Count,
    Answers,
    /// The answers with their derivations, for [`Query::prove`].
    Proofs,
}

/// The result of one slice of work.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Progress {
    Answer(Answer),
    /// The fuel ran out.
    Paused,
    /// See [`Query::ending`].
    Ended,
}

/// Why a search is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// There are no more answers.
    Exhausted,
    /// It gave as many answers as [`Request::max_answers`] allows. There may be more.
    MaxAnswers,
    /// A `contradiction` holds. The answers were derived facts, and `false` unless there were too many.
    /// See [`Request::show_contradiction`].
    Contradiction,
    /// The program called `halt` with this status.
    Halted(i32),
    /// It returned an error. There may be more answers.
    Failed,
}

impl Ending {
    /// As `--json` and the JavaScript package spell it.
    pub fn name(self) -> &'static str {
        match self {
            Ending::Exhausted => "exhausted",
            Ending::MaxAnswers => "max_answers",
            Ending::Contradiction => "contradiction",
            Ending::Halted(_) => "halted",
            Ending::Failed => "error",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Statistics {
    pub answers: u64,
    pub inferences: u64,
    /// Values tried by labeling.
    pub choices: u64,
    /// Dead ends of labeling.
    pub failures: u64,
}

/// A lazy search, and an iterator of its answers. It starts from the program as loaded, and dropping
/// it frees its memory. After an error it gives nothing more.
#[must_use]
pub struct Query {
    context: Rc<Context>,
    run: Run,
    keep: Keep,
    max_answers: Option<u64>,
    shows_contradiction: bool,
    answers: u64,
    next_letter: u32,
    ending: Option<Ending>,
}

impl Query {
    pub(super) fn new(program: &Program, request: Request, keep: Keep) -> Result<Query, Error> {
        let Request { max_answers, shows_contradiction, .. } = request;
        let (context, host) = Context::new(program, request)?;
        let kept = match keep {
            Keep::Count => engine::Keep::Count,
            Keep::Answers => engine::Keep::Answers,
            Keep::Proofs => engine::Keep::Proofs,
        };
        let mut run = Run::new(
            program.theory().clone(),
            context.goals.clone(),
            kept,
            context.limits.for_engine(),
            host,
        );
        run.leases_atoms = true;
        Ok(Query {
            context,
            run,
            keep,
            max_answers,
            shows_contradiction,
            answers: 0,
            next_letter: 0,
            ending: None,
        })
    }

    /// Works until the next answer, or for about `fuel` inferences.
    pub fn advance(&mut self, fuel: u32) -> Result<Progress, Error> {
        if self.keep == Keep::Count {
            return self.skip_answers(fuel);
        }
        match self.next_solution(fuel)? {
            Some(solution) => self.answer(solution).map(Progress::Answer).inspect_err(|_| {
                self.ending = Some(Ending::Failed);
            }),
            None => Ok(self.pause_or_end()),
        }
    }

    /// Works for about `fuel` inferences, counting the answers found without giving them.
    pub fn skip_answers(&mut self, fuel: u32) -> Result<Progress, Error> {
        /// An answer may take no inference at all, so each is charged as well.
        const ANSWER_COST: u32 = 16;
        let mut remaining = fuel;
        let mut inferences = self.run.statistics().inferences;
        while self.next_solution(remaining)?.is_some() {
            let before = std::mem::replace(&mut inferences, self.run.statistics().inferences);
            let spent = u32::try_from(inferences.saturating_sub(before)).unwrap_or(u32::MAX);
            remaining = remaining.saturating_sub(spent.max(ANSWER_COST));
            if remaining == 0 {
                break;
            }
        }
        Ok(self.pause_or_end())
    }

    /// `None` while there may be work left.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether anything is asked. If not, the answers are the derived facts.
    pub fn has_question(&self) -> bool {
        !self.context.goals.is_empty() || !self.context.program.theory().queries.is_empty()
    }

    /// Whether the goal of `initialization(Goal, main)` has failed or raised an error; or any directive
    /// has, if nothing is asked. The host has been warned of it.
    pub fn script_failed(&self) -> bool {
        self.run.script_failed()
    }

    /// The work done so far.
    pub fn statistics(&self) -> Statistics {
        let engine::Statistics { inferences, choices, failures, .. } = self.run.statistics();
        Statistics { answers: self.answers, inferences, choices, failures }
    }

    /// Writes the proof of the answers found so far, and starts to check the written text.
    ///
    /// # Panics
    ///
    /// If the search was not started with [`Keep::Proofs`].
    pub fn prove(&self) -> Result<Task<Proof>, Error> {
        assert_eq!(self.keep, Keep::Proofs, "only a search that keeps proofs can give one");
        let context = &self.context;
        let document = context.limits.bound(|| {
            let proof = self.run.proof(0..self.answers as usize).map_err(|error| context.error(error))?;
            proof.document(context.program.theory()).map_err(|_| Error::Limit(Limit::ProofSize))
        })?;
        Ok(Report::task(context, document.clone()).map(|report| Proof { document, report }))
    }

    pub(super) fn finish(&mut self) -> Result<(), Error> {
        while let Progress::Paused = self.skip_answers(FUEL)? {}
        Ok(())
    }

    fn pause_or_end(&self) -> Progress {
        if self.ending.is_some() { Progress::Ended } else { Progress::Paused }
    }

    fn next_solution(&mut self, fuel: u32) -> Result<Option<Solution>, Error> {
        if self.ending.is_none() && self.max_answers == Some(self.answers) {
            let is_contradicted = self.run.is_contradicted();
            self.ending = Some(if is_contradicted { Ending::Contradiction } else { Ending::MaxAnswers });
        }
        if self.ending.is_some() {
            return Ok(None);
        }
        let progress = self.run.advance(fuel.max(1));
        if self.run.is_contradicted() && self.has_question() && !self.shows_contradiction {
            self.ending = Some(Ending::Failed);
            return Err(Error::Contradiction);
        }
        self.ending = match progress {
            Ok(engine::Progress::Answer(solution)) => {
                self.answers += 1;
                return Ok(Some(solution));
            }
            Ok(engine::Progress::Paused) => None,
            Ok(engine::Progress::Finished) => Some(Ending::Exhausted),
            Ok(engine::Progress::Contradiction) => Some(Ending::Contradiction),
            Ok(engine::Progress::Halted(status)) => Some(Ending::Halted(status)),
            Err(error) => {
                self.ending = Some(Ending::Failed);
                return Err(self.context.error(error));
            }
        };
        Ok(None)
    }

    fn answer(&mut self, solution: Solution) -> Result<Answer, Error> {
        let theory = self.context.program.theory();
        let questions = if self.context.goals.is_empty() { &theory.queries } else { &self.context.goals };
        let question = solution.question.and_then(|index| questions.get(index));
        // The rule language's answers form one document, in which a name means one variable.
        if theory.notation == Notation::Prolog {
            self.next_letter = 0;
        }
        let variables = question.map_or(&[][..], |it| &it.variables);
        self.context.limits.bound(|| Answer::new(theory, solution, variables, &mut self.next_letter))
    }
}

impl Iterator for Query {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.advance(FUEL) {
                Ok(Progress::Paused) => {}
                Ok(Progress::Answer(answer)) => return Some(Ok(answer)),
                Ok(Progress::Ended) => return None,
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl std::iter::FusedIterator for Query {}
