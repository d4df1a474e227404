//! The ways in which a command ends early, in words and as exit codes.

use std::fmt::Write;
use std::io;
use std::time::Duration;

use hornbook::{Diagnostic, Error, Limit, Location, Query};
use unicode_width::UnicodeWidthStr;

use crate::memory;

/// What the command is doing.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Loading,
    Searching,
    WritingProof,
    CheckingProof,
}

pub enum Failure {
    Usage(String),
    Program(Error),
    /// A limit, and the recursion that reached it.
    Runaway(Limit, Box<Diagnostic>),
    Timeout(Duration),
    Interrupted,
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Program(error)
    }
}

impl Failure {
    pub fn of_search(query: &Query, error: Error) -> Failure {
        if let Error::Limit(limit) = error
            && let Some(recursion) = query.runaway(limit)
        {
            return Failure::Runaway(limit, Box::new(recursion));
        }
        Failure::Program(error)
    }

    /// The reader has what it wants, as with `| head`.
    fn is_closed_pipe(&self) -> bool {
        matches!(self, Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Failure::Interrupted => 130,
            _ if self.is_closed_pipe() => 0,
            _ => 1,
        }
    }

    /// The `end` of a JSON result.
    pub fn name(&self) -> &'static str {
        match self {
            Failure::Program(Error::Limit(_)) | Failure::Runaway(..) | Failure::Timeout(_) => "limit",
            Failure::Interrupted => "interrupted",
            _ => "error",
        }
    }

    /// Whole lines for standard error.
    pub fn message(&self, phase: Phase) -> String {
        const CUT_SHORT: &str = "the run was cut short, so there may be more answers";
        let when = match phase {
            Phase::Loading => " while loading".to_owned(),
            Phase::Searching => format!("; {CUT_SHORT}"),
            Phase::WritingProof => " while writing the proof".to_owned(),
            Phase::CheckingProof => " while checking the proof".to_owned(),
        };
        match self {
            _ if self.is_closed_pipe() => String::new(),
            Failure::Usage(problem) => format!("error: {problem}\n"),
            Failure::Output(error) => {
                format!("error: cannot write the output: {}\n", crate::files::reason(error))
            }
            Failure::Interrupted => format!("interrupted: {CUT_SHORT}\n"),
            Failure::Timeout(time) => format!(
                "error: the time limit of {} s was reached{when}\n  help: raise it with --timeout\n",
                time.as_secs_f64()
            ),
            Failure::Program(Error::Limit(limit)) => {
                format!("error: {limit}{when}\n  help: {}\n", remedy(*limit, phase))
            }
            Failure::Runaway(limit, recursion) => {
                Failure::Program(Error::Limit(*limit)).message(phase) + &render(recursion)
            }
            Failure::Program(error @ Error::Uncaught { term, diagnostic, .. })
                if !error.to_string().contains(term) =>
            {
                format!("{}  thrown: {term}\n", render(diagnostic))
            }
            Failure::Program(error) => error.diagnostics().iter().map(render).collect(),
        }
    }
}

fn remedy(limit: Limit, phase: Phase) -> &'static str {
    match limit {
        Limit::Inferences(_) => "raise it with --max-inferences",
        Limit::Depth(_) => "raise it with --max-depth",
        Limit::Iterations(_) => "raise it with --max-iterations",
        Limit::Memory(size) if Some(size) == memory::most_mb() => {
            "the system's limit on the memory of this process allows no more; see ulimit"
        }
        Limit::Memory(_) if phase != Phase::Searching => "raise it with --max-memory",
        Limit::Memory(_) => "look for a recursion that never ends, or raise it with --max-memory",
        Limit::ProofSize => "prove fewer answers at a time, with --limit or a narrower goal",
        _ => "ask a goal that does not show the large value",
    }
}

/// The message, its source line with the place marked, and its help.
pub fn render(diagnostic: &Diagnostic) -> String {
    let mut text = format!("{diagnostic}\n");
    text.extend(diagnostic.location.as_ref().map(excerpt));
    if let Some(help) = &diagnostic.help {
        let _ = writeln!(text, "  help: {help}");
    }
    text
}

/// The line of a place, with the place marked.
pub fn excerpt(Location { line, before, marked, after, .. }: &Location) -> String {
    let [before, marked, after] = [before, marked, after].map(|part| printable(part));
    let margin = " ".repeat(line.to_string().len());
    let (indent, carets) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
    format!("  {line} | {before}{marked}{after}\n  {margin} | {indent}{carets}\n")
}

/// A terminal would obey control characters, and give a tab a width of its own choosing.
pub fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(char::is_control, "\u{fffd}")
}
