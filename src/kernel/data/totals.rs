//! A row of totals would be counted twice, but only its owner can tell it from a row that is so named.

use super::delimited::Line;
use super::header::filled;
use super::numbers::Numeral;
use super::text::identifier;
use super::{Options, Problems};
use crate::Notation;
use crate::arithmetic::Function;
use crate::term::Number;

const WORDS: [&str; 13] = [
    "total",
    "totals",
    "grandtotal",
    "subtotal",
    "sum",
    "summe",
    "gesamt",
    "gesamtsumme",
    "zwischensumme",
    "totale",
    "totaal",
    "合計",
    "小計",
];
const LONGEST_LABEL: usize = 60;

/// Reports such rows, and takes them out.
pub(super) fn refuse(rows: &mut Vec<Line>, width: usize, options: &Options, problems: &mut Problems) {
    let (mut kept, mut group, count) = (Vec::<Line>::with_capacity(rows.len()), 0, rows.len());
    for (place, row) in std::mem::take(rows).into_iter().enumerate() {
        let (cells, is_last) = (&row.record.cells, place + 1 == count);
        let Some(label) = cells.iter().find(|cell| !cell.is_blank()) else { continue };
        let name = if label.text.len() <= LONGEST_LABEL { identifier(&label.text) } else { String::new() };
        let is_named = WORDS.contains(&name.replace('_', "").as_str());
        let is_hinted = name.split('_').any(|word| WORDS.contains(&word));
        let is_unnamed =
            is_last && cells[0].is_blank() && kept.iter().all(|it| !it.record.cells[0].is_blank());
        // One row that repeats another is no sign of anything, unless it says so itself.
        let sums = |above: &[Line]| above.len() > usize::from(!is_named) && has_sum(&row, above);
        let is_candidate = !kept.is_empty() && (is_named || is_hinted || is_unnamed);
        let is_total = is_candidate
            && ((is_named && is_last && filled(&row) < width)
                || sums(&kept[group..])
                || (is_last && sums(&kept)));
        if is_total {
            let (without, with) = (options.spell("footer", "1"), options.spell("footer", "0"));
            let leaving = if is_last { format!("leave it out with {without}") } else { "remove it".into() };
            let help = format!("{leaving}, or keep it with {with}");
            problems.error(label, "this looks like a row of totals, not of data".into(), help);
        } else {
            kept.push(row);
        }
        if is_candidate {
            group = kept.len();
        }
    }
    *rows = kept;
}

/// Whether some cell of the row, other than a zero, is the sum of those above it.
fn has_sum(row: &Line, above: &[Line]) -> bool {
    let is_sum = |column: usize, mark| {
        let value = |line: &Line| match line.record.cells.get(column).filter(|cell| !cell.is_blank()) {
            Some(cell) => Numeral::read(&cell.text)?.with(mark)?.as_number(),
            None => Some(Number::Int(0)),
        };
        let add = |sum, line| Function::Add.apply(Notation::Prolog, &[sum, value(line)?]).ok();
        let total = value(row).filter(|total| *total != Number::Int(0));
        total.is_some() && above.iter().try_fold(Number::Int(0), add) == total
    };
    (0..row.record.cells.len()).any(|column| is_sum(column, '.') || is_sum(column, ','))
}
