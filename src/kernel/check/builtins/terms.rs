//! Types, identity, and the structure of terms.

use super::call::{Call, Row, Solution, Solutions, test, unify};
use super::unification::unifiable;
use super::{Answer, Doubt, counted, integer, is_partial_list, list, measure, require, size};
use crate::check::unify::is_instance;
use crate::term::{IBig, Term};
use crate::{Notation, atom};

pub const ROWS: &[Row] = &[
    ("ground", 1, ground),
    ("is_list", 1, |call| holds_of_one(call, |term| measure(term).1.is_nil())),
    ("$is_partial_list", 1, |call| holds_of_one(call, is_partial_list)),
    ("$partial_list", 1, |call| require(call.arguments.iter().all(is_partial_list)).and(test(true))),
    ("acyclic_term", 1, |_| test(true)),
    ("cyclic_term", 1, |_| test(false)),
    ("==", 2, identical),
    ("\\==", 2, not_identical),
    ("=@=", 2, |call| holds_of_two(call, |left, right| left.renumbered() == right.renumbered())),
    ("\\=@=", 2, |call| holds_of_two(call, |left, right| left.renumbered() != right.renumbered())),
    ("?=", 2, is_settled),
    ("subsumes_term", 2, |call| holds_of_two(call, subsumes)),
    ("copy_term", 2, copy),
    ("duplicate_term", 2, copy),
    ("term_variables", 2, term_variables),
    ("numbervars", 3, number_variables),
    ("functor", 3, functor),
    ("arg", 3, arg),
    ("=..", 2, univ),
    ("compound_name_arity", 3, compound_name_arity),
    ("compound_name_arguments", 3, compound_name_arguments),
];

/// The tests that look at the root of a term alone.
pub fn has_type(test: &str, term: &Term) -> Option<bool> {
    Some(match test {
        "var" | "is_var" => term.is_var(),
        "nonvar" | "is_nonvar" => !term.is_var(),
        "atom" | "is_atom" => matches!(term, Term::Atom(_)),
        "number" | "is_number" => term.as_number().is_some(),
        "integer" | "is_int" => matches!(term, Term::Int(_) | Term::Big(_)),
        "rational" => matches!(term, Term::Int(_) | Term::Big(_) | Term::Ratio(_)),
        "$is_ratio" => matches!(term, Term::Ratio(_)),
        "float" | "is_float" => matches!(term, Term::Float(_)),
        "string" => matches!(term, Term::Str(_)),
        "compound" | "is_compound" => matches!(term, Term::Compound(_)),
        "atomic" => !matches!(term, Term::Var(_) | Term::Compound(_)),
        "callable" => term.callable().is_some(),
        _ => return None,
    })
}

fn holds_of_one(call: &Call, holds: fn(&Term) -> bool) -> Answer<Solutions> {
    let [term] = call.arguments()?;
    test(holds(term))
}

fn holds_of_two(call: &Call, holds: fn(&Term, &Term) -> bool) -> Answer<Solutions> {
    let [left, right] = call.arguments()?;
    test(holds(left, right))
}

pub fn ground(call: &Call) -> Answer<Solutions> {
    holds_of_one(call, Term::is_ground)
}

pub fn identical(call: &Call) -> Answer<Solutions> {
    holds_of_two(call, Term::eq)
}

pub fn not_identical(call: &Call) -> Answer<Solutions> {
    holds_of_two(call, Term::ne)
}

fn is_settled(call: &Call) -> Answer<Solutions> {
    let [left, right] = call.arguments()?;
    test(left == right || !unifiable(Notation::Prolog, left, right)?)
}

fn subsumes(general: &Term, specific: &Term) -> bool {
    let pair = |first: &Term| Term::cons(first.clone(), specific.clone());
    is_instance(&pair(specific), &pair(general))
}

fn copy(call: &Call) -> Answer<Solutions> {
    let [term, result] = call.arguments()?;
    let (copy, fresh) = call.fresh.copy(term)?;
    Solution::of(result, copy).using(fresh).only()
}

fn term_variables(call: &Call) -> Answer<Solutions> {
    let [term, variables] = call.arguments()?;
    require(is_partial_list(variables))?;
    unify(variables, Term::list(term.variables().into_iter().map(Term::Var)))
}

fn number_variables(call: &Call) -> Answer<Solutions> {
    let [term, start, end] = call.arguments()?;
    let (mut next, mut solution) = (integer(start)?, Solution::default());
    for variable in term.variables() {
        solution = solution.and(&Term::Var(variable), Term::compound(atom!("$VAR"), [next.clone().into()]));
        next += IBig::ONE;
    }
    solution.and(end, next.into()).only()
}

/// The name of a compound, or an atomic term itself.
fn root(term: &Term) -> Term {
    term.callable().map_or_else(|| term.clone(), |(name, _)| name.into())
}

fn is_atomic(term: &Term) -> bool {
    !matches!(term, Term::Var(_) | Term::Compound(_))
}

pub fn functor(call: &Call) -> Answer<Solutions> {
    let [term, name, arity] = call.arguments()?;
    if !term.is_var() {
        return Solution::of(name, root(term)).and(arity, counted(term.args().len())).only();
    }
    require(is_atomic(name))?;
    let arity = size(arity)?;
    if arity == 0 {
        return unify(term, name.clone());
    }
    let name = name.as_atom().ok_or(Doubt::Argument)?;
    call.afford(arity)?;
    Solution::of(term, Term::compound(name, call.fresh.variables(arity)?)).using(arity as u32).only()
}

pub fn arg(call: &Call) -> Answer<Solutions> {
    let [index, term, argument] = call.arguments()?;
    require(matches!(term, Term::Compound(_)))?;
    if index.is_var() {
        call.be_lenient()?;
        let (index, term, argument) = (index.clone(), term.clone(), argument.clone());
        return Solutions::among((0..term.args().len()).map(move |place| {
            Ok(Solution::of(&index, counted(place + 1)).and(&argument, term.args()[place].clone()))
        }));
    }
    match size(index)?.checked_sub(1).and_then(|place| term.args().get(place)) {
        Some(found) => unify(argument, found.clone()),
        None => test(false),
    }
}

pub fn univ(call: &Call) -> Answer<Solutions> {
    let [term, parts] = call.arguments()?;
    if !term.is_var() {
        require(is_partial_list(parts))?;
        return unify(parts, Term::cons(root(term), Term::list(term.args().iter().cloned())));
    }
    match list(parts)?[..] {
        [only] if is_atomic(only) => unify(term, only.clone()),
        [Term::Atom(name), ref arguments @ ..] => {
            unify(term, Term::compound(*name, arguments.iter().copied().cloned()))
        }
        _ => Err(Doubt::Argument),
    }
}

/// There is no compound without arguments.
fn expect_compound(term: &Term, has_arguments: bool) -> Answer<()> {
    require(if term.is_var() { has_arguments } else { !is_atomic(term) })
}

fn compound_name_arity(call: &Call) -> Answer<Solutions> {
    let [term, _, arity] = call.arguments()?;
    expect_compound(term, *arity != Term::Int(0))?;
    functor(call)
}

fn compound_name_arguments(call: &Call) -> Answer<Solutions> {
    let [term, name, arguments] = call.arguments()?;
    expect_compound(term, !arguments.is_nil())?;
    univ(&Call { arguments: &[term.clone(), Term::cons(name.clone(), arguments.clone())], ..*call })
}
