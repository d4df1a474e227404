//! The caller's side of a table: finding it, and reading or negating it once it is complete.

use std::rc::Rc;

use kernel::atom;
use kernel::program::{Predicate, PredicateKey};
use kernel::term::{Atom, Term};

use super::delays::{self, Literal};
use super::evaluation::collect_sources;
use super::table::{Status, Table, Variant};
use crate::engine::{Attempt, Cell, Heap, Machine, Native, Outcome, Raise, Solutions};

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

pub(super) fn table(machine: &mut Machine, id: Cell) -> Result<Rc<Table>, Raise> {
    let found = id.as_small().and_then(|id| machine.tables.tables.get(&id)).cloned();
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

fn values_of(heap: &mut Heap, term: Cell) -> Cell {
    match heap.variables(term).as_slice() {
        [] => Cell::NIL,
        [only] => *only,
        variables => heap.compound(atom!("answer"), variables),
    }
}

fn tabled_predicate(machine: &Machine, key: PredicateKey) -> Option<Rc<Predicate>> {
    machine.theory.predicate(key).filter(|predicate| predicate.tabling.is_some())
}

pub(super) fn split(machine: &mut Machine, goal: Cell) -> Result<Split, Raise> {
    let (key, goal) = machine.resolve_goal(goal)?;
    let predicate =
        tabled_predicate(machine, key).ok_or_else(|| machine.heap.existence_error("table", goal))?;
    let heap = &mut machine.heap;
    if modes(&predicate).next().is_none() {
        let answer = values_of(heap, goal);
        return Ok(Split { predicate, general: goal, produced: answer, wanted: answer });
    }
    let mut arguments = heap.arguments(goal).to_vec();
    let (mut indexed, mut given, mut open) = (Vec::new(), Vec::new(), Vec::new());
    for (argument, mode) in arguments.iter_mut().zip(predicate.tabling.iter().flatten()) {
        if mode.is_var() {
            indexed.push(*argument);
        } else {
            given.push(std::mem::replace(argument, heap.new_var()));
            open.push(*argument);
        }
    }
    let general = heap.compound(key.name, &arguments);
    let indexed = heap.list(&indexed);
    let key = values_of(heap, indexed);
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
        Status::Open(_) if table.is_answered() && !table.is_incremental => atom!("complete"),
        Status::Open(_) => atom!("open"),
        Status::Complete => atom!("complete"),
    })
}

/// `'$table_find'(+Goal, -Table, -Answer, -Status)`.
fn find(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Split { predicate, general, produced, wanted } = split(machine, arguments[0])?;
    let call = (predicate.key, Variant::of(&mut machine.heap, general));
    let table = current_table(machine, &call).unwrap_or_else(|| {
        let state = &mut machine.tables;
        let table = Rc::new(Table {
            id: state.new_id(),
            call,
            is_ground: produced == Cell::NIL,
            adds_up: modes(&predicate).any(|mode| *mode == Term::Atom(atom!("sum"))),
            is_incremental: predicate.promises.incremental,
            status: Status::Unfilled.into(),
            answers: Default::default(),
            sources: Default::default(),
            charge: machine.heap.charge(0),
        });
        table.charge.add(2 * size_of::<Table>() + table.call.1.bytes());
        state.ids.insert(table.call.clone(), table.id);
        state.tables.insert(table.id, table.clone());
        table
    });
    let results = [Cell::small(table.id), wanted, status_name(&table)];
    Ok(results
        .into_iter()
        .zip(&arguments[1..])
        .all(|(result, argument)| machine.heap.unify(result, *argument)))
}

/// The table of a call, unless the database has changed under it. Its sources become its caller's too.
fn current_table(machine: &mut Machine, call: &(PredicateKey, Variant)) -> Option<Rc<Table>> {
    let table = machine.tables.tables.get(machine.tables.ids.get(call)?)?.clone();
    if let Some(sources) = table.sources.get() {
        if sources
            .relations
            .iter()
            .any(|relation| machine.database.changed_at(*relation) > sources.generation)
        {
            machine.tables.forget(&table);
            return None;
        }
        collect_sources(machine, &sources.relations);
    }
    Some(table)
}

/// Unifies `wanted` with an answer of a table, if there is one at this index. `goal` is the call.
pub(super) fn give_answer(
    machine: &mut Machine,
    table: &Table,
    index: usize,
    [goal, wanted]: [Cell; 2],
) -> bool {
    let answers = table.answers.borrow();
    let Some(Some(answer)) = answers.found.get(index) else { return false };
    if answer.is_conditional {
        let literal =
            table.position().map_or(Literal::Undefined, |table| Literal::Holds { table, answer: index });
        delays::add(machine, goal, literal);
    }
    if let Some(lemma) = answer.lemma {
        machine.log_lemma(lemma);
    }
    let packed = machine.heap.load(&answer.values);
    let values = machine.unpack(packed);
    machine.heap.unify(values, wanted)
}

/// `'$table_answer'(+Table, +Goal, ?Answer)`, for a table that can gain no more.
fn answers(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let table = table(machine, arguments[0])?;
    let count = table.answers.borrow().found.len();
    if count <= 1 {
        return Ok(give_answer(machine, &table, 0, [arguments[1], arguments[2]]).into());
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
    let (key, goal) = machine.resolve_goal(arguments[0])?;
    let is_plain = key.module != Atom::SYSTEM
        && tabled_predicate(machine, key).is_some_and(|predicate| modes(&predicate).next().is_none());
    Ok(is_plain && !machine.has_constraints(goal))
}

/// `'$table_deny'(+Table, +Goal)`, for a complete table.
fn deny(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let table = table(machine, arguments[0])?;
    if table.has_true_answer() {
        return Ok(false);
    }
    if !table.answers.borrow().found.is_empty() {
        let negation = machine.heap.compound(atom!("tnot"), &[arguments[1]]);
        delays::add(machine, negation, Literal::Undefined);
    }
    Ok(true)
}

/// Open tables stay.
fn abolish_all(machine: &mut Machine, _: &[Cell]) -> Outcome {
    let state = &mut machine.tables;
    state.tables.retain(|_, table| table.position().is_some());
    state.ids.retain(|_, id| state.tables.contains_key(id));
    Ok(true)
}
