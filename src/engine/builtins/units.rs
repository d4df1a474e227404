//! The program's units of tests, as terms for `library/plunit.pl`.

use kernel::program::{Clause, Theory};
use kernel::syntax::Span;
use kernel::term::Term;

use crate::engine::{Cell, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[Native::test("$test_units", 1, test_units)];

/// A list of `unit(Name, Module, Options, Place)-Tests`, where a test is `test(Name, Options, Body, Place)`.
fn test_units(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (theory, heap) = (machine.theory.clone(), &mut machine.heap);
    let mut units = Vec::new();
    for unit in &theory.units {
        let tests: Vec<Cell> =
            theory.tests(unit).map(|test| heap.instantiate(&term(&theory, test))).collect();
        let parts = [unit.name.into(), unit.module.into(), unit.options.clone(), place(&theory, unit.span)];
        let pair = [heap.instantiate(&Term::compound("unit", parts)), heap.list(&tests)];
        units.push(heap.compound(kernel::atom!("-"), &pair));
    }
    let units = heap.list(&units);
    Ok(heap.unify(arguments[0], units))
}

fn term(theory: &Theory, test: &Clause) -> Term {
    let rest = [test.body.clone(), place(theory, test.span.unwrap_or_default())];
    Term::compound("test", test.head.args().iter().cloned().chain(rest))
}

/// What a message about it begins with.
fn place(theory: &Theory, span: Span) -> Term {
    let source = span.file.among(&theory.sources);
    Term::string(
        source.map_or_else(String::new, |it| format!("{}:{}: ", it.name, it.position(span.start).line)),
    )
}
