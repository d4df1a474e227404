//! The goals by which library clauses choose a way, as far as final values tell.
//!
//! What was unbound at the call may be bound by now, so `unbound` is never refuted here. That takes a rerun.

use super::{Answer, Doubt, has_type, list, natural, require};
use crate::check::unify::Unifier;
use crate::term::{IBig, Term};

/// Whether a call can have succeeded and left these values.
pub fn may_hold(name: &str, arguments: &[Term]) -> Answer {
    let chosen = arguments.last().and_then(Term::as_atom).map_or("", |choice| choice.name());
    Ok(match (name, arguments, chosen) {
        ("repeat", [], _) => true,
        ("$mode" | "$index_mode" | "$grammar_kind", [_, _], "unbound") => true,
        ("$mode", [term, _], _) => chosen == "bound" && !term.is_var(),
        ("$index_mode", [index, _], _) => chosen == "bound" && is_integer(index),
        ("$grammar_kind", [body, _], _) => grammar_kind(body) == Some(chosen),
        ("$phrase_kind", [body, _, _, _], _) => {
            // A module that was still unbound is not stripped.
            grammar_kind(body) == Some(chosen) || grammar_kind(without_modules(body)) == Some(chosen)
        }
        ("$equality", [left, right, _], "same") => Unifier::of(left, right).is_some(),
        ("$equality", [_, _, _], _) => chosen == "different",
        ("$expect", [kind, term], _) => expect(kind, term).map(|()| true)?,
        ("$new_counter", [counter], _) => {
            matches!(counter.parts(), Some(("counter", [count])) if natural(count).is_ok())
        }
        ("$new_set" | "$drop_set", [set], _) | ("$add_new", [set, _], _) => natural(set).is_ok(),
        ("$start_timer" | "$report_timer", [timer], _) => {
            matches!(timer.parts(), Some(("-", [count, seconds])) if is_integer(count) && seconds.as_number().is_some())
        }
        _ => return Err(Doubt::NotMine),
    })
}

fn is_integer(term: &Term) -> bool {
    matches!(term, Term::Int(_) | Term::Big(_))
}

fn without_modules(mut body: &Term) -> &Term {
    while let Some((":", [Term::Atom(_), inner])) = body.parts() {
        body = inner;
    }
    body
}

fn grammar_kind(body: &Term) -> Option<&'static str> {
    if matches!(body, Term::Str(_)) {
        return Some("construct");
    }
    Some(match body.parts()? {
        ("," | ";" | "|" | "->" | "*->" | ":" | ".", [_, _]) | ("\\+" | "{}", [_]) | ("!" | "[]", []) => {
            "construct"
        }
        _ => "non_terminal",
    })
}

/// The types that the library asks for. Each stays true once it holds.
fn expect(kind: &Term, term: &Term) -> Answer<()> {
    match kind.parts() {
        Some(("list", [])) => list(term).map(drop),
        Some(("list", [item @ Term::Atom(_)])) => {
            list(term)?.into_iter().try_for_each(|term| expect(item, term))
        }
        Some(("boolean", [])) => require(matches!(term.parts(), Some(("true" | "false", [])))),
        Some(("nonneg", [])) => natural(term).map(drop),
        Some(("positive_integer", [])) => require(natural(term)? > IBig::ZERO),
        Some((test @ ("integer" | "callable" | "nonvar"), [])) => require(has_type(test, term) == Some(true)),
        _ => Err(Doubt::Undecided),
    }
}
