//! Time and counts. The host has one clock, so processor time is the time since the run began.

use kernel::atom;
use kernel::term::Term;

use crate::engine::{Cell, Machine, Native, Outcome, Raise};

pub const NATIVES: &[Native] = &[
    Native::test("statistics", 2, statistics),
    Native::test("$sleep", 1, sleep),
    Native::test("get_time", 1, |machine, arguments| {
        let seconds = machine.heap.float(machine.host.now_ms() / 1000.0);
        Ok(machine.heap.unify(arguments[0], seconds))
    }),
];

#[derive(Default)]
pub(super) struct Clock {
    started_ms: f64,
    /// The last readings of `runtime`, `walltime` and `real_time`.
    readings: [i64; 3],
    /// Of the sleep under way.
    pub slept_ms: f64,
}

impl Clock {
    pub(super) fn start(&mut self, now_ms: f64) {
        *self = Clock { started_ms: now_ms, readings: [0, 0, (now_ms / 1000.0) as i64], slept_ms: 0.0 };
    }

    /// `[Reading, SinceTheLast]`.
    fn lap(&mut self, which: usize, reading: f64) -> Term {
        let last = std::mem::replace(&mut self.readings[which], reading as i64);
        Term::list([reading as i64, reading as i64 - last].map(Term::Int))
    }
}

pub(super) fn elapsed_ms(machine: &mut Machine) -> f64 {
    machine.host.now_ms() - machine.builtins.clock.started_ms
}

/// Throws once the run has passed a bound that `library/bounds.pl` keeps in a global variable.
pub fn check_bounds(machine: &mut Machine) -> Result<(), Raise> {
    let bound = |machine: &mut Machine, name| machine.heap.deref(machine.global(name)?).as_small();
    if bound(machine, atom!("$inference_bound")).is_some_and(|last| machine.inferences().cast_signed() > last)
    {
        Err(Raise::Ball(atom!("inference_limit_exceeded").into()))
    } else if bound(machine, atom!("$time_bound")).is_some_and(|last| {
        let (deadline_ms, inferences) =
            (machine.builtins.clock.started_ms + last as f64, machine.inferences());
        machine.host.has_passed(deadline_ms, inferences)
    }) {
        Err(Raise::Ball(atom!("time_limit_exceeded").into()))
    } else {
        Ok(())
    }
}

/// A little at a time, so that the run can be stopped meanwhile.
fn sleep(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let wanted_ms = machine.heap.expect_integer(arguments[0])? as f64;
    let slept_ms = &mut machine.builtins.clock.slept_ms;
    if *slept_ms < wanted_ms {
        *slept_ms += machine.host.wait(wanted_ms - *slept_ms);
        return Err(Raise::Wait);
    }
    *slept_ms = 0.0;
    Ok(true)
}

fn statistics(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    // Each limit on inferences asks twice, and a reading of the clock goes into the journal.
    if arguments[0] == atom!("inferences").into() {
        let count = machine.heap.integer(machine.inferences().cast_signed());
        return Ok(machine.heap.unify(arguments[1], count));
    }
    let (elapsed, used) = (elapsed_ms(machine), machine.memory_bytes());
    let clock = &mut machine.builtins.clock;
    let value = match machine.heap.expect_atom(arguments[0])?.name() {
        "runtime" => clock.lap(0, elapsed),
        "walltime" => clock.lap(1, elapsed),
        "real_time" => clock.lap(2, (clock.started_ms + elapsed) / 1000.0),
        "cputime" | "process_cputime" => Term::Float(elapsed / 1000.0),
        "system_time" => Term::list([0, 0].map(Term::Int)),
        "stack" | "globalused" | "localused" | "trailused" | "heapused" => Term::Int(used as i64),
        "memory" | "core" | "program" | "global_stack" | "local_stack" => Term::list(
            [used, machine.limits.memory_bytes.saturating_sub(used)].map(|bytes| Term::Int(bytes as i64)),
        ),
        _ => return Err(machine.heap.domain_error("statistics_key", arguments[0])),
    };
    let value = machine.heap.instantiate(&value);
    Ok(machine.heap.unify(arguments[1], value))
}
