//! Arithmetic where an operand has always been a float. Any result that is not finite is the interpreter's.

use kernel::arithmetic::Function;
use kernel::{Notation, atom};

use super::Emitter;
use super::operands::Right;
use crate::engine::code::bytecode::{Address, Register, order};
use crate::engine::memory::cell::tag;
use crate::engine::translation::assembler::{FloatOperation, Local, Long, Value};
use crate::engine::translation::cells::{has_tag, lacks_tag, small, value_of};

/// An integer up to this size is a float exactly.
const EXACT: i64 = 1 << 53;

const LOW_HALF: i64 = u32::MAX as i64;

impl Emitter<'_, '_> {
    pub(super) fn is_on_floats(&self) -> bool {
        (0..2).any(|which| self.seen(which).has_only(&[tag::FLOAT]))
    }

    /// The bits of an operand as a float.
    fn float(&mut self, register: Register, which: usize) -> Local<true> {
        let subject = self.subject(register, which);
        let (term, heap) = (subject.term, self.heap());
        let halves = [0, 1].map(|number| value_of(heap.part(term, tag::FLOAT, number)));
        let [high, low] = halves;
        self.serves(subject.seen, &[tag::FLOAT, tag::INT]);
        if subject.seen.has_only(&[tag::FLOAT]) {
            self.slow_if(lacks_tag(term, tag::FLOAT));
            return self.long(high << 32 | low);
        }
        self.code.open_if(has_tag(term, tag::FLOAT));
        self.code.set(term, high << 32 | low);
        self.code.open_else();
        self.slow_if(lacks_tag(term, tag::INT));
        self.slow_if(!(value_of(term) + EXACT).lt_unsigned(2 * EXACT));
        self.code.set(term, value_of(term).into_float());
        self.code.close();
        term
    }

    fn floats(&mut self, left: Register, right: Right) -> (Long, Long) {
        let left = self.float(left, 0).get();
        match right {
            Right::Register(right) => (left, self.float(right, 1).get()),
            Right::Small(value) => (left, f64::from(value).to_bits().cast_signed().get()),
        }
    }

    pub(super) fn apply_into_floats(
        &mut self,
        meaning: (Notation, Function),
        to: Register,
        left: Register,
        right: Right,
    ) {
        let is_division = |function| Function::lookup(Notation::Prolog, atom!("/"), 2) == Some(function);
        let operation = match meaning {
            (_, Function::Add) => FloatOperation::Add,
            (_, Function::Subtract) => FloatOperation::Subtract,
            (_, Function::Multiply) => FloatOperation::Multiply,
            (Notation::Prolog, function) if is_division(function) => FloatOperation::Divide,
            _ => return self.interpret(),
        };
        let (left, right) = self.floats(left, right);
        let bits = self.long(left.with_float(operation, right));
        self.slow_if((bits.get() & i64::MAX).ge(f64::INFINITY.to_bits().cast_signed()));
        let halves = vec![small(bits.get() >> 32 & LOW_HALF), small(bits.get() & LOW_HALF)];
        let float = self.push(tag::FLOAT, halves, &[]);
        self.assign(to, float);
        self.go_on();
    }

    pub(super) fn compare_floats(&mut self, orders: u8, left: Register, right: Right, otherwise: Address) {
        let (left, right) = self.floats(left, right);
        let has = |outcome: u8| orders & outcome != 0;
        let holds = match (has(order::LESS), has(order::EQUAL), has(order::GREATER)) {
            (true, or_equal, false) => left.lt_float(right, or_equal),
            (false, or_equal, true) => right.lt_float(left, or_equal),
            (false, true, false) => left.eq_float(right),
            (true, false, true) => !left.eq_float(right),
            _ => return self.interpret(),
        };
        self.go_on_if(holds, otherwise);
    }
}
