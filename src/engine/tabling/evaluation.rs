//! The natives that fill a table: running its clauses, adding answers, suspending and resuming.

use std::rc::Rc;

use kernel::atom;
use kernel::term::{Atom, Term};

use super::calls::{Split, give_answer, modes, split, table};
use super::consumer::Consumer;
use super::delays::{self, Derivation, Literal};
use super::schedule::{Call, Run};
use super::table::{Answer, Status, Table, Variant};
use super::well_founded::Residual;
use crate::engine::code::bytecode::{Address, fixed};
use crate::engine::database::RelationId;
use crate::engine::fd::counting::{self, Decision};
use crate::engine::{Attempt, Cell, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] = &[
    Native::test("$table_begin", 6, begin),
    Native::test("$table_add", 2, |machine, arguments| {
        Ok(add(machine, arguments)? && stop_if_answered(machine)?)
    }),
    Native::test("$table_get", 2, get),
    Native::test("$table_put", 2, put),
    Native::outer("$table_suspend", 2, |machine| suspend(machine, false)),
    Native::outer("$table_suspend_negation", 1, |machine| suspend(machine, true)),
    Native::search("$table_next", 0, |_, _| Ok(Solutions::from_fn(|machine, _| next(machine)))),
    Native::test("$table_load", 1, load),
    Native::outer("$table_resume", 1, resume),
    Native::search("$table_read", 1, |_, _| Ok(Solutions::from_fn(read))),
    Native::test("$table_uncut", 0, |machine, _| {
        current_call(machine)?.run.suspect = None;
        Ok(true)
    }),
];

/// These natives can be named by any program, and not only by the driver.
fn current_call(machine: &mut Machine) -> Result<&mut Call, Raise> {
    let Machine { tables, heap, .. } = machine;
    tables.schedule.calls.last_mut().ok_or_else(|| heap.existence_error("table", Cell::NIL))
}

/// `tabling_error(Cause, Goal)`.
fn refusal(machine: &mut Machine, cause: &str, table: &Table) -> Raise {
    let goal = table.call.1.load(&mut machine.heap);
    machine.heap.error("tabling_error", &[cause], &[goal])
}

/// Counts these, and the incremental relations read since the last time, as sources of the current call.
pub(super) fn collect_sources(machine: &mut Machine, more: &[RelationId]) {
    let read = machine.database.take_incremental_reads();
    if let Some(call) = machine.tables.schedule.calls.last_mut() {
        call.sources.extend(read.iter().chain(more));
    }
}

fn new_run(machine: &Machine, owner: Rc<Table>) -> Run {
    Run::new(owner, machine.stacks.frame, machine.choice_count(), machine.fd.cells.len())
}

/// `'$table_begin'(+Table, +Call, -Goal, -Proved, -Answer, -Modes)`: Goal is what is to be run, without
/// the caller's constraints. Proved is the same if lemmas are kept, so that consumers copy it only then.
fn begin(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let table = table(machine, arguments[0])?;
    if table.status.get() != Status::Unfilled {
        return Err(machine.heap.existence_error("table", arguments[0]));
    }
    let call =
        if machine.has_constraints(arguments[1]) { machine.heap.copy(arguments[1]) } else { arguments[1] };
    let Split { predicate, general, produced, .. } = split(machine, call)?;
    collect_sources(machine, &[]);
    delays::replace(machine, Cell::NIL);
    machine.restart_log();
    let run = new_run(machine, table);
    machine.tables.schedule.begin(run, machine.database.generation());

    let heap = &mut machine.heap;
    let goal = heap.compound(Atom::COLON, &[predicate.key.module.into(), general]);
    let modes = heap.instantiate(&Term::list(modes(&predicate).cloned().collect::<Vec<_>>()));
    let results = [goal, if machine.proving { general } else { Cell::NIL }, produced, modes];
    Ok(results.into_iter().zip(&arguments[2..]).all(|(result, argument)| heap.unify(result, *argument)))
}

/// `'$table_add'(+Proved, +Answer)`.
fn add(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let run = &mut current_call(machine)?.run;
    run.has_answered = true;
    let (table, first_variable) = (run.owner.clone(), run.first_variable);
    // `tnot` asks only whether there is an answer, so one with no values must not get in. Constraints that
    // the answer keeps may stay undecided.
    let decision = match counting::decide(machine, first_variable, Cell::NIL) {
        Decision::Open(_) => counting::decide(machine, first_variable, arguments[1]),
        decided => decided,
    };
    match decision {
        Decision::Holds => {}
        Decision::Fails => return Ok(false),
        // Neither `tnot` nor the call's other clauses may take it for true.
        Decision::Open(_) => delays::add(machine, atom!("undefined").into(), Literal::Undefined),
    }
    let packed = machine.pack_solution(arguments[1], first_variable);
    if packed != arguments[1] && is_true_answer(&table, &Variant::of(&mut machine.heap, arguments[1])) {
        return Ok(true);
    }
    let key = Variant::of(&mut machine.heap, packed);
    let known = table.answers.borrow().positions.get(&key).copied();
    if known.is_some_and(|index| is_true(&table, index)) {
        return Ok(true);
    }

    let literals = delays::literals(machine);
    let is_conditional = !literals.is_empty();
    let lemma = machine.proving.then(|| machine.save_lemma(arguments[0]));
    let index = match known {
        None => {
            let values = match &key {
                Variant::Small(stored) => stored.clone(),
                Variant::Large(..) => machine.heap.store(packed).into(),
            };
            let index = table.put(key, Answer { values, lemma, is_conditional });
            machine.tables.schedule.wake(&table);
            index
        }
        Some(index) if is_conditional => index,
        // Those that have read it have it as a delay, which is settled with the group.
        Some(index) => {
            let answers = &mut *table.answers.borrow_mut();
            answers.has_true = true;
            if let Some(answer) = &mut answers.found[index] {
                answer.is_conditional = false;
                answer
                    .lemma
                    .zip(lemma)
                    .into_iter()
                    .for_each(|(cited, sure)| machine.lemmas.swap(cited, sure));
            }
            index
        }
    };
    if let Some(position) = table.position().filter(|_| is_conditional) {
        table.charge.add(4 * size_of::<Derivation>() + 2 * size_of_val(&*literals));
        machine.tables.schedule.open[position].derivations.push(Derivation {
            answer: index,
            literals,
            lemma,
        });
    }
    Ok(true)
}

/// The other clauses of a ground call could only give the same answer again.
fn stop_if_answered(machine: &mut Machine) -> Outcome {
    let run = &current_call(machine)?.run;
    if run.owner.is_answered() {
        let level = run.level;
        machine.cut(level);
    }
    Ok(true)
}

fn is_true(table: &Table, index: usize) -> bool {
    table.answers.borrow().found[index].as_ref().is_some_and(|answer| !answer.is_conditional)
}

fn is_true_answer(table: &Table, key: &Variant) -> bool {
    let index = table.answers.borrow().positions.get(key).copied();
    index.is_some_and(|index| is_true(table, index))
}

/// `'$table_get'(+Solution, -Answer)`: the answer that a table with modes has for the key of `Key-Values`.
fn get(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let run = &current_call(machine)?.run;
    let (table, first_variable) = (run.owner.clone(), run.first_variable);
    if delays::is_undefined(machine) || machine.pack_solution(arguments[0], first_variable) != arguments[0] {
        return Err(refusal(machine, "undecided", &table));
    }
    let Some(&key) = machine.heap.arguments(arguments[0]).first() else { return Ok(false) };
    let index = table.answers.borrow().positions.get(&Variant::of(&mut machine.heap, key)).copied();
    Ok(index.is_some_and(|index| give_answer(machine, &table, index, [Cell::NIL, arguments[1]])))
}

/// `'$table_put'(+Key, +Answer)`.
fn put(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let table = current_call(machine)?.run.owner.clone();
    let key = Variant::of(&mut machine.heap, arguments[0]);
    table.put(
        key,
        Answer { values: machine.heap.store(arguments[1]).into(), lemma: None, is_conditional: false },
    );
    machine.tables.schedule.wake(&table);
    Ok(true)
}

/// `'$table_suspend'(+Table, ?Answer)` and `'$table_suspend_negation'(+Table)`.
fn suspend(machine: &mut Machine, is_negation: bool) -> Result<Address, Raise> {
    let [id, answer] = [0, 1].map(|register| machine.registers()[register]);
    let table = table(machine, machine.heap.deref(id))?;
    if table.adds_up {
        return Err(refusal(machine, "sum", &table));
    }
    // The caller of an incremental table must join its group, to learn of the group's sources.
    if is_negation && table.has_true_answer() && !table.is_incremental {
        return Ok(fixed::FAIL);
    }
    let wanted = if is_negation { Cell::NIL } else { answer };
    let Some(consumer) = Consumer::capture(machine, table.clone(), wanted, is_negation) else {
        return Err(refusal(machine, "negation", &table));
    };
    machine.tables.schedule.wait(consumer);
    Ok(fixed::FAIL)
}

/// `'$table_next'`: succeeds once for each consumer that the current call is to resume, then ends the call.
fn next(machine: &mut Machine) -> Result<Attempt, Raise> {
    let run = &mut current_call(machine)?.run;
    // Whatever the cut should have removed could only have given the same answer.
    let is_harmless = run.owner.is_ground && run.has_answered;
    if let Some(table) = run.suspect.take().filter(|_| !is_harmless) {
        return Err(refusal(machine, "cut", &table));
    }
    let call = current_call(machine)?;
    if call.is_leader() {
        if let Some(consumer) = call.next_consumer() {
            call.run.resumed = Some(consumer);
            return Ok(Attempt::More(true));
        }
        if !settle(machine) {
            return Ok(Attempt::More(false));
        }
    }
    collect_sources(machine, &[]);
    machine.tables.schedule.end_call();
    Ok(Attempt::Last(false))
}

/// Works on the conditional answers of the current group, and returns whether they are settled.
fn settle(machine: &mut Machine) -> bool {
    let schedule = &mut machine.tables.schedule;
    let Some(call) = schedule.calls.last_mut() else { return true };
    let group = &schedule.open[call.position..];
    if group.iter().all(|open| open.derivations.is_empty()) {
        return true;
    }
    let residual = call.residual.get_or_insert_with(|| Box::new(Residual::of(group, call.position)));
    machine.heap.note_work(4 * residual.size());
    let is_settled = residual.round();
    if is_settled {
        residual.apply(group, &mut machine.lemmas);
    }
    is_settled
}

/// `'$table_load'(-Values)`: begins the run of the next consumer. Its constraints are posted on return.
fn load(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Some(consumer) = current_call(machine)?.run.resumed.take() else { return Ok(false) };
    let mut run = new_run(machine, consumer.owner.clone());
    let values = consumer.load(machine);
    run.resumed = Some(consumer);
    current_call(machine)?.run = run;
    Ok(machine.heap.unify(arguments[0], values))
}

/// `'$table_resume'(+Values)`: goes on in the consumer's frames, which end in failure.
fn resume(machine: &mut Machine) -> Result<Address, Raise> {
    let (values, base_frame, level) = (machine.registers()[0], machine.stacks.frame, machine.choice_count());
    let Some(consumer) = current_call(machine)?.run.resumed.take() else { return Ok(fixed::FAIL) };
    let Some(wanted) = consumer.rebuild(machine, values) else { return Ok(fixed::FAIL) };
    let run = &mut current_call(machine)?.run;
    (run.base_frame, run.level) = (base_frame, level);
    run.suspect = consumer.may_cut_late.then(|| consumer.table.clone());
    if let Some(table) = consumer.table.position().filter(|_| consumer.is_negation) {
        delays::add(machine, Cell::NIL, Literal::Fails { table });
        return Ok(fixed::PROCEED);
    }
    current_call(machine)?.run.resumed = Some(consumer);
    machine.registers()[0] = wanted;
    machine.system_entry(atom!("$table_read"), 1)
}

/// `'$table_read'(?Answer)`: the answers that the resumed consumer has not had, also new ones.
fn read(machine: &mut Machine, arguments: &[Cell]) -> Result<Attempt, Raise> {
    let resumed = &mut current_call(machine)?.run.resumed;
    let Some(consumer) = resumed.as_mut().filter(|consumer| consumer.has_answers_to_read()) else {
        resumed.take().into_iter().for_each(|consumer| machine.tables.schedule.wait(consumer));
        return Ok(Attempt::Last(false));
    };
    let (table, index) = (consumer.table.clone(), consumer.next as usize);
    consumer.next += 1;
    Ok(Attempt::More(give_answer(machine, &table, index, [Cell::NIL, arguments[0]])))
}
