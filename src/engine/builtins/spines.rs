//! Going along a list without reading its items.
//!
//! The cells of most lists are evenly spaced. Guessing where the next one is, and only checking the link,
//! saves waiting for each link to be read.

use crate::engine::memory::cell::tag;
use crate::engine::{Cell, Heap};

/// Passes the evenly spaced cells at the front of a list: one, or up to `most`. Gives their number and the rest.
#[inline(always)]
fn pass_run(heap: &Heap, list: Cell, most: usize) -> (usize, Cell) {
    let (cells, mut address, mut passed) = (heap.cells(), list.address(), 1);
    let stride = cells[address + 1].address().wrapping_sub(address);
    while passed < most
        && stride != 0
        && cells[address + 1] == Cell::pointer(tag::LIST, address.wrapping_add(stride))
    {
        (address, passed) = (address.wrapping_add(stride), passed + 1);
    }
    (passed, heap.deref(cells[address + 1]))
}

/// Passes up to `most` items of a dereferenced list. Gives their number and the rest.
pub(super) fn pass_items(heap: &Heap, list: Cell, most: usize) -> (usize, Cell) {
    let (mut count, mut rest) = (0, list);
    while count < most && rest.is_cons() {
        let (passed, after) = pass_run(heap, rest, most - count);
        (count, rest) = (count + passed, after);
    }
    (count, rest)
}

/// How many items a dereferenced list has, and what ends it. A cyclic list ends in a list cell, by Brent's method.
pub(super) fn measure_list(heap: &Heap, list: Cell) -> (usize, Cell) {
    let (mut count, mut rest, mut landmark, mut runs) = (0, list, list, 0_usize);
    while rest.is_cons() {
        let (passed, after) = pass_run(heap, rest, usize::MAX);
        (count, rest, runs) = (count + passed, after, runs + 1);
        if rest == landmark {
            break;
        }
        if runs.is_power_of_two() {
            landmark = rest;
        }
    }
    heap.note_work(count);
    (count, rest)
}
