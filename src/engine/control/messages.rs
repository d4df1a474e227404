//! An uncaught ball, in words.

use kernel::program::{Clause, PredicateKey, Theory};
use kernel::syntax::{Diagnostic, Span};
use kernel::term::{Atom, Term};

use crate::lint;

/// `goal` is the program's goal that raised it, as it stands in `clause`.
pub fn uncaught(theory: &Theory, ball: &Term, goal: Option<&Term>, clause: Option<&Clause>) -> Diagnostic {
    let span = clause.and_then(|clause| span_of(goal, clause));
    let Some(("error", [formal, context])) = ball.parts() else {
        return Diagnostic::error(format!("{} was thrown and not caught", theory.show(ball)), span);
    };
    if let Some(("function", [function, Term::Str(fault)])) = context.parts() {
        return Diagnostic::error(format!("in the function {}: {fault}", indicator(theory, function)), span);
    }
    let (message, help) = explain(theory, formal, context);
    let culprit =
        goal.and_then(Term::callable).filter(|_| !matches!(formal.parts(), Some(("existence_error", _))));
    let message = match culprit.map(|(name, arguments)| (name.name(), arguments.len())) {
        Some((name, arity)) if !matches!(name, "throw" | "true" | ":") => {
            format!("{name}/{arity}: {message}")
        }
        _ => message,
    };
    Diagnostic { help, ..Diagnostic::error(message, span) }
}

/// The place of a goal of the clause, or else of the clause.
pub fn span_of(goal: Option<&Term>, clause: &Clause) -> Option<Span> {
    let own = clause.goal_spans.iter().find(|(written, _)| Some(written) == goal);
    own.map(|(_, span)| *span).or(clause.span)
}

fn explain(theory: &Theory, formal: &Term, context: &Term) -> (String, Option<String>) {
    let show = |term: &Term| theory.show(term);
    let words = |term: &Term| match term.as_atom().map(Atom::name) {
        Some("source_sink") => "file".to_owned(),
        Some(name) => name.replace('_', " "),
        None => show(term),
    };
    let said = match context.parts() {
        Some(("context", [_, Term::Atom(text)])) => Some(text.name().to_owned()),
        Some(("context", [_, Term::Str(text)])) => Some(text.to_string()),
        _ => None,
    };
    let message = match formal.parts().unwrap_or_default() {
        ("instantiation_error", []) => match context.parts() {
            Some(("unbound_in_negation", [name])) => {
                let name = name.as_atom().filter(|name| *name != Atom::NIL).map_or("a variable", Atom::name);
                let help = "bind it in an earlier goal, or write _ to mean any value";
                return (format!("{name} is still unbound inside a negation"), Some(help.to_owned()));
            }
            Some(("context", [culprit, _])) if needs_domains(culprit) => {
                let help = "give each variable a finite domain with in/2 or ins/2 first";
                return ("a variable is unbound or has no finite domain".to_owned(), Some(help.to_owned()));
            }
            _ => "a variable is unbound where a value is needed".to_owned(),
        },
        ("uninstantiation_error", [found]) => format!("expected an unbound variable, found {}", show(found)),
        ("type_error", [kind, found]) if kind.parts() == Some(("evaluable", &[])) => {
            format!("{} is not a number or an arithmetic function", indicator(theory, found))
        }
        ("type_error", [kind, found]) => {
            format!("expected {}, found {}", expected(&words(kind)), show(found))
        }
        ("domain_error", [domain, found]) => match words(domain).as_str() {
            "not less than zero" => format!("expected a number that is not negative, found {}", show(found)),
            "clpb expr" => format!("expected a Boolean formula, found {}", show(found)),
            "clpb variable" => format!("expected a variable, 0 or 1, found {}", show(found)),
            "timezone" => format!("expected 'UTC', local or an offset in seconds, found {}", show(found)),
            "clpfd expression" => format!("expected an integer expression, found {}", show(found)),
            "clpfd reifiable expression" => format!("expected a constraint, 0 or 1, found {}", show(found)),
            "clpfd domain" => format!("expected a domain such as 1..9, found {}", show(found)),
            "labeling option" => {
                let known = "the options are leftmost, ff, ffc, min, max, auto, up, down, step, enum, bisect, min(Expr) and max(Expr)";
                return (format!("unknown labeling option {}", show(found)), Some(known.to_owned()));
            }
            domain => format!("{} is outside the domain: {domain}", show(found)),
        },
        ("existence_error", [_, missing])
            if predicate_key(missing).is_some_and(|key| (key.name.name(), key.arity) == (".", 2)) =>
        {
            return (
                "a list is not a goal".to_owned(),
                Some("to read a file of clauses, call consult/1".to_owned()),
            );
        }
        ("existence_error", [kind, missing]) if kind.parts() == Some(("procedure", &[])) => {
            let unknown = format!("unknown predicate {}", indicator(theory, missing));
            let Some(key) = predicate_key(missing) else { return (unknown, None) };
            let similar = lint::suggest(theory, key)
                .filter(|near| (near.name, near.arity) != (key.name, key.arity) || key.module != Atom::USER);
            return theory.explain_unknown(key, similar);
        }
        ("existence_error", [kind, goal]) if kind.parts() == Some(("matching_rule", &[])) => {
            let help = "to have such a goal fail, end the predicate with a rule that matches anything, and has the body `fail`";
            return (format!("no rule matches {}", show(goal)), Some(help.to_owned()));
        }
        ("determinism_error", [culprit, _, outcome, _]) => {
            let fault = if outcome.parts() == Some(("fail", &[])) { "failed" } else { "left a choice" };
            format!("{} is declared to be deterministic, but {fault}", indicator(theory, culprit))
        }
        ("occurs_check", [_, _]) => {
            let pair = show(&Term::compound("=", formal.args().iter().cloned()));
            format!("{pair} would make a cyclic term")
        }
        ("undecided_error", [constraints]) => {
            let message =
                format!("a solution that is negated or collected still depends on {}", show(constraints));
            return (message, Some("give these variables finite domains, and label them".to_owned()));
        }
        ("tabling_error", [cause, goal]) => return tabling_error(&words(cause), &show(goal)),
        ("existence_error", [reset @ Term::Compound(_), ball]) => {
            format!("no {} is waiting for shift({})", indicator(theory, reset), show(ball))
        }
        ("existence_error", [kind, missing, ..]) => format!("there is no {} {}", words(kind), show(missing)),
        ("permission_error", [_, kind, stream]) if *kind == Term::atom("past_end_of_stream") => {
            let help = "stop reading at `end_of_file`, or at -1 for a code".to_owned();
            return (
                format!("the input {} has ended, and is still being read", theory.show(stream)),
                Some(help),
            );
        }
        ("permission_error", [action, kind, culprit]) => {
            let is_static = kind.parts() == Some(("static_procedure", &[]));
            let help =
                is_static.then(|| "only a predicate declared with `:- dynamic` can be changed".to_owned());
            let message =
                format!("no permission to {} {} {}", words(action), words(kind), indicator(theory, culprit));
            return (message, said.or(help));
        }
        ("evaluation_error", [cause]) => match words(cause).as_str() {
            "zero divisor" => "division by zero".to_owned(),
            "undefined" => "the result is not defined".to_owned(),
            cause => format!("arithmetic fails with {cause}"),
        },
        ("representation_error", [limit]) => format!("past a limit of representation: {}", words(limit)),
        ("resource_error", [resource]) => format!("past a resource limit: {}", words(resource)),
        ("syntax_error", [cause]) => format!("syntax error: {}", words(cause)),
        ("format", [Term::Atom(cause), ..]) => cause.name().to_owned(),
        ("assertion_failed", [goal]) => format!("the assertion {} does not hold", show(goal)),
        _ => format!("error: {}", show(formal)),
    };
    (message, said)
}

fn tabling_error(cause: &str, goal: &str) -> (String, Option<String>) {
    let (fault, help) = match cause {
        "sum" => {
            ("depends on its own sum", "table the items without a mode, and add them up with aggregate_all/3")
        }
        "cut" => (
            "is followed by a cut, but its answers come only after what the cut should remove has been tried",
            "remove the cut, or put it before the recursive call",
        ),
        "undecided" => (
            "has a solution that is undefined or still constrained, so it cannot be ranked",
            "label the solution first, or table the predicate without modes",
        ),
        _ => (
            "depends on itself through a negation, a condition, a collection or a woken goal",
            "its answers are not all known there; write a negation as tnot/1, or move it out of the recursion",
        ),
    };
    (format!("the tabled goal {goal} {fault}"), Some(help.to_owned()))
}

fn needs_domains(indicator: &Term) -> bool {
    predicate_key(indicator)
        .is_some_and(|key| matches!(key.name.name(), "label" | "labeling" | "indomain" | "cumulative"))
}

fn expected(kind: &str) -> String {
    match kind {
        "callable" | "atomic" | "compound" => {
            format!("{} {kind} term", if kind == "atomic" { "an" } else { "a" })
        }
        _ if kind.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {kind}"),
        _ => format!("a {kind}"),
    }
}

/// `Name/Arity` in either notation; any other term as it is.
fn indicator(theory: &Theory, term: &Term) -> String {
    predicate_key(term).map_or_else(|| theory.show(term), |key| theory.indicator(key))
}

fn predicate_key(indicator: &Term) -> Option<PredicateKey> {
    let (module, indicator) = match indicator.parts()? {
        (":", [module, inner]) => (module.as_atom()?, inner),
        _ => (Atom::USER, indicator),
    };
    let ("/", [name, arity]) = indicator.parts()? else { return None };
    Some(PredicateKey { module, name: name.as_atom()?, arity: arity.as_int()?.try_into().ok()? })
}
