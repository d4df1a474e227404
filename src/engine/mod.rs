//! Runs programs.

pub mod builtins;
mod cell;
mod control;
pub mod database;
pub mod fd;
pub mod forward;
mod heap;
pub mod lemma;
mod machine;
mod native;
mod raise;
mod run;
pub mod tabling;
pub mod trace;
pub mod unused;

pub use cell::Cell;
pub use heap::{Exporter, Heap, Stored, View};
pub use machine::{Machine, Prepared, Status};
pub use native::{Attempt, Generator, Native, Outcome, Solutions, find_native};
pub use raise::Raise;
pub use run::*;
