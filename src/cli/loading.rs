//! Loading the program from its files, at the start or when a dialogue asks for it.

use std::path::{Path, PathBuf};

use hornbook::{Dialogue, Notation, Program, Source};

use crate::arguments::Arguments;
use crate::console::Console;
use crate::failure::{Failure, render};
use crate::files::Disk;

/// What `consult/1` calls the clauses that are typed at the prompt.
pub const TYPED: &str = "user";

/// The `typed` clauses come after those of the files.
pub fn load(
    paths: &[PathBuf],
    typed: &str,
    arguments: &Arguments,
    console: &Console,
) -> Result<(Program, Disk), Failure> {
    let disk = Disk::new(paths, &arguments.allow_read, arguments.max_memory)?;
    let mut sources = paths.iter().map(|path| disk.read_given(path)).collect::<Result<Vec<_>, _>>()?;
    let mut notation = arguments.notation();
    if !typed.is_empty() {
        sources.push(Source::new(TYPED, typed));
        notation = Some(Notation::Prolog);
    }
    let program = Program::from_sources_within(sources, notation, &disk, arguments.limits())?;
    console.message(&program.warnings().iter().map(render).collect::<String>());
    if arguments.deny_warnings {
        deny_warnings(&program, arguments, console)?;
    }
    Ok((program.with_arguments(&arguments.argv), disk))
}

fn deny_warnings(program: &Program, arguments: &Arguments, console: &Console) -> Result<(), Failure> {
    let goals = arguments.goals.iter().chain(&arguments.why).chain(&arguments.why_not);
    let of_goals = program.goal_warnings(goals.cloned())?;
    console.message(&of_goals.iter().map(render).collect::<String>());
    match program.warnings().len() + of_goals.len() {
        0 => Ok(()),
        1 => Err(Failure::Usage("there is a warning, which --deny-warnings forbids".into())),
        count => Err(Failure::Usage(format!("there are {count} warnings, which --deny-warnings forbids"))),
    }
}

/// The files that `consult(File)` or `[File]` adds to the program, or none for `make`. Being typed by the user,
/// they count as given. A file that the dialogue has written is the engine's to consult.
pub fn files_named_by(goal: &str, dialogue: &Dialogue) -> Option<Vec<PathBuf>> {
    let names = dialogue.files_to_load(goal)?;
    let is_written = |name: &String| {
        let mut written = dialogue.query().into_iter().flat_map(|query| query.written_files());
        written.any(|(known, _)| known == name || known.strip_suffix(".pl") == Some(name))
    };
    let on_disk = |name: &String| {
        let is_whole = name != "-" && (Path::new(name).is_file() || Path::new(name).extension().is_some());
        PathBuf::from(if is_whole { name.clone() } else { format!("{name}.pl") })
    };
    (!names.iter().any(is_written)).then(|| names.iter().map(on_disk).collect())
}

/// Each file once, however it was named.
pub fn joined(mut known: Vec<PathBuf>, added: Vec<PathBuf>) -> Vec<PathBuf> {
    let place = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
    for path in added {
        if !known.iter().any(|other| place(other) == place(&path)) {
            known.push(path);
        }
    }
    known
}
