//! The `auto` strategy: branch where there are fewest ways on, weighted by where the search has failed.
//!
//! A sum of 0/1 variables that still needs one of them counts as a variable whose values are the
//! candidates. Ties are broken by a generator with a fixed seed, so that restarts differ and runs do not.

use rustc_hash::FxHashMap;

use super::Decision;
use super::options::Branching;
use crate::constraints::solver::{Culprit, Sum};
use crate::constraints::{Int, Relation, Solver, Variable};

const FIRST_RESTART: u64 = 32;
/// A domain larger than this is halved instead of tried value by value.
const MAX_ENUMERATED: u64 = 512;

pub(super) struct Auto {
    /// The place of each labeled variable.
    places: FxHashMap<Variable, usize>,
    /// The sums of labeled 0/1 variables, with their weights, by increasing id.
    covers: Vec<(u32, f32)>,
    /// The places of the variables that are in no such sum.
    loose: Vec<usize>,
    weights: Vec<f32>,
    /// The values of the best solution so far, which are tried first.
    guide: Vec<Option<i64>>,
    failures_left: u64,
    restart_after: u64,
    seed: u64,
}

/// If the sum needs a term moved: in how many ways the first can be chosen, and whether it must rise.
fn need(sum: &Sum) -> Option<(i64, bool)> {
    let (rise, excess) = (sum.state.rise, sum.excess());
    if excess > 0 && excess < rise + i64::from(!sum.is_equation) {
        Some((rise + 1, false))
    } else {
        (sum.is_equation && rise > 0).then_some((excess + 1, true))
    }
}

impl Auto {
    pub fn new(solver: &Solver, variables: &[Variable]) -> Auto {
        let places: FxHashMap<_, _> =
            variables.iter().enumerate().map(|(place, &variable)| (variable, place)).collect();
        let sums_of = |variable: Variable| solver.links[variable.index()].sums.iter().map(|sum| sum.0);
        let mut is_touched = vec![false; solver.sums.len()];
        variables
            .iter()
            .flat_map(|&variable| sums_of(variable))
            .for_each(|id| is_touched[id as usize] = true);
        let is_cover = |sum: &Sum| {
            sum.terms.iter().all(|term| match solver.max(term.variable) - solver.min(term.variable) {
                0 => true,
                1 => term.coefficient.abs() == 1 && places.contains_key(&term.variable),
                _ => false,
            })
        };
        let is_cover: Vec<bool> =
            solver.sums.iter().zip(is_touched).map(|(sum, touched)| touched && is_cover(sum)).collect();
        let covers =
            (0..).zip(&is_cover).filter(|(_, is_cover)| **is_cover).map(|(id, _)| (id, 1.0)).collect();
        let is_loose = |place: &usize| !sums_of(variables[*place]).any(|id| is_cover[id as usize]);
        Auto {
            loose: (0..variables.len()).filter(is_loose).collect(),
            places,
            covers,
            weights: vec![1.0; variables.len()],
            guide: Vec::new(),
            failures_left: FIRST_RESTART,
            restart_after: FIRST_RESTART,
            seed: 0x9E37_79B9_7F4A_7C15,
        }
    }

    /// About how many variables and sums one decision looks at.
    pub fn cost(&self) -> usize {
        self.covers.len() + self.loose.len()
    }

    fn random_below(seed: &mut u64, bound: u64) -> u64 {
        *seed ^= *seed << 13;
        *seed ^= *seed >> 7;
        *seed ^= *seed << 17;
        ((*seed >> 32) * bound) >> 32
    }

    /// The variable at `first` is the leftmost that is not known.
    pub fn decide(
        &mut self,
        solver: &Solver,
        variables: &[Variable],
        first: usize,
        descending: Option<bool>,
    ) -> Decision {
        let cover = self.tightest_cover(solver);
        let lightest = |places: &mut dyn Iterator<Item = usize>| {
            let open = places.filter(|&place| !solver.is_known(variables[place]));
            let scored =
                open.map(|place| (solver.size(variables[place]) as f32 / self.weights[place], place));
            scored.min_by(|left, right| left.0.total_cmp(&right.0))
        };
        let place = match (cover, lightest(&mut self.loose.iter().copied())) {
            (Some((score, sum)), variable) if variable.is_none_or(|variable| score <= variable.0) => {
                return self.satisfy(solver, &solver.sums[sum as usize]);
            }
            (_, Some((_, place))) => place,
            _ => lightest(&mut (first..variables.len()).take(256)).map_or(first, |best| best.1),
        };
        self.choose_value(solver, place, variables[place], descending)
    }

    fn tightest_cover(&mut self, solver: &Solver) -> Option<(f32, u32)> {
        let (mut best, mut ties): (Option<(f32, u32)>, u64) = (None, 0);
        for &(id, weight) in &self.covers {
            let Some((ways, _)) = need(&solver.sums[id as usize]) else { continue };
            let score = ways as f32 / weight;
            ties = match best {
                Some((least, _)) if score > least => continue,
                Some((least, _)) if score == least => ties + 1,
                _ => 1,
            };
            if ties == 1 || Auto::random_below(&mut self.seed, ties) == 0 {
                best = Some((score, id));
            }
        }
        best
    }

    /// Moves one open term of the sum the way that it needs.
    fn satisfy(&mut self, solver: &Solver, sum: &Sum) -> Decision {
        let rises = need(sum).is_some_and(|need| need.1);
        let open = || sum.terms.iter().filter(|term| !solver.is_fixed(term.variable));
        let moves = || {
            open().map(|term| {
                let is_high = (term.coefficient > 0) == rises;
                (
                    self.places[&term.variable],
                    if is_high { solver.max(term.variable) } else { solver.min(term.variable) },
                )
            })
        };
        let pick = Auto::random_below(&mut self.seed, open().count() as u64) as usize;
        let is_guided = |&(place, value): &(usize, i64)| self.guide.get(place) == Some(&Some(value));
        let guided = if self.guide.is_empty() { None } else { moves().find(is_guided) };
        let (place, value) =
            guided.or_else(|| moves().nth(pick)).expect("a sum with a need has an open term");
        Decision { place, relation: Relation::Equal, value: value.into() }
    }

    fn choose_value(
        &mut self,
        solver: &Solver,
        place: usize,
        variable: Variable,
        descending: Option<bool>,
    ) -> Decision {
        let equal = |value: i64| Decision { place, relation: Relation::Equal, value: Int::Small(value) };
        let size = solver.size(variable);
        if let Some(&Some(value)) = self.guide.get(place)
            && solver.contains(variable, value)
        {
            return equal(value);
        }
        if descending.is_none() && size <= MAX_ENUMERATED && self.restart_after > FIRST_RESTART {
            let pick = Auto::random_below(&mut self.seed, size) as usize;
            return equal(solver.ranges(variable).values().nth(pick).unwrap_or(solver.min(variable)));
        }
        let branching = if size > MAX_ENUMERATED { Branching::Bisect } else { Branching::Step };
        Decision::first(solver, place, variable, branching, descending == Some(true))
    }

    /// From now on the values of this solution are tried first.
    pub fn prefer(&mut self, values: Vec<Option<i64>>) {
        self.guide = values;
    }

    /// Adds weight where the search failed. Gives whether it is time to restart.
    pub fn note_failure(&mut self, solver: &Solver, decided: usize) -> bool {
        let Auto { places, weights, covers, .. } = self;
        weights[decided] += 1.0;
        let mut blame = |variable| places.get(&variable).into_iter().for_each(|&place| weights[place] += 1.0);
        match solver.culprit() {
            Culprit::Unknown => {}
            Culprit::Variable(variable) | Culprit::Group(_, variable) => blame(variable),
            Culprit::Difference(left, right, _) => [left, right].into_iter().for_each(blame),
            Culprit::Sum(id) => match covers.binary_search_by_key(&id, |cover| cover.0) {
                Ok(cover) => covers[cover].1 += 1.0,
                Err(_) => solver.sums[id as usize].terms.iter().for_each(|term| blame(term.variable)),
            },
            Culprit::Propagator(id) => {
                solver
                    .live_propagator(id)
                    .into_iter()
                    .for_each(|each| each.watch(&mut |variable, _| blame(variable)));
            }
        }
        self.failures_left -= 1;
        let is_due = self.failures_left == 0;
        if is_due {
            self.restart_after = self.restart_after.saturating_add(self.restart_after / 2);
            self.failures_left = self.restart_after;
        }
        is_due
    }
}
