//! Runs programs.

mod run;

pub use run::*;
