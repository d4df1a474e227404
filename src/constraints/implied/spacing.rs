//! Points in a row whose gaps are all different: `k` gaps span at least the `k` least values that they can take.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Relaxation;
use super::equations::{groups, shapes};
use crate::constraints::int::LIMIT;
use crate::constraints::propagators::{Shape, Watch};
use crate::constraints::solver::Event;
use crate::constraints::{Conflict, Solver, Variable};

/// A run takes the square of this. Values are told apart in one word, so more gaps would gain little.
const MOST_GAPS: usize = 64;

/// `to = from + gap`, where the gap is not negative.
#[derive(Clone, Copy)]
struct Link {
    from: Variable,
    gap: Variable,
    to: Variable,
}

pub(super) struct Spacing {
    points: Vec<Variable>,
    /// Between each point and the next.
    gaps: Vec<Variable>,
    /// Row after row, the gap from each point to each, where the model has one.
    spans: Vec<Option<Variable>>,
}

/// For each group with gaps between labeled points, its longest row.
pub(super) fn chains(solver: &Solver, labeled: &[Variable]) -> Vec<Spacing> {
    if solver.groups.is_empty() {
        return Vec::new();
    }
    let (mut seen, mut order) = (FxHashSet::default(), Vec::new());
    let mut links: FxHashMap<u32, Vec<Link>> = FxHashMap::default();
    let fits = |variable| solver.max(variable).max(-solver.min(variable)) < LIMIT / MOST_GAPS as i64;
    for (id, shape) in labeled.iter().flat_map(|&variable| shapes(solver, variable)) {
        let Shape::Triple(triple) = shape else { continue };
        let [left, right, to] =
            [triple.left, triple.right, triple.total].map(|each| solver.representative(each));
        if !seen.insert(id) || ![left, right, to].into_iter().all(fits) {
            continue;
        }
        for (from, gap) in [(left, right), (right, left)].into_iter().filter(|pair| solver.min(pair.1) >= 0) {
            for group in groups(solver, gap) {
                let links = links.entry(group).or_default();
                if links.is_empty() {
                    order.push(group);
                }
                links.push(Link { from, gap, to });
            }
        }
    }
    order.iter().filter_map(|group| longest_row(&links[group])).collect()
}

#[derive(Default)]
struct Point {
    leaving: Vec<Link>,
    /// How many links into it are yet to be followed.
    waiting: usize,
    /// The longest row that ends here, and its last link.
    length: usize,
    last: Option<Link>,
}

/// The longest path, in topological order. Points on a cycle are never reached.
fn longest_row(links: &[Link]) -> Option<Spacing> {
    let mut points: FxHashMap<Variable, Point> = FxHashMap::default();
    for &link in links {
        points.entry(link.from).or_default().leaving.push(link);
        points.entry(link.to).or_default().waiting += 1;
    }
    let mut ready: Vec<Variable> =
        links.iter().map(|link| link.from).filter(|from| points[from].waiting == 0).collect();
    let mut end = *ready.first()?;
    while let Some(from) = ready.pop() {
        let length = points[&from].length;
        if length > points[&end].length {
            end = from;
        }
        for link in std::mem::take(&mut points.get_mut(&from)?.leaving) {
            let point = points.get_mut(&link.to)?;
            if length >= point.length {
                (point.length, point.last) = (length + 1, Some(link));
            }
            point.waiting -= 1;
            if point.waiting == 0 {
                ready.push(link.to);
            }
        }
    }
    let mut row = Spacing { points: vec![end], gaps: Vec::new(), spans: Vec::new() };
    while let Some(link) =
        points[&end].last.filter(|link| row.gaps.len() < MOST_GAPS && !row.gaps.contains(&link.gap))
    {
        end = link.from;
        row.points.push(end);
        row.gaps.push(link.gap);
    }
    row.points.reverse();
    row.gaps.reverse();
    let spans: FxHashMap<_, _> = links.iter().map(|link| ((link.from, link.to), link.gap)).collect();
    for &from in &row.points {
        row.spans.extend(row.points.iter().map(|&to| spans.get(&(from, to)).copied()));
    }
    (row.gaps.len() > 2).then_some(row)
}

/// The variable's values among the 64 from `base`, which is no more than its least.
fn window(solver: &Solver, variable: Variable, base: i64) -> u64 {
    let distance = |value: i64| (value - base).min(64) as u32;
    if let Some(bits) = solver.bitset(variable) {
        return (bits as u64).unbounded_shl(distance(solver.min(variable)));
    }
    let from = |value: i64| u64::MAX.unbounded_shl(distance(value));
    solver.ranges(variable).parts().iter().fold(0, |bits, &(low, high)| bits | from(low) & !from(high + 1))
}

impl Relaxation for Spacing {
    fn watch(&self, watch: Watch) {
        self.points.iter().for_each(|&point| watch(point, Event::Bounds));
        self.gaps.iter().for_each(|&gap| watch(gap, Event::Domain));
    }

    fn narrow(&mut self, solver: &mut Solver) -> Result<bool, Conflict> {
        let open = || self.gaps.iter().copied().filter(|&gap| !solver.is_fixed(gap));
        let Some(base) = open().map(|gap| solver.min(gap)).min() else { return Ok(false) };
        let values = open().fold(0, |values, gap| values | window(solver, gap, base));
        // What was read must not change while it is used.
        let mut least = [(0, false); MOST_GAPS];
        for (least, &gap) in least.iter_mut().zip(&self.gaps) {
            *least = (solver.min(gap), solver.is_fixed(gap));
        }
        let count = self.gaps.len();
        solver.visit(count * count / 2)?;
        let mut has_removed = false;
        for first in (0..count).filter(|&first| !least[first].1) {
            let (mut free, mut span) = (values, 0);
            for (last, &(min, is_fixed)) in least[..count].iter().enumerate().skip(first) {
                // Each takes the least free value from its minimum on. In any order they come to take the same set.
                let candidates =
                    if is_fixed { 0 } else { free & u64::MAX.unbounded_shl((min - base).min(64) as u32) };
                free ^= candidates & candidates.wrapping_neg();
                span += if is_fixed { min } else { min.max(base + i64::from(candidates.trailing_zeros())) };
                let (from, to) = (self.points[first], self.points[last + 1]);
                let (earliest, latest) = (solver.min(from) + span, solver.max(to) - span);
                if earliest > solver.min(to) || latest < solver.max(from) {
                    solver.set_min(to, earliest)?;
                    solver.set_max(from, latest)?;
                    has_removed = true;
                }
                if let Some(gap) = self.spans[first * (count + 1) + last + 1] {
                    solver.set_min(gap, span)?;
                }
            }
        }
        Ok(has_removed)
    }

    fn bytes(&self) -> usize {
        2 * size_of_val(&*self.points) + size_of_val(&*self.spans)
    }
}
