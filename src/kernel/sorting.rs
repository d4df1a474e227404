//! A stable sort for short lists, and for work that is seldom done.
//!
//! Each use of the standard sort compiles to a copy of its own, of about 2 kB gzipped. These share one, which sorts
//! the items' places, at the cost of an allocation and of an indirect call for each comparison.

use std::cmp::Ordering;

pub trait SharedSort<T> {
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn shared_sort_by_key<Key: Ord>(&mut self, key: impl Fn(&T) -> Key) {
        self.shared_sort_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> SharedSort<T> for [T] {
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let sources = sorted_places(self.len(), &|one, other| compare(&self[one], &self[other]));
            permute(sources, &mut |one, other| self.swap(one, other));
        }
    }
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|one, other| compare(*one, *other));
    places
}

/// Brings the item at `sources[place]` to each place, one cycle of the permutation at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_sort_on_every_short_list() {
        for length in 0..=6 {
            for digits in 0..4_u32.pow(length) {
                let mut items: Vec<_> =
                    (0..length).map(|place| ((digits >> (2 * place)) & 3, place)).collect();
                let mut expected = items.clone();
                expected.sort_by_key(|item| item.0);
                items.shared_sort_by_key(|item| item.0);
                assert_eq!(items, expected);
            }
        }
    }
}
