//! The character classes of `char_type/2` and `code_type/2`, as data for the engine and the checker.

type Test = fn(char) -> bool;

/// The classes without an argument.
pub const CLASSES: &[(&str, Test)] = &[
    ("alnum", char::is_alphanumeric),
    ("alpha", char::is_alphabetic),
    ("csym", |c| c.is_alphanumeric() || c == '_'),
    ("csymf", |c| c.is_alphabetic() || c == '_'),
    ("ascii", |c| c.is_ascii()),
    ("white", |c| c == ' ' || c == '\t'),
    ("cntrl", char::is_control),
    ("digit", |c| c.is_ascii_digit()),
    ("space", char::is_whitespace),
    ("print", |c| !c.is_control()),
    ("lower", char::is_lowercase),
    ("upper", char::is_uppercase),
    ("punct", |c| is_graphic(c) && !c.is_alphanumeric()),
    ("graph", is_graphic),
    ("end_of_line", |c| c == '\n' || c == '\r'),
    ("newline", |c| c == '\n'),
    ("period", |c| ".?!".contains(c)),
    ("quote", |c| "'\"`".contains(c)),
    ("paren", |c| "()[]{}".contains(c)),
    ("prolog_var_start", |c| c.is_uppercase() || c == '_'),
    ("prolog_atom_start", |c| c.is_alphabetic() && !c.is_uppercase()),
    ("prolog_identifier_continue", |c| c.is_alphanumeric() || c == '_'),
    ("prolog_symbol", |c| "#$&*+-./:<=>?@\\^~".contains(c)),
];

/// The argument of a class such as `digit(Weight)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Number(u32),
    /// A character for `char_type/2`, a code for `code_type/2`.
    Character(char),
}

type Lookup = fn(char) -> Option<Property>;

/// The classes with an argument: its value for a character of the class.
pub const PROPERTIES: &[(&str, Lookup)] = &[
    ("digit", |c| c.to_digit(10).map(Property::Number)),
    ("xdigit", |c| c.to_digit(16).map(Property::Number)),
    ("code", |c| Some(Property::Number(c.into()))),
    ("upper", |c| (lower(c) != c).then(|| Property::Character(lower(c)))),
    ("lower", |c| (upper(c) != c).then(|| Property::Character(upper(c)))),
    ("to_lower", |c| Some(Property::Character(upper(c)))),
    ("to_upper", |c| Some(Property::Character(lower(c)))),
];

/// One more member of the classes `to_lower(Argument)` and `to_upper(Argument)`: the argument,
/// converted. It is the only one given when the character is unbound.
pub fn converted(class: &str, argument: char) -> Option<char> {
    match class {
        "to_lower" => Some(lower(argument)),
        "to_upper" => Some(upper(argument)),
        _ => None,
    }
}

fn is_graphic(character: char) -> bool {
    !character.is_control() && !character.is_whitespace()
}

/// The lower case of a character, where that is one character.
pub fn lower(character: char) -> char {
    only(character.to_lowercase()).unwrap_or(character)
}

/// The upper case of a character, where that is one character.
pub fn upper(character: char) -> char {
    only(character.to_uppercase()).unwrap_or(character)
}

/// The character of a text that has exactly one.
pub fn only(mut characters: impl Iterator<Item = char>) -> Option<char> {
    characters.next().filter(|_| characters.next().is_none())
}
