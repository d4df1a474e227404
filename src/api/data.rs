//! Values on their way into a program.

use std::fmt;
use std::rc::Rc;

use kernel::Notation;
use kernel::term::{Atom, IBig, Term};

use super::Error;
use crate::engine::Leases;

/// Written out in full. A value that shares its parts can be far larger than its memory.
const MAX_PARTS: u32 = 10_000_000;

/// A value for a binding, a row or the result of a function. It never becomes text, so it needs no quoting.
///
/// A `&str` converts to an atom, a `Vec` to a list, and a [`Value`](super::Value) of an answer to itself.
#[derive(Clone)]
pub struct Data(Form);

#[derive(Clone)]
enum Form {
    /// The number of a variable is the index of the atom that names it.
    Term(Term),
    /// An atom that is not made yet, since that of a binding need not be kept for good.
    Name(Rc<str>),
}

impl Data {
    pub(crate) fn of(term: Term) -> Data {
        Data(Form::Term(term))
    }

    pub(super) fn term(self) -> Term {
        match self.0 {
            Form::Term(term) => term,
            Form::Name(name) => Term::atom(&name),
        }
    }

    /// A Prolog string, where a `&str` would give an atom.
    pub fn string(text: impl Into<String>) -> Data {
        Data::of(Term::string(text))
    }

    pub fn compound(name: &str, arguments: impl IntoIterator<Item: Into<Data>>) -> Data {
        Data::of(Term::compound(name, terms(arguments)))
    }

    pub fn list(items: impl IntoIterator<Item: Into<Data>>) -> Data {
        Data::partial_list(items, Data::of(Term::NIL))
    }

    /// A list that ends in something other than `[]`.
    pub fn partial_list(items: impl IntoIterator<Item: Into<Data>>, tail: Data) -> Data {
        Data::of(Term::list_with_tail(terms(items), tail.term()))
    }

    /// For bindings only. Those of one name are one variable, which is none of the goal's own.
    pub fn variable(name: &str) -> Data {
        Data::of(Term::Var(Atom::new(name).index()))
    }

    /// The exact value of a text such as `-16.10`, or of an integer of any size.
    pub fn decimal(text: &str) -> Result<Data, Error> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits(whole.strip_prefix(['-', '+']).unwrap_or(whole)) || !is_digits(fraction) {
            return Err(Error::Argument(format!("`{text:.40}` is not a decimal number, such as -16.10")));
        }
        let fraction = fraction.trim_end_matches('0');
        Data::rational(&format!("{whole}{fraction}"), &format!("1{}", "0".repeat(fraction.len())))
    }

    /// `date(Year, Month, Day)` for a text such as `2026-01-31`, as a data file gives it.
    pub fn date(text: &str) -> Result<Data, Error> {
        let date = kernel::data::iso_date(text).map(Data::of);
        date.ok_or_else(|| {
            Error::Argument(format!("`{text:.40}` is not a day of the calendar, such as 2026-01-31"))
        })
    }

    /// Each part in decimal, as [`Shape::Rational`](super::Shape::Rational) has it.
    pub fn rational(numerator: &str, denominator: &str) -> Result<Data, Error> {
        kernel::given::rational(numerator, denominator).map(Data::of).map_err(Error::Argument)
    }

    /// The term, or what is wrong with it. It must not outlast `leases`.
    pub(super) fn into_term(self, leases: &mut Leases) -> Result<Term, String> {
        match self.0 {
            Form::Term(term) => checked(term),
            Form::Name(name) => Ok(leases.lease(&name).into()),
        }
    }

    /// A variable in a row or a result would match anything.
    pub(super) fn into_ground_term(self) -> Result<Term, String> {
        let term = self.term();
        if term.is_ground() { checked(term) } else { Err("holds a variable".into()) }
    }
}

fn checked(term: Term) -> Result<Term, String> {
    if term.size() > MAX_PARTS {
        return Err(format!("has more than {MAX_PARTS} parts"));
    }
    if term.holds(|part| matches!(part, Term::Float(value) if value.is_nan())) {
        return Err("holds NaN".into());
    }
    Ok(term)
}

/// Says what is wrong with a term, if a proof in this notation could not show it.
pub(super) fn check_writable(term: &Term, notation: Notation) -> Result<(), String> {
    let is_infinite = |part: &Term| matches!(part, Term::Float(value) if value.is_infinite());
    if notation == Notation::Rules && term.holds(is_infinite) {
        return Err("holds an infinite number, which the rule language does not have".into());
    }
    Ok(())
}

pub(super) fn terms(items: impl IntoIterator<Item: Into<Data>>) -> Vec<Term> {
    items.into_iter().map(|item| item.into().term()).collect()
}

impl From<&str> for Data {
    fn from(name: &str) -> Data {
        Data(Form::Name(name.into()))
    }
}

impl From<String> for Data {
    fn from(name: String) -> Data {
        Data::from(&*name)
    }
}

impl From<&String> for Data {
    fn from(name: &String) -> Data {
        Data::from(name.as_str())
    }
}

/// The atom `true` or `false`.
impl From<bool> for Data {
    fn from(holds: bool) -> Data {
        Data::from(if holds { "true" } else { "false" })
    }
}

impl From<f64> for Data {
    fn from(value: f64) -> Data {
        Data::of(Term::Float(value))
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Data {
            fn from(value: $integer) -> Data {
                Data::of(IBig::from(value).into())
            }
        }
    )*};
}

from_integers!(i32, i64, i128, u32, u64, usize);

impl<T: Into<Data>> From<Vec<T>> for Data {
    fn from(items: Vec<T>) -> Data {
        Data::list(items)
    }
}

impl fmt::Debug for Data {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Term(term) => term.fmt(out),
            Form::Name(name) => name.fmt(out),
        }
    }
}
