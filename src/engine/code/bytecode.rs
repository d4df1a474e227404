//! The machine's instructions, and the tables that they point into.
//!
//! Instructions are typed and three-address. There is no read/write mode: one instruction matches
//! or builds a whole list cell or structure. Variables live only on the heap, so registers and
//! frame slots hold plain cells. Continuations and alternatives are addresses in `Code`.

use std::rc::Rc;

use kernel::Notation;
use kernel::arithmetic::Function;
use kernel::program::Clause;
use kernel::term::Term;

use crate::engine::builtins::shortcuts::ShortcutFunction;
use crate::engine::database::RelationId;
use crate::engine::machine::native::{OuterFunction, SearchFunction, TestFunction};
use crate::engine::{Cell, Stored};

pub type Register = u16;
pub type Slot = u16;
pub type Address = u32;

/// As many as a `Register` can name, so that indexing needs no check.
pub type Registers = [Cell; 1 << 16];

/// A goal may have this many arguments. Data may have far more.
pub const MAX_GOAL_ARITY: usize = 4096;

/// A set of outcomes of a comparison.
pub mod order {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const GREATER: u8 = 4;

    #[inline(always)]
    pub fn of(ordering: std::cmp::Ordering) -> u8 {
        1 << (ordering as i8 + 1)
    }
}

/// A set of types: one bit for each tag, and two more to tell strings and ratios from large integers.
pub mod kind {
    use crate::engine::memory::cell::tag;

    pub const VAR: u16 = 1 << tag::REFERENCE | 1 << tag::ATTRIBUTED;
    pub const COMPOUND: u16 = 1 << tag::STRUCTURE | 1 << tag::LIST;
    pub const FLOAT: u16 = 1 << tag::FLOAT;
    pub const INTEGER: u16 = 1 << tag::INT | 1 << tag::BLOB;
    pub const ATOM: u16 = 1 << tag::NAME;
    pub const STRING: u16 = 1 << 8;
    pub const RATIO: u16 = 1 << 9;
}

/// An argument of a structure that is matched or built, or of a native.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    /// The first occurrence of a variable: the register is written.
    New(Register),
    Old(Register),
    Constant(Cell),
    /// A variable that occurs nowhere else.
    Void,
}

impl Operand {
    pub fn register(self) -> Option<Register> {
        if let Operand::New(register) | Operand::Old(register) = self { Some(register) } else { None }
    }
}

/// `operands` is the start of a run in `Code::operands`. `otherwise` is where a failed test goes.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub enum Instruction {
    // Moving cells. The forms with a number are fused runs.
    Move { to: Register, from: Register },
    Move2 { to: [Register; 2], from: [Register; 2] },
    Load { to: Register, slot: Slot },
    Load2 { to: [Register; 2], slot: [Slot; 2] },
    Load3 { to: [Register; 3], slot: [Slot; 3] },
    Store { slot: Slot, from: Register },
    Store2 { slot: [Slot; 2], from: [Register; 2] },
    Store3 { slot: [Slot; 3], from: [Register; 3] },

    // Building terms.
    PutVariable { to: Register },
    PutConstant { to: Register, value: Cell },
    PutList { to: Register, head: Register, tail: Register },
    PutPair { to: Register, functor: Cell, first: Register, second: Register },
    PutStructure { to: Register, functor: Cell, operands: u32 },
    /// Copies `t(Term, Variables...)` from `Code::templates`, with an operand for each variable.
    PutTemplate { to: Register, template: u32, operands: u32 },

    // Unifying. The names of the list forms say whether head and tail are new or old.
    Unify { left: Register, right: Register },
    GetConstant { from: Register, value: Cell },
    GetListNewNew { from: Register, head: Register, tail: Register },
    GetListOldNew { from: Register, head: Register, tail: Register },
    GetListNewOld { from: Register, head: Register, tail: Register },
    GetListOldOld { from: Register, head: Register, tail: Register },
    /// `GetListNewNew`, then `GetListOldNew` with the same head: one step of copying a list.
    CopyItem { from: Register, head: Register, tail: Register, onto: Register, onto_tail: Register },
    GetPairNewNew { from: Register, functor: Cell, first: Register, second: Register },
    GetPairOldOld { from: Register, functor: Cell, first: Register, second: Register },
    GetStructure { from: Register, functor: Cell, operands: u32 },

    // Tests.
    IsKind { of: Register, kinds: u16, otherwise: Address },
    Identical { left: Register, right: Register, expected: bool, otherwise: Address },
    /// Compares in the standard order of terms.
    Order { orders: u8, left: Register, right: Register, otherwise: Address },
    NotUnifiable { left: Register, right: Register, otherwise: Address },
    Compare { orders: u8, notation: Notation, left: Register, right: Register, otherwise: Address },
    CompareSmall { orders: u8, notation: Notation, left: Register, right: i32, otherwise: Address },
    /// Compares `left` with `first + second` or `first - second`.
    CompareSum { orders: u8, notation: Notation, subtract: bool, left: Register, first: Register, second: Register, otherwise: Address },

    // Arithmetic.
    Evaluate { notation: Notation, to: Register, from: Register },
    Add { notation: Notation, to: Register, left: Register, right: Register },
    Subtract { notation: Notation, to: Register, left: Register, right: Register },
    AddSmall { notation: Notation, to: Register, left: Register, right: i32 },
    Binary { notation: Notation, function: Function, to: Register, left: Register, right: Register },
    BinarySmall { notation: Notation, function: Function, to: Register, left: Register, right: i32 },
    Unary { notation: Notation, function: Function, to: Register, from: Register },

    // Calls and frames.
    Allocate { slots: u16 },
    AllocateStore { slots: u16, from: [Register; 6], count: u8 },
    Call { target: Address, arity: u16 },
    Execute { target: Address, arity: u16 },
    DeallocateExecute { target: Address, arity: u16 },
    /// `Execute` of a predicate that begins with `SwitchList`.
    ExecuteOnList { target: Address, arity: u16, on: Register, list: Address },
    CallOnList { target: Address, arity: u16, on: Register, list: Address },
    /// `Execute` of a predicate that begins with `Try`. `first` is the target of that.
    ExecuteTry { target: Address, arity: u16, first: Address, alternative: Address },
    /// Becomes one of the calls above when first run, once its predicate is compiled.
    Unlinked { procedure: u32, kind: CallKind },
    Proceed,
    DeallocateProceed,
    Jump { target: Address },
    /// `call/N`.
    CallGoal { extra: u16 },
    Native { function: TestFunction, operands: u32, arity: u8 },
    Search { function: SearchFunction, arity: u16 },
    Shortcut { function: ShortcutFunction, arity: u8, clauses: Address },
    Outer { function: OuterFunction },
    Clauses { relation: RelationId, arity: u16 },
    /// The facts that forward rules have concluded.
    Derived { relation: u32, arity: u16 },

    // Selecting clauses.
    SwitchList { on: Register, list: Address, empty: Address, otherwise: Address },
    SwitchKey { on: Register, table: u32 },
    /// `SwitchKey` on the part that the table's path leads to. It tells floats, strings and large numbers apart too.
    SwitchPart { on: Register, table: u32 },
    /// Jumps if the register is bound to something with another root than `key`.
    SkipUnless { on: Register, key: Cell, different: Address },
    /// Reads a part one or two levels down, or `[]` if there is none. Binds nothing, and goes on at `target`.
    Peek { to: Register, from: Register, first: u8, second: Option<u8>, target: Address },
    /// Takes `yes` only for two small integers in one of these orders.
    SwitchOrder { orders: u8, left: Register, right: Register, yes: Address, no: Address },
    SwitchOrderSmall { orders: u8, left: Register, right: i16, yes: Address, no: Address },

    // Choices. `Try` only notes its alternative: `Neck` makes the choice point, `Commit` drops it.
    Try { target: Address, alternative: Address },
    /// `Try`, with no alternative if the register holds a list of one item.
    TryUnlessLast { on: Register, target: Address, alternative: Address },
    Neck { arity: u16 },
    NeckProceed { arity: u16 },
    Commit,
    /// A choice point within a body.
    Choice { alternative: Address },
    Level { to: Register },
    Cut { level: Register },
    SoftCut { level: Register },
    Fail,

    /// Runs woken goals, if there are any, around the live registers.
    Wake { operands: u32, count: u16, framed: bool },
    /// Adds to the log of a proof.
    Log { operands: u32, count: u16 },
    LogTag { tag: Cell },
    LogTagAndValue { tag: Cell, value: Register },
    /// Calls a predicate that is one step of a proof, with the log off.
    Opaque { target: Address },
    /// Calls a predicate between the ports of a trace.
    Port { procedure: u32 },

    // These stand only at the fixed addresses.
    RestoreLog,
    RetrySearch,
    Resume,
    Shift,
    ResumeFrame,
    CallClauses,
    RunRule,
    Solved,
    Exhausted,
}

const _: () = assert!(size_of::<Instruction>() <= 16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    Call,
    Execute,
    DeallocateExecute,
}

pub struct KeyTable {
    /// Sorted by cell.
    pub cases: Box<[(Cell, Address)]>,
    pub unbound: Address,
    pub otherwise: Address,
    /// The arguments that lead down to the part that is tested.
    pub path: Box<[u8]>,
}

impl KeyTable {
    #[inline(always)]
    pub fn find(&self, key: Cell) -> Address {
        let found = match self.cases.len() {
            0..=8 => self.cases.iter().position(|case| case.0 == key),
            _ => self.cases.binary_search_by_key(&key.0, |case| case.0.0).ok(),
        };
        found.map_or(self.otherwise, |index| self.cases[index].1)
    }
}

/// The current frame as the code at some address will need it.
#[derive(Default)]
pub struct Site {
    pub size: u32,
    pub live: Box<[Slot]>,
    /// The live slots that hold heights of the choice stack.
    pub levels: Box<[(Slot, Pruning)]>,
    /// Something here acts on the failure of the goal under way, or counts its solutions.
    pub needs_all_answers: bool,
}

/// What goes back to a height of the choice stack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pruning {
    Cut,
    /// The end of a condition.
    Commit,
}

impl Site {
    pub fn pruning(&self, slot: Slot) -> Option<Pruning> {
        self.levels.iter().find(|(own, _)| *own == slot).map(|(_, pruning)| *pruning)
    }
}

/// The goal that some instructions were compiled from.
pub struct Place {
    pub start: Address,
    pub goal: Term,
    /// `None` in the library.
    pub clause: Option<Rc<Clause>>,
    pub in_program: bool,
}

/// Code that every machine has, at these addresses.
pub mod fixed {
    use super::Address;

    pub const FAIL: Address = 0;
    pub const EXHAUSTED: Address = 1;
    /// Where a goal returns to.
    pub const SOLVED: Address = 2;
    pub const RETRY_SEARCH: Address = 3;
    /// Runs a rule from the database that has no code yet.
    pub const RUN_RULE: Address = 4;
    pub const RESTORE_LOG: Address = 5;
    pub const RESUME: Address = 6;
    pub const WAKE_PROCEED: Address = 7;
    pub const PROCEED: Address = 8;
    pub const CALL: Address = 9;
    pub const SHIFT: Address = 10;
    pub const RESUME_FRAME: Address = 11;
    pub const CALL_CLAUSES: Address = 12;
    pub const RESET: Address = 13;
    /// A frame that returns here holds the ball and the continuation of a `reset/3`.
    pub const RESET_EXIT: Address = 16;
    /// A frame that returns here holds a traced goal, its procedure and the number of its call.
    pub const EXIT_PORT: Address = 19;
}

#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    pub operands: Vec<Operand>,
    pub tables: Vec<KeyTable>,
    pub templates: Vec<Stored>,
    pub sites: Vec<Site>,
    /// For each address, one more than the index of its site, or 0.
    site_numbers: Vec<u32>,
    pub places: Vec<Place>,
    /// Where the code of each clause begins, in order.
    pub entries: Vec<(Address, Rc<Clause>)>,
    pub template_bytes: usize,
}

impl Code {
    pub fn with_fixed_part() -> Code {
        use Instruction::*;
        let instructions = vec![
            Fail,
            Exhausted,
            Solved,
            RetrySearch,
            RunRule,
            RestoreLog,
            Resume,
            Wake { operands: 0, count: 0, framed: false },
            Proceed,
            CallGoal { extra: 0 },
            Shift,
            ResumeFrame,
            CallClauses,
            Allocate { slots: 2 },
            Store2 { slot: [0, 1], from: [1, 2] },
            Call { target: fixed::CALL, arity: 1 },
            Load { to: 0, slot: 1 },
            GetConstant { from: 0, value: Cell::small(0) },
            DeallocateProceed,
            Outer { function: crate::engine::trace::tracer::leave_by_port },
        ];
        let mut code = Code { instructions, ..Code::default() };
        for (address, size) in [
            (fixed::SOLVED, 0),
            (fixed::RESTORE_LOG, 1),
            (fixed::RESUME, 1),
            (fixed::RESET_EXIT, 2),
            (fixed::EXIT_PORT, 3),
        ] {
            // The registers saved around a woken goal cannot be told apart, and so cannot be copied.
            let (live, needs_all_answers) = ((0..size).collect(), address == fixed::RESUME);
            code.add_site(
                address,
                Site { size: u32::from(size), live, needs_all_answers, ..Site::default() },
            );
        }
        code
    }

    pub fn next_address(&self) -> Address {
        self.instructions.len() as Address
    }

    pub fn add(&mut self, instruction: Instruction) -> Address {
        self.instructions.push(instruction);
        self.next_address() - 1
    }

    pub fn add_operands(&mut self, operands: &[Operand]) -> u32 {
        self.operands.extend_from_slice(operands);
        (self.operands.len() - operands.len()) as u32
    }

    #[inline(always)]
    pub fn operands(&self, start: u32, count: usize) -> &[Operand] {
        &self.operands[start as usize..start as usize + count]
    }

    pub fn add_site(&mut self, address: Address, site: Site) {
        self.sites.push(site);
        self.site_numbers.resize(self.site_numbers.len().max(address as usize + 1), 0);
        self.site_numbers[address as usize] = self.sites.len() as u32;
    }

    pub fn site(&self, address: Address) -> Option<&Site> {
        self.sites.get(self.site_numbers.get(address as usize)?.checked_sub(1)? as usize)
    }

    pub fn place(&self, address: Address) -> Option<&Place> {
        self.places[..self.places.partition_point(|place| place.start <= address)].last()
    }

    pub fn clause_at(&self, address: Address) -> Option<&Clause> {
        let index = self.entries.binary_search_by_key(&address, |(start, _)| *start).ok()?;
        Some(&self.entries[index].1)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.instructions)
            + size_of_val(&*self.operands)
            + size_of_val(&*self.sites)
            + size_of_val(&*self.places)
            + self.template_bytes
    }
}
