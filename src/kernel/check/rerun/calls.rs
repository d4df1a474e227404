//! Calling the builtins that compute their solutions from whole terms.

use super::heap::{Attribute, Value, weight};
use super::hints::Lead;
use super::machine::{Machine, bytes_of};
use super::resolve::Resolved;
use super::tasks::{Alternative, Task};
use super::{Outcome, Unsettled};
use crate::check::builtins::{self, Doubt, Properties, Solution, Solutions};
use crate::check::goals::unqualified;
use crate::library::Entry;
use crate::term::Term;

const SORTS: [&str; 3] = ["sort", "msort", "keysort"];
/// These share the arguments of a term, and do not look into them.
const SHALLOW: [&str; 3] = ["=..", "compound_name_arguments", "compound_name_arity"];
const ORDERS: [&str; 5] = ["compare", "@<", "@=<", "@>", "@>="];

impl Machine {
    pub fn run_builtin(&mut self, entry: &'static Entry, goal: &Value, lead: &Lead) -> Outcome {
        if let Some(holds) = self.look_at_root(entry, goal)? {
            return Ok(holds);
        }
        let Resolved { term, attributed } = self.heap.resolve(goal)?;
        let (name, is_logical) = (entry.name.name(), Properties::of(entry).is_logical);
        self.latitude.beyond_logic |= !is_logical;
        if let ("copy_term" | "duplicate_term", [original, copy]) = (name, term.args()) {
            return self.copy(original, copy);
        }
        let has_list = attributed.iter().any(|(_, attribute)| *attribute == Attribute::Unknowns);
        let is_exact = attributed.iter().all(|(_, attribute)| self.is_surely_unbound(*attribute));
        if name == "term_variables" && !is_exact && !has_list {
            return self.list_unknowns(&term);
        }
        let sees_no_integers = is_logical
            || matches!(name, "is_list" | "$partial_list" | "$is_partial_list")
            || sorts_by_ground_keys(name, term.args());
        if !(is_exact || builtins::only_writes(entry) || (sees_no_integers && !has_list)) {
            return Err(Unsettled::Propagation);
        }
        self.heap.work += 4 + term.args().iter().map(|argument| cost(name, argument)).sum::<u64>();
        match builtins::solve(&self.code.theory, entry, term.args(), self.heap.top()) {
            Ok(Solutions::None) => Ok(false),
            Ok(Solutions::One(solution)) => self.adopt(name, &solution),
            Ok(Solutions::Many(solutions)) => {
                if let Lead::Goal(shown) = lead {
                    let shown = unqualified(&self.code.theory, shown).clone();
                    // Counting up to the value that the proof shows would reach it, if the goal holds of it.
                    if let ("between" | "length", [.., item @ Term::Var(_)], [.., value @ Term::Int(_)]) =
                        (name, term.args(), shown.args())
                    {
                        return Ok(self.unify_terms(item, 0, value, 0)?
                            && self.run_builtin(entry, goal, &Lead::None)?);
                    }
                    self.push(Task::Agree(goal.clone(), shown));
                }
                self.try_solution(solutions)
            }
            Err(_) if !is_exact => Err(Unsettled::Propagation),
            Err(Doubt::Undecided) if SORTS.contains(&name) || ORDERS.contains(&name) => {
                Err(Unsettled::VariableOrder)
            }
            Err(doubt) => Err(doubt.into()),
        }
    }

    /// A constrained variable is not copied, unless its copy becomes itself again, as in a lambda.
    fn copy(&mut self, original: &Term, copy: &Term) -> Outcome {
        let (variables, in_difs) = (original.variables(), self.cells_in_open_difs()?);
        let is_plain =
            |cell: u32| matches!(self.heap.unbound(&Term::Var(cell), 0), Some((_, Attribute::Plain)));
        let constrained: Vec<_> =
            (0..).zip(variables).filter(|(_, cell)| !is_plain(*cell) || in_difs.contains(cell)).collect();
        let fresh = self.heap.import(&original.renumbered());
        self.heap.work += cost("", original);
        self.held += bytes_of(original);
        let holds = self.unify_terms(&fresh.term, fresh.base, copy, 0)?;
        let is_itself = |(variable, cell): &(u32, u32)| {
            self.heap
                .unbound(&Term::Var(*variable), fresh.base)
                .is_some_and(|it| Some(it) == self.heap.unbound(&Term::Var(*cell), 0))
        };
        if constrained.is_empty() || (holds && constrained.iter().all(is_itself)) {
            Ok(holds)
        } else {
            Err(Unsettled::Propagation)
        }
    }

    /// `arg/3` and `functor/3` on a compound, at a cost that does not depend on its size.
    fn look_at_root(&mut self, entry: &Entry, goal: &Value) -> Outcome<Option<bool>> {
        let root = |place| self.heap.root(&goal.argument(place));
        match (entry.name.name(), entry.arity()) {
            ("arg", 3) => {
                let (index, term) =
                    (root(0).term.as_int().and_then(|index| usize::try_from(index).ok()), root(1));
                let Some(index) = index.filter(|index| (1..=term.term.args().len()).contains(index)) else {
                    return Ok(None);
                };
                self.unify(&goal.argument(2), &term.argument(index - 1)).map(Some)
            }
            ("functor", 3) if root(1).term.is_var() || root(1).term.as_atom().is_some() => {
                let Term::Compound(node) = root(0).term else { return Ok(None) };
                if !root(2).term.is_var() && root(2).term.as_int().is_none_or(|arity| arity < 0) {
                    return Ok(None);
                }
                let [name, arity] =
                    [node.name().into(), Term::Int(node.args().len() as i64)].map(Value::absolute);
                Ok(Some(self.unify(&goal.argument(1), &name)? && self.unify(&goal.argument(2), &arity)?))
            }
            _ => Ok(None),
        }
    }

    pub fn try_solution(
        &mut self,
        mut solutions: Box<dyn Iterator<Item = builtins::Answer<Solution>>>,
    ) -> Outcome {
        let Some(solution) = solutions.next().transpose()? else { return Ok(false) };
        if solutions.size_hint().1 != Some(0) {
            self.leave(Alternative::Solutions(solutions));
        }
        self.adopt("", &solution)
    }

    fn adopt(&mut self, builtin: &str, solution: &Solution) -> Outcome {
        self.heap.allocate(solution.fresh);
        for (left, right) in &solution.equations {
            let work = cost(builtin, left).max(cost(builtin, right));
            self.held += bytes_of(left).max(bytes_of(right)).min(256 * (1 + work as usize));
            self.heap.work += work;
            if !self.unify_terms(left, 0, right, 0)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Such a sort only carries the rest of each item along, as when tasks are grouped by their machines.
fn sorts_by_ground_keys(builtin: &str, arguments: &[Term]) -> bool {
    let (key, items) = match (builtin, arguments) {
        ("keysort", [items, _]) => (0, items),
        ("sort", [Term::Int(key @ 1..), _, items, _]) => {
            (usize::try_from(key - 1).unwrap_or(usize::MAX), items)
        }
        _ => return false,
    };
    items.items().all(|item| item.args().get(key).is_some_and(Term::is_ground))
}

/// The work that a builtin may spend on an argument or a result.
fn cost(builtin: &str, term: &Term) -> u64 {
    match term {
        Term::Atom(atom) => atom.text().len() as u64 / 16,
        Term::Str(text) => text.len() as u64 / 16,
        Term::Compound(node) if SHALLOW.contains(&builtin) => {
            (node.args().len() + term.items().count()) as u64 / 4
        }
        Term::Compound(node) if SORTS.contains(&builtin) => u64::from(node.size().min(1 << 22)),
        Term::Compound(node) => u64::from(node.size().min(1 << 20) / 8),
        _ => weight(term),
    }
}
