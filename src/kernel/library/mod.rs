//! The bundled predicates, as data: their Prolog source, and a catalog read from its `%!` comments.
//!
//! ```text
//! %! maplist(1:Goal, ?List) is clauses
//! %  Goal holds for each item of List.
//! ```
//!
//! A predicate with such a header is public. If its file has no clauses for it, it is native.
//! Names that start with `$` and that no file defines are natives of `system`.
//!
//! Several headers may share the summary below them. A name may be symbolic or quoted, `//` after
//! the arguments marks a grammar rule, and a last word may mark the predicate: `iso` protects it,
//! and `constraint`, `labeling` and `domain` say what it does with the integer solver.
//!
//! `:- guard(Head, Check).` runs Check, for its errors alone, before the clauses of Head. Proofs cite
//! those clauses and the checker reads them as logic, so the check is not one of them. If Check looks at
//! one argument only, it is skipped where that has the functor of some clause's head, and costs nothing.
//!
//! `:- retired(Name/Arity, Count).` says that the first Count clauses are never run. Stored proofs cite them, and
//! a claim that rests on one is an obligation until a rerun has found it.

pub mod characters;
mod header;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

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
    /// It only writes, or picks a way through library clauses: `builtin` if its final values allow it to
    /// have succeeded, otherwise `assumed`.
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

/// What a predicate does with the integer solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolverUse {
    Constraint,
    Labeling,
    /// It reads or computes domains, and restricts none.
    Domain,
}

#[derive(Debug)]
pub struct Entry {
    pub module: Atom,
    pub name: Atom,
    pub arguments: Vec<MetaArgument>,
    pub evidence: Evidence,
    /// Marked `iso`: a program cannot define it.
    pub protected: bool,
    pub solver_use: Option<SolverUse>,
    pub template: &'static str,
    pub summary: String,
    /// The index in `FILES` of the file that has its header, and its clauses if there are any.
    pub file: usize,
}

impl Entry {
    pub fn arity(&self) -> u32 {
        self.arguments.len() as u32
    }

    pub fn is_constraint(&self) -> bool {
        self.solver_use == Some(SolverUse::Constraint)
    }

    /// Whether the manual and the editor show it. A `$` name has a header only for its evidence.
    pub fn is_documented(&self) -> bool {
        !self.name.name().starts_with('$') && self.module.name() != "trace"
    }
}

/// One file of the library. A module may have several.
pub struct File {
    pub name: &'static str,
    pub module: &'static str,
    pub title: &'static str,
    pub text: &'static str,
}

macro_rules! files {
    ($($name:literal in $module:literal: $title:literal,)*) => {
        &[$(File { name: $name, module: $module, title: $title, text: include_str!(concat!($name, ".pl")) }),*]
    };
}

pub static FILES: &[File] = files! {
    "control" in "system": "Control",
    "terms" in "system": "Terms",
    "numbers" in "system": "Arithmetic",
    "sorting" in "system": "Length and sorting",
    "solutions" in "system": "Solutions and repetition",
    "database" in "system": "The database",
    "text" in "system": "Atoms and strings",
    "writing" in "system": "Writing",
    "reading" in "system": "Reading",
    "streams" in "system": "Streams",
    "files" in "system": "Files",
    "flags" in "system": "Operators and flags",
    "state" in "system": "Mutable state",
    "timing" in "system": "Time and statistics",
    "date" in "date": "Dates",
    "bounds" in "bounded": "Bounds on one goal",
    "toplevel" in "toplevel": "Scripts and the top level",
    "grammar" in "system": "Grammar rules",
    "lists" in "lists": "Lists",
    "apply" in "apply": "Applying goals to lists",
    "pairs" in "pairs": "Pairs",
    "ordsets" in "ordsets": "Ordered sets",
    "assoc" in "assoc": "Association lists",
    "yall" in "yall": "Lambda expressions",
    "aggregate" in "aggregate": "Aggregation",
    "solution_sequences" in "solution_sequences": "Solution sequences",
    "dcg_basics" in "dcg_basics": "Basic grammar rules",
    "csv" in "csv": "Comma-separated values",
    "charsio" in "charsio": "Codes as streams",
    "memfile" in "memfile": "Files without a name",
    "coroutines" in "coroutines": "Coroutines",
    "tabling" in "tabling": "Tabling",
    "ugraphs" in "ugraphs": "Graphs",
    "heaps" in "heaps": "Heaps",
    "rbtrees" in "rbtrees": "Trees with the interface of red-black trees",
    "nb_set" in "nb_set": "Sets that backtracking keeps",
    "hashtable" in "hashtable": "Tables that change in place",
    "backcomp" in "backcomp": "Older names",
    "quintus" in "quintus": "Functions as predicates",
    "reif" in "reif": "Conditions as values",
    "occurs" in "occurs": "Subterms",
    "varnumbers" in "varnumbers": "Numbered variables",
    "words" in "porter_stem": "Words and stems",
    "concurrency" in "thread": "Concurrent goals, run in turn",
    "loading" in "system": "Loading",
    "expansion" in "system": "Expansion",
    "record" in "system": "Records",
    "modules" in "system": "Modules",
    "consulting" in "system": "Consulting",
    "gensym" in "gensym": "Fresh atoms",
    "option" in "option": "Options",
    "error" in "error": "Errors and types",
    "random" in "random": "Random numbers",
    "listing" in "listing": "Listing clauses",
    "messages" in "messages": "Messages and debugging",
    "plunit" in "plunit": "Unit tests",
    "clpfd" in "clpfd": "Integer constraints",
    "clpb" in "clpb": "Boolean constraints",
    "rules" in "rules": "Primitives of the rule language",
    "trace" in "trace": "Tracing",
};

struct Catalog {
    entries: Vec<Entry>,
    /// By name and arity, and whether the module is `rules`, whose names are apart from Prolog's.
    indexes: FxHashMap<(Atom, u32, bool), usize>,
}

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let entries: Vec<Entry> = (0..FILES.len()).flat_map(header::read_entries).collect();
    let key = |entry: &Entry| (entry.name, entry.arity(), entry.module == Atom::RULES);
    let indexes = entries.iter().map(key).zip(0..).collect();
    Catalog { entries, indexes }
});

fn find(name: Atom, arity: u32, in_rules: bool) -> Option<&'static Entry> {
    CATALOG.indexes.get(&(name, arity, in_rules)).map(|index| &CATALOG.entries[*index])
}

/// The public Prolog predicate of this name, in whichever module.
pub fn public(name: Atom, arity: u32) -> Option<&'static Entry> {
    find(name, arity, false)
}

/// The entry of a public predicate of `module`, which may be `rules`.
pub fn entry(module: Atom, name: Atom, arity: u32) -> Option<&'static Entry> {
    find(name, arity, module == Atom::RULES).filter(|entry| entry.module == module)
}

/// In the order of `FILES`, and of the headers in each.
pub fn entries() -> &'static [Entry] {
    &CATALOG.entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_header_reads_and_has_a_summary() {
        for (index, file) in FILES.iter().enumerate() {
            for line in file.text.lines().filter_map(|line| line.strip_prefix("%!")) {
                assert!(header::read(line, index).is_some(), "{}: {line}", file.title);
            }
        }
        for entry in entries() {
            assert!(!entry.summary.is_empty(), "{} has no summary", entry.template);
        }
    }

    #[test]
    fn no_predicate_has_two_headers() {
        for listed in entries() {
            let found = entry(listed.module, listed.name, listed.arity());
            assert!(found.is_some_and(|found| std::ptr::eq(found, listed)), "{}", listed.template);
        }
    }

    #[test]
    fn an_entry_belongs_to_one_module() {
        let name = Atom::new("must_be");
        assert_eq!(public(name, 2).map(|entry| entry.module.name()), Some("error"));
        assert!(entry(Atom::SYSTEM, name, 2).is_none());
        assert!(public(name, 3).is_none());
    }
}
