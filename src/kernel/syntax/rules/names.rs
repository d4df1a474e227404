//! What a name means: a variable, a compound, or another spelling of one.

use std::cell::Cell;
use std::hash::BuildHasher;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::atom;
use crate::syntax::{Diagnostic, Span, Variable};
use crate::term::{Atom, Term};

const RECENT_NAMES: usize = 512;

thread_local! {
    static RECENT: [Cell<(&'static str, Atom)>; RECENT_NAMES] =
        const { [const { Cell::new(("[]", Atom::NIL)) }; RECENT_NAMES] };
}

/// `Atom::new`, sparing the lock and the large table for a name that the text has just used.
pub(super) fn intern(name: &str) -> Atom {
    RECENT.with(|recent| {
        let slot = &recent[FxBuildHasher.hash_one(name) as usize % RECENT_NAMES];
        if slot.get().0 != name {
            let atom = Atom::new(name);
            slot.set((atom.name(), atom));
        }
        slot.get().1
    })
}

pub(super) fn is_variable(name: &str) -> bool {
    name.starts_with(|first: char| first == '_' || first.is_uppercase())
}

/// The short spelling of a name that Python reserves.
pub(super) fn short_spelling(name: &str) -> &str {
    match name {
        "is_" | "not_" | "and_" | "or_" => &name[..name.len() - 1],
        _ => name,
    }
}

/// The atom that a name without quotes or arguments stands for. As a closure, `is_` is still `is`.
pub(super) fn bare(name: Atom) -> Atom {
    if name.name().ends_with('_') { intern(short_spelling(name.name())) } else { name }
}

/// The name of the call that `name(` opens.
pub(super) fn callee(name: &str, span: Span) -> Result<Atom, Diagnostic> {
    if is_variable(name) {
        let help = format!("start the name with a small letter, or write struct('{name}', ...)");
        return Err(Diagnostic::error(format!("`{name}` is a variable, so it cannot take arguments"), span)
            .with_help(help));
    }
    Ok(intern(short_spelling(name)))
}

/// Whether `name(A, B, C)` stands for `name(name(A, B), C)`.
pub(super) fn is_connective(name: Atom) -> bool {
    name == atom!("and") || name == atom!("or")
}

/// The term that `name(arguments...)` stands for.
pub(super) fn call(
    name: Atom,
    mut arguments: impl ExactSizeIterator<Item = Term>,
    span: Span,
) -> Result<Term, Diagnostic> {
    if name == atom!("struct") {
        let Some(Term::Atom(name)) = arguments.next() else {
            return Err(Diagnostic::error("the first argument of `struct` must be a name in quotes", span)
                .with_help("for example struct('any name', X, Y)"));
        };
        return Ok(Term::compound(name, arguments));
    }
    if arguments.len() > 2 && is_connective(name) {
        return Ok(arguments.reduce(|left, right| Term::compound(name, [left, right])).unwrap_or(Term::TRUE));
    }
    Ok(Term::compound(name, arguments))
}

/// The variables of a whole text, numbered in order of first appearance.
#[derive(Default)]
pub struct VariableTable {
    numbers: FxHashMap<Atom, u32>,
    pub(super) all: Vec<Variable>,
}

impl VariableTable {
    pub(super) fn named(&mut self, name: Atom) -> Term {
        let fresh = self.all.len() as u32;
        let anonymous = name == atom!("_");
        let number = if anonymous { fresh } else { *self.numbers.entry(name).or_insert(fresh) };
        if number == fresh {
            self.all.push(Variable { name, anonymous });
        }
        Term::Var(number)
    }

    /// Renumbers the terms of one clause from 0, and names its anonymous variables `_0`, `_1`, ...
    pub(crate) fn localise(&self, terms: &mut [Term]) -> Vec<Variable> {
        let mut numbers = IndexSet::with_hasher(FxBuildHasher);
        for term in terms {
            term.walk(|part| {
                if let Term::Var(number) = part {
                    numbers.insert(*number);
                }
                !part.is_ground()
            });
            if numbers.iter().zip(0..).any(|(global, local)| *global != local) {
                *term = term.substitute(|number| Term::Var(numbers.insert_full(number).0 as u32));
            }
        }
        let mut variables: Vec<Variable> = numbers.iter().map(|number| self.all[*number as usize]).collect();
        if variables.iter().any(|variable| variable.anonymous) {
            let taken: FxHashSet<Atom> = variables.iter().map(|variable| variable.name).collect();
            let free =
                (0_u32..).map(|index| Atom::new(&format!("_{index}"))).filter(|name| !taken.contains(name));
            for (variable, name) in variables.iter_mut().filter(|variable| variable.anonymous).zip(free) {
                variable.name = name;
            }
        }
        variables
    }
}
