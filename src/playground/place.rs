//! Places and messages as an editor shows them.

use kernel::Notation;
use kernel::syntax::Span;
use kernel::verdict::Place;
use serde::Serialize;

use crate::session::{Diagnostic, Location, Question, Severity};

/// More than anyone reads.
const MAX_PROBLEMS: usize = 200;

impl From<&Location> for Place {
    fn from(Location { file, line, column, utf16, span, .. }: &Location) -> Place {
        let text = span.file.into();
        Place { text, file: file.clone(), from: utf16.start, to: utf16.end, line: *line, column: *column }
    }
}

pub(super) fn place_in(question: &Question, span: Option<Span>) -> Option<Place> {
    Some(Place::from(&question.location(span?)?))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    pub place: Option<Place>,
    pub fix: Option<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Edit {
    pub label: String,
    pub place: Place,
    pub replacement: String,
    /// The notation to switch to. The text then stays as it is.
    pub notation: Option<Notation>,
}

impl Problem {
    pub(super) fn new(diagnostic: &Diagnostic) -> Problem {
        Problem {
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
            place: diagnostic.location.as_ref().map(Place::from),
            fix: Edit::of(diagnostic),
        }
    }

    pub(super) fn unplaced(message: &str) -> Problem {
        Problem { severity: Severity::Error, message: message.to_owned(), help: None, place: None, fix: None }
    }

    pub(super) fn list<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Problem> {
        diagnostics.into_iter().take(MAX_PROBLEMS).map(Problem::new).collect()
    }
}

impl Edit {
    fn of(diagnostic: &Diagnostic) -> Option<Edit> {
        let Some(notation) = diagnostic.meant_notation else {
            return diagnostic.fix.as_deref().map(|(location, replacement)| Edit::new(location, replacement));
        };
        let label = if notation == Notation::Prolog { "Switch to Prolog" } else { "Switch to Rules" };
        let place = Place::from(diagnostic.location.as_ref()?);
        Some(Edit { label: label.to_owned(), place, replacement: String::new(), notation: Some(notation) })
    }

    fn new(location: &Location, replacement: &str) -> Edit {
        let label = match replacement {
            "" => "Remove".to_owned(),
            " " => "Replace with a plain space".to_owned(),
            new if location.utf16.is_empty() => format!("Insert {}", new.trim()),
            new => format!("Replace with {new}"),
        };
        Edit { label, place: Place::from(location), replacement: replacement.to_owned(), notation: None }
    }
}
