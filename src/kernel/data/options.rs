//! The options of `facts_from`, which are the same terms in both notations.

use super::ColumnType;
use crate::Notation;
use crate::syntax::{Diagnostic, Span, closest};
use crate::term::{Atom, Term};

pub const OPTION_NAMES: [&str; 8] =
    ["name", "columns", "format", "separator", "decimal_mark", "date_order", "header", "footer"];
const TYPE_NAMES: [&str; 6] = ["text", "integer", "decimal", "date", "boolean", "skip"];

#[derive(Clone, Debug)]
pub struct Options {
    /// In which help spells an option.
    pub notation: Notation,
    /// Of the predicate.
    pub name: Option<Atom>,
    pub columns: Vec<Declared>,
    pub format: Option<Format>,
    pub separator: Option<u8>,
    pub decimal_mark: Option<char>,
    pub date_order: Option<DateOrder>,
    /// The line of the header, from 1.
    pub header: Option<u32>,
    /// How many rows at the end are no data.
    pub footer: Option<u32>,
}

/// What `columns` says of one column.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: Atom,
    /// `None` leaves the column out.
    pub kind: Option<ColumnType>,
    /// A cell may be blank.
    pub is_optional: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Tsv,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl Format {
    /// By its extension. `None` for a file that is no table.
    pub fn of_file(name: &str) -> Option<Format> {
        Format::named(&name.rsplit_once('.')?.1.to_ascii_lowercase())
    }

    fn named(name: &str) -> Option<Format> {
        match name {
            "csv" => Some(Format::Csv),
            "tsv" => Some(Format::Tsv),
            "json" | "jsonl" | "ndjson" => Some(Format::Json),
            _ => None,
        }
    }
}

impl Options {
    pub fn new(notation: Notation) -> Options {
        Options {
            notation,
            name: None,
            columns: Vec::new(),
            format: None,
            separator: None,
            decimal_mark: None,
            date_order: None,
            header: None,
            footer: None,
        }
    }

    /// Takes one option, written at `span`.
    pub fn set(&mut self, option: &str, value: &Term, span: Span) -> Result<(), Diagnostic> {
        let needs = |what: &str| Diagnostic::error(format!("the option `{option}` takes {what}"), span);
        let word = word(value).map_or("", Atom::name);
        let count = value.as_int().and_then(|count| u32::try_from(count).ok());
        match (option, word) {
            ("name", "") => return Err(needs("the name of a predicate")),
            ("name", _) => self.name = Some(Atom::new(word)),
            ("columns", _) => {
                let example = self.spell_column("amount", "decimal");
                let misuse = || needs("a type for each name").with_help(format!("for example {example}"));
                for entry in value.as_list().ok_or_else(misuse)? {
                    let (name, kind) = Options::pair(entry).ok_or_else(misuse)?;
                    self.columns.push(declared(name, kind, span)?);
                }
            }
            ("format", _) => {
                self.format = Some(Format::named(word).ok_or_else(|| needs("csv, tsv or json"))?)
            }
            ("separator", "," | ";" | "\t" | "|" | ":") => self.separator = word.bytes().next(),
            ("separator", _) => return Err(needs("',', ';', '\\t', '|' or ':'")),
            ("decimal_mark", "." | ",") => self.decimal_mark = word.chars().next(),
            ("decimal_mark", _) => return Err(needs("'.' or ','")),
            ("date_order", "dmy") => self.date_order = Some(DateOrder::DayFirst),
            ("date_order", "mdy") => self.date_order = Some(DateOrder::MonthFirst),
            ("date_order", _) => return Err(needs("dmy or mdy")),
            ("header", _) => {
                self.header = Some(count.filter(|line| *line > 0).ok_or_else(|| needs("a line's number"))?);
            }
            ("footer", _) => self.footer = Some(count.ok_or_else(|| needs("a number of rows"))?),
            _ => return Err(unknown(option, "an option of `facts_from`", &OPTION_NAMES, span)),
        }
        Ok(())
    }

    /// `name=Value`, `name-Value`, `name:Value` or `name(Value)`.
    pub fn pair(term: &Term) -> Option<(Atom, &Term)> {
        match term.parts()? {
            ("=" | "-" | ":", [name, value]) => Some((word(name)?, value)),
            (name, [value]) => Some((Atom::new(name), value)),
            _ => None,
        }
    }

    /// An option as the program would write it.
    pub fn spell(&self, option: &str, value: &str) -> String {
        match self.notation {
            Notation::Rules => format!("{option}={value}"),
            Notation::Prolog => format!("{option}({value})"),
        }
    }

    pub(super) fn spell_column(&self, name: &str, kind: &str) -> String {
        match (self.notation, kind.strip_prefix("optional ")) {
            (Notation::Rules, None) => format!("columns={{'{name}': '{kind}'}}"),
            (Notation::Rules, Some(kind)) => format!("columns={{'{name}': optional('{kind}')}}"),
            (Notation::Prolog, None) => format!("columns([{name}={kind}])"),
            (Notation::Prolog, Some(kind)) => format!("columns([{name}=optional({kind})])"),
        }
    }
}

fn word(term: &Term) -> Option<Atom> {
    match term {
        Term::Str(text) => Some(Atom::new(text)),
        _ => term.as_atom(),
    }
}

fn declared(name: Atom, written: &Term, span: Span) -> Result<Declared, Diagnostic> {
    let (is_optional, written) = match written.parts() {
        Some(("optional", [inner])) => (true, inner),
        _ => (false, written),
    };
    let misuse = || {
        Diagnostic::error(format!("the column `{name}` needs a type, or a list of its values"), span)
            .with_help(format!("the types are {}", TYPE_NAMES.join(", ")))
    };
    let value = |item: &Term| match item {
        Term::Float(value) => super::decimal_of_float(*value),
        Term::Int(_) | Term::Big(_) | Term::Ratio(_) => Some(item.clone()),
        _ => word(item).map(|word| Term::atom(&super::text::cleaned(word.name()))),
    };
    let kind = match written.as_list() {
        Some(items) => {
            Some(ColumnType::OneOf(items.into_iter().map(value).collect::<Option<_>>().ok_or_else(misuse)?))
        }
        None => match word(written).ok_or_else(misuse)?.name() {
            "text" => Some(ColumnType::Text),
            "integer" => Some(ColumnType::Integer),
            "decimal" => Some(ColumnType::Decimal),
            "date" => Some(ColumnType::Date),
            "boolean" => Some(ColumnType::Boolean),
            "skip" => None,
            other => return Err(unknown(other, "a type of column", &TYPE_NAMES, span)),
        },
    };
    Ok(Declared { name, kind, is_optional, span })
}

fn unknown(word: &str, what: &str, known: &[&str], span: Span) -> Diagnostic {
    let help = match closest(word, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("write one of {}", known.join(", ")),
    };
    Diagnostic::error(format!("`{word}` is not {what}"), span).with_help(help)
}
