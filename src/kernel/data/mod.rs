//! CSV, TSV and JSON records as a table of terms.
//!
//! A file is first cut into a `Grid` of texts, by `delimited` or `json`. Then `columns` gives each column one
//! type, from all its cells, so that no value depends on how its own cell happens to look. Whatever could be
//! read in two ways is a problem that names the option which settles it.

mod columns;
mod dates;
mod delimited;
mod header;
mod json;
mod numbers;
mod options;
mod problems;
mod text;
mod totals;

pub use columns::unknown_column;
pub use dates::iso_date;
pub use numbers::decimal_of_float;
pub use options::{DateOrder, Declared, Format, OPTION_NAMES, Options};
pub use text::{identifier, is_same_name};

use crate::syntax::{Diagnostic, FileId, Severity, Source, Span};
use crate::term::{Atom, Term};
use problems::Problems;

pub const MAX_BYTES: usize = 64 << 20;
pub const MAX_ROWS: usize = 1_000_000;
pub const MAX_COLUMNS: usize = 1000;
pub const MAX_CELLS: usize = 10_000_000;

#[derive(Clone, Debug, Default)]
pub struct DataTable {
    pub columns: Vec<Column>,
    /// Without those that are ragged. A cell that has a problem holds its text.
    pub rows: Vec<Row>,
    /// Errors and warnings in the order of the file. If there are many, the last one counts the rest.
    pub problems: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// As goals name it: `unit_price`.
    pub name: Atom,
    /// As the file has it: `Unit Price`.
    pub heading: String,
    pub kind: ColumnType,
    /// False if it is text only because it has neither a value nor a declared type.
    pub is_typed: bool,
    /// The decimal places that all its cells with a fraction are written with, at the least.
    pub places: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnType {
    /// Atoms.
    Text,
    Integer,
    /// Integers and exact rationals.
    Decimal,
    /// `date(Year, Month, Day)`.
    Date,
    /// `true` and `false`.
    Boolean,
    OneOf(Vec<Term>),
}

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1.
    pub line: u32,
    pub span: Span,
    pub cells: Vec<Term>,
}

impl DataTable {
    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|problem| problem.severity == Severity::Error)
    }
}

impl Column {
    /// Whether the types of the two allow a cell of one to equal a cell of the other.
    pub fn may_match(&self, other: &Column) -> bool {
        use ColumnType::{Boolean, Date, Decimal, Integer, OneOf, Text};
        match (&self.kind, &other.kind) {
            (Integer | Decimal, Integer | Decimal) | (Text | Boolean, Text | Boolean) | (Date, Date) => true,
            (OneOf(_), _) | (_, OneOf(_)) => true,
            _ => !self.is_typed || !other.is_typed,
        }
    }
}

impl ColumnType {
    pub fn name(&self) -> &'static str {
        match self {
            ColumnType::Text => "text",
            ColumnType::Integer => "integer",
            ColumnType::Decimal => "decimal",
            ColumnType::Date => "date",
            ColumnType::Boolean => "boolean",
            ColumnType::OneOf(_) => "one of a list",
        }
    }
}

/// Reads `source`, whose spans are to be in `file`. With no format in the options or the name, it is CSV.
pub fn read(source: &Source, file: FileId, options: &Options) -> DataTable {
    let mut problems = Problems::new(file);
    let grid = match options.format.or_else(|| Format::of_file(&source.name)).unwrap_or(Format::Csv) {
        _ if source.text.len() > MAX_BYTES => Err(too_large(Span { file, start: 0, end: 0 })),
        Format::Json => json::read(&source.text, options, &mut problems),
        format => delimited::read(source, format, options, &mut problems),
    };
    let (columns, rows) = match grid {
        Ok(grid) => columns::read(grid, source, options, &mut problems),
        Err(error) => {
            problems.add(error);
            Default::default()
        }
    };
    DataTable { columns, rows, problems: problems.finish() }
}

fn too_large(span: Span) -> Diagnostic {
    Diagnostic::error("this table passes the size limit", span)
        .with_help("a table may have 64 MiB, 1,000,000 rows, 1,000 columns and 10,000,000 cells")
}

fn fits(rows: usize, columns: usize) -> bool {
    rows <= MAX_ROWS && columns <= MAX_COLUMNS && rows * columns <= MAX_CELLS
}

/// A file cut into cells. Each record has one for each heading.
struct Grid {
    headings: Vec<Cell>,
    records: Vec<Record>,
    /// Whether `1.234` is a fraction unless the file shows otherwise.
    expects_decimal_point: bool,
}

struct Record {
    span: Span,
    cells: Vec<Cell>,
}

struct Cell {
    /// Trimmed and composed.
    text: Box<str>,
    start: u32,
    end: u32,
    form: Form,
}

/// What the file itself says of a cell's type.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Unmarked,
    String,
    Number,
    Nested,
    /// Its record lacks the key.
    Missing,
}

impl Cell {
    fn is_blank(&self) -> bool {
        self.text.is_empty()
    }
}
