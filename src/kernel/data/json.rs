//! JSON records, by `serde_json`. Values are taken raw, which keeps each number's digits and each value's place.

use std::fmt;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::problems::quoted;
use super::text::{cleaned, skeleton};
use super::{Cell, Form, Grid, Options, Problems, Record, fits, too_large};
use crate::budget;
use crate::syntax::Diagnostic;

/// The members of an object in order, with any that repeat a key.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Members<'a>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

pub(super) fn read(text: &str, options: &Options, problems: &mut Problems) -> Result<Grid, Diagnostic> {
    let mut headings = IndexMap::<String, Cell, FxBuildHasher>::default();
    let mut records = Vec::new();
    let missing = |start| Cell { text: "".into(), start, end: start + 1, form: Form::Missing };
    for item in items(text, problems)? {
        let span = problems.span(offset(text, item), offset(text, item) + item.get().len());
        let Ok(Members(members)) = serde_json::from_str(item.get()) else {
            let help = r#"a table is a list of objects, such as [{"name": "Ann", "age": 40}]"#;
            problems.add(Diagnostic::error("this is not a record", span).with_help(help));
            continue;
        };
        let mut cells: Vec<Cell> = Vec::with_capacity(headings.len());
        for (key, value) in members {
            let key = cell(text, key, problems)?;
            let (key_span, entry) = (problems.place(&key), headings.entry(skeleton(&key.text)));
            let column = entry.index();
            entry.or_insert(key);
            if !fits(records.len() + 1, headings.len()) || budget::is_spent() {
                return Err(too_large(span));
            }
            cells.resize_with(cells.len().max(column + 1), || missing(span.start));
            if cells[column].form != Form::Missing {
                let message = format!("this record has the key {} twice", quoted(&headings[column].text));
                problems.add(Diagnostic::error(message, key_span));
            }
            cells[column] = cell(text, value, problems)?;
        }
        if !fits(records.len() + 1, headings.len()) {
            return Err(too_large(span));
        }
        records.push(Record { span, cells });
    }
    let mut headings: Vec<Cell> = headings.into_values().collect();
    // No record may have a key that is optional, and an empty list has no keys at all.
    for declared in options.columns.iter().filter(|declared| declared.is_optional || records.is_empty()) {
        if !headings.iter().any(|heading| super::is_same_name(&heading.text, declared.name.name())) {
            headings.push(Cell { text: declared.name.name().into(), ..missing(0) });
        }
    }
    if headings.is_empty() {
        let help = format!("name them all, as in {}", options.spell_column("name", "text"));
        return Err(Diagnostic::error("no record names the columns", problems.span(0, 0)).with_help(help));
    }
    for Record { span, cells } in &mut records {
        cells.resize_with(headings.len(), || missing(span.start));
    }
    Ok(Grid { headings, records, expects_decimal_point: true })
}

/// The items of one list, or of the one list of records in an object, or else the values one after another.
fn items<'a>(text: &'a str, problems: &Problems) -> Result<Vec<&'a RawValue>, Diagnostic> {
    let body = text.trim_start_matches('\u{feff}');
    let values = serde_json::Deserializer::from_str(body).into_iter().collect::<Result<Vec<&RawValue>, _>>();
    let values = values.map_err(|error| malformed(&error, body, text.len() - body.len(), problems))?;
    let mut only = match values[..] {
        [] => return Err(Diagnostic::error("this file is empty", problems.span(0, 0))),
        [only] => only,
        _ => return Ok(values),
    };
    if let Ok(Members(members)) = serde_json::from_str(only.get()) {
        let lists: Vec<_> = members.iter().filter(|(_, value)| value.get().starts_with('[')).collect();
        if let [(_, list)] = lists[..]
            && list.get()[1..].trim_start().starts_with(['{', ']'])
        {
            only = list;
        }
    }
    Ok(serde_json::from_str(only.get()).unwrap_or(values))
}

fn offset(text: &str, value: &RawValue) -> usize {
    value.get().as_ptr().addr() - text.as_ptr().addr()
}

fn cell(text: &str, value: &RawValue, problems: &Problems) -> Result<Cell, Diagnostic> {
    let (raw, start) = (value.get(), offset(text, value));
    let (text, form) = match raw.as_bytes().first() {
        Some(b'"') => {
            let string = serde_json::from_str::<String>(raw);
            (cleaned(&string.map_err(|error| malformed(&error, raw, start, problems))?), Form::String)
        }
        Some(b'n') => ("".into(), Form::String),
        Some(b't' | b'f') => (raw.into(), Form::String),
        Some(b'[' | b'{') => (raw.into(), Form::Nested),
        _ => (raw.into(), Form::Number),
    };
    Ok(Cell { text, start: start as u32, end: (start + raw.len()) as u32, form })
}

/// The error is in `part`, which begins at `start` in the file.
fn malformed(error: &serde_json::Error, part: &str, start: usize, problems: &Problems) -> Diagnostic {
    let line: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = part.floor_char_boundary(line + error.column().saturating_sub(1));
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    Diagnostic::error(format!("this is not JSON: {cause}"), problems.span(start + at, start + at + 1))
        .with_help("JSON has no comments, no comma after a last item, and double quotes around each text")
}
