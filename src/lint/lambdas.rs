//! A lambda is copied at each call, so a value that it gives to a variable of its clause is lost.

use kernel::program::Clause;
use kernel::syntax::Diagnostic;
use kernel::term::Term;
use rustc_hash::{FxHashMap, FxHashSet};

/// Warns of a variable that first occurs in the body of a lambda, and is used after it.
pub(super) fn lost_binding(clause: &Clause) -> Option<Diagnostic> {
    // For each variable so far, the lambda that has it first, if one does.
    let mut first: FxHashMap<u32, Option<Term>> = FxHashMap::default();
    let mut lost = None;
    for term in [&clause.head, &clause.body].into_iter().filter(|_| !clause.goal_spans.is_empty()) {
        term.walk(|part| {
            if let Term::Var(variable) = part
                && let Some(lambda) = first.entry(*variable).or_default()
            {
                lost.get_or_insert((*variable, lambda.clone()));
            }
            let Some((">>", [parameters, body])) = part.parts().filter(|_| is_lambda(part)) else {
                return !part.is_ground();
            };
            if let Some(("/", [free, _])) = parameters.parts() {
                for variable in free.variables() {
                    first.entry(variable).or_default();
                }
            }
            let own: FxHashSet<u32> = declared(part);
            for variable in body.variables().into_iter().filter(|variable| !own.contains(variable)) {
                first.entry(variable).or_insert_with(|| Some(part.clone()));
            }
            false
        });
    }
    let (variable, lambda) = lost?;
    let name = clause.variables[variable as usize].name;
    let holder = clause.goal_spans.iter().find(|(goal, _)| goal.args().contains(&lambda));
    let message = format!("a lambda is copied at each call, so its {name} is not the {name} after it");
    let warning = Diagnostic::warning(message, holder.map(|(_, span)| *span).or(clause.span));
    Some(warning.with_help(format!("to share it, write {name}/[...]>>Goal")))
}

fn is_lambda(term: &Term) -> bool {
    let Some((">>", [parameters, _])) = term.parts() else { return false };
    let list = if let Some(("/", [_, list])) = parameters.parts() { list } else { parameters };
    list.is_nil() || list.as_cons().is_some()
}

/// The parameters of a lambda and of those within it.
fn declared(lambda: &Term) -> FxHashSet<u32> {
    let mut found = FxHashSet::default();
    lambda.walk(|part| {
        if is_lambda(part) {
            found.extend(part.args()[0].variables());
        }
        !part.is_ground()
    });
    found
}
