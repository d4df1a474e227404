//! The functions that are not linear: in linear terms where that is exact, as a table where that is small.

use super::form::Form;
use super::{Builder, Restated};
use crate::constraints::learning::literal::{Literal, Operand};
use crate::constraints::learning::rules::{self, Least};
use crate::constraints::propagators::Function;
use crate::constraints::{Int, Operation};

/// A function is made a table if its arguments can have at most so many values together.
const MOST_ROWS: u64 = 256;

/// A constant factor or divisor up to this size keeps a form within 64 bits.
const MAX_FACTOR: i64 = 1 << 16;

impl Builder<'_> {
    pub(super) fn function(&mut self, function: &Function) -> Restated {
        use Operation::*;
        let operands =
            [function.left, function.right, function.result].map(|variable| self.operand(variable));
        let [left, right, result] = operands;
        let small = |variable| self.solver.machine_value(variable).filter(|value| value.abs() <= MAX_FACTOR);
        let is_bit = |variable| (self.solver.min(variable), self.solver.max(variable)) == (0, 1);
        let is_natural = self.solver.min(function.left) >= 0;
        match (function.operation, small(function.left), small(function.right)) {
            (Min, ..) => self.least_of(result, [left, right]),
            (Max, ..) => self.least_of(-result, [-left, -right]),
            (Multiply, Some(factor), _) => {
                self.zero(&Form::of(&[(factor, right), (-1, result)], 0), Literal::TRUE)
            }
            (Multiply, _, Some(factor)) => {
                self.zero(&Form::of(&[(factor, left), (-1, result)], 0), Literal::TRUE)
            }
            (Multiply, ..) if is_bit(function.left) => self.switch(left.at_least(1), right, result),
            (Multiply, ..) if is_bit(function.right) => self.switch(right.at_least(1), left, result),
            (FloorDivide | Quotient, _, Some(divisor @ 1..))
                if is_natural || function.operation == FloorDivide =>
            {
                let remainder = Form::of(&[(1, left), (-divisor, result)], 0);
                self.at_most_zero(&remainder.negated(), Literal::TRUE);
                self.at_most_zero(&remainder.plus(1 - divisor), Literal::TRUE);
            }
            _ if let Some(rows) = self.rows_of(function) => {
                let is_unary = function.left == function.right || self.solver.is_fixed(function.right);
                let columns = [function.left, function.result, function.right];
                let width = columns.len() - usize::from(is_unary);
                self.table(&columns[..width], rows.iter().map(|row| row[..width].to_vec()).collect())?;
            }
            (Abs, ..) => self.least_of(-result, [left, -left]),
            (Modulo | Remainder, _, Some(divisor @ 1..)) if is_natural || function.operation == Modulo => {
                let [min, max] = [self.solver.min(function.left), self.solver.max(function.left)];
                let quotient = self.new_variable(min.div_euclid(divisor), max.div_euclid(divisor));
                self.clause(&[result.at_least(0)]);
                self.clause(&[result.at_most(divisor - 1)]);
                self.zero(&Form::of(&[(divisor, quotient), (1, result), (-1, left)], 0), Literal::TRUE);
            }
            (operation, ..) => self.learner.add_rule(Box::new(rules::Function::new(operation, operands))),
        }
        Ok(())
    }

    fn least_of(&mut self, value: Operand, operands: [Operand; 2]) {
        operands.into_iter().for_each(|operand| self.precede(value, operand, Literal::TRUE));
        let options = operands.map(|operand| (Literal::TRUE, operand)).into();
        self.learner.add_rule(Box::new(Least { value, options }));
    }

    /// The result is the operand where the literal is true, and otherwise 0.
    fn switch(&mut self, is_on: Literal, operand: Operand, result: Operand) {
        self.zero(&Form::difference(result, operand), is_on);
        self.zero(&Form::of(&[(1, result)], 0), !is_on);
        for (operand, result) in [(operand, result), (-operand, -result)] {
            if self.learner.trail.min(operand) >= 0 {
                self.precede(result, operand, Literal::TRUE);
            }
        }
    }

    /// The left argument, the result and the right argument, for all their values.
    fn rows_of(&self, &Function { operation, left, right, result }: &Function) -> Option<Vec<[i64; 3]>> {
        let solver = self.solver;
        let count = solver.size(left) * if left == right { 1 } else { solver.size(right) };
        // These two can make enormous numbers out of small ones.
        if count > MOST_ROWS || matches!(operation, Operation::Power | Operation::ShiftLeft) {
            return None;
        }
        let mut rows = Vec::new();
        for first in solver.ranges(left).values() {
            for second in solver.ranges(right).values().filter(|&second| left != right || second == first) {
                if let Ok(Int::Small(value)) = operation.apply(&first.into(), &second.into())
                    && solver.contains(result, value)
                {
                    rows.push([first, value, second]);
                }
            }
        }
        Some(rows)
    }
}
