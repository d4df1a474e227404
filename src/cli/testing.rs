//! `--test`: each result as it comes, and then their count.

use std::fmt::Write;

use hornbook::{Location, TestBound, TestProgress, TestResult, TestRun, TestStatus};
use serde_json::json;

use crate::arguments::Arguments;
use crate::console::Console;
use crate::failure::{Failure, excerpt, printable};
use crate::json;
use crate::pace::Pace;

const FUEL: u32 = 20_000;
const SHOWN_OUTPUT_LINES: usize = 10;

/// Says whether they pass. The count is printed however the run ends.
pub fn run(
    mut run: TestRun,
    arguments: &Arguments,
    console: &Console,
    pace: &mut Pace,
) -> Result<bool, Failure> {
    if arguments.json {
        console.print(r#"{"tests":["#);
    }
    let mut separator = "\n";
    let ending = loop {
        match run.advance(FUEL) {
            TestProgress::Result(result) if arguments.json => {
                console.print(&format!(
                    "{}{}",
                    std::mem::replace(&mut separator, ",\n"),
                    json::text(&result)
                ));
            }
            TestProgress::Result(result) => console.print(&in_words(&result, arguments)),
            TestProgress::Paused => {}
            _ => break Ok(run.summary().ok),
        }
        if let Err(failure) = pace.between_slices() {
            break Err(failure);
        }
    };
    let summary = run.summary();
    if arguments.json {
        let mut rest = json!(summary);
        rest["end"] = json!(ending.as_ref().map_or_else(Failure::name, |_| "finished"));
        console.print(&format!("\n],{}\n", &rest.to_string()[1..]));
    } else {
        let problem = summary.problem.as_ref().map(|problem| format!("error: {problem}\n"));
        console.print(&format!("{}{summary}\n", problem.unwrap_or_default()));
    }
    ending
}

/// Nothing, for a test that simply passed.
fn in_words(result: &TestResult, arguments: &Arguments) -> String {
    let place = |Location { file, line, .. }: &Location| format!("{file}:{line}: ");
    let place = result.location.as_ref().map(place).unwrap_or_default();
    let case = result.case.as_ref().map(|case| format!(" ({case})")).unwrap_or_default();
    let name = printable(&format!("{}:{}{case}", result.unit, result.name));
    let message = result.message.as_deref().map(printable);
    match (result.status, &message) {
        (TestStatus::Failed, None) => format!("{place}{name} failed\n{}", details(result, arguments)),
        (TestStatus::Failed, Some(why)) => {
            format!("{place}{name} failed: {why}\n{}", details(result, arguments))
        }
        (TestStatus::Skipped, Some(why)) => format!("{place}{name} was skipped: {why}\n"),
        (_, Some(remark)) => format!("{place}{name} passed, but {remark}\n"),
        (_, None) => String::new(),
    }
}

fn details(result: &TestResult, arguments: &Arguments) -> String {
    let mut text = result.failed_at.as_ref().map(excerpt).unwrap_or_default();
    let mut row = |label: &str, value: &str| _ = writeln!(text, "  {label:<9} {}", printable(value));
    if let (Some(expected), Some(got)) = (&result.expected, &result.got) {
        row("expected:", expected);
        row("got:", got);
    }
    for (number, line) in result.output.lines().take(SHOWN_OUTPUT_LINES + 1).enumerate() {
        row(if number == 0 { "output:" } else { "" }, if number < SHOWN_OUTPUT_LINES { line } else { "..." });
    }
    if let Some(option) = result.bound.and_then(option_for) {
        row("help:", &format!("look for a loop that never ends, or raise the bound with {option}"));
    }
    for (label, option, goal) in [("why not:", "--why-not", &result.why_not), ("why:", "--why", &result.why)]
    {
        if let Some(goal) = goal {
            row(label, &command(arguments, option, goal));
        }
    }
    text + "\n"
}

fn option_for(bound: TestBound) -> Option<&'static str> {
    match bound {
        TestBound::Inferences => Some("--max-inferences"),
        TestBound::Depth => Some("--max-depth"),
        TestBound::Memory => Some("--max-memory"),
        TestBound::Time => Some("--max-test-seconds"),
        _ => None,
    }
}

/// The command that asks about a goal of the same program.
fn command(arguments: &Arguments, option: &str, goal: &str) -> String {
    let mut words = vec!["hornbook".to_owned()];
    words.extend(arguments.files.iter().map(|file| quoted(&file.to_string_lossy())));
    if arguments.syntax.is_some() {
        words.push("--syntax prolog".to_owned());
    }
    for folder in &arguments.allow_read {
        words.push(format!("--allow-read {}", quoted(&folder.to_string_lossy())));
    }
    words.extend([option.to_owned(), quoted(goal)]);
    if !arguments.argv.is_empty() {
        words.push("--".to_owned());
        words.extend(arguments.argv.iter().map(|word| quoted(word)));
    }
    words.join(" ")
}

/// As one word of a POSIX shell.
fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || "_-./:".contains(it));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
