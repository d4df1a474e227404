//! The limits on time and memory, in each phase of a command.

use std::io::Read;

use serde_json::{Value, json};

use crate::folder::Folder;

const PROGRAM: &str = "
count(0) :- !.
count(N) :- M is N - 1, count(M).
twice(0, x) :- !.
twice(N, f(T, T)) :- M is N - 1, twice(M, T).
deep(N) :- M is N + 1, deep(M), count(0).
";

/// The first line of the messages of a command that must end with an error, in a process of 100 MB.
fn refusal(folder: &Folder, arguments: &str) -> String {
    let (messages, code) = folder.shell(&format!("ulimit -d 100000; hornbook {arguments} 2>&1 >/dev/null"));
    assert_eq!(code, 1, "{arguments}: {messages}");
    messages.lines().next().unwrap().to_owned()
}

#[test]
fn memory_is_bounded_while_loading() {
    let folder = Folder::new("memory-loading");
    let items = "1,".repeat(2_000_000);
    folder
        .write("facts.pl", "fact(a, b).\n".repeat(500_000))
        .write("including.pl", ":- include(facts).")
        .write("list.pl", format!("list([{items}1])."))
        .write("codes.pl", format!("codes(`{items}`)."))
        .write("list.py", format!("fact(list([{items}1]))"))
        .write("document.txt", format!("list([{items}1])"))
        .write("document.py", "facts_from('document.txt')")
        .write("loop.py", "for i in range(1000000):\n    fact(p(i, [i, i]))\n")
        .write("doubles.py", "a = [1]\nfor i in range(40):\n    a = [*a, *a]\n");
    let files = "facts.pl including.pl list.pl codes.pl list.py document.py loop.py doubles.py /dev/zero";
    for file in files.split(' ') {
        let message = refusal(&folder, &format!("{file} --max-memory 16"));
        assert_eq!(message, "error: the memory limit of 16 MiB was reached while loading", "{file}");
    }
}

#[test]
fn memory_is_bounded_for_input_answers_and_proofs() {
    let folder = Folder::new("memory-later");
    folder.write("p.pl", PROGRAM);
    assert_eq!(folder.shell("hornbook p.pl -g 'count(100000)' --proof > p.proof").1, 0);
    for (arguments, when) in [
        ("-g 'read(X)' < /dev/zero", "; the run was cut short"),
        ("-g 'numlist(1, 500000, L)'", "; the run was cut short"),
        ("-g 'twice(24, T)'", "; the run was cut short"),
        ("-g 'twice(20, T)' --json", "; the run was cut short"),
        ("-g 'count(100000)' --unused", "; the run was cut short"),
        ("-g 'count(100000)' --proof", " while writing the proof"),
        ("-g 'count(100000)' --check-proof p.proof", " while checking the proof"),
    ] {
        let message = refusal(&folder, &format!("p.pl --max-memory 16 {arguments}"));
        assert!(
            message.starts_with(&format!("error: the memory limit of 16 MiB was reached{when}")),
            "{message}"
        );
    }
}

#[test]
fn the_limit_of_the_system_is_reached_before_an_allocation_fails() {
    let folder = Folder::new("memory-system");
    folder.write("p.pl", PROGRAM).write("long.pl", format!("p :- {}a.", "a,".repeat(1_000_000)));
    for arguments in [
        "p.pl -g 'deep(0)'",
        "p.pl -g 'twice(21, T)' --json",
        "p.pl -g 'count(500000)' -c",
        "p.pl -g 'X = (true, X), call(X)'",
        "long.pl",
    ] {
        assert!(refusal(&folder, arguments).contains("the memory limit of"), "{arguments}");
    }
}

/// Runs with a standard input that never ends, and a standard output that is read only afterwards.
fn stalled(name: &str, arguments: &[&str]) -> (String, String) {
    let folder = Folder::new(name);
    let mut child =
        folder.write("p.pl", PROGRAM).hornbook(arguments).args(["--timeout", "0.5"]).spawn().unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    let (mut output, mut messages) = (String::new(), String::new());
    child.stdout.unwrap().read_to_string(&mut output).unwrap();
    child.stderr.unwrap().read_to_string(&mut messages).unwrap();
    assert!(messages.starts_with("error: the time limit of 0.5 s was reached"), "{messages}");
    (output, messages)
}

#[test]
fn time_runs_out_on_a_program_or_a_proof_that_never_ends() {
    for arguments in [&[][..], &["p.pl", "--check-proof", "-"]] {
        assert!(stalled("time-loading", arguments).1.contains("while loading"));
    }
}

#[test]
fn time_runs_out_while_waiting_for_input_and_leaves_whole_json() {
    let (output, messages) =
        stalled("time-input", &["p.pl", "-g", "true", "-g", "read(X)", "--json", "--stats"]);
    let answer = json!({ "text": "true", "bindings": {}, "pending": [] });
    assert_eq!(
        serde_json::from_str::<Value>(&output).unwrap(),
        json!({ "answers": [answer], "end": "limit" })
    );
    let statistics: Value = serde_json::from_str(messages.lines().last().unwrap()).unwrap();
    assert_eq!(statistics["answers"], 1);
}

#[test]
fn time_runs_out_while_nobody_reads_the_answers() {
    assert!(stalled("time-output", &["p.pl", "-g", "repeat"]).0.starts_with("repeat.\n"));
}

#[test]
fn a_long_line_of_input_keeps_its_characters() {
    let folder = Folder::new("long-line");
    folder.write("p.pl", "").write("line", "€".repeat(100_000));
    let goal = r"\+ \+ (read_line_to_codes(user_input, L), length(L, N), sort(L, S), print(N-S))";
    let (output, _) = folder.shell(&format!("hornbook p.pl -g '{goal}' < line"));
    assert_eq!(output.lines().next(), Some("100000-[8364]"));
}
