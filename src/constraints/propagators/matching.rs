//! Régin's filtering for `all_distinct`, where all the values fit one word.

use crate::constraints::word::{Word, ones};
use crate::constraints::{Narrowed, Solver, Variable, require};

/// The values of a variable, and the one that it is matched to.
#[derive(Clone, Copy, Default)]
struct Holder<W> {
    domain: W,
    own: W,
}

#[derive(Default)]
pub(super) struct Matching<W> {
    holders: Vec<Holder<W>>,
}

impl<W: Word> Matching<W> {
    /// Narrows the members at the `open` places. Bit 0 stands for `base`, and `hints` has a value to try for each place.
    pub fn narrow(
        &mut self,
        solver: &mut Solver,
        members: &[Variable],
        open: &[usize],
        hints: &mut [i64],
        base: i64,
    ) -> Narrowed {
        self.holders.clear();
        let mut taken = W::EMPTY;
        self.holders.extend(open.iter().map(|&place| {
            let member = members[place];
            let domain = W::cut(solver.bitset(member).unwrap_or(0)) << (solver.min(member) - base) as u32;
            let own =
                W::cut(1) << (hints[place].wrapping_sub(base) & (W::WIDTH - 1)) as u32 & domain & !taken;
            taken = taken | own;
            Holder { domain, own }
        }));
        for item in 0..open.len() {
            if self.holders[item].own == W::EMPTY {
                require(self.augment(item, &mut taken, &mut W::default()))?;
            }
        }
        let mut offered = W::EMPTY;
        for (&place, holder) in open.iter().zip(&self.holders) {
            hints[place] = base + holder.own.first_place() as i64;
            offered = offered | holder.domain;
        }
        // Members that can pass their value on to a free one may keep all such values. Each other member
        // keeps those of the members that it both reaches and is reached by.
        let mut keep = |values: W| {
            for (&place, holder) in open.iter().zip(&self.holders) {
                if (holder.own & values != W::EMPTY) & (holder.domain & !values != W::EMPTY) {
                    solver.keep_bits(members[place], base, values.into())?;
                }
            }
            Ok(())
        };
        let mut tight = taken;
        if offered != taken {
            let loose = self.values_reaching(!taken, taken);
            keep(loose)?;
            tight = taken & !loose;
        }
        while tight != W::EMPTY {
            let component = self.values_reached(tight.lowest(), self.values_reaching(tight.lowest(), tight));
            if component != offered {
                keep(component)?;
            }
            tight = tight & !component;
        }
        Ok(())
    }

    /// Finds a value for the item, moving others on. It recurses at most once for each bit.
    fn augment(&mut self, item: usize, taken: &mut W, tried: &mut W) -> bool {
        let domain = self.holders[item].domain;
        let free = (domain & !*taken).lowest();
        if free != W::EMPTY {
            (self.holders[item].own, *taken) = (free, *taken | free);
            return true;
        }
        let untried = domain & !*tried;
        *tried = *tried | untried;
        ones(untried).any(|place| {
            let value = W::cut(1) << place as u32;
            let holder = self.holders.iter().position(|holder| holder.own == value);
            let moved = holder.is_some_and(|holder| self.augment(holder, taken, tried));
            if moved {
                self.holders[item].own = value;
            }
            moved
        })
    }

    /// Adds the values `among` those given whose holders could move, through one another, to one of `values`.
    fn values_reaching(&self, values: W, among: W) -> W {
        self.closure(values, among, |holder| (holder.domain, holder.own))
    }

    /// Adds the values `among` those given to which the holders of `values` could move, and so on.
    fn values_reached(&self, values: W, among: W) -> W {
        self.closure(values, among, |holder| (holder.own, holder.domain))
    }

    /// Each holder has a rule: any of the first values brings in the second.
    #[inline]
    fn closure(&self, mut values: W, among: W, rule: impl Fn(&Holder<W>) -> (W, W)) -> W {
        loop {
            let before = values;
            for (causes, effects) in self.holders.iter().map(&rule) {
                let applies = causes & values != W::EMPTY;
                values = values | std::hint::select_unpredictable(applies, effects & among, W::EMPTY);
            }
            if values == before || among & !values == W::EMPTY {
                return values;
            }
        }
    }
}
