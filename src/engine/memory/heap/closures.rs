//! The copy that a lambda makes of itself for each call.
//!
//! It shares the parts that have no variables. So a table that the lambda has captured costs no memory
//! for each call, and `setarg/3` in its body changes the caller's term.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::inspect::UNREMEMBERED_STEPS;
use super::seen::Seen;
use super::{Heap, Undo};
use crate::engine::Raise;
use crate::engine::memory::cell::Cell;

/// A ground part that took more steps than this is not looked into by the next call.
const WORTH_REMEMBERING: usize = 128;

/// A compound whose arguments are being copied.
struct Visit {
    compound: Cell,
    /// Where the copies of its arguments begin.
    first_copy: usize,
    /// The count of steps, and of large ground parts, when it was entered.
    steps: usize,
    large_parts: usize,
}

impl Heap {
    /// A depth-first copy with new, plain variables. A cyclic term is copied whole.
    pub fn copy_sharing_ground(&mut self, term: Cell) -> Result<Cell, Raise> {
        let mut visits: SmallVec<[Visit; 16]> = SmallVec::new();
        let mut copies: SmallVec<[Cell; 32]> = SmallVec::new();
        let mut made: FxHashMap<Cell, Cell> = FxHashMap::default();
        let (mut entered, mut left) = (Seen::default(), Seen::default());
        let (mut steps, mut large_parts) = (0, Vec::new());
        let mut cell = self.deref(term);
        loop {
            steps += 1;
            if cell.is_var() {
                copies.push(*made.entry(cell).or_insert_with(|| self.new_var()));
            } else if !cell.is_compound() || self.known_ground.contains(&cell) {
                copies.push(cell);
            } else if steps < UNREMEMBERED_STEPS || entered.insert(cell) {
                let (first_copy, large_parts) = (copies.len(), large_parts.len());
                visits.push(Visit { compound: cell, first_copy, steps, large_parts });
            } else if left.contains(cell) {
                copies.push(made.get(&cell).copied().unwrap_or(cell));
            } else {
                return Ok(self.copy(term));
            }
            cell = loop {
                let Some(visit) = visits.last() else {
                    self.note_work(steps);
                    self.remember_ground(large_parts);
                    return Ok(copies[0]);
                };
                let (originals, new) = (self.arguments(visit.compound), &copies[visit.first_copy..]);
                if let Some(next) = originals.get(new.len()) {
                    break self.deref(*next);
                }
                let mut copy = visit.compound;
                if originals.iter().zip(new).any(|(original, new)| self.deref(*original) != *new) {
                    self.reserve(new.len() + 1)?;
                    if let Some((name, _)) = self.callable(visit.compound) {
                        copy = self.compound(name, new);
                    }
                } else if steps - visit.steps > WORTH_REMEMBERING {
                    large_parts.truncate(visit.large_parts);
                    large_parts.push(copy);
                }
                if visit.steps >= UNREMEMBERED_STEPS {
                    left.insert(visit.compound);
                    made.extend((copy != visit.compound).then_some((visit.compound, copy)));
                }
                copies.truncate(visit.first_copy);
                copies.push(copy);
                visits.pop();
            };
        }
    }

    fn remember_ground(&mut self, parts: Vec<Cell>) {
        if !parts.is_empty() {
            self.known_ground.extend(parts);
            self.record(Undo::KnownGround);
        }
    }
}
