//! The problems of one file: the first few, and a count of the rest.

use std::collections::BTreeMap;

use super::Cell;
use crate::sorting::SharedSort;
use crate::syntax::{Diagnostic, FileId, Severity, Span};

const MOST_SHOWN: usize = 50;
const QUOTED_CHARACTERS: usize = 40;

pub(super) struct Problems {
    file: FileId,
    /// By place, and then by arrival. Columns are read one after another, but reported line by line.
    errors: BTreeMap<(u32, usize), Diagnostic>,
    error_count: usize,
    warnings: Vec<Diagnostic>,
}

impl Problems {
    pub fn new(file: FileId) -> Problems {
        Problems { file, errors: BTreeMap::new(), error_count: 0, warnings: Vec::new() }
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        Span { file: self.file, start: start as u32, end: end as u32 }
    }

    pub fn place(&self, cell: &Cell) -> Span {
        Span { file: self.file, start: cell.start, end: cell.end }
    }

    pub fn add(&mut self, problem: Diagnostic) {
        if problem.severity == Severity::Warning {
            return self.warnings.push(problem);
        }
        self.error_count += 1;
        self.errors.insert((start(&problem), self.error_count), problem);
        if self.errors.len() > MOST_SHOWN {
            self.errors.pop_last();
        }
    }

    pub fn error(&mut self, cell: &Cell, message: String, help: String) {
        self.add(Diagnostic::error(message, self.place(cell)).with_help(help));
    }

    pub fn warn(&mut self, cell: &Cell, message: String, help: String) {
        self.add(Diagnostic::warning(message, self.place(cell)).with_help(help));
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        let rest = self.error_count - self.errors.len();
        let mut all: Vec<_> = self.errors.into_values().chain(self.warnings).collect();
        all.shared_sort_by_key(start);
        if rest > 0 {
            let errors = if rest == 1 { "error" } else { "errors" };
            all.push(Diagnostic::error(format!("and {rest} more {errors} in the same file"), None));
        }
        all
    }
}

fn start(problem: &Diagnostic) -> u32 {
    problem.span.map_or(0, |span| span.start)
}

/// A cell's text for a message: short, and on one line.
pub(super) fn quoted(text: &str) -> String {
    let visible = |character: char| if character.is_control() { ' ' } else { character };
    let shown: String = text.chars().take(QUOTED_CHARACTERS).map(visible).collect();
    let more = if text.chars().nth(QUOTED_CHARACTERS).is_some() { "..." } else { "" };
    format!("`{shown}{more}`")
}
