//! A term as a clause.

use rustc_hash::FxHashSet;

use super::conjoin;
use super::grammar::Translator;
use crate::atom;
use crate::library::{self, MetaArgument};
use crate::program::names::control_arguments;
use crate::program::{Clause, ClauseKind, Connective};
use crate::syntax::prolog::Places;
use crate::syntax::{Parsed, Span, Variable};
use crate::term::{Atom, Rewrite, Term};

/// The unnumbered clause that a fact, rule or grammar rule stands for, or why there is none.
pub(in crate::program) fn clause_of(parsed: Parsed, places: &Places) -> Result<Clause, String> {
    let mut clause = Clause { kind: ClauseKind::Fact, variables: parsed.variables, ..inert(parsed.span) };
    let body_span = places.argument(&parsed.term, 1);
    match parsed.term.parts() {
        Some((":-", [head, body])) => {
            (clause.head, clause.body) = (head.clone(), body.clone());
            locate_goals(body, body_span, places, &mut clause.goal_spans);
        }
        Some(("-->", [head, body])) => {
            let mut translator = Translator::new(clause.variables.len() as u32, places);
            (clause.head, clause.body) = translator.rule(head, body, body_span)?;
            clause.goal_spans = translator.goal_spans;
            adopt_new_variables(&mut clause);
        }
        Some(("=>", [head, body])) => {
            locate_goals(body, body_span, places, &mut clause.goal_spans);
            (clause.head, clause.body) = single_sided(head, body, clause.variables.len() as u32);
            clause.marks.single_sided = true;
            adopt_new_variables(&mut clause);
        }
        _ => clause.head = parsed.term.clone(),
    }
    if clause.body != Term::TRUE {
        clause.kind = ClauseKind::Backward;
        check_body(&clause.body)?;
        read_dollars_as_cuts(&mut clause);
    }
    Ok(clause)
}

/// The clause that `assertz(Head :- Body)` adds, if the body is a goal.
pub(crate) fn asserted_clause(rule: Term, variables: u32) -> Option<Clause> {
    let parsed = Parsed { term: rule, variables: Variable::wildcards(variables), span: Span::default() };
    clause_of(parsed, &Places::default()).ok()
}

/// A query or directive, which `parsed` has as its one argument.
pub(super) fn goal_clause(kind: ClauseKind, body: Term, parsed: &Parsed, places: &Places) -> Clause {
    let mut goal_spans = Vec::new();
    locate_goals(&body, places.argument(&parsed.term, 0), places, &mut goal_spans);
    Clause { kind, body, variables: parsed.variables.clone(), goal_spans, ..inert(parsed.span) }
}

/// What takes a number and says nothing.
pub(super) fn inert(span: Span) -> Clause {
    Clause {
        number: 0,
        kind: ClauseKind::Directive,
        head: Term::TRUE,
        body: Term::TRUE,
        variables: Vec::new(),
        span: Some(span),
        goal_spans: Vec::new(),
        marks: Default::default(),
    }
}

fn is_connective(goal: &Term) -> bool {
    Connective::of(goal).is_some()
}

pub(super) fn check_body(body: &Term) -> Result<(), String> {
    let mut is_callable = true;
    body.walk(|goal| {
        is_callable &= goal.is_var() || goal.callable().is_some();
        is_connective(goal)
    });
    if is_callable { Ok(()) } else { Err("a number or a string stands where a goal should".to_owned()) }
}

/// In SWI-Prolog the goal `$` is a cut, and a promise that the rest of the clause is deterministic.
fn read_dollars_as_cuts(clause: &mut Clause) {
    let dollar = Term::Atom(atom!("$"));
    if clause.goal_spans.extract_if(.., |(goal, _)| *goal == dollar).count() > 0 {
        let mut cuts: u8 = 0;
        clause.body.walk(|goal| {
            if *goal == dollar {
                clause.marks.cuts_before_dollar.get_or_insert(cuts);
            }
            cuts = cuts.saturating_add((*goal == Term::atom("!")).into());
            matches!(goal.parts(), Some((",", [_, _])))
        });
        clause.body = clause.body.rewrite(|goal| match goal {
            _ if *goal == dollar => Rewrite::Replace(Term::atom("!")),
            _ if is_connective(goal) => Rewrite::Descend,
            _ => Rewrite::Keep,
        });
    }
}

/// Adds the goals of a body in source order, also those that are arguments of builtins.
pub(super) fn locate_goals(body: &Term, span: Option<Span>, places: &Places, found: &mut Vec<(Term, Span)>) {
    let mut pending: Vec<_> = span.map(|span| (body, span, false)).into_iter().collect();
    while let Some((goal, span, is_existential)) = pending.pop() {
        let Some((name, arguments)) = goal.callable() else { continue };
        let arity = arguments.len() as u32;
        let roles = if is_existential && (name.name(), arity) == ("^", 2) {
            &[MetaArgument::Plain, MetaArgument::Existential]
        } else {
            found.extend((!is_connective(goal)).then(|| (goal.clone(), span)));
            let listed = || library::public(name, arity).map(|entry| &entry.arguments[..]);
            control_arguments(name, arity).or_else(listed).unwrap_or_default()
        };
        for (position, (role, argument)) in roles.iter().zip(arguments).enumerate().rev() {
            if matches!(role, MetaArgument::Closure(0) | MetaArgument::Existential) {
                let place = places.argument(goal, position).unwrap_or(span);
                pending.push((argument, place, *role == MetaArgument::Existential));
            }
        }
    }
}

/// `Head, Guard => Body`: the head matches without binding the goal, and the rule commits.
fn single_sided(left: &Term, body: &Term, first_free: u32) -> (Term, Term) {
    let (pattern, guard) = match left.parts() {
        Some((",", [pattern, guard])) => (pattern, guard.clone()),
        _ => (left, Term::TRUE),
    };
    let (mut fresh, mut seen) = (first_free.., FxHashSet::default());
    let (mut pending, mut goals) = (Vec::new(), Vec::new());
    // The pattern is matched a level at a time, so that the cost does not depend on the goal's size.
    let mut open = |part: &Term, pending: &mut Vec<(Term, Term)>| {
        let (name, arguments) = part.callable()?;
        let places: Vec<Term> = fresh.by_ref().take(arguments.len()).map(Term::Var).collect();
        pending.extend(arguments.iter().cloned().zip(places.iter().cloned()).rev());
        Some(Term::compound(name, places))
    };
    let Some(head) = open(pattern, &mut pending) else { return (pattern.clone(), Term::TRUE) };
    while let Some((part, place)) = pending.pop() {
        match &part {
            Term::Var(number) if seen.insert(*number) => goals.push(Term::compound("=", [part, place])),
            Term::Compound(_) => {
                goals.push(Term::compound("nonvar", [place.clone()]));
                goals.extend(open(&part, &mut pending).map(|shape| Term::compound("=", [place, shape])));
            }
            _ => goals.push(Term::compound("==", [place, part])),
        }
    }
    goals.extend([guard, Term::atom("!")]);
    let body = goals.into_iter().rfold(body.clone(), |rest, goal| conjoin(goal, rest));
    (head, body)
}

/// Names the variables that a translation added, and numbers all in order of appearance.
fn adopt_new_variables(clause: &mut Clause) {
    let order = Term::cons(clause.head.clone(), clause.body.clone()).variables();
    let taken: FxHashSet<Atom> = clause.variables.iter().map(|variable| variable.name).collect();
    let mut fresh =
        (0_u32..).map(|count| Atom::new(&format!("S{count}"))).filter(|name| !taken.contains(name));
    let mut numbers = vec![0; order.iter().max().map_or(0, |last| *last as usize + 1)];
    let mut variables = Vec::new();
    for old in order {
        numbers[old as usize] = variables.len() as u32;
        let added = || fresh.next().map(|name| Variable { name, anonymous: false });
        variables.extend(clause.variables.get(old as usize).copied().or_else(added));
    }
    clause.variables = variables;
    let goals = clause.goal_spans.iter_mut().map(|(goal, _)| goal);
    let mut terms: Vec<&mut Term> = [&mut clause.head, &mut clause.body].into_iter().chain(goals).collect();
    // All at once, so that a goal nested in others is renumbered only once.
    let together = Term::list(terms.iter().map(|term| Term::clone(term)));
    let renumbered = together.substitute(|old| Term::Var(numbers.get(old as usize).copied().unwrap_or(0)));
    terms.iter_mut().zip(renumbered.items()).for_each(|(term, new)| **term = new.clone());
}
