//! Constraints that look values up: in a set, in a list, in a table. Each keeps just the supported values,
//! as the engine does.

use rustc_hash::FxHashSet;

use super::{Status, Truth};
use crate::check::store::Unknown;
use crate::check::store::domain::{Domain, Supported};
use crate::check::store::domains::{Domains, Narrowed};

pub fn within(set: &Domain, item: Unknown, truth: Truth, domains: &mut Domains) -> Narrowed<Status> {
    domains.charge(4 * (set.heap_ranges() + domains[item].heap_ranges()));
    let common = domains[item].intersection(set);
    if common.is_empty() || common.size() == domains[item].size() {
        return truth.settle(!common.is_empty(), domains);
    }
    match truth.value(domains) {
        None => return Ok(Status::Open),
        Some(true) => domains.restrict(item, set)?,
        Some(false) => domains.restrict(item, &set.complement())?,
    }
    Ok(Status::Holds)
}

/// The domain of the index has only places of items.
pub fn element(index: Unknown, items: &[Unknown], value: Unknown, domains: &mut Domains) -> Narrowed<Status> {
    if let Some(place) = domains[index].value() {
        return equate(items[place as usize - 1], value, domains);
    }
    let (mut places, mut values) = (Supported::among(&domains[index]), Supported::among(&domains[value]));
    let mut ticks = 0;
    for place in domains[index].values() {
        let item = &domains[items[place as usize - 1]];
        let common = item.intersection(&domains[value]);
        if !common.is_empty() {
            places.add(place);
            values.add_all(&common);
        }
        ticks +=
            if item.is_small() { 2 } else { 4 + 4 * (item.heap_ranges() + domains[value].heap_ranges()) };
    }
    domains.charge(ticks);
    domains.restrict(index, &places.domain())?;
    domains.restrict(value, &values.domain())?;
    Ok(Status::Open)
}

fn equate(one: Unknown, other: Unknown, domains: &mut Domains) -> Narrowed<Status> {
    for (one, other) in [(one, other), (other, one)] {
        if let Some(value) = domains.exact(one) {
            return domains.assign(other, value).map(|()| Status::Holds);
        }
        domains.restrict(other, &domains[one].clone())?;
    }
    Ok(Status::holds_if(one == other))
}

/// Rows of one width.
pub struct Rows {
    count: usize,
    cells: Vec<i64>,
    /// For each column, its cells in order, each with the place where its row begins.
    orders: Vec<Vec<(i64, usize)>>,
}

impl Rows {
    /// Whether no two rows have the same cells in these columns.
    pub fn differ_in(&self, columns: &[usize], ticks: &mut usize) -> bool {
        let mut seen = FxHashSet::default();
        self.cells.chunks(self.orders.len().max(1)).all(|row| {
            *ticks += 8 + columns.len();
            seen.insert(columns.iter().map(|column| row[*column]).collect::<Vec<_>>())
        })
    }

    pub fn new(rows: &[Vec<i64>], width: usize) -> Rows {
        let order = |column: usize| {
            let mut order: Vec<_> =
                rows.iter().enumerate().map(|(number, row)| (row[column], number * width)).collect();
            order.sort_unstable();
            order
        };
        Rows { count: rows.len(), cells: rows.concat(), orders: (0..width).map(order).collect() }
    }

    /// The rows whose cell in a column is within the bounds of a domain.
    fn candidates(&self, column: usize, domain: &Domain) -> &[(i64, usize)] {
        let order = &self.orders[column];
        let rest = &order[order.partition_point(|entry| entry.0 < domain.low)..];
        &rest[..rest.partition_point(|entry| entry.0 <= domain.high)]
    }

    pub(super) fn narrow(&self, tuple: &[Unknown], truth: Truth, domains: &mut Domains) -> Narrowed<Status> {
        let columns: Vec<&Domain> = tuple.iter().map(|&unknown| &domains[unknown]).collect();
        let by_column = columns.iter().enumerate().map(|(column, domain)| self.candidates(column, domain));
        let Some(candidates) = by_column.min_by_key(|rows| rows.len()) else {
            return truth.settle(self.count > 0, domains);
        };
        let mut kept: Vec<_> = columns.iter().map(|domain| Supported::among(domain)).collect();
        let mut is_possible = false;
        for row in candidates.iter().map(|&(_, start)| &self.cells[start..start + tuple.len()]) {
            if columns.iter().zip(row).all(|(domain, &cell)| domain.contains(cell)) {
                is_possible = true;
                kept.iter_mut().zip(row).for_each(|(kept, &cell)| kept.add(cell));
            }
        }
        domains.charge(tuple.len() * (12 + candidates.len() / 2));
        if !is_possible || domains.are_fixed(tuple) {
            return truth.settle(is_possible, domains);
        }
        if truth.value(domains) != Some(true) {
            return Ok(Status::Open);
        }
        let open = tuple.iter().filter(|&&unknown| domains[unknown].value().is_none()).count();
        for (&unknown, kept) in tuple.iter().zip(kept) {
            domains.restrict(unknown, &kept.domain())?;
        }
        Ok(Status::holds_if(open == 1))
    }
}
