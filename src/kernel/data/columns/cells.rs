//! A cell as a term of its column's type, or why it is none.

use rustc_hash::FxHashSet;

use super::Draft;
use crate::data::dates::Written;
use crate::data::numbers::Numeral;
use crate::data::problems::quoted;
use crate::data::{Cell, ColumnType, DateOrder, Form, Problems};
use crate::syntax::{closest, rules};
use crate::term::Term;

const MOST_LISTED_VALUES: usize = 12;

/// What is wrong with a cell, as the rest of a sentence about it, and what to do.
struct Fault(String, String);

struct Reader<'a> {
    draft: &'a Draft<'a>,
    mark: Option<char>,
    expects_decimal_point: bool,
    order: Option<DateOrder>,
    /// The first in the column.
    currency: Option<&'static str>,
    allowed: FxHashSet<&'a Term>,
}

pub(super) fn read(
    draft: &Draft<'_>,
    mark: Option<char>,
    expects_decimal_point: bool,
    problems: &mut Problems,
) -> Vec<Term> {
    let mut reader = Reader {
        draft,
        mark,
        expects_decimal_point,
        order: None,
        currency: None,
        allowed: FxHashSet::default(),
    };
    match &draft.column.kind {
        ColumnType::Date => reader.order = draft.options.date_order.or_else(|| shown_order(&draft.cells)),
        ColumnType::OneOf(values) => reader.allowed.extend(values),
        _ => {}
    }
    let name = draft.column.name;
    let term = |cell: &&Cell| {
        reader.term(cell).unwrap_or_else(|Fault(fault, help)| {
            let subject = if cell.is_blank() { "the cell".to_owned() } else { quoted(&cell.text) };
            problems.error(cell, format!("{subject} in the column `{name}` {fault}"), help);
            Term::atom(&cell.text)
        })
    };
    draft.cells.iter().map(term).collect()
}

/// That of the dates which can be read in only one way, if they agree.
fn shown_order(cells: &[&Cell]) -> Option<DateOrder> {
    let mut orders = cells.iter().filter_map(|cell| Written::read(&cell.text)?.shown_order());
    let first = orders.next()?;
    orders.all(|order| order == first).then_some(first)
}

impl Reader<'_> {
    fn term(&mut self, cell: &Cell) -> Result<Term, Fault> {
        if cell.is_blank() {
            return self.blank(cell);
        }
        match &self.draft.column.kind {
            _ if cell.form == Form::Nested => {
                let help = format!("leave the column out with {}", self.draft.declaring("skip"));
                Err(Fault("is a list or an object, not one value".into(), help))
            }
            ColumnType::Text => Ok(Term::atom(&cell.text)),
            ColumnType::Decimal => self.number(cell),
            ColumnType::Integer => match self.number(cell)? {
                Term::Ratio(_) => Err(self.not_of_type("a whole number")),
                whole => Ok(whole),
            },
            ColumnType::Date => self.date(cell),
            ColumnType::Boolean => match cell.text.to_lowercase().as_str() {
                "true" | "yes" | "1" => Ok(Term::TRUE),
                "false" | "no" | "0" => Ok(Term::atom("false")),
                _ => Err(Fault(
                    "is neither true nor false".into(),
                    "write true, yes or 1, or false, no or 0".into(),
                )),
            },
            ColumnType::OneOf(values) => self.listed(cell, values),
        }
    }

    fn blank(&self, cell: &Cell) -> Result<Term, Fault> {
        let (blank, kind) = (Term::atom(""), &self.draft.column.kind);
        let is_optional = self.draft.declared.is_some_and(|declared| declared.is_optional);
        let holds_it = *kind == ColumnType::Text || self.allowed.contains(&blank);
        if is_optional || (holds_it && cell.form != Form::Missing) {
            return Ok(blank);
        }
        let allowing = match kind {
            ColumnType::OneOf(_) => "optional([...]) around the list".to_owned(),
            _ => self.draft.declaring(&format!("optional {}", kind.name())),
        };
        let fault = if cell.form == Form::Missing { "is missing from this record" } else { "is blank" };
        Err(Fault(fault.into(), format!("fill it in, or allow that with {allowing}")))
    }

    fn not_of_type(&self, what: &str) -> Fault {
        if self.draft.declared.is_some() {
            return Fault(format!("is not {what}"), "correct the cell, or the type of its column".into());
        }
        let help =
            format!("correct it, or read the whole column as text with {}", self.draft.declaring("text"));
        Fault(format!("is not {what}, as others there are"), help)
    }

    fn number(&mut self, cell: &Cell) -> Result<Term, Fault> {
        let may_be_number = cell.form != Form::String || self.draft.declared.is_some();
        let numeral = Numeral::read(&cell.text).filter(|_| may_be_number);
        let numeral = numeral.ok_or_else(|| self.not_of_type("a number"))?;
        if let Some(own) = numeral.currency
            && let first = *self.currency.get_or_insert(own)
            && first != own
        {
            let help = "give the currency a column of its own".into();
            return Err(Fault(format!("is in {own}, but an earlier amount is in {first}"), help));
        }
        let option = |mark: &str| self.draft.options.spell("decimal_mark", mark);
        let mark = match self.mark {
            _ if cell.form == Form::Number => '.',
            Some(mark) => mark,
            None if numeral.with_point == numeral.with_comma => '.',
            None if self.expects_decimal_point && !cell.text.contains(',') => '.',
            None => numeral.mark().ok_or_else(|| {
                let help =
                    format!("say which is the decimal mark, with {} or {}", option("'.'"), option("','"));
                Fault("is ambiguous: its mark may separate thousands or decimals".into(), help)
            })?,
        };
        numeral.with(mark).cloned().ok_or_else(|| {
            let (name, other) = if mark == '.' { ("point", "','") } else { ("comma", "'.'") };
            let help = format!("write all its numbers in one way; {} chooses the other mark", option(other));
            Fault(format!("is not a number, since the decimal mark there is a {name}"), help)
        })
    }

    fn date(&self, cell: &Cell) -> Result<Term, Fault> {
        let options = self.draft.options;
        let Some(written) = Written::read(&cell.text) else {
            let Fault(fault, help) = self.not_of_type("a date");
            return Err(Fault(fault, format!("{help}; a date is written as 2026-01-31")));
        };
        let (day_first, month_first) =
            (written.with(DateOrder::DayFirst), written.with(DateOrder::MonthFirst));
        let ambiguous = |cause: &str| {
            let (dmy, mdy) = (options.spell("date_order", "'dmy'"), options.spell("date_order", "'mdy'"));
            let help = format!("write it as 2026-01-31, or give the order with {dmy} or {mdy}");
            Err(Fault(format!("is an ambiguous date: {cause}"), help))
        };
        let date = match self.order {
            _ if day_first.is_none() && month_first.is_none() => None,
            _ if written.has_short_year && options.date_order.is_none() => {
                return ambiguous("its year may be first or last");
            }
            _ if written.is_dotted && options.date_order.is_none() => match day_first {
                None => return ambiguous("with dots the day is first, but here it cannot be"),
                date => date,
            },
            Some(order) => written.with(order),
            None if day_first == month_first => day_first,
            None if written.shown_order().is_some() => {
                return ambiguous("some dates there begin with the day, and some with the month");
            }
            None => return ambiguous("the day or the month may be first"),
        };
        date.ok_or_else(|| Fault("is not a date that exists".into(), "correct its day or month".into()))
    }

    fn listed(&mut self, cell: &Cell, values: &[Term]) -> Result<Term, Fault> {
        let text = Term::atom(&cell.text);
        if self.allowed.contains(&text) {
            return Ok(text);
        }
        if let Ok(number) = self.number(cell)
            && self.allowed.contains(&number)
        {
            return Ok(number);
        }
        let first = &values[..values.len().min(MOST_LISTED_VALUES)];
        let words = first.iter().filter_map(|value| Some(value.as_atom()?.name()));
        let help = match closest(&cell.text.to_lowercase(), words) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => {
                let more = if values.len() > first.len() { ", ..." } else { "" };
                format!("they are {}{more}", first.iter().map(rules::show).collect::<Vec<_>>().join(", "))
            }
        };
        Err(Fault("is not one of its allowed values".into(), help))
    }
}
