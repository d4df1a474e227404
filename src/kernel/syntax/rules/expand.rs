//! Runs a statement's code: unrolls loops, computes operators on numbers, and builds terms.

use dashu_base::BitTest;
use smallvec::SmallVec;

use super::assigned::{Assigned, Replacement};
use super::code::{Instruction, Operation};
use super::mistakes::arithmetic_message;
use super::names::{self, VariableTable};
use super::places::{Located, Places};
use super::{KEYWORD, mistakes, show};
use crate::arithmetic::Function;
use crate::syntax::{Diagnostic, Span};
use crate::term::{Atom, Compound, Number, Term};
use crate::{Notation, atom, budget};

/// Passes through loop bodies, in one file.
const MAX_PASSES: usize = 2_000_000;
/// Generated data in one file, counted in terms and in words of text or of large integers.
const MAX_GENERATED: usize = 40_000_000;

/// What an item costs while its list is built: its value, its two places and its cell, with room to grow.
const ITEM_BYTES: usize = 2 * (size_of::<Value>() + 2 * size_of::<(Span, u64)>()) + Compound::BYTES;

/// One call at the top level or in a loop. Its variables are numbered across the file.
pub struct Statement<'a> {
    pub name: Atom,
    pub span: Span,
    pub arguments: &'a [Argument<'a>],
    pub variables: &'a VariableTable,
    pub replacements: &'a [Replacement],
    /// Some call so far has an argument `name=Value`.
    pub may_have_keywords: bool,
}

pub struct Argument<'a> {
    pub keyword: Option<Atom>,
    pub value: Located<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Plain,
    Spread,
    /// A spread of this name's list, which is not read yet, in case the statement only appends to it.
    Unread(Atom),
    Keyword(Atom),
}

struct Value {
    term: Term,
    place: u32,
    mark: Mark,
}

enum Loop {
    Range { next: i128, stop: i128, step: i128 },
    Items(Term),
}

#[derive(Default)]
pub(super) struct Expander {
    pub variables: VariableTable,
    assigned: Assigned,
    stack: Vec<Value>,
    loops: Vec<Loop>,
    places: Places,
    passes: usize,
    generated: usize,
    has_keywords: bool,
}

type Accept<'a> = dyn FnMut(Statement<'_>) -> Result<(), Diagnostic> + 'a;

impl Expander {
    pub fn is_exhausted(&self) -> bool {
        self.passes > MAX_PASSES || self.generated > MAX_GENERATED || budget::is_spent()
    }

    /// The value of the expression last run.
    pub fn result(&mut self) -> Option<Term> {
        self.stack.pop().map(|value| value.term)
    }

    pub fn run(&mut self, code: &[Instruction], accept: &mut Accept<'_>) -> Result<(), Diagnostic> {
        self.stack.clear();
        self.loops.clear();
        self.assigned.end_loops(0);
        let mut address = 0;
        while let Some(Instruction { operation, span }) = code.get(address) {
            if self.stack.is_empty() {
                self.places.clear();
                self.assigned.replacements.clear();
            }
            self.charge(usize::from(!self.loops.is_empty()), *span)?;
            if self.append(&code[address..])? {
                address += 2;
            } else {
                address = self.perform(operation, *span, accept)?.unwrap_or(address + 1);
            }
        }
        Ok(())
    }

    /// If the code is at the first or the last two instructions of `name = [*name, ...]`, does them without
    /// copying the list.
    fn append(&mut self, code: &[Instruction]) -> Result<bool, Diagnostic> {
        let [first, second, ..] = code else { return Ok(false) };
        match (&first.operation, &second.operation) {
            (&Operation::Name(name), Operation::Spread)
                if self.stack.is_empty() && assigns(code, name) && self.assigned.is_list(name) =>
            {
                self.push(Term::NIL, first.span);
                self.mark(Mark::Unread(name));
            }
            (&Operation::List(count @ 2..), &Operation::Assign(name))
                if count == self.stack.len()
                    && self.stack[0].mark == Mark::Unread(name)
                    && self.stack.last().is_some_and(|last| {
                        last.mark != Mark::Spread || is_range(&last.term) || last.term.as_list().is_some()
                    }) =>
            {
                self.spread(count - 1)?;
                budget::reserve(self.stack.len().saturating_mul(Compound::BYTES));
                self.charge(0, first.span)?;
                let items = self.stack.drain(..).skip(1).map(|item| item.term);
                let to_copy = self.assigned.append(name, items, second.span);
                self.charge(to_copy, first.span)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads an unread list that is among the last `count` values. It can only be the first of all.
    fn read_list(&mut self, count: usize) {
        if count == self.stack.len()
            && let Some(first) = self.stack.first_mut()
            && let Mark::Unread(name) = first.mark
        {
            (first.term, first.mark) = (self.assigned.value(name).unwrap_or(Term::NIL), Mark::Spread);
        }
    }

    /// Returns the address to go to, if it is not the next.
    fn perform(
        &mut self,
        operation: &Operation,
        span: Span,
        accept: &mut Accept<'_>,
    ) -> Result<Option<usize>, Diagnostic> {
        match *operation {
            Operation::Constant(ref term) => self.push(term.clone(), span),
            Operation::Name(name) => self.name(name, span),
            Operation::AssignedName(name) if let Some(value) = self.assigned.value(name) => {
                self.push(value, span)
            }
            Operation::AssignedName(name) => {
                return Err(Diagnostic::error(format!("`{name}` has no value here"), span).with_help(
                    "an f-string is filled in while the program is read, from assignments and loops",
                ));
            }
            Operation::Call(name, count) => self.call(name, count, span)?,
            Operation::Operator(name, count) => self.operator(name, count, span)?,
            Operation::List(count) => self.list(count, span)?,
            Operation::Spread => self.mark(Mark::Spread),
            Operation::Keyword(keyword) => self.mark(Mark::Keyword(keyword)),
            Operation::Join(count) => self.join(count, span)?,
            Operation::Pad(width) => self.pad(width, span)?,
            Operation::Unpack(count) => self.unpack(count, span)?,
            Operation::Assign(name) | Operation::AssignItem(name) => {
                if let Some(value) = self.result().filter(|_| name != atom!("_")) {
                    self.assigned.assign(name, value, span, matches!(operation, Operation::AssignItem(_)));
                }
            }
            Operation::Iterate => self.iterate()?,
            Operation::Next { exit } => {
                if !self.next_item(span)? {
                    self.assigned.end_loops(self.loops.len());
                    return Ok(Some(exit));
                }
            }
            Operation::Jump(address) => return Ok(Some(address)),
            Operation::State(name, count) => self.state(name, count, span, accept)?,
        }
        Ok(None)
    }

    fn charge(&mut self, amount: usize, span: Span) -> Result<(), Diagnostic> {
        self.generated = self.generated.saturating_add(amount);
        if !self.is_exhausted() {
            return Ok(());
        }
        let help = "the limits are 2,000,000 passes through loops and 40,000,000 generated terms in one file";
        Err(Diagnostic::error("the program generates too much data", span).with_help(help))
    }

    fn push(&mut self, term: Term, span: Span) {
        self.stack.push(Value { term, place: self.places.add(span, []), mark: Mark::Plain });
    }

    fn mark(&mut self, mark: Mark) {
        if let Some(value) = self.stack.last_mut() {
            value.mark = mark;
        }
    }

    fn name(&mut self, name: Atom, span: Span) {
        let term = match self.assigned.replace(name, span) {
            Some(value) => value,
            None if names::is_variable(name.name()) => self.variables.named(name),
            None => Term::Atom(names::bare(name)),
        };
        self.push(term, span);
    }

    /// Replaces each `*list` among the last `count` values by its items. Returns where they start.
    fn spread(&mut self, count: usize) -> Result<usize, Diagnostic> {
        self.read_list(count);
        let base = self.stack.len() - count;
        if self.stack[base..].iter().all(|value| value.mark != Mark::Spread) {
            return Ok(base);
        }
        for value in self.stack.split_off(base) {
            if value.mark != Mark::Spread {
                self.stack.push(value);
                continue;
            }
            let span = self.places.span(value.place);
            if let Some(Loop::Range { next, stop, step }) = as_range(&value.term) {
                let count = ((stop - next + step - step.signum()) / step).clamp(0, i128::from(u32::MAX));
                self.charge(count as usize, span)?;
                budget::reserve((count as usize).saturating_mul(ITEM_BYTES));
                self.charge(0, span)?;
                (0..count).for_each(|index| self.push(Term::Int((next + index * step) as i64), span));
                continue;
            }
            let items = value.term.as_list().ok_or_else(|| {
                Diagnostic::error("only a list whose items are known can be spread here", span)
                    .with_help("a variable can only be the tail of a list, as in [First, *Rest]")
            })?;
            budget::reserve(items.len().saturating_mul(ITEM_BYTES));
            self.charge(items.len(), span)?;
            items.into_iter().for_each(|item| self.push(item.clone(), span));
        }
        Ok(base)
    }

    fn call(&mut self, name: Atom, count: usize, span: Span) -> Result<(), Diagnostic> {
        let base = self.spread(count)?;
        let skipped = usize::from(name == atom!("struct"));
        let mut parts = self.stack[base..].iter().skip(skipped).map(|value| value.place);
        let place = if parts.len() > 2 && names::is_connective(name) {
            parts.by_ref().reduce(|left, right| self.places.add(span, [left, right])).unwrap_or_default()
        } else {
            self.places.add(span, parts)
        };
        let term = names::call(name, self.stack.drain(base..).map(|value| value.term), span)?;
        self.stack.push(Value { term, place, mark: Mark::Plain });
        Ok(())
    }

    fn operator(&mut self, name: Atom, count: usize, span: Span) -> Result<(), Diagnostic> {
        self.has_keywords |= name.name() == KEYWORD;
        let base = self.stack.len() - count;
        let numbers: Option<SmallVec<[Number; 2]>> =
            self.stack[base..].iter().map(|value| value.term.as_number()).collect();
        let (Some(numbers), Some(function)) = (numbers, Function::lookup(Notation::Rules, name, count))
        else {
            return self.call(name, count, span);
        };
        let value = function
            .apply(Notation::Rules, &numbers)
            .map_err(|error| Diagnostic::error(arithmetic_message(&error), span))?;
        for number in numbers.iter().chain([&value]) {
            if let Number::Big(integer) = number {
                budget::reserve(integer.bit_len() / 8);
                self.charge(integer.bit_len() / 64, span)?;
            }
        }
        self.stack.truncate(base);
        self.push(value.into(), span);
        Ok(())
    }

    fn list(&mut self, count: usize, span: Span) -> Result<(), Diagnostic> {
        self.read_list(count);
        let tail = self.stack.pop_if(|last| count > 0 && last.mark == Mark::Spread && !is_range(&last.term));
        let base = self.spread(count - usize::from(tail.is_some()))?;
        budget::reserve((self.stack.len() - base).saturating_mul(Compound::BYTES));
        self.charge(0, span)?;
        let (mut term, mut place) =
            tail.map_or_else(|| (Term::NIL, self.places.add(span, [])), |tail| (tail.term, tail.place));
        for item in self.stack.drain(base..).rev() {
            (term, place) = (Term::cons(item.term, term), self.places.add(span, [item.place, place]));
        }
        self.stack.push(Value { term, place, mark: Mark::Plain });
        Ok(())
    }

    fn join(&mut self, count: usize, span: Span) -> Result<(), Diagnostic> {
        let base = self.stack.len() - count;
        let mut text = String::with_capacity(32);
        for index in base..self.stack.len() {
            let (Value { term, place, .. }, before) = (&self.stack[index], text.len());
            match term {
                Term::Atom(atom) => text.push_str(atom.name()),
                Term::Str(part) => text.push_str(part),
                Term::Int(_) | Term::Big(_) | Term::Ratio(_) | Term::Float(_) => {
                    super::write(&mut text, term, before + 10_000, &mut |_, _| {})
                        .map_err(|_| Diagnostic::error("this number is too long for an f-string", span))?;
                }
                _ => {
                    let message = format!("an f-string takes atoms and numbers, not {}", show(term));
                    return Err(Diagnostic::error(message, self.places.span(*place)));
                }
            }
            self.charge((text.len() - before) / 8, span)?;
        }
        self.stack.truncate(base);
        self.push(names::intern(&text).into(), span);
        Ok(())
    }

    fn pad(&mut self, width: usize, span: Span) -> Result<(), Diagnostic> {
        let value = self.result().and_then(|term| term.as_int());
        let value = value.ok_or_else(|| Diagnostic::error("this format needs an integer", span))?;
        self.push(Term::string(format!("{value:0width$}")), span);
        Ok(())
    }

    fn unpack(&mut self, count: usize, span: Span) -> Result<(), Diagnostic> {
        let value = self.result().unwrap_or(Term::NIL);
        let items = value.as_list().filter(|items| items.len() == count).ok_or_else(|| {
            Diagnostic::error(format!("{} cannot be unpacked into {count} values", show(&value)), span)
        })?;
        items.into_iter().for_each(|item| self.push(item.clone(), span));
        Ok(())
    }

    fn iterate(&mut self) -> Result<(), Diagnostic> {
        let Some(Value { term, place, .. }) = self.stack.pop() else { return Ok(()) };
        let span = self.places.span(place);
        let started = match term.parts() {
            Some(("range", arguments)) => range(arguments).ok_or_else(|| {
                Diagnostic::error(format!("cannot count through {}", show(&term)), span)
                    .with_help("`range` takes one to three integers, and its step is not 0")
            })?,
            _ if term.as_list().is_some() => Loop::Items(term),
            _ => {
                return Err(mistakes::unsupported(&format!("A loop over {}", show(&term)), span)
                    .with_help("a loop runs over range(...) or over a list"));
            }
        };
        self.loops.push(started);
        self.assigned.begin_loop();
        Ok(())
    }

    /// Pushes the next item, or ends the loop and returns false.
    fn next_item(&mut self, span: Span) -> Result<bool, Diagnostic> {
        let (item, rest) = match self.loops.pop() {
            Some(Loop::Range { next, stop, step }) if (stop - next).signum() == step.signum() => {
                // A range that is too long for the limit is refused before it has used any memory.
                if (stop - next) / step > MAX_PASSES as i128 {
                    self.passes = MAX_PASSES;
                }
                (Term::Int(next as i64), Loop::Range { next: next + step, stop, step })
            }
            Some(Loop::Items(list)) => match list.as_cons() {
                Some((item, rest)) => (item.clone(), Loop::Items(rest.clone())),
                None => return Ok(false),
            },
            _ => return Ok(false),
        };
        self.loops.push(rest);
        self.passes += 1;
        self.push(item, span);
        self.charge(0, span).map(|()| true)
    }

    fn state(
        &mut self,
        name: Atom,
        count: usize,
        span: Span,
        accept: &mut Accept<'_>,
    ) -> Result<(), Diagnostic> {
        let base = self.spread(count)?;
        // The goals of a rule are visited one by one, however much of it is shared.
        if name != atom!("fact") {
            let size =
                self.stack[base..].iter().fold(0_u32, |sum, value| sum.saturating_add(value.term.size()));
            self.charge(size as usize, span)?;
        }
        let arguments: SmallVec<[Argument<'_>; 4]> = self.stack[base..]
            .iter()
            .map(|Value { term, place, mark }| Argument {
                keyword: if let Mark::Keyword(keyword) = mark { Some(*keyword) } else { None },
                value: Located { term, place: *place, places: &self.places },
            })
            .collect();
        accept(Statement {
            name,
            span,
            arguments: &arguments,
            variables: &self.variables,
            replacements: &self.assigned.replacements,
            may_have_keywords: self.has_keywords,
        })?;
        drop(arguments);
        self.stack.truncate(base);
        Ok(())
    }
}

/// Whether the statement that the code begins with assigns to the name.
fn assigns(code: &[Instruction], name: Atom) -> bool {
    let last = code.iter().find_map(|instruction| match instruction.operation {
        Operation::Assign(own) => Some(own == name),
        Operation::State(..) | Operation::Iterate => Some(false),
        _ => None,
    });
    last == Some(true)
}

fn is_range(term: &Term) -> bool {
    matches!(term.parts(), Some(("range", [_, ..])))
}

fn as_range(term: &Term) -> Option<Loop> {
    range(term.args()).filter(|_| is_range(term))
}

fn range(arguments: &[Term]) -> Option<Loop> {
    let bounds: Vec<i128> =
        arguments.iter().map(|bound| bound.as_int().map(i128::from)).collect::<Option<_>>()?;
    match bounds[..] {
        [stop] => Some(Loop::Range { next: 0, stop, step: 1 }),
        [next, stop] => Some(Loop::Range { next, stop, step: 1 }),
        [next, stop, step] if step != 0 => Some(Loop::Range { next, stop, step }),
        _ => None,
    }
}
