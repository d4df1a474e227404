//! A hash index over things that are numbered and kept elsewhere, by linear probing.
//!
//! A slot holds a hash beside its number, so a probe seldom reads the thing itself, and growing never does.

use crate::engine::Cell;

const LEAST_SLOTS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Slot<Extra> {
    hash: u32,
    /// One more than the number, or 0 in an empty slot.
    ordinal: u32,
    extra: Extra,
}

impl<Extra> Slot<Extra> {
    fn number(&self) -> Option<usize> {
        (self.ordinal as usize).checked_sub(1)
    }
}

#[derive(Default)]
pub(super) struct Index<Extra = ()> {
    /// Their count is a power of two.
    slots: Box<[Slot<Extra>]>,
    count: u32,
}

#[inline]
pub(super) fn hash_cells(seed: u64, cells: &[Cell]) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, cell: &Cell| (hash.rotate_left(29) ^ cell.0).wrapping_mul(ODD);
    let mixed = cells.iter().fold(seed.wrapping_mul(ODD), mix);
    ((mixed ^ mixed >> 32).wrapping_mul(ODD) >> 32) as u32
}

impl<Extra: Copy + Default> Index<Extra> {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    /// By the upper bits, so that growing writes the slots in order.
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    fn after(&self, place: usize) -> usize {
        (place + 1) & (self.slots.len() - 1)
    }

    /// The place of the slot whose number is wanted.
    #[inline]
    pub fn locate(&self, hash: u32, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut place = self.home(hash);
        loop {
            let slot = self.slots.get(place)?;
            let number = slot.number()?;
            if slot.hash == hash && is_wanted(number) {
                return Some(place);
            }
            place = self.after(place);
        }
    }

    #[inline]
    pub fn find(&self, hash: u32, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        self.slots[self.locate(hash, is_wanted)?].number()
    }

    pub fn extra(&self, place: usize) -> Extra {
        self.slots[place].extra
    }

    pub fn set_extra(&mut self, place: usize, extra: Extra) {
        self.slots[place].extra = extra;
    }

    pub fn insert(&mut self, hash: u32, number: usize, extra: Extra) {
        if self.count as usize >= self.slots.len() / 3 * 2 {
            self.rebuild((2 * self.slots.len()).max(LEAST_SLOTS), &|_| true);
        }
        self.add(Slot { hash, ordinal: number as u32 + 1, extra });
    }

    fn add(&mut self, slot: Slot<Extra>) {
        let mut place = self.home(slot.hash);
        while self.slots[place].number().is_some() {
            place = self.after(place);
        }
        self.slots[place] = slot;
        self.count += 1;
    }

    fn rebuild(&mut self, size: usize, is_kept: &dyn Fn(usize) -> bool) {
        let old = std::mem::replace(self, Index { slots: vec![Slot::default(); size].into(), count: 0 });
        for slot in old.slots {
            if slot.number().is_some_and(is_kept) {
                self.add(slot);
            }
        }
    }

    pub fn retain(&mut self, is_kept: &dyn Fn(usize) -> bool) {
        let kept = self.slots.iter().filter(|slot| slot.number().is_some_and(is_kept)).count();
        self.rebuild((2 * kept).next_power_of_two().max(LEAST_SLOTS), is_kept);
    }

    /// The rest of its cluster is placed again, so that no probe stops at the gap.
    pub fn remove(&mut self, hash: u32, removed: usize) {
        let Some(mut place) = self.locate(hash, |number| number == removed) else { return };
        while let Some(number) = self.slots[place].number() {
            let slot = std::mem::take(&mut self.slots[place]);
            self.count -= 1;
            if number != removed {
                self.add(slot);
            }
            place = self.after(place);
        }
    }
}
