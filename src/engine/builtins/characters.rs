//! `char_type/2` and `code_type/2`, over the classes in `library::characters`.

use kernel::atom;
use kernel::library::characters::{CLASSES, PROPERTIES, Property, converted, lower, upper};
use kernel::term::Term;

use super::text::{Unit, any_character};
use super::{attempt, table};
use crate::engine::{Cell, Heap, Machine, Native, Raise, Solutions};

pub const NATIVES: &[Native] = &[
    Native::search("char_type", 2, |machine, arguments| classify(machine, arguments, Unit::Character)),
    Native::search("code_type", 2, |machine, arguments| classify(machine, arguments, Unit::Code)),
];

/// How many characters are tried between two looks at the fuel.
const CHARACTERS_PER_ATTEMPT: usize = 4096;

type Lookup = fn(char) -> Option<Property>;

#[derive(Clone, Copy)]
enum Class {
    Plain(fn(char) -> bool),
    WithArgument(Lookup),
}

impl Class {
    fn named(heap: &Heap, class: Cell) -> Option<Class> {
        match heap.parts(class)? {
            (name, []) => CLASSES.iter().find(|row| row.0 == name).map(|row| Class::Plain(row.1)),
            (name, [_]) => PROPERTIES.iter().find(|row| row.0 == name).map(|row| Class::WithArgument(row.1)),
            _ => None,
        }
    }

    fn contains(self, character: char) -> bool {
        match self {
            Class::Plain(test) => test(character),
            Class::WithArgument(lookup) => lookup(character).is_some(),
        }
    }

    /// For a character that the class contains: unifies the argument of `class`, if it has one.
    fn unify_argument(self, heap: &mut Heap, class: Cell, character: char, unit: Unit) -> bool {
        let Class::WithArgument(lookup) = self else { return true };
        lookup(character)
            .is_some_and(|value| heap.unify(heap.arguments(class)[0], property_cell(value, unit)))
    }
}

fn property_cell(property: Property, unit: Unit) -> Cell {
    match property {
        Property::Number(number) => Cell::small(number.into()),
        Property::Character(character) => unit.cell(character),
    }
}

fn classify(machine: &mut Machine, arguments: &[Cell], unit: Unit) -> Result<Solutions, Raise> {
    let (heap, subject, term) = (&mut machine.heap, arguments[0], arguments[1]);
    let end_of_file = atom!("end_of_file").into();
    let is_end = subject.as_small() == Some(-1) || subject == end_of_file;
    if is_end || term == end_of_file {
        let end = if is_end { Term::Var(0) } else { Term::Int(-1) };
        return Ok(table(heap, arguments, [vec![end, Term::atom("end_of_file")]]));
    }
    let character = (!subject.is_var()).then(|| any_character(heap, subject)).transpose()?;
    let Some(class) = Class::named(heap, term) else {
        return match character {
            Some(character) if term.is_var() => Ok(each_class(heap, arguments, character, unit)),
            _ => Err(heap.type_error("char_type", term)),
        };
    };
    let argument = heap.arguments(term).first().map(|cell| heap.deref(*cell)).filter(|cell| !cell.is_var());
    Ok(match (character, class, argument) {
        (_, Class::WithArgument(lookup), Some(argument)) => {
            with_known_argument(heap, arguments, character, (lookup, argument), unit).into()
        }
        (Some(character), ..) => {
            (class.contains(character) && class.unify_argument(heap, term, character, unit)).into()
        }
        (None, ..) => each_character(class, unit),
    })
}

fn with_known_argument(
    heap: &mut Heap,
    arguments: &[Cell],
    character: Option<char>,
    (lookup, argument): (Lookup, Cell),
    unit: Unit,
) -> bool {
    let number = argument.as_small().and_then(|number| u32::try_from(number).ok());
    let letter = any_character(heap, argument).ok();
    let fits = |candidate: &char| match lookup(*candidate) {
        Some(Property::Number(value)) => number == Some(value),
        Some(Property::Character(value)) => letter == Some(value),
        None => false,
    };
    let conversion = heap.parts(arguments[1]).and_then(|(name, _)| converted(name, letter?));
    if let Some(character) = character {
        return conversion == Some(character) || fits(&character);
    }
    let digit = number.and_then(|number| char::from_digit(number % 16, 16));
    let candidates = [digit, letter, letter.map(upper), letter.map(lower)];
    let found = conversion.or_else(|| candidates.into_iter().flatten().find(fits));
    found.is_some_and(|found| heap.unify(arguments[0], unit.cell(found)))
}

fn each_class(heap: &mut Heap, arguments: &[Cell], character: char, unit: Unit) -> Solutions {
    let plain = CLASSES.iter().filter(|(_, test)| test(character)).map(|(name, _)| Term::atom(name));
    let with_argument = PROPERTIES.iter().filter_map(|(name, lookup)| {
        Some(Term::compound(*name, [heap.export(property_cell(lookup(character)?, unit))]))
    });
    let rows: Vec<_> = plain.chain(with_argument).map(|class| vec![Term::Var(0), class]).collect();
    table(heap, arguments, rows)
}

fn each_character(class: Class, unit: Unit) -> Solutions {
    let mut characters = '\0'..=char::MAX;
    Solutions::from_fn(move |machine, arguments| {
        let heap = &mut machine.heap;
        let found = characters.by_ref().take(CHARACTERS_PER_ATTEMPT).find(|next| class.contains(*next));
        let holds = found.is_some_and(|character| {
            heap.unify(arguments[0], unit.cell(character))
                && class.unify_argument(heap, arguments[1], character, unit)
        });
        if found.is_none() {
            heap.note_work(CHARACTERS_PER_ATTEMPT);
        }
        Ok(attempt(holds, characters.is_empty()))
    })
}
