//! Converting between the forms of text, and between text and numbers.

use kernel::Notation;
use kernel::library::characters::{lower, upper};
use kernel::syntax::prolog::read_number;
use kernel::term::Number;

use super::text::{Form, Text, Unit, atomic_text, expect_atomic, expect_text};
use crate::engine::{Cell, Heap, Machine, Native, Outcome, Raise, View};

pub const NATIVES: &[Native] = &[
    Native::test("atom_chars", 2, |machine, pair| atom_list(machine, pair, Unit::Character)),
    Native::test("atom_codes", 2, |machine, pair| atom_list(machine, pair, Unit::Code)),
    Native::test("string_chars", 2, |machine, pair| {
        convert(machine, pair, [Form::String, Form::List(Unit::Character)])
    }),
    Native::test("string_codes", 2, |machine, pair| {
        convert(machine, pair, [Form::String, Form::List(Unit::Code)])
    }),
    Native::test("string_to_atom", 2, |machine, pair| convert(machine, pair, [Form::String, Form::Atom])),
    Native::test("atom_string", 2, |machine, pair| convert(machine, pair, [Form::Atom, Form::String])),
    Native::test("text_to_string", 2, |machine, pair| recase(machine, pair, Form::String, Case::Same)),
    Native::test("upcase_atom", 2, |machine, pair| recase(machine, pair, Form::Atom, Case::Upper)),
    Native::test("downcase_atom", 2, |machine, pair| recase(machine, pair, Form::Atom, Case::Lower)),
    Native::test("string_upper", 2, |machine, pair| recase(machine, pair, Form::String, Case::Upper)),
    Native::test("string_lower", 2, |machine, pair| recase(machine, pair, Form::String, Case::Lower)),
    Native::test("char_code", 2, char_code),
    Native::test("number_chars", 2, |machine, pair| number_list(machine, pair, Unit::Character)),
    Native::test("number_codes", 2, |machine, pair| number_list(machine, pair, Unit::Code)),
    Native::test("atom_number", 2, atom_number),
    Native::test("number_string", 2, number_string),
    Native::test("name", 2, name),
];

/// Programs for SWI-Prolog give characters for codes and codes for characters.
fn unit_given(machine: &Machine, list: Cell, expected: Unit) -> Unit {
    let is_lenient = !machine.builtins.flags.iso && machine.theory.notation == Notation::Prolog;
    let other = if expected == Unit::Code { Unit::Character } else { Unit::Code };
    let is_other = |item| other.read(machine.heap.deref(item)).is_some();
    if !(is_lenient && list.is_cons() && is_other(machine.heap.arguments(list)[0])) {
        return expected;
    }
    let mut is_uniform = true;
    let end = machine.heap.walk_list(list, |item| is_uniform &= is_other(item));
    if is_uniform && end == Cell::NIL { other } else { expected }
}

fn atom_list(machine: &mut Machine, pair: &[Cell], unit: Unit) -> Outcome {
    let unit = unit_given(machine, pair[1], unit);
    let Some(text) = Form::Atom.optional(machine, pair[0])? else {
        let text = unit.spelling(&mut machine.heap, pair[1])?;
        return Form::Atom.unify(machine, pair[0], &text);
    };
    if let View::Str(given) = machine.heap.view(pair[1]) {
        machine.heap.note_bytes(text.len());
        return Ok(*given == *text);
    }
    machine.heap.expect_partial_list(pair[1])?;
    let mut culprit = None;
    machine.heap.walk_list(pair[1], |item| {
        if !item.is_var() && unit.read(item).is_none() {
            culprit = culprit.or(Some(item));
        }
    });
    if let Some(culprit) = culprit {
        unit.expect(&mut machine.heap, culprit)?;
    }
    Form::List(unit).unify(machine, pair[1], &text)
}

/// Gives the text of the first argument to the second or, if the first is unbound, the other way.
fn convert(machine: &mut Machine, pair: &[Cell], forms: [Form; 2]) -> Outcome {
    let (from, to) = if pair[0].is_var() { (1, 0) } else { (0, 1) };
    if pair[to].is_var()
        && let Some(outcome) = forms[to].unify_joined(machine, pair[to], &[pair[from]])
    {
        return outcome;
    }
    let text = match forms[from] {
        Form::Atom if !pair[from].is_cons() => expect_atomic(&mut machine.heap, pair[from])?,
        _ => expect_text(&mut machine.heap, pair[from])?,
    };
    give_text(machine, pair[to], forms[to], &text)
}

/// A result that is known already may have the text in any form.
fn give_text(machine: &mut Machine, result: Cell, form: Form, text: &str) -> Outcome {
    if !result.is_var() && expect_text(&mut machine.heap, result).is_ok_and(|given| *given == *text) {
        return Ok(true);
    }
    form.unify(machine, result, text)
}

#[derive(Clone, Copy)]
enum Case {
    Same,
    Upper,
    Lower,
}

fn recase(machine: &mut Machine, pair: &[Cell], form: Form, case: Case) -> Outcome {
    let text = form.expect(machine, pair[0])?;
    let changed: Text = match case {
        Case::Same => text,
        Case::Upper if text.is_ascii() => text.to_ascii_uppercase().into(),
        Case::Lower if text.is_ascii() => text.to_ascii_lowercase().into(),
        Case::Upper => String::from_iter(text.chars().map(upper)).into(),
        Case::Lower => String::from_iter(text.chars().map(lower)).into(),
    };
    if pair[1].is_compound() {
        return Err(machine.heap.type_error(if form == Form::Atom { "atom" } else { "string" }, pair[1]));
    }
    give_text(machine, pair[1], form, &changed)
}

fn char_code(machine: &mut Machine, pair: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let mut given = |unit: Unit, cell: Cell| (!cell.is_var()).then(|| unit.expect(heap, cell)).transpose();
    match (given(Unit::Character, pair[0])?, given(Unit::Code, pair[1])?) {
        (Some(character), _) => Ok(heap.unify(pair[1], Unit::Code.cell(character))),
        (_, Some(character)) => Ok(heap.unify(pair[0], Unit::Character.cell(character))),
        _ => Err(Raise::Instantiation),
    }
}

fn unify_number(heap: &mut Heap, cell: Cell, number: Option<Number>) -> bool {
    // Reading a word of digits takes far longer than making a cell.
    match &number {
        Some(Number::Big(value)) => heap.note_work(256 * value.as_sign_words().1.len()),
        Some(Number::Ratio(value)) => heap.note_work(256 * kernel::term::ratio_words(value)),
        _ => {}
    }
    number.map(|number| heap.number(number)).is_some_and(|number| heap.unify(cell, number))
}

fn number_text(heap: &mut Heap, cell: Cell) -> Result<Text, Raise> {
    heap.as_number(cell).and_then(|_| atomic_text(heap, cell)).ok_or_else(|| heap.type_error("number", cell))
}

/// The number that a text spells with nothing before it.
fn bare_number(text: &str) -> Option<Number> {
    text.starts_with(|first: char| first.is_ascii_digit() || first == '-' || first == '+')
        .then(|| read_number(text))?
}

/// For a small integer and an unbound text.
fn spell_integer(machine: &mut Machine, pair: &[Cell], form: Form) -> Option<Outcome> {
    (pair[0].as_small().is_some() && pair[1].is_var())
        .then(|| form.unify_joined(machine, pair[1], &pair[..1]))?
}

fn number_list(machine: &mut Machine, pair: &[Cell], unit: Unit) -> Outcome {
    if let Some(outcome) = spell_integer(machine, pair, Form::List(unit)) {
        return outcome;
    }
    let unit = unit_given(machine, pair[1], unit);
    let heap = &mut machine.heap;
    let written = (!pair[0].is_var()).then(|| number_text(heap, pair[0])).transpose()?;
    let spelling = if pair[1].is_var() { Err(Raise::Instantiation) } else { unit.spelling(heap, pair[1]) };
    match (spelling, written) {
        (Err(Raise::Instantiation), Some(text)) => Form::List(unit).unify(machine, pair[1], &text),
        (text, _) => match read_number(&text?) {
            None => Err(heap.error("syntax_error", &["illegal_number"], &[])),
            number => Ok(unify_number(heap, pair[0], number)),
        },
    }
}

fn atom_number(machine: &mut Machine, pair: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let number = match heap.view(pair[0]) {
        View::Atom(name) => bare_number(heap.name(name)),
        View::Str(text) => bare_number(text),
        View::Var => {
            let text = number_text(heap, pair[1])?;
            return Form::Atom.unify(machine, pair[0], &text);
        }
        _ => return Err(heap.type_error("atom", pair[0])),
    };
    Ok(unify_number(heap, pair[1], number))
}

fn number_string(machine: &mut Machine, pair: &[Cell]) -> Outcome {
    if let Some(outcome) = spell_integer(machine, pair, Form::String) {
        return outcome;
    }
    let heap = &mut machine.heap;
    if pair[1].is_var() {
        let text = number_text(heap, pair[0])?;
        return Form::String.unify(machine, pair[1], &text);
    }
    if !pair[0].is_var() {
        number_text(heap, pair[0])?;
    }
    let number = bare_number(expect_text(heap, pair[1])?.trim());
    Ok(unify_number(heap, pair[0], number))
}

fn name(machine: &mut Machine, pair: &[Cell]) -> Outcome {
    if !pair[0].is_var() {
        return atom_list(machine, pair, Unit::Code);
    }
    let (unit, heap) = (unit_given(machine, pair[1], Unit::Code), &mut machine.heap);
    let text = unit.spelling(heap, pair[1])?;
    match bare_number(&text) {
        None => Form::Atom.unify(machine, pair[0], &text),
        number => Ok(unify_number(heap, pair[0], number)),
    }
}
