//! The text of cells, and names made from headings.

use unicode_normalization::char::compose;

/// Without the differences that nobody can see: space around it, no-break spaces, the kind of line end, and
/// accents stored apart from their letters.
pub(super) fn cleaned(text: &str) -> Box<str> {
    let text =
        text.trim_matches(|edge: char| edge.is_whitespace() || matches!(edge, '\u{feff}' | '\u{200b}'));
    if text.is_ascii() && !text.contains('\r') {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    for next in text.replace("\r\n", "\n").chars() {
        if let Some(composed) = out.chars().next_back().and_then(|last| compose(last, next)) {
            out.pop();
            out.push(composed);
            continue;
        }
        out.push(match next {
            '\u{a0}' | '\u{2009}' | '\u{202f}' => ' ',
            '\r' => '\n',
            _ => next,
        });
    }
    out.into()
}

/// The ASCII character for a full-width one, or for a typographic minus, dash or apostrophe.
pub(super) fn narrow(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        '\u{2212}' | '\u{2013}' => '-',
        '\u{2019}' => '\'',
        _ => character,
    }
}

/// A name that a program can write: `Unit Price (EUR)` becomes `unit_price_eur`.
pub fn identifier(text: &str) -> String {
    let lower = cleaned(text).to_lowercase();
    let words = lower.split(|character| character == '_' || !unicode_ident::is_xid_continue(character));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// Its letters and digits alone, in one case.
pub(super) fn skeleton(text: &str) -> String {
    identifier(text).replace('_', "")
}

/// Whether the two name one column, as `unit_price`, `UnitPrice` and `Unit price` do.
pub fn is_same_name(left: &str, right: &str) -> bool {
    left == right || skeleton(left) == skeleton(right)
}
