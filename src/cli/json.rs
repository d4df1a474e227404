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

/// `None` if it would take more than `most_bytes`. It can be twenty times as long as the answer's text.
pub fn answer(answer: &Answer, most_bytes: usize) -> Option<String> {
    let mut out = format!(r#"{{"text":{},"bindings":{{"#, quoted(answer.text()));
    for (place, (name, value)) in answer.bindings().enumerate() {
        out.extend([if place == 0 { "" } else { "," }, &quoted(name), ":"]);
        write_term(&mut out, value, most_bytes)?;
    }
    let pending: Vec<_> = answer.pending().map(|goal| goal.to_string()).collect();
    out.extend([r#"},"pending":"#, &text(&pending), "}"]);
    Some(out)
}

enum Piece {
    Term(Value),
    Punctuation(&'static str),
}

fn write_term(out: &mut String, value: Value, most_bytes: usize) -> Option<()> {
    let mut pending = vec![Piece::Term(value)];
    while let Some(piece) = pending.pop() {
        match piece {
            Piece::Punctuation(text) => out.push_str(text),
            Piece::Term(value) => open(&value, out, &mut pending),
        }
        if out.len() > most_bytes {
            return None;
        }
    }
    Some(())
}

/// Writes the start of a term, and leaves the rest of it on `pending`.
fn open(value: &Value, out: &mut String, pending: &mut Vec<Piece>) {
    let _ = match value.shape() {
        Shape::Atom(name) => out.write_str(&quoted(name)),
        Shape::Integer(integer) => write!(out, "{integer}"),
        Shape::BigInteger(digits) => out.write_str(&digits),
        Shape::Rational { numerator, denominator } => {
            write!(out, r#"{{"type":"rational","numerator":{numerator},"denominator":{denominator}}}"#)
        }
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
