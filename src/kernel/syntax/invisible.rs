//! The characters that quoted text escapes, since with them different texts would look alike.

/// Each character, and whether it shows as nothing or as a mere gap.
pub(super) fn marking_invisible(text: &str) -> impl Iterator<Item = (char, bool)> {
    let mut previous = ' ';
    text.chars().map(move |character| {
        let before = std::mem::replace(&mut previous, character);
        (character, is_invisible(character) && !colours_picture(before, character))
    })
}

pub(super) fn has_invisible(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(is_invisible)
}

/// Controls, spaces but the plain one, what Unicode calls default ignorable, and characters for private use.
fn is_invisible(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_control();
    }
    character.is_control()
        || character.is_whitespace()
        || matches!(character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{e000}'..='\u{f8ff}' | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{fffe}' | '\u{ffff}'
            | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..)
}

/// The selector that makes a symbol such as a heart an emoji.
fn colours_picture(symbol: char, selector: char) -> bool {
    selector == '\u{fe0f}' && matches!(symbol, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}
