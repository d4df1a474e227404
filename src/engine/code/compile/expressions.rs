//! Code for arithmetic, which works on registers and builds no terms.

use kernel::Notation;
use kernel::arithmetic::Function;
use kernel::term::Term;

use super::emit::Emitter;
use super::operation::is_template;
use crate::engine::code::bytecode::{Instruction, Register, fixed, order};

fn immediate(term: &Term) -> Option<i32> {
    term.as_int().and_then(|value| i32::try_from(value).ok())
}

/// The same comparison with its sides exchanged.
pub(super) fn mirrored(orders: u8) -> u8 {
    orders & order::EQUAL | (orders & order::LESS) << 2 | (orders & order::GREATER) >> 2
}

impl Emitter<'_, '_> {
    /// The function at the top of an expression, if an instruction of this notation computes it.
    fn application<'t>(&self, notation: Notation, term: &'t Term) -> Option<(Function, &'t [Term])> {
        let (name, arguments) = term.callable()?;
        // `[X]` is an expression, but its tail is not.
        if !matches!(arguments.len(), 1 | 2) || is_template(term) || term.as_cons().is_some() {
            return None;
        }
        let vocabulary = self.compiler.theory.vocabulary(notation);
        let (function, meant) = vocabulary.function(name, arguments.len())?;
        (meant == notation).then_some((function, arguments))
    }

    /// A register with the value of an expression, which the caller must release.
    pub(super) fn evaluated(
        &mut self,
        notation: Notation,
        term: &Term,
        preferred: Option<Register>,
    ) -> Register {
        let from = self.operand(notation, term, preferred);
        if term.as_number().is_some() || self.application(notation, term).is_some() {
            return from;
        }
        let to = self.result(&[from], preferred);
        self.add(Instruction::Evaluate { notation, to, from });
        to
    }

    fn result(&mut self, used: &[Register], preferred: Option<Register>) -> Register {
        used.iter().for_each(|register| self.release(*register));
        self.temporary(preferred)
    }

    /// A register with the value, or with a term that the instruction that uses it will evaluate.
    fn operand(&mut self, notation: Notation, term: &Term, preferred: Option<Register>) -> Register {
        let Some((function, arguments)) = self.application(notation, term) else {
            return self.put(term, preferred);
        };
        let left = self.operand(notation, &arguments[0], None);
        let to;
        let instruction = match arguments.get(1).map(|right| (right, immediate(right))) {
            None => {
                to = self.result(&[left], preferred);
                Instruction::Unary { notation, function, to, from: left }
            }
            Some((_, Some(right))) => {
                to = self.result(&[left], preferred);
                match (function, right.checked_neg()) {
                    (Function::Add, _) => Instruction::AddSmall { notation, to, left, right },
                    (Function::Subtract, Some(right)) if right != 0 => {
                        Instruction::AddSmall { notation, to, left, right }
                    }
                    _ => Instruction::BinarySmall { notation, function, to, left, right },
                }
            }
            Some((right, None)) => {
                let right = self.operand(notation, right, None);
                to = self.result(&[left, right], preferred);
                match function {
                    Function::Add => Instruction::Add { notation, to, left, right },
                    Function::Subtract => Instruction::Subtract { notation, to, left, right },
                    _ => Instruction::Binary { notation, function, to, left, right },
                }
            }
        };
        self.add(instruction);
        to
    }

    /// Whether a sum of two registers subtracts, and its parts.
    fn sum<'t>(&self, notation: Notation, term: &'t Term) -> Option<(bool, [&'t Term; 2])> {
        match self.application(notation, term)? {
            (function @ (Function::Add | Function::Subtract), [first, second])
                if immediate(second).is_none() =>
            {
                Some((function == Function::Subtract, [first, second]))
            }
            _ => None,
        }
    }

    pub(super) fn compare(&mut self, notation: Notation, orders: u8, left: &Term, right: &Term) {
        let exchange = immediate(right).is_none()
            && (immediate(left).is_some() || (self.sum(notation, left).is_some() && right.is_var()));
        let (orders, left, right) =
            if exchange { (mirrored(orders), right, left) } else { (orders, left, right) };
        let (left, otherwise) = (self.operand(notation, left, None), fixed::FAIL);
        if let Some(right) = immediate(right) {
            self.test(Instruction::CompareSmall { orders, notation, left, right, otherwise }, &[left]);
        } else if let Some((subtract, parts)) = self.sum(notation, right) {
            let [first, second] = parts.map(|part| self.operand(notation, part, None));
            let instruction =
                Instruction::CompareSum { orders, notation, subtract, left, first, second, otherwise };
            self.test(instruction, &[left, first, second]);
        } else {
            let right = self.operand(notation, right, None);
            self.test(Instruction::Compare { orders, notation, left, right, otherwise }, &[left, right]);
        }
    }
}
