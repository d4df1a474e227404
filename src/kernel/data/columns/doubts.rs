//! Warnings about a column whose type may be wrong, since nothing was said of it. Giving it a type ends them.

use rustc_hash::FxHashMap;

use super::Draft;
use crate::data::numbers::Numeral;
use crate::data::problems::quoted;
use crate::data::text::narrow;
use crate::data::{Cell, ColumnType, Form, Problems};

const DATE_WORDS: [&str; 18] = [
    "day", "datum", "fecha", "born", "birthday", "dob", "due", "deadline", "since", "until", "start", "end",
    "hired", "joined", "created", "expires", "on", "at",
];
/// From 1927 to 2091.
const SERIAL_DAYS: std::ops::Range<u32> = 10_000..70_000;

pub(super) fn warn(draft: &Draft<'_>, problems: &mut Problems) {
    match draft.column.kind {
        ColumnType::Text => of_text(draft, problems),
        ColumnType::Decimal => of_numbers(draft, problems),
        _ => {}
    }
}

/// A spreadsheet saves a long code as `1.23457E+15`, and dates that have lost their format as counts of days.
fn of_numbers(draft: &Draft<'_>, problems: &mut Problems) {
    let name = draft.column.name;
    let is_cut = |cell: &&&Cell| {
        cell.form == Form::Unmarked
            && cell.text.split_once("E+").is_some_and(|(_, power)| matches!(power.parse(), Ok(11_u32..)))
    };
    if let Some(cell) = draft.cells.iter().find(is_cut) {
        let message = format!("{} may be a long number that a spreadsheet has rounded", quoted(&cell.text));
        let help = format!("save it with all its digits, or confirm with {}", draft.declaring("decimal"));
        problems.warn(cell, message, help);
    }
    let suggests_dates =
        name.name().split('_').any(|word| DATE_WORDS.contains(&word) || word.ends_with("date"));
    let is_serial = |cell: &&Cell| cell.text.parse().is_ok_and(|days| SERIAL_DAYS.contains(&days));
    if let Some(first) = draft.cells.first().filter(|_| suggests_dates && draft.cells.iter().all(is_serial)) {
        let message =
            format!("the column `{name}` is read as numbers, though they look like a spreadsheet's dates");
        let help = format!("save them as 2026-01-31, or confirm with {}", draft.declaring("integer"));
        problems.warn(first, message, help);
    }
}

fn of_text(draft: &Draft<'_>, problems: &mut Problems) {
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
    } else if let Some((cell, plain)) = typeset_value(&cells) {
        let message =
            format!("{} has typographic characters, so it is not {}", quoted(&cell.text), quoted(&plain));
        problems.warn(cell, message, format!("retype it, or confirm with {as_text}"));
    }
}

fn is_amount(text: &str) -> bool {
    text.contains(['.', ',']) && text.matches('.').count() < 3 && Numeral::read(text).is_some()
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

/// The first name or keyword that a program is unlikely to spell as it stands, and how it would. Prose is let be.
fn typeset_value<'a>(cells: &[&'a Cell]) -> Option<(&'a Cell, String)> {
    let mut short = cells.iter().filter(|cell| !cell.text.is_ascii() && cell.text.split(' ').count() <= 4);
    short.find_map(|cell| {
        let plain: String = cell.text.chars().map(narrow).collect();
        let is_latin = plain.chars().all(|character| character < '\u{250}');
        (is_latin && *plain != *cell.text).then_some((*cell, plain))
    })
}

/// The first cell that a reader would take for an earlier one, and the text of that.
fn lookalike<'a>(cells: &[&'a Cell]) -> Option<(&'a Cell, &'a str)> {
    let mut seen = FxHashMap::default();
    for cell in cells.iter().filter(|cell| cell.text.len() > 1) {
        let plain = cell.text.trim_end_matches('.').chars().map(narrow).collect::<String>().to_lowercase();
        let earlier = *seen.entry(plain).or_insert(&*cell.text);
        if earlier != &*cell.text {
            return Some((cell, earlier));
        }
    }
    None
}
