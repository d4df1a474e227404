//! Where a search for a better schedule branches: on the order of two tasks before any time, toward the best
//! schedule so far, and afresh after ever more failures. None of this bears on what the search can find.

use super::Unknown;
use super::domains::Domains;

const FIRST_PATIENCE: u64 = 64;

pub struct Guide {
    /// Two starts and their gap.
    orders: Vec<[Unknown; 3]>,
    /// For each unknown, the value to stay near.
    aims: Vec<i64>,
    patience: u64,
    next_restart: u64,
}

/// The values of an unknown up to one, and those above it. Neither part is empty.
pub struct Split {
    pub unknown: Unknown,
    pub last_of_lower: i64,
    pub is_upper_first: bool,
}

impl Guide {
    pub fn new(orders: Vec<[Unknown; 3]>, domains: &Domains) -> Guide {
        let aims = (0..domains.count() as Unknown).map(|unknown| domains[unknown].low).collect();
        Guide { orders, aims, patience: FIRST_PATIENCE, next_restart: FIRST_PATIENCE }
    }

    pub fn aim_at(&mut self, items: &[Unknown], values: &[i64]) {
        for (&item, &value) in items.iter().zip(values) {
            self.aims[item as usize] = value;
        }
    }

    pub fn wants_restart(&mut self, failures: u64) -> bool {
        let is_due = failures >= self.next_restart;
        if is_due {
            self.patience += self.patience / 8;
            self.next_restart = failures + self.patience;
        }
        is_due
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
