//! Translates hot bytecode to WebAssembly, which the host compiles.
//!
//! The interpreter counts what it runs (`heat`). When translating would pay, `plan` divides the warm instructions
//! into functions, `emit` writes those, and `linking` adds their `module` to the run. Translated code keeps the
//! machine's state as the interpreter does, so either can take over from the other between any two instructions.

mod assembler;
mod cells;
mod emit;
mod flow;
mod heat;
mod helpers;
mod layout;
mod linking;
mod module;
mod plan;
mod routines;
mod unifier;

use std::cell::{Cell as Shared, RefCell};

use wasm_bindgen::JsValue;

use super::code::bytecode::{Address, Code, Instruction, Registers};
use super::machine::execute::{Exit, Pace, Unwatched};
use crate::engine::{Cell, Machine};
use flow::Analysis;
use heat::Heat;
use helpers::Context;
use layout::{Layout, address_of};
use linking::Linked;
use plan::Plan;

/// Compiling a translated instruction, with optimisation, takes about as long as interpreting it so many times.
const PRICE: u32 = 16_000;

/// Until something is translated, the interpreter counts during only one in so many spells of inferences.
const WATCHED_SHARE: u32 = 4;
const SPELL: u64 = 4096;

/// A run that has translated so many instructions, or made so many modules, makes no more.
const MAX_TRANSLATED: usize = 1 << 16;
const MAX_MODULES: usize = 256;

thread_local! {
    /// `None` while nothing is to be translated.
    static CURRENT_PRICE: Shared<Option<u32>> = const { Shared::new(Some(PRICE)) };
    static REFUSAL: RefCell<Option<JsValue>> = const { RefCell::new(None) };
}

/// Translates code that has run about so many times: at 0 all code before it runs, and at infinity none.
pub fn translate_after(runs: Option<f64>) {
    CURRENT_PRICE.set(runs.map_or(Some(PRICE), |runs| runs.is_finite().then_some(runs as u32)));
}

/// How many modules the host has compiled, or the error with which it refused one.
pub fn translated_modules() -> Result<u32, JsValue> {
    REFUSAL.with_borrow(Clone::clone).map_or(Ok(linking::LINKED.get()), Err)
}

/// What a translation takes to be constant.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Premises {
    machine: u32,
    registers: u32,
    occurs_check: bool,
    /// It moves when calls are unlinked.
    oldest_current_code: Address,
}

#[derive(Default)]
pub struct Translation {
    heat: Heat,
    premises: Premises,
    linked: Option<Linked>,
    last_slot: u32,
    /// The address of the `Context` that translated code was entered with.
    context: u32,
    /// In bytes: a stretch that finds the top of the heap no higher has room for all that it builds.
    highest_top: usize,
    modules: usize,
    instructions: usize,
}

impl Translation {
    fn discard(&mut self) {
        *self =
            Translation { modules: self.modules, instructions: self.instructions, ..Translation::default() };
    }

    fn has_entry(&self, address: usize) -> bool {
        self.heat.stations[address].slot != 0
    }
}

/// Counts what it runs, and stops at translated code, or when more is due.
struct Watched;

impl Pace for Watched {
    const SKIPS_INTO_CALLEES: bool = false;

    #[inline(always)]
    fn stops_before(machine: &mut Machine, address: usize, instruction: &Instruction, x: &Registers) -> bool {
        let heat = &mut machine.translation.heat;
        heat.count(address) && heat.sample(address, instruction, &machine.heap, x)
    }

    #[inline(always)]
    fn stops_at(machine: &Machine, next: usize) -> bool {
        machine.translation.has_entry(next)
    }
}

impl Machine {
    /// The inner loop, in translated code wherever there is any.
    pub fn execute_fastest(&mut self, code: &Code, registers: &mut Registers) -> Exit {
        // A cycle that is an error builds terms in the middle of a unification.
        if self.trace.tracer.is_on() || self.heap.cycle_is_error {
            self.translation.discard();
            return self.execute::<Unwatched>(code, registers);
        }
        match CURRENT_PRICE.get() {
            Some(price) if price < PRICE || self.translation.linked.is_some() => {
                self.alternate(code, registers, price, 1)
            }
            Some(price)
                if self.inferences() / SPELL % u64::from(WATCHED_SHARE) == u64::from(WATCHED_SHARE - 1) =>
            {
                self.alternate(code, registers, price, WATCHED_SHARE)
            }
            _ => self.execute::<Unwatched>(code, registers),
        }
    }

    #[inline(never)]
    fn alternate(&mut self, code: &Code, registers: &mut Registers, price: u32, weight: u32) -> Exit {
        let premises = Premises {
            machine: address_of(self),
            registers: address_of(registers),
            occurs_check: self.heap.occurs_check,
            oldest_current_code: self.oldest_current_code,
        };
        if self.translation.premises != premises {
            self.translation.discard();
            self.translation.premises = premises;
        }
        let heat = &mut self.translation.heat;
        (heat.price, heat.weight) = (price, weight);
        heat.cover(code);
        loop {
            if self.translation.heat.is_due() && !self.translate(code, registers) {
                return Exit::Yielded;
            }
            if let Some(exit) = self.run_translated(code, registers) {
                return exit;
            }
            match self.execute::<Watched>(code, registers) {
                Exit::Yielded
                    if self.heap.occurs_check == premises.occurs_check && !self.heap.cycle_is_error => {}
                exit => return exit,
            }
        }
    }

    /// From the machine's address, if that has an entry, until an instruction is left to the interpreter.
    fn run_translated(&mut self, code: &Code, registers: &mut Registers) -> Option<Exit> {
        let linked =
            self.translation.linked.as_ref().filter(|_| self.translation.has_entry(self.address as usize))?;
        let way_in = linked.way_in();
        self.make_room_for_stretch();
        let mut context = Context { machine: self, code, registers, exit: None };
        way_in(&mut context);
        let exit = context.exit;
        if exit.is_none() {
            self.translation.heat.note_return(self.address);
        }
        exit
    }

    #[inline(always)]
    fn make_room_for_stretch(&mut self) {
        self.heap.cells.prepare(emit::STRETCH_CELLS);
        self.translation.highest_top = (self.heap.cells.length - emit::STRETCH_CELLS) * size_of::<Cell>();
    }

    /// False if the host refuses, after which nothing is translated.
    #[cold]
    fn translate(&mut self, code: &Code, registers: &Registers) -> bool {
        let layout = Layout::of(self, registers);
        let translation = &mut self.translation;
        let mut analysis = Analysis::new(code, &self.procedures);
        let plan = Plan::new(&mut analysis, &translation.heat);
        let entries = plan.stretches.iter().filter(|stretch| stretch.is_entry).map(|it| it.nodes[0].address);
        let is_full = translation.instructions > MAX_TRANSLATED || translation.modules > MAX_MODULES;
        if !plan.stretches.is_empty() && !is_full {
            translation.heat.generalise();
            let slots = [translation.last_slot + 1, translation.last_slot + entries.clone().count() as u32];
            let module = module::encode(&plan, analysis, &translation.heat, &layout, slots);
            match Linked::new(translation.linked.as_ref(), &module, slots[1]) {
                Ok(linked) => translation.linked = Some(linked),
                Err(error) => {
                    REFUSAL.set(Some(error));
                    CURRENT_PRICE.set(None);
                    return false;
                }
            }
            for (address, slot) in entries.zip(slots[0]..) {
                translation.heat.stations[address as usize].slot = slot;
            }
            for node in plan.owners.keys() {
                translation.heat.stations[node.address as usize].was_translated = true;
            }
            translation.last_slot = slots[1];
            translation.modules += 1;
            translation.instructions += plan.owners.len();
        }
        translation.heat.cool();
        true
    }
}
