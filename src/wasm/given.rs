//! Values, facts and functions from JavaScript.

use js_sys::{Array, Function};
use kernel::given::{Bound, FunctionName, Rows, Tape, TapeValue};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::convert::{self, from_js};
use crate::api::{Changes, Data, Error, Given, Limits, Request, Value};

fn values(tape: &Tape) -> Result<Vec<Data>, Error> {
    let data = |value| match value {
        TapeValue::Term(term) => Data::of(term),
        TapeValue::Name(name) => name.into(),
    };
    Ok(tape.values().map_err(Error::Argument)?.into_iter().map(data).collect())
}

fn rows(table: &Rows) -> Result<impl Iterator<Item: Iterator<Item = Data>>, Error> {
    Ok(table.rows().map_err(Error::Argument)?.into_iter().map(|row| row.into_iter().map(Data::of)))
}

pub fn bind(request: Request, bound: &Bound) -> Result<Request, Error> {
    let pairs = bound.names.iter().zip(values(&bound.values)?);
    Ok(pairs.fold(request, |request, (name, value)| request.bind(name, value)))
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
            changes = changes.remove(&table.name, table.arity, rows(table)?);
        }
        for table in &self.add {
            changes = changes.add(&table.name, table.arity, rows(table)?);
        }
        Ok(changes)
    }
}

/// Each of `callbacks` takes an array of terms. It gives a tape of one value or of none, or else a message.
pub fn given(facts: &[Rows], names: &[FunctionName], callbacks: Vec<Function>) -> Result<Given, Error> {
    let mut given = Given::new();
    for table in facts {
        given = given.facts(&table.name, table.arity, rows(table)?);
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
    Ok(values(&tape).map_err(|error| error.to_string())?.pop())
}
