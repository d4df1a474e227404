//! The classes of characters, shared by the reader and the writer.

pub(super) const CURLY_SINGLE_QUOTES: [char; 3] = ['\u{2018}', '\u{2019}', '\u{b4}'];
pub(super) const CURLY_DOUBLE_QUOTES: [char; 3] = ['\u{201c}', '\u{201d}', '\u{201e}'];

pub(super) fn is_alphanumeric(character: char) -> bool {
    if character.is_ascii() {
        character.is_ascii_alphanumeric() || character == '_'
    } else {
        unicode_ident::is_xid_continue(character)
    }
}

pub(super) fn starts_variable(character: char) -> bool {
    character == '_' || (character.is_uppercase() && is_alphanumeric(character))
}

pub(super) fn starts_name(character: char) -> bool {
    unicode_ident::is_xid_start(character) && !character.is_uppercase()
}

/// A character of names such as `=..` and `→`.
pub(super) fn is_symbol(character: char) -> bool {
    match character {
        '+' | '-' | '*' | '/' | '\\' | '^' | '<' | '>' | '=' | '~' | ':' | '.' | '?' | '@' | '#' | '&'
        | '$' => true,
        '\u{a1}'..='\u{f7}'
        | '\u{20a0}'..='\u{20bf}'
        | '\u{2190}'..='\u{2bff}'
        | '\u{1f000}'..='\u{1faff}' => !is_alphanumeric(character) && lookalike(character).is_none(),
        _ => false,
    }
}

/// What word processors put in place of a character of Prolog: its name, and the character meant.
pub(super) fn lookalike(character: char) -> Option<(&'static str, &'static str)> {
    match character {
        _ if CURLY_SINGLE_QUOTES.contains(&character) => Some(("curly quote", "'")),
        _ if CURLY_DOUBLE_QUOTES.contains(&character) => Some(("curly quote", "\"")),
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(("no-break space", " ")),
        '\u{ad}' | '\u{200b}' | '\u{2060}' => Some(("invisible character", "")),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some(("typographic dash", "-")),
        _ => None,
    }
}
