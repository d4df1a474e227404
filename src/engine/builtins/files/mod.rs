//! Files. A run writes only to its own folder in memory, and reads from that or else through the host.

mod encoding;
mod folder;
mod opening;

use std::rc::Rc;

use kernel::atom;
use kernel::program::Clause;
use kernel::syntax::FileId;

pub(super) use encoding::Encoding;
pub(super) use folder::{FileNumber, Folder};

use super::small;
use super::text::{Form, Text, expect_atomic};
use crate::engine::{Cell, FileForm, Heap, Machine, Native, Outcome, Raise, Unreadable, View};
use folder::Presence;

pub const NATIVES: &[Native] = &[
    Native::test("open", 4, opening::open),
    Native::test("$select_file", 2, opening::select_file),
    Native::test("exists_file", 1, exists_file),
    Native::test("$has_folder", 1, has_folder),
    Native::test("size_file", 2, size_file),
    Native::test("delete_file", 1, delete_file),
    Native::test("rename_file", 2, rename_file),
    Native::test("copy_file", 2, copy_file),
    Native::test("tmp_file", 2, tmp_file),
    Native::test("$is_loaded_for_good", 1, is_loaded_for_good),
];

/// No system takes a longer path.
const MAX_NAME_BYTES: usize = 4096;

/// An atom, a string, or `Folder/Name` of these.
fn expect_name(heap: &mut Heap, cell: Cell) -> Result<Text, Raise> {
    let (mut parts, mut rest, mut length) = (Vec::new(), Some(cell), 0);
    while let Some(whole) = rest {
        let part;
        (rest, part) = match heap.parts(whole) {
            Some(("/", &[folder, last])) => (Some(folder), last),
            _ => (None, whole),
        };
        let text = match heap.view(part) {
            View::Var => return Err(Raise::Instantiation),
            View::Atom(_) | View::Str(_) => expect_atomic(heap, heap.deref(part))?,
            _ => return Err(heap.domain_error("source_sink", cell)),
        };
        length += text.len() + 1;
        if length > MAX_NAME_BYTES {
            return Err(heap.representation_error("max_path_length"));
        }
        parts.push(text);
    }
    Ok(Vec::from_iter(parts.iter().rev().map(|part| &**part)).join("/").into())
}

/// An error about a file, which says the reason in words. `kind` is `file` or `source_sink`.
fn refusal(heap: &mut Heap, kind: &str, file: Cell, cause: &Unreadable) -> Raise {
    let kind = heap.atom(kind);
    let (formal, reason) = match cause {
        Unreadable::Missing(reason) => (heap.compound("existence_error", &[kind, file]), reason),
        Unreadable::Refused(reason) => {
            (heap.compound("permission_error", &[atom!("open").into(), kind, file]), reason)
        }
    };
    let (culprit, reason) = (heap.new_var(), heap.atom(reason));
    let context = heap.compound("context", &[culprit, reason]);
    Raise::Ball(heap.compound("error", &[formal, context]))
}

/// The content of a file, and whether it is the host's.
fn fetch(machine: &mut Machine, name: &str, form: FileForm) -> Result<(Rc<[u8]>, bool), Unreadable> {
    let folder = &mut machine.builtins.folder;
    let (content, is_foreign): (Rc<[u8]>, _) = match folder.find(name) {
        Presence::Written(_, content) => (content.into(), false),
        Presence::Deleted => return Err(Unreadable::Missing("the program has deleted it".into())),
        Presence::Unknown => {
            folder.note_asked(name);
            machine.heap.note_work(MAX_NAME_BYTES);
            (machine.host.read_file(name, form)?, true)
        }
    };
    machine.heap.note_work(content.len());
    Ok((content, is_foreign))
}

fn size(machine: &mut Machine, name: &str) -> Result<usize, Unreadable> {
    match machine.builtins.folder.find(name) {
        Presence::Written(_, content) => Ok(content.len()),
        _ => fetch(machine, name, FileForm::Bytes).map(|(content, _)| content.len()),
    }
}

/// The name and size of a file that has to be there.
fn expect_file(machine: &mut Machine, file: Cell) -> Result<(Text, usize), Raise> {
    let name = expect_name(&mut machine.heap, file)?;
    let size = size(machine, &name).map_err(|cause| refusal(&mut machine.heap, "file", file, &cause))?;
    Ok((name, size))
}

/// A name that a file can be given.
fn expect_new_name(heap: &mut Heap, file: Cell) -> Result<Text, Raise> {
    let name = expect_name(heap, file)?;
    if name.contains('\0') || matches!(name.rsplit('/').next(), Some("" | "." | "..")) {
        return Err(refusal(
            heap,
            "source_sink",
            file,
            &Unreadable::Refused("it is no name of a file".into()),
        ));
    }
    Ok(name)
}

fn exists_file(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let name = expect_name(&mut machine.heap, arguments[0])?;
    Ok(size(machine, &name).is_ok())
}

/// `'$has_folder'(Name)`: the program has written a file below it, or may read those that the host has there.
fn has_folder(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let name = expect_name(&mut machine.heap, arguments[0])?;
    if machine.builtins.folder.has_file_below(&name) {
        return Ok(true);
    }
    machine.builtins.folder.note_asked(&name);
    machine.heap.note_work(MAX_NAME_BYTES);
    Ok(machine.host.read_file(&name, FileForm::Folder).is_ok())
}

fn size_file(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (_, size) = expect_file(machine, arguments[0])?;
    Ok(machine.heap.unify(arguments[1], small(size)))
}

fn delete_file(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (name, _) = expect_file(machine, arguments[0])?;
    machine.builtins.folder.delete(&name);
    Ok(true)
}

fn copy_file(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let (from, to) = (expect_name(heap, arguments[0])?, expect_new_name(heap, arguments[1])?);
    let (content, _) = fetch(machine, &from, FileForm::Bytes)
        .map_err(|cause| refusal(&mut machine.heap, "file", arguments[0], &cause))?;
    machine.make_room(content.len())?;
    machine.builtins.folder.put(&to, content.to_vec());
    Ok(true)
}

fn rename_file(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (old, _) = expect_file(machine, arguments[0])?;
    let new = expect_new_name(&mut machine.heap, arguments[1])?;
    if let Presence::Unknown = machine.builtins.folder.find(&old) {
        copy_file(machine, &[arguments[0]; 2])?;
    }
    machine.builtins.folder.rename(&old, &new);
    Ok(true)
}

/// `'$is_loaded_for_good'(Text)`: a source of the program has this text, and in it a clause that cannot be replaced.
fn is_loaded_for_good(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (text, theory) = (expect_atomic(&mut machine.heap, arguments[0])?, &machine.theory);
    let Some(index) = theory.sources.iter().position(|source| source.text.lines().eq(text.lines())) else {
        return Ok(false);
    };
    let is_there =
        |clause: &Rc<Clause>| clause.span.is_some_and(|span| span.file == FileId::Source(index as u32));
    Ok(theory
        .predicates()
        .iter()
        .any(|predicate| !predicate.dynamic && predicate.clauses.iter().any(is_there)))
}

fn tmp_file(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let base = expect_atomic(&mut machine.heap, arguments[0])?.replace('/', "_");
    let name = machine.builtins.folder.temporary_name(&base);
    Form::Atom.unify(machine, arguments[1], &name)
}
