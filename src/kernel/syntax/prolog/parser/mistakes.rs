//! Syntax errors, with the likely mistake behind each.

use super::{Parser, starts_term};
use crate::syntax::prolog::characters::{is_alphanumeric, starts_variable};
use crate::syntax::prolog::lexer::{Kind, Lexer};
use crate::syntax::{Diagnostic, Span};
use crate::term::Atom;

/// Goals that often share no variable with the rest of their clause, and are never a program's facts.
const COMMANDS: [&str; 10] =
    ["write", "writeln", "print", "format", "read", "assert", "assertz", "retract", "retractall", "forall"];

impl Parser<'_, '_> {
    pub(super) fn unexpected(&self, expected: &str) -> Box<Diagnostic> {
        let end = self.previous_end;
        let gap = Span { start: end, end: self.token.span.start, ..self.token.span };
        if let Some(error) = self.absent_notation() {
            return Box::new(error);
        }
        let found: String = self.token_text().chars().take(30).collect();
        let mut error = match self.token.kind {
            Kind::EndOfText => {
                Diagnostic::error(format!("expected {expected}, but the text ends"), self.span_from(end))
            }
            Kind::Name(name) if self.operators.infix(name).is_some() => {
                Diagnostic::error(format!("operator priority clash at `{found}`"), self.token.span)
                    .with_help("add parentheses")
            }
            _ => Diagnostic::error(format!("expected {expected}, but found `{found}`"), self.token.span),
        };
        let follows_term = expected != "a term";
        let last = self.work.operands.last().filter(|_| follows_term).map(|(term, _)| term);
        let between = self.lexer.text.get(gap.start as usize..gap.end as usize).unwrap_or_default();
        if follows_term && self.work.frames.is_empty() && self.begins_afresh(between) {
            error = self.unfinished_line(between);
        } else if let Some(start) = self.foreign_comment() {
            error = error.with_help("a comment starts with `%`").with_fix(start, "%");
        } else if let Some(meant) = mistaken_operator(&found).filter(|_| follows_term) {
            error = error.with_help(format!("Prolog writes `{meant}`")).with_fix(self.token.span, meant);
        } else if self.at(b'(') && self.is_adjacent() && self.follows_variable() {
            error =
                error.with_help("a predicate's name starts with a small letter; `call/N` calls a variable");
        } else if self.at(b'(') && last.is_some() && !between.contains('\n') && !between.is_empty() {
            error = error.with_help("no space may stand between a name and its `(`").with_fix(gap, "");
        } else if found == "!" && self.lexer.byte(0) == Some(b'=') {
            error = error.with_help("Prolog writes `\\=` for terms and `=\\=` for numbers");
        } else if found == "." && matches!(self.token.kind, Kind::Name(_)) {
            error = error.with_help("the dot that ends a clause needs a space or a new line after it");
        } else if follows_term && starts_term(&self.token.kind) && error.help.is_none() {
            error = error.with_help("a comma or an operator may be missing before it");
        }
        Box::new(error)
    }

    /// Whether the text ends, or a new line starts with what cannot go on from the last. An editor indents
    /// after a clause that lacks its dot, so indentation does not tell.
    fn begins_afresh(&self, between: &str) -> bool {
        let starts_clause = match self.token.kind {
            Kind::Name(name) if self.operators.infix(name).is_some() => matches!(name.name(), ":-" | "?-"),
            _ => starts_term(&self.token.kind) && !self.at(b'('),
        };
        self.token.kind == Kind::EndOfText
            || between.ends_with('\n')
            || (between.contains('\n') && starts_clause && self.foreign_comment().is_none())
    }

    /// A line that lacks its last `.`, `,` or `:-`. What stands on either side of the break tells which.
    fn unfinished_line(&self, between: &str) -> Diagnostic {
        let place = self.span_from(self.previous_end);
        let start = self.work.operands.first().map_or(self.previous_end, |(_, span)| span.start);
        let before = Outline::of(self.lexer, start, self.previous_end);
        let after = Outline::of(self.lexer, self.token.span.start, u32::MAX);
        let is_apart = self.token.kind == Kind::EndOfText
            || between.ends_with('\n')
            || between.split('\n').skip(1).filter(|line| line.trim().is_empty()).count() > 1
            || after.has_neck;
        let shares_variable = after.variables.iter().any(|name| before.variables.contains(name));
        let is_goal = after.name.is_some_and(|name| COMMANDS.contains(&name.name()));
        let (mark, help) = match before.has_neck {
            _ if is_apart => (".", "each clause ends with a full stop"),
            true if shares_variable || is_goal || !after.has_arguments => {
                (",", "a comma stands between two goals, and a full stop after the last")
            }
            false if shares_variable && after.name != before.name => {
                (" :-", "`:-` stands between the head of a rule and its goals")
            }
            _ => (".", "each clause ends with a full stop"),
        };
        let message = match mark {
            " :-" => "expected a `.` to end the clause, or `:-`",
            _ => "expected a `.` to end the clause, or a `,`",
        };
        Diagnostic::error(message, place).with_help(help).with_fix(place, mark)
    }

    /// The dicts and quasi quotations of SWI-Prolog are named, since they are no mistake there.
    fn absent_notation(&self) -> Option<Diagnostic> {
        let (before, text) = (&self.lexer.text[..self.previous_end as usize], self.token_text());
        let after = &self.lexer.text[self.token.span.end as usize..];
        if text == "|" && self.is_adjacent() && before.ends_with('{') {
            return Some(Diagnostic::error("quasi quotations are not available", self.token.span));
        }
        let after_key = after.trim_start().trim_start_matches(|next| is_alphanumeric(next) || next == '\'');
        let is_dict = match text {
            "{" if self.is_adjacent() && before.ends_with(is_alphanumeric) => {
                after.trim_start().starts_with('}') || after_key.trim_start().starts_with(':')
            }
            "." => self.is_adjacent() && self.follows_variable() && after.starts_with(is_alphanumeric),
            _ => matches!(text, ":<" | ">:<"),
        };
        let mut help = "use a list of Key-Value pairs, library(assoc) or library(record)".to_owned();
        if text == "." {
            help += "; a dot that ends a clause needs a space or a new line after it";
        }
        is_dict.then(|| Diagnostic::error("dicts are not available", self.token.span).with_help(help))
    }

    /// The `//` or `#` that the line of the next token starts with.
    fn foreign_comment(&self) -> Option<Span> {
        let before = &self.lexer.text[..self.token.span.end as usize];
        let line = before[before.rfind('\n').map_or(0, |newline| newline + 1)..].trim_start();
        let start = before.len() - line.len();
        let mark = ["//", "#"].into_iter().find(|mark| line.starts_with(mark))?;
        Some(self.lexer.span(start, start + mark.len()))
    }

    fn follows_variable(&self) -> bool {
        let before = &self.lexer.text[..self.previous_end as usize];
        let word = before.rsplit(|character| !is_alphanumeric(character)).next();
        word.is_some_and(|word| word.starts_with(starts_variable))
    }
}

/// What the first tokens of a stretch of text show, up to the end of its clause.
#[derive(Default)]
struct Outline<'a> {
    /// Of its first token.
    name: Option<Atom>,
    has_arguments: bool,
    has_neck: bool,
    variables: Vec<&'a str>,
}

impl<'a> Outline<'a> {
    const MAX_TOKENS: usize = 200;

    fn of(lexer: &Lexer<'a>, start: u32, end: u32) -> Outline<'a> {
        let (mut lexer, mut outline) = (*lexer, Outline::default());
        lexer.offset = start as usize;
        for index in 0..Outline::MAX_TOKENS {
            let Ok(token) = lexer.token() else { break };
            let text = &lexer.text[token.span.start as usize..token.span.end as usize];
            match token.kind {
                Kind::End | Kind::EndOfText => break,
                _ if token.span.start >= end => break,
                Kind::Name(_) if matches!(text, ":-" | "?-" | "-->" | "=>") => outline.has_neck = true,
                Kind::Name(name) if index == 0 => outline.name = Some(name),
                _ if text == "(" && index == 1 => outline.has_arguments = true,
                _ if text.starts_with(starts_variable) && text != "_" => outline.variables.push(text),
                _ => {}
            }
        }
        outline
    }
}

/// The Prolog for an operator of other languages.
fn mistaken_operator(text: &str) -> Option<&'static str> {
    match text {
        "<=" | "≤" => Some("=<"),
        "≥" => Some(">="),
        "/=" | "<>" | "≠" => Some("\\="),
        "&&" => Some(","),
        "<-" | "←" => Some(":-"),
        _ => None,
    }
}
