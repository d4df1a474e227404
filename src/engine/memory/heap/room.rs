//! How much memory one step may take. Between steps, `meter.rs` holds the run to its limit.

use std::cell::Cell as Shared;
use std::rc::Rc;

use super::Heap;
use crate::engine::{Cell, Limit, Raise};

/// A native may pass the allowance by so many cells. The next collection decides whether they fit.
const OVERDRAFT: usize = 1 << 16;

/// A vector of fewer bytes is left to grow by itself.
const LARGE_BYTES: usize = 1 << 20;

/// From this many bytes on, a vector grows by a quarter and does not double.
const HUGE_BYTES: usize = 16 << 20;

pub struct Room {
    /// How many cells there may be, given what the rest of the machine has and what may be garbage.
    pub allowance: usize,
    /// The bytes beyond the allowance that a step may use, if it gives them back.
    pub margin: usize,
    is_exceeded: Shared<bool>,
    /// The sum of the live charges.
    charged: Rc<Shared<usize>>,
}

/// Memory off the heap that counts towards the run's limit until this is dropped.
pub struct Charge {
    bytes: Shared<usize>,
    total: Rc<Shared<usize>>,
}

impl Charge {
    #[inline]
    pub fn add(&self, bytes: usize) {
        self.bytes.set(self.bytes.get() + bytes);
        self.total.set(self.total.get() + bytes);
    }

    pub fn release(&self, bytes: usize) {
        self.bytes.set(self.bytes.get() - bytes);
        self.total.set(self.total.get() - bytes);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.bytes.get());
    }
}

impl Default for Room {
    fn default() -> Room {
        Room { allowance: usize::MAX, margin: 0, is_exceeded: Shared::new(false), charged: Rc::default() }
    }
}

/// Grows a large vector that is nearly full, before a push doubles it or fails to.
pub fn grow_ahead<T>(items: &mut Vec<T>) -> Result<(), Limit> {
    items.try_reserve_exact(growth_ahead(items, items.capacity() - items.len())).map_err(|_| Limit::Memory)
}

pub fn growth_ahead<T>(items: &[T], spare: usize) -> usize {
    match size_of_val(items) {
        bytes if bytes < LARGE_BYTES || spare > items.len() / 16 => 0,
        ..HUGE_BYTES => items.len(),
        _ => items.len() / 4,
    }
}

impl Heap {
    /// Call before building something whose size the program chose.
    pub fn reserve(&mut self, cells: usize) -> Result<(), Raise> {
        self.note_work(cells);
        let needed = self.cells.len().saturating_add(cells);
        if needed > self.room.allowance {
            if needed - self.room.allowance > OVERDRAFT {
                return Err(Raise::Limit(Limit::Memory));
            }
            self.interrupt_at_once();
        }
        if cells > self.cells.spare() {
            self.cells.reserve_exact(cells + needed / 4).map_err(Raise::Limit)?;
        }
        Ok(())
    }

    /// Keeps many new cells from doubling the heap, where there is no way to refuse them.
    #[inline]
    pub(super) fn grow_for(&mut self, cells: usize) {
        if cells > OVERDRAFT && cells > self.cells.spare() {
            _ = self.cells.reserve_exact(cells + self.cells.len() / 4);
        }
    }

    pub fn charge(&self, bytes: usize) -> Charge {
        let charge = Charge { bytes: Shared::new(0), total: self.room.charged.clone() };
        charge.add(bytes);
        charge
    }

    pub fn charged_bytes(&self) -> usize {
        self.room.charged.get()
    }

    /// The bytes that a step may use for its own work.
    pub fn working_room(&self) -> usize {
        let cells = self.room.allowance.saturating_sub(self.cells.len());
        cells.saturating_mul(size_of::<Cell>()).saturating_add(self.room.margin)
    }

    /// Call before work that needs so many bytes off the heap.
    pub fn afford(&self, bytes: usize) -> Result<(), Raise> {
        if bytes > self.working_room() { Err(Raise::Limit(Limit::Memory)) } else { Ok(()) }
    }

    /// For a step that has no way to fail, and has left out what would not fit. The run ends at the
    /// memory limit before it gives any more output or answers.
    #[cold]
    pub fn exceed_room(&self) {
        self.room.is_exceeded.set(true);
        self.interrupt_at_once();
    }

    /// Once all that was made with something left out is gone.
    pub fn regain_room(&self) {
        self.room.is_exceeded.set(false);
    }

    pub fn check_room(&self) -> Result<(), Limit> {
        if self.room.is_exceeded.get() { Err(Limit::Memory) } else { Ok(()) }
    }
}
