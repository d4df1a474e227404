//! `all_distinct`: removes each value that no matching of variables to values can use.
//!
//! The members also form a group, which takes fixed values away before this runs.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::term::Term;

use super::flow::{Flow, graph_for_options};
use super::matching::Matching;
use super::{Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::ranges::Ranges;
use crate::constraints::solver::{Event, Priority};
use crate::constraints::word::Word;
use crate::constraints::{Narrowed, Solver, Variable};

pub(in crate::constraints) struct Distinct {
    written: Rc<[Variable]>,
    /// Those that were not fixed from the start.
    members: Rc<[Variable]>,
    scratch: RefCell<Scratch>,
}

#[derive(Default)]
struct Scratch {
    /// Each member's value in the last matching: only a hint, so it is not trailed.
    hints: Vec<i64>,
    /// The places of the members that are not fixed.
    open: Vec<usize>,
    /// How many open members have each domain size.
    sizes: Vec<usize>,
    in_one_word: Matching<u64>,
    in_two_words: Matching<u128>,
}

impl Distinct {
    pub fn new(written: Rc<[Variable]>, members: Rc<[Variable]>) -> Distinct {
        Distinct {
            scratch: RefCell::new(Scratch { hints: vec![0; members.len()], ..Scratch::default() }),
            written,
            members,
        }
    }

    /// A value can go only if some `k` members, but not all, have at most `k` values each, or if all have fewer.
    fn may_narrow(&self, solver: &Solver, scratch: &mut Scratch) -> bool {
        scratch.sizes.clear();
        let open = scratch.open.len();
        scratch.sizes.resize(open + 1, 0);
        for &place in &scratch.open {
            scratch.sizes[solver.size(self.members[place]).min(open as u64) as usize] += 1;
        }
        let mut total = 0;
        scratch.sizes[..open].iter().enumerate().skip(1).any(|(size, count)| {
            total += count;
            total >= size
        })
    }

    /// A member with as many values as there are members can always be matched last.
    fn narrow_any(&self, solver: &mut Solver, scratch: &mut Scratch) -> Narrowed {
        let count = scratch.open.len() as u64;
        let (small, large): (Vec<usize>, Vec<usize>) =
            scratch.open.iter().partition(|&&place| solver.size(self.members[place]) < count);
        let mut options = graph_for_options(solver, small.iter().map(|&place| self.members[place]))?;
        let domains: Vec<_> = small.iter().map(|&place| solver.ranges(self.members[place])).collect();
        let all = domains.iter().flat_map(|domain| domain.parts()).copied().collect();
        let values: Vec<i64> = Ranges::union_of(all).values().collect();
        for domain in &domains {
            options.add_node(domain.parts().iter().flat_map(|&(low, high)| {
                let first = values.partition_point(|&value| value < low);
                first..=first + (high - low) as usize
            }));
        }
        let quotas = vec![(0, 1); values.len()];
        let hints = small.iter().map(|&place| values.binary_search(&scratch.hints[place]).ok());
        let flow = Flow::new(solver, &options, &quotas, hints)?;
        for (&place, &value) in small.iter().zip(&flow.choice) {
            scratch.hints[place] = values[value];
        }
        let (pairs, full) = flow.impossible();
        for (item, value) in pairs {
            solver.remove(self.members[small[item]], values[value])?;
        }
        for (&value, _) in values.iter().zip(full).filter(|(_, full)| *full) {
            solver.visit(large.len())?;
            large.iter().try_for_each(|&place| solver.remove(self.members[place], value))?;
        }
        Ok(())
    }
}

impl Propagator for Distinct {
    fn watch(&self, watch: Watch) {
        self.written.iter().for_each(|&member| watch(member, Event::Domain));
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let scratch = &mut *self.scratch.borrow_mut();
        scratch.open.resize(self.members.len(), 0);
        let mut count = 0;
        for (place, &member) in self.members.iter().enumerate() {
            scratch.open[count] = place;
            count += usize::from(!solver.is_fixed(member));
        }
        scratch.open.truncate(count);
        if count < 3 {
            return Ok(Status::Entailed);
        }
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        for member in scratch.open.iter().map(|&place| self.members[place]) {
            (min, max) = (min.min(solver.min(member)), max.max(solver.max(member)));
        }
        if self.may_narrow(solver, scratch) {
            let Scratch { hints, open, in_one_word, in_two_words, .. } = scratch;
            if max - min < u64::WIDTH {
                in_one_word.narrow(solver, &self.members, open, hints, min)?;
            } else if max - min < u128::WIDTH {
                in_two_words.narrow(solver, &self.members, open, hints, min)?;
            } else {
                self.narrow_any(solver, scratch)?;
            }
        }
        Ok(Status::Active)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Implied
    }

    fn describe(&self, solver: &Solver) -> Term {
        Term::compound("all_distinct", [solver.list_of(&self.written)])
    }

    fn priority(&self) -> Priority {
        Priority::Global
    }

    fn cost(&self) -> usize {
        self.members.len().saturating_mul(1 + self.members.len() / 8)
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
