//! A scratch folder in which `hornbook` is on the PATH.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const HORNBOOK: &str = env!("CARGO_BIN_EXE_hornbook");

pub struct Folder(PathBuf);

impl Folder {
    /// It is emptied first, and starts with a copy of `examples`.
    pub fn new(name: &str) -> Folder {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli").join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(path.join("examples")).unwrap();
        for example in fs::read_dir(Path::new(PROJECT).join("examples")).unwrap().map(Result::unwrap) {
            fs::copy(example.path(), path.join("examples").join(example.file_name())).unwrap();
        }
        Folder(path)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Folder {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn hornbook(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(HORNBOOK);
        command.args(arguments).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// What the line prints on standard output, and its exit code.
    pub fn shell(&self, line: &str) -> (String, i32) {
        let path =
            format!("{}:{}", Path::new(HORNBOOK).parent().unwrap().display(), env::var("PATH").unwrap());
        let output =
            Command::new("sh").args(["-c", line]).env("PATH", path).current_dir(&self.0).output().unwrap();
        (String::from_utf8_lossy(&output.stdout).into_owned(), output.status.code().unwrap_or(-1))
    }

    /// `shell`, with standard error mixed in as a terminal would show it.
    pub fn terminal(&self, line: &str) -> (String, i32) {
        self.shell(&format!("exec 2>&1\n{line}"))
    }
}

/// The Markdown files of a folder of the project.
pub fn pages(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(PROJECT).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = entries.filter(|path| path.extension().is_some_and(|it| it == "md")).collect();
    pages.sort();
    pages
}
