//! The running results of `aggregate_all/3`, each in a bag of its own.
//!
//! They stay off the heap, so that a sum or a best solution takes the room of one, and costs the same
//! however many choice points the goal has left.

use std::cmp::Ordering;

use kernel::Notation;
use kernel::arithmetic::{Function, as_date};
use kernel::term::Number;
use smallvec::SmallVec;

use super::Bag;
use crate::engine::{Cell, Machine, Native, Outcome, Raise, fd};

pub const NATIVES: &[Native] = &[
    Native::test("$open_summaries", 2, open),
    Native::test("$summarise", 2, summarise),
    Native::test("$close_summary", 3, close),
];

/// `(+Count, -First)`: so many bags, numbered from First.
fn open(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let opened = super::open(machine, &[arguments[1], Cell::NIL])?;
    let level = machine.choice_count();
    for _ in 1..machine.heap.expect_integer(arguments[0])? {
        machine.bags.0.push(Bag { level, outer_bytes: machine.bags.bytes(), ..Bag::default() });
    }
    Ok(opened)
}

/// `(+Summaries, +First)`: takes in one solution.
fn summarise(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let mut summaries: SmallVec<[Cell; 8]> = SmallVec::new();
    machine.heap.walk_list(arguments[0], |summary| summaries.push(summary));
    let first = machine.heap.expect_integer(arguments[1])?;
    let end = first as usize + summaries.len();
    machine.bags.0.truncate(end);
    let first_variable = machine.bags.get(Cell::small(first)).map_or(usize::MAX, |bag| bag.first_variable);
    if !fd::counting::counts(machine, first_variable, arguments[0])? {
        return Ok(false);
    }
    for (summary, bag) in summaries.into_iter().zip((first..).map(Cell::small)) {
        match machine.heap.parts(summary) {
            Some(("count", [])) => combine(machine, bag, Function::Add, Cell::small(1))?,
            Some(("sum", &[value])) => combine(machine, bag, Function::Add, value)?,
            Some(("max", &[value])) => combine(machine, bag, Function::Max, value)?,
            Some(("min", &[value])) => combine(machine, bag, Function::Min, value)?,
            Some(("max", &[value, witness])) => keep_best(machine, bag, Ordering::Greater, value, witness)?,
            Some(("min", &[value, witness])) => keep_best(machine, bag, Ordering::Less, value, witness)?,
            Some(("bag" | "set", &[item])) => _ = super::put(machine, &[bag, item])?,
            _ => return Err(machine.heap.type_error("aggregate_template", summary)),
        }
    }
    // Unlike the bags around a `findall`, these grow side by side.
    let bags = &mut machine.bags.0;
    for index in first as usize + 1..bags.len() {
        bags[index].outer_bytes = bags[index - 1].bytes();
    }
    Ok(true)
}

fn combine(machine: &mut Machine, bag: Cell, function: Function, expression: Cell) -> Result<(), Raise> {
    let mut value = machine.evaluate(Notation::Prolog, expression)?;
    let start = (function == Function::Add).then_some(Number::Int(0));
    let is_date = start.is_none() && matches!(machine.heap.parts(expression), Some(("date", [_, _, _])));
    if let Some(bag) = machine.bags.get(bag) {
        bag.is_date = is_date && (bag.is_date || bag.number.is_none());
    }
    if let Some(before) = machine.bags.get(bag).and_then(|bag| bag.number.take()).or(start) {
        value = machine.apply_to_numbers(machine.theory.notation, function, &[before, value])?;
    }
    if let Some(bag) = machine.bags.get(bag) {
        bag.number = Some(value);
    }
    Ok(())
}

/// Of equal values the first is kept.
fn keep_best(
    machine: &mut Machine,
    bag: Cell,
    better: Ordering,
    expression: Cell,
    witness: Cell,
) -> Result<(), Raise> {
    let value = machine.evaluate(Notation::Prolog, expression)?;
    if let Some(kept) = machine.bags.get(bag)
        && kept.number.as_ref().is_none_or(|best| value.compare(best) == better)
    {
        let Bag { level, first_variable, outer_bytes, .. } = *kept;
        *kept = Bag { level, first_variable, outer_bytes, number: Some(value), ..Bag::default() };
        super::put(machine, &[bag, witness])?;
    }
    Ok(())
}

/// `(+Bag, -Number, -Items)`. Number is `[]` if there is none. The bags after this one are dropped.
fn close(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let number = match machine.bags.get(arguments[0]).map(|bag| (bag.number.take(), bag.is_date)) {
        Some((Some(days), true)) => machine.heap.import(&as_date(days), &mut Vec::new()),
        Some((Some(number), false)) => machine.heap.number(number),
        _ => Cell::NIL,
    };
    Ok(machine.heap.unify(arguments[1], number)
        && super::close(machine, &[arguments[0], arguments[2], Cell::NIL])?)
}
