//! The common cases of unification. It binds in the order that `Heap::unify` does, so that can take over at any point.

use super::assembler::{Assembler, Label, Local, Value, with};
use super::cells::{
    CELL_BYTES, HeapBase, arity_of, has_tag, index_of, is_compound, is_immediate, is_var, lacks_tag, tag_of,
};
use super::helpers;
use super::layout::Layout;
use super::routines::Routine;
use crate::engine::memory::cell::tag;

/// Beyond so many arguments in all, the work must be counted, and may be on a cycle.
const MAX_ARGUMENTS: u32 = 256;

/// If a variable is bound, takes its value and starts again.
fn follow(code: &mut Assembler, heap: HeapBase, variable: Local<true>, again: Label) {
    let value = code.keep(heap.any_part(variable, 0));
    code.when(value.get().ne(variable), |code| {
        code.set(variable, value);
        code.branch(again);
    });
}

pub fn dereference(code: &mut Assembler, layout: &Layout) {
    let cell = code.parameter();
    let heap = HeapBase(code.keep(layout.heap_base()));
    let again = code.open_loop();
    code.when(is_var(cell), |code| follow(code, heap, cell, again));
    code.close();
    code.give(cell);
}

/// Puts a plain variable on the trail if a choice point is newer than it. Goes to `full` if there is no room.
pub fn trail(
    code: &mut Assembler,
    layout: &Layout,
    variable: Local<true>,
    height: Local<false>,
    full: Label,
) {
    code.when(index_of(variable).lt(layout.boundary), |code| {
        code.set(height, layout.trail.top);
        code.branch_if(height.get().eq(layout.trail.length), full);
        code.set(layout.trail.cell(height).at::<true>(0), variable);
        code.set(layout.trail.top, height.get() + 1);
    });
}

/// Where the unification of two cells goes.
#[derive(Clone, Copy)]
struct Exits {
    again: Label,
    unified: Label,
    /// To `Heap::unify`.
    hard: Label,
}

/// Gives 0 if the cells clash, and runs off its end if they are different compounds with one tag.
fn pair(
    code: &mut Assembler,
    layout: &Layout,
    heap: HeapBase,
    [left, right]: [Local<true>; 2],
    exits: Exits,
) {
    let height = code.local();
    let bind = |code: &mut Assembler, variable: Local<true>, value: Local<true>| {
        code.branch_if(lacks_tag(variable, tag::REFERENCE), exits.hard);
        if layout.occurs_check {
            code.branch_if(is_compound(value), exits.hard);
        }
        trail(code, layout, variable, height, exits.hard);
        code.set(heap.part(variable, tag::REFERENCE, 0), value);
        code.branch(exits.unified);
    };
    code.when(is_var(left), |code| {
        follow(code, heap, left, exits.again);
        code.when(is_var(right), |code| {
            follow(code, heap, right, exits.again);
            code.branch_if(left.get().eq(right), exits.unified);
            code.branch_if(has_tag(left.get() | right, tag::ATTRIBUTED), exits.hard);
            code.when(left.get().lt(right), |code| bind(code, right, left));
        });
        bind(code, left, right);
    });
    code.when(is_var(right), |code| {
        follow(code, heap, right, exits.again);
        bind(code, right, left);
    });
    code.branch_if(left.get().eq(right), exits.unified);
    let clash = |code: &mut Assembler| code.give::<false>(0);
    code.when(is_immediate(left), clash);
    code.when(tag_of(left.get() ^ right), clash);
    code.branch_if(!is_compound(left), exits.hard);
}

fn leave_to_engine(
    code: &mut Assembler,
    layout: &Layout,
    [left, right]: [Local<true>; 2],
    top: Local<false>,
) {
    code.jump(helpers::UNIFY, with(layout.context).and(left).and(right).and(top));
}

pub fn unify(code: &mut Assembler, layout: &Layout) {
    let (cells, top) = (code.parameters::<true, 2>(), code.parameter());
    let heap = HeapBase(code.keep(layout.heap_base()));
    let (hard, unified, again) = (code.open_block(), code.open_block(), code.open_loop());
    pair(code, layout, heap, cells, Exits { again, unified, hard });
    code.jump(Routine::UnifyArguments as u32, with(cells[0]).and(cells[1]).and(top).and::<false>(0));
    code.close();
    code.close();
    code.give::<false>(1);
    code.close();
    leave_to_engine(code, layout, cells, top);
}

pub fn unify_arguments(code: &mut Assembler, layout: &Layout) {
    let (compounds, [top, taken]) = (code.parameters::<true, 2>(), code.parameters::<false, 2>());
    let heap = HeapBase(code.keep(layout.heap_base()));
    // The address of the cell before the left argument, and how far on the right one is.
    let place = code.keep(heap.0.get() + (compounds[0].get().low() & !7));
    let distance = code.keep(compounds[1].get().low() - compounds[0].get().low());
    let next = || [place.get(), place.get() + distance].map(|before| before.at::<true>(CELL_BYTES).get());
    let arity = code.keep::<false>(2);
    code.when(has_tag(compounds[0], tag::STRUCTURE), |code| {
        let [functor, other] = next();
        let functor = code.keep(functor);
        code.when(functor.get().ne(other), |code| code.give::<false>(0));
        code.set(arity, arity_of(functor));
        code.set(place, place.get() + CELL_BYTES);
    });
    let hard = code.open_block();
    code.set(taken, taken.get() + arity);
    code.branch_if(taken.get().gt(MAX_ARGUMENTS), hard);
    let last = code.keep(place.get() + ((arity.get() - 1) << 3));
    let cells = next().map(|cell| code.keep(cell));
    let (again, unified) = (code.open_loop(), code.open_block());
    pair(code, layout, heap, cells, Exits { again, unified, hard });
    // Only the last argument can be entered with no stack.
    code.branch_if(place.get().ne(last), hard);
    code.jump(Routine::UnifyArguments as u32, with(cells[0]).and(cells[1]).and(top).and(taken));
    code.close();
    code.when(place.get().eq(last), |code| code.give::<false>(1));
    code.set(place, place.get() + CELL_BYTES);
    cells.into_iter().zip(next()).for_each(|(cell, argument)| code.set(cell, argument));
    code.branch(again);
    code.close();
    code.close();
    leave_to_engine(code, layout, compounds, top);
}
