//! What a stream is like, and where it stands.

use kernel::atom;
use kernel::term::{Atom, Term};

use super::files::Encoding;
use super::streams::{
    AtEnd, Direction, End, Mode, Position, STANDARD_ALIASES, Stream, StreamId, Traits, as_stream,
    expect_open_or_unbound, find, find_any, stream_term,
};
use super::{Setting, table};
use crate::engine::{Cell, Heap, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] = &[
    Native::search("stream_property", 2, stream_property),
    Native::test("set_stream", 2, set_stream),
    Native::test("set_stream_position", 2, set_stream_position),
];

/// Takes an option that `open/4` and `set_stream/2` share. False for any other.
pub(super) fn configure(heap: &mut Heap, traits: &mut Traits, option: &Setting) -> Outcome {
    if !matches!(option.name, "type" | "encoding" | "eof_action") {
        return Ok(false);
    }
    match (option.name, heap.expect_atom(option.value)?.name()) {
        ("type", "text") => traits.is_binary = false,
        ("type", "binary") => (traits.is_binary, traits.encoding) = (true, Encoding::Octet),
        ("encoding", name) if let Some(encoding) = Encoding::named(name) => traits.encoding = encoding,
        ("eof_action", "eof_code") => traits.at_end = AtEnd::Code,
        ("eof_action", "error") => traits.at_end = AtEnd::Error,
        ("eof_action", "reset") => traits.at_end = AtEnd::Reset,
        _ => return Err(heap.domain_error("stream_option", option.whole)),
    }
    Ok(true)
}

/// A standard alias can only go to a stream of its own direction.
pub(super) fn assign_alias(machine: &mut Machine, id: StreamId, alias: Atom) -> Result<(), Raise> {
    let stream = stream_term(&mut machine.heap, id);
    match alias.name() {
        "user_input" => _ = find(machine, stream, Direction::Input)?,
        "user_output" | "user_error" => _ = find(machine, stream, Direction::Output)?,
        "user" | "current_input" | "current_output" => {
            return Err(machine.heap.permission_error("create", "alias", Cell::atom(alias)));
        }
        _ => {}
    }
    machine.builtins.streams.give_alias(id, alias);
    Ok(())
}

/// A property that has no meaning here is accepted. The standard streams keep their text as it is.
fn set_stream(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (id, whole) = (find_any(machine, arguments[0])?, arguments[1]);
    let heap = &mut machine.heap;
    let Some((name, &[value])) = heap.parts(whole) else {
        return Err(if whole.is_var() {
            Raise::Instantiation
        } else {
            heap.domain_error("stream_property", whole)
        });
    };
    let option = Setting { whole, name, value: heap.deref(value) };
    if name == "alias" {
        let alias = heap.expect_atom(option.value)?;
        assign_alias(machine, id, alias)?;
    } else if id >= STANDARD_ALIASES.len() as StreamId {
        let stream = machine.builtins.streams.get_mut(id);
        let mut traits = stream.traits.clone();
        configure(heap, &mut traits, &option)?;
        // What is to be read has been decoded already.
        if stream.direction() == Direction::Input {
            traits.encoding = stream.traits.encoding;
        }
        stream.traits = traits;
    }
    Ok(true)
}

fn position_term(Position { characters, lines, column, bytes }: Position) -> Term {
    Term::compound(
        atom!("$stream_position"),
        [characters, lines + 1, column, bytes].map(|it| Term::Int(it as i64)),
    )
}

fn can_move(stream: &Stream) -> bool {
    match &stream.end {
        End::Input(input) => input.is_whole(),
        End::File(_) => stream.traits.mode != Mode::Append,
        _ => false,
    }
}

/// Those whose name is `wanted`, or all.
fn properties(stream: &Stream, wanted: Option<&str>) -> Vec<Term> {
    let traits = &stream.traits;
    let mut found = Vec::from_iter(traits.file.as_deref().map(|name| ("file_name", name)));
    found.push(("mode", traits.mode.name()));
    found.push(("reposition", if can_move(stream) { "true" } else { "false" }));
    found.push(("type", if traits.is_binary { "binary" } else { "text" }));
    found.push(("encoding", traits.encoding.name()));
    found.push(("eof_action", ["eof_code", "error", "reset"][traits.at_end as usize]));
    if let End::Input(input) = &stream.end {
        found.push(("end_of_stream", input.end_state()));
    }
    let is_wanted = |name: &str| wanted.is_none_or(|wanted| wanted == name);
    found.retain(|(name, _)| is_wanted(name));
    let valued = found.into_iter().map(|(name, value)| Term::compound(name, [Term::atom(value)]));
    let position =
        is_wanted("position").then(|| Term::compound("position", [position_term(stream.position())]));
    let direction = ["input", "output"][stream.direction() as usize];
    valued.chain(position).chain(is_wanted(direction).then(|| Term::atom(direction))).collect()
}

fn stream_property(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let alias = arguments[0].as_atom().and_then(|_| find_any(machine, arguments[0]).ok());
    if alias.is_none() {
        expect_open_or_unbound(machine, arguments[0])?;
    }
    let heap = &mut machine.heap;
    let property = heap.parts(arguments[1]).map(|(name, _)| name);
    match heap.parts(arguments[1]) {
        Some(("input" | "output", [])) => {}
        Some(("file_name" | "mode" | "alias" | "position" | "end_of_stream", [_])) => {}
        Some(("eof_action" | "reposition" | "type" | "encoding", [_])) => {}
        // Other systems have these, and no stream here has.
        Some(("tty" | "file_no" | "buffer" | "bom" | "newline", [_])) => {}
        _ if arguments[1].is_var() => {}
        _ => return Err(heap.domain_error("stream_property", arguments[1])),
    }
    let (wanted, streams) = (alias.or(as_stream(heap, arguments[0])), &machine.builtins.streams);
    if property == Some("position")
        && let Some((_, stream)) = wanted.and_then(|_| streams.among(wanted).next())
    {
        let position = heap.instantiate(&position_term(stream.position()));
        return Ok(heap.unify(heap.arguments(arguments[1])[0], position).into());
    }
    let rows = streams.among(wanted).flat_map(|(id, stream)| {
        let name = if wanted.is_some() { Term::Var(0) } else { Term::compound("$stream", [Term::Int(id)]) };
        let aliases = streams.aliases_of(id).map(|alias| Term::compound("alias", [alias.into()]));
        aliases.chain(properties(stream, property)).map(move |property| vec![name.clone(), property])
    });
    Ok(table(heap, arguments, rows))
}

fn set_stream_position(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    if arguments[1].is_var() {
        return Err(Raise::Instantiation);
    }
    let id = find_any(machine, arguments[0])?;
    let (heap, stream) = (&mut machine.heap, machine.builtins.streams.get_mut(id));
    if !can_move(stream) {
        return Err(heap.permission_error("reposition", "stream", arguments[0]));
    }
    let count = |cell: &Cell| usize::try_from(heap.deref(*cell).as_small()?).ok();
    let counts = match heap.parts(arguments[1]) {
        Some(("$stream_position", counts)) => counts.iter().map(count).collect::<Option<Vec<_>>>(),
        _ => None,
    };
    match counts.as_deref() {
        Some(&[characters, line @ 1..=usize::MAX, column, bytes])
            if stream.move_to(Position { characters, lines: line - 1, column, bytes }) =>
        {
            Ok(true)
        }
        _ => Err(heap.domain_error("stream_position", arguments[1])),
    }
}
