//! `arg/3` and `functor/3` where they only look at a term, since programs that walk terms do little else.

use super::Emitter;
use crate::engine::Cell;
use crate::engine::code::bytecode::{Operand, fixed};
use crate::engine::memory::cell::tag;
use crate::engine::translation::assembler::{Local, Long, Value};
use crate::engine::translation::cells::{arity_of, has_tag, is_compound, is_var, lacks_tag, small, value_of};
use crate::engine::translation::flow::Live;

impl Emitter<'_, '_> {
    fn operand(&mut self, operand: Operand) -> Long {
        match operand {
            Operand::Old(register) => self.register(register),
            Operand::Constant(value) => value.get(),
            Operand::New(_) | Operand::Void => Cell::NIL.get(),
        }
    }

    fn followed(&mut self, operand: Operand) -> Local<true> {
        let value = self.operand(operand);
        let term = self.long(value);
        self.follow(term, true);
        term
    }

    /// Of a compound.
    fn functor_of(&mut self, compound: Local<true>) -> Local<true> {
        let first = self.heap().any_part(compound, 0);
        self.long(has_tag(compound, tag::LIST).choose(Cell::LIST_FUNCTOR, first))
    }

    pub(super) fn functor(&mut self, operands: &[Operand]) {
        self.slow.is_expected = true;
        let (name, arity) = (self.followed(operands[0]), self.long(Cell::small(0)));
        self.slow_if(is_var(name));
        self.when(is_compound(name), |this| {
            let functor = this.functor_of(name);
            this.code.set(arity, small(arity_of(functor).widened()));
            this.code.set(name, functor.get() >> 32 << 32 | tag::NAME as i64);
        });
        for (operand, value) in operands[1..].iter().zip([name, arity]) {
            let wanted = self.operand(*operand);
            self.unify_cells(wanted, value.get());
        }
        self.go_on();
    }

    /// The whole predicate.
    pub(super) fn arg(&mut self) {
        self.slow.is_expected = true;
        let [position, term] = [0, 1].map(|register| self.followed(Operand::Old(register)));
        self.slow_if(lacks_tag(position, tag::INT));
        self.slow_if(!is_compound(term));
        let (functor, index) = (self.functor_of(term), self.long(value_of(position) - 1));
        self.slow_if(!index.get().lt_unsigned(arity_of(functor).widened()));
        let skipped = index.get() + has_tag(term, tag::STRUCTURE).widened();
        let argument = self.heap().any_part(term.get() + (skipped << 3), 0);
        let (argument, wanted) = (self.long(argument), self.register(2));
        self.unify_cells(wanted, argument.get());
        self.when(self.may_have_woken(), |this| this.leave_for(fixed::WAKE_PROCEED, Live::default()));
        self.proceed();
    }
}
