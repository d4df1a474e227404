//! `all_distinct`: removes each value that no matching of variables to values can use.
//!
//! The members also form a group, which takes fixed values away before this runs.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::term::Term;

use super::flow::{Flow, graph_for_options};
use super::{Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::ranges::{Ranges, ones};
use crate::constraints::solver::{Event, Priority};
use crate::constraints::{Narrowed, Solver, Variable, require};

const WIDTH: usize = u128::BITS as usize;

pub(in crate::constraints) struct Distinct {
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
    /// For each open member, its domain and its matched value as bitsets.
    domains: Vec<u128>,
    matched: Vec<u128>,
}

impl Distinct {
    pub fn new(members: Rc<[Variable]>) -> Distinct {
        Distinct {
            scratch: RefCell::new(Scratch { hints: vec![0; members.len()], ..Scratch::default() }),
            members,
        }
    }

    /// A value can go only if some `k` members, but not all, have at most `k` values each, or if all have fewer.
    fn may_narrow(&self, solver: &Solver, scratch: &mut Scratch) -> bool {
        scratch.sizes.clear();
        scratch.sizes.resize(scratch.open.len(), 0);
        for &place in &scratch.open {
            let size = usize::try_from(solver.size(self.members[place])).unwrap_or(usize::MAX);
            if let Some(count) = scratch.sizes.get_mut(size) {
                *count += 1;
            }
        }
        let mut total = 0;
        scratch.sizes.iter().enumerate().skip(1).any(|(size, count)| {
            total += count;
            total >= size
        })
    }

    /// For values that all fit one bitset, whose bit 0 is `base`.
    fn narrow_bitsets(&self, solver: &mut Solver, scratch: &mut Scratch, base: i64) -> Narrowed {
        let Scratch { hints, open, domains, matched, .. } = scratch;
        domains.clear();
        matched.clear();
        let mut taken = 0;
        for &place in open.iter() {
            let member = self.members[place];
            let domain = solver.bitset(member).unwrap_or(0) << (solver.min(member) - base);
            let hint = 1u128 << (hints[place].wrapping_sub(base) & 127) & domain & !taken;
            taken |= hint;
            domains.push(domain);
            matched.push(hint);
        }
        for item in 0..open.len() {
            if matched[item] == 0 {
                require(augment(item, domains, matched, &mut taken, &mut 0))?;
            }
        }
        for (&place, value) in open.iter().zip(matched.iter()) {
            hints[place] = base + i64::from(value.trailing_zeros());
        }
        // Members that can pass their value on to a free one may keep all such values. Each other member
        // keeps those of the members that it both reaches and is reached by.
        let loose = values_reaching(!taken, taken, domains, matched);
        let mut tight = taken & !loose;
        let mut keep = |values: u128| {
            let mut holders = open.iter().zip(matched.iter().zip(domains.iter()));
            holders.try_for_each(|(&place, (own, domain))| match own & values != 0 && domain & !values != 0 {
                true => solver.keep_bits(self.members[place], base, values),
                false => Ok(()),
            })
        };
        keep(loose)?;
        while tight != 0 {
            let first = tight & tight.wrapping_neg();
            let reaching = values_reaching(first, tight, domains, matched);
            let component = values_reached(first, reaching, domains, matched);
            keep(component)?;
            tight &= !component;
        }
        Ok(())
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

/// Finds a value for the item, moving others on. It recurses at most once for each bit.
fn augment(item: usize, domains: &[u128], matched: &mut [u128], taken: &mut u128, tried: &mut u128) -> bool {
    let free = domains[item] & !*taken;
    if free != 0 {
        matched[item] = free & free.wrapping_neg();
        *taken |= matched[item];
        return true;
    }
    let untried = domains[item] & !*tried;
    *tried |= untried;
    ones(untried).any(|place| {
        let holder = matched.iter().position(|&value| value == 1 << place);
        let moved = holder.is_some_and(|holder| augment(holder, domains, matched, taken, tried));
        if moved {
            matched[item] = 1 << place;
        }
        moved
    })
}

/// Adds the values `among` those given whose holders could move, through one another, to one of `values`.
fn values_reaching(mut values: u128, among: u128, domains: &[u128], matched: &[u128]) -> u128 {
    loop {
        let before = values;
        for (domain, own) in domains.iter().zip(matched) {
            if domain & values != 0 {
                values |= own & among;
            }
        }
        if values == before || among & !values == 0 {
            return values;
        }
    }
}

/// Adds the values `among` those given to which the holders of `values` could move, and so on.
fn values_reached(mut values: u128, among: u128, domains: &[u128], matched: &[u128]) -> u128 {
    loop {
        let before = values;
        for (domain, own) in domains.iter().zip(matched) {
            if own & values != 0 {
                values |= domain & among;
            }
        }
        if values == before || values == among {
            return values;
        }
    }
}

impl Propagator for Distinct {
    fn watch(&self, watch: Watch) {
        self.members.iter().for_each(|&member| watch(member, Event::Domain));
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let scratch = &mut *self.scratch.borrow_mut();
        scratch.open.clear();
        let (mut min, mut max) = (i64::MAX, i64::MIN);
        for (place, &member) in self.members.iter().enumerate() {
            if !solver.is_fixed(member) {
                scratch.open.push(place);
                (min, max) = (min.min(solver.min(member)), max.max(solver.max(member)));
            }
        }
        if scratch.open.len() < 3 {
            return Ok(Status::Entailed);
        }
        if self.may_narrow(solver, scratch) {
            if max - min < WIDTH as i64 {
                self.narrow_bitsets(solver, scratch, min)?;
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
        Term::compound("all_distinct", [solver.list_of(&self.members)])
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
