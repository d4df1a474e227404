//! `labeling/2`: each solution once, the best first.
//!
//! Branch and bound finds the best value of an objective. That value is then held while the next objective
//! is optimised, or the solutions are listed. After those, the search is repeated for worse values.

mod aid;
mod options;
mod study;

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

pub use options::Options;
pub use study::Records;
#[cfg(test)]
pub use study::Study;

use super::decisive::decide_all;
use super::domain::{BEYOND, Domain};
use super::domains::{Domains, Narrowed, Stop};
use super::gaps::Item;
use super::network::{Mark, Network};
use super::part::Part;
use super::post::Poster;
use super::rules::Constraint;
use super::search::{Search, Selection};
use super::{Progress, Store, Unknown};
use crate::check::builtins::{Answer, Doubt, list};
use crate::term::Term;
use aid::Aid;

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
    /// So many of the first hints were given as such, and so many of the first untested ones come from records.
    shown: usize,
    recorded: usize,
    /// The value of an objective in a solution that is better than all those that were given as hints.
    outdone: Option<i64>,
    records: Rc<Records>,
    /// The numbers of the records that may be for this labeling, each with its solution.
    offers: Vec<(usize, Option<Tuple>)>,
    /// If there are offers or objectives: for each item, known ones too, what it is unless it is open.
    known_items: Vec<Option<Item>>,
    /// The best solution so far at this stage, if there is one.
    incumbent: Tuple,
    aid: Option<Box<Aid>>,
    phase: Phase,
    given: u64,
    /// The values of the objectives in the last solution, and whether they were those of the one before.
    last_held: Vec<i64>,
    ties: bool,
}

impl Labeling {
    /// Hints are lists of values for `items`. If the order is free, those that are solutions come first among
    /// their equals. In any case they give branch and bound its first bound.
    pub fn new(
        store: &mut Store,
        options: &Term,
        items: &Term,
        hints: &[Term],
        records: &Rc<Records>,
    ) -> Answer<Labeling> {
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
        let offers = offers(records, &unknowns, domains);
        let mut untested = Vec::new();
        if !aims.is_empty() {
            untested.extend(offers.iter().rev().filter_map(|offer| offer.1.clone()));
        }
        let recorded = untested.len();
        untested.extend(hints.iter().rev().filter_map(|hint| open_values(hint, &unknowns, domains)));
        let known = |&item: &Unknown| domains.is_known(item).then(|| Item::Known(domains[item].value()));
        let is_plain = offers.is_empty() && aims.is_empty();
        let known_items = if is_plain { Vec::new() } else { unknowns.iter().map(known).collect() };
        let ticks = 2 * (hints.len() + offers.len()) * unknowns.len();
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
            shown: 0,
            recorded,
            outdone: None,
            records: records.clone(),
            offers,
            known_items,
            incumbent: Vec::new(),
            aid: None,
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
        self.offers.clear();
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

    /// Once, before the first solution: the value of an objective that shows that some hints are solutions, but
    /// that none of them is the best. A hint that is among `optima` may belong to another labeling, and shows nothing.
    pub fn take_outdone(&mut self, optima: &FxHashSet<Tuple>) -> Option<i64> {
        let value = self.outdone.take()?;
        self.hints.keys().take(self.shown).any(|hint| !optima.contains(&self.whole(hint))).then_some(value)
    }

    /// After a solution: the hints that tie with it, with the known items too.
    pub fn tied_hints(&self) -> impl Iterator<Item = Tuple> {
        let tied = self.hints.iter().take(self.shown).filter(|(_, values)| **values == self.held);
        tied.map(|(hint, _)| self.whole(hint))
    }

    /// The values of all the items, from those of the open ones.
    fn whole(&self, open: &[i64]) -> Tuple {
        let mut open = open.iter().copied();
        let value =
            |item: &Option<Item>| if let Some(Item::Known(value)) = item { *value } else { open.next() };
        self.known_items.iter().filter_map(value).collect()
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
        if let Some(aid) = self.aid.take_if(|aid| aid.is_due()) {
            self.give_aid(aid, store, ticks)?;
            return Ok(None);
        }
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
                if let Some(aid) = &mut self.aid {
                    aid.earn(racer.network.domains.ticks);
                }
                store.pay_for(&mut racer.network);
                let mut better = None;
                match (progress?, *best) {
                    (Progress::Paused, _) => {}
                    (Progress::Done(true), _) => {
                        let value = objective.value(&racer.network.domains)?;
                        if racer.bound.as_ref().is_none_or(|(_, better)| better.contains(value)) {
                            (*best, better) = (Some(value), Some(value));
                            self.incumbent = racer.tuple();
                            racers.iter_mut().for_each(|racer| racer.aim_at(&self.incumbent));
                        }
                    }
                    (Progress::Done(false), best) => {
                        self.end_stage(best);
                        return Ok(None);
                    }
                }
                if *spent >= TURN {
                    (*place, *spent) = ((*place + 1) % racers.len(), 0);
                }
                if let Some(value) = better {
                    self.aid.iter_mut().for_each(|aid| aid.drop_records());
                    self.compare_with_hints(value);
                }
            }
            Phase::Listing(next, _) if is_free && let Some((hint, values)) = self.hints.get_index(*next) => {
                *next += 1;
                return Ok((*values == self.held).then(|| hint.clone()));
            }
            Phase::Listing(_, search) => {
                let progress = search.advance(if self.aid.is_some() { ticks.min(TURN) } else { ticks });
                if let Some(aid) = &mut self.aid {
                    aid.earn(search.network.domains.ticks);
                }
                store.pay_for(&mut search.network);
                match progress? {
                    Progress::Paused => {}
                    Progress::Done(false) => self.go_on_to_worse(),
                    Progress::Done(true) => {
                        let tuple = search.tuple();
                        self.aid = None;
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
                if self.untested.len() >= self.recorded {
                    self.shown = self.hints.len();
                }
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

    /// A solution has the held values, and this one for the next objective. No hint is better.
    fn compare_with_hints(&mut self, value: i64) {
        if self.given > 0 || self.shown == 0 {
            return;
        }
        self.root.network.domains.charge(self.shown);
        let is_as_good =
            |values: &Vec<i64>| values.starts_with(&self.held) && values[self.held.len()] == value;
        if !self.hints.values().take(self.shown).any(is_as_good) {
            self.outdone = Some(value);
        }
    }

    /// No solution is better than the best.
    fn end_stage(&mut self, best: Option<i64>) {
        let Some(best) = best else { return self.go_on_to_worse() };
        self.held.push(best);
        // A best solution can be hard to find again.
        if self.given == 0 && self.held.len() == self.objectives.len() {
            self.hints.entry(std::mem::take(&mut self.incumbent)).or_insert_with(|| self.held.clone());
        }
        self.begin(None);
    }

    fn go_on_to_worse(&mut self) {
        (self.aid, self.offers) = (None, Vec::new());
        match self.held.pop() {
            Some(value) => self.begin(Some(value)),
            None => self.phase = Phase::Finished,
        }
    }

    /// Starts a search with the held values, and with the next objective worse than a value.
    fn begin(&mut self, worse_than: Option<i64>) {
        let mut limits: Vec<Domain> = self.held.iter().map(|&value| Domain::single(value)).collect();
        let Some(&objective) = self.objectives.get(self.held.len()) else {
            self.prepare_aid(&limits, None);
            self.phase = Phase::Listing(0, Box::new(self.search(&limits, self.listing_selection())));
            return;
        };
        let mut allowed = worse_than.map_or(Domain::ALL, |value| objective.past(value, false));
        let mut best = None;
        self.incumbent.clear();
        for (hint, values) in self.hints.iter().filter(|(_, values)| values.starts_with(&self.held)) {
            let value = values[self.held.len()];
            if allowed.contains(value) {
                (best, allowed) = (Some(value), allowed.intersection(&objective.past(value, true)));
                self.incumbent.clone_from(hint);
            }
        }
        if let Some(best) = best {
            self.compare_with_hints(best);
        }
        self.root.network.domains.charge(self.hints.len());
        limits.push(allowed);
        self.prepare_aid(&limits, best);
        let mut racers = vec![self.search(&limits, self.selection)];
        if self.selection != Selection::Weighted {
            racers.push(self.search(&limits, Selection::Weighted));
        }
        self.phase = Phase::Optimising { racers, turn: (0, 0), best };
    }

    fn listing_selection(&self) -> Selection {
        if self.is_free() { Selection::Weighted } else { Selection::Leftmost }
    }

    fn search(&mut self, limits: &[Domain], selection: Selection) -> Search {
        let root = &mut self.root.network;
        let is_only_search = self.objectives.is_empty() && self.aid.is_none();
        let mut network = if is_only_search { std::mem::take(root) } else { root.clone() };
        network.domains.charge(root.bytes() / 16);
        self.limit(&mut network, limits);
        Search::new(network, self.root.items.clone(), selection, self.descending)
    }

    /// Keeps the first objectives within the limits.
    fn limit(&self, network: &mut Network, limits: &[Domain]) {
        for (objective, allowed) in self.objectives.iter().zip(limits) {
            if network.domains.restrict(objective.unknown, allowed).is_err() {
                network.add(Constraint::contradiction());
            }
        }
    }
}

/// The likely records whose solution, if they have one, fits the known items.
fn offers(records: &Records, items: &[Unknown], domains: &Domains) -> Vec<(usize, Option<Tuple>)> {
    let mut offers = Vec::new();
    for number in records.likely(items.len()) {
        let solution = &records.get(number).solution;
        if solution.is_empty() {
            offers.push((number, None));
        } else if let Some(tuple) =
            open_values(&Term::list(solution.iter().map(|&value| Term::Int(value))), items, domains)
        {
            offers.push((number, Some(tuple)));
        }
    }
    offers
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
