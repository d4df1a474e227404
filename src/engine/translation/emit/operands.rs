//! Registers, frame slots and temporaries, and what is known of them along a path.

use super::Emitter;
use crate::engine::Cell;
use crate::engine::code::bytecode::{Register, Slot};
use crate::engine::memory::cell::tag;
use crate::engine::translation::assembler::{Assembler, Local, Long, Place, Value, with};
use crate::engine::translation::cells::{CELL_BYTES, HeapBase, has_tag, is_var, lacks_tag};
use crate::engine::translation::flow::{LOCAL_REGISTERS, Live};
use crate::engine::translation::heat::Seen;
use crate::engine::translation::routines::Routine;

/// `Emitter::frame_base` is so far below the frame, since its slots count down and an offset cannot.
const FRAME_BIAS: u32 = 128;

/// What a register itself holds, with no dereferencing.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Fact {
    #[default]
    Nothing,
    Small,
    /// A term with this `Heap::key`.
    Root(Cell),
}

#[derive(Clone, Copy, Default)]
pub struct Knowledge {
    facts: [Fact; LOCAL_REGISTERS as usize],
    has_heap_base: bool,
    has_frame_base: bool,
    /// The heap has room for the rest of the stretch.
    pub has_room: bool,
    /// The trail is as it was when the alternative was noted.
    pub is_untrailed: bool,
}

impl Knowledge {
    pub fn fact(&self, register: Register) -> Fact {
        self.facts.get(usize::from(register)).copied().unwrap_or_default()
    }

    pub fn learn(&mut self, register: Register, fact: Fact) {
        if let Some(known) = self.facts.get_mut(usize::from(register)) {
            *known = fact;
        }
    }

    pub fn shared_with(&self, other: &Knowledge) -> Knowledge {
        let shared = |index: usize| Some(self.facts[index]).filter(|own| *own == other.facts[index]);
        Knowledge {
            facts: std::array::from_fn(|index| shared(index).unwrap_or_default()),
            has_heap_base: self.has_heap_base && other.has_heap_base,
            has_frame_base: self.has_frame_base && other.has_frame_base,
            has_room: self.has_room && other.has_room,
            is_untrailed: self.is_untrailed && other.is_untrailed,
        }
    }

    pub fn after_step(&mut self, written: Live) {
        written.iter().for_each(|register| self.learn(register, Fact::Nothing));
        *self = Knowledge { facts: self.facts, has_room: true, ..Knowledge::default() };
    }
}

#[derive(Default)]
struct Pool<const WIDE: bool> {
    locals: Vec<Local<WIDE>>,
    taken: usize,
}

impl<const WIDE: bool> Pool<WIDE> {
    fn take(&mut self, code: &mut Assembler) -> Local<WIDE> {
        if self.taken == self.locals.len() {
            self.locals.push(code.local());
        }
        self.taken += 1;
        self.locals[self.taken - 1]
    }
}

/// Locals that last for one instruction.
#[derive(Default)]
pub struct Temporaries(Pool<false>, Pool<true>);

impl Temporaries {
    pub fn release(&mut self) {
        (self.0.taken, self.1.taken) = (0, 0);
    }
}

/// The right operand of an instruction.
#[derive(Clone, Copy)]
pub enum Right {
    Register(Register),
    Small(i32),
}

/// The value of an operand, dereferenced unless `may_be_reference`.
#[derive(Clone, Copy)]
pub struct Subject {
    pub term: Local<true>,
    pub seen: Seen,
    /// It has never been unbound, so that is tested only once what was expected has been ruled out.
    pub may_be_reference: bool,
}

impl Emitter<'_, '_> {
    pub(super) fn unset_word(&mut self) -> Local<false> {
        self.temporaries.0.take(&mut self.code)
    }

    pub(super) fn word(&mut self, value: impl Value<false>) -> Local<false> {
        let local = self.unset_word();
        self.code.set(local, value);
        local
    }

    pub(super) fn long(&mut self, value: impl Value<true>) -> Local<true> {
        let local = self.temporaries.1.take(&mut self.code);
        self.code.set(local, value);
        local
    }

    pub(super) fn local(&mut self, register: Register) -> Local<true> {
        *self.registers[usize::from(register)].get_or_insert_with(|| self.code.local())
    }

    pub(super) fn register(&mut self, register: Register) -> Long {
        if register < LOCAL_REGISTERS {
            self.local(register).get()
        } else {
            self.layout.register(register).get()
        }
    }

    pub(super) fn assign(&mut self, register: Register, value: impl Value<true>) {
        self.assign_known(register, value, Fact::Nothing);
    }

    pub(super) fn assign_known(&mut self, register: Register, value: impl Value<true>, fact: Fact) {
        self.known.learn(register, fact);
        if register < LOCAL_REGISTERS {
            let local = self.local(register);
            self.code.set(local, value);
        } else {
            self.code.set(self.layout.register(register), value);
        }
    }

    pub(super) fn heap(&mut self) -> HeapBase {
        if !std::mem::replace(&mut self.known.has_heap_base, true) {
            self.code.set(self.heap_base.0, self.layout.heap_base());
        }
        self.heap_base
    }

    /// Call once the current frame is another, with its index if that is at hand.
    pub(super) fn follow_frame(&mut self, frame: Option<Local<false>>) {
        self.known.has_frame_base = frame.is_some();
        if let Some(frame) = frame {
            self.code.set(self.frame_base, self.layout.frames.cell(frame) - FRAME_BIAS);
        }
    }

    /// What lies so many bytes below the end of the current frame.
    pub(super) fn in_frame<const WIDE: bool>(&mut self, bytes: u32) -> Place<WIDE> {
        if !self.known.has_frame_base {
            let frame = self.word(self.layout.frame);
            self.follow_frame(Some(frame));
        }
        match FRAME_BIAS.checked_sub(bytes) {
            Some(offset) => self.frame_base.get().at(offset),
            None => (self.frame_base.get() - (bytes - FRAME_BIAS)).at(0),
        }
    }

    pub(super) fn slot(&mut self, slot: Slot) -> Place<true> {
        self.in_frame((2 + u32::from(slot)) * CELL_BYTES)
    }

    /// Of the instruction's first operand, 0, or its others, 1.
    pub(super) fn seen(&self, which: usize) -> Seen {
        let station = self.around.heat.stations[self.node.address as usize];
        let seen = station.seen[which];
        if station.is_general || seen == Seen::default() { Seen::ANYTHING } else { seen }
    }

    /// The fast path serves only these tags.
    pub(super) fn serves(&mut self, seen: Seen, tags: &[u64]) {
        self.slow.is_expected |= !seen.has_only(tags);
    }

    /// Follows a variable as far as it has been seen to lead.
    pub(super) fn follow(&mut self, term: Local<true>, is_far: bool) {
        self.when(is_var(term), |this| {
            if is_far {
                return this.code.set(term, with(term).call(Routine::Dereference as u32));
            }
            let heap = this.heap();
            let next = this.long(heap.any_part(term, 0));
            this.when(next.get().ne(term), |this| {
                this.slow_if(is_var(next));
                this.code.set(term, next);
            });
        });
    }

    pub(super) fn subject(&mut self, register: Register, which: usize) -> Subject {
        let (value, seen) = (self.register(register), self.seen(which));
        let (term, is_bound) = (self.long(value), self.known.fact(register) != Fact::Nothing);
        let may_be_unbound = seen.is_far() || seen.has(tag::REFERENCE);
        if !is_bound && may_be_unbound {
            self.follow(term, seen.is_far());
        } else if !is_bound && !seen.is_direct() {
            self.when(has_tag(term, tag::REFERENCE), |this| {
                let heap = this.heap();
                this.code.set(term, heap.part(term, tag::REFERENCE, 0));
            });
        }
        Subject { term, seen, may_be_reference: !is_bound && !may_be_unbound }
    }

    pub(super) fn rule_out_reference(&mut self, subject: Subject) {
        if subject.may_be_reference {
            self.slow_if(is_var(subject.term));
        }
    }

    pub(super) fn dereferenced(&mut self, register: Register, which: usize) -> Local<true> {
        let subject = self.subject(register, which);
        self.rule_out_reference(subject);
        subject.term
    }

    /// Takes the slow path unless the operand is a small integer.
    pub(super) fn small(&mut self, register: Register, which: usize) -> Local<true> {
        let subject = self.subject(register, which);
        match self.known.fact(register) {
            Fact::Small => {}
            Fact::Root(key) if key.as_small().is_some() => {}
            _ => {
                self.serves(subject.seen, &[tag::INT]);
                self.slow_if(lacks_tag(subject.term, tag::INT));
                if subject.seen.is_direct() {
                    self.known.learn(register, Fact::Small);
                }
            }
        }
        subject.term
    }
}
