//! The functions that the stretches of a module share. Each does what its namesake in the interpreter does,
//! or else changes nothing that the interpreter would not, and leaves the rest to it.

use super::assembler::{Assembler, Local, Value, with};
use super::cells::{CELL_BYTES, lacks_tag};
use super::flow::LOCAL_REGISTERS;
use super::layout::{CHOICE_BYTES, ChoiceAt, Layout};
use super::module::ENTRY_TYPE;
use super::{helpers, unifier};
use crate::engine::code::bytecode::fixed;
use crate::engine::memory::cell::tag;
use crate::engine::memory::stacks::BASE_LEVEL;

/// What `PushChoice` gives when a stack is full.
pub const NO_ROOM: u32 = u32::MAX;

/// By function index, after the imports. `top` is always the top of the heap, in bytes.
#[derive(Clone, Copy)]
pub enum Routine {
    /// `(context)`: begins at the machine's address.
    Enter = helpers::COUNT as isize,
    /// An entry that hands the address to the interpreter.
    Yield,
    /// `(top, address, slot)`: goes to the translation of the address if that is in a later slot, or else yields.
    Go,
    /// `(address)`: goes on after the interpreter has run one instruction.
    Resume,
    /// `(top)`
    Fail,
    /// `(trail_top)`: whether it could undo all that is above there.
    Untrail,
    /// `(alternative, continuation, trail_top, count)`: where to save so many registers.
    PushChoice,
    /// `(level)`: whether it could.
    Cut,
    /// `(cell)`
    Dereference,
    /// `(left, right, top)`: whether they unify.
    Unify,
    /// `(left, right, top, arguments so far)`: the same for two compounds with one tag.
    UnifyArguments,
}

impl Routine {
    pub const ALL: [Routine; 11] = {
        use Routine::*;
        [Enter, Yield, Go, Resume, Fail, Untrail, PushChoice, Cut, Dereference, Unify, UnifyArguments]
    };

    pub fn write(self, layout: &Layout) -> Assembler {
        let mut code = Assembler::default();
        let write = match self {
            Routine::Enter => enter,
            Routine::Yield => hand_back,
            Routine::Go => go,
            Routine::Resume => resume,
            Routine::Fail => fail,
            Routine::Untrail => untrail,
            Routine::PushChoice => push_choice,
            Routine::Cut => cut,
            Routine::Dereference => unifier::dereference,
            Routine::Unify => unifier::unify,
            Routine::UnifyArguments => unifier::unify_arguments,
        };
        write(&mut code, layout);
        code
    }
}

/// Goes to the translation of an address, or to the interpreter, with the registers in memory.
pub fn dispatch(code: &mut Assembler, layout: &Layout, top: impl Value<false>, address: Local<false>) {
    code.jump_through(layout.slot(address), ENTRY_TYPE, with(top).and(layout.registers).and(address));
}

fn enter(code: &mut Assembler, layout: &Layout) {
    let context = code.parameter();
    code.set(layout.context, context);
    let address = code.keep(layout.address);
    dispatch(code, layout, layout.heap.top.get() << 3, address);
}

fn hand_back(code: &mut Assembler, layout: &Layout) {
    let [top, _registers, address] = code.parameters::<false, 3>();
    code.set(layout.heap.top, top.get() >> 3);
    code.set(layout.address, address);
    code.leave();
}

fn go(code: &mut Assembler, layout: &Layout) {
    let [top, address, latest] = code.parameters::<false, 3>();
    let slot = code.keep(layout.slot(address));
    let slot = slot.get().gt(latest).choose(slot, 0);
    code.jump_through(slot, ENTRY_TYPE, with(top).and(layout.registers).and(address));
}

fn resume(code: &mut Assembler, layout: &Layout) {
    let address = code.parameter::<false>();
    code.when(address.get().eq(helpers::STOPPED), Assembler::leave);
    let top = code.keep(layout.heap.top.get() << 3);
    code.when(address.get().eq(fixed::FAIL), |code| code.jump(Routine::Fail as u32, with(top)));
    dispatch(code, layout, top, address);
}

pub fn commit(code: &mut Assembler, layout: &Layout) {
    code.set(layout.noted, fixed::FAIL);
    code.set(layout.boundary, layout.heap_top);
}

fn follow_choice(code: &mut Assembler, layout: &Layout, newest: ChoiceAt) {
    code.set(layout.frames_top, newest.frames_top());
    let heap_top = code.keep(newest.heap_top());
    code.set(layout.heap_top, heap_top);
    code.set(layout.boundary, heap_top);
}

fn fail(code: &mut Assembler, layout: &Layout) {
    let top = code.parameter::<false>();
    let slow = code.open_block();
    let noted = code.keep(layout.noted);
    code.when(noted.get().ne(fixed::FAIL), |code| {
        code.branch_if(!with(layout.noted_trail_top).call::<false>(Routine::Untrail as u32), slow);
        code.set(top, layout.boundary.get() << 3);
        commit(code, layout);
        dispatch(code, layout, top, noted);
    });

    let (steps, count) = (code.keep(layout.steps), code.keep(layout.choices.top));
    code.branch_if(steps.get().le_signed(0), slow);
    code.branch_if(count.get().lt(2), slow);
    code.set(count, count.get() - 1);
    let choice = ChoiceAt(code.keep(layout.choice(count)));
    let trail_top = code.keep(choice.trail_top());
    undo_bindings(code, layout, trail_top, |code| code.branch(slow));
    code.set(layout.steps, steps.get() - 1);
    code.set(layout.choices.top, count);
    code.set(top, choice.heap_top().get() << 3);
    code.set(layout.frame, choice.frame());
    code.set(layout.continuation, choice.continuation());
    code.set(layout.log, choice.log());
    let newest = ChoiceAt(code.keep(choice.0.get() - CHOICE_BYTES));
    follow_choice(code, layout, newest);

    let (alternative, first) = (code.keep(choice.alternative()), code.keep(choice.saved_start()));
    let (registers, slot) = (code.keep(layout.saved.cell(first)), code.keep(layout.slot(alternative)));
    let bytes = code.keep((layout.saved.top.get() - first) << 3);
    code.set(layout.saved.top, first);
    // An entry reads its locals straight from where they were saved.
    let most_in_locals = slot.get().choose(u32::from(LOCAL_REGISTERS) * CELL_BYTES, 0);
    code.when(bytes.get().gt(most_in_locals), |code| {
        let copying = code.open_loop();
        code.set(bytes, bytes.get() - CELL_BYTES);
        code.set(bytes.get().at::<true>(layout.registers), (registers.get() + bytes).at::<true>(0));
        code.branch_if(bytes.get(), copying);
        code.close();
    });
    code.jump_through(slot.get(), ENTRY_TYPE, with(top).and(registers).and(alternative));
    code.close();
    code.jump(Routine::Yield as u32, with(top).and(layout.registers).and(fixed::FAIL));
}

/// `stop` is for an entry of the trail that is more than the binding of a plain variable.
fn undo_bindings(
    code: &mut Assembler,
    layout: &Layout,
    down_to: Local<false>,
    stop: impl Fn(&mut Assembler),
) {
    let height = code.keep(layout.trail.top);
    code.when(height.get().gt(down_to), |code| {
        let (heap, below) = (code.keep(layout.heap.start), code.keep(layout.trail.start.get() - CELL_BYTES));
        let undoing = code.open_loop();
        let variable = code.keep((below.get() + (height.get() << 3)).at::<true>(0));
        code.when(lacks_tag(variable, tag::REFERENCE), |code| {
            code.set(layout.trail.top, height);
            stop(code);
        });
        code.set((heap.get() + variable.get().low()).at::<true>(0), variable);
        code.set(height, height.get() - 1);
        code.branch_if(height.get().gt(down_to), undoing);
        code.close();
        code.set(layout.trail.top, height);
    });
}

fn untrail(code: &mut Assembler, layout: &Layout) {
    let trail_top = code.parameter();
    undo_bindings(code, layout, trail_top, |code| code.give::<false>(0));
    code.give::<false>(1);
}

fn push_choice(code: &mut Assembler, layout: &Layout) {
    let [alternative, continuation, trail_top, count] = code.parameters::<false, 4>();
    let (level, first) = (code.keep(layout.choices.top), code.keep(layout.saved.top));
    for is_full in [level.get().eq(layout.choices.length), (first.get() + count).gt(layout.saved.length)] {
        code.when(is_full, |code| code.give(NO_ROOM));
    }
    code.set(layout.choices.top, level.get() + 1);
    code.set(layout.saved.top, first.get() + count);
    let (frame, frames_top) = (code.keep(layout.frame), code.keep(layout.frames_top));
    code.set(frames_top, frame.get().gt(frames_top).choose(frame, frames_top));
    code.set(layout.frames_top, frames_top);
    let heap_top = code.keep(layout.boundary);
    code.set(layout.heap_top, heap_top);
    let choice = ChoiceAt(code.keep(layout.choice(level)));
    for (field, value) in [
        (choice.alternative(), alternative),
        (choice.frame(), frame),
        (choice.continuation(), continuation),
        (choice.frames_top(), frames_top),
        (choice.heap_top(), heap_top),
        (choice.trail_top(), trail_top),
        (choice.saved_start(), first),
    ] {
        code.set(field, value);
    }
    code.set(choice.is_catch(), 0);
    code.set(choice.log(), layout.log);
    code.give(layout.saved.cell(first));
}

fn cut(code: &mut Assembler, layout: &Layout) {
    let level = code.parameter::<false>();
    code.set(level, level.get().gt(BASE_LEVEL as u32).choose(level, BASE_LEVEL as u32));
    for watched_below in [layout.cleanups_below, layout.solver_changed_below] {
        code.when(level.get().lt(watched_below), |code| code.give::<false>(0));
    }
    code.when(level.get().lt(layout.choices.top), |code| {
        code.set(layout.choices.top, level);
        let lowest = ChoiceAt(code.keep(layout.choice(level)));
        code.set(layout.saved.top, lowest.saved_start());
        let newest = ChoiceAt(code.keep(lowest.0.get() - CHOICE_BYTES));
        follow_choice(code, layout, newest);
    });
    code.give::<false>(1);
}
