//! A plan as a WebAssembly module. It imports the engine's memory and the run's table, and adds its entries to that.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use wasm_encoder::ValType::{I32, I64};
use wasm_encoder::{
    CodeSection, ConstExpr, ElementSection, Elements, EntityType, ExportKind, ExportSection, FunctionSection,
    ImportSection, MemoryType, Module, RefType, TableType, TypeSection,
};

use super::assembler::{Assembler, Signature};
use super::emit::{self, Surroundings};
use super::flow::Analysis;
use super::heat::Heat;
use super::helpers;
use super::layout::Layout;
use super::plan::Plan;
use super::routines::Routine;

/// Of all that the table holds: `(top, registers, address)`.
pub const ENTRY_TYPE: u32 = 0;

/// The function of the first stretch. The others follow in order.
pub const FIRST_STRETCH: u32 = helpers::COUNT + Routine::ALL.len() as u32;

#[derive(Default)]
struct Functions {
    types: IndexSet<Signature, FxBuildHasher>,
    declared: FunctionSection,
    bodies: CodeSection,
}

impl Functions {
    fn type_index(&mut self, signature: Signature) -> u32 {
        self.types.insert_full(signature).0 as u32
    }

    /// Gives its index.
    fn add(&mut self, code: Assembler) -> u32 {
        let (signature, body) = code.finish();
        let type_index = self.type_index(signature);
        self.declared.function(type_index);
        self.bodies.function(&body);
        helpers::COUNT + self.bodies.len() - 1
    }
}

/// The entries of the plan take the slots from `first_slot` to `last_slot`, in order.
pub fn encode(
    plan: &Plan,
    analysis: Analysis,
    heat: &Heat,
    layout: &Layout,
    [first_slot, last_slot]: [u32; 2],
) -> Vec<u8> {
    let mut functions = Functions::default();
    functions.type_index((vec![I32; 3], None));
    let mut imports = ImportSection::new();
    for (name, parameters) in [("step", vec![I32; 3]), ("unify", vec![I32, I64, I64, I32])] {
        imports.import("engine", name, EntityType::Function(functions.type_index((parameters, Some(I32)))));
    }
    let memory =
        MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let table = TableType {
        element_type: RefType::FUNCREF,
        table64: false,
        minimum: 0,
        maximum: None,
        shared: false,
    };
    imports.import("engine", "memory", memory).import("engine", "table", table);

    for routine in Routine::ALL {
        functions.add(routine.write(layout));
    }
    let mut around = Surroundings { analysis, plan, heat, layout, last_slot };
    for index in 0..plan.stretches.len() {
        functions.add(emit::stretch(&mut around, index));
    }
    let mut entries = Vec::new();
    for (index, stretch) in plan.stretches.iter().enumerate().filter(|(_, stretch)| stretch.is_entry) {
        entries.push(match stretch.is_jumped_to {
            true => functions.add(emit::entry(&mut around, index)),
            false => FIRST_STRETCH + index as u32,
        });
    }

    let mut elements = ElementSection::new();
    for (slot, functions) in [(0, &[Routine::Yield as u32][..]), (first_slot, &entries)] {
        elements.active(
            None,
            &ConstExpr::i32_const(slot as i32),
            Elements::Functions(Cow::Borrowed(functions)),
        );
    }
    let mut types = TypeSection::new();
    for (parameters, result) in functions.types {
        types.ty().function(parameters, result);
    }
    let mut exports = ExportSection::new();
    exports.export("enter", ExportKind::Func, Routine::Enter as u32);
    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions.declared).section(&exports);
    module.section(&elements).section(&functions.bodies);
    module.finish()
}
