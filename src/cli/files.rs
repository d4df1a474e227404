//! Reading programs and proofs from the disk and from standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use hornbook::{Files, Source};

use crate::failure::Failure;

/// Reading stops here, so that an endless stream is refused. The readers' own limits are lower.
const MAX_FILE_BYTES: u64 = 1 << 30;

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn read(path: &Path) -> Result<Source, Failure> {
    let name = if is_standard_input(path) { "<stdin>".into() } else { path.to_string_lossy() };
    let bytes = if is_standard_input(path) { standard_input() } else { file(path) };
    let bytes = bytes.map_err(|error| Failure::Usage(format!("cannot read {name}: {}", reason(&error))))?;
    Ok(Source::decode(&name, &bytes)?)
}

fn standard_input() -> io::Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        eprintln!("Reading from standard input; end it with Ctrl-D. For the options, run hornbook --help.");
    }
    read_bounded(io::stdin(), 0)
}

fn file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    read_bounded(file, if metadata.is_file() { metadata.len() } else { 0 })
}

fn read_bounded(input: impl Read, known_size: u64) -> io::Result<Vec<u8>> {
    if known_size <= MAX_FILE_BYTES {
        let mut bytes = Vec::with_capacity(known_size as usize);
        if input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MAX_FILE_BYTES {
            return Ok(bytes);
        }
    }
    Err(io::Error::other(format!("it is larger than the limit of {} GiB", MAX_FILE_BYTES >> 30)))
}

/// The system's words, without its error number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}

/// Finds a file that a program names beside the file that names it.
pub struct Disk<'a> {
    /// The files on the command line.
    pub given: &'a [PathBuf],
}

impl Files for Disk<'_> {
    fn read(&self, name: &str, from: &str) -> Result<Source, String> {
        let path = Path::new(from).with_file_name(name);
        let bytes = file(&path).map_err(|error| reason(&error))?;
        Source::decode(&self.only_name(path).to_string_lossy(), &bytes)
            .map_err(|error| error.diagnostics().iter().map(|fault| fault.message.as_str()).collect())
    }
}

impl Disk<'_> {
    /// One name for a file however it is reached, since the loader knows a file by its name.
    fn only_name(&self, path: PathBuf) -> PathBuf {
        let Ok(absolute) = path.canonicalize() else { return path };
        let given = self.given.iter().find(|given| given.canonicalize().is_ok_and(|it| it == absolute));
        let relative = || Some(absolute.strip_prefix(Path::new(".").canonicalize().ok()?).ok()?.to_owned());
        given.cloned().or_else(relative).unwrap_or(absolute)
    }
}
