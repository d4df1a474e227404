//! What one worker tells another of a run, so that the other can tell whether it got the same answers.

use std::hash::{DefaultHasher, Hash, Hasher};

use kernel::program::Theory;
use kernel::term::Term;
use serde::{Deserialize, Serialize};

use crate::explain::words::{FULL, Speaker};

/// How many more inferences a run may take the second time, as when it goes by the clock.
const SPARE_INFERENCES: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Found {
    pub answers: usize,
    /// The search went through to its end.
    pub has_ended: bool,
    pub inferences: u64,
    pub digest: String,
    /// Why a run of the program as written may go otherwise.
    pub follows_changes: bool,
    pub has_read: bool,
}

impl Found {
    /// Whether a run that has taken this many inferences can still be the same.
    pub(super) fn allows(&self, inferences: u64) -> bool {
        inferences <= self.inferences.saturating_mul(2).saturating_add(SPARE_INFERENCES)
    }
}

/// A hash of the texts of answers. Terms would not do: atoms are numbered differently in each worker.
#[derive(Default)]
pub struct Digest {
    hasher: DefaultHasher,
    answers: usize,
}

impl Digest {
    pub fn add(&mut self, theory: &Theory, answer: &Term) {
        Speaker::new(theory).text(answer, FULL).hash(&mut self.hasher);
        self.answers += 1;
    }

    pub fn answers(&self) -> usize {
        self.answers
    }

    pub fn text(&self) -> String {
        format!("{:x}", self.hasher.finish())
    }
}
