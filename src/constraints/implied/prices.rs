//! The part of a cost that depends, term by term, on the values of variables that are all different.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cost::Cost;
use super::equations::{groups, shapes};
use crate::constraints::propagators::{Element, Occurrences, Shape, Table, Watch};
use crate::constraints::solver::Event;
use crate::constraints::{Solver, Variable};

/// The bounds take the cube of this in one run, which cannot pause.
const MOST_VALUES: i64 = 256;
/// A list gets a bound if it decides at least one in so many of the terms that any list does.
const LEAST_SHARE: usize = 4;

#[derive(Clone)]
pub(super) struct Prices {
    pub members: Vec<Variable>,
    /// The members' values are among the `width` from `first`.
    pub first: i64,
    pub width: usize,
    /// Row after row, the least that each member costs at each value.
    pub cells: Vec<i64>,
    pub rest: Cost,
}

impl Prices {
    pub fn watch(&self, watch: Watch) {
        self.members.iter().for_each(|&member| watch(member, Event::Domain));
        self.rest.watch(watch);
    }
}

/// The lists of different variables that it is in: groups, and items among which no key may occur twice.
fn distinct_lists(solver: &Solver, variable: Variable) -> Vec<&[Variable]> {
    let mut lists: Vec<_> =
        groups(solver, variable).iter().map(|&group| &*solver.groups[group as usize]).collect();
    for (_, shape) in shapes(solver, variable) {
        if let Shape::Occurrences(Occurrences { items, counts, .. }) = shape
            && counts.len() as i64 <= MOST_VALUES
            && counts.iter().all(|count| solver.max(count.1) <= 1)
        {
            lists.push(items);
        }
    }
    lists
}

/// How a term's variable follows from an index.
#[derive(Clone, Copy)]
enum LookUp<'a> {
    Itself,
    Element(&'a Element),
    /// With the columns of the index and the term.
    Table(&'a Table, usize, usize),
}

/// A variable in some list of different ones, which gives the index as `sign * variable + offset`.
#[derive(Clone, Copy)]
struct Key<'a> {
    variable: Variable,
    sign: i64,
    offset: i64,
    look_up: LookUp<'a>,
}

fn key_at<'a>(solver: &Solver, index: Variable, look_up: LookUp<'a>) -> Option<Key<'a>> {
    let key = |variable, sign, offset| {
        let variable = solver.representative(variable);
        (!distinct_lists(solver, variable).is_empty()).then_some(Key { variable, sign, offset, look_up })
    };
    key(index, 1, 0).or_else(|| {
        shapes(solver, index).into_iter().find_map(|(_, shape)| match shape {
            Shape::Offset(link) if solver.are_aliases(link.left, index) => {
                key(link.right, link.sign, link.offset)
            }
            Shape::Offset(link) if solver.are_aliases(link.right, index) => {
                key(link.left, link.sign, -link.sign * link.offset)
            }
            _ => None,
        })
    })
}

fn key_of(solver: &Solver, term: Variable) -> Option<Key<'_>> {
    let looked_up = shapes(solver, term).into_iter().find_map(|(_, shape)| match shape {
        Shape::Element(element) if solver.are_aliases(element.value, term) => {
            key_at(solver, element.index, LookUp::Element(element))
        }
        Shape::Table(table) => {
            let own = table.columns.iter().position(|&column| solver.are_aliases(column, term))?;
            let mut others = (0..table.columns.len()).filter(|&other| other != own);
            others.find_map(|other| key_at(solver, table.columns[other], LookUp::Table(table, other, own)))
        }
        _ => None,
    });
    let itself = Key { variable: term, sign: 1, offset: 0, look_up: LookUp::Itself };
    looked_up.or_else(|| (!distinct_lists(solver, term).is_empty()).then_some(itself))
}

pub(super) fn has_key(solver: &Solver, term: Variable) -> bool {
    key_of(solver, term).is_some()
}

impl Key<'_> {
    /// Adds the least value of the term to the price of each value of the key, from `first`.
    fn add_to(self, solver: &Solver, (coefficient, term): (i64, Variable), first: i64, prices: &mut [i64]) {
        // What the term cannot be belongs to no solution, and may have any price.
        let price = |value: i64| coefficient * value.clamp(solver.min(term), solver.max(term));
        let mut least = vec![price(i64::MIN).max(price(i64::MAX)); prices.len()];
        let mut offer = |index: i64, value: i64| {
            let place = usize::try_from(self.sign * (index - self.offset) - first).ok();
            if let Some(least) = place.and_then(|place| least.get_mut(place)) {
                *least = price(value).min(*least);
            }
        };
        match self.look_up {
            LookUp::Itself => (first..first + prices.len() as i64).for_each(|value| offer(value, value)),
            LookUp::Element(element) => {
                for (index, &item) in (1..).zip(&element.items) {
                    offer(index, if coefficient > 0 { solver.min(item) } else { solver.max(item) });
                }
            }
            LookUp::Table(table, index, own) => {
                table.possible_rows(solver).iter().for_each(|row| offer(row[index], row[own]));
            }
        }
        prices.iter_mut().zip(least).for_each(|(price, least)| *price += least);
    }
}

fn of_list(
    solver: &Solver,
    cost: &Cost,
    keyed: &[((i64, Variable), Key)],
    members: &[Variable],
) -> Option<Prices> {
    let first = members.iter().map(|&member| solver.min(member)).min()?;
    let width = members.iter().map(|&member| solver.max(member)).max()? - first + 1;
    if width > MOST_VALUES
        || members.len() as i64 > width
        || !members.iter().all(|&each| solver.is_bounded(each))
    {
        return None;
    }
    let width = width as usize;
    let (mut cells, mut taken) = (vec![0; members.len() * width], FxHashSet::default());
    solver.visit(cells.len()).ok()?;
    for &(term, key) in keyed {
        if let Some(row) = members.iter().position(|&member| solver.are_aliases(member, key.variable)) {
            key.add_to(solver, term, first, &mut cells[row * width..][..width]);
            taken.insert(term.1);
        }
    }
    Some(Prices {
        members: members.into(),
        first,
        width,
        cells,
        rest: cost.without(&|variable| taken.contains(&variable)),
    })
}

pub(super) fn of_distinct_variables(solver: &Solver, cost: &Cost) -> Vec<Prices> {
    let keyed: Vec<_> =
        cost.form.terms.iter().filter_map(|&term| Some((term, key_of(solver, term.1)?))).collect();
    let (mut counts, mut chosen) = (FxHashMap::<*const Variable, usize>::default(), Vec::new());
    for list in keyed.iter().flat_map(|(_, key)| distinct_lists(solver, key.variable)) {
        let count = counts.entry(list.as_ptr()).or_default();
        *count += 1;
        // A model may say `all_different` of a circuit too.
        if *count == keyed.len().div_ceil(LEAST_SHARE).max(3)
            && chosen.len() < LEAST_SHARE
            && !chosen.contains(&list)
        {
            chosen.push(list);
        }
    }
    chosen.into_iter().filter_map(|list| of_list(solver, cost, &keyed, list)).collect()
}
