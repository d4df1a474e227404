//! Tabling.

use super::Native;

pub const NATIVES: &[Native] = &[];

#[derive(Default)]
pub struct State {}

impl State {
    pub fn bytes(&self) -> usize {
        0
    }
}
