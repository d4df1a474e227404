//! The standard order of terms on the heap.

use std::cmp::Ordering;

use kernel::term::{Atom, Number};
use smallvec::SmallVec;

use super::inspect::UNREMEMBERED_STEPS;
use super::seen::SeenPairs;
use super::{Heap, View};
use crate::engine::memory::cell::{Cell, tag};

/// How many arguments are compared before a stack is made for the rest.
const NEAR_ARGUMENTS: usize = 32;

impl Heap {
    #[inline]
    pub fn compare(&self, left: Cell, right: Cell) -> Ordering {
        let (left, right) = (self.deref(left), self.deref(right));
        if left.both_small(right) {
            left.value().cmp(&right.value())
        } else {
            self.compare_others(left, right)
        }
    }

    #[inline]
    pub fn identical(&self, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        left == right
            || (left.tag() == right.tag() && left.as_atom().is_none() && self.compare(left, right).is_eq())
    }

    /// Calls `visit` on the pairs of subterms that two terms have in one place, in preorder. It enters two compounds
    /// of one name and arity instead. False if `visit` was.
    pub fn walk_in_step(&self, left: Cell, right: Cell, mut visit: impl FnMut(Cell, Cell) -> bool) -> bool {
        let mut pending: SmallVec<[(Cell, Cell); 16]> = SmallVec::new();
        let (mut seen, mut steps, mut holds) = (SeenPairs::default(), 0, true);
        pending.push((left, right));
        while holds && let Some((left, right)) = pending.pop() {
            let (left, right) = (self.deref(left), self.deref(right));
            if !left.is_compound() || self.key(left) != self.key(right) {
                holds = visit(left, right);
            } else if steps < UNREMEMBERED_STEPS || seen.admits(left, right) {
                steps += self.arguments(left).len();
                for (left, right) in self.arguments(left).iter().zip(self.arguments(right)).rev() {
                    pending.push((*left, *right));
                }
            }
        }
        self.note_work(steps);
        holds
    }

    fn compare_others(&self, left: Cell, right: Cell) -> Ordering {
        let mut allowed = NEAR_ARGUMENTS;
        self.compare_near(left, right, &mut allowed).unwrap_or_else(|| self.compare_terms(left, right))
    }

    /// Most terms differ near their roots, in an atom or a small integer. `allowed` bounds the recursion.
    fn compare_near(&self, left: Cell, right: Cell, allowed: &mut usize) -> Option<Ordering> {
        match (left.tag(), right.tag()) {
            _ if left == right => Some(Ordering::Equal),
            (tag::NAME, tag::NAME) => Some(self.compare_names(left.name(), right.name())),
            (tag::REFERENCE, tag::REFERENCE) => Some(left.address().cmp(&right.address())),
            (tag::STRUCTURE | tag::LIST, _) if self.key(left) == self.key(right) => {
                for (left, right) in self.arguments(left).iter().zip(self.arguments(right)) {
                    *allowed = allowed.checked_sub(1)?;
                    let (left, right) = (self.deref(*left), self.deref(*right));
                    let order = match left.both_small(right) {
                        true => left.value().cmp(&right.value()),
                        false => self.compare_near(left, right, allowed)?,
                    };
                    if order.is_ne() {
                        return Some(order);
                    }
                }
                Some(Ordering::Equal)
            }
            _ => None,
        }
    }

    #[inline]
    fn compare_names(&self, first: Atom, second: Atom) -> Ordering {
        if let Some(first) = self.atoms.rank(first)
            && let Some(second) = self.atoms.rank(second)
            && first != second
        {
            return first.cmp(&second);
        }
        let (first, second) = (self.name(first), self.name(second));
        self.note_bytes(first.len().min(second.len()));
        first.cmp(second)
    }

    #[inline(never)]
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
                (View::Atom(first), View::Atom(second)) => self.compare_names(first, second),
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
