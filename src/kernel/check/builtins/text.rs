//! Atoms, strings and characters. Lengths and positions count code points.

use std::borrow::Cow;

use super::{Answer, Doubt, integer, is_count, list};
use crate::Notation;
use crate::check::unify::is_instance;
use crate::library::characters::{CLASSES, PROPERTIES, Property, converted, lower, only, upper};
use crate::program::Theory;
use crate::syntax::prolog::{DoubleQuotes, read_number, read_term, write_float};
use crate::term::Term;

type Text<'a> = Cow<'a, str>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Atom,
    String,
    Characters,
    Codes,
}

pub fn holds(theory: &Theory, notation: Notation, name: &str, arguments: &[Term]) -> Answer {
    // Where Prolog asks for an atom, it takes a number or a string too.
    let atom = |term| if notation == Notation::Rules { text_in(Form::Atom, term) } else { atomic_text(term) };
    let recase = |text: Text<'_>, change: fn(char) -> char| text.chars().map(change).collect::<String>();
    match (name, arguments) {
        ("atom_length", [text, length]) => is_count(length, atom(text)?.chars().count()),
        ("string_length", [text, length]) => is_count(length, any_text(text)?.chars().count()),
        ("atom_chars", [text, spelling]) => spells(spelling, Form::Characters, &atom(text)?, notation),
        ("atom_codes" | "name", [text, spelling]) => {
            match spells(spelling, Form::Codes, &atom(text)?, notation) {
                Ok(false) if name == "name" && text.as_number().is_some() => Err(Doubt::Undecided),
                answer => answer,
            }
        }
        ("string_chars", [text, spelling]) => gives(spelling, Form::Characters, &any_text(text)?),
        ("string_codes", [text, spelling]) => gives(spelling, Form::Codes, &any_text(text)?),
        ("atom_string", [text, string]) => {
            gives(string, Form::String, &atom(text).or_else(|_| any_text(text))?)
        }
        ("string_to_atom", [text, result]) => gives(result, Form::Atom, &any_text(text)?),
        ("text_to_string", [text, string]) => gives(string, Form::String, &any_text(text)?),
        ("upcase_atom", [text, result]) => gives(result, Form::Atom, &recase(atom(text)?, upper)),
        ("downcase_atom", [text, result]) => gives(result, Form::Atom, &recase(atom(text)?, lower)),
        ("string_upper", [text, result]) => gives(result, Form::String, &recase(any_text(text)?, upper)),
        ("string_lower", [text, result]) => gives(result, Form::String, &recase(any_text(text)?, lower)),
        ("char_code", [character, code]) => {
            Ok(unit(Form::Characters, character)? == unit(Form::Codes, code)?)
        }

        ("number_chars" | "number_codes", [number, spelling]) => spells_number(number, spelling),
        ("atom_number", [text @ (Term::Atom(_) | Term::Str(_)), number]) => {
            Ok(is_numeral(&atom(text)?, number))
        }
        ("atom_number", [_, _]) => Err(Doubt::Argument),
        ("number_string", [number, text]) => Ok(is_numeral(any_text(text)?.trim(), number)),

        ("atom_concat", [front, back, whole]) => Ok(atom(front)? + atom(back)? == atom(whole)?),
        ("string_concat", [front, back, whole]) => Ok(any_text(front)? + any_text(back)? == any_text(whole)?),
        ("atomic_list_concat", [parts, whole]) => gives(whole, Form::Atom, &join(parts, "")?),
        ("atomic_list_concat", [parts, separator, whole]) => {
            gives(whole, Form::Atom, &join(parts, &atom(separator)?)?)
        }
        ("sub_atom", [whole, counts @ .., part]) if counts.len() == 3 => {
            is_part(&atom(whole)?, counts, &atom(part)?)
        }
        ("sub_string", [whole, counts @ .., part]) if counts.len() == 3 => {
            is_part(&any_text(whole)?, counts, &any_text(part)?)
        }
        ("string_code", [index, text, code]) => {
            let index = usize::try_from(integer(index)?).map_err(|_| Doubt::Argument)?;
            let found = any_text(text)?.chars().nth(index.wrapping_sub(1));
            Ok(found.is_some_and(|found| unit(Form::Codes, code) == Ok(found)))
        }
        ("split_string", [text, separators, padding, parts]) => {
            Ok(split(&any_text(text)?, &any_text(separators)?, &any_text(padding)?) == *parts)
        }
        ("char_type" | "code_type", [character, class]) => has_class(character, class),

        ("format", [sink, _, _]) => is_stream(sink).then_some(true).ok_or(Doubt::Undecided),
        ("normalize_space", [sink, text]) => {
            let words = any_text(text)?.split_whitespace().collect::<Vec<_>>().join(" ");
            if is_stream(sink) { Ok(true) } else { receives(sink, &words) }
        }
        ("term_to_atom" | "term_string", [term, text]) => reads_as(theory, &atomic_text(text)?, term),
        _ => Err(Doubt::NotMine),
    }
}

fn atomic_text(term: &Term) -> Answer<Text<'_>> {
    Ok(match term {
        Term::Atom(atom) => atom.name().into(),
        Term::Str(text) => text.as_str().into(),
        Term::Int(value) => value.to_string().into(),
        Term::Big(value) => value.to_string().into(),
        Term::Float(value) => {
            let mut digits = String::new();
            write_float(&mut digits, *value);
            digits.into()
        }
        Term::Var(_) | Term::Compound(_) => return Err(Doubt::Argument),
    })
}

/// `[]` is the empty list here.
fn any_text(term: &Term) -> Answer<Text<'_>> {
    text_in(Form::Characters, term).or_else(|_| text_in(Form::Codes, term)).or_else(|_| atomic_text(term))
}

fn text_in(form: Form, term: &Term) -> Answer<Text<'_>> {
    match (form, term) {
        (Form::Atom, Term::Atom(_)) | (Form::String, Term::Str(_)) => atomic_text(term),
        (Form::Atom | Form::String, _) => Err(Doubt::Argument),
        _ => list(term)?.into_iter().map(|item| unit(form, item)).collect(),
    }
}

/// An item of a list in this form.
fn unit(form: Form, item: &Term) -> Answer<char> {
    match (form, item) {
        (Form::Characters, Term::Atom(atom)) => only(atom.name().chars()),
        (Form::Codes, Term::Int(code)) => u32::try_from(*code).ok().and_then(char::from_u32),
        _ => None,
    }
    .ok_or(Doubt::Argument)
}

/// Whether a result is this text in this form. The same text in another form is undecided: the call
/// would fail now, but may have gone the other way.
fn gives(result: &Term, form: Form, text: &str) -> Answer {
    match text_in(form, result) {
        Ok(given) => Ok(given == text),
        Err(_) if any_text(result).is_ok_and(|given| given == text) => Err(Doubt::Undecided),
        Err(_) => Ok(false),
    }
}

/// In Prolog a string, a list of characters and a list of codes may stand for one another.
fn spells(spelling: &Term, form: Form, text: &str, notation: Notation) -> Answer {
    match spelled(spelling) {
        Ok(given) if notation == Notation::Prolog => Ok(given == text),
        _ => gives(spelling, form, text),
    }
}

fn spelled(spelling: &Term) -> Answer<Text<'_>> {
    let text = |form| text_in(form, spelling);
    text(Form::String).or_else(|_| text(Form::Codes)).or_else(|_| text(Form::Characters))
}

fn spells_number(number: &Term, spelling: &Term) -> Answer {
    let text = spelled(spelling)?;
    let (read, _) = read_number(&text).zip(number.as_number()).ok_or(Doubt::Argument)?;
    Ok(Term::from(read) == *number)
}

/// With no layout before it.
fn is_numeral(text: &str, number: &Term) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first))
        && read_number(text).is_some_and(|read| Term::from(read) == *number)
}

fn join(parts: &Term, separator: &str) -> Answer<String> {
    /// No builtin makes a longer text. Shared parts could otherwise ask for any amount.
    const MOST_BYTES: usize = 64 << 20;
    let mut whole = String::new();
    for (place, part) in list(parts)?.into_iter().enumerate() {
        whole.extend([if place == 0 { "" } else { separator }, &atomic_text(part)?]);
        if whole.len() > MOST_BYTES {
            return Err(Doubt::Undecided);
        }
    }
    Ok(whole)
}

/// `counts` are the characters before the part, in it, and after it.
fn is_part(whole: &str, counts: &[Term], part: &str) -> Answer {
    let (before, length) =
        (usize::try_from(integer(&counts[0])?).unwrap_or(usize::MAX), part.chars().count());
    let mut rest = whole.chars().skip(before);
    let is_there = rest.by_ref().take(length).eq(part.chars()) && before <= whole.chars().count();
    Ok(is_there & is_count(&counts[1], length)? & is_count(&counts[2], rest.count())?)
}

/// Padding goes before a separator is looked for, so separators that are also padding count as one.
fn split(text: &str, separators: &str, padding: &str) -> Term {
    let is_padding = |character| padding.contains(character);
    let (mut parts, mut part) = (Vec::new(), String::new());
    // Whether the last character was a separator that is not padding.
    let mut after_break = false;
    for character in text.trim_matches(is_padding).chars() {
        let is_separator = separators.contains(character);
        let is_leading = part.is_empty() && is_padding(character);
        if is_separator && (after_break || !is_leading) {
            parts.push(Term::string(part.trim_end_matches(is_padding)));
            part.clear();
        } else if !is_leading {
            part.push(character);
        }
        after_break = is_separator && !is_padding(character);
    }
    parts.push(Term::string(part));
    Term::list(parts)
}

fn any_character(term: &Term) -> Answer<char> {
    unit(Form::Codes, term).or_else(|_| match term {
        Term::Atom(_) | Term::Str(_) => only(atomic_text(term)?.chars()).ok_or(Doubt::Argument),
        _ => Err(Doubt::Argument),
    })
}

fn has_class(character: &Term, class: &Term) -> Answer {
    let end = Term::atom("end_of_file");
    let is_end = *character == end || *character == Term::Int(-1);
    if is_end || *class == end {
        return Ok(is_end && *class == end);
    }
    let character = any_character(character)?;
    match class.parts() {
        Some((name, [])) => CLASSES.iter().find(|row| row.0 == name).map(|row| row.1(character)),
        Some((name, [argument])) => PROPERTIES.iter().find(|row| row.0 == name).map(|row| {
            let letter = any_character(argument).ok();
            letter.and_then(|letter| converted(name, letter)) == Some(character)
                || row.1(character).is_some_and(|property| match property {
                    Property::Number(number) => *argument == Term::Int(number.into()),
                    Property::Character(other) => letter == Some(other),
                })
        }),
        _ => None,
    }
    .ok_or(Doubt::Argument)
}

/// What is written to a stream binds nothing.
fn is_stream(sink: &Term) -> bool {
    matches!(sink.parts(), Some(("user_output" | "user_error", []) | ("$stream", [Term::Int(_)])))
}

fn receives(sink: &Term, text: &str) -> Answer {
    match sink.parts() {
        Some(("atom", [result])) => gives(result, Form::Atom, text),
        Some(("string", [result])) => gives(result, Form::String, text),
        Some(("chars", [result])) => gives(result, Form::Characters, text),
        Some(("codes", [result])) => gives(result, Form::Codes, text),
        _ => Err(Doubt::Undecided),
    }
}

/// A run can change the operators and the meaning of quotes, so a text that reads otherwise proves nothing.
fn reads_as(theory: &Theory, text: &str, term: &Term) -> Answer {
    let read = read_term(text, &theory.operators, DoubleQuotes::String).ok().filter(|_| !text.contains('"'));
    read.is_some_and(|read| is_instance(term, &read.term)).then_some(true).ok_or(Doubt::Undecided)
}
