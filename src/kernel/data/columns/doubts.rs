//! Warnings about a column that is text only because nothing was said of it. Giving it a type ends them.

use rustc_hash::FxHashMap;

use super::Draft;
use crate::data::numbers::Numeral;
use crate::data::problems::quoted;
use crate::data::{Cell, ColumnType, Problems};

pub(super) fn warn(draft: &Draft<'_>, problems: &mut Problems) {
    if draft.column.kind != ColumnType::Text {
        return;
    }
    let (name, as_text) = (draft.column.name, draft.declaring("text"));
    let cells: Vec<&Cell> = draft.cells.iter().copied().filter(|cell| !cell.is_blank()).collect();
    if let Some(amount) = cells.iter().find(|cell| is_amount(&cell.text)) {
        let message = format!(
            "the column `{name}` is read as text, though {} looks like a number",
            quoted(&amount.text)
        );
        problems.warn(
            amount,
            message,
            format!("say which is meant, with {} or {as_text}", draft.declaring("decimal")),
        );
    } else if let Some(unit) = common_unit(&cells) {
        let message =
            format!("the column `{name}` is read as text, since its numbers have the unit {}", quoted(unit));
        problems.warn(cells[0], message, format!("move the unit to the header, or confirm with {as_text}"));
    } else if let Some((cell, earlier)) = lookalike(&cells) {
        let (own, other) = (quoted(&cell.text), quoted(earlier));
        let message = format!("the column `{name}` has both {other} and {own}, which are different values");
        problems.warn(cell, message, format!("spell them alike, or confirm with {as_text}"));
    }
}

fn is_amount(text: &str) -> bool {
    text.contains(['.', ',']) && Numeral::read(text).is_some_and(|numeral| !numeral.is_code)
}

/// What follows the number in every cell, as in `12 kg` or `5%`.
fn common_unit<'a>(cells: &[&'a Cell]) -> Option<&'a str> {
    let unit = |cell: &&'a Cell| {
        let (number, unit) = cell.text.split_at(cell.text.rfind(|last: char| last.is_ascii_digit())? + 1);
        Numeral::read(number).and(Some(unit.trim())).filter(|unit| !unit.is_empty())
    };
    let first = unit(cells.first()?)?;
    (cells.len() > 1 && cells.iter().all(|cell| unit(cell) == Some(first))).then_some(first)
}

/// The first cell that a reader would take for an earlier one, and the text of that.
fn lookalike<'a>(cells: &[&'a Cell]) -> Option<(&'a Cell, &'a str)> {
    let mut seen = FxHashMap::default();
    for cell in cells.iter().filter(|cell| cell.text.len() > 1) {
        let plain = cell.text.trim_end_matches('.').to_lowercase().replace('\u{2019}', "'");
        let earlier: &str = *seen.entry(plain).or_insert(&*cell.text);
        if earlier != &*cell.text {
            return Some((cell, earlier));
        }
    }
    None
}
