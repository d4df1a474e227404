//! `#=` and its kin. Small linear ones are read straight off the heap, and those that only compute a
//! value or test one never reach the solver.

use kernel::{Notation, atom};
use smallvec::SmallVec;

use super::{Change, constrained, division, integer_cell, perhaps_behind, posting, raise};
use crate::constraints::{Int, LinearForm, ModelError, Operation, Relation, Solver};
use crate::engine::{Cell, Heap, Machine, Raise, Solutions};

/// Larger expressions take the general way, so the recursion here is bounded.
const MAX_NODES: usize = 128;

struct Reader<'a> {
    heap: &'a Heap,
    notation: Notation,
    terms: &'a mut SmallVec<[(i64, Cell); 16]>,
    nodes_left: usize,
}

impl Reader<'_> {
    /// Appends the expression's multiples of variables, and gives its constant part.
    #[inline]
    fn read(&mut self, expression: Cell) -> Option<i64> {
        let cell = self.heap.deref(expression);
        if cell.is_var() {
            self.terms.push((1, cell));
            return Some(0);
        }
        cell.as_small().or_else(|| self.read_compound(cell))
    }

    fn read_compound(&mut self, cell: Cell) -> Option<i64> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let (name, arguments @ (&[first] | &[first, _])) = self.heap.callable(cell)? else { return None };
        let start = self.terms.len();
        let left = self.read(first)?;
        let middle = self.terms.len();
        let Some(&second) = arguments.get(1) else {
            return match name {
                _ if name == atom!("#") || name == atom!("?") => {
                    (!self.heap.deref(first).is_compound()).then_some(left)
                }
                _ if name == atom!("-") => self.scale(start, left, -1),
                _ => (middle == start).then(|| compute(Operation::named(name, 1)?, left, left))?,
            };
        };
        let right = self.read(second)?;
        let (left_is_known, right_is_known) = (middle == start, self.terms.len() == middle);
        match name {
            _ if name == atom!("+") => left.checked_add(right),
            _ if name == atom!("-") => left.checked_add(self.scale(middle, right, -1)?),
            _ if name == atom!("*") && left_is_known => self.scale(start, right, left),
            _ if name == atom!("*") && right_is_known => self.scale(start, left, right),
            _ if name == atom!("div") && self.notation == Notation::Rules => None,
            _ => {
                (left_is_known && right_is_known).then(|| compute(Operation::named(name, 2)?, left, right))?
            }
        }
    }

    /// Multiplies the terms from `start` on, and their constant part.
    #[inline]
    fn scale(&mut self, start: usize, constant: i64, factor: i64) -> Option<i64> {
        let times = |value: i64| if factor == -1 { value.checked_neg() } else { value.checked_mul(factor) };
        for (coefficient, _) in &mut self.terms[start..] {
            *coefficient = times(*coefficient)?;
        }
        times(constant)
    }

    fn read_difference(&mut self, sides: &[Cell]) -> Option<i64> {
        let left = self.read(sides[0])?;
        let middle = self.terms.len();
        let right = self.read(sides[1])?;
        left.checked_add(self.scale(middle, right, -1)?).filter(|&constant| constant != i64::MIN)
    }
}

fn compute(operation: Operation, left: i64, right: i64) -> Option<i64> {
    match operation.apply(&left.into(), &right.into()) {
        Ok(Int::Small(value)) => Some(value),
        _ => None,
    }
}

pub(super) fn post(machine: &mut Machine, relation: Relation, sides: &[Cell]) -> Result<Solutions, Raise> {
    let (mut terms, notation) = (SmallVec::new(), machine.theory.notation);
    let mut reader = Reader { heap: &machine.heap, notation, terms: &mut terms, nodes_left: MAX_NODES };
    let Some(constant) = reader.read_difference(sides) else {
        return post_generally(machine, relation, sides);
    };
    match (relation, &terms[..]) {
        (_, []) => Ok(relation.holds(constant.signum()).into()),
        (Relation::Equal, &[(sign @ (1 | -1), variable)]) => {
            let value = machine.heap.integer(-sign * constant);
            Ok(machine.heap.unify(variable, value).into())
        }
        (Relation::Equal, &[(1, left), (-1, right)]) if constant == 0 => {
            Change::begin(machine);
            constrained(machine, left);
            Ok(machine.heap.unify(left, right).into())
        }
        (Relation::NotEqual, &[(1, left), (-1, right)]) => {
            let change = Change::begin(machine);
            let (left, right) = (constrained(machine, left), constrained(machine, right));
            let posted = machine.fd.solver.post_difference(left, right, -constant);
            change.settle(machine, posted.map_err(ModelError::from))
        }
        _ => {
            let change = Change::begin(machine);
            let terms = terms.iter().map(|&(coefficient, cell)| (coefficient, perhaps_behind(machine, cell)));
            let form = LinearForm::of(terms, constant);
            let posted = machine.fd.solver.post_or_postpone(form, relation);
            change.settle(machine, posted.map_err(ModelError::from))
        }
    }
}

/// Large integers that are only computed or compared are also kept from the solver, which would hold on to them.
fn post_generally(machine: &mut Machine, relation: Relation, sides: &[Cell]) -> Result<Solutions, Raise> {
    let is_known = [0, 1].map(|side| machine.heap.is_ground(sides[side]));
    let (expression, target) = match is_known {
        [true, true] => (machine.heap.compound(atom!("-"), sides), None),
        [false, true] if relation == Relation::Equal && sides[0].is_var() => (sides[1], Some(sides[0])),
        [true, false] if relation == Relation::Equal && sides[1].is_var() => (sides[0], Some(sides[1])),
        _ => return posting::post_parts(machine, relation.name(), sides),
    };
    let expression = machine.heap.export(expression);
    let computed =
        division::check(machine.theory.notation, &expression).and_then(|()| Solver::compute(&expression));
    Ok(Solutions::from(match (computed, target) {
        (Ok(value), Some(target)) => {
            let value = integer_cell(&mut machine.heap, value);
            machine.heap.unify(target, value)
        }
        (Ok(difference), None) => relation.holds(difference.sign()),
        (Err(error), _) => raise(machine, error)?,
    }))
}
