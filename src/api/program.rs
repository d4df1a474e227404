//! A loaded program, and everything that can be asked of it.

use std::fmt;
use std::rc::Rc;

use kernel::Notation;

use super::given::check_rows;
use super::{
    Answer, Changes, Diagnostic, Dialogue, Error, Explanation, Files, Given, Keep, Limits, Proof, Query,
    Report, Request, Source, Task, TestRun, WhyNot,
};
use crate::explain::{Aim, Unused};
use crate::session::{self, Journal, Loaded, Question};

/// A program as loaded. It never changes, and is cheap to clone: each request starts afresh from it.
#[derive(Clone)]
pub struct Program(Loaded);

impl Program {
    /// Loads one text, recognising its notation. Loading runs only hooks and conditions.
    pub fn load(text: &str) -> Result<Program, Error> {
        Program::from_sources(vec![Source::new("<program>", text)], None, &Vec::new())
    }

    /// [`load`](Self::load), with facts and functions beside the text.
    pub fn load_with(text: &str, given: Given) -> Result<Program, Error> {
        let sources = vec![Source::new("<program>", text)];
        Program::from_sources_with(sources, None, &Vec::new(), Limits::default(), given)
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

    /// [`from_sources_within`](Self::from_sources_within), with facts and functions beside the text.
    pub fn from_sources_with(
        sources: Vec<Source>,
        notation: Option<Notation>,
        files: &dyn Files,
        limits: Limits,
        given: Given,
    ) -> Result<Program, Error> {
        let (revision, functions) = given.into_parts()?;
        let loaded = session::load_revised(sources, notation, files, limits, &revision)?;
        check_rows(&revision, loaded.theory.notation)?;
        Ok(Program(Loaded { functions, ..loaded }))
    }

    /// A program with other rows. This one stays as it was, and the two share their clauses and indexes.
    pub fn with(&self, changes: Changes) -> Result<Program, Error> {
        self.with_within(changes, Limits::default())
    }

    /// [`with`](Self::with), within the memory that `limits` allows.
    pub fn with_within(&self, changes: Changes, limits: Limits) -> Result<Program, Error> {
        let revision = changes.into_revision()?;
        check_rows(&revision, self.notation())?;
        self.0.revised(&revision, limits).map(Program)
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

    pub(crate) fn theory(&self) -> &kernel::program::Theory {
        &self.0.theory
    }

    pub fn notation(&self) -> Notation {
        self.0.theory.notation
    }

    /// What loading found doubtful, such as a variable that is used once.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.0.warnings.to_vec()
    }

    /// What is doubtful in these goals, without running them. A request tells its host the same.
    pub fn goal_warnings(&self, goals: impl IntoIterator<Item = String>) -> Result<Vec<Diagnostic>, Error> {
        Ok(self.0.question(goals)?.warnings())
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
    pub fn why(&self, request: impl Into<Request>) -> Result<Explanation, Error> {
        let request = request.into();
        let limits = request.limits;
        self.start_why(request, limits)?.finish()
    }

    /// Explains why a goal has no answer. The search is bounded, so it always ends.
    pub fn why_not(&self, request: impl Into<Request>) -> Result<Explanation, Error> {
        let request = request.into();
        let limits = request.limits;
        Ok(self.start_why_not(request, limits)?.finish())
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
        Ok(Query::new(request.question(|goals| self.0.question(goals))?, request, keep))
    }

    /// The sliced form of [`check`](Self::check).
    pub fn start_check(
        &self,
        document: impl Into<String>,
        request: impl Into<Request>,
    ) -> Result<Task<Report>, Error> {
        let mut request = request.into();
        let question = self.question(&mut request)?;
        Ok(Proof::task(&question, document.into(), request.rigour, request.limits).map(|proof| proof.report))
    }

    /// The sliced form of [`why`](Self::why).
    pub fn start_why(&self, goal: impl Into<Request>, limits: Limits) -> Result<Task<Explanation>, Error> {
        Ok(self.start_explaining(goal.into(), limits, Aim::Why)?.into_task())
    }

    /// The sliced form of [`why_not`](Self::why_not).
    pub fn start_why_not(&self, goal: impl Into<Request>, limits: Limits) -> Result<WhyNot, Error> {
        self.start_explaining(goal.into(), limits, Aim::WhyNot)
    }

    pub(crate) fn start_explaining(
        &self,
        request: Request,
        limits: Limits,
        aim: Aim,
    ) -> Result<WhyNot, Error> {
        let near_misses = !request.hides_near_misses;
        Ok(WhyNot::new(Journal::still(self.one_goal(request)?, limits), aim, near_misses))
    }

    /// The sliced form of [`unused`](Self::unused).
    pub fn start_unused(&self, request: impl Into<Request>) -> Result<Task<Vec<String>>, Error> {
        let mut request = request.into();
        let mut search = Unused::new(self.question(&mut request)?, request.limits);
        Ok(Task::new(move |fuel| search.advance(fuel)))
    }

    /// For work whose result may hold the values of the bindings, and outlast the question.
    pub(crate) fn question(&self, request: &mut Request) -> Result<Question, Error> {
        request.question(|goals| self.0.question(goals)).inspect(|asked| asked.leases.keep_for_good())
    }

    fn one_goal(&self, mut request: Request) -> Result<Question, Error> {
        if request.goals.len() != 1 {
            return Err(Error::Argument("an explanation is of exactly one goal".into()));
        }
        self.question(&mut request)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.0.theory.sources.iter().map(|source| &source.name).collect();
        out.debug_tuple("Program").field(&names).finish()
    }
}
