//! The common cases of unification. It binds in the order that `Heap::unify` does, so that can take over at any point.

use super::assembler::{Assembler, Local, Value, with};
use super::cells::{
    CELL_BYTES, HeapBase, arity_of, has_tag, index_of, is_compound, is_immediate, is_var, lacks_tag, tag_of,
};
use super::helpers;
use super::layout::Layout;
use crate::engine::memory::cell::tag;

/// Beyond so many arguments in all, the work must be counted, and may be on a cycle.
const MAX_ARGUMENTS: u32 = 256;

fn follow(code: &mut Assembler, heap: HeapBase, cell: Local<true>) {
    code.when(is_var(cell), |code| {
        let following = code.open_loop();
        let before = code.keep(cell);
        code.set(cell, heap.any_part(cell, 0));
        code.branch_if(is_var(cell) & cell.get().ne(before), following);
        code.close();
    });
}

pub fn dereference(code: &mut Assembler, layout: &Layout) {
    let cell = code.parameter();
    let heap = HeapBase(code.keep(layout.heap_base()));
    follow(code, heap, cell);
    code.give(cell);
}

/// Puts a plain variable on the trail if a choice point is newer than it. `when_full` must branch away.
pub fn trail(
    code: &mut Assembler,
    layout: &Layout,
    variable: Local<true>,
    height: Local<false>,
    when_full: impl FnOnce(&mut Assembler),
) {
    code.when(index_of(variable).lt(layout.boundary), |code| {
        code.set(height, layout.trail.top);
        code.when(height.get().eq(layout.trail.length), when_full);
        code.set(layout.trail.cell(height).at::<true>(0), variable);
        code.set(layout.trail.top, height.get() + 1);
    });
}

pub fn unify(code: &mut Assembler, layout: &Layout) {
    // These two stay the innermost pair of which all arguments are still to be unified, as far as is known.
    let [whole_left, whole_right] = code.parameters::<true, 2>();
    let top = code.parameter::<false>();
    let heap = HeapBase(code.keep(layout.heap_base()));
    let (left, right) = (code.keep(whole_left), code.keep(whole_right));
    let [next_left, next_right, remaining, taken, height] = [(); 5].map(|()| code.local::<false>());
    let hard = code.open_block();
    let pairs = code.open_loop();
    follow(code, heap, left);
    follow(code, heap, right);
    let unified = code.open_block();
    code.branch_if(left.get().eq(right), unified);
    code.when(is_var(left) | is_var(right), |code| {
        let binds_left = is_var(left) & (!is_var(right) | left.get().gt(right));
        let variable = code.keep(binds_left.choose(left, right));
        let value = code.keep(left.get() ^ right ^ variable);
        code.branch_if(lacks_tag(variable, tag::REFERENCE) | has_tag(value, tag::ATTRIBUTED), hard);
        if layout.occurs_check {
            code.branch_if(is_compound(value), hard);
        }
        trail(code, layout, variable, height, |code| code.branch(hard));
        code.set(heap.part(variable, tag::REFERENCE, 0), value);
        code.branch(unified);
    });
    code.when(is_immediate(left) | tag_of(left).ne(tag_of(right)), |code| code.give::<false>(0));
    // Only a last argument can be entered with no stack.
    code.branch_if(!is_compound(left) | remaining, hard);
    code.set(whole_left, left);
    code.set(whole_right, right);
    code.set(next_left, heap.0.get() + (left.get().low() & !7));
    code.set(next_right, heap.0.get() + (right.get().low() & !7));
    code.set(remaining, 2);
    let advance = |code: &mut Assembler| {
        code.set(next_left, next_left.get() + CELL_BYTES);
        code.set(next_right, next_right.get() + CELL_BYTES);
    };
    code.when(has_tag(left, tag::STRUCTURE), |code| {
        advance(code);
        let functor = code.keep(next_left.get().at::<true>(0));
        code.when(functor.get().ne(next_right.get().at::<true>(0)), |code| code.give::<false>(0));
        code.set(remaining, arity_of(functor));
    });
    code.set(taken, taken.get() + remaining);
    code.branch_if(taken.get().gt(MAX_ARGUMENTS), hard);
    code.close();

    code.when(!remaining.get(), |code| code.give::<false>(1));
    code.set(remaining, remaining.get() - 1);
    advance(code);
    code.set(left, next_left.get().at::<true>(0));
    code.set(right, next_right.get().at::<true>(0));
    code.branch(pairs);
    code.close();
    code.close();
    code.give(with(layout.context).and(whole_left).and(whole_right).and(top).call::<false>(helpers::UNIFY));
}
