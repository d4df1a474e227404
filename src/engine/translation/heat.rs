//! How often the interpreter has run each instruction and on what, and when translating would pay.

use super::flow::is_outside;
use crate::engine::code::bytecode::{Address, Code, Instruction, Register, Registers};
use crate::engine::memory::cell::tag;
use crate::engine::{Cell, Heap};

/// Compiling a translated instruction, with optimisation, takes about as long as interpreting it twice so many times.
pub const USUAL_PRICE: u32 = 10_000;

/// A shorter run is not watched at all.
const FIRST_WATCH: u64 = 250_000;

/// The interpreter is watched for one window in each period, both in inferences.
const PERIOD: u64 = 4096;
const WINDOW: u64 = 32;

/// Returns and failures are no inferences, so a window also ends after so many instructions.
const WINDOW_INSTRUCTIONS: u32 = 512;

/// An instruction is warm once it has been run for this part of the price of translating it.
const WARM_SHARE: u32 = 16;

/// Making a module costs as much as translating so many instructions.
const MODULE_OVERHEAD: u64 = 50;

/// An instruction that translated code keeps handing back is given up after so many translations.
const MAX_ROUNDS: u8 = 6;

/// What an operand has been: its tags once dereferenced, and how far off its value was.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Seen(u16);

impl Seen {
    pub const ANYTHING: Seen = Seen(u16::MAX);
    const ONE_STEP: u16 = 1 << 8;
    const FAR: u16 = 1 << 9;

    fn of(heap: &Heap, cell: Cell) -> Seen {
        let value = heap.deref(cell);
        let distance = match value {
            _ if value.is_attributed() => Seen::FAR,
            _ if !cell.is_var() => 0,
            _ if value == cell || (!value.is_var() && heap.cells()[cell.address()] == value) => {
                Seen::ONE_STEP
            }
            _ => Seen::FAR,
        };
        Seen(1 << value.tag() | distance)
    }

    pub fn has(self, tag: u64) -> bool {
        self.0 >> tag & 1 == 1
    }

    pub fn has_only(self, tags: &[u64]) -> bool {
        (tag::REFERENCE..=tag::INT).all(|tag| !self.has(tag) || tags.contains(&tag))
    }

    /// It has never been a variable, bound or not.
    pub fn is_direct(self) -> bool {
        self.0 & (Seen::ONE_STEP | Seen::FAR) == 0
    }

    pub fn is_far(self) -> bool {
        self.0 & Seen::FAR != 0
    }
}

#[derive(Clone, Copy, Default)]
pub struct Station {
    /// Runs in the interpreter since it was last translated, as estimated.
    runs: u32,
    /// Of its first operand, and of the others.
    pub seen: [Seen; 2],
    /// How often translated code has left off here, up to the most that fits.
    returns: u16,
    /// How often it has been warm.
    rounds: u8,
    pub is_warm: bool,
    pub was_translated: bool,
    /// What was seen of it proved a poor guide, so its translation is to serve any operands.
    pub is_general: bool,
}

#[derive(Default)]
pub struct Heat {
    /// One for each instruction.
    pub stations: Vec<Station>,
    pub warm: Vec<Address>,
    /// The runs of the warm instructions.
    spent: u64,
    /// An instruction is translated once it has run about so many times. Below the usual price, every run is watched.
    pub price: u32,
    /// The count of inferences at which the latest window opened.
    watched_from: u64,
    instructions_to_watch: u32,
}

/// The registers whose values decide what an instruction does.
fn subjects(instruction: Instruction) -> [Option<Register>; 3] {
    use Instruction::*;
    match instruction {
        GetConstant { from: it, .. }
        | GetListNewNew { from: it, .. }
        | GetListOldNew { from: it, .. }
        | GetListNewOld { from: it, .. }
        | GetListOldOld { from: it, .. }
        | GetPairNewNew { from: it, .. }
        | GetPairOldOld { from: it, .. }
        | GetStructure { from: it, .. }
        | IsKind { of: it, .. }
        | CompareSmall { left: it, .. }
        | Evaluate { from: it, .. }
        | AddSmall { left: it, .. }
        | BinarySmall { left: it, .. }
        | Unary { from: it, .. }
        | SwitchList { on: it, .. }
        | SwitchKey { on: it, .. }
        | SwitchPart { on: it, .. }
        | SkipUnless { on: it, .. }
        | Peek { from: it, .. }
        | SwitchOrderSmall { left: it, .. }
        | TryUnlessLast { on: it, .. } => [Some(it), None, None],
        CopyItem { from, head, tail, onto, .. } => {
            [Some(from), (onto != head && onto != tail).then_some(onto), None]
        }
        Unify { left, right }
        | Identical { left, right, .. }
        | Order { left, right, .. }
        | NotUnifiable { left, right, .. }
        | Compare { left, right, .. }
        | Add { left, right, .. }
        | Subtract { left, right, .. }
        | Binary { left, right, .. }
        | SwitchOrder { left, right, .. } => [Some(left), Some(right), None],
        CompareSum { left, first, second, .. } => [Some(left), Some(first), Some(second)],
        _ => [None; 3],
    }
}

impl Heat {
    /// Gives stations to the instructions that have been compiled since the last call.
    pub fn cover(&mut self, code: &Code) {
        self.stations.resize(code.instructions.len(), Station::default());
        let unrun = if self.price == 0 { &code.instructions[..] } else { &[] };
        for (address, instruction) in unrun.iter().enumerate() {
            if self.stations[address].rounds == 0 && self.warm_up(address, instruction) {
                self.spent += 1;
            }
        }
    }

    pub fn has_begun(price: u32, inferences: u64) -> bool {
        price < USUAL_PRICE || inferences >= FIRST_WATCH
    }

    pub fn open_window_if_due(&mut self, inferences: u64) {
        if inferences >= self.watched_from + PERIOD {
            (self.watched_from, self.instructions_to_watch) = (inferences, WINDOW_INSTRUCTIONS);
        }
    }

    #[inline(always)]
    pub fn is_watching(&self, inferences: impl FnOnce() -> u64) -> bool {
        self.price < USUAL_PRICE
            || (self.instructions_to_watch > 0 && inferences() < self.watched_from + WINDOW)
    }

    /// Counts an instruction that is about to run, and looks at its operands.
    pub fn sample(&mut self, address: usize, instruction: &Instruction, heap: &Heap, registers: &Registers) {
        self.instructions_to_watch = self.instructions_to_watch.saturating_sub(1);
        let station = &mut self.stations[address];
        for (number, register) in subjects(*instruction).into_iter().enumerate() {
            if let Some(register) = register {
                station.seen[number.min(1)].0 |= Seen::of(heap, registers[usize::from(register)]).0;
            }
        }
        let weight = if self.price < USUAL_PRICE { 1 } else { PERIOD / WINDOW };
        station.runs = station.runs.saturating_add(weight as u32);
        let runs = station.runs;
        if station.is_warm {
            self.spent += weight;
        } else if runs > self.price / WARM_SHARE + 1 && self.warm_up(address, instruction) {
            self.spent += u64::from(runs);
        }
    }

    fn warm_up(&mut self, address: usize, instruction: &Instruction) -> bool {
        let station = &mut self.stations[address];
        let is_wanted = !station.is_warm && station.rounds < MAX_ROUNDS && !is_outside(address, instruction);
        if is_wanted {
            station.is_warm = true;
            self.warm.push(address as Address);
        }
        is_wanted
    }

    /// Whether the warm instructions have by now taken as long as translating them would.
    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.spent > u64::from(self.price) * (self.warm.len() as u64 + MODULE_OVERHEAD)
    }

    pub fn note_return(&mut self, address: Address) {
        let returns = &mut self.stations[address as usize].returns;
        *returns = returns.saturating_add(1);
    }

    /// Whether translated code has left off at an address often enough to matter.
    pub fn is_often_returned_to(&self, address: Address) -> bool {
        u32::from(self.stations[address as usize].returns) > self.price / WARM_SHARE / 2
    }

    /// Before a translation: stops trusting what was seen of the instructions that keep taking their slow paths.
    pub fn generalise(&mut self) {
        for &address in &self.warm {
            let is_often_returned_to = self.is_often_returned_to(address);
            let station = &mut self.stations[address as usize];
            station.is_general |= station.was_translated && is_often_returned_to;
        }
    }

    /// After a translation.
    pub fn cool(&mut self) {
        for address in self.warm.drain(..) {
            let station = &mut self.stations[address as usize];
            *station =
                Station { is_warm: false, runs: 0, returns: 0, rounds: station.rounds + 1, ..*station };
        }
        self.spent = 0;
    }
}
