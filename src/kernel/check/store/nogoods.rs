//! Sets of conditions that no solution meets together. When all but one of a set hold, the last must not.
//!
//! Two conditions of each set are watched, as in a SAT solver, so that undoing costs nothing.

use super::Unknown;
use super::domain::{BEYOND, Domain};
use super::domains::{Domains, Narrowed, Stop};
use crate::proof::Comparison;

/// A condition on an unknown. The value is far from `BEYOND`.
#[derive(Clone, Copy, PartialEq)]
pub struct Test {
    pub unknown: Unknown,
    pub comparison: Comparison,
    pub value: i64,
}

impl Test {
    fn holds_throughout(self, domain: &Domain) -> bool {
        match self.comparison {
            Comparison::AtMost => domain.high <= self.value,
            Comparison::AtLeast => domain.low >= self.value,
            Comparison::Equal => domain.low == self.value && domain.high == self.value,
            Comparison::NotEqual => !domain.contains(self.value),
        }
    }

    fn negated(self) -> Test {
        let (comparison, value) = match self.comparison {
            Comparison::AtMost => (Comparison::AtLeast, self.value + 1),
            Comparison::AtLeast => (Comparison::AtMost, self.value - 1),
            Comparison::Equal => (Comparison::NotEqual, self.value),
            Comparison::NotEqual => (Comparison::Equal, self.value),
        };
        Test { comparison, value, ..self }
    }

    /// The values that pass.
    pub fn set(self) -> Domain {
        match self.comparison {
            Comparison::AtMost => Domain::between(-BEYOND, self.value),
            Comparison::AtLeast => Domain::between(self.value, BEYOND),
            Comparison::Equal => Domain::single(self.value),
            Comparison::NotEqual => Domain::single(self.value).complement(),
        }
    }

    pub fn impose(self, domains: &mut Domains) -> Narrowed {
        match self.comparison {
            Comparison::AtMost => domains.at_most(self.unknown, self.value),
            Comparison::AtLeast => domains.at_least(self.unknown, self.value),
            Comparison::Equal => domains.fix(self.unknown, self.value),
            Comparison::NotEqual => domains.remove(self.unknown, self.value),
        }
    }

    fn holds(self, domains: &Domains) -> bool {
        self.holds_throughout(&domains[self.unknown])
    }

    fn fails(self, domains: &Domains) -> bool {
        self.negated().holds(domains)
    }
}

#[derive(Clone, Copy)]
struct Watch {
    nogood: u32,
    /// Another of its tests. While that fails, the nogood need not be looked at.
    blocker: u32,
}

/// The tests on one unknown.
#[derive(Clone, Default)]
struct Index {
    /// The value and the number of each, in order.
    by_value: Vec<(i64, u32)>,
    /// Some test can come to hold while the bounds stay.
    sees_holes: bool,
}

#[derive(Clone, Default)]
pub struct Nogoods {
    tests: Vec<Test>,
    /// For each test.
    watches: Vec<Vec<Watch>>,
    /// For each unknown.
    indexes: Vec<Index>,
    /// The numbers of each nogood's tests. The first two are watched.
    members: Vec<Box<[u32]>>,
}

impl Nogoods {
    /// It cannot be undone, and neither may the domains be widened beyond what they are now.
    pub fn add(&mut self, tests: &[Test], domains: &mut Domains) -> Narrowed {
        domains.charge(12 + 6 * tests.len());
        let mut members = Vec::new();
        for &test in tests {
            if !test.holds(domains) {
                members.push(self.number(test, domains));
            }
        }
        members.sort_unstable();
        members.dedup();
        match members[..] {
            [] => return Err(Stop::Conflict),
            [only] => return self.tests[only as usize].negated().impose(domains),
            [first, second, ..] => {
                let nogood = self.members.len() as u32;
                self.watches[first as usize].push(Watch { nogood, blocker: second });
                self.watches[second as usize].push(Watch { nogood, blocker: first });
            }
        }
        domains.held += 64 + size_of_val(&members[..]);
        self.members.push(members.into());
        Ok(())
    }

    fn number(&mut self, test: Test, domains: &mut Domains) -> u32 {
        self.indexes.resize_with(domains.count(), Index::default);
        let index = &mut self.indexes[test.unknown as usize];
        let place = index.by_value.partition_point(|entry| entry.0 < test.value);
        let mut equals = index.by_value[place..].iter().take_while(|entry| entry.0 == test.value);
        if let Some(&(_, number)) = equals.find(|entry| self.tests[entry.1 as usize] == test) {
            return number;
        }
        let number = self.tests.len() as u32;
        domains.charge(8 + (index.by_value.len() - place) / 16);
        domains.held += 96;
        index.by_value.insert(place, (test.value, number));
        index.sees_holes |= test.comparison == Comparison::NotEqual;
        self.tests.push(test);
        self.watches.push(Vec::new());
        number
    }

    /// Follows up each test that a change of the unknown has made to hold.
    #[inline]
    pub fn wake(&mut self, unknown: Unknown, domains: &mut Domains) -> Narrowed {
        let index = self.indexes.get(unknown as usize).filter(|index| !index.by_value.is_empty());
        let Some(index) = index else { return Ok(()) };
        let (before, now) = (domains.before(unknown), &domains[unknown]);
        if index.sees_holes {
            return self.wake_between(unknown, &before, (before.low, before.high), domains);
        }
        let (low, high) = (now.low, now.high);
        if before.low < low {
            self.wake_between(unknown, &before, (before.low, low), domains)?;
        }
        if high < before.high {
            self.wake_between(unknown, &before, (high, before.high), domains)?;
        }
        Ok(())
    }

    fn wake_between(
        &mut self,
        unknown: Unknown,
        before: &Domain,
        (low, high): (i64, i64),
        domains: &mut Domains,
    ) -> Narrowed {
        let first = self.indexes[unknown as usize].by_value.partition_point(|entry| entry.0 < low);
        let mut place = first;
        while let Some(&(value, number)) = self.indexes[unknown as usize].by_value.get(place)
            && value <= high
        {
            let test = self.tests[number as usize];
            if test.holds(domains) && !test.holds_throughout(before) {
                self.move_watches(number, domains)?;
            }
            place += 1;
        }
        domains.charge(2 + (place - first) / 2);
        Ok(())
    }

    /// The test holds. Each nogood that watches it turns to one that does not, or else denies its other watch.
    fn move_watches(&mut self, number: u32, domains: &mut Domains) -> Narrowed {
        let mut place = 0;
        domains.charge(self.watches[number as usize].len() / 2);
        while let Some(&Watch { nogood, blocker }) = self.watches[number as usize].get(place) {
            if self.tests[blocker as usize].fails(domains) {
                place += 1;
                continue;
            }
            let members = &mut self.members[nogood as usize];
            if members[0] == number {
                members.swap(0, 1);
            }
            let other = self.tests[members[0] as usize];
            let watch = Watch { nogood, blocker: members[0] };
            let open = members[2..].iter().position(|&member| !self.tests[member as usize].holds(domains));
            domains.charge(4 + open.unwrap_or(members.len()) / 2);
            if let Some(open) = open {
                members.swap(1, 2 + open);
                self.watches[number as usize].swap_remove(place);
                self.watches[members[1] as usize].push(watch);
            } else {
                self.watches[number as usize][place] = watch;
                other.negated().impose(domains)?;
                place += 1;
            }
        }
        Ok(())
    }
}
