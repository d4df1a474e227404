//! A proof or an explanation as a tree.

use std::fmt;
use std::sync::Arc;

use kernel::program::Theory;
use kernel::proof::Reader;
use serde::Serialize;

use crate::explain::words::counted;
use crate::explain::{self, NodeKind};

/// Where a line of a tree is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct FileLine {
    pub file: String,
    /// From 1.
    pub line: u32,
}

/// One line of a proof or an explanation, with the lines that it rests on.
///
/// The nodes of a tree share one flat list, so a clone is cheap and no depth overflows the stack.
#[derive(Clone)]
pub struct Node {
    entries: Arc<[Entry]>,
    index: usize,
}

struct Entry {
    text: String,
    kind: NodeKind,
    location: Option<FileLine>,
    depth: usize,
    /// The entry after its last descendant.
    end: usize,
}

impl Node {
    /// The one line at the top is the root. If there are several or none, a note with this title is.
    pub(super) fn root(theory: &Theory, lines: &[explain::Node], title: &str) -> Node {
        let is_titled = lines.iter().filter(|line| line.depth == 0).count() != 1;
        let title = Entry { text: title.to_owned(), kind: NodeKind::Note, location: None, depth: 0, end: 0 };
        let entry = |line: &explain::Node| Entry {
            text: line.text(),
            kind: line.kind,
            location: line.file_and_line(theory).map(|(file, line)| FileLine { file: file.to_owned(), line }),
            depth: line.depth + usize::from(is_titled),
            end: 0,
        };
        let mut entries: Vec<Entry> =
            is_titled.then_some(title).into_iter().chain(lines.iter().map(entry)).collect();
        for index in (0..entries.len()).rev() {
            let mut end = index + 1;
            while let Some(child) = entries.get(end).filter(|it| it.depth > entries[index].depth) {
                end = child.end;
            }
            entries[index].end = end;
        }
        Node { entries: entries.into(), index: 0 }
    }

    /// The tree of a proof that was just written. `is_complete` if that was for a complete check.
    pub(crate) fn of_document(theory: &Theory, document: String, is_complete: bool) -> Node {
        let mut reader = Reader::new(document).complete(is_complete);
        while let Ok(Some(_)) = reader.read_record(theory) {}
        let proof = reader.take_document().proof;
        let title = format!("The proof of {}.", counted(proof.claims.len(), "answer"));
        Node::root(theory, &explain::outline(theory, &proof), &title)
    }

    fn entry(&self) -> &Entry {
        &self.entries[self.index]
    }

    fn at(&self, index: usize) -> Node {
        Node { entries: self.entries.clone(), index }
    }

    /// A sentence, as the text of an explanation has it.
    pub fn text(&self) -> &str {
        &self.entry().text
    }

    pub fn kind(&self) -> NodeKind {
        self.entry().kind
    }

    pub fn location(&self) -> Option<&FileLine> {
        self.entry().location.as_ref()
    }

    /// How many levels it is below the root.
    pub fn depth(&self) -> usize {
        self.entry().depth
    }

    pub fn children(&self) -> impl Iterator<Item = Node> {
        let within = |index: usize| Some(index).filter(|index| *index < self.entry().end);
        std::iter::successors(within(self.index + 1), move |child| within(self.entries[*child].end))
            .map(|child| self.at(child))
    }

    /// Itself and all that is under it, from the top down.
    pub fn preorder(&self) -> impl Iterator<Item = Node> {
        (self.index..self.entry().end).map(|index| self.at(index))
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list()
            .entries(self.entries[self.index..self.entry().end].iter().map(|it| (it.depth, &it.text)))
            .finish()
    }
}
