//! The command line, as a shell runs it.
#![cfg(all(unix, feature = "cli"))]

mod csv;
mod folder;
mod limits;
mod manual;
mod process;
mod snapshots;
mod terminal;
mod transcript;
