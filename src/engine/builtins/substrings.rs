//! Measuring, joining and cutting text.

use std::rc::Rc;

use kernel::library::characters::only;
use rustc_hash::FxHashSet;

use super::text::{Form, Text, Unit, atomic_text, expect_atomic, expect_text, make_room, push_integer};
use super::{attempt, expect_count, small};
use crate::engine::{Attempt, Cell, Charge, Machine, Native, Outcome, Raise, Solutions, View};

pub const NATIVES: &[Native] = &[
    Native::test("atom_length", 2, |machine, arguments| length(machine, arguments, Form::Atom)),
    Native::test("string_length", 2, |machine, arguments| length(machine, arguments, Form::String)),
    Native::search("atom_concat", 3, |machine, arguments| concat(machine, arguments, Form::Atom)),
    Native::search("string_concat", 3, |machine, arguments| concat(machine, arguments, Form::String)),
    Native::search("sub_atom", 5, |machine, arguments| sub_text(machine, arguments, Form::Atom)),
    Native::search("sub_string", 5, |machine, arguments| sub_text(machine, arguments, Form::String)),
    Native::search("string_code", 3, string_code),
    Native::test("atomic_list_concat", 2, |machine, arguments| {
        let joined = join(machine, arguments[0], "")?;
        Form::Atom.unify(machine, arguments[1], &joined)
    }),
    Native::test("atomic_list_concat", 3, join_or_split),
    Native::test("split_string", 4, split_string),
];

/// From this many bytes on, the positions of a text are kept while others are cut.
const WORTH_KEEPING: usize = 128;

/// Enough for a loop that compares or merges texts.
const KEPT_TEXTS: usize = 4;

/// A text that can be cut by position in constant time.
pub(super) struct Indexed {
    text: Text,
    /// Where each character starts, and the end. Empty if every character is one byte.
    offsets: Vec<u32>,
    /// For the offsets, which each open search may have of its own.
    _charge: Charge,
}

impl Indexed {
    fn of(machine: &mut Machine, text: Text) -> Rc<Indexed> {
        let is_same = |last: &Rc<Indexed>| std::ptr::eq::<str>(&*last.text, &*text);
        if let Some(last) = machine.builtins.last_short.as_ref().filter(|last| is_same(last)) {
            return last.clone();
        }
        let last = &mut machine.builtins.last_indexed;
        if let Some(place) = last.iter().position(is_same) {
            last[..=place].rotate_right(1);
            return last[0].clone();
        }
        let mut offsets = Vec::new();
        if !text.is_ascii() {
            offsets.reserve_exact(text.chars().count() + 1);
            offsets.extend(text.char_indices().map(|(offset, _)| offset as u32));
            offsets.push(text.len() as u32);
        }
        let charge = machine.heap.charge(size_of_val(&*offsets));
        let indexed = Rc::new(Indexed { text, offsets, _charge: charge });
        if indexed.text.len() >= WORTH_KEEPING {
            machine.heap.note_work(indexed.text.len() / size_of::<Cell>());
            last.truncate(KEPT_TEXTS - 1);
            last.insert(0, indexed.clone());
        } else {
            machine.builtins.last_short = Some(indexed.clone());
        }
        indexed
    }

    fn len(&self) -> usize {
        self.offsets.len().checked_sub(1).unwrap_or(self.text.len())
    }

    fn offset(&self, position: usize) -> usize {
        self.offsets.get(position).map_or(position, |offset| *offset as usize)
    }

    fn slice(&self, piece: Piece) -> &str {
        &self.text[self.offset(piece.start)..self.offset(piece.start + piece.length)]
    }

    /// The first position, at `from` or later, where `part` occurs.
    fn find(&self, part: &str, from: usize) -> Option<usize> {
        let start = (from <= self.len()).then(|| self.offset(from))?;
        let rest = &self.text[start..];
        let offset = start + only(part.chars()).map_or_else(|| rest.find(part), |one| rest.find(one))?;
        Some(self.offsets.binary_search(&(offset as u32)).unwrap_or(offset))
    }
}

fn length(machine: &mut Machine, arguments: &[Cell], form: Form) -> Outcome {
    let text = form.expect(machine, arguments[0])?;
    if !arguments[1].is_var() {
        expect_count(&mut machine.heap, arguments[1])?;
    }
    let length =
        if text.len() < WORTH_KEEPING { text.chars().count() } else { Indexed::of(machine, text).len() };
    Ok(machine.heap.unify(arguments[1], small(length)))
}

fn string_code(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    if arguments[0].is_var() {
        return expect_text(&mut machine.heap, arguments[1]).map(each_code);
    }
    let index = expect_count(&mut machine.heap, arguments[0])?;
    let text = expect_text(&mut machine.heap, arguments[1])?;
    let text = Indexed::of(machine, text);
    let piece = (1..=text.len()).contains(&index).then(|| Piece { start: index - 1, length: 1 });
    let found = piece.and_then(|piece| text.slice(piece).chars().next());
    Ok(found.is_some_and(|character| machine.heap.unify(arguments[2], Unit::Code.cell(character))).into())
}

fn each_code(text: Text) -> Solutions {
    let (mut offset, mut index) = (0, 0);
    Solutions::from_fn(move |machine, arguments| {
        let Some(character) = text[offset..].chars().next() else { return Ok(attempt(false, true)) };
        (offset, index) = (offset + character.len_utf8(), index + 1);
        let heap = &mut machine.heap;
        let holds =
            heap.unify(arguments[2], Unit::Code.cell(character)) && heap.unify(arguments[0], small(index));
        Ok(attempt(holds, offset == text.len()))
    })
}

fn concat(machine: &mut Machine, arguments: &[Cell], form: Form) -> Result<Solutions, Raise> {
    if arguments[2].is_var()
        && !machine.builtins.flags.iso
        && let Some(outcome) = form.unify_joined(machine, arguments[2], &arguments[..2])
    {
        return outcome.map(Solutions::from);
    }
    let mut text = |index: usize| form.optional(machine, arguments[index]);
    let (front, back, whole) = (text(0)?, text(1)?, text(2)?);
    machine.heap.note_bytes(whole.as_deref().map_or(0, str::len));
    let (unknown, value) = match (front.as_deref(), back.as_deref(), whole.as_ref()) {
        (Some(front), Some(back), Some(whole)) => return Ok((whole.strip_prefix(front) == Some(back)).into()),
        (Some(front), Some(back), None) => {
            make_room(machine, front.len() + back.len())?;
            return form.unify_own(machine, arguments[2], [front, back].concat()).map(Solutions::from);
        }
        (Some(front), None, Some(whole)) => (1, whole.strip_prefix(front)),
        (None, Some(back), Some(whole)) => (0, whole.strip_suffix(back)),
        (None, None, Some(whole)) => return Ok(each_split(whole.clone(), form)),
        _ => return Err(Raise::Instantiation),
    };
    value.map_or(Ok(false), |value| form.unify(machine, arguments[unknown], value)).map(Solutions::from)
}

fn each_split(whole: Text, form: Form) -> Solutions {
    let mut offset = 0;
    Solutions::from_fn(move |machine, arguments| {
        let (front, back) = whole.split_at(offset);
        offset += back.chars().next().map_or(0, char::len_utf8);
        let holds = form.unify(machine, arguments[0], front)? && form.unify(machine, arguments[1], back)?;
        Ok(attempt(holds, back.is_empty()))
    })
}

#[derive(Clone, Copy)]
struct Piece {
    start: usize,
    length: usize,
}

/// What `sub_atom/5` is told about the piece.
struct Cut {
    whole: Rc<Indexed>,
    part: Option<Text>,
    before: Option<usize>,
    length: Option<usize>,
    after: Option<usize>,
    form: Form,
}

impl Cut {
    /// The first piece that fits and is not before `from`, in the order of start, then length.
    fn first_from(&self, from: Piece) -> Option<Piece> {
        let room = self.whole.len().checked_sub(self.after.unwrap_or(0))?;
        let fixed_start = match (self.before, self.length, self.after) {
            (None, Some(length), Some(_)) => Some(room.checked_sub(length)?),
            (before, ..) => before,
        };
        let mut from = from;
        loop {
            let start = match (fixed_start, &self.part) {
                (Some(start), _) => Some(start).filter(|start| *start >= from.start)?,
                (None, Some(part)) => self.whole.find(part, from.start)?,
                (None, None) => from.start,
            };
            let longest = room.checked_sub(start)?;
            let shortest = if start == from.start { from.length } else { 0 };
            let length = self.length.or(self.after.map(|_| longest)).unwrap_or(shortest);
            let piece = Piece { start, length };
            if (shortest..=longest).contains(&length)
                && (self.after.is_none() || length == longest)
                && self.part.as_ref().is_none_or(|part| self.whole.slice(piece) == &**part)
            {
                return Some(piece);
            }
            if self.length > Some(longest) {
                return None;
            }
            from = Piece { start: start + 1, length: 0 };
        }
    }

    fn after(&self, piece: Piece) -> Option<Piece> {
        self.first_from(match self.length {
            Some(_) => Piece { start: piece.start + 1, length: 0 },
            None => Piece { length: piece.length + 1, ..piece },
        })
    }

    fn unify(&self, machine: &mut Machine, arguments: &[Cell], piece: Piece) -> Outcome {
        let counts = [piece.start, piece.length, self.whole.len() - piece.start - piece.length];
        Ok(arguments[1..].iter().zip(counts).all(|(cell, count)| machine.heap.unify(*cell, small(count)))
            && (self.part.is_some() || self.form.unify(machine, arguments[4], self.whole.slice(piece))?))
    }
}

fn sub_text(machine: &mut Machine, arguments: &[Cell], form: Form) -> Result<Solutions, Raise> {
    let (whole, part) = (form.expect(machine, arguments[0])?, form.optional(machine, arguments[4])?);
    let mut count = |index: usize| {
        (!arguments[index].is_var()).then(|| expect_count(&mut machine.heap, arguments[index])).transpose()
    };
    let (before, length, after) = (count(1)?, count(2)?, count(3)?);
    machine.heap.note_bytes(part.as_deref().map_or(0, str::len));
    let part_length = part.as_ref().map(|part| part.chars().count());
    if length.zip(part_length).is_some_and(|(given, actual)| given != actual) {
        return Ok(Solutions::None);
    }
    let cut =
        Cut { whole: Indexed::of(machine, whole), part, before, length: length.or(part_length), after, form };
    if cut.part.is_some() && before.or(after).is_none() {
        machine.heap.note_work(cut.whole.len() / size_of::<Cell>());
    }
    let Some(first) = cut.first_from(Piece { start: 0, length: 0 }) else { return Ok(Solutions::None) };
    let Some(second) = cut.after(first) else {
        return cut.unify(machine, arguments, first).map(Solutions::from);
    };
    let (mut next, mut known) = (Some(first), Some(second));
    Ok(Solutions::from_fn(move |machine, arguments| {
        let Some(piece) = next else { return Ok(Attempt::Last(false)) };
        next = known.take().or_else(|| cut.after(piece));
        Ok(attempt(cut.unify(machine, arguments, piece)?, next.is_none()))
    }))
}

fn join(machine: &mut Machine, list: Cell, separator: &str) -> Result<String, Raise> {
    let (mut joined, mut asked) = (String::with_capacity(32), 0);
    for (index, item) in machine.heap.expect_list(list)?.into_iter().enumerate() {
        joined.push_str(if index == 0 { "" } else { separator });
        match machine.heap.view(item) {
            View::Atom(name) => joined.push_str(machine.heap.name(name)),
            View::Int(value) => push_integer(&mut joined, value),
            View::Ratio(value) if machine.theory.shows_decimals() => {
                joined.push_str(&kernel::term::decimal_text(value));
            }
            _ => joined.push_str(
                &atomic_text(&mut machine.heap, item).ok_or_else(|| machine.heap.type_error("text", item))?,
            ),
        }
        // Asking at each item would count the work so far again each time.
        if joined.len() > asked + asked / 8 {
            asked = joined.len();
            make_room(machine, asked)?;
        }
    }
    Ok(joined)
}

fn unify_parts<'a>(
    machine: &mut Machine,
    list: Cell,
    form: Form,
    parts: impl Iterator<Item = &'a str>,
) -> Outcome {
    let mut cells = Vec::new();
    for part in parts {
        // A part takes more than its text, so many short ones must be counted too.
        make_room(machine, cells.len().min(1 << 20))?;
        cells.push(form.make(machine, part)?);
    }
    machine.heap.reserve(2 * cells.len())?;
    let parts = machine.heap.list(&cells);
    Ok(machine.heap.unify(list, parts))
}

fn join_or_split(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let separator = expect_atomic(&mut machine.heap, arguments[1])?;
    match join(machine, arguments[0], &separator) {
        Err(Raise::Instantiation) => {
            let whole = expect_atomic(&mut machine.heap, arguments[2])?;
            if separator.is_empty() {
                return Err(machine.heap.domain_error("non_empty_atom", arguments[1]));
            }
            unify_parts(machine, arguments[0], Form::Atom, whole.split(&*separator))
        }
        joined => Form::Atom.unify(machine, arguments[2], &joined?),
    }
}

/// Characters to look for. A long text of them would take too long to search for each.
enum Characters {
    /// A bit for each code.
    Ascii(u128),
    Few(Text),
    Many(FxHashSet<char>),
}

impl Characters {
    fn of(text: Text) -> Characters {
        if text.is_ascii() {
            Characters::Ascii(text.bytes().fold(0, |bits, code| bits | 1 << code))
        } else if text.len() < WORTH_KEEPING {
            Characters::Few(text)
        } else {
            Characters::Many(text.chars().collect())
        }
    }

    fn contains(&self, character: char) -> bool {
        match self {
            Characters::Ascii(bits) => character.is_ascii() && bits >> u32::from(character) & 1 == 1,
            Characters::Few(text) => text.contains(character),
            Characters::Many(set) => set.contains(&character),
        }
    }
}

/// Padding is skipped before a separator is looked for, so separators that are padding too act as one.
/// But one that directly follows a separator which is not padding ends an empty part.
fn split_string(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let mut text = |index: usize| expect_text(&mut machine.heap, arguments[index]);
    let (whole, separators, padding) = (text(0)?, text(1)?, text(2)?);
    machine.heap.expect_partial_list(arguments[3])?;
    machine.heap.note_work(whole.len() + separators.len() + padding.len());
    let (separators, padding) = (Characters::of(separators), Characters::of(padding));
    let is_padding = |character| padding.contains(character);
    let is_separator = |character| separators.contains(character);
    let mut rest = Some(whole.trim_matches(is_padding));
    let parts = std::iter::from_fn(|| {
        let text = rest.take()?;
        let Some((end, separator)) = text.char_indices().find(|(_, character)| is_separator(*character))
        else {
            return Some(text);
        };
        let after = &text[end + separator.len_utf8()..];
        let ends_empty_part = !is_padding(separator) && after.starts_with(is_separator);
        rest = Some(if ends_empty_part { after } else { after.trim_start_matches(is_padding) });
        Some(text[..end].trim_end_matches(is_padding))
    });
    unify_parts(machine, arguments[3], Form::String, parts)
}
