//! Constraints on the difference of two variables, such as the order of two tasks.

use rustc_hash::FxHashMap;

use super::literal::{Literal, Operand, View};
use super::trail::{Reason, Trail};
use crate::constraints::{Conflict, Narrowed};

/// A cycle is looked for after so many bounds have moved for one decision, and after each doubling of that.
const FIRST_CYCLE_TEST: u64 = 512;

/// If the guard is true, `target >= source + offset`.
#[derive(Clone, Copy)]
pub struct Edge {
    pub source: View,
    pub target: View,
    pub offset: i64,
    pub guard: Literal,
}

#[derive(Default)]
pub struct Edges {
    /// Each is followed by its mirror image, which carries the upper bounds.
    all: Vec<Edge>,
    /// For each view, the edges that have it as their source.
    leaving: Vec<Vec<(Edge, u32)>>,
    moves: u64,
}

impl Edges {
    pub fn add_variable(&mut self) {
        self.leaving.extend([Vec::new(), Vec::new()]);
    }

    /// The caller must watch the guard, and `activate` the edge once.
    pub fn add(&mut self, edge: Edge) -> u32 {
        let id = self.all.len() as u32;
        for edge in [edge, Edge { source: -edge.target, target: -edge.source, ..edge }] {
            self.leaving[edge.source.index()].push((edge, self.all.len() as u32));
            self.all.push(edge);
        }
        id
    }

    pub fn note_decision(&mut self) {
        self.moves = 0;
    }

    pub fn activate(&self, trail: &mut Trail, id: u32) -> Narrowed {
        trail.charge(2);
        [id, id + 1].into_iter().try_for_each(|id| self.all[id as usize].follow(trail, id).map(drop))
    }

    /// After the view's lower bound has risen.
    #[inline]
    pub fn follow(&mut self, trail: &mut Trail, source: View) -> Narrowed {
        let leaving = &self.leaving[source.index()];
        trail.charge(leaving.len());
        for (edge, id) in leaving {
            if edge.follow(trail, *id)? {
                self.moves += 1;
                if self.moves >= FIRST_CYCLE_TEST && self.moves.is_power_of_two() {
                    self.refuse_cycle(trail)?;
                }
            }
        }
        Ok(())
    }

    /// Edges that lead from a view back to a greater value of it would raise it step by step to its upper bound.
    #[cold]
    fn refuse_cycle(&self, trail: &mut Trail) -> Narrowed {
        let (mut guards, mut seen) = (Vec::new(), FxHashMap::default());
        let mut next = trail.events.len().checked_sub(1);
        while let Some(event) = next.map(|event| trail.events[event])
            && let Reason::Edge(id) = event.reason
            && (guards.len() as u64) < self.moves
        {
            if let Some(first) = seen.insert(event.view, guards.len()) {
                return trail.imply(Literal::FALSE, &guards[first..]);
            }
            let edge = self.all[id as usize];
            guards.push(edge.guard);
            next = trail.cause(edge.cause_of(event.bound));
        }
        trail.charge(8 * guards.len());
        Ok(())
    }

    pub fn explain_move(&self, id: u32, moved: Literal, causes: &mut Vec<Literal>) {
        let edge = self.all[id as usize];
        causes.extend([edge.guard, edge.cause_of(moved.least)]);
    }

    /// Gives the weakest bounds that leave the edge no room.
    pub fn explain_break(&self, trail: &Trail, id: u32, event: usize, causes: &mut Vec<Literal>) {
        let Edge { source, target, offset, .. } = self.all[id as usize];
        let ceiling = -i64::from(trail.lower_before(-target, event));
        let floor = (ceiling - offset + 1).max(trail.root(source).into());
        causes.extend([
            Operand::from(source).at_least(floor),
            Operand::from(target).at_most(floor + offset - 1),
        ]);
    }
}

impl Edge {
    /// The bound on the source that gives the target this one.
    #[inline]
    fn cause_of(&self, bound: i32) -> Literal {
        Operand { view: self.source, offset: self.offset }.at_least(bound.into())
    }

    /// Gives whether it moved the target.
    #[inline]
    fn follow(&self, trail: &mut Trail, id: u32) -> Result<bool, Conflict> {
        let least = i64::from(trail.lower(self.source)) + self.offset;
        if least <= trail.lower(self.target).into() || trail.is_false(self.guard) {
            return Ok(false);
        }
        let reached = Operand::from(self.target).at_least(least.min(i64::from(trail.upper(self.target)) + 1));
        if trail.is_true(self.guard) {
            return trail.set(reached, Reason::Edge(id)).map(|()| true);
        }
        if trail.is_false(reached) {
            trail.set(!self.guard, Reason::BrokenEdge(id))?;
        }
        Ok(false)
    }
}
