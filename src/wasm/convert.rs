//! Values to JavaScript and back.

use js_sys::{Array, BigInt, Object, Reflect};
use kernel::Notation;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::api::{Answer, Diagnostic, Error, Shape, Value};
use crate::playground::LimitName;

const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// Past this, a part that repeats is one object: as a tree, a term of 25 nodes can fill the JavaScript heap.
/// Smaller values stay trees, so that a caller can change one part without changing another.
const MAX_UNSHARED_ITEMS: usize = 100_000;

/// A value for JavaScript, whose type the declarations name.
pub type Typed<T> = Result<Ts<T>, JsValue>;

pub fn to_js<T: Tsify + Serialize>(value: &T) -> Typed<T> {
    Ts::from_rust(value).map_err(|error| js_sys::Error::new(&error.to_string()).into())
}

pub fn optional<T: Tsify + Serialize>(value: Option<T>) -> Result<Option<Ts<T>>, JsValue> {
    value.as_ref().map(to_js).transpose()
}

pub fn list<T: Tsify + Serialize>(values: &[T]) -> Result<Vec<Ts<T>>, JsValue> {
    values.iter().map(to_js).collect()
}

pub fn from_js<T: Tsify<JsType: Clone> + DeserializeOwned>(value: &Ts<T>) -> Result<T, JsValue> {
    value.to_rust().map_err(|error| js_sys::TypeError::new(&error.to_string()).into())
}

#[derive(Serialize, Tsify)]
pub struct Syntax(pub Notation);

pub fn object<const N: usize>(fields: [(&str, JsValue); N]) -> JsValue {
    let object = Object::new().into();
    for (name, value) in fields {
        set(&object, name, &value);
    }
    object
}

fn set(object: &JsValue, name: &str, value: &JsValue) {
    // Setting a field of a plain object cannot fail.
    let _ = Reflect::set(object, &name.into(), value);
}

/// Plain data, from which the package makes a `HornbookError`.
#[derive(Serialize, Tsify)]
struct Fault {
    kind: FaultKind,
    message: String,
    diagnostics: Vec<Diagnostic>,
    #[tsify(optional)]
    limit: Option<LimitName>,
    #[tsify(optional)]
    term: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum FaultKind {
    Invalid,
    Uncaught,
    Limit,
    Contradiction,
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> JsValue {
        to_js(&fault).map_or_else(|error| error, JsValue::from)
    }
}

/// The fault of a limit that only the package has.
pub fn limit(name: LimitName, message: &str) -> JsValue {
    Fault {
        kind: FaultKind::Limit,
        message: message.into(),
        diagnostics: Vec::new(),
        limit: Some(name),
        term: None,
    }
    .into()
}

impl From<Error> for JsValue {
    fn from(error: Error) -> JsValue {
        let (message, diagnostics) = (error.to_string(), error.diagnostics().to_vec());
        let (kind, limit, term) = match error {
            Error::Invalid(_) => (FaultKind::Invalid, None, None),
            Error::Uncaught { term, .. } => (FaultKind::Uncaught, None, Some(term)),
            Error::Limit(limit) => (FaultKind::Limit, Some(limit.into()), None),
            Error::Contradiction => (FaultKind::Contradiction, None, None),
            Error::Argument(_) => return js_sys::TypeError::new(&message).into(),
        };
        Fault { kind, message, diagnostics, limit, term }.into()
    }
}

pub fn answer(answer: &Answer) -> Result<JsValue, JsValue> {
    let entries = Array::new();
    for (name, value) in answer.bindings() {
        entries.push(&Array::of2(&name.into(), &term(&value)?));
    }
    // Unlike assignment, this makes a variable named `__proto__` an ordinary field.
    let bindings = Object::from_entries(&entries)?.into();
    let pending: Array = answer.pending().map(|goal| JsValue::from(goal.to_string())).collect();
    Ok(object([("text", answer.text().into()), ("bindings", bindings), ("pending", pending.into())]))
}

/// A container that has been made, and what is still to go in it.
enum Hole {
    Items(Array, Vec<Value>),
    Tail(JsValue, Value),
}

/// Builds from the top down with a list of holes, since a term may be a million deep.
pub fn term(value: &Value) -> Result<JsValue, JsValue> {
    let mut builder = Builder::default();
    let root = builder.begin(value)?;
    while let Some(hole) = builder.holes.pop() {
        match hole {
            Hole::Tail(list, tail) => set(&list, "tail", &builder.begin(&tail)?),
            Hole::Items(array, items) => {
                for item in items {
                    array.push(&builder.begin(&item)?);
                }
            }
        }
    }
    Ok(root)
}

#[derive(Default)]
struct Builder {
    holes: Vec<Hole>,
    item_count: usize,
    shared: FxHashMap<usize, JsValue>,
}

impl Builder {
    fn begin(&mut self, value: &Value) -> Result<JsValue, JsValue> {
        let address = value.shared_address().filter(|_| self.item_count > MAX_UNSHARED_ITEMS);
        if let Some(made) = address.and_then(|address| self.shared.get(&address)) {
            return Ok(made.clone());
        }
        let made = self.outermost(value)?;
        if let Some(address) = address {
            self.shared.insert(address, made.clone());
        }
        Ok(made)
    }

    fn array(&mut self, items: Vec<Value>) -> JsValue {
        let array = Array::new();
        self.item_count += items.len();
        self.holes.push(Hole::Items(array.clone(), items));
        array.into()
    }

    fn outermost(&mut self, value: &Value) -> Result<JsValue, JsValue> {
        Ok(match value.shape() {
            Shape::Atom(name) => name.into(),
            Shape::Integer(small) if small.unsigned_abs() <= MAX_SAFE_INTEGER => (small as f64).into(),
            Shape::Integer(large) => BigInt::from(large).into(),
            Shape::BigInteger(digits) => big_integer(&digits)?,
            Shape::Rational { numerator, denominator } => object([
                ("type", "rational".into()),
                ("numerator", integer(&numerator)?),
                ("denominator", integer(&denominator)?),
            ]),
            Shape::Float(float) => float.into(),
            Shape::String(text) => object([("type", "string".into()), ("text", text.into())]),
            Shape::Variable(name) => object([("type", "variable".into()), ("name", name.into())]),
            Shape::List(items) => self.array(items),
            Shape::Compound(name, arguments) => {
                object([("type", "compound".into()), ("name", name.into()), ("args", self.array(arguments))])
            }
            Shape::PartialList(items, tail) => {
                let list = object([("type", "partial".into()), ("items", self.array(items))]);
                self.holes.push(Hole::Tail(list.clone(), tail));
                list
            }
        })
    }
}

fn integer(digits: &str) -> Result<JsValue, JsValue> {
    match digits.parse::<i64>() {
        Ok(small) if small.unsigned_abs() <= MAX_SAFE_INTEGER => Ok((small as f64).into()),
        _ => big_integer(digits),
    }
}

/// Each JavaScript engine has its own largest `BigInt`.
fn big_integer(digits: &str) -> Result<JsValue, JsValue> {
    BigInt::new(&digits.into()).map(JsValue::from).map_err(|_| {
        let length = digits.trim_start_matches('-').len();
        limit(
            LimitName::IntegerSize,
            &format!("an integer of {length} digits is too large for this engine's BigInt"),
        )
    })
}
