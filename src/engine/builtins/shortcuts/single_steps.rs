//! Shortcuts for predicates that are one step of a proof. The log is off within those, so every run takes these.

use std::ops::ControlFlow;

use kernel::atom;
use kernel::syntax::prolog::WriteOptions;

use crate::engine::builtins::plain_data::write_plain;
use crate::engine::builtins::spines::measure_list;
use crate::engine::builtins::streams::{Position, as_stream};
use crate::engine::builtins::variables::VariableSet;
use crate::engine::builtins::writing::render_canonical;
use crate::engine::builtins::{as_binary, small};
use crate::engine::code::bytecode::kind;
use crate::engine::{Cell, Heap, Machine};

/// A term that is cyclic, or shares much, is left to the clauses after so many of its parts.
const MOST_PARTS: usize = 1 << 20;

type Test = fn(&Heap, Cell) -> bool;

/// The usual types without arguments. A term that fails the test may still be of the type.
fn test_of(heap: &Heap, name: Cell) -> Option<Test> {
    Some(match heap.name(name.as_atom()?) {
        "list" => |heap, term| measure_list(heap, term).1 == Cell::NIL,
        "integer" => |_, term| term.as_small().is_some(),
        "nonneg" => |_, term| term.as_small() >= Some(0),
        "positive_integer" => |_, term| term.as_small() > Some(0),
        "nonvar" => |_, term| !term.is_var(),
        "atom" => |heap, term| heap.is_kind(term, kind::ATOM),
        "callable" => |heap, term| heap.is_kind(term, kind::ATOM | kind::COMPOUND),
        "pair" => |heap, term| as_binary(heap, term, atom!("-")).is_some(),
        _ => return None,
    })
}

/// `'$expect'(Type, Term)`.
pub(super) fn expect(machine: &mut Machine, goal: &mut [Cell]) -> Option<bool> {
    let heap = &machine.heap;
    let holds = match heap.callable(goal[0])? {
        (name, &[item_type]) if name == atom!("list") => {
            let (test, mut holds) = (test_of(heap, heap.deref(item_type))?, true);
            heap.walk_list(goal[1], |item| holds &= test(heap, item)) == Cell::NIL && holds
        }
        _ => test_of(heap, goal[0])?(heap, goal[1]),
    };
    holds.then_some(true)
}

pub(super) fn term_hash(machine: &mut Machine, goal: &mut [Cell]) -> Option<bool> {
    let mut text = String::with_capacity(64);
    if !write_plain(machine, &mut text, goal[0], WriteOptions::CANONICAL) {
        if !machine.heap.is_ground(goal[0]) {
            return Some(true);
        }
        render_canonical(machine, &mut text, goal[0]).ok()?;
    }
    machine.heap.note_work(text.len());
    let mixed = text.chars().fold(0, |hash, next| (hash + u64::from(next)) * 48_828_125 % 2_147_483_647);
    Some(machine.heap.unify(goal[1], Cell::small((mixed >> 7).cast_signed())))
}

/// The count at this index of `'$stream_position'/4`.
pub(super) fn stream_count(machine: &mut Machine, goal: &mut [Cell], index: usize) -> Option<bool> {
    let id = as_stream(&machine.heap, goal[0])?;
    let Position { characters, lines, column, .. } =
        machine.builtins.streams.among(Some(id)).next()?.1.position();
    Some(machine.heap.unify(goal[1], small([characters, lines + 1, column][index])))
}

/// Visits the subterms in preorder, each as often as it occurs.
fn visit_tree(
    heap: &Heap,
    term: Cell,
    mut visit: impl FnMut(Cell, &mut Vec<Cell>) -> ControlFlow<()>,
) -> Option<()> {
    let (mut pending, mut steps) = (vec![term], 0);
    while steps + pending.len() < MOST_PARTS
        && let Some(part) = pending.pop()
    {
        visit(heap.deref(part), &mut pending).continue_value()?;
        steps += 1;
    }
    heap.note_work(steps);
    pending.is_empty().then_some(())
}

pub(super) fn term_singletons(machine: &mut Machine, goal: &mut [Cell]) -> Option<bool> {
    let heap = &mut machine.heap;
    let (mut variables, mut is_single) = (VariableSet::default(), Vec::new());
    visit_tree(heap, goal[0], |part, pending| {
        if part.is_var() {
            match is_single.get_mut(variables.place(part)) {
                Some(known) => *known = false,
                None => is_single.push(true),
            }
        }
        pending.extend(heap.arguments(part).iter().rev());
        ControlFlow::Continue(())
    })?;
    let singletons = variables.cells().iter().zip(is_single).filter(|(_, is_single)| *is_single);
    let singletons: Vec<Cell> = singletons.map(|(variable, _)| *variable).collect();
    heap.reserve(2 * singletons.len()).ok()?;
    let list = heap.list(&singletons);
    Some(heap.unify(goal[1], list))
}

/// `ht_size(Table, Size)`.
pub(super) fn table_size(machine: &mut Machine, goal: &mut [Cell]) -> Option<bool> {
    let (heap, mut size) = (&mut machine.heap, 0);
    let (name, &[tree]) = heap.callable(goal[0])? else { return None };
    if name != atom!("ht") || !goal[1].is_var() {
        return None;
    }
    let (leaf, node) = (Cell::atom(atom!("t")), Cell::functor(atom!("t"), 5));
    visit_tree(heap, tree, |part, pending| {
        if heap.key(part) == node {
            size += 1;
            pending.extend(&heap.arguments(part)[3..]);
        } else if part != leaf {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    })?;
    Some(heap.unify(goal[1], small(size)))
}
