//! Waits that keep their place, so that a long term can be bound an item at a time.
//!
//! A woken `dif/2` or `when/2` begins again, which takes as long as its terms are. So their variables hold
//! `'$part'(Over, Wait, Rest)`, where Rest is the part of the question that the variable bears on. A binding
//! looks only at that, and wakes Wait itself once the whole may be decided. All that inspects or copies
//! a variable sees Wait.
//!
//! - For `nonvar` and `ground`, Rest lists the conditions still to be met.
//! - For two terms, Rest is `pair(Left, Right, Tally)`, one binding of their unifier. No two pairs have a
//!   variable for a side in common, so each is decided alone. Tally is `tally(Open, Renewal, Woken)`, where Woken
//!   lists the parts that are woken and wait their turn.

use std::ops::ControlFlow;

use kernel::atom;
use kernel::term::Atom;

use super::coroutines::{Cells, deciders, new_wait, still_waiting, wait_for_any};
use crate::engine::{Cell, Heap, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[
    Native::test("$await_decision", 4, await_decision),
    Native::test("$await_values", 3, await_values),
    Native::test("$advance", 3, advance),
];

/// Terms with no more subterms than this are compared afresh after each binding.
const SMALL_TERM: usize = 64;

/// The arguments of a tally.
const OPEN: usize = 0;
const RENEWAL: usize = 1;
const WOKEN: usize = 2;

#[derive(Clone, Copy)]
pub struct Part {
    /// Bound once others have taken its place.
    over: Cell,
    pub wait: Cell,
    rest: Cell,
}

impl Part {
    /// `goal` is dereferenced, and from a variable's list, where nothing else has three arguments.
    #[inline]
    pub fn of(heap: &Heap, goal: Cell) -> Option<Part> {
        let &[over, wait, rest] = heap.arguments(goal) else { return None };
        Some(Part { over: heap.deref(over), wait, rest })
    }

    pub fn is_live(&self, heap: &Heap) -> bool {
        self.over.is_var() && still_waiting(heap, self.wait).is_some()
    }

    fn pair(&self, heap: &Heap) -> Option<([Cell; 2], Cell)> {
        let &[left, right, tally] = heap.arguments(self.rest) else { return None };
        Some(([left, right], tally))
    }

    /// A cell made when any pair of the wait was last woken. Among a variable's goals the wait is as new as that.
    pub fn renewal(&self, heap: &Heap) -> Option<Cell> {
        self.pair(heap).map(|(_, tally)| heap.arguments(tally)[RENEWAL])
    }
}

/// Lets the first pair of a wait to run answer for all that are woken, so that no other goal runs before the decision.
pub fn note_woken(heap: &mut Heap, goal: Cell) {
    if let Some((_, tally)) = Part::of(heap, goal).and_then(|part| part.pair(heap)) {
        let woken = heap.cons(goal, heap.arguments(tally)[WOKEN]);
        heap.set_argument(tally, WOKEN, woken);
    }
}

fn new_part(heap: &mut Heap, wait: Cell, rest: Cell) -> Cell {
    let over = heap.new_var();
    heap.compound(atom!("$part"), &[over, wait, rest])
}

/// `'$advance'(?Over, +Wait, +Rest)`: fails if Wait must be woken.
fn advance(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let part = Part { over: arguments[0], wait: arguments[1], rest: arguments[2] };
    if !part.is_live(heap) {
        return Ok(true);
    }
    if let Some((_, tally)) = part.pair(heap) {
        return Ok(replace_woken_pairs(heap, tally));
    }
    heap.bind(part.over, Cell::TRUE);
    Ok(await_first_unmet(heap, part.wait, part.rest))
}

/// `'$await_decision'(?Left, ?Right, +Goal, -State)`: State is `same`, `different`, or `open`, and then Goal waits.
fn await_decision(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (heap, goal) = (&mut machine.heap, arguments[2]);
    let state = match heap.unifier(arguments[0], arguments[1]) {
        None => atom!("different"),
        Some(bindings) if bindings.is_empty() => atom!("same"),
        Some(bindings) => {
            debug_assert!(machine.wakes, "the code was compiled for a run in which nothing waits");
            let is_large = arguments[..2]
                .iter()
                .all(|side| side.is_compound() && heap.has_more_parts_than(*side, SMALL_TERM));
            if !(is_large && await_pairs(heap, goal, &bindings)) {
                wait_for_any(heap, &deciders(&bindings), goal);
            }
            atom!("open")
        }
    };
    Ok(heap.unify(arguments[3], state.into()))
}

/// False, with nothing left waiting, if the bindings depend on each other.
fn await_pairs(heap: &mut Heap, goal: Cell, bindings: &[(Cell, Cell)]) -> bool {
    let wait = new_wait(heap, goal);
    let fields = [Cell::small(bindings.len() as i64), heap.new_var(), Cell::NIL];
    let tally = heap.compound(atom!("tally"), &fields);
    let is_added = add_pairs(heap, wait, tally, bindings, None);
    if !is_added {
        heap.bind(heap.arguments(wait)[0], Cell::TRUE);
    }
    is_added
}

/// Puts what is left of each woken pair in its place. False if the whole may be decided.
fn replace_woken_pairs(heap: &mut Heap, tally: Cell) -> bool {
    let &[open, _, mut woken] = heap.arguments(tally) else { return false };
    let mut open = open.value();
    while let &[goal, earlier] = heap.arguments(woken) {
        woken = earlier;
        // A pair is listed twice if both its sides were bound.
        let Some(part) = Part::of(heap, goal).filter(|part| part.over.is_var()) else { continue };
        let Some((sides, _)) = part.pair(heap) else { continue };
        heap.bind(part.over, Cell::TRUE);
        let Some(bindings) = heap.unifier(sides[0], sides[1]) else { return false };
        if !add_pairs(heap, part.wait, tally, &bindings, Some(sides)) {
            return false;
        }
        open += bindings.len() as i64 - 1;
    }
    let renewal = heap.new_var();
    heap.set_argument(tally, OPEN, Cell::small(open));
    heap.set_argument(tally, RENEWAL, renewal);
    heap.set_argument(tally, WOKEN, Cell::NIL);
    open > 0
}

/// False if a binding may depend on another pair. `replaced` has the sides of the pair that they come from.
fn add_pairs(
    heap: &mut Heap,
    wait: Cell,
    tally: Cell,
    bindings: &[(Cell, Cell)],
    replaced: Option<[Cell; 2]>,
) -> bool {
    heap.note_work(16 * bindings.len());
    for &(variable, value) in bindings {
        // Two bindings could make a cycle between them.
        if heap.occurs_check && value.is_compound() && !heap.is_ground(value) {
            return false;
        }
        let mut sides = [variable, value];
        for side in sides.iter_mut().filter(|side| side.is_var()) {
            *side = heap.attribute(heap.deref(*side));
            // Any pair of these is one that was added just now.
            let is_own = replaced.is_none_or(|replaced| replaced.contains(side));
            if has_pair(heap, *side, wait, if is_own { 1 } else { usize::MAX }) {
                return false;
            }
        }
        let pair = heap.compound(atom!("pair"), &[sides[0], sides[1], tally]);
        let part = new_part(heap, wait, pair);
        for side in sides.into_iter().filter(|side| side.is_var()) {
            heap.wait_in_place_of_finished(side, part);
        }
    }
    true
}

/// Whether a part of the wait is among so many of the variable's newest goals.
fn has_pair(heap: &Heap, variable: Cell, wait: Cell, newest: usize) -> bool {
    let mut rest = heap.waiting_goals(variable);
    for _ in 0..newest {
        let &[goal, older] = heap.arguments(heap.deref(rest)) else { break };
        if Part::of(heap, heap.deref(goal)).is_some_and(|part| part.wait == wait && part.over.is_var()) {
            return true;
        }
        rest = older;
    }
    false
}

/// `'$await_values'(+Condition, +Goal, -State)`: State is `met`, or `open`, and then Goal waits. Fails unless
/// Condition is a conjunction of `nonvar/1` and `ground/1`.
fn await_values(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    debug_assert!(machine.wakes, "the code was compiled for a run in which nothing waits");
    let (heap, mut conditions) = (&mut machine.heap, Cells::new());
    let reading = heap.walk(arguments[0], |condition| match heap.callable(condition) {
        Some((Atom::COMMA, [_, _])) => ControlFlow::Continue(true),
        Some((name, [_])) if name == atom!("nonvar") || name == atom!("ground") => {
            conditions.push(condition);
            ControlFlow::Continue(false)
        }
        _ => ControlFlow::Break(()),
    });
    if reading.is_break() {
        return Ok(false);
    }
    let (wait, conditions) = (new_wait(heap, arguments[1]), heap.list(&conditions));
    let state = if await_first_unmet(heap, wait, conditions) { atom!("open") } else { atom!("met") };
    Ok(heap.unify(arguments[2], state.into()))
}

/// False if all the conditions in the list are met.
fn await_first_unmet(heap: &mut Heap, wait: Cell, mut conditions: Cell) -> bool {
    // The terms that must be ground are searched together, since they may share their parts.
    let (mut bound, mut steps) = (Cells::new(), 0);
    while let &[condition, later] = heap.arguments(conditions)
        && let Some((name, &[term])) = heap.callable(condition)
        && !heap.deref(term).is_var()
    {
        if name == atom!("ground") && heap.deref(term).is_compound() {
            bound.push(term);
        }
        (conditions, steps) = (later, steps + 1);
    }
    heap.note_work(steps);
    if !bound.is_empty() {
        let terms = heap.list(&bound);
        for variable in heap.variables(terms).into_iter().rev() {
            let condition = heap.compound(atom!("ground"), &[variable]);
            conditions = heap.cons(condition, conditions);
        }
    }
    let &[condition, later] = heap.arguments(conditions) else { return false };
    let Some((name, &[variable])) = heap.callable(condition) else { return false };
    let is_last_binding = later == Cell::NIL && name == atom!("nonvar");
    let goal = if is_last_binding { wait } else { new_part(heap, wait, conditions) };
    heap.wait_in_place_of_finished(heap.deref(variable), goal);
    true
}
