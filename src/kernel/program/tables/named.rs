//! Goals that name columns. `staff(age=A)` becomes `staff(_, _, A)` while loading, so that nothing after that
//! knows of names.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{LoadedTable, Tables};
use crate::program::{Clause, ClauseKind};
use crate::syntax::rules::KEYWORD;
use crate::syntax::{Diagnostic, Parsed, Span, Variable};
use crate::term::{Atom, Term};
use crate::{Notation, budget, data};

struct Placer<'a> {
    tables: &'a Tables,
    notation: Notation,
    /// The clause or goal, within `text`.
    span: Span,
    text: &'a str,
    next_variable: u32,
    /// What became of each occurrence of a subterm that has changed, from left to right.
    changes: FxHashMap<Term, VecDeque<Term>>,
}

pub(super) fn place_in_clause(
    tables: &Tables,
    notation: Notation,
    clause: &mut Clause,
    text: &str,
) -> Result<(), Diagnostic> {
    let mut placer = Placer::new(tables, notation, clause.span.unwrap_or_default(), text, &clause.variables);
    if !placer.has_names(&clause.head) && !placer.has_names(&clause.body) {
        return Ok(());
    }
    clause.body = placer.placed(&clause.body)?;
    let before_head = placer.next_variable;
    clause.head = placer.placed(&clause.head)?;
    if placer.next_variable > before_head && clause.kind != ClauseKind::Test {
        return Err(Diagnostic::error("a fact or a conclusion must give every column", clause.span)
            .with_help("only a goal may leave columns out"));
    }
    for (goal, _) in &mut clause.goal_spans {
        if let Some(placed) = placer.changes.get_mut(goal).and_then(VecDeque::pop_front) {
            *goal = placed;
        }
    }
    add_wildcards(&mut clause.variables, placer.next_variable);
    // A question keeps its variables in the order in which it asks for them.
    if clause.kind != ClauseKind::Query {
        renumber(clause);
    }
    Ok(())
}

pub(super) fn place_in_goal(
    tables: &Tables,
    notation: Notation,
    goal: &mut Parsed,
    text: &str,
) -> Result<(), Diagnostic> {
    let mut placer = Placer::new(tables, notation, goal.span, text, &goal.variables);
    if placer.has_names(&goal.term) {
        goal.term = placer.placed(&goal.term)?;
        add_wildcards(&mut goal.variables, placer.next_variable);
    }
    Ok(())
}

impl<'a> Placer<'a> {
    fn new(
        tables: &'a Tables,
        notation: Notation,
        span: Span,
        text: &'a str,
        variables: &[Variable],
    ) -> Self {
        let next_variable = variables.len() as u32;
        Placer { tables, notation, span, text, next_variable, changes: FxHashMap::default() }
    }

    /// The two sides of `name=Value`.
    fn keyword<'t>(&self, argument: &'t Term) -> Option<(&'t Term, &'t Term)> {
        match (self.notation, argument.parts()?) {
            (Notation::Rules, (KEYWORD, [name, value])) | (Notation::Prolog, ("=", [name, value])) => {
                Some((name, value))
            }
            _ => None,
        }
    }

    /// In Prolog, `f(a=1)` is an ordinary term unless `f` is a table.
    fn names_columns(&self, term: &Term) -> bool {
        term.callable().is_some_and(|(name, arguments)| {
            arguments.iter().any(|argument| self.keyword(argument).is_some())
                && (self.notation == Notation::Rules || self.tables.named(name).is_some())
        })
    }

    fn has_names(&self, term: &Term) -> bool {
        term.holds(|part| self.names_columns(part))
    }

    /// From the bottom up. Unlike `Term::rewrite` it enters a shared subterm each time, for new variables.
    fn placed(&mut self, term: &Term) -> Result<Term, Diagnostic> {
        let (mut open, mut done) = (vec![(term, 0, self.next_variable)], Vec::<Term>::new());
        while let Some(&(term, start, first_variable)) = open.last() {
            if budget::is_spent() {
                return Ok(Term::TRUE);
            }
            if let Some(next) = term.args().get(done.len() - start) {
                open.push((next, done.len(), self.next_variable));
                continue;
            }
            open.pop();
            let arguments = done.split_off(start);
            let placed = match term.callable() {
                Some((name, _)) if self.names_columns(term) => self.goal(name, &arguments)?,
                Some((name, before)) if before != arguments => {
                    self.quantified(name, arguments, first_variable)
                }
                _ => {
                    done.push(term.clone());
                    continue;
                }
            };
            self.changes.entry(term.clone()).or_default().push_back(placed.clone());
            done.push(placed);
        }
        Ok(done.swap_remove(0))
    }

    /// A column that a goal leaves out must not split the solutions of `setof` into groups.
    fn quantified(&self, name: Atom, mut arguments: Vec<Term>, first_variable: u32) -> Term {
        if let ("bagof" | "setof" | "aggregate", [_, goal, _]) | ("aggregate", [_, _, goal, _]) =
            (name.name(), &mut arguments[..])
            && first_variable < self.next_variable
        {
            let left_out = Term::list((first_variable..self.next_variable).map(Term::Var));
            *goal = Term::compound("^", [left_out, goal.clone()]);
        }
        Term::compound(name, arguments)
    }

    fn goal(&mut self, name: Atom, arguments: &[Term]) -> Result<Term, Diagnostic> {
        let Some(table) = self.tables.named(name) else { return Err(self.no_table(name)) };
        let mut cells: Vec<Option<&Term>> = vec![None; table.columns.len()];
        let mut follows_name = false;
        for (position, argument) in arguments.iter().enumerate() {
            let (place, value) = match self.keyword(argument) {
                Some((column, value)) => {
                    follows_name = true;
                    (self.column(table, column)?, value)
                }
                None if !follows_name && position < cells.len() => (position, argument),
                None => {
                    let message = format!("an argument of `{name}` fits no column");
                    let help = "arguments without a name come first, one for each column from the left";
                    return Err(Diagnostic::error(message, self.find(name, name)).with_help(help));
                }
            };
            if cells[place].replace(value).is_some() {
                let column = table.columns[place].name;
                let message = format!("the column `{column}` is given twice");
                return Err(Diagnostic::error(message, self.find(name, column)));
            }
        }
        let mut fresh = || {
            self.next_variable += 1;
            Term::Var(self.next_variable - 1)
        };
        Ok(Term::compound(name, cells.into_iter().map(|cell| cell.cloned().unwrap_or_else(&mut fresh))))
    }

    fn column(&self, table: &LoadedTable, written: &Term) -> Result<usize, Diagnostic> {
        let (predicate, names) = (table.key.name, table.columns.iter().map(|column| column.name.name()));
        let known: Vec<&str> = names.collect();
        let Term::Atom(name) = *written else {
            let message = format!("in a goal of `{predicate}`, what stands before `=` must name a column");
            let help = format!("a name begins with a small letter; the columns are {}", known.join(", "));
            return Err(Diagnostic::error(message, self.find(predicate, predicate)).with_help(help));
        };
        let exact = known.iter().position(|known| *known == name.name());
        exact.or_else(|| known.iter().position(|known| data::is_same_name(known, name.name()))).ok_or_else(
            || {
                let span = self.find(predicate, name);
                let error = data::unknown_column(&format!("`{predicate}`"), name.name(), &known, span);
                match crate::syntax::closest(name.name(), known.iter().copied()) {
                    Some(meant) if span != self.span => error.with_fix(span, meant),
                    _ => error,
                }
            },
        )
    }

    fn no_table(&self, name: Atom) -> Diagnostic {
        let tables = self.tables.iter().map(|table| table.key.name.name());
        let help = match crate::syntax::closest(name.name(), tables) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "only a table from facts_from has named columns; to equate, write unify(A, B)".to_owned(),
        };
        Diagnostic::error(format!("`{name}` is no table, so it takes no `name=`"), self.find(name, name))
            .with_help(help)
    }

    /// Where `word` is first written, from the first `predicate` on. Arguments have no places of their own.
    fn find(&self, predicate: Atom, word: Atom) -> Span {
        let text = self.text.get(self.span.start as usize..self.span.end as usize).unwrap_or_default();
        let first = |word: &str, from: usize| {
            let joins = |next: char| next.is_alphanumeric() || next == '_';
            let mut places = text[from..].match_indices(word).map(|(at, _)| from + at);
            places.find(|at| {
                !text[..*at].ends_with(joins) && text[at + word.len()..].trim_start().starts_with(['(', '='])
            })
        };
        let Some(at) = first(predicate.name(), 0).and_then(|from| first(word.name(), from)) else {
            return self.span;
        };
        let start = self.span.start + at as u32;
        Span { start, end: start + word.name().len() as u32, ..self.span }
    }
}

fn add_wildcards(variables: &mut Vec<Variable>, total: u32) {
    let taken: FxHashSet<Atom> = variables.iter().map(|variable| variable.name).collect();
    let free = (0_u32..).map(|index| Atom::new(&format!("_{index}"))).filter(|name| !taken.contains(name));
    let missing = total as usize - variables.len();
    variables.extend(free.take(missing).map(|name| Variable { name, anonymous: true }));
}

/// In the order in which the clause's display shows them.
fn renumber(clause: &mut Clause) {
    let (head, body) = (clause.head.clone(), clause.body.clone());
    let shown =
        if clause.kind == ClauseKind::Forward { Term::cons(body, head) } else { Term::cons(head, body) };
    let order = shown.variables();
    let numbers: FxHashMap<u32, u32> = order.iter().copied().zip(0..).collect();
    clause.variables = order.iter().map(|old| clause.variables[*old as usize]).collect();
    let goals = clause.goal_spans.iter_mut().map(|(goal, _)| goal);
    for term in [&mut clause.head, &mut clause.body].into_iter().chain(goals) {
        *term = term.substitute(|old| Term::Var(numbers.get(&old).copied().unwrap_or(0)));
    }
}
