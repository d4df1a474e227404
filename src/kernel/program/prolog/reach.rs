//! Whether a goal may come to call something, judged by names alone.
//!
//! The names that lead there are found backwards from it, and each clause is looked at once, however
//! many goals are asked about.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Item;
use crate::term::{Atom, Term};

pub(super) struct Reach {
    is_target: fn(&Term) -> bool,
    /// So many clauses are known to have no target. Most programs have none, and need no graph.
    clear: usize,
    /// So many are in the graph.
    indexed: usize,
    /// For a name that is not known to lead there, the predicates whose clauses have it.
    users: FxHashMap<Atom, Vec<Atom>>,
    leading: FxHashSet<Atom>,
}

/// The terms in which a clause may have goals. Those of a fact may be fetched and called.
fn texts(item: &Item) -> impl Iterator<Item = &Term> {
    item.clause.head.args().iter().chain([&item.clause.body]).filter(|_| item.predicate.is_some())
}

impl Reach {
    pub fn new(is_target: fn(&Term) -> bool) -> Reach {
        Reach { is_target, clear: 0, indexed: 0, users: FxHashMap::default(), leading: FxHashSet::default() }
    }

    pub fn is_reached_by(&mut self, goal: &Term, items: &[Item]) -> bool {
        if goal.holds(self.is_target) {
            return true;
        }
        if self.indexed == 0 {
            let is_clear = |item: &&Item| !texts(item).any(|text| text.holds(self.is_target));
            self.clear += items[self.clear..].iter().take_while(is_clear).count();
            if self.clear == items.len() {
                return false;
            }
        }
        items[self.indexed..].iter().for_each(|item| self.index(item));
        self.indexed = items.len();
        goal.holds(|part| part.callable().is_some_and(|(name, _)| self.leading.contains(&name)))
    }

    fn index(&mut self, item: &Item) {
        let Some(user) = item.predicate.map(|key| key.name) else { return };
        let mut leads = |part: &Term| {
            let Some((name, _)) = part.callable() else { return false };
            let users = self.users.entry(name).or_default();
            if users.last() != Some(&user) {
                users.push(user);
            }
            self.leading.contains(&name) || (self.is_target)(part)
        };
        let mut pending = Vec::from_iter(texts(item).any(|text| text.holds(&mut leads)).then_some(user));
        while let Some(name) = pending.pop() {
            if self.leading.insert(name) {
                pending.extend(self.users.remove(&name).unwrap_or_default());
            }
        }
    }
}
