//! `labeling/2`: each solution once, the best first.
//!
//! Branch and bound finds the best value of an objective. That value is then held while the next objective
//! is optimised, or the solutions are listed. After those, the search is repeated for worse values.

mod options;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub use options::Options;

use super::decisive::decide_all;
use super::domain::{BEYOND, Domain};
use super::domains::{Domains, Narrowed, Stop};
use super::network::{Mark, Network};
use super::part::Part;
use super::post::Poster;
use super::rules::Constraint;
use super::search::{Search, Selection};
use super::{Progress, Store, Unknown};
use crate::check::builtins::{Answer, Doubt, list};
use crate::term::Term;

/// How long one of two racing searches runs before the other has its turn.
const TURN: u64 = 1 << 14;

/// A value for each item.
type Tuple = Vec<i64>;

#[derive(Clone, Copy)]
struct Objective {
    unknown: Unknown,
    is_min: bool,
}

impl Objective {
    /// The values that are better than this one, or else those that are worse.
    fn past(self, value: i64, better: bool) -> Domain {
        if better == self.is_min {
            Domain::between(-BEYOND, value - 1)
        } else {
            Domain::between(value + 1, BEYOND)
        }
    }

    /// The engine raises if the items do not decide it.
    fn value(self, domains: &Domains) -> Answer<i64> {
        domains[self.unknown].value().ok_or(Doubt::Undecided)
    }
}

enum Phase {
    /// Narrowing before any choice.
    Starting,
    /// Narrowing with the items at the values of the last untested hint.
    Testing(Mark),
    /// No order of search suits every model, so the program's races against dom/wdeg. They share their bound.
    Optimising {
        racers: Vec<Search>,
        turn: (usize, u64),
        best: Option<i64>,
    },
    /// The hints from this place on, then the rest.
    Listing(usize, Box<Search>),
    Finished,
}

pub struct Labeling {
    /// The open items in the store, and the store's state before they have values.
    items: Vec<Unknown>,
    base: Mark,
    /// The copy that each search starts from.
    root: Part,
    selection: Selection,
    descending: bool,
    objectives: Vec<Objective>,
    /// The values at which the first objectives are held.
    held: Vec<i64>,
    /// In reverse order.
    untested: Vec<Tuple>,
    /// Those that narrowing does not refute, with their values of the objectives.
    hints: IndexMap<Tuple, Vec<i64>, FxBuildHasher>,
    phase: Phase,
    given: u64,
    /// The values of the objectives in the last solution, and whether they were those of the one before.
    last_held: Vec<i64>,
    ties: bool,
}

impl Labeling {
    /// Hints are lists of values for `items`. If the order is free, those that are solutions come first among
    /// their equals. In any case they give branch and bound its first bound.
    pub fn new(store: &mut Store, options: &Term, items: &Term, hints: &[Term]) -> Answer<Labeling> {
        let (read, terms) = (Options::read(options)?, list(items)?);
        let (mut unknowns, mut aims) = (Vec::new(), Vec::new());
        let is_possible = store.change(|network| {
            Poster::run(network, |poster| {
                poster.admit(&[options.clone(), items.clone()])?;
                unknowns = terms.iter().map(|item| poster.plain(item)).collect::<Answer<_>>()?;
                aims = read.objectives.iter().map(|aim| poster.expression(aim.0)).collect::<Answer<_>>()?;
                Ok(())
            })
        })?;
        if !is_possible {
            (unknowns, aims) = (Vec::new(), Vec::new());
        }
        let domains = &store.network.domains;
        let untested = hints.iter().rev().filter_map(|hint| open_values(hint, &unknowns, domains)).collect();
        let ticks = 2 * hints.len() * unknowns.len();
        unknowns.retain(|&unknown| !domains.is_known(unknown));
        let mut root = Part::around(&store.network, &[&unknowns[..], &aims].concat(), []);
        let aims = root.items.split_off(unknowns.len()).into_iter().zip(&read.objectives);
        store.pay_for(&mut root.network);
        store.network.domains.charge(ticks);
        store.network.domains.held += root.network.bytes() * if read.objectives.is_empty() { 1 } else { 3 };
        store.network.afford()?;
        let mut labeling = Labeling {
            items: unknowns,
            base: store.mark(),
            root,
            selection: read.selection,
            descending: read.descending,
            objectives: aims.map(|(unknown, &(_, is_min))| Objective { unknown, is_min }).collect(),
            held: Vec::new(),
            untested,
            hints: IndexMap::default(),
            phase: if is_possible { Phase::Starting } else { Phase::Finished },
            given: 0,
            last_held: Vec::new(),
            ties: false,
        };
        if !labeling.is_free() && labeling.objectives.is_empty() {
            labeling.untested.clear();
        }
        Ok(labeling)
    }

    /// Whether each tuple, with values for `later`, decides all the constraints around it. If not, the engine
    /// may give more tuples.
    pub fn is_decisive(&self, store: &mut Store, later: &[Unknown]) -> bool {
        let (is_decisive, ticks) =
            decide_all(&store.network, &[&self.items, later].concat(), &self.root.constraints);
        store.network.domains.charge(ticks);
        is_decisive
    }

    /// Before the first solution: gives every tuple that the engine might, by narrowing no more than it surely
    /// does. False if they would be too many, or would have to be ordered by an objective.
    pub fn weaken(&mut self, store: &Store) -> bool {
        const MOST_TUPLES: u64 = 1 << 20;
        let domains = self.items.iter().map(|item| &store.network.domains[*item]);
        let tuples = domains
            .map(|it| it.is_finite().then(|| it.size()))
            .try_fold(1, |all: u64, size| all.checked_mul(size?));
        self.root = Part::alone(&store.network, &self.items);
        self.objectives.is_empty() && tuples.is_some_and(|tuples| tuples <= MOST_TUPLES)
    }

    /// Whether the manual leaves the order open. `auto` does not even promise `up` or `down`.
    pub fn is_free(&self) -> bool {
        match self.selection {
            Selection::Leftmost => false,
            Selection::Weighted => !self.items.is_empty(),
            _ => self.items.len() > 1,
        }
    }

    /// Whether the last solution has the same values of the objectives as the one before it.
    pub fn ties(&self) -> bool {
        self.ties
    }

    /// After the first solution only: whether the first objective is to be least, and its value.
    pub fn best(&self) -> Option<(bool, Term)> {
        (self.given == 1).then_some((self.objectives.first()?.is_min, Term::Int(*self.held.first()?)))
    }

    /// Puts the next solution in the store, in place of the last. An item without a finite domain is a doubt.
    pub fn next(&mut self, store: &mut Store, fuel: u64) -> Answer<Progress<bool>> {
        if store.mark() != self.base {
            store.undo(self.base);
        }
        store.spend(fuel, |store, ticks| {
            let found = self.step(store, ticks);
            store.pay_for(&mut self.root.network);
            let Some(tuple) = found? else {
                return Ok(if let Phase::Finished = self.phase {
                    Progress::Done(false)
                } else {
                    Progress::Paused
                });
            };
            if !store.change(|network| fix_all(network, &self.items, &tuple))? {
                return Ok(Progress::Paused);
            }
            self.given += 1;
            self.ties = self.last_held == self.held;
            self.last_held.clone_from(&self.held);
            Ok(Progress::Done(true))
        })
    }

    fn step(&mut self, store: &mut Store, ticks: u64) -> Answer<Option<Tuple>> {
        let is_free = self.is_free();
        match &mut self.phase {
            Phase::Starting | Phase::Testing(_) => match self.root.network.narrow(ticks) {
                Ok(Progress::Paused) => {}
                Err(Stop::Doubt(doubt)) => return Err(doubt),
                narrowed => self.after_narrowing(narrowed.is_ok())?,
            },
            Phase::Optimising { racers, turn: (place, spent), best } => {
                let (objective, racer) = (self.objectives[self.held.len()], &mut racers[*place]);
                racer.bound = best.map(|best| (objective.unknown, objective.past(best, true)));
                let progress = racer.advance(ticks.min(TURN));
                *spent += racer.network.domains.ticks;
                store.pay_for(&mut racer.network);
                match (progress?, *best) {
                    (Progress::Paused, _) => {}
                    (Progress::Done(true), _) => {
                        let value = objective.value(&racer.network.domains)?;
                        if racer.bound.as_ref().is_none_or(|(_, better)| better.contains(value)) {
                            *best = Some(value);
                        }
                    }
                    (Progress::Done(false), best) => {
                        self.held.extend(best);
                        if best.is_some() {
                            self.begin(None)
                        } else {
                            self.go_on_to_worse()
                        }
                        return Ok(None);
                    }
                }
                if *spent >= TURN {
                    (*place, *spent) = ((*place + 1) % racers.len(), 0);
                }
            }
            Phase::Listing(next, _) if is_free && let Some((hint, values)) = self.hints.get_index(*next) => {
                *next += 1;
                return Ok((*values == self.held).then(|| hint.clone()));
            }
            Phase::Listing(_, search) => {
                let progress = search.advance(ticks);
                store.pay_for(&mut search.network);
                match progress? {
                    Progress::Paused => {}
                    Progress::Done(false) => self.go_on_to_worse(),
                    Progress::Done(true) => {
                        let tuple: Tuple =
                            search.items.iter().map(|&item| search.network.domains[item].low).collect();
                        return Ok((!is_free || !self.hints.contains_key(&tuple)).then_some(tuple));
                    }
                }
            }
            Phase::Finished => {}
        }
        Ok(None)
    }

    /// Takes note of narrowing at the root or under a hint, and goes on to the next hint or the search.
    fn after_narrowing(&mut self, is_consistent: bool) -> Answer<()> {
        let Part { network, items, .. } = &mut self.root;
        if let Phase::Testing(root) = self.phase {
            if let Some(hint) = self.untested.pop().filter(|_| is_consistent) {
                let values = self.objectives.iter().map(|objective| objective.value(&network.domains));
                self.hints.insert(hint, values.collect::<Answer<_>>()?);
            }
            network.undo(root);
        } else if !is_consistent {
            self.phase = Phase::Finished;
            return Ok(());
        } else if !items.iter().all(|&item| network.domains[item].is_finite()) {
            return Err(Doubt::Undecided);
        }
        let Some(hint) = self.untested.last() else {
            self.begin(None);
            return Ok(());
        };
        self.phase = Phase::Testing(network.mark());
        network.domains.floor = Some(network.domains.trail.len());
        if fix_all(network, items, hint).is_err() {
            network.add(Constraint::contradiction());
        }
        Ok(())
    }

    fn go_on_to_worse(&mut self) {
        match self.held.pop() {
            Some(value) => self.begin(Some(value)),
            None => self.phase = Phase::Finished,
        }
    }

    /// Starts a search with the held values, and with the next objective worse than a value.
    fn begin(&mut self, worse_than: Option<i64>) {
        let mut limits: Vec<Domain> = self.held.iter().map(|&value| Domain::single(value)).collect();
        let Some(&objective) = self.objectives.get(self.held.len()) else {
            let selection = if self.is_free() { Selection::Weighted } else { Selection::Leftmost };
            self.phase = Phase::Listing(0, Box::new(self.search(&limits, selection)));
            return;
        };
        let mut allowed = worse_than.map_or(Domain::ALL, |value| objective.past(value, false));
        let mut best = None;
        for values in self.hints.values().filter(|values| values.starts_with(&self.held)) {
            let value = values[self.held.len()];
            if allowed.contains(value) {
                (best, allowed) = (Some(value), allowed.intersection(&objective.past(value, true)));
            }
        }
        self.root.network.domains.charge(self.hints.len());
        limits.push(allowed);
        let mut racers = vec![self.search(&limits, self.selection)];
        if self.selection != Selection::Weighted {
            racers.push(self.search(&limits, Selection::Weighted));
        }
        self.phase = Phase::Optimising { racers, turn: (0, 0), best };
    }

    /// The first objectives are kept within the limits.
    fn search(&mut self, limits: &[Domain], selection: Selection) -> Search {
        let root = &mut self.root.network;
        // Without an objective there is no other search.
        let mut network = if self.objectives.is_empty() { std::mem::take(root) } else { root.clone() };
        network.domains.charge(root.bytes() / 16);
        for (objective, allowed) in self.objectives.iter().zip(limits) {
            if network.domains.restrict(objective.unknown, allowed).is_err() {
                network.add(Constraint::contradiction());
            }
        }
        Search::new(network, self.root.items.clone(), selection, self.descending)
    }
}

fn fix_all(network: &mut Network, items: &[Unknown], values: &[i64]) -> Narrowed {
    items.iter().zip(values).try_for_each(|(&item, &value)| network.domains.fix(item, value))
}

/// The values that a hint has for the open items, if it fits the others.
fn open_values(hint: &Term, items: &[Unknown], domains: &Domains) -> Option<Tuple> {
    let (mut values, mut open) = (hint.items(), Vec::new());
    for &item in items {
        let value = values.next()?;
        match domains.term(item) {
            Some(known) if known == *value => {}
            Some(_) => return None,
            None => open.push(value.as_int()?),
        }
    }
    values.rest.is_nil().then_some(open)
}
