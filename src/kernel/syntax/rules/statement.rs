//! Compiles statements: calls, assignments and `for` loops.

use super::code::{Instruction, Operation};
use super::expression::Parser;
use super::lexer::{Kind, Token, starts_name};
use super::mistakes;
use crate::syntax::Diagnostic;
use crate::term::Atom;

/// A loop whose body is being read.
struct Block {
    /// The indentation of its `for`, and of its body.
    outer: usize,
    inner: usize,
    /// The address of its `Next` instruction.
    head: usize,
}

impl Parser<'_> {
    /// Compiles one line, or one loop with its whole body.
    pub(crate) fn top_level_statement(&mut self) -> Result<(), Diagnostic> {
        let mut blocks: Vec<Block> = Vec::new();
        self.skip_empty_lines();
        while self.token.kind != Kind::End {
            let indentation = self.indentation();
            if indentation != blocks.last().map_or(0, |block| block.inner) && self.token.kind != Kind::Stray {
                return Err(Diagnostic::error("this line is indented wrongly", self.lexer.span(self.token))
                    .with_help("only the body of a `for` loop is indented, each line by the same amount"));
            }
            if self.text() == "for" {
                let head = self.loop_header()?;
                if matches!(self.token.kind, Kind::Newline | Kind::End) {
                    blocks.push(self.block(indentation, head)?);
                    continue;
                }
                self.line()?;
                self.end_loop(head);
            } else {
                self.line()?;
            }
            self.skip_empty_lines();
            let indentation = self.indentation();
            while let Some(block) = blocks.pop_if(|block| indentation <= block.outer) {
                self.end_loop(block.head);
            }
            if blocks.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// After an error in the statement at `start`, goes on from the next line that could begin one.
    pub(crate) fn recover(&mut self, start: usize) {
        let text = self.lexer.text;
        let from = text.ceil_char_boundary(self.token.start.max(start + 1));
        let begins =
            |offset: &usize| text[..*offset].ends_with('\n') && text[*offset..].starts_with(starts_name);
        let mut offsets = text[from..].char_indices().map(|(offset, _)| from + offset);
        self.lexer.restart(offsets.find(begins).unwrap_or(text.len()));
        self.forget_pending();
        self.advance();
        self.previous.kind = Kind::Newline;
    }

    fn skip_empty_lines(&mut self) {
        while self.token.kind == Kind::Newline {
            self.advance();
        }
    }

    fn indentation(&self) -> usize {
        if self.token.kind == Kind::End {
            return 0;
        }
        let before = &self.lexer.text[..self.token.start];
        let blanks = &before[before.trim_end_matches([' ', '\t']).len()..];
        blanks.bytes().fold(0, |width, blank| if blank == b'\t' { width / 8 * 8 + 8 } else { width + 1 })
    }

    fn peek(&self) -> Token {
        self.lexer.clone().next()
    }

    fn loop_header(&mut self) -> Result<usize, Diagnostic> {
        let start = self.advance().start;
        let first = self.code.len();
        self.tuple()?;
        let target = self.take_target(first, Operation::AssignItem)?;
        if !self.eat("in") {
            return Err(self.unexpected("`in`"));
        }
        self.tuple()?;
        self.emit(Operation::Iterate, start);
        let head = self.code.len();
        self.emit(Operation::Next { exit: head }, start);
        self.code.extend(target);
        if self.eat(":") { Ok(head) } else { Err(self.unexpected("`:`")) }
    }

    fn block(&mut self, outer: usize, head: usize) -> Result<Block, Diagnostic> {
        self.skip_empty_lines();
        let inner = self.indentation();
        if inner <= outer {
            return Err(Diagnostic::error("this loop has no body", self.code[head].span)
                .with_help("indent the statements that it repeats"));
        }
        Ok(Block { outer, inner, head })
    }

    fn end_loop(&mut self, head: usize) {
        self.code.push(Instruction { operation: Operation::Jump(head), span: self.code[head].span });
        self.code[head].operation = Operation::Next { exit: self.code.len() };
    }

    /// Simple statements separated by `;`.
    fn line(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.simple_statement()?;
            let separated = self.eat(";");
            if matches!(self.token.kind, Kind::Newline | Kind::End) {
                return Ok(());
            }
            if !separated {
                return Err(self.unexpected("the end of the line"));
            }
        }
    }

    fn simple_statement(&mut self) -> Result<(), Diagnostic> {
        match (self.token.kind, self.text()) {
            (Kind::Text, _) | (Kind::Name, "pass") => {
                self.advance();
                Ok(())
            }
            (Kind::Name, "from") => self.import(),
            (Kind::Name, word) if mistakes::is_statement_keyword(word) => {
                Err(mistakes::unsupported(&format!("Python's `{word}`"), self.lexer.span(self.token)))
            }
            (Kind::Name, _) if self.peek().kind == Kind::Open(b'(') => self.call(),
            _ => self.assignment(),
        }
    }

    /// `from ... import ...` says nothing here: every name is available already.
    fn import(&mut self) -> Result<(), Diagnostic> {
        while !self.eat("import") {
            if !(self.token.kind == Kind::Name || matches!(self.text(), "." | "...")) {
                return Err(self.unexpected("`import`"));
            }
            self.advance();
        }
        let bracketed = self.eat("(");
        while self.token.kind == Kind::Name || matches!(self.text(), "*" | ",") {
            if self.text() == "as" {
                return Err(mistakes::unsupported("Python's `as`", self.lexer.span(self.token)));
            }
            self.advance();
        }
        if !bracketed || self.eat(")") { Ok(()) } else { Err(self.unexpected("`)`")) }
    }

    fn call(&mut self) -> Result<(), Diagnostic> {
        let name = self.advance();
        self.enclosing = Some(self.advance());
        let mut count = 0;
        while !self.eat(")") {
            self.argument(self.lexer.slice(name) == "facts_from")?;
            count += 1;
            if !self.eat(",") && self.text() != ")" {
                return Err(self.unexpected("`,` or `)`"));
            }
        }
        self.enclosing = None;
        self.emit(Operation::State(Atom::new(self.lexer.slice(name)), count), name.start);
        Ok(())
    }

    fn argument(&mut self, has_options: bool) -> Result<(), Diagnostic> {
        let (start, word) = (self.token.start, self.text());
        let mark = if self.eat("*") {
            Some(Operation::Spread)
        } else if has_options && self.token.kind == Kind::Name && self.lexer.slice(self.peek()) == "=" {
            self.advance();
            self.advance();
            Some(Operation::Keyword(Atom::new(word)))
        } else {
            None
        };
        if has_options && self.text() == "{" {
            self.dictionary()?
        } else {
            self.expression()?
        }
        if let Some(mark) = mark {
            self.emit(mark, start);
        }
        Ok(())
    }

    /// `{key: value, ...}`, as a list of `=` pairs.
    fn dictionary(&mut self) -> Result<(), Diagnostic> {
        let (start, mut count) = (self.advance().start, 0);
        while !self.eat("}") {
            let entry = self.token.start;
            self.expression()?;
            if !self.eat(":") {
                return Err(self.unexpected("`:`"));
            }
            self.expression()?;
            self.emit(Operation::Call(Atom::new("="), 2), entry);
            count += 1;
            if !self.eat(",") && self.text() != "}" {
                return Err(self.unexpected("`,` or `}`"));
            }
        }
        self.emit(Operation::List(count), start);
        Ok(())
    }

    fn assignment(&mut self) -> Result<(), Diagnostic> {
        let (start, first) = (self.token.start, self.code.len());
        self.tuple()?;
        if matches!(self.token.kind, Kind::Newline | Kind::End) {
            return Err(Diagnostic::error("a term on its own states nothing", self.span_from(start))
                .with_help("put it inside fact(...) or query(...)"));
        }
        if !self.eat("=") {
            return Err(self.unexpected("`=`"));
        }
        let target = self.take_target(first, Operation::Assign)?;
        self.tuple()?;
        self.code.extend(target);
        Ok(())
    }

    /// One expression, or several with commas and no brackets.
    fn tuple(&mut self) -> Result<(), Diagnostic> {
        let start = self.token.start;
        self.expression()?;
        if self.token.kind == Kind::Comma {
            let mut count = 1;
            while self.eat(",")
                && self.token.kind != Kind::Newline
                && !matches!(self.text(), "" | "in" | "=" | ":")
            {
                self.expression()?;
                count += 1;
            }
            self.emit(Operation::List(count), start);
        }
        Ok(())
    }

    /// Turns the code from `first` on, which builds a pattern, into code that takes a value apart:
    /// the same steps in reverse.
    fn take_target(
        &mut self,
        first: usize,
        assign: fn(Atom) -> Operation,
    ) -> Result<Vec<Instruction>, Diagnostic> {
        let reverse = |Instruction { operation, span }| match operation {
            Operation::Name(name) => Ok(Instruction { operation: assign(name), span }),
            Operation::List(count) => Ok(Instruction { operation: Operation::Unpack(count), span }),
            _ => Err(Diagnostic::error("only a name, or a tuple of names, can be given a value", span)),
        };
        self.code.drain(first..).rev().map(reverse).collect()
    }
}
