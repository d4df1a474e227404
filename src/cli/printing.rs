//! Answers as the command prints them.

use hornbook::playground::drawing;
use hornbook::{Answer, Error, Notation};

use crate::console::Console;

/// One term on a line of its own, so that the output reads back as a document.
pub fn print_term(console: &Console, notation: Notation, text: &str) {
    let mut streams = console.lock();
    streams.end_line();
    streams.print(text);
    streams.print(ending_of(notation, text));
}

pub fn ending_of(notation: Notation, text: &str) -> &'static str {
    match notation {
        Notation::Rules => "\n",
        // A dot would join a symbol before it into one atom.
        Notation::Prolog if text.ends_with(|last| "+-*/\\^<>=~:.?@#&$".contains(last)) => " .\n",
        Notation::Prolog => ".\n",
    }
}

pub fn print_false(console: &Console, notation: Notation) {
    print_term(console, notation, "false");
}

/// Prints an answer's picture and its equations, and gives those. Their line is left open.
pub fn begin_answer(console: &Console, answer: &Answer, draws: bool) -> Result<String, Error> {
    let (equations, picture) = (answer.equations()?, draws.then(|| drawing(answer)).flatten());
    let mut streams = console.lock();
    streams.end_line();
    streams.print(&picture.unwrap_or_default());
    streams.print(&equations);
    Ok(equations)
}

/// An exit code has only eight bits, and 256 must not pass for success.
pub fn halt_code(status: i32) -> u8 {
    if status != 0 && status as u8 == 0 { 1 } else { status as u8 }
}
