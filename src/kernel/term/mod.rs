//! Immutable terms, shared by every part.
//!
//! A compound is reference counted and caches its hash, its groundness and its size as a tree, so a
//! term is cheap to clone and to use as a key. Terms may be very deep and may share subterms, so
//! nothing here recurses, and each traversal visits a large shared subterm once.

mod atom;
mod atom_table;
mod compound;
mod interner;
mod list;
mod number;
mod order;
mod traverse;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use atom::Atom;
pub use atom_table::{Lease, Name};
pub use compound::{Arguments, Compound};
pub use dashu_int::IBig;
pub use dashu_ratio::RBig;
pub use interner::{Interner, Recent};
pub use list::ListItems;
pub use number::{Number, decimal_text, ratio_text, ratio_words};
pub use traverse::Rewrite;

/// A term of either notation. A list is nested `'.'/2` ending in the atom `[]`.
#[derive(Clone)]
pub enum Term {
    /// A variable, numbered within its clause, answer or document.
    Var(u32),
    Atom(Atom),
    Int(i64),
    /// An integer that does not fit `Int`. Build it with `Term::from`.
    Big(Rc<IBig>),
    /// A rational number that is no integer. Build it with `Number::from`.
    Ratio(Rc<RBig>),
    Float(f64),
    /// A Prolog string.
    Str(Rc<String>),
    Compound(Compound),
}

impl Term {
    pub const NIL: Term = Term::Atom(Atom::NIL);
    pub const TRUE: Term = Term::Atom(Atom::TRUE);

    pub fn atom(name: &str) -> Term {
        Term::Atom(Atom::new(name))
    }

    pub fn string(text: impl Into<String>) -> Term {
        Term::Str(Rc::new(text.into()))
    }

    /// `name(arguments...)`, or the atom `name` when there are no arguments.
    pub fn compound(name: impl Into<Atom>, arguments: impl IntoIterator<Item = Term>) -> Term {
        Term::assemble(name.into(), &mut arguments.into_iter())
    }

    /// Not generic, since there are hundreds of callers.
    fn assemble(name: Atom, arguments: &mut dyn Iterator<Item = Term>) -> Term {
        // Collecting would round the room up to a power of two.
        let mut collected = Arguments::with_capacity(arguments.size_hint().0);
        collected.extend(arguments);
        if collected.is_empty() { Term::Atom(name) } else { Term::Compound(Compound::new(name, collected)) }
    }

    /// The name and arguments of an atom or compound.
    pub fn callable(&self) -> Option<(Atom, &[Term])> {
        match self {
            Term::Atom(name) => Some((*name, &[])),
            Term::Compound(compound) => Some((compound.name(), compound.args())),
            _ => None,
        }
    }

    /// `callable` with the name as text, for matching against patterns such as `("is", [x, y])`.
    pub fn parts(&self) -> Option<(&'static str, &[Term])> {
        self.callable().map(|(name, args)| (name.name(), args))
    }

    /// The arguments of a compound; none for anything else.
    pub fn args(&self) -> &[Term] {
        match self {
            Term::Compound(compound) => compound.args(),
            _ => &[],
        }
    }

    pub fn as_atom(&self) -> Option<Atom> {
        if let Term::Atom(atom) = self { Some(*atom) } else { None }
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Term::Int(value) = self { Some(*value) } else { None }
    }

    pub fn as_number(&self) -> Option<Number> {
        match self {
            Term::Int(value) => Some(Number::Int(*value)),
            Term::Big(value) => Some(Number::Big(value.clone())),
            Term::Ratio(value) => Some(Number::Ratio(value.clone())),
            Term::Float(value) => Some(Number::Float(*value)),
            _ => None,
        }
    }

    pub fn is_var(&self) -> bool {
        matches!(self, Term::Var(_))
    }

    pub fn is_ground(&self) -> bool {
        match self {
            Term::Var(_) => false,
            Term::Compound(compound) => compound.is_ground(),
            _ => true,
        }
    }

    /// The number of nodes when written out in full, saturating at `u32::MAX`.
    pub fn size(&self) -> u32 {
        if let Term::Compound(compound) = self { compound.size() } else { 1 }
    }

    /// About how much memory it takes. What it shares is counted each time, so the caller says how many nodes
    /// there can really be.
    pub fn estimated_bytes(&self, most_nodes: usize) -> usize {
        // A list has two nodes for each cell.
        (self.size() as usize).min(most_nodes) * (Compound::BYTES / 2)
    }

    /// Whether it, or any subterm, passes the test.
    pub fn holds(&self, mut test: impl FnMut(&Term) -> bool) -> bool {
        let mut found = false;
        self.walk(|subterm| {
            found = found || test(subterm);
            !found
        });
        found
    }

    /// Whether an atom or compound with one of these names occurs in it.
    pub fn holds_name(&self, names: &[&str]) -> bool {
        self.holds(|subterm| subterm.callable().is_some_and(|(name, _)| names.contains(&&*name.text())))
    }

    /// A structural hash, in constant time for compounds.
    pub fn fingerprint(&self) -> u64 {
        use std::hash::BuildHasher;
        match self {
            Term::Compound(compound) => compound.fingerprint(),
            Term::Var(number) => compound::mix(1, u64::from(*number)),
            Term::Atom(atom) => compound::mix(2, u64::from(atom.index())),
            Term::Int(value) => compound::mix(3, value.cast_unsigned()),
            Term::Float(value) => compound::mix(4, value.to_bits()),
            Term::Big(value) => rustc_hash::FxBuildHasher.hash_one(value),
            Term::Ratio(value) => rustc_hash::FxBuildHasher.hash_one(value),
            Term::Str(text) => rustc_hash::FxBuildHasher.hash_one(text),
        }
    }
}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}

impl From<Atom> for Term {
    fn from(atom: Atom) -> Term {
        Term::Atom(atom)
    }
}

impl From<i64> for Term {
    fn from(value: i64) -> Term {
        Term::Int(value)
    }
}

impl From<IBig> for Term {
    fn from(value: IBig) -> Term {
        Number::from(value).into()
    }
}

impl From<Number> for Term {
    fn from(number: Number) -> Term {
        match number {
            Number::Int(value) => Term::Int(value),
            Number::Big(value) => Term::Big(value),
            Number::Ratio(value) => Term::Ratio(value),
            Number::Float(value) => Term::Float(value),
        }
    }
}

/// Shows the first few hundred nodes, without operators or quotes.
impl fmt::Debug for Term {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pending: Vec<Result<&Term, &str>> = vec![Ok(self)];
        for _ in 0..1000 {
            match pending.pop() {
                None => return Ok(()),
                Some(Err(punctuation)) => out.write_str(punctuation)?,
                Some(Ok(Term::Var(number))) => write!(out, "_{number}")?,
                Some(Ok(Term::Atom(atom))) => write!(out, "{atom}")?,
                Some(Ok(Term::Int(value))) => write!(out, "{value}")?,
                Some(Ok(Term::Big(value))) => write!(out, "{value}")?,
                Some(Ok(Term::Ratio(value))) => out.write_str(&ratio_text(value))?,
                Some(Ok(Term::Float(value))) => write!(out, "{value:?}")?,
                Some(Ok(Term::Str(text))) => write!(out, "{text:?}")?,
                Some(Ok(Term::Compound(compound))) => {
                    write!(out, "{}(", compound.name())?;
                    for (place, argument) in compound.args().iter().rev().enumerate() {
                        pending.extend([Err(if place == 0 { ")" } else { ", " }), Ok(argument)]);
                    }
                }
            }
        }
        out.write_str("...")
    }
}
