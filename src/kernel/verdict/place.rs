//! Places as an editor shows them.

use serde::Serialize;

use crate::syntax::{FileId, Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Text {
    Program,
    Goal,
    Proof,
    File,
}

/// A stretch of text in UTF-16 offsets. `line` and `column` count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Place {
    #[serde(rename = "in")]
    pub text: Text,
    /// The name of the text.
    pub file: String,
    pub from: u32,
    pub to: u32,
    pub line: u32,
    pub column: u32,
}

impl From<FileId> for Text {
    fn from(file: FileId) -> Text {
        match file {
            FileId::Source(0) => Text::Program,
            FileId::Goal(_) => Text::Goal,
            FileId::Proof => Text::Proof,
            FileId::Source(_) | FileId::Library | FileId::Input => Text::File,
        }
    }
}

impl Place {
    pub fn new(source: &Source, span: Span) -> Place {
        let (start, end) = (source.position(span.start), source.position(span.end.max(span.start)));
        let (text, file) = (span.file.into(), source.name.clone());
        Place { text, file, from: start.utf16, to: end.utf16, line: start.line, column: start.column }
    }
}
