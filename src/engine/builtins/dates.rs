//! The date predicates, which the kernel computes.

use kernel::calendar::{self, Checked, Equations};
use kernel::term::Term;

use crate::engine::{Cell, Exporter, Machine, Native, Outcome, Raise};

pub const NATIVES: &[Native] = &[
    Native::test("stamp_date_time", 3, |machine, goal| solve(machine, goal, calendar::stamp_date_time)),
    Native::test("date_time_stamp", 2, |machine, goal| solve(machine, goal, calendar::date_time_stamp)),
    Native::test("day_of_the_week", 2, |machine, goal| solve(machine, goal, calendar::day_of_the_week)),
    Native::test("day_of_the_year", 2, |machine, goal| solve(machine, goal, calendar::day_of_the_year)),
    Native::test("parse_time", 2, |machine, goal| solve(machine, goal, calendar::parse_time)),
    Native::test("parse_time", 3, |machine, goal| solve(machine, goal, calendar::parse_time)),
    Native::test("$time_text", 3, |machine, goal| solve(machine, goal, calendar::time_text)),
];

fn solve(machine: &mut Machine, arguments: &[Cell], function: fn(&[Term]) -> Checked<Equations>) -> Outcome {
    let (heap, mut exporter) = (&mut machine.heap, Exporter::leasing());
    let terms: Vec<Term> =
        arguments.iter().map(|argument| exporter.export_loosely(heap, *argument)).collect();
    let mut variables = exporter.variables.iter().copied().collect();
    heap.note_work(terms.iter().map(text_bytes).sum());
    match function(&terms) {
        Ok(equations) => Ok(equations.is_some_and(|equations| {
            equations.iter().all(|(part, value)| {
                let (part, value) = (heap.import(part, &mut variables), heap.instantiate(value));
                heap.unify(part, value)
            })
        })),
        Err(formal) if formal == Term::atom("instantiation_error") => Err(Raise::Instantiation),
        Err(formal) => Err(heap.error_from(&formal)),
    }
}

fn text_bytes(term: &Term) -> usize {
    match term {
        Term::Atom(name) => name.text().len(),
        Term::Str(text) => text.len(),
        _ => 0,
    }
}
