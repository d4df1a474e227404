//! The parts of `bagof/3` and `setof/3` that come before and after `findall/3`.

use kernel::atom;
use kernel::term::Atom;
use rustc_hash::FxHashSet;

use super::as_binary;
use super::sorting::{Keyed, Order, arrange};
use crate::engine::{Cell, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[
    Native::test("$partial_list", 1, |machine, lists| {
        machine.heap.expect_partial_list(lists[0]).map(|()| true)
    }),
    Native::test("$free_variables", 4, free_variables),
    Native::test("$group_by_witness", 2, group_by_witness),
];

/// `'$free_variables'(Template, Quantified, Goal, Free)`: Goal is without its `Variable^` prefixes.
fn free_variables(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let (mut bound, mut goal, mut module) = (arguments[0], arguments[1], None);
    let mut seen = FxHashSet::default();
    loop {
        let prefixed = goal;
        if let Some((variables, inner)) = as_binary(heap, goal, atom!("^")) {
            (bound, goal) = (heap.cons(variables, bound), inner);
        } else if let Some((name, inner)) = as_binary(heap, goal, Atom::COLON) {
            (module, goal) = (Some(name), inner);
        } else {
            break;
        }
        if !seen.insert(prefixed) {
            return Err(heap.type_error("callable", arguments[1]));
        }
    }
    let both = heap.cons(bound, goal);
    let free = heap.variables(both).split_off(heap.variables(bound).len());
    let goal = module.map_or(goal, |module| heap.compound(Atom::COLON, &[module, goal]));
    let free = heap.list(&free);
    Ok(heap.unify(arguments[2], goal) && heap.unify(arguments[3], free))
}

/// From `Witness-Item` pairs to `Witness-Items` pairs, sorted. Witnesses that differ only in their
/// variables are first made identical.
fn group_by_witness(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let (mut solutions, mut shared) = (Vec::new(), Vec::new());
    for pair in heap.expect_list(arguments[0])? {
        let (key, item) = as_binary(heap, pair, atom!("-")).ok_or_else(|| heap.type_error("pair", pair))?;
        for (index, variable) in heap.variables(key).into_iter().enumerate() {
            match shared.get(index) {
                Some(first) => drop(heap.unify(variable, *first)),
                None => shared.push(variable),
            }
        }
        solutions.push(Keyed::new(key, item));
    }
    heap.reserve(7 * solutions.len())?;
    arrange(heap, &mut solutions, Order::BAG);
    let (mut groups, mut items) = (Cell::NIL, Cell::NIL);
    while let Some(Keyed { key, item, .. }) = solutions.pop() {
        items = heap.cons(item, items);
        if solutions.last().is_none_or(|before| !heap.identical(before.key, key)) {
            let group = heap.compound(atom!("-"), &[key, std::mem::replace(&mut items, Cell::NIL)]);
            groups = heap.cons(group, groups);
        }
    }
    Ok(heap.unify(arguments[1], groups))
}
