use hornbook::playground::{Cursor, Editor, OpenedFile, Text, Workspace};

use crate::{prolog, run};

/// The first file is the main one.
fn files(texts: &[(&str, &str)]) -> Workspace {
    let opened = |(name, text): &(&str, &str)| OpenedFile { name: (*name).into(), text: (*text).into() };
    Workspace {
        main: texts[0].0.into(),
        files: texts[1..].iter().map(opened).collect(),
        ..prolog(texts[0].1)
    }
}

#[test]
fn modules_may_import_the_main_file() {
    let workspace = files(&[
        ("even.pl", ":- module(even, [even/1]).\n:- use_module(odd).\neven(0).\neven(s(N)) :- odd(N)."),
        ("odd.pl", ":- module(odd, [odd/1]).\n:- use_module(even).\nodd(s(N)) :- even(N)."),
    ]);
    assert_eq!(Editor::default().diagnose(&workspace, ""), []);
    assert_eq!(run(&workspace, "even(s(s(0)))", 2).progress().answers, 1);
}

#[test]
fn a_definition_is_found_from_any_file() {
    let workspace = files(&[("Main.pl", ":- include(more).\nbase(1)."), ("more.pl", "top(X) :- base(X).")]);
    let cursor = Cursor { file: Some("more.pl".into()), offset: 11 };
    let place = Editor::default().definition(&workspace, cursor).unwrap();
    assert_eq!((place.text, place.file.as_str(), place.line), (Text::Program, "Main.pl", 2));
}

#[test]
fn a_file_is_needed_only_if_it_is_loaded_or_named() {
    let workspace = files(&[
        ("main.pl", ":- include(staff).\n% consult('pay.pl')\npaid(pay).\nall(E) :- include(pay, [], E)."),
        ("staff.pl", "person(ada)."),
        ("pay.pl", ":- include(rates)."),
        ("rates.pl", "rate(1)."),
        ("notes.txt", "hello"),
    ]);
    let needed = |goal: &str| workspace.needed_files(&[goal.to_owned()]);
    assert_eq!(needed("paid(pay) % consult(pay)"), ["staff.pl"]);
    assert_eq!(needed("open('notes.txt', read, S)"), ["staff.pl", "notes.txt"]);
    for goal in ["consult(pay)", "true, ensure_loaded(['pay.pl'])"] {
        assert_eq!(needed(goal), ["staff.pl", "pay.pl", "rates.pl"], "{goal}");
    }
}
