//! `findall`, `bagof`, `setof` and `aggregate_all`.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::constraints::Purpose;
use super::free_order::{Fork, nearest_order};
use super::heap::{Attribute, Value, weight};
use super::hints::Lead;
use super::machine::{Machine, bytes_of};
use super::resolve::Resolved;
use super::tasks::{Alternative, Marks, Task, then};
use super::{Outcome, Unsettled, loading, summaries};
use crate::atom;
use crate::check::builtins;
use crate::term::{Atom, Term};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collector {
    List,
    Bags,
    Sets,
    Summary,
}

pub struct Collection {
    collector: Collector,
    goal: Value,
    template: Value,
    /// The free variables of a `bagof`, as a list. The template is then paired with them.
    witness: Option<Term>,
    start: Marks,
    /// Each with its number of variables.
    items: Vec<(Term, u32)>,
    /// The free choices that led to each item, if there were any for any.
    forks: Vec<Vec<Fork>>,
    bytes: usize,
}

impl Machine {
    pub fn start_collection(&mut self, collector: Collector, goal: &Value) -> Outcome {
        self.latitude.beyond_logic = true;
        let (mut template, mut generator, mut witness) = (goal.argument(0), goal.argument(1), None);
        if collector == Collector::Summary {
            summaries::parts(&self.heap.resolve(&template)?.term)?;
        } else {
            self.expect_partial_list(&goal.argument(2))?;
        }
        if matches!(collector, Collector::Bags | Collector::Sets) {
            let Resolved { term: whole, attributed } = self.heap.resolve(goal)?;
            if attributed.iter().any(|(_, attribute)| *attribute == Attribute::Unknowns) {
                return Err(Unsettled::Propagation);
            }
            let (inner, free) = free_variables(&whole.args()[0], &whole.args()[1]);
            generator = Value::absolute(inner);
            if !free.is_nil() {
                template =
                    Value::absolute(Term::compound(atom!("-"), [free.clone(), whole.args()[0].clone()]));
                witness = Some(free);
            }
        }
        let (goal, start) = (goal.clone(), self.marks());
        let collection = Collection {
            collector,
            goal,
            template,
            witness,
            start,
            items: Vec::new(),
            forks: Vec::new(),
            bytes: 0,
        };
        let collection = Rc::new(RefCell::new(collection));
        self.leave(Alternative::Collected(collection.clone()));
        self.next = then(Task::Collect(collection), None);
        self.call_goal(&generator, &[], Lead::None)
    }

    /// The engine raises an error for a result that cannot become a list.
    fn expect_partial_list(&mut self, list: &Value) -> Outcome<()> {
        let list = self.heap.resolve(list)?.term;
        self.heap.work += weight(&list);
        if is_partial_list(&list) { Ok(()) } else { Err(Unsettled::Error) }
    }

    pub fn collect(&mut self, collection: &Rc<RefCell<Collection>>) -> Outcome {
        let since = collection.borrow().start.store;
        if self.store.is_solved() || self.store.mark() == since {
            return self.add_item(collection);
        }
        self.probe(since, &[], Purpose::Item(collection.clone()))
    }

    pub fn add_item(&mut self, collection: &RefCell<Collection>) -> Outcome {
        let collection = &mut *collection.borrow_mut();
        let item = self
            .heap
            .export(&collection.template)
            .map_err(|reason| if reason == Unsettled::Propagation { Unsettled::Pending } else { reason })?;
        if (item.1 > 0 || self.difs.len() > collection.start.difs) && self.has_open_difs()? {
            return Err(Unsettled::Pending);
        }
        let forks = &self.path[collection.start.path..];
        if !forks.is_empty() {
            collection.forks.resize(collection.items.len(), Vec::new());
            collection.forks.push(forks.to_vec());
        }
        let bytes = 64 + bytes_of(&item.0) + size_of_val(forks);
        (collection.bytes, self.kept) = (collection.bytes + bytes, self.kept + bytes);
        collection.items.push(item);
        Ok(false)
    }

    pub fn conclude_collection(&mut self, collection: &RefCell<Collection>) -> Outcome {
        let collection = &mut *collection.borrow_mut();
        (self.kept, self.held) = (self.kept - collection.bytes, self.held + collection.bytes);
        self.heap.work += 4 * collection.items.len() as u64;
        let is_in_free_order = !collection.forks.is_empty();
        if is_in_free_order {
            self.order_as_shown(collection);
        }
        let heap = &mut self.heap;
        let apart = |(item, variables): (Term, u32)| {
            let base = heap.allocate(variables);
            item.substitute(|variable| Term::Var(base + variable))
        };
        let items: Vec<Term> = std::mem::take(&mut collection.items).into_iter().map(apart).collect();
        let goal = &collection.goal;
        let (result, shows_order) = match (collection.collector, &collection.witness) {
            (Collector::List, _) => {
                let tail = goal.term.args().get(3).map_or(Term::NIL, |tail| self.heap.refer(goal.part(tail)));
                (Some(Term::list_with_tail(items, tail)), true)
            }
            (Collector::Summary, _) => {
                let summary = self.heap.resolve(&collection.template)?.term;
                summaries::summarise(&self.code.theory, &summary, &items)?
            }
            (collector, Some(witness)) => {
                self.latitude.order |= is_in_free_order && collector == Collector::Bags;
                // As a witness, the end of the result gets a value that the sort of a `setof` may refuse.
                let result = self.heap.resolve(&goal.argument(2))?.term;
                if let Some(place) = witness
                    .items()
                    .position(|it| it == end_of(&result))
                    .filter(|_| collector == Collector::Sets)
                    && !items
                        .iter()
                        .all(|pair| pair.args()[0].items().nth(place).is_some_and(is_partial_list))
                {
                    return Err(Unsettled::Error);
                }
                let groups = self.groups(items, collector)?;
                let shown = Term::compound(atom!("-"), [witness.clone(), self.heap.refer(goal.argument(2))]);
                return self.try_term(groups, 0, Value::absolute(shown), None);
            }
            (_, None) if items.is_empty() => (None, false),
            (Collector::Bags, None) => (Some(Term::list(items)), true),
            (Collector::Sets, None) => (Some(self.as_set(items)?), false),
        };
        self.latitude.order |= is_in_free_order && shows_order;
        result.map_or(Ok(false), |result| self.unify(&goal.argument(2), &Value::absolute(result)))
    }

    /// From `Witness-Item` pairs to `Witness-Items` pairs, sorted by witness.
    fn groups(&mut self, pairs: Vec<Term>, collector: Collector) -> Outcome<Rc<[(Term, u32)]>> {
        let (mut shared, mut groups) = (Vec::new(), Vec::<(Term, Vec<Term>)>::new());
        let mut places = FxHashMap::default();
        for pair in pairs {
            // Witnesses that differ only in their variables are made identical.
            let own = pair.args()[0].variables();
            shared.extend_from_slice(own.get(shared.len()..).unwrap_or_default());
            let renamed: FxHashMap<u32, u32> = own.into_iter().zip(shared.iter().copied()).collect();
            let pair =
                pair.substitute(|variable| Term::Var(renamed.get(&variable).copied().unwrap_or(variable)));
            let place = *places.entry(pair.args()[0].clone()).or_insert(groups.len());
            if place == groups.len() {
                groups.push((pair.args()[0].clone(), Vec::new()));
            }
            groups[place].1.push(pair.args()[1].clone());
        }
        groups.sort_by(|one, other| one.0.cmp(&other.0));
        if !self.code.is_loading
            && groups.windows(2).any(|pair| builtins::compare(&pair[0].0, &pair[1].0) != Ok(Ordering::Less))
        {
            return Err(Unsettled::VariableOrder);
        }
        let group = |(witness, items): (Term, Vec<Term>)| {
            let items = if collector == Collector::Sets { self.as_set(items)? } else { Term::list(items) };
            Ok(Term::compound(atom!("-"), [witness, items]).renumbered())
        };
        groups.into_iter().map(group).collect()
    }

    fn as_set(&self, items: Vec<Term>) -> Outcome<Term> {
        if self.code.is_loading { Ok(loading::sorted(&Term::list(items), 0, "<")) } else { sorted(items) }
    }

    /// Of the orders that the free choices allow, takes the one that the proof shows.
    fn order_as_shown(&mut self, collection: &mut Collection) {
        let Collection { items, forks, .. } = collection;
        let Some(shown) = self.hints.collected(&self.code.theory, items.iter().map(|item| &item.0)) else {
            return;
        };
        let mut places: FxHashMap<Term, Vec<usize>> = FxHashMap::default();
        for (place, item) in shown.items().enumerate().collect::<Vec<_>>().into_iter().rev() {
            places.entry(item.renumbered().0).or_default().push(place);
        }
        forks.resize(items.len(), Vec::new());
        let place = |item: &(Term, u32)| places.get_mut(&item.0).and_then(Vec::pop);
        let Some(places) = items.iter().map(place).collect::<Option<Vec<_>>>() else { return };
        let order = nearest_order(&forks.drain(..).zip(places).collect::<Vec<_>>());
        *items = order.into_iter().map(|index| items[index].clone()).collect();
    }
}

fn end_of(list: &Term) -> &Term {
    let mut items = list.items();
    items.by_ref().for_each(drop);
    items.rest
}

fn is_partial_list(term: &Term) -> bool {
    end_of(term).is_var() || end_of(term).is_nil()
}

pub fn sorted(items: Vec<Term>) -> Outcome<Term> {
    builtins::sorted(items).map(Term::list).map_err(|_| Unsettled::VariableOrder)
}

/// The goal without its `^` prefixes, and the list of its variables that neither they nor the template have.
fn free_variables(template: &Term, mut goal: &Term) -> (Term, Term) {
    let (mut bound, mut module) = (FxHashSet::from_iter(template.variables()), None);
    loop {
        goal = match goal.callable() {
            Some((name, [variables, inner])) if name == atom!("^") => {
                bound.extend(variables.variables());
                inner
            }
            Some((Atom::COLON, [name, inner])) => {
                module = Some(name);
                inner
            }
            _ => break,
        };
    }
    let free: Vec<Term> =
        goal.variables().into_iter().filter(|it| !bound.contains(it)).map(Term::Var).collect();
    let goal =
        module.map_or(goal.clone(), |module| Term::compound(Atom::COLON, [module.clone(), goal.clone()]));
    (goal, Term::list(free))
}
