//! Prolog: reader and writer.

mod characters;
mod lexer;
mod literals;
mod operators;
mod parser;
mod reader;
#[cfg(test)]
mod tests;
mod text;
mod writer;

pub use operators::{Operator, OperatorError, Operators, Specifier};
pub use parser::MAX_NESTING;
pub use reader::{DoubleQuotes, Places, Reader, read_number, read_term};
pub use text::{write_atom, write_float, write_letters};
pub use writer::{Spacing, WriteOptions, write_term};
