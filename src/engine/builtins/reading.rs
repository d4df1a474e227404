//! Reading terms, from streams and from text.

use std::cell::RefCell;

use kernel::atom;
use kernel::budget::Budget;
use kernel::syntax::prolog::{DoubleQuotes, Reader, WriteOptions};
use kernel::syntax::{Diagnostic, FileId, Parsed};
use kernel::term::{Atom, Lease};
use rustc_hash::FxHashSet;

use super::input_buffer::Need;
use super::settings;
use super::streams::{StreamId, with_input};
use super::text::{Form, expect_atomic, expect_text};
use super::writing::{Names, render};
use crate::engine::{Cell, Heap, Limit, Machine, Native, Outcome, Raise};

pub const NATIVES: &[Native] = &[
    Native::test("read_term", 2, read_term),
    Native::test("read_term", 3, read_term),
    Native::test("term_to_atom", 2, |machine, arguments| term_text(machine, arguments, Form::Atom)),
    Native::test("term_string", 2, |machine, arguments| term_text(machine, arguments, Form::String)),
    Native::test("atom_to_term", 3, atom_to_term),
];

impl super::State {
    pub fn double_quotes(&self) -> DoubleQuotes {
        self.flags.double_quotes
    }
}

/// A term that has been read and put on the heap.
struct Read {
    term: Cell,
    variables: Vec<Cell>,
    /// Those of the variables that have a name.
    named: Vec<(Atom, Cell)>,
}

impl Read {
    fn import(heap: &mut Heap, parsed: Result<Parsed, Diagnostic>) -> Result<Read, Raise> {
        let parsed = parsed.map_err(|fault| heap.error("syntax_error", &[&fault.message], &[]))?;
        heap.reserve(2 * parsed.term.size() as usize)?;
        let mut variables = Vec::new();
        let term = heap.import(&parsed.term, &mut variables);
        let pairs = parsed.variables.iter().zip(&variables).filter(|(variable, _)| !variable.anonymous);
        Ok(Read { term, named: pairs.map(|(variable, cell)| (variable.name, *cell)).collect(), variables })
    }

    /// `Name = Variable` for each name that is wanted.
    fn bindings(&self, heap: &mut Heap, wanted: impl Fn(Atom) -> bool) -> Cell {
        self.named.iter().filter(|(name, _)| wanted(*name)).rfold(Cell::NIL, |rest, (name, variable)| {
            let binding = heap.compound(atom!("="), &[Cell::atom(*name), *variable]);
            heap.cons(binding, rest)
        })
    }
}

/// Reads within the room that one step has, and leaves the new atoms to the collector.
fn with_leases<T>(
    machine: &mut Machine,
    read: impl FnOnce(&mut Machine, &RefCell<Vec<Lease>>) -> T,
) -> Result<T, Raise> {
    let leases = RefCell::default();
    let outcome = Budget::new(machine.heap.working_room()).spend(|| read(machine, &leases));
    for lease in leases.into_inner() {
        machine.heap.hold(lease);
    }
    outcome.map_err(|_| Raise::Limit(Limit::Memory))
}

/// The next term of a stream, and the names that occur once in it. The help of a fault in a file is its place.
fn next_term(
    machine: &mut Machine,
    id: StreamId,
    leases: &RefCell<Vec<Lease>>,
) -> (Option<Result<Parsed, Diagnostic>>, FxHashSet<Atom>) {
    let state = &mut machine.builtins;
    let file = state.streams.get(id).traits.file.clone();
    let input = state.streams.input(id);
    let converted = state.flags.convert(input.rest());
    let text = converted.as_deref().unwrap_or(input.rest());
    let mut reader = Reader::new(text, FileId::Input).leasing(leases);
    reader.double_quotes = state.flags.double_quotes;
    let mut parsed = reader.read(&state.operators);
    if let (Some(Err(fault)), Some(file)) = (&mut parsed, file) {
        let before = text.bytes().take(fault.span.map_or(0, |span| span.start as usize));
        let line = 1 + input.passed.lines + before.filter(|byte| *byte == b'\n').count();
        fault.help = Some(format!("in {file}, line {line}"));
    }
    let singletons = reader.singletons().map(|(name, _)| name).collect();
    let characters = text[..reader.offset()].chars().count();
    let bytes = match converted {
        Some(_) => input.rest().chars().take(characters).map(char::len_utf8).sum(),
        None => reader.offset(),
    };
    drop(reader);
    machine.heap.note_work(4 * characters);
    input.consume(bytes);
    if parsed.is_none() {
        input.consume(input.rest().len());
        input.consume(0);
    }
    (parsed, singletons)
}

fn read_term(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, [term, options]) = with_input(machine, arguments)?;
    let options = settings(&mut machine.heap, options, "read_option")?;
    let known = ["variables", "variable_names", "singletons", "module"];
    if let Some(unknown) = options.iter().find(|option| !known.contains(&option.name)) {
        return Err(machine.heap.domain_error("read_option", unknown.whole));
    }
    let is_whole = machine.builtins.streams.input(id).is_complete()
        || with_leases(machine, |machine, _| {
            Reader::new(machine.builtins.streams.input(id).rest(), FileId::Input)
                .leasing(&RefCell::default())
                .has_whole_term()
        })?;
    if !is_whole {
        machine.builtins.streams.input(id).await_more(Need::OneOf(".".into()))?;
    }
    let (parsed, singletons) = with_leases(machine, |machine, leases| next_term(machine, id, leases))?;
    let heap = &mut machine.heap;
    let read = match parsed {
        Some(Err(ref fault))
            if let Some(place) = &fault.help
                && machine.builtins.streams.get(id).traits.file.is_some() =>
        {
            let (message, culprit, place) = (heap.atom(&fault.message), heap.new_var(), heap.atom(place));
            let parts =
                [heap.compound("syntax_error", &[message]), heap.compound("context", &[culprit, place])];
            return Err(Raise::Ball(heap.compound("error", &parts)));
        }
        Some(parsed) => Read::import(heap, parsed)?,
        None => Read { term: atom!("end_of_file").into(), variables: Vec::new(), named: Vec::new() },
    };
    Ok(heap.unify(term, read.term)
        && options.iter().all(|option| {
            let value = match option.name {
                "variables" => heap.list(&read.variables),
                "singletons" => read.bindings(heap, |name| singletons.contains(&name)),
                "variable_names" => read.bindings(heap, |_| true),
                _ => return true,
            };
            heap.unify(option.value, value)
        }))
}

fn parse(machine: &mut Machine, cell: Cell) -> Result<Read, Raise> {
    let heap = &mut machine.heap;
    let text = if cell.is_cons() { expect_text(heap, cell) } else { expect_atomic(heap, cell) }?;
    heap.note_work(4 * text.len());
    let text = if text.trim().is_empty() { "end_of_file" } else { &text };
    let parsed = with_leases(machine, |machine, leases| {
        let mut reader = Reader::new(text, FileId::Input).leasing(leases);
        reader.double_quotes = machine.builtins.flags.double_quotes;
        reader.read_whole(&machine.builtins.operators)
    })?;
    Read::import(&mut machine.heap, parsed)
}

fn term_text(machine: &mut Machine, arguments: &[Cell], form: Form) -> Outcome {
    if !arguments[1].is_var() {
        return parse(machine, arguments[1]).map(|read| machine.heap.unify(arguments[0], read.term));
    }
    let mut text = String::new();
    render(machine, &mut text, arguments[0], WriteOptions::WRITEQ, &Names::default())?;
    form.unify(machine, arguments[1], &text)
}

fn atom_to_term(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let read = parse(machine, arguments[0])?;
    let bindings = read.bindings(&mut machine.heap, |_| true);
    Ok(machine.heap.unify(arguments[1], read.term) && machine.heap.unify(arguments[2], bindings))
}
