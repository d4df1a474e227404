//! Recognising a part of a log that has been made into steps before. Answers often share most of their derivation.
//!
//! Parts are compared by their hashes. The checker would refuse the steps that followed a false match.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::lemma::Entry;

const BASE: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stretch {
    pub length: u32,
    hash: u64,
}

/// The polynomial hash of each beginning of a log, from which that of any part follows.
pub struct Stretches(Vec<u64>);

impl Stretches {
    pub fn of(entries: &[Entry]) -> Stretches {
        let hashes = entries.iter().scan(0_u64, |hash, entry| {
            *hash = hash.wrapping_mul(BASE).wrapping_add(hash_of(entry));
            Some(*hash)
        });
        Stretches(std::iter::once(0).chain(hashes).collect())
    }

    pub fn at(&self, places: Range<usize>) -> Option<Stretch> {
        let length = places.len() as u32;
        let before = self.0.get(places.start)?.wrapping_mul(BASE.wrapping_pow(length));
        Some(Stretch { length, hash: self.0.get(places.end)?.wrapping_sub(before) })
    }
}

fn hash_of(entry: &Entry) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    std::mem::discriminant(entry).hash(&mut hasher);
    match entry {
        Entry::Clause(clause, values) | Entry::Firing(clause, values) => {
            (Rc::as_ptr(clause), values).hash(&mut hasher)
        }
        Entry::Branch { second } => second.hash(&mut hasher),
        Entry::Lemma(id) => id.hash(&mut hasher),
    }
    hasher.finish()
}
