//! Constraints over lists.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Poster, integer, list, small};
use crate::check::builtins::constraints::holds;
use crate::check::builtins::{Answer, Doubt};
use crate::check::store::domain::{BEYOND, Domain};
use crate::check::store::domains::Stop;
use crate::check::store::part::Part;
use crate::check::store::rules::{Constraint, Linear, Relation, Rows, Rule};
use crate::check::store::{MAX_TICKS, Unknown};
use crate::term::Term;

fn small_rows(rows: &Term) -> Answer<Vec<Vec<i64>>> {
    list(rows)?.into_iter().map(|row| list(row)?.into_iter().map(small).collect()).collect()
}

impl Poster<'_> {
    pub(super) fn global(&mut self, name: &str, arguments: &[Term]) -> Answer<()> {
        match (name, arguments) {
            ("all_different" | "all_distinct", [items]) if items.is_ground() => {
                self.fails |= !holds(name, arguments)?
            }
            ("all_different" | "all_distinct", [items]) => {
                let members = list(items)?.into_iter().map(|item| self.plain(item)).collect::<Answer<_>>()?;
                self.network.add(Constraint::distinct(members, name == "all_distinct"));
            }
            ("sum", [items, relation, total]) => {
                self.add_up(list(items)?.into_iter().cloned(), relation, total)?
            }
            ("scalar_product", [factors, items, relation, total]) => {
                let (factors, items) = (list(factors)?, list(items)?);
                factors.iter().try_for_each(|factor| integer(factor).map(drop))?;
                self.fails |= factors.len() != items.len();
                let products = factors.into_iter().zip(items);
                let products =
                    products.map(|(factor, item)| Term::compound("*", [factor.clone(), item.clone()]));
                self.add_up(products, relation, total)?;
            }
            ("element", [index, items, value]) => {
                let (index, items, value) =
                    (self.operand(index)?, self.operands(items)?, self.operand(value)?);
                self.restrict(index, &Domain::between(1, items.len() as i64))?;
                self.network.add(Constraint::new(
                    Rule::Element,
                    [index, value].into_iter().chain(items),
                    None,
                ));
            }
            ("global_cardinality", [items, pairs]) => self.cardinality(items, pairs, &Term::NIL)?,
            ("global_cardinality", [items, pairs, options]) => self.cardinality(items, pairs, options)?,
            ("circuit", [successors]) => self.circuit(successors)?,
            ("cumulative", [tasks]) => self.cumulative(tasks, &Term::NIL)?,
            ("cumulative", [tasks, options]) => self.cumulative(tasks, options)?,
            _ => return Err(Doubt::NotMine),
        }
        Ok(())
    }

    fn add_up(&mut self, parts: impl Iterator<Item = Term>, relation: &Term, total: &Term) -> Answer<()> {
        let sum = parts.fold(Term::Int(0), |sum, part| Term::compound("+", [sum, part]));
        self.relation(relation.as_atom().ok_or(Doubt::Argument)?.name(), &sum, total, None)
    }

    /// The unknowns add up to the total plus the constant.
    fn total(&mut self, parts: &[Unknown], total: Option<Unknown>, constant: usize) {
        let summands = parts.iter().map(|&part| (part, -1)).chain(total.map(|total| (total, 1)));
        self.network.add(Linear::constraint(summands.collect(), constant as i128, Relation::Equal, None));
    }

    fn table(&mut self, rows: Vec<Vec<i64>>, width: usize) -> Rule {
        self.network.domains.held += (rows.len() + 2) * width * 3 * size_of::<i64>();
        self.network.domains.charge((rows.len() + 1) * width * 8);
        Rule::Table(Rc::new(Rows::new(&rows, width)))
    }

    pub(super) fn tuples_in(&mut self, tuples: &Term, rows: &Term, truth: Option<Unknown>) -> Answer<()> {
        let rows = small_rows(rows)?;
        let (mut tables, mut constraints) = (FxHashMap::default(), Vec::new());
        for tuple in list(tuples)? {
            let tuple = self.operands(tuple)?;
            let table = tables.entry(tuple.len()).or_insert_with(|| {
                self.table(rows.iter().filter(|row| row.len() == tuple.len()).cloned().collect(), tuple.len())
            });
            constraints.push(Constraint::new(table.clone(), tuple, None));
        }
        self.add_all(constraints, truth);
        Ok(())
    }

    fn cardinality(&mut self, items: &Term, pairs: &Term, options: &Term) -> Answer<()> {
        let items = self.operands(items)?;
        let mut counted = Vec::new();
        for pair in list(pairs)? {
            let Some(("-" | "sub", [key, count])) = pair.parts() else { return Err(Doubt::Argument) };
            counted.push((small(key)?, self.operand(count)?));
        }
        for option in list(options)? {
            match option.parts() {
                Some(("consistency", [_])) => {}
                Some(("cost", [total, rows])) => self.costs(&items, &counted, total, rows)?,
                _ => return Err(Doubt::Argument),
            }
        }
        counted.sort_unstable();
        let (keys, counts): (Vec<i64>, Vec<Unknown>) = counted.into_iter().unzip();
        if !keys.is_sorted_by(|earlier, later| earlier < later) {
            return Err(Doubt::Argument);
        }
        let allowed = Domain::of_ranges(keys.iter().map(|&key| (key, key)).collect());
        for &item in &items {
            self.restrict(item, &allowed)?;
        }
        for &count in &counts {
            self.restrict(count, &Domain::between(0, items.len() as i64))?;
        }
        self.total(&counts, None, items.len());
        self.network.add(Constraint::new(
            Rule::Cardinality(keys.into()),
            counts.into_iter().chain(items),
            None,
        ));
        Ok(())
    }

    /// There is a row for each item, with a price for each key.
    fn costs(
        &mut self,
        items: &[Unknown],
        counted: &[(i64, Unknown)],
        total: &Term,
        rows: &Term,
    ) -> Answer<()> {
        let (rows, total) = (small_rows(rows)?, self.operand(total)?);
        self.fails |= rows.len() != items.len() || rows.iter().any(|row| row.len() != counted.len());
        let mut prices = Vec::new();
        for (&item, row) in items.iter().zip(rows) {
            let price = self.network.unknown(Domain::ALL);
            let table =
                self.table(counted.iter().zip(row).map(|(&(key, _), price)| vec![key, price]).collect(), 2);
            self.network.add(Constraint::new(table, [item, price], None));
            prices.push(price);
        }
        self.total(&prices, Some(total), 0);
        Ok(())
    }

    fn circuit(&mut self, successors: &Term) -> Answer<()> {
        let successors = self.operands(successors)?;
        let places = Domain::between(1, successors.len() as i64);
        for (place, &successor) in (1..).zip(&successors) {
            self.restrict(
                successor,
                &if successors.len() > 1 { places.without(place) } else { places.clone() },
            )?;
        }
        self.network.add(Constraint::distinct(successors[..].into(), true));
        self.network.add(Constraint::new(Rule::Circuit, successors, None));
        Ok(())
    }

    fn cumulative(&mut self, tasks: &Term, options: &Term) -> Answer<()> {
        let mut limit = &Term::Int(1);
        for option in list(options)? {
            let Some(("limit", [last])) = option.parts() else { return Err(Doubt::Argument) };
            limit = last;
        }
        let mut places = vec![self.operand(limit)?];
        for task in list(tasks)? {
            let Some(("task", [parts @ .., _])) = task.parts() else { return Err(Doubt::Argument) };
            let [start, duration, end, demand] = parts else { return Err(Doubt::Argument) };
            for part in [start, duration, end, demand] {
                places.push(self.operand(part)?);
            }
        }
        self.require_bounds(&places)?;
        self.restrict(places[0], &Domain::between(0, BEYOND))?;
        for &[start, duration, end, demand] in places[1..].as_chunks().0 {
            self.restrict(duration, &Domain::between(1, BEYOND))?;
            self.restrict(demand, &Domain::between(0, BEYOND))?;
            self.total(&[start, duration], Some(end), 0);
        }
        self.network.add(Constraint::new(Rule::Cumulative, places, None));
        Ok(())
    }

    /// The engine raises unless the limit and the times of each task are bounded, perhaps by its narrowing.
    fn require_bounds(&mut self, places: &[Unknown]) -> Answer<()> {
        let mut part = Part::around(self.network, places, []);
        let narrowed = part.network.narrow(MAX_TICKS);
        self.network.domains.ticks += part.network.domains.ticks;
        let domain = |place: Unknown| &part.network.domains[place];
        let is_bounded = |&[start, duration, end, _]: &[Unknown; 4]| {
            let [start, duration, end] = [start, duration, end].map(domain);
            let (low, high) = (start.low.max(end.low) > -BEYOND, start.high.min(end.high) < BEYOND);
            start.low > -BEYOND && end.high < BEYOND || duration.high < BEYOND && low && high
        };
        let are_bounded =
            domain(part.items[0]).is_finite() && part.items[1..].as_chunks().0.iter().all(is_bounded);
        if are_bounded || narrowed == Err(Stop::Conflict) { Ok(()) } else { Err(Doubt::Undecided) }
    }
}
