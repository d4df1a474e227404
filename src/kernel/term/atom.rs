//! Atoms: names interned for the whole process, so that one is a 32-bit number.
//!
//! Most are kept for good. One that a running program makes is only leased: it is freed, and its number
//! used again, when the last [`Lease`] of it is dropped. Whoever remembers an atom that came from a
//! machine's heap must hold a lease of it, or [`Atom::keep`] it.

use std::fmt;

use super::atom_table::{self, Lease, Name};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Atom(u32);

/// The atom with a literal name, looked up once for each place that uses it.
#[macro_export]
#[doc(hidden)]
macro_rules! atom {
    ($name:literal) => {{
        static ATOM: std::sync::OnceLock<$crate::term::Atom> = std::sync::OnceLock::new();
        *ATOM.get_or_init(|| $crate::term::Atom::new($name))
    }};
}

impl Atom {
    pub const NIL: Atom = Atom(0);
    /// The name of a list cell.
    pub const DOT: Atom = Atom(1);
    pub const TRUE: Atom = Atom(2);
    pub const COMMA: Atom = Atom(3);
    pub const COLON: Atom = Atom(4);
    /// The module of the program's own predicates.
    pub const USER: Atom = Atom(5);
    /// The module of Prolog's builtins.
    pub const SYSTEM: Atom = Atom(6);
    /// The module of the rule language's primitives.
    pub const RULES: Atom = Atom(7);

    /// An atom that is kept for good.
    pub fn new(name: &str) -> Atom {
        atom_table::intern(name)
    }

    /// An atom that lasts as long as its lease. There is no lease if it is kept for good already.
    pub fn lease(name: &str) -> (Atom, Option<Lease>) {
        atom_table::lease(name)
    }

    /// Whether it began as a leased atom. It may have been kept since.
    #[inline(always)]
    pub const fn was_leased(self) -> bool {
        self.0 >= atom_table::FIRST_LEASED
    }

    /// Keeps it for good.
    #[inline]
    pub fn keep(self) -> Atom {
        if self.was_leased() {
            atom_table::keep(self);
        }
        self
    }

    /// Keeps the atom for good, since the name lasts for good. `text` does not.
    #[inline]
    pub fn name(self) -> &'static str {
        if self.was_leased() { atom_table::keep(self) } else { atom_table::lasting_name(self) }
    }

    #[inline]
    pub fn text(self) -> Name {
        if self.was_leased() { atom_table::leased_name(self) } else { Name::Kept(self.name()) }
    }

    #[inline]
    pub const fn index(self) -> u32 {
        self.0
    }

    #[inline]
    pub const fn from_index(index: u32) -> Atom {
        Atom(index)
    }

    /// The memory of the atoms that this thread has kept for good since the last call.
    pub fn take_kept_bytes() -> usize {
        atom_table::take_kept_bytes()
    }
}

impl From<&str> for Atom {
    fn from(name: &str) -> Atom {
        Atom::new(name)
    }
}

/// By code point.
impl Ord for Atom {
    fn cmp(&self, other: &Atom) -> std::cmp::Ordering {
        if self == other {
            std::cmp::Ordering::Equal
        } else if self.was_leased() || other.was_leased() {
            str::cmp(&self.text(), &other.text())
        } else {
            self.name().cmp(other.name())
        }
    }
}

impl PartialOrd for Atom {
    fn partial_cmp(&self, other: &Atom) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text())
    }
}

impl fmt::Debug for Atom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", &*self.text())
    }
}
