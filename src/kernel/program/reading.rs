//! What the loader tells whoever looks for mistakes. Nothing comes back, so a lint cannot change a program.

use super::{Clause, PredicateKey};
use crate::data::Options;
use crate::syntax::rules::Statement;
use crate::syntax::{FileId, Parsed, Span};
use crate::term::Atom;

pub type Observer<'a> = &'a mut dyn FnMut(Reading<'_>);

/// Something that the text shows and the loaded program does not.
pub enum Reading<'a> {
    /// A statement of the rule language, and the index of the first clause that it makes.
    Statement {
        statement: &'a Statement<'a>,
        first_clause: usize,
    },
    /// A Prolog clause, before its goals are resolved. `loaded` is its file, or the one that includes that.
    Clause {
        key: PredicateKey,
        clause: &'a Clause,
        span: Span,
        loaded: FileId,
        is_dynamic: bool,
    },
    /// A Prolog clause as it is written, and the variables that occur once in it.
    Singletons(&'a Parsed, &'a [(Atom, Span)]),
    /// `style_check(+singleton)` or `style_check(-singleton)`.
    ChecksSingletons(bool),
    Discontiguous(PredicateKey),
    Multifile(PredicateKey),
    /// A goal that may make a predicate which the text does not define.
    Creation(PredicateKey, Span),
    /// A table that is about to be read, which may yet fail.
    Table {
        file_name: &'a str,
        predicate: Option<Atom>,
        options: &'a Options,
    },
}
