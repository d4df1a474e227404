//! Unification, and the occurs check.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::inspect::UNREMEMBERED_STEPS;
use super::seen::SeenPairs;
use super::{Heap, Undo, float_at};
use crate::engine::memory::cell::{Cell, tag};

/// The occurs check remembers that a term is ground when it has more compounds than this.
const WORTH_REMEMBERING: usize = 24;

impl Heap {
    /// On failure some variables may be bound, until the machine backtracks.
    #[inline(always)]
    pub fn unify(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        if left == right {
            true
        } else if right.is_var() && left.is_atomic() {
            self.bind(right, left);
            true
        } else if left.is_var() && right.is_atomic() {
            self.bind(left, right);
            true
        } else {
            self.unify_different(left, right)
        }
    }

    pub fn unify_with_occurs_check(&mut self, left: Cell, right: Cell) -> bool {
        let usual = std::mem::replace(&mut self.occurs_check, true);
        let unified = self.unify_without_error(left, right);
        self.occurs_check = usual;
        unified
    }

    fn unify_without_error(&mut self, left: Cell, right: Cell) -> bool {
        let usual = std::mem::take(&mut self.cycle_is_error);
        let unified = self.unify(left, right);
        self.cycle_is_error = usual;
        unified
    }

    /// The variables that unifying the terms would bind, each with its value, or `None` if they do
    /// not unify. Binds nothing and wakes nothing.
    pub fn unifier(&mut self, left: Cell, right: Cell) -> Option<Vec<(Cell, Cell)>> {
        let (trail, woken, undo) = (self.trail.len(), self.woken.len(), self.undo.len());
        let boundary = std::mem::replace(&mut self.boundary, usize::MAX);
        let unified = self.unify_without_error(left, right);
        let mut bindings = Vec::new();
        for &variable in self.trail[trail..].iter().filter(|entry| entry.is_var()) {
            bindings.push((variable, std::mem::replace(&mut self.cells[variable.address()], variable)));
        }
        self.trail.truncate(trail);
        self.undo.truncate(undo);
        self.known_ground.clear();
        self.woken.truncate(woken);
        self.boundary = boundary;
        unified.then_some(bindings)
    }

    #[inline(never)]
    fn unify_different(&mut self, left: Cell, right: Cell) -> bool {
        if left.is_var() || right.is_var() {
            return self.bind_either(left, right);
        }
        self.pairs.clear();
        self.unify_roots(left, right) && (self.pairs.is_empty() || self.unify_pending())
    }

    /// Unifies one level of two terms that are not variables, and leaves nested pairs for later.
    #[inline(always)]
    fn unify_roots(&mut self, left: Cell, right: Cell) -> bool {
        let (first, second) = (left.address(), right.address());
        let offsets = match left.tag() {
            kind if kind != right.tag() => return false,
            tag::LIST => 0..2,
            tag::STRUCTURE if self.cells[first] == self.cells[second] => {
                let arity = self.cells[first].arity();
                self.note_work(arity);
                1..1 + arity
            }
            tag::FLOAT | tag::BLOB => return self.same_boxed(left, right),
            _ => return false,
        };
        for offset in offsets {
            let (left, right) =
                (self.deref(self.cells[first + offset]), self.deref(self.cells[second + offset]));
            if left.is_var() || right.is_var() {
                if left != right && !self.bind_either(left, right) {
                    return false;
                }
            } else if left != right {
                if left.tag() >= tag::NAME {
                    return false;
                }
                self.pairs.push((left, right));
            }
        }
        true
    }

    #[inline(never)]
    fn unify_pending(&mut self) -> bool {
        let mut seen = SeenPairs::default();
        let mut steps = 0;
        while let Some((left, right)) = self.pairs.pop() {
            steps += 1;
            if (steps <= UNREMEMBERED_STEPS || seen.admits(left, right)) && !self.unify_roots(left, right) {
                self.note_work(steps);
                return false;
            }
        }
        self.note_work(steps);
        true
    }

    fn same_boxed(&self, left: Cell, right: Cell) -> bool {
        if left.tag() == tag::FLOAT {
            float_at(&self.cells, left).to_bits() == float_at(&self.cells, right).to_bits()
        } else {
            self.note_blob_work(left);
            self.blobs.get(left) == self.blobs.get(right)
        }
    }

    /// A plain variable is bound to an attributed one, and otherwise the younger to the older.
    #[inline(always)]
    fn bind_either(&mut self, left: Cell, right: Cell) -> bool {
        let bind_left = !right.is_var()
            || (left.is_var()
                && if left.tag() == right.tag() { left.0 > right.0 } else { right.is_attributed() });
        let (variable, value) = if bind_left { (left, right) } else { (right, left) };
        if self.occurs_check && value.is_compound() && self.occurs(variable, value) {
            return self.refuse_cycle(variable, value);
        }
        self.bind(variable, value);
        true
    }

    /// Whether a dereferenced variable occurs in a term.
    #[inline(never)]
    pub fn occurs(&mut self, variable: Cell, term: Cell) -> bool {
        let mut entered: SmallVec<[Cell; 32]> = SmallVec::new();
        let mut ground = true;
        let search = self.walk(term, |cell| {
            if cell == variable {
                return ControlFlow::Break(());
            }
            ground &= !cell.is_var();
            let enter = cell.is_compound() && !self.known_ground.contains(&cell);
            if enter {
                entered.push(cell);
            }
            ControlFlow::Continue(enter)
        });
        if search.is_continue() && ground && entered.len() > WORTH_REMEMBERING {
            self.known_ground.extend(entered.iter().step_by(4));
            self.record(Undo::KnownGround);
        }
        search.is_break()
    }
}
