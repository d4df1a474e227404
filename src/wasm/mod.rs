//! The bridge to JavaScript: conversions only. `pkg/src` gives it its typed, public face.
//!
//! No call here runs for longer than its fuel, or calls back into the user's code.

mod convert;
mod host;
mod playground;
mod program;
mod query;

pub use program::ProgramHandle;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}
