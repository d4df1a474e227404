//! Relations on integers.

use kernel::term::IBig;

use super::attempt;
use crate::engine::{Cell, Heap, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] =
    &[Native::search("between", 3, between), Native::test("succ", 2, succ), Native::test("plus", 3, plus)];

pub(super) fn expect_big(heap: &mut Heap, cell: Cell) -> Result<IBig, Raise> {
    let value = heap.as_number(cell).and_then(|number| number.to_big());
    let value = value.ok_or_else(|| heap.type_error("integer", cell))?;
    heap.note_work(value.as_sign_words().1.len());
    Ok(value)
}

fn optional_big(heap: &mut Heap, cell: Cell) -> Result<Option<IBig>, Raise> {
    if cell.is_var() { Ok(None) } else { expect_big(heap, cell).map(Some) }
}

fn unify_big(heap: &mut Heap, cell: Cell, value: IBig) -> bool {
    let value = heap.number(value.into());
    heap.unify(cell, value)
}

fn between(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let (Some(mut next), Some(high)) = (arguments[0].as_small(), arguments[1].as_small()) else {
        return between_any(&mut machine.heap, arguments);
    };
    if !arguments[2].is_var() {
        return Ok((next..=high).contains(&machine.heap.expect_integer(arguments[2])?).into());
    }
    if next >= high {
        return Ok((next == high && machine.heap.unify(arguments[2], arguments[0])).into());
    }
    Ok(Solutions::from_fn(move |machine, arguments| {
        let holds = machine.heap.unify(arguments[2], Cell::small(next));
        next += 1;
        Ok(attempt(holds, next > high))
    }))
}

fn between_any(heap: &mut Heap, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let mut next = expect_big(heap, arguments[0])?;
    let high = match heap.parts(arguments[1]) {
        Some(("inf" | "infinite", [])) => None,
        _ => Some(expect_big(heap, arguments[1])?),
    };
    let is_past = move |value: &IBig| high.as_ref().is_some_and(|high| value > high);
    Ok(match optional_big(heap, arguments[2])? {
        Some(value) => (next <= value && !is_past(&value)).into(),
        None if is_past(&next) => Solutions::None,
        None => Solutions::from_fn(move |machine, arguments| {
            let holds = unify_big(&mut machine.heap, arguments[2], next.clone());
            next += IBig::ONE;
            Ok(attempt(holds, is_past(&next)))
        }),
    })
}

fn succ(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    match (arguments[0].as_small(), arguments[1].as_small()) {
        (Some(before @ 0..=0xFFFF_FFFF), _) if arguments[1].is_var() => {
            return Ok(heap.unify(arguments[1], Cell::small(before + 1)));
        }
        (_, Some(after @ 1..)) if arguments[0].is_var() => {
            return Ok(heap.unify(arguments[0], Cell::small(after - 1)));
        }
        _ => {}
    }
    let mut natural = |cell| match optional_big(heap, cell)? {
        Some(value) if value < IBig::ZERO => Err(heap.type_error("not_less_than_zero", cell)),
        value => Ok(value),
    };
    match (natural(arguments[0])?, natural(arguments[1])?) {
        (Some(before), _) => Ok(unify_big(heap, arguments[1], before + IBig::ONE)),
        (_, Some(after)) => Ok(after > IBig::ZERO && unify_big(heap, arguments[0], after - IBig::ONE)),
        _ => Err(Raise::Instantiation),
    }
}

fn plus(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let mut value = |index: usize| optional_big(heap, arguments[index]);
    let (unknown, result) = match (value(0)?, value(1)?, value(2)?) {
        (Some(left), Some(right), _) => (2, left + right),
        (Some(left), _, Some(sum)) => (1, sum - left),
        (_, Some(right), Some(sum)) => (0, sum - right),
        _ => return Err(Raise::Instantiation),
    };
    Ok(unify_big(heap, arguments[unknown], result))
}
