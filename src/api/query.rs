//! A search in progress.

use std::rc::Rc;

use kernel::Notation;
use rustc_hash::FxHashMap;

use super::answer::{AnswerGroup, FirstAnswer};
use super::{Answer, Error, Keep, Proof, Request, Statistics, Task};
use crate::session::{Diagnostic, Limit, Question, Rigour, Session, Silent, Solution, Step};

/// The fuel of one slice when the caller does not ask for slices.
pub(super) const FUEL: u32 = 1 << 20;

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

/// A lazy search, and an iterator of its answers. It starts from the program as loaded, and dropping
/// it frees its memory. After an error it gives nothing more.
#[must_use]
pub struct Query {
    session: Session,
    keep: Keep,
    max_answers: Option<u64>,
    rigour: Rigour,
    shows_contradiction: bool,
    next_letter: u32,
    first_answers: FxHashMap<AnswerGroup, Rc<FirstAnswer>>,
    /// Until a slice is held.
    is_looking_ahead: bool,
    ending: Option<Ending>,
}

impl Query {
    pub(super) fn new(question: Question, request: Request, keep: Keep) -> Query {
        let Request { limits, max_answers, rigour, shows_contradiction, is_traced, host, .. } = request;
        let host = host.unwrap_or_else(|| Box::new(Silent));
        let session = Session::new(question, keep, limits, host).leasing_atoms().traced(is_traced);
        Query {
            session,
            keep,
            max_answers,
            rigour,
            shows_contradiction,
            next_letter: 0,
            first_answers: FxHashMap::default(),
            is_looking_ahead: false,
            ending: None,
        }
    }

    /// Goes on to the next goal of a dialogue. If that does not read, nothing changes.
    pub(crate) fn ask(&mut self, mut request: Request, keep: Keep) -> Result<(), Error> {
        let question = request.question(|goals| self.session.read(goals))?;
        // A goal leaves code and clauses behind.
        self.session.question().leases.keep_for_good();
        self.session.set_host(request.host.unwrap_or_else(|| Box::new(Silent)));
        self.session.set_keep(keep);
        self.session.ask_within(question, request.limits);
        (self.keep, self.max_answers, self.shows_contradiction) =
            (keep, request.max_answers, request.shows_contradiction);
        (self.next_letter, self.ending) = (0, None);
        self.first_answers.clear();
        Ok(())
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn question(&self) -> &Question {
        self.session.question()
    }

    pub(crate) fn takes_goals(&self) -> bool {
        self.session.takes_questions()
    }

    /// Right after an answer: whether any choice is left, so that there may be another.
    pub fn may_have_more(&self) -> bool {
        self.ending.is_none() && self.session.may_have_more()
    }

    /// [`advance`](Self::advance), for an answer that nobody has asked for. `None` where the search would have to
    /// change the database or anything else that lasts, or to read.
    pub fn look_ahead(&mut self, fuel: u32) -> Option<Result<Progress, Error>> {
        self.is_looking_ahead = true;
        let progress = self.advance(fuel);
        std::mem::take(&mut self.is_looking_ahead).then_some(progress)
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
        let mut inferences = self.session.statistics().inferences;
        while self.next_solution(remaining)?.is_some() {
            let before = std::mem::replace(&mut inferences, self.session.statistics().inferences);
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

    /// After `limit` has ended the search: a warning at the recursion that took it there, if one plainly did.
    pub fn runaway(&self, limit: Limit) -> Option<Diagnostic> {
        crate::explain::runaway(&self.session, limit)
    }

    /// Whether anything is asked. If not, the answers are the derived facts.
    pub fn has_question(&self) -> bool {
        !self.session.question().asked().is_empty()
    }

    /// Whether the goal of `initialization(Goal, main)` has failed or raised an error; or any directive
    /// has, if nothing is asked. The host has been warned of it.
    pub fn script_failed(&self) -> bool {
        self.session.script_failed()
    }

    /// Whether its goals are being traced: from [`Request::trace`] or a call of `trace/0`, until `notrace/0`.
    pub fn is_tracing(&self) -> bool {
        self.session.is_tracing()
    }

    /// The work done so far.
    pub fn statistics(&self) -> Statistics {
        self.session.statistics()
    }

    /// The name and content of each file that the program has written so far, in order of creation.
    /// They are in memory only, and the names are the program's: do not use one as a path unchecked.
    pub fn written_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.session.written_files()
    }

    /// Writes the proof of the answers found so far, and starts to check the written text.
    ///
    /// # Panics
    ///
    /// If the search was not started with [`Keep::Proofs`].
    pub fn prove(&self) -> Result<Task<Proof>, Error> {
        Ok(Proof::task(self.session.question(), self.document()?, self.rigour, self.session.limits()))
    }

    pub(crate) fn document(&self) -> Result<String, Error> {
        assert_eq!(self.keep, Keep::Proofs, "only a search that keeps proofs can give one");
        self.session.question().leases.keep_for_good();
        self.session.document(self.rigour)
    }

    pub(super) fn finish(&mut self) -> Result<(), Error> {
        while let Progress::Paused = self.skip_answers(FUEL)? {}
        Ok(())
    }

    fn pause_or_end(&self) -> Progress {
        if self.ending.is_some() { Progress::Ended } else { Progress::Paused }
    }

    fn next_solution(&mut self, fuel: u32) -> Result<Option<Solution>, Error> {
        let is_contradicted = self.session.is_contradicted();
        // Without `false`, derived facts would be no claims about the question.
        let is_whole = is_contradicted && self.keep == Keep::Proofs && self.has_question();
        if self.ending.is_none()
            && !is_whole
            && self.max_answers.is_some_and(|most| most == self.statistics().answers)
        {
            self.ending = Some(if is_contradicted { Ending::Contradiction } else { Ending::MaxAnswers });
        }
        if self.ending.is_some() {
            return Ok(None);
        }
        let slice = if self.is_looking_ahead {
            self.session.look_ahead(fuel)
        } else {
            Some(self.session.advance(fuel))
        };
        self.is_looking_ahead &= slice.is_some();
        let Some(progress) = slice else { return Ok(None) };
        if self.session.is_contradicted() && self.has_question() && !self.shows_contradiction {
            self.ending = Some(Ending::Failed);
            return Err(Error::Contradiction);
        }
        self.ending = match progress {
            Ok(Step::Answer(solution)) => return Ok(Some(solution)),
            Ok(Step::AwaitsInput) => {
                self.session.take_input_from_host();
                None
            }
            Ok(Step::Paused) => None,
            Ok(Step::Finished) => Some(Ending::Exhausted),
            Ok(Step::Contradiction) => Some(Ending::Contradiction),
            Ok(Step::Halted(status)) => Some(Ending::Halted(status)),
            Err(error) => {
                self.ending = Some(Ending::Failed);
                return Err(error);
            }
        };
        Ok(None)
    }

    fn answer(&mut self, solution: Solution) -> Result<Answer, Error> {
        let asked = self.session.question();
        let (theory, question) = (&asked.theory, asked.answered_by(&solution));
        // The rule language's answers form one document, in which a name means one variable.
        if theory.notation == Notation::Prolog {
            self.next_letter = 0;
        }
        let first = self.first_answers.entry(Answer::group_of(&solution)).or_insert_with(|| {
            Rc::new(FirstAnswer {
                goal: question.map(|it| it.term.clone()),
                instance: solution.instance.clone(),
            })
        });
        let operators = self.session.operators();
        self.session
            .limits()
            .bound(|| Answer::new(asked, operators, solution, first.clone(), &mut self.next_letter))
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
