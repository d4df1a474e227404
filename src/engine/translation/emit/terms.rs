//! Building, matching and comparing terms.

use super::operands::Fact;
use super::{Emitter, MAX_OPERANDS};
use crate::engine::code::bytecode::{Address, Operand, Register, fixed};
use crate::engine::memory::cell::tag;
use crate::engine::proving::log::{ENTRY_NAME, OFF};
use crate::engine::translation::assembler::{Local, Long, Value, with, word};
use crate::engine::translation::cells::{
    CELL_BYTES, has_tag, is_atomic, is_immediate, is_var, lacks_tag, tag_of,
};
use crate::engine::translation::routines::Routine;
use crate::engine::translation::unifier;
use crate::engine::{Cell, Stored};

const IMMEDIATE: [u64; 2] = [tag::NAME, tag::INT];
const ATOMIC: [u64; 4] = [tag::FLOAT, tag::BLOB, tag::NAME, tag::INT];

/// The tag of a compound with this functor, and the number of the cell with its first argument.
fn shape(functor: Cell) -> (u64, u32) {
    if functor == Cell::LIST_FUNCTOR { (tag::LIST, 0) } else { (tag::STRUCTURE, 1) }
}

impl Emitter<'_, '_> {
    fn need_room(&mut self) {
        if !std::mem::replace(&mut self.known.has_room, true) {
            self.slow_if(self.top.get().gt(self.layout.highest_top));
        }
    }

    /// Puts the cells and then the operands on the heap, and gives a pointer with this tag to the first.
    pub(super) fn push(&mut self, tag: u64, cells: Vec<Long>, operands: &[Operand]) -> Local<true> {
        self.need_room();
        let heap = self.heap();
        let (free, mut bytes) = (self.word(heap.0.get() + self.top), 0);
        for cell in cells {
            bytes += CELL_BYTES;
            self.code.set(free.get().at(bytes), cell);
        }
        for operand in operands {
            let fresh = (self.top.get() + bytes).widened();
            let cell = match *operand {
                Operand::Old(register) => self.register(register),
                Operand::Constant(value) => value.get(),
                Operand::Void => fresh,
                Operand::New(register) => {
                    self.assign(register, fresh);
                    self.register(register)
                }
            };
            bytes += CELL_BYTES;
            self.code.set(free.get().at(bytes), cell);
        }
        let pointer = self.long((self.top.get() + tag as u32).widened());
        self.code.set(self.top, self.top.get() + bytes);
        pointer
    }

    fn build(&mut self, functor: Cell, operands: &[Operand]) -> Local<true> {
        let (tag, first) = shape(functor);
        self.push(tag, vec![functor.get(); first as usize], operands)
    }

    pub(super) fn put_variable(&mut self, to: Register) {
        self.push(tag::REFERENCE, Vec::new(), &[Operand::New(to)]);
        self.go_on();
    }

    pub(super) fn put(&mut self, to: Register, functor: Cell, operands: &[Operand]) {
        if operands.len() > MAX_OPERANDS {
            return self.interpret();
        }
        let term = self.build(functor, operands);
        self.assign_known(to, term, Fact::Root(functor));
        self.go_on();
    }

    /// Only a short ground term, such as a float, has a fast path.
    pub(super) fn put_template(&mut self, to: Register, template: &Stored) {
        let whole = template.cells[0];
        let ([term], []) = (template.arguments(whole), &template.blobs[..]) else { return self.interpret() };
        if template.cells.len() > MAX_OPERANDS {
            return self.interpret();
        }
        let start = self.long(self.top.get().widened());
        let moved = |cell: &Cell| if cell.is_pointer() { start.get() + *cell } else { cell.get() };
        self.push(tag::REFERENCE, template.cells.iter().map(moved).collect(), &[]);
        self.assign(to, moved(term));
        self.go_on();
    }

    /// Operands that make variables are built even when the log is off.
    pub(super) fn log(&mut self, operands: &[Operand], is_always_built: bool) {
        if operands.len() > MAX_OPERANDS {
            return self.interpret();
        }
        let newest = self.long(self.layout.log);
        if !is_always_built {
            self.when(newest.get().eq(OFF), Self::go_on);
        }
        let cells = vec![Cell::functor(ENTRY_NAME, operands.len() + 1).get(), newest.get()];
        let entry = self.push(tag::STRUCTURE, cells, operands);
        self.code.set(self.layout.log, newest.get().eq(OFF).choose(OFF, entry));
        self.go_on();
    }

    /// Comes before anything else that binding a plain variable changes.
    fn trail(&mut self, variable: Local<true>) {
        let (height, slow) = (self.unset_word(), self.slow_label());
        unifier::trail(&mut self.code, self.layout, variable, height, slow);
        self.known.is_untrailed = false;
    }

    fn fill(&mut self, variable: Local<true>, value: impl Value<true>) {
        let heap = self.heap();
        self.code.set(heap.part(variable, tag::REFERENCE, 0), value);
    }

    pub(super) fn unify_cells(&mut self, left: Long, right: Long) {
        self.known.is_untrailed = false;
        self.when(left.clone().ne(right.clone()), |this| {
            let unifies = with(left).and(right).and(this.top).call::<false>(Routine::Unify as u32);
            this.jump_if(!unifies, fixed::FAIL);
        });
    }

    pub(super) fn unify(&mut self, registers: [Register; 2]) {
        let seen = [self.seen(0), self.seen(1)];
        let is_value = |side: usize| match self.layout.occurs_check {
            true => seen[side].has_only(&ATOMIC),
            false => !seen[side].has(tag::REFERENCE) && !seen[side].has(tag::ATTRIBUTED),
        };
        if let Some(side) = (0..2).find(|side| seen[*side].has_only(&[tag::REFERENCE]) && is_value(1 - side))
        {
            let variable = self.dereferenced(registers[side], side);
            let value = self.dereferenced(registers[1 - side], 1 - side);
            let needs_care = if self.layout.occurs_check { !is_atomic(value) } else { is_var(value) };
            self.slow_if(lacks_tag(variable, tag::REFERENCE));
            self.slow_if(needs_care);
            self.trail(variable);
            self.fill(variable, value);
        } else {
            let [left, right] = registers.map(|register| self.register(register));
            self.unify_cells(left, right);
        }
        self.go_on();
    }

    pub(super) fn get_constant(&mut self, from: Register, value: Cell) {
        if self.known.fact(from) == Fact::Root(value) {
            return self.go_on();
        }
        let subject = self.subject(from, 0);
        self.slow.is_expected |= subject.seen.has(tag::ATTRIBUTED);
        self.when(subject.term.get().eq(value), Self::go_on);
        if subject.seen.has(tag::REFERENCE) {
            self.when(has_tag(subject.term, tag::REFERENCE), |this| {
                this.trail(subject.term);
                this.fill(subject.term, value);
                this.go_on();
            });
        }
        self.slow_if(is_var(subject.term));
        self.jump(fixed::FAIL);
    }

    /// Matches or builds a compound, in the ways that it has been seen to, and goes on in each with `then`.
    pub(super) fn get(
        &mut self,
        (from, which): (Register, usize),
        functor: Cell,
        operands: &[Operand],
        then: &dyn Fn(&mut Self),
    ) {
        if operands.len() > MAX_OPERANDS {
            return self.interpret();
        }
        let (subject, (own_tag, _)) = (self.subject(from, which), shape(functor));
        let (term, seen) = (subject.term, subject.seen);
        if self.known.fact(from) == Fact::Root(functor) {
            self.match_arguments(term, functor, operands);
            return then(self);
        }
        self.slow.is_expected |= seen.has(tag::ATTRIBUTED);
        if seen.has(own_tag) {
            self.when(has_tag(term, own_tag), |this| {
                if own_tag == tag::STRUCTURE {
                    let heap = this.heap();
                    this.jump_if(heap.part(term, own_tag, 0).get().ne(functor), fixed::FAIL);
                }
                this.match_arguments(term, functor, operands);
                then(this);
            });
        }
        if seen.has(tag::REFERENCE) {
            self.when(has_tag(term, tag::REFERENCE), |this| {
                this.bind_to_new(term, functor, operands);
                then(this);
            });
        }
        if seen.has_only(&[own_tag, tag::REFERENCE]) {
            return self.take_slow_path();
        }
        self.slow_if(is_var(term) | has_tag(term, own_tag));
        self.jump(fixed::FAIL);
    }

    fn match_arguments(&mut self, term: Local<true>, functor: Cell, operands: &[Operand]) {
        let (heap, (tag, first)) = (self.heap(), shape(functor));
        for (operand, number) in operands.iter().zip(first..) {
            let argument = heap.part(term, tag, number);
            match *operand {
                Operand::New(register) => self.assign(register, argument),
                Operand::Old(register) => {
                    let (value, argument) = (self.register(register), self.long(argument));
                    self.unify_cells(value, argument.get());
                }
                Operand::Constant(value) => {
                    let argument = self.long(argument);
                    self.when(argument.get().ne(value), |this| this.jump_if(!is_var(argument), fixed::FAIL));
                    self.unify_cells(argument.get(), value.get());
                }
                Operand::Void => {}
            }
        }
    }

    fn bind_to_new(&mut self, variable: Local<true>, functor: Cell, operands: &[Operand]) {
        for operand in operands.iter().filter(|_| self.layout.occurs_check) {
            if let Operand::Old(register) = *operand {
                let part = self.register(register);
                self.slow.is_expected = true;
                self.slow_if(!is_atomic(part));
            }
        }
        self.need_room();
        self.trail(variable);
        let term = self.build(functor, operands);
        self.fill(variable, term);
    }

    pub(super) fn is_kind(&mut self, of: Register, kinds: u16, otherwise: Address) {
        let term = self.dereferenced(of, 0);
        self.slow.is_expected |= self.seen(0).has(tag::BLOB);
        self.slow_if(has_tag(term, tag::BLOB));
        self.go_on_if(word(kinds.into()) >> tag_of(term) & 1, otherwise);
    }

    pub(super) fn identical(&mut self, [left, right]: [Register; 2], expected: bool, otherwise: Address) {
        let (left, right) = (self.dereferenced(left, 0), self.dereferenced(right, 1));
        let next = self.node.address + 1;
        let (same, different) = if expected { (next, otherwise) } else { (otherwise, next) };
        self.jump_if(left.get().eq(right), same);
        let have_both = |tag: u64| self.seen(0).has(tag) && self.seen(1).has(tag);
        self.slow.is_expected |= (tag::STRUCTURE..=tag::BLOB).any(have_both);
        self.slow_if(tag_of(left).eq(tag_of(right)) & !is_var(left) & !is_immediate(left));
        self.jump(different);
    }

    pub(super) fn not_unifiable(&mut self, [left, right]: [Register; 2], otherwise: Address) {
        let (left, right) = (self.dereferenced(left, 0), self.dereferenced(right, 1));
        (0..2).for_each(|which| self.serves(self.seen(which), &IMMEDIATE));
        self.slow_if(!is_immediate(left.get() & right));
        self.go_on_if(left.get().ne(right), otherwise);
    }
}
