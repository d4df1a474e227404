//! Compiles an expression to postfix code, with Python's precedence and an explicit stack.

use std::ops::Range;

use super::code::{Instruction, Operation};
use super::lexer::{Kind, Lexer, Token};
use super::literal::{self, Quoted};
use super::{KEYWORD, MAX_NESTING, mistakes, names};
use crate::atom;
use crate::syntax::{Diagnostic, FileId, Span};
use crate::term::{Atom, Term};

pub(super) const COMPARISON: u8 = 1;
const UNARY: u8 = 8;
const POWER: u8 = 9;

/// The name and precedence of a binary operator.
pub(super) fn binary(symbol: &str) -> Option<(&'static str, u8)> {
    Some(match symbol {
        "<" => ("lt", COMPARISON),
        "<=" => ("le", COMPARISON),
        ">" => ("gt", COMPARISON),
        ">=" => ("ge", COMPARISON),
        "|" => ("or", 2),
        "^" => ("xor", 3),
        "&" => ("and", 4),
        "<<" => ("shl", 5),
        ">>" => ("shr", 5),
        "+" => ("add", 6),
        "-" => ("sub", 6),
        "*" => ("mul", 7),
        "/" => ("div", 7),
        "//" => ("floordiv", 7),
        "%" => ("mod", 7),
        "**" => ("pow", POWER),
        _ => return None,
    })
}

/// Something begun whose last operand is still being read.
enum Pending {
    Operator { name: Atom, arity: usize, precedence: u8, start: usize },
    Spread { start: usize },
    Bracket { callee: Option<Atom>, bracket: Token, start: usize, commas: usize },
}

pub(super) struct Parser<'a> {
    pub lexer: Lexer<'a>,
    pub token: Token,
    pub previous: Token,
    pub code: Vec<Instruction>,
    /// The bracket of the statement being read.
    pub enclosing: Option<Token>,
    in_format: bool,
    pending: Vec<Pending>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, range: Range<usize>, file: FileId) -> Parser<'a> {
        Parser::over(Lexer::new(text, range, file))
    }

    /// For text that is one expression, whatever its line ends.
    pub(crate) fn embedded(text: &'a str, range: Range<usize>, file: FileId) -> Parser<'a> {
        Parser::over(Lexer::new(text, range, file).bracketed())
    }

    fn over(mut lexer: Lexer<'a>) -> Parser<'a> {
        let token = lexer.next();
        let previous = Token { kind: Kind::Newline, start: token.start, end: token.start };
        Parser {
            lexer,
            token,
            previous,
            code: Vec::new(),
            enclosing: None,
            in_format: false,
            pending: Vec::new(),
        }
    }

    pub fn advance(&mut self) -> Token {
        self.previous = std::mem::replace(&mut self.token, self.lexer.next());
        self.previous
    }

    pub fn text(&self) -> &'a str {
        self.lexer.slice(self.token)
    }

    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let found = self.text() == text;
        if found {
            self.advance();
        }
        found
    }

    pub(crate) fn span_from(&self, start: usize) -> Span {
        self.lexer.range(start, self.previous.end.max(start))
    }

    /// Adds the instruction that completes the text from `start` to the last token taken.
    pub fn emit(&mut self, operation: Operation, start: usize) {
        self.code.push(Instruction { operation, span: self.span_from(start) });
    }

    pub(crate) fn unexpected(&self, expected: &str) -> Diagnostic {
        let innermost = self.pending.iter().rev().find_map(|pending| match pending {
            Pending::Bracket { bracket, .. } => Some(*bracket),
            _ => None,
        });
        mistakes::in_program(&self.lexer, self.previous, self.token, innermost.or(self.enclosing), expected)
    }

    pub(crate) fn forget_pending(&mut self) {
        self.pending.clear();
        self.enclosing = None;
    }

    /// Goals separated by commas, up to the end of the text.
    pub fn goals(&mut self) -> Result<Span, Diagnostic> {
        let start = self.token.start;
        self.expression()?;
        while self.eat(",") {
            self.expression()?;
            self.emit(Operation::Call(atom!("and"), 2), start);
        }
        if self.token.kind == Kind::End {
            Ok(self.span_from(start))
        } else {
            Err(self.unexpected("`,` or `&`"))
        }
    }

    /// Stops at the first token that cannot continue the expression.
    pub fn expression(&mut self) -> Result<(), Diagnostic> {
        loop {
            let Some(mut start) = self.operand()? else { continue };
            loop {
                let operator = if self.token.kind == Kind::Symbol { binary(self.text()) } else { None };
                if let Some((name, precedence)) = operator {
                    start = self.reduce(precedence + u8::from(precedence == POWER), start)?;
                    self.begin(Pending::Operator { name: names::intern(name), arity: 2, precedence, start })?;
                    break;
                }
                self.reduce(0, start)?;
                let Some(Pending::Bracket { bracket, commas, .. }) = self.pending.last_mut() else {
                    return Ok(());
                };
                let closer = mistakes::closer(*bracket);
                let separated = self.token.kind == Kind::Comma;
                if separated {
                    *commas += 1;
                    self.advance();
                }
                match self.token.kind {
                    Kind::Close(found) if found == closer => start = self.close(!separated),
                    _ if separated => break,
                    _ => return Err(self.unexpected(&format!("`,` or `{}`", char::from(closer)))),
                }
            }
        }
    }

    /// Takes the token that begins `pending`.
    fn begin(&mut self, pending: Pending) -> Result<(), Diagnostic> {
        if self.pending.len() >= MAX_NESTING {
            return Err(mistakes::too_deep(self.lexer.span(self.token)));
        }
        self.pending.push(pending);
        self.advance();
        Ok(())
    }

    /// Completes the operators that bind at least this tightly. Returns where their result starts.
    fn reduce(&mut self, floor: u8, mut operand_start: usize) -> Result<usize, Diagnostic> {
        loop {
            let (operation, start) = match self.pending.last() {
                Some(&Pending::Operator { precedence: COMPARISON, start, .. }) if floor == COMPARISON => {
                    return Err(mistakes::chained_comparison(&self.lexer, start, self.token));
                }
                Some(&Pending::Operator { name, arity, precedence, start }) if precedence >= floor => {
                    let operation =
                        if precedence == COMPARISON { Operation::Call } else { Operation::Operator };
                    (operation(name, arity), start)
                }
                Some(&Pending::Spread { start }) if floor == 0 => (Operation::Spread, start),
                _ => return Ok(operand_start),
            };
            self.pending.pop();
            self.emit(operation, start);
            operand_start = start;
        }
    }

    /// Reads a whole simple operand and gives its start, or begins a larger one and gives `None`.
    fn operand(&mut self) -> Result<Option<usize>, Diagnostic> {
        let (token, text) = (self.token, self.text());
        let start = token.start;
        let in_bracket = matches!(self.pending.last(), Some(Pending::Bracket { .. }));
        let prefix = |name| Pending::Operator { name, arity: 1, precedence: UNARY, start };
        let pending = match (token.kind, text) {
            (Kind::Name, _) if self.is_at_keyword() => {
                self.advance();
                self.emit(Operation::Constant(Term::atom(text)), start);
                Pending::Operator { name: names::intern(KEYWORD), arity: 2, precedence: 0, start }
            }
            (Kind::Name, _) => return self.name(),
            (Kind::Open(b'(' | b'['), _) => return self.open(None, start),
            (Kind::Text, _) => return self.texts().map(|()| Some(start)),
            (Kind::Number, _) => {
                let value = literal::number(&self.lexer, token, false)?;
                self.advance();
                self.emit(Operation::Constant(value), start);
                return Ok(Some(start));
            }
            (_, "-") => prefix(atom!("neg")),
            (_, "+") => prefix(atom!("pos")),
            (_, "~") => prefix(atom!("not")),
            (_, "*" | "...") if in_bracket => Pending::Spread { start },
            _ => return Err(self.unexpected("a term")),
        };
        self.begin(pending).map(|()| None)
    }

    /// Whether an argument of a call begins with `name=`.
    fn is_at_keyword(&self) -> bool {
        let rest = self.lexer.text[self.token.end..].trim_start_matches(' ');
        rest.starts_with('=')
            && !rest.starts_with("==")
            && !names::is_variable(self.text())
            && matches!(self.pending.last(), Some(Pending::Bracket { callee: Some(_), .. }))
    }

    fn name(&mut self) -> Result<Option<usize>, Diagnostic> {
        let token = self.advance();
        let (name, span) = (self.lexer.slice(token), self.lexer.span(token));
        if self.token.kind == Kind::Open(b'(') {
            return self.open(Some(names::callee(name, span)?), token.start);
        }
        if matches!(name, "True" | "False" | "None") {
            return Err(mistakes::python_constant(name, span));
        }
        let operation = if self.in_format { Operation::AssignedName } else { Operation::Name };
        self.emit(operation(names::intern(name)), token.start);
        Ok(Some(token.start))
    }

    fn open(&mut self, callee: Option<Atom>, start: usize) -> Result<Option<usize>, Diagnostic> {
        let bracket = self.token;
        self.begin(Pending::Bracket { callee, bracket, start, commas: 0 })?;
        Ok((self.token.kind == Kind::Close(mistakes::closer(bracket))).then(|| self.close(false)))
    }

    /// Takes the closing bracket, and returns where the bracketed term starts.
    fn close(&mut self, after_item: bool) -> usize {
        let end = self.advance().end;
        let Some(Pending::Bracket { callee, bracket, start, commas }) = self.pending.pop() else {
            return end;
        };
        let count = commas + usize::from(after_item);
        let spread = matches!(self.code.last(), Some(Instruction { operation: Operation::Spread, .. }));
        match callee {
            Some(name) => self.emit(Operation::Call(name, count), start),
            None if bracket.kind == Kind::Open(b'(') && after_item && commas == 0 && !spread => {}
            None => self.emit(Operation::List(count), start),
        }
        start
    }

    /// Adjacent texts are one, as in Python.
    fn texts(&mut self) -> Result<(), Diagnostic> {
        let start = self.token.start;
        let mut parts = 0;
        while self.token.kind == Kind::Text {
            let token = self.advance();
            let quoted = Quoted::new(&self.lexer, token)?;
            if quoted.formatted {
                parts += self.format(&quoted)?;
                continue;
            }
            let text = quoted.decode(&self.lexer, quoted.content.clone())?;
            self.emit(Operation::Constant(quoted.term(&text)), token.start);
            if token.start == start && self.token.kind != Kind::Text {
                return Ok(());
            }
            parts += 1;
        }
        self.emit(Operation::Join(parts), start);
        Ok(())
    }

    /// Compiles the parts of an f-string, and counts them.
    fn format(&mut self, quoted: &Quoted) -> Result<usize, Diagnostic> {
        let Range { start: mut position, end } = quoted.content;
        let mut parts = 0;
        while position < end {
            let rest = &self.lexer.text[position..end];
            let (length, skipped) = match rest.as_bytes() {
                [b'{', b'{', ..] | [b'}', b'}', ..] => (1, 1),
                [b'{', ..] => (0, self.field(position..end)? - position),
                [b'}', ..] => {
                    let span = self.lexer.range(position, position + 1);
                    return Err(
                        Diagnostic::error("a `}` in an f-string must be doubled", span).with_fix(span, "}}")
                    );
                }
                _ => (rest.find(['{', '}']).unwrap_or(rest.len()), 0),
            };
            if length > 0 {
                let text = quoted.decode(&self.lexer, position..position + length)?;
                self.emit(Operation::Constant(Term::string(text)), position);
            }
            position += length + skipped;
            parts += 1;
        }
        Ok(parts)
    }

    /// Compiles the `{...}` at the start of `range`, and returns its end. This recursion is shallow,
    /// because each nested f-string needs a kind of quote of its own.
    fn field(&mut self, range: Range<usize>) -> Result<usize, Diagnostic> {
        let mut inner = Parser::new(self.lexer.text, range.clone(), self.lexer.file());
        inner.in_format = true;
        inner.enclosing = Some(inner.advance());
        inner.expression()?;
        let rest = &self.lexer.text[inner.token.start..range.end];
        let Some((options, _)) = rest.split_once('}') else { return Err(inner.unexpected("`}`")) };
        let end = inner.token.start + options.len() + 1;
        let digits = options.strip_suffix('d').unwrap_or(options).strip_prefix(":0");
        match (options, digits.and_then(|digits| digits.parse::<u8>().ok())) {
            ("", _) => {}
            (":d", _) => inner.emit(Operation::Pad(0), range.start),
            (_, Some(width)) => inner.emit(Operation::Pad(width.into()), range.start),
            _ if options.starts_with([':', '!', '=']) => {
                let span = self.lexer.range(inner.token.start, end - 1);
                return Err(
                    mistakes::unsupported("This format", span).with_help("write {n}, or {n:03d} to pad")
                );
            }
            _ => return Err(inner.unexpected("`}`")),
        }
        self.code.append(&mut inner.code);
        Ok(end)
    }
}
