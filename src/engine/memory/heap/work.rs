//! When the machine next looks up from its work, to see to memory, woken goals and limits.
//!
//! The counters are shared cells, so that what only reads the heap can still report its work.

use std::cell::Cell as Shared;

use super::Heap;

/// Work on this many cells counts as one inference towards the end of a slice.
const CELLS_PER_INFERENCE: usize = 16;

/// Work on no more cells than this is part of the inference that it is done for.
const UNCOUNTED_CELLS: usize = 256;

#[derive(Default)]
pub struct Work {
    /// Inferences left.
    pub countdown: Shared<i32>,
    /// The part of the countdown that an interruption cancelled.
    pub unspent: Shared<i32>,
    /// The part of the countdown that went on heavy builtins, and not on inferences.
    pub noted: Shared<i32>,
    /// Returns and backtracks left. They are no inferences, yet can go on for long without one.
    pub steps: Shared<i32>,
}

/// Takes one from a counter, and says whether it has run out.
#[inline(always)]
fn runs_out(counter: &mut Shared<i32>) -> bool {
    let counter = counter.get_mut();
    *counter = counter.wrapping_sub(1);
    *counter < 0
}

impl Work {
    #[inline(always)]
    pub fn inference_is_last(&mut self) -> bool {
        runs_out(&mut self.countdown)
    }

    #[inline(always)]
    pub fn step_is_last(&mut self) -> bool {
        runs_out(&mut self.steps)
    }
}

impl Heap {
    /// Makes the machine look up before the next goal.
    pub fn interrupt(&self) {
        let Work { countdown, unspent, .. } = &self.work;
        unspent.set(unspent.get() + countdown.get().max(0));
        countdown.set(countdown.get().min(0));
    }

    /// Makes the machine look up before the next goal, return or backtrack.
    pub fn interrupt_at_once(&self) {
        self.interrupt();
        self.work.steps.set(0);
    }

    /// Ends the slice early after work on so many cells, so that heavy builtins can be stopped.
    #[inline]
    pub fn note_work(&self, cells: usize) {
        if cells > UNCOUNTED_CELLS {
            self.note_heavy_work(cells);
        }
    }

    /// For comparing or copying text or digits, which goes many bytes at a time.
    #[inline]
    pub fn note_bytes(&self, bytes: usize) {
        self.note_work(bytes / 64);
    }

    #[cold]
    fn note_heavy_work(&self, cells: usize) {
        let Work { countdown, noted, steps, .. } = &self.work;
        // The two counters must move by the same amount, or the difference would count as inferences.
        let share = ((cells / CELLS_PER_INFERENCE).min(1 << 20) as i32).min((1 << 30) - noted.get());
        countdown.set(countdown.get().saturating_sub(share));
        noted.set(noted.get() + share);
        if countdown.get() < 0 {
            steps.set(0);
        }
    }
}
