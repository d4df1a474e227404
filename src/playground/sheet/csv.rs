//! Rows as lines of CSV that a spreadsheet opens safely.
//!
//! The `csv` crate's writer quotes either every text or only one with a comma. Spreadsheets also split at
//! semicolons and tabs, and would take what follows one for a cell of its own, which may be a formula.

use super::cell::{Cell, CellKind};

/// With their full-width forms, which East Asian editions also take.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn header(names: impl IntoIterator<Item = String>) -> String {
    line(&names.into_iter().map(|text| Cell { text, kind: CellKind::Text }).collect::<Vec<_>>())
}

pub fn line(cells: &[Cell]) -> String {
    let line = cells.iter().map(field).collect::<Vec<_>>().join(",");
    // An empty line would be no row.
    if line.is_empty() { "\"\"\n".to_owned() } else { line + "\n" }
}

fn field(Cell { text, kind }: &Cell) -> String {
    let visible = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter.is_control());
    let mark = if *kind != CellKind::Number && visible.starts_with(FORMULA_STARTS) { "'" } else { "" };
    if text.contains([',', ';', '\t', '"', '\r', '\n']) || text.trim() != text {
        format!("\"{mark}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{mark}{text}")
    }
}
