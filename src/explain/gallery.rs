//! The examples, each read from the comment that heads its file.
//!
//! The header ends at the first blank line. Its first line is the title. Then come `Question:`,
//! paragraphs of explanation, `Try:` with its `- ` items, `Goal:` and `Tags:`.

use kernel::syntax::Notation;
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Example {
    pub name: &'static str,
    pub title: String,
    pub question: String,
    pub explanation: Vec<String>,
    pub suggestions: Vec<Suggestion>,
    pub tags: Vec<String>,
    pub notation: Notation,
    /// The file without its header.
    pub program: &'static str,
    pub goal: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Suggestion {
    pub text: String,
    /// The code that the text starts with, if it does.
    pub goal: Option<String>,
}

macro_rules! files {
    ($($file:literal,)*) => { &[$(($file, include_str!(concat!("../../examples/", $file)))),*] };
}

const FILES: &[(&str, &str)] = files! {
    "queens.py",
    "constraint-queens.pl",
    "permutation-queens.pl",
    "binary-queens.pl",
    "search-strategies.pl",
    "constant-width.pl",
    "figure-construction.pl",
    "family.py",
    "lending-library.py",
    "access-policy.py",
    "witnesses.py",
    "double-booking.py",
    "merge-sort.pl",
    "hanoi.py",
    "map-colouring.py",
    "river-crossing.pl",
    "zebra.pl",
    "sentences.pl",
    "calculator.pl",
    "ferries.pl",
    "edit-distance.pl",
    "sudoku.pl",
    "send-more-money.py",
    "magic-square.pl",
    "knapsack.pl",
    "type-inference.py",
    "fibonacci.py",
};

/// In gallery order. The first is the one that the page opens with.
pub fn examples() -> Vec<Example> {
    FILES.iter().map(|(file, text)| read(file, text)).collect()
}

fn read(file: &'static str, text: &'static str) -> Example {
    let (name, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let (header, program) = text.split_once("\n\n").unwrap_or(("", text));
    let mut paragraphs = paragraphs(header).into_iter();
    let mut example = Example {
        name,
        title: paragraphs.next().unwrap_or_default(),
        question: String::new(),
        explanation: Vec::new(),
        suggestions: Vec::new(),
        tags: Vec::new(),
        notation: if extension == "py" { Notation::Rules } else { Notation::Prolog },
        program,
        goal: String::new(),
    };
    for paragraph in paragraphs {
        match paragraph.split_once(' ').unwrap_or((&paragraph, "")) {
            ("Question:", question) => example.question = question.to_owned(),
            ("Goal:", goal) => example.goal = goal.to_owned(),
            ("Tags:", tags) => example.tags = tags.split(", ").map(str::to_owned).collect(),
            ("Try:", _) => {}
            ("-", text) => {
                let goal = text.strip_prefix('`').and_then(|rest| rest.split('`').next()).map(str::to_owned);
                example.suggestions.push(Suggestion { text: text.to_owned(), goal });
            }
            _ => example.explanation.push(paragraph),
        }
    }
    example
}

fn paragraphs(header: &str) -> Vec<String> {
    let mut paragraphs = vec![String::new()];
    for line in header.lines().map(|line| line.trim_start_matches(['#', '%']).trim()) {
        let opens = ["- ", "Question:", "Try:", "Goal:", "Tags:"].iter().any(|start| line.starts_with(start));
        match paragraphs.last_mut() {
            Some(open) if !opens && !line.is_empty() && !open.is_empty() => *open += &format!(" {line}"),
            _ => paragraphs.push(line.to_owned()),
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}
