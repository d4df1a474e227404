//! Telling which notation a program is in.

use kernel::Notation;
use kernel::syntax::{Diagnostic, Severity, Source};

const STATEMENTS: [&str; 6] = ["fact(", "implied_by(", "implies(", "query(", "contradiction(", "facts_from("];

pub(super) fn common_notation(sources: &[Source]) -> Result<Notation, Diagnostic> {
    let with_text = sources.iter().filter(|source| sources.len() == 1 || !source.text.trim().is_empty());
    let mut detected = with_text.map(|source| (&source.name, detect(&source.name, &source.text)));
    let Some((first, notation)) = detected.next() else { return Ok(Notation::Prolog) };
    let Some((other, _)) = detected.find(|(_, its)| *its != notation) else { return Ok(notation) };
    let (prolog, rules) = if notation == Notation::Prolog { (first, other) } else { (other, first) };
    Err(Diagnostic::error(format!("{prolog} is Prolog, but {rules} is in the rule language"), None)
        .with_help("the files of one program must all be in one notation"))
}

/// The notation of a file, by its extension or else by its text.
pub fn detect(name: &str, text: &str) -> Notation {
    const OF_RULES: [&str; 7] = ["#", "\"\"\"", "'''", "//", "from ", "import ", "for "];
    match name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).as_deref() {
        Some("py") => return Notation::Rules,
        Some("pl" | "plt" | "pro") => return Notation::Prolog,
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

/// One error in place of all those of a program that is in the other notation. To mend them would spoil it.
pub(super) fn wrong_notation(
    read_as: Notation,
    sources: &[Source],
    faults: &[Diagnostic],
) -> Option<super::Diagnostic> {
    let first = faults.iter().find(|fault| fault.severity == Severity::Error)?;
    let meant = mistaken_for(read_as, &first.span?.file.among(sources)?.text)?;
    let help = match meant {
        Notation::Prolog => "this looks like Prolog, but is read as the rule language: switch the notation",
        Notation::Rules => "this looks like the rule language, but is read as Prolog: switch the notation",
    };
    let error = Diagnostic { fix: None, ..first.clone() }.with_help(help);
    let located = super::Diagnostic::locate(error, |file| file.among(sources));
    Some(super::Diagnostic { meant_notation: Some(meant), ..located })
}

/// The other notation, if most lines of the text are plainly in that one.
fn mistaken_for(read_as: Notation, text: &str) -> Option<Notation> {
    let (mut prolog, mut rules) = (0_usize, 0_usize);
    for line in text.trim_start_matches('\u{feff}').lines() {
        let code = line.split(['%', '#']).next().unwrap_or(line).trim();
        let is_statement = STATEMENTS.iter().any(|statement| line.starts_with(statement));
        // `fact(0, 1).` may be either, and a line of a docstring may end in a dot.
        let is_clause = !is_statement && (code.ends_with(").") || code.ends_with("]."));
        let has_neck = code.contains(":-") || code.contains("-->") || code.starts_with("?-");
        if is_clause || has_neck {
            prolog += 1;
        } else if is_statement && !code.ends_with('.') {
            rules += 1;
        }
    }
    match read_as {
        Notation::Rules => (prolog > 2 * rules).then_some(Notation::Prolog),
        Notation::Prolog => (rules > 2 * prolog).then_some(Notation::Rules),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
