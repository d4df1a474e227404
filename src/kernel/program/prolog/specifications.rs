//! The arguments of declarations: predicate indicators, and modes.

use crate::library::MetaArgument;
use crate::program::PredicateKey;
use crate::term::{Atom, Term};

/// A declaration makes a list of this many arguments, so the number must be plausible.
const MAX_ARITY: i64 = 1 << 16;

pub(super) fn strip_module(mut module: Atom, mut term: &Term) -> (Atom, &Term) {
    while let Some((Atom::COLON, [Term::Atom(inner), rest])) = term.callable() {
        (module, term) = (*inner, rest);
    }
    (module, term)
}

/// The items of a list or conjunction, each with its module.
pub(super) fn members(module: Atom, list: &Term) -> Vec<(Atom, &Term)> {
    members_with_options(module, list).into_iter().map(|(module, term, _)| (module, term)).collect()
}

/// `members`, each with what follows the nearest `as` around it.
pub(super) fn members_with_options(module: Atom, list: &Term) -> Vec<(Atom, &Term, Option<&Term>)> {
    let (mut pending, mut found) = (vec![(module, list, None)], Vec::new());
    while let Some((module, term, options)) = pending.pop() {
        let (module, term) = strip_module(module, term);
        match term.parts() {
            Some(("," | ".", [first, rest])) => {
                pending.extend([(module, rest, options), (module, first, options)])
            }
            Some(("as", [inner, options])) => pending.push((module, inner, Some(options))),
            Some(("[]", [])) => {}
            _ => found.push((module, term, options)),
        }
    }
    found
}

/// `Name/Arity` or `Name//Arity`.
pub(super) fn indicator(module: Atom, term: &Term) -> Option<PredicateKey> {
    let (slashes @ ("/" | "//"), [name, Term::Int(arity @ 0..=MAX_ARITY)]) = term.parts()? else {
        return None;
    };
    let (module, name) = strip_module(module, name);
    Some(PredicateKey {
        module,
        name: name.as_atom()?,
        arity: *arity as u32 + if slashes == "//" { 2 } else { 0 },
    })
}

/// Each indicator of a list or conjunction, or the term that is not one.
pub(crate) fn indicators(module: Atom, list: &Term) -> Vec<Result<PredicateKey, &Term>> {
    members(module, list).into_iter().map(|(module, term)| indicator(module, term).ok_or(term)).collect()
}

/// `path/2` or `path(_, _, min)`: the predicate, and the mode of each argument.
pub(super) fn tabled(module: Atom, term: &Term) -> Option<(PredicateKey, Vec<Term>)> {
    if let Some(key) = indicator(module, term) {
        return Some((key, (0..key.arity).map(Term::Var).collect()));
    }
    let mode = |(mode, position): (&Term, u32)| match mode.parts() {
        None if mode.is_var() => Some(Term::Var(position)),
        Some(("index" | "+", [])) => Some(Term::Var(position)),
        Some(("-", [])) => Some(Term::atom("first")),
        Some(("min" | "max" | "first" | "last" | "sum", [])) => Some(mode.clone()),
        Some((kind @ ("lattice" | "po"), [named])) => {
            let (module, named) = strip_module(module, named);
            let key = indicator(module, named).or_else(|| PredicateKey::of(module, named))?;
            Some(Term::compound(kind, [Term::compound(Atom::COLON, [key.module.into(), key.name.into()])]))
        }
        _ => None,
    };
    Some((PredicateKey::of(module, term)?, term.args().iter().zip(0..).map(mode).collect::<Option<_>>()?))
}

/// One argument of a `meta_predicate` declaration.
pub(super) fn meta_argument(term: &Term) -> MetaArgument {
    match (term, term.parts()) {
        (Term::Int(extra @ 0..=9), _) => MetaArgument::Closure(*extra as u8),
        (_, Some(("^", []))) => MetaArgument::Existential,
        (_, Some(("//", []))) => MetaArgument::Grammar,
        (_, Some((":", []))) => MetaArgument::ModuleSensitive,
        _ => MetaArgument::Plain,
    }
}
