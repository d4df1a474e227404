//! Whose turn is next: the rules of a stratum in order, round after round, but only those for which
//! a new fact could make a difference.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use kernel::program::rules::{PatternIndex, calls};
use kernel::program::{Clause, PredicateKey};
use kernel::term::{Atom, Term};

use super::facts::Facts;
use super::rule::{Rule, Step};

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
    /// A rule that gets at them through the machine.
    Solving(usize),
    /// A relation whose backward rules use them. It tells its callers.
    Relation(usize),
}

#[derive(Default)]
struct Watchers {
    of_facts: PatternIndex<Watcher>,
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
    strata_begun: usize,
    /// How many rules the earlier strata have.
    earlier_rules: usize,
    /// By place in the stratum, for the rules that have had their first turn.
    needs: Vec<Need>,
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
    pub fn watch(&mut self, rule: &Rule, facts: &mut Facts) {
        let number = self.earlier_rules + self.now.1;
        for step in rule.alternatives.iter().flatten() {
            match step {
                Step::Match { goal, relation } if facts[*relation].derived => {
                    self.watchers(*relation).of_facts.insert(goal.clone(), Watcher::Matching(number));
                }
                Step::Solve { goal, .. } => self.watch_calls(goal, Watcher::Solving(number), facts),
                _ => {}
            }
        }
    }

    fn watch_calls(&mut self, body: &Term, watcher: Watcher, facts: &mut Facts) {
        let theory = facts.theory.clone();
        let predicate =
            |name, arity| theory.predicate(PredicateKey { module: Atom::USER, name, arity: arity as u32 });
        let mut bodies = vec![(body.clone(), watcher)];
        while let Some((body, watcher)) = bodies.pop() {
            calls(&body, &|name, arity| predicate(name, arity).is_some(), |call| {
                let Some(id) = facts.relation_of(&call.goal) else { return };
                let (relation, watchers) = (&facts[id], self.watchers(id));
                if relation.general_clauses(&call.goal).next().is_some() {
                    if let Some(predicate) =
                        theory.predicate(relation.key).filter(|_| watchers.callers.is_empty())
                    {
                        let rules = predicate.clauses.iter().filter(|clause| !clause.goal_spans.is_empty());
                        bodies.extend(rules.map(|rule| (rule.body.clone(), Watcher::Relation(id))));
                    }
                    watchers.callers.push(watcher);
                }
                if relation.derived {
                    watchers.of_facts.insert(call.goal, watcher);
                }
            });
        }
    }

    pub fn wake(&mut self, fact: &Term, relation: usize) {
        let Some(watchers) = self.watchers.get(relation) else { return };
        let mut woken: smallvec::SmallVec<[Watcher; 8]> = watchers.of_facts.unifying(fact).copied().collect();
        while let Some(watcher) = woken.pop() {
            match watcher {
                Watcher::Matching(number) => self.schedule(number, Need::NewFacts),
                Watcher::Solving(number) => self.schedule(number, Need::FromScratch),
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
