//! Which unfinished table to evaluate next, and when a group of them is finished.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::reading::{Progress, Reading};
use super::table::Table;

#[derive(Default)]
pub(super) struct Schedule {
    /// Oldest first. Positions are places in this list.
    unfinished: Vec<(Rc<Table>, Progress)>,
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
        self.unfinished.push((table, Progress::default()));
        self.calls.push(Call { position, oldest_needed: position, evaluating: None, ascending: true });
    }

    /// The next table to evaluate for the innermost new call, which is that of `leader`.
    pub fn next(&mut self, leader: &Table) -> Option<Rc<Table>> {
        let call = self.calls.last_mut().filter(|call| Some(call.position) == leader.position.get())?;
        call.evaluating.into_iter().for_each(|last| self.unfinished[last].1.end_evaluation());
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
        self.unfinished.get(next?).map(|(table, _)| table.clone())
    }

    fn end_call(&mut self) {
        let Some(call) = self.calls.pop() else { return };
        if call.oldest_needed == call.position {
            self.unfinished.drain(call.position..).for_each(|(table, _)| table.finish());
        } else {
            self.depend_on(call.oldest_needed);
        }
    }

    /// Starts reading a table. If it is unfinished, the running clauses depend on it.
    pub fn read(&mut self, table: Rc<Table>) -> Rc<Reading> {
        match table.position.get().and_then(|position| self.depend_on(position)) {
            Some(reader) => self.unfinished[reader].1.read(table, reader),
            None => Reading::new(table, None, 0),
        }
    }

    /// Returns the position of the table whose clauses are running.
    fn depend_on(&mut self, position: usize) -> Option<usize> {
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
        let dropped: Vec<_> = self.unfinished.drain(position..).map(|(table, _)| table).collect();
        dropped.iter().for_each(|table| table.finish());
        dropped
    }
}
