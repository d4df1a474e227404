//! The catalog agrees with the natives, with the clauses and with the manual.

use std::fmt::Write;

use hornbook::{Error, Limits};
use kernel::library::{self, Entry, FILES};
use kernel::term::Atom;

use crate::{fixture, run};

fn is_for_prolog(entry: &Entry) -> bool {
    entry.is_documented() && entry.module != Atom::RULES
}

#[test]
fn every_entry_can_be_called() {
    let program = fixture();
    let mut limits = Limits::default();
    limits.inferences = Some(1000);
    let is_missing = |entry: &&Entry| {
        let name = entry.name.name().replace('\\', "\\\\");
        let goal = format!("functor(Goal, '{name}', {}), once(Goal)", entry.arity());
        let ending = run(&program, &goal, limits, &[]);
        matches!(ending, Err(Error::Uncaught { term, .. }) if term.contains("existence_error(procedure"))
    };
    let entries = library::entries().iter().filter(|entry| is_for_prolog(entry));
    let missing: Vec<&str> = entries.filter(is_missing).map(|entry| entry.template).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

fn reference() -> String {
    let mut text = String::new();
    let entries: Vec<&Entry> = library::entries().iter().filter(|entry| is_for_prolog(entry)).collect();
    for file in entries.chunk_by(|first, second| first.file == second.file) {
        let (title, module) = (FILES[file[0].file].title, file[0].module);
        write!(
            text,
            "\n## {title}\n\nModule `{module}`.\n\n| Predicate | Meaning | Proof |\n| --- | --- | --- |\n"
        )
        .unwrap();
        for row in file
            .chunk_by(|first, second| (&first.summary, first.evidence) == (&second.summary, second.evidence))
        {
            let template =
                |entry: &&Entry| format!("`{}`{}", entry.template, if entry.protected { " ISO" } else { "" });
            let templates = row.iter().map(template).collect::<Vec<_>>().join("<br>");
            let cells = [templates, row[0].summary.clone(), format!("{:?}", row[0].evidence).to_lowercase()];
            writeln!(text, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | ")).unwrap();
        }
    }
    text
}

#[test]
fn the_manual_is_current() {
    const COMMAND: &str = "UPDATE_MANUAL=1 cargo test --test iso manual";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/predicates.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let marker = format!("<!-- The rest is made from src/kernel/library by `{COMMAND}`. -->\n");
    let current = format!("{}{marker}{}", page.split_once(&marker).expect("the marker").0, reference());
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(path, current).unwrap();
    } else {
        assert!(page == current, "docs/predicates.md is out of date: run `{COMMAND}`");
    }
}
