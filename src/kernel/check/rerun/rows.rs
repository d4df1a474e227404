//! The heads of a predicate, and finding in order those that a goal might match.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::heap::{Heap, Value};
use super::resolve::clash;
use crate::term::Term;

/// Up to this many rows are simply all tried.
const FEW: usize = 8;
/// So many sets of arguments get a table. After that only single arguments do, up to twice as many tables.
const MOST_TABLES: usize = 16;

/// The places of some arguments, in order.
type Places = SmallVec<[u32; 4]>;
type RowNumbers = Rc<Vec<u32>>;

#[derive(Default)]
pub struct Rows {
    heads: Vec<Term>,
    /// For each place, how many heads have a variable in it.
    open: SmallVec<[u32; 4]>,
    tables: RefCell<FxHashMap<Places, Table>>,
}

#[derive(Default)]
struct Table {
    by_key: FxHashMap<u64, RowNumbers>,
    /// The rows that are not ground at the table's places.
    open: RowNumbers,
}

impl Table {
    fn add(&mut self, places: &Places, row: usize, head: &Term) {
        let mut arguments = places.iter().map(|place| &head.args()[*place as usize]);
        let key = arguments.try_fold(0, |key, argument| argument.is_ground().then(|| mixed(key, argument)));
        let rows = key.map_or(&mut self.open, |key| self.by_key.entry(key).or_default());
        Rc::make_mut(rows).push(row as u32);
    }
}

fn mixed(key: u64, argument: &Term) -> u64 {
    (key.rotate_left(23) ^ argument.fingerprint()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The rows that are still to be tried.
#[derive(Clone)]
pub struct Candidates {
    window: Range<usize>,
    /// If there are these, only the rows in one of them.
    among: Option<[RowNumbers; 2]>,
    is_backwards: bool,
}

impl Candidates {
    pub fn only(window: Range<usize>) -> Candidates {
        Candidates { window, among: None, is_backwards: false }
    }

    /// The same rows, from the last to the first.
    pub fn backwards(self) -> Candidates {
        Candidates { is_backwards: true, ..self }
    }

    fn previous(&mut self) -> Option<usize> {
        let end = self.window.end;
        let last =
            |rows: &RowNumbers| rows[..rows.partition_point(|row| (*row as usize) < end)].last().copied();
        self.window.end = match &self.among {
            Some(lists) => lists.iter().filter_map(last).max()? as usize,
            None => end.checked_sub(1)?,
        };
        Some(self.window.end).filter(|row| *row >= self.window.start)
    }

    fn next(&mut self) -> Option<usize> {
        if self.is_backwards {
            return self.previous();
        }
        let start = self.window.start;
        let first =
            |rows: &RowNumbers| rows.get(rows.partition_point(|row| (*row as usize) < start)).copied();
        let row = match &self.among {
            Some(lists) => lists.iter().filter_map(first).min()? as usize,
            None => start,
        };
        self.window.start = row + 1;
        (row < self.window.end).then_some(row)
    }
}

impl Rows {
    pub fn len(&self) -> usize {
        self.heads.len()
    }

    pub fn head(&self, row: usize) -> &Term {
        &self.heads[row]
    }

    pub fn push(&mut self, head: Term) {
        self.open.resize(head.args().len(), 0);
        for (open, argument) in self.open.iter_mut().zip(head.args()) {
            *open += u32::from(!argument.is_ground());
        }
        for (places, table) in self.tables.get_mut() {
            table.add(places, self.heads.len(), &head);
        }
        self.heads.push(head);
    }

    /// `ground` gives an argument of the goal, if it is known to be ground.
    pub fn candidates(&self, window: Range<usize>, ground: impl Fn(usize) -> Option<Term>) -> Candidates {
        let window = window.start..window.end.min(self.len());
        if window.len() <= FEW {
            return Candidates::only(window);
        }
        let mut known: SmallVec<[(u32, Term); 4]> = SmallVec::new();
        for (place, open) in (0..).zip(&self.open) {
            if *open as usize <= self.len() / 2
                && let Some(argument) = ground(place as usize)
            {
                known.push((place, argument));
            }
        }
        if known.is_empty() {
            return Candidates::only(window);
        }
        let places = known.iter().map(|(place, _)| *place).collect();
        let key = known.iter().fold(0, |key, (_, argument)| mixed(key, argument));
        let among = self.look_up(places, key, MOST_TABLES).or_else(|| {
            let by_one = |(place, argument): &(u32, Term)| {
                self.look_up(smallvec![*place], mixed(0, argument), 2 * MOST_TABLES)
            };
            known.iter().filter_map(by_one).min_by_key(|[keyed, open]| keyed.len() + open.len())
        });
        Candidates { window, among, is_backwards: false }
    }

    /// The rows with this key at these places, and those with none. `None` if it would take a table too many.
    fn look_up(&self, places: Places, key: u64, most_tables: usize) -> Option<[RowNumbers; 2]> {
        let mut tables = self.tables.borrow_mut();
        if tables.len() >= most_tables && !tables.contains_key(&places) {
            return None;
        }
        let table = tables.entry(places).or_insert_with_key(|places| {
            let mut table = Table::default();
            self.heads.iter().enumerate().for_each(|(row, head)| table.add(places, row, head));
            table
        });
        Some([table.by_key.get(&key).unwrap_or(&table.open).clone(), table.open.clone()])
    }

    /// The next candidate that is `wanted`, and whose arguments do not clash with the goal's.
    pub fn next_match(
        &self,
        candidates: &mut Candidates,
        heap: &mut Heap,
        goal: &Value,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut tried = 0;
        let found = std::iter::from_fn(|| candidates.next()).find(|row| {
            tried += 1;
            let mut pairs = self.heads[*row].args().iter().zip(goal.term.args());
            wanted(*row)
                && !pairs.any(|(part, given)| !part.is_var() && clash(part, heap.follow(given, goal.base).0))
        });
        heap.work += tried / 4;
        found
    }
}
