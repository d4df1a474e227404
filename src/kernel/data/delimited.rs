//! CSV and TSV: from text to records, by the `csv` crate.

use rustc_hash::FxHashMap;

use super::text::cleaned;
use super::{Cell, Form, Format, Grid, MAX_CELLS, MAX_ROWS, Options, Problems, Record, header, too_large};
use crate::budget;
use crate::syntax::{Diagnostic, Source};

/// How much of a file is looked at to tell its separator.
const SAMPLE_RECORDS: usize = 50;
/// Records that are no rows: a title, the header, a footer.
const SPARE_RECORDS: usize = 1000;

/// A record that is not blank, without the blank cells at its end.
pub(super) struct Line {
    pub record: Record,
    /// How many cells it was written with.
    pub width: usize,
    pub follows_blank: bool,
}

pub(super) fn read(
    source: &Source,
    format: Format,
    options: &Options,
    problems: &mut Problems,
) -> Result<Grid, Diagnostic> {
    let mut bytes = source.text.clone().into_bytes();
    let mut start = source.text.len() - source.text.trim_start_matches('\u{feff}').len();
    let mut separator = options.separator;
    if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', named @ (b'\t' | b'!'..=b'~'), b'\r' | b'\n', ..] =
        bytes[start..]
    {
        (separator, start) = (separator.or(Some(named)), start + 5);
    }
    let separator = separator.unwrap_or_else(|| likely_separator(&bytes[start..], format));
    if let Err(quote) = align_quotes(&mut bytes[start..], separator) {
        let span = problems.span(start + quote, start + quote + 1);
        return Err(Diagnostic::error("this quote is not closed at the end of its cell", span)
            .with_help("put the whole cell in quotes, and double each quote inside it"));
    }
    let lines = lines(&bytes, start, separator, problems)?;
    let (headings, records) = header::split(lines, source, options, problems)?;
    Ok(Grid { headings, records, expects_decimal_point: separator == b',' })
}

fn reader(bytes: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(bytes)
}

/// The one that gives the most records one width. A comma comes last, since it also stands in numbers.
fn likely_separator(bytes: &[u8], format: Format) -> u8 {
    let agreement = |separator: &u8| {
        let mut widths = FxHashMap::<usize, usize>::default();
        for record in reader(bytes, *separator).byte_records().take(SAMPLE_RECORDS).flatten() {
            *widths.entry(record.len()).or_default() += usize::from(record.len() > 1);
        }
        widths.into_values().max().unwrap_or(0)
    };
    let usual = if format == Format::Tsv { b'\t' } else { b',' };
    if format == Format::Tsv && agreement(&usual) > 0 {
        return usual;
    }
    // In a file of one column, the first line has no separator, and any in later lines is part of a text.
    let first_line =
        bytes.trim_ascii_start().split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
    let is_possible = |separator: &u8| format == Format::Csv || first_line.contains(separator);
    let best = [b',', b';', b'\t'].into_iter().filter(is_possible).max_by_key(agreement);
    best.filter(|separator| agreement(separator) > 0).unwrap_or(usual)
}

/// The crate takes a quote only at the very edge of a cell, and never refuses one. So each is moved past the spaces
/// outside it, which keeps all offsets. The error is the place of a quote that would swallow other cells.
fn align_quotes(bytes: &mut [u8], separator: u8) -> Result<(), usize> {
    let ends_cell = |byte: &u8| *byte == separator || matches!(byte, b'\n' | b'\r');
    let past_spaces =
        |bytes: &[u8], from: usize| from + bytes[from..].iter().take_while(|byte| **byte == b' ').count();
    let mut start = 0;
    while start < bytes.len() {
        let open = past_spaces(bytes, start);
        if bytes.get(open) != Some(&b'"') {
            start += bytes[start..].iter().take_while(|byte| !ends_cell(byte)).count() + 1;
            continue;
        }
        let mut close = open + 1;
        loop {
            close += bytes[close..].iter().position(|byte| *byte == b'"').ok_or(open)?;
            if bytes.get(close + 1) != Some(&b'"') {
                break;
            }
            close += 2;
        }
        let end = past_spaces(bytes, close + 1);
        if !bytes.get(end).is_none_or(ends_cell) {
            return Err(open);
        }
        bytes.swap(start, open);
        bytes.swap(close, end - 1);
        start = end + 1;
    }
    Ok(())
}

fn lines(bytes: &[u8], start: usize, separator: u8, problems: &Problems) -> Result<Vec<Line>, Diagnostic> {
    let (mut reader, mut fields) = (reader(&bytes[start..], separator), csv::ByteRecord::new());
    let (mut lines, mut cell_count, mut at, mut follows_blank) = (Vec::new(), 0, start, false);
    // Reading from memory, with any number of cells to a record, cannot fail.
    while reader.read_byte_record(&mut fields).unwrap_or(false) && !budget::is_spent() {
        let line_ends = bytes[at..].iter().take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
        follows_blank |= !matches!(&bytes[at..at + line_ends], [] | [_] | b"\r\n");
        let first = at + line_ends;
        let filled = (0..fields.len()).rfind(|index| !fields[*index].is_empty()).map_or(0, |last| last + 1);
        cell_count += filled;
        if cell_count > MAX_CELLS + SPARE_RECORDS || lines.len() > MAX_ROWS + SPARE_RECORDS {
            return Err(too_large(problems.span(first, first)));
        }
        let (mut cells, mut next) = (Vec::with_capacity(filled), first);
        for (index, field) in fields.iter().enumerate() {
            let quotes = || 2 + field.iter().filter(|byte| **byte == b'"').count();
            at = (next + field.len() + if bytes.get(next) == Some(&b'"') { quotes() } else { 0 })
                .min(bytes.len());
            if index < filled {
                let text = cleaned(&String::from_utf8_lossy(field));
                cells.push(Cell { text, start: next as u32, end: at as u32, form: Form::Unmarked });
            }
            next = at + 1;
        }
        while cells.pop_if(|cell| cell.is_blank()).is_some() {}
        if cells.is_empty() {
            follows_blank = true;
            continue;
        }
        let record = Record { span: problems.span(first, at), cells };
        lines.push(Line { record, width: fields.len(), follows_blank: std::mem::take(&mut follows_blank) });
    }
    Ok(lines)
}
