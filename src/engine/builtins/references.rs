//! References to clauses, written `'$clause'(Number)`.

use std::rc::Rc;

use kernel::atom;
use kernel::term::Atom;

use super::database::{assert, clause_parts, each_clause, may_change, may_read};
use super::small;
use crate::engine::database::{Origin, Record};
use crate::engine::{Cell, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] = &[
    Native::test("asserta", 2, |machine, arguments| assert_with_reference(machine, arguments, false)),
    Native::test("assertz", 2, |machine, arguments| assert_with_reference(machine, arguments, true)),
    Native::test("assert", 2, |machine, arguments| assert_with_reference(machine, arguments, true)),
    Native::search("clause", 3, clause),
    Native::test("$erase_clause", 1, erase),
    Native::test("$clause_home", 3, home),
    Native::test("$nth_clause", 3, nth_clause),
];

pub(super) fn reference_to(machine: &mut Machine, record: &Rc<Record>) -> Cell {
    let number = machine.database.refer_to(record);
    machine.heap.compound(atom!("$clause"), &[Cell::small(number as i64)])
}

/// `None` if the clause has been erased.
fn referent(machine: &mut Machine, reference: Cell) -> Result<Option<Rc<Record>>, Raise> {
    if let Some((name, &[number])) = machine.heap.callable(reference)
        && name == atom!("$clause")
        && let Some(number) = machine.heap.deref(number).as_small()
    {
        return Ok(machine.database.referent(number as u64));
    }
    Err(machine.heap.type_error("db_reference", reference))
}

fn assert_with_reference(machine: &mut Machine, arguments: &[Cell], last: bool) -> Outcome {
    if !arguments[1].is_var() {
        return Err(machine.heap.error("uninstantiation_error", &[], &arguments[1..]));
    }
    let record = assert(machine, arguments[0], last)?;
    let reference = reference_to(machine, &record);
    Ok(machine.heap.unify(arguments[1], reference))
}

fn clause(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    if arguments[2].is_var() {
        return each_clause(machine, arguments);
    }
    let Some(record) = referent(machine, arguments[2])? else { return Ok(Solutions::None) };
    let key = machine.database.key(record.relation());
    let (mut head, body) = clause_parts(&mut machine.heap, &record)?;
    let (module, mut wanted) = (key.module, arguments[0]);
    let is_named =
        machine.heap.callable(wanted).is_some_and(|(name, parts)| name == Atom::COLON && parts.len() == 2);
    if is_named || machine.theory.resolve(Atom::USER, key.name, key.arity) != key {
        head = machine.heap.compound(Atom::COLON, &[module.into(), head]);
    }
    // The module that is named may only have imported the predicate.
    if is_named && let Ok((meant, plain)) = machine.resolve_goal(wanted) {
        wanted = machine.heap.compound(Atom::COLON, &[meant.module.into(), plain]);
    }
    Ok((machine.heap.unify(head, wanted) && machine.heap.unify(body, arguments[1])).into())
}

/// Fails if the clause is gone already.
fn erase(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Some(record) = referent(machine, arguments[0])? else { return Ok(false) };
    may_change(machine, machine.database.key(record.relation()))?;
    machine.database.erase(&record);
    Ok(true)
}

/// `'$nth_clause'(+Head, ?Index, ?Reference)`, given the reference or else a positive index.
fn nth_clause(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let key = machine.resolve_goal(arguments[0])?.0;
    if !may_read(machine, key)? {
        return Ok(false);
    }
    if !arguments[2].is_var() {
        let Some(record) = referent(machine, arguments[2])? else { return Ok(false) };
        let place = machine.database.place_of(&machine.heap, &record);
        return Ok(machine.heap.unify(arguments[1], small(place + 1)));
    }
    let relation = machine.relation(key);
    let place = arguments[1].as_small().and_then(|index| usize::try_from(index - 1).ok());
    let Some(record) = place.and_then(|place| machine.database.nth(&machine.heap, relation, place)) else {
        return Ok(false);
    };
    let reference = reference_to(machine, &record);
    Ok(machine.heap.unify(arguments[2], reference))
}

/// `'$clause_home'(+Reference, -Indicator, -Places)`, which lists `File:Line` if the clause is in the program's
/// text. Fails if it is gone.
fn home(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Some(record) = referent(machine, arguments[0])? else { return Ok(false) };
    let (key, heap) = (machine.database.key(record.relation()), &mut machine.heap);
    let mut places = Vec::new();
    if let Origin::Source(clause) = &record.origin
        && let Some(span) = clause.span
        && let Some(source) = span.file.among(&machine.theory.sources)
    {
        let place = [heap.atom(&source.name), Cell::small(source.position(span.start).line.into())];
        places.push(heap.compound(Atom::COLON, &place));
    }
    let indicator = [key.module.into(), heap.indicator(key.name, key.arity as usize)];
    let (indicator, places) = (heap.compound(Atom::COLON, &indicator), heap.list(&places));
    Ok(heap.unify(arguments[1], indicator) && heap.unify(arguments[2], places))
}
