use hornbook::{Notation, Program, Source};
use kernel::syntax::prolog::{DoubleQuotes, Operators, Specifier, WriteOptions, read_term, write_term};
use kernel::term::{IBig, Term};
use proptest::prelude::*;

use crate::seeded;

const NAMES: &[&str] = &[
    "a",
    "[]",
    "{}",
    ".",
    ",",
    "|",
    ";",
    "!",
    "-",
    "+",
    "*",
    "^",
    "=",
    ":-",
    "\\+",
    "\\",
    ":",
    "->",
    "is",
    "mod",
    "dynamic",
    "table",
    "$",
    "#",
    "#\\",
    "..",
    "in",
    "$VAR",
    "A",
    "",
    "a b",
    "é",
    "→",
    "/*",
    "e",
    "pre",
    "post",
    "both",
    "two words",
    "xfy",
];

fn operators() -> Operators {
    use Specifier::{Fx, Fy, Xf, Xfx, Xfy, Yf};
    let mut operators = Operators::default().with_constraints();
    let added = [
        (500, Fy, "pre"),
        (200, Yf, "post"),
        (300, Fx, "both"),
        (700, Xfx, "both"),
        (100, Xf, "!"),
        (500, Xfy, "xfy"),
        (400, Xfx, "two words"),
        (9, Xf, "e"),
    ];
    for (priority, specifier, name) in added {
        operators.define(priority, specifier, name.into()).unwrap();
    }
    operators
}

fn terms() -> impl Strategy<Value = Term> {
    let name = || prop::sample::select(NAMES);
    let leaf = prop_oneof![
        6 => name().prop_map(Term::atom),
        2 => (-2..3_i64).prop_map(Term::Int),
        1 => (0..3_u32).prop_map(Term::Var),
        1 => any::<i128>().prop_map(|value| Term::from(IBig::from(value))),
        1 => any::<f64>().prop_map(Term::Float),
        1 => prop::collection::vec(any::<char>(), 0..3).prop_map(|text| Term::atom(&String::from_iter(text))),
        1 => prop::collection::vec(any::<char>(), 0..3).prop_map(|text| Term::string(String::from_iter(text))),
    ];
    leaf.prop_recursive(4, 12, 2, move |inner| {
        (name(), prop::collection::vec(inner, 1..3))
            .prop_map(|(name, arguments)| Term::compound(name, arguments))
    })
}

#[test]
fn what_is_written_reads_back() {
    let operators = operators();
    let compact = WriteOptions { numbervars: false, ..WriteOptions::WRITEQ };
    let outcome = seeded(10_000).run(&terms(), |term| {
        for options in [compact, WriteOptions::CANONICAL, WriteOptions::ANSWER, WriteOptions::PROOF] {
            let mut text = String::new();
            write_term(&mut text, &term, &operators, options, usize::MAX, &mut |out, number| {
                *out += &format!("_{number}")
            })
            .unwrap();
            let read = read_term(&text, &operators, DoubleQuotes::String).map(|parsed| parsed.term);
            prop_assert_eq!(read, Ok(term.renumbered().0), "{}", text);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn any_text_loads_or_is_refused_at_a_place() {
    const PIECES: &[&str] = &[
        "p",
        "X",
        "_",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        ",",
        "|",
        ". ",
        ". ",
        ".",
        "\n",
        " ",
        "'",
        "\"",
        "`",
        "\\",
        "0'",
        "0x",
        "1",
        "1.0e",
        "/*",
        "*/",
        "%",
        "%% ?- ",
        ":- ",
        ":- ",
        "-->",
        "=>",
        "?-",
        "-",
        "/",
        ":",
        "\\+",
        "!",
        "é",
        "‘",
        "\u{a0}",
        "\u{feff}",
        "dynamic ",
        "table ",
        "op(200, xf, p)",
        "module(m, [p/0])",
        "if(p)",
        "else",
        "include(p)",
        "call(X)",
        "p(X)",
        "p(X)",
        "[p]",
    ];
    let outcome = seeded(20_000).run(&prop::collection::vec(prop::sample::select(PIECES), 0..12), |pieces| {
        let files = vec![Source::new("p.pl", pieces.concat() + ".")];
        let diagnostics = match Program::from_sources(files.clone(), Some(Notation::Prolog), &files) {
            Ok(program) => program.warnings(),
            Err(error) => {
                prop_assert!(!error.diagnostics().is_empty());
                error.diagnostics().to_vec()
            }
        };
        prop_assert!(diagnostics.iter().all(|diagnostic| diagnostic.location.is_some()));
        Ok(())
    });
    outcome.unwrap();
}
