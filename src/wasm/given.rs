//! Values, facts and functions from JavaScript.
//!
//! `pkg/src/tape.ts` checks each value and writes it in postfix order, so that building it takes no recursion.

use js_sys::{Array, Function};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::convert::{self, from_js};
use crate::api::{Changes, Data, Error, Given, Limits, Request, Value};

/// Each code takes what it needs from `numbers`, `texts` and the values before it.
#[derive(Default, Deserialize, Tsify)]
pub struct Tape {
    codes: String,
    numbers: Vec<f64>,
    texts: Vec<String>,
}

impl Tape {
    pub fn values(&self) -> Result<Vec<Data>, Error> {
        let (mut numbers, mut texts) = (self.numbers.iter().copied(), self.texts.iter().map(String::as_str));
        let mut number = || numbers.next().unwrap_or_default();
        let mut text = || texts.next().unwrap_or_default();
        let mut values: Vec<Data> = Vec::new();
        for code in self.codes.bytes() {
            let mut last = |count: f64| values.split_off(values.len().saturating_sub(count as usize));
            let value = match code {
                b'a' => text().into(),
                b's' => Data::string(text()),
                b'v' => Data::variable(text()),
                b'i' => (number() as i64).into(),
                b'f' => number().into(),
                b'r' => Data::rational(text(), text())?,
                b'c' => Data::compound(text(), last(number())),
                b'l' => Data::list(last(number())),
                _ => {
                    let tail = last(1.0).remove(0);
                    Data::partial_list(last(number()), tail)
                }
            };
            values.push(value);
        }
        Ok(values)
    }
}

#[derive(Default, Deserialize, Tsify)]
pub struct Bound {
    names: Vec<String>,
    values: Tape,
}

impl Bound {
    pub fn add_to(&self, request: Request) -> Result<Request, Error> {
        let pairs = self.names.iter().zip(self.values.values()?);
        Ok(pairs.fold(request, |request, (name, value)| request.bind(name, value)))
    }
}

#[derive(Deserialize, Tsify)]
pub struct Rows {
    name: String,
    arity: u32,
    count: usize,
    /// Row after row.
    tape: Tape,
}

impl Rows {
    fn rows(&self) -> Result<Vec<Vec<Data>>, Error> {
        let mut values = self.tape.values()?.into_iter();
        Ok((0..self.count).map(|_| values.by_ref().take(self.arity as usize).collect()).collect())
    }
}

#[derive(Deserialize, Tsify)]
pub struct FunctionName {
    name: String,
    arity: u32,
}

#[derive(Deserialize, Tsify)]
pub struct Revising {
    add: Vec<Rows>,
    remove: Vec<Rows>,
    pub limits: Limits,
}

impl Revising {
    pub fn changes(&self) -> Result<Changes, Error> {
        let mut changes = Changes::new();
        for table in &self.remove {
            changes = changes.remove(&table.name, table.arity, table.rows()?);
        }
        for table in &self.add {
            changes = changes.add(&table.name, table.arity, table.rows()?);
        }
        Ok(changes)
    }
}

/// Each of `callbacks` takes an array of terms. It gives a tape of one value or of none, or else a message.
pub fn given(facts: Vec<Rows>, names: &[FunctionName], callbacks: Vec<Function>) -> Result<Given, Error> {
    let mut given = Given::new();
    for table in facts {
        given = given.facts(&table.name, table.arity, table.rows()?);
    }
    for (FunctionName { name, arity }, callback) in names.iter().zip(callbacks) {
        given = given.function(name, *arity, move |inputs| call(&callback, inputs));
    }
    Ok(given)
}

fn call(callback: &Function, inputs: &[Value]) -> Result<Option<Data>, String> {
    let inputs: Result<Array, _> = inputs.iter().map(convert::term).collect();
    let inputs = inputs.map_err(|_| "an argument is too large for JavaScript")?;
    let outcome = callback.call1(&JsValue::UNDEFINED, &inputs).map_err(|_| "it could not be called")?;
    if let Some(message) = outcome.as_string() {
        return Err(message);
    }
    let tape: Tape = from_js(&Ts::new_unchecked(outcome)).map_err(|_| "its result could not be read")?;
    Ok(tape.values().map_err(|error| error.to_string())?.pop())
}
