//! Where each part of a statement's terms stands in the source.

use std::ops::Range;

use crate::syntax::Span;
use crate::term::Term;

/// A tree beside the terms of one statement. A term that was not written out in place is a leaf.
#[derive(Default)]
pub(super) struct Places {
    nodes: Vec<(Span, Range<u32>)>,
    parts: Vec<u32>,
}

impl Places {
    pub fn add(&mut self, span: Span, parts: impl IntoIterator<Item = u32>) -> u32 {
        let first = self.parts.len() as u32;
        self.parts.extend(parts);
        self.nodes.push((span, first..self.parts.len() as u32));
        self.nodes.len() as u32 - 1
    }

    pub fn span(&self, place: u32) -> Span {
        self.nodes[place as usize].0
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.parts.clear();
    }
}

/// A term with its place.
#[derive(Clone, Copy)]
pub struct Located<'a> {
    pub term: &'a Term,
    pub(super) place: u32,
    pub(super) places: &'a Places,
}

impl<'a> Located<'a> {
    pub fn span(self) -> Span {
        self.places.span(self.place)
    }

    /// The same place, for a term of the same shape.
    pub fn with<'b>(self, term: &'b Term) -> Located<'b>
    where
        'a: 'b,
    {
        Located { term, ..self }
    }

    /// The arguments of a compound.
    pub fn arguments(self) -> impl DoubleEndedIterator<Item = Located<'a>> {
        let range = &self.places.nodes[self.place as usize].1;
        let parts = &self.places.parts[range.start as usize..range.end as usize];
        self.term.args().iter().enumerate().map(move |(index, term)| Located {
            term,
            place: parts.get(index).copied().unwrap_or(self.place),
            places: self.places,
        })
    }
}
