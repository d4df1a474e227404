//! `dif/2`. The undecided ones are looked at again after each unification.

use rustc_hash::FxHashSet;

use super::heap::Value;
use super::machine::Machine;
use super::{Outcome, Unsettled};

impl Machine {
    pub fn post_dif(&mut self, goal: &Value) -> Outcome {
        let is_open = self.dif_is_open(goal)?;
        self.difs.extend((is_open == Some(true)).then(|| goal.clone()));
        Ok(is_open.is_some())
    }

    /// `None` if the two sides are identical.
    fn dif_is_open(&mut self, goal: &Value) -> Outcome<Option<bool>> {
        let [left, right] = goal.term.args() else { return Err(Unsettled::Unsupported) };
        self.heap.work += 1;
        match self.trial(left, right, goal.base) {
            ((true, _), woken) if !woken.is_empty() && self.may_commit() => Err(Unsettled::Propagation),
            ((unifies, binds), _) => Ok((!unifies || binds).then_some(unifies)),
        }
    }

    pub fn difs_may_hold(&mut self) -> Outcome {
        (0..self.difs.len())
            .try_fold(true, |all, place| Ok(all && self.dif_is_open(&self.difs[place].clone())?.is_some()))
    }

    pub fn cells_in_open_difs(&mut self) -> Outcome<FxHashSet<u32>> {
        let mut cells = FxHashSet::default();
        for goal in self.difs.clone() {
            if self.dif_is_open(&goal)? == Some(true) {
                cells.extend(self.heap.resolve(&goal)?.term.variables());
            }
        }
        Ok(cells)
    }

    pub fn has_open_difs(&mut self) -> Outcome {
        (0..self.difs.len()).try_fold(false, |any, place| {
            Ok(any || self.dif_is_open(&self.difs[place].clone())? == Some(true))
        })
    }
}
