//! Values from JavaScript.
//!
//! `pkg/src/tape.ts` checks each value and writes it in postfix order, so that building it takes no recursion.

use serde::Deserialize;

use crate::term::{Atom, IBig, Number, RBig, Term};

/// Within what a proof document may hold.
const MAX_INTEGER_DIGITS: usize = 20_000_000;
const MAX_RATIONAL_DIGITS: usize = 300_000;

/// Each code takes what it needs from `numbers`, `texts` and the values before it.
#[derive(Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Tape {
    codes: String,
    numbers: Vec<f64>,
    texts: Vec<String>,
}

pub enum TapeValue<'a> {
    /// The number of a variable is the index of the atom that names it.
    Term(Term),
    /// An atom that is not made yet, since that of a binding need not be kept for good.
    Name(&'a str),
}

impl TapeValue<'_> {
    pub fn term(self) -> Term {
        match self {
            TapeValue::Term(term) => term,
            TapeValue::Name(name) => Term::atom(name),
        }
    }
}

impl Tape {
    pub fn values(&self) -> Result<Vec<TapeValue<'_>>, String> {
        let (mut numbers, mut texts) = (self.numbers.iter().copied(), self.texts.iter().map(String::as_str));
        let mut number = || numbers.next().unwrap_or_default();
        let mut text = || texts.next().unwrap_or_default();
        let mut values: Vec<TapeValue> = Vec::new();
        for code in self.codes.bytes() {
            let mut last = |count: f64| -> Vec<Term> {
                values.drain(values.len().saturating_sub(count as usize)..).map(TapeValue::term).collect()
            };
            let term = match code {
                b'a' => {
                    values.push(TapeValue::Name(text()));
                    continue;
                }
                b's' => Term::string(text()),
                b'v' => Term::Var(Atom::new(text()).index()),
                b'i' => Term::Int(number() as i64),
                b'f' => Term::Float(number()),
                b'r' => rational(text(), text())?,
                b'c' => Term::compound(text(), last(number())),
                b'l' => Term::list(last(number())),
                _ => {
                    let tail = last(1.0).remove(0);
                    Term::list_with_tail(last(number()), tail)
                }
            };
            values.push(TapeValue::Term(term));
        }
        Ok(values)
    }
}

/// Each part is in decimal.
pub fn rational(numerator: &str, denominator: &str) -> Result<Term, String> {
    let most = if denominator == "1" { MAX_INTEGER_DIGITS } else { MAX_RATIONAL_DIGITS };
    if numerator.len().max(denominator.len()) > most {
        return Err(format!("a number has more than {most} digits"));
    }
    let integer = |text: &str| text.parse::<IBig>().map_err(|_| format!("`{text:.40}` is not an integer"));
    let (numerator, denominator) = (integer(numerator)?, integer(denominator)?);
    if denominator == IBig::ZERO {
        return Err("the denominator of a rational number is 0".into());
    }
    Ok(Number::from(RBig::from_parts_signed(numerator, denominator)).into())
}

/// Values for the variables of the goals.
#[derive(Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Bound {
    pub names: Vec<String>,
    pub values: Tape,
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rows {
    pub name: String,
    pub arity: u32,
    count: usize,
    /// Row after row.
    tape: Tape,
}

impl Rows {
    pub fn rows(&self) -> Result<Vec<Vec<Term>>, String> {
        let mut values = self.tape.values()?.into_iter().map(TapeValue::term);
        Ok((0..self.count).map(|_| values.by_ref().take(self.arity as usize).collect()).collect())
    }
}

#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FunctionName {
    pub name: String,
    pub arity: u32,
}
