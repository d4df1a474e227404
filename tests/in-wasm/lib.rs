//! Imported with `#[macro_use]`, this takes the place of `#[test]` in a whole suite.

pub use wasm_bindgen_test::wasm_bindgen_test as test;
