//! Shortcuts for predicates whose clauses are steps of a proof.
//!
//! A run with a log takes the clauses, so each of these spends the inferences that they would have, and stops where
//! the slice would have ended. Most only pass over the steps that bind nothing, and leave the last to the clauses.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use crate::engine::builtins::spines::pass_items;
use crate::engine::memory::cell::tag;
use crate::engine::{Cell, Heap, Machine};

/// How many arguments of an item are looked at before it is unified on trial.
const GLANCED_ARGUMENTS: usize = 4;

/// A search of a higher tree would seldom fit in what is left of a slice.
const SEARCHED_HEIGHT: i64 = 7;

/// Spends an inference, unless the slice has none left.
#[inline(always)]
fn may_step(heap: &Heap) -> bool {
    let left = heap.work.countdown.get();
    heap.work.countdown.set(left - i32::from(left > 0));
    left > 0
}

/// The first item and the rest, dereferenced.
#[inline(always)]
fn split(heap: &Heap, list: Cell) -> Option<(Cell, Cell)> {
    let part = |offset: usize| heap.deref(heap.cells()[list.address() + offset]);
    list.is_cons().then(|| (part(0), part(1)))
}

/// `item_after(List, Skip, Item)`.
pub(super) fn pass_counted(machine: &mut Machine, goal: &mut [Cell]) -> Option<bool> {
    let skip = goal[1].as_small()?;
    let most = usize::try_from(skip.min(machine.heap.work.countdown.get().into())).ok()?;
    let (passed, rest) = pass_items(&machine.heap, goal[0], most);
    (goal[0], goal[1]) = (rest, Cell::small(skip - passed as i64));
    machine.spend(passed as u32);
    None
}

/// Whether two dereferenced terms differ at the root, whatever is bound later.
#[inline(always)]
fn roots_clash(heap: &Heap, left: Cell, right: Cell) -> bool {
    if left == right || left.is_var() || right.is_var() {
        return false;
    }
    match left.tag() {
        tag::FLOAT | tag::BLOB => !heap.identical(left, right),
        _ => heap.key(left) != heap.key(right),
    }
}

/// For compounds of one name and arity. A unification that would make a cycle may have to raise an error.
fn arguments_clash(heap: &mut Heap, left: Cell, right: Cell) -> bool {
    let mut pairs = heap.arguments(left).iter().zip(heap.arguments(right)).take(GLANCED_ARGUMENTS);
    let mut is_nested = pairs.len() < heap.arguments(left).len();
    let clashes = pairs.any(|(left, right)| {
        let (left, right) = (heap.deref(*left), heap.deref(*right));
        is_nested |= left.is_compound() && right.is_compound();
        roots_clash(heap, left, right)
    });
    clashes || (is_nested && !heap.cycle_is_error && !heap.can_unify(left, right))
}

#[inline(always)]
fn is_unlike(heap: &mut Heap, wanted: Cell, item: Cell) -> bool {
    roots_clash(heap, wanted, item)
        || (wanted.is_compound() && item.is_compound() && arguments_clash(heap, wanted, item))
}

/// Passes over the items that cannot unify with `wanted`.
pub(super) fn pass_unlike(machine: &mut Machine, wanted: Cell, list: &mut Cell) -> Option<bool> {
    let heap = &mut machine.heap;
    loop {
        let (item, rest) = split(heap, *list)?;
        if !is_unlike(heap, wanted, item) || !may_step(heap) {
            return None;
        }
        *list = rest;
    }
}

/// `ord_memberchk(Item, Set)`.
pub(super) fn pass_smaller(machine: &mut Machine, goal: &mut [Cell]) -> Option<bool> {
    let heap = &machine.heap;
    loop {
        let (first, rest) = split(heap, goal[1])?;
        if heap.compare(goal[0], first).is_le() || !may_step(heap) {
            return None;
        }
        goal[1] = rest;
    }
}

/// `max_member(Max, List)` or `min_member(Min, List)`, whose clauses sort the list and call nothing.
pub(super) fn extreme(machine: &mut Machine, goal: &mut [Cell], wanted: Ordering) -> Option<bool> {
    let heap = &mut machine.heap;
    let (mut best, rest) = split(heap, goal[1])?;
    let end = heap.walk_list(rest, |item| {
        if heap.compare(item, best) == wanted {
            best = item;
        }
    });
    (end == Cell::NIL).then(|| heap.unify(goal[0], best))
}

/// `found(Key, Tree, Value)`: goes down to the node of the key.
pub(super) fn descend(machine: &mut Machine, goal: &mut [Cell]) -> Option<bool> {
    let (heap, node) = (&machine.heap, Cell::functor(kernel::atom!("t"), 5));
    while heap.key(goal[1]) == node {
        let &[key, _, _, left, right] = heap.arguments(goal[1]) else { break };
        let order = heap.compare(goal[0], key);
        if order.is_eq() || !may_step(heap) {
            break;
        }
        goal[1] = heap.deref(if order.is_lt() { left } else { right });
    }
    None
}

/// `gen_assoc(Key, Tree, Value)`: fails for a low tree that has no key like Key. The order of the keys is no help,
/// since any of them may be a variable.
pub(super) fn pass_keyless(machine: &mut Machine, goal: &mut [Cell]) -> Option<bool> {
    let heap = &mut machine.heap;
    let (leaf, node) = (Cell::atom(kernel::atom!("t")), Cell::functor(kernel::atom!("t"), 5));
    if goal[0].is_var()
        || heap.key(goal[1]) != node
        || heap.deref(heap.arguments(goal[1])[2]).as_small()? > SEARCHED_HEIGHT
    {
        return None;
    }
    let (mut pending, mut calls): (SmallVec<[Cell; 16]>, _) = (smallvec![goal[1]], 0);
    while let Some(tree) = pending.pop() {
        calls += 2;
        if heap.key(tree) != node || calls > 2 << SEARCHED_HEIGHT {
            return None;
        }
        let [key, left, right] = [0, 3, 4].map(|index| heap.deref(heap.arguments(tree)[index]));
        if !is_unlike(heap, goal[0], key) {
            return None;
        }
        for side in [left, right] {
            if side != leaf {
                pending.push(side);
            }
        }
    }
    if calls > heap.work.countdown.get() {
        return None;
    }
    machine.spend(calls.cast_unsigned());
    Some(false)
}
