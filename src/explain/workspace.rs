//! What the page has open, and places in it as an editor counts them.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::program::rules::goal_warnings;
use kernel::program::{Files, Theory};
use kernel::syntax::{Diagnostic, Notation, Parsed, Severity, Source, Span};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::host::{Bounds, bounded};
use crate::engine::Limits;

/// More than anyone reads, and few enough to locate quickly.
const MAX_PROBLEMS: usize = 200;
/// The file number of spans in a goal.
const GOAL_FILE: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenedFile {
    pub name: String,
    pub text: String,
}

/// The editor's text, and the files that it may name.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Workspace {
    pub program: String,
    pub notation: Notation,
    #[serde(default)]
    pub files: Vec<OpenedFile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Text {
    Program,
    Goal,
    Proof,
    File,
}

/// A stretch of text in UTF-16 offsets. `line` and `column` count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    #[serde(rename = "in")]
    pub text: Text,
    /// The name of the source, for the program's files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub from: usize,
    pub to: usize,
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub(super) fn new(text: Text, content: &str, span: Span) -> Place {
        let start = content.floor_char_boundary(span.start as usize);
        let end = content.floor_char_boundary(span.end as usize).max(start);
        let before = &content[..start];
        let from = utf16_length(before);
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Place {
            text,
            file: None,
            from,
            to: from + utf16_length(&content[start..end]),
            line: before.bytes().filter(|byte| *byte == b'\n').count() + 1,
            column: before[line_start..].trim_start_matches('\u{feff}').chars().count() + 1,
        }
    }

    /// The place of a span in a program whose first source is the editor's text.
    pub(super) fn of(sources: &[Source], span: Span) -> Option<Place> {
        let source = sources.get(span.file as usize)?;
        let text = if span.file == 0 { Text::Program } else { Text::File };
        Some(Place { file: Some(source.name.clone()), ..Place::new(text, &source.text, span) })
    }
}

pub(super) fn utf16_length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char::len_utf16).sum() }
}

/// The byte offset of a UTF-16 offset, or the end of the text.
pub(super) fn byte_offset(text: &str, utf16: usize) -> usize {
    let mut passed = 0;
    let reached = |(_, character): &(usize, char)| {
        passed += character.len_utf16();
        passed > utf16
    };
    text.char_indices().find(reached).map_or(text.len(), |(offset, _)| offset)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub severity: &'static str,
    pub message: String,
    pub help: Option<String>,
    pub place: Option<Place>,
    pub fix: Option<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Edit {
    pub label: String,
    pub place: Place,
    pub replacement: String,
}

impl Problem {
    pub(super) fn new(diagnostic: &Diagnostic, sources: &[Source], goal: &str) -> Problem {
        let place = |span: Span| match span.file {
            GOAL_FILE => Some(Place::new(Text::Goal, goal, span)),
            _ => Place::of(sources, span),
        };
        let fix = diagnostic.fix.as_ref().and_then(|fix| {
            let label = match fix.replacement.as_str() {
                "" => "Remove".to_owned(),
                " " => "Replace with a plain space".to_owned(),
                new if fix.span.start == fix.span.end => format!("Insert {new}"),
                new => format!("Replace with {new}"),
            };
            Some(Edit { label, place: place(fix.span)?, replacement: fix.replacement.clone() })
        });
        Problem {
            severity: if diagnostic.severity == Severity::Error { "error" } else { "warning" },
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
            place: diagnostic.span.and_then(place),
            fix,
        }
    }

    pub(super) fn list(diagnostics: &[Diagnostic], sources: &[Source], goal: &str) -> Vec<Problem> {
        diagnostics.iter().take(MAX_PROBLEMS).map(|each| Problem::new(each, sources, goal)).collect()
    }
}

impl Files for Workspace {
    /// A browser gives opened files no folders, so only the last part of a name counts.
    fn read(&self, name: &str, _from: &str) -> Result<Source, String> {
        let base = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let named = |wanted: &str| self.files.iter().find(|file| file.name == wanted);
        named(base)
            .or_else(|| named(&format!("{base}.pl")))
            .map(|file| Source { name: file.name.clone(), text: file.text.clone() })
            .ok_or_else(|| "no opened file has this name".to_owned())
    }
}

impl Workspace {
    pub fn load(&self) -> Result<Rc<Theory>, Vec<Problem>> {
        self.load_within(&Bounds::default().into())
    }

    pub fn load_within(&self, limits: &Limits) -> Result<Rc<Theory>, Vec<Problem>> {
        self.load_from(self, limits)
    }

    /// The opened files that loading reads, even if it ends in an error.
    pub fn loaded_files(&self) -> Vec<OpenedFile> {
        let reads = Reads { workspace: self, names: RefCell::default() };
        if !self.files.is_empty() {
            _ = self.load_from(&reads, &Bounds::default().into());
        }
        let mut names = reads.names.into_inner();
        self.files.iter().filter(|file| names.remove(&file.name)).cloned().collect()
    }

    fn load_from(&self, files: &dyn Files, limits: &Limits) -> Result<Rc<Theory>, Vec<Problem>> {
        let source = Source { name: "program".to_owned(), text: self.program.clone() };
        match bounded("Loading the program", limits, || Theory::load(vec![source], self.notation, files)) {
            Ok(Ok(theory)) => Ok(Rc::new(theory)),
            Ok(Err(refusal)) => Err(Problem::list(&refusal.diagnostics, &refusal.sources, "")),
            Err(message) => Err(Problem::list(&[Diagnostic::error(message, None)], &[], "")),
        }
    }
}

/// Notes which files of a workspace are read.
struct Reads<'a> {
    workspace: &'a Workspace,
    names: RefCell<FxHashSet<String>>,
}

impl Files for Reads<'_> {
    fn read(&self, name: &str, from: &str) -> Result<Source, String> {
        let source = self.workspace.read(name, from)?;
        self.names.borrow_mut().insert(source.name.clone());
        Ok(source)
    }
}

/// A loaded program and what is asked of it.
#[derive(Clone)]
pub struct Question {
    pub theory: Rc<Theory>,
    /// `None` asks the program's queries, or else for its derived facts.
    pub goal: Option<Parsed>,
    text: String,
}

impl Question {
    pub fn read(theory: Rc<Theory>, text: &str) -> Result<Question, Vec<Problem>> {
        let goal = (!text.trim().is_empty()).then(|| theory.read_goal(text)).transpose();
        let goal = goal.map_err(|diagnostics| Problem::list(&diagnostics, &theory.sources, text))?;
        Ok(Question { theory, goal, text: text.to_owned() })
    }

    pub(super) fn of(theory: Rc<Theory>, goal: Parsed) -> Question {
        Question { theory, goal: Some(goal), text: String::new() }
    }

    pub fn warnings(&self) -> Vec<Problem> {
        let mut problems = Problem::list(&self.theory.warnings, &self.theory.sources, "");
        // In Prolog an unknown predicate raises an error. In the rule language it just fails.
        if let Some(goal) = self.goal.as_ref().filter(|_| self.theory.notation == Notation::Rules) {
            for warning in goal_warnings(&self.theory, &goal.term) {
                problems.push(self.problem(&Diagnostic { span: Some(goal.span), ..warning }));
            }
        }
        problems
    }

    /// The goal, or else the program's first query.
    pub fn first_goal(&self) -> Result<Parsed, Vec<Problem>> {
        self.goal.as_ref().or(self.theory.queries.first()).cloned().ok_or_else(|| {
            let missing = Diagnostic::error("there is no goal to follow", None)
                .with_help("type a goal, such as a fact that you expect the rules to derive");
            vec![self.problem(&missing)]
        })
    }

    pub(super) fn goals(&self) -> Vec<Parsed> {
        self.goal.iter().cloned().collect()
    }

    pub(super) fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        Problem::new(diagnostic, &self.theory.sources, &self.text)
    }
}
