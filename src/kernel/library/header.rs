//! Reads `%!` headers without the Prolog reader, so that the catalog costs one pass over the lines.

use super::{Entry, Evidence, FILES, MetaArgument, SolverUse};
use crate::term::Atom;

pub(super) fn read_entries(file: usize) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    // The entries from this index on share the summary that is being read.
    let mut group = 0;
    for line in FILES[file].text.lines() {
        if let Some(header) = line.strip_prefix("%!") {
            if entries.last().is_some_and(|entry| !entry.summary.is_empty()) {
                group = entries.len();
            }
            entries.extend(read(header, file));
        } else if let Some(words) = line.strip_prefix('%') {
            for entry in &mut entries[group..] {
                if !entry.summary.is_empty() {
                    entry.summary.push(' ');
                }
                entry.summary.push_str(words.trim());
            }
        } else {
            group = entries.len();
        }
    }
    entries
}

pub(super) fn read(header: &'static str, file: usize) -> Option<Entry> {
    let (template, marks) = header.trim().rsplit_once(" is ")?;
    let (evidence, mark) = marks.split_once(' ').unwrap_or((marks, ""));
    let solver_use = match mark {
        "" | "iso" => None,
        "constraint" => Some(SolverUse::Constraint),
        "labeling" => Some(SolverUse::Labeling),
        "domain" => Some(SolverUse::Domain),
        _ => return None,
    };
    let nonterminal = template.strip_suffix("//");
    let (name, rest) = split_name(nonterminal.unwrap_or(template))?;
    let mut arguments = if rest.is_empty() { Vec::new() } else { read_arguments(rest)? };
    if nonterminal.is_some() {
        arguments.extend([MetaArgument::Plain; 2]);
    }
    Some(Entry {
        module: Atom::new(FILES[file].module),
        name,
        arguments,
        evidence: read_evidence(evidence)?,
        protected: mark == "iso",
        solver_use,
        template,
        summary: String::new(),
        file,
    })
}

fn split_name(template: &str) -> Option<(Atom, &str)> {
    if let Some(quoted) = template.strip_prefix('\'') {
        let (name, rest) = quoted.split_once('\'')?;
        return Some((Atom::new(&name.replace("\\\\", "\\")), rest));
    }
    let (name, rest) = template.split_at(template.find('(').unwrap_or(template.len()));
    (!name.is_empty() && !name.contains(' ')).then(|| (Atom::new(name), rest))
}

fn read_arguments(text: &str) -> Option<Vec<MetaArgument>> {
    let mut depth = 0;
    let separates = |character| {
        depth += i32::from(matches!(character, '(' | '[' | '{'));
        depth -= i32::from(matches!(character, ')' | ']' | '}'));
        character == ',' && depth == 0
    };
    Some(text.strip_prefix('(')?.strip_suffix(')')?.split(separates).map(read_argument).collect())
}

fn read_argument(text: &str) -> MetaArgument {
    match text.trim().split_once(':') {
        Some(("^", _)) => MetaArgument::Existential,
        Some(("//", _)) => MetaArgument::Grammar,
        Some(("", _)) => MetaArgument::ModuleSensitive,
        Some((count, _)) => count.parse().map_or(MetaArgument::Plain, MetaArgument::Closure),
        None => MetaArgument::Plain,
    }
}

fn read_evidence(word: &str) -> Option<Evidence> {
    Some(match word {
        "clauses" => Evidence::Clauses,
        "control" => Evidence::Control,
        "recomputed" => Evidence::Recomputed,
        "timed" => Evidence::Timed,
        "trivial" => Evidence::Trivial,
        "collected" => Evidence::Collected,
        "assumed" => Evidence::Assumed,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::MetaArgument::*;
    use super::*;

    fn check(header: &'static str, name: &str, arguments: &[MetaArgument], protected: bool) {
        let entry = read(header, 0).expect(header);
        assert_eq!((entry.name.name(), &entry.arguments[..], entry.protected), (name, arguments, protected));
    }

    #[test]
    fn names_and_arguments() {
        check(" nl is trivial iso", "nl", &[], true);
        check(" is(?Value, +Expression) is timed iso", "is", &[Plain, Plain], true);
        check(" ','(0:First, 0:Second) is control iso", ",", &[Closure(0), Closure(0)], true);
        check(r" '\\+'(0:Goal) is control", r"\+", &[Closure(0)], false);
        check(r" \=(?A, ?B) is timed", r"\=", &[Plain, Plain], false);
        check(
            " p(^:G, //:B, ::C, +f(A, B)) is clauses",
            "p",
            &[Existential, Grammar, ModuleSensitive, Plain],
            false,
        );
        check(" digits(?Codes)// is clauses", "digits", &[Plain; 3], false);
        check(" blanks// is clauses", "blanks", &[Plain; 2], false);
    }

    #[test]
    fn malformed_headers_are_refused() {
        for header in [" p(X)", " p(X) is det", " X = Y is timed", " p(X is clauses", " p(X) is timed odd"] {
            assert!(read(header, 0).is_none(), "{header}");
        }
    }
}
