//! From pairs of tasks that cannot overlap to sets of them, by a greedy cover with cliques.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Unknown;
use super::network::Network;
use super::rules::{Constraint, Rule};

const MOST_MEMBERS: usize = 256;
/// The cover cannot pause, so it ends after so many ticks.
const MOST_TICKS: u64 = 1 << 22;

/// Tasks are known by their starts.
#[derive(Default)]
pub struct Turns {
    /// The least time from the one start to the other, if they come in that order. It is positive.
    leads: IndexMap<(Unknown, Unknown), i64, FxBuildHasher>,
    /// In the order of the program, in which the tasks of one machine stand together.
    rivals: FxHashMap<Unknown, Vec<Unknown>>,
}

impl Turns {
    /// One of the two starts is ahead of the other by at least its length.
    pub fn note(&mut self, [one, other]: [Unknown; 2], lengths: [i64; 2]) {
        for (pair, length) in [(one, other), (other, one)].into_iter().zip(lengths) {
            let lead = self.leads.entry(pair).or_insert_with(|| {
                self.rivals.entry(pair.0).or_default().push(pair.1);
                length
            });
            *lead = length.max(*lead);
        }
    }

    pub fn lead(&self, one: Unknown, other: Unknown) -> Option<i64> {
        self.leads.get(&(one, other)).copied()
    }

    pub fn add_sequences(&self, network: &mut Network) {
        let (mut covered, until) = (FxHashSet::default(), network.domains.ticks + MOST_TICKS);
        for (&(first, second), &length) in &self.leads {
            if covered.contains(&(first, second)) || network.domains.ticks > until {
                continue;
            }
            let rivals = &self.rivals[&first];
            let (earlier, later) = rivals.split_at(rivals.iter().take_while(|&&it| it != second).count());
            let mut members = vec![(first, length)];
            for &start in later.iter().chain(earlier) {
                network.domains.charge(2 + 2 * members.len());
                let own_length = self.leads[&(start, first)];
                let takes_turns = |&(member, length): &(Unknown, i64)| {
                    self.lead(member, start) >= Some(length) && self.lead(start, member) >= Some(own_length)
                };
                if members.len() < MOST_MEMBERS && members.iter().all(takes_turns) {
                    members.push((start, own_length));
                }
            }
            for &(one, _) in &members {
                covered.extend(members.iter().map(|&(other, _)| (one, other)));
            }
            if members.len() > 2 {
                let lengths = members.iter().map(|member| member.1).collect();
                network.add(Constraint::new(Rule::Sequence(lengths), members.iter().map(|it| it.0), None));
            }
        }
    }
}
