//! Reads the examples in a Markdown page.
//!
//! A fenced block whose first line is a comment with a file name (`% family.pl`, `# family.py`) is that
//! file. A `console` block holds `$ ` lines, each followed by its output, in which a line `...` stands
//! for any lines.

use std::ops::Range;

pub enum Block {
    File { name: String, text: String },
    Console(Vec<Exchange>),
}

pub struct Exchange {
    pub command: String,
    pub output: Vec<String>,
    /// The lines of the page that hold the output, from 0.
    pub lines: Range<usize>,
}

pub fn blocks(page: &str) -> Vec<Block> {
    let mut found = Vec::new();
    let mut lines = page.lines().enumerate();
    while let Some((_, line)) = lines.next() {
        let Some(language) = line.strip_prefix("```") else { continue };
        let body: Vec<_> = lines.by_ref().take_while(|(_, line)| *line != "```").collect();
        if language == "console" {
            found.push(Block::Console(exchanges(&body)));
        } else if let Some(name) = body.first().and_then(|(_, line)| file_name(line)) {
            let text = body.iter().flat_map(|(_, line)| [line, "\n"]).collect();
            found.push(Block::File { name: name.into(), text });
        }
    }
    found
}

fn file_name(line: &str) -> Option<&str> {
    let (comment, name) = line.split_once(' ')?;
    (["%", "#", "//"].contains(&comment) && name.contains('.') && !name.ends_with('.') && !name.contains(' '))
        .then_some(name)
}

fn exchanges(body: &[(usize, &str)]) -> Vec<Exchange> {
    let mut found: Vec<Exchange> = Vec::new();
    for &(number, line) in body {
        if let Some(command) = line.strip_prefix("$ ") {
            found.push(Exchange {
                command: command.into(),
                output: Vec::new(),
                lines: number + 1..number + 1,
            });
        } else if let Some(last) = found.last_mut() {
            last.output.push(line.into());
            last.lines.end += 1;
        }
    }
    found
}

impl Exchange {
    pub fn matches(&self, printed: &str) -> bool {
        let mut expected: Vec<_> = self.output.iter().map(|line| line.trim_end()).collect();
        while expected.pop_if(|line| line.is_empty()).is_some() {}
        matches(&expected, &printed.trim_end().lines().map(str::trim_end).collect::<Vec<_>>())
    }
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected.iter().position(|line| *line == "...") {
        None => expected == printed,
        Some(gap) => {
            printed.starts_with(&expected[..gap])
                && (gap..=printed.len()).any(|rest| matches(&expected[gap + 1..], &printed[rest..]))
        }
    }
}

#[test]
fn dots_stand_for_any_lines_and_nothing_else_does() {
    assert!(matches(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(matches(&["a", "...", "d"], &["a", "d"]));
    assert!(!matches(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a"], &["a", "b"]));
    assert!(!matches(&["a", "...", "a"], &["a"]));
}
