//! Timetabling: a task keeps clear of the times where what the others must use leaves it no room.

use super::Status;
use crate::check::store::Unknown;
use crate::check::store::domain::BEYOND;
use crate::check::store::domains::{Domains, Narrowed, require};

/// A load from one time up to, but without, another.
#[derive(Clone, Copy)]
struct Stretch {
    from: i64,
    to: i64,
    load: i128,
}

pub fn narrow(limit: Unknown, tasks: &[[Unknown; 4]], domains: &mut Domains) -> Narrowed<Status> {
    let is_fixed = domains.are_fixed(&[limit]) && domains.are_fixed(tasks.as_flattened());
    let compulsory = |&[start, _, end, demand]: &[Unknown; 4]| Stretch {
        from: domains[start].high,
        to: domains[end].low,
        load: domains[demand].low.into(),
    };
    let parts: Vec<Stretch> = tasks.iter().map(compulsory).collect();
    let profile = profile(&parts);
    domains.charge(20 + 6 * tasks.len());
    domains.at_least(limit, profile.iter().map(|stretch| stretch.load).max().unwrap_or(0))?;
    if is_fixed || domains[limit].high == BEYOND {
        return Ok(Status::holds_if(is_fixed));
    }
    let room = i128::from(domains[limit].high);
    for (&[start, duration, end, demand], own) in tasks.iter().zip(&parts) {
        domains.at_most(demand, room)?;
        if domains.are_fixed(&[start, end, demand]) {
            continue;
        }
        domains.charge(profile.len());
        let length = domains[duration].low;
        let is_own = |stretch: &Stretch| own.from <= stretch.from && stretch.to <= own.to;
        let is_full = |stretch: &&Stretch| !is_own(stretch) && stretch.load + own.load > room;
        for stretch in profile.iter().filter(|stretch| is_own(stretch)) {
            domains.at_most(demand, room - stretch.load + own.load)?;
        }
        for stretch in profile.iter().filter(is_full) {
            if domains[start].low > -BEYOND && stretch.from < domains[start].low + length {
                domains.at_least(start, stretch.to)?;
            }
        }
        for stretch in profile.iter().rev().filter(is_full) {
            if domains[end].high < BEYOND && domains[end].high - length < stretch.to {
                domains.at_most(end, stretch.from)?;
            }
        }
    }
    Ok(Status::Open)
}

/// The tasks that lie wholly between two times need no more than the limit gives in that time.
pub fn check_energy(limit: Unknown, tasks: &[[Unknown; 4]], domains: &mut Domains) -> Narrowed<Status> {
    domains.charge(10 + tasks.len() * (2 + tasks.len() / 4));
    // Each task as the most time that it may lie in, with the least that it needs.
    let mut windows = Vec::with_capacity(tasks.len());
    for &[start, duration, end, demand] in tasks {
        if domains[start].low > -BEYOND && domains[end].high < BEYOND && domains[limit].high < BEYOND {
            let energy = i128::from(domains[duration].low) * i128::from(domains[demand].low);
            windows.push((domains[start].low, domains[end].high, energy));
        }
    }
    windows.sort_unstable();
    let room = i128::from(domains[limit].high);
    for &(_, deadline, _) in &windows {
        let mut needed = 0;
        for &(release, _, energy) in windows.iter().rev().filter(|window| window.1 <= deadline) {
            needed += energy;
            require(needed <= room * i128::from(deadline - release))?;
        }
    }
    Ok(Status::Open)
}

/// The sum of the parts, in order of time, cut wherever one begins or ends.
fn profile(parts: &[Stretch]) -> Vec<Stretch> {
    let parts = parts.iter().filter(|part| part.from < part.to);
    let mut changes: Vec<_> =
        parts.flat_map(|part| [(part.from, part.load), (part.to, -part.load)]).collect();
    changes.sort_unstable();
    let (mut profile, mut load) = (Vec::new(), 0);
    for pair in changes.windows(2) {
        load += pair[0].1;
        if pair[0].0 < pair[1].0 && load > 0 {
            profile.push(Stretch { from: pair[0].0, to: pair[1].0, load });
        }
    }
    profile
}
