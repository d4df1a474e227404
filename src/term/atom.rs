//! Atoms: names interned once for the whole process, so that one is a 32-bit number.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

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

const PREDEFINED: [&str; 8] = ["[]", ".", "true", ",", ":", "user", "system", "rules"];
const FIRST_SHELF_BITS: u32 = 10;
const BYTES_PER_ENTRY: usize = 64;

/// Names by index. Each shelf is twice the one before and never moves, so reading takes no lock.
static SHELVES: [OnceLock<Box<[OnceLock<&str>]>>; 23] = [const { OnceLock::new() }; 23];
static BYTES: AtomicUsize = AtomicUsize::new(0);
static INDEXES: LazyLock<Mutex<FxHashMap<&str, Atom>>> =
    LazyLock::new(|| Mutex::new(PREDEFINED.into_iter().zip((0..).map(Atom)).collect()));

fn slot(index: u32) -> &'static OnceLock<&'static str> {
    let position = u64::from(index) + (1 << FIRST_SHELF_BITS);
    let bits = position.ilog2();
    let shelf = SHELVES[(bits - FIRST_SHELF_BITS) as usize]
        .get_or_init(|| (0..1_u64 << bits).map(|_| OnceLock::new()).collect());
    &shelf[(position - (1 << bits)) as usize]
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

    pub fn new(name: &str) -> Atom {
        let mut indexes = INDEXES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(atom) = indexes.get(name) {
            return *atom;
        }
        let atom = Atom(indexes.len() as u32);
        BYTES.fetch_add(name.len() + BYTES_PER_ENTRY, Ordering::Relaxed);
        indexes.insert(slot(atom.0).get_or_init(|| Box::leak(name.into())), atom);
        atom
    }

    pub fn name(self) -> &'static str {
        match PREDEFINED.get(self.0 as usize) {
            Some(name) => name,
            None => slot(self.0).get().copied().unwrap_or_default(),
        }
    }

    pub const fn index(self) -> u32 {
        self.0
    }

    pub(crate) const fn from_index(index: u32) -> Atom {
        Atom(index)
    }

    /// The memory that all atoms take. Atoms are never freed, so a run is charged for its growth.
    pub fn table_bytes() -> usize {
        BYTES.load(Ordering::Relaxed)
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
        if self == other { std::cmp::Ordering::Equal } else { self.name().cmp(other.name()) }
    }
}

impl PartialOrd for Atom {
    fn partial_cmp(&self, other: &Atom) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl fmt::Debug for Atom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}", self.name())
    }
}
