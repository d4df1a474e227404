//! Terms to text.

use std::fmt::Write;

use super::characters::{is_alphanumeric, is_symbol, starts_variable};
use super::text::{write_atom, write_float, write_letters, write_quoted};
use super::{Operator, Operators};
use crate::atom;
use crate::syntax::TooLong;
use crate::term::{Atom, Term, decimal_text, ratio_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spacing {
    /// Only where tokens would run together: `f(a,b)`.
    Compact,
    /// Also after commas: `f(a, b)`.
    Arguments,
    /// Also around controls, comparisons and their arithmetic: `X is Y + 1`, `P = a-1`.
    Operators,
}

#[derive(Clone, Copy, Debug)]
pub struct WriteOptions {
    pub quoted: bool,
    pub ignore_ops: bool,
    /// Write `'$VAR'(1)` as `B`, and `'$VAR'('Name')` as `Name`. Such text does not read back.
    pub numbervars: bool,
    /// 0 for no bound.
    pub max_depth: u32,
    pub spacing: Spacing,
    /// The term is put in parentheses if its priority is higher: 999 for an argument.
    pub priority: u16,
    /// Write `161r10` as `16.1`, which reads back as a float.
    pub decimals: bool,
}

impl WriteOptions {
    /// `write_term/2` with no options.
    pub const PLAIN: WriteOptions = WriteOptions {
        quoted: false,
        ignore_ops: false,
        numbervars: false,
        max_depth: 0,
        spacing: Spacing::Compact,
        priority: 1200,
        decimals: false,
    };
    pub const WRITE: WriteOptions = WriteOptions { numbervars: true, ..Self::PLAIN };
    pub const WRITEQ: WriteOptions = WriteOptions { quoted: true, ..Self::WRITE };
    pub const CANONICAL: WriteOptions = WriteOptions { quoted: true, ignore_ops: true, ..Self::PLAIN };
    /// As answers are shown. It reads back as the same term.
    pub const ANSWER: WriteOptions =
        WriteOptions { quoted: true, spacing: Spacing::Arguments, ..Self::PLAIN };
    /// As goals are shown in proofs. It reads back as the same term.
    pub const PROOF: WriteOptions = WriteOptions { spacing: Spacing::Operators, ..Self::ANSWER };
}

/// Appends `term`, until `out` is `limit` bytes long. `name` appends the name of a variable.
pub fn write_term(
    out: &mut String,
    term: &Term,
    operators: &Operators,
    options: WriteOptions,
    limit: usize,
    name: &mut dyn FnMut(&mut String, u32),
) -> Result<(), TooLong> {
    let start = out.len();
    let mut writer = Writer { out, operators, options, name, start, prefix: None, pending: Vec::new() };
    let place = Place { priority: options.priority, depth: 1, role: Role::Alone };
    let mut next = Some(Task::Term(term, place));
    while let Some(task) = next {
        writer.perform(task);
        if writer.out.len() > limit {
            writer.out.truncate(writer.out.floor_char_boundary(limit).max(start));
            return Err(TooLong);
        }
        next = writer.pending.pop();
    }
    Ok(())
}

fn is_variable_name(text: &str) -> bool {
    text.starts_with(starts_variable) && text.chars().all(is_alphanumeric)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Alone,
    Operand,
    /// An operand of a comparison of numbers, or of arithmetic within one.
    Arithmetic,
}

#[derive(Clone, Copy)]
struct Place {
    priority: u16,
    depth: u32,
    role: Role,
}

impl Place {
    fn inner(self, priority: u16, role: Role) -> Place {
        Place { priority, depth: self.depth.saturating_add(1), role }
    }
}

enum Task<'t> {
    Term(&'t Term, Place),
    /// The arguments after the first.
    Arguments(&'t [Term], Place),
    /// What follows an item of a list.
    Tail(&'t Term, Place),
    Infix {
        name: Atom,
        spaced: bool,
    },
    Postfix(Atom),
    Close(char),
}

struct Writer<'w, 't> {
    out: &'w mut String,
    operators: &'w Operators,
    options: WriteOptions,
    name: &'w mut dyn FnMut(&mut String, u32),
    start: usize,
    /// The prefix operator that was the last token.
    prefix: Option<Atom>,
    pending: Vec<Task<'t>>,
}

impl<'t> Writer<'_, 't> {
    fn perform(&mut self, task: Task<'t>) {
        match task {
            Task::Term(term, place) => self.term(term, place),
            Task::Arguments([], _) => self.out.push(')'),
            Task::Arguments([next, rest @ ..], place) => {
                self.comma();
                self.pending.push(Task::Arguments(rest, place));
                self.term(next, place);
            }
            Task::Tail(tail, place) => self.tail(tail, place),
            Task::Infix { name, spaced } => self.infix(name, spaced),
            Task::Postfix(name) => self.atom(name),
            Task::Close(mark) => self.out.push(mark),
        }
    }

    /// Appends a token, after a space if it would otherwise change how the text reads.
    fn token(&mut self, write: impl FnOnce(&mut Self)) {
        let at = self.out.len();
        let last = self.out[self.start..].chars().next_back();
        let prefix = self.prefix.take();
        write(self);
        let (Some(last), Some(first)) = (last, self.out[at..].chars().next()) else { return };
        let runs_together = (is_alphanumeric(last) && is_alphanumeric(first))
            || (is_symbol(last) && is_symbol(first))
            || (first == '\'' && (last == '\'' || last.is_ascii_digit()))
            || (prefix.is_some() && matches!(first, '(' | '{'))
            || (prefix == Some(atom!("-")) && first.is_ascii_digit());
        if runs_together {
            self.out.insert(at, ' ');
        }
    }

    fn text(&mut self, text: &str) {
        self.token(|writer| writer.out.push_str(text));
    }

    fn atom(&mut self, name: Atom) {
        if self.options.quoted {
            self.token(|writer| write_atom(writer.out, &name.text()));
        } else {
            self.text(&name.text());
        }
    }

    fn comma(&mut self) {
        self.out.push_str(if self.options.spacing == Spacing::Compact { "," } else { ", " });
    }

    fn is_too_deep(&self, depth: u32) -> bool {
        self.options.max_depth != 0 && depth > self.options.max_depth
    }

    fn enclose_if(&mut self, needed: bool) {
        if needed {
            self.text("(");
            self.pending.push(Task::Close(')'));
        }
    }

    fn term(&mut self, term: &'t Term, place: Place) {
        match term {
            _ if self.is_too_deep(place.depth) => self.text("..."),
            Term::Var(number) => self.token(|writer| (writer.name)(writer.out, *number)),
            Term::Int(value) => self.token(|writer| _ = write!(writer.out, "{value}")),
            Term::Big(value) => self.token(|writer| _ = write!(writer.out, "{value}")),
            Term::Ratio(value) if self.options.decimals => self.text(&decimal_text(value)),
            Term::Ratio(value) => self.text(&ratio_text(value)),
            Term::Float(value) => self.token(|writer| write_float(writer.out, *value)),
            Term::Str(text) if self.options.quoted => {
                self.token(|writer| write_quoted(writer.out, text, '"'))
            }
            Term::Str(text) => self.text(text),
            Term::Atom(name) => {
                self.enclose_if(place.role != Role::Alone && self.operators.is_operator(*name));
                self.atom(*name);
            }
            Term::Compound(node) => self.compound(node.name(), node.args(), place),
        }
    }

    fn compound(&mut self, name: Atom, arguments: &'t [Term], place: Place) {
        let argument = place.inner(999, Role::Alone);
        match arguments {
            [head, tail] if name == Atom::DOT => {
                self.text("[");
                self.pending.extend([Task::Tail(tail, argument), Task::Term(head, argument)]);
            }
            [Term::Int(position @ 0..)] if self.options.numbervars && name == atom!("$VAR") => {
                self.token(|writer| write_letters(writer.out, position.unsigned_abs()));
            }
            [Term::Int(position)] if self.options.numbervars && name == atom!("$VAR") => {
                self.text(&format!("S_{}", position.unsigned_abs()));
            }
            [Term::Atom(text)]
                if self.options.numbervars && name == atom!("$VAR") && is_variable_name(&text.text()) =>
            {
                self.text(&text.text())
            }
            [inside] if name == atom!("{}") && !self.options.ignore_ops => {
                self.text("{");
                self.pending.extend([Task::Close('}'), Task::Term(inside, place.inner(1200, Role::Alone))]);
            }
            _ if !self.options.ignore_ops && self.operation(name, arguments, place) => {}
            [first, rest @ ..] => {
                self.atom(name);
                self.out.push('(');
                self.pending.extend([Task::Arguments(rest, argument), Task::Term(first, argument)]);
            }
            [] => self.atom(name),
        }
    }

    /// Writes the compound in operator notation, if it has one.
    fn operation(&mut self, name: Atom, arguments: &'t [Term], place: Place) -> bool {
        match arguments {
            [left, right] => {
                let Some(operator) = self.operators.infix(name) else { return false };
                let (spaced, role) = self.layout(name, operator, place.role);
                self.enclose_if(operator.priority > place.priority);
                self.pending.extend([
                    Task::Term(right, place.inner(operator.right(), role)),
                    Task::Infix { name, spaced },
                    Task::Term(left, place.inner(self.left_priority(operator, left), role)),
                ]);
            }
            [operand] => {
                if let Some(operator) = self.operators.prefix(name) {
                    if operator.is_declaration() && self.starts_like_infix(operand) {
                        return false;
                    }
                    self.enclose_if(operator.priority > place.priority);
                    self.atom(name);
                    self.prefix = Some(name);
                    if self.options.spacing == Spacing::Operators && operator.priority >= 700 {
                        self.prefix = None;
                        self.out.push(' ');
                    }
                    self.pending.push(Task::Term(operand, place.inner(operator.right(), Role::Operand)));
                } else if let Some(operator) = self.operators.postfix(name) {
                    self.enclose_if(operator.priority > place.priority);
                    let inner = place.inner(self.left_priority(operator, operand), Role::Operand);
                    self.pending.extend([Task::Postfix(name), Task::Term(operand, inner)]);
                } else {
                    return false;
                }
            }
            _ => return false,
        }
        true
    }

    /// Whether the text of a term may start with an infix operator, after which `table` reads as an atom.
    fn starts_like_infix(&self, mut term: &Term) -> bool {
        loop {
            term = match term.callable() {
                Some((name, [left, _])) if self.operators.infix(name).is_some() => left,
                Some((name, [_, ..])) if self.operators.infix(name).is_some() => return true,
                Some((name, [left])) if self.operators.postfix(name).is_some() => left,
                _ => return term.as_number().is_some(),
            };
        }
    }

    /// A left operand of the operator's own priority that is open to the right would swallow it.
    fn left_priority(&self, operator: Operator, left: &Term) -> u16 {
        let inner = match left.callable() {
            Some((name, [_])) => self.operators.prefix(name),
            Some((name, [_, _])) => self.operators.infix(name),
            _ => None,
        };
        let swallows = inner.is_some_and(|inner| inner.right() == operator.priority);
        if swallows { operator.priority - 1 } else { operator.left() }
    }

    /// Whether spaces surround an infix operator, and the role of its operands.
    fn layout(&self, name: Atom, operator: Operator, role: Role) -> (bool, Role) {
        let text = name.name();
        if self.options.spacing != Spacing::Operators {
            return (false, Role::Operand);
        }
        if matches!(text, "is" | "<" | ">" | "=<" | ">=" | "=:=" | "=\\=") || text.starts_with('#') {
            return (true, Role::Arithmetic);
        }
        if role == Role::Arithmetic && (400..=500).contains(&operator.priority) && text != ".." {
            return (true, Role::Arithmetic);
        }
        (operator.priority >= 700, Role::Operand)
    }

    fn infix(&mut self, name: Atom, spaced: bool) {
        if name == Atom::COMMA {
            return self.comma();
        }
        let is_word = !name.name().chars().all(|one| is_symbol(one) || one == ';' || one == '|');
        // SWI-Prolog writes `f(x)is[1]`.
        let touches = self.options.spacing == Spacing::Compact && self.out.ends_with([')', ']', '}']);
        let spaced = spaced || (is_word && !touches);
        self.out.extend(spaced.then_some(' '));
        if name.name() == "|" {
            self.out.push('|')
        } else {
            self.atom(name)
        }
        self.out.extend(spaced.then_some(' '));
    }

    fn tail(&mut self, tail: &'t Term, place: Place) {
        let next = place.inner(999, Role::Alone);
        match tail.as_cons() {
            None if tail.is_nil() => self.out.push(']'),
            Some(_) if self.is_too_deep(next.depth) => self.out.push_str("|...]"),
            Some((item, rest)) => {
                self.comma();
                self.pending.push(Task::Tail(rest, next));
                self.term(item, next);
            }
            None => {
                self.out.push('|');
                self.pending.extend([Task::Close(']'), Task::Term(tail, place)]);
            }
        }
    }
}
