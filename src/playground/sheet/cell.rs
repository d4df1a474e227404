//! A value as a spreadsheet shows it: a text without its quotes, a date as `2026-03-09`.

use std::cmp::Ordering;

use kernel::term::{Name, RBig, Term, decimal_text};
use serde::Serialize;

use crate::explain::words::{Speaker, iso_text, with_places};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cell {
    pub text: String,
    pub kind: CellKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum CellKind {
    Number,
    Text,
    /// Anything else, in the program's notation.
    Term,
}

impl Cell {
    pub const BLANK: Cell = Cell { text: String::new(), kind: CellKind::Text };

    /// It is cut short with `...` after `limit` bytes.
    pub fn of(value: &Term, speaker: &mut Speaker<'_>, limit: usize) -> Cell {
        if let Some(text) = text_of(value) {
            let text = text.as_str();
            let shown = &text[..text.floor_char_boundary(limit)];
            let ending = if shown.len() < text.len() { "..." } else { "" };
            return Cell { text: [shown, ending].concat(), kind: CellKind::Text };
        }
        if let Some(text) = iso_text(value) {
            return Cell { text, kind: CellKind::Text };
        }
        match value {
            Term::Ratio(ratio) => Cell::of_ratio(ratio),
            Term::Int(_) | Term::Big(_) => Cell { text: speaker.text(value, limit), kind: CellKind::Number },
            Term::Float(float) if float.is_finite() => {
                Cell { text: speaker.text(value, limit), kind: CellKind::Number }
            }
            _ => Cell { text: speaker.text(value, limit), kind: CellKind::Term },
        }
    }

    /// A spreadsheet has no fractions, so one whose digits never end becomes the nearest float.
    fn of_ratio(ratio: &RBig) -> Cell {
        let exact = decimal_text(ratio);
        match ratio.to_f64().value() {
            _ if exact.contains('.') => Cell { text: exact, kind: CellKind::Number },
            float if float.is_normal() => Cell { text: float.to_string(), kind: CellKind::Number },
            _ => Cell { text: exact, kind: CellKind::Term },
        }
    }
}

/// Gives the amounts of one column the same number of places, so that their points line up: at least
/// `written`, if any has a fraction.
pub fn align_amounts<'a>(column: impl Iterator<Item = (&'a Term, &'a mut Cell)>, written: usize) {
    const MOST_PLACES: usize = 4;
    let places = |cell: &Cell| cell.text.split_once('.').map_or(0, |(_, digits)| digits.len());
    let amounts = column.filter(|(value, _)| matches!(value, Term::Int(_) | Term::Ratio(_)));
    let amounts: Vec<&mut Cell> =
        amounts.map(|(_, cell)| cell).filter(|cell| places(cell) <= MOST_PLACES).collect();
    let most = amounts
        .iter()
        .map(|cell| places(cell))
        .max()
        .filter(|most| *most > 0)
        .map_or(0, |most| most.max(written.min(MOST_PLACES)));
    for cell in amounts.into_iter().filter(|cell| cell.kind == CellKind::Number && places(cell) < most) {
        cell.text = with_places(&cell.text, most);
    }
}

/// `Atom::name` would keep for good each name that a long run makes.
fn text_of(value: &Term) -> Option<Text<'_>> {
    match value {
        Term::Atom(atom) if !value.is_nil() => Some(Text::Name(atom.text())),
        Term::Str(text) => Some(Text::String(text)),
        _ => None,
    }
}

enum Text<'a> {
    Name(Name),
    String(&'a str),
}

impl Text<'_> {
    fn as_str(&self) -> &str {
        match self {
            Text::Name(name) => name,
            Text::String(text) => text,
        }
    }

    fn folded(&self) -> impl Iterator<Item = char> {
        self.as_str().chars().flat_map(char::to_lowercase)
    }
}

/// The standard order of terms, except that texts stand together whatever their letter case.
pub fn compare(left: &Term, right: &Term) -> Ordering {
    match (text_of(left), text_of(right)) {
        (Some(left), Some(right)) => left.folded().cmp(right.folded()),
        // Any one text stands for all of them, which keeps the order total.
        (Some(_), None) => Term::TRUE.cmp(right),
        (None, Some(_)) => left.cmp(&Term::TRUE),
        (None, None) => left.cmp(right),
    }
}
