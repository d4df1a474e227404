//! Finding the terms that might unify with a goal.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::term::Term;

/// Up to this many terms are simply all tried.
const FEW: usize = 8;

#[derive(Default)]
pub struct Index {
    terms: Vec<Term>,
    /// By key: 0 is the whole term, 1 its name, and from 2 its arguments. Each is built on first use.
    tables: RefCell<FxHashMap<usize, Table>>,
}

#[derive(Default)]
struct Table {
    ground: FxHashMap<Term, SmallVec<[u32; 2]>>,
    open: Vec<u32>,
}

fn key(term: &Term, position: usize) -> Option<Term> {
    let part = match position {
        0 => term.clone(),
        1 => term.callable()?.0.into(),
        _ => term.args().get(position - 2)?.clone(),
    };
    part.is_ground().then_some(part)
}

impl Index {
    pub fn new(terms: Vec<Term>) -> Index {
        Index { terms, tables: RefCell::default() }
    }

    /// Every term that unifies with the goal, and perhaps others.
    pub fn candidates(&self, goal: &Term) -> Vec<&Term> {
        let mut tables = self.tables.borrow_mut();
        let (mut best, mut fewest) = (None, self.terms.len());
        for position in 0..goal.args().len().min(FEW) + 2 {
            if fewest > FEW
                && let Some(key) = key(goal, position)
            {
                let table = tables.entry(position).or_insert_with(|| self.table(position));
                let count = table.open.len() + table.ground.get(&key).map_or(0, SmallVec::len);
                if count < fewest {
                    (best, fewest) = (Some((position, key)), count);
                }
            }
        }
        let Some((position, key)) = best else { return self.terms.iter().collect() };
        let table = &tables[&position];
        let places = table.ground.get(&key).into_iter().flatten().chain(&table.open);
        places.map(|place| &self.terms[*place as usize]).collect()
    }

    fn table(&self, position: usize) -> Table {
        let mut table = Table::default();
        for (place, term) in (0..).zip(&self.terms) {
            match key(term, position) {
                Some(key) => table.ground.entry(key).or_default().push(place),
                None => table.open.push(place),
            }
        }
        table
    }
}
