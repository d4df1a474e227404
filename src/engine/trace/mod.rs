//! The natives by which `library/trace.pl` talks to whoever drives the machine.
//!
//! A traced search is an ordinary run of that interpreter, so other runs pay nothing for tracing.

use super::{Cell, Machine, Native, Outcome, Raise, Solutions};
use crate::term::Term;

pub const NATIVES: &[Native] = &[
    Native::search("$trace_report", 1, report),
    Native::test("$trace_reply", 1, reply),
    Native::search("$trace_call", 1, call),
    Native::test("$trace_constrained", 2, constrained),
    Native::test("$trace_plain_copy", 2, plain_copy),
];

#[derive(Default)]
pub struct State {
    /// What the interpreter paused to say.
    pub report: Option<Term>,
    /// What it reads when it goes on.
    pub reply: Option<Term>,
}

impl State {
    /// Whoever takes a report accounts for it.
    pub fn bytes(&self) -> usize {
        0
    }
}

fn report(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    machine.trace.report = Some(machine.heap.export(arguments[0]));
    Ok(Solutions::Pause)
}

fn reply(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let reply = machine.heap.instantiate(&machine.trace.reply.take().unwrap_or(Term::NIL));
    Ok(machine.heap.unify(arguments[0], reply))
}

/// Calls a goal as it reads from `user`, in the program's notation.
fn call(_: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    Ok(Solutions::Call(arguments[0]))
}

/// The variables of a term that have a domain.
fn constrained(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let mut variables = machine.heap.variables(arguments[0]);
    variables.retain(|variable| machine.heap.solver_variable(*variable).is_some());
    let list = machine.heap.list(&variables);
    Ok(machine.heap.unify(arguments[1], list))
}

/// A copy whose variables have no constraints.
fn plain_copy(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let copy = machine.heap.instantiate(&machine.heap.export(arguments[0]));
    Ok(machine.heap.unify(arguments[1], copy))
}
