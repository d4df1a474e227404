//! `dif/2`. An undecided one watches the variables that making its sides equal would bind.

use rustc_hash::FxHashSet;

use super::heap::{Mark, Value};
use super::machine::Machine;
use super::{Outcome, Unsettled};
use crate::term::Term;

#[derive(PartialEq, Eq)]
enum Sides {
    Identical,
    Different,
    Undecided,
}

impl Machine {
    pub fn post_dif(&mut self, goal: &Value) -> Outcome {
        self.difs.push(goal.clone());
        let sides = self.sides(self.difs.len() - 1)?;
        self.difs.pop_if(|_| sides != Sides::Undecided);
        Ok(sides != Sides::Identical)
    }

    fn sides(&mut self, place: usize) -> Outcome<Sides> {
        let (goal, mark) = (self.difs[place].clone(), self.heap.mark());
        let unifies = self.heap.unify(&goal.term.args()[0], goal.base, &goal.term.args()[1], goal.base);
        let (first, binds_unknown) = (self.heap.bound_since(mark).next(), !self.heap.woken.is_empty());
        // Two variables are also made one by binding the other.
        let joined = self
            .heap
            .bound_since(mark)
            .chain(first.and_then(|cell| self.heap.unbound(&Term::Var(cell), 0)).map(|it| it.0));
        let watched: Vec<u32> = joined.filter(|_| unifies).collect();
        self.heap.undo(mark);
        self.heap.work += 1 + watched.len() as u64;
        for cell in watched {
            self.kept += 64 * usize::from(self.watchers.entry(cell).or_default().insert(place));
        }
        match (unifies, first) {
            (false, _) => Ok(Sides::Different),
            (true, None) => Ok(Sides::Identical),
            // The engine's solver takes it into account, and the store does not.
            (true, Some(_)) if binds_unknown => Err(Unsettled::Propagation),
            (true, Some(_)) => Ok(Sides::Undecided),
        }
    }

    pub fn difs_may_hold(&mut self, since: Mark) -> Outcome {
        let watchers = self.heap.bound_since(since).filter_map(|cell| self.watchers.get(&cell));
        let places: Vec<usize> = watchers.flatten().copied().collect();
        self.heap.work += places.len() as u64 / 4;
        for place in places {
            if place < self.difs.len() && self.sides(place)? == Sides::Identical {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn cells_in_open_difs(&mut self) -> Outcome<FxHashSet<u32>> {
        let mut cells = FxHashSet::default();
        for place in 0..self.difs.len() {
            if self.sides(place)? == Sides::Undecided {
                cells.extend(self.heap.resolve(&self.difs[place].clone())?.term.variables());
            }
        }
        Ok(cells)
    }

    pub fn has_open_difs(&mut self) -> Outcome {
        (0..self.difs.len()).try_fold(false, |any, place| Ok(any || self.sides(place)? != Sides::Different))
    }
}
