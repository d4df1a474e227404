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
    /// Written as a float that meets no cell, or computed from one.
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Slot {
    /// Of a predicate, or of a structure that is passed as a value.
    Argument {
        name: Atom,
        arity: usize,
        place: usize,
    },
    Variable {
        clause: usize,
        number: u32,
    },
}

/// Stands among the operands of a division, whose result is exact like a cell.
const DIVISION: Slot = Slot::Variable { clause: usize::MAX, number: 0 };

/// What a program's goals are read by.
#[derive(Debug, Default)]
pub(super) struct Kinds {
    defined: FxHashSet<(Atom, usize)>,
    /// The arguments that cells can reach.
    reached: Vec<(Slot, Kind)>,
    /// The arguments that hold a literal which no clause brings to a cell, with the first such.
    unfitted: Vec<(Slot, Term)>,
}

struct Classes<'a> {
    defined: &'a FxHashSet<(Atom, usize)>,
    parents: FxHashMap<Slot, Slot>,
    /// Each result of arithmetic, with its operands.
    results: Vec<(Slot, Vec<Slot>)>,
    /// Where a float or the text of a date is written.
    literals: Vec<(Slot, Term)>,
    /// The results of arithmetic with a float in it.
    inexact: Vec<Slot>,
    /// Variables that arithmetic compares. If one is a date, so is the other.
    comparisons: Vec<(Slot, Slot)>,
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
    let mut unfitted_by_root = FxHashMap::default();
    for (slot, literal) in std::mem::take(&mut classes.literals) {
        if !classes.meets_cells(slot, &literal) {
            unfitted_by_root.entry(classes.root(slot)).or_insert(literal);
        }
    }
    let (mut reached, mut unfitted) = (Vec::new(), Vec::new());
    let joined = classes.parents.iter().flat_map(|(slot, parent)| [*slot, *parent]);
    let known =
        joined.chain(classes.kinds.iter().map(|(slot, _)| *slot)).chain(unfitted_by_root.keys().copied());
    let arguments: FxHashSet<Slot> = known.filter(|slot| matches!(slot, Slot::Argument { .. })).collect();
    for slot in arguments {
        let own = [Kind::Exact, Kind::Date, Kind::Float].into_iter().filter(|kind| classes.has(slot, *kind));
        reached.extend(own.map(|kind| (slot, kind)));
        unfitted.extend(unfitted_by_root.get(&classes.root(slot)).map(|literal| (slot, literal.clone())));
    }
    Kinds { reached, unfitted, ..kinds }
}

/// A literal of the program that meets cells only through this goal, which is too late to read it as one.
pub(super) fn stranded<'a>(kinds: &'a Kinds, goal: &Term) -> Option<&'a Term> {
    if kinds.unfitted.is_empty() {
        return None;
    }
    let mut classes = Classes::new(&kinds.defined);
    classes.note(0, goal);
    classes.settle(&kinds.reached);
    let met = kinds.unfitted.iter().filter(|(slot, literal)| classes.meets_cells(*slot, literal));
    met.map(|(_, literal)| literal).min()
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

/// The places of two terms that a goal unifies or puts in the standard order. A list counts as its items.
fn matched(goal: &Term) -> Option<(usize, usize)> {
    match goal.parts()? {
        ("=" | "\\=" | "==" | "\\==" | "dif" | "@<" | "@=<" | "@>" | "@>=", [_, _])
        | ("unify" | "not_unify" | "identical" | "not_identical" | "member" | "memberchk", [_, _])
        | (
            "sort" | "msort" | "reverse" | "last" | "list_to_set" | "max_member" | "min_member" | "subset",
            [_, _],
        )
        | ("select" | "selectchk" | "delete" | "subtract" | "intersection" | "union", [_, _, _]) => {
            Some((0, 1))
        }
        ("compare" | "nth0" | "nth1", [_, _, _]) => Some((1, 2)),
        _ => None,
    }
}

/// The predicate that a goal's first argument calls, and how many of the next arguments are passed to it.
fn closure(goal: &Term) -> Option<(Atom, usize, usize)> {
    let (called, passed) = match goal.parts()? {
        ("call" | "maplist", [called, rest @ ..]) => (called, rest.len()),
        ("include" | "exclude", [called, _, _]) => (called, 1),
        _ => return None,
    };
    let (name, given) = called.callable()?;
    Some((name, given.len() + passed, passed))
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
        let (parents, results, literals, inexact, comparisons, kinds) = Default::default();
        Classes { defined, parents, results, literals, inexact, comparisons, kinds }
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

    fn meets_cells(&mut self, slot: Slot, literal: &Term) -> bool {
        self.has(slot, if matches!(literal, Term::Float(_)) { Kind::Exact } else { Kind::Date })
    }

    /// Each argument of a term that meets a slot, by its place. A list counts as its items.
    fn meetings(&self, clause: usize, term: &Term) -> Vec<(usize, Slot)> {
        let Some((name, arguments)) = term.callable() else { return Vec::new() };
        let arity = arguments.len();
        if self.defined.contains(&(name, arity)) {
            return (0..arity).map(|place| (place, Slot::Argument { name, arity, place })).collect();
        }
        if let Some((name, arity, passed)) = closure(term) {
            let slot = |extra| (extra + 1, Slot::Argument { name, arity, place: arity - passed + extra });
            return (0..passed).filter(|_| self.defined.contains(&(name, arity))).map(slot).collect();
        }
        let Some((left, right)) = matched(term).or(compared(term).and(Some((0, 1)))) else {
            return Vec::new();
        };
        if !arguments[left].is_var() && !arguments[right].is_var() && compared(term).is_none() {
            let between = Slot::Variable { clause, number: u32::MAX };
            return vec![(left, between), (right, between)];
        }
        let facing = [(right, left), (left, right)].into_iter();
        facing.filter_map(|(place, other)| Some((place, variable(clause, &arguments[other])?))).collect()
    }

    fn note(&mut self, clause: usize, term: &Term) {
        term.walk(|part| {
            // Asking for the parts of a bound name would keep it for good.
            if part.args().is_empty() {
                return true;
            }
            if let Some((left, right)) = compared(part) {
                self.comparisons.extend(variable(clause, left).zip(variable(clause, right)));
            } else {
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
                if collected.is_some() && (expression.is_var() || is_template(part)) {
                    self.join(clause, result, expression);
                } else if keeps_exact(expression) {
                    let operands =
                        expression.variables().into_iter().map(|number| Slot::Variable { clause, number });
                    let divides = expression.holds(|part| matches!(part.parts(), Some(("/" | "div", _))));
                    self.results.push((result, operands.chain(divides.then_some(DIVISION)).collect()));
                } else if expression.holds(|part| matches!(part, Term::Float(_))) {
                    self.inexact.push(result);
                }
            }
            true
        });
    }

    /// Joins a value to its slot, and the parts of each structure in it to that structure's.
    fn join(&mut self, clause: usize, slot: Slot, value: &Term) {
        self.join_items(clause, slot, value);
        value.walk(|part| {
            let Some((name, fields)) = part.callable() else { return false };
            let arity = fields.len();
            // `note` comes to a goal by itself.
            if self.defined.contains(&(name, arity)) {
                return false;
            }
            for (place, field) in fields.iter().enumerate().filter(|_| part.as_cons().is_none()) {
                self.join_items(clause, Slot::Argument { name, arity, place }, field);
            }
            true
        });
    }

    fn join_items(&mut self, clause: usize, slot: Slot, value: &Term) {
        value.walk(|item| {
            if let Some(other) = variable(clause, item) {
                let (root, other) = (self.root(slot), self.root(other));
                if root != other {
                    self.parents.insert(other, root);
                }
            } else if matches!(item, Term::Float(_)) || as_cell(item).is_some() {
                self.literals.push((slot, item.clone()));
            }
            item.as_cons().is_some()
        });
    }

    /// Marks the classes of the columns, and then of what is computed from them with no float.
    fn settle(&mut self, reached: &[(Slot, Kind)]) {
        let results = std::mem::take(&mut self.results);
        let floats = self.literals.iter().filter(|(_, literal)| matches!(literal, Term::Float(_)));
        let floats: Vec<Slot> = floats.map(|(slot, _)| *slot).collect();
        let floats: FxHashSet<Slot> = floats.into_iter().map(|slot| self.root(slot)).collect();
        let mut compared_with = FxHashMap::<Slot, Vec<Slot>>::default();
        for (left, right) in std::mem::take(&mut self.comparisons) {
            compared_with.entry(self.root(left)).or_default().push(right);
            compared_with.entry(self.root(right)).or_default().push(left);
        }
        let mut users = FxHashMap::<Slot, Vec<usize>>::default();
        for (index, (_, operands)) in results.iter().enumerate() {
            for operand in operands {
                users.entry(self.root(*operand)).or_default().push(index);
            }
        }
        let (mut computed, cells): (Vec<_>, Vec<_>) =
            reached.iter().partition(|(_, kind)| *kind == Kind::Float);
        computed.extend(self.inexact.drain(..).map(|slot| (slot, Kind::Float)));
        let spread = |classes: &mut Self, mut pending: Vec<(Slot, Kind)>| {
            while let Some((slot, kind)) = pending.pop() {
                let root = classes.root(slot);
                let is_overruled = kind == Kind::Float && classes.has(root, Kind::Exact);
                if is_overruled || !classes.kinds.insert((root, kind)) {
                    continue;
                }
                if kind == Kind::Date {
                    pending
                        .extend(compared_with.get(&root).into_iter().flatten().map(|other| (*other, kind)));
                    continue;
                }
                for (result, operands) in users.get(&root).into_iter().flatten().map(|index| &results[*index])
                {
                    let is_exact = |slot: &Slot| {
                        classes.has(*slot, Kind::Exact)
                            || !(classes.has(*slot, Kind::Float) || floats.contains(&classes.root(*slot)))
                    };
                    if kind == Kind::Float || operands.iter().all(is_exact) {
                        pending.push((*result, kind));
                    }
                }
            }
        };
        // Each round rests on those before it: a quotient is exact only if no float has reached it.
        spread(self, computed);
        spread(self, cells);
        spread(self, floats.iter().map(|slot| (*slot, Kind::Float)).collect());
        spread(self, vec![(DIVISION, Kind::Exact)]);
    }

    fn fitted(&mut self, clause: usize, term: &Term) -> Term {
        if !term.holds(|part| as_cell(part).is_some()) {
            return term.clone();
        }
        term.rewrite_upward(|name, mut arguments| {
            let part = Term::compound(name, arguments.iter().cloned());
            for (place, slot) in self.meetings(clause, &part) {
                let value = &arguments[place];
                arguments[place] = match as_cell(value) {
                    _ if compared(&part).is_none() => self.fitted_value(slot, value),
                    Some((Kind::Date, date)) if self.has(slot, Kind::Date) => date,
                    _ => continue,
                };
            }
            if is_template(&part) {
                arguments[0] = self.fitted_fields(&arguments[0]);
            }
            Term::compound(name, arguments)
        })
    }

    fn fitted_value(&mut self, slot: Slot, value: &Term) -> Term {
        let value = self.fitted_fields(value);
        self.fitted_items(slot, &value)
    }

    fn fitted_fields(&mut self, value: &Term) -> Term {
        // A goal has been fitted already.
        if rules::signature(value).is_some_and(|key| self.defined.contains(&key)) {
            return value.clone();
        }
        value.rewrite_upward(|name, mut fields| {
            let arity = fields.len();
            if Term::compound(name, fields.iter().cloned()).as_cons().is_none() {
                for (place, field) in fields.iter_mut().enumerate() {
                    *field = self.fitted_items(Slot::Argument { name, arity, place }, field);
                }
            }
            Term::compound(name, fields)
        })
    }

    fn fitted_items(&mut self, slot: Slot, value: &Term) -> Term {
        value.rewrite(&mut |item: &Term| match as_cell(item) {
            Some((kind, cell)) if self.has(slot, kind) => Rewrite::Replace(cell),
            _ if item.as_cons().is_some() => Rewrite::Descend,
            _ => Rewrite::Keep,
        })
    }
}

/// Whether a collection keeps its first argument as a term, and does not compute with it.
fn is_template(collection: &Term) -> bool {
    matches!(collection.parts(), Some(("findall" | "bagof" | "setof", [_, _, _])))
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
