//! The machine word: a three-bit tag under an address, an atom or a small integer.
//!
//! Every word of the heap is a cell, the halves of a float included, so the collector needs no
//! layout information. An unbound variable is a cell that points to itself.

use kernel::term::Atom;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(pub u64);

pub mod tag {
    pub const REFERENCE: u64 = 0;
    /// A variable followed by its attributes: its solver variable, and the goals that wait for it.
    pub const ATTRIBUTED: u64 = 1;
    /// Points to a functor, followed by the arguments.
    pub const STRUCTURE: u64 = 2;
    /// Points to a head and a tail.
    pub const LIST: u64 = 3;
    /// Points to two integers, the halves of the bits.
    pub const FLOAT: u64 = 4;
    /// The index of a string or a large integer in a side table.
    pub const BLOB: u64 = 5;
    /// A name and an arity: an atom if that is 0, otherwise a functor.
    pub const NAME: u64 = 6;
    /// All ones, so that one test finds whether two cells are both integers.
    pub const INT: u64 = 7;
}

/// A name that no atom has.
const FORWARDED: u32 = u32::MAX;

impl Cell {
    pub const NIL: Cell = Cell::atom(Atom::NIL);
    pub const TRUE: Cell = Cell::atom(Atom::TRUE);
    pub const LIST_FUNCTOR: Cell = Cell::functor(Atom::DOT, 2);
    pub const MAX_ARITY: usize = (1 << 29) - 1;

    #[inline(always)]
    pub const fn pointer(tag: u64, address: usize) -> Cell {
        Cell((address as u64) << 3 | tag)
    }

    #[inline(always)]
    pub const fn reference(address: usize) -> Cell {
        Cell::pointer(tag::REFERENCE, address)
    }

    pub const fn atom(atom: Atom) -> Cell {
        Cell::functor(atom, 0)
    }

    pub const fn functor(name: Atom, arity: usize) -> Cell {
        Cell((name.index() as u64) << 32 | (arity as u64) << 3 | tag::NAME)
    }

    /// An integer known to fit 61 bits, such as a length. `Heap::integer` takes any.
    #[inline(always)]
    pub const fn small(value: i64) -> Cell {
        Cell((value << 3).cast_unsigned() | tag::INT)
    }

    #[inline(always)]
    pub const fn try_small(value: i64) -> Option<Cell> {
        if value << 3 >> 3 == value { Some(Cell::small(value)) } else { None }
    }

    /// Stands in for a variable while a term is copied.
    pub const fn forwarded(address: usize) -> Cell {
        Cell::functor(Atom::from_index(FORWARDED), address)
    }

    pub fn as_forwarded(self) -> Option<usize> {
        (self.tag() == tag::NAME && self.name().index() == FORWARDED).then(|| self.arity())
    }

    #[inline(always)]
    pub const fn tag(self) -> u64 {
        self.0 & 7
    }

    #[inline(always)]
    pub const fn address(self) -> usize {
        (self.0 >> 3) as usize
    }

    #[inline(always)]
    pub const fn is_pointer(self) -> bool {
        self.tag() <= tag::FLOAT
    }

    /// Whether it is an atom or functor whose name may be freed.
    #[inline(always)]
    pub const fn has_leased_name(self) -> bool {
        self.tag() == tag::NAME && self.name().was_leased()
    }

    /// The name of an atom or functor.
    #[inline(always)]
    pub const fn name(self) -> Atom {
        Atom::from_index((self.0 >> 32) as u32)
    }

    /// The arity of an atom or functor.
    #[inline(always)]
    pub const fn arity(self) -> usize {
        (self.0 as u32 >> 3) as usize
    }

    // The tests below are for cells that have been dereferenced.

    #[inline(always)]
    pub const fn is_var(self) -> bool {
        self.0 & 6 == 0
    }

    #[inline(always)]
    pub const fn is_attributed(self) -> bool {
        self.tag() == tag::ATTRIBUTED
    }

    #[inline(always)]
    pub const fn is_compound(self) -> bool {
        self.0 & 6 == 2
    }

    #[inline(always)]
    pub const fn is_cons(self) -> bool {
        self.tag() == tag::LIST
    }

    #[inline(always)]
    pub const fn is_atomic(self) -> bool {
        self.0 & 4 != 0
    }

    #[inline(always)]
    pub const fn as_small(self) -> Option<i64> {
        if self.tag() == tag::INT { Some(self.value()) } else { None }
    }

    #[inline(always)]
    pub const fn as_atom(self) -> Option<Atom> {
        if self.tag() == tag::NAME { Some(self.name()) } else { None }
    }

    #[inline(always)]
    pub const fn value(self) -> i64 {
        self.0.cast_signed() >> 3
    }

    #[inline(always)]
    pub const fn both_small(self, other: Cell) -> bool {
        self.0 & other.0 & 7 == tag::INT
    }
}

impl From<Atom> for Cell {
    fn from(atom: Atom) -> Cell {
        Cell::atom(atom)
    }
}
