//! Control.

pub const NATIVES: &[super::Native] = &[];
