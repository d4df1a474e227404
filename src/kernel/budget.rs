//! Bounds on the work that is not done by the machine: loading, building answers, writing proofs and
//! checking them.
//!
//! Such work runs inside [`Budget::spend`], and its loops ask [`is_spent`]. Once that says yes they may
//! give up in whatever way is shortest, such as by taking the text to have ended, since `spend` then
//! throws their result away. Outside `spend` it always says no.
//!
//! The host hands in both measures: the count of its allocator, and the test of its deadline.

use std::cell::{Cell, RefCell};
use std::sync::OnceLock;

pub const DEFAULT_MEMORY_MB: u64 = 1024;
/// The most that the engine can address. WebAssembly has 4 GiB for the program, the search, the proof and
/// the copies that growing vectors leave behind.
pub const MAX_MEMORY_MB: u64 = if cfg!(target_arch = "wasm32") { 1024 } else { 4096 };
/// Smaller limits count as this, which leaves room for the tables that are built on first use.
const LEAST_BYTES: usize = 8 << 20;
/// For all the work under way together. WebAssembly has 4 GiB, of which growing vectors leave much in holes.
const MOST_BYTES: usize = if cfg!(target_arch = "wasm32") { 2304 << 20 } else { usize::MAX };
/// The deadline costs more to test than the memory does.
const LOOKS_PER_TEST: u32 = 64;

static ALLOCATED: OnceLock<fn() -> usize> = OnceLock::new();

thread_local! {
    static SCOPE: Cell<Option<Scope>> = const { Cell::new(None) };
    static DEADLINE: RefCell<Option<Deadline>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy)]
struct Scope {
    /// Of all the bytes allocated.
    ceiling: usize,
    is_spent: bool,
    looks: u32,
}

struct Deadline {
    test: Box<dyn Fn() -> bool>,
    has_passed: bool,
}

/// Names the function that tells how many bytes the process has allocated, such as that of a counting
/// allocator. With it, the memory limit also holds while loading, building an answer, and writing and
/// checking a proof. Only the first call counts.
pub fn measure_memory_with(allocated_bytes: fn() -> usize) {
    ALLOCATED.get_or_init(|| allocated_bytes);
}

pub fn allocated_bytes() -> usize {
    ALLOCATED.get().map_or(0, |measure| measure())
}

/// Whether programs and searches, each within its own limit, have together filled the memory.
pub fn is_crowded() -> bool {
    allocated_bytes().checked_sub(MOST_BYTES).is_some()
}

/// Does `work`, in which loading, building an answer, and writing and checking a proof are abandoned as
/// soon as `is_late` says so. It then gives `None`, and a query or task that was at work is of no more use.
pub fn stop_when<T>(is_late: impl Fn() -> bool + 'static, work: impl FnOnce() -> T) -> Option<T> {
    let outer = DEADLINE.replace(Some(Deadline { test: Box::new(is_late), has_passed: false }));
    let result = unbounded(work);
    let has_passed = DEADLINE.replace(outer).is_some_and(|deadline| deadline.has_passed);
    (!has_passed).then_some(result)
}

/// The work was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

/// The memory that one job may add to what is in use, over any number of slices.
pub struct Budget {
    remaining: usize,
}

impl Budget {
    pub fn new(bytes: usize) -> Budget {
        Budget { remaining: bytes.max(LEAST_BYTES) }
    }

    pub fn of_megabytes(limit: u64) -> Budget {
        Budget::new(usize::try_from(limit.min(MAX_MEMORY_MB) << 20).unwrap_or(usize::MAX))
    }

    pub fn spend<T>(&mut self, work: impl FnOnce() -> T) -> Result<T, Spent> {
        let before = allocated_bytes();
        let ceiling = before + self.remaining.min(MOST_BYTES.saturating_sub(before));
        let _outer = Restore(SCOPE.replace(Some(Scope { ceiling, is_spent: false, looks: 0 })));
        let result = work();
        self.remaining = ceiling.saturating_sub(allocated_bytes());
        if is_spent() { Err(Spent) } else { Ok(result) }
    }
}

/// Does work whose result is kept for later, and so must be whole.
pub fn unbounded<T>(work: impl FnOnce() -> T) -> T {
    let _outer = Restore(SCOPE.take());
    work()
}

struct Restore(Option<Scope>);

impl Drop for Restore {
    fn drop(&mut self) {
        SCOPE.set(self.0);
    }
}

#[inline]
pub fn is_spent() -> bool {
    !affords(0)
}

/// Whether there is room for so many more bytes. If not, the budget is spent.
#[inline]
pub(crate) fn affords(bytes: usize) -> bool {
    SCOPE.get().is_none_or(|scope| look(scope, bytes))
}

/// Spends the budget now, unless there is room for so many more bytes.
pub fn reserve(bytes: usize) {
    affords(bytes);
}

/// How many more bytes the work may take.
pub fn room() -> usize {
    SCOPE.get().map_or(usize::MAX, |scope| scope.ceiling.saturating_sub(allocated_bytes()))
}

fn look(mut scope: Scope, bytes: usize) -> bool {
    scope.is_spent |= allocated_bytes().saturating_add(bytes) > scope.ceiling;
    // Much memory stands for much work.
    scope.looks = scope.looks.saturating_add(1 + (bytes >> 10).min(LOOKS_PER_TEST as usize) as u32);
    if scope.looks >= LOOKS_PER_TEST {
        scope.looks = 0;
        scope.is_spent |= deadline_has_passed();
    }
    SCOPE.set(Some(scope));
    !scope.is_spent
}

/// For one long step of the machine, which is in no budget. If so, the step may end the run in any way.
pub fn deadline_has_passed() -> bool {
    DEADLINE.with_borrow_mut(|deadline| {
        let Some(deadline) = deadline else { return false };
        deadline.has_passed = deadline.has_passed || (deadline.test)();
        deadline.has_passed
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_that_was_refused_memory_gives_no_result() {
        let mut budget = Budget::new(LEAST_BYTES);
        assert_eq!(budget.spend(|| affords(LEAST_BYTES)), Ok(true));
        assert_eq!(budget.spend(|| assert!(!affords(LEAST_BYTES + 1) && is_spent())), Err(Spent));
        assert!(affords(usize::MAX));
    }

    #[test]
    fn unbounded_work_is_whole_inside_a_spent_budget() {
        let spent = Budget::new(0).spend(|| {
            affords(usize::MAX);
            assert!(!unbounded(is_spent) && is_spent());
        });
        assert_eq!(spent, Err(Spent));
    }

    #[test]
    fn a_deadline_ends_a_loop() {
        let endless = || Budget::new(0).spend(|| while !is_spent() {});
        assert_eq!(stop_when(|| true, endless), None);
        assert_eq!(stop_when(|| false, || Budget::new(0).spend(|| 1)), Some(Ok(1)));
    }
}
