//! Text as builtins take it and give it. Lengths and positions count code points.

mod classes;
pub mod conversions;
pub mod pieces;
mod reading;

use std::borrow::Cow;

use super::call::{Call, Row, Solutions, test, unify};
use super::{Answer, Doubt, list};
use crate::library::characters::only;
use crate::syntax::prolog::write_float;
use crate::term::Term;

pub const TABLES: [&[Row]; 4] = [classes::ROWS, conversions::ROWS, pieces::ROWS, reading::ROWS];

/// A run makes no longer text. Shared parts could otherwise ask for any amount.
const MOST_BYTES: usize = 64 << 20;

pub type Text<'a> = Cow<'a, str>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Atom,
    String,
    List(Unit),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Character,
    Code,
}

impl Unit {
    pub fn read(self, item: &Term) -> Answer<char> {
        match (self, item) {
            (Unit::Character, Term::Atom(atom)) => only(atom.name().chars()),
            (Unit::Code, Term::Int(code)) => u32::try_from(*code).ok().and_then(char::from_u32),
            _ => None,
        }
        .ok_or(Doubt::Argument)
    }

    pub fn term(self, character: char) -> Term {
        match self {
            Unit::Character => Term::atom(character.encode_utf8(&mut [0; 4])),
            Unit::Code => Term::Int(u32::from(character).into()),
        }
    }

    /// The text of a list of such units, or of a string.
    fn spelled(self, spelling: &Term) -> Answer<Text<'_>> {
        match spelling {
            Term::Str(text) => Ok(text.as_str().into()),
            _ => list(spelling)?.into_iter().map(|item| self.read(item)).collect(),
        }
    }

    pub fn spell(self, text: &str, tail: Term) -> Term {
        Term::list_with_tail(text.chars().map(|character| self.term(character)), tail)
    }
}

impl Form {
    /// The text of an argument of a builtin that gives this form. For an atom, Prolog takes a number or a
    /// string too.
    fn read<'a>(self, call: &Call, term: &'a Term) -> Answer<Text<'a>> {
        if self != Form::Atom {
            return any_text(term);
        }
        if term.as_atom().is_none() {
            call.be_lenient()?;
        }
        atomic_text(term)
    }

    fn make(self, text: &str) -> Term {
        match self {
            Form::Atom => Term::atom(text),
            Form::String => Term::string(text),
            Form::List(unit) => unit.spell(text, Term::NIL),
        }
    }

    /// Unifies `result` with the text in this form. An atom is kept for good, so none is made just to compare.
    pub fn give(self, call: &Call, result: &Term, text: &str) -> Answer<Solutions> {
        match (self, result) {
            _ if text.len() > MOST_BYTES => Err(Doubt::Undecided),
            (Form::List(unit), _) if result.is_ground() => {
                test(!matches!(result, Term::Str(_)) && unit.spelled(result).is_ok_and(|given| given == text))
            }
            (Form::List(_), _) => call.afford(text.len()).and_then(|()| unify(result, self.make(text))),
            (_, Term::Var(_)) => call.afford(1).and_then(|()| unify(result, self.make(text))),
            (Form::Atom, Term::Atom(_)) | (Form::String, Term::Str(_)) => test(atomic_text(result)? == text),
            _ => test(false),
        }
    }
}

pub fn atomic_text(term: &Term) -> Answer<Text<'_>> {
    Ok(match term {
        Term::Atom(atom) => atom.name().into(),
        Term::Str(text) => text.as_str().into(),
        Term::Int(value) => value.to_string().into(),
        Term::Big(value) => value.to_string().into(),
        Term::Ratio(value) => crate::term::ratio_text(value).into(),
        Term::Float(value) => {
            let mut digits = String::new();
            write_float(&mut digits, *value);
            digits.into()
        }
        Term::Var(_) | Term::Compound(_) => return Err(Doubt::Argument),
    })
}

/// `[]` is the empty list here.
pub fn any_text(term: &Term) -> Answer<Text<'_>> {
    if term.is_nil() { Ok("".into()) } else { name_or_list(term) }
}

/// `[]` is an atom here.
pub fn name_or_list(term: &Term) -> Answer<Text<'_>> {
    match term.as_cons() {
        Some((Term::Int(_), _)) => Unit::Code.spelled(term),
        Some(_) => Unit::Character.spelled(term),
        None => atomic_text(term),
    }
}

/// A character given as itself, as its code, or as a string.
pub fn any_character(term: &Term) -> Answer<char> {
    match term {
        Term::Int(_) => Unit::Code.read(term),
        Term::Str(text) => only(text.chars()).ok_or(Doubt::Argument),
        _ => Unit::Character.read(term),
    }
}
