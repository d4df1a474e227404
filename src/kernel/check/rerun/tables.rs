//! Tabled predicates. A call's table is filled before its first answer is used.
//!
//! A call of a table that is still being filled waits: the rest of its clause is copied, and run once for
//! each answer. Tables that wait for each other are complete together, when nothing is left to run.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::heap::Value;
use super::hints::Lead;
use super::machine::{Machine, bytes_of};
use super::tasks::{Alternative, Marks, Place, Task, then};
use super::{Outcome, Unsettled};
use crate::term::{Atom, Term};

#[derive(Default)]
pub struct Tables {
    places: FxHashMap<(usize, Term), usize>,
    all: Vec<Table>,
    /// The tables that are being filled, oldest first.
    open: Vec<usize>,
    /// The waiting calls that have an answer to take.
    ready: Vec<Rc<Waiting>>,
    pub bytes: usize,
}

struct Table {
    answers: IndexSet<(Term, u32), FxBuildHasher>,
    complete: Option<Rc<[(Term, u32)]>>,
    waiting: Vec<Rc<Waiting>>,
    /// The oldest table that this one, or a later one that is open, waits for.
    leader: usize,
    start: Marks,
    /// The calls in `ready` below this place are an older table's business.
    ready: usize,
}

/// A call and the rest of its clause.
struct Waiting {
    table: usize,
    /// A list of the call, the head, and the variables of each place.
    values: (Term, u32),
    places: Vec<(Place, Vec<u32>)>,
    /// The table that the clause is of.
    owner: usize,
    taken: std::cell::Cell<usize>,
}

impl Tables {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn are_complete(&self) -> bool {
        self.open.is_empty()
    }
}

impl Machine {
    /// A table's clauses do not see the constraints on its call.
    pub fn tabled_call(&mut self, goal: &Value) -> Outcome<(Term, u32)> {
        let call = self.heap.export(goal)?;
        if call.1 > 0 && self.has_open_difs()? { Err(Unsettled::Pending) } else { Ok(call) }
    }

    pub fn call_tabled(&mut self, procedure: usize, goal: Value) -> Outcome {
        let (call, table) = (self.tabled_call(&goal)?, self.tables.all.len());
        self.heap.work += 8;
        if let Some(known) = self.tables.places.get(&(procedure, call.0.clone())) {
            return self.read_table(*known, goal);
        }
        let (start, ready) = (self.marks(), self.tables.ready.len());
        self.tables.bytes += 256 + bytes_of(&call.0);
        self.tables.places.insert((procedure, call.0.clone()), table);
        self.tables.all.push(Table {
            answers: IndexSet::default(),
            complete: None,
            waiting: Vec::new(),
            leader: table,
            start,
            ready,
        });
        self.tables.open.push(table);
        self.leave(Alternative::Fill { table, goal });
        let goal = self.heap.import(&call);
        self.next = then(Task::TableAnswer { table, goal: goal.clone(), met: start.met }, None);
        self.push(Task::Enter { procedure, goal, step: None });
        Ok(true)
    }

    /// A table knows nothing of constraints, so none may be left from its clauses.
    fn expect_unconstrained(&mut self, table: usize) -> Outcome<()> {
        let start = self.tables.all[table].start;
        let has_constraints = self.store.mark() != start.store && !self.store.is_solved();
        if has_constraints || (self.difs.len() > start.difs && self.has_open_difs()?) {
            return Err(Unsettled::Pending);
        }
        Ok(())
    }

    pub fn add_answer(&mut self, table: usize, goal: &Value, met: usize) -> Outcome {
        self.expect_unconstrained(table)?;
        let answer = self.heap.export(goal)?;
        self.met.confirm(&mut self.heap, met)?;
        let (bytes, table) = (64 + bytes_of(&answer.0), &mut self.tables.all[table]);
        let known = table.answers.len();
        if table.answers.insert(answer) {
            self.tables.bytes += bytes;
            self.heap.work += table.waiting.len() as u64 / 4;
            self.tables.ready.extend(table.waiting.iter().filter(|it| it.taken.get() == known).cloned());
        }
        Ok(false)
    }

    fn read_table(&mut self, table: usize, goal: Value) -> Outcome {
        let Some(answers) = self.tables.all[table].complete.clone() else {
            return self.wait(table, &goal);
        };
        let fork = (answers.len() > 1).then(|| self.new_fork());
        self.try_term(answers, 0, goal, fork)
    }

    fn wait(&mut self, table: usize, goal: &Value) -> Outcome {
        let (mut values, mut places, mut next) =
            (vec![self.heap.refer(goal.clone())], Vec::new(), self.next.clone());
        let owner = loop {
            // A commit, a negation or a collection would need answers that are not there yet.
            let frame = next.filter(|frame| !frame.commits).ok_or(Unsettled::TableCycle)?;
            match &frame.task {
                Task::Run(place) => {
                    let (place, variables, cells) = self.detach(place);
                    values.push(cells);
                    places.push((place, variables));
                }
                Task::TableAnswer { table, goal, .. } => {
                    values.insert(1, self.heap.refer(goal.clone()));
                    break *table;
                }
                _ => return Err(Unsettled::TableCycle),
            }
            next = frame.next.clone();
        };
        self.expect_unconstrained(owner)?;
        let values = self.heap.export(&Value::absolute(Term::list(values)))?;
        let tables = &mut self.tables;
        tables.bytes += 128 + bytes_of(&values.0);
        let waiting = Rc::new(Waiting { table, values, places, owner, taken: 0.into() });
        if !tables.all[table].answers.is_empty() {
            tables.ready.push(waiting.clone());
        }
        tables.all[table].waiting.push(waiting);
        // Every table opened since then is complete only when that one is.
        let leader = tables.all[table].leader;
        for open in tables.open.iter().rev() {
            if tables.all[*open].leader <= leader {
                break;
            }
            tables.all[*open].leader = leader;
        }
        Ok(false)
    }

    /// A place that can be run later, its variables, and the list of the cells that they are now.
    fn detach(&mut self, place: &Place) -> (Place, Vec<u32>, Term) {
        let goals = place.body.parts[place.at..place.end].iter().map(|part| part.term.clone());
        let rest =
            goals.rev().reduce(|rest, goal| Term::compound(Atom::COMMA, [goal, rest])).unwrap_or(Term::TRUE);
        let variables = rest.variables();
        let cells = Term::list(variables.iter().map(|variable| Term::Var(place.base + variable)));
        self.heap.work += u64::from(rest.size().min(1 << 20));
        if place.body.origin.is_some() {
            return (place.clone(), variables, cells);
        }
        // The variables of a goal that the run made are numbered like cells, which would waste most of a frame.
        let (rest, count) = rest.renumbered();
        (Place::whole(self.code.body(&rest, None), 0, 0, Lead::None), (0..count).collect(), cells)
    }

    /// The clauses of the table, or a waiting call, have run out.
    pub fn fill(&mut self, table: usize, goal: Value) -> Outcome {
        let Table { leader, ready, .. } = self.tables.all[table];
        if leader == table {
            if self.tables.ready.len() > ready {
                self.leave(Alternative::Fill { table, goal });
                return self.resume(table);
            }
            while let Some(open) = self.tables.open.pop_if(|open| *open >= table) {
                let done = &mut self.tables.all[open];
                let mut answers: Vec<_> = std::mem::take(&mut done.answers).into_iter().collect();
                answers.sort_by_cached_key(|(answer, _)| self.hints.rank(answer));
                done.complete = Some(answers.into());
                done.waiting = Vec::new();
            }
        }
        self.read_table(table, goal)
    }

    fn resume(&mut self, leader: usize) -> Outcome {
        let tables = &mut self.tables;
        let waiting = tables.ready.pop().ok_or(Unsettled::Unsupported)?;
        let answers = &tables.all[waiting.table].answers;
        let taken = waiting.taken.replace(waiting.taken.get() + 1);
        let answer = self.heap.import(answers.get_index(taken).ok_or(Unsettled::Unsupported)?);
        if taken + 1 < answers.len() {
            tables.ready.push(waiting.clone());
        }
        tables.all[waiting.owner].start = tables.all[leader].start;
        let values = self.heap.import(&waiting.values);
        let parts: Vec<Value> = values.term.items().map(|part| values.part(part)).collect();
        self.next = then(
            Task::TableAnswer { table: waiting.owner, goal: parts[1].clone(), met: self.met.len() },
            None,
        );
        for ((place, variables), saved) in waiting.places.iter().zip(&parts[2..]).rev() {
            let base = self.heap.allocate(variables.iter().max().map_or(0, |last| last + 1));
            for (variable, value) in variables.iter().zip(saved.term.items()) {
                self.heap.unify(&Term::Var(*variable), base, value, saved.base);
            }
            self.push(Task::Run(Place { base, ..place.clone() }));
        }
        self.unify(&parts[0], &answer)
    }
}
