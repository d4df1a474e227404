//! Warnings about goals of the rule language that cannot be what the author meant.

use kernel::arithmetic::Function;
use kernel::program::rules::{calls, inner_goals, signature};
use kernel::program::{ClauseKind, PredicateKey, Theory};
use kernel::syntax::{Diagnostic, Span};
use kernel::term::{Atom, Term};
use kernel::{Notation, library};
use rustc_hash::FxHashSet;

use super::{MAX_WARNINGS, early_tests, suggest};

pub(super) fn of_program(theory: &Theory) -> Vec<Diagnostic> {
    let (mut warnings, mut warned) = (Vec::new(), FxHashSet::default());
    for (goal, span) in theory.clauses.iter().flat_map(|clause| &clause.goal_spans) {
        if warnings.len() == MAX_WARNINGS {
            break;
        }
        if !warned.contains(span)
            && let Some(found) = warning(theory, goal, Some(*span))
        {
            warned.insert(*span);
            warnings.push(found);
        }
    }
    warnings.extend(split_definitions(theory));
    warnings
}

/// For a goal as typed, whose parts have no places.
pub(super) fn of_goal(theory: &Theory, goal: &Term) -> Vec<Diagnostic> {
    let (mut found, mut goals) = (Vec::new(), Vec::new());
    let mut pending = vec![goal];
    while let Some(goal) = pending.pop().filter(|_| found.len() < MAX_WARNINGS) {
        goals.push((goal, None));
        let inner = &goal.args()[inner_goals(goal)];
        pending.extend(inner.iter().rev());
        if inner.is_empty() && !goal.is_nil() {
            found.extend(warning(theory, goal, None));
        }
    }
    found.extend(early_tests::of_goal(theory, &goals));
    found
}

fn warning(theory: &Theory, goal: &Term, span: Option<Span>) -> Option<Diagnostic> {
    unknown_predicate(theory, goal, span)
        .or_else(|| unknown_closure(theory, goal, span))
        .or_else(|| misplaced_comparison(goal, span))
}

/// A goal that the library is to call, as in `maplist(is_even, L)`.
fn unknown_closure(theory: &Theory, goal: &Term, span: Option<Span>) -> Option<Diagnostic> {
    let is_own = |name, arity: usize| theory.resolve(Atom::USER, name, arity as u32).module == Atom::USER;
    let mut found = None;
    if inner_goals(goal).is_empty() && signature(goal).is_some_and(|(name, arity)| !is_own(name, arity)) {
        calls(goal, &is_own, |call| {
            found = found.take().or_else(|| unknown_predicate(theory, &call.goal, span))
        });
    }
    found
}

/// Files may share out the facts of a predicate. Its rules in two of them are likelier two helpers of one name.
fn split_definitions(theory: &Theory) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for predicate in theory.predicates().iter().filter(|_| theory.sources.len() > 1) {
        let rules = predicate.clauses.iter().filter(|clause| clause.kind == ClauseKind::Backward);
        let mut spans = rules.filter_map(|rule| rule.span);
        let Some(first) = spans.next() else { continue };
        let Some(span) = spans.find(|span| span.file != first.file) else { continue };
        let PredicateKey { name, arity, .. } = predicate.key;
        let other = first.file.among(&theory.sources).map_or("", |source| &source.name);
        let message = format!("`{name}/{arity}` also has rules in {other}, and those of both files are used");
        warnings
            .push(Diagnostic::warning(message, span).with_help("rename one, or keep the rules in one file"));
    }
    warnings.truncate(MAX_WARNINGS);
    warnings
}

pub(super) fn undefined(name: Atom, arity: usize) -> String {
    format!("nothing defines `{name}/{arity}`, so this goal has no solutions")
}

fn unknown_predicate(theory: &Theory, goal: &Term, span: Option<Span>) -> Option<Diagnostic> {
    let (name, arity) = signature(goal)?;
    if theory.predicate(PredicateKey { module: Atom::USER, name, arity: arity as u32 }).is_some() {
        return None;
    }
    let key = theory.resolve(Atom::USER, name, arity as u32);
    if theory.predicate(key).is_some()
        || library::entry(key.module, key.name, key.arity).is_some()
        || (name == theory.qualifier() && arity == 2)
    {
        return None;
    }
    let warning = Diagnostic::warning(undefined(name, arity), span);
    let Some(near) = suggest(theory, key) else { return Some(warning) };
    let warning = warning.with_help(format!("did you mean `{}/{}`?", near.name, near.arity));
    let Some(span) = span else { return Some(warning) };
    let written = span.file.among(&theory.sources)?.text[span.start as usize..].starts_with(name.name());
    let name_span = Span { end: span.start + name.name().len() as u32, ..span };
    Some(if written && near.arity == key.arity {
        warning.with_fix(name_span, near.name.name())
    } else {
        warning
    })
}

/// `p(X) & X > 3` compares `p(X) & X` with 3.
fn misplaced_comparison(goal: &Term, span: Option<Span>) -> Option<Diagnostic> {
    let ("lt" | "le" | "gt" | "ge", sides @ [_, _]) = goal.parts()? else { return None };
    let is_goal = |part: &Term| {
        signature(part).is_some_and(|(name, arity)| Function::lookup(Notation::Rules, name, arity).is_none())
    };
    let mut joins_goals = false;
    for side in sides {
        side.walk(|part| {
            let joins = matches!(part.parts(), Some(("and" | "or", [_, _])));
            joins_goals |= joins && part.args().iter().any(is_goal);
            joins
        });
    }
    joins_goals.then(|| {
        Diagnostic::warning("`&` and `|` bind tighter than a comparison, so this compares goals", span)
            .with_help("put the comparison in parentheses, as in p(X) & (X > 3)")
    })
}
