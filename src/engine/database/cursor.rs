//! A search under way: a merge, in the order of the clauses, of the chains that the indexes led to.

use std::cell::RefCell;
use std::rc::Rc;

use super::Record;
use super::chain::List;
use crate::engine::{Cell, Heap};

/// It looks one record ahead, so that the last leaves no choice point.
pub struct Cursor {
    pub(super) generation: u64,
    /// The lane whose record comes first.
    first: Option<Lane>,
    /// The lane whose record comes next is last.
    others: Vec<Lane>,
}

/// The next candidate of one chain.
pub(super) struct Lane {
    found: Rc<Record>,
    /// Where to go on from, unless that was the last record.
    rest: Option<(Rc<RefCell<List>>, isize)>,
}

impl Lane {
    #[inline(always)]
    pub(super) fn of_one(found: Rc<Record>) -> Lane {
        Lane { found, rest: None }
    }

    /// `list` is what `shared` holds.
    #[inline(always)]
    pub(super) fn of_list(
        shared: &Rc<RefCell<List>>,
        list: &mut List,
        generation: u64,
        heap: &Heap,
        arguments: &[Cell],
    ) -> Option<Lane> {
        let mut position = list.first_position;
        let found = list.seek(&mut position, generation, heap, arguments)?;
        Some(Lane { found, rest: list.at(position).map(|_| (shared.clone(), position)) })
    }
}

impl Cursor {
    #[inline(always)]
    pub(super) fn new(generation: u64) -> Cursor {
        Cursor { generation, first: None, others: Vec::new() }
    }

    pub fn is_finished(&self) -> bool {
        self.first.is_none()
    }

    #[inline(always)]
    pub(super) fn join(&mut self, lane: Lane) {
        if self.first.is_none() {
            self.first = Some(lane);
        } else {
            self.set_aside(lane);
            self.bring_forward();
        }
    }

    /// The next candidate. Pass the same arguments each time, before unifying any of them.
    #[inline(always)]
    pub fn advance(&mut self, heap: &Heap, arguments: &[Cell]) -> Option<Rc<Record>> {
        let lane = self.first.as_mut()?;
        let next = match &mut lane.rest {
            Some((list, position)) => list.borrow_mut().seek(position, self.generation, heap, arguments),
            None => None,
        };
        let record = match next {
            Some(next) => std::mem::replace(&mut lane.found, next),
            None => self.first.take()?.found,
        };
        if !self.others.is_empty() {
            self.bring_forward();
        }
        Some(record)
    }

    #[inline(never)]
    fn set_aside(&mut self, lane: Lane) {
        let place = self.others.partition_point(|other| other.found.rank > lane.found.rank);
        self.others.insert(place, lane);
    }

    #[inline(never)]
    fn bring_forward(&mut self) {
        let rank = self.first.as_ref().map_or(i64::MAX, |lane| lane.found.rank);
        if let Some(earlier) = self.others.pop_if(|other| other.found.rank < rank)
            && let Some(later) = self.first.replace(earlier)
        {
            self.set_aside(later);
        }
    }
}
