//! How much memory the process has taken, and how much the system lets it take.

use std::alloc::System;

use cap::Cap;

/// It only counts: an allocation that it refused would abort the process.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

pub fn allocated_bytes() -> usize {
    ALLOCATOR.allocated()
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
