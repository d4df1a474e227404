//! Reads an opened file for the page, exactly as the command line would.

#![cfg(target_arch = "wasm32")]

#[path = "../../src/session/decode.rs"]
mod decode;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct DecodedFile {
    pub text: String,
    /// Where the file is not Unicode, and the encoding taken.
    pub warning: Option<String>,
}

/// Throws an `Error` with a plain message if the file is binary or too large.
#[wasm_bindgen(js_name = decodeFile)]
pub fn decode_file(name: &str, bytes: &[u8]) -> Result<DecodedFile, JsError> {
    let (source, warning) = decode::decode_file(name, bytes).map_err(|fault| JsError::new(&fault.message))?;
    let warning = warning.map(|warning| {
        let place = source.position(warning.span.unwrap_or_default().start);
        format!("{name}, line {}, column {}: {}.", place.line, place.column, warning.message)
    });
    Ok(DecodedFile { text: source.text, warning })
}
