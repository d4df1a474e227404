//! Counting inferences and memory, and holding a run to its limits.

use super::{Cell, Limit, Machine};
use crate::term::Atom;

/// The machine looks up from its work at least this often. V8 optimises a function only between
/// calls of it, so this also lets the first query in a browser speed up.
const TICK: i32 = 4096;

/// Addresses are 32 bits wide, and a copied term may have 2^29 cells.
const MAX_MEMORY_BYTES: u64 = 4 << 30;

/// The heap grows by at least this many cells between collections: it then stays in the cache.
const MINIMUM_HEAP_GROWTH: usize = 1 << 17;

pub(super) struct Meter {
    inferences: u64,
    /// What the countdown was last set to.
    granted: i32,
    until_tick: i32,
    collect_above: usize,
    /// The cells that the last collection kept.
    survivors: usize,
    atoms_before: usize,
    code_bytes: usize,
    /// Held by whoever drives the machine: answers, proofs.
    pub(super) held_bytes: usize,
}

impl Default for Meter {
    fn default() -> Meter {
        Meter {
            inferences: 0,
            granted: 0,
            until_tick: TICK,
            collect_above: MINIMUM_HEAP_GROWTH,
            survivors: 0,
            atoms_before: Atom::table_bytes(),
            code_bytes: 0,
            held_bytes: 0,
        }
    }
}

impl Machine {
    /// Counts work done outside the bytecode as so many inferences, for slices and limits.
    pub fn spend(&mut self, inferences: u32) {
        self.heap.countdown = self.heap.countdown.saturating_sub_unsigned(inferences);
    }

    fn unsettled_fuel(&self) -> u32 {
        self.meter.granted.saturating_sub(self.heap.countdown).saturating_sub(self.heap.unspent).max(0) as u32
    }

    pub fn inferences(&self) -> u64 {
        self.meter.inferences + u64::from(self.unsettled_fuel().saturating_sub(self.heap.noted_work as u32))
    }

    /// Returns the fuel used since the last grant.
    pub(super) fn settle(&mut self) -> u32 {
        let used = self.unsettled_fuel();
        self.meter.inferences = self.inferences();
        self.meter.until_tick = self.meter.until_tick.saturating_sub_unsigned(used).max(0);
        (self.meter.granted, self.heap.countdown, self.heap.unspent, self.heap.noted_work) = (0, 0, 0, 0);
        used
    }

    /// Lets the inner loop run for up to `fuel` inferences.
    pub(super) fn grant(&mut self, fuel: u32) -> Result<(), Limit> {
        let allowed = match self.limits.inferences {
            Some(limit) => limit.checked_sub(self.meter.inferences).ok_or(Limit::Inferences)?,
            None => u64::MAX,
        };
        self.meter.granted = allowed.min(u64::from(fuel)).min(self.meter.until_tick as u64) as i32;
        self.heap.countdown = self.meter.granted;
        if self.has_woken_goals() || self.heap.blobs.wants_collection() {
            self.heap.interrupt();
        }
        Ok(())
    }

    pub(super) fn memory_limit(&self) -> usize {
        self.limits.memory_bytes.min(usize::try_from(MAX_MEMORY_BYTES).unwrap_or(usize::MAX / 2))
    }

    pub fn memory_bytes(&self) -> usize {
        self.heap.bytes()
            + self.stacks.bytes()
            + self.database.bytes()
            + self.lemmas.bytes()
            + self.bags.bytes()
            + self.builtins.bytes()
            + self.fd.bytes()
            + self.tables.bytes()
            + self.trace.bytes()
            + self.meter.code_bytes
            + self.meter.held_bytes
            + (Atom::table_bytes() - self.meter.atoms_before)
    }

    /// Collects garbage if it is time to, with the first `live` registers in use.
    pub(super) fn tick(&mut self, live: usize) -> Result<(), Limit> {
        self.meter.until_tick = TICK;
        self.meter.code_bytes = self.code.bytes();
        let limit = self.memory_limit();
        let growing = |machine: &Machine| machine.heap.cells.len() + machine.heap.trail.len();
        let nearly_full = self.memory_bytes() > limit - limit / 16;
        if nearly_full || growing(self) > self.meter.collect_above || self.heap.blobs.wants_collection() {
            self.collect_garbage(live);
            self.meter.survivors = self.heap.cells.len();
            let surviving = growing(self) + self.stacks.bytes() / 8 + self.fd.cells.len();
            self.meter.collect_above = growing(self) + (2 * surviving).max(MINIMUM_HEAP_GROWTH);
            // Any fuller, and the run would do little but collect.
            if self.memory_bytes() > limit - limit / 8 {
                return Err(Limit::Memory);
            }
        }
        let unproven = self.heap.cells.len().saturating_sub(self.meter.survivors);
        self.heap.allowance =
            self.heap.cells.len() + unproven + limit.saturating_sub(self.memory_bytes()) / size_of::<Cell>();
        Ok(())
    }
}
