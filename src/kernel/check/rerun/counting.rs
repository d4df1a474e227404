//! The counters and sets that `call_nth`, `limit` and `distinct` keep across backtracking.

use rustc_hash::FxHashSet;

use super::heap::Value;
use super::machine::{Machine, bytes_of};
use super::{Outcome, Unsettled};
use crate::atom;
use crate::term::Term;

#[derive(Clone, Copy)]
pub enum Counting {
    NewCounter,
    Count,
    NewSet,
    AddNew,
}

#[derive(Default)]
pub struct Counts {
    counters: Vec<i64>,
    sets: Vec<FxHashSet<Term>>,
}

impl Counts {
    pub fn has_any(&self) -> bool {
        !(self.counters.is_empty() && self.sets.is_empty())
    }
}

impl Machine {
    pub fn count(&mut self, counting: Counting, goal: &Value) -> Outcome {
        self.latitude.beyond_logic = true;
        if self.is_following {
            // The solutions that it leaves out would have counted, so only a search can tell.
            self.choices.clear();
            return Ok(false);
        }
        let handle = self.heap.root(&goal.argument(0));
        let place = match (counting, handle.term.parts()) {
            (Counting::NewCounter, _) if handle.term.is_var() => {
                self.counts.counters.push(0);
                return self.give_handle(&handle, self.counts.counters.len() - 1);
            }
            (Counting::NewSet, _) if handle.term.is_var() => {
                self.counts.sets.push(FxHashSet::default());
                return self.give_handle(&handle, self.counts.sets.len() - 1);
            }
            (Counting::Count | Counting::AddNew, Some(("$rerun", [Term::Int(place)]))) => *place as usize,
            _ => return Err(Unsettled::Unsupported),
        };
        // What is counted must be a solution, and which comes first may be free.
        if !self.store.is_solved() || self.has_open_difs()? {
            return Err(Unsettled::Pending);
        }
        self.latitude.order |= !self.path.is_empty();
        if matches!(counting, Counting::Count) {
            let counter = self.counts.counters.get_mut(place).ok_or(Unsettled::Unsupported)?;
            *counter += 1;
            let count = Value::absolute(Term::Int(*counter));
            return self.unify(&goal.argument(1), &count);
        }
        let (witness, _) = self.heap.export(&goal.argument(1))?;
        self.kept += 32 + bytes_of(&witness);
        Ok(self.counts.sets.get_mut(place).ok_or(Unsettled::Unsupported)?.insert(witness))
    }

    fn give_handle(&mut self, handle: &Value, place: usize) -> Outcome {
        self.kept += 64;
        self.unify(handle, &Value::absolute(Term::compound(atom!("$rerun"), [Term::Int(place as i64)])))
    }
}
