//! Where terms, frames and choice points live, and how their memory is counted and collected.

pub mod buffer;
pub mod cell;
mod collect;
pub mod heap;
pub mod meter;
pub mod stacks;
