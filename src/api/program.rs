//! A loaded program, and everything that can be asked of it.

use std::fmt;
use std::rc::Rc;

use kernel::Notation;

use super::{
    Answer, Diagnostic, Dialogue, Error, Explanation, Files, Keep, Limits, Proof, Query, Report, Request,
    Source, Task, TestRun, WhyNot,
};
use crate::explain::{Unused, WhySearch};
use crate::session::{self, Journal, Loaded, Question};

/// A program as loaded. It never changes, and is cheap to clone: each request starts afresh from it.
#[derive(Clone)]
pub struct Program(Loaded);

impl Program {
    /// Loads one text, recognising its notation. Loading runs only hooks and conditions.
    pub fn load(text: &str) -> Result<Program, Error> {
        Program::from_sources(vec![Source::new("<program>", text)], None, &Vec::new())
    }

    /// Loads several files as one program. With no `notation`, their names or else their text tell it.
    pub fn from_sources(
        sources: Vec<Source>,
        notation: Option<Notation>,
        files: &dyn Files,
    ) -> Result<Program, Error> {
        Program::from_sources_within(sources, notation, files, Limits::default())
    }

    /// [`from_sources`](Self::from_sources), within the memory that `limits` allows.
    pub fn from_sources_within(
        sources: Vec<Source>,
        notation: Option<Notation>,
        files: &dyn Files,
        limits: Limits,
    ) -> Result<Program, Error> {
        session::load(sources, notation, files, limits).map(Program)
    }

    /// Lets its runs read these files, with `open/3` and its like. Otherwise they read only what they have written.
    #[must_use]
    pub fn reading(mut self, files: impl Files + 'static) -> Program {
        self.0.files = Rc::new(files);
        self
    }

    /// Gives its runs these words as the flag `argv`, which is otherwise the empty list.
    #[must_use]
    pub fn with_arguments(mut self, arguments: &[String]) -> Program {
        if !arguments.is_empty() {
            self.0.theory = Rc::new(self.0.theory.with_arguments(arguments));
        }
        self
    }

    pub(super) fn theory(&self) -> &kernel::program::Theory {
        &self.0.theory
    }

    pub fn notation(&self) -> Notation {
        self.0.theory.notation
    }

    /// What loading found doubtful, such as a variable that is used once.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.0.warnings.to_vec()
    }

    /// The answers, each found when it is asked for.
    pub fn query(&self, request: impl Into<Request>) -> Result<Query, Error> {
        self.start(request, Keep::Answers)
    }

    /// A top level, in which each goal sees what the earlier ones have changed. The other calls never do.
    pub fn session(&self) -> Dialogue {
        Dialogue::new(self.clone())
    }

    /// The first answer. If a contradiction holds, this and the next two give [`Error::Contradiction`].
    pub fn solve_once(&self, request: impl Into<Request>) -> Result<Option<Answer>, Error> {
        self.query(request)?.next().transpose()
    }

    /// How many answers there are. None is kept.
    pub fn count(&self, request: impl Into<Request>) -> Result<u64, Error> {
        let mut query = self.start(request, Keep::Count)?;
        query.finish()?;
        Ok(query.statistics().answers)
    }

    /// Finds the answers, writes their proof, and checks the written text.
    pub fn prove(&self, request: impl Into<Request>) -> Result<Proof, Error> {
        let mut query = self.start(request, Keep::Proofs)?;
        query.finish()?;
        let task = query.prove()?;
        drop(query);
        task.finish()
    }

    /// Checks a proof document against this program and the request's goals. The engine runs neither.
    /// A document that does not read is a report that fails, not an error.
    pub fn check(&self, document: impl Into<String>, request: impl Into<Request>) -> Result<Report, Error> {
        self.start_check(document, request)?.finish()
    }

    /// Explains the first answer of a goal, with its negations and collections opened; or why there is none.
    pub fn why(&self, goal: &str) -> Result<Explanation, Error> {
        self.start_why(goal, Limits::default())?.finish()
    }

    /// Explains why a goal has no answer. The search is bounded, so it always ends.
    pub fn why_not(&self, goal: &str) -> Result<Explanation, Error> {
        Ok(self.start_why_not(goal, Limits::default())?.finish())
    }

    /// `unused(line(L), Clause)` for each clause that makes no difference to the answers.
    pub fn unused(&self, request: impl Into<Request>) -> Result<Vec<String>, Error> {
        self.start_unused(request)?.finish()
    }

    /// Runs the program's units of tests, each when its result is asked for. The request's limits hold for each
    /// test anew, and its host gets the warnings. Its goals play no part.
    pub fn test(&self, request: impl Into<Request>) -> Result<TestRun, Error> {
        let mut request = request.into();
        let question = self.question(&mut request)?;
        Ok(TestRun::new(&question, request.limits, request.host.unwrap_or_else(|| Box::new(session::Silent))))
    }

    /// The sliced form of [`query`](Self::query), [`count`](Self::count) and [`prove`](Self::prove).
    pub fn start(&self, request: impl Into<Request>, keep: Keep) -> Result<Query, Error> {
        let mut request = request.into();
        Ok(Query::new(self.question(&mut request)?, request, keep))
    }

    /// The sliced form of [`check`](Self::check).
    pub fn start_check(
        &self,
        document: impl Into<String>,
        request: impl Into<Request>,
    ) -> Result<Task<Report>, Error> {
        let mut request = request.into();
        Ok(Report::task(&self.question(&mut request)?, document.into(), request.rigour, request.limits))
    }

    /// The sliced form of [`why`](Self::why).
    pub fn start_why(&self, goal: &str, limits: Limits) -> Result<Task<Explanation>, Error> {
        let mut search = WhySearch::new(Journal::still(self.question(&mut goal.into())?, limits));
        Ok(Task::new(move |fuel| search.advance(fuel)).map(Explanation::of))
    }

    /// The sliced form of [`why_not`](Self::why_not).
    pub fn start_why_not(&self, goal: &str, limits: Limits) -> Result<WhyNot, Error> {
        Ok(WhyNot::new(Journal::still(self.question(&mut goal.into())?, limits)))
    }

    /// The sliced form of [`unused`](Self::unused).
    pub fn start_unused(&self, request: impl Into<Request>) -> Result<Task<Vec<String>>, Error> {
        let mut request = request.into();
        let mut search = Unused::new(self.question(&mut request)?, request.limits);
        Ok(Task::new(move |fuel| search.advance(fuel)))
    }

    /// Reads the goals, and warns the host of what is doubtful in them.
    fn question(&self, request: &mut Request) -> Result<Question, Error> {
        let question = self.0.question(std::mem::take(&mut request.goals))?;
        request.warn_of(&question);
        Ok(question)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.0.theory.sources.iter().map(|source| &source.name).collect();
        out.debug_tuple("Program").field(&names).finish()
    }
}
