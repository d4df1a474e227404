//! Building terms and taking them apart.

use kernel::atom;
use kernel::term::{Atom, IBig};

use super::numbers::expect_big;
use super::spines::measure_list;
use super::{attempt, expect_arity, small};
use crate::engine::memory::cell::tag;
use crate::engine::{Attempt, Cell, Heap, Machine, Native, Outcome, Raise, Solutions, View};

pub const NATIVES: &[Native] = &[
    Native::test("string", 1, |machine, terms| Ok(matches!(machine.heap.view(terms[0]), View::Str(_)))),
    Native::test("is_list", 1, |machine, terms| Ok(measure_list(&machine.heap, terms[0]).1 == Cell::NIL)),
    Native::test("ground", 1, |machine, terms| Ok(machine.heap.is_ground(terms[0]))),
    Native::test("acyclic_term", 1, |machine, terms| Ok(machine.heap.is_acyclic(terms[0]))),
    Native::test("cyclic_term", 1, |machine, terms| Ok(!machine.heap.is_acyclic(terms[0]))),
    Native::test("functor", 3, functor),
    Native::search("arg", 3, arg),
    Native::test("=..", 2, univ),
    Native::test("compound_name_arity", 3, compound_name_arity),
    Native::test("compound_name_arguments", 3, compound_name_arguments),
    Native::test("copy_term", 2, copy_term),
    Native::test("duplicate_term", 2, copy_term),
    Native::test("$lambda_copy", 2, |machine, terms| {
        let copy = machine.heap.copy_sharing_ground(terms[0])?;
        Ok(machine.heap.unify(copy, terms[1]))
    }),
    Native::test("$plain_copy", 2, |machine, terms| {
        let copy = copy(&mut machine.heap, terms[0])?;
        Ok(machine.heap.unify(copy, terms[1]))
    }),
    Native::test("term_variables", 2, term_variables),
    Native::test("numbervars", 3, numbervars),
];

/// The name and arity of a bound term. An atomic term is its own name.
fn name_and_arity(heap: &Heap, term: Cell) -> (Cell, usize) {
    heap.callable(term).map_or((term, 0), |(name, arguments)| (name.into(), arguments.len()))
}

pub fn functor(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (heap, term, name, arity) = (&mut machine.heap, arguments[0], arguments[1], arguments[2]);
    if !term.is_var() {
        let (found_name, found_arity) = name_and_arity(heap, term);
        return Ok(heap.unify(name, found_name) && heap.unify(arity, small(found_arity)));
    }
    if arity.is_var() {
        return Err(Raise::Instantiation);
    }
    if !name.is_atomic() {
        return Err(heap.type_error("atomic", name));
    }
    let built = match expect_arity(heap, arity)? {
        0 => name,
        arity => heap.borrow_atom(name).and_then(|name| heap.skeleton(name, arity))?,
    };
    Ok(heap.unify(term, built))
}

pub fn arg(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let (heap, index, term) = (&mut machine.heap, arguments[0], arguments[1]);
    let strict = machine.builtins.flags.iso;
    if !term.is_compound() {
        return Err(heap.type_error("compound", term));
    }
    if index.is_var() && !strict {
        return Ok(each_argument());
    }
    let position = index.as_small().map_or_else(|| heap.expect_integer(index), Ok)?;
    if position < 0 {
        return Err(heap.domain_error("not_less_than_zero", index));
    }
    let found = argument_index(heap, term, position).map(|index| heap.arguments(term)[index]);
    Ok(found.is_some_and(|found| heap.unify(arguments[2], found)).into())
}

/// The index from 0 of a position from 1, if the compound has it.
#[inline]
pub(super) fn argument_index(heap: &Heap, compound: Cell, position: i64) -> Option<usize> {
    usize::try_from(position).ok()?.checked_sub(1).filter(|index| *index < heap.arguments(compound).len())
}

fn each_argument() -> Solutions {
    let mut position = 0;
    Solutions::from_fn(move |machine, arguments| {
        let heap = &mut machine.heap;
        if arguments[2].tag() >= tag::NAME {
            let is_unlike = |cell: &&Cell| {
                let cell = heap.deref(**cell);
                cell != arguments[2] && !cell.is_var()
            };
            let passed = heap.arguments(arguments[1])[position..].iter().take_while(is_unlike).count();
            heap.note_work(passed);
            position += passed;
        }
        let [found, ref rest @ ..] = heap.arguments(arguments[1])[position..] else {
            return Ok(Attempt::Last(false));
        };
        let is_last = rest.is_empty();
        position += 1;
        let holds = heap.unify(arguments[0], small(position)) && heap.unify(arguments[2], found);
        Ok(attempt(holds, is_last))
    })
}

fn argument_list(heap: &mut Heap, term: Cell) -> Result<Cell, Raise> {
    let arity = heap.arguments(term).len();
    heap.reserve(2 * arity)?;
    Ok((0..arity).rfold(Cell::NIL, |rest, index| heap.cons(heap.arguments(term)[index], rest)))
}

fn univ(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (heap, term, list) = (&mut machine.heap, arguments[0], arguments[1]);
    if !term.is_var() {
        heap.expect_partial_list(list)?;
        let rest = argument_list(heap, term)?;
        let parts = heap.cons(name_and_arity(heap, term).0, rest);
        return Ok(heap.unify(list, parts));
    }
    let built = match heap.expect_list(list)?[..] {
        [] => return Err(heap.domain_error("non_empty_list", list)),
        [only] if only.is_atomic() => only,
        [only] => return Err(heap.type_error("atomic", only)),
        [name, ref rest @ ..] => heap.borrow_atom(name).map(|name| heap.compound(name, rest))?,
    };
    Ok(heap.unify(term, built))
}

/// There is no compound without arguments.
fn expect_compound(heap: &mut Heap, term: Cell) -> Outcome {
    if heap.deref(term).is_compound() { Ok(true) } else { Err(heap.type_error("compound", term)) }
}

fn compound_name_arity(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    if !arguments[0].is_var() {
        expect_compound(&mut machine.heap, arguments[0])?;
    }
    Ok(functor(machine, arguments)? && expect_compound(&mut machine.heap, arguments[0])?)
}

fn compound_name_arguments(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    if !arguments[0].is_var() {
        expect_compound(&mut machine.heap, arguments[0])?;
    }
    let parts = machine.heap.compound(Atom::DOT, &arguments[1..]);
    Ok(univ(machine, &[arguments[0], parts])? && expect_compound(&mut machine.heap, arguments[0])?)
}

fn copy_term(machine: &mut Machine, terms: &[Cell]) -> Outcome {
    let packed = machine.pack(terms[0]);
    let packed = copy(&mut machine.heap, packed)?;
    let copy = machine.unpack(packed);
    Ok(machine.heap.unify(copy, terms[1]))
}

fn copy(heap: &mut Heap, term: Cell) -> Result<Cell, Raise> {
    if term.is_atomic() { Ok(term) } else { heap.try_copy(term) }
}

fn term_variables(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    heap.expect_partial_list(arguments[1])?;
    let variables = heap.variables(arguments[0]);
    heap.reserve(2 * variables.len())?;
    let list = heap.list(&variables);
    Ok(heap.unify(arguments[1], list))
}

fn numbervars(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let start = expect_big(heap, arguments[1])?;
    let variables = heap.variables(arguments[0]);
    heap.reserve(2 * variables.len())?;
    let number = |heap: &mut Heap, offset: usize| match arguments[1].as_small() {
        Some(start) => heap.integer(start + offset as i64),
        None => heap.number((&start + IBig::from(offset)).into()),
    };
    for (offset, variable) in variables.iter().enumerate() {
        let number = number(heap, offset);
        let name = heap.compound(atom!("$VAR"), &[number]);
        heap.bind(*variable, name);
    }
    let end = number(heap, variables.len());
    Ok(heap.unify(arguments[2], end))
}
