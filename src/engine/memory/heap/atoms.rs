//! The atoms that a run has made, which the collector frees.
//!
//! The heap has one lease of each. A copy off the heap shares that lease, and a lease that is shared is
//! not given up, so the collector needs no list of the places where copies are kept.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use kernel::term::{Atom, Lease};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Heap;
use crate::engine::memory::cell::Cell;

/// Its entries in the heap's table and in the process's.
const BYTES_PER_LEASE: usize = 192;

#[derive(Default)]
pub struct Atoms {
    leases: FxHashMap<Atom, Held>,
    bytes: usize,
}

struct Held {
    lease: Rc<Lease>,
    /// It settles most comparisons without following two pointers to the name.
    rank: i64,
}

fn bytes(lease: &Lease) -> usize {
    BYTES_PER_LEASE + lease.name().len()
}

impl Atoms {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// The `prefix_rank` of an atom that is leased here.
    #[inline]
    pub(super) fn rank(&self, atom: Atom) -> Option<i64> {
        if atom.was_leased() { self.leases.get(&atom).map(|held| held.rank) } else { None }
    }

    /// Gives up the leases of those that are neither in use on the heap nor held by a copy.
    pub fn sweep(&mut self, in_use: &FxHashSet<Atom>) {
        let before = self.leases.len();
        self.leases.retain(|atom, Held { lease, .. }| {
            let is_needed = Rc::strong_count(lease) > 1 || in_use.contains(atom);
            if !is_needed {
                self.bytes -= bytes(lease);
            }
            is_needed
        });
        // The next sweep reads the whole table, however few are in it.
        self.leases.shrink_to(2 * before);
    }
}

/// What keeps alive the atoms of a term off the heap. It takes no part in comparing such terms.
#[derive(Clone, Debug, Default)]
pub struct Leases(Option<Rc<FxHashMap<Atom, Rc<Lease>>>>);

impl Leases {
    #[cold]
    pub fn add(&mut self, atoms: &Atoms, atom: Atom) {
        if let Some(Held { lease, .. }) = atoms.leases.get(&atom) {
            Rc::make_mut(self.0.get_or_insert_default()).entry(atom).or_insert_with(|| lease.clone());
        }
    }

    /// The atom of this name, which lasts as long as these do.
    pub fn lease(&mut self, name: &str) -> Atom {
        let (atom, lease) = Atom::lease(name);
        if let Some(lease) = lease {
            Rc::make_mut(self.0.get_or_insert_default()).insert(atom, Rc::new(lease));
        }
        atom
    }

    pub fn extend(&mut self, others: &Leases) {
        match (&mut self.0, &others.0) {
            (Some(own), Some(others)) => Rc::make_mut(own).extend(FxHashMap::clone(others)),
            (None, _) => self.clone_from(others),
            (_, None) => {}
        }
    }

    pub fn keep_for_good(&self) {
        self.0.iter().flat_map(|leases| leases.keys()).for_each(|atom| _ = atom.keep());
    }

    /// The name of any atom. One that is leased here is not kept for good by asking.
    pub fn name(&self, atom: Atom) -> &str {
        match self.0.as_ref().and_then(|leases| leases.get(&atom)) {
            Some(lease) => lease.name(),
            None => atom.name(),
        }
    }

    /// Without the atoms themselves, for which the heap is charged.
    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |leases| 96 + leases.len() * 32)
    }
}

impl PartialEq for Leases {
    fn eq(&self, _: &Leases) -> bool {
        true
    }
}

impl Eq for Leases {}

impl Hash for Leases {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Heap {
    /// A number that sorts as the start of the text does.
    pub fn prefix_rank(text: &str) -> i64 {
        let bytes = std::array::from_fn(|index| text.as_bytes().get(index).copied().unwrap_or(0));
        (u64::from_be_bytes(bytes) >> 1).cast_signed()
    }

    /// An atom that is freed once nothing refers to it.
    pub fn atom(&mut self, name: &str) -> Cell {
        let (atom, lease) = Atom::lease(name);
        if let Some(lease) = lease {
            self.hold(lease);
        }
        Cell::atom(atom)
    }

    /// Leaves it to the collector to say when an atom may be freed.
    pub fn hold(&mut self, lease: Lease) {
        self.note_work(lease.name().len() / size_of::<Cell>());
        self.atoms.leases.entry(lease.atom()).or_insert_with(|| {
            self.atoms.bytes += bytes(&lease);
            Held { rank: Heap::prefix_rank(lease.name()), lease: Rc::new(lease) }
        });
        self.collect_side_tables_if_due();
    }

    /// The name of an atom on the heap. Unlike `Atom::name`, this does not keep it for good.
    #[inline]
    pub fn name(&self, atom: Atom) -> &str {
        if atom.was_leased()
            && let Some(Held { lease, .. }) = self.atoms.leases.get(&atom)
        {
            return lease.name();
        }
        atom.name()
    }
}
