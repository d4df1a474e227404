//! The natives that fill a table: running its clauses, adding answers, suspending and resuming.

use std::rc::Rc;

use kernel::atom;
use kernel::term::{Atom, Term};
use smallvec::SmallVec;

use super::calls::{Split, give_answer, modes, split, table};
use super::consumer::Consumer;
use super::delays::{self, Derivation, Literal};
use super::encoding::decode;
use super::schedule::{Call, Run};
use super::table::{Note, Status, Table};
use super::well_founded::Residual;
use super::{encode, must_not_share, pack_encoded};
use crate::engine::code::bytecode::{Address, fixed};
use crate::engine::database::RelationId;
use crate::engine::fd::counting::{self, Decision};
use crate::engine::memory::cell::tag;
use crate::engine::{Attempt, Cell, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] = &[
    Native::test("$table_begin", 6, begin),
    Native::test("$table_add", 2, add),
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

/// Ends the row of an answer that has constraints. No other row has such a cell.
const CONSTRAINED: Cell = Cell::pointer(tag::ATTRIBUTED, 0);

/// These natives can be named by any program, and not only by the driver.
fn current_call(machine: &mut Machine) -> Result<&mut Call, Raise> {
    let Machine { tables, heap, .. } = machine;
    tables.schedule.calls.last_mut().ok_or_else(|| heap.existence_error("table", Cell::NIL))
}

/// `tabling_error(Cause, Goal)`.
fn refusal(machine: &mut Machine, cause: &str, table: &Table) -> Raise {
    let goal = decode(&mut machine.heap, &machine.tables.pool, table.predicate.key.name, &table.call);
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
    let mut call = split(machine, arguments[1])?;
    if machine.tables.encoder.variables.iter().any(|variable| variable.is_attributed()) {
        let copy = machine.heap.copy(arguments[1]);
        call = split(machine, copy)?;
    }
    let Split { predicate, general, produced, .. } = call;
    collect_sources(machine, &[]);
    delays::replace(machine, Cell::NIL);
    machine.restart_log();
    let run = new_run(machine, table);
    machine.tables.schedule.begin(run, machine.database.generation());

    let heap = &mut machine.heap;
    let goal = heap.compound(Atom::COLON, &[predicate.key.module.into(), general]);
    let modes: SmallVec<[Cell; 4]> = modes(&predicate).map(|mode| heap.instantiate(mode)).collect();
    let modes = heap.list(&modes);
    let results = [goal, if machine.proving { general } else { Cell::NIL }, produced, modes];
    Ok(results.into_iter().zip(&arguments[2..]).all(|(result, argument)| heap.unify(result, *argument)))
}

/// `'$table_add'(+Proved, +Answer)`.
fn add(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let run = &mut current_call(machine)?.run;
    run.has_answered = true;
    let (table, first_variable, level) = (run.owner.clone(), run.first_variable, run.level);
    if machine.fd.cells.len() > first_variable && !can_be_met(machine, first_variable, arguments[1]) {
        return Ok(false);
    }
    machine.tables.sweep_if_due(&mut machine.heap);
    encode(machine, arguments[1])?;
    let packed = pack_encoded(machine, arguments[1], first_variable);
    if !table.answers.borrow().has_as_true(&machine.tables.encoder.row) {
        record(machine, &table, [arguments[0], arguments[1], packed])?;
    }
    // The other clauses of a ground call could only give the same answer again.
    if table.is_answered() {
        machine.cut(level);
    }
    Ok(true)
}

/// `tnot` asks only whether there is an answer, so one with no values must not get in. Constraints that
/// the answer keeps may stay undecided.
fn can_be_met(machine: &mut Machine, first_variable: usize, answer: Cell) -> bool {
    let decision = match counting::decide(machine, first_variable, Cell::NIL) {
        Decision::Open(_) => counting::decide(machine, first_variable, answer),
        decided => decided,
    };
    // Neither `tnot` nor the call's other clauses may take it for true.
    if let Decision::Open(_) = decision {
        delays::add(machine, atom!("undefined").into(), Literal::Undefined);
    }
    !matches!(decision, Decision::Fails)
}

/// Records the answer that has just been encoded, and is not known to be true.
fn record(machine: &mut Machine, table: &Table, [proved, answer, packed]: [Cell; 3]) -> Result<(), Raise> {
    if packed != answer {
        encode(machine, packed)?;
        machine.tables.encoder.row.push(CONSTRAINED);
        if table.answers.borrow().has_as_true(&machine.tables.encoder.row) {
            return Ok(());
        }
    }
    let known = table.answers.borrow().position(&machine.tables.encoder.row);
    let literals = delays::literals(machine);
    let is_conditional = !literals.is_empty();
    let lemma = machine.proving.then(|| machine.save_lemma(proved));
    let index = known.unwrap_or(table.answer_count());
    if known.is_none() {
        let copy = (packed != answer || must_not_share(machine)).then(|| machine.heap.store(packed).into());
        table.add(&machine.tables.encoder.row, Note { copy, lemma, is_conditional, is_gone: false });
        machine.tables.schedule.wake(table);
    } else if !is_conditional {
        // Those that have read it have it as a delay, which is settled with the group.
        let answers = &mut *table.answers.borrow_mut();
        answers.has_true = true;
        let note = answers.note(index);
        note.is_conditional = false;
        if let (Some(cited), Some(sure)) = (note.lemma, lemma) {
            machine.lemmas.swap(cited, sure);
        }
    }
    if is_conditional && let Some(position) = table.position() {
        table.charge.add(4 * size_of::<Derivation>() + 2 * size_of_val(&*literals));
        let derivation = Derivation { answer: index, literals, lemma };
        machine.tables.schedule.open[position].derivations.push(derivation);
    }
    Ok(())
}

/// `'$table_get'(+Solution, -Answer)`: the answer that a table with modes has for the key of `Key-Values`.
fn get(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let run = &current_call(machine)?.run;
    let (table, first_variable) = (run.owner.clone(), run.first_variable);
    machine.tables.sweep_if_due(&mut machine.heap);
    let mut is_undecided = delays::is_undefined(machine);
    if machine.wakes {
        encode(machine, arguments[0])?;
        is_undecided |= pack_encoded(machine, arguments[0], first_variable) != arguments[0];
    }
    if is_undecided {
        return Err(refusal(machine, "undecided", &table));
    }
    let Some(&key) = machine.heap.arguments(arguments[0]).first() else { return Ok(false) };
    encode(machine, machine.heap.deref(key))?;
    let index = table.answers.borrow().position(&machine.tables.encoder.row);
    Ok(index.is_some_and(|index| give_answer(machine, &table, index, [Cell::NIL, arguments[1]])))
}

/// `'$table_put'(+Key, +Answer)`.
fn put(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let table = current_call(machine)?.run.owner.clone();
    encode(machine, arguments[0])?;
    let key: SmallVec<[Cell; 16]> = SmallVec::from_slice(&machine.tables.encoder.row);
    encode(machine, arguments[1])?;
    let copy = must_not_share(machine).then(|| machine.heap.store(arguments[1]).into());
    table.put(&key, &machine.tables.encoder.row, Note { copy, ..Note::default() });
    machine.tables.schedule.wake(&table);
    Ok(true)
}

/// `'$table_suspend'(+Table, ?Answer)` and `'$table_suspend_negation'(+Table)`.
fn suspend(machine: &mut Machine, is_negation: bool) -> Result<Address, Raise> {
    let [id, answer] = [0, 1].map(|register| machine.registers()[register]);
    let table = table(machine, machine.heap.deref(id))?;
    if modes(&table.predicate).any(|mode| *mode == Term::Atom(atom!("sum"))) {
        return Err(refusal(machine, "sum", &table));
    }
    // The caller of an incremental table must join its group, to learn of the group's sources.
    if is_negation && table.has_true_answer() && !table.is_incremental() {
        return Ok(fixed::FAIL);
    }
    let wanted = if is_negation { Cell::NIL } else { answer };
    let Some(consumer) = Consumer::capture(machine, table.clone(), wanted, is_negation)? else {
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
