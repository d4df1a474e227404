//! The caller's side of a table: finding it, and reading or negating it once it is complete.

use std::rc::Rc;

use kernel::atom;
use kernel::program::{Predicate, PredicateKey};
use kernel::term::{Atom, Term};
use smallvec::SmallVec;

use super::delays::{self, Literal};
use super::encode;
use super::encoding::unify_row;
use super::evaluation::collect_sources;
use super::table::{Status, Table};
use crate::engine::{Attempt, Cell, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] = &[
    Native::test("$table_find", 4, find),
    Native::test("$table_status", 2, |machine, arguments| {
        let status = status_name(&*table(machine, arguments[0])?);
        Ok(machine.heap.unify(arguments[1], status))
    }),
    Native::search("$table_answer", 3, answers),
    Native::test("$table_decides", 1, decides),
    Native::test("$table_deny", 2, deny),
    Native::test("undefined", 0, |machine, _| {
        delays::add(machine, atom!("undefined").into(), Literal::Undefined);
        Ok(true)
    }),
    Native::test("abolish_all_tables", 0, abolish_all),
];

/// With its entries in the directory and in the schedule, and the allocator's share.
const BYTES_PER_TABLE: usize = size_of::<Table>() + 160;

pub(super) fn table(machine: &mut Machine, id: Cell) -> Result<Rc<Table>, Raise> {
    let found = id.as_small().and_then(|id| machine.tables.directory.get(usize::try_from(id).ok()?)).cloned();
    found.ok_or_else(|| machine.heap.existence_error("table", id))
}

/// A goal as it is tabled. An answer is the values of its variables, so that it does not repeat the goal.
pub(super) struct Split {
    pub predicate: Rc<Predicate>,
    /// Without its module, and with new variables for the arguments that have modes.
    pub general: Cell,
    /// The answer to evaluating `general`, and that which the caller wants.
    pub produced: Cell,
    wanted: Cell,
}

/// The modes of the arguments that have one.
pub(super) fn modes(predicate: &Predicate) -> impl Iterator<Item = &Term> + Clone {
    predicate.tabling.iter().flatten().filter(|mode| !mode.is_var())
}

fn tabled_predicate(machine: &Machine, key: PredicateKey) -> Option<Rc<Predicate>> {
    machine.theory.predicate(key).filter(|predicate| predicate.tabling.is_some())
}

/// The goal without its module, and its predicate if that is tabled.
fn resolve(machine: &mut Machine, qualified: Cell) -> Result<(Option<Rc<Predicate>>, Cell), Raise> {
    let (module, goal) = machine.strip_module(qualified)?;
    let name = (module, machine.heap.key(goal));
    if let Some(predicate) = machine.tables.predicates.get(&name) {
        return Ok((Some(predicate.clone()), goal));
    }
    let key = machine.resolve_goal(qualified)?.0;
    let predicate = tabled_predicate(machine, key);
    machine.tables.predicates.extend(predicate.clone().map(|predicate| (name, predicate)));
    Ok((predicate, goal))
}

/// Also leaves the row of the general goal in the encoder.
pub(super) fn split(machine: &mut Machine, goal: Cell) -> Result<Split, Raise> {
    let (predicate, goal) = resolve(machine, goal)?;
    let predicate = predicate.ok_or_else(|| machine.heap.existence_error("table", goal))?;
    if modes(&predicate).next().is_none() {
        encode(machine, goal)?;
        let answer = machine.heap.compound(atom!("answer"), &machine.tables.encoder.variables);
        return Ok(Split { predicate, general: goal, produced: answer, wanted: answer });
    }
    let heap = &mut machine.heap;
    let mut arguments: SmallVec<[Cell; 8]> = heap.arguments(goal).into();
    let [mut given, mut open]: [SmallVec<[Cell; 8]>; 2] = Default::default();
    for (argument, mode) in arguments.iter_mut().zip(predicate.tabling.iter().flatten()) {
        if !mode.is_var() {
            given.push(std::mem::replace(argument, heap.new_var()));
            open.push(*argument);
        }
    }
    let general = heap.compound(predicate.key.name, &arguments);
    encode(machine, general)?;
    let Machine { tables, heap, .. } = machine;
    tables.encoder.variables.retain(|variable| !open.contains(variable));
    let key = heap.compound(atom!("answer"), &tables.encoder.variables);
    let [produced, wanted] = [open, given].map(|values| {
        let values = heap.list(&values);
        heap.compound(atom!("-"), &[key, values])
    });
    Ok(Split { predicate, general, produced, wanted })
}

fn status_name(table: &Table) -> Cell {
    Cell::atom(match table.status.get() {
        Status::Unfilled => atom!("new"),
        // Its caller must join its group if it is to learn of the group's sources.
        Status::Open(_) if table.is_answered() && !table.is_incremental() => atom!("complete"),
        Status::Open(_) => atom!("open"),
        Status::Complete => atom!("complete"),
    })
}

/// `'$table_find'(+Goal, -Table, -Answer, -Status)`.
fn find(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    machine.tables.sweep_if_due(&mut machine.heap);
    let Split { predicate, produced, wanted, .. } = split(machine, arguments[0])?;
    let table = current_table(machine, predicate.key).unwrap_or_else(|| {
        let state = &mut machine.tables;
        let table = Rc::new(Table {
            id: state.directory.next_id(),
            predicate,
            call: SmallVec::from_slice(&state.encoder.row),
            is_ground: !produced.is_compound(),
            status: Status::Unfilled.into(),
            answers: Default::default(),
            sources: Default::default(),
            charge: machine.heap.charge(BYTES_PER_TABLE + size_of_val(&*state.encoder.row)),
        });
        state.directory.add(table.clone());
        table
    });
    let results = [Cell::small(table.id as i64), wanted, status_name(&table)];
    Ok(results
        .into_iter()
        .zip(&arguments[1..])
        .all(|(result, argument)| machine.heap.unify(result, *argument)))
}

/// The table of the call just encoded, unless the database has changed under it. Its sources become its
/// caller's too.
fn current_table(machine: &mut Machine, key: PredicateKey) -> Option<Rc<Table>> {
    let table = machine.tables.directory.find(key, &machine.tables.encoder.row)?.clone();
    if let Some(sources) = table.sources.get() {
        if sources
            .relations
            .iter()
            .any(|relation| machine.database.changed_at(*relation) > sources.generation)
        {
            machine.tables.directory.forget(table.id);
            return None;
        }
        collect_sources(machine, &sources.relations);
    }
    Some(table)
}

/// Unifies `wanted` with the answer at this index, unless that is gone. `goal` is the call.
#[inline]
pub(super) fn give_answer(
    machine: &mut Machine,
    table: &Table,
    index: usize,
    [goal, wanted]: [Cell; 2],
) -> bool {
    let answers = table.answers.borrow();
    if let Some(note) = answers.notes.get(index) {
        if note.is_gone {
            return false;
        }
        if note.is_conditional {
            let literal =
                table.position().map_or(Literal::Undefined, |table| Literal::Holds { table, answer: index });
            delays::add(machine, goal, literal);
        }
        if let Some(lemma) = note.lemma {
            machine.log_lemma(lemma);
        }
        if let Some(copy) = &note.copy {
            let packed = machine.heap.load(copy);
            let values = machine.unpack(packed);
            return machine.heap.unify(values, wanted);
        }
    }
    let wanted = machine.heap.deref(wanted);
    unify_row(&mut machine.heap, &machine.tables.pool, answers.rows.get(index), wanted)
}

/// `'$table_answer'(+Table, +Goal, ?Answer)`, for a table that can gain no more.
fn answers(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let table = table(machine, arguments[0])?;
    let count = table.answer_count();
    if count <= 1 {
        return Ok((count == 1 && give_answer(machine, &table, 0, [arguments[1], arguments[2]])).into());
    }
    let mut next = 0;
    Ok(Solutions::from_fn(move |machine, arguments| {
        let holds = give_answer(machine, &table, next, [arguments[1], arguments[2]]);
        next += 1;
        Ok(if next == count { Attempt::Last(holds) } else { Attempt::More(holds) })
    }))
}

/// `'$table_decides'(+Goal)`: Goal has a solution exactly when its table has an answer.
fn decides(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (predicate, goal) = resolve(machine, arguments[0])?;
    let is_plain = predicate
        .is_some_and(|predicate| predicate.key.module != Atom::SYSTEM && modes(&predicate).next().is_none());
    Ok(is_plain && !machine.has_constraints(goal))
}

/// `'$table_deny'(+Table, +Goal)`, for a complete table.
fn deny(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let table = table(machine, arguments[0])?;
    if table.has_true_answer() {
        return Ok(false);
    }
    if table.answer_count() > 0 {
        let negation = machine.heap.compound(atom!("tnot"), &[arguments[1]]);
        delays::add(machine, negation, Literal::Undefined);
    }
    Ok(true)
}

/// Open tables stay.
fn abolish_all(machine: &mut Machine, _: &[Cell]) -> Outcome {
    let state = &mut machine.tables;
    state.directory.forget_closed();
    if state.directory.is_empty() {
        state.sweep(&mut machine.heap);
    }
    Ok(true)
}
