//! Runs programs: a register machine with a collected heap, and its compiler. Only `session` drives it.

mod builtins;
mod code;
mod control;
mod database;
mod fd;
mod forward;
mod interface;
mod machine;
mod memory;
mod proving;
mod run;
mod tabling;
pub mod trace;
#[cfg(target_arch = "wasm32")]
mod translation;

pub use control::messages::uncaught;
pub use interface::{
    Channel, FileForm, Host, Keep, Limit, Limits, RunError, Solution, Statistics, Step, Tally, Unreadable,
};
pub use machine::effects::Hold;
pub use machine::optimising::{KeptSolution, Optimisation, StopPoint};
pub use machine::probe::{Argument, Call, Change, Sighting};
pub use memory::heap::{FIRST_REPEATED, Leases};
pub use proving::document::{write_complete_document, write_document};
pub use run::Run;
#[cfg(target_arch = "wasm32")]
pub use translation::{translate_after, translated_modules};

use machine::Machine;
use machine::native::{Attempt, Generator, Native, Outcome, Solutions};
use machine::raise::Raise;
use machine::solve::{Prepared, Status};
use memory::cell::Cell;
use memory::heap::{Charge, Exporter, Heap, Stored, View};
