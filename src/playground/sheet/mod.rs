//! Answers and data as rows and columns, for the page's tables and for spreadsheets.

mod answers;
mod arrangement;
mod cell;
mod columns;
mod csv;
mod data;
#[cfg(not(target_arch = "wasm32"))]
mod stream;

use serde::Serialize;

pub(super) use answers::AnswerSheet;
pub use arrangement::Arrangement;
pub use data::{DataSheet, DataSummary};
#[cfg(not(target_arch = "wasm32"))]
pub use {arrangement::Sort, cell::CellKind, stream::CsvStream};

/// Some consecutive rows of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SheetPage {
    pub columns: Vec<String>,
    /// How many rows pass the filter.
    pub total: usize,
    pub rows: Vec<SheetRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SheetRow {
    /// That of the answer or of the line, from 1.
    pub number: usize,
    pub cells: Vec<cell::Cell>,
}
