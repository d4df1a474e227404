//! Which rows of a table show, and in what order.

use std::cmp::Ordering;

use kernel::term::Term;
use serde::Deserialize;

use super::cell::{self, Cell};
use super::{SheetPage, SheetRow};
use crate::explain::words::{BRIEF, FULL};

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Arrangement {
    /// A row shows if each word of this is in one of its cells, in any letter case.
    pub filter: String,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub sort: Option<Sort>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sort {
    pub column: usize,
    pub descending: bool,
}

/// Rows may be added at the end, but none changes.
pub trait Rows {
    fn columns(&self) -> Vec<String>;
    fn count(&self) -> usize;
    /// The decimal places with which the data writes such amounts.
    fn places(&self, column: usize) -> usize;
    fn number(&self, row: usize) -> usize;
    /// `None` for a blank.
    fn value(&self, row: usize, column: usize) -> Option<&Term>;
    fn cells(&self, row: usize, limit: usize) -> Vec<Cell>;
}

/// It is kept from one page of rows to the next, and looks only at rows that are new.
#[derive(Default)]
pub struct Order {
    arrangement: Arrangement,
    seen: usize,
    pub shown: Vec<usize>,
}

impl Order {
    pub fn update(&mut self, rows: &impl Rows, arrangement: &Arrangement) {
        if self.arrangement != *arrangement {
            *self = Order { arrangement: arrangement.clone(), ..Order::default() };
        }
        let new = std::mem::replace(&mut self.seen, rows.count())..rows.count();
        if new.is_empty() {
            return;
        }
        let filter = arrangement.filter.to_lowercase();
        let words: Vec<&str> = filter.split_whitespace().collect();
        self.shown.extend(new.filter(|row| words.is_empty() || has_all(&rows.cells(*row, FULL), &words)));
        if let Some(Sort { column, descending }) = arrangement.sort {
            self.shown.sort_by(|left, right| match (rows.value(*left, column), rows.value(*right, column)) {
                (Some(left), Some(right)) if descending => cell::compare(right, left),
                (Some(left), Some(right)) => cell::compare(left, right),
                (None, None) => Ordering::Equal,
                (None, Some(_)) => Ordering::Greater,
                (Some(_), None) => Ordering::Less,
            });
        }
    }

    pub fn page(&self, rows: &impl Rows, start: usize, count: usize) -> SheetPage {
        let shown = || self.shown.iter().copied().skip(start).take(count);
        let row = |row| SheetRow { number: rows.number(row), cells: rows.cells(row, BRIEF) };
        let mut page =
            SheetPage { columns: rows.columns(), total: self.shown.len(), rows: shown().map(row).collect() };
        for column in 0..page.columns.len() {
            let cells = shown().zip(&mut page.rows);
            let cells =
                cells.filter_map(|(row, it)| Some((rows.value(row, column)?, it.cells.get_mut(column)?)));
            cell::align_amounts(cells, rows.places(column));
        }
        page
    }
}

fn has_all(cells: &[Cell], words: &[&str]) -> bool {
    let texts: Vec<String> = cells.iter().map(|cell| cell.text.to_lowercase()).collect();
    words.iter().all(|word| texts.iter().any(|text| text.contains(word)))
}
