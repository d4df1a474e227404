//! Sets of machine integers as sorted ranges.

use smallvec::SmallVec;

use super::int::{INFINITY, LIMIT};

/// Inclusive ranges, increasing, with a gap between each two. `INFINITY` marks an open end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ranges(SmallVec<[(i64, i64); 4]>);

impl Ranges {
    /// The union of ranges given in any order.
    pub fn union_of(mut parts: Vec<(i64, i64)>) -> Ranges {
        parts.sort_unstable();
        parts.into_iter().collect()
    }

    pub fn parts(&self) -> &[(i64, i64)] {
        &self.0
    }

    /// The members of a finite set.
    pub fn values(&self) -> impl Iterator<Item = i64> + '_ {
        self.0.iter().flat_map(|&(low, high)| low..=high)
    }

    /// The ranges between the parts.
    pub fn gaps(&self) -> impl Iterator<Item = (i64, i64)> + '_ {
        self.0.windows(2).map(|pair| (pair[0].1 + 1, pair[1].0 - 1))
    }

    /// Adds a range that starts no earlier than the last. Ends beyond the machine integers are widened.
    pub fn push(&mut self, low: i64, high: i64) {
        if low > high {
            return;
        }
        let low = if low <= -LIMIT { -INFINITY } else { low.min(LIMIT) };
        let high = if high >= LIMIT { INFINITY } else { high.max(-LIMIT) };
        match self.0.last_mut() {
            Some(last) if low <= last.1 + 1 => last.1 = last.1.max(high),
            _ => self.0.push((low, high)),
        }
    }

    /// Covers `sign * x + offset` for each member `x`.
    pub fn mapped(&self, sign: i64, offset: i64) -> Ranges {
        let image = |end: i64| if end.abs() == INFINITY { sign * end } else { sign * end + offset };
        if sign > 0 {
            self.0.iter().map(|&(low, high)| (image(low), image(high))).collect()
        } else {
            self.0.iter().rev().map(|&(low, high)| (image(high), image(low))).collect()
        }
    }

    /// Maps each range by a function that keeps their order. A range may become empty.
    pub fn each(&self, image: impl Fn(i64, i64) -> (i64, i64)) -> Ranges {
        self.0.iter().map(|&(low, high)| image(low, high)).collect()
    }

    pub fn meets(&self, other: &Ranges) -> bool {
        self.0.iter().any(|&(low, high)| other.first_reaching(low).is_some_and(|part| part.0 <= high))
    }

    pub fn includes(&self, other: &Ranges) -> bool {
        let covered =
            |low, high| self.first_reaching(low).is_some_and(|part| part.0 <= low && high <= part.1);
        other.0.iter().all(|&(low, high)| covered(low, high))
    }

    fn first_reaching(&self, value: i64) -> Option<(i64, i64)> {
        self.0.get(self.0.partition_point(|part| part.1 < value)).copied()
    }
}

/// From ranges in order of their starts.
impl FromIterator<(i64, i64)> for Ranges {
    fn from_iter<Parts: IntoIterator<Item = (i64, i64)>>(parts: Parts) -> Ranges {
        let mut ranges = Ranges::default();
        for (low, high) in parts {
            ranges.push(low, high);
        }
        ranges
    }
}
