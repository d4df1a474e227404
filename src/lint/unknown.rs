//! Names that mean nothing, and what they may have been meant as.

use kernel::Notation;
use kernel::library::{self, MetaArgument};
use kernel::program::{Goal, PredicateKey, Theory, is_library_module, is_protected};
use kernel::syntax::{Diagnostic, Span};
use kernel::term::{Atom, Term};
use rustc_hash::FxHashSet;

use super::spelling::is_predicate_slip;

/// Each suggestion compares every name, so only so many unknown predicates get one.
const MAX_SUGGESTIONS: usize = 50;

/// A known predicate with a name or arity close to that of an unknown one.
pub fn suggest(theory: &Theory, unknown: PredicateKey) -> Option<PredicateKey> {
    let is_offered = |entry: &&library::Entry| {
        entry.is_documented() && (entry.module != Atom::RULES || theory.notation == Notation::Rules)
    };
    let key = |entry: &library::Entry| PredicateKey {
        module: entry.module,
        name: entry.name,
        arity: entry.arity(),
    };
    let own: Vec<_> =
        theory.predicates().iter().map(|predicate| predicate.key).filter(|key| *key != unknown).collect();
    let listed: Vec<_> =
        library::entries().iter().filter(is_offered).map(key).filter(|key| *key != unknown).collect();
    let named = |keys: &[PredicateKey], name: &str| {
        let same_name = keys.iter().filter(|key| key.name.name() == name);
        same_name.min_by_key(|key| key.arity.abs_diff(unknown.arity)).copied()
    };
    let name = unknown.name.name();
    let misspelt = |keys: &[PredicateKey], slack: u32| {
        let fitting = keys.iter().filter(|key| key.arity.abs_diff(unknown.arity) <= slack);
        let slips = fitting.map(|key| key.name.name()).filter(|other| is_predicate_slip(name, other));
        named(keys, slips.min_by_key(|other| (strsim::osa_distance(name, other), *other))?)
    };
    named(&own, name)
        .or_else(|| misspelt(&own, 0))
        .or_else(|| named(&listed, name))
        .or_else(|| misspelt(&listed, 0))
        .or_else(|| misspelt(&own, 1))
}

/// One warning for each predicate that is called, and neither defined nor in `asserted`.
pub(super) fn calls(theory: &Theory, mut asserted: FxHashSet<PredicateKey>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if theory.flags.iter().any(|(flag, value)| flag.name() == "unknown" && *value == Term::atom("fail")) {
        return warnings;
    }
    for (goal, span) in theory.clauses.iter().chain(&theory.startup).flat_map(|clause| &clause.goal_spans) {
        for key in called_by(theory, goal) {
            let is_known = is_library_module(key.module) || theory.predicate(key).is_some();
            if !is_known && asserted.insert(key) {
                let suggestion = (warnings.len() < MAX_SUGGESTIONS).then(|| suggest(theory, key)).flatten();
                warnings.push(unknown_call(theory, key, *span, suggestion));
            }
        }
    }
    warnings
}

/// The goal's own predicate, and those of its closures.
fn called_by(theory: &Theory, goal: &Term) -> Vec<PredicateKey> {
    let key_of =
        |closure: &Term, extra: usize| match theory.view(&theory.apply(closure, &vec![Term::NIL; extra])?) {
            Goal::Predicate { key, .. } => Some(key).filter(|key| !is_protected(key.name, key.arity)),
            _ => None,
        };
    match theory.view(goal) {
        Goal::Call(closure, extra) => key_of(&closure, extra.len()).into_iter().collect(),
        Goal::Predicate { key, goal } => {
            let roles = theory.meta_arguments(key).unwrap_or_default();
            let closures = roles.iter().zip(goal.args()).filter_map(|(role, closure)| match role {
                MetaArgument::Closure(extra @ 1..) => key_of(closure, usize::from(*extra)),
                MetaArgument::Grammar => key_of(closure, 2),
                _ => None,
            });
            std::iter::once(key).chain(closures).collect()
        }
        _ => Vec::new(),
    }
}

fn unknown_call(
    theory: &Theory,
    key: PredicateKey,
    span: Span,
    suggestion: Option<PredicateKey>,
) -> Diagnostic {
    let (message, help) = theory.explain_unknown(key, suggestion);
    let is_suggested =
        |meant: &PredicateKey| help.as_ref().is_some_and(|it| it.contains(&theory.indicator(*meant)));
    let suggestion = suggestion.filter(is_suggested);
    let warning = Diagnostic { help, ..Diagnostic::warning(message, span) };
    let Some(meant) = suggestion else { return warning };
    let written = span.file.among(&theory.sources).and_then(|source| source.text.get(span.start as usize..));
    if meant.name != key.name && written.is_some_and(|text| text.starts_with(key.name.name())) {
        return warning
            .with_fix(Span { end: span.start + key.name.name().len() as u32, ..span }, meant.name.name());
    }
    warning
}
