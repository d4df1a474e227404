//! The interpreter at work for the loader, on a program that is still growing.
//!
//! A rerun refuses whatever has a state, since it must agree with a run that it has not seen. Loading has
//! no such run to agree with, so here the machine also has a database, global variables and exceptions.
//! It writes nothing: what a goal writes or changes is handed back, for each run to repeat when it starts.

mod builtins;
mod capture;
mod database;
mod exceptions;
mod reflection;
mod variable_order;

use std::mem::{swap, take};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::{Changes, Code};
use super::heap::{Cycles, Heap, Value};
use super::hints::{Hints, Lead};
use super::machine::Machine;
use super::met::Met;
use super::tables::Tables;
use super::tasks::{Place, Task};
use super::{Event, Outcome, Unsettled};
use crate::program::evaluator::{Evaluation, Evaluator, Job, LoadContext, Obstacle, State};
use crate::program::{Clause, Predicate, PredicateKey, Theory};
use crate::term::{Atom, Term};
use crate::{Notation, atom, budget};
pub use builtins::{Step, step_for};
use database::{Database, StoredSearch};
use exceptions::Catcher;
pub use variable_order::sorted;

/// The work between two looks at the deadline of the host.
const SLICE: u64 = 1 << 10;

/// What a machine that works for the loader has besides.
#[derive(Default)]
pub struct Loading {
    database: Database,
    globals: FxHashMap<Atom, (Term, u32)>,
    /// The values of `b_setval/2`, each with a cell that holds its serial number until backtracking undoes it.
    passing: FxHashMap<Atom, Vec<(Value, u32, Term)>>,
    flags: FxHashMap<Atom, Term>,
    context: Option<LoadContext>,
    state: Option<State>,
    effects: Vec<Term>,
    /// The goal that was called last, to name in a message.
    latest: Option<Value>,
    /// Why the machine has stopped, where `Unsettled` does not say enough.
    obstacle: Option<Obstacle>,
}

impl Loading {
    /// What the library's clauses call means nothing to a reader, who is told of the goal that led there.
    pub fn note_call(&mut self, goal: &Term, place: &Place) {
        if place.body.origin.as_ref().is_none_or(|origin| origin.is_loading) {
            self.latest = Some(Value { term: goal.clone(), base: place.base });
        }
    }
}

pub enum LoadingChoice {
    Clauses(StoredSearch),
    Catch(Catcher),
}

pub(crate) struct LoadingInterpreter {
    machine: Machine,
}

impl LoadingInterpreter {
    pub fn new() -> LoadingInterpreter {
        let code = code_for(Rc::new(Theory::empty(Notation::Prolog)));
        let hints = Hints::new(Rc::default(), Vec::new(), FxHashMap::default(), Default::default());
        let mut machine = Machine::new(code, Cycles::Allowed, hints, Met::default());
        machine.reads_dynamic = true;
        LoadingInterpreter { machine }
    }

    fn first_solution(&mut self, job: &Job) -> Result<Option<Term>, Obstacle> {
        let machine = &mut self.machine;
        machine.heap.allocate(job.variables);
        machine.push(Task::Answer(Value::absolute(job.template.clone())));
        let mut outcome = machine.call_goal(&Value::absolute(job.goal.clone()), &[], Lead::None);
        loop {
            if let Err(reason) = outcome {
                let obstacle = machine.obstacle(reason);
                machine.catch(obstacle)?;
            }
            if machine.heap.work >= job.most_steps || budget::is_spent() {
                return Err(Obstacle::Steps);
            }
            outcome = match machine.run(machine.heap.work + SLICE) {
                Ok(Event::Answer(answer)) => return Ok(Some(answer.term)),
                Ok(Event::Exhausted) => return Ok(None),
                Ok(Event::Paused) => Ok(true),
                Err(reason) => Err(reason),
            };
        }
    }
}

fn code_for(theory: Rc<Theory>) -> Code {
    let mut code = Code::new(theory, Changes { clauses: false, operators: false, flags: false });
    code.is_loading = true;
    code
}

impl Evaluator for LoadingInterpreter {
    fn declare(&mut self, predicate: &Predicate) {
        self.machine.loading.database.declare(predicate);
    }

    fn add_clause(&mut self, key: PredicateKey, module: Atom, clause: Clause) {
        self.machine.loading.database.add(key, module, clause, true);
    }

    fn forget_names(&mut self) {
        self.machine.code = code_for(self.machine.code.theory.clone());
        self.machine.loading.database.forget_code();
    }

    fn has_clauses(&self, key: PredicateKey) -> bool {
        self.machine.loading.database.count(key) > Some(0)
    }

    fn has_used(&self, key: PredicateKey) -> bool {
        self.machine.loading.database.is_used(key)
    }

    fn solve(&mut self, theory: &mut Theory, job: &Job) -> Evaluation {
        let machine = &mut self.machine;
        let occurs_check = theory.flags.iter().rfind(|(flag, _)| *flag == atom!("occurs_check"));
        machine.heap = Heap::new(match occurs_check.and_then(|(_, value)| value.parts()) {
            None | Some(("false", _)) => Cycles::Allowed,
            Some(("true", _)) => Cycles::Fail,
            Some(_) => Cycles::Unsettled,
        });
        (machine.bytes_at_start, machine.lasting_bytes) = (budget::allocated_bytes(), 0);
        Atom::take_kept_bytes();
        (machine.loading.context, machine.loading.state) = (Some(job.context.clone()), Some(job.state));
        // The machine has the loader's own theory for the time, so no copy has to be kept in step.
        swap(theory, machine.theory_mut());
        let outcome = self.first_solution(job);
        let machine = &mut self.machine;
        machine.tables = Tables::default();
        machine.reset();
        machine.loading.latest = None;
        machine.loading.passing.clear();
        swap(theory, machine.theory_mut());
        Evaluation { outcome, effects: take(&mut machine.loading.effects), steps: machine.heap.work }
    }
}

impl Machine {
    fn theory_mut(&mut self) -> &mut Theory {
        Rc::get_mut(&mut self.code.theory).expect("only the code keeps the theory between two steps")
    }

    pub fn retry_while_loading(&mut self, choice: LoadingChoice) -> Outcome {
        match choice {
            LoadingChoice::Clauses(search) => self.try_stored(search),
            LoadingChoice::Catch(_) => Ok(false),
        }
    }

    fn stop<T>(&mut self, obstacle: Obstacle) -> Outcome<T> {
        self.loading.obstacle = Some(obstacle);
        Err(Unsettled::Unsupported)
    }

    fn obstacle(&mut self, reason: Unsettled) -> Obstacle {
        if let Some(known) = self.loading.obstacle.take() {
            return known;
        }
        // Backtracking may have freed the variables of the last call.
        let top = self.heap.top();
        let latest = self.loading.latest.take().unwrap_or(Value::absolute(Term::TRUE));
        let is_alive = latest.term.variables().iter().all(|variable| latest.base + variable < top);
        let resolved = is_alive.then(|| self.heap.resolve(&latest).ok()).flatten();
        let goal = resolved.map_or(latest.term, |resolved| resolved.term);
        match reason {
            Unsettled::Memory => Obstacle::Memory,
            Unsettled::Budget => Obstacle::Steps,
            Unsettled::CyclicTerm => Obstacle::CyclicTerm,
            Unsettled::Error => Obstacle::Raises(goal),
            _ => Obstacle::Unsupported(goal),
        }
    }

    /// Call before using what a directive may have changed.
    fn need_state(&mut self) -> Outcome<()> {
        if self.loading.state == Some(State::Current) { Ok(()) } else { self.stop(Obstacle::State) }
    }

    /// The same, for a question that is answered as far as the directives could be run.
    fn want_state(&mut self) -> Outcome<()> {
        if self.loading.state == Some(State::Behind) { self.stop(Obstacle::State) } else { Ok(()) }
    }

    fn note_effect(&mut self, goal: Term) {
        // The loader keeps it as a directive, and every run repeats it.
        self.heap.work += 64 + u64::from(goal.size());
        self.kept += 256 + 32 * goal.size() as usize;
        self.loading.effects.push(goal.renumbered().0);
    }

    /// Unifies the value with each of the terms in turn. Their variables are new.
    fn try_each(&mut self, value: Value, terms: impl IntoIterator<Item = Term>) -> Outcome {
        let terms: Rc<[_]> = terms.into_iter().map(|term| term.renumbered()).collect();
        self.heap.work += 4 * terms.len() as u64;
        self.try_term(terms, 0, value, None)
    }
}
