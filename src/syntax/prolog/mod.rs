//! Prolog: reader and writer.

/// The operator table.
#[derive(Clone, Debug, Default)]
pub struct Operators {}
