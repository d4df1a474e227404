//! One cycle through every place: no path may close early, and the first place must reach all others.

use super::Status;
use crate::check::store::Unknown;
use crate::check::store::domains::{Domains, Narrowed, require};

pub fn narrow(successors: &[Unknown], domains: &mut Domains) -> Narrowed<Status> {
    let count = successors.len();
    let next: Vec<Option<usize>> =
        successors.iter().map(|&successor| Some(domains[successor].value()? as usize - 1)).collect();
    let mut is_entered = vec![false; count];
    for &place in next.iter().flatten() {
        require(!std::mem::replace(&mut is_entered[place], true))?;
    }
    // No place is entered twice, so the paths from those that are not entered end, and do not meet.
    let mut on_paths = 0;
    for first in (0..count).filter(|&place| !is_entered[place]) {
        let (mut last, mut length) = (first, 1);
        while let Some(place) = next[last] {
            (last, length) = (place, length + 1);
        }
        if length < count {
            domains.remove(successors[last], first as i64 + 1)?;
        }
        on_paths += length;
    }
    require(on_paths == 0 || on_paths == count)?;
    require(reaches_all(successors, domains))?;
    Ok(Status::holds_if(on_paths == 0))
}

fn reaches_all(successors: &[Unknown], domains: &mut Domains) -> bool {
    let mut is_reached = vec![false; successors.len()];
    let (mut waiting, mut missing) = (vec![0], successors.len());
    while missing > 0
        && let Some(place) = waiting.pop()
    {
        let successor = successors[place];
        domains.charge(2 + domains[successor].size() as usize / 2);
        for place in domains[successor].values().map(|value| value as usize - 1) {
            if !std::mem::replace(&mut is_reached[place], true) {
                waiting.push(place);
                missing -= 1;
            }
        }
    }
    missing == 0
}
