//! Counting inferences and memory, and holding a run to its limits.

use kernel::budget;
use kernel::term::Atom;

use super::heap::{Undo, grow_ahead};
use super::stacks::Choice;
use crate::engine::{Cell, Limit, Machine, Raise};

/// The machine looks up from its work at least this often. V8 optimises a function only between
/// calls of it, so this also lets the first query in a browser speed up.
const TICK: i32 = 4096;

/// `TICK` returns or backtracks take about as long as this many inferences.
const FUEL_FOR_STEPS: u32 = 1024;

/// However low the limit, one step may use this much for its own work.
const LEAST_MARGIN: usize = 16 << 20;

/// A search with its state, which is mostly small.
const BYTES_PER_SEARCH: usize = 128;

/// Addresses are 32 bits wide, and a copied term may have 2^29 cells.
const MAX_MEMORY_BYTES: u64 = 4 << 30;

/// The heap grows by at least this many cells between collections: it then stays in the cache.
const MINIMUM_HEAP_GROWTH: usize = 1 << 17;

pub struct Meter {
    inferences: u64,
    /// What the countdown was last set to.
    granted: i32,
    until_tick: i32,
    collect_above: usize,
    /// The cells that the last collection kept.
    survivors: usize,
    /// The atoms that the run has had kept for good.
    kept_atom_bytes: usize,
    code_bytes: usize,
    /// Held by whoever drives the machine: answers, proofs.
    pub held_bytes: usize,
}

impl Default for Meter {
    fn default() -> Meter {
        Meter {
            inferences: 0,
            granted: 0,
            until_tick: TICK,
            collect_above: MINIMUM_HEAP_GROWTH,
            survivors: 0,
            kept_atom_bytes: 0,
            code_bytes: 0,
            held_bytes: 0,
        }
    }
}

impl Machine {
    /// Counts work done outside the bytecode as so many inferences, for slices and limits.
    pub fn spend(&mut self, inferences: u32) {
        let countdown = self.heap.work.countdown.get_mut();
        *countdown = countdown.saturating_sub_unsigned(inferences);
    }

    fn unsettled_fuel(&self) -> u32 {
        let work = &self.heap.work;
        self.meter.granted.saturating_sub(work.countdown.get()).saturating_sub(work.unspent.get()).max(0)
            as u32
    }

    pub fn inferences(&self) -> u64 {
        self.meter.inferences
            + u64::from(self.unsettled_fuel().saturating_sub(self.heap.work.noted.get() as u32))
    }

    pub fn skip_to_inference(&mut self, count: u64) {
        self.settle();
        self.meter.inferences = self.meter.inferences.max(count);
    }

    /// Returns the fuel used since the last grant.
    pub fn settle(&mut self) -> u32 {
        let used = self.unsettled_fuel();
        self.meter.inferences = self.inferences();
        self.meter.until_tick = self.meter.until_tick.saturating_sub_unsigned(used).max(0);
        self.meter.granted = 0;
        let work = &self.heap.work;
        for counter in [&work.countdown, &work.unspent, &work.noted] {
            counter.set(0);
        }
        used
    }

    /// Lets the inner loop return and backtrack again, and takes from `fuel` for what it has done.
    pub fn renew_steps(&mut self, fuel: &mut u32) {
        self.heap.work.steps.set(TICK);
        *fuel = fuel.saturating_sub(FUEL_FOR_STEPS);
    }

    /// Lets the inner loop run for up to `fuel` inferences. Gives the count at which the host wants a stop.
    pub fn grant(&mut self, fuel: u32) -> Result<Option<u64>, Limit> {
        let allowed = match self.limits.inferences {
            Some(limit) => limit.checked_sub(self.meter.inferences).ok_or(Limit::Inferences)?,
            None => u64::MAX,
        };
        self.meter.granted = allowed.min(u64::from(fuel)).min(self.meter.until_tick as u64) as i32;
        let stop = self.host.next_stop();
        if let Some(stop) = stop {
            // The inner loop leaves once the countdown is below zero.
            let before_stop = stop.saturating_sub(self.meter.inferences).min(TICK as u64 + 1) as i32 - 1;
            self.meter.granted = self.meter.granted.min(before_stop);
        }
        self.heap.work.countdown.set(self.meter.granted);
        if self.has_woken_goals() || self.heap.side_tables_are_due() {
            self.heap.interrupt();
        }
        Ok(stop)
    }

    pub fn memory_limit(&self) -> usize {
        self.limits.memory_bytes.min(usize::try_from(MAX_MEMORY_BYTES).unwrap_or(usize::MAX / 2))
    }

    pub fn start_meter(&mut self) {
        let limit = self.memory_limit();
        self.heap.room.allowance = limit / size_of::<Cell>();
        self.heap.room.margin = (limit / 4).max(LEAST_MARGIN);
        self.heap.work.steps.set(TICK);
    }

    /// Call before making a text or a number of this size. It may pass the limit by what could be
    /// garbage, and the next collection then decides.
    pub fn make_room(&mut self, bytes: usize) -> Result<(), Raise> {
        let (limit, needed) = (self.memory_limit(), self.memory_bytes().saturating_add(bytes));
        if bytes > limit || needed > limit + limit / 2 {
            return Err(Raise::Limit(Limit::Memory));
        }
        if needed > limit {
            self.heap.interrupt_at_once();
        }
        Ok(())
    }

    /// Charges the run for the atoms kept since `Atom::take_kept_bytes` was last called.
    pub fn charge_for_kept_atoms(&mut self) {
        self.meter.kept_atom_bytes += Atom::take_kept_bytes();
    }

    pub fn memory_bytes(&self) -> usize {
        self.heap.bytes()
            + self.heap.charged_bytes()
            + self.stacks.bytes()
            + self.database.bytes()
            + self.facts.bytes()
            + self.host.held_bytes()
            + self.lemmas.bytes()
            + self.bags.bytes()
            + self.builtins.bytes()
            + self.fd.bytes()
            + self.trace.tracer.boxes.bytes()
            + self.meter.code_bytes
            + self.meter.held_bytes
            + self.searches.len() * BYTES_PER_SEARCH
            + self.meter.kept_atom_bytes
    }

    /// Collects garbage if it is time to, with the first `live` registers in use.
    pub fn tick(&mut self, live: usize) -> Result<(), Limit> {
        self.meter.until_tick = TICK;
        self.meter.code_bytes = self.code.bytes();
        self.charge_for_kept_atoms();
        self.drop_searches_from(self.choice_count() + 1);
        if budget::is_crowded() {
            return Err(Limit::Memory);
        }
        let limit = self.memory_limit();
        let growing = |machine: &Machine| machine.heap.cells.len() + machine.heap.trail.len();
        let nearly_full = self.memory_bytes() > limit - limit / 16;
        if nearly_full || growing(self) > self.meter.collect_above || self.heap.side_tables_are_due() {
            self.collect_garbage(live);
            self.meter.survivors = self.heap.cells.len();
            let surviving = growing(self) + self.other_root_count();
            self.meter.collect_above = growing(self) + (2 * surviving).max(MINIMUM_HEAP_GROWTH);
            // Any fuller, and the run would do little but collect.
            if self.memory_bytes() > limit - limit / 8 {
                return Err(Limit::Memory);
            }
        }
        let (used, unproven) =
            (self.memory_bytes(), self.heap.cells.len().saturating_sub(self.meter.survivors));
        let free = limit.saturating_sub(used);
        self.heap.room.allowance =
            self.heap.cells.len() + unproven.min(limit / 16) + free / size_of::<Cell>();
        if self.spare_bytes() > limit / 2 + LEAST_MARGIN
            || self.spare_bytes() > free + limit / 4 + LEAST_MARGIN
        {
            self.release_spare();
        }
        if used > LEAST_MARGIN / 16 { self.grow_stacks_ahead() } else { Ok(()) }
    }

    /// What the heap and the stacks have allocated and do not use.
    fn spare_bytes(&self) -> usize {
        let (heap, stacks) = (&self.heap, &self.stacks);
        let unused_frames = stacks.frames.spare() + stacks.frames.len() - stacks.frames_in_use();
        (heap.cells.spare() + heap.trail.spare() + stacks.saved.spare() + unused_frames) * size_of::<Cell>()
            + (heap.undo.capacity() - heap.undo.len()) * size_of::<Undo>()
            + stacks.choices.spare() * size_of::<Choice>()
    }

    /// Otherwise a run that fills each stack in turn would hold several times its limit.
    #[cold]
    pub fn release_spare(&mut self) {
        let (heap, stacks) = (&mut self.heap, &mut self.stacks);
        stacks.frames.truncate(stacks.frames_in_use());
        for cells in [&mut heap.cells, &mut heap.trail, &mut stacks.saved, &mut stacks.frames] {
            cells.release_spare();
        }
        heap.undo.shrink_to(heap.undo.len() + heap.undo.len() / 8);
        stacks.choices.release_spare();
    }

    fn grow_stacks_ahead(&mut self) -> Result<(), Limit> {
        let (heap, stacks) = (&mut self.heap, &mut self.stacks);
        for cells in [&mut heap.cells, &mut heap.trail, &mut stacks.saved, &mut stacks.frames] {
            cells.grow_ahead()?;
        }
        grow_ahead(&mut heap.undo)?;
        grow_ahead(&mut heap.blobs.table)?;
        stacks.choices.grow_ahead()
    }
}
