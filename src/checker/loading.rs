//! The checker's own copy of a program.
//!
//! The engine has loaded the same text, within the caller's limits and with the same loader, and has reported
//! what was wrong with it. So loading here has only the greatest limit on memory, and none on time.

use std::rc::Rc;

use kernel::Notation;
use kernel::budget::{Budget, MAX_MEMORY_MB};
use kernel::given::SourceFile;
use kernel::program::{Files, Revision, Theory};
use kernel::syntax::{Severity, Source};

pub enum LoadFault {
    MemoryFull,
    Refused(String),
}

impl std::fmt::Display for LoadFault {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            LoadFault::MemoryFull => out.write_str("the checker's memory is full"),
            LoadFault::Refused(why) => write!(out, "the checker could not load the program: {why}"),
        }
    }
}

/// Finds the file of a name, as written in the source called by the second.
pub struct Finder<'a, 'f>(pub &'a dyn Fn(&str, &str) -> Option<&'f SourceFile>);

impl Files for Finder<'_, '_> {
    fn read(&self, name: &str, from: &str) -> Result<Source, String> {
        self.0(name, from).map(source).ok_or_else(|| "no such file".into())
    }
}

fn source(file: &SourceFile) -> Source {
    Source::new(&file.name, &file.text)
}

pub fn load(
    sources: &[SourceFile],
    notation: Notation,
    files: &Finder,
    given: &Revision,
) -> Result<Rc<Theory>, LoadFault> {
    bounded(|| {
        let sources = sources.iter().map(source).collect();
        match Theory::load_awaiting(given.declared(), sources, notation, files, &mut |_| {}) {
            Ok(theory) if given.declared().is_empty() => Ok(theory),
            Ok(theory) => theory.revised(given),
            Err(refusal) => {
                let first = refusal.diagnostics.into_iter().find(|fault| fault.severity == Severity::Error);
                Err(first.map(|fault| fault.message).unwrap_or_default())
            }
        }
    })
}

pub fn revise(theory: &Theory, revision: &Revision) -> Result<Rc<Theory>, LoadFault> {
    bounded(|| theory.revised(revision))
}

fn bounded(work: impl FnOnce() -> Result<Theory, String>) -> Result<Rc<Theory>, LoadFault> {
    let theory = Budget::of_megabytes(MAX_MEMORY_MB).spend(work).map_err(|_| LoadFault::MemoryFull)?;
    theory.map(Rc::new).map_err(LoadFault::Refused)
}
