//! Where a search for a better schedule branches: on the order of two tasks before any time, toward the best
//! schedule so far, and afresh after ever more failures. None of this bears on what the search can find.

use super::Unknown;
use super::domains::Domains;

/// A search starts again after so many failures, and so many more for each time that it has.
const FIRST_PATIENCE: u64 = 64;
const MORE_PATIENCE: u64 = 2;

pub struct Guide {
    /// Two starts and their gap.
    orders: Vec<[Unknown; 3]>,
    /// For each unknown, its value in the best schedule, and the value to stay near.
    best: Vec<i64>,
    aims: Vec<i64>,
    restarts: u64,
    next_restart: u64,
    seed: u64,
}

/// The values of an unknown up to one, and those above it. Neither part is empty.
pub struct Split {
    pub unknown: Unknown,
    pub last_of_lower: i64,
    pub is_upper_first: bool,
}

impl Guide {
    pub fn new(orders: Vec<[Unknown; 3]>, domains: &Domains) -> Guide {
        let best: Vec<i64> = (0..domains.count() as Unknown).map(|unknown| domains[unknown].low).collect();
        Guide { orders, aims: best.clone(), best, restarts: 0, next_restart: FIRST_PATIENCE, seed: 1 }
    }

    pub fn aim_at(&mut self, items: &[Unknown], values: &[i64]) {
        for (&item, &value) in items.iter().zip(values) {
            (self.best[item as usize], self.aims[item as usize]) = (value, value);
        }
    }

    pub fn wants_restart(&self, failures: u64) -> bool {
        failures >= self.next_restart
    }

    /// Lets old failures fade, and shakes the aims by up to a quarter of the schedule's length either way, so that
    /// the search does not keep to one family of schedules.
    pub fn restart(&mut self, failures: u64, weights: &mut [u64]) {
        self.restarts += 1;
        self.next_restart = failures + FIRST_PATIENCE + MORE_PATIENCE * self.restarts;
        for weight in weights {
            *weight -= *weight / 4;
        }
        let length = self.best.iter().copied().max().unwrap_or(0).max(1) as u64;
        let spread = 1 + length * (self.restarts % 4) / 6;
        for (aim, best) in self.aims.iter_mut().zip(&self.best) {
            self.seed =
                self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            *aim = best + ((self.seed >> 33) % spread) as i64 - (spread / 2) as i64;
        }
    }

    /// The open order with the least room for each failure that it had a part in, or else the item, in halves.
    pub fn split(&self, item: Unknown, weights: &[u64], domains: &mut Domains) -> Split {
        domains.charge(self.orders.len() / 2);
        let room = |start: Unknown| (domains[start].high - domains[start].low + 1) as f64;
        let (mut best, mut least) = (None, f64::INFINITY);
        for &[one, other, gap] in &self.orders {
            if domains[gap].low < 0 && 0 < domains[gap].high {
                let score = (room(one) + room(other)) / weights[gap as usize] as f64;
                if score < least {
                    (best, least) = (Some([one, other, gap]), score);
                }
            }
        }
        let aim = |unknown: Unknown| self.aims[unknown as usize];
        if let Some([one, other, gap]) = best {
            return Split { unknown: gap, last_of_lower: 0, is_upper_first: aim(one) > aim(other) };
        }
        let middle = domains[item].low + (domains[item].high - domains[item].low) / 2;
        Split { unknown: item, last_of_lower: middle, is_upper_first: aim(item) > middle }
    }
}
