//! The tests that select clauses.

use super::Emitter;
use super::arithmetic::in_order;
use super::operands::{Fact, Right, Subject};
use crate::engine::Cell;
use crate::engine::code::bytecode::{Address, KeyTable, Register, fixed};
use crate::engine::memory::cell::tag;
use crate::engine::translation::assembler::{Local, Value};
use crate::engine::translation::cells::{arity_of, has_tag, is_compound, is_var, lacks_tag};
use crate::engine::translation::heat::Seen;

/// So many keys are compared one by one.
const FEW_KEYS: usize = 4;

type Case = (Cell, Address);

impl Emitter<'_, '_> {
    /// `subject`, which stays in the register.
    fn switched(&mut self, on: Register, which: usize) -> Subject {
        let subject = self.subject(on, which);
        self.assign_known(on, subject.term, self.known.fact(on));
        subject
    }

    /// Follows a part, of which nothing has been seen.
    fn follow_part(&mut self, part: Local<true>) {
        self.follow(part, self.seen(0) == Seen::ANYTHING);
    }

    fn is_cold(&self, address: Address) -> bool {
        address != fixed::FAIL && !self.around.plan.owners.contains_key(&self.node.then(address))
    }

    /// All the cold ways out of a switch share its slow path.
    fn take(&mut self, target: Address) {
        if self.is_cold(target) { self.take_slow_path() } else { self.jump(target) }
    }

    /// Takes the case for a key, if there is one. More than a few are sorted. `on` learns its root.
    fn search(&mut self, key: Local<true>, cases: &[Case], on: Option<Register>) {
        if cases.len() > FEW_KEYS {
            let (lower, upper) = cases.split_at(cases.len() / 2);
            self.code.open_if(key.get().lt_unsigned(upper[0].0));
            self.search(key, lower, on);
            self.code.open_else();
            self.search(key, upper, on);
            return self.code.close();
        }
        for &case in cases {
            self.when(key.get().eq(case.0), |this| this.take_case(case, on));
        }
    }

    fn take_case(&mut self, (root, target): Case, on: Option<Register>) {
        on.into_iter().for_each(|on| self.known.learn(on, Fact::Root(root)));
        self.take(target);
    }

    fn switch(
        &mut self,
        subject: Subject,
        on: Option<Register>,
        cases: &[Case],
        [unbound, otherwise]: [Address; 2],
    ) {
        let term = subject.term;
        let is_needed = |(_, target): &Case| !self.is_cold(*target) || !self.is_cold(otherwise);
        let mut cases: Vec<Case> = cases.iter().copied().filter(is_needed).collect();
        if let Some(list) = cases.iter().position(|(key, _)| *key == Cell::LIST_FUNCTOR) {
            let case = cases.remove(list);
            self.when(has_tag(term, tag::LIST), |this| this.take_case(case, on));
        }
        let (functors, constants): (Vec<Case>, Vec<Case>) =
            cases.into_iter().partition(|(key, _)| key.tag() == tag::NAME && key.arity() > 0);
        if !functors.is_empty() {
            self.when(has_tag(term, tag::STRUCTURE), |this| {
                let heap = this.heap();
                let functor = this.long(heap.part(term, tag::STRUCTURE, 0));
                this.search(functor, &functors, on);
            });
        }
        self.search(term, &constants, on);
        self.rule_out_reference(subject);
        if unbound != otherwise && !subject.may_be_reference {
            self.when(is_var(term), |this| this.take(unbound));
        }
        self.take(otherwise);
    }

    /// `rest` is where a variable goes, and where any other term does.
    pub(super) fn switch_on_key(&mut self, on: Register, cases: &[Case], rest: [Address; 2]) {
        let subject = self.switched(on, 0);
        self.switch(subject, Some(on), cases, rest);
    }

    pub(super) fn skip_unless(&mut self, on: Register, key: Cell, different: Address) {
        let next = self.node.address + 1;
        self.switch_on_key(on, &[(key, next)], [next, different]);
    }

    /// Replaces a dereferenced term by its argument. `missing` must branch away.
    fn descend(&mut self, term: Local<true>, number: u8, missing: &dyn Fn(&mut Self)) {
        let (heap, number) = (self.heap(), u32::from(number));
        self.when(if number < 2 { !is_compound(term) } else { lacks_tag(term, tag::STRUCTURE) }, missing);
        let is_structure = self.word(has_tag(term, tag::STRUCTURE));
        self.when(is_structure.get() & arity_of(heap.any_part(term, 0)).le(number), missing);
        self.code.set(term, heap.any_part(term.get() + (is_structure.get() << 3).widened(), number));
    }

    pub(super) fn switch_on_part(&mut self, on: Register, table: &KeyTable) {
        let term = self.dereferenced(on, 0);
        for number in &table.path {
            self.descend(term, *number, &|this| {
                this.when(is_var(term), |this| this.take(table.unbound));
                this.take(table.otherwise);
            });
            self.follow_part(term);
        }
        self.slow_if(has_tag(term, tag::FLOAT) | has_tag(term, tag::BLOB));
        let subject = Subject { term, seen: Seen::ANYTHING, may_be_reference: false };
        self.switch(subject, None, &table.cases, [table.unbound, table.otherwise]);
    }

    pub(super) fn peek(&mut self, [to, from]: [Register; 2], path: (u8, Option<u8>), target: Address) {
        let term = self.dereferenced(from, 0);
        let missing = |this: &mut Self| {
            this.assign(to, Cell::NIL);
            this.jump(target);
        };
        self.descend(term, path.0, &missing);
        if let Some(second) = path.1 {
            self.follow_part(term);
            self.descend(term, second, &missing);
        }
        self.assign(to, term);
        self.jump(target);
    }

    /// Both registers are dereferenced in place whichever way it goes, since `setarg/3` can tell.
    pub(super) fn switch_on_order(
        &mut self,
        orders: u8,
        left: Register,
        right: Right,
        [yes, no]: [Address; 2],
    ) {
        let mut sides = vec![(left, self.switched(left, 0))];
        let right = match right {
            Right::Register(right) => {
                sides.push((right, self.switched(right, 1)));
                sides[1].1.term.get()
            }
            Right::Small(value) => Cell::small(value.into()).get(),
        };
        for &(register, subject) in &sides {
            if self.known.fact(register) == Fact::Small {
                continue;
            }
            self.when(lacks_tag(subject.term, tag::INT), |this| {
                if subject.seen.has_only(&[tag::INT]) {
                    return this.take_slow_path();
                }
                sides.iter().for_each(|(_, side)| this.rule_out_reference(*side));
                this.jump(no);
            });
            self.known.learn(register, Fact::Small);
        }
        self.jump_if(in_order(orders, sides[0].1.term, right), yes);
        self.jump(no);
    }

    pub(super) fn try_unless_last(&mut self, on: Register, target: Address, alternative: Address) {
        let list = self.dereferenced(on, 0);
        self.when(has_tag(list, tag::LIST), |this| {
            let heap = this.heap();
            let rest = this.long(heap.part(list, tag::LIST, 1));
            this.follow_part(rest);
            this.jump_if(rest.get().eq(Cell::NIL), target);
        });
        self.try_clause(target, alternative);
    }
}
