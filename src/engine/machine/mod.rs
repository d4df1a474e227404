//! The machine: its state, its inner and outer loops, and calls.

pub mod call;
pub mod effects;
pub mod evaluate;
pub mod execute;
mod link;
pub mod matching;
pub mod native;
pub mod optimising;
pub mod probe;
pub mod raise;
pub mod search;
pub mod solve;

use std::rc::Rc;

use indexmap::IndexMap;
use kernel::Notation;
use kernel::arithmetic::{Function, Vocabulary};
use kernel::program::Theory;
use kernel::term::Atom;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::code::bytecode::{Address, Code, Registers, fixed};
use super::code::compile::Procedures;
use super::control::bags::Bags;
use super::control::cleanups::Cleanups;
use super::control::exceptions::Ball;
use super::database::{Database, Record};
use super::forward::Facts;
use super::memory::heap::Undo;
use super::memory::meter::Meter;
use super::memory::stacks::Stacks;
use super::proving::lemma::Lemmas;
use super::proving::log::Log;
use super::{Cell, Heap, Host, builtins, fd, tabling, trace};
use crate::engine::Limits;
use call::UnknownCalls;
use effects::Effects;
use optimising::Optimising;
use probe::Sighting;
use search::Search;

pub struct Machine {
    pub heap: Heap,
    pub theory: Rc<Theory>,
    pub host: Box<dyn Host>,
    pub limits: Limits,
    pub database: Database,
    /// What forward rules read and conclude.
    pub facts: Facts,
    pub lemmas: Lemmas,
    pub builtins: builtins::State,
    pub fd: fd::State,
    pub tables: tabling::State,
    pub trace: trace::State,
    #[cfg(target_arch = "wasm32")]
    pub translation: super::translation::Translation,
    pub unknown_calls: UnknownCalls,
    /// Whether derivations are logged.
    pub proving: bool,
    /// Whether the code looks for woken goals before each test and cut, and not only at calls.
    pub wakes: bool,

    /// The code and the registers are lent to the inner loop while it runs, so natives see neither.
    pub code: Code,
    pub registers: Option<Box<Registers>>,
    pub address: Address,
    /// Code before this address is not to be entered any more. It is never 0, which stands for no code.
    pub oldest_current_code: Address,
    pub procedures: Procedures,
    /// Entries by module and functor, for `call/N`.
    pub goal_entries: FxHashMap<(Atom, Cell), Address>,
    /// Number functions by functor, and the vocabulary that they were asked in.
    pub functions: FxHashMap<(Cell, Vocabulary), Option<(Function, Notation)>>,
    open_functions: evaluate::OpenFunctions,
    pub stacks: Stacks,
    pub searches: Vec<Search>,
    /// The rule that `RUN_RULE` is to run.
    pub chosen_rule: Option<Rc<Record>>,
    pub bags: Bags,
    pub cleanups: Cleanups,
    /// Where a goal that was promised to be deterministic goes when it fails.
    pub failed_promise: Option<Address>,
    pub ball: Option<Ball>,
    pub log: Log,
    pub meter: Meter,
    pub effects: Effects,
    pub optimising: Optimising,
    pub depth: u64,
    pub globals: IndexMap<Atom, Option<Cell>, FxBuildHasher>,
    pub goal_variables: Vec<Cell>,
    /// Of the latest goal, if a limit ended it.
    pub sighting: Option<Sighting>,
}

impl Machine {
    pub fn new(theory: Rc<Theory>, limits: Limits, host: Box<dyn Host>, proving: bool) -> Machine {
        let is_prolog = theory.notation == Notation::Prolog;
        let mut heap = Heap::default();
        heap.occurs_check = !is_prolog;
        let mut machine = Machine {
            tables: tabling::State::new(&heap),
            heap,
            host,
            limits,
            database: Database::new(&theory),
            facts: Facts::default(),
            lemmas: Lemmas::default(),
            builtins: builtins::State::new(&theory),
            fd: fd::State::default(),
            trace: trace::State::default(),
            #[cfg(target_arch = "wasm32")]
            translation: Default::default(),
            unknown_calls: if is_prolog { UnknownCalls::Raise } else { UnknownCalls::Fail },
            proving,
            wakes: false,
            code: Code::with_fixed_part(),
            registers: vec![Cell(0); 1 << 16].into_boxed_slice().try_into().ok(),
            address: fixed::EXHAUSTED,
            oldest_current_code: 1,
            procedures: Procedures::default(),
            goal_entries: FxHashMap::default(),
            functions: FxHashMap::default(),
            open_functions: Default::default(),
            stacks: Stacks::default(),
            searches: Vec::new(),
            chosen_rule: None,
            bags: Bags::default(),
            cleanups: Cleanups::default(),
            failed_promise: None,
            ball: None,
            log: Log::default(),
            meter: Meter::default(),
            effects: Effects::default(),
            optimising: Optimising::default(),
            depth: 0,
            globals: IndexMap::default(),
            goal_variables: Vec::new(),
            sighting: None,
            theory,
        };
        machine.start_meter();
        machine.push_floor();
        builtins::begin(&mut machine);
        machine
    }

    pub fn registers(&mut self) -> &mut Registers {
        self.registers.as_mut().expect("only the inner loop borrows the registers")
    }

    pub fn global(&self, name: Atom) -> Option<Cell> {
        self.globals.get(&name).copied().flatten()
    }

    /// Sets a global variable until backtracking.
    pub fn set_global(&mut self, name: Atom, value: Cell) {
        let (index, old) = self.globals.insert_full(name, Some(value));
        self.heap.record(Undo::Global { index, old: old.flatten() });
    }

    /// Sets a global variable to a copy of `value` for good.
    pub fn keep_global(&mut self, name: Atom, value: Cell) {
        let value = self.lasting_copy(value);
        self.globals.insert(name, Some(value));
    }

    /// Replaces argument `index`, from 0, of a dereferenced compound with a copy of `value` for good.
    pub fn keep_argument(&mut self, compound: Cell, index: usize, value: Cell) {
        let value = self.lasting_copy(value);
        let boundary = std::mem::take(&mut self.heap.boundary);
        self.heap.set_argument(compound, index, value);
        self.heap.boundary = boundary;
    }

    fn lasting_copy(&mut self, value: Cell) -> Cell {
        let value = self.heap.deref(value);
        if !value.is_pointer() {
            return value;
        }
        let packed = self.pack(value);
        let copy = self.heap.copy(packed);
        let copy = self.unpack_lazily(copy);
        self.keep_heap();
        copy
    }
}
