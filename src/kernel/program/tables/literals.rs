//! Literals that meet cells. The float `19.99` never unifies with the exact cell `19.99`, nor the text
//! `'2026-01-31'` with a date, and a goal that fails for that reason would be a wrong decision that nobody sees.
//!
//! So the arguments and variables that share values are joined into classes, by union-find, and a literal in the
//! class of a column is read as that column's cells are. Literals inside arithmetic stay floats.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Tables;
use crate::data::{self, ColumnType};
use crate::program::{Clause, Signature, rules};
use crate::term::{Atom, Rewrite, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Exact,
    Date,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Slot {
    Argument { name: Atom, arity: usize, place: usize },
    Variable { clause: usize, number: u32 },
}

/// What a program's goals are read by.
#[derive(Debug, Default)]
pub(super) struct Kinds {
    defined: FxHashSet<(Atom, usize)>,
    /// The arguments that cells can reach.
    reached: Vec<(Slot, Kind)>,
}

struct Classes<'a> {
    defined: &'a FxHashSet<(Atom, usize)>,
    parents: FxHashMap<Slot, Slot>,
    /// Each result of arithmetic, with its operands.
    results: Vec<(Slot, Vec<Slot>)>,
    /// Where a float is written.
    floats: Vec<Slot>,
    /// By the root of each class, once they are settled.
    kinds: FxHashSet<(Slot, Kind)>,
}

pub(super) fn fit_clauses(tables: &Tables, clauses: &mut [&mut Clause], awaited: &[Signature]) -> Kinds {
    let mut kinds = Kinds::default();
    kinds.defined.extend(awaited.iter().map(|(name, arity)| (*name, *arity as usize)));
    for table in tables.iter() {
        let (name, arity) = (table.key.name, table.columns.len());
        kinds.defined.insert((name, arity));
        for (place, column) in table.columns.iter().enumerate() {
            kinds
                .reached
                .extend(kind_of(&column.kind).map(|kind| (Slot::Argument { name, arity, place }, kind)));
        }
    }
    for clause in clauses.iter() {
        kinds.defined.extend(rules::heads(clause).iter().filter_map(rules::signature));
    }
    let mut classes = Classes::new(&kinds.defined);
    for (index, clause) in clauses.iter().enumerate() {
        classes.note(index, &clause.head);
        classes.note(index, &clause.body);
    }
    classes.settle(&kinds.reached);
    for (index, clause) in clauses.iter_mut().enumerate() {
        let goals = clause.goal_spans.iter_mut().map(|(goal, _)| goal);
        for term in [&mut clause.head, &mut clause.body].into_iter().chain(goals) {
            *term = classes.fitted(index, term);
        }
    }
    let mut reached = Vec::new();
    for &(name, arity) in &kinds.defined {
        for slot in (0..arity).map(|place| Slot::Argument { name, arity, place }) {
            let own = [Kind::Exact, Kind::Date].into_iter().filter(|kind| classes.has(slot, *kind));
            reached.extend(own.map(|kind| (slot, kind)));
        }
    }
    Kinds { reached, ..kinds }
}

pub(super) fn fit_goal(kinds: &Kinds, goal: &Term) -> Term {
    if !goal.holds(|part| as_cell(part).is_some()) {
        return goal.clone();
    }
    let mut classes = Classes::new(&kinds.defined);
    classes.note(0, goal);
    classes.settle(&kinds.reached);
    classes.fitted(0, goal)
}

fn kind_of(column: &ColumnType) -> Option<Kind> {
    match column {
        ColumnType::Integer | ColumnType::Decimal => Some(Kind::Exact),
        ColumnType::OneOf(values) if values.iter().any(|value| value.as_number().is_some()) => {
            Some(Kind::Exact)
        }
        ColumnType::Date => Some(Kind::Date),
        _ => None,
    }
}

/// The two terms that a goal unifies or puts in the standard order. For `member`, the second is a list of such.
fn matched(goal: &Term) -> Option<(&Term, &Term)> {
    match goal.parts()? {
        ("=" | "\\=" | "==" | "\\==" | "dif" | "@<" | "@=<" | "@>" | "@>=", [left, right])
        | ("unify" | "not_unify" | "identical" | "not_identical" | "member" | "memberchk", [left, right])
        | ("compare", [_, left, right]) => Some((left, right)),
        _ => None,
    }
}

fn compared(goal: &Term) -> Option<(&Term, &Term)> {
    match goal.parts()? {
        (
            "<" | "=<" | ">" | ">=" | "=:=" | "=\\=" | "lt" | "le" | "gt" | "ge" | "eq" | "ne",
            [left, right],
        ) => Some((left, right)),
        _ => None,
    }
}

/// The result of a goal, and the expression that it is made of.
fn computed(goal: &Term) -> Option<(&Term, &Term)> {
    match goal.parts()? {
        ("is", [result, expression]) => Some((result, expression)),
        ("sum_list" | "sumlist" | "max_list" | "min_list", [list, result]) => Some((result, list)),
        _ => None,
    }
}

/// Whether its value is exact whenever its variables are.
fn keeps_exact(expression: &Term) -> bool {
    const EXACT: [&str; 14] =
        ["+", "-", "*", "/", "add", "sub", "mul", "div", "neg", "abs", "min", "max", "round", "sum"];
    !expression.holds(|part| match part.parts() {
        Some((name, _)) => !EXACT.contains(&name),
        None => matches!(part, Term::Float(_)),
    })
}

impl<'a> Classes<'a> {
    fn new(defined: &'a FxHashSet<(Atom, usize)>) -> Classes<'a> {
        let (parents, results, floats, kinds) = Default::default();
        Classes { defined, parents, results, floats, kinds }
    }

    /// With path halving.
    fn root(&mut self, mut slot: Slot) -> Slot {
        while let Some(&parent) = self.parents.get(&slot) {
            let Some(&grandparent) = self.parents.get(&parent) else { return parent };
            self.parents.insert(slot, grandparent);
            slot = grandparent;
        }
        slot
    }

    fn has(&mut self, slot: Slot, kind: Kind) -> bool {
        let root = self.root(slot);
        self.kinds.contains(&(root, kind))
    }

    /// Each argument of a term that meets a slot, by its place. A list counts as its items.
    fn meetings(&self, clause: usize, term: &Term) -> Vec<(usize, Slot)> {
        let Some((name, arguments)) = term.callable() else { return Vec::new() };
        let arity = arguments.len();
        if self.defined.contains(&(name, arity)) {
            return (0..arity).map(|place| (place, Slot::Argument { name, arity, place })).collect();
        }
        let Some((left, right)) = matched(term).or(compared(term)) else { return Vec::new() };
        let facing = [(arity - 1, left), (arity - 2, right)].into_iter();
        facing.filter_map(|(place, other)| Some((place, variable(clause, other)?))).collect()
    }

    fn note(&mut self, clause: usize, term: &Term) {
        term.walk(|part| {
            // Asking for the parts of a bound name would keep it for good.
            if part.args().is_empty() {
                return true;
            }
            if compared(part).is_none() {
                for (place, slot) in self.meetings(clause, part) {
                    self.join(clause, slot, &part.args()[place]);
                }
            }
            let collected = match part.parts() {
                Some(("findall" | "bagof" | "setof", [item, _, all])) => Some((all, item)),
                Some(("aggregate_all" | "aggregate", [summary, .., result])) => match summary.parts() {
                    Some(("sum" | "max" | "min" | "bag" | "set", [item])) => Some((result, item)),
                    _ => None,
                },
                _ => None,
            };
            if let Some((result, expression)) = collected.or(computed(part))
                && let Some(result) = variable(clause, result)
            {
                if collected.is_some() && expression.is_var() {
                    self.join(clause, result, expression);
                } else if keeps_exact(expression) {
                    let operands = expression.variables().into_iter();
                    self.results
                        .push((result, operands.map(|number| Slot::Variable { clause, number }).collect()));
                }
            }
            true
        });
    }

    fn join(&mut self, clause: usize, slot: Slot, value: &Term) {
        if let Some(other) = variable(clause, value) {
            let (root, other) = (self.root(slot), self.root(other));
            if root != other {
                self.parents.insert(other, root);
            }
        } else if matches!(value, Term::Float(_)) {
            self.floats.push(slot);
        }
    }

    /// Marks the classes of the columns, and then of what is computed from them with no float.
    fn settle(&mut self, reached: &[(Slot, Kind)]) {
        let (floats, results) = (std::mem::take(&mut self.floats), std::mem::take(&mut self.results));
        let floats: FxHashSet<Slot> = floats.into_iter().map(|slot| self.root(slot)).collect();
        let mut users = FxHashMap::<Slot, Vec<usize>>::default();
        for (index, (_, operands)) in results.iter().enumerate() {
            for operand in operands {
                users.entry(self.root(*operand)).or_default().push(index);
            }
        }
        let mut pending = reached.to_vec();
        while let Some((slot, kind)) = pending.pop() {
            let root = self.root(slot);
            if !self.kinds.insert((root, kind)) || kind != Kind::Exact {
                continue;
            }
            for (result, operands) in users.get(&root).into_iter().flatten().map(|index| &results[*index]) {
                let is_exact = |slot: &Slot| self.has(*slot, kind) || !floats.contains(&self.root(*slot));
                if operands.iter().all(is_exact) {
                    pending.push((*result, kind));
                }
            }
        }
    }

    fn fitted(&mut self, clause: usize, term: &Term) -> Term {
        if !term.holds(|part| as_cell(part).is_some()) {
            return term.clone();
        }
        term.rewrite_upward(|name, mut arguments| {
            let part = Term::compound(name, arguments.iter().cloned());
            for (place, slot) in self.meetings(clause, &part) {
                let mut fit = |value: &Term| match as_cell(value) {
                    Some((Kind::Exact, _)) if compared(&part).is_some() => Rewrite::Keep,
                    Some((kind, cell)) if self.has(slot, kind) => Rewrite::Replace(cell),
                    _ if value.as_cons().is_some() => Rewrite::Descend,
                    _ => Rewrite::Keep,
                };
                arguments[place] = arguments[place].rewrite(&mut fit);
            }
            Term::compound(name, arguments)
        })
    }
}

fn variable(clause: usize, term: &Term) -> Option<Slot> {
    if let Term::Var(number) = *term { Some(Slot::Variable { clause, number }) } else { None }
}

/// What a cell that is written like this literal would be, if that is another term.
fn as_cell(literal: &Term) -> Option<(Kind, Term)> {
    match literal {
        Term::Float(value) => Some((Kind::Exact, data::decimal_of_float(*value)?)),
        Term::Atom(text) => Some((Kind::Date, data::iso_date(&text.text())?)),
        _ => None,
    }
}
