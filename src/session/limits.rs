//! The bounds on a piece of work.

use kernel::budget::{Budget, DEFAULT_MEMORY_MB, MAX_MEMORY_MB};
use kernel::term::Term;
use kernel::verdict::CheckLimits;
use serde::{Deserialize, Deserializer};

use super::{Error, Limit, Session};
use crate::engine;

/// Bounds that the program cannot catch. By default only memory is bounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Limits {
    pub inferences: Option<u64>,
    /// Nested calls.
    pub depth: Option<u64>,
    /// Rounds of forward rules.
    pub iterations: Option<u64>,
    /// In MiB. More than 4096, or 1024 in WebAssembly, counts as that.
    #[serde(deserialize_with = "memory_or_default")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub memory_mb: u64,
    /// The steps of the checker's own run of the program. What it leaves unsettled is an obligation, not an
    /// error. By default 200 million for a complete check, and far fewer for any other.
    pub rerun_steps: Option<u64>,
    /// The time of each test of a unit. By default 30.
    pub test_seconds: Option<u64>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            inferences: None,
            depth: None,
            iterations: None,
            memory_mb: DEFAULT_MEMORY_MB,
            rerun_steps: None,
            test_seconds: None,
        }
    }
}

impl Limits {
    pub(super) fn for_engine(self) -> engine::Limits {
        let Limits { inferences, depth, iterations, memory_mb, .. } = self;
        let memory_bytes = usize::try_from(memory_mb.min(MAX_MEMORY_MB) << 20).unwrap_or(usize::MAX);
        engine::Limits { inferences, depth, iterations, memory_bytes }
    }

    pub(crate) fn memory_bytes(self) -> usize {
        self.for_engine().memory_bytes
    }

    /// Does a job that may take as much memory as the search may.
    pub(crate) fn bound<T>(self, job: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        Budget::of_megabytes(self.memory_mb).spend(job).unwrap_or_else(|_| Err(self.out_of_memory()))
    }

    pub(crate) fn out_of_memory(self) -> Error {
        Error::Limit(self.reached(engine::Limit::Memory))
    }

    pub(super) fn reached(self, limit: engine::Limit) -> Limit {
        match limit {
            engine::Limit::Inferences => Limit::Inferences(self.inferences.unwrap_or(u64::MAX)),
            engine::Limit::Depth => Limit::Depth(self.depth.unwrap_or(u64::MAX)),
            engine::Limit::Iterations => Limit::Iterations(self.iterations.unwrap_or(u64::MAX)),
            engine::Limit::Memory => Limit::Memory(self.memory_mb.min(MAX_MEMORY_MB)),
        }
    }
}

impl From<Limits> for CheckLimits {
    fn from(limits: Limits) -> CheckLimits {
        CheckLimits { memory_mb: Some(limits.memory_mb), rerun_steps: limits.rerun_steps }
    }
}

impl Session {
    /// What the goal was doing, if a limit has ended it.
    pub fn sighting(&self) -> Option<&engine::Sighting> {
        self.run.sighting()
    }

    /// The latest facts of forward rules that have not come to their end.
    pub fn underway_facts(&self, count: usize) -> Vec<Term> {
        self.run.underway_facts(count)
    }
}

/// JavaScript may give the field as `undefined`.
fn memory_or_default<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or(Limits::default().memory_mb))
}
