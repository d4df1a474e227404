//! Arithmetic on small integers, as `small_binary` does it.

use kernel::Notation;
use kernel::arithmetic::Function;

use super::Emitter;
use super::operands::{Fact, Right};
use crate::engine::Cell;
use crate::engine::code::bytecode::{Address, Register, order};
use crate::engine::memory::cell::tag;
use crate::engine::translation::assembler::{FloatOperation, Local, Long, Value, Word, word};
use crate::engine::translation::cells::{small, value_of};

/// Just under 2^60, by more than floats can be out.
const SAFE_PRODUCT: f64 = 1.15e18;

const TAG: i64 = tag::INT as i64;

/// Small integers have the order of their cells.
pub fn in_order(orders: u8, left: impl Value<true>, right: impl Value<true>) -> Word {
    let holds = |outcome: u8| orders & outcome != 0;
    match (holds(order::LESS), holds(order::EQUAL), holds(order::GREATER)) {
        (true, false, false) => left.get().lt(right),
        (true, true, false) => left.get().le(right),
        (false, true, false) => left.get().eq(right),
        (true, false, true) => left.get().ne(right),
        (false, true, true) => left.get().ge(right),
        (false, false, true) => left.get().gt(right),
        (always, ..) => word(always.into()),
    }
}

impl Emitter<'_, '_> {
    pub(super) fn give_small(&mut self, to: Register, result: Option<Long>) {
        let Some(result) = result else { return self.interpret() };
        self.assign_known(to, result, Fact::Small);
        self.go_on();
    }

    fn right(&mut self, right: Right) -> Local<true> {
        match right {
            Right::Register(register) => self.small(register, 1),
            Right::Small(value) => self.long(Cell::small(value.into())),
        }
    }

    pub(super) fn apply(
        &mut self,
        meaning: (Notation, Function),
        to: Register,
        left: Register,
        right: Right,
    ) {
        if self.is_on_floats() {
            return self.apply_into_floats(meaning, to, left, right);
        }
        let left = self.small(left, 0);
        let result = if let (Function::Add, Right::Small(right)) = (meaning.1, right) {
            Some(self.add_constant(left, right))
        } else {
            let right = self.right(right);
            self.binary(meaning.1, left, right)
        };
        self.give_small(to, result);
    }

    pub(super) fn compare(&mut self, orders: u8, left: Register, right: Right, otherwise: Address) {
        match self.is_on_floats() {
            true => self.compare_floats(orders, left, right, otherwise),
            false => self.compare_small(orders, left, right, otherwise),
        }
    }

    pub(super) fn compare_small(&mut self, orders: u8, left: Register, right: Right, otherwise: Address) {
        let holds = in_order(orders, self.small(left, 0), self.right(right));
        self.go_on_if(holds, otherwise);
    }

    fn add_constant(&mut self, left: Local<true>, right: i32) -> Long {
        let right = i64::from(right) << 3;
        self.slow_if(if right < 0 {
            left.get().lt(i64::MIN - right)
        } else {
            left.get().gt(i64::MAX - right)
        });
        left.get() + right
    }

    pub(super) fn unary(&mut self, function: Function, operand: Local<true>) -> Option<Long> {
        let zero = self.long(Cell::small(0));
        match function {
            Function::Negate => Some(self.sum(true, zero, operand)),
            Function::Abs => Some(operand.get().lt(0).choose(self.sum(true, zero, operand), operand)),
            _ => None,
        }
    }

    /// The sum or difference of two cells.
    pub(super) fn sum(&mut self, subtract: bool, left: Local<true>, right: Local<true>) -> Long {
        let untagged = right.get() - TAG;
        let result = self.long(if subtract { left.get() - untagged } else { left.get() + untagged });
        let other_change = right.get() ^ if subtract { left } else { result };
        self.slow_if(((left.get() ^ result) & other_change).lt(0));
        result.get()
    }

    /// `None` for a function that has no fast path.
    fn binary(&mut self, function: Function, left: Local<true>, right: Local<true>) -> Option<Long> {
        use Function::*;
        let (first, second) = (|| value_of(left), || value_of(right));
        match function {
            Multiply => {
                let size = first().into_float().with_float(FloatOperation::Multiply, second().into_float())
                    & i64::MAX;
                self.slow_if(size.gt(SAFE_PRODUCT.to_bits().cast_signed()));
            }
            // The least integer has no small negation.
            Quotient | FloorDivide => self.slow_if(second().eq(0) | second().eq(-1)),
            Remainder | Modulo => self.slow_if(second().eq(0)),
            ShiftLeft | ShiftRight => self.slow_if(second().lt(0) | second().gt(60)),
            _ => {}
        }
        Some(match function {
            Add | Subtract => self.sum(function == Subtract, left, right),
            Multiply => small(first() * second()),
            Quotient => small(first() / second()),
            Remainder => small(first() % second()),
            FloorDivide | Modulo => {
                let rest = self.long(first() % second());
                let is_off = rest.get().ne(0) & (rest.get() ^ right).lt(0);
                small(match function {
                    Modulo => rest.get() + is_off.choose(second(), 0),
                    _ => first() / second() - is_off.widened(),
                })
            }
            Min => left.get().lt(right).choose(left, right),
            Max => left.get().gt(right).choose(left, right),
            BitAnd => left.get() & right,
            BitOr => left.get() | right,
            BitXor => left.get() ^ right | TAG,
            ShiftRight => small(first() >> second()),
            ShiftLeft => {
                let result = self.long(small(first() << second()));
                self.slow_if((value_of(result) >> second()).ne(first()));
                result.get()
            }
            _ => return None,
        })
    }
}
