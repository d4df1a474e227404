//! What work on large integers costs, so that whoever asked for it can be stopped.

use std::cell::Cell;

use dashu_base::BitTest;

use super::ArithmeticError;
use crate::budget;
use crate::term::IBig;

/// Work on fewer words than this is not worth counting.
const SLIGHT: usize = 256;

/// After this much work the deadline is tested.
const HEAVY: usize = 1 << 16;

/// From this many words on, the cost of a product grows no faster than its length, or hardly.
const FAST_MULTIPLICATION_WORDS: usize = 512;

thread_local! {
    static WORK: Cell<usize> = const { Cell::new(0) };
}

/// About how many words this thread has worked on since the last call.
pub fn take_work() -> usize {
    WORK.take()
}

pub(super) fn words(value: &IBig) -> usize {
    value.bit_len() / 64 + 1
}

/// The work of multiplying or dividing numbers of so many words.
pub(super) fn product(left: usize, right: usize) -> usize {
    left.max(right).saturating_mul(1 + left.min(right).min(FAST_MULTIPLICATION_WORDS) / 4)
}

/// Call before work on so many words. An error stands for a deadline that has passed.
#[inline]
pub(super) fn charge(work: usize) -> Result<(), ArithmeticError> {
    if work < SLIGHT {
        return Ok(());
    }
    let before = WORK.get();
    let after = before.saturating_add(work);
    WORK.set(after);
    let is_due = work >= HEAVY || before / HEAVY != after / HEAVY;
    if budget::is_spent() || (is_due && budget::deadline_has_passed()) {
        return Err(ArithmeticError::TooLarge);
    }
    Ok(())
}
