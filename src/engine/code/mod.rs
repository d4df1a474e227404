//! The instructions, and the compiler that makes them.

pub mod bytecode;
pub mod compile;
