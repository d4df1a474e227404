//! The ground facts of each predicate, stated and derived, with indexes made on demand.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use kernel::program::rules::{PatternIndex, signature};
use kernel::program::{Clause, ClauseKind, PredicateKey, Theory};
use kernel::term::{Atom, Term};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet, FxHasher};
use smallvec::SmallVec;

use crate::engine::proving::lemma::{Entry, LemmaId};

/// A row, its term's own node, and its share of the tables that lead to it.
const BYTES_PER_FACT: usize = 256;
const BYTES_PER_INDEX_ENTRY: usize = 32;

pub(super) enum Source {
    Stated(Rc<Clause>),
    Derived(Option<LemmaId>),
    /// A row of a table, with the log of the steps that it stands for.
    Solved(Box<[Entry]>),
}

pub(super) struct Row {
    pub term: Term,
    pub source: Source,
    /// How many facts had been derived, this one included. 0 for a stated fact.
    born: u32,
}

/// The way from a fact down to one of its parts: the position of an argument at each level.
pub(super) type Path = SmallVec<[u32; 2]>;

/// The rows by the hash of the parts at some paths.
struct Index {
    paths: Vec<Path>,
    buckets: IndexMap<u64, SmallVec<[u32; 4]>, FxBuildHasher>,
    /// Rows are filed when the index is next used.
    filed: usize,
}

pub(super) struct Relation {
    pub key: PredicateKey,
    /// Some forward rule concludes it.
    pub derived: bool,
    /// Stated facts, then derived ones.
    pub rows: Vec<Row>,
    stated: u32,
    /// Its backward rules, and its facts that have variables: what only the machine can use.
    pub general: Option<Box<PatternIndex<Rc<Clause>>>>,
    indexes: Vec<Index>,
    table_bytes: usize,
}

pub(super) struct Facts {
    pub theory: Rc<Theory>,
    relations: Vec<Relation>,
    ids: FxHashMap<(Atom, usize), usize>,
    known: FxHashSet<Term>,
    /// How many facts have been derived.
    pub clock: u32,
    index_entries: usize,
    table_bytes: usize,
}

pub(super) fn hash_of<'a>(parts: impl IntoIterator<Item = Option<&'a Term>>) -> u64 {
    let mut hasher = FxHasher::default();
    parts.into_iter().for_each(|part| part.hash(&mut hasher));
    hasher.finish()
}

impl Facts {
    pub fn new(theory: Rc<Theory>) -> Facts {
        let (ids, known) = Default::default();
        Facts { theory, relations: Vec::new(), ids, known, clock: 0, index_entries: 0, table_bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.clock as usize * BYTES_PER_FACT + self.index_entries * BYTES_PER_INDEX_ENTRY + self.table_bytes
    }

    /// The relation of a goal or head, if the program has clauses or rules for its predicate.
    pub fn relation_of(&mut self, term: &Term) -> Option<usize> {
        let (name, arity) = signature(term)?;
        if let Some(id) = self.ids.get(&(name, arity)) {
            return Some(*id);
        }
        let key = PredicateKey { module: Atom::USER, name, arity: arity as u32 };
        let predicate = self.theory.predicate(key).filter(|predicate| !predicate.is_function)?;
        let (mut rows, mut general) = (Vec::new(), None::<Box<PatternIndex<_>>>);
        for clause in &predicate.clauses {
            if clause.kind != ClauseKind::Fact || !clause.head.is_ground() {
                general.get_or_insert_default().insert(clause.head.clone(), clause.clone());
            } else if !predicate.derived || self.known.insert(clause.head.clone()) {
                rows.push(Row { term: clause.head.clone(), source: Source::Stated(clause.clone()), born: 0 });
            }
        }
        let (stated, derived) = (rows.len() as u32, predicate.derived);
        self.ids.insert((name, arity), self.relations.len());
        self.relations.push(Relation {
            key,
            derived,
            rows,
            stated,
            general,
            indexes: Vec::new(),
            table_bytes: 0,
        });
        Some(self.relations.len() - 1)
    }

    /// Whether a conclusion is stated or derived already. Its relation must have been asked for.
    pub fn contains(&self, fact: &Term) -> bool {
        self.known.contains(fact)
    }

    /// Adds a new fact, and returns its relation.
    pub fn add(&mut self, fact: &Term, source: Source) -> usize {
        let id = self.relation_of(fact).expect("a conclusion's predicate is defined by its rule");
        self.clock += 1;
        self.known.insert(fact.clone());
        let rows = &mut self.relations[id].rows;
        // Generated programs have very many relations of one fact.
        rows.reserve_exact(usize::from(rows.is_empty()));
        rows.push(Row { term: fact.clone(), source, born: self.clock });
        id
    }

    /// Adds a relation that belongs to no predicate.
    pub fn add_table(&mut self, rows: Vec<(Term, Source)>, table_bytes: usize) -> usize {
        self.table_bytes += table_bytes;
        self.relations.push(Relation {
            key: PredicateKey { module: Atom::RULES, name: Atom::NIL, arity: 0 },
            derived: false,
            rows: rows.into_iter().map(|(term, source)| Row { term, source, born: 0 }).collect(),
            stated: 0,
            general: None,
            indexes: Vec::new(),
            table_bytes,
        });
        self.relations.len() - 1
    }

    pub fn clear_table(&mut self, id: usize) {
        let table = &mut self.relations[id];
        self.table_bytes -= std::mem::take(&mut table.table_bytes);
        self.index_entries -= table.indexes.drain(..).map(|index| index.filed).sum::<usize>();
        table.rows = Vec::new();
    }

    /// The bucket of the rows whose parts at `paths` may have this hash, and its part within `window`.
    pub fn find(
        &mut self,
        id: usize,
        paths: &[Path],
        hash: u64,
        window: &Range<u32>,
    ) -> Option<(Bucket, Range<u32>)> {
        let Relation { rows, indexes, .. } = &mut self.relations[id];
        let index = indexes.iter().position(|index| index.paths == paths).unwrap_or_else(|| {
            indexes.push(Index { paths: paths.to_vec(), buckets: IndexMap::default(), filed: 0 });
            indexes.len() - 1
        });
        let Index { buckets, filed, .. } = &mut indexes[index];
        for (place, row) in rows.iter().enumerate().skip(*filed) {
            let part =
                |path: &Path| path.iter().try_fold(&row.term, |term, place| term.args().get(*place as usize));
            buckets.entry(hash_of(paths.iter().map(part))).or_default().push(place as u32);
        }
        self.index_entries += rows.len() - std::mem::replace(filed, rows.len());
        let (bucket, _, places) = buckets.get_full(&hash)?;
        let position = |row: u32| places.partition_point(|place| *place < row) as u32;
        Some((Bucket { index, bucket }, position(window.start)..position(window.end)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bucket {
    index: usize,
    bucket: usize,
}

impl Relation {
    /// The row at a position within a bucket.
    pub fn row_in(&self, Bucket { index, bucket }: Bucket, position: u32) -> u32 {
        self.indexes[index].buckets[bucket][position as usize]
    }

    /// How many rows there were when the clock stood at `time`.
    pub fn rows_at(&self, time: u32) -> u32 {
        self.rows.partition_point(|row| row.born <= time) as u32
    }

    /// Grows with the order in which a goal tries the rows: derived facts before stated ones.
    pub fn rank(&self, row: u32) -> u32 {
        row.wrapping_sub(self.stated)
    }

    pub fn row_of_rank(&self, rank: u32) -> &Row {
        &self.rows[rank.wrapping_add(self.stated) as usize]
    }

    /// The backward rules and general facts that a goal could use.
    pub fn general_clauses<'a>(&'a self, goal: &'a Term) -> impl Iterator<Item = &'a Rc<Clause>> {
        self.general.iter().flat_map(move |clauses| clauses.unifying(goal))
    }
}

impl std::ops::Index<usize> for Facts {
    type Output = Relation;

    fn index(&self, id: usize) -> &Relation {
        &self.relations[id]
    }
}
