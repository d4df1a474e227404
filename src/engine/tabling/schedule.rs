//! Which unfinished table to evaluate next, and when a group of them is finished.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::table::Table;

#[derive(Default)]
pub(super) struct Schedule {
    /// Oldest first. Positions are places in this list.
    unfinished: Vec<Rc<Table>>,
    /// The positions of the tables that may have answers left to find.
    stale: BTreeSet<usize>,
    /// The new calls under way, outermost first.
    calls: Vec<Call>,
}

struct Call {
    position: usize,
    /// The oldest unfinished table that this call has been found to depend on.
    oldest_needed: usize,
    /// The table whose clauses are running.
    evaluating: Option<usize>,
    /// Sweeps alternate in direction, so that answers travel far along a chain either way.
    ascending: bool,
}

impl Schedule {
    pub fn begin(&mut self, table: Rc<Table>) {
        let position = self.unfinished.len();
        table.position.set(Some(position));
        self.unfinished.push(table);
        self.calls.push(Call { position, oldest_needed: position, evaluating: None, ascending: true });
    }

    /// The next table to evaluate for the innermost new call, which is that of `leader`.
    pub fn next(&mut self, leader: &Table) -> Option<Rc<Table>> {
        let call = self.calls.last_mut().filter(|call| Some(call.position) == leader.position.get())?;
        let next = match call.evaluating {
            None => Some(call.position),
            Some(_) if call.oldest_needed < call.position => None,
            Some(last) => {
                let later = self.stale.range(last + 1..).next();
                let earlier = self.stale.range(call.position..=last).next_back();
                call.ascending = if call.ascending { later.is_some() } else { earlier.is_none() };
                if call.ascending { later } else { earlier }.copied()
            }
        };
        call.evaluating = next;
        match next {
            Some(position) => _ = self.stale.remove(&position),
            None => self.end_call(),
        }
        self.unfinished.get(next?).cloned()
    }

    fn end_call(&mut self) {
        let Some(call) = self.calls.pop() else { return };
        if call.oldest_needed == call.position {
            self.unfinished.drain(call.position..).for_each(|table| table.finish());
        } else {
            self.depend_on(call.oldest_needed);
        }
    }

    /// Notes that the running clauses read an unfinished table, and returns the position of their own.
    pub fn depend_on(&mut self, position: usize) -> Option<usize> {
        let call = self.calls.last_mut()?;
        call.oldest_needed = call.oldest_needed.min(position);
        call.evaluating
    }

    pub fn grew(&mut self, table: &Table) {
        let unfinished = self.unfinished.len();
        self.stale.extend(table.readers.borrow_mut().drain(..).filter(|reader| *reader < unfinished));
    }

    /// Gives up the call of `table` after an exception, and returns the tables that it left unfinished.
    pub fn abandon(&mut self, table: &Table) -> Vec<Rc<Table>> {
        let Some(position) = table.position.get() else { return Vec::new() };
        while self.calls.pop_if(|call| call.position >= position).is_some() {}
        self.stale.split_off(&position);
        let dropped = self.unfinished.split_off(position);
        dropped.iter().for_each(|table| table.finish());
        dropped
    }
}
