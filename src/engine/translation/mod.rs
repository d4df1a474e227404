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

use super::code::bytecode::{Address, Code, Registers};
use super::machine::execute::Exit;
use super::memory::buffer::Buffer;
use crate::engine::{Cell, Machine};
use flow::Analysis;
use heat::{Heat, USUAL_PRICE};
use helpers::Context;
use layout::{Layout, address_of};
use linking::Linked;
use plan::Plan;

/// A run that has translated so many instructions, or made so many modules, makes no more.
const MAX_TRANSLATED: usize = 1 << 16;
const MAX_MODULES: usize = 256;

thread_local! {
    /// `None` while nothing is to be translated.
    static CURRENT_PRICE: Shared<Option<u32>> = const { Shared::new(Some(USUAL_PRICE)) };
    static REFUSAL: RefCell<Option<JsValue>> = const { RefCell::new(None) };
}

/// Translates code that has run about so many times: at 0 all code before it runs, and at infinity none.
pub fn translate_after(runs: Option<f64>) {
    CURRENT_PRICE.set(runs.map_or(Some(USUAL_PRICE), |runs| runs.is_finite().then_some(runs as u32)));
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
    /// For each address, the slot of the table that has its translation, or 0. Empty before the first.
    slots: Buffer<u32>,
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
    /// The heat stays while nothing is translated, since making it anew takes time for each instruction.
    fn discard(&mut self) {
        if self.linked.is_some() {
            *self = Translation {
                modules: self.modules,
                instructions: self.instructions,
                ..Translation::default()
            };
        }
    }

    #[inline(always)]
    pub fn has_entry(&self, address: usize) -> bool {
        self.slots.whole().get(address).is_some_and(|slot| *slot != 0)
    }

    /// Translated code looks up any address with no check.
    fn cover(&mut self, code: &Code) {
        if self.linked.is_some() {
            self.slots.append(code.instructions.len() - self.slots.len());
        }
    }
}

impl Machine {
    /// The inner loop, in translated code wherever there is any.
    pub fn execute_fastest(&mut self, code: &Code, registers: &mut Registers) -> Exit {
        // A cycle that is an error builds terms in the middle of a unification.
        let is_translatable = !self.trace.tracer.is_on() && !self.heap.cycle_is_error;
        match CURRENT_PRICE.get() {
            Some(price) if is_translatable && Heat::has_begun(price, self.inferences()) => {
                self.alternate(code, registers, price)
            }
            _ => {
                self.translation.discard();
                self.execute::<false>(code, registers)
            }
        }
    }

    #[inline(never)]
    fn alternate(&mut self, code: &Code, registers: &mut Registers, price: u32) -> Exit {
        let premises = Premises {
            machine: address_of(self),
            registers: address_of(registers),
            occurs_check: self.heap.occurs_check,
            oldest_current_code: self.oldest_current_code,
        };
        let inferences = self.inferences();
        let translation = &mut self.translation;
        if translation.premises != premises {
            translation.discard();
            translation.premises = premises;
        }
        translation.cover(code);
        let is_full = translation.instructions > MAX_TRANSLATED || translation.modules > MAX_MODULES;
        translation.heat.price = if is_full { u32::MAX } else { price };
        translation.heat.cover(code);
        translation.heat.open_window_if_due(inferences);
        loop {
            if self.translation.heat.is_due() && !self.translate(code, registers) {
                return Exit::Yielded;
            }
            if let Some(exit) = self.run_translated(code, registers) {
                return exit;
            }
            let exit = if self.translation.heat.is_watching(|| self.inferences()) {
                let address = self.address as usize;
                self.translation.heat.sample(address, &code.instructions[address], &self.heap, registers);
                self.execute::<true>(code, registers)
            } else {
                self.execute::<false>(code, registers)
            };
            let has_new_flags = self.heap.occurs_check != premises.occurs_check || self.heap.cycle_is_error;
            if has_new_flags || !matches!(exit, Exit::Yielded) {
                return exit;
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
        if !plan.stretches.is_empty() {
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
            translation.cover(code);
            for (address, slot) in entries.zip(slots[0]..) {
                translation.slots[address as usize] = slot;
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
