//! A program with some clauses deleted, for finding what difference they make.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Clause, OrderedMap, Predicate, PredicateKey, Theory, rules};
use crate::term::Atom;

impl Theory {
    /// Runs never use these clauses, but the others keep their numbers. A predicate that loses its last
    /// clause is then unknown or the library's, as it would be in the shortened text.
    pub fn without(&self, numbers: &FxHashSet<u32>) -> Theory {
        let others = |clauses: &[Rc<Clause>]| -> Vec<Rc<Clause>> {
            clauses.iter().filter(|clause| !numbers.contains(&clause.number)).cloned().collect()
        };
        let strata: Vec<_> = self.strata.iter().map(|stratum| others(stratum)).collect();
        let conclusions = strata.iter().flatten().flat_map(|rule| rules::heads(rule));
        let concluded: FxHashSet<_> =
            conclusions.filter_map(|head| PredicateKey::of(Atom::USER, &head)).collect();
        let (mut own, mut names) = (OrderedMap::default(), self.names.clone());
        for (key, predicate) in &self.own {
            let (clauses, derived) = (others(&predicate.clauses), concluded.contains(key));
            let was_defined = predicate.derived || !predicate.clauses.is_empty();
            if was_defined && clauses.is_empty() && !derived && !predicate.dynamic {
                names.defined.remove(key);
            } else {
                let tabling = predicate.tabling.clone();
                own.insert(*key, Rc::new(Predicate { clauses, derived, tabling, ..**predicate }));
            }
        }
        Theory {
            sources: self.sources.clone(),
            clauses: self.clauses.clone(),
            startup: self.startup.clone(),
            queries: self.queries.clone(),
            strata,
            operators: self.operators.clone(),
            flags: self.flags.clone(),
            warnings: Vec::new(),
            names,
            own,
            bundled: RefCell::default(),
            ..*self
        }
    }
}
