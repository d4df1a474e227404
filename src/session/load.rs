//! From files to a program and its warnings.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::data::Options;
use kernel::program::{self, Reading, Refusal, Revision, Theory};
use kernel::term::Atom;
use kernel::{Notation, syntax};

use super::notation::{common_notation, wrong_notation};
use super::{Diagnostic, Error, Files, Functions, Limits, Question, Source};
use crate::lint::{self, Linter};

/// It never changes, and is cheap to clone.
#[derive(Clone)]
pub struct Loaded {
    pub theory: Rc<Theory>,
    pub warnings: Rc<[Diagnostic]>,
    /// What its runs may read: at first nothing.
    pub files: Rc<dyn Files>,
    pub functions: Rc<Functions>,
}

impl Loaded {
    pub fn question(&self, goals: impl IntoIterator<Item = String>) -> Result<Question, Error> {
        let mut question = Question::read(&self.theory, goals)?;
        question.files = self.files.clone();
        Ok(question.calling(self.functions.clone()))
    }

    pub fn revised(&self, revision: &Revision, limits: Limits) -> Result<Loaded, Error> {
        let theory = limits.bound(|| self.theory.revised(revision).map_err(Error::Argument))?;
        let mut warnings = self.warnings.to_vec();
        let keys = theory.predicates().into_iter().map(|predicate| predicate.key);
        for key in keys.filter(|key| self.theory.predicate(*key).is_none()) {
            let before = warnings.len();
            warnings.retain(|warning| !lint::says_unknown(&self.theory, key, &warning.message));
            if warnings.len() == before {
                warnings.extend(lint::misspelt_declaration(&self.theory, key).map(Diagnostic::unplaced));
            }
        }
        Ok(Loaded { theory: Rc::new(theory), warnings: warnings.into(), ..self.clone() })
    }
}

/// With no `notation`, the names of the sources or else their text tell it.
pub fn load(
    sources: Vec<Source>,
    notation: Option<Notation>,
    files: &dyn Files,
    limits: Limits,
) -> Result<Loaded, Error> {
    load_revised(sources, notation, files, limits, &Revision::default())
}

/// `load`, with the rows and functions of a host. The warnings are those of the whole.
pub fn load_revised(
    sources: Vec<Source>,
    notation: Option<Notation>,
    files: &dyn Files,
    limits: Limits,
    revision: &Revision,
) -> Result<Loaded, Error> {
    let adapter = Adapter { files, warnings: RefCell::default() };
    let sources: Vec<_> = sources.into_iter().map(|source| adapter.admit(source)).collect();
    let notation = match notation {
        Some(given) => given,
        None => common_notation(&sources).map_err(Error::invalid)?,
    };
    let given = sources.len();
    let loaded = limits.bound(|| {
        let mut linter = Linter::default();
        let observe: program::Observer = &mut |reading| linter.observe(reading);
        let loaded = match Theory::load_awaiting(revision.declared(), sources, notation, &adapter, observe) {
            Ok(theory) if !revision.declared().is_empty() => {
                Ok(theory.revised(revision).map_err(Error::Argument)?)
            }
            other => other,
        };
        Ok(loaded.map(|theory| (linter.finish(&theory), theory)))
    })?;
    // Those of decoding go with errors too, since a wrong guess of the encoding may be the cause.
    let with_decoding =
        |diagnostics: Vec<syntax::Diagnostic>, sources: &[syntax::Source]| -> Vec<Diagnostic> {
            let located =
                diagnostics.into_iter().map(|each| Diagnostic::locate(each, |file| file.among(sources)));
            adapter.warnings.take().into_iter().chain(located).collect()
        };
    match loaded {
        Ok((warnings, theory)) => Ok(Loaded {
            warnings: with_decoding(warnings, &theory.sources).into(),
            theory: Rc::new(theory),
            files: Rc::new(Vec::new()),
            functions: Rc::default(),
        }),
        Err(Refusal { sources, diagnostics }) => {
            let instead = wrong_notation(notation, &sources[..given.min(sources.len())], &diagnostics);
            Err(Error::Invalid(instead.map_or_else(|| with_decoding(diagnostics, &sources), |it| vec![it])))
        }
    }
}

/// The predicate and the options with which a program reads a table, even if it does not load.
pub fn table_request(
    source: Source,
    notation: Notation,
    files: &dyn Files,
    table: &str,
) -> Option<(Option<Atom>, Options)> {
    let (adapter, mut request) = (Adapter { files, warnings: RefCell::default() }, None);
    let mut observe = |reading: Reading<'_>| {
        if let Reading::Table { file_name, predicate, options } = reading
            && file_name == table
        {
            request.get_or_insert_with(|| (predicate, options.clone()));
        }
    };
    let _ = Limits::default()
        .bound(|| Ok(Theory::load(vec![source.source], notation, &adapter, &mut observe).is_ok()));
    request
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
