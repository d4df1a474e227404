//! Frames, calls and choices.

use super::{Emitter, MAX_OPERANDS};
use crate::engine::code::bytecode::{Address, CallKind, Register, fixed};
use crate::engine::translation::assembler::{Arguments, Field, Local, Value, Word, with};
use crate::engine::translation::cells::{CELL_BYTES, index_of};
use crate::engine::translation::flow::Live;
use crate::engine::translation::plan::Node;
use crate::engine::translation::routines::{self, NO_ROOM, Routine};

/// How far below the end of a frame the halves of its last word are.
const CALLERS_FRAME: u32 = 8;
const RETURN_ADDRESS: u32 = 4;

impl Emitter<'_, '_> {
    pub(super) fn allocate(&mut self, slots: u16) {
        let (old, kept) = (self.word(self.layout.frame), self.word(self.layout.frames_top));
        let frame = self.word(old.get().gt(kept).choose(old, kept) + (u32::from(slots) + 1));
        self.slow_if(frame.get().gt(self.layout.frames.top));
        self.code.set(self.layout.frame, frame);
        self.follow_frame(Some(frame));
        let (callers_frame, return_address) = (self.in_frame(CALLERS_FRAME), self.in_frame(RETURN_ADDRESS));
        self.code.set(callers_frame, old);
        self.code.set(return_address, self.layout.continuation);
    }

    /// Gives the continuation.
    fn deallocate(&mut self) -> Local<false> {
        let (callers_frame, return_address) = (self.in_frame(CALLERS_FRAME), self.in_frame(RETURN_ADDRESS));
        let continuation = self.word(return_address);
        self.code.set(self.layout.frame, callers_frame);
        self.code.set(self.layout.continuation, continuation);
        self.follow_frame(None);
        continuation
    }

    /// The interpreter takes the last of a counter, and so ends the slice just where it would have.
    fn count_down(&mut self, counter: Field<false>) {
        let left = self.word(counter);
        self.slow_if(left.get().le_signed(0));
        self.code.set(counter, left.get() - 1);
    }

    /// Whatever wakes a goal also ends the countdown.
    pub(super) fn may_have_woken(&self) -> Word {
        self.layout.countdown.get().le_signed(0)
    }

    pub(super) fn call(&mut self, kind: CallKind, target: Address, arity: u16) {
        self.count_down(self.layout.countdown);
        match kind {
            CallKind::Call => self.code.set(self.layout.continuation, self.node.address + 1),
            CallKind::DeallocateExecute => _ = self.deallocate(),
            CallKind::Execute => {}
        }
        self.transfer(Node::at(target), Live::arguments(arity));
    }

    pub(super) fn proceed(&mut self) {
        let continuation = self.word(self.layout.continuation);
        routines::dispatch(&mut self.code, self.layout, self.top, continuation);
    }

    pub(super) fn deallocate_and_proceed(&mut self) {
        self.count_down(self.layout.steps);
        let continuation = self.deallocate();
        routines::dispatch(&mut self.code, self.layout, self.top, continuation);
    }

    pub(super) fn try_clause(&mut self, target: Address, alternative: Address) {
        self.code.set(self.layout.noted, alternative);
        self.code.set(self.layout.noted_trail_top, self.layout.trail.top);
        self.code.set(self.layout.boundary, self.top.get() >> 3);
        self.known.is_untrailed = true;
        self.go_to(Node { address: target, noted: alternative });
    }

    /// Fails to an alternative that is known to be noted.
    pub(super) fn retreat(&mut self) {
        if !self.known.is_untrailed {
            let height = self.word(self.layout.noted_trail_top);
            self.when(height.get().ne(self.layout.trail.top), |this| {
                this.slow_if(!with(height).call::<false>(Routine::Untrail as u32));
            });
        }
        self.code.set(self.top, self.layout.boundary.get() << 3);
        routines::commit(&mut self.code, self.layout);
        self.go_to(Node::at(self.node.noted));
    }

    /// Gives the address at which to save registers.
    fn push_choice(&mut self, arguments: Arguments) -> Local<false> {
        let saved = self.word(arguments.call(Routine::PushChoice as u32));
        self.slow_if(saved.get().eq(NO_ROOM));
        saved
    }

    pub(super) fn neck(&mut self, arity: u16, then: impl FnOnce(&mut Self)) {
        if usize::from(arity) > MAX_OPERANDS {
            return self.interpret();
        }
        let is_known = self.node.noted != fixed::FAIL;
        let noted = if is_known { self.word(self.node.noted) } else { self.word(self.layout.noted) };
        self.when(noted.get().ne(fixed::FAIL), |this| {
            let layout = this.layout;
            let saved = this.push_choice(
                with(noted).and(layout.continuation).and(layout.noted_trail_top).and(u32::from(arity)),
            );
            for register in 0..arity {
                let value = this.register(register);
                this.code.set(saved.get().at(u32::from(register) * CELL_BYTES), value);
            }
            this.code.set(layout.noted, fixed::FAIL);
        });
        then(self);
    }

    pub(super) fn choice(&mut self, alternative: Address) {
        self.code.set(self.layout.boundary, self.top.get() >> 3);
        self.push_choice(with(alternative).and(alternative).and(self.layout.trail.top).and::<false>(0));
        self.go_on();
    }

    pub(super) fn cut(&mut self, level: Register) {
        let level = index_of(self.register(level));
        self.slow_if(!with(level).call::<false>(Routine::Cut as u32));
        self.go_on();
    }
}
