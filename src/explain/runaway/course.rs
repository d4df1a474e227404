//! Where the arguments of a recursion are heading, judged from a series of its nested calls.

use kernel::program::{Goal, Predicate, Theory};
use kernel::term::Term;
use rustc_hash::FxHashSet;

use crate::engine::trace::is_whole;
use crate::engine::{Argument, Call, Change};
use crate::explain::called;
use crate::explain::goals::goals_of;

/// A repeated call speaks for itself, but a trend needs a longer series.
const LEAST_REPEATS: usize = 4;
const LEAST_TREND: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Course {
    /// A call is the same as one above it.
    Repeats,
    /// No argument nears an end, and this one, from 0, moves away.
    Strays(usize, Trend),
    /// Something may bring it to an end.
    MayEnd,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    /// It stays the same, or goes round a few values.
    Steady,
    Rises,
    Falls,
    Grows,
}

/// `calls` are all of one predicate, the outermost first. `None` if they are too few to tell.
pub fn course(theory: &Theory, predicate: &Predicate, calls: &[&Call]) -> Option<Course> {
    if calls.len() < LEAST_REPEATS {
        return None;
    }
    let columns: Vec<Vec<&Argument>> = (0..predicate.key.arity as usize)
        .map(|position| calls[1..].iter().map(|call| &call.arguments[position]).collect())
        .collect();
    let Some(trends) = columns.iter().map(|column| trend(column)).collect::<Option<Vec<_>>>() else {
        return Some(Course::MayEnd);
    };
    let Some(moving) = trends.iter().position(|trend| *trend != Trend::Steady) else {
        let whole =
            |call: &&Call| Term::list(call.arguments.iter().map(|it| it.sketch.clone())).renumbered().0;
        let distinct: FxHashSet<Term> = calls.iter().map(whole).collect();
        return Some(if distinct.len() < calls.len() { Course::Repeats } else { Course::MayEnd });
    };
    if calls.len() < LEAST_TREND {
        return None;
    }
    let Some(bounds) = bounds(theory, predicate) else { return Some(Course::MayEnd) };
    let nears_end = columns.iter().zip(&trends).any(|(column, trend)| match trend {
        Trend::Steady => false,
        Trend::Grows => may_catch_up(column, &columns, &trends),
        Trend::Rises | Trend::Falls => nears_a_number(column, &columns, &bounds),
    });
    Some(if nears_end { Course::MayEnd } else { Course::Strays(moving, trends[moving]) })
}

/// `None` if the argument shrinks, or follows no plain course.
fn trend(column: &[&Argument]) -> Option<Trend> {
    if column.iter().any(|argument| argument.change == Change::Hidden) {
        return None;
    }
    if column.iter().all(|argument| argument.change == Change::None) {
        return Some(Trend::Steady);
    }
    let distinct: FxHashSet<Term> = column.iter().map(|argument| argument.sketch.renumbered().0).collect();
    if column.iter().all(|argument| is_whole(&argument.sketch)) && distinct.len() * 2 <= column.len() {
        return Some(Trend::Steady);
    }
    if column.iter().all(|argument| matches!(argument.change, Change::None | Change::Grown)) {
        return Some(Trend::Grows);
    }
    let numbers: Vec<f64> = column.iter().map(|argument| number(&argument.sketch)).collect::<Option<_>>()?;
    if numbers.is_sorted() {
        Some(Trend::Rises)
    } else if numbers.iter().rev().is_sorted() {
        Some(Trend::Falls)
    } else {
        None
    }
}

fn number(term: &Term) -> Option<f64> {
    match term {
        Term::Int(value) => Some(*value as f64),
        Term::Float(value) => Some(*value),
        Term::Big(value) => Some(value.to_f64().value()),
        _ => None,
    }
}

/// Whether its distance from one of the `bounds`, or from another argument, has shrunk.
fn nears_a_number(column: &[&Argument], columns: &[Vec<&Argument>], bounds: &[f64]) -> bool {
    let ends =
        |column: &[&Argument]| Some((number(&column.first()?.sketch)?, number(&column.last()?.sketch)?));
    let Some((first, last)) = ends(column) else { return true };
    let others = columns.iter().filter_map(|other| ends(other));
    let mut targets = bounds.iter().map(|bound| (*bound, *bound)).chain(others);
    targets.any(|(then, now)| {
        let gain = (last - first) - (now - then);
        gain * (now - last) > 0.0
    })
}

/// Whether it may grow to equal an argument that stays, as in counting up with `s(N)`.
fn may_catch_up(column: &[&Argument], columns: &[Vec<&Argument>], trends: &[Trend]) -> bool {
    let functor = |column: &[&Argument]| Some(column.last()?.sketch.callable()?.0);
    columns
        .iter()
        .zip(trends)
        .any(|(other, trend)| *trend == Trend::Steady && functor(other) == functor(column))
}

/// The numbers that the predicate's heads and tests mention. `None` if it tests anything else than those and
/// its own arguments, so that its end cannot be seen from here.
fn bounds(theory: &Theory, predicate: &Predicate) -> Option<Vec<f64>> {
    let mut bounds = Vec::new();
    for clause in &predicate.clauses {
        bounds.extend(clause.head.args().iter().filter_map(number));
        let arguments = clause.head.variables();
        let goals = goals_of(theory, &clause.body);
        let decides = goals
            .iter()
            .any(|goal| matches!(theory.view(goal), Goal::Cut | Goal::If { .. } | Goal::Not { .. }));
        let is_base =
            !goals.iter().any(|goal| called(theory, goal).is_some_and(|(key, _)| key == predicate.key));
        for (key, goal) in goals.iter().filter_map(|goal| called(theory, goal)) {
            if is_comparison(key.name.name()) && key.arity == 2 {
                for side in goal.args() {
                    match side {
                        Term::Var(variable) if arguments.contains(variable) => {}
                        _ => bounds.push(number(side)?),
                    }
                }
            } else if key != predicate.key && key.arity > 0 && !super::computes(key) && (decides || is_base) {
                // A base case that only looks up facts, as a search through a graph has, says nothing of numbers.
                let is_table = theory
                    .predicate(key)
                    .is_some_and(|it| !it.bundled && !it.dynamic && super::has_only_facts(&it));
                if decides || !is_table {
                    return None;
                }
            }
        }
    }
    Some(bounds)
}

fn is_comparison(name: &str) -> bool {
    matches!(name, "<" | ">" | "=<" | ">=" | "=:=" | "=\\=" | "==" | "\\==" | "\\=")
        || matches!(name, "lt" | "gt" | "le" | "ge" | "eq" | "ne")
}
