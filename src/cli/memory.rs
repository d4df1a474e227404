//! How much memory the process has taken, and how much the system lets it take.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use cap::Cap;

/// It only counts: an allocation that it refused would abort the process.
static COUNTER: Cap<System> = Cap::new(System, usize::MAX);
static WAS_REFUSED: AtomicBool = AtomicBool::new(false);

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
        wait_if_refused(unsafe { COUNTER.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        wait_if_refused(unsafe { COUNTER.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        wait_if_refused(unsafe { COUNTER.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { COUNTER.dealloc(block, layout) }
    }
}

#[inline]
fn wait_if_refused(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        WAS_REFUSED.store(true, Ordering::Relaxed);
        thread::sleep(WAIT_AFTER_REFUSAL);
    }
    block
}

pub fn was_refused() -> bool {
    WAS_REFUSED.load(Ordering::Relaxed)
}

pub fn allocated_bytes() -> usize {
    COUNTER.allocated()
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
