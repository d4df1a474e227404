//! The natives that `library/tabling.pl` and `distinct/2` call.

use std::rc::Rc;

use super::coroutines;
use super::table::{Answer, Charge, Table, Variant};
use crate::atom;
use crate::engine::{Attempt, Cell, Heap, Machine, Native, Outcome, Raise, Solutions};
use crate::term::Atom;

pub const NATIVES: &[Native] = &[
    Native::test("$table_find", 5, find),
    Native::test("$table_work", 5, work),
    Native::test("$table_add", 3, add),
    Native::test("$table_get", 3, get),
    Native::test("$table_put", 3, put),
    Native::test("$table_abandon", 1, abandon),
    Native::search("$table_answer", 2, answers),
    Native::test("abolish_all_tables", 0, abolish_all),
    Native::test("$restart_log", 0, |machine, _| {
        if machine.proving {
            machine.restart_log();
        }
        Ok(true)
    }),
    Native::test("$new_set", 1, new_set),
    Native::test("$add_new", 2, add_new),
    Native::test("$drop_set", 1, |machine, arguments| {
        Ok(arguments[0].as_small().and_then(|id| machine.tables.sets.remove(&id)).is_some())
    }),
    Native::test("$suspend", 3, coroutines::suspend),
    Native::test("$deciding_variables", 3, coroutines::deciding_variables),
    Native::test("$waiting", 2, coroutines::list_waiting),
    Native::test("$pending", 2, coroutines::pending),
];

fn table(machine: &mut Machine, id: Cell) -> Result<Rc<Table>, Raise> {
    let found = id.as_small().and_then(|id| machine.tables.tables.get(&id)).cloned();
    found.ok_or_else(|| machine.heap.existence_error("table", id))
}

/// A goal as it is tabled. An answer is the values of its variables, so that it does not repeat the goal.
struct Split {
    /// With new variables for the arguments that have modes.
    general: Cell,
    /// The answer to evaluating `general`, and that which the caller wants.
    produced: Cell,
    wanted: Cell,
    modes: Vec<Cell>,
}

fn split(heap: &mut Heap, goal: Cell, modes: Cell) -> Result<Split, Raise> {
    let all_modes = heap.expect_list(modes)?;
    let modes: Vec<Cell> = all_modes.iter().copied().filter(|mode| !mode.is_var()).collect();
    let values_of = |heap: &mut Heap, term| match heap.variables(term).as_slice() {
        [] => Cell::NIL,
        [only] => *only,
        variables => heap.compound(atom!("answer"), variables),
    };
    if modes.is_empty() {
        let answer = values_of(heap, goal);
        return Ok(Split { general: goal, produced: answer, wanted: answer, modes });
    }
    let (module, bare) = match heap.parts(goal) {
        Some((":", [module, bare])) => (Some(*module), *bare),
        _ => (None, goal),
    };
    let Some((name, arguments)) = heap.callable(bare) else { return Err(heap.type_error("callable", goal)) };
    let mut arguments = arguments.to_vec();
    let (mut indexed, mut given, mut open) = (Vec::new(), Vec::new(), Vec::new());
    for (argument, mode) in arguments.iter_mut().zip(all_modes) {
        if mode.is_var() {
            indexed.push(*argument);
        } else {
            given.push(std::mem::replace(argument, heap.new_var()));
            open.push(*argument);
        }
    }
    let bare = heap.compound(name, &arguments);
    let general = module.map_or(bare, |module| heap.compound(Atom::COLON, &[module, bare]));
    let indexed = heap.list(&indexed);
    let key = values_of(heap, indexed);
    let [produced, wanted] = [open, given].map(|values| {
        let values = heap.list(&values);
        heap.compound(atom!("-"), &[key, values])
    });
    Ok(Split { general, produced, wanted, modes })
}

/// `'$table_find'(+Goal, +Modes, -Table, -Answer, -Status)`: a `new` table must be filled at once.
fn find(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Machine { heap, tables: state, .. } = machine;
    let Split { general, produced, wanted, modes } = split(heap, arguments[0], arguments[1])?;
    let variant = Variant::of(heap, general);
    let (id, status) = match state.ids.get(&variant) {
        Some(id) => (*id, atom!("known")),
        None => {
            let modes = heap.list(&modes);
            let call = heap.list(&[general, produced, modes]);
            let table = Rc::new(Table {
                id: state.new_id(),
                variant: variant.clone(),
                call: heap.store(call),
                answers: Default::default(),
                position: Default::default(),
                readers: Default::default(),
                charge: Charge::new(&state.bytes),
            });
            table.charge.add(size_of::<Table>() + 2 * variant.bytes() + table.call.bytes());
            state.ids.insert(variant, table.id);
            state.tables.insert(table.id, table.clone());
            state.schedule.begin(table);
            (state.last_id, atom!("new"))
        }
    };
    let results = [Cell::small(id), wanted, Cell::atom(status)];
    Ok(results.into_iter().zip(&arguments[2..]).all(|(result, argument)| heap.unify(result, *argument)))
}

/// `'$table_work'(+Leader, -Table, -Goal, -Answer, -Modes)`: fails when Leader's call has no more to do.
fn work(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let leader = table(machine, arguments[0])?;
    let Some(next) = machine.tables.schedule.next(&leader) else { return Ok(false) };
    let heap = &mut machine.heap;
    let (call, wanted) = (heap.load(&next.call), heap.list(&arguments[2..]));
    Ok(heap.unify(arguments[1], Cell::small(next.id)) && heap.unify(call, wanted))
}

/// `'$table_add'(+Table, +Goal, +Answer)`: fails if the answer is known.
fn add(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let table = table(machine, arguments[0])?;
    let key = Variant::of(&mut machine.heap, arguments[2]);
    if table.answers.borrow().positions.contains_key(&key) {
        return Ok(false);
    }
    let lemma = machine.proving.then(|| machine.save_lemma(arguments[1]));
    let values = match &key {
        Variant::Small(stored) => stored.clone(),
        Variant::Large(_) => machine.heap.store(arguments[2]).into(),
    };
    table.put(key, Answer { values, lemma });
    machine.tables.schedule.grew(&table);
    Ok(true)
}

/// `'$table_get'(+Table, +Key, -Answer)`.
fn get(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let table = table(machine, arguments[0])?;
    let answers = table.answers.borrow();
    let position = answers.positions.get(&Variant::of(&mut machine.heap, arguments[1]));
    let Some(answer) = position.and_then(|position| answers.found[*position].as_ref()) else {
        return Ok(false);
    };
    let values = machine.heap.load(&answer.values);
    Ok(machine.heap.unify(values, arguments[2]))
}

/// `'$table_put'(+Table, +Key, +Answer)`.
fn put(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let table = table(machine, arguments[0])?;
    let key = Variant::of(&mut machine.heap, arguments[1]);
    table.put(key, Answer { values: machine.heap.store(arguments[2]).into(), lemma: None });
    machine.tables.schedule.grew(&table);
    Ok(true)
}

fn abandon(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let table = table(machine, arguments[0])?;
    machine.tables.schedule.abandon(&table).iter().for_each(|table| machine.tables.forget(table));
    Ok(true)
}

/// `'$table_answer'(+Table, ?Answer)`, including answers that arrive while it is being read.
fn answers(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let table = table(machine, arguments[0])?;
    let reading = machine.tables.schedule.read(table);
    Ok(Solutions::from_fn(move |machine, arguments| {
        let answers = reading.table.answers.borrow();
        let Some(slot) = answers.found.get(reading.next.get()) else {
            reading.exhaust();
            return Ok(Attempt::Last(false));
        };
        reading.next.update(|next| next + 1);
        let holds = slot.as_ref().is_some_and(|answer| {
            let values = machine.heap.load(&answer.values);
            answer.lemma.into_iter().for_each(|lemma| machine.log_lemma(lemma));
            machine.heap.unify(values, arguments[1])
        });
        let is_last = reading.reader.is_none() && reading.next.get() == answers.found.len();
        Ok(if is_last { Attempt::Last(holds) } else { Attempt::More(holds) })
    }))
}

/// Tables that are being filled stay.
fn abolish_all(machine: &mut Machine, _: &[Cell]) -> Outcome {
    let state = &mut machine.tables;
    state.tables.retain(|_, table| table.position.get().is_some());
    state.ids.retain(|_, id| state.tables.contains_key(id));
    Ok(true)
}

fn new_set(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let state = &mut machine.tables;
    let id = state.new_id();
    state.sets.insert(id, (Default::default(), Charge::new(&state.bytes)));
    Ok(machine.heap.unify(arguments[0], Cell::small(id)))
}

fn add_new(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Some((set, charge)) = arguments[0].as_small().and_then(|id| machine.tables.sets.get_mut(&id)) else {
        return Ok(false);
    };
    let variant = Variant::of(&mut machine.heap, arguments[1]);
    let bytes = variant.bytes();
    let is_new = set.insert(variant);
    charge.add(if is_new { bytes } else { 0 });
    Ok(is_new)
}
