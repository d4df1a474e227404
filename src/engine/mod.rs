//! Runs programs: a register machine with a collected heap, and its compiler.

pub mod builtins;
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

pub use interface::*;
pub use machine::Machine;
pub use machine::native::{Attempt, Generator, Native, Outcome, Solutions, find_native};
pub use machine::raise::Raise;
pub use machine::solve::{Prepared, Status};
pub use memory::cell::Cell;
pub use memory::heap::{Charge, Exporter, Heap, Leases, Stored, View};
pub use run::Run;
