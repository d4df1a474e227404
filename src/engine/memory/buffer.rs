//! A stack that translated code can push to, which a `Vec` is not: the room above its top is initialised,
//! and its start, length and top are plain numbers.

use std::ops::{Deref, DerefMut, Index, IndexMut, RangeFrom};

use crate::engine::Limit;

/// So many more items are initialised at a time, so that a large allocation is not touched before it is used.
const INITIALISED_AHEAD: usize = 1 << 13;

/// As a slice, it has the items below its top.
#[derive(Default)]
pub struct Buffer<T> {
    items: Vec<T>,
    pub top: usize,
    /// Where `items` begins in memory.
    pub start: usize,
    /// The length of `items`.
    pub length: usize,
}

impl<T: Copy + Default> Buffer<T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.top
    }

    /// With what lies above the top, which saves a comparison to code that follows only valid addresses.
    #[inline(always)]
    pub fn whole(&self) -> &[T] {
        &self.items
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        let top = self.top;
        match self.items.get_mut(top) {
            Some(free) => *free = item,
            None => self.initialise(1)[0] = item,
        }
        self.top = top + 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let item = *self.items.get(self.top.wrapping_sub(1))?;
        self.top -= 1;
        Some(item)
    }

    /// Raises the top by `count`, and gives the new items to be overwritten.
    #[inline(always)]
    pub fn append(&mut self, count: usize) -> &mut [T] {
        self.prepare(count);
        let start = self.top;
        self.top += count;
        &mut self.items[start..start + count]
    }

    #[inline(always)]
    pub fn extend_from_slice(&mut self, items: &[T]) {
        self.append(items.len()).copy_from_slice(items);
    }

    #[inline(always)]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) {
        self.append(items.len()).iter_mut().zip(items).for_each(|(free, item)| *free = item);
    }

    #[inline(always)]
    pub fn truncate(&mut self, top: usize) {
        self.top = self.top.min(top);
    }

    /// Sees that `count` items above the top are initialised.
    #[inline(always)]
    pub fn prepare(&mut self, count: usize) {
        if self.top + count > self.items.len() {
            self.initialise(count);
        }
    }

    #[cold]
    fn initialise(&mut self, count: usize) -> &mut [T] {
        let needed = self.top + count;
        self.items.reserve(needed.saturating_sub(self.items.len()));
        self.items.resize(self.items.capacity().min(needed + INITIALISED_AHEAD), T::default());
        self.publish();
        &mut self.items[self.top..]
    }

    fn publish(&mut self) {
        (self.start, self.length) = (self.items.as_mut_ptr().expose_provenance(), self.items.len());
    }

    /// How many more items fit without allocating.
    pub fn spare(&self) -> usize {
        self.items.capacity() - self.top
    }

    /// Allocates for just so many more items.
    pub fn reserve_exact(&mut self, count: usize) -> Result<(), Limit> {
        let more = self.top.saturating_add(count).saturating_sub(self.items.len());
        self.items.try_reserve_exact(more).map_err(|_| Limit::Memory)?;
        self.publish();
        Ok(())
    }

    /// `grow_ahead` of a vector.
    pub fn grow_ahead(&mut self) -> Result<(), Limit> {
        self.reserve_exact(super::heap::growth_ahead(self, self.spare()))
    }

    pub fn release_spare(&mut self) {
        self.items.truncate(self.top);
        self.items.shrink_to(self.top + self.top / 8);
        self.publish();
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items[..self.top]
    }
}

impl<T> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.top]
    }
}

/// Only a debug build compares an index with the top.
impl<T> Index<usize> for Buffer<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        debug_assert!(index < self.top);
        &self.items[index]
    }
}

impl<T> Index<RangeFrom<usize>> for Buffer<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, range: RangeFrom<usize>) -> &[T] {
        &self.items[range.start..self.top]
    }
}

impl<T> IndexMut<usize> for Buffer<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        debug_assert!(index < self.top);
        &mut self.items[index]
    }
}
