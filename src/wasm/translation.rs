//! The translator's switch, for the page's starter, tests and benchmarks. It is not part of the package's API.

use wasm_bindgen::prelude::*;

use crate::engine;

/// Translates code that has run about so many times: at 0 all code before it runs, and at `Infinity` none.
/// `undefined` is the default.
#[wasm_bindgen(js_name = setTranslation)]
pub fn set_translation(runs: Option<f64>) {
    engine::translate_after(runs);
}

/// How many modules have been translated. Throws the error with which the host refused one, if it has.
#[wasm_bindgen(js_name = translatedModules)]
pub fn translated_modules() -> Result<u32, JsValue> {
    engine::translated_modules()
}
