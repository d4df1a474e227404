//! Reading programs, their data and proofs from the disk and from standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use hornbook::{Error, Files, Limit, Source};
use kernel::syntax::MAX_SOURCE_BYTES;

use crate::failure::Failure;
use crate::memory;
use crate::reach::Reach;

/// No system takes a longer path, and following one takes time.
const MAX_NAME_BYTES: usize = 4096;

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The folder of a file of the program. A stream, which a shell may name too, has the working folder.
fn folder_of(file: &Path) -> &Path {
    let is_stream = ["/dev/stdin", "/dev/fd", "/proc"].iter().any(|streams| file.starts_with(streams));
    match file.parent() {
        Some(folder) if !is_stream && !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// The system's words, without its error number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}

/// Finds a file that a program names beside the file that names it.
pub struct Disk {
    /// The files on the command line.
    given: Vec<PathBuf>,
    reach: Reach,
    memory_mb: u64,
}

impl Disk {
    pub fn new(given: &[PathBuf], allowed: &[PathBuf], memory_mb: u64) -> Result<Disk, Failure> {
        let own = given.iter().map(|file| folder_of(file)).chain([Path::new(".")]);
        let mut folders: Vec<_> = own.filter_map(|folder| folder.canonicalize().ok()).collect();
        for folder in allowed {
            folders.push(folder.canonicalize().map_err(|error| {
                Failure::Usage(format!("--allow-read {}: {}", folder.display(), reason(&error)))
            })?);
        }
        Ok(Disk { given: given.to_vec(), reach: Reach(folders), memory_mb })
    }

    /// Reads a file that the command line names, wherever and whatever it is.
    pub fn read_given(&self, path: &Path) -> Result<Source, Failure> {
        let name = if is_standard_input(path) { "<stdin>".into() } else { path.to_string_lossy() };
        let bytes = if is_standard_input(path) { self.standard_input() } else { self.file(path) };
        let bytes =
            bytes.map_err(|error| Failure::Usage(format!("cannot read {name}: {}", reason(&error))))?;
        if bytes.len() > memory::bytes(self.memory_mb) {
            return Err(Error::Limit(Limit::Memory(self.memory_mb)).into());
        }
        Ok(Source::decode(&name, &bytes)?)
    }

    fn standard_input(&self) -> io::Result<Vec<u8>> {
        if io::stdin().is_terminal() {
            eprintln!(
                "Reading from standard input; end it with Ctrl-D. For the options, run hornbook --help."
            );
        }
        self.read_bounded(io::stdin(), 0)
    }

    fn file(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        self.read_bounded(file, size)
    }

    /// Stops one byte past the limits, so that an endless stream is refused.
    fn read_bounded(&self, input: impl Read, expected: u64) -> io::Result<Vec<u8>> {
        let most = MAX_SOURCE_BYTES.min(memory::bytes(self.memory_mb)) as u64 + 1;
        let mut bytes = Vec::with_capacity(expected.min(most) as usize);
        input.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Where the file is, or why the program must not read it.
    fn locate(&self, name: &str, from: &str) -> Result<PathBuf, String> {
        if name.len() > MAX_NAME_BYTES {
            return Err("the name is too long".into());
        }
        let path = self.reach.resolve(&folder_of(Path::new(from)).join(name)).ok_or(
            "it is outside the program's folder and the working folder; name its folder with --allow-read",
        )?;
        match path.metadata() {
            Ok(found) if found.is_dir() => Ok(path),
            Ok(found) if !found.is_file() => Err("it is a device or a pipe, not a file".into()),
            Ok(found) if found.len() > MAX_SOURCE_BYTES as u64 => {
                Err(format!("it passes the size limit of {} MiB for a source", MAX_SOURCE_BYTES >> 20))
            }
            Ok(found) if found.len() > memory::bytes(self.memory_mb) as u64 => Err(format!(
                "it passes the memory limit of {} MiB; raise it with --max-memory",
                self.memory_mb
            )),
            _ => Ok(path),
        }
    }

    /// One name for a file however it is reached, since the loader knows a file by its name.
    fn only_name(&self, absolute: PathBuf) -> PathBuf {
        let given = self.given.iter().find(|given| given.canonicalize().is_ok_and(|it| it == absolute));
        let relative = || Some(absolute.strip_prefix(Path::new(".").canonicalize().ok()?).ok()?.to_owned());
        given.cloned().or_else(relative).unwrap_or(absolute)
    }
}

impl Files for Disk {
    fn read(&self, name: &str, from: &str) -> Result<Source, String> {
        let path = self.locate(name, from)?;
        let bytes = self.file(&path).map_err(|error| reason(&error))?;
        Source::decode(&self.only_name(path).to_string_lossy(), &bytes)
            .map_err(|error| error.diagnostics().iter().map(|fault| fault.message.as_str()).collect())
    }

    fn read_bytes(&self, name: &str, from: &str) -> Result<Vec<u8>, String> {
        self.file(&self.locate(name, from)?).map_err(|error| reason(&error))
    }

    fn has_folder(&self, name: &str, from: &str) -> bool {
        self.locate(name, from).is_ok_and(|path| path.is_dir())
    }

    fn forbids(&self, name: &str, from: &str) -> Option<String> {
        self.locate(name, from).err()
    }
}
