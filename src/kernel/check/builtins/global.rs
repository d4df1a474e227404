//! Global constraints, labeling and domain queries, on final values.

use std::cmp::Ordering;

use rustc_hash::{FxHashMap, FxHashSet};

use super::constraints::{relates, relation, value};
use super::order::named_order;
use super::{Answer, Doubt, integer, is_count, list};
use crate::check::store::Options;
use crate::term::{IBig, Term};

pub fn holds(name: &str, arguments: &[Term]) -> Answer {
    Ok(match (name, arguments) {
        ("label", [items]) => integers(items).map(|_| true)?,
        ("labeling", [options, items]) => integers(items).and(objectives_have_values(options))?,
        ("indomain", [item]) => integer(item).map(|_| true)?,
        ("all_different" | "all_distinct", [items]) => {
            let mut seen = FxHashSet::default();
            integers(items)?.into_iter().all(|item| seen.insert(item))
        }
        ("sum", [items, operator, total]) => {
            let sum = list(items)?.into_iter().map(value).sum::<Answer<Option<IBig>>>()?;
            relates(named_relation(operator)?, sum, value(total)?)
        }
        ("scalar_product", [factors, items, operator, total]) => {
            let Some(products) = zip(integers(factors)?, list(items)?) else { return Ok(false) };
            let sum = products.map(|(factor, item)| Ok(value(item)?.map(|item| factor * item)));
            relates(named_relation(operator)?, sum.sum::<Answer<_>>()?, value(total)?)
        }
        ("element", [index, items, item]) => {
            let index = usize::try_from(integer(index)?).unwrap_or(0);
            match list(items)?.get(index.wrapping_sub(1)) {
                Some(chosen) => integer(chosen)? == integer(item)?,
                None => integers(items).and(integer(item)).map(|_| false)?,
            }
        }
        ("global_cardinality", [items, pairs]) => global_cardinality(items, pairs, &Term::NIL)?,
        ("global_cardinality", [items, pairs, options]) => global_cardinality(items, pairs, options)?,
        ("circuit", [successors]) => is_circuit(&integers(successors)?),
        ("chain", [items, operator]) => {
            if !matches!(operator.parts(), Some(("#=" | "#<" | "#=<" | "#>" | "#>=", []))) {
                return Err(Doubt::Argument);
            }
            let accepts = named_relation(operator)?;
            integers(items)?.windows(2).all(|pair| accepts(pair[0].cmp(&pair[1])))
        }
        ("lex_chain", [rows]) => {
            matrix(rows)?.windows(2).all(|pair| pair[0].len() == pair[1].len() && pair[0] <= pair[1])
        }
        ("cumulative", [tasks]) => cumulative(tasks, &Term::NIL)?,
        ("cumulative", [tasks, options]) => cumulative(tasks, options)?,
        ("serialized", [starts, durations]) => {
            let Some(spans) = zip(integers(starts)?, integers(durations)?) else { return Ok(false) };
            let spans: Vec<_> = spans.collect();
            spans.iter().all(|(_, duration)| *duration >= IBig::ZERO) && each_pair(&spans, are_apart)
        }
        ("disjoint2", [rectangles]) => {
            let rectangles = list(rectangles)?.into_iter().map(rectangle).collect::<Answer<Vec<_>>>()?;
            each_pair(&rectangles, |one, other| {
                are_apart(&one[0], &other[0]) || are_apart(&one[1], &other[1])
            })
        }
        ("zcompare", [order, left, right]) => named_order(order)? == integer(left)?.cmp(&integer(right)?),
        ("automaton", [sequence, nodes, arcs]) => automaton(sequence, nodes, arcs)?,

        ("fd_var", [item]) => item.is_ground().then_some(false).ok_or(Doubt::Undecided)?,
        ("fd_inf" | "fd_sup", [item, bound]) => integer(item).map(|_| item == bound)?,
        ("fd_size", [item, size]) => integer(item).map(|_| *size == Term::Int(1))?,
        ("fd_degree", [item, degree]) => integer(item).and(is_count(degree, 0))?,
        ("fd_dom" | "fd_set", [item, domain]) => {
            integer(item).map(|_| *domain == Term::compound("..", [item.clone(), item.clone()]))?
        }
        _ => return Err(Doubt::NotMine),
    })
}

fn integers(items: &Term) -> Answer<Vec<IBig>> {
    /// Many references to one vast integer would take any amount of memory as copies.
    const MOST_WORDS: usize = 1 << 23;
    let items = list(items)?;
    let words = |item: &&Term| if let Term::Big(value) = item { value.as_sign_words().1.len() } else { 0 };
    if items.iter().map(words).try_fold(0, usize::checked_add).is_none_or(|words| words > MOST_WORDS) {
        return Err(Doubt::Undecided);
    }
    items.into_iter().map(integer).collect()
}

fn matrix(rows: &Term) -> Answer<Vec<Vec<IBig>>> {
    list(rows)?.into_iter().map(integers).collect()
}

/// A key, a cost, or a time or limit of tasks.
fn limited(term: &Term) -> Answer<IBig> {
    term.as_int().filter(|value| value.unsigned_abs() < 1 << 60).map(IBig::from).ok_or(Doubt::Argument)
}

fn objectives_have_values(options: &Term) -> Answer {
    let mut all = true;
    for (objective, _) in Options::read(options)?.objectives {
        all &= !objective.is_ground() || value(objective)?.is_some();
    }
    Ok(all)
}

fn zip<A, B>(left: Vec<A>, right: Vec<B>) -> Option<impl Iterator<Item = (A, B)>> {
    (left.len() == right.len()).then(|| left.into_iter().zip(right))
}

fn named_relation(operator: &Term) -> Answer<fn(Ordering) -> bool> {
    operator.as_atom().and_then(|name| relation(name.name())).ok_or(Doubt::Argument)
}

pub fn tuples_in(tuples: &Term, rows: &Term) -> Answer {
    let rows: FxHashSet<_> = matrix(rows)?.into_iter().collect();
    Ok(matrix(tuples)?.iter().all(|tuple| rows.contains(tuple)))
}

fn global_cardinality(items: &Term, pairs: &Term, options: &Term) -> Answer {
    let (mut places, mut missing) = (FxHashMap::default(), Vec::new());
    for pair in list(pairs)? {
        let Some(("-" | "sub", [key, count])) = pair.parts() else { return Err(Doubt::Argument) };
        if places.insert(limited(key)?, missing.len()).is_some() {
            return Err(Doubt::Argument);
        }
        missing.push(integer(count)?);
    }
    let chosen: Option<Vec<usize>> = integers(items)?.iter().map(|item| places.get(item).copied()).collect();
    let Some(chosen) = chosen else { return Ok(false) };
    chosen.iter().for_each(|place| missing[*place] -= IBig::ONE);
    let mut holds = missing.iter().all(IBig::is_zero);
    for option in list(options)? {
        match option.parts() {
            Some(("consistency", [_])) => {}
            Some(("cost", [total, rows])) => {
                holds &= cost(rows, &chosen, missing.len())? == Some(integer(total)?)
            }
            _ => return Err(Doubt::Argument),
        }
    }
    Ok(holds)
}

/// `None` unless there is a row for each choice, with a price for each key.
fn cost(rows: &Term, chosen: &[usize], keys: usize) -> Answer<Option<IBig>> {
    let Some(choices) = zip(list(rows)?, chosen.to_vec()) else { return Ok(None) };
    let price = |(row, place): (&Term, usize)| {
        let prices = list(row)?.into_iter().map(limited).collect::<Answer<Vec<_>>>()?;
        Ok((prices.len() == keys).then(|| prices[place].clone()))
    };
    choices.map(price).sum()
}

/// From the first node, the successors come back to it after visiting every node and no sooner.
fn is_circuit(successors: &[IBig]) -> bool {
    let mut node = 1;
    (1..=successors.len()).all(|visited| {
        node = usize::try_from(&successors[node - 1]).unwrap_or(0);
        (1..=successors.len()).contains(&node) && (node == 1) == (visited == successors.len())
    })
}

fn cumulative(tasks: &Term, options: &Term) -> Answer {
    let mut limit = &Term::Int(1);
    for option in list(options)? {
        let Some(("limit", [last])) = option.parts() else { return Err(Doubt::Argument) };
        limit = last;
    }
    let limit = limited(limit)?;
    let mut changes = Vec::new();
    for task in list(tasks)? {
        let Some(("task", [start, duration, end, usage, _])) = task.parts() else {
            return Err(Doubt::Argument);
        };
        let (start, duration, end, usage) =
            (limited(start)?, limited(duration)?, limited(end)?, integer(usage)?);
        if duration <= IBig::ZERO || usage < IBig::ZERO || end != &start + duration {
            return Ok(false);
        }
        changes.extend([(end, -&usage), (start, usage)]);
    }
    // At one time the tasks that end come first, as their changes are negative.
    changes.sort();
    let mut load = IBig::ZERO;
    Ok(limit >= load
        && changes.into_iter().all(|(_, change)| {
            load += change;
            load <= limit
        }))
}

/// A start and a length.
type Extent = (IBig, IBig);

fn are_apart(one: &Extent, other: &Extent) -> bool {
    &one.0 + &one.1 <= other.0 || &other.0 + &other.1 <= one.0
}

fn each_pair<T>(items: &[T], holds: impl Fn(&T, &T) -> bool) -> bool {
    items.iter().enumerate().all(|(place, item)| items[..place].iter().all(|earlier| holds(earlier, item)))
}

fn rectangle(term: &Term) -> Answer<[Extent; 2]> {
    let [x, width, y, height] = term.args() else { return Err(Doubt::Argument) };
    Ok([(integer(x)?, integer(width)?), (integer(y)?, integer(height)?)])
}

fn automaton(sequence: &Term, nodes: &Term, arcs: &Term) -> Answer {
    if !nodes.is_ground() || !arcs.is_ground() {
        return Err(Doubt::Argument);
    }
    if !list(nodes)?.iter().all(|node| matches!(node.parts(), Some(("source" | "sink", [_])))) {
        return Err(Doubt::Argument);
    }
    let marked = |mark: &str| -> Answer<FxHashSet<&Term>> {
        let node = |term: &&Term| matches!(term.parts(), Some((name, [_])) if name == mark);
        Ok(list(nodes)?.into_iter().filter(node).map(|term| &term.args()[0]).collect())
    };
    let mut moves: FxHashMap<(&Term, IBig), Vec<&Term>> = FxHashMap::default();
    for arc in list(arcs)? {
        let Some(("arc", [from, label, to] | [from, label, to, _])) = arc.parts() else {
            return Err(Doubt::Argument);
        };
        moves.entry((from, integer(label)?)).or_default().push(to);
    }
    let mut states = marked("source")?;
    for label in integers(sequence)? {
        states = states
            .iter()
            .filter_map(|state| moves.get(&(*state, label.clone())))
            .flatten()
            .copied()
            .collect();
    }
    Ok(!states.is_disjoint(&marked("sink")?))
}
