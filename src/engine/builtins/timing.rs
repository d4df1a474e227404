//! Time and counts. The host has one clock, so processor time is the time since the run began.

use crate::engine::{Cell, Machine, Native, Outcome};
use crate::term::Term;

pub const NATIVES: &[Native] = &[
    Native::test("statistics", 2, statistics),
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
}

impl Clock {
    pub(super) fn start(&mut self, now_ms: f64) {
        *self = Clock { started_ms: now_ms, readings: [0, 0, (now_ms / 1000.0) as i64] };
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

fn statistics(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (elapsed, used) = (elapsed_ms(machine), machine.memory_bytes());
    let clock = &mut machine.builtins.clock;
    let value = match machine.heap.expect_atom(arguments[0])?.name() {
        "runtime" => clock.lap(0, elapsed),
        "walltime" => clock.lap(1, elapsed),
        "real_time" => clock.lap(2, (clock.started_ms + elapsed) / 1000.0),
        "cputime" | "process_cputime" => Term::Float(elapsed / 1000.0),
        "inferences" => Term::Int(machine.inferences().cast_signed()),
        "memory" => Term::list(
            [used, machine.limits.memory_bytes.saturating_sub(used)].map(|bytes| Term::Int(bytes as i64)),
        ),
        _ => return Err(machine.heap.domain_error("statistics_key", arguments[0])),
    };
    let value = machine.heap.instantiate(&value);
    Ok(machine.heap.unify(arguments[1], value))
}
