//! Bytes to text. The page builds this file into a module of its own, so it may use only the kernel.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use kernel::syntax::{Diagnostic, FileId, Position, Source, Span, oversized};

/// The detector takes half a second for each megabyte, so it is shown only so much, and no UTF-8 at all.
const SAMPLE_BYTES: usize = 64 << 10;
/// The detector's word for "expect Western European text". Without it, a file with one `£` or `ï` is misread.
const WESTERN: &[u8] = b"fr";

/// The text, the encoding taken, and whether some bytes are no text in it. A byte order mark decides.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    let (unicode, rest) = bytes.split_at(Encoding::utf8_valid_up_to(bytes));
    if rest.is_empty() {
        return UTF_8.decode(bytes);
    }
    let line = &bytes[unicode.iter().rposition(|byte| *byte == b'\n').unwrap_or(0)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&line[..line.len().min(SAMPLE_BYTES)], line.len() <= SAMPLE_BYTES);
    detector.guess(Some(WESTERN), Utf8Detection::Deny).decode(bytes)
}

/// The text of a file, with a warning if its encoding is a guess.
pub fn decode_file(name: &str, bytes: &[u8]) -> Result<(Source, Option<Diagnostic>), Diagnostic> {
    if let Some(error) = oversized(name, bytes.len()) {
        return Err(error);
    }
    let (text, encoding, is_malformed) = decode(bytes);
    let refusal = |fault: String| Diagnostic::error(fault, None).with_help("save it as plain text in UTF-8");
    if text.contains('\0') {
        return Err(refusal(format!("{name} is a binary file, not text")));
    }
    if is_malformed {
        let stray = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0) as u32;
        let Position { line, column, .. } = Source::new(name, text).position(stray);
        let encoding = encoding.name();
        return Err(refusal(format!(
            "{name} looks like {encoding}, but is not at line {line}, column {column}"
        )));
    }
    let warning = (encoding.output_encoding() != UTF_8).then(|| guess_warning(bytes, encoding));
    Ok((Source::new(name, text).stored_as(bytes), warning))
}

/// It points at the first byte that is not UTF-8.
fn guess_warning(bytes: &[u8], encoding: &'static Encoding) -> Diagnostic {
    let stray = Encoding::utf8_valid_up_to(bytes);
    let start = encoding.decode(&bytes[..stray]).0.len() as u32;
    let message = format!("this is not UTF-8, so the whole file is read as {}", encoding.name());
    Diagnostic::warning(message, Span { file: FileId::Input, start, end: start })
        .with_help("save the file as UTF-8")
}
