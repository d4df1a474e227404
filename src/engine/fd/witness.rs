//! A short search for values that meet some constraints, and the `dif/2` goals on their variables.

use kernel::atom;
use kernel::term::{Number, Term};

use crate::constraints::{Satisfiability, Variable};
use crate::engine::{Cell, Heap, Machine};

/// Some tens of milliseconds.
const FUEL: u64 = 1 << 19;

/// Of the constraints on these heap variables and the goals that wait for them. Any goal but `dif/2` would
/// have to be run, so with one the constraints can be refuted but never met.
pub fn satisfiability(machine: &mut Machine, variables: &[Cell], waiting: &[Cell]) -> Satisfiability {
    let heap = &mut machine.heap;
    let (mut differences, mut has_other_goals) = (Vec::new(), false);
    for &goal in waiting {
        match heap.callable(goal) {
            Some((name, &[left, right])) if name == atom!("dif") => {
                differences.extend(difference(heap, left, right));
            }
            _ => has_other_goals = true,
        }
    }
    let roots = variables.iter().filter_map(|cell| heap.solver_variable(*cell)).map(Variable);
    let mut fuel = FUEL;
    let found = machine.fd.solver.satisfiability(roots, &differences, &mut fuel);
    machine.heap.note_work(16 * (FUEL - fuel) as usize);
    if found == Satisfiability::Met && has_other_goals { Satisfiability::Unknown } else { found }
}

/// `dif/2` as a constraint, or `None` if the terms can differ whatever values the solver's variables take.
fn difference(heap: &mut Heap, left: Cell, right: Cell) -> Option<Term> {
    let bindings = heap.unifier(left, right)?;
    let operand = |cell: Cell| {
        let cell = heap.deref(cell);
        match heap.solver_variable(cell) {
            Some(id) => Some(Term::Var(id)),
            None => heap
                .as_number(cell)
                .filter(|number| matches!(number, Number::Int(_) | Number::Big(_)))
                .map(Term::from),
        }
    };
    let unequal = |(variable, value)| Some(Term::compound("#\\=", [operand(variable)?, operand(value)?]));
    let cases: Vec<Term> = bindings.into_iter().map(unequal).collect::<Option<_>>()?;
    cases.into_iter().reduce(|earlier, case| Term::compound("#\\/", [earlier, case]))
}
