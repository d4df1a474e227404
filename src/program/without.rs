//! A program with one clause left out, for finding what difference the clause makes.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Clause, Predicate, Theory};

impl Theory {
    /// Runs never use the clause, but it keeps its number and its predicate stays defined.
    pub fn without(&self, number: u32) -> Theory {
        let others = |clauses: &[Rc<Clause>]| -> Vec<Rc<Clause>> {
            clauses.iter().filter(|clause| clause.number != number).cloned().collect()
        };
        let own = self.own.iter().map(|(key, predicate)| {
            let (clauses, tabling) = (others(&predicate.clauses), predicate.tabling.clone());
            (*key, Rc::new(Predicate { clauses, tabling, ..**predicate }))
        });
        Theory {
            sources: self.sources.clone(),
            clauses: self.clauses.clone(),
            startup: self.startup.clone(),
            queries: self.queries.clone(),
            strata: self.strata.iter().map(|stratum| others(stratum)).collect(),
            operators: self.operators.clone(),
            flags: self.flags.clone(),
            warnings: Vec::new(),
            names: self.names.clone(),
            own: own.collect(),
            bundled: RefCell::default(),
            ..*self
        }
    }
}
