//! Between the machine and its store of integer constraints.
//!
//! How much the engine's propagation knows is not fixed. So a run goes on only where that makes no
//! difference, or searches the store for what every propagation must agree with.

use std::cell::RefCell;
use std::rc::Rc;

use super::collections::Collection;
use super::free_order::Fork;
use super::heap::{Attribute, Value, weight};
use super::machine::Machine;
use super::met::Best;
use super::tasks::{Alternative, Task};
use super::{Answer, Outcome, Unsettled};
use crate::check::store::{Found, Labeling, Mark, Probe, Progress, Unknown};
use crate::program::Goal;
use crate::term::Term;

/// The work that a search does at a time. It is fixed, so that the size of the slices changes nothing.
const TURN: u64 = 2048;

pub enum Pending {
    Labeling {
        labeling: Box<Labeling>,
        before: Mark,
        fork: Option<Fork>,
    },
    /// Whether the store can be solved, with only one value for each of the `cells`.
    Probe {
        probe: Box<Probe>,
        cells: Vec<u32>,
        purpose: Purpose,
    },
}

pub enum Purpose {
    /// For a commit that took it for granted.
    Debt,
    Item(Rc<RefCell<Collection>>),
    Answer(Value),
}

impl Machine {
    pub fn is_surely_unbound(&self, attribute: Attribute) -> bool {
        match attribute {
            Attribute::Plain => true,
            Attribute::Integer(unknown) => self.store.plain_domain(unknown).is_some(),
            Attribute::Unknowns => false,
        }
    }

    /// The value as the store reads it. Each of its variables becomes an unknown.
    fn for_store(&mut self, value: &Value) -> Outcome<Term> {
        let (term, mut has_list) = (self.heap.resolve(value)?.term, false);
        term.walk(|part| {
            self.heap.work += 1 + if part.args().is_empty() { weight(part) } else { 0 };
            true
        });
        let before = self.heap.mark();
        let term = term.substitute(|cell| {
            Term::Var(match self.heap.unbound(&Term::Var(cell), 0) {
                Some((_, Attribute::Integer(unknown))) => unknown,
                Some((_, Attribute::Plain)) => self.constrain(cell),
                _ => {
                    has_list = true;
                    0
                }
            })
        });
        // A `dif` on one of them now is unsettled.
        self.difs_may_hold(before)?;
        if has_list { Err(Unsettled::Propagation) } else { Ok(term) }
    }

    fn constrain(&mut self, cell: u32) -> Unknown {
        let unknown = self.store.unknown();
        self.cells.resize(self.cells.len().max(unknown as usize + 1), 0);
        self.cells[unknown as usize] = cell;
        self.heap.set_attribute(cell, Attribute::Integer(unknown));
        unknown
    }

    pub fn post(&mut self, constraint: &Value) -> Outcome {
        let constraint = self.for_store(constraint)?;
        let (name, arguments) = constraint.parts().ok_or(Unsettled::Error)?;
        Ok(self.store.post(name, arguments)? && self.bind_known()?)
    }

    /// Tells the store what unification has bound.
    pub fn wake(&mut self) -> Outcome {
        for (attribute, value) in std::mem::take(&mut self.heap.woken) {
            let Attribute::Integer(unknown) = attribute else { return Err(Unsettled::Propagation) };
            let holds = match self.heap.unbound(&value.term, value.base) {
                Some((_, Attribute::Integer(other))) => self.store.merge(unknown, other)?,
                Some(_) => return Err(Unsettled::Propagation),
                None => self.store.assign(unknown, self.heap.follow(&value.term, value.base).0)?,
            };
            if !holds {
                return Ok(false);
            }
        }
        self.bind_known()
    }

    fn bind_known(&mut self) -> Outcome {
        let before = self.heap.mark();
        while let Some((unknown, value)) = self.store.take_known() {
            if !self.heap.unify(&Term::Var(self.cells[unknown as usize]), 0, &value, 0) {
                return Ok(false);
            }
            // The store need not be told what it said itself.
            self.heap.woken.clear();
        }
        self.solved += u64::from(self.store.is_solved());
        Ok(self.difs.is_empty() || self.difs_may_hold(before)?)
    }

    /// `term_variables/2`, where the engine may have bound some of them.
    pub fn list_unknowns(&mut self, goal: &Term) -> Outcome {
        let [term, result] = goal.args() else { return Err(Unsettled::Unsupported) };
        let cell = self.heap.allocate(2);
        self.heap.set_attribute(cell, Attribute::Unknowns);
        let unknowns = Term::list(term.variables().into_iter().map(Term::Var));
        Ok(self.unify_terms(&Term::Var(cell + 1), 0, &unknowns, 0)?
            && self.unify_terms(result, 0, &Term::Var(cell), 0)?)
    }

    pub fn labeled_items(&self, items: &Value) -> Value {
        match self.heap.unbound(&items.term, items.base) {
            Some((cell, Attribute::Unknowns)) => Value::absolute(Term::Var(cell + 1)),
            _ => items.clone(),
        }
    }

    pub fn start_labeling(&mut self, goal: &Value) -> Outcome {
        let before = self.store.mark();
        let options = self.for_store(&goal.argument(0))?;
        let items = self.for_store(&self.labeled_items(&goal.argument(1)))?;
        let is_order_wanted = (self.may_commit() || self.wants_order) && !items.is_ground();
        let hints = if is_order_wanted {
            self.hints.tuples(&self.code.theory, items.items().count())
        } else {
            Vec::new()
        };
        self.heap.work += hints.len() as u64;
        let mut labeling =
            Box::new(Labeling::new(&mut self.store, &options, &items, &hints, &self.hints.records)?);
        if !labeling.is_decisive(&mut self.store, &[]) {
            self.latitude.propagation = true;
            // The engine may commit to a tuple that cannot be completed, or count it.
            let may_be_kept =
                (self.may_commit() || self.counts.has_any()) && !self.is_decided_at_once(&labeling)?;
            if may_be_kept && !labeling.weaken(&self.store) {
                return Err(Unsettled::Propagation);
            }
        }
        let fork = labeling.is_free().then(|| self.new_fork());
        self.pending = Some(Pending::Labeling { labeling, before, fork });
        Ok(true)
    }

    /// Whether the next goals label so much more that a tuple which cannot be completed gets no further.
    fn is_decided_at_once(&mut self, labeling: &Labeling) -> Outcome {
        let Some(Task::Run(place)) = self.next.as_ref().map(|frame| frame.task.clone()) else {
            return Ok(false);
        };
        let mut later = Vec::new();
        for part in &place.body.parts[place.at..place.end] {
            let Goal::Predicate { key, goal } = &part.goal else { break };
            let (Some(("label", [items]) | ("labeling", [_, items])), "clpfd") =
                (goal.parts(), key.module.name())
            else {
                break;
            };
            let items =
                self.heap.resolve(&self.labeled_items(&Value { term: items.clone(), base: place.base }))?;
            let unknown = |(_, attribute)| {
                if let Attribute::Integer(unknown) = attribute { Some(unknown) } else { None }
            };
            later.extend(items.attributed.into_iter().filter_map(unknown));
        }
        Ok(!later.is_empty() && labeling.is_decisive(&mut self.store, &later))
    }

    pub fn search(&mut self, mut pending: Pending) -> Outcome {
        let found = match &mut pending {
            Pending::Labeling { labeling, .. } => {
                let progress = labeling.next(&mut self.store, TURN)?;
                if let Some(value) =
                    labeling.take_outdone(&self.shown_optima).filter(|_| self.must_show_best())
                {
                    self.outdone = Some(value);
                }
                match progress {
                    Progress::Paused => None,
                    Progress::Done(found) => Some(if found { Found::Several } else { Found::Nothing }),
                }
            }
            Pending::Probe { probe, .. } => {
                match probe.advance(&mut self.store, TURN).map_err(|_| Unsettled::Pending)? {
                    Progress::Paused => None,
                    Progress::Done(found) => Some(found),
                }
            }
        };
        match (pending, found) {
            (pending, None) => {
                self.pending = Some(pending);
                Ok(true)
            }
            (Pending::Labeling { .. }, Some(Found::Nothing)) => Ok(false),
            (Pending::Labeling { labeling, before, fork }, Some(_)) => {
                // Only solutions that tie on every objective may change places.
                let fork = fork.map(|fork| {
                    if labeling.ties() { Fork { taken: fork.taken + 1, ..fork } } else { self.new_fork() }
                });
                let best = labeling.best().map(|(is_min, value)| Best {
                    is_min,
                    value,
                    is_overall: !self.has_open_choice(),
                });
                if best.is_some() {
                    self.shown_optima.extend(labeling.tied_hints());
                }
                self.leave(Alternative::Labeling { labeling, before, fork });
                self.path.extend(fork);
                best.into_iter().for_each(|best| self.met.note_best(best));
                self.latitude.propagation |= !self.store.is_solved();
                self.bind_known()
            }
            (Pending::Probe { cells, purpose, .. }, Some(found)) => self.use_probe(&cells, purpose, found),
        }
    }

    /// Whether, in any order, the question's first answer rests on a best solution of the labeling under way.
    fn must_show_best(&self) -> bool {
        let is_as_any_run = !self.latitude.order && !self.latitude.propagation && self.path.is_empty();
        if !self.wants_optima || !is_as_any_run || !self.difs.is_empty() || !self.hints.gives_all_tuples() {
            return false;
        }
        let (mut next, mut kept) = (&self.next, None);
        while let Some(frame) = next {
            match &frame.task {
                Task::Answer(_) => return true,
                Task::Commit(height) => kept = Some(*height),
                Task::Run(place) => match &place.body.parts[place.at..place.end] {
                    [first, rest @ ..] if matches!(first.goal, Goal::Cut) => {
                        kept = Some(place.cut);
                        if !rest.is_empty() {
                            break;
                        }
                    }
                    _ => break,
                },
                _ => break,
            }
            next = &frame.next;
        }
        kept.is_some_and(|height| !self.has_open_choice_below(height))
    }

    fn use_probe(&mut self, cells: &[u32], purpose: Purpose, found: Found) -> Outcome {
        self.latitude.propagation |= !cells.is_empty();
        match (purpose, found) {
            (Purpose::Debt, Found::One(_)) => Ok(false),
            (Purpose::Item(collection), Found::One(_)) => self.add_item(&collection),
            (Purpose::Debt | Purpose::Item(_), _) => Err(Unsettled::Propagation),
            (Purpose::Answer(template), Found::One(values)) => {
                let cells = Term::list(cells.iter().copied().map(Term::Var));
                Ok(self.unify_terms(&cells, 0, &Term::list(values), 0)?
                    && self.give_answer(&template, true)?)
            }
            // A run gives such an answer with its constraints, unless propagation happens to refute them.
            (Purpose::Answer(template), _) => self.give_answer(&template, false),
        }
    }

    /// Goes on only when a search has shown what the constraints posted `since` allow of the `unknowns`.
    pub fn probe(&mut self, since: Mark, unknowns: &[(u32, Unknown)], purpose: Purpose) -> Outcome {
        let (cells, shown): (Vec<u32>, Vec<Unknown>) = unknowns.iter().copied().unzip();
        let probe = Box::new(Probe::new(&mut self.store, since, &shown));
        self.pending = Some(Pending::Probe { probe, cells, purpose });
        Ok(true)
    }

    pub fn reach_answer(&mut self, template: &Value) -> Outcome {
        if self.store.mark() == Mark::default() {
            return self.give_answer(template, true);
        }
        let unknown = |(cell, attribute)| match attribute {
            Attribute::Integer(unknown) => Ok((cell, unknown)),
            _ => Err(Unsettled::Propagation),
        };
        let attributed = self.heap.resolve(template)?.attributed;
        let mut unknowns = attributed.into_iter().map(unknown).collect::<Outcome<Vec<_>>>()?;
        if unknowns.is_empty() && self.store.is_solved() {
            return self.give_answer(template, true);
        }
        unknowns.sort_unstable();
        unknowns.dedup();
        self.probe(Mark::default(), &unknowns, Purpose::Answer(template.clone()))
    }

    fn give_answer(&mut self, template: &Value, is_definite: bool) -> Outcome {
        self.solved += u64::from(is_definite);
        let is_definite = is_definite && !self.has_open_difs()?;
        if is_definite {
            self.met.confirm(&mut self.heap, 0)?;
        }
        let term = self.heap.resolve(template)?.term.renumbered().0;
        let optima = if self.wants_optima { self.met.optima() } else { Vec::new() };
        self.answer = Some(Answer { term, is_definite, forks: self.path.clone(), optima });
        Ok(false)
    }

    /// A commit after constraints is right if they can be met: no propagation would then have failed first.
    pub fn owe(&mut self, since: Mark) {
        if self.store.mark() != since && !self.store.is_solved() {
            self.leave_with(Alternative::Owed { since, solved: self.solved }, None);
        }
    }

    pub fn pay(&mut self, since: Mark, solved: u64) -> Outcome {
        if self.solved > solved {
            return Ok(false);
        }
        self.probe(since, &[], Purpose::Debt)
    }
}
