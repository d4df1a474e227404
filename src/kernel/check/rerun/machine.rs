//! The state of a run, its loop, backtracking and commits.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{Body, Code};
use super::constraints::Pending;
use super::counting::Counts;
use super::free_order::Fork;
use super::heap::{Cycles, Heap, Value};
use super::hints::Hints;
use super::loading::Loading;
use super::met::Met;
use super::tables::Tables;
use super::tasks::{Alternative, Choice, Frame, Marks, Next, Task, then};
use super::{Answer, Event, Outcome, Unsettled};
use crate::check::store::Store;
use crate::term::{Atom, Term};
use crate::{arithmetic, budget};

/// A run holds no more than this, and no more than it leaves of the check's own limit.
const MOST_BYTES: usize = 512 << 20;

/// Where a run may have gone another way than the engine's, and still be a run of the program.
#[derive(Clone, Copy, Default)]
pub struct Latitude {
    /// A commit or a collection has depended on a free order.
    pub order: bool,
    /// The engine may have known more, or less, of a constrained unknown.
    pub propagation: bool,
    /// Something other than logic was used, so a more general call might not succeed.
    pub beyond_logic: bool,
}

pub struct Machine {
    pub code: Code,
    pub heap: Heap,
    pub store: Store,
    pub next: Next,
    pub choices: Vec<Choice>,
    pub has_failed: bool,
    pub latitude: Latitude,
    pub hints: Hints,
    pub met: Met,
    pub tables: Tables,
    pub counts: Counts,
    pub loading: Loading,

    /// The search of the store that the run is waiting for.
    pub pending: Option<Pending>,
    /// The cell of each unknown of the store.
    pub cells: Vec<u32>,
    /// How many times the store has been seen solved.
    pub solved: u64,
    /// The `dif` goals that were undecided when they were called.
    pub difs: Vec<Value>,
    /// For a cell, the places of the `difs` that binding it might make false, and perhaps of others.
    pub watchers: FxHashMap<u32, FxHashSet<usize>>,
    /// The free choices on the way here, and how many there have been in all.
    pub path: Vec<Fork>,
    pub forks: u64,
    /// The bytes of the terms that builtins made on the way here, and of those that outlive backtracking.
    pub held: usize,
    pub kept: usize,
    /// Those of the derived facts and of new atoms, which outlive the run.
    pub lasting_bytes: usize,

    pub is_following: bool,
    pub reads_dynamic: bool,
    pub has_read_dynamic: bool,
    pub has_derived: bool,
    /// The proof shows which answers come first, where the order is free.
    pub wants_order: bool,
    pub wants_optima: bool,
    /// The first answer rests on a labeling's best solution, and one with this value beats all that the proof shows.
    pub outdone: Option<i64>,
    /// The proof's tuples that some labeling had for its best. A goal has one step, whatever other derivations it
    /// has, so these may be all that the proof shows of a later labeling.
    pub shown_optima: FxHashSet<Vec<i64>>,
    /// For a forward rule: the rank of each conjunct's solution, and the other derived predicates read.
    pub ranks: Vec<u64>,
    pub reads: FxHashSet<usize>,
    /// For a run that follows the proof: the answer of a tabled call at a step, and the firings confirmed.
    pub remembered: FxHashMap<(usize, Term), (Term, u32)>,
    pub fired: FxHashSet<usize>,
    pub rule_bodies: FxHashMap<u32, Rc<Body>>,

    pub answer: Option<Answer>,
    pub bytes_at_start: usize,
}

impl Machine {
    pub fn new(code: Code, cycles: Cycles, hints: Hints, met: Met) -> Machine {
        Machine {
            has_derived: code.theory.strata.iter().all(Vec::is_empty),
            code,
            heap: Heap::new(cycles),
            store: Store::default(),
            next: None,
            choices: Vec::new(),
            has_failed: false,
            latitude: Latitude::default(),
            hints,
            met,
            tables: Tables::default(),
            counts: Counts::default(),
            loading: Loading::default(),
            pending: None,
            cells: Vec::new(),
            solved: 0,
            difs: Vec::new(),
            watchers: FxHashMap::default(),
            path: Vec::new(),
            forks: 0,
            held: 0,
            kept: 0,
            lasting_bytes: 0,
            is_following: false,
            reads_dynamic: false,
            has_read_dynamic: false,
            wants_order: false,
            wants_optima: false,
            outdone: None,
            shown_optima: FxHashSet::default(),
            ranks: Vec::new(),
            reads: FxHashSet::default(),
            remembered: FxHashMap::default(),
            fired: FxHashSet::default(),
            rule_bodies: FxHashMap::default(),
            answer: None,
            bytes_at_start: budget::allocated_bytes(),
        }
    }

    /// Forgets the last run, but for complete tables that any run would fill alike.
    pub fn reset(&mut self) {
        (self.next, self.pending, self.heap.fault, self.has_failed) = (None, None, None, false);
        self.choices.clear();
        (self.is_following, self.outdone) = (false, None);
        self.watchers = FxHashMap::default();
        self.store = Store::default();
        self.restore(Marks::default());
        (self.counts, self.kept, self.hints.focus) = (Counts::default(), 0, None);
        let Latitude { order, propagation, beyond_logic } = self.latitude;
        let may_differ = order || propagation || std::mem::take(&mut self.has_read_dynamic);
        if may_differ || !self.has_derived || !self.tables.are_complete() {
            self.tables = Tables::default();
        }
        self.latitude =
            Latitude { beyond_logic: beyond_logic && !self.tables.is_empty(), ..Latitude::default() };
    }

    /// Runs until the next answer, or until the work done reaches `end`.
    pub fn run(&mut self, end: u64) -> Outcome<Event> {
        while self.heap.work < end {
            self.heap.work += 2;
            let holds = if let Some(pending) = self.pending.take() {
                self.search(pending)?
            } else if self.has_failed {
                let Some(choice) = self.choices.pop() else { return Ok(Event::Exhausted) };
                self.retry(choice)?
            } else {
                let frame = self.next.take().ok_or(Unsettled::Unsupported)?;
                self.next.clone_from(&frame.next);
                self.perform(&frame.task)?
            };
            self.has_failed = !holds;
            self.keep_within_bounds()?;
            if let Some(answer) = self.answer.take() {
                return Ok(Event::Answer(answer));
            }
        }
        Ok(Event::Paused)
    }

    fn keep_within_bounds(&mut self) -> Outcome<()> {
        self.heap.work += arithmetic::take_work() as u64 / 16
            + self.store.take_work()
            + std::mem::take(&mut self.code.work);
        self.heap.work += self.heap.hops.take() / 16;
        self.lasting_bytes += Atom::take_kept_bytes();
        let frames = self.next.as_ref().map_or(0, |frame| frame.depth as usize);
        let counted = self.heap.bytes()
            + self.store.bytes()
            + self.tables.bytes
            + self.lasting_bytes
            + (self.choices.len() + self.met.len()) * size_of::<Choice>()
            + frames * size_of::<Frame>();
        let measured = budget::allocated_bytes().saturating_sub(self.bytes_at_start);
        if measured.max(counted.saturating_add(self.held).saturating_add(self.kept)) > MOST_BYTES
            || measured > budget::room() / 2
        {
            return Err(Unsettled::Memory);
        }
        self.heap.fault.map_or(Ok(()), Err)
    }

    fn perform(&mut self, task: &Task) -> Outcome {
        match task {
            Task::Run(place) => return self.run_parts(place),
            Task::Enter { procedure, goal, step } => return self.enter(*procedure, goal, *step),
            Task::Fail => return Ok(false),
            Task::Commit(height) => self.commit(*height),
            Task::SoftCommit(height) => {
                let choice = &mut self.choices[*height];
                let since = choice.marks.store;
                if !matches!(
                    std::mem::replace(&mut choice.alternative, Alternative::Dropped),
                    Alternative::Dropped
                ) || !self.store.is_solved()
                {
                    self.owe(since);
                }
            }
            Task::Refute(height) => {
                // Whether a goal has any answer does not depend on their order.
                let order = self.latitude.order;
                self.commit(*height);
                self.latitude.order = order;
                return Ok(false);
            }
            Task::Denied(goal) => self.met.note_denial(goal),
            Task::Collect(collection) => return self.collect(collection),
            Task::TableAnswer { table, goal, met } => return self.add_answer(*table, goal, *met),
            Task::Answer(template) => return self.reach_answer(template),
            Task::Agree(goal, shown) => return Ok(self.heap.may_become(goal, shown)),
            Task::Remember { step, call, goal, height } => return self.remember(*step, call, goal, *height),
            Task::Fired { step, rule, base, height } => {
                return self.confirm_firing(*step, rule, *base, *height);
            }
            Task::Look { slot, procedure, goal, window } => {
                return self.look(*slot, *procedure, goal, window);
            }
            Task::StartRank(slot) => self.ranks[*slot] = 0,
            Task::Rank(slot) => self.ranks[*slot] += 1,
        }
        Ok(true)
    }

    fn retry(&mut self, choice: Choice) -> Outcome {
        self.restore(choice.marks);
        self.next = choice.next;
        match choice.alternative {
            Alternative::Continue => Ok(true),
            Alternative::Dropped => Ok(false),
            Alternative::Unsettled(reason) => Err(reason),
            Alternative::Clauses(search) => self.try_clause(search),
            Alternative::Solutions(solutions) => self.try_solution(solutions),
            Alternative::Labeling { labeling, before, fork } => {
                self.pending = Some(Pending::Labeling { labeling, before, fork });
                Ok(true)
            }
            Alternative::Collected(collection) => self.conclude_collection(&collection),
            Alternative::Fill { table, goal } => self.fill(table, goal),
            Alternative::Terms { terms, at, goal, fork } => self.try_term(terms, at, goal, fork),
            Alternative::Owed { since, solved } => self.pay(since, solved),
            Alternative::Loading(choice) => self.retry_while_loading(*choice),
        }
    }

    pub fn push(&mut self, task: Task) {
        self.next = then(task, self.next.take());
    }

    pub fn marks(&self) -> Marks {
        let (heap, store) = (self.heap.mark(), self.store.mark());
        Marks {
            heap,
            store,
            met: self.met.len(),
            difs: self.difs.len(),
            path: self.path.len(),
            held: self.held,
        }
    }

    pub fn restore(&mut self, marks: Marks) {
        self.heap.undo(marks.heap);
        self.store.undo(marks.store);
        self.met.truncate(marks.met);
        self.difs.truncate(marks.difs);
        self.path.truncate(marks.path);
        self.held = marks.held;
    }

    /// Leaves a choice that goes on with the same tasks.
    pub fn leave(&mut self, alternative: Alternative) {
        self.leave_with(alternative, self.next.clone());
    }

    pub fn leave_with(&mut self, alternative: Alternative, next: Next) {
        self.choices.push(Choice { alternative, next, marks: self.marks() });
    }

    pub fn has_open_choice(&self) -> bool {
        self.has_open_choice_below(self.choices.len())
    }

    pub fn has_open_choice_below(&self, height: usize) -> bool {
        let mut choices = self.choices.iter().take(height);
        choices.any(|it| !matches!(it.alternative, Alternative::Dropped | Alternative::Owed { .. }))
    }

    pub fn may_commit(&self) -> bool {
        self.next.as_ref().is_some_and(|frame| frame.commits)
    }

    pub fn commit(&mut self, height: usize) {
        let Some(oldest) = self.choices.get(height) else { return };
        self.latitude.order |= self.path.len() > oldest.marks.path;
        let since = match oldest.alternative {
            Alternative::Labeling { before: since, .. } | Alternative::Owed { since, .. } => since,
            _ => oldest.marks.store,
        };
        self.choices.truncate(height);
        self.owe(since);
    }

    pub fn new_fork(&mut self) -> Fork {
        self.forks += 1;
        Fork { choice: self.forks, taken: 0 }
    }

    pub fn try_term(
        &mut self,
        terms: Rc<[(Term, u32)]>,
        at: usize,
        goal: Value,
        fork: Option<Fork>,
    ) -> Outcome {
        let Some(term) = terms.get(at).cloned() else { return Ok(false) };
        // The last of a free order might have come first, so a commit to it still drops a choice.
        if at + 1 < terms.len() || fork.is_some() {
            self.leave(Alternative::Terms { terms, at: at + 1, goal: goal.clone(), fork });
        }
        self.path.extend(fork.map(|fork| Fork { taken: at as u64, ..fork }));
        let value = self.heap.import(&term);
        self.unify(&goal, &value)
    }

    pub fn unify(&mut self, left: &Value, right: &Value) -> Outcome {
        self.unify_terms(&left.term, left.base, &right.term, right.base)
    }

    /// Unifies, and lets the constraints on what was bound have their say.
    pub fn unify_terms(&mut self, left: &Term, left_base: u32, right: &Term, right_base: u32) -> Outcome {
        let before = self.heap.mark();
        Ok(self.heap.unify(left, left_base, right, right_base)
            && (self.heap.woken.is_empty() || self.wake()?)
            && (self.difs.is_empty() || self.difs_may_hold(before)?))
    }
}

/// About what a term that was just made takes. A ground one may be shared, and is left to the measure.
pub fn bytes_of(term: &Term) -> usize {
    match term {
        Term::Str(text) => text.len(),
        Term::Compound(node) => 32 * node.size().min(1 << 10) as usize,
        _ => 0,
    }
}
