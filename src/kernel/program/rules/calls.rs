//! The predicates that a body can call, through controls and through the library's meta-predicates.

use smallvec::{SmallVec, smallvec};

use super::is_reserved;
use crate::library::{self, MetaArgument};
use crate::term::{Atom, Term};

/// Library predicates that, like `call`, can only gain solutions when their goal does.
const MONOTONE: [&str; 11] =
    ["call", "maplist", "foldl", "apply", "catch", "time", "freeze", "when", "distinct", ",", "^"];

pub struct Call<'a> {
    /// A goal of the program's own, or a variable.
    pub goal: Term,
    /// The innermost goal around it that needs all of its solutions first, such as a `not`.
    pub closed_by: Option<Atom>,
    /// The goal that holds it, or is it, as written in the body.
    pub written: &'a Term,
}

/// The goals of a conjunction, whether it is a list, joined by `and`, or both.
pub fn conjuncts(body: &Term) -> impl Iterator<Item = &Term> {
    let mut pending: SmallVec<[&Term; 4]> = smallvec![body];
    std::iter::from_fn(move || {
        loop {
            let goal = pending.pop()?;
            match goal.parts() {
                Some(("and" | ".", [left, right])) => pending.extend([right, left]),
                Some(("[]", [])) => {}
                _ => return Some(goal),
            }
        }
    })
}

/// The arguments of a control that are goals.
pub fn inner_goals(goal: &Term) -> std::ops::Range<usize> {
    match goal.parts() {
        Some(("and" | "or" | ".", [_, _])) => 0..2,
        Some(("not" | "once" | "call", [_])) => 0..1,
        Some(("findall", [_, _, _])) => 1..2,
        _ => 0..0,
    }
}

/// Visits each call in order. `defined` tells the program's own predicates from the library's.
pub fn calls<'a>(body: &'a Term, defined: &dyn Fn(Atom, usize) -> bool, mut visit: impl FnMut(Call<'a>)) {
    let mut pending: SmallVec<[(&Term, Option<Atom>); 8]> = smallvec![(body, None)];
    while let Some((written, closed_by)) = pending.pop() {
        let inner = &written.args()[inner_goals(written)];
        match written.callable() {
            Some((name, _)) if !inner.is_empty() => {
                let closed_by = if matches!(name.name(), "not" | "findall") { Some(name) } else { closed_by };
                pending.extend(inner.iter().rev().map(|goal| (goal, closed_by)));
            }
            _ => through_library(Call { goal: written.clone(), closed_by, written }, defined, &mut visit),
        }
    }
}

fn through_library<'a>(
    call: Call<'a>,
    defined: &dyn Fn(Atom, usize) -> bool,
    visit: &mut impl FnMut(Call<'a>),
) {
    let written = call.written;
    let mut pending: SmallVec<[Call<'a>; 2]> = smallvec![call];
    while let Some(call) = pending.pop() {
        let Some((name, arguments)) = call.goal.callable() else {
            if call.goal.is_var() {
                visit(call);
            }
            continue;
        };
        if defined(name, arguments.len()) {
            visit(call);
            continue;
        }
        let monotone = MONOTONE.contains(&name.name())
            || matches!(name.name(), "and" | "or" | "." | "once" | "in_module");
        let closed_by = if monotone { call.closed_by } else { Some(name) };
        let mut add = |goal: Option<Term>| pending.extend(goal.map(|goal| Call { goal, closed_by, written }));
        let controlled = &arguments[inner_goals(&call.goal)];
        match (name.name(), arguments) {
            _ if !controlled.is_empty() => controlled.iter().for_each(|goal| add(Some(goal.clone()))),
            ("in_module" | ":" | "^", [_, goal]) | (">>", [_, goal, ..]) => add(Some(goal.clone())),
            _ if is_reserved(name, arguments.len() as u32) => {}
            _ => {
                let kinds =
                    library::public(name, arguments.len() as u32).map_or(&[][..], |entry| &entry.arguments);
                for (kind, argument) in kinds.iter().zip(arguments) {
                    add(match kind {
                        MetaArgument::Closure(extra) => extended(argument, *extra),
                        MetaArgument::Existential => extended(argument, 0),
                        MetaArgument::Grammar => extended(argument, 2),
                        MetaArgument::Plain | MetaArgument::ModuleSensitive => None,
                    });
                }
            }
        }
    }
}

/// The goal that a closure becomes, with new variables for the arguments that it will be given.
fn extended(closure: &Term, extra: u8) -> Option<Term> {
    if extra == 0 || closure.is_var() {
        return Some(closure.clone());
    }
    let (name, arguments) = closure.callable()?;
    let first = closure.variables().into_iter().max().map_or(0, |last| last + 1);
    Some(Term::compound(
        name,
        arguments.iter().cloned().chain((first..first + u32::from(extra)).map(Term::Var)),
    ))
}
