//! Has the host compile a module, and calls into it.
//!
//! A call through JavaScript would cost as much as a dozen instructions. So the way in is put in the engine's own
//! table of functions, in the place of `vacant`, and is called as that.

use std::cell::Cell as Shared;
use std::hint::black_box;

use js_sys::WebAssembly::{Instance, Module, Table};
use js_sys::{Function, Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};

use super::helpers::{self, Context};

thread_local! {
    /// How many modules this instance of the engine has linked.
    pub static LINKED: Shared<u32> = const { Shared::new(0) };
    /// The number of the module whose way in is in the engine's table.
    static INSTALLED: Shared<u32> = const { Shared::new(0) };
}

/// Its text keeps the compiler from merging it with another function.
extern "C" fn vacant(_: &mut Context) {
    unreachable!("no translation is installed")
}

const WAY_IN: extern "C" fn(&mut Context) = vacant;

/// The translations of one run.
pub struct Linked {
    table: Table,
    way_in: Function,
    number: u32,
}

fn object(fields: &[(&str, &JsValue)]) -> Result<Object, JsValue> {
    let object = Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &(*name).into(), value)?;
    }
    Ok(object)
}

fn engine_table() -> Table {
    wasm_bindgen::function_table().unchecked_into()
}

impl Linked {
    /// Adds a module that fills the table up to `last_slot`.
    pub fn new(earlier: Option<&Linked>, module: &[u8], last_slot: u32) -> Result<Linked, JsValue> {
        let module = Module::new(&Uint8Array::from(module))?;
        let table = match earlier {
            Some(earlier) => earlier.table.clone(),
            None => Table::new(&object(&[("element", &"anyfunc".into()), ("initial", &0.into())])?)?,
        };
        table.grow(last_slot + 1 - table.length())?;
        let function = |pointer: *const ()| engine_table().get(pointer.addr() as u32);
        let (step, unify) = (function(helpers::step as _)?, function(helpers::unify as _)?);
        let memory = wasm_bindgen::memory();
        let engine = object(&[("step", &step), ("unify", &unify), ("memory", &memory), ("table", &table)])?;
        let exports = Instance::new(&module, &object(&[("engine", &engine)])?)?.exports();
        let way_in = Reflect::get(&exports, &"enter".into())?.unchecked_into();
        LINKED.set(LINKED.get() + 1);
        Ok(Linked { table, way_in, number: LINKED.get() })
    }

    /// Gives the function to call, until another run's is asked for.
    #[inline]
    pub fn way_in(&self) -> extern "C" fn(&mut Context) {
        if INSTALLED.replace(self.number) != self.number {
            let installed = engine_table().set(WAY_IN as usize as u32, &self.way_in);
            installed.expect("the table has a place for every function of the engine");
        }
        black_box(WAY_IN)
    }
}
