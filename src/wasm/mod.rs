//! The bridge to JavaScript: conversions only. `pkg/src` gives it its public face, and the declarations
//! of all that crosses are generated from the Rust types.
//!
//! No call here runs for longer than its fuel or its time, or calls back into the user's code, but for the
//! functions that a program was loaded with.

mod convert;
mod data;
mod explaining;
mod given;
mod playground;
mod program;
mod query;
mod testing;
pub mod translation;

use std::alloc::System;

use cap::Cap;
use wasm_bindgen::prelude::*;

pub use program::ProgramHandle;

use crate::playground::LimitName;

/// It only counts.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    crate::measure_memory_with(|| ALLOCATOR.allocated());
}

/// Work may leave atoms behind before it reaches its limit, so a full engine begins none.
fn require_room() -> Result<(), JsValue> {
    let message = "the engine's memory is full: free some programs and searches, or replace the worker";
    if kernel::budget::is_crowded() { Err(convert::limit(LimitName::MemoryMb, message)) } else { Ok(()) }
}

/// Does work that cannot be sliced, unless it takes longer than `ms`.
fn timed<T>(ms: f64, work: impl FnOnce() -> Result<T, JsValue>) -> Result<T, JsValue> {
    require_room()?;
    let deadline = js_sys::Date::now() + ms;
    let is_late = move || deadline.is_finite() && js_sys::Date::now() > deadline;
    crate::stop_when(is_late, work)
        .unwrap_or_else(|| Err(convert::limit(LimitName::TimeoutMs, "the time limit was reached")))
}
