//! Text as builtins take it and give it: atoms, strings, numbers, and lists of characters or codes.

use std::rc::Rc;
use std::sync::OnceLock;

use kernel::library::characters::only;
use kernel::syntax::prolog::write_float;
use kernel::term::{Atom, Name, Term};

use crate::engine::{Cell, Heap, Machine, Outcome, Raise, View};

/// The longest text that one builtin makes, in bytes.
pub(super) const MAX_TEXT_BYTES: usize = 64 << 20;

/// Shorter texts are left to the machine's own look at memory, between slices.
const LARGE_TEXT_BYTES: usize = 4096;

/// Text that does not borrow the heap.
#[derive(Clone)]
pub(super) enum Text {
    Name(Name),
    Shared(Rc<String>),
    Own(String),
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Text::Name(name) => name,
            Text::Shared(text) => text,
            Text::Own(text) => text,
        }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text::Own(text)
    }
}

/// How a builtin gives text back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Atom,
    String,
    List(Unit),
}

/// How a builtin takes or gives one character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Character,
    Code,
}

fn character_atom(character: char) -> Atom {
    static ASCII: [OnceLock<Atom>; 128] = [const { OnceLock::new() }; 128];
    let intern = || Atom::new(character.encode_utf8(&mut [0; 4]));
    ASCII.get(character as usize).map_or_else(intern, |known| *known.get_or_init(intern))
}

impl Unit {
    pub(super) fn cell(self, character: char) -> Cell {
        match self {
            Unit::Character => Cell::atom(character_atom(character)),
            Unit::Code => Cell::small(i64::from(u32::from(character))),
        }
    }

    /// The character of a dereferenced cell.
    pub(super) fn read(self, cell: Cell) -> Option<char> {
        match self {
            Unit::Character => only(cell.as_atom()?.text().chars()),
            Unit::Code => char::from_u32(u32::try_from(cell.as_small()?).ok()?),
        }
    }

    pub(super) fn expect(self, heap: &mut Heap, cell: Cell) -> Result<char, Raise> {
        self.read(cell).ok_or_else(|| self.refusal(heap, cell))
    }

    fn refusal(self, heap: &mut Heap, cell: Cell) -> Raise {
        match self {
            Unit::Character => heap.type_error("character", cell),
            Unit::Code => {
                heap.expect_integer(cell).err().unwrap_or_else(|| heap.representation_error("character_code"))
            }
        }
    }

    /// The text of a list of such units, or of a string.
    pub(super) fn spelling(self, heap: &mut Heap, list: Cell) -> Result<Text, Raise> {
        if let View::Str(_) = heap.view(list) {
            return expect_atomic(heap, list);
        }
        let (mut text, mut culprit, mut has_variable) = (String::with_capacity(32), None, false);
        let end = heap.walk_list(list, |item| match self.read(item) {
            Some(character) => text.push(character),
            None => (culprit, has_variable) = (culprit.or(Some(item)), has_variable || item.is_var()),
        });
        match culprit {
            _ if end != Cell::NIL => Err(heap.type_error("list", if end.is_var() { end } else { list })),
            _ if has_variable => Err(Raise::Instantiation),
            Some(culprit) => Err(self.refusal(heap, culprit)),
            None => Ok(text.into()),
        }
    }
}

/// A character given as itself, as its code, or as a string.
pub(super) fn any_character(heap: &mut Heap, cell: Cell) -> Result<char, Raise> {
    match heap.view(cell) {
        View::Int(_) => Unit::Code.expect(heap, cell),
        View::Str(text) => only(text.chars()).ok_or_else(|| heap.type_error("character", cell)),
        _ => Unit::Character.expect(heap, cell),
    }
}

/// Several times as fast as `write!`.
pub(super) fn push_integer(out: &mut String, value: i64) {
    let (mut digits, mut count, mut rest) = ([0; 20], 0, value.unsigned_abs());
    while count == 0 || rest > 0 {
        digits[count] = b'0' + (rest % 10) as u8;
        (count, rest) = (count + 1, rest / 10);
    }
    if value < 0 {
        out.push('-');
    }
    digits[..count].iter().rev().for_each(|digit| out.push(char::from(*digit)));
}

/// Appends the text of a short atom or string, or of a small integer. False for any other term.
fn push_short(heap: &Heap, out: &mut String, cell: Cell) -> bool {
    let text = match heap.view(cell) {
        View::Atom(name) if cell != Cell::NIL => heap.name(name),
        View::Str(text) => text,
        View::Int(value) => {
            push_integer(out, value);
            return true;
        }
        _ => return false,
    };
    let is_short = text.len() < LARGE_TEXT_BYTES;
    if is_short {
        out.push_str(text);
    }
    is_short
}

/// The text of an atom, string or number.
pub(super) fn atomic_text(heap: &mut Heap, cell: Cell) -> Option<Text> {
    Some(match heap.view(cell) {
        View::Atom(name) => Text::Name(name.text()),
        View::Int(value) => {
            let mut digits = String::with_capacity(20);
            push_integer(&mut digits, value);
            digits.into()
        }
        View::Big(value) => {
            let digits = value.to_string();
            heap.note_work(digits.len());
            digits.into()
        }
        View::Ratio(value) => {
            let digits = kernel::term::ratio_text(value);
            heap.note_work(digits.len());
            digits.into()
        }
        View::Float(value) => {
            let mut digits = String::new();
            write_float(&mut digits, value);
            digits.into()
        }
        View::Str(_) => match &heap.blobs.table[heap.deref(cell).address()] {
            Term::Str(text) => Text::Shared(text.clone()),
            _ => return None,
        },
        View::Var | View::Compound(..) => return None,
    })
}

pub(super) fn expect_atomic(heap: &mut Heap, cell: Cell) -> Result<Text, Raise> {
    atomic_text(heap, cell).ok_or_else(|| heap.type_error("atom", cell))
}

/// Text in any form. `[]` is the empty list here, and not the atom.
pub(super) fn expect_text(heap: &mut Heap, cell: Cell) -> Result<Text, Raise> {
    let cell = heap.deref(cell);
    match heap.arguments(cell) {
        _ if cell == Cell::NIL => Ok(Text::Name(Name::Kept(""))),
        [first, _] if cell.is_cons() => {
            let unit = if heap.deref(*first).as_small().is_some() { Unit::Code } else { Unit::Character };
            unit.spelling(heap, cell)
        }
        _ => atomic_text(heap, cell).ok_or_else(|| heap.type_error("text", cell)),
    }
}

impl Form {
    /// The text of an argument of a builtin that gives this form. The standard's builtins take
    /// numbers and strings too, unless the `iso` flag is set.
    pub(super) fn expect(self, machine: &mut Machine, cell: Cell) -> Result<Text, Raise> {
        match self {
            Form::Atom if machine.builtins.flags.iso => {
                Ok(Text::Name(machine.heap.borrow_atom(cell)?.text()))
            }
            Form::Atom => expect_atomic(&mut machine.heap, cell),
            _ => expect_text(&mut machine.heap, cell),
        }
    }

    /// `None` for an unbound argument.
    pub(super) fn optional(self, machine: &mut Machine, cell: Cell) -> Result<Option<Text>, Raise> {
        if cell.is_var() { Ok(None) } else { self.expect(machine, cell).map(Some) }
    }

    pub(super) fn make(self, machine: &mut Machine, text: &str) -> Result<Cell, Raise> {
        make_room(machine, text.len())?;
        match self {
            Form::Atom if let [code] = text.as_bytes() => Ok(Unit::Character.cell(char::from(*code))),
            Form::Atom => Ok(machine.heap.atom(text)),
            Form::String => Ok(machine.heap.copied_string(text)),
            Form::List(unit) => spell(&mut machine.heap, unit, text, Cell::NIL),
        }
    }

    pub(super) fn unify(self, machine: &mut Machine, cell: Cell, text: &str) -> Outcome {
        let made = self.make(machine, text)?;
        Ok(machine.heap.unify(cell, made))
    }

    /// Gives `cell` the text of `parts`, with no allocation but for the result. `None` unless all are short and plain.
    pub(super) fn unify_joined(self, machine: &mut Machine, cell: Cell, parts: &[Cell]) -> Option<Outcome> {
        let mut text = std::mem::take(&mut machine.builtins.spare_text);
        let is_joined = parts.iter().all(|part| push_short(&machine.heap, &mut text, *part));
        let outcome = is_joined.then(|| self.unify(machine, cell, &text));
        text.clear();
        machine.builtins.spare_text = text;
        outcome
    }

    /// `unify` for a text that a string can keep, and need not copy.
    pub(super) fn unify_own(self, machine: &mut Machine, cell: Cell, text: String) -> Outcome {
        if self != Form::String {
            return self.unify(machine, cell, &text);
        }
        make_room(machine, text.len())?;
        let made = machine.heap.string(text);
        Ok(machine.heap.unify(cell, made))
    }
}

pub(super) fn spell(heap: &mut Heap, unit: Unit, text: &str, tail: Cell) -> Result<Cell, Raise> {
    heap.reserve(2 * text.len())?;
    Ok(text.chars().rfold(tail, |rest, character| heap.cons(unit.cell(character), rest)))
}

/// Call before making a text whose length the program chose.
#[inline]
pub(super) fn make_room(machine: &mut Machine, bytes: usize) -> Result<(), Raise> {
    if bytes < LARGE_TEXT_BYTES {
        return Ok(());
    }
    if bytes > MAX_TEXT_BYTES {
        return Err(too_long(&mut machine.heap));
    }
    machine.heap.note_work(bytes / size_of::<Cell>());
    machine.make_room(bytes)
}

pub(super) fn too_long(heap: &mut Heap) -> Raise {
    heap.error("resource_error", &["text_length"], &[])
}

pub(super) fn push_repeated(
    machine: &mut Machine,
    out: &mut String,
    character: char,
    count: usize,
) -> Result<(), Raise> {
    make_room(machine, count.saturating_mul(character.len_utf8()).saturating_add(out.len()))?;
    out.extend(std::iter::repeat_n(character, count));
    Ok(())
}
