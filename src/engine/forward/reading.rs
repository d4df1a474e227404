//! The machine's goals over derived facts, which it reads from the rows.

use smallvec::{SmallVec, smallvec};

use super::facts::Facts;
use super::rows::{Access, Candidates, FEW_ROWS, INDEXED_DEPTH, NAME, Path, name_key};
use super::values::{Value, Values};
use crate::engine::{Cell, Heap, Machine, View};

/// With this many indexes on a relation, a goal of a new shape makes do with one of its arguments.
const MOST_INDEXES: usize = 24;
/// No more parts of a goal are looked at for keys, besides its arguments.
const MOST_PARTS: usize = 64;

/// The rows that a goal has yet to try.
pub struct RowCursor {
    relation: usize,
    /// It passes the quick test. Knowing that there is none saves a choice point.
    next: Option<u32>,
    rest: Candidates,
    /// By column: the goal's argument, if that is ground.
    known: SmallVec<[Value; 4]>,
}

#[derive(Default)]
struct Keys {
    paths: SmallVec<[Path; 4]>,
    values: SmallVec<[Value; 4]>,
    parts_seen: usize,
}

impl Keys {
    fn add(&mut self, path: Path, value: Value) {
        self.paths.push(path);
        self.values.push(value);
    }

    /// Adds the ground parts of a term that is not known as a whole, or else its name.
    fn add_parts(&mut self, heap: &Heap, values: &Values, term: Cell, path: &Path) {
        let View::Compound(name, arguments) = heap.view(heap.deref(term)) else { return };
        let (before, below) = (self.paths.len(), |place| path.iter().copied().chain([place]).collect());
        for (place, argument) in (0..).zip(arguments) {
            if self.parts_seen >= MOST_PARTS || path.len() >= INDEXED_DEPTH {
                break;
            }
            self.parts_seen += 1;
            match values.look_for(heap, *argument) {
                Some(value) => self.add(below(place), value),
                None => self.add_parts(heap, values, *argument, &below(place)),
            }
        }
        if self.paths.len() == before {
            self.add(below(NAME), name_key(name));
        }
    }
}

impl RowCursor {
    pub fn is_finished(&self) -> bool {
        self.next.is_none()
    }

    /// Moves on to the next row that has the goal's ground arguments, and the roots of its others.
    #[inline]
    fn seek(&mut self, facts: &Facts, heap: &Heap, arguments: &[Cell]) {
        let (rows, before) = (&facts.relations[self.relation].rows, self.rest.positions.start);
        let fits = |((value, known), argument): ((&Value, &Value), &Cell)| {
            if *known != Value::UNBOUND {
                return value == known;
            }
            let argument = heap.deref(*argument);
            argument.is_var()
                || heap.callable(argument).map(|(name, parts)| (name, parts.len()))
                    == facts.values.parts(*value).map(|(name, parts)| (name, parts.len()))
        };
        self.next = std::iter::from_fn(|| rows.next(&mut self.rest))
            .find(|row| rows.row(*row).iter().zip(&self.known).zip(arguments).all(fits));
        heap.note_work((self.rest.positions.start - before) as usize);
    }

    /// The next row. The goal's arguments must be as they were at the call.
    #[inline]
    pub fn advance(&mut self, facts: &Facts, heap: &Heap, arguments: &[Cell]) -> Option<Row> {
        let number = self.next?;
        self.seek(facts, heap, arguments);
        let known = (0..u64::BITS).zip(&self.known).filter(|(_, value)| **value != Value::UNBOUND);
        let matched = known.fold(0, |columns, (column, _)| columns | 1 << column);
        Some(Row { relation: self.relation, number, matched })
    }
}

#[derive(Clone, Copy)]
pub struct Row {
    relation: usize,
    number: u32,
    /// The columns that need no unifying, as bits.
    matched: u64,
}

impl Machine {
    /// The derived facts that a goal may unify with.
    pub fn search_rows(&mut self, id: usize, arguments: &[Cell]) -> RowCursor {
        let (heap, facts) = (&self.heap, &mut self.facts);
        let mut cursor =
            RowCursor { relation: id, next: None, rest: Candidates::default(), known: SmallVec::new() };
        let relation = &mut facts.relations[id];
        let window = relation.stated.len() as u32..relation.rows.count();
        let mut keys = Keys::default();
        for (column, argument) in (0..).zip(arguments) {
            let known = facts.values.look_for(heap, *argument);
            match known {
                Some(Value::UNBOUND) => return cursor,
                _ if window.len() <= FEW_ROWS => {}
                Some(value) => keys.add(smallvec![column], value),
                None => keys.add_parts(heap, &facts.values, *argument, &smallvec![column]),
            }
            cursor.known.push(known.unwrap_or(Value::UNBOUND));
        }
        if keys.values.contains(&Value::UNBOUND) {
            return cursor;
        }
        let access = relation.rows.access(&keys.paths, MOST_INDEXES).or_else(|| {
            keys.values.truncate(1);
            relation.rows.access(&keys.paths[..1], MOST_INDEXES + arguments.len())
        });
        let before = facts.bytes();
        cursor.rest = facts.find(id, access.unwrap_or(Access::Scan), &keys.values, window);
        heap.note_bytes(facts.bytes() - before);
        cursor.seek(facts, heap, arguments);
        cursor
    }

    #[inline]
    pub fn unify_row(&mut self, row: Row, arguments: &[Cell]) -> bool {
        let (heap, facts) = (&mut self.heap, &self.facts);
        let values = facts.relations[row.relation].rows.row(row.number);
        (0..).zip(values).zip(arguments).all(|((column, value), argument)| {
            if row.matched.unbounded_shr(column) & 1 == 1 {
                return true;
            }
            let argument = heap.deref(*argument);
            if !argument.is_var() && facts.values.is_large_misfit(heap, *value, argument) {
                return false;
            }
            let value = facts.values.load(heap, *value);
            // A ground value needs no occurs check.
            if argument.is_var() {
                heap.bind(argument, value);
                return true;
            }
            heap.unify(value, argument)
        })
    }

    #[inline]
    pub fn log_row(&mut self, row: Row) {
        if self.proving
            && let Some(lemma) = self.facts.lemma_of_row(row.relation, row.number)
        {
            self.log_lemma(lemma);
        }
    }
}
