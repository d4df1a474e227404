//! Any other function, narrowed by the solver's own propagator. All the bounds count as the causes.

use super::Rule;
use crate::constraints::learning::literal::{Literal, Operand, View};
use crate::constraints::learning::trail::Trail;
use crate::constraints::propagators::{self, Propagator};
use crate::constraints::{Mark, Narrowed, Operation, Solver};

/// No variable of the learner has a value with so many bits.
const TOO_MANY_BITS: i64 = 64;

pub struct Function {
    operation: Operation,
    /// The two arguments and the result.
    operands: [Operand; 3],
    scratch: Box<Solver>,
}

impl Function {
    pub fn new(operation: Operation, operands: [Operand; 3]) -> Function {
        Function { operation, operands, scratch: Box::default() }
    }
}

/// Whether no result can hold the value. Working it out could take megabytes and seconds.
fn is_enormous(operation: Operation, left: i64, right: i64) -> bool {
    match operation {
        Operation::Power => left.abs() > 1 && right >= TOO_MANY_BITS,
        Operation::ShiftLeft => left != 0 && right >= TOO_MANY_BITS,
        Operation::ShiftRight => left != 0 && right <= -TOO_MANY_BITS,
        _ => false,
    }
}

impl Rule for Function {
    fn views(&self) -> Vec<View> {
        self.operands.map(|operand| operand.view).into()
    }

    fn propagate(&mut self, trail: &mut Trail) -> Narrowed {
        trail.charge(100);
        let (solver, operands) = (&mut *self.scratch, self.operands);
        solver.undo_to(Mark::default());
        let variables =
            operands.map(|operand| solver.variable_between(trail.min(operand), trail.max(operand)));
        let [left, right, result] = variables;
        let right = if operands[0] == operands[1] { left } else { right };
        let bounds = operands.map(|operand| [trail.floor(operand), trail.floor(-operand)]);
        // Known arguments decide the result alone.
        let are_known = operands[..2].iter().all(|operand| trail.is_fixed(operand.view));
        let causes = bounds[..if are_known { 2 } else { 3 }].as_flattened();
        if are_known && is_enormous(self.operation, trail.min(operands[0]), trail.min(operands[1])) {
            return trail.imply(Literal::FALSE, causes);
        }
        let function = propagators::Function { operation: self.operation, left, right, result };
        let outcome = function.propagate(solver);
        if solver.is_exhausted() {
            // The run is past a limit, and the conflict means nothing.
            return Ok(());
        }
        if outcome.is_err() {
            return trail.imply(Literal::FALSE, bounds.as_flattened());
        }
        for (operand, variable) in operands.into_iter().zip(variables) {
            trail.imply(operand.at_least(solver.min(variable)), causes)?;
            trail.imply(operand.at_most(solver.max(variable)), causes)?;
        }
        Ok(())
    }
}
