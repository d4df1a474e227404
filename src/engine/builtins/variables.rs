//! The variables of terms, in order of first appearance.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::engine::Cell;

/// So many are searched one by one, and need no allocation.
const FEW: usize = 12;

#[derive(Default)]
pub(super) struct VariableSet {
    cells: SmallVec<[Cell; FEW]>,
    /// Of those after the first few.
    places: FxHashMap<Cell, usize>,
}

impl VariableSet {
    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn among_few(&self, variable: Cell) -> Option<usize> {
        self.cells.iter().take(FEW).position(|known| *known == variable)
    }

    pub(super) fn find(&self, variable: Cell) -> Option<usize> {
        self.among_few(variable).or_else(|| self.places.get(&variable).copied())
    }

    /// Where the variable stands. A new one is added at the end.
    pub(super) fn place(&mut self, variable: Cell) -> usize {
        let end = self.cells.len();
        let place = match self.among_few(variable) {
            Some(place) => place,
            None if end < FEW => end,
            None => *self.places.entry(variable).or_insert(end),
        };
        if place == end {
            self.cells.push(variable);
        }
        place
    }
}
