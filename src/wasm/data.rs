//! A data file as the page's table.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{Typed, from_js, to_js};
use super::playground::{PlaygroundHandle, started};
use crate::playground::{Arrangement, DataSheet, DataSummary, SheetPage, Workspace};

#[wasm_bindgen]
impl PlaygroundHandle {
    #[wasm_bindgen(unchecked_return_type = "Started<DataHandle>")]
    pub fn data(&self, workspace: &Ts<Workspace>, name: &str) -> Result<JsValue, JsValue> {
        started(DataSheet::new(&from_js(workspace)?, name).map(DataHandle))
    }
}

#[wasm_bindgen]
pub struct DataHandle(DataSheet);

#[wasm_bindgen]
impl DataHandle {
    pub fn summary(&self) -> Typed<DataSummary> {
        to_js(&self.0.summary)
    }

    pub fn page(&mut self, arrangement: &Ts<Arrangement>, start: usize, count: usize) -> Typed<SheetPage> {
        to_js(&self.0.page(&from_js(arrangement)?, start, count))
    }

    /// Where the row that begins at this line stands, unless the filter hides it.
    #[wasm_bindgen(js_name = rowOf)]
    pub fn row_of(&mut self, arrangement: &Ts<Arrangement>, line: usize) -> Result<Option<usize>, JsValue> {
        Ok(self.0.row_of(&from_js(arrangement)?, line))
    }
}
