//! The `hornbook` command.

#![forbid(unsafe_code)]

mod arguments;
mod command;
mod console;
mod failure;
mod files;
mod interrupt;
mod json;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use hornbook::{Program, Source};

use arguments::Arguments;
use command::Command;
use console::Console;
use failure::{Failure, render};

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // Clap's own exit code for bad usage is 2, which here means a proof that fails.
        Err(message) => {
            let _ = message.print();
            return ExitCode::from(u8::from(message.use_stderr()));
        }
    };
    let console = Console::new();
    let (program, document) = match load(&arguments) {
        Ok(loaded) => loaded,
        Err(failure) => return conclude(&console, Err(failure)),
    };
    console.message(&program.warnings().iter().map(render).collect::<String>());
    let mut command = Command::new(&arguments, program, console.clone());
    let code = conclude(&console, command.run(document));
    if arguments.stats {
        console.message(&command.statistics());
    }
    // The system frees a large program faster than its destructor does.
    std::mem::forget(command);
    code
}

/// The program, and the proof to check if there is one.
fn load(arguments: &Arguments) -> Result<(Program, Option<String>), Failure> {
    let standard_input = [PathBuf::from("-")];
    let paths = if arguments.files.is_empty() { &standard_input[..] } else { &arguments.files };
    if paths.iter().chain(&arguments.check_proof).filter(|path| files::is_standard_input(path)).count() > 1 {
        return Err(Failure::Usage("standard input can be read only once; name the program's file".into()));
    }
    let sources = paths.iter().map(|path| files::read(path)).collect::<Result<_, _>>()?;
    let program = Program::from_sources(sources, arguments.notation(), &files::Disk { given: paths })?;
    let document = arguments.check_proof.as_deref().map(files::read).transpose()?;
    Ok((program, document.map(Source::into_text)))
}

fn conclude(console: &Console, result: Result<u8, Failure>) -> ExitCode {
    let result = match (result, console.flush()) {
        // A closed pipe must not turn a proof that fails into a success.
        (Ok(0), Err(failure)) => Err(failure),
        (result, _) => result,
    };
    ExitCode::from(result.unwrap_or_else(|failure| {
        console.message(&failure.message());
        failure.exit_code()
    }))
}
