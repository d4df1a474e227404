//! What a snapshot cannot show: pipes, signals, timing of output, and files that are not plain UTF-8.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStdout, Command};

use serde_json::{Value, json};

use crate::folder::Folder;

const ENDLESS: &str = "
first(1).
first(_) :- repeat, fail.
chatter :- repeat, write(again), nl, fail.
ask(X) :- write('Name? '), read(X).
";

fn start(name: &str, arguments: &[&str]) -> (Child, BufReader<ChildStdout>) {
    let folder = Folder::new(name);
    // The timeout ends the process if the test fails before it does.
    let mut command = folder.write("endless.pl", ENDLESS).hornbook(&["endless.pl", "--timeout", "60"]);
    let mut child = command.args(arguments).spawn().unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    (child, output)
}

fn read_through(output: &mut impl BufRead, last: u8) -> String {
    let mut bytes = Vec::new();
    output.read_until(last, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn press_ctrl_c(child: &Child) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
}

fn ending(child: Child) -> (Option<i32>, String) {
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn an_answer_is_printed_while_the_search_goes_on_and_ctrl_c_says_so() {
    let (child, mut output) = start("ctrl-c", &["-g", "first(X)"]);
    assert_eq!(read_through(&mut output, b'\n'), "first(1).\n");
    press_ctrl_c(&child);
    let message = "interrupted: the run was cut short, so there may be more answers\n";
    assert_eq!(ending(child), (Some(130), message.into()));
}

#[test]
fn ctrl_c_leaves_whole_json() {
    let (child, mut output) = start("ctrl-c-json", &["-g", "first(X)", "--json"]);
    let mut text = read_through(&mut output, b']');
    press_ctrl_c(&child);
    output.read_to_string(&mut text).unwrap();
    let answer = json!({ "text": "first(1)", "bindings": { "X": 1 }, "pending": [] });
    assert_eq!(
        serde_json::from_str::<Value>(&text).unwrap(),
        json!({ "answers": [answer], "end": "interrupted" })
    );
    assert_eq!(ending(child).0, Some(130));
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    for goal in ["between(1, inf, X)", "chatter"] {
        let (child, mut output) = start("closed-pipe", &["-g", goal]);
        assert!(!read_through(&mut output, b'\n').is_empty());
        drop(output);
        assert_eq!(ending(child), (Some(0), String::new()), "{goal}");
    }
}

#[test]
fn a_prompt_is_shown_before_the_program_waits_for_input() {
    let (mut child, mut output) = start("prompt", &["-g", "ask(X)"]);
    assert_eq!(read_through(&mut output, b' '), "Name? ");
    child.stdin.take().unwrap().write_all(b"ada.\n").unwrap();
    assert_eq!(read_through(&mut output, b'.'), "\nask(ada).");
    assert_eq!(ending(child).0, Some(0));
}

#[test]
fn ctrl_c_ends_a_program_that_waits_for_input() {
    let (mut child, mut output) = start("ctrl-c-prompt", &["-g", "ask(X)"]);
    let _open = child.stdin.take();
    read_through(&mut output, b' ');
    press_ctrl_c(&child);
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn statistics_are_the_last_line_even_after_an_error() {
    let (child, _output) = start("stats", &["-g", "first(X)", "--stats", "--max-inferences", "5000"]);
    let (code, messages) = ending(child);
    let statistics: Value = serde_json::from_str(messages.lines().last().unwrap()).unwrap();
    assert_eq!((code, &statistics["answers"], &statistics["choices"]), (Some(1), &json!(1), &json!(0)));
    assert!(statistics["inferences"].as_u64().unwrap() >= 5000);
    assert!(statistics["solve_ms"].as_f64().unwrap() > 0.0);
}

#[test]
fn programs_and_proofs_may_be_saved_as_utf16() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let folder = Folder::new("utf16");
    folder.write("city.pl", utf16("city('Liège').\n?- city(C).\n"));
    assert_eq!(folder.terminal("hornbook city.pl"), ("city('Liège').\n".into(), 0));
    folder.write("city.proof", utf16(&folder.shell("hornbook city.pl --proof").0));
    let (report, code) = folder.terminal("hornbook city.pl --check-proof city.proof");
    assert!(code == 0 && report.ends_with("verdict(checked).\n"), "{report}");
}

#[test]
fn json_holds_a_term_of_any_depth() {
    let folder = Folder::new("deep-json");
    folder.write("deep.pl", "deep(0, z) :- !.\ndeep(N, s(P)) :- M is N - 1, deep(M, P).\n");
    let (text, code) = folder.shell("hornbook deep.pl --json -g 'deep(200000, P)'");
    assert_eq!((code, text.matches(r#""name":"s""#).count()), (0, 200_000));
}

#[test]
fn input_is_read_as_people_save_it() {
    let folder = Folder::new("input-encodings");
    folder.write("p.pl", "line(L) :- read_line_to_string(user_input, L).");
    let read = |bytes: &[u8]| folder.write("input", bytes).shell("hornbook p.pl -g 'line(L)' < input 2>&1").0;
    assert_eq!(read(b"\xef\xbb\xbfcaf\xc3\xa9\n"), "line(\"café\").\n");
    let guessed = read(b"caf\xe9\n");
    assert!(guessed.contains("windows-1252") && guessed.ends_with("line(\"café\").\n"), "{guessed}");
    let all = |bytes: &[u8]| {
        folder.write("input", bytes).shell("hornbook p.pl -g 'line(A), line(B)' < input 2>&1").0
    };
    assert_eq!(all(b"\xff\xfea\0\n\0\xe9\0\n\0"), "line(\"a\"), line(\"é\").\n");
    let mixed = all(b"\xef\xbb\xbf\xc3\xa9\ncaf\xe9\n");
    assert!(mixed.contains("windows-1252") && mixed.ends_with("line(\"é\"), line(\"café\").\n"), "{mixed}");
    assert!(all(b"\xef\xbb\xbfcaf\xe9\n").contains("U+FFFD"));
}

#[test]
fn unused_prolog_clauses_are_printed_as_terms() {
    let folder = Folder::new("unused-prolog");
    folder.write("p.pl", "a.\nb.\nmain :- fail.\n:- initialization(main, main).\n?- a.");
    assert_eq!(folder.shell("hornbook p.pl --unused").0, "unused(line(2), b).\n");
}

#[test]
fn no_status_but_zero_passes_for_success() {
    let folder = Folder::new("halt-status");
    for status in ["256", "4294967296"] {
        assert_eq!(folder.write("p.pl", "").shell(&format!("hornbook p.pl -g 'halt({status})'")).1, 1);
    }
}

#[test]
fn words_after_two_dashes_are_the_arguments_of_the_program() {
    let folder = Folder::new("argv");
    folder.write("p.pl", ":- initialization(main, main).\nmain(Words) :- writeq(Words).");
    assert_eq!(folder.shell("hornbook p.pl -- --all 1").0, "['--all','1']");
    assert_eq!(folder.shell("hornbook -- p.pl").0, "[]");
    let unit = "begin_tests(u).\ntest(t, condition(current_prolog_flag(argv, ['--all'|_]))).";
    folder.write("t.plt", format!(":- {unit}"));
    assert_eq!(folder.shell("hornbook t.plt --test").1, 1);
    assert_eq!(folder.shell("hornbook t.plt --test -- --all").1, 0);
}
