//! One type for each column, and its cells as terms of that type.

mod cells;
mod doubts;

use rustc_hash::FxHashMap;

use super::dates::Written;
use super::numbers::Numeral;
use super::problems::quoted;
use super::text::{identifier, is_same_name, skeleton};
use super::{Cell, Column, ColumnType, Declared, Form, Grid, Options, Problems, Row};
use crate::budget;
use crate::syntax::{Diagnostic, Source, Span, closest};
use crate::term::{Atom, Term};

/// A column that is being read.
struct Draft<'a> {
    column: Column,
    cells: Vec<&'a Cell>,
    declared: Option<&'a Declared>,
    options: &'a Options,
}

/// How many cells show a decimal point, and how many a decimal comma.
#[derive(Clone, Copy, Default)]
struct Marks {
    points: usize,
    commas: usize,
}

pub(super) fn read(
    grid: Grid,
    source: &Source,
    options: &Options,
    problems: &mut Problems,
) -> (Vec<Column>, Vec<Row>) {
    let drafts = drafts(&grid, options, problems);
    let marks: Vec<Marks> = drafts.iter().map(Draft::marks).collect();
    let mark_of_file = match (marks.iter().any(|own| own.points > 0), marks.iter().any(|own| own.commas > 0))
    {
        (true, false) => Some('.'),
        (false, true) if !grid.expects_decimal_point => Some(','),
        _ => None,
    };
    // Between commas, a decimal comma in one column is too little to make thousands of `1.234` in another.
    let expects_decimal_point = grid.expects_decimal_point && marks.iter().all(|own| own.commas == 0);
    let mut rows = Vec::with_capacity(grid.records.len());
    let (mut line, mut counted) = (1, 0);
    for record in &grid.records {
        let start = record.span.start as usize;
        line += source.text.as_bytes()[counted..start].iter().filter(|byte| **byte == b'\n').count() as u32;
        counted = start;
        rows.push(Row { line, span: record.span, cells: Vec::with_capacity(drafts.len()) });
    }
    let mut columns = Vec::new();
    for (mut draft, own) in drafts.into_iter().zip(marks) {
        if budget::is_spent() {
            return Default::default();
        }
        let mark = options.decimal_mark.or(own.commoner()).or(mark_of_file);
        let terms = cells::read(&draft, mark, expects_decimal_point, problems);
        if draft.declared.is_none() {
            doubts::warn(&draft, problems);
            if draft.column.kind == ColumnType::Decimal && draft.is_whole(&terms, mark) {
                draft.column.kind = ColumnType::Integer;
            }
        }
        draft.column.places = draft.places(mark);
        rows.iter_mut().zip(terms).for_each(|(row, term)| row.cells.push(term));
        columns.push(draft.column);
    }
    (columns, rows)
}

/// The columns that are kept, named and typed.
fn drafts<'a>(grid: &'a Grid, options: &'a Options, problems: &mut Problems) -> Vec<Draft<'a>> {
    let (mut drafts, mut names, mut seen) = (Vec::new(), Vec::new(), FxHashMap::default());
    for (place, heading) in grid.headings.iter().enumerate() {
        let cells: Vec<&Cell> = grid.records.iter().map(|record| &record.cells[place]).collect();
        if heading.is_blank() && cells.iter().all(|cell| cell.is_blank()) {
            continue;
        }
        let mut name = identifier(&heading.text);
        if name.is_empty() {
            name = format!("column_{}", place + 1);
        }
        let name = Atom::new(&name);
        names.push(name.name());
        let declared =
            options.columns.iter().rfind(|declared| is_same_name(declared.name.name(), name.name()));
        let kind = match declared {
            Some(Declared { kind: None, .. }) => continue,
            Some(Declared { kind: Some(kind), .. }) => kind.clone(),
            None => likely_type(&cells),
        };
        if let Some(earlier) = seen.insert(skeleton(name.name()), place) {
            let message = format!("columns {} and {} are both named `{name}`", earlier + 1, place + 1);
            problems.error(heading, message, "rename one of them".into());
        }
        let is_typed = declared.is_some() || cells.iter().any(|cell| !cell.is_blank());
        let column = Column { name, heading: heading.text.to_string(), kind, is_typed, places: 0 };
        drafts.push(Draft { column, cells, declared, options });
    }
    for Declared { name, span, .. } in &options.columns {
        if !names.iter().any(|known| is_same_name(known, name.name())) {
            problems.add(unknown_column("the file", name.name(), &names, *span));
        }
    }
    drafts
}

pub fn unknown_column(owner: &str, name: &str, known: &[&str], span: Span) -> Diagnostic {
    let help = match closest(&identifier(name), known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("its columns are {}", known.join(", ")),
    };
    Diagnostic::error(format!("{owner} has no column {}", quoted(name)), span).with_help(help)
}

/// That of at least half the cells. The others are then errors, so that no column is mixed.
fn likely_type(cells: &[&Cell]) -> ColumnType {
    let (mut filled, mut numbers, mut fractions, mut codes, mut dates) = (0, 0, 0, 0, 0);
    for cell in cells.iter().filter(|cell| !cell.is_blank()) {
        filled += 1;
        match (cell.form, Numeral::read(&cell.text)) {
            (Form::Number, _) => return ColumnType::Decimal,
            (Form::Unmarked, Some(numeral)) if numeral.is_code => codes += 1,
            (Form::Unmarked, Some(_)) => {
                numbers += 1;
                fractions += usize::from(cell.text.contains(['.', ',']));
            }
            _ => dates += usize::from(Written::read(&cell.text).is_some()),
        }
    }
    if numbers > 0 && 2 * numbers >= filled && (codes == 0 || fractions > 0) {
        ColumnType::Decimal
    } else if dates > 0 && 2 * dates >= filled {
        ColumnType::Date
    } else {
        ColumnType::Text
    }
}

impl Draft<'_> {
    fn marks(&self) -> Marks {
        let mut marks = Marks::default();
        if matches!(self.column.kind, ColumnType::Integer | ColumnType::Decimal) {
            for cell in
                self.cells.iter().filter(|cell| cell.form != Form::Number && cell.text.contains(['.', ',']))
            {
                match Numeral::read(&cell.text).and_then(|numeral| numeral.mark()) {
                    Some('.') => marks.points += 1,
                    Some(_) => marks.commas += 1,
                    None => {}
                }
            }
        }
        marks
    }

    fn places(&self, mark: Option<char>) -> usize {
        if self.column.kind != ColumnType::Decimal {
            return 0;
        }
        let fractions = self.cells.iter().filter_map(|cell| cell.text.rsplit_once(mark.unwrap_or('.')));
        fractions.map(|(_, digits)| digits.bytes().take_while(u8::is_ascii_digit).count()).min().unwrap_or(0)
    }

    /// Whether no cell is written with a fraction.
    fn is_whole(&self, terms: &[Term], mark: Option<char>) -> bool {
        !terms.iter().any(|term| matches!(term, Term::Ratio(_)))
            && !self.cells.iter().any(|cell| cell.text.contains(mark.unwrap_or('.')))
    }

    /// The option that gives this column a type.
    fn declaring(&self, kind: &str) -> String {
        self.options.spell_column(self.column.name.name(), kind)
    }
}

impl Marks {
    fn commoner(self) -> Option<char> {
        match (self.points, self.commas) {
            (0, 0) => None,
            (points, commas) => Some(if points >= commas { '.' } else { ',' }),
        }
    }
}
