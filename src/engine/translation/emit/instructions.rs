//! The fast path of each instruction. Every one ends in a branch.

use std::ptr::fn_addr_eq;

use kernel::arithmetic::Function;

use super::Emitter;
use super::arithmetic::in_order;
use super::operands::{Fact, Right};
use crate::engine::Cell;
use crate::engine::builtins::terms;
use crate::engine::code::bytecode::Operand::{self, Constant, New, Old};
use crate::engine::code::bytecode::{CallKind, Instruction, Register, Slot, fixed};
use crate::engine::machine::native::{SearchFunction, TestFunction};
use crate::engine::proving::log::OFF;
use crate::engine::translation::assembler::Value;
use crate::engine::translation::cells::small;
use crate::engine::translation::plan::Node;
use crate::engine::translation::routines;

const LIST: Cell = Cell::LIST_FUNCTOR;

impl Emitter<'_, '_> {
    fn moves(&mut self, to: &[Register], from: &[Register]) {
        for (to, from) in to.iter().zip(from) {
            let value = self.register(*from);
            self.assign_known(*to, value, self.known.fact(*from));
        }
        self.go_on();
    }

    fn loads(&mut self, to: &[Register], slots: &[Slot]) {
        for (to, slot) in to.iter().zip(slots) {
            let place = self.slot(*slot);
            self.assign(*to, place);
        }
        self.go_on();
    }

    fn stores(&mut self, slots: &[Slot], from: &[Register]) {
        for (slot, from) in slots.iter().zip(from) {
            let (place, value) = (self.slot(*slot), self.register(*from));
            self.code.set(place, value);
        }
        self.go_on();
    }

    fn get_compound(&mut self, from: Register, functor: Cell, operands: &[Operand]) {
        self.get((from, 0), functor, operands, &Self::go_on);
    }

    pub(super) fn fast_path(&mut self) {
        use Instruction::*;
        let (code, address) = (self.around.analysis.code, self.node.address);
        match code.instructions[address as usize] {
            Move { to, from } => self.moves(&[to], &[from]),
            Move2 { to, from } => self.moves(&to, &from),
            Load { to, slot } => self.loads(&[to], &[slot]),
            Load2 { to, slot } => self.loads(&to, &slot),
            Load3 { to, slot } => self.loads(&to, &slot),
            Store { slot, from } => self.stores(&[slot], &[from]),
            Store2 { slot, from } => self.stores(&slot, &from),
            Store3 { slot, from } => self.stores(&slot, &from),

            PutVariable { to } => self.put_variable(to),
            PutConstant { to, value } => {
                self.assign_known(to, value, Fact::Root(value));
                self.go_on();
            }
            PutList { to, head, tail } => self.put(to, LIST, &[Old(head), Old(tail)]),
            PutPair { to, functor, first, second } => self.put(to, functor, &[Old(first), Old(second)]),
            PutStructure { to, functor, operands } => {
                self.put(to, functor, code.operands(operands, functor.arity()))
            }
            PutTemplate { to, template, .. } => self.put_template(to, &code.templates[template as usize]),

            Unify { left, right } => self.unify([left, right]),
            GetConstant { from, value } => self.get_constant(from, value),
            GetListNewNew { from, head, tail } => self.get_compound(from, LIST, &[New(head), New(tail)]),
            GetListOldNew { from, head, tail } => self.get_compound(from, LIST, &[Old(head), New(tail)]),
            GetListNewOld { from, head, tail } => self.get_compound(from, LIST, &[New(head), Old(tail)]),
            GetListOldOld { from, head, tail } => self.get_compound(from, LIST, &[Old(head), Old(tail)]),
            CopyItem { from, head, tail, onto, onto_tail } => {
                // The slow path of the second half does the first again, which then only reads.
                let list = self.register(from);
                self.slow.restores = Some((from, self.long(list)));
                self.get((from, 0), LIST, &[New(head), New(tail)], &|this| {
                    this.get((onto, 1), LIST, &[Old(head), New(onto_tail)], &Self::go_on);
                });
            }
            GetPairNewNew { from, functor, first, second } => {
                self.get_compound(from, functor, &[New(first), New(second)])
            }
            GetPairOldOld { from, functor, first, second } => {
                self.get_compound(from, functor, &[Old(first), Old(second)])
            }
            GetStructure { from, functor, operands } => {
                self.get_compound(from, functor, code.operands(operands, functor.arity()))
            }

            IsKind { of, kinds, otherwise } => self.is_kind(of, kinds, otherwise),
            Identical { left, right, expected, otherwise } => {
                self.identical([left, right], expected, otherwise)
            }
            NotUnifiable { left, right, otherwise } => self.not_unifiable([left, right], otherwise),
            Order { orders, left, right, otherwise } => {
                self.compare_small(orders, left, Right::Register(right), otherwise)
            }
            Compare { orders, left, right, otherwise, .. } => {
                self.compare(orders, left, Right::Register(right), otherwise)
            }
            CompareSmall { orders, left, right, otherwise, .. } => {
                self.compare(orders, left, Right::Small(right), otherwise)
            }
            CompareSum { orders, subtract, left, first, second, otherwise, .. } => {
                let (left, first, second) =
                    (self.small(left, 0), self.small(first, 1), self.small(second, 1));
                let holds = in_order(orders, left, self.sum(subtract, first, second));
                self.go_on_if(holds, otherwise);
            }

            Evaluate { to, from, .. } => {
                let value = self.small(from, 0);
                self.give_small(to, Some(value.get()));
            }
            Add { notation, to, left, right } => {
                self.apply((notation, Function::Add), to, left, Right::Register(right))
            }
            Subtract { notation, to, left, right } => {
                self.apply((notation, Function::Subtract), to, left, Right::Register(right))
            }
            Binary { notation, function, to, left, right } => {
                self.apply((notation, function), to, left, Right::Register(right))
            }
            AddSmall { notation, to, left, right } => {
                self.apply((notation, Function::Add), to, left, Right::Small(right))
            }
            BinarySmall { notation, function, to, left, right } => {
                self.apply((notation, function), to, left, Right::Small(right))
            }
            Unary { function, to, from, .. } => {
                let operand = self.small(from, 0);
                let result = self.unary(function, operand);
                self.give_small(to, result);
            }

            Allocate { slots } => {
                self.allocate(slots);
                self.go_on();
            }
            AllocateStore { slots, from, count } => {
                self.allocate(slots);
                self.stores(&[0, 1, 2, 3, 4, 5], &from[..count.into()]);
            }
            Call { target, arity } | CallOnList { target, arity, .. } => {
                self.call(CallKind::Call, target, arity)
            }
            Execute { target, arity }
            | ExecuteOnList { target, arity, .. }
            | ExecuteTry { target, arity, .. } => self.call(CallKind::Execute, target, arity),
            DeallocateExecute { target, arity } => self.call(CallKind::DeallocateExecute, target, arity),
            Proceed => self.proceed(),
            DeallocateProceed => self.deallocate_and_proceed(),
            Jump { target } => self.jump(target),
            Native { function, operands, arity } if fn_addr_eq(function, terms::functor as TestFunction) => {
                self.functor(code.operands(operands, arity.into()))
            }
            Search { function, .. } if fn_addr_eq(function, terms::arg as SearchFunction) => self.arg(),

            SwitchList { on, list, empty, otherwise } => {
                self.switch_on_key(on, &[(LIST, list), (Cell::NIL, empty)], [otherwise; 2])
            }
            SwitchKey { on, table } => {
                let table = &code.tables[table as usize];
                self.switch_on_key(on, &table.cases, [table.unbound, table.otherwise]);
            }
            SwitchPart { on, table } => self.switch_on_part(on, &code.tables[table as usize]),
            SkipUnless { on, key, different } => self.skip_unless(on, key, different),
            Peek { to, from, first, second, target } => self.peek([to, from], (first, second), target),
            SwitchOrder { orders, left, right, yes, no } => {
                self.switch_on_order(orders, left, Right::Register(right), [yes, no])
            }
            SwitchOrderSmall { orders, left, right, yes, no } => {
                self.switch_on_order(orders, left, Right::Small(right.into()), [yes, no])
            }

            Try { target, alternative } => self.try_clause(target, alternative),
            TryUnlessLast { on, target, alternative } => self.try_unless_last(on, target, alternative),
            Neck { arity } => self.neck(arity, |this| this.go_to(Node::at(address + 1))),
            NeckProceed { arity } => self.neck(arity, Self::proceed),
            Commit => {
                routines::commit(&mut self.code, self.layout);
                self.go_to(Node::at(address + 1));
            }
            Choice { alternative } => self.choice(alternative),
            Level { to } => self.give_small(to, Some(small(self.layout.choices.top.get().widened()))),
            Cut { level } => self.cut(level),
            Fail if address == fixed::FAIL => self.retreat(),
            Fail => self.jump(fixed::FAIL),

            Wake { .. } => {
                self.slow_if(self.may_have_woken());
                self.go_on();
            }
            Log { operands, count } => self.log(code.operands(operands, count.into()), true),
            LogTag { tag } => self.log(&[Constant(tag)], false),
            LogTagAndValue { tag, value } => self.log(&[Constant(tag), Old(value)], false),
            Opaque { target } => {
                self.jump_if(self.layout.log.get().eq(OFF), target);
                self.interpret();
            }
            _ => self.interpret(),
        }
    }
}
