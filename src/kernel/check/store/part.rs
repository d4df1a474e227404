//! A copy of the open constraints around some unknowns, made ready for search.
//!
//! Unknowns that are equal become one, and each sum takes the fastest form that its fixed values allow.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Unknown;
use super::domain::{BEYOND, Domain};
use super::network::Network;
use super::rules::{Constraint, Linear, Relation, Rule, Strength};

/// With larger keys, the sum that a cardinality implies is left out.
const SMALL_KEY: i64 = 1 << 30;

#[derive(Default)]
pub struct Part {
    pub network: Network,
    /// The copies of the unknowns that were asked for.
    pub items: Vec<Unknown>,
    /// The numbers of the constraints that were copied.
    pub constraints: Vec<usize>,
}

impl Part {
    /// What is connected to the items through open unknowns, and to `changed` even if those are known.
    pub fn around(whole: &Network, items: &[Unknown], changed: impl IntoIterator<Item = Unknown>) -> Part {
        let mut unknowns: IndexSet<Unknown, FxBuildHasher> = changed.into_iter().collect();
        let changed = unknowns.len();
        unknowns.extend(items);
        let mut numbers: IndexSet<usize, FxBuildHasher> = IndexSet::default();
        let mut part = Part::default();
        part.network.strength = Strength::Strong;
        part.network.domains.floor = Some(0);
        let mut next = 0;
        while let Some(&unknown) = unknowns.get_index(next) {
            if next < changed || !whole.domains.is_known(unknown) {
                for number in whole.constraints_on(unknown) {
                    part.network.domains.charge(2);
                    if whole.is_open(number) && numbers.insert(number) {
                        unknowns.extend(whole.constraints[number].unknowns());
                    }
                }
            }
            next += 1;
        }
        let constraints = || numbers.iter().map(|&number| &whole.constraints[number]);
        let copies = part.copy_unknowns(whole, unknowns.iter().copied(), constraints());
        for constraint in constraints() {
            let places = constraint.places.iter().map(|place| copies[place]);
            part.add(Constraint::new(
                constraint.rule.clone(),
                places,
                constraint.truth.map(|truth| copies[&truth]),
            ));
        }
        part.items = items.iter().map(|item| copies[item]).collect();
        part.constraints = numbers.into_iter().collect();
        part
    }

    /// The items with their domains, and no constraint.
    pub fn alone(whole: &Network, items: &[Unknown]) -> Part {
        let mut part = Part::default();
        part.network.strength = Strength::Strong;
        part.network.domains.floor = Some(0);
        let copies = part.copy_unknowns(whole, items.iter().copied(), std::iter::empty());
        part.items = items.iter().map(|item| copies[item]).collect();
        part
    }

    /// Gives unknowns that an equation of two joins the same copy, by union-find.
    fn copy_unknowns<'a>(
        &mut self,
        whole: &Network,
        unknowns: impl Iterator<Item = Unknown>,
        constraints: impl Iterator<Item = &'a Constraint>,
    ) -> FxHashMap<Unknown, Unknown> {
        let mut parents = FxHashMap::default();
        for constraint in constraints.filter(|constraint| constraint.truth.is_none()) {
            if let Rule::Linear(Linear { factors, constant: 0, relation: Relation::Equal, .. }) =
                &constraint.rule
                && let [1, -1] | [-1, 1] = factors[..]
            {
                let [one, other] = [0, 1].map(|place| root(&mut parents, constraint.places[place]));
                if one != other {
                    parents.insert(one.max(other), one.min(other));
                }
            }
        }
        let mut copies = FxHashMap::default();
        for unknown in unknowns {
            let copy = *copies
                .entry(root(&mut parents, unknown))
                .or_insert_with(|| self.network.unknown(Domain::ALL));
            copies.insert(unknown, copy);
            let narrowed = match whole.domains.exact(unknown) {
                Some(value) => self.network.domains.assign(copy, value),
                None => self.network.domains.restrict(copy, &whole.domains[unknown]),
            };
            if narrowed.is_err() {
                self.network.add(Constraint::contradiction());
            }
        }
        copies
    }

    fn add(&mut self, mut constraint: Constraint) {
        self.network.domains.charge(16 + 4 * constraint.places.len());
        constraint.truth = constraint.truth.filter(|&truth| self.network.domains[truth].value() != Some(1));
        match &constraint.rule {
            Rule::Linear(linear) => return self.add_linear(linear, &constraint.places, constraint.truth),
            Rule::Distinct { matches } => constraint = Constraint::distinct(constraint.places, *matches),
            Rule::Cardinality(keys) if keys.iter().all(|key| key.abs() < SMALL_KEY) => {
                // The keys times their counts add up to the same as the items.
                let factors = keys.iter().copied().chain(std::iter::repeat(-1));
                let summands = constraint.places.iter().copied().zip(factors).collect();
                self.network.add(Linear::constraint(summands, 0, Relation::Equal, None));
            }
            _ => {}
        }
        self.network.add(constraint);
    }

    fn add_linear(&mut self, linear: &Linear, places: &[Unknown], truth: Option<Unknown>) {
        let (mut summands, mut constant) = (Vec::new(), linear.constant);
        for (&place, &factor) in places.iter().zip(&linear.factors) {
            match self.network.domains[place].value() {
                Some(value) => constant += i128::from(value) * i128::from(factor),
                None => summands.push((place, factor)),
            }
        }
        let constraint = Linear::constraint(summands, constant, linear.relation, truth);
        let is_finite = constraint.places.iter().all(|&place| self.network.domains[place].is_finite());
        if let Rule::Linear(Linear { factors, constant, relation, .. }) = &constraint.rule
            && is_finite
            && constant.abs() < i128::from(BEYOND - 1)
        {
            match (&constraint.places[..], &factors[..], relation, truth) {
                (&[one, other], &[sign @ (1 | -1), opposite], Relation::Unequal, None)
                    if opposite == -sign =>
                {
                    return self.network.keep_apart(one, other, *constant as i64 * sign);
                }
                (&[only], &[sign], Relation::Equal, Some(_)) => {
                    let set = Domain::single(-*constant as i64 * sign);
                    return self.network.add(Constraint::new(Rule::Within(set), [only], truth));
                }
                _ => {}
            }
        }
        self.network.add(constraint);
    }
}

/// Halves the path as it goes.
fn root(parents: &mut FxHashMap<Unknown, Unknown>, mut unknown: Unknown) -> Unknown {
    while let Some(&parent) = parents.get(&unknown) {
        let above = parents.get(&parent).copied().unwrap_or(parent);
        parents.insert(unknown, above);
        unknown = above;
    }
    unknown
}
