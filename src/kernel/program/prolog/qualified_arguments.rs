//! Which meta arguments a program takes apart as `Module:Goal`.
//!
//! Goals read from `user` need no qualifier, and proofs are plainer without one. So it is added only to
//! the arguments of `meta_predicate` declarations whose clauses look for it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::library::MetaArgument;
use crate::program::{Clause, Goal, PredicateKey, Theory};
use crate::term::{Atom, Term};

type Argument = (PredicateKey, usize);

pub(super) fn find(theory: &Theory) -> FxHashMap<PredicateKey, Vec<usize>> {
    let mut found = FxHashMap::<PredicateKey, Vec<usize>>::default();
    if theory.names.declared_meta.is_empty() {
        return found;
    }
    let mut pending = Vec::new();
    let mut passed_from = FxHashMap::<Argument, Vec<Argument>>::default();
    for predicate in theory.own.values() {
        for clause in &predicate.clauses {
            examine(theory, predicate.key, clause, &mut pending, &mut passed_from);
        }
    }
    let mut examined = FxHashSet::default();
    while let Some(argument @ (key, place)) = pending.pop() {
        if !examined.insert(argument) {
            continue;
        }
        pending.extend(passed_from.remove(&argument).unwrap_or_default());
        let role = theory.names.declared_meta.get(&key).and_then(|roles| roles.get(place));
        if role.is_some_and(|role| *role != MetaArgument::Plain) {
            found.entry(key).or_default().push(place);
        }
    }
    found
}

fn is_pattern(term: &Term) -> bool {
    matches!(term.callable(), Some((Atom::COLON, [_, _])))
}

/// Notes the arguments that the clause matches with `_:_`, and those that it hands on unchanged.
fn examine(
    theory: &Theory,
    key: PredicateKey,
    clause: &Rc<Clause>,
    matched: &mut Vec<Argument>,
    passed_from: &mut FxHashMap<Argument, Vec<Argument>>,
) {
    let head = clause.head.args();
    matched.extend((0..head.len()).filter(|place| is_pattern(&head[*place])).map(|place| (key, place)));
    let own = |term: &Term| Some((key, head.iter().position(|argument| term.is_var() && argument == term)?));
    for (goal, _) in &clause.goal_spans {
        let Goal::Predicate { key: callee, goal } = theory.view(goal) else { continue };
        if let Some(("=", [left, right])) = goal.parts() {
            matched.extend(own(left).filter(|_| is_pattern(right)));
            matched.extend(own(right).filter(|_| is_pattern(left)));
        } else if theory.own.contains_key(&callee) {
            for (place, argument) in goal.args().iter().enumerate() {
                passed_from.entry((callee, place)).or_default().extend(own(argument));
            }
        }
    }
}
