//! Gives each item one of its values, with a quota for each value, and finds the pairs that cannot occur.

use std::collections::VecDeque;

use super::graph::Graph;
use crate::constraints::{Conflict, Narrowed, Solver, Variable};

const NONE: usize = usize::MAX;

/// An option is an edge in two graphs, and may be in the list of impossible pairs.
const BYTES_PER_OPTION: usize = 32;

/// An empty graph with room for the values of these variables, if a flow over them fits in memory.
pub(super) fn graph_for_options(
    solver: &Solver,
    items: impl Iterator<Item = Variable>,
) -> Result<Graph, Conflict> {
    let total = items.map(|item| solver.size(item)).fold(0, u64::saturating_add);
    let count = usize::try_from(total).unwrap_or(usize::MAX);
    solver.afford(count.saturating_mul(BYTES_PER_OPTION))?;
    solver.visit(count)?;
    Ok(Graph::with_edges(count))
}

/// Items and values are numbered from 0.
pub(super) struct Flow<'a> {
    /// From each item to the values that it may take.
    options: &'a Graph,
    /// The least and the greatest number of items for each value.
    quotas: &'a [(usize, usize)],
    pub choice: Vec<usize>,
    takers: Vec<Vec<usize>>,
}

impl<'a> Flow<'a> {
    /// Starts from the hints that are still possible, one for each item.
    pub fn new(
        solver: &Solver,
        options: &'a Graph,
        quotas: &'a [(usize, usize)],
        hints: impl Iterator<Item = Option<usize>>,
    ) -> Result<Flow<'a>, Conflict> {
        let mut flow = Flow { options, quotas, choice: Vec::new(), takers: vec![Vec::new(); quotas.len()] };
        for (item, hint) in hints.enumerate() {
            flow.choice.push(NONE);
            if let Some(value) =
                hint.filter(|&value| flow.has_room(value) && options.edges(item).contains(&value))
            {
                flow.give(item, value);
            }
        }
        for item in 0..flow.choice.len() {
            if flow.choice[item] == NONE {
                flow.shift(solver, vec![item], |flow, value| flow.has_room(value))?;
            }
        }
        for (needy, quota) in quotas.iter().enumerate() {
            while flow.takers[needy].len() < quota.0 {
                solver.visit(flow.choice.len())?;
                let spare =
                    (0..flow.choice.len()).filter(|&item| flow.has_spare(flow.choice[item])).collect();
                flow.shift(solver, spare, |_, value| value == needy)?;
            }
        }
        Ok(flow)
    }

    fn has_room(&self, value: usize) -> bool {
        self.takers[value].len() < self.quotas[value].1
    }

    fn has_spare(&self, value: usize) -> bool {
        self.takers[value].len() > self.quotas[value].0
    }

    fn give(&mut self, item: usize, value: usize) {
        let old = std::mem::replace(&mut self.choice[item], value);
        if old != NONE {
            self.takers[old].retain(|&taker| taker != item);
        }
        self.takers[value].push(item);
    }

    /// Moves items along a shortest chain from one of `starts` to a wanted value.
    fn shift(
        &mut self,
        solver: &Solver,
        starts: Vec<usize>,
        wanted: impl Fn(&Flow, usize) -> bool,
    ) -> Narrowed {
        if let [item] = starts[..]
            && let Some(&value) = self.options.edges(item).iter().find(|&&value| wanted(self, value))
        {
            self.give(item, value);
            return Ok(());
        }
        // A start's own value counts as reached, by no item.
        let mut reached_by: Vec<Option<usize>> = vec![None; self.quotas.len()];
        for &start in starts.iter().filter(|&&start| self.choice[start] != NONE) {
            reached_by[self.choice[start]] = Some(NONE);
        }
        let mut queue = VecDeque::from(starts);
        solver.visit(self.quotas.len())?;
        while let Some(item) = queue.pop_front() {
            solver.visit(self.options.edges(item).len())?;
            for &value in self.options.edges(item) {
                if reached_by[value].is_some() {
                    continue;
                }
                reached_by[value] = Some(item);
                if wanted(self, value) {
                    let mut vacancy = value;
                    while let Some(&Some(mover)) = reached_by.get(vacancy).filter(|by| **by != Some(NONE)) {
                        let left_behind = self.choice[mover];
                        self.give(mover, vacancy);
                        vacancy = left_behind;
                    }
                    return Ok(());
                }
                queue.extend(&self.takers[value]);
            }
        }
        Err(Conflict)
    }

    /// The item and value pairs that are in no assignment, and for each value whether all assignments fill it.
    pub fn impossible(&self) -> (Vec<(usize, usize)>, Vec<bool>) {
        let (values, mut moves) =
            (self.quotas.len(), Graph::with_edges(self.options.edge_count() + 2 * self.quotas.len()));
        let sink = values;
        for (value, takers) in self.takers.iter().enumerate() {
            let elsewhere = takers.iter().flat_map(|&item| self.options.edges(item)).copied();
            moves.add_node(elsewhere.chain(self.has_room(value).then_some(sink)));
        }
        moves.add_node((0..values).filter(|&value| self.has_spare(value)));
        let component = moves.components();
        let mut pairs = Vec::new();
        for (item, &own) in self.choice.iter().enumerate() {
            let apart = self.options.edges(item).iter().filter(|&&value| component[value] != component[own]);
            pairs.extend(apart.map(|&value| (item, value)));
        }
        let full = (0..values).map(|value| !self.has_room(value) && component[value] != component[sink]);
        (pairs, full.collect())
    }
}
