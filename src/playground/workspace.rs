//! What the page has open, and what it asks.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::Notation;
use kernel::data::Options;
use kernel::given::{UNNAMED_PROGRAM, opened_name};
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
    UNNAMED_PROGRAM.to_owned()
}

impl Workspace {
    pub(super) fn load(&self, limits: Limits) -> Started<Loaded> {
        let files = Rc::new(OpenedFiles::new(self));
        Ok(Loaded { files: files.clone(), ..self.load_from(&files, limits)? })
    }

    /// The text of one of the other files, or else of the main file.
    pub(super) fn text_of(&self, name: Option<&str>) -> &str {
        let file = self.files.iter().find(|file| Some(file.name.as_str()) == name);
        file.map_or(&self.program, |file| &file.text)
    }

    /// The names of the files that loading reads, even if it ends in an error, and of those that a clause
    /// or one of the goals names.
    pub fn needed_files(&self, goals: &[String]) -> Vec<String> {
        if self.files.is_empty() {
            return Vec::new();
        }
        let files = OpenedFiles::new(self);
        let mut consulted = Vec::new();
        if let Ok(loaded) = self.load_from(&files, Limits::default()) {
            files.note_named_by(&loaded, &mut consulted);
            for question in goals.iter().filter_map(|goal| read_question(&loaded, goal).ok()) {
                for goal in question.asked() {
                    files.note_named_in(&goal.term, &mut consulted);
                }
            }
        }
        while let Some(file) = consulted.pop() {
            let source = vec![Source::new(&file.name, &file.text)];
            if let Ok(loaded) = session::load(source, Some(self.notation), &files, Limits::default()) {
                files.note_named_by(&loaded, &mut consulted);
            }
        }
        let needed = files.read.take();
        self.files.iter().map(|file| file.name.clone()).filter(|name| needed.contains(name)).collect()
    }

    pub(super) fn table_request(&self, name: &str) -> Option<(Option<Atom>, Options)> {
        let source = Source::new(&self.main, &self.program);
        session::table_request(source, self.notation, &OpenedFiles::new(self), name)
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

fn text_of(term: &Term) -> Option<&str> {
    match term {
        Term::Str(text) => Some(text),
        other => other.as_atom().map(Atom::name),
    }
}

/// The files of a goal that loads some, where `.pl` may be left out.
fn consulted_by(goal: &Term) -> Vec<&Term> {
    match goal.parts() {
        Some(("consult" | "ensure_loaded" | "load_files" | "use_module", [files, ..])) => {
            files.as_list().unwrap_or_else(|| vec![files])
        }
        _ => Vec::new(),
    }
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

    fn find(&self, name: &str) -> Option<&OpenedFile> {
        self.files.iter().find(|file| file.name == opened_name(name))
    }

    fn note_named_by<'a>(&'a self, loaded: &Loaded, consulted: &mut Vec<&'a OpenedFile>) {
        for clause in &loaded.theory.clauses {
            self.note_named_in(&clause.head, consulted);
            self.note_named_in(&clause.body, consulted);
        }
    }

    /// Counts as read the files that a term names. Those that it consults may name more in turn.
    fn note_named_in<'a>(&'a self, term: &Term, consulted: &mut Vec<&'a OpenedFile>) {
        let mut read = self.read.borrow_mut();
        term.walk(|part| {
            for argument in consulted_by(part) {
                let Some(name) = text_of(argument) else { continue };
                if let Some(file) = self.find(&format!("{name}.pl")).or_else(|| self.find(name))
                    && read.insert(file.name.clone())
                {
                    consulted.push(file);
                }
            }
            if let Some(file) = text_of(part).and_then(|name| self.find(name)) {
                read.insert(file.name.clone());
            }
            true
        });
    }
}

impl Files for OpenedFiles {
    fn read(&self, name: &str, _from: &str) -> Result<Source, String> {
        let file = self.find(name).ok_or("no opened file has this name")?;
        self.read.borrow_mut().insert(file.name.clone());
        Ok(Source::new(&file.name, &file.text))
    }
}
