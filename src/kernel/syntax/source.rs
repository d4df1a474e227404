//! Files as people save them: their encoding, size and notation.

use super::{Diagnostic, Notation, Source, Span};

pub const MAX_SOURCE_BYTES: usize = 256 << 20;

/// The refusal of a source of this length, if it is too long.
pub fn oversized(name: &str, length: usize) -> Option<Diagnostic> {
    let message = || format!("{name} passes the size limit of {} MiB for a source", MAX_SOURCE_BYTES >> 20);
    (length > MAX_SOURCE_BYTES).then(|| Diagnostic::error(message(), None))
}

/// The text of a file in UTF-8, in UTF-16 with a byte order mark, or failing those in Windows-1252.
/// That is a guess, so it comes with a warning at the first byte that is not UTF-8.
pub fn decode(name: &str, bytes: &[u8]) -> Result<(Source, Option<Diagnostic>), Diagnostic> {
    if let Some(error) = oversized(name, bytes.len()) {
        return Err(error);
    }
    let mut warning = None;
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => match str::from_utf8(bytes) {
            Ok(text) => Some(text.strip_prefix('\u{feff}').unwrap_or(text).to_owned()),
            Err(error) => {
                warning = Some(guess_warning(bytes, error.valid_up_to()));
                bytes.iter().copied().map(windows_1252).collect()
            }
        },
    };
    match text.filter(|text| !text.contains('\0')) {
        Some(text) => Ok((Source { name: name.to_owned(), text }, warning)),
        None => Err(Diagnostic::error(format!("{name} is a binary file, not text"), None)
            .with_help("save the program as plain text in UTF-8")),
    }
}

fn guess_warning(bytes: &[u8], stray: usize) -> Diagnostic {
    let decoded_length = |bytes: &[u8]| {
        bytes.iter().copied().filter_map(windows_1252).map(char::len_utf8).sum::<usize>() as u32
    };
    let span =
        Span { file: 0, start: decoded_length(&bytes[..stray]), end: decoded_length(&bytes[..=stray]) };
    let message =
        format!("the byte 0x{:02X} is not UTF-8, so the whole file is read as Windows-1252", bytes[stray]);
    Diagnostic::warning(message, span).with_help("save the file as UTF-8")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

/// `None` for a byte that no text in this encoding has.
fn windows_1252(byte: u8) -> Option<char> {
    const HIGH: &str = "€\0‚ƒ„…†‡ˆ‰Š‹Œ\0Ž\0\0‘’“”•–—˜™š›œ\0žŸ";
    match byte {
        0..=8 | 0x0e..=0x19 => None,
        0x80..=0x9f => HIGH.chars().nth(usize::from(byte - 0x80)),
        _ => Some(char::from(byte)),
    }
}

/// The notation of a file, by its extension or else by its text.
pub fn detect(name: &str, text: &str) -> Notation {
    const OF_RULES: [&str; 7] = ["#", "\"\"\"", "'''", "//", "from ", "import ", "for "];
    const STATEMENTS: [&str; 6] =
        ["fact(", "implied_by(", "implies(", "query(", "contradiction(", "facts_from("];
    match name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).as_deref() {
        Some("py") => return Notation::Rules,
        Some("pl" | "pro") => return Notation::Prolog,
        _ => {}
    }
    let starts = |line: &str, prefixes: &[&str]| prefixes.iter().any(|prefix| line.starts_with(prefix));
    let mut notation = Notation::Prolog;
    for line in text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with("#!")) {
        if starts(line, &OF_RULES) {
            return Notation::Rules;
        }
        let code = line.split(['%', '#']).next().unwrap_or(line).trim();
        let is_prolog =
            starts(line, &["%", "/*", ":-", "?-"]) || code.ends_with(":-") || code.ends_with(").");
        if is_prolog || (code.ends_with('.') && !code.contains(['\'', '"'])) {
            return Notation::Prolog;
        }
        if starts(line, &STATEMENTS) {
            notation = Notation::Rules;
        }
    }
    notation
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_what_editors_save() {
        for bytes in [&b"\xef\xbb\xbf\xc3\xa9."[..], b"\xff\xfe\xe9\0.\0", b"\xfe\xff\0\xe9\0.", b"\xe9."] {
            assert_eq!(decode("a", bytes).unwrap().0.text, "é.");
        }
        for bytes in [&b"\x7fELF\0"[..], b"\x89PNG\x01", b"\xff\xfe\0\xd8"] {
            assert!(decode("a", bytes).unwrap_err().message.contains("binary"));
        }
    }

    #[test]
    fn tells_the_notations_apart() {
        for text in ["fact(0, 1).", "p :- q.", "% a\nfact(1)", "fact(N, F) :-\n  f(N, F).", ""] {
            assert_eq!(detect("-", text), Notation::Prolog, "{text}");
        }
        for text in ["fact(p(1))", "# Ends.\nfcat(p)", "n = 3\nfact(p('a.'))  # so."] {
            assert_eq!(detect("-", text), Notation::Rules, "{text}");
        }
        assert_eq!(detect("a.py", "p."), Notation::Rules);
    }
}
