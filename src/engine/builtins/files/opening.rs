//! From the name of a file to a stream.

use super::folder::Presence;
use super::{Encoding, expect_name, expect_new_name, fetch, refusal};
use crate::engine::builtins::input_buffer::Input;
use crate::engine::builtins::stream_properties::{assign_alias, configure};
use crate::engine::builtins::streams::{
    Direction, End, Mode, Stream, StreamId, Traits, emit, find, find_any, unify_stream,
};
use crate::engine::builtins::{Setting, settings};
use crate::engine::{Cell, FileForm, Heap, Machine, Outcome, Raise, Unreadable};

/// Options that have no meaning for a file in memory.
const IGNORED: [&str; 8] =
    ["reposition", "buffer", "close_on_abort", "create", "lock", "wait", "locale", "newline"];

fn expect_mode(heap: &mut Heap, cell: Cell) -> Result<Mode, Raise> {
    let name = heap.expect_atom(cell)?;
    Mode::ALL
        .into_iter()
        .find(|mode| mode.name() == name.name())
        .ok_or_else(|| heap.domain_error("io_mode", cell))
}

pub(super) fn open(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (heap, file, stream) = (&mut machine.heap, arguments[0], arguments[2]);
    if file.is_var() {
        return Err(Raise::Instantiation);
    }
    let mut traits = Traits::new(expect_mode(heap, arguments[1])?);
    let (mut aliases, mut writes_mark) = (Vec::new(), false);
    for option in settings(heap, arguments[3], "stream_option")? {
        match option {
            Setting { name: "alias", value, .. } => aliases.push(heap.expect_atom(value)?),
            Setting { name: "bom", value, .. } => writes_mark = heap.expect_atom(value)?.name() == "true",
            _ if IGNORED.contains(&option.name) || configure(heap, &mut traits, &option)? => {}
            _ => return Err(heap.domain_error("stream_option", option.whole)),
        }
    }
    if !stream.is_var() {
        return Err(heap.error("uninstantiation_error", &[], &[stream]));
    }
    for alias in &aliases {
        if find_any(machine, Cell::atom(*alias)).is_ok() {
            let culprit = machine.heap.compound("alias", &[Cell::atom(*alias)]);
            return Err(machine.heap.permission_error("open", "source_sink", culprit));
        }
    }
    let writes_mark = writes_mark && traits.mode == Mode::Write && !traits.encoding.is_one_byte();
    let id = open_file(machine, file, traits)?;
    for alias in aliases {
        assign_alias(machine, id, alias)?;
    }
    if writes_mark && machine.builtins.streams.get(id).traits.file.is_some() {
        emit(machine, id, "\u{feff}")?;
    }
    Ok(unify_stream(&mut machine.heap, stream, id))
}

fn open_file(machine: &mut Machine, file: Cell, mut traits: Traits) -> Result<StreamId, Raise> {
    let name = expect_name(&mut machine.heap, file)?;
    let end = match (&*name, traits.mode) {
        ("/dev/stdin", Mode::Read) => return Ok(0),
        ("/dev/stdout", Mode::Write | Mode::Append) => return Ok(1),
        ("/dev/stderr", Mode::Write | Mode::Append) => return Ok(2),
        ("/dev/null", Mode::Read) => End::Input(Input::from_text(String::new())),
        ("/dev/null", _) => End::Nowhere,
        (_, Mode::Read) => reading_end(machine, file, &name, traits.encoding)?,
        _ => writing_end(machine, file, &traits)?,
    };
    traits.file = Some((*name).into());
    Ok(machine.builtins.streams.add(Stream::new(end, traits)))
}

fn form_for(encoding: Encoding) -> FileForm {
    if encoding == Encoding::Utf8 { FileForm::Text } else { FileForm::Bytes }
}

/// It reads the file as it is now. A text of the host has its lines ended as they are here.
fn reading_end(machine: &mut Machine, file: Cell, name: &str, encoding: Encoding) -> Result<End, Raise> {
    let (content, is_foreign) = fetch(machine, name, form_for(encoding))
        .map_err(|cause| refusal(&mut machine.heap, "source_sink", file, &cause))?;
    machine.make_room(content.len())?;
    let mut text = encoding.decode(&content);
    if is_foreign && encoding != Encoding::Octet && text.contains('\r') {
        text = text.replace(if text.contains('\n') { "\r\n" } else { "\r" }, "\n");
    }
    Ok(End::Input(Input::from_text(text)))
}

fn writing_end(machine: &mut Machine, file: Cell, traits: &Traits) -> Result<End, Raise> {
    let name = expect_new_name(&mut machine.heap, file)?;
    let number = match machine.builtins.folder.find(&name) {
        _ if traits.mode == Mode::Write => machine.builtins.folder.put(&name, Vec::new()),
        Presence::Written(number, _) => number,
        _ => {
            // A file that lies elsewhere starts empty, which tells nothing of it.
            let lies_elsewhere = name.starts_with(['/', '~']) || name.starts_with("../");
            let content = match fetch(machine, &name, form_for(traits.encoding)) {
                Ok((content, _)) => content.to_vec(),
                Err(cause @ Unreadable::Refused(_)) if !lies_elsewhere => {
                    return Err(refusal(&mut machine.heap, "source_sink", file, &cause));
                }
                Err(_) => Vec::new(),
            };
            machine.make_room(content.len())?;
            machine.builtins.folder.put(&name, content)
        }
    };
    Ok(End::File(number))
}

/// `'$select_file'(Source, Mode)`, for `see/1`, `tell/1` and `append/1`. Source is a stream, a file that
/// one of them has open, or a file to open.
pub(super) fn select_file(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (source, mode) = (arguments[0], expect_mode(&mut machine.heap, arguments[1])?);
    let direction = if mode == Mode::Read { Direction::Input } else { Direction::Output };
    let is_stream = matches!(machine.heap.parts(source), Some(("user", []) | ("$stream", [_])));
    let id = if is_stream || find_any(machine, source).is_ok() {
        find(machine, source, direction)?
    } else {
        let name = expect_name(&mut machine.heap, source)?;
        match machine.builtins.streams.selected_by_name(&name, direction) {
            Some(id) => id,
            None => {
                let returns_to = Some(machine.builtins.streams.current(direction));
                open_file(machine, source, Traits { returns_to, ..Traits::new(mode) })?
            }
        }
    };
    machine.builtins.streams.select(id, direction);
    Ok(true)
}
