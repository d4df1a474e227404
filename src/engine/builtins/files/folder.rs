//! The files that a run has written. They lie over those that the host lets it read, which never change.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::rc::Rc;

use rustc_hash::FxHashSet;

/// Counts up, so it gives the order of creation.
pub type FileNumber = u64;

const BYTES_PER_NAME: usize = 128;

struct File {
    name: Rc<str>,
    content: Vec<u8>,
}

#[derive(Default)]
pub struct Folder {
    files: BTreeMap<FileNumber, File>,
    /// `None` for a file that was deleted, which hides the host's file of that name.
    numbers: BTreeMap<Rc<str>, Option<FileNumber>>,
    created: FileNumber,
    temporary_names: FxHashSet<Box<str>>,
    /// The names that the host was asked for. It may remember each, so the run pays for them.
    asked: FxHashSet<Box<str>>,
    bytes: usize,
}

/// What the folder knows of a name.
pub enum Presence<'a> {
    Written(FileNumber, &'a [u8]),
    Deleted,
    Unknown,
}

const TEMPORARY: &str = "/tmp/hornbook_";

/// One spelling for a file: without `.`, doubled slashes, or `..` after a folder.
fn plain_name(name: &str) -> String {
    let is_absolute = name.starts_with('/');
    let mut parts = Vec::new();
    for part in name.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            ".." if is_absolute => {}
            _ => parts.push(part),
        }
    }
    format!("{}{}", if is_absolute { "/" } else { "" }, parts.join("/"))
}

impl Folder {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Each name and content, in order of creation. Temporary files are left out.
    pub fn written(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let kept = self.files.values().filter(|file| !self.temporary_names.contains(&*file.name));
        kept.map(|file| (&*file.name, &file.content[..]))
    }

    pub fn find(&self, name: &str) -> Presence<'_> {
        match self.numbers.get(&*plain_name(name)) {
            Some(Some(number)) => Presence::Written(*number, &self.files[number].content),
            Some(None) => Presence::Deleted,
            None => Presence::Unknown,
        }
    }

    /// Whether a written file lies below the folder.
    pub fn has_file_below(&self, folder: &str) -> bool {
        let start = plain_name(folder) + "/";
        let from_there = self.numbers.range::<str, _>((Bound::Included(&*start), Bound::Unbounded));
        from_there.take_while(|(name, _)| name.starts_with(&start)).any(|(_, number)| number.is_some())
    }

    /// Makes a file, or replaces the content of one.
    pub fn put(&mut self, name: &str, content: Vec<u8>) -> FileNumber {
        self.bytes += content.len();
        if let Presence::Written(number, _) = self.find(name)
            && let Some(file) = self.files.get_mut(&number)
        {
            self.bytes -= std::mem::replace(&mut file.content, content).len();
            return number;
        }
        self.created += 1;
        let name = self.assign(name, Some(self.created));
        self.files.insert(self.created, File { name, content });
        self.created
    }

    pub fn delete(&mut self, name: &str) {
        if let Presence::Written(number, _) = self.find(name) {
            self.bytes -= self.files.remove(&number).map_or(0, |file| file.content.len());
        }
        self.assign(name, None);
    }

    /// Streams that are open on the file go on writing to it.
    pub fn rename(&mut self, old: &str, new: &str) {
        let Presence::Written(number, _) = self.find(old) else { return };
        self.assign(old, None);
        self.delete(new);
        let name = self.assign(new, Some(number));
        self.files.entry(number).and_modify(|file| file.name = name);
    }

    fn assign(&mut self, name: &str, number: Option<FileNumber>) -> Rc<str> {
        let name: Rc<str> = plain_name(name).into();
        if self.numbers.insert(name.clone(), number).is_none() {
            self.bytes += BYTES_PER_NAME + name.len();
        }
        name
    }

    /// Writes at an offset, or at the end. Gives the room that the file needs to grow, if it had to move.
    pub fn write(&mut self, number: FileNumber, offset: Option<usize>, bytes: &[u8]) -> Option<usize> {
        let content = &mut self.files.get_mut(&number)?.content;
        let (length, capacity) = (content.len(), content.capacity());
        let start = offset.unwrap_or(length);
        content.resize(length.max(start + bytes.len()), 0);
        content[start..start + bytes.len()].copy_from_slice(bytes);
        self.bytes += content.len() - length;
        (content.capacity() > capacity).then_some(content.len())
    }

    /// The same names in every run, so that a repetition sees what the first run saw.
    pub fn temporary_name(&mut self, base: &str) -> String {
        let name = format!("{TEMPORARY}{base}_{}", self.temporary_names.len() + 1);
        self.bytes += BYTES_PER_NAME + name.len();
        self.temporary_names.insert(name.as_str().into());
        name
    }

    pub fn note_asked(&mut self, name: &str) {
        if self.asked.insert(name.into()) {
            self.bytes += BYTES_PER_NAME + name.len();
        }
    }
}
