//! The kernel's bridge to JavaScript, from which every verdict of the page and the package comes.
//!
//! The engine runs code that it has generated, which could write anywhere in its memory. So the checker is a module
//! of its own. It takes text and plain data, loads each program for itself, and words what it finds.

#![cfg(target_arch = "wasm32")]
#![forbid(unsafe_code)]

mod loading;
mod package;
mod page;

use std::alloc::System;

use cap::Cap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// It only counts.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    kernel::budget::measure_memory_with(|| ALLOCATOR.allocated());
}

fn error(message: impl ToString) -> JsValue {
    js_sys::Error::new(&message.to_string()).into()
}

fn to_js<T: Tsify + Serialize>(value: T) -> Result<Ts<T>, JsValue> {
    Ts::from_rust(&value).map_err(error)
}

fn from_js<T: Tsify<JsType: Clone> + DeserializeOwned>(value: &Ts<T>) -> Result<T, JsValue> {
    value.to_rust().map_err(error)
}
