//! The bundled predicates, as data: their Prolog source, and a catalog read from its `%!` comments.
//!
//! ```text
//! %! maplist(1:Goal, ?List) is clauses
//! %  Goal holds for each item of List.
//! ```
//!
//! A predicate with such a header is public. If its file has no clauses for it, it is native.
//! Names that start with `$` and that no file defines are natives of `system`.

use crate::term::Atom;

/// How a call of a public predicate stands in a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// By its clauses, as `library` steps. Private helpers are like this too.
    Clauses,
    /// A control construct.
    Control,
    /// One `builtin` step, which the checker recomputes.
    Recomputed,
    /// `builtin` if it can be recomputed on the final values, otherwise `assumed`.
    Timed,
    /// One `builtin` step that holds whatever its arguments are.
    Trivial,
    Collected,
    Assumed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MetaArgument {
    Plain,
    /// `N:Name`: called with N more arguments.
    Closure(u8),
    /// `^:Name`: a goal under `Var^`.
    Existential,
    /// `//:Name`: a grammar body.
    Grammar,
    /// `::Name`: a clause, head or indicator.
    ModuleSensitive,
}

#[derive(Debug)]
pub struct Entry {
    pub module: Atom,
    pub name: Atom,
    pub arguments: Vec<MetaArgument>,
    pub evidence: Evidence,
    /// Marked `iso`: a program cannot define it.
    pub protected: bool,
    pub template: &'static str,
    pub summary: String,
}

/// One file of the library. A module may have several.
pub struct File {
    pub module: &'static str,
    pub title: &'static str,
    pub text: &'static str,
}

pub const FILES: &[File] = &[];

/// The public Prolog predicate of this name, in whichever module.
pub fn public(_name: Atom, _arity: u32) -> Option<&'static Entry> {
    todo!()
}

/// The entry of a public predicate of `module`, which may be `rules`.
pub fn entry(_module: Atom, _name: Atom, _arity: u32) -> Option<&'static Entry> {
    todo!()
}

pub fn entries() -> &'static [Entry] {
    todo!()
}
