//! The files that a running program reads: those that it may include, and no others.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Diagnostic, Files};
use crate::engine::{FileForm, Unreadable};

pub(super) type Content = Result<Rc<[u8]>, Unreadable>;

/// Looks beside the program's first source, and then in the working folder. A guessed encoding gives a warning.
pub(super) fn read(
    files: &dyn Files,
    name: &str,
    program: &str,
    form: FileForm,
) -> (Content, Option<Diagnostic>) {
    match read_beside(files, name, program, form) {
        (Err(missing @ Unreadable::Missing(_)), _) => match read_beside(files, name, "", form) {
            (Err(_), _) => (Err(missing), None),
            found => found,
        },
        other => other,
    }
}

fn read_beside(files: &dyn Files, name: &str, from: &str, form: FileForm) -> (Content, Option<Diagnostic>) {
    if let Some(reason) = files.forbids(name, from) {
        return (Err(Unreadable::Refused(reason)), None);
    }
    if form == FileForm::Folder {
        let found = files.has_folder(name, from).then(Rc::default);
        return (found.ok_or_else(|| Unreadable::Missing("no such folder".into())), None);
    }
    if form == FileForm::Bytes {
        return (files.read_bytes(name, from).map(Rc::from).map_err(Unreadable::Missing), None);
    }
    match files.read(name, from) {
        Ok(source) => (Ok(source.text().as_bytes().into()), source.warning),
        Err(reason) if files.read_bytes(name, from).is_ok() => (Err(Unreadable::Refused(reason)), None),
        Err(reason) => (Err(Unreadable::Missing(reason)), None),
    }
}

/// What each question found. A file is read once for a question, and may have changed by the next.
#[derive(Default)]
pub(super) struct FilesRead {
    found: FxHashMap<(usize, String, FileForm), Content>,
    /// So that a file that stays the same is kept once.
    contents: FxHashSet<Rc<[u8]>>,
}

impl FilesRead {
    pub fn recall(
        &mut self,
        question: usize,
        name: &str,
        form: FileForm,
        read: impl FnOnce() -> Content,
    ) -> Content {
        let shared = || {
            let content = read()?;
            self.contents.insert(content.clone());
            Ok(self.contents.get(&content).cloned().unwrap_or(content))
        };
        self.found.entry((question, name.to_owned(), form)).or_insert_with(shared).clone()
    }
}
