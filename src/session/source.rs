//! The files of a program.

use kernel::given::find_listed;
use kernel::syntax;

use super::decode::decode_file;
use super::{Diagnostic, Error};

/// One file of a program.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) source: syntax::Source,
    pub(super) warning: Option<Diagnostic>,
}

impl Source {
    /// `name` stands in messages, and its extension may name the notation.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { source: syntax::Source::new(name, text), warning: None }
    }

    /// Reads a file as an editor saved it. Unless it is UTF-8 or has a byte order mark, its encoding is guessed.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Source, Error> {
        let (source, warning) = decode_file(name, bytes).map_err(Error::invalid)?;
        let warning = warning.map(|warning| Diagnostic::locate(warning, |_| Some(&source)));
        Ok(Source { source, warning })
    }

    /// Where the file is not Unicode, if its encoding was guessed. It is among the program's warnings too.
    pub fn warning(&self) -> Option<&Diagnostic> {
        self.warning.as_ref()
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    pub fn into_text(self) -> String {
        self.source.text
    }
}

/// The files that a program may name in `include`, `use_module` or `facts_from`, or read while it runs.
pub trait Files {
    /// The file `name`, as written in the source called `from`, or the reason why it cannot be read.
    fn read(&self, name: &str, from: &str) -> Result<Source, String>;

    /// The same file as it is stored, for a program that opens it as binary or names its encoding.
    fn read_bytes(&self, name: &str, from: &str) -> Result<Vec<u8>, String> {
        self.read(name, from).map(|source| source.into_text().into_bytes())
    }

    /// Whether this is a folder whose files the program may read.
    fn has_folder(&self, _name: &str, _from: &str) -> bool {
        false
    }

    /// Why the program must not read this file, if it must not. It is asked before `read`, and a reason
    /// stops the loading, which in Prolog a missing file does not.
    fn forbids(&self, _name: &str, _from: &str) -> Option<String> {
        None
    }
}

/// The files in the list, by name, and no other.
impl Files for Vec<Source> {
    fn read(&self, name: &str, from: &str) -> Result<Source, String> {
        let named = |name: &str| self.iter().find(|source| source.name() == name).cloned();
        find_listed(name, from, named).ok_or_else(|| "no such file".into())
    }

    fn has_folder(&self, name: &str, from: &str) -> bool {
        let name = name.trim_start_matches("./").trim_end_matches('/');
        let beside = from.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
        let start = format!("{beside}{name}/");
        self.iter().any(|source| source.name().starts_with(&start))
    }
}
