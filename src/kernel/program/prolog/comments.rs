//! The goals that comments supply: `%% ?- Goal.`, `%% goal: Goal`, and the `<examples>` block of SWISH.

use std::ops::Range;

use super::Loader;
use crate::syntax::prolog::Reader;
use crate::syntax::{Diagnostic, FileId};

const LINE_MARKS: [&str; 2] = ["%% ?-", "%% goal:"];
const EXAMPLES: &str = "<examples>";

/// The last byte of the line's break, which is LF, CR LF or CR.
fn line_end(text: &str, from: usize) -> usize {
    let end = text[from..].find(['\n', '\r']).map_or(text.len(), |length| from + length);
    end + usize::from(text[end..].starts_with("\r\n"))
}

/// Where the goal begins, if a mark stands at `at`.
fn after_mark(text: &str, at: usize) -> Option<usize> {
    LINE_MARKS.iter().find(|mark| text[at..].starts_with(**mark)).map(|mark| at + mark.len())
}

impl Loader<'_> {
    /// Finds the goals in `text`, which from `at` on is nothing but comments and spaces.
    pub(super) fn comment_queries(&mut self, text: &str, mut at: usize, file: FileId) {
        let mut block_end = 0;
        while let Some(found) = text[at..].find(['%', '/']).filter(|_| self.is_active()) {
            at += found;
            if let Some(goal) = after_mark(text, at) {
                at = self.line_query(text, goal, file);
            } else if at >= block_end && text[at..].starts_with("/*") {
                block_end = text[at + 2..].find("*/").map_or(text.len(), |length| at + 2 + length);
                let inside = text[at + 2..block_end].trim_start_matches('*').trim_start();
                at += 2;
                if let Some(examples) = inside.strip_prefix(EXAMPLES) {
                    self.examples(text, block_end - examples.len()..block_end, file);
                    at = block_end;
                }
            } else {
                // No block begins in the rest of a `%` comment.
                if at >= block_end && text[at..].starts_with('%') {
                    block_end = line_end(text, at);
                }
                at += 1;
            }
        }
    }

    /// A goal that does not read alone may go on over the `%` lines below it. Gives the end of its last line.
    fn line_query(&mut self, text: &str, start: usize, file: FileId) -> usize {
        let end = line_end(text, start);
        let Err(error) = self.comment_query(&text[..end], start, file) else { return end };
        let (mut joined, mut last) = (text[start..end].to_owned(), end);
        while !joined.trim_end().ends_with('.') && last < text.len() {
            let line = &text[last + 1..line_end(text, last + 1)];
            let comment = line.trim_start();
            if !comment.starts_with('%') || LINE_MARKS.iter().any(|mark| line.contains(mark)) {
                break;
            }
            // The marks become spaces, so every character keeps its place.
            let words = comment.trim_start_matches('%');
            joined = joined + "\n" + &" ".repeat(line.len() - words.len()) + words;
            last += 1 + line.len();
        }
        let known = self.queries.len();
        if last > end && self.comment_query(&joined, 0, file).is_ok() {
            for (_, query) in &mut self.queries[known..] {
                query.span.start += start as u32;
                query.span.end += start as u32;
            }
            return last;
        }
        self.skip_query(error);
        end
    }

    /// Each `?-` that begins a line, or follows a goal, begins a goal. Anything else is prose.
    fn examples(&mut self, text: &str, block: Range<usize>, file: FileId) {
        let (text, mut starts, mut at) = (&text[..block.end], Vec::new(), block.start);
        while at < block.end {
            let end = line_end(text, at);
            let line = text[at..end].trim_start().trim_start_matches('*').trim_start();
            starts.extend(line.starts_with("?-").then(|| end - line.len()));
            at = end + 1;
        }
        for (index, &start) in starts.iter().enumerate() {
            let (text, mut at) = (&text[..starts.get(index + 1).copied().unwrap_or(block.end)], start);
            let text = text.trim_end_matches(|last: char| last == '*' || last.is_whitespace());
            while let Some(rest) = text[at..].trim_start_matches([' ', '\t']).strip_prefix("?-") {
                let goal = text.len() - rest.len();
                // Without its dot, a goal ends with its line.
                let read = self.comment_query(text, goal, file).or_else(|error| {
                    self.comment_query(&text[..line_end(text, goal)], goal, file).map_err(|_| error)
                });
                match read {
                    Ok(end) => at = end,
                    Err(error) => {
                        self.skip_query(error);
                        break;
                    }
                }
            }
        }
    }

    /// Adds the goal that begins at `start`, if there is one, and gives its end.
    fn comment_query(&mut self, text: &str, start: usize, file: FileId) -> Result<usize, Diagnostic> {
        let mut reader = Reader::new(text, file);
        reader.optional_dot = true;
        reader.seek(start);
        if let Some(mut parsed) = self.read_next(&mut reader).transpose()? {
            if let Some(("?-", [goal])) = parsed.term.parts() {
                parsed.term = goal.clone();
            }
            if parsed.term.callable().is_none() {
                return Err(Diagnostic::error("a goal is a name, with or without arguments", parsed.span));
            }
            self.queries.push((self.module, parsed));
        }
        Ok(reader.offset())
    }

    fn skip_query(&mut self, error: Diagnostic) {
        self.theory
            .warnings
            .push(Diagnostic::warning(format!("this query is skipped: {}", error.message), error.span));
    }
}
