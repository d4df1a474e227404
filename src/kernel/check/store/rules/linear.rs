//! A sum of multiples of unknowns and a constant, compared with zero. The connectives are such sums too.
//!
//! Posting keeps the factors and their number so small that no sum here leaves 128 bits.

use dashu_base::BitTest;
use smallvec::SmallVec;

use super::{Constraint, Rule, Status, Strength, Truth, divide_exactly, floor_divide};
use crate::check::store::Unknown;
use crate::check::store::domain::{BEYOND, Domain, Supported, clamp};
use crate::check::store::domains::{Domains, Narrowed, event, require};
use crate::term::IBig;

/// Up to this size, an equation of two unknowns is narrowed value by value.
const FEW_VALUES: u64 = 128;

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Equal,
    Unequal,
    AtMost,
}

#[derive(Clone)]
pub struct Linear {
    pub factors: SmallVec<[i64; 3]>,
    pub constant: i128,
    pub relation: Relation,
    /// The unknowns are truth values, whose bounds the engine surely narrows.
    pub is_connective: bool,
}

type Summand = (Unknown, i64);

/// The least and the greatest value of a summand, if it has them.
fn ends(domain: &Domain, factor: i64) -> [Option<i128>; 2] {
    let times = |bound: i64| i128::from(bound) * i128::from(factor);
    let low = (domain.low > -BEYOND).then(|| times(domain.low));
    let high = (domain.high < BEYOND).then(|| times(domain.high));
    if factor > 0 { [low, high] } else { [high, low] }
}

/// What the domains say of the sum.
#[derive(Default)]
struct Survey {
    /// The constant and the fixed summands.
    fixed: i128,
    /// How many summands are not fixed, and the last two of them.
    open: usize,
    last: [Summand; 2],
    /// The least and the greatest sum, leaving out the summands that have no such end, and how many those are.
    ends: [i128; 2],
    endless: [usize; 2],
    widest: i128,
}

impl Linear {
    /// Joins the summands of each unknown, and divides by the greatest common factor.
    pub fn constraint(
        mut summands: Vec<Summand>,
        mut constant: i128,
        relation: Relation,
        truth: Option<Unknown>,
    ) -> Constraint {
        summands.sort_unstable();
        summands.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            if is_same {
                earlier.1 += later.1;
            }
            is_same
        });
        summands.retain(|summand| summand.1 != 0);
        let divisor = summands.iter().fold(0, |divisor, summand| gcd(summand.1.abs(), divisor)).max(1);
        if relation != Relation::AtMost && divide_exactly(constant, divisor).is_none() {
            summands.clear();
            constant = 1;
        }
        let factors = summands.iter().map(|summand| summand.1 / divisor).collect();
        let constant = -floor_divide(-constant, divisor.into());
        let linear = Linear { factors, constant, relation, is_connective: false };
        Constraint::new(Rule::Linear(linear), summands.iter().map(|summand| summand.0), truth)
    }

    pub fn events(&self, place: usize, is_reified: bool) -> u8 {
        match self.relation {
            Relation::AtMost if !is_reified => {
                if self.factors[place] > 0 {
                    event::LOW
                } else {
                    event::HIGH
                }
            }
            Relation::Unequal if !is_reified => 0,
            Relation::Equal | Relation::Unequal if self.factors.len() <= 3 => event::ANY,
            _ => event::LOW | event::HIGH,
        }
    }

    fn summands(&self, places: &[Unknown]) -> impl Iterator<Item = Summand> {
        places.iter().copied().zip(self.factors.iter().copied())
    }

    fn survey(&self, places: &[Unknown], domains: &Domains) -> Survey {
        let mut sum = Survey { fixed: self.constant, ..Survey::default() };
        for (unknown, factor) in self.summands(places) {
            if let Some(value) = domains[unknown].value() {
                sum.fixed += i128::from(value) * i128::from(factor);
                continue;
            }
            sum.open += 1;
            sum.last = [(unknown, factor), sum.last[0]];
            let ends = ends(&domains[unknown], factor);
            for (side, end) in ends.iter().enumerate() {
                sum.ends[side] += end.unwrap_or(0);
                sum.endless[side] += usize::from(end.is_none());
            }
            sum.widest =
                sum.widest.max(if let [Some(low), Some(high)] = ends { high - low } else { i128::MAX });
        }
        sum.ends = sum.ends.map(|end| end + sum.fixed);
        sum
    }

    pub(super) fn narrow(
        &self,
        places: &[Unknown],
        truth: Truth,
        domains: &mut Domains,
        strength: Strength,
    ) -> Narrowed<Status> {
        let sum = self.survey(places, domains);
        let wanted = truth.value(domains);
        let is_equation =
            self.relation != Relation::AtMost && wanted == Some(self.relation == Relation::Equal);
        if sum.endless != [0, 0] && self.solve_exactly(places, truth, is_equation, domains)? {
            return Ok(Status::Holds);
        }
        if strength == Strength::Sure && !self.is_connective && sum.open > usize::from(wanted.is_some()) {
            return Ok(Status::Open);
        }
        if let Some(holds) = self.decided(&sum, domains) {
            return truth.settle(holds, domains);
        }
        match wanted {
            None => Ok(Status::Open),
            Some(wanted) if self.relation == Relation::AtMost => {
                self.bound(places, &sum, if wanted { [None, Some(0)] } else { [Some(1), None] }, domains)?;
                let is_done =
                    sum.open == 1 && self.decided(&self.survey(places, domains), domains) == Some(wanted);
                Ok(Status::holds_if(is_done))
            }
            Some(_) if is_equation => {
                self.bound(places, &sum, [Some(0); 2], domains)?;
                if sum.open == 2 && strength == Strength::Strong {
                    keep_partners(sum.last, sum.fixed, domains)?;
                    keep_partners([sum.last[1], sum.last[0]], sum.fixed, domains)?;
                }
                Ok(Status::holds_if(sum.open == 1 && domains[sum.last[0].0].value().is_some()))
            }
            Some(_) => match sum.root() {
                Some(root) if root.abs() < BEYOND => {
                    domains.remove(sum.last[0].0, root).map(|()| Status::Holds)
                }
                _ => Ok(Status::Open),
            },
        }
    }

    /// With integers of any size: tests a sum that is known, or solves an equation for its last unknown.
    fn solve_exactly(
        &self,
        places: &[Unknown],
        truth: Truth,
        is_equation: bool,
        domains: &mut Domains,
    ) -> Narrowed<bool> {
        let mut open = self.summands(places).filter(|summand| !domains.is_known(summand.0));
        let last = open.next();
        if last.is_some() && (!is_equation || open.next().is_some()) {
            return Ok(false);
        }
        let known =
            self.summands(places).filter_map(|(unknown, factor)| Some(domains.exact(unknown)? * factor));
        let total = known.sum::<IBig>() + self.constant;
        domains.charge(places.len() * (8 + total.bit_len() / 64));
        if let Some((unknown, factor)) = last {
            require(&total % factor == 0)?;
            domains.assign(unknown, -total / factor)?;
        } else {
            let holds = match self.relation {
                Relation::AtMost => total <= IBig::ZERO,
                relation => total.is_zero() == (relation == Relation::Equal),
            };
            truth.settle(holds, domains)?;
        }
        Ok(true)
    }

    /// The truth of the relation, if it is the same for all the values left.
    fn decided(&self, sum: &Survey, domains: &Domains) -> Option<bool> {
        let [low, high] = [0, 1].map(|side| (sum.endless[side] == 0).then_some(sum.ends[side]));
        let is_positive = low.is_some_and(|low| low > 0);
        if self.relation == Relation::AtMost {
            return (is_positive || high.is_some_and(|high| high <= 0)).then_some(!is_positive);
        }
        let [(one, one_factor), (other, other_factor)] = sum.last;
        let is_never_zero = is_positive
            || high.is_some_and(|high| high < 0)
            || match sum.open {
                1 => !sum.root().is_some_and(|root| domains[one].contains(root)),
                2 if one_factor == -other_factor
                    && one_factor.abs() == 1
                    && domains[other].is_small()
                    && sum.endless == [0, 0] =>
                {
                    let partners = domains[other].image(false, -sum.fixed * i128::from(one_factor));
                    partners.intersection(&domains[one]).is_empty()
                }
                _ => false,
            };
        (is_never_zero || sum.open == 0).then_some(is_never_zero == (self.relation == Relation::Unequal))
    }

    /// Narrows each summand to what the others leave it, for the sum to lie between the limits.
    fn bound(
        &self,
        places: &[Unknown],
        sum: &Survey,
        limits: [Option<i128>; 2],
        domains: &mut Domains,
    ) -> Narrowed {
        // How far a summand may move from its least value, and from its greatest.
        let slack = [limits[1].map(|most| most - sum.ends[0]), limits[0].map(|least| sum.ends[1] - least)];
        let least_slack = slack[0].unwrap_or(i128::MAX).min(slack[1].unwrap_or(i128::MAX));
        if sum.widest <= least_slack {
            return Ok(());
        }
        domains.charge(2 + places.len());
        for (unknown, factor) in self.summands(places) {
            let domain = &domains[unknown];
            if domain.is_finite()
                && i128::from(domain.high - domain.low) * i128::from(factor.abs()) <= least_slack
            {
                continue;
            }
            let ends = ends(domain, factor);
            for (side, sign) in [(0, 1), (1, -1)] {
                let Some(slack) = slack[side] else { continue };
                // `sign` times the summand is at most this.
                let most = sign * ends[side].unwrap_or(0) + slack;
                let is_endless = sum.endless[side] > usize::from(ends[side].is_none());
                if is_endless || ends[1 - side].is_some_and(|end| sign * end <= most) {
                    continue;
                }
                let bound = floor_divide(most, factor.abs().into());
                if (factor > 0) == (sign > 0) {
                    domains.at_most(unknown, bound)?;
                } else {
                    domains.at_least(unknown, -bound)?;
                }
            }
        }
        Ok(())
    }
}

impl Survey {
    /// The value of the only open unknown that makes the sum zero.
    fn root(&self) -> Option<i64> {
        if self.open == 1 { divide_exactly(-self.fixed, self.last[0].1).map(clamp) } else { None }
    }
}

/// Keeps the values of one summand for which a value of the other makes the sum zero.
fn keep_partners(
    [(own, factor), (other, other_factor)]: [Summand; 2],
    fixed: i128,
    domains: &mut Domains,
) -> Narrowed {
    if !domains[other].is_finite() {
        return Ok(());
    }
    if factor.abs() == 1 && other_factor.abs() == 1 {
        return domains
            .restrict(own, &domains[other].image(factor == other_factor, -fixed * i128::from(factor)));
    }
    let size = domains[other].size();
    if size > FEW_VALUES {
        return Ok(());
    }
    domains.charge(2 * size as usize);
    let mut kept = Supported::among(&domains[own]);
    for value in domains[other].values() {
        let partner =
            divide_exactly(-fixed - i128::from(value) * i128::from(other_factor), factor).map(clamp);
        if let Some(partner) = partner.filter(|&partner| domains[own].contains(partner)) {
            kept.add(partner);
        }
    }
    domains.restrict(own, &kept.domain())
}

fn gcd(mut one: i64, mut other: i64) -> i64 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}
