//! How much memory the process has taken, and how much the system lets it take.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering};
use std::thread;
use std::time::Duration;

static REPORTED_BYTES: AtomicIsize = AtomicIsize::new(0);
static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static UNREPORTED_BYTES: Cell<isize> = const { Cell::new(0) };
}

/// A thread reports in steps of this size, since an atomic addition costs as much as a small allocation.
const REPORT_BYTES: isize = 1 << 16;

/// Ample for the watchdog to end the command.
const WAIT_AFTER_REFUSAL: Duration = Duration::from_secs(5);

/// Where the system refuses memory, this waits for the watchdog to end the command at its limit. Rust would
/// abort, and has no stable hook for that.
struct Patient;

#[global_allocator]
static ALLOCATOR: Patient = Patient;

#[expect(unsafe_code, reason = "each method passes its arguments on, and the result back, unchanged")]
unsafe impl GlobalAlloc for Patient {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size(), 0)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size(), 0)
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) }, size, layout.size())
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-layout.size().cast_signed());
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn count(change: isize) {
    UNREPORTED_BYTES.set(UNREPORTED_BYTES.get() + change);
    if UNREPORTED_BYTES.get().abs() > REPORT_BYTES {
        REPORTED_BYTES.fetch_add(UNREPORTED_BYTES.take(), Ordering::Relaxed);
    }
}

#[inline]
fn granted(block: *mut u8, size: usize, former_size: usize) -> *mut u8 {
    if block.is_null() {
        WAS_REFUSED.store(true, Ordering::Relaxed);
        thread::sleep(WAIT_AFTER_REFUSAL);
    } else {
        count(size.cast_signed() - former_size.cast_signed());
    }
    block
}

pub fn was_refused() -> bool {
    WAS_REFUSED.load(Ordering::Relaxed)
}

pub fn allocated_bytes() -> usize {
    (REPORTED_BYTES.load(Ordering::Relaxed) + UNREPORTED_BYTES.get()).max(0).cast_unsigned()
}

pub fn bytes(megabytes: u64) -> usize {
    usize::try_from(megabytes.saturating_mul(1 << 20)).unwrap_or(usize::MAX)
}

/// The highest memory limit that is reached before an allocation fails. A full vector doubles.
pub fn most_mb() -> Option<u64> {
    granted_mb().map(|granted| granted / 2)
}

/// What `ulimit -d` and `ulimit -v` allow.
#[cfg(unix)]
pub fn granted_mb() -> Option<u64> {
    let limits = [rlimit::Resource::DATA, rlimit::Resource::AS].map(|resource| resource.get_soft().ok());
    limits.into_iter().flatten().filter(|limit| *limit != rlimit::INFINITY).min().map(|limit| limit >> 20)
}

#[cfg(not(unix))]
pub fn granted_mb() -> Option<u64> {
    None
}
