//! Tuples of values in flat rows, with indexes made on demand.

use std::ops::Range;

use kernel::term::Atom;
use smallvec::{SmallVec, smallvec};

use super::slots::{BYTES_PER_SLOT, Slots, hash_of};
use super::values::{Value, Values, append, are_equal, hash_of_values};

/// Parts of a goal that lie deeper than this are compared, but not looked up.
pub(super) const INDEXED_DEPTH: usize = 8;
/// So few rows are tried one by one.
pub(super) const FEW_ROWS: usize = 4;
/// How many rows an estimate looks at.
const SAMPLE: u32 = 512;
const BYTES_PER_INDEX_ENTRY: usize = 24;

/// The way from a row down to one of its parts: the position of an argument at each level.
pub(super) type Path = SmallVec<[u32; 4]>;

/// Ends a path to the name of a compound.
pub(super) const NAME: u32 = u32::MAX;

/// What is found at the end of such a path.
pub(super) fn name_key(name: Atom) -> Value {
    Value(name.index())
}

/// Marks a slot of an index that leads to a bucket, and not straight to the only row with its key.
const BUCKET: u32 = 1 << 31;

/// The rows by their parts at some paths.
struct Index {
    paths: Vec<Path>,
    slots: Slots,
    buckets: Vec<SmallVec<[u32; 4]>>,
    /// Rows are filed when the index is next used.
    filed: u32,
}

/// How a goal gets at the rows.
#[derive(Clone, Copy)]
pub(super) enum Access {
    Scan,
    /// It knows the whole row.
    Whole,
    Index(u32),
}

/// Rows in rising order: a range of them, or of positions in a bucket.
#[derive(Clone, Default)]
pub(super) struct Candidates {
    /// An index, and one of its buckets.
    bucket: Option<(u32, u32)>,
    pub positions: Range<u32>,
}

#[derive(Default)]
pub(super) struct Rows {
    pub arity: usize,
    count: u32,
    cells: Vec<Value>,
    /// The rows by their hashes, if they were added as distinct.
    distinct: Option<Slots>,
    indexes: Vec<Index>,
}

#[inline(always)]
fn part(row: &[Value], path: &[u32], values: &Values) -> Value {
    path[1..].iter().fold(row[path[0] as usize], |value, place| match values.parts(value) {
        Some((name, _)) if *place == NAME => name_key(name),
        Some((_, arguments)) => arguments.get(*place as usize).copied().unwrap_or(Value::UNBOUND),
        None => Value::UNBOUND,
    })
}

impl Rows {
    pub fn new(arity: usize, are_distinct: bool) -> Rows {
        Rows { arity, distinct: are_distinct.then(Slots::default), ..Rows::default() }
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.count
    }

    #[inline(always)]
    pub fn row(&self, number: u32) -> &[Value] {
        &self.cells[number as usize * self.arity..][..self.arity]
    }

    /// With its room to grow.
    pub fn bytes_per_row(&self) -> usize {
        2 * self.arity * size_of::<Value>() + if self.distinct.is_some() { BYTES_PER_SLOT } else { 0 }
    }

    pub fn bytes(&self) -> usize {
        let filed: usize = self.indexes.iter().map(|index| index.filed as usize).sum();
        self.count as usize * self.bytes_per_row() + filed * BYTES_PER_INDEX_ENTRY
    }

    /// Among distinct rows.
    #[inline(always)]
    pub fn position(&self, hash: u32, row: &[Value]) -> Option<u32> {
        self.distinct.as_ref()?.find(hash, |number| are_equal(self.row(number), row))
    }

    /// Brings into the cache what `position` reads first.
    #[inline(always)]
    pub fn touch_slot(&self, hash: u32) -> u32 {
        self.distinct.as_ref().map_or(0, |slots| slots.touch(hash))
    }

    /// Brings into the cache what `position` reads next.
    #[inline(always)]
    pub fn touch_row(&self, hash: u32) -> u32 {
        let row = self.distinct.as_ref().and_then(|slots| slots.find(hash, |_| true));
        row.and_then(|row| self.cells.get(row as usize * self.arity)).map_or(0, |value| value.0)
    }

    #[inline(always)]
    pub fn push(&mut self, row: &[Value]) {
        if let Some(slots) = &mut self.distinct {
            slots.insert(hash_of_values(row), self.count);
        }
        append(&mut self.cells, row);
        self.count += 1;
    }

    /// For goals that know the parts at these paths. Once it has `most` indexes, it makes no more.
    pub fn access(&mut self, paths: &[Path], most: usize) -> Option<Access> {
        if paths.is_empty() {
            return Some(Access::Scan);
        }
        if self.distinct.is_some() && paths.len() == self.arity && paths.iter().all(|path| path.len() == 1) {
            return Some(Access::Whole);
        }
        let known = self.indexes.iter().position(|index| index.paths == paths);
        if known.is_none() {
            if self.indexes.len() >= most {
                return None;
            }
            let (slots, buckets) = Default::default();
            self.indexes.push(Index { paths: paths.to_vec(), slots, buckets, filed: 0 });
        }
        Some(Access::Index(known.unwrap_or(self.indexes.len() - 1) as u32))
    }

    /// The slot of an index for these keys.
    #[inline(always)]
    fn look_up(&self, index: &Index, hash: u32, keys: &[Value], values: &Values) -> Option<u32> {
        index.slots.find(hash, |slot| {
            let first = if slot < BUCKET { slot } else { index.buckets[(slot - BUCKET) as usize][0] };
            let row = self.row(first);
            index.paths.iter().zip(keys).all(|(path, key)| part(row, path, values) == *key)
        })
    }

    /// Brings an index up to date, and returns the bytes that this took.
    #[inline(always)]
    pub fn prepare(&mut self, access: Access, values: &Values) -> usize {
        match access {
            Access::Index(index) if self.indexes[index as usize].filed < self.count => {
                self.file(index as usize, values)
            }
            _ => 0,
        }
    }

    fn file(&mut self, place: usize, values: &Values) -> usize {
        let unfiled = std::mem::replace(&mut self.indexes[place].filed, self.count)..self.count;
        let mut keys = Vec::new();
        for row in unfiled.clone() {
            keys.clear();
            keys.extend(self.indexes[place].paths.iter().map(|path| part(self.row(row), path, values)));
            let hash = hash_of_values(&keys);
            let known = self.look_up(&self.indexes[place], hash, &keys, values);
            let Index { slots, buckets, .. } = &mut self.indexes[place];
            match known {
                None => slots.insert(hash, row),
                Some(slot @ BUCKET..) => buckets[(slot - BUCKET) as usize].push(row),
                Some(only) => {
                    slots.replace(hash, only, BUCKET + buckets.len() as u32);
                    buckets.push(smallvec![only, row]);
                }
            }
        }
        unfiled.len() * BYTES_PER_INDEX_ENTRY
    }

    /// The rows of the window that have these keys, by an access that is prepared.
    #[inline(always)]
    pub fn find(&self, access: Access, keys: &[Value], window: Range<u32>, values: &Values) -> Candidates {
        let only = match access {
            Access::Scan => return Candidates { bucket: None, positions: window },
            Access::Whole => self.position(hash_of_values(keys), keys),
            Access::Index(place) => {
                let index = &self.indexes[place as usize];
                let slot = self.look_up(index, hash_of_values(keys), keys, values);
                if let Some(slot @ BUCKET..) = slot {
                    let rows = &index.buckets[(slot - BUCKET) as usize];
                    let position = |row: u32| match row {
                        0 => 0,
                        _ if row >= self.count => rows.len() as u32,
                        _ => rows.partition_point(|own| *own < row) as u32,
                    };
                    let positions = position(window.start)..position(window.end);
                    return Candidates { bucket: Some((place, slot - BUCKET)), positions };
                }
                slot
            }
        };
        let positions = only.filter(|row| window.contains(row)).map_or(0..0, |row| row..row + 1);
        Candidates { bucket: None, positions }
    }

    #[inline(always)]
    pub fn next(&self, candidates: &mut Candidates) -> Option<u32> {
        let position = candidates.positions.next()?;
        Some(match candidates.bucket {
            Some((index, bucket)) => self.indexes[index as usize].buckets[bucket as usize][position as usize],
            None => position,
        })
    }

    /// About how many rows a goal finds that has these constants, and knows the parts at the `known` paths.
    /// That follows from how often two rows of a sample agree there.
    pub fn fan_out(&self, constants: &[(Path, Value)], known: &[Path], values: &Values) -> f64 {
        let mut sample: Vec<u32> = (0..SAMPLE.min(self.count)).collect();
        if self.count > SAMPLE {
            // At even steps no two rows of a cluster would be taken.
            sample.iter_mut().for_each(|row| *row = hash_of([*row; 3].into_iter()) % self.count);
            sample.sort_unstable();
            sample.dedup();
        }
        let mut hashes = Vec::new();
        for row in sample.iter().map(|row| self.row(*row)) {
            if constants.iter().all(|(path, value)| part(row, path, values) == *value) {
                hashes.push(hash_of(known.iter().map(|path| part(row, path, values).0)));
            }
        }
        hashes.sort_unstable();
        let agreeing: usize = hashes.chunk_by(u32::eq).map(|alike| alike.len() * (alike.len() - 1)).sum();
        let scale = f64::from(self.count) / sample.len().max(1) as f64;
        1.0 + scale * agreeing as f64 / hashes.len().max(1) as f64
    }
}
