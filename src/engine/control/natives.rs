//! The natives behind `library/control.pl`, and those that the compiler inserts.

use kernel::atom;

use super::{cleanups, exceptions, functions};
use crate::engine::memory::heap::Undo;
use crate::engine::proving::log;
use crate::engine::{Cell, Heap, Limit, Machine, Native, Outcome, Raise};

pub const NATIVES: &[Native] = &[
    Native::test("throw", 1, exceptions::throw),
    Native::test("$enter_catch", 0, exceptions::enter_catch),
    Native::test("$exit_catch", 0, exceptions::exit_catch),
    Native::test("$caught", 1, exceptions::caught),
    Native::test("halt", 1, halt),
    Native::test("$level", 1, level),
    Native::test("$cut", 1, cut),
    Native::test("$branch", 1, log::branch),
    Native::test("$control_tree", 2, control_tree),
    Native::test("$call_function", 3, functions::call),
    Native::test("$watch", 1, cleanups::watch),
    Native::test("$unwatch", 1, cleanups::unwatch),
];

fn halt(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let status = machine.heap.expect_integer(arguments[0])?;
    Err(Raise::Halt(i32::try_from(status).unwrap_or(1)))
}

fn level(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    Ok(machine.heap.unify(arguments[0], Cell::small(machine.choice_count() as i64)))
}

/// The height of the choice stack that the cuts of an interpreted body go back to. It is wrapped so that
/// it can be told from other integers when a frame is copied.
pub fn scope(heap: &mut Heap, level: Cell) -> Cell {
    heap.compound(atom!("$scope"), &[level])
}

pub fn scope_level(heap: &Heap, value: Cell) -> Option<Cell> {
    let (name, &[level]) = heap.callable(value)? else { return None };
    (name == atom!("$scope")).then(|| heap.deref(level))
}

pub fn expect_level(machine: &mut Machine, level: Cell) -> Result<usize, Raise> {
    Ok(usize::try_from(machine.heap.expect_integer(level)?).unwrap_or(usize::MAX))
}

fn cut(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let level = expect_level(machine, arguments[0])?;
    machine.cut(level);
    Ok(true)
}

fn control_tree(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let tree = machine.control_tree(arguments[0])?;
    Ok(machine.heap.unify(arguments[1], tree))
}

pub fn enter_clause(machine: &mut Machine, _: &[Cell]) -> Outcome {
    machine.heap.record(Undo::Depth(machine.depth));
    machine.depth += 1;
    if machine.limits.depth.is_some_and(|limit| machine.depth > limit) {
        Err(Raise::Limit(Limit::Depth))
    } else {
        Ok(true)
    }
}

pub fn leave_clause(machine: &mut Machine, _: &[Cell]) -> Outcome {
    machine.heap.record(Undo::Depth(machine.depth));
    machine.depth = machine.depth.saturating_sub(1);
    Ok(true)
}

/// The rule language's `not` needs its named variables ground. The second argument is the name.
pub fn require_bound(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    if arguments[0].is_atomic() || machine.heap.is_ground(arguments[0]) {
        return Ok(true);
    }
    let context = machine.heap.compound(atom!("unbound_in_negation"), &arguments[1..]);
    Err(Raise::Ball(machine.heap.compound(atom!("error"), &[atom!("instantiation_error").into(), context])))
}
