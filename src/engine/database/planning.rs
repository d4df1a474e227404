//! Choosing the shape of an index, from a goal and the records that it had to step over, its rivals.
//!
//! The choice is greedy: take the place where most of a sample of the rivals clash with the goal, forget those that
//! it tells apart, and go on with the rest.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHasher};

use super::Record;
use super::chain::List;
use super::clash::{MAX_CELLS, may_match, roots_agree};
use super::shape::{Head, Place, Shape};
use crate::engine::{Cell, Heap};

/// So many rivals are left to be stepped over.
const FEW: usize = 2;
pub(super) const SAMPLE: usize = 16;
const MAX_ROUNDS: usize = 8;
/// Of one argument of one rival.
const MAX_CLASHES: usize = 8;

/// A guess from a sample, in constant time.
pub(super) fn has_many_rivals(list: &List, heap: &Heap, arguments: &[Cell]) -> bool {
    let (mut alive, mut rivals) = (0, 0);
    for record in spread(list.records.len()).map(|place| &list.records[place]) {
        if record.is_alive() {
            alive += 1;
            rivals += usize::from(!may_match(record, heap, arguments));
        }
    }
    4 * rivals >= alive
}

/// `None` if no index would help this goal.
pub(super) fn choose_shape(list: &List, heap: &Heap, arguments: &[Cell]) -> Option<Shape> {
    let goal = Head::of_goal(heap, arguments);
    let records: Vec<&Record> = list.alive().map(|record| &**record).collect();
    let mut rivals = records.clone();
    rivals.retain(|record| !may_match(record, heap, arguments));
    let open_in = |shape: &Shape| {
        sample(&records).filter(|record| shape.key(&Head::of_record(record)).is_none()).count()
    };
    let mut chosen: Option<Shape> = None;
    for _ in 0..MAX_ROUNDS {
        if rivals.len() <= FEW {
            break;
        }
        let mut shape = chosen.clone().unwrap_or_default();
        let path = Tally::of(&rivals, heap, arguments).best_path();
        match path.first().and_then(|argument| whole_reach(&goal, &rivals, *argument, path.len())) {
            Some(reach) => _ = shape.include(Place { parent: None, argument: path[0] }, reach),
            None => {
                let mut parent = None;
                for argument in path {
                    parent = Some(shape.include(Place { parent, argument }, 0));
                }
            }
        }
        // Records that are open at the new place are better served by an index within a bucket.
        if chosen.as_ref().is_some_and(|chosen| open_in(&shape) > open_in(chosen)) {
            break;
        }
        let (Some(key), before) = (shape.key(&goal), rivals.len()) else { break };
        rivals.retain(|rival| shape.key(&Head::of_record(rival)) == Some(key));
        if rivals.len() == before {
            break;
        }
        chosen = Some(shape);
    }
    chosen
}

/// One place from each of some equal stretches. Where in its stretch varies, since data is often periodic.
fn spread(length: usize) -> impl Iterator<Item = usize> {
    let stretch = length.div_ceil(SAMPLE).max(1);
    let starts = (0..length).step_by(stretch).zip(0..);
    starts.map(move |(start, number)| start + number * number * 31 % stretch.min(length - start))
}

fn sample<'a>(records: &[&'a Record]) -> impl Iterator<Item = &'a Record> {
    spread(records.len()).map(|place| records[place])
}

/// How much to hash, if the clash is inside an argument that is ground in the goal and in the rivals. The whole of
/// such a key tells all the records apart, where one place might serve only this goal.
fn whole_reach(goal: &Head, rivals: &[&Record], argument: u32, depth: usize) -> Option<usize> {
    if depth == 1 {
        return None;
    }
    let size =
        |head: &Head| head.hash_parts(head.arguments[argument as usize], MAX_CELLS, &mut FxHasher::default());
    let mut largest = 0;
    for rival in sample(rivals) {
        let head = Head::of_record(rival);
        if head.arguments[argument as usize].is_var() {
            continue;
        }
        largest = largest.max(size(&head)?);
    }
    size(goal)?;
    Some(MAX_CELLS.min(4 * largest + 32))
}

/// The places of the goal that some rival has too, each with how many clash there.
struct Tally(IndexMap<Place, usize, FxBuildHasher>);

impl Tally {
    fn of(rivals: &[&Record], heap: &Heap, arguments: &[Cell]) -> Tally {
        let mut tally = Tally(IndexMap::default());
        for rival in sample(rivals) {
            for ((pattern, given), argument) in rival.arguments().iter().zip(arguments).zip(0..) {
                tally.compare(rival, heap, (Place { parent: None, argument }, *pattern, *given));
            }
        }
        tally
    }

    fn compare(&mut self, rival: &Record, heap: &Heap, argument: (Place, Cell, Cell)) {
        let (mut pairs, mut next, mut clashes) = (vec![argument], 0, 0);
        while let Some(&(place, pattern, given)) = pairs.get(next)
            && clashes < MAX_CLASHES
        {
            next += 1;
            let given = heap.deref(given);
            if pattern.is_var() || given.is_var() {
                continue;
            }
            let entry = self.0.entry(place);
            let (parent, count) = (Some(entry.index() as u32), entry.or_default());
            if roots_agree(rival, pattern, heap, given) {
                let parts = rival.term.arguments(pattern).iter().zip(heap.arguments(given)).zip(0..);
                for ((pattern, given), argument) in parts.take(MAX_CELLS + 1 - pairs.len()) {
                    pairs.push((Place { parent, argument }, *pattern, *given));
                }
            } else {
                *count += 1;
                clashes += 1;
            }
        }
        heap.note_work(4 * next);
    }

    /// The arguments that lead from the head to the first place with the most clashes.
    fn best_path(&self) -> Vec<u32> {
        let mut next = self.0.iter().rev().max_by_key(|(_, count)| **count);
        let mut path = Vec::new();
        while let Some((place, _)) = next {
            path.push(place.argument);
            next = place.parent.and_then(|parent| self.0.get_index(parent as usize));
        }
        path.reverse();
        path
    }
}
