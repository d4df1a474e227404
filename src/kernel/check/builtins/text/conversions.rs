//! Converting between the forms of text, and between text and numbers.

use super::{Form, Text, Unit, any_text, atomic_text, name_or_list};
use crate::Notation;
use crate::check::builtins::call::{Call, Row, Solutions, test, unify};
use crate::check::builtins::{Answer, Doubt, is_partial_list, measure, optional, require};
use crate::library::characters::{lower, upper};
use crate::syntax::prolog::read_number;
use crate::term::Term;

pub const ROWS: &[Row] = &[
    ("atom_chars", 2, |call| spell_atom(call, Unit::Character)),
    ("atom_codes", 2, |call| spell_atom(call, Unit::Code)),
    ("string_chars", 2, |call| convert(call, Form::String, Form::List(Unit::Character))),
    ("string_codes", 2, |call| convert(call, Form::String, Form::List(Unit::Code))),
    ("string_to_atom", 2, |call| convert(call, Form::String, Form::Atom)),
    ("atom_string", 2, |call| convert(call, Form::Atom, Form::String)),
    ("text_to_string", 2, |call| change_each(call, Form::String, |character| character)),
    ("upcase_atom", 2, |call| change_each(call, Form::Atom, upper)),
    ("downcase_atom", 2, |call| change_each(call, Form::Atom, lower)),
    ("string_upper", 2, |call| change_each(call, Form::String, upper)),
    ("string_lower", 2, |call| change_each(call, Form::String, lower)),
    ("char_code", 2, char_code),
    ("number_chars", 2, |call| spell_number(call, Unit::Character)),
    ("number_codes", 2, |call| spell_number(call, Unit::Code)),
    ("atom_number", 2, atom_number),
    ("number_string", 2, number_string),
    ("name", 2, name),
];

/// In Prolog a whole list of codes may stand for characters, and the other way round.
fn unit_of(call: &Call, spelling: &Term, expected: Unit) -> Answer<Unit> {
    let other = if expected == Unit::Code { Unit::Character } else { Unit::Code };
    let is_lenient = call.theory.notation == Notation::Prolog;
    let is_other = || spelling.items().all(|item| other.read(item).is_ok()) && measure(spelling).1.is_nil();
    if is_lenient && spelling.as_cons().is_some() && is_other() {
        call.be_lenient().map(|()| other)
    } else {
        Ok(expected)
    }
}

pub fn spell_atom(call: &Call, unit: Unit) -> Answer<Solutions> {
    let [atom, spelling] = call.arguments()?;
    let unit = unit_of(call, spelling, unit)?;
    let Some(text) = optional(atom, |atom| Form::Atom.read(call, atom))? else {
        return Form::Atom.give(call, atom, &unit.spelled(spelling)?);
    };
    if let Term::Str(given) = spelling {
        return test(**given == text);
    }
    require(
        is_partial_list(spelling) && spelling.items().all(|item| item.is_var() || unit.read(item).is_ok()),
    )?;
    Form::List(unit).give(call, spelling, &text)
}

/// From the first argument to the second or, if the first is unbound, the other way.
fn convert(call: &Call, first_form: Form, second_form: Form) -> Answer<Solutions> {
    let [first, second] = call.arguments()?;
    let mut sides = [(first, first_form), (second, second_form)];
    if first.is_var() {
        sides.reverse();
    }
    let [(source, source_form), (result, form)] = sides;
    let text = if source_form == Form::Atom { name_or_list(source) } else { any_text(source) };
    give_loosely(call, result, form, &text?)
}

/// A result that is known already may have the text in any form.
fn give_loosely(call: &Call, result: &Term, form: Form, text: &str) -> Answer<Solutions> {
    if any_text(result).is_ok_and(|given| given == text) { test(true) } else { form.give(call, result, text) }
}

fn change_each(call: &Call, form: Form, change: fn(char) -> char) -> Answer<Solutions> {
    let [source, result] = call.arguments()?;
    require(!matches!(result, Term::Compound(_)))?;
    give_loosely(call, result, form, &form.read(call, source)?.chars().map(change).collect::<String>())
}

fn char_code(call: &Call) -> Answer<Solutions> {
    let [character, code] = call.arguments()?;
    match (
        optional(character, |term| Unit::Character.read(term))?,
        optional(code, |term| Unit::Code.read(term))?,
    ) {
        (Some(known), _) => unify(code, Unit::Code.term(known)),
        (None, Some(known)) => unify(character, Unit::Character.term(known)),
        (None, None) => Err(Doubt::Argument),
    }
}

fn numeral(number: &Term) -> Answer<Text<'_>> {
    require(number.as_number().is_some())?;
    atomic_text(number)
}

/// The number that a text spells with no layout before it.
fn bare_number(text: &str) -> Option<Term> {
    let is_bare = text.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first));
    is_bare.then(|| read_number(text))?.map(Term::from)
}

fn give_number(result: &Term, text: &str) -> Answer<Solutions> {
    bare_number(text).map_or(test(false), |number| unify(result, number))
}

/// The spelling is read if it is complete, so `"010"` spells 10.
fn spell_number(call: &Call, unit: Unit) -> Answer<Solutions> {
    let [number, spelling] = call.arguments()?;
    let (unit, end) = (unit_of(call, spelling, unit)?, measure(spelling).1);
    let is_open = end.is_var() || (end.is_nil() && spelling.items().any(Term::is_var));
    match optional(number, numeral)? {
        Some(text) if is_open => Form::List(unit).give(call, spelling, &text),
        _ => unify(number, read_number(&unit.spelled(spelling)?).ok_or(Doubt::Argument)?.into()),
    }
}

fn atom_number(call: &Call) -> Answer<Solutions> {
    let [text, number] = call.arguments()?;
    match text {
        Term::Var(_) => Form::Atom.give(call, text, &numeral(number)?),
        Term::Atom(_) | Term::Str(_) => give_number(number, &atomic_text(text)?),
        _ => Err(Doubt::Argument),
    }
}

fn number_string(call: &Call) -> Answer<Solutions> {
    let [number, text] = call.arguments()?;
    if text.is_var() {
        return Form::String.give(call, text, &numeral(number)?);
    }
    require(number.is_var() || number.as_number().is_some())?;
    give_number(number, any_text(text)?.trim())
}

fn name(call: &Call) -> Answer<Solutions> {
    let [atomic, spelling] = call.arguments()?;
    if !atomic.is_var() {
        return spell_atom(call, Unit::Code);
    }
    let text = unit_of(call, spelling, Unit::Code)?.spelled(spelling)?;
    match bare_number(&text) {
        Some(number) => unify(atomic, number),
        None => Form::Atom.give(call, atomic, &text),
    }
}
