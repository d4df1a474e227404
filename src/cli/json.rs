//! Answers as JSON, in the shapes that the JavaScript package gives. Terms may be too deep for serde.

use std::fmt::Write;

use hornbook::{Answer, Shape, Value};

/// With the fields in their declared order.
pub fn text(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data serializes")
}

fn quoted(name: &str) -> String {
    text(&name)
}

pub fn answer(answer: &Answer) -> String {
    let bindings = answer.bindings().map(|(name, value)| format!("{}:{}", quoted(name), term(value)));
    format!(
        r#"{{"text":{},"bindings":{{{}}},"pending":[{}]}}"#,
        quoted(answer.text()),
        bindings.collect::<Vec<_>>().join(","),
        answer.pending().map(|goal| quoted(&goal.to_string())).collect::<Vec<_>>().join(",")
    )
}

enum Piece {
    Term(Value),
    Punctuation(&'static str),
}

fn term(value: Value) -> String {
    let mut out = String::new();
    let mut pending = vec![Piece::Term(value)];
    while let Some(piece) = pending.pop() {
        match piece {
            Piece::Punctuation(text) => out.push_str(text),
            Piece::Term(value) => open(&value, &mut out, &mut pending),
        }
    }
    out
}

/// Writes the start of a term, and leaves the rest of it on `pending`.
fn open(value: &Value, out: &mut String, pending: &mut Vec<Piece>) {
    let _ = match value.shape() {
        Shape::Atom(name) => out.write_str(&quoted(name)),
        Shape::Integer(integer) => write!(out, "{integer}"),
        Shape::BigInteger(digits) => out.write_str(&digits),
        Shape::Float(float) => write!(out, "{}", serde_json::Value::from(float)),
        Shape::String(text) => write!(out, r#"{{"type":"string","text":{}}}"#, quoted(text)),
        Shape::Variable(name) => write!(out, r#"{{"type":"variable","name":{}}}"#, quoted(&name)),
        Shape::List(items) => {
            queue(items, "]", pending);
            out.write_str("[")
        }
        Shape::PartialList(items, tail) => {
            pending.extend([Piece::Punctuation("}"), Piece::Term(tail)]);
            queue(items, r#"],"tail":"#, pending);
            out.write_str(r#"{"type":"partial","items":["#)
        }
        Shape::Compound(name, arguments) => {
            queue(arguments, "]}", pending);
            write!(out, r#"{{"type":"compound","name":{},"args":["#, quoted(name))
        }
        _ => out.write_str(&quoted(&value.to_string())),
    };
}

fn queue(items: Vec<Value>, closing: &'static str, pending: &mut Vec<Piece>) {
    pending.push(Piece::Punctuation(closing));
    for (place, item) in items.into_iter().enumerate().rev() {
        pending.push(Piece::Term(item));
        if place > 0 {
            pending.push(Piece::Punctuation(","));
        }
    }
}
