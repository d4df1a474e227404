//! Goals that must succeed and leave no choice: those of `det/1`, `$/0` and `$/1`.

use kernel::atom;

use crate::engine::code::bytecode::{Address, fixed};
use crate::engine::{Machine, Native, Raise};

pub const NATIVES: &[Native] = &[
    Native::outer("$call_det", 3, call),
    Native::test("$enter_det", 0, |machine, _| {
        machine.failed_promise = machine.stacks.choices.last().map(|choice| choice.alternative);
        Ok(true)
    }),
    Native::outer("$exit_det", 1, exit),
];

/// `'$call_det'(Goal, Culprit, Promise)`. As the last call within another such goal it needs no check of
/// its own, so a deterministic loop runs in constant space.
fn call(machine: &mut Machine) -> Result<Address, Raise> {
    let newest = machine.stacks.choices.last();
    let is_last_call = newest.is_some_and(|choice| {
        Some(choice.alternative) == machine.failed_promise && choice.frame == machine.stacks.frame
    });
    if is_last_call { Ok(fixed::CALL) } else { machine.system_entry(atom!("$call_checked"), 3) }
}

/// `'$exit_det'(Level)`: nothing is left to try but the check's own choice point, at Level.
fn exit(machine: &mut Machine) -> Result<Address, Raise> {
    let level = machine.registers()[0];
    let level = usize::try_from(machine.heap.expect_integer(level)?).unwrap_or(0);
    // The test itself is a condition, with a choice point of its own.
    let is_last = (level + 1..machine.choice_count().saturating_sub(1)).all(|level| {
        let choice = &machine.stacks.choices[level];
        choice.alternative == fixed::FAIL || choice.is_catch || machine.is_dead_choice(level)
    });
    Ok(if is_last { fixed::PROCEED } else { fixed::FAIL })
}
