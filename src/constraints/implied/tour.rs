//! The Held-Karp bound on the cost of a circuit, with filtering by the cost of exchanging an edge.
//!
//! The fixed arcs form paths, and a circuit joins them in a 1-tree: a spanning tree of all but the first, with one arc
//! into the first and one out of it. Tolls on leaving and entering each path add the same to every circuit, and
//! subgradient steps set them so that the cheapest 1-tree looks more like one. Any tolls are valid, so they are not trailed.

use super::Relaxation;
use super::equations::shapes;
use super::prices::Prices;
use crate::constraints::propagators::{Shape, Watch};
use crate::constraints::{Conflict, Solver, require};

/// Costs are multiplied by this, so that tolls can be fractions.
const SCALE: i64 = 128;
/// The cost of an arc that is gone. Tolls never bring it down to half.
const ABSENT: i64 = 1 << 60;
const MAX_TOLL: i64 = 1 << 48;
/// A run takes at most so many steps, or only the few if the bound is far from the room.
const MOST_STEPS: usize = 12;
const FEW_STEPS: usize = 4;
/// The first step aims at this many times the gain that is wanted, and each later one at this much of the last.
const FIRST_RATE: f64 = 1.5;
const DECAY: f64 = 0.85;

/// A number for leaving a path or a node, and one for entering it.
#[derive(Clone, Copy, Default)]
struct Ends {
    out: i64,
    into: i64,
}

#[derive(Clone, Copy)]
struct Path {
    head: usize,
    tail: usize,
    toll: Ends,
    /// How many arcs of the 1-tree it has beyond the one that it should.
    surplus: Ends,
}

/// A path's cheapest edge towards the tree.
#[derive(Clone, Copy)]
struct Branch {
    path: usize,
    parent: usize,
    weight: i64,
}

/// The two lightest arcs of some set, each with the path at its other end.
#[derive(Clone, Copy)]
struct Lightest([(i64, usize); 2]);

impl Lightest {
    const NONE: Lightest = Lightest([(ABSENT, 0); 2]);

    fn offer(&mut self, weight: i64, path: usize) {
        if weight < self.0[0].0 {
            self.0 = [(weight, path), self.0[0]];
        } else if weight < self.0[1].0 {
            self.0[1] = (weight, path);
        }
    }

    fn avoiding(self, path: usize) -> (i64, usize) {
        self.0[usize::from(self.0[0].1 == path)]
    }
}

pub(super) struct Tour {
    prices: Prices,
    /// Whether each arc costs the same both ways. One toll then serves both ends of a node, and settles sooner.
    pub is_symmetric: bool,
    /// By node, from the last run.
    tolls: Vec<Ends>,
    is_entered: Vec<bool>,
    paths: Vec<Path>,
    /// Row after row, the cost from each path to each.
    arcs: Vec<i64>,
    /// The 1-tree. Each branch comes after that of its parent, and the first is only the root.
    branches: Vec<Branch>,
    first_out: Lightest,
    first_into: Lightest,
    first_weight: i64,
    /// Row after row, the heaviest edge on the tree's way between each two paths.
    heaviest: Vec<i64>,
}

impl Tour {
    /// Gives nothing unless the members are the successors of a circuit.
    pub fn new(solver: &Solver, prices: &Prices) -> Option<Tour> {
        let Prices { members, first, width: count, cells, .. } = prices;
        let is_circuit = |(_, shape): &(u32, Shape)| {
            matches!(shape, Shape::Circuit(circuit) if circuit.successors.len() == members.len()
                && circuit.successors.iter().zip(members.iter()).all(|(&one, &other)| solver.are_aliases(one, other)))
        };
        let open = members.iter().find(|&&member| !solver.is_fixed(member))?;
        if (*first, *count) != (1, members.len()) || !shapes(solver, *open).iter().any(is_circuit) {
            return None;
        }
        let is_open = |from: usize, to: usize| {
            !solver.is_fixed(members[from]) && solver.contains(members[from], to as i64 + 1)
        };
        let is_symmetric = (0..*count).all(|one| {
            (0..one).all(|other| {
                cells[one * count + other] == cells[other * count + one]
                    || !is_open(one, other)
                    || !is_open(other, one)
            })
        });
        Some(Tour {
            prices: prices.clone(),
            is_symmetric,
            tolls: vec![Ends::default(); *count],
            is_entered: vec![false; *count],
            paths: Vec::new(),
            arcs: Vec::new(),
            branches: Vec::new(),
            first_out: Lightest::NONE,
            first_into: Lightest::NONE,
            first_weight: 0,
            heaviest: Vec::new(),
        })
    }

    /// Gives what the fixed arcs cost.
    fn find_paths(&mut self, solver: &Solver) -> i64 {
        let Prices { members, width: count, cells, .. } = &self.prices;
        let next = |node: usize| solver.machine_value(members[node]).map(|value| value as usize - 1);
        let mut spent = 0;
        self.is_entered.fill(false);
        for node in 0..*count {
            if let Some(next) = next(node) {
                self.is_entered[next] = true;
                spent += cells[node * count + next];
            }
        }
        self.paths.clear();
        for head in (0..*count).filter(|&node| !self.is_entered[node]) {
            let tail =
                std::iter::successors(Some(head), |&node| next(node)).take(*count).last().unwrap_or(head);
            let mut toll = Ends { out: self.tolls[tail].out, into: self.tolls[head].into };
            if self.is_symmetric && head == tail {
                toll.out = toll.out.midpoint(toll.into);
                toll.into = toll.out;
            }
            self.paths.push(Path { head, tail, toll, surplus: Ends::default() });
        }
        spent
    }

    fn read_arcs(&mut self, solver: &Solver) {
        let Prices { members, width, cells, .. } = &self.prices;
        self.arcs.clear();
        for from in &self.paths {
            self.arcs.extend(self.paths.iter().map(|to| {
                let is_possible = solver.contains(members[from.tail], to.head as i64 + 1);
                if is_possible { SCALE * cells[from.tail * width + to.head] } else { ABSENT }
            }));
        }
    }

    #[inline]
    fn weight(&self, from: usize, to: usize) -> i64 {
        self.arcs[from * self.paths.len() + to] + self.paths[from].toll.out + self.paths[to].toll.into
    }

    fn count_arc(&mut self, from: usize, to: usize) {
        self.paths[from].surplus.out += 1;
        self.paths[to].surplus.into += 1;
    }

    /// Finds the lightest 1-tree by Prim's algorithm. Gives its weight without the tolls that any circuit pays.
    fn span(&mut self) -> Result<i64, Conflict> {
        let (count, mut bound) = (self.paths.len(), 0);
        for path in &mut self.paths {
            path.surplus = Ends { out: -1, into: -1 };
            bound -= path.toll.out + path.toll.into;
        }
        let mut branches = std::mem::take(&mut self.branches);
        branches.clear();
        branches.extend((1..count).map(|path| Branch { path, parent: 1, weight: ABSENT }));
        for done in 1..branches.len() {
            let (parent, mut nearest, mut least) = (branches[done - 1].path, done, ABSENT);
            for (place, branch) in branches.iter_mut().enumerate().skip(done) {
                let weight = self.weight(parent, branch.path).min(self.weight(branch.path, parent));
                branch.parent = if weight < branch.weight { parent } else { branch.parent };
                branch.weight = weight.min(branch.weight);
                nearest = if branch.weight < least { place } else { nearest };
                least = least.min(branch.weight);
            }
            require(least < ABSENT / 2)?;
            branches.swap(done, nearest);
            let Branch { path, parent, weight } = branches[done];
            let (from, to) =
                if self.weight(parent, path) == weight { (parent, path) } else { (path, parent) };
            self.count_arc(from, to);
            bound += weight;
        }
        self.branches = branches;
        (self.first_out, self.first_into) = (Lightest::NONE, Lightest::NONE);
        for path in 1..count {
            self.first_out.offer(self.weight(0, path), path);
            self.first_into.offer(self.weight(path, 0), path);
        }
        let [one, other] = self.first_out.0.map(|out| (out, self.first_into.avoiding(out.1)));
        let (out, into) = if one.0.0 + one.1.0 <= other.0.0 + other.1.0 { one } else { other };
        self.first_weight = out.0 + into.0;
        require(self.first_weight < ABSENT / 2)?;
        self.count_arc(0, out.1);
        self.count_arc(into.1, 0);
        Ok(bound + self.first_weight)
    }

    /// Moves the tolls as far as would raise the bound by `gain` if the 1-tree stayed. False if none would move.
    fn adjust_tolls(&mut self, gain: f64) -> bool {
        let mut norm = 0;
        for path in &mut self.paths {
            let Ends { out, into } = path.surplus;
            // Which way an edge of a single node points says less than how many edges it has.
            let trust = match (path.head == path.tail, self.is_symmetric) {
                (true, true) => 0,
                (true, false) => 1,
                (false, _) => 2,
            };
            let (both, tilt) = (2 * (out + into), trust * (out - into));
            path.surplus = Ends { out: both + tilt, into: both - tilt };
            norm += path.surplus.out * out + path.surplus.into * into;
        }
        if norm == 0 {
            return false;
        }
        let step = gain / norm as f64;
        for Path { toll, surplus, .. } in &mut self.paths {
            toll.out = (toll.out + (step * surplus.out as f64) as i64).clamp(-MAX_TOLL, MAX_TOLL);
            toll.into = (toll.into + (step * surplus.into as f64) as i64).clamp(-MAX_TOLL, MAX_TOLL);
        }
        true
    }

    fn keep_tolls(&mut self) {
        for path in &self.paths {
            (self.tolls[path.tail].out, self.tolls[path.head].into) = (path.toll.out, path.toll.into);
        }
    }

    /// The best bound that a few steps reach, with its 1-tree and tolls left in place.
    fn ascend(&mut self, solver: &Solver, room: i64) -> Result<i64, Conflict> {
        let mut bound = self.span()?;
        let (mut best, mut rate, most_gain) = (bound, FIRST_RATE, self.spread() / 8 + 1);
        for step in 0..MOST_STEPS {
            solver.visit(self.arcs.len())?;
            let is_hopeless = step >= FEW_STEPS && room - best > 2 * most_gain;
            let gain = most_gain.min(room + SCALE - bound);
            if best > room || is_hopeless || !self.adjust_tolls(rate * gain as f64) {
                break;
            }
            rate *= DECAY;
            bound = self.span()?;
            if bound > best {
                best = bound;
                self.keep_tolls();
            }
        }
        if bound == best {
            return Ok(best);
        }
        self.find_paths(solver);
        self.span()
    }

    /// How much the open arcs of a circuit vary in cost, in all: the scale for a step.
    fn spread(&self) -> i64 {
        let spread = |arcs: &[i64]| {
            let present = arcs.iter().filter(|&&arc| arc != ABSENT);
            let (least, total, count) = present
                .fold((ABSENT, 0, 0), |so_far, &arc| (arc.min(so_far.0), so_far.1 + arc, so_far.2 + 1));
            if count == 0 { 0 } else { total / count - least }
        };
        self.arcs.chunks(self.paths.len()).map(spread).sum()
    }

    /// Removes each arc that would make the 1-tree heavier by more than the slack.
    fn remove_dear_arcs(&mut self, solver: &mut Solver, slack: i64) -> Result<bool, Conflict> {
        let count = self.paths.len();
        self.heaviest.clear();
        self.heaviest.resize(count * count, -ABSENT);
        for (place, branch) in self.branches.iter().enumerate().skip(1) {
            for earlier in &self.branches[..place] {
                let weight = branch.weight.max(self.heaviest[branch.parent * count + earlier.path]);
                self.heaviest[branch.path * count + earlier.path] = weight;
                self.heaviest[earlier.path * count + branch.path] = weight;
            }
        }
        let mut has_removed = false;
        for from in 0..count {
            for to in (0..count).filter(|to| self.arcs[from * count + to] != ABSENT) {
                let saved = match (from, to) {
                    (0, _) => self.first_weight - self.first_into.avoiding(to).0,
                    (_, 0) => self.first_weight - self.first_out.avoiding(from).0,
                    _ => self.heaviest[from * count + to],
                };
                if self.weight(from, to) - saved > slack {
                    solver
                        .remove(self.prices.members[self.paths[from].tail], self.paths[to].head as i64 + 1)?;
                    has_removed = true;
                }
            }
        }
        Ok(has_removed)
    }
}

impl Relaxation for Tour {
    fn watch(&self, watch: Watch) {
        self.prices.watch(watch);
    }

    fn narrow(&mut self, solver: &mut Solver) -> Result<bool, Conflict> {
        let room = SCALE * (self.prices.rest.room(solver) - self.find_paths(solver));
        solver.visit(self.prices.width + self.prices.rest.form.terms.len() + 3 * self.paths.len().pow(2))?;
        if self.paths.len() < 3 {
            return Ok(false);
        }
        // No path may close on itself.
        for path in &self.paths {
            solver.remove(self.prices.members[path.tail], path.head as i64 + 1)?;
        }
        if self.paths.iter().any(|path| solver.is_fixed(self.prices.members[path.tail])) {
            return Ok(true);
        }
        self.read_arcs(solver);
        let slack = room - self.ascend(solver, room)?;
        self.prices.rest.leave(solver, slack.div_euclid(SCALE))?;
        self.remove_dear_arcs(solver, slack)
    }

    fn bytes(&self) -> usize {
        3 * size_of_val(&*self.prices.cells) + 2 * self.prices.width * size_of::<Path>()
    }
}
