//! Output that ends up in a term.

use super::streams::{Direction, StreamId, as_stream, emit, find, unify_stream};
use super::text::{Form, Unit, expect_text, spell};
use crate::engine::{Cell, Heap, Machine, Native, Outcome, Raise};

pub const NATIVES: &[Native] = &[
    Native::test("$capture", 3, capture),
    Native::test("$release", 3, release),
    Native::test("normalize_space", 2, normalize_space),
];

/// Where `format/3` and its like send their text.
#[derive(Clone, Copy)]
pub(super) enum Sink {
    Stream(StreamId),
    Term(Form, Cell),
    /// A list, and its tail.
    Open(Unit, Cell, Cell),
}

impl Sink {
    fn in_memory(heap: &Heap, cell: Cell) -> Option<Sink> {
        Some(match heap.parts(cell)? {
            ("atom", [text]) => Sink::Term(Form::Atom, *text),
            ("string", [text]) => Sink::Term(Form::String, *text),
            ("codes", [text]) => Sink::Open(Unit::Code, *text, Cell::NIL),
            ("chars", [text]) => Sink::Open(Unit::Character, *text, Cell::NIL),
            ("codes", [text, tail]) => Sink::Open(Unit::Code, *text, *tail),
            ("chars", [text, tail]) => Sink::Open(Unit::Character, *text, *tail),
            _ => return None,
        })
    }

    pub(super) fn read(machine: &mut Machine, cell: Cell) -> Result<Sink, Raise> {
        Sink::in_memory(&machine.heap, cell)
            .map_or_else(|| find(machine, cell, Direction::Output).map(Sink::Stream), Ok)
    }

    pub(super) fn deliver(self, machine: &mut Machine, text: &str) -> Outcome {
        match self {
            Sink::Stream(id) => emit(machine, id, text),
            Sink::Term(form, cell) => form.unify(machine, cell, text),
            Sink::Open(unit, cell, tail) => {
                spell(&mut machine.heap, unit, text, tail).map(|list| machine.heap.unify(cell, list))
            }
        }
    }
}

/// `'$capture'(Sink, Stream, Previous)`: a new stream in memory takes the place of the current output.
fn capture(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Machine { heap, builtins, .. } = machine;
    if arguments[0].is_var() {
        return Err(Raise::Instantiation);
    }
    Sink::in_memory(heap, arguments[0]).ok_or_else(|| heap.domain_error("output_sink", arguments[0]))?;
    let (id, previous) = builtins.streams.capture();
    Ok(unify_stream(heap, arguments[1], id) && unify_stream(heap, arguments[2], previous))
}

/// `'$release'(Sink, Stream, Previous)` undoes `'$capture'`, and gives the text to Sink.
fn release(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &machine.heap;
    let Some((id, previous)) = as_stream(heap, arguments[1]).zip(as_stream(heap, arguments[2])) else {
        return Ok(false);
    };
    let text = machine.builtins.streams.release(id, previous);
    Sink::read(machine, arguments[0])?.deliver(machine, &text)
}

fn normalize_space(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let sink = Sink::read(machine, arguments[0])?;
    let text = expect_text(&mut machine.heap, arguments[1])?;
    sink.deliver(machine, &Vec::from_iter(text.split_whitespace()).join(" "))
}
