//! `format/1,2,3`. The text is made whole before any of it is written, so an error writes nothing.

mod columns;
mod numbers;

use std::str::Chars;

use kernel::atom;
use kernel::program::Hook;
use kernel::syntax::prolog::WriteOptions;

use super::hooks::{asks_portray, in_system};
use super::sinks::Sink;
use super::streams::{Direction, with_stream};
use super::text::{Unit, expect_atomic, expect_text, make_room, push_repeated};
use super::writing::{Names, render, render_canonical, render_with};
use super::{expect_count, small};
use crate::engine::{Cell, Machine, Native, Raise, Solutions};
use columns::Page;

pub const NATIVES: &[Native] = &[
    Native::search("format", 1, |machine, arguments| format_current(machine, &[arguments[0], Cell::NIL])),
    Native::search("format", 2, format_current),
    Native::search("format", 3, |machine, arguments| {
        let sink = Sink::read(machine, arguments[0])?;
        format(machine, sink, &arguments[..2], arguments[2])
    }),
];

const DEFAULT_COLUMN_WIDTH: usize = 8;

fn format_current(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let (id, [_, values]) = with_stream(machine, arguments, Direction::Output)?;
    format(machine, Sink::Stream(id), &arguments[..1], values)
}

/// `leading` are the goal's arguments up to the template.
fn format(machine: &mut Machine, sink: Sink, leading: &[Cell], list: Cell) -> Result<Solutions, Raise> {
    let template = expect_text(&mut machine.heap, leading[leading.len() - 1])?;
    let values = machine.heap.expect_list(list).unwrap_or_else(|_| vec![list]).into_iter();
    let column = if let Sink::Stream(id) = sink { machine.builtins.streams.column(id) } else { 0 };
    let mut formatter = Formatter { machine, template: template.chars(), values, page: Page::new(column) };
    let Some(Pending { goal, unused }) = formatter.run()? else {
        return sink.deliver(formatter.machine, &formatter.page.text).map(Solutions::from);
    };
    let heap = &mut formatter.machine.heap;
    let closure = heap.compound(atom!("format"), leading);
    Ok(Solutions::Call(in_system(heap, atom!("$format_after_goal"), &[closure, list, small(unused), goal])))
}

/// A goal that writes the text of one argument, and how many arguments follow that.
struct Pending {
    goal: Cell,
    unused: usize,
}

struct Formatter<'a> {
    machine: &'a mut Machine,
    template: Chars<'a>,
    values: std::vec::IntoIter<Cell>,
    page: Page,
}

impl Formatter<'_> {
    /// Stops at a directive that runs the program's code, which has to be done first.
    fn run(&mut self) -> Result<Option<Pending>, Raise> {
        while let Some(character) = self.template.next() {
            if character != '~' {
                self.page.text.push(character);
                continue;
            }
            let count = self.count()?;
            let directive = match self.next_character()? {
                // There is one locale, which the flag for it does not change.
                ':' => self.next_character()?,
                directive => directive,
            };
            match self.goal_of(directive) {
                None => self.perform(directive, count)?,
                Some(goal) => {
                    let value = self.next_value()?;
                    let Some(("$written", &[text])) = self.machine.heap.parts(value) else {
                        return Ok(Some(Pending { goal, unused: self.values.len() }));
                    };
                    self.write_value('s', None, self.machine.heap.deref(text))?;
                    if directive == 'W' {
                        self.next_value()?;
                    }
                }
            }
            make_room(self.machine, self.page.text.len())?;
        }
        if self.values.len() > 0 { Err(self.fault("too many arguments")) } else { Ok(None) }
    }

    /// The goal that writes the next argument, if the directive needs one.
    fn goal_of(&mut self, directive: char) -> Option<Cell> {
        let machine = &mut *self.machine;
        match (directive, self.values.as_slice()) {
            ('@', values) => Some(values.first().copied().unwrap_or(Cell::TRUE)),
            ('p', &[term, ..]) if Hook::Portray.is_in(&machine.theory) => {
                Some(in_system(&mut machine.heap, atom!("print"), &[term]))
            }
            ('W', &[term, options, ..]) if asks_portray(machine, options) => {
                Some(in_system(&mut machine.heap, atom!("write_term"), &[term, options]))
            }
            _ => None,
        }
    }

    fn fault(&mut self, message: &str) -> Raise {
        self.machine.heap.error("format", &[message], &[])
    }

    fn next_character(&mut self) -> Result<char, Raise> {
        self.template.next().ok_or_else(|| self.fault("the format ends inside a directive"))
    }

    fn next_value(&mut self) -> Result<Cell, Raise> {
        self.values.next().ok_or_else(|| self.fault("not enough arguments"))
    }

    /// The number before a directive's letter: digits, `*` for an argument, or `` ` `` and a character.
    fn count(&mut self) -> Result<Option<usize>, Raise> {
        let text = self.template.as_str();
        if text.starts_with(['*', '`']) {
            return Ok(Some(match self.next_character()? {
                '*' => self.next_value().and_then(|value| expect_count(&mut self.machine.heap, value))?,
                _ => self.next_character()? as usize,
            }));
        }
        let rest = text.trim_start_matches(|next: char| next.is_ascii_digit());
        let digits = &text[..text.len() - rest.len()];
        self.template = rest.chars();
        Ok((!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX)))
    }

    fn perform(&mut self, directive: char, count: Option<usize>) -> Result<(), Raise> {
        match directive {
            '~' => self.page.text.push('~'),
            'n' => push_repeated(self.machine, &mut self.page.text, '\n', count.unwrap_or(1))?,
            'N' => self.page.end_line(),
            't' => {
                let fill = count.map_or(Some(' '), |code| char::from_u32(code.try_into().ok()?));
                let fill = fill.ok_or_else(|| self.machine.heap.representation_error("character_code"))?;
                self.page.add_fill(fill);
            }
            '|' => self.page.stop(self.machine, |_, reached| count.unwrap_or(reached))?,
            '+' => {
                let width = count.unwrap_or(DEFAULT_COLUMN_WIDTH);
                self.page.stop(self.machine, |previous, _| previous.saturating_add(width))?;
            }
            'i' => drop(self.next_value()?),
            'W' => {
                let (term, options) = (self.next_value()?, self.next_value()?);
                render_with(self.machine, &mut self.page.text, term, options)?;
            }
            'w' | 'p' | 'q' | 'k' | 'a' | 's' | 'c' => {
                let value = self.next_value()?;
                self.write_value(directive, count, value)?;
            }
            'd' | 'D' | 'I' | 'r' | 'R' | 'e' | 'f' | 'g' => {
                let value = self.next_value()?;
                numbers::write(self.machine, &mut self.page.text, directive, count, value)?;
            }
            _ => return Err(self.fault(&format!("unknown directive ~{directive}"))),
        }
        Ok(())
    }

    fn write_value(&mut self, directive: char, count: Option<usize>, value: Cell) -> Result<(), Raise> {
        let (machine, out) = (&mut *self.machine, &mut self.page.text);
        match directive {
            'w' => render(machine, out, value, WriteOptions::WRITE, &Names::default()),
            'p' | 'q' => render(machine, out, value, WriteOptions::WRITEQ, &Names::default()),
            'k' => render_canonical(machine, out, value),
            'a' if !value.is_cons() => {
                expect_atomic(&mut machine.heap, value).map(|text| out.push_str(&text))
            }
            'a' | 's' => expect_text(&mut machine.heap, value).map(|text| out.push_str(&text)),
            _ => {
                let character = Unit::Code.expect(&mut machine.heap, value)?;
                push_repeated(machine, out, character, count.unwrap_or(1))
            }
        }
    }
}
