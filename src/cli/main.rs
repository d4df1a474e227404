//! The `hornbook` command.

#![deny(unsafe_code)]

mod arguments;
mod command;
mod console;
mod failure;
mod files;
mod interactive;
mod interrupt;
mod json;
mod keyboard;
mod loading;
mod memory;
mod pace;
mod printing;
mod reach;
mod saving;
mod terminal;
mod testing;
mod watchdog;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use hornbook::Program;

use arguments::Arguments;
use command::Command;
use console::Console;
use failure::{Failure, render};
use interactive::TopLevel;
use watchdog::Watchdog;

fn main() -> ExitCode {
    let mut arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // Clap's own exit code for bad usage is 2, which here means a proof that fails.
        Err(message) => {
            let _ = message.print();
            return ExitCode::from(u8::from(message.use_stderr()));
        }
    };
    // With no file before it, `--` only ends the options.
    if arguments.files.is_empty() {
        arguments.files.extend(arguments.argv.drain(..).map(PathBuf::from));
    }
    hornbook::measure_memory_with(memory::allocated_bytes);
    arguments.max_memory = arguments.max_memory.min(memory::most_mb().unwrap_or(u64::MAX));
    let console = Console::new();
    let watchdog = Watchdog::start(&arguments, &console);
    let (program, document) = match load(&arguments, &console) {
        Ok(loaded) => loaded,
        Err(failure) => return conclude(&console, &watchdog, Err(failure)),
    };
    if arguments.interactive {
        let mut top_level =
            std::mem::ManuallyDrop::new(TopLevel::new(&arguments, program, &console, &watchdog));
        return conclude(&console, &watchdog, top_level.run());
    }
    let mut command = Command::new(&arguments, program, console.clone(), &watchdog);
    let code = conclude(&console, &watchdog, command.run(document));
    console.message(&watchdog.last_line());
    // The system frees a large program faster than its destructor does.
    std::mem::forget(command);
    code
}

/// The program, and the proof to check if there is one.
fn load(arguments: &Arguments, console: &Console) -> Result<(Program, Option<String>), Failure> {
    let standard_input = [PathBuf::from("-")];
    let paths = if arguments.files.is_empty() && !arguments.interactive {
        &standard_input[..]
    } else {
        &arguments.files
    };
    let readers = paths.iter().chain(&arguments.check_proof).filter(|path| files::is_standard_input(path));
    if readers.count() + usize::from(arguments.interactive) > 1 {
        return Err(Failure::Usage("standard input can be read only once; name the program's file".into()));
    }
    let (program, disk) = loading::load(paths, "", arguments, console)?;
    let Some(path) = &arguments.check_proof else { return Ok((program.reading(disk), None)) };
    let document = disk.read_given(path)?;
    console.message(&document.warning().map(render).unwrap_or_default());
    Ok((program, Some(document.into_text())))
}

fn conclude(console: &Console, watchdog: &Watchdog, result: Result<u8, Failure>) -> ExitCode {
    let result = match (result, console.flush()) {
        // A closed pipe must not turn a proof that fails into a success.
        (Ok(0), Err(failure)) => Err(failure),
        (result, _) => result,
    };
    let phase = watchdog.dismiss();
    ExitCode::from(result.unwrap_or_else(|failure| {
        console.message(&failure.message(phase));
        failure.exit_code()
    }))
}
