//! A check within its limits.

use serde::{Deserialize, Serialize};

use super::Subject;
use crate::budget::{Budget, DEFAULT_MEMORY_MB, MAX_MEMORY_MB};
use crate::check::{Checker, Demands, Report};
use crate::syntax::Source;
use crate::words::memory_limit_phrase;

/// The steps in a slice that someone waits for.
pub(super) const FUEL: u32 = 10_000;

/// Those of a request's limits that bear on a check.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct CheckLimits {
    pub memory_mb: Option<u64>,
    pub rerun_steps: Option<u64>,
}

/// What a check is to demand beyond C1 to C8.
#[derive(Clone, Copy, Default)]
pub struct Rigour {
    pub strict: bool,
    pub complete: bool,
}

impl Rigour {
    pub const COMPLETE: Rigour = Rigour { strict: false, complete: true };
}

/// What the engine has to offer for a complete check.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    Document(String),
    /// Why it has no document, as a sentence.
    Obstacle(String),
}

/// The check reached its limit of so many MiB.
#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory(pub u64);

impl OutOfMemory {
    pub(super) fn sentence(self, job: &str) -> String {
        format!("{job} reached {}.", memory_limit_phrase(self.0))
    }
}

/// A check in progress. It is given text, so it learns nothing from the run that wrote that.
pub struct Examination {
    pub subject: Subject,
    checker: Checker,
    memory_mb: u64,
    budget: Budget,
}

impl Examination {
    pub fn new(subject: Subject, document: String, rigour: Rigour, limits: CheckLimits) -> Examination {
        let demands =
            Demands { strict: rigour.strict, complete: rigour.complete, rerun_steps: limits.rerun_steps };
        let checker = Checker::new(subject.theory.clone(), subject.goals.clone(), document, demands)
            .after(subject.earlier.clone());
        let memory_mb = limits.memory_mb.unwrap_or(DEFAULT_MEMORY_MB).min(MAX_MEMORY_MB);
        Examination { subject, checker, memory_mb, budget: Budget::of_megabytes(memory_mb) }
    }

    /// Works for about `fuel` steps, and gives the report if it is ready.
    pub fn advance(&mut self, fuel: u32) -> Result<Option<Report>, OutOfMemory> {
        self.budget.spend(|| self.checker.advance(fuel)).map_err(|_| OutOfMemory(self.memory_mb))
    }

    pub(super) fn document(&self) -> &Source {
        self.checker.document()
    }

    pub fn into_text(self) -> String {
        self.checker.into_text()
    }
}
