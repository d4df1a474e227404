//! What the page has open, and what it asks.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::Notation;
use kernel::term::{Atom, Term};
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

/// The main file, and the files that it may name.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Workspace {
    /// The name of the main file, whose text is `program`.
    #[serde(default = "unnamed")]
    pub main: String,
    pub program: String,
    pub notation: Notation,
    pub files: Vec<OpenedFile>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RunRequest {
    #[serde(flatten)]
    pub workspace: Workspace,
    /// Empty asks the program's own queries, or for its derived facts.
    pub goal: String,
    pub limits: Limits,
}

fn unnamed() -> String {
    "program".to_owned()
}

impl Workspace {
    pub(super) fn load(&self, limits: Limits) -> Started<Loaded> {
        let files = Rc::new(OpenedFiles::new(self));
        Ok(Loaded { files: files.clone(), ..self.load_from(&files, limits)? })
    }

    /// The opened files that loading reads, even if it ends in an error, and those that a clause names.
    pub fn loaded_files(&self) -> Vec<OpenedFile> {
        if self.files.is_empty() {
            return Vec::new();
        }
        let files = OpenedFiles::new(self);
        let loaded = self.load_from(&files, Limits::default());
        let mut names = files.read.take();
        for clause in loaded.iter().flat_map(|loaded| &loaded.theory.clauses) {
            for term in [&clause.head, &clause.body] {
                term.walk(|part| {
                    let name = if let Term::Str(text) = part {
                        Some(&text[..])
                    } else {
                        part.as_atom().map(Atom::name)
                    };
                    names.extend(name.and_then(|name| files.find(name)).map(|file| file.name.clone()));
                    true
                });
            }
        }
        self.files.iter().filter(|file| names.remove(&file.name)).cloned().collect()
    }

    fn load_from(&self, files: &OpenedFiles, limits: Limits) -> Started<Loaded> {
        let sources = vec![Source::new(&self.main, &self.program)];
        session::load(sources, Some(self.notation), files, limits).map_err(|error| match error {
            Error::Invalid(diagnostics) => Problem::list(&diagnostics),
            other => vec![Problem::unplaced(&refusal("Loading the program", &other))],
        })
    }
}

/// A blank text is no goal.
pub(super) fn goal_of(text: &str) -> Option<String> {
    (!text.trim().is_empty()).then(|| text.to_owned())
}

pub(super) fn read_question(loaded: &Loaded, goal: &str) -> Started<Question> {
    loaded.question(goal_of(goal)).map_err(|error| Problem::list(error.diagnostics()))
}

struct OpenedFiles {
    files: Vec<OpenedFile>,
    read: RefCell<FxHashSet<String>>,
}

impl OpenedFiles {
    fn new(workspace: &Workspace) -> OpenedFiles {
        // The main file is among them, since another file may load it in turn.
        let mut files = vec![OpenedFile { name: workspace.main.clone(), text: workspace.program.clone() }];
        files.extend_from_slice(&workspace.files);
        OpenedFiles { files, read: RefCell::default() }
    }

    /// A browser gives opened files no folders, so only the last part of a name counts.
    fn find(&self, name: &str) -> Option<&OpenedFile> {
        let base = name.rsplit(['/', '\\']).next().unwrap_or(name);
        self.files.iter().find(|file| file.name == base)
    }
}

impl Files for OpenedFiles {
    fn read(&self, name: &str, _from: &str) -> Result<Source, String> {
        let file = self.find(name).ok_or("no opened file has this name")?;
        self.read.borrow_mut().insert(file.name.clone());
        Ok(Source::new(&file.name, &file.text))
    }
}
