//! `char_type/2` and `code_type/2`.

use super::{Unit, any_character};
use crate::atom;
use crate::check::builtins::call::{Call, Row, Solution, Solutions, test, unify};
use crate::check::builtins::{Answer, Doubt, optional};
use crate::library::characters::{CLASSES, PROPERTIES, Property, converted, lower, upper};
use crate::term::Term;

pub const ROWS: &[Row] = &[
    ("char_type", 2, |call| classify(call, Unit::Character)),
    ("code_type", 2, |call| classify(call, Unit::Code)),
];

type Lookup = fn(char) -> Option<Property>;

fn classify(call: &Call, unit: Unit) -> Answer<Solutions> {
    let [subject, class] = call.arguments()?;
    let end = Term::from(atom!("end_of_file"));
    if *subject == end || *subject == Term::Int(-1) {
        return unify(class, end);
    }
    if *class == end {
        return unify(subject, Term::Int(-1));
    }
    let character = optional(subject, any_character)?;
    match (class.parts(), character) {
        (Some((name, [])), _) => {
            let contains = CLASSES.iter().find(|row| row.0 == name).ok_or(Doubt::Argument)?.1;
            members(subject, character, unit, move |character| contains(character).then(Solution::default))
        }
        (Some((name, [argument])), _) => {
            let lookup = PROPERTIES.iter().find(|row| row.0 == name).ok_or(Doubt::Argument)?.1;
            if !argument.is_var() {
                return with_argument(subject, character, unit, (name, lookup), argument);
            }
            let argument = argument.clone();
            members(subject, character, unit, move |character| {
                Some(Solution::of(&argument, property_term(lookup(character)?, unit)))
            })
        }
        (None, Some(character)) if class.is_var() => classes_of(character, unit, class),
        _ => Err(Doubt::Argument),
    }
}

fn property_term(property: Property, unit: Unit) -> Term {
    match property {
        Property::Number(number) => Term::Int(number.into()),
        Property::Character(character) => unit.term(character),
    }
}

/// The given character if `admit` does, or else each that it admits.
fn members(
    subject: &Term,
    given: Option<char>,
    unit: Unit,
    admit: impl Fn(char) -> Option<Solution> + 'static,
) -> Answer<Solutions> {
    if let Some(character) = given {
        return Ok(admit(character).map_or(Solutions::None, Solutions::One));
    }
    let subject = subject.clone();
    let each = ('\0'..=char::MAX)
        .filter_map(move |character| Some(Ok(admit(character)?.and(&subject, unit.term(character)))));
    Ok(Solutions::Many(Box::new(each)))
}

/// An unbound character gets one value at most.
fn with_argument(
    subject: &Term,
    given: Option<char>,
    unit: Unit,
    (name, lookup): (&str, Lookup),
    argument: &Term,
) -> Answer<Solutions> {
    let letter = any_character(argument).ok();
    let number = argument.as_int().and_then(|number| u32::try_from(number).ok());
    let has_argument = |character: &char| {
        lookup(*character).is_some_and(|property| match property {
            Property::Number(own) => number == Some(own),
            Property::Character(own) => letter == Some(own),
        })
    };
    let conversion = letter.and_then(|letter| converted(name, letter));
    if let Some(character) = given {
        return test(conversion == given || has_argument(&character));
    }
    let digit = number.and_then(|number| char::from_digit(number, 16));
    let mut candidates =
        digit.into_iter().chain(letter.into_iter().flat_map(|it| [it, upper(it), lower(it)]));
    conversion
        .or_else(|| candidates.find(has_argument))
        .map_or(test(false), |found| unify(subject, unit.term(found)))
}

fn classes_of(character: char, unit: Unit, class: &Term) -> Answer<Solutions> {
    let plain = CLASSES.iter().filter(move |row| row.1(character)).map(|row| Term::atom(row.0));
    let with_argument = PROPERTIES
        .iter()
        .filter_map(move |row| Some(Term::compound(row.0, [property_term(row.1(character)?, unit)])));
    let class = class.clone();
    Solutions::among(plain.chain(with_argument).map(move |found| Ok(Solution::of(&class, found))))
}
