//! `--interactive` at a terminal, which util-linux's `script` provides.

#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::process::{Command, Stdio};

#[test]
fn keys_ask_for_more_recall_a_goal_and_stop_only_that_goal() {
    // The timeout ends the process if the test fails before it does.
    let command = format!("exec '{}' --interactive --timeout 120", env!("CARGO_BIN_EXE_hornbook"));
    let mut script = Command::new("script");
    script.args(["-qec", &command, "/dev/null"]).env("TERM", "xterm");
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keys, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut press = |typed: &str, awaited: &[&str]| {
        keys.write_all(typed.as_bytes()).unwrap();
        for text in awaited {
            let (mut shown, mut byte) = (Vec::new(), [0]);
            while !shown.ends_with(text.as_bytes()) {
                let read = screen.read_exact(&mut byte);
                assert!(read.is_ok(), "after {typed:?}, no {text:?} in {}", String::from_utf8_lossy(&shown));
                shown.push(byte[0]);
            }
        }
    };
    press("", &["?- "]);
    press("assertz(n(1)), between(1, 2, X).\r", &["X = 1"]);
    press(";", &["X = 2.", "?- "]);
    press("write(begun), nl, repeat, fail.\r", &["begun\r\n"]);
    press("\x03", &["Stopped", "?- "]);
    press("write(name), write(': '), read(X).\r", &["\x1b[Kname: "]);
    press("\x03", &["Stopped", "?- "]);
    press("\x1b[A\r", &["\x1b[Kname: "]);
    press("kim.\r", &["X = kim.", "?- "]);
    press("n(N).\r", &["N = 1.", "?- "]);
    press("\x04", &[]);
    assert!(child.wait().unwrap().success());
}
