//! The standard order of terms on the heap.

use std::cmp::Ordering;

use kernel::term::Number;
use smallvec::SmallVec;

use super::inspect::UNREMEMBERED_STEPS;
use super::seen::SeenPairs;
use super::{Heap, View};
use crate::engine::memory::cell::{Cell, tag};

impl Heap {
    #[inline]
    pub fn compare(&self, left: Cell, right: Cell) -> Ordering {
        let (left, right) = (self.deref(left), self.deref(right));
        if left.both_small(right) {
            left.value().cmp(&right.value())
        } else {
            self.compare_terms(left, right)
        }
    }

    #[inline]
    pub fn identical(&self, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        left == right
            || (left.tag() == right.tag() && left.as_atom().is_none() && self.compare(left, right).is_eq())
    }

    fn compare_terms(&self, left: Cell, right: Cell) -> Ordering {
        let mut pending: SmallVec<[(Cell, Cell); 16]> = SmallVec::new();
        let mut seen = SeenPairs::default();
        let mut steps = 0;
        pending.push((left, right));
        while let Some((left, right)) = pending.pop() {
            let (left, right) = (self.deref(left), self.deref(right));
            if left == right {
                continue;
            }
            let order = match (self.view(left), self.view(right)) {
                (View::Var, View::Var) => left.address().cmp(&right.address()),
                (View::Int(first), View::Int(second)) => first.cmp(&second),
                (View::Float(first), View::Float(second)) => {
                    Number::Float(first).standard_order(&Number::Float(second))
                }
                (View::Atom(first), View::Atom(second)) => {
                    let (first, second) = (self.name(first), self.name(second));
                    self.note_bytes(first.len().min(second.len()));
                    first.cmp(second)
                }
                (View::Str(first), View::Str(second)) => {
                    self.note_blob_work(left);
                    first.cmp(second)
                }
                (View::Compound(first_name, first), View::Compound(second_name, second)) => {
                    steps += first.len();
                    if steps < UNREMEMBERED_STEPS || seen.admits(left, right) {
                        pending.extend(first.iter().copied().zip(second.iter().copied()).rev());
                    }
                    first.len().cmp(&second.len()).then_with(|| first_name.cmp(&second_name))
                }
                (first, second) => {
                    if left.tag() == tag::BLOB {
                        self.note_blob_work(left);
                    }
                    let numbers = self.as_number(left).zip(self.as_number(right));
                    let by_value =
                        numbers.map_or(Ordering::Equal, |(first, second)| first.standard_order(&second));
                    by_value.then(rank(first).cmp(&rank(second)))
                }
            };
            if order.is_ne() {
                self.note_work(steps);
                return order;
            }
        }
        self.note_work(steps);
        Ordering::Equal
    }
}

fn rank(view: View<'_>) -> u8 {
    match view {
        View::Var => 0,
        View::Float(_) => 1,
        View::Int(_) | View::Big(_) | View::Ratio(_) => 2,
        View::Atom(_) => 3,
        View::Str(_) => 4,
        View::Compound(..) => 5,
    }
}
