//! Orders forward rules so that whatever a rule negates or collects is complete before it runs.
//!
//! The graph runs from a clause to its goals, from a goal to the heads that it unifies with, and from
//! a head to its clauses. Goals and heads that are equal up to variable names share a node, which
//! keeps the graph linear when many rules call and conclude the same things.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::calls::{Call, calls, conjuncts, inner_goals};
use super::{PatternIndex, heads, may_unify, signature};
use crate::library::{self, MetaArgument};
use crate::program::{Clause, ClauseKind};
use crate::syntax::rules::write;
use crate::syntax::{Diagnostic, Span};
use crate::term::{Atom, Term};

const SHOWN_LINKS: usize = 12;

#[derive(Clone, Copy)]
struct Edge {
    target: usize,
    /// The target must be in a strictly lower stratum.
    closed: bool,
}

/// Node `i` is `clauses[i]`; the nodes of heads and goals follow.
struct Graph<'a> {
    clauses: &'a [Rc<Clause>],
    defined: FxHashSet<(Atom, usize)>,
    edges: Vec<SmallVec<[Edge; 1]>>,
    goals: FxHashMap<Term, usize>,
}

/// The clauses of one predicate. Facts depend on nothing, so they need no edges: they only lift a rule
/// that negates them out of the first stratum.
#[derive(Default)]
struct Definition<'a> {
    /// The nodes of its rules' heads.
    heads: PatternIndex<usize>,
    facts: PatternIndex<()>,
    unindexed_facts: Vec<&'a Term>,
}

impl Definition<'_> {
    fn has_fact(&mut self, goal: &Term) -> bool {
        let mut found = self.facts.unifying(goal).next().is_some();
        while !found && let Some(fact) = self.unindexed_facts.pop() {
            found = may_unify(fact, goal);
            self.facts.insert(fact.clone(), ());
        }
        found
    }
}

fn runs_forward(clause: &Clause) -> bool {
    matches!(clause.kind, ClauseKind::Forward | ClauseKind::Contradiction)
}

pub(in crate::program) fn stratify(clauses: &[Rc<Clause>]) -> Result<Vec<Vec<Rc<Clause>>>, Diagnostic> {
    let rules = clauses.iter().filter(|clause| !matches!(clause.kind, ClauseKind::Fact | ClauseKind::Query));
    let plain = rules.flat_map(|rule| conjuncts(&rule.body)).all(is_plain);
    let ranks = if plain { vec![0; clauses.len()] } else { Graph::new(clauses).ranks()? };
    let mut strata: Vec<Vec<Rc<Clause>>> = Vec::new();
    for (clause, rank) in clauses.iter().zip(ranks).filter(|(clause, _)| runs_forward(clause)) {
        strata.resize_with(strata.len().max(rank + 1), Vec::new);
        strata[rank].push(clause.clone());
    }
    strata.retain(|stratum| !stratum.is_empty());
    Ok(strata)
}

/// Whether a goal surely holds no other goal.
fn is_plain(goal: &Term) -> bool {
    let Some((name, arity)) = signature(goal) else { return false };
    let takes_goals =
        |entry: &library::Entry| entry.arguments.iter().any(|kind| *kind != MetaArgument::Plain);
    inner_goals(goal).is_empty()
        && !matches!(name.name(), "in_module" | ":")
        && !library::public(name, arity as u32).is_some_and(takes_goals)
}

impl<'a> Graph<'a> {
    fn new(clauses: &'a [Rc<Clause>]) -> Graph<'a> {
        let mut edges = vec![SmallVec::<[Edge; 1]>::new(); clauses.len()];
        let mut head_nodes: FxHashMap<Term, usize> = FxHashMap::default();
        let mut definitions: FxHashMap<(Atom, usize), Definition<'a>> = FxHashMap::default();
        for (place, clause) in clauses.iter().enumerate() {
            for head in heads(clause) {
                let Some(signature) = signature(&head) else { continue };
                let definition = definitions.entry(signature).or_default();
                if clause.kind == ClauseKind::Fact {
                    definition.unindexed_facts.push(&clause.head);
                    continue;
                }
                let node = *head_nodes.entry(head.renumbered().0).or_insert(edges.len());
                if node == edges.len() {
                    definition.heads.insert(head, node);
                    edges.push(SmallVec::new());
                }
                edges[node].push(Edge { target: place, closed: false });
            }
        }
        let every_head = clauses.len()..edges.len();
        let defined = definitions.keys().copied().collect();
        let mut graph = Graph { clauses, defined, edges, goals: FxHashMap::default() };
        for place in (0..clauses.len()).filter(|place| clauses[*place].kind != ClauseKind::Fact) {
            for call in graph.calls(place) {
                let definition = signature(&call.goal).and_then(|signature| definitions.get_mut(&signature));
                let target = *graph.goals.entry(call.goal.renumbered().0).or_insert(graph.edges.len());
                if target == graph.edges.len() {
                    let open = |target| Edge { target, closed: false };
                    graph.edges.push(match &definition {
                        Some(definition) => {
                            definition.heads.unifying(&call.goal).copied().map(open).collect()
                        }
                        None => every_head.clone().map(open).collect(),
                    });
                }
                let closed = call.closed_by.is_some()
                    && (!graph.edges[target].is_empty()
                        || definition.is_some_and(|it| it.has_fact(&call.goal)));
                graph.edges[place].push(Edge { target, closed });
            }
        }
        graph
    }

    /// In the order of the clause's edges.
    fn calls(&self, place: usize) -> Vec<Call<'a>> {
        let mut found = Vec::new();
        let defined = |name, arity| self.defined.contains(&(name, arity));
        calls(&self.clauses[place].body, &defined, |call| found.push(call));
        found
    }

    /// The stratum of each node: the most closed edges on any path from it. Tarjan's algorithm
    /// finishes each strongly connected component after all that it depends on.
    fn ranks(&self) -> Result<Vec<usize>, Diagnostic> {
        self.refuse_variable_goals()?;
        const FINISHED: usize = usize::MAX;
        let mut low = vec![0; self.edges.len()];
        let mut ranks = vec![0; self.edges.len()];
        let mut unfinished = Vec::new();
        // Each node being explored, its height in `unfinished`, and its next edge.
        let mut path: Vec<(usize, usize, usize)> = Vec::new();
        for root in 0..self.clauses.len() {
            let mut entered = Some(root).filter(|root| low[*root] == 0);
            loop {
                if let Some(node) = entered.take() {
                    unfinished.push(node);
                    low[node] = unfinished.len();
                    path.push((node, unfinished.len(), 0));
                }
                let Some(&mut (node, height, ref mut next)) = path.last_mut() else { break };
                match self.edges[node].get(*next) {
                    Some(edge) if low[edge.target] == 0 => entered = Some(edge.target),
                    Some(edge) if edge.closed && low[edge.target] != FINISHED => {
                        return Err(self.cycle(node, *next));
                    }
                    Some(edge) => {
                        low[node] = low[node].min(low[edge.target]);
                        ranks[node] = usize::max(ranks[node], ranks[edge.target] + usize::from(edge.closed));
                        *next += 1;
                    }
                    None => {
                        if low[node] == height {
                            for member in unfinished.drain(height - 1..) {
                                (low[member], ranks[member]) = (FINISHED, ranks[node]);
                            }
                        }
                        path.pop();
                    }
                }
            }
        }
        Ok(ranks)
    }

    /// Searches breadth first until `stop`, and returns the edges to that node as (source, position).
    fn route(&self, starts: Vec<usize>, stop: usize) -> Option<Vec<(usize, usize)>> {
        let mut reached: FxHashMap<usize, Option<(usize, usize)>> =
            starts.iter().map(|node| (*node, None)).collect();
        let mut queue = VecDeque::from(starts);
        while !reached.contains_key(&stop) {
            let node = queue.pop_front()?;
            for (position, edge) in self.edges[node].iter().enumerate() {
                reached.entry(edge.target).or_insert_with(|| {
                    queue.push_back(edge.target);
                    Some((node, position))
                });
            }
        }
        let mut route: Vec<_> =
            std::iter::successors(reached[&stop], |(source, _)| reached[source]).collect();
        route.reverse();
        Some(route)
    }

    fn refuse_variable_goals(&self) -> Result<(), Diagnostic> {
        let forward =
            || (0..self.clauses.len()).filter(|place| runs_forward(&self.clauses[*place])).collect();
        let route = self.goals.get(&Term::Var(0)).and_then(|variable| self.route(forward(), *variable));
        let Some(&(place, position)) = route.as_ref().and_then(|route| route.last()) else { return Ok(()) };
        let (clause, call) = (&self.clauses[place], &self.calls(place)[position]);
        let message = format!("a forward rule can reach the variable goal `{}`", show_in(clause, &call.goal));
        Err(Diagnostic::error(message, span_of(clause, call)).with_help(
            "forward rules are ordered by what they call, so each goal that they reach must be written out",
        ))
    }

    /// The error for a closed edge that lies on a cycle.
    fn cycle(&self, place: usize, position: usize) -> Diagnostic {
        let back = self.route(vec![self.edges[place][position].target], place).unwrap_or_default();
        let links: Vec<_> = [(place, position)]
            .into_iter()
            .chain(back)
            .filter(|(node, _)| *node < self.clauses.len())
            .collect();
        let mut help = "the cycle:".to_owned();
        for &(place, position) in links.iter().take(SHOWN_LINKS) {
            let (clause, call) = (&self.clauses[place], &self.calls(place)[position]);
            let (head, goal) = (show_in(clause, &clause.head), show_in(clause, &call.goal));
            let through = call.closed_by.map_or(String::new(), |control| format!(", through `{control}`"));
            help += &format!("\n  {head} (clause {}) depends on {goal}{through}", clause.number);
        }
        if links.len() > SHOWN_LINKS {
            help += &format!("\n  and {} more clauses", links.len() - SHOWN_LINKS);
        }
        let (clause, call) = (&self.clauses[place], &self.calls(place)[position]);
        let (goal, control) = (show_in(clause, &call.goal), call.closed_by.unwrap_or(Atom::TRUE));
        let message =
            format!("the program cannot be stratified: {goal} depends on itself through `{control}`");
        Diagnostic::error(message, span_of(clause, call)).with_help(help)
    }
}

fn span_of(clause: &Clause, call: &Call<'_>) -> Option<Span> {
    clause.goal_spans.iter().find(|(goal, _)| goal == call.written).map(|(_, span)| *span).or(clause.span)
}

/// A part of a clause, with the clause's names for its variables.
fn show_in(clause: &Clause, term: &Term) -> String {
    let mut text = String::new();
    let mut name = |out: &mut String, number: u32| {
        let named = clause.variables.get(number as usize).filter(|variable| !variable.anonymous);
        out.push_str(named.map_or("_", |variable| variable.name.name()));
    };
    if write(&mut text, term, 120, &mut name).is_err() {
        text.push_str("...");
    }
    text
}
