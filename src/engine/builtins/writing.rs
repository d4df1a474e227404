//! Writing terms and characters.

use std::fmt::Write;

use indexmap::IndexMap;
use kernel::program::Hook;
use kernel::syntax::TooLong;
use kernel::syntax::prolog::{self, Spacing, WriteOptions, write_letters};
use kernel::term::Atom;
use kernel::{Notation, atom};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::hooks::{asks_portray, in_system};
use super::plain_data::write_plain;
use super::streams::{Direction, emit, emit_bytes, stream_term, with_stream};
use super::text::{MAX_TEXT_BYTES, Unit, any_character, make_room, push_repeated, too_long};
use super::{Setting, as_binary, settings};
use crate::engine::{Cell, Exporter, Heap, Limit, Machine, Native, Outcome, Raise, Solutions, View};

pub const NATIVES: &[Native] = &[
    Native::test("write", 1, write),
    Native::test("write", 2, write),
    Native::test("writeln", 1, writeln),
    Native::test("writeln", 2, writeln),
    Native::test("writeq", 1, writeq),
    Native::test("writeq", 2, writeq),
    Native::search("print", 1, print),
    Native::search("print", 2, print),
    Native::test("write_canonical", 1, write_canonical),
    Native::test("write_canonical", 2, write_canonical),
    Native::search("write_term", 2, write_term),
    Native::search("write_term", 3, write_term),
    Native::test("nl", 0, nl),
    Native::test("nl", 1, nl),
    Native::test("tab", 1, tab),
    Native::test("tab", 2, tab),
    Native::test("put_char", 1, put_char),
    Native::test("put_char", 2, put_char),
    Native::test("put_code", 1, put_code),
    Native::test("put_code", 2, put_code),
    Native::test("put", 1, |machine, arguments| put(machine, arguments, any_character)),
    Native::test("put", 2, |machine, arguments| put(machine, arguments, any_character)),
    Native::test("put_byte", 1, put_byte),
    Native::test("put_byte", 2, put_byte),
];

/// These bound the recursion and the work of `pruned`.
const DEEPEST_PRUNED: usize = 100;
const MOST_PRUNED_CELLS: usize = 4096;

/// The variables that are to be written by name, and not by address.
pub(super) type Names = FxHashMap<Cell, Atom>;

/// Appends the name of a variable.
pub(super) type Namer<'a> = &'a mut dyn FnMut(&mut String, u32);

/// The longest that a text may grow before it is an error.
pub(super) fn text_limit(machine: &Machine) -> usize {
    MAX_TEXT_BYTES.min(machine.limits.memory_bytes)
}

pub(super) fn settle(machine: &mut Machine, out: &str, written: Result<(), TooLong>) -> Result<(), Raise> {
    machine.heap.check_room().map_err(Raise::Limit)?;
    match written {
        Ok(()) => make_room(machine, out.len()),
        Err(TooLong) if text_limit(machine) < MAX_TEXT_BYTES => Err(Raise::Limit(Limit::Memory)),
        Err(TooLong) => Err(too_long(&mut machine.heap)),
    }
}

pub(super) fn render(
    machine: &mut Machine,
    out: &mut String,
    term: Cell,
    options: WriteOptions,
    names: &Names,
) -> Result<(), Raise> {
    if write_plain(machine, out, term, options) {
        return settle(machine, out, Ok(()));
    }
    let mut exporter = Exporter::leasing();
    let term = exporter.export_loosely(&machine.heap, term);
    let mut name = |out: &mut String, number: u32| {
        let variable = exporter.variables[number as usize];
        let _ = match names.get(&variable) {
            Some(name) => write!(out, "{name}"),
            None => write!(out, "_G{}", variable.address()),
        };
    };
    let options = machine.theory.for_output(options);
    let written =
        prolog::write_term(out, &term, &machine.builtins.operators, options, text_limit(machine), &mut name);
    settle(machine, out, written)
}

/// Runs `write` with `_` for the variables that it writes once, and `A`, `B`, ... for the others.
pub(super) fn lettered(
    out: &mut String,
    mut write: impl FnMut(&mut String, Namer) -> Result<(), TooLong>,
) -> Result<(), TooLong> {
    let (start, mut repeated) = (out.len(), IndexMap::with_hasher(FxBuildHasher));
    write(out, &mut |out, number| {
        repeated.entry(number).and_modify(|again| *again = true).or_insert(false);
        out.push('_');
    })?;
    repeated.retain(|_, again| *again);
    if repeated.is_empty() {
        return Ok(());
    }
    out.truncate(start);
    write(out, &mut |out, number| match repeated.get_index_of(&number) {
        Some(position) => write_letters(out, position as u64),
        None => out.push('_'),
    })
}

pub(super) fn render_canonical(machine: &mut Machine, out: &mut String, term: Cell) -> Result<(), Raise> {
    if write_plain(machine, out, term, WriteOptions::CANONICAL) {
        return settle(machine, out, Ok(()));
    }
    let (term, limit) = (Exporter::leasing().export_loosely(&machine.heap, term), text_limit(machine));
    let written = lettered(out, |out, name| {
        prolog::write_term(out, &term, &machine.builtins.operators, WriteOptions::CANONICAL, limit, name)
    });
    settle(machine, out, written)
}

fn expect_flag(heap: &mut Heap, option: &Setting) -> Outcome {
    match heap.parts(option.value) {
        Some(("true", [])) => Ok(true),
        Some(("false", [])) => Ok(false),
        _ => Err(heap.domain_error("write_option", option.whole)),
    }
}

fn add_names(heap: &mut Heap, option: &Setting, names: &mut Names) -> Result<(), Raise> {
    for binding in heap.expect_list(option.value)? {
        let pair = as_binary(heap, binding, atom!("="));
        if binding.is_var() || pair.is_some_and(|(name, _)| name.is_var()) {
            return Err(Raise::Instantiation);
        }
        let named = pair.and_then(|(name, variable)| name.as_atom().zip(Some(variable)));
        let (name, variable) = named.ok_or_else(|| heap.domain_error("write_option", option.whole))?;
        names.entry(variable).or_insert(name);
    }
    Ok(())
}

/// The term without what lies below `depth`, so that writing the top of a large term does not export it all.
/// `None` if that much of it is cyclic or large. `above` has the compounds around it.
fn pruned(
    heap: &mut Heap,
    term: Cell,
    depth: usize,
    above: &mut Vec<Cell>,
    cells: &mut usize,
) -> Option<Cell> {
    let term = heap.deref(term);
    let View::Compound(name, arguments) = heap.view(term) else { return Some(term) };
    *cells += arguments.len();
    if above.contains(&term) || *cells > MOST_PRUNED_CELLS {
        return None;
    }
    if above.len() == depth {
        return Some(Cell::NIL);
    }
    let mut arguments = arguments.to_vec();
    above.push(term);
    for argument in &mut arguments {
        *argument = pruned(heap, *argument, depth, above, cells)?;
    }
    above.pop();
    Some(heap.compound(name, &arguments))
}

/// Appends a term as `write_term/2` writes it under a list of options.
pub(super) fn render_with(
    machine: &mut Machine,
    out: &mut String,
    term: Cell,
    list: Cell,
) -> Result<(), Raise> {
    let heap = &mut machine.heap;
    let (mut options, mut names, mut fullstop, mut newline) =
        (WriteOptions::PLAIN, Names::default(), false, false);
    for option in settings(heap, list, "write_option")? {
        match (option.name, option.value.as_small(), option.value.as_atom().map(Atom::name)) {
            _ if option.value.is_var() => return Err(Raise::Instantiation),
            ("quoted", ..) => options.quoted = expect_flag(heap, &option)?,
            ("ignore_ops", ..) => options.ignore_ops = expect_flag(heap, &option)?,
            ("numbervars", ..) => options.numbervars = expect_flag(heap, &option)?,
            ("fullstop", ..) => fullstop = expect_flag(heap, &option)?,
            ("nl", ..) => newline = expect_flag(heap, &option)?,
            ("portray" | "cycles", ..) => drop(expect_flag(heap, &option)?),
            ("max_depth", Some(depth @ 0..), _) => options.max_depth = depth.try_into().unwrap_or(0),
            ("priority", Some(priority @ 0..=1200), _) => options.priority = priority as u16,
            ("spacing", _, Some("standard")) => options.spacing = Spacing::Compact,
            ("spacing", _, Some("next_argument")) => options.spacing = Spacing::Arguments,
            ("variable_names", ..) => add_names(heap, &option, &mut names)?,
            _ => return Err(heap.domain_error("write_option", option.whole)),
        }
    }
    let shown = match options.max_depth as usize {
        depth @ 1..=DEEPEST_PRUNED => pruned(heap, term, depth + 2, &mut Vec::new(), &mut 0),
        _ => None,
    };
    render(machine, out, shown.unwrap_or(term), options, &names)?;
    if fullstop {
        push_full_stop(out);
    }
    out.extend((fullstop || newline).then_some(if newline { '\n' } else { ' ' }));
    Ok(())
}

/// A stop straight after a symbol would be read as part of it.
pub(super) fn push_full_stop(out: &mut String) {
    out.push_str(if out.ends_with(|last| "#$&*+-./:<=>?@\\^~".contains(last)) { " ." } else { "." });
}

fn write_as(machine: &mut Machine, arguments: &[Cell], options: WriteOptions, ending: &str) -> Outcome {
    let (id, [term]) = with_stream(machine, arguments, Direction::Output)?;
    let mut out = String::with_capacity(32);
    render(machine, &mut out, term, options, &Names::default())?;
    emit(machine, id, &(out + ending))
}

fn write(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    write_as(machine, arguments, WriteOptions::WRITE, "")
}

fn writeln(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    write_as(machine, arguments, WriteOptions::WRITE, "\n")
}

fn writeq(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    write_as(machine, arguments, WriteOptions::WRITEQ, "")
}

fn write_canonical(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, [term]) = with_stream(machine, arguments, Direction::Output)?;
    let mut out = String::new();
    render_canonical(machine, &mut out, term)?;
    emit(machine, id, &out)
}

fn print(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    if !Hook::Portray.is_in(&machine.theory) {
        return writeq(machine, arguments).map(Solutions::from);
    }
    let (id, [term]) = with_stream(machine, arguments, Direction::Output)?;
    let stream = stream_term(&mut machine.heap, id);
    Ok(Solutions::Call(in_system(&mut machine.heap, atom!("$print"), &[stream, term])))
}

fn write_term(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let (id, [term, options]) = with_stream(machine, arguments, Direction::Output)?;
    let mut out = String::new();
    if asks_portray(machine, options) {
        // Faulty options are refused before any of the program's code runs.
        render_with(machine, &mut out, Cell::NIL, options)?;
        let stream = stream_term(&mut machine.heap, id);
        return Ok(Solutions::Call(in_system(
            &mut machine.heap,
            atom!("$portray"),
            &[stream, term, options],
        )));
    }
    render_with(machine, &mut out, term, options)?;
    emit(machine, id, &out).map(Solutions::from)
}

fn nl(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, []) = with_stream(machine, arguments, Direction::Output)?;
    emit(machine, id, "\n")
}

fn tab(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, [expression]) = with_stream(machine, arguments, Direction::Output)?;
    let count = machine.evaluate(Notation::Prolog, expression).map(|count| machine.heap.number(count))?;
    let count = usize::try_from(machine.heap.expect_integer(count)?.max(0)).unwrap_or(usize::MAX);
    let mut out = String::new();
    push_repeated(machine, &mut out, ' ', count)?;
    emit(machine, id, &out)
}

fn put(
    machine: &mut Machine,
    arguments: &[Cell],
    read: fn(&mut Heap, Cell) -> Result<char, Raise>,
) -> Outcome {
    let (id, [cell]) = with_stream(machine, arguments, Direction::Output)?;
    let character = read(&mut machine.heap, cell)?;
    emit(machine, id, character.encode_utf8(&mut [0; 4]))
}

fn put_char(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    put(machine, arguments, |heap, cell| Unit::Character.expect(heap, cell))
}

fn put_code(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    put(machine, arguments, |heap, cell| Unit::Code.expect(heap, cell))
}

fn put_byte(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, [byte]) = with_stream(machine, arguments, Direction::Output)?;
    let heap = &mut machine.heap;
    let Some(value) = byte.as_small().and_then(|value| u8::try_from(value).ok()) else {
        return Err(heap.type_error("byte", byte));
    };
    if machine.builtins.streams.get(id).traits.file.is_none() {
        let stream = if arguments.len() > 1 { arguments[0] } else { stream_term(heap, id) };
        return Err(heap.permission_error("output", "text_stream", stream));
    }
    emit_bytes(machine, id, &[value], char::from(value).encode_utf8(&mut [0; 4]))
}
