//! The open streams: the host's three, and text in memory. A stream is the term `'$stream'(Number)`.

use std::collections::BTreeMap;

use kernel::atom;
use kernel::term::Term;

use super::input_buffer::Input;
use super::text::{expect_text, make_room};
use super::{settings, table};
use crate::engine::{Cell, Channel, Heap, Machine, Native, Outcome, Raise, Solutions, View};

pub const NATIVES: &[Native] = &[
    Native::test("current_input", 1, |machine, streams| current(machine, streams[0], Direction::Input)),
    Native::test("current_output", 1, |machine, streams| current(machine, streams[0], Direction::Output)),
    Native::test("set_input", 1, |machine, streams| select(machine, streams[0], Direction::Input)),
    Native::test("set_output", 1, |machine, streams| select(machine, streams[0], Direction::Output)),
    Native::test("open_string", 2, open_string),
    Native::test("open", 4, open),
    Native::test("close", 2, close),
    Native::test("flush_output", 1, |machine, streams| {
        find(machine, streams[0], Direction::Output).map(|_| true)
    }),
    Native::search("stream_property", 2, stream_property),
    Native::test("set_stream_position", 2, set_stream_position),
];

pub(super) type StreamId = i64;

const ALIASES: [&str; 3] = ["user_input", "user_output", "user_error"];
const USER_ERROR: StreamId = 2;
const BYTES_PER_STREAM: usize = 2 * size_of::<Stream>();
const TAB_WIDTH: usize = 8;

/// As a number, the standard stream that goes this way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Input,
    Output,
}

enum Stream {
    Input(Input),
    /// The host's, and the column that it has reached.
    Host(Channel, usize),
    Captured(String, usize),
}

impl Stream {
    fn direction(&self) -> Direction {
        if matches!(self, Stream::Input(_)) { Direction::Input } else { Direction::Output }
    }

    fn bytes(&self) -> usize {
        BYTES_PER_STREAM
            + match self {
                Stream::Input(input) => input.bytes(),
                Stream::Host(..) => 0,
                Stream::Captured(text, _) => text.len(),
            }
    }
}

pub(super) struct Streams {
    open: BTreeMap<StreamId, Stream>,
    /// By direction.
    current: [StreamId; 2],
    opened: StreamId,
    /// Of the streams in memory.
    bytes: usize,
}

impl Default for Streams {
    fn default() -> Streams {
        let standard = [
            Stream::Input(Input::from_host()),
            Stream::Host(Channel::Output, 0),
            Stream::Host(Channel::Error, 0),
        ];
        let mut open = BTreeMap::new();
        open.extend((0..).zip(standard));
        Streams { open, current: [0, 1], opened: USER_ERROR, bytes: 0 }
    }
}

impl Streams {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    fn add(&mut self, stream: Stream) -> StreamId {
        self.opened += 1;
        self.bytes += stream.bytes();
        self.open.insert(self.opened, stream);
        self.opened
    }

    /// The standard streams stay open.
    fn remove(&mut self, id: StreamId) -> Option<Stream> {
        let stream = (id > USER_ERROR).then(|| self.open.remove(&id))??;
        self.bytes -= stream.bytes();
        let direction = stream.direction() as usize;
        if self.current[direction] == id {
            self.current[direction] = direction as StreamId;
        }
        Some(stream)
    }

    /// Makes a new stream in memory the current output. Gives it, and the one before.
    pub(super) fn capture(&mut self) -> (StreamId, StreamId) {
        let id = self.add(Stream::Captured(String::new(), 0));
        (id, std::mem::replace(&mut self.current[Direction::Output as usize], id))
    }

    /// Undoes `capture`, and gives the text. The program may have closed either stream meanwhile.
    pub(super) fn release(&mut self, id: StreamId, previous: StreamId) -> String {
        let stream = self.remove(id);
        if self.open.get(&previous).is_some_and(|stream| stream.direction() == Direction::Output) {
            self.current[Direction::Output as usize] = previous;
        }
        if let Some(Stream::Captured(text, _)) = stream { text } else { String::new() }
    }

    pub(super) fn input(&mut self, id: StreamId) -> &mut Input {
        match self.open.get_mut(&id) {
            Some(Stream::Input(input)) => input,
            _ => unreachable!("the stream was found by its direction"),
        }
    }

    pub(super) fn column(&self, id: StreamId) -> usize {
        match self.open.get(&id) {
            Some(Stream::Host(_, column) | Stream::Captured(_, column)) => *column,
            _ => 0,
        }
    }
}

pub(super) fn column_after(column: usize, text: &str) -> usize {
    let (start, line) = text.rsplit_once(['\n', '\r']).map_or((column, text), |(_, line)| (0, line));
    line.chars().fold(start, |column, next| if next == '\t' { column | (TAB_WIDTH - 1) } else { column } + 1)
}

/// Writes to an output stream.
pub(super) fn emit(machine: &mut Machine, id: StreamId, text: &str) -> Outcome {
    machine.heap.check_room().map_err(Raise::Limit)?;
    machine.heap.note_work(text.len());
    let streams = &mut machine.builtins.streams;
    match streams.open.get_mut(&id) {
        Some(Stream::Host(channel, column)) if !text.is_empty() => {
            *column = column_after(*column, text);
            machine.host.write(*channel, text);
        }
        Some(Stream::Captured(captured, column)) => {
            *column = column_after(*column, text);
            captured.push_str(text);
            streams.bytes += text.len();
            if captured.len().max(1).ilog2() > (captured.len() - text.len()).max(1).ilog2() {
                let length = captured.len();
                make_room(machine, length)?;
            }
        }
        _ => {}
    }
    Ok(true)
}

pub(super) fn stream_term(heap: &mut Heap, id: StreamId) -> Cell {
    heap.compound(atom!("$stream"), &[Cell::small(id)])
}

pub(super) fn as_stream(heap: &Heap, cell: Cell) -> Option<StreamId> {
    match heap.parts(cell)? {
        ("$stream", [id]) => heap.deref(*id).as_small(),
        _ => None,
    }
}

/// The open stream that a stream term or an alias stands for.
fn find_any(machine: &mut Machine, cell: Cell) -> Result<StreamId, Raise> {
    let heap = &mut machine.heap;
    let id = match heap.view(cell) {
        View::Var => return Err(Raise::Instantiation),
        View::Atom(alias) => (0..).zip(ALIASES).find(|(_, name)| **name == *alias.text()).map(|(id, _)| id),
        _ => Some(as_stream(heap, cell).ok_or_else(|| heap.domain_error("stream_or_alias", cell))?),
    };
    id.filter(|id| machine.builtins.streams.open.contains_key(id))
        .ok_or_else(|| heap.existence_error("stream", cell))
}

pub(super) fn find(machine: &mut Machine, cell: Cell, direction: Direction) -> Result<StreamId, Raise> {
    if cell == atom!("user").into() {
        return Ok(direction as StreamId);
    }
    let id = find_any(machine, cell)?;
    if machine.builtins.streams.open[&id].direction() == direction {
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

fn expect_open_or_unbound(machine: &mut Machine, cell: Cell) -> Result<(), Raise> {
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
    let id = machine.builtins.streams.add(Stream::Input(Input::from_text(&text)));
    Ok(unify_stream(&mut machine.heap, arguments[1], id))
}

/// Checks the arguments as the standard does, and then refuses.
fn open(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (heap, file, mode, stream) = (&mut machine.heap, arguments[0], arguments[1], arguments[2]);
    if file.is_var() {
        return Err(Raise::Instantiation);
    }
    if !["read", "write", "append", "update"].contains(&heap.expect_atom(mode)?.name()) {
        return Err(heap.domain_error("io_mode", mode));
    }
    let known = ["type", "alias", "eof_action", "reposition", "encoding", "bom"];
    let options = settings(heap, arguments[3], "stream_option")?;
    Err(match options.iter().find(|option| !known.contains(&option.name)) {
        Some(unknown) => heap.domain_error("stream_option", unknown.whole),
        None if !stream.is_var() => heap.error("uninstantiation_error", &[], &[stream]),
        None if !matches!(heap.view(file), View::Atom(_) | View::Str(_)) => {
            heap.domain_error("source_sink", file)
        }
        None => {
            let formal =
                heap.compound("permission_error", &[atom!("open").into(), atom!("source_sink").into(), file]);
            let (culprit, reason) = (heap.indicator(atom!("open"), 4), atom!("a program has no files here"));
            let context = heap.compound("context", &[culprit, reason.into()]);
            Raise::Ball(heap.compound("error", &[formal, context]))
        }
    })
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

fn properties(id: StreamId, stream: &Stream) -> Vec<Term> {
    let mut found = vec![("reposition", "false"), ("type", "text")];
    found.extend(ALIASES.get(id as usize).map(|alias| ("alias", *alias)));
    found.push(("eof_action", if id <= USER_ERROR { "reset" } else { "eof_code" }));
    let direction = match stream {
        Stream::Input(input) => {
            found.extend([("mode", "read"), ("end_of_stream", input.end_state())]);
            "input"
        }
        _ => {
            found.push(("mode", "append"));
            "output"
        }
    };
    let valued = found.into_iter().map(|(name, value)| Term::compound(name, [Term::atom(value)]));
    valued.chain([Term::atom(direction)]).collect()
}

fn stream_property(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let alias = arguments[0].as_atom().and_then(|_| find_any(machine, arguments[0]).ok());
    if alias.is_none() {
        expect_open_or_unbound(machine, arguments[0])?;
    }
    let heap = &mut machine.heap;
    match heap.parts(arguments[1]) {
        Some(("input" | "output", [])) => {}
        Some(("file_name" | "mode" | "alias" | "position" | "end_of_stream", [_])) => {}
        Some(("eof_action" | "reposition" | "type", [_])) => {}
        _ if arguments[1].is_var() => {}
        _ => return Err(heap.domain_error("stream_property", arguments[1])),
    }
    let wanted = alias.or(as_stream(heap, arguments[0]));
    let streams =
        machine.builtins.streams.open.iter().filter(|(id, _)| wanted.is_none_or(|wanted| wanted == **id));
    let rows = streams.flat_map(|(id, stream)| {
        let name = if wanted.is_some() { Term::Var(0) } else { Term::compound("$stream", [Term::Int(*id)]) };
        properties(*id, stream).into_iter().map(move |property| vec![name.clone(), property])
    });
    Ok(table(heap, arguments, rows))
}

fn set_stream_position(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    if arguments[1].is_var() {
        return Err(Raise::Instantiation);
    }
    find_any(machine, arguments[0])?;
    Err(machine.heap.permission_error("reposition", "stream", arguments[0]))
}
