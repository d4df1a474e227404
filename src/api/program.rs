//! A loaded program, and everything that can be asked of it.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use kernel::program::{self, Refusal, Theory};
use kernel::syntax::{self, Notation};

use super::context::Context;
use super::diagnostic::Locator;
use super::{
    Answer, Diagnostic, Error, Explanation, Keep, Limits, Proof, Query, Report, Request, Task, WhyNot,
};
use crate::explain::unused::Unused;

/// One file of a program.
#[derive(Clone, Debug)]
pub struct Source {
    source: syntax::Source,
    warning: Option<Diagnostic>,
}

impl Source {
    /// `name` stands in messages, and its extension may name the notation.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { source: syntax::Source { name: name.into(), text: text.into() }, warning: None }
    }

    /// Reads a file as editors save it: UTF-8, UTF-16 with a byte order mark, or Windows-1252.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Source, Error> {
        let refusal = |fault| Error::Invalid(vec![Diagnostic::new(fault, None)]);
        let (source, warning) = syntax::decode(name, bytes).map_err(refusal)?;
        let warning = warning.map(|it| Locator::default().locate(std::slice::from_ref(&source), it));
        Ok(Source { source, warning })
    }

    /// Where the file is not Unicode, if its encoding was guessed. It is among the program's warnings too.
    pub fn warning(&self) -> Option<&Diagnostic> {
        self.warning.as_ref()
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn into_text(self) -> String {
        self.source.text
    }
}

/// The files that a program may name in `include`, `use_module` or `facts_from`.
pub trait Files {
    /// The file `name`, as written in the source called `from`, or the reason why it cannot be read.
    fn read(&self, name: &str, from: &str) -> Result<Source, String>;

    /// Why the program must not read this file, if it must not. It is asked before `read`, and a reason
    /// stops the loading, which in Prolog a missing file does not.
    fn forbids(&self, _name: &str, _from: &str) -> Option<String> {
        None
    }
}

/// The files in the list, by name, and no other.
impl Files for Vec<Source> {
    fn read(&self, name: &str, from: &str) -> Result<Source, String> {
        let name = name.trim_start_matches("./");
        let beside = from.rsplit_once('/').map(|(folder, _)| format!("{folder}/{name}"));
        let named = |name: &str| self.iter().find(|source| source.name() == name).cloned();
        beside.and_then(|path| named(&path)).or_else(|| named(name)).ok_or_else(|| "no such file".into())
    }
}

/// Hands sources to the loader, and keeps the warnings of their decoding.
struct Adapter<'a> {
    files: &'a dyn Files,
    warnings: RefCell<Vec<Diagnostic>>,
}

impl Adapter<'_> {
    fn admit(&self, Source { source, warning }: Source) -> syntax::Source {
        let mut warnings = self.warnings.borrow_mut();
        if let Some(warning) = warning
            && !warnings.contains(&warning)
        {
            warnings.push(warning);
        }
        source
    }
}

impl program::Files for Adapter<'_> {
    fn read(&self, name: &str, from: &str) -> Result<syntax::Source, String> {
        self.files.read(name, from).map(|source| self.admit(source))
    }

    fn forbids(&self, name: &str, from: &str) -> Option<String> {
        self.files.forbids(name, from)
    }
}

/// A program as loaded. It never changes, and is cheap to clone: each request starts afresh from it.
#[derive(Clone)]
pub struct Program {
    theory: Rc<Theory>,
    locator: Rc<Locator>,
    decoding_warnings: Rc<[Diagnostic]>,
}

impl Program {
    /// Loads one text, recognising its notation. Loading runs nothing.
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
        let adapter = Adapter { files, warnings: RefCell::default() };
        let sources: Vec<_> = sources.into_iter().map(|source| adapter.admit(source)).collect();
        let notation = notation.map_or_else(|| common_notation(&sources), Ok)?;
        let locator = Locator::default();
        let loaded = limits.bound(|| Ok(Theory::load(sources, notation, &adapter)))?;
        let warnings = adapter.warnings.into_inner();
        match loaded {
            Ok(theory) => Ok(Program {
                theory: Rc::new(theory),
                locator: Rc::new(locator),
                decoding_warnings: warnings.into(),
            }),
            Err(Refusal { sources, diagnostics }) => {
                // A wrong guess of the encoding may be the cause.
                let errors = diagnostics.into_iter().map(|it| locator.locate(&sources, it));
                Err(Error::Invalid(warnings.into_iter().chain(errors).collect()))
            }
        }
    }

    pub fn notation(&self) -> Notation {
        self.theory.notation
    }

    /// What loading found doubtful, such as a variable that is used once.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let of_loading = self.theory.warnings.iter().map(|warning| self.locate(warning.clone()));
        self.decoding_warnings.iter().cloned().chain(of_loading).collect()
    }

    /// The answers, each found when it is asked for.
    pub fn query(&self, request: impl Into<Request>) -> Result<Query, Error> {
        self.start(request, Keep::Answers)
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

    /// Checks a proof document against this program and the request's goals, without running either.
    /// A document that does not read is a report that fails, not an error.
    pub fn check(&self, document: impl Into<String>, request: impl Into<Request>) -> Result<Report, Error> {
        self.start_check(document, request)?.finish()
    }

    /// Explains why a goal has no answer. The search is bounded, so it always ends.
    pub fn why_not(&self, goal: &str) -> Result<Explanation, Error> {
        Ok(self.start_why_not(goal, Limits::default())?.finish())
    }

    /// `unused(line(L), Clause)` for each clause that makes no difference to the answers.
    pub fn unused(&self, request: impl Into<Request>) -> Result<Vec<String>, Error> {
        self.start_unused(request)?.finish()
    }

    /// The sliced form of [`query`](Self::query), [`count`](Self::count) and [`prove`](Self::prove).
    pub fn start(&self, request: impl Into<Request>, keep: Keep) -> Result<Query, Error> {
        Query::new(self, request.into(), keep)
    }

    /// The sliced form of [`check`](Self::check).
    pub fn start_check(
        &self,
        document: impl Into<String>,
        request: impl Into<Request>,
    ) -> Result<Task<Report>, Error> {
        let (context, _) = Context::new(self, request.into())?;
        Ok(Report::task(&context, document.into()))
    }

    /// The sliced form of [`why_not`](Self::why_not).
    pub fn start_why_not(&self, goal: &str, limits: Limits) -> Result<WhyNot, Error> {
        let (context, _) = Context::new(self, Request::from(goal).limits(limits))?;
        Ok(WhyNot::new(&context))
    }

    /// The sliced form of [`unused`](Self::unused).
    pub fn start_unused(&self, request: impl Into<Request>) -> Result<Task<Vec<String>>, Error> {
        let (context, _) = Context::new(self, request.into())?;
        let mut search = Unused::new(self.theory.clone(), context.goals.clone(), context.limits.for_engine());
        Ok(Task::new(move |fuel| search.advance(fuel).map_err(|error| context.error(error))))
    }

    pub(crate) fn theory(&self) -> &Rc<Theory> {
        &self.theory
    }

    pub(super) fn locate(&self, diagnostic: syntax::Diagnostic) -> Diagnostic {
        self.locator.locate(&self.theory.sources, diagnostic)
    }
}

fn common_notation(sources: &[syntax::Source]) -> Result<Notation, Error> {
    let with_text = sources.iter().filter(|source| sources.len() == 1 || !source.text.trim().is_empty());
    let mut detected = with_text.map(|source| (&source.name, syntax::detect(&source.name, &source.text)));
    let Some((first, notation)) = detected.next() else { return Ok(Notation::Prolog) };
    let Some((other, _)) = detected.find(|(_, its)| *its != notation) else { return Ok(notation) };
    let (prolog, rules) = if notation == Notation::Prolog { (first, other) } else { (other, first) };
    let fault =
        syntax::Diagnostic::error(format!("{prolog} is Prolog, but {rules} is in the rule language"), None)
            .with_help("the files of one program must all be in one notation");
    Err(Error::Invalid(vec![Diagnostic::new(fault, None)]))
}

impl fmt::Debug for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.theory.sources.iter().map(|source| &source.name).collect();
        out.debug_tuple("Program").field(&names).finish()
    }
}
