//! Documents: answers, proofs and reports, read one term at a time.

use smallvec::SmallVec;

use super::lexer::{Kind, Lexer, Token};
use super::literal::{self, Quoted};
use super::names::{self, VariableTable};
use super::{MAX_NESTING, mistakes};
use crate::syntax::{Diagnostic, FileId, Span, Variable};
use crate::term::{Atom, Compound, Term};
use crate::{atom, budget};

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Call(Atom),
    List,
    /// A list whose last item is its tail.
    OpenList,
    /// Keys and values alternate.
    Bindings,
}

struct Frame {
    shape: Shape,
    bracket: Token,
    /// Where its items start in `Document::values`.
    base: usize,
}

/// The terms of a document with their places. A name is one variable throughout. Ends after an error.
pub struct Document<'a> {
    lexer: Lexer<'a>,
    token: Token,
    previous_end: usize,
    variables: VariableTable,
    frames: SmallVec<[Frame; 8]>,
    values: SmallVec<[Term; 16]>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str, file: FileId) -> Document<'a> {
        let mut lexer = Lexer::document(text, file);
        Document {
            token: lexer.next(),
            lexer,
            previous_end: 0,
            variables: VariableTable::default(),
            frames: SmallVec::new(),
            values: SmallVec::new(),
        }
    }

    /// `Term::Var(i)` is `variables()[i]`, in every term read so far.
    pub fn variables(&self) -> &[Variable] {
        &self.variables.all
    }

    pub(crate) fn variable_table(&self) -> &VariableTable {
        &self.variables
    }

    fn advance(&mut self) -> Token {
        self.previous_end = self.token.end;
        std::mem::replace(&mut self.token, self.lexer.next())
    }

    fn unexpected(&self, expected: &str) -> Diagnostic {
        match self.frames.last() {
            Some(frame) if self.token.kind == Kind::End => mistakes::unclosed(&self.lexer, frame.bracket),
            _ => mistakes::unexpected(&self.lexer, self.token, expected),
        }
    }

    fn term(&mut self) -> Result<Term, Diagnostic> {
        loop {
            let mut complete = self.item()?;
            while let Some(value) = complete {
                let Some(frame) = self.frames.last() else { return Ok(value) };
                self.values.push(value);
                let (closer, has_tail) = (mistakes::closer(frame.bracket), frame.shape == Shape::OpenList);
                let separated = self.token.kind == Kind::Comma;
                if separated {
                    self.advance();
                }
                complete = match self.token.kind {
                    Kind::Close(bracket) if bracket == closer => Some(self.close()?),
                    _ if has_tail => return Err(self.unexpected("`]` after the tail of the list")),
                    _ if separated => None,
                    _ => return Err(self.unexpected(&format!("`,` or `{}`", char::from(closer)))),
                };
            }
        }
    }

    /// Reads a whole simple term, or opens a bracket and gives `None`.
    fn item(&mut self) -> Result<Option<Term>, Diagnostic> {
        self.item_prefix()?;
        let token = self.token;
        let value = match token.kind {
            Kind::Name => {
                self.advance();
                let name = self.lexer.slice(token);
                if self.token.kind == Kind::Open(b'(') {
                    return self.open(Shape::Call(names::callee(name, self.lexer.span(token))?));
                }
                let atom = names::intern(name);
                return Ok(Some(if names::is_variable(name) {
                    self.variables.named(atom)
                } else {
                    atom.into()
                }));
            }
            Kind::Open(b'[') => return self.open(Shape::List),
            Kind::Open(b'{') => return self.open(Shape::Bindings),
            Kind::Number => literal::number(&self.lexer, token, false)?,
            Kind::Symbol if self.lexer.slice(token) == "-" => {
                self.advance();
                if self.token.kind != Kind::Number {
                    return Err(self.unexpected("a number"));
                }
                literal::number(&self.lexer, self.token, true)?
            }
            Kind::Text => {
                let quoted = Quoted::new(&self.lexer, token)?;
                if quoted.formatted {
                    return Err(Diagnostic::error(
                        "a document cannot hold an f-string",
                        self.lexer.span(token),
                    ));
                }
                quoted.term(&quoted.decode(&self.lexer, quoted.content.clone())?)
            }
            _ => return Err(self.unexpected("a term")),
        };
        self.advance();
        Ok(Some(value))
    }

    /// The `...` before the tail of a list, or the `Name:` before a binding's value.
    fn item_prefix(&mut self) -> Result<(), Diagnostic> {
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        match (frame.shape, self.token.kind) {
            (Shape::List, Kind::Ellipsis | Kind::Symbol)
                if matches!(self.lexer.slice(self.token), "..." | "*") =>
            {
                frame.shape = Shape::OpenList;
            }
            (Shape::Bindings, Kind::Name) => {
                let key = self.advance();
                self.values.push(names::intern(self.lexer.slice(key)).into());
                if self.lexer.slice(self.token) != ":" {
                    return Err(self.unexpected("`:`"));
                }
            }
            (Shape::Bindings, _) => return Err(self.unexpected("the name of a variable")),
            _ => return Ok(()),
        }
        self.advance();
        Ok(())
    }

    fn open(&mut self, shape: Shape) -> Result<Option<Term>, Diagnostic> {
        let bracket = self.advance();
        if self.frames.len() >= MAX_NESTING {
            return Err(mistakes::too_deep(self.lexer.span(bracket)));
        }
        self.frames.push(Frame { shape, bracket, base: self.values.len() });
        (self.token.kind == Kind::Close(mistakes::closer(bracket))).then(|| self.close()).transpose()
    }

    fn close(&mut self) -> Result<Term, Diagnostic> {
        let end = self.advance().end;
        let Some(Frame { shape, bracket, base }) = self.frames.pop() else { return Ok(Term::NIL) };
        let mut items = self.values.drain(base..);
        match shape {
            _ if !budget::affords(items.len().saturating_mul(Compound::BYTES)) => Ok(Term::NIL),
            Shape::Call(name) => names::call(name, items, self.lexer.range(bracket.start, end)),
            Shape::List | Shape::OpenList => {
                let tail = if shape == Shape::OpenList { items.next_back() } else { None };
                Ok(items
                    .rfold(tail.unwrap_or(Term::NIL), |rest, item| Term::compound(Atom::DOT, [item, rest])))
            }
            Shape::Bindings => {
                let mut pairs = Term::NIL;
                while let (Some(value), Some(key)) = (items.next_back(), items.next_back()) {
                    let pair = Term::compound(Atom::COLON, [key, value]);
                    pairs = Term::compound(Atom::DOT, [pair, pairs]);
                }
                Ok(Term::compound(atom!("{}"), [pairs]))
            }
        }
    }
}

impl Iterator for Document<'_> {
    type Item = Result<(Term, Span), Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.token.kind == Kind::End {
            return None;
        }
        let start = self.token.start;
        let term = self.term();
        if term.is_err() {
            self.token.kind = Kind::End;
        }
        Some(term.map(|term| (term, self.lexer.range(start, self.previous_end))))
    }
}

/// The pairs of a term written `{Name: Value, ...}`, which reads as `'{}'([':'('Name', Value), ...])`.
pub fn bindings(term: &Term) -> Option<Vec<(Atom, Term)>> {
    let ("{}", [pairs]) = term.parts()? else { return None };
    let mut items = pairs.items();
    let pair = |item: &Term| match item.callable()? {
        (Atom::COLON, [Term::Atom(name), value]) => Some((*name, value.clone())),
        _ => None,
    };
    items.by_ref().map(pair).collect::<Option<_>>().filter(|_| items.rest.is_nil())
}
