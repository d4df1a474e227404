//! What the page has open, and what it asks.

use std::cell::RefCell;

use kernel::Notation;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::ending::refusal;
use super::{Problem, Started};
use crate::session::{self, Error, Files, Limits, Loaded, Question, Source};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OpenedFile {
    pub name: String,
    pub text: String,
}

/// The editor's text, and the files that it may name.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Workspace {
    pub program: String,
    pub notation: Notation,
    pub files: Vec<OpenedFile>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RunRequest {
    pub program: String,
    pub notation: Notation,
    pub files: Vec<OpenedFile>,
    /// Empty asks the program's own queries, or for its derived facts.
    pub goal: String,
    pub limits: Limits,
}

impl RunRequest {
    pub(super) fn workspace(&self) -> Workspace {
        Workspace { program: self.program.clone(), notation: self.notation, files: self.files.clone() }
    }
}

impl Workspace {
    pub(super) fn load(&self, limits: Limits) -> Started<Loaded> {
        self.load_from(&OpenedFiles::new(self), limits)
    }

    /// The opened files that loading reads, even if it ends in an error.
    pub fn loaded_files(&self) -> Vec<OpenedFile> {
        let files = OpenedFiles::new(self);
        if !self.files.is_empty() {
            _ = self.load_from(&files, Limits::default());
        }
        let mut names = files.read.into_inner();
        self.files.iter().filter(|file| names.remove(&file.name)).cloned().collect()
    }

    fn load_from(&self, files: &OpenedFiles, limits: Limits) -> Started<Loaded> {
        let sources = vec![Source::new("program", &self.program)];
        session::load(sources, Some(self.notation), files, limits).map_err(|error| match error {
            Error::Invalid(diagnostics) => Problem::list(&diagnostics),
            other => vec![Problem::unplaced(&refusal("Loading the program", &other))],
        })
    }
}

pub(super) fn read_question(loaded: &Loaded, goal: &str) -> Started<Question> {
    let goal = (!goal.trim().is_empty()).then(|| goal.to_owned());
    Question::read(&loaded.theory, goal).map_err(|error| Problem::list(error.diagnostics()))
}

struct OpenedFiles<'a> {
    files: &'a [OpenedFile],
    read: RefCell<FxHashSet<String>>,
}

impl OpenedFiles<'_> {
    fn new(workspace: &Workspace) -> OpenedFiles<'_> {
        OpenedFiles { files: &workspace.files, read: RefCell::default() }
    }
}

impl Files for OpenedFiles<'_> {
    /// A browser gives opened files no folders, so only the last part of a name counts.
    fn read(&self, name: &str, _from: &str) -> Result<Source, String> {
        let base = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let file = self.files.iter().find(|file| file.name == base).ok_or("no opened file has this name")?;
        self.read.borrow_mut().insert(file.name.clone());
        Ok(Source::new(&file.name, &file.text))
    }
}
