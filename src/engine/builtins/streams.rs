//! The open streams: the host's three, files, and text in memory. A stream is the term `'$stream'(Number)`.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexMap;
use kernel::atom;
use kernel::term::Atom;
use rustc_hash::FxBuildHasher;

use super::files::{Encoding, FileNumber};
use super::input_buffer::Input;
use super::text::{expect_text, make_room};
use super::{State, settings};
use crate::engine::{Cell, Channel, Heap, Machine, Native, Outcome, Raise, View};

pub const NATIVES: &[Native] = &[
    Native::test("current_input", 1, |machine, streams| current(machine, streams[0], Direction::Input)),
    Native::test("current_output", 1, |machine, streams| current(machine, streams[0], Direction::Output)),
    Native::test("set_input", 1, |machine, streams| select(machine, streams[0], Direction::Input)),
    Native::test("set_output", 1, |machine, streams| select(machine, streams[0], Direction::Output)),
    Native::test("open_string", 2, open_string),
    Native::test("close", 2, close),
    Native::test("flush_output", 1, |machine, streams| {
        find(machine, streams[0], Direction::Output).map(|_| true)
    }),
];

pub(super) type StreamId = i64;

/// By the number of the stream that has it at first.
pub(super) const STANDARD_ALIASES: [&str; 3] = ["user_input", "user_output", "user_error"];
const USER_ERROR: StreamId = 2;
const BYTES_PER_STREAM: usize = 2 * size_of::<Stream>();
const TAB_WIDTH: usize = 8;
/// A menu that never looks for the end of its input would otherwise go round for ever.
const MOST_ENDS_READ: u32 = 100;

/// As a number, the standard stream that goes this way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Input,
    Output,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Read,
    Write,
    Append,
    Update,
}

impl Mode {
    pub const ALL: [Mode; 4] = [Mode::Read, Mode::Write, Mode::Append, Mode::Update];

    pub fn name(self) -> &'static str {
        ["read", "write", "append", "update"][self as usize]
    }
}

/// What a read after the end does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtEnd {
    Code,
    Error,
    Reset,
}

/// How a stream was opened.
#[derive(Clone)]
pub(super) struct Traits {
    pub mode: Mode,
    pub file: Option<Rc<str>>,
    pub is_binary: bool,
    pub encoding: Encoding,
    pub at_end: AtEnd,
    /// For a file that `see/1` or `tell/1` opened: the stream that was current before.
    pub returns_to: Option<StreamId>,
}

impl Traits {
    pub fn new(mode: Mode) -> Traits {
        let encoding = Encoding::default();
        Traits { mode, file: None, is_binary: false, encoding, at_end: AtEnd::Code, returns_to: None }
    }
}

/// How much has been read or written.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub characters: usize,
    pub lines: usize,
    pub column: usize,
    pub bytes: usize,
}

/// Whether a byte of UTF-8 belongs to the character before it.
fn is_continuation(byte: u8) -> bool {
    byte >> 6 == 0b10
}

impl Position {
    pub fn pass(&mut self, text: &str, bytes: usize) {
        for byte in text.bytes().filter(|byte| !is_continuation(*byte)) {
            self.characters += 1;
            self.lines += usize::from(byte == b'\n');
            self.column = match byte {
                b'\n' | b'\r' => 0,
                b'\t' => (self.column | (TAB_WIDTH - 1)) + 1,
                _ => self.column + 1,
            };
        }
        self.bytes += bytes;
    }
}

/// Where the text comes from, or goes.
pub(super) enum End {
    Input(Input),
    Host(Channel),
    Captured(String),
    File(FileNumber),
    Nowhere,
}

pub(super) struct Stream {
    pub end: End,
    pub traits: Traits,
    written: Position,
    /// The most bytes that it has reached before it was last moved.
    furthest: usize,
}

impl Stream {
    pub fn new(end: End, traits: Traits) -> Stream {
        Stream { end, traits, written: Position::default(), furthest: 0 }
    }

    pub fn direction(&self) -> Direction {
        if matches!(self.end, End::Input(_)) { Direction::Input } else { Direction::Output }
    }

    pub fn position(&self) -> Position {
        if let End::Input(input) = &self.end { input.passed } else { self.written }
    }

    /// False for a position that it cannot have given.
    pub fn move_to(&mut self, position: Position) -> bool {
        if let End::Input(input) = &mut self.end {
            return input.move_to(position);
        }
        self.furthest = self.furthest.max(self.written.bytes);
        let is_reached = position.bytes <= self.furthest;
        if is_reached {
            self.written = position;
        }
        is_reached
    }

    fn bytes(&self) -> usize {
        let held = match &self.end {
            End::Input(input) => input.bytes(),
            End::Captured(text) => text.len(),
            End::Host(_) | End::File(_) | End::Nowhere => 0,
        };
        BYTES_PER_STREAM + held + self.traits.file.as_ref().map_or(0, |name| name.len())
    }
}

pub(super) struct Streams {
    open: BTreeMap<StreamId, Stream>,
    aliases: IndexMap<Atom, StreamId, FxBuildHasher>,
    /// By direction.
    current: [StreamId; 2],
    opened: StreamId,
    /// Of the streams in memory.
    bytes: usize,
}

impl Default for Streams {
    fn default() -> Streams {
        let standard = [
            (End::Input(Input::from_host()), Mode::Read),
            (End::Host(Channel::Output), Mode::Append),
            (End::Host(Channel::Error), Mode::Append),
        ];
        let streams = standard
            .map(|(end, mode)| Stream::new(end, Traits { at_end: AtEnd::Reset, ..Traits::new(mode) }));
        let mut open = BTreeMap::new();
        open.extend((0..).zip(streams));
        let aliases = STANDARD_ALIASES.into_iter().map(Atom::new).zip(0..).collect();
        Streams { open, aliases, current: [0, 1], opened: USER_ERROR, bytes: 0 }
    }
}

impl Streams {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn add(&mut self, stream: Stream) -> StreamId {
        self.opened += 1;
        self.bytes += stream.bytes();
        self.open.insert(self.opened, stream);
        self.opened
    }

    /// The standard streams stay open, and get their aliases back.
    fn remove(&mut self, id: StreamId) -> Option<Stream> {
        let stream = (id > USER_ERROR).then(|| self.open.remove(&id))??;
        self.bytes -= stream.bytes();
        for (standard, named) in (0..=USER_ERROR).zip(self.aliases.values_mut()) {
            if *named == id {
                *named = standard;
            }
        }
        self.aliases.retain(|_, named| *named != id);
        let direction = stream.direction() as usize;
        if self.current[direction] == id {
            let earlier = stream.traits.returns_to.filter(|earlier| self.open.contains_key(earlier));
            self.current[direction] = earlier.unwrap_or(self.aliases[direction]);
        }
        Some(stream)
    }

    /// Makes a new stream in memory the current output. Gives it, and the one before.
    pub(super) fn capture(&mut self) -> (StreamId, StreamId) {
        let previous = self.current(Direction::Output);
        let traits = Traits { returns_to: Some(previous), ..Traits::new(Mode::Append) };
        let id = self.add(Stream::new(End::Captured(String::new()), traits));
        self.select(id, Direction::Output);
        (id, previous)
    }

    /// Undoes `capture`, and gives the text. The program may have closed either stream meanwhile.
    pub(super) fn release(&mut self, id: StreamId, previous: StreamId) -> String {
        let stream = self.remove(id);
        if self.open.get(&previous).is_some_and(|stream| stream.direction() == Direction::Output) {
            self.select(previous, Direction::Output);
        }
        if let Some(Stream { end: End::Captured(text), .. }) = stream { text } else { String::new() }
    }

    /// A question has been left. What it was capturing is dropped, and the next begins on a line of its own.
    pub(super) fn leave_question(&mut self) {
        while let id = self.current(Direction::Output)
            && let End::Captured(_) = self.get(id).end
        {
            self.remove(id);
        }
        self.get_mut(Direction::Output as StreamId).written.column = 0;
        self.get_mut(USER_ERROR).written.column = 0;
    }

    pub(super) fn get(&self, id: StreamId) -> &Stream {
        &self.open[&id]
    }

    pub(super) fn get_mut(&mut self, id: StreamId) -> &mut Stream {
        self.open.get_mut(&id).expect("the stream was found open")
    }

    /// That stream, or all of them.
    pub(super) fn among(&self, wanted: Option<StreamId>) -> impl Iterator<Item = (StreamId, &Stream)> {
        self.open.range(wanted.map_or(0..=self.opened, |id| id..=id)).map(|(id, stream)| (*id, stream))
    }

    pub(super) fn input(&mut self, id: StreamId) -> &mut Input {
        match &mut self.get_mut(id).end {
            End::Input(input) => input,
            _ => unreachable!("the stream was found by its direction"),
        }
    }

    pub(super) fn column(&self, id: StreamId) -> usize {
        self.open.get(&id).map_or(0, |stream| stream.written.column)
    }

    pub(super) fn current(&self, direction: Direction) -> StreamId {
        self.current[direction as usize]
    }

    pub(super) fn select(&mut self, id: StreamId, direction: Direction) {
        self.current[direction as usize] = id;
    }

    /// The stream that `see/1` or `tell/1` has open on this file.
    pub(super) fn selected_by_name(&self, name: &str, direction: Direction) -> Option<StreamId> {
        let is_it = |stream: &Stream| {
            let Traits { file, returns_to, .. } = &stream.traits;
            returns_to.is_some() && stream.direction() == direction && file.as_deref() == Some(name)
        };
        self.among(None).find(|(_, stream)| is_it(stream)).map(|(id, _)| id)
    }

    pub(super) fn give_alias(&mut self, id: StreamId, alias: Atom) {
        self.aliases.insert(alias, id);
    }

    pub(super) fn aliases_of(&self, id: StreamId) -> impl Iterator<Item = Atom> {
        self.aliases.iter().filter(move |(_, named)| **named == id).map(|(alias, _)| *alias)
    }

    fn named(&self, alias: Atom) -> Option<StreamId> {
        match &*alias.text() {
            "current_input" => Some(self.current(Direction::Input)),
            "current_output" => Some(self.current(Direction::Output)),
            _ => self.aliases.get(&alias).copied(),
        }
    }
}

pub(super) fn column_after(column: usize, text: &str) -> usize {
    let mut position = Position { column, ..Position::default() };
    position.pass(text, 0);
    position.column
}

/// Writes to an output stream.
pub(super) fn emit(machine: &mut Machine, id: StreamId, text: &str) -> Outcome {
    machine.heap.check_room().map_err(Raise::Limit)?;
    machine.heap.note_work(text.len());
    let State { streams, prompts, .. } = &mut machine.builtins;
    let Some(stream) = streams.open.get_mut(&id).filter(|_| !text.is_empty()) else { return Ok(true) };
    let is_mute = machine.effects.is_probing || machine.optimising.is_undone;
    if is_mute && !matches!(stream.end, End::Captured(_)) {
        return Ok(true);
    }
    if let End::File(_) = stream.end {
        let bytes = stream.traits.encoding.encode(text);
        return emit_bytes(machine, id, &bytes, text);
    }
    stream.written.pass(text, text.len());
    match &mut stream.end {
        End::Host(channel) => {
            prompts.is_mid_line = !text.ends_with('\n');
            machine.host.write(*channel, text);
        }
        End::Captured(captured) => {
            captured.push_str(text);
            streams.bytes += text.len();
            if captured.len().max(1).ilog2() > (captured.len() - text.len()).max(1).ilog2() {
                let length = captured.len();
                make_room(machine, length)?;
            }
        }
        End::Input(_) | End::File(_) | End::Nowhere => {}
    }
    Ok(true)
}

/// Writes to a file the bytes that stand for `text`.
pub(super) fn emit_bytes(machine: &mut Machine, id: StreamId, bytes: &[u8], text: &str) -> Outcome {
    machine.refuse_if_probing()?;
    machine.note_effect();
    let stream = machine.builtins.streams.get_mut(id);
    let offset = (stream.traits.mode != Mode::Append).then_some(stream.written.bytes);
    stream.written.pass(text, bytes.len());
    if let End::File(number) = stream.end
        && let Some(room) = machine.builtins.folder.write(number, offset, bytes)
    {
        machine.make_room(room)?;
    }
    Ok(true)
}

pub(super) fn stream_term(heap: &mut Heap, id: StreamId) -> Cell {
    heap.compound(atom!("$stream"), &[Cell::small(id)])
}

pub(super) fn as_stream(heap: &Heap, cell: Cell) -> Option<StreamId> {
    match heap.callable(cell)? {
        (name, [id]) if name == atom!("$stream") => heap.deref(*id).as_small(),
        _ => None,
    }
}

/// The open stream that a stream term or an alias stands for.
pub(super) fn find_any(machine: &mut Machine, cell: Cell) -> Result<StreamId, Raise> {
    let heap = &mut machine.heap;
    let id = match heap.view(cell) {
        View::Var => return Err(Raise::Instantiation),
        View::Atom(alias) => machine.builtins.streams.named(alias),
        _ => Some(as_stream(heap, cell).ok_or_else(|| heap.domain_error("stream_or_alias", cell))?),
    };
    id.filter(|id| machine.builtins.streams.open.contains_key(id))
        .ok_or_else(|| heap.existence_error("stream", cell))
}

pub(super) fn find(machine: &mut Machine, cell: Cell, direction: Direction) -> Result<StreamId, Raise> {
    if cell == atom!("user").into() {
        return Ok(machine.builtins.streams.aliases[direction as usize]);
    }
    let id = as_stream(&machine.heap, cell).map_or_else(|| find_any(machine, cell), Ok)?;
    let stream = machine.builtins.streams.open.get(&id);
    if stream.ok_or_else(|| machine.heap.existence_error("stream", cell))?.direction() == direction {
        return Ok(id);
    }
    Err(machine.heap.permission_error(["input", "output"][direction as usize], "stream", cell))
}

/// For a builtin whose stream is an optional first argument: that stream, and its `N` other arguments.
pub(super) fn with_stream<const N: usize>(
    machine: &mut Machine,
    arguments: &[Cell],
    direction: Direction,
) -> Result<(StreamId, [Cell; N]), Raise> {
    let (stream, others) = arguments.split_at(arguments.len() - N);
    let id = match stream {
        [stream] => find(machine, *stream, direction)?,
        _ => machine.builtins.streams.current[direction as usize],
    };
    Ok((id, std::array::from_fn(|index| others[index])))
}

/// `with_stream` for a builtin that reads, which may not be allowed to go on after the end.
pub(super) fn with_input<const N: usize>(
    machine: &mut Machine,
    arguments: &[Cell],
) -> Result<(StreamId, [Cell; N]), Raise> {
    let (id, others) = with_stream(machine, arguments, Direction::Input)?;
    if let Stream { end: End::Input(input), traits, .. } = machine.builtins.streams.get(id)
        && (traits.at_end == AtEnd::Error || input.ends_read > MOST_ENDS_READ)
        && input.end_state() == "past"
    {
        let stream = if arguments.len() > N { arguments[0] } else { stream_term(&mut machine.heap, id) };
        return Err(machine.heap.permission_error("input", "past_end_of_stream", stream));
    }
    Ok((id, others))
}

pub(super) fn expect_open_or_unbound(machine: &mut Machine, cell: Cell) -> Result<(), Raise> {
    let is_open =
        as_stream(&machine.heap, cell).is_some_and(|id| machine.builtins.streams.open.contains_key(&id));
    if cell.is_var() || is_open { Ok(()) } else { Err(machine.heap.domain_error("stream", cell)) }
}

pub(super) fn unify_stream(heap: &mut Heap, cell: Cell, id: StreamId) -> bool {
    let stream = stream_term(heap, id);
    heap.unify(cell, stream)
}

fn current(machine: &mut Machine, cell: Cell, direction: Direction) -> Outcome {
    expect_open_or_unbound(machine, cell)?;
    Ok(unify_stream(&mut machine.heap, cell, machine.builtins.streams.current[direction as usize]))
}

fn select(machine: &mut Machine, cell: Cell, direction: Direction) -> Outcome {
    machine.builtins.streams.current[direction as usize] = find(machine, cell, direction)?;
    Ok(true)
}

fn open_string(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let text = expect_text(&mut machine.heap, arguments[0])?;
    make_room(machine, text.len())?;
    let end = End::Input(Input::from_text(text.to_string()));
    let id = machine.builtins.streams.add(Stream::new(end, Traits::new(Mode::Read)));
    Ok(unify_stream(&mut machine.heap, arguments[1], id))
}

fn close(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let options = settings(&mut machine.heap, arguments[1], "close_option")?;
    if let Some(unknown) = options.iter().find(|option| option.name != "force") {
        return Err(machine.heap.domain_error("close_option", unknown.whole));
    }
    let id = find_any(machine, arguments[0])?;
    machine.builtins.streams.remove(id);
    Ok(true)
}
