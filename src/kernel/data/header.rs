//! Which lines of a spreadsheet are its table: not the title above, nor its totals.

use super::dates::Written;
use super::delimited::Line;
use super::numbers::Numeral;
use super::problems::quoted;
use super::{Cell, Form, Options, Problems, Record, fits, too_large, totals};
use crate::syntax::{Diagnostic, Source};

const MOST_TITLE_LINES: usize = 30;

/// The headings, and the rows that fit them.
pub(super) fn split(
    mut lines: Vec<Line>,
    source: &Source,
    options: &Options,
    problems: &mut Problems,
) -> Result<(Vec<Cell>, Vec<Record>), Diagnostic> {
    let line_of = |line: &Line| source.position(line.record.span.start).line;
    let place = match options.header {
        Some(wanted) => lines.iter().position(|line| line_of(line) == wanted).ok_or_else(|| {
            Diagnostic::error(format!("there is no header in line {wanted}"), problems.span(0, 0))
        })?,
        None => likely_header(&lines),
    };
    if options.header.is_none() && may_hide_rows(&lines, place) {
        let [first, later] = [0, place].map(|at| line_of(&lines[at]));
        let [this, that] = [first, later].map(|line| options.spell("header", &line.to_string()));
        let message = format!("the header may be this line, or line {later}");
        let help = format!("say which, with {this} or {that}; a header needs a name for each column");
        return Err(Diagnostic::error(message, lines[0].record.span).with_help(help));
    }
    let mut rows = lines.split_off((place + 1).min(lines.len()));
    let header = lines.pop().ok_or_else(|| {
        Diagnostic::error("this file is empty", problems.span(0, 0))
            .with_help("a table needs at least a line that names its columns")
    })?;
    let (header_line, headings) = (line_of(&header), header.record.cells);
    if !fits(rows.len(), headings.len()) {
        return Err(too_large(header.record.span));
    }
    let elsewhere =
        format!("if the header is in another line, give its number, as in {}", options.spell("header", "3"));
    if options.header.is_none()
        && let Some(value) = headings.iter().find(|cell| is_value(cell) && !is_year(cell))
    {
        let message = format!("this line should name the columns, but {} is a value", quoted(&value.text));
        let confirmed = options.spell("header", &header_line.to_string());
        let help = format!("add a header above it; or give the header's line, as in {confirmed}");
        return Err(Diagnostic::error(message, problems.place(value)).with_help(help));
    }
    let is_apart = matches!(&rows[..], [first, second, ..] if first.follows_blank && !second.follows_blank);
    if options.header.is_none() && is_apart && matches!(&headings[..], [only] if only.text.contains(' ')) {
        let example = options.spell("header", &line_of(&rows[0]).to_string());
        return Err(Diagnostic::error(
            "this may be a title, or the header of one column",
            header.record.span,
        )
        .with_help(format!("give the header's line, as in {example}")));
    }
    rows.truncate(rows.len().saturating_sub(options.footer.unwrap_or(0) as usize));
    if options.footer != Some(0) {
        totals::refuse(&mut rows, headings.len(), options, problems);
    }
    let mut records = Vec::with_capacity(rows.len());
    for Line { mut record, width, .. } in rows {
        let (filled, wanted) = (record.cells.len(), headings.len());
        if filled > wanted || width < wanted {
            let cells = if filled > wanted { filled } else { width };
            let noun = if cells == 1 { "cell" } else { "cells" };
            let message =
                format!("this row has {cells} {noun}, but the header in line {header_line} has {wanted}");
            let help = format!("give each column one cell, in quotes if it holds the separator; {elsewhere}");
            problems.add(Diagnostic::error(message, record.span).with_help(help));
        } else if filled == wanted
            && wanted > 1
            && record.cells.iter().zip(&headings).all(|(a, b)| a.text.eq_ignore_ascii_case(&b.text))
        {
            problems
                .add(Diagnostic::error("this row repeats the header", record.span).with_help("remove it"));
        } else {
            let end = record.span.end;
            record.cells.resize_with(wanted, || Cell {
                text: "".into(),
                start: end,
                end,
                form: Form::Unmarked,
            });
            records.push(record);
        }
    }
    Ok((headings, records))
}

fn is_value(cell: &Cell) -> bool {
    Numeral::read(&cell.text).is_some() || Written::read(&cell.text).is_some()
}

fn is_year(cell: &Cell) -> bool {
    matches!(cell.text.parse(), Ok(1900..=2100_u32))
}

pub(super) fn filled(line: &Line) -> usize {
    line.record.cells.iter().filter(|cell| !cell.is_blank()).count()
}

/// The first line, unless that and all up to a fuller line of names look like no header.
fn likely_header(lines: &[Line]) -> usize {
    let is_labelled = |line: &Line| {
        let cells = &line.record.cells;
        cells[0].text.ends_with(':') || cells[0].text.starts_with('#') || !names_columns(line)
    };
    let is_remark = |line: &Line| {
        let cells = &line.record.cells;
        let has_gaps = cells.len() > filled(line) + 1 || line.width > cells.len() + 1;
        filled(line) == 1 || has_gaps || is_labelled(line)
    };
    for (place, line) in lines.iter().enumerate().take(MOST_TITLE_LINES).skip(1) {
        let (first, above, width) = (&lines[0], &lines[..place], line.record.cells.len());
        let is_padded = first.width > first.record.cells.len();
        let heads_rows =
            lines.get(place + 1).map_or(line.follows_blank || is_padded, |next| next.width >= width);
        if !names_columns(line) || !heads_rows {
            continue;
        }
        let is_fuller = above.iter().all(|earlier| filled(earlier) < filled(line));
        // A header with an unnamed column has gaps too, but its rows reach no further than it does.
        let is_row_of_first =
            filled(first) > 1 && first.record.cells.len() >= width && 2 * filled(first) > width;
        if is_fuller && !is_row_of_first && (line.follows_blank || above.iter().all(is_remark)) {
            return place;
        }
        // Details such as `Exported,2026-01-31` are as wide as a table of two columns.
        if line.follows_blank
            && filled(line) == 2
            && is_labelled(first)
            && above.iter().all(|it| filled(it) <= 2)
        {
            return place;
        }
    }
    0
}

fn names_columns(line: &Line) -> bool {
    let cells = &line.record.cells;
    !is_value(&cells[0]) && cells.iter().all(|cell| !is_value(cell) || is_year(cell))
}

/// Whether the lines above the likely header may as well be a header and its first rows.
fn may_hide_rows(lines: &[Line], place: usize) -> bool {
    let [first, between @ .., header] = &lines[..lines.len().min(place + 1)] else { return false };
    let is_remark = |line: &Line| {
        let cells = &line.record.cells;
        let is_comment = cells[0].text.starts_with('#') && cells[0].text.contains([' ', ':']);
        let is_label = cells[0].text.ends_with(':') && !cells[cells.len() - 1].text.ends_with(':');
        filled(line) == 1 || is_comment || is_label
    };
    if filled(first) == 1 {
        let Some(next) = lines.get(place + 1).filter(|_| !header.follows_blank) else { return false };
        let is_list_with_a_note = filled(next) == 1;
        let is_one_word = first.record.cells.iter().all(|cell| !cell.text.contains(' '));
        let lacks_second_name = is_one_word && first.width == 2 && between.is_empty() && names_columns(next);
        return is_list_with_a_note || lacks_second_name;
    }
    let stands_alone = between.is_empty() && header.follows_blank && filled(first) < filled(header);
    names_columns(first) && !stands_alone && !(is_remark(first) && between.iter().all(is_remark))
}
