//! Whose turn is next: the rules of a stratum in order, round after round, but only those for which
//! a new fact could make a difference.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use kernel::program::rules::{PatternIndex, calls};
use kernel::program::{Clause, PredicateKey};
use kernel::term::{Atom, Term};
use smallvec::SmallVec;

use super::body::Step;
use super::rule::Rule;
use crate::engine::Machine;

pub(super) struct Turn<'a> {
    pub clause: &'a Rc<Clause>,
    /// Within the stratum.
    pub place: usize,
    /// From 1 in each stratum.
    pub round: u64,
    /// Its old solutions say nothing about its new ones.
    pub from_scratch: bool,
}

/// Who is told about a new fact. Rules are counted across the strata.
#[derive(Clone, Copy)]
enum Watcher {
    /// A rule that matches facts itself, and so can start from the new ones.
    Matching(usize),
    /// A rule that gets at them through the machine, before or after it was unfolded.
    Solving { rule: usize, unfolded: bool },
    /// A relation whose backward rules use them. It tells its callers.
    Relation(usize),
}

pub(super) type Watches = SmallVec<[usize; 4]>;

#[derive(Default)]
struct Watchers {
    /// Places among the watches.
    of_facts: PatternIndex<usize>,
    callers: Vec<Watcher>,
    /// The turn in which the callers were last told.
    told_in: u64,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Need {
    Nothing,
    NewFacts,
    FromScratch,
}

#[derive(Default)]
pub(super) struct Agenda {
    /// By relation.
    watchers: Vec<Watchers>,
    /// Each goal's watcher, and the turn in which it was last told.
    watches: Vec<(Watcher, u64)>,
    strata_begun: usize,
    /// How many rules the earlier strata have.
    earlier_rules: usize,
    /// By place in the stratum, for the rules that have had their first turn.
    needs: Vec<Need>,
    unfolded: Vec<bool>,
    /// Rounds and places.
    waiting: BinaryHeap<Reverse<(u64, usize)>>,
    now: (u64, usize),
    turns: u64,
}

impl Agenda {
    pub fn next_turn<'a>(&mut self, strata: &'a [Vec<Rc<Clause>>]) -> Option<Turn<'a>> {
        loop {
            let stratum = self.strata_begun.checked_sub(1).map_or(&[][..], |current| &strata[current]);
            if self.needs.len() < stratum.len() {
                self.now = (1, self.needs.len());
                self.needs.push(Need::FromScratch);
            } else if let Some(Reverse(next)) = self.waiting.pop() {
                self.now = next;
            } else {
                strata.get(self.strata_begun)?;
                self.strata_begun += 1;
                self.earlier_rules += std::mem::take(&mut self.needs).len();
                continue;
            }
            let (round, place) = self.now;
            self.turns += 1;
            let from_scratch = std::mem::replace(&mut self.needs[place], Need::Nothing) == Need::FromScratch;
            return Some(Turn { clause: &stratum[place], place, round, from_scratch });
        }
    }

    fn watchers(&mut self, relation: usize) -> &mut Watchers {
        self.watchers.resize_with(self.watchers.len().max(relation + 1), Watchers::default);
        &mut self.watchers[relation]
    }

    /// Has the rule whose turn it is woken by the facts that it could use.
    pub fn watch(&mut self, rule: &Rule, machine: &mut Machine) {
        let (number, unfolded) = (self.earlier_rules + self.now.1, rule.is_unfolded());
        self.unfolded.resize(self.needs.len(), false);
        self.unfolded[self.now.1] = unfolded;
        for step in rule.alternatives.iter().flatten() {
            match step {
                Step::Match { goal, relation, .. } if machine.facts.relations[*relation].derived => {
                    self.watch_facts(*relation, goal.clone(), Watcher::Matching(number));
                }
                Step::Solve { goal, .. } => {
                    self.watch_calls(goal, Watcher::Solving { rule: number, unfolded }, machine);
                }
                _ => {}
            }
        }
    }

    fn watch_facts(&mut self, relation: usize, goal: Term, watcher: Watcher) {
        let watch = self.watches.len();
        self.watchers(relation).of_facts.insert(goal, watch);
        self.watches.push((watcher, 0));
    }

    fn watch_calls(&mut self, body: &Term, watcher: Watcher, machine: &mut Machine) {
        let theory = machine.theory.clone();
        let predicate =
            |name, arity| theory.predicate(PredicateKey { module: Atom::USER, name, arity: arity as u32 });
        let mut bodies = vec![(body.clone(), watcher)];
        while let Some((body, watcher)) = bodies.pop() {
            calls(&body, &|name, arity| predicate(name, arity).is_some(), |call| {
                let Some(id) = machine.facts_for(&call.goal) else { return };
                let (relation, watchers) = (&machine.facts.relations[id], self.watchers(id));
                if relation.general_clauses(&call.goal).next().is_some() {
                    if let Some(predicate) =
                        predicate(relation.name, relation.rows.arity).filter(|_| watchers.callers.is_empty())
                    {
                        let rules = predicate.clauses.iter().filter(|clause| !clause.goal_spans.is_empty());
                        bodies.extend(rules.map(|rule| (rule.body.clone(), Watcher::Relation(id))));
                    }
                    watchers.callers.push(watcher);
                }
                if relation.derived {
                    self.watch_facts(id, call.goal, watcher);
                }
            });
        }
    }

    /// The watches that an instance of the term could concern.
    pub fn watches_of(&self, relation: usize, term: &Term) -> Watches {
        self.watchers.get(relation).iter().flat_map(|it| it.of_facts.unifying(term)).copied().collect()
    }

    /// Whether some of them have not been told in this turn. Drops some that have.
    #[inline]
    pub fn are_waiting(&self, watches: &mut Watches) -> bool {
        while watches.last().is_some_and(|watch| self.watches[*watch].1 == self.turns) {
            watches.pop();
        }
        !watches.is_empty()
    }

    pub fn wake(&mut self, fact: &Term, relation: usize) {
        let mut woken: SmallVec<[Watcher; 8]> = SmallVec::new();
        for watch in self.watches_of(relation, fact) {
            let (watcher, told_in) = &mut self.watches[watch];
            woken.extend((std::mem::replace(told_in, self.turns) != self.turns).then_some(*watcher));
        }
        while let Some(watcher) = woken.pop() {
            match watcher {
                Watcher::Matching(number) => self.schedule(number, Need::NewFacts),
                Watcher::Solving { rule, unfolded } => {
                    if rule.checked_sub(self.earlier_rules).is_some_and(|it| self.unfolded[it] == unfolded) {
                        self.schedule(rule, Need::FromScratch);
                    }
                }
                Watcher::Relation(id) => {
                    let Watchers { callers, told_in, .. } = &mut self.watchers[id];
                    if std::mem::replace(told_in, self.turns) != self.turns {
                        woken.extend_from_slice(callers);
                    }
                }
            }
        }
    }

    fn schedule(&mut self, number: usize, need: Need) {
        let Some(place) = number.checked_sub(self.earlier_rules) else { return };
        if self.needs[place] == Need::Nothing {
            self.waiting.push(Reverse((self.now.0 + u64::from(place <= self.now.1), place)));
        }
        if self.needs[place] < need {
            self.needs[place] = need;
        }
    }
}
