//! The table of the process's atoms.
//!
//! An atom that is lasting from the start has its name on a shelf, where reading takes no lock. A leased
//! one has a slot that counts its leases. Keeping it leaves it in its slot, so its number never changes.

use std::borrow::Borrow;
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::Atom;

/// The numbers from here up are those of slots.
pub(super) const FIRST_LEASED: u32 = 1 << 31;

const PREDEFINED: [&str; 8] = ["[]", ".", "true", ",", ":", "user", "system", "rules"];
const FIRST_SHELF_BITS: u32 = 10;
const BYTES_PER_ENTRY: usize = 96;

/// Names by number. Each shelf is twice the one before and never moves.
static SHELVES: [OnceLock<Box<[OnceLock<&str>]>>; 22] = [const { OnceLock::new() }; 22];
static TABLE: LazyLock<Mutex<Table>> = LazyLock::new(|| {
    let atoms = PREDEFINED.into_iter().map(Name::Kept).zip((0..).map(Atom::from_index)).collect();
    Mutex::new(Table { atoms, shelved: PREDEFINED.len() as u32, slots: Vec::new(), vacant: Vec::new() })
});

thread_local! {
    static KEPT_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// The text of an atom. It stays valid if the atom is freed.
#[derive(Clone, Debug)]
pub enum Name {
    Kept(&'static str),
    Leased(Arc<str>),
}

impl std::ops::Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Name::Kept(name) => name,
            Name::Leased(name) => name,
        }
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Name) -> bool {
        **self == **other
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        str::hash(self, state);
    }
}

/// Stops an atom from being freed.
#[derive(Debug)]
pub struct Lease {
    atom: Atom,
    name: Arc<str>,
}

impl Lease {
    pub fn atom(&self) -> Atom {
        self.atom
    }

    #[inline]
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        table().release(self.atom);
    }
}

struct Table {
    atoms: FxHashMap<Name, Atom>,
    shelved: u32,
    slots: Vec<Slot>,
    vacant: Vec<Atom>,
}

struct Slot {
    name: Name,
    leases: usize,
}

impl Slot {
    const VACANT: Slot = Slot { name: Name::Kept(""), leases: 0 };
}

fn table() -> MutexGuard<'static, Table> {
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn shelf_place(index: u32) -> &'static OnceLock<&'static str> {
    let position = u64::from(index) + (1 << FIRST_SHELF_BITS);
    let bits = position.ilog2();
    let shelf = SHELVES[(bits - FIRST_SHELF_BITS) as usize]
        .get_or_init(|| (0..1_u64 << bits).map(|_| OnceLock::new()).collect());
    &shelf[(position - (1 << bits)) as usize]
}

fn leak(name: &str) -> &'static str {
    KEPT_BYTES.set(KEPT_BYTES.get().saturating_add(name.len() + BYTES_PER_ENTRY));
    Box::leak(name.into())
}

impl Table {
    fn slot(&mut self, atom: Atom) -> &mut Slot {
        &mut self.slots[(atom.index() - FIRST_LEASED) as usize]
    }

    fn keep(&mut self, atom: Atom) -> &'static str {
        let name = match &self.slot(atom).name {
            Name::Kept(name) => return name,
            Name::Leased(name) => leak(name),
        };
        self.slot(atom).name = Name::Kept(name);
        self.atoms.remove(name);
        self.atoms.insert(Name::Kept(name), atom);
        name
    }

    fn release(&mut self, atom: Atom) {
        let slot = self.slot(atom);
        slot.leases -= 1;
        if slot.leases == 0 && matches!(slot.name, Name::Leased(_)) {
            let freed = std::mem::replace(slot, Slot::VACANT);
            self.atoms.remove(&freed.name);
            self.vacant.push(atom);
        }
    }
}

pub(super) fn intern(name: &str) -> Atom {
    let mut table = table();
    if let Some(&atom) = table.atoms.get(name) {
        if atom.was_leased() {
            table.keep(atom);
        }
        return atom;
    }
    let atom = Atom::from_index(table.shelved);
    table.shelved += 1;
    table.atoms.insert(Name::Kept(shelf_place(atom.index()).get_or_init(|| leak(name))), atom);
    atom
}

pub(super) fn lease(name: &str) -> (Atom, Option<Lease>) {
    let mut table = table();
    let (atom, name) = match table.atoms.get_key_value(name) {
        Some((Name::Kept(_), atom)) => return (*atom, None),
        Some((Name::Leased(name), atom)) => (*atom, name.clone()),
        None => {
            let atom = table.vacant.pop().unwrap_or_else(|| {
                table.slots.push(Slot::VACANT);
                Atom::from_index(FIRST_LEASED + (table.slots.len() - 1) as u32)
            });
            let name: Arc<str> = name.into();
            table.slot(atom).name = Name::Leased(name.clone());
            table.atoms.insert(Name::Leased(name.clone()), atom);
            (atom, name)
        }
    };
    table.slot(atom).leases += 1;
    (atom, Some(Lease { atom, name }))
}

pub(super) fn keep(atom: Atom) -> &'static str {
    table().keep(atom)
}

pub(super) fn lasting_name(atom: Atom) -> &'static str {
    match PREDEFINED.get(atom.index() as usize) {
        Some(name) => name,
        None => shelf_place(atom.index()).get().copied().unwrap_or_default(),
    }
}

pub(super) fn leased_name(atom: Atom) -> Name {
    table().slot(atom).name.clone()
}

pub(super) fn take_kept_bytes() -> usize {
    KEPT_BYTES.take()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_known(name: &str) -> bool {
        table().atoms.contains_key(name)
    }

    #[test]
    fn an_atom_is_freed_with_its_last_lease() {
        let ((first, one), (second, other)) = (lease("leased twice"), lease("leased twice"));
        assert_eq!(first, second);
        drop(one);
        assert_eq!(&*first.text(), "leased twice");
        drop(other);
        assert!(!is_known("leased twice"));
    }

    #[test]
    fn a_kept_atom_outlives_its_lease_under_the_same_number() {
        let ways: [fn(Atom); 3] = [|it| _ = it.keep(), |it| _ = it.name(), |it| _ = Atom::new(&it.text())];
        for (number, keep) in ways.into_iter().enumerate() {
            let name = format!("kept in way {number}");
            let (atom, held) = lease(&name);
            keep(atom);
            drop(held);
            let (again, held) = lease(&name);
            assert_eq!((again, atom.name()), (atom, &*name));
            assert!(held.is_none());
        }
    }
}
