//! The lines that every explanation is made of. Text, trees and the page are all drawn from them.

use std::fmt::Write;

use kernel::program::Theory;
use kernel::syntax::Span;
use kernel::term::{Atom, Term};
use serde::Serialize;

use super::opening::Opening;
use super::wording::{fact_phrase, goal_text, total_text};
use crate::explain::words::Speaker;

/// What a line of an explanation says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NodeKind {
    /// A fact of the program, or a row of a table.
    Fact,
    /// A goal that holds by a rule, for the reasons under it.
    Rule,
    /// A negation that holds: its goal does not.
    Absent,
    /// A sum, a count or a list, with what it covers under it.
    Collection,
    /// Any other goal that holds.
    Holds,
    /// A goal that fails, for the reasons under it.
    Goal,
    /// A rule that was tried.
    Clause,
    /// A test that is false.
    Test,
    /// A constraint that cannot hold.
    Constraint,
    /// A fact that is not there.
    Missing,
    /// A clause whose head does not match.
    Head,
    /// A negation that fails: its goal holds.
    Negation,
    Error,
    /// A fact that almost fits.
    Near,
    Note,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub depth: usize,
    pub kind: NodeKind,
    /// Empty for a clause, a note or a total.
    pub goal: String,
    /// Reads on from the goal.
    pub sentence: String,
    pub span: Option<Span>,
}

impl Node {
    pub fn text(&self) -> String {
        if self.goal.is_empty() { self.sentence.clone() } else { format!("{} {}", self.goal, self.sentence) }
    }

    /// `None` unless it is written in one of the program's files.
    pub fn file_and_line<'t>(&self, theory: &'t Theory) -> Option<(&'t str, u32)> {
        let span = self.span?;
        let source = span.file.among(&theory.sources)?;
        Some((&source.name, source.position(span.start).line))
    }

    /// As a line for a terminal.
    pub(super) fn write(&self, theory: &Theory, text: &mut String) {
        let _ = write!(text, "{}{}", "  ".repeat(self.depth), self.text());
        if let Some((file, line)) = self.file_and_line(theory) {
            let _ = write!(text, "  [{file}:{line}]");
        }
        text.push('\n');
    }
}

/// A node of an explanation that is still being written.
#[derive(Clone)]
pub struct Line {
    pub node: Node,
    /// A search that would say more about it.
    pub opening: Option<Opening>,
    /// Lines with the same identity have the same lines under them.
    pub identity: Option<u64>,
    /// The name of the rule by which it holds, if that has one.
    pub rule: Option<String>,
    /// Of a fact.
    pub predicate: Option<Atom>,
    /// What a near miss has in place of what was wanted.
    pub difference: Option<String>,
}

impl Line {
    pub fn new(depth: usize, kind: NodeKind, goal: String, sentence: String, span: Option<Span>) -> Line {
        Line {
            node: Node { depth, kind, goal, sentence, span },
            opening: None,
            identity: None,
            rule: None,
            predicate: None,
            difference: None,
        }
    }

    pub fn fact(theory: &Theory, depth: usize, fact: &Term, span: Option<Span>) -> Line {
        let goal = goal_text(&mut Speaker::new(theory), fact, None);
        let line = Line::new(depth, NodeKind::Fact, goal, format!("is {}.", fact_phrase(theory, span)), span);
        Line { predicate: fact.callable().map(|(name, _)| name), ..line }
    }

    pub fn collection(speaker: &mut Speaker, depth: usize, goal: &Term, span: Option<Span>) -> Line {
        let (goal, sentence) = match total_text(speaker, goal, span) {
            Some(total) => (String::new(), total + "."),
            None => (goal_text(speaker, goal, span), "holds.".to_owned()),
        };
        Line::new(depth, NodeKind::Collection, goal, sentence, span)
    }

    pub fn note(depth: usize, sentence: impl Into<String>) -> Line {
        Line::new(depth, NodeKind::Note, String::new(), sentence.into(), None)
    }

    pub fn opened_by(self, opening: Opening) -> Line {
        Line { opening: Some(opening), ..self }
    }

    pub fn saying(mut self, sentence: impl Into<String>) -> Line {
        self.node.sentence = sentence.into();
        self
    }

    /// With a further clause at the end of its sentence.
    pub fn adding(self, clause: &str) -> Line {
        let sentence = format!("{}, {clause}.", self.node.sentence.trim_end_matches('.'));
        self.saying(sentence)
    }

    pub fn indented(mut self, levels: usize) -> Line {
        self.node.depth += levels;
        self
    }
}
