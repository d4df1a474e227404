//! How often values occur: at most once, or as often as a count says.
//!
//! The network removes each taken value from the other members of a `Distinct`. The rules here look at the
//! open members whose values fit one bit set. Leaving out the others loses no solution.

use smallvec::SmallVec;

use super::Status;
use crate::check::store::Unknown;
use crate::check::store::domain::{Domain, ones};
use crate::check::store::domains::{Domains, Narrowed, Stop, require};

type Sets = SmallVec<[u128; 16]>;

pub fn distinct(members: &[Unknown], matches: bool, domains: &mut Domains) -> Narrowed<Status> {
    let mut open: SmallVec<[Unknown; 16]> =
        members.iter().copied().filter(|&member| domains[member].value().is_none()).collect();
    let Some(base) = open.iter().map(|&member| domains[member].low).min() else { return Ok(Status::Holds) };
    open.retain(|member| domains[*member].is_finite() && domains[*member].high - base < 128);
    let sets: Sets = open.iter().map(|&member| domains[member].window(base)).collect();
    domains.charge(4 + sets.len());
    // A Hall set has no more values than members, and matters only if it leaves out some member.
    if sets.iter().all(|set| set.count_ones() as usize >= sets.len()) {
        return Ok(Status::Open);
    }
    let mut kept = sets.clone();
    keep_only_places(&mut kept)?;
    if matches && kept == sets {
        domains.charge(20 + sets.len() * (2 + sets.len() / 2));
        remove_hall_sets(&mut kept)?;
    }
    for (place, &member) in open.iter().enumerate().filter(|&(place, _)| kept[place] != sets[place]) {
        domains.restrict(member, &Domain::of_bits(base, kept[place]))?;
    }
    Ok(Status::Open)
}

/// With no value to spare, a value that only one member can take is that member's.
fn keep_only_places(sets: &mut Sets) -> Narrowed {
    let (once, twice) = sets.iter().fold((0, 0), |(once, twice), set| (once | set, twice | once & set));
    require(once.count_ones() as usize >= sets.len())?;
    if once.count_ones() as usize == sets.len() {
        for set in sets.iter_mut().filter(|set| **set & !twice != 0) {
            *set &= !twice;
        }
    }
    Ok(())
}

/// Régin's rule. The values that a member reaches, by displacing others in a matching, are a Hall set unless
/// one of them is free. Members that are matched outside a Hall set lose its values.
fn remove_hall_sets(sets: &mut Sets) -> Narrowed {
    let matched = matching(sets).ok_or(Stop::Conflict)?;
    let used = matched.iter().fold(0, |used, value| used | value);
    let mut reach = sets.clone();
    for (middle, value) in matched.iter().enumerate() {
        let onward = reach[middle];
        for reached in reach.iter_mut().filter(|reached| **reached & value != 0) {
            *reached |= onward;
        }
    }
    for hall in reach.iter().filter(|&&reached| reached & !used == 0) {
        for (set, _) in sets.iter_mut().zip(&matched).filter(|(_, value)| *value & hall == 0) {
            *set &= !hall;
        }
    }
    Ok(())
}

/// A different bit of each set, by shortest augmenting paths. There are at most 128 sets.
fn matching(sets: &Sets) -> Option<Sets> {
    let (mut matched, mut used): (Sets, u128) = (SmallVec::from_elem(0, sets.len()), 0);
    let (mut owner, mut reached_from) = ([0_u8; 128], [0_u8; 128]);
    for newcomer in 0..sets.len() {
        let (mut member, mut seen, mut waiting) = (newcomer, 0, 0);
        while sets[member] & !used == 0 {
            for value in ones(sets[member] & !seen) {
                reached_from[value] = member as u8;
            }
            waiting |= sets[member] & !seen;
            seen |= sets[member];
            let value = ones(waiting).next()?;
            waiting &= !(1 << value);
            member = owner[value].into();
        }
        let mut value = ones(sets[member] & !used).next()?;
        used |= 1 << value;
        loop {
            owner[value] = member as u8;
            let given_up = std::mem::replace(&mut matched[member], 1 << value);
            let Some(freed) = ones(given_up).next() else { break };
            (member, value) = (reached_from[freed].into(), freed);
        }
    }
    Some(matched)
}

/// A count lies between the items that have its key and those that may. At either end it decides them.
pub fn cardinality(
    keys: &[i64],
    counts: &[Unknown],
    items: &[Unknown],
    domains: &mut Domains,
) -> Narrowed<Status> {
    let (mut taken, mut possible) = (vec![0_i64; keys.len()], vec![0_i64; keys.len() + 1]);
    let mut ranges = 0;
    for &item in items {
        for (low, high) in domains[item].ranges() {
            // The keys of a range are neighbours, so `possible` first holds only the differences.
            let first = keys.partition_point(|&key| key < low);
            possible[first] += 1;
            possible[first + (high - low) as usize + 1] -= 1;
            taken[first] += i64::from(domains[item].value().is_some());
            ranges += 1;
        }
    }
    domains.charge(10 + 3 * ranges + keys.len());
    let status = Status::holds_if(domains.are_fixed(items));
    let (mut candidates, mut full) = (0, Vec::new());
    for (place, (&key, &count)) in keys.iter().zip(counts).enumerate() {
        candidates += possible[place];
        domains.bound(count, taken[place].into(), candidates.into())?;
        if taken[place] < candidates && domains[count].high == taken[place] {
            full.push((key, key));
        } else if taken[place] < candidates && domains[count].low == candidates {
            domains.charge(items.len());
            for &item in items {
                if domains[item].contains(key) {
                    domains.fix(item, key)?;
                }
            }
            // The tallies are out of date, and the change wakes the rule again.
            return Ok(Status::Open);
        }
    }
    if !full.is_empty() {
        let allowed = Domain::of_ranges(full).complement();
        let open: Vec<_> = items.iter().filter(|&&item| domains[item].value().is_none()).collect();
        open.into_iter().try_for_each(|&item| domains.restrict(item, &allowed))?;
    }
    Ok(status)
}
