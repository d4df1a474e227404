//! Whether a head and a goal differ somewhere that both are bound, without copying or binding anything.
//!
//! An index only ever leaves out records that clash with the goal. So the candidates of a search, and with them its
//! choice points and its count of inferences, are the same whichever indexes there happen to be.

use smallvec::SmallVec;

use super::Record;
use crate::engine::memory::cell::{Cell, tag};
use crate::engine::memory::heap::{Heap, float_at};

/// No more cells of one argument are compared or hashed, so that cyclic and shared terms have an end.
pub(super) const MAX_CELLS: usize = 4096;

#[inline(always)]
pub(super) fn may_match(record: &Record, heap: &Heap, arguments: &[Cell]) -> bool {
    for (pattern, argument) in record.arguments().iter().zip(arguments) {
        if pattern.is_var() {
            continue;
        }
        let argument = heap.deref(*argument);
        if argument.is_var() {
            continue;
        }
        let agrees = if pattern.tag() >= tag::NAME {
            *pattern == argument
        } else {
            roots_agree(record, *pattern, heap, argument)
                && (record.is_shallow || parts_agree(record, *pattern, heap, argument))
        };
        if !agrees {
            return false;
        }
    }
    true
}

/// For a part of the record and a dereferenced part of the goal, neither of which is a variable.
#[inline(always)]
pub(super) fn roots_agree(record: &Record, pattern: Cell, heap: &Heap, given: Cell) -> bool {
    match pattern.tag() {
        kind if kind != given.tag() => false,
        tag::LIST => true,
        tag::STRUCTURE => record.term.cells[pattern.address()] == heap.cells()[given.address()],
        tag::FLOAT | tag::BLOB => boxes_agree(record, pattern, heap, given),
        _ => pattern == given,
    }
}

#[inline(never)]
fn boxes_agree(record: &Record, pattern: Cell, heap: &Heap, given: Cell) -> bool {
    if pattern.tag() == tag::FLOAT {
        float_at(&record.term.cells, pattern).to_bits() == float_at(heap.cells(), given).to_bits()
    } else {
        record.term.blobs[pattern.address()] == heap.blobs.table[given.address()]
    }
}

/// For two terms whose roots agree.
#[inline(never)]
fn parts_agree(record: &Record, pattern: Cell, heap: &Heap, given: Cell) -> bool {
    let mut pending: SmallVec<[(Cell, Cell); 16]> = SmallVec::new();
    let (mut next, mut compared) = (Some((pattern, given)), 0);
    let agrees = 'walk: loop {
        let Some((pattern, given)) = next.take().or_else(|| pending.pop()) else { break true };
        for (pattern, given) in record.term.arguments(pattern).iter().zip(heap.arguments(given)) {
            compared += 1;
            if compared > MAX_CELLS {
                break 'walk true;
            }
            let given = heap.deref(*given);
            if pattern.is_var() || given.is_var() {
                continue;
            }
            if !roots_agree(record, *pattern, heap, given) {
                break 'walk false;
            }
            if pattern.is_compound()
                && let Some(earlier) = next.replace((*pattern, given))
            {
                pending.push(earlier);
            }
        }
    };
    heap.note_work(compared);
    agrees
}
