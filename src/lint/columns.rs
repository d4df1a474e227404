//! Warnings about goals that the types of a table's columns keep from ever holding.

use kernel::data::{Column, ColumnType};
use kernel::program::Theory;
use kernel::syntax::{Diagnostic, Span};
use kernel::term::{Atom, Term};
use rustc_hash::FxHashMap;

use super::MAX_WARNINGS;

pub(super) fn of_program(theory: &Theory) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for clause in theory.clauses.iter().filter(|_| !theory.tables.is_empty()) {
        check(theory, clause.goal_spans.iter().map(|(goal, span)| (goal, *span)), &mut warnings);
    }
    warnings
}

/// For a goal as typed, whose parts have no places.
pub(super) fn of_goal(theory: &Theory, goal: &Term, span: Span) -> Vec<Diagnostic> {
    let (mut parts, mut warnings) = (Vec::new(), Vec::new());
    goal.walk(|part| {
        parts.push((part, span));
        !theory.tables.is_empty()
    });
    check(theory, parts.into_iter(), &mut warnings);
    if let Some(literal) = theory.tables.stranded_literal(goal) {
        let message =
            format!("the program's {} matches no cell that this goal brings to it", theory.show(literal));
        let help =
            "put the goal in a rule of the program, where literals are read as the cells that they meet";
        warnings.push(Diagnostic::warning(message, span).with_help(help));
    }
    warnings
}

/// The goals share their variables.
fn check<'a>(theory: &Theory, goals: impl Iterator<Item = (&'a Term, Span)>, warnings: &mut Vec<Diagnostic>) {
    let mut first_columns = FxHashMap::<u32, (Atom, &Column)>::default();
    for (goal, span) in goals {
        let Some((table, arguments)) = goal.callable() else { continue };
        if let [Term::Var(number), value] | [value, Term::Var(number)] = arguments
            && let Some((_, column)) = first_columns.get(number)
        {
            let warning = miscompared(theory, table, column, value, span);
            warnings.extend(warning.filter(|new| warnings.len() < MAX_WARNINGS && !warnings.contains(new)));
        }
        let columns = theory.tables.columns(table, arguments.len()).unwrap_or_default();
        for (column, value) in columns.iter().zip(arguments).filter(|(column, _)| column.is_typed) {
            let warning = match value {
                Term::Var(number) => {
                    let first = *first_columns.entry(*number).or_insert((table, column));
                    misjoined(first, (table, column), span)
                }
                _ => misfit(theory, column, value, span),
            };
            warnings.extend(warning.filter(|new| warnings.len() < MAX_WARNINGS && !warnings.contains(new)));
        }
    }
}

/// A test of a cell whose outcome the types decide. `Day > 2026-02-01` compares a date with 2023.
fn miscompared(theory: &Theory, test: Atom, column: &Column, value: &Term, span: Span) -> Option<Diagnostic> {
    let is_date = |part: &Term| matches!(part.parts(), Some(("date", [_, _, _])));
    match test.name() {
        _ if value.is_var() => None,
        "=" | "\\=" | "==" | "\\==" | "dif" | "unify" | "not_unify" | "identical" | "not_identical" => {
            misfit(theory, column, value, span)
        }
        "@<" | "@=<" | "@>" | "@>=" if !matches!(column.kind, ColumnType::OneOf(_)) => {
            misfit(theory, column, value, span)
        }
        "<" | "=<" | ">" | ">=" | "=:=" | "=\\=" | "lt" | "le" | "gt" | "ge" | "eq" | "ne"
            if column.kind == ColumnType::Date && !value.holds(|part| part.is_var() || is_date(part)) =>
        {
            let message = format!(
                "{} is no date, but is compared with the column `{}`",
                theory.show(value),
                column.name
            );
            Some(
                Diagnostic::warning(message, span)
                    .with_help("write a date as date(2026, 1, 31) or '2026-01-31'"),
            )
        }
        _ => None,
    }
}

fn misfit(theory: &Theory, column: &Column, value: &Term, span: Span) -> Option<Diagnostic> {
    let help = match &column.kind {
        _ if *value == Term::atom("") => return None,
        ColumnType::OneOf(values) if !values.contains(value) => "it is not one of the allowed values",
        ColumnType::Text if value.as_atom().is_none() => "that holds text: write it in single quotes",
        ColumnType::Integer | ColumnType::Decimal if value.as_number().is_none() => "that holds numbers",
        ColumnType::Boolean if !matches!(value.parts(), Some(("true" | "false", []))) => {
            "that holds true or false"
        }
        ColumnType::Date if !matches!(value.parts(), Some(("date", [_, _, _]))) => {
            "that holds dates, such as date(2026, 1, 31)"
        }
        _ => return None,
    };
    let message = format!("{} matches no cell of the column `{}`", theory.show(value), column.name);
    Some(Diagnostic::warning(message, span).with_help(help))
}

fn misjoined(first: (Atom, &Column), second: (Atom, &Column), span: Span) -> Option<Diagnostic> {
    if first.1.may_match(second.1) {
        return None;
    }
    let [first, second] = [first, second]
        .map(|(table, column)| format!("`{}` is {} in `{table}`", column.name, column.kind.name()));
    let message = format!("{first}, but {second}, so one variable cannot match both");
    Some(
        Diagnostic::warning(message, span).with_help("give both columns one type, with the option `columns`"),
    )
}
