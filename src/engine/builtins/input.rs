//! Reading bytes, characters and lines.

use kernel::atom;
use kernel::library::characters::only;

use super::input_buffer::{Input, Need};
use super::streams::{Direction, stream_term, with_input, with_stream};
use super::text::{Form, Unit, expect_text};
use super::{expect_count, small};
use crate::engine::{Cell, Heap, Machine, Native, Outcome, Raise};

pub const NATIVES: &[Native] = &[
    Native::test("get_char", 1, get_char),
    Native::test("get_char", 2, get_char),
    Native::test("get_code", 1, get_code),
    Native::test("get_code", 2, get_code),
    Native::test("peek_char", 1, peek_char),
    Native::test("peek_char", 2, peek_char),
    Native::test("peek_code", 1, peek_code),
    Native::test("peek_code", 2, peek_code),
    Native::test("get_byte", 1, get_byte),
    Native::test("get_byte", 2, get_byte),
    Native::test("peek_byte", 1, peek_byte),
    Native::test("peek_byte", 2, peek_byte),
    Native::test("at_end_of_stream", 0, at_end_of_stream),
    Native::test("at_end_of_stream", 1, at_end_of_stream),
    Native::test("read_string", 3, read_counted),
    Native::test("read_string", 5, read_delimited),
    Native::test("$skip_through", 2, skip_through),
];

fn end_of_file(unit: Unit) -> Cell {
    match unit {
        Unit::Character => atom!("end_of_file").into(),
        Unit::Code => Cell::small(-1),
    }
}

fn expect_readable(heap: &mut Heap, cell: Cell, unit: Unit) -> Result<(), Raise> {
    if cell.is_var() || cell == end_of_file(unit) || unit.read(cell).is_some() {
        return Ok(());
    }
    Err(match unit {
        Unit::Character => heap.type_error("in_character", cell),
        Unit::Code => {
            heap.expect_integer(cell).err().unwrap_or_else(|| heap.representation_error("in_character_code"))
        }
    })
}

type Step = fn(&mut Input) -> Option<char>;

fn read_one(machine: &mut Machine, arguments: &[Cell], unit: Unit, step: Step) -> Outcome {
    let (id, [cell]) = with_input(machine, arguments)?;
    expect_readable(&mut machine.heap, cell, unit)?;
    let input = machine.builtins.streams.input(id);
    input.require(Need::Characters(1))?;
    let character = step(input);
    Ok(machine.heap.unify(cell, character.map_or(end_of_file(unit), |character| unit.cell(character))))
}

fn get_char(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    read_one(machine, arguments, Unit::Character, Input::next)
}

fn get_code(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    read_one(machine, arguments, Unit::Code, Input::next)
}

fn peek_char(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    read_one(machine, arguments, Unit::Character, |input| input.peek())
}

fn peek_code(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    read_one(machine, arguments, Unit::Code, |input| input.peek())
}

fn get_byte(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    read_byte(machine, arguments, true)
}

fn peek_byte(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    read_byte(machine, arguments, false)
}

/// Only a file has bytes.
fn read_byte(machine: &mut Machine, arguments: &[Cell], takes: bool) -> Outcome {
    let (id, [byte]) = with_input(machine, arguments)?;
    let heap = &mut machine.heap;
    if !byte.is_var() && !matches!(byte.as_small(), Some(-1..=255)) {
        return Err(heap.type_error("in_byte", byte));
    }
    let traits = &machine.builtins.streams.get(id).traits;
    if traits.file.is_none() {
        let stream = if arguments.len() > 1 { arguments[0] } else { stream_term(heap, id) };
        return Err(heap.permission_error("input", "text_stream", stream));
    }
    let (encoding, input) = (traits.encoding, machine.builtins.streams.input(id));
    let next = input.peek_byte(encoding);
    if takes {
        input.skip_byte(encoding);
    }
    Ok(heap.unify(byte, Cell::small(next.map_or(-1, i64::from))))
}

fn at_end_of_stream(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, []) = with_stream(machine, arguments, Direction::Input)?;
    let input = machine.builtins.streams.input(id);
    input.require(Need::Characters(1))?;
    Ok(input.rest().is_empty())
}

/// A code that no character has is never found.
fn skip_through(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, [code]) = with_input(machine, arguments)?;
    let (wanted, input) = (Unit::Code.read(code), machine.builtins.streams.input(id));
    if !input.is_complete() {
        input.require(Need::OneOf(String::from_iter(wanted)))?;
    }
    let passed = wanted.and_then(|wanted| input.rest().find(wanted)).unwrap_or(input.rest().len());
    if passed > 0 {
        input.consume(passed);
    }
    input.next();
    machine.heap.note_work(passed);
    Ok(true)
}

fn read_counted(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, [length, string]) = with_input(machine, arguments)?;
    let most = if length.is_var() { usize::MAX } else { expect_count(&mut machine.heap, length)? };
    let input = machine.builtins.streams.input(id);
    input.require(Need::Characters(most))?;
    let rest = input.rest();
    let text = input.take(rest.char_indices().nth(most).map_or(rest.len(), |(offset, _)| offset));
    let count = text.chars().count();
    if count < most {
        input.next();
    }
    Ok((!length.is_var() || machine.heap.unify(length, small(count)))
        && Form::String.unify_own(machine, string, text)?)
}

fn read_delimited(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, [separators, padding, ending, string]) = with_input(machine, arguments)?;
    let (separators, padding) =
        (expect_text(&mut machine.heap, separators)?, expect_text(&mut machine.heap, padding)?);
    let input = machine.builtins.streams.input(id);
    let is_padding = |character| padding.chars().any(|it| it == character);
    while input.peek().is_some_and(is_padding) {
        input.next();
    }
    if !input.is_complete() {
        input.require(Need::Characters(1))?;
        input.require(Need::OneOf(separators.to_string()))?;
    }
    let rest = input.rest();
    let end = match only(separators.chars()) {
        Some(separator) => rest.find(separator),
        None => rest.find(|character| separators.contains(character)),
    };
    let mut text = input.take(end.unwrap_or(rest.len()));
    let separator = input.next().map_or(end_of_file(Unit::Code), |character| Unit::Code.cell(character));
    text.truncate(text.trim_end_matches(is_padding).len());
    Ok(machine.heap.unify(ending, separator) && Form::String.unify_own(machine, string, text)?)
}
