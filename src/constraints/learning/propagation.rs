//! The loop that draws consequences, cheapest first: clauses and edges, then sums, then the other rules.

use std::collections::VecDeque;

use super::Learner;
use super::clauses::Watcher;
use super::edges::Edge;
use super::literal::{Literal, View};
use super::rules::Rule;
use super::sum::Sum;
use super::trail::{Event, Reason};
use crate::constraints::{Conflict, Narrowed};

/// Numbered constraints that wait for their turn.
#[derive(Default)]
pub struct Agenda {
    /// For each view, those that a rise of its lower bound wakes.
    sleepers: Vec<Vec<u32>>,
    is_queued: Vec<bool>,
    queue: VecDeque<u32>,
}

impl Agenda {
    fn add(&mut self, views: &mut dyn Iterator<Item = View>) {
        let id = self.is_queued.len() as u32;
        for view in views.filter(|view| view.variable() != View::ZERO.variable()) {
            self.sleepers.resize_with(self.sleepers.len().max(view.index() + 1), Vec::new);
            let sleepers = &mut self.sleepers[view.index()];
            if sleepers.last() != Some(&id) {
                sleepers.push(id);
            }
        }
        self.is_queued.push(true);
        self.queue.push_back(id);
    }

    #[inline]
    fn wake(&mut self, view: View) {
        for &id in self.sleepers.get(view.index()).into_iter().flatten() {
            if !std::mem::replace(&mut self.is_queued[id as usize], true) {
                self.queue.push_back(id);
            }
        }
    }

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let id = self.queue.pop_front()?;
        self.is_queued[id as usize] = false;
        Some(id)
    }

    pub fn clear(&mut self) {
        while self.next().is_some() {}
    }
}

impl Learner {
    /// This and the next two are for building the model, before any premise.
    pub(super) fn add_edge(&mut self, edge: Edge) {
        let id = self.edges.add(edge);
        if self.trail.is_open(edge.guard) {
            self.watch(edge.guard, Literal::FALSE, Watcher::Guard(id));
        }
        if self.edges.activate(&mut self.trail, id).is_err() {
            self.refuted = Some(0);
        }
    }

    pub(super) fn add_sum(&mut self, sum: Sum) {
        self.sum_agenda.add(&mut sum.terms.iter().map(|term| term.1).chain([sum.guard.view]));
        self.sums.push(sum);
    }

    pub(super) fn add_rule(&mut self, rule: Box<dyn Rule>) {
        self.rule_agenda.add(&mut rule.views().into_iter().flat_map(|view| [view, -view]));
        self.rules.push(rule);
    }

    /// Gives whether nothing more follows, or false if the ticks have reached `until` first.
    pub(super) fn propagate(&mut self, until: u64) -> Result<bool, Conflict> {
        loop {
            if self.announced < self.trail.events.len() {
                self.announced += 1;
                self.announce(self.announced - 1)?;
            } else if let Some(id) = self.sum_agenda.next() {
                self.sums[id as usize].propagate(&mut self.trail, id)?;
            } else if let Some(id) = self.rule_agenda.next() {
                self.rules[id as usize].propagate(&mut self.trail)?;
            } else {
                return Ok(true);
            }
            if self.trail.ticks >= until {
                return Ok(false);
            }
        }
    }

    #[inline]
    fn announce(&mut self, event: usize) -> Narrowed {
        let Event { view, previous, bound, .. } = self.trail.events[event];
        self.trail.charge(6);
        self.visit_watches(view, previous, bound)?;
        if self.trail.is_latest(event) {
            self.sum_agenda.wake(view);
            self.rule_agenda.wake(view);
            self.edges.follow(&mut self.trail, view)?;
        }
        Ok(())
    }

    /// Adds literals that were true before the event, and from which the conclusion follows. It may be weaker than
    /// the bound that the reason was given for.
    pub(super) fn explain(
        &self,
        conclusion: Literal,
        reason: Reason,
        event: usize,
        causes: &mut Vec<Literal>,
    ) {
        match reason {
            Reason::Given => {}
            Reason::Literal(cause) => causes.push(cause),
            Reason::Clause(id) => {
                let literals = self.clauses.all[id as usize].literals.iter();
                causes.extend(literals.filter(|other| other.view != conclusion.view).map(|&other| !other));
            }
            Reason::Edge(id) => self.edges.explain_move(id, conclusion, causes),
            Reason::BrokenEdge(id) => self.edges.explain_break(&self.trail, id, event, causes),
            Reason::Sum(id, place) => {
                self.sums[id as usize].explain(&self.trail, place as usize, conclusion, event, causes);
            }
            Reason::Stored(start, end) => causes.extend_from_slice(self.trail.stored(start, end)),
        }
    }
}
