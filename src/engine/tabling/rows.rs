//! Many rows in one vector, numbered in the order added.
//!
//! The time to find a row among a million goes on cache misses. So rows that differ only in the low bits of
//! their last constant form a family, which has one slot of the index and a bit for each member. Integers
//! and atoms that occur together are mostly numbered together, and the index is then far smaller.

use smallvec::SmallVec;

use super::index::{Index, hash_cells};
use crate::engine::memory::cell::{Cell, tag};

/// So many rows are searched one by one.
const UNINDEXED: usize = 4;

#[derive(Default)]
pub(super) struct Rows {
    cells: SmallVec<[Cell; 2]>,
    /// Where each row starts, and where the last ends. Empty while they all have one width.
    bounds: Vec<u32>,
    width: u32,
    count: u32,
    /// The first row of each family, with the bits of its members.
    index: Index<u64>,
}

/// What the rows of a family have in common.
struct Family<'a> {
    leading: &'a [Cell],
    /// Without the bits that tell the members apart.
    last: u64,
}

impl Family<'_> {
    /// With the row's own bit.
    #[inline(always)]
    fn of(row: &[Cell]) -> (Family<'_>, u64) {
        let (last, leading) = row.split_last().unwrap_or((&Cell::NIL, &[]));
        let shift = if last.tag() == tag::NAME { 32 } else { 3 };
        (Family { leading, last: last.0 & !(63 << shift) }, 1 << (last.0 >> shift & 63))
    }

    #[inline(always)]
    fn hash(&self) -> u32 {
        hash_cells(self.last, self.leading)
    }

    #[inline(always)]
    fn includes(&self, row: &[Cell]) -> bool {
        let other = Family::of(row).0;
        other.last == self.last && are_equal(other.leading, self.leading)
    }
}

/// Most rows are too short to be worth a call that compares them.
#[inline(always)]
pub(super) fn are_equal(left: &[Cell], right: &[Cell]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| left == right)
}

impl Rows {
    pub fn len(&self) -> usize {
        self.count as usize
    }

    pub fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<Cell>()
            + self.bounds.capacity() * size_of::<u32>()
            + self.index.bytes()
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[Cell] {
        if self.bounds.is_empty() {
            &self.cells[number * self.width as usize..][..self.width as usize]
        } else {
            &self.cells[self.bounds[number] as usize..self.bounds[number + 1] as usize]
        }
    }

    #[inline]
    pub fn contains(&self, row: &[Cell]) -> bool {
        if self.index.is_empty() {
            return (0..self.len()).any(|number| are_equal(self.get(number), row));
        }
        let (family, bit) = Family::of(row);
        let place = self.index.locate(family.hash(), |first| family.includes(self.get(first)));
        place.is_some_and(|place| self.index.extra(place) & bit != 0)
    }

    /// Adds a row that will be looked for, and returns its number.
    pub fn insert(&mut self, row: &[Cell]) -> usize {
        let new = self.push(row);
        if new >= UNINDEXED {
            for number in if self.index.is_empty() { 0 } else { new }..=new {
                self.add_to_index(number);
            }
        }
        new
    }

    fn add_to_index(&mut self, number: usize) {
        let (family, bit) = Family::of(self.get(number));
        let hash = family.hash();
        match self.index.locate(hash, |first| family.includes(self.get(first))) {
            Some(place) => self.index.set_extra(place, self.index.extra(place) | bit),
            None => self.index.insert(hash, number, bit),
        }
    }

    /// Adds a row that will only be read, and returns its number.
    pub fn push(&mut self, row: &[Cell]) -> usize {
        if self.count == 0 {
            self.width = row.len() as u32;
        }
        if self.bounds.is_empty() && row.len() != self.width as usize {
            self.bounds.extend((0..=self.count).map(|number| number * self.width));
        }
        self.cells.extend_from_slice(row);
        if !self.bounds.is_empty() {
            self.bounds.push(self.cells.len() as u32);
        }
        self.count += 1;
        self.len() - 1
    }

    /// Gives up what only adding and finding need.
    pub fn seal(&mut self) {
        self.index = Index::default();
        self.cells.shrink_to_fit();
        self.bounds.shrink_to_fit();
    }
}

/// A number for each of some rows.
#[derive(Default)]
pub(super) struct RowMap {
    pub keys: Rows,
    values: SmallVec<[u32; 4]>,
    index: Index,
}

impl RowMap {
    pub fn bytes(&self) -> usize {
        size_of::<RowMap>()
            + self.keys.bytes()
            + self.values.capacity() * size_of::<u32>()
            + self.index.bytes()
    }

    fn find(&self, key: &[Cell]) -> Option<usize> {
        self.index.find(hash_cells(0, key), |number| are_equal(self.keys.get(number), key))
    }

    pub fn get(&self, key: &[Cell]) -> Option<usize> {
        Some(self.values[self.find(key)?] as usize)
    }

    /// Returns the value that it replaces.
    pub fn insert(&mut self, key: &[Cell], value: usize) -> Option<usize> {
        if let Some(number) = self.find(key) {
            return Some(std::mem::replace(&mut self.values[number], value as u32) as usize);
        }
        self.index.insert(hash_cells(0, key), self.keys.push(key), ());
        self.values.push(value as u32);
        None
    }
}
