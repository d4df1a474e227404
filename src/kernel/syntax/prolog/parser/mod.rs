//! Tokens to a term: precedence climbing, with the unfinished terms on an explicit stack.

mod mistakes;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::lexer::{Kind, Lexed, Lexer, Token};
use super::reader::negated;
use super::{DoubleQuotes, Operator, Operators};
use crate::syntax::{Diagnostic, Parsed, Span, Variable};
use crate::term::{Atom, Compound, Term};
use crate::{atom, budget};

/// How many unfinished terms may enclose one another.
pub const MAX_NESTING: usize = 2_000_000;

pub(super) struct Occurrence {
    number: u32,
    pub span: Span,
    pub repeated: bool,
}

/// Storage that is reused from one term to the next.
#[derive(Default)]
pub(super) struct Workspace<'a> {
    frames: Vec<Frame>,
    operands: Vec<(Term, Span)>,
    pub named: IndexMap<&'a str, Occurrence, FxBuildHasher>,
    pub places: Option<Vec<(usize, Span)>>,
    anonymous_names: Vec<Atom>,
}

/// What may follow in the term being read.
#[derive(Clone, Copy)]
struct Context {
    priority: u16,
    comma_ends: bool,
    bar_ends: bool,
}

const FREE: Context = Context { priority: 1200, comma_ends: false, bar_ends: false };
const ARGUMENT: Context = Context { comma_ends: true, ..FREE };
const ITEM: Context = Context { bar_ends: true, ..ARGUMENT };

#[derive(Clone, Copy)]
enum Shape {
    Operator(Atom, u16),
    Arguments(Atom),
    Items,
    Tail,
    Parentheses,
    Braces,
}

/// An unfinished term, whose finished parts are the operands from `base` on.
#[derive(Clone, Copy)]
struct Frame {
    shape: Shape,
    base: u32,
    start: u32,
    outer: Context,
}

enum Next {
    Operand,
    /// An operand of this priority has just been read.
    After(u16),
    Done,
}

pub(super) struct Parser<'a, 'r> {
    lexer: &'r mut Lexer<'a>,
    work: &'r mut Workspace<'a>,
    operators: &'r Operators,
    double_quotes: DoubleQuotes,
    /// The next token, which the lexer stands just past.
    token: Token<'a>,
    previous_end: u32,
    context: Context,
    variables: Vec<Variable>,
}

impl<'a, 'r> Parser<'a, 'r> {
    pub fn new(
        lexer: &'r mut Lexer<'a>,
        work: &'r mut Workspace<'a>,
        operators: &'r Operators,
        double_quotes: DoubleQuotes,
    ) -> Lexed<Self> {
        work.frames.clear();
        work.operands.clear();
        work.named.clear();
        work.named.shrink_to(64);
        work.places.iter_mut().for_each(Vec::clear);
        let token = lexer.token()?;
        let variables = Vec::new();
        Ok(Parser { lexer, work, operators, double_quotes, token, previous_end: 0, context: FREE, variables })
    }

    /// A term and its dot, or `None` at the end of the text.
    pub fn clause(mut self, optional_dot: bool) -> Lexed<Option<Parsed>> {
        if self.token.kind == Kind::EndOfText {
            return Ok(None);
        }
        let start = self.token.span.start;
        let mut next = Next::Operand;
        loop {
            next = match next {
                Next::Operand => self.operand()?,
                Next::After(priority) => self.after_operand(priority)?,
                Next::Done => break,
            };
        }
        let span = match self.token.kind {
            Kind::End => Span { start, ..self.token.span },
            Kind::EndOfText if optional_dot => self.span_from(start),
            _ => return Err(self.unexpected("an operator or the final `.`")),
        };
        Ok(self.work.operands.pop().map(|(term, _)| Parsed { term, variables: self.variables, span }))
    }

    fn advance(&mut self) -> Lexed<Token<'a>> {
        self.previous_end = self.token.span.end;
        Ok(std::mem::replace(&mut self.token, self.lexer.token()?))
    }

    fn span_from(&self, start: u32) -> Span {
        Span { file: self.lexer.file, start, end: self.previous_end }
    }

    fn token_text(&self) -> &'a str {
        &self.lexer.text[self.token.span.start as usize..self.token.span.end as usize]
    }

    fn at(&self, mark: u8) -> bool {
        matches!(self.token.kind, Kind::Punctuation(found) if found == mark)
    }

    fn is_adjacent(&self) -> bool {
        self.token.span.start == self.previous_end
    }

    fn finish(&mut self, term: Term, start: u32) -> Lexed<Next> {
        let span = self.span_from(start);
        self.work.operands.push((term, span));
        Ok(Next::After(0))
    }

    fn open(&mut self, shape: Shape, start: u32, held: usize, inner: Context) -> Lexed<Next> {
        if self.work.frames.len() >= MAX_NESTING {
            let message = format!("this term is nested too deep: the limit is {MAX_NESTING} levels");
            return Err(Box::new(Diagnostic::error(message, self.token.span)));
        }
        let base = (self.work.operands.len() - held) as u32;
        self.work.frames.push(Frame { shape, base, start, outer: self.context });
        self.context = inner;
        Ok(Next::Operand)
    }

    fn operand(&mut self) -> Lexed<Next> {
        if !starts_term(&self.token.kind) {
            return Err(self.unexpected("a term"));
        }
        let text = self.token_text();
        let Token { kind, span } = self.advance()?;
        let term = match kind {
            Kind::Name(name) => return self.named(name, text, span.start),
            Kind::Variable => self.variable(text, span),
            Kind::Number(number) => number.into(),
            Kind::DoubleQuoted(text) => self.double_quotes.term(&text),
            Kind::BackQuoted(text) => DoubleQuotes::Codes.term(&text),
            Kind::Punctuation(b'[') if self.at(b']') => {
                return self.advance().and_then(|_| self.named(Atom::NIL, "[]", span.start));
            }
            Kind::Punctuation(b'{') if self.at(b'}') => {
                return self.advance().and_then(|_| self.named(atom!("{}"), "{}", span.start));
            }
            Kind::Punctuation(b'[') => return self.open(Shape::Items, span.start, 0, ITEM),
            Kind::Punctuation(b'{') => return self.open(Shape::Braces, span.start, 0, FREE),
            _ => return self.open(Shape::Parentheses, span.start, 0, FREE),
        };
        self.finish(term, span.start)
    }

    /// The term that starts with a name, spelt `text`.
    fn named(&mut self, name: Atom, text: &str, start: u32) -> Lexed<Next> {
        if self.is_adjacent() && self.at(b'(') {
            self.advance()?;
            return self.open(Shape::Arguments(name), start, 0, ARGUMENT);
        }
        if let Kind::Number(number) = &self.token.kind
            && text == "-"
            && self.is_adjacent()
        {
            let term = negated(number.clone()).into();
            self.advance()?;
            return self.finish(term, start);
        }
        if starts_term(&self.token.kind)
            && let Some(operator) = self.operators.prefix(name)
            && self.takes_operand(operator)
        {
            // As in `X = \+ a`, an operator too loose for its place binds as tightly as it must.
            let limit = self.context.priority;
            let inner = Context { priority: operator.right().min(limit), ..self.context };
            return self.open(Shape::Operator(name, operator.priority.min(limit)), start, 0, inner);
        }
        self.finish(name.into(), start)
    }

    /// Whether a prefix operator applies to what follows, or is a plain atom as in `- = X`.
    fn takes_operand(&self, operator: Operator) -> bool {
        let Kind::Name(next) = self.token.kind else { return true };
        if self.operators.infix(next).is_none() {
            return true;
        }
        let is_functional = self.lexer.byte(0) == Some(b'(');
        if is_functional || self.operators.prefix(next).is_some() {
            // `table-1` and `table-(a+b)` are pairs, but `table mod(_, min)` is a declaration.
            let is_word = next.name().starts_with(char::is_alphabetic);
            return !operator.is_declaration() || (is_functional && is_word);
        }
        let mut ahead = *self.lexer;
        match ahead.token().map(|token| token.kind) {
            Ok(Kind::Name(after)) => {
                self.operators.infix(after).is_some()
                    && self.operators.prefix(after).is_none()
                    && ahead.token().is_ok_and(|token| starts_term(&token.kind))
            }
            Ok(after) => !starts_term(&after),
            Err(_) => true,
        }
    }

    fn variable(&mut self, name: &'a str, span: Span) -> Term {
        let number = self.variables.len() as u32;
        if name == "_" {
            let position = self.variables.len() - self.work.named.len();
            if position == self.work.anonymous_names.len() {
                self.work.anonymous_names.push(Atom::new(&format!("_{position}")));
            }
            self.variables.push(Variable { name: self.work.anonymous_names[position], anonymous: true });
            return Term::Var(number);
        }
        let seen = self.work.named.entry(name).or_insert(Occurrence { number, span, repeated: false });
        if seen.number == number {
            self.variables.push(Variable { name: self.lexer.atom(name), anonymous: false });
        } else {
            seen.repeated = true;
        }
        Term::Var(seen.number)
    }

    /// The next token as the name of an infix or postfix operator.
    fn operator_name(&self) -> Option<Atom> {
        match self.token.kind {
            Kind::Name(name) if name != Atom::COMMA => Some(name),
            Kind::Punctuation(b',') if !self.context.comma_ends => Some(Atom::COMMA),
            Kind::Punctuation(b'|') if !self.context.bar_ends => Some(atom!("|")),
            _ => None,
        }
    }

    fn after_operand(&mut self, priority: u16) -> Lexed<Next> {
        let Some(name) = self.operator_name() else { return self.close() };
        let fits =
            |operator: &Operator| operator.priority <= self.context.priority && priority <= operator.left();
        let infix = self.operators.infix(name).filter(fits);
        let postfix = self.operators.postfix(name).filter(fits);
        if infix.is_none() && postfix.is_none() {
            return self.close();
        }
        let base = self.work.operands.len() - 1;
        let start = self.work.operands[base].1.start;
        self.advance()?;
        match infix.filter(|_| postfix.is_none() || starts_term(&self.token.kind)) {
            Some(operator) => {
                let inner = Context { priority: operator.right(), ..self.context };
                self.open(Shape::Operator(name, operator.priority), start, 1, inner)
            }
            None => {
                let term = self.compound(name, base);
                self.finish(term, start)?;
                Ok(Next::After(postfix.map_or(0, |operator| operator.priority)))
            }
        }
    }

    /// The last operand is complete: go on with, or finish, the term around it.
    fn close(&mut self) -> Lexed<Next> {
        let Some(Frame { shape, base, start, outer }) = self.work.frames.last().copied() else {
            return Ok(Next::Done);
        };
        let base = base as usize;
        let (closer, expected) = match shape {
            Shape::Operator(name, priority) => {
                self.work.frames.pop();
                self.context = outer;
                let term = self.compound(name, base);
                return self.finish(term, start).map(|_| Next::After(priority));
            }
            Shape::Arguments(_) | Shape::Items if self.at(b',') => {
                return self.advance().map(|_| Next::Operand);
            }
            Shape::Items if self.at(b'|') => {
                self.work.frames.last_mut().into_iter().for_each(|frame| frame.shape = Shape::Tail);
                return self.advance().map(|_| Next::Operand);
            }
            Shape::Arguments(_) => (b')', "`,` or `)`"),
            Shape::Items => (b']', "`,`, `|` or `]`"),
            Shape::Tail => (b']', "`]`"),
            Shape::Parentheses => (b')', "an operator or `)`"),
            Shape::Braces => (b'}', "an operator or `}`"),
        };
        if !self.at(closer) {
            return Err(self.unexpected(expected));
        }
        self.advance()?;
        self.work.frames.pop();
        self.context = outer;
        let term = match shape {
            Shape::Arguments(name) => self.compound(name, base),
            Shape::Braces => self.compound(atom!("{}"), base),
            _ if !budget::affords((self.work.operands.len() - base).saturating_mul(Compound::BYTES)) => {
                Term::NIL
            }
            _ => {
                let mut parts = self.work.operands.drain(base..).map(|(term, _)| term);
                let last = if matches!(shape, Shape::Items) { None } else { parts.next_back() };
                Term::list_with_tail(parts, last.unwrap_or(Term::NIL))
            }
        };
        self.finish(term, start)
    }

    fn compound(&mut self, name: Atom, base: usize) -> Term {
        let Workspace { operands, places, .. } = self.work;
        let Some(places) = places else {
            return Term::compound(name, operands.drain(base..).map(|(term, _)| term));
        };
        let first = places.len();
        places.extend(operands[base..].iter().map(|(_, span)| (0, *span)));
        let term = Term::compound(name, operands.drain(base..).map(|(term, _)| term));
        if let Term::Compound(node) = &term {
            places[first..].iter_mut().for_each(|(address, _)| *address = node.address());
        }
        term
    }
}

fn starts_term(kind: &Kind) -> bool {
    !matches!(kind, Kind::End | Kind::EndOfText | Kind::Punctuation(b')' | b']' | b'}' | b',' | b'|'))
}
