//! The recursion, if any, that took a run to its limit.
//!
//! Whether a recursion ends cannot be decided, so one is named only on evidence: a call that repeats one above
//! it, arguments that move away from every end, or clauses that all recurse. A large search has none of these.

mod course;

use std::rc::Rc;

use kernel::Notation;
use kernel::program::{Clause, ClauseKind, Goal, Predicate, PredicateKey, Theory};
use kernel::sorting::SharedSort;
use kernel::syntax::{self, Span};
use kernel::term::Term;
use rustc_hash::FxHashMap;

use super::goals::goals_of;
use super::words::Speaker;
use super::{called, conclusions, may_match};
use crate::engine::{Call, Sighting};
use crate::session::{Diagnostic, Limit, Session};
use course::{Course, Trend, course};

/// So many frames that wait for one goal are what has filled the memory.
const DEEP: usize = 2000;
/// How many of the latest derived facts must be a rule's own for it to be named.
const LATEST_FACTS: usize = 100;
const GOAL_BYTES: usize = 80;

/// For a session that `limit` has just ended.
pub fn runaway(session: &Session, limit: Limit) -> Option<Diagnostic> {
    let question = session.question();
    let theory = &*question.theory;
    let of_search = session.sighting().and_then(|sighting| in_search(theory, sighting, limit));
    let found = of_search.or_else(|| in_forward_rules(theory, &session.underway_facts(LATEST_FACTS)))?;
    Some(question.locate(found))
}

fn in_search(theory: &Theory, sighting: &Sighting, limit: Limit) -> Option<syntax::Diagnostic> {
    let mut series: FxHashMap<PredicateKey, Vec<&Call>> = FxHashMap::default();
    for call in &sighting.calls {
        series.entry(call.key).or_default().push(call);
    }
    // The program's own predicates come first, and of those the outermost.
    let mut recursions: Vec<(Rc<Predicate>, Vec<&Call>)> = (sighting.calls.iter())
        .filter_map(|call| Some((theory.predicate(call.key)?, series.remove(&call.key)?)))
        .collect();
    recursions.shared_sort_by_key(|(predicate, _)| predicate.bundled);
    let mut may_end = false;
    for (predicate, calls) in &recursions {
        match course(theory, predicate, calls) {
            Some(Course::Repeats) if predicate.bundled => return endless_library_call(theory, calls[0]),
            _ if predicate.bundled => {}
            Some(Course::MayEnd) => may_end = true,
            Some(course) => {
                return Some(Recursion::new(theory, predicate, calls, &sighting.calls).describe(course));
            }
            None => {}
        }
    }
    let waiting = sighting.waiting.as_ref().filter(|(_, frames)| *frames >= DEEP).map(|(goal, _)| goal);
    let running = sighting.place.iter().chain(waiting).filter_map(|goal| predicate_of(theory, &goal.clause));
    let probed = recursions.iter().filter(|(_, calls)| calls.len() > 1).map(|(it, _)| it.clone());
    if let Some(found) = running.chain(probed).find_map(|predicate| without_base_case(theory, &predicate)) {
        return Some(found);
    }
    let goal = waiting.filter(|_| !may_end && matches!(limit, Limit::Memory(_)))?;
    let name = theory.indicator(predicate_of(theory, &goal.clause)?.key);
    let message = format!("the memory ran out deep inside the recursion of {name}");
    Some(
        syntax::Diagnostic::warning(message, goal.span)
            .with_help("check that each call comes nearer to a base case"),
    )
}

struct Recursion<'a> {
    theory: &'a Theory,
    predicate: &'a Predicate,
    latest: &'a Call,
    /// The program's other predicates that it passes through.
    through: Vec<PredicateKey>,
    /// The goal by which it leaves the predicate, to come back.
    site: Option<(Rc<Clause>, Span)>,
}

impl<'a> Recursion<'a> {
    fn new(theory: &'a Theory, predicate: &'a Predicate, own: &[&'a Call], all: &'a [Call]) -> Recursion<'a> {
        let is_own = |call: &&Call| theory.predicate(call.key).is_some_and(|it| !it.bundled);
        let mut round = all.iter().filter(is_own).skip_while(|call| !std::ptr::eq(*call, own[1])).skip(1);
        let next = round.next().unwrap_or(own[2]);
        let others = std::iter::once(next).chain(round).map(|call| call.key);
        let through = others.take_while(|key| *key != predicate.key).collect();
        let mut sites = Vec::new();
        for clause in predicate.clauses.iter().filter(|clause| may_match(&clause.head, &goal_of(own[1]))) {
            let is_next = |goal: &Term| {
                called(theory, goal)
                    .is_some_and(|(key, goal)| key == next.key && may_match(&goal, &goal_of(next)))
            };
            sites.extend(
                clause
                    .goal_spans
                    .iter()
                    .filter(|(goal, _)| is_next(goal))
                    .map(|(_, span)| (clause.clone(), *span)),
            );
        }
        // A goal that nothing waits for is the last of its clause.
        let is_last = |(clause, span): &&(Rc<Clause>, Span)| {
            clause.goal_spans.iter().all(|(_, other)| other.start <= span.start)
        };
        let awaited = sites.iter().find(|(_, span)| Some(*span) == next.awaited_at);
        let site = awaited.or_else(|| sites.iter().find(is_last)).or(sites.first()).cloned();
        Recursion { theory, predicate, latest: own[own.len() - 1], through, site }
    }

    fn describe(&self, course: Course) -> syntax::Diagnostic {
        let theory = self.theory;
        let name = theory.indicator(self.predicate.key);
        let way =
            self.through.first().map_or(String::new(), |key| format!(" through {}", theory.indicator(*key)));
        let first_clause = self.predicate.clauses.first().and_then(|clause| clause.span);
        let span = self.site.as_ref().map(|(_, span)| *span).or(first_clause);
        let goal = Speaker::new(theory).text(&goal_of(self.latest), GOAL_BYTES);
        if let Course::Strays(position, trend) = course {
            let how = match trend {
                Trend::Rises => "keeps rising",
                Trend::Falls => "keeps falling",
                Trend::Grows | Trend::Steady => "keeps growing",
            };
            let message = format!("{name} keeps calling itself{way}, and argument {} {how}", position + 1);
            return syntax::Diagnostic::warning(message, span).with_help(
                "add a base case or a test that stops it, or check that the one it has can be reached",
            );
        }
        let is_left = self.site.as_ref().is_some_and(|(clause, span)| {
            clause.goal_spans.len() > 1
                && clause.goal_spans.iter().all(|(_, other)| other.start >= span.start)
        });
        let kind = if is_left { " (left recursion)" } else { "" };
        let message = format!("{name} keeps calling itself{way} with the same goal, `{goal}`{kind}");
        let warning = syntax::Diagnostic::warning(message, span);
        let reorder = match is_left {
            true => "put a goal that makes progress before the recursive one",
            false => "make each call come nearer to a base case",
        };
        match (theory.notation, first_clause) {
            _ if !self.has_finitely_many_answers() => warning.with_help(reorder),
            (Notation::Prolog, Some(first)) if !self.predicate.dynamic => {
                let mut directive = ":- table ".to_owned();
                syntax::prolog::write_atom(&mut directive, self.predicate.key.name.name());
                directive += &format!("/{}.", self.predicate.key.arity);
                warning
                    .with_help(format!(
                        "declare `{directive}` to have each goal solved only once, or {reorder}"
                    ))
                    .with_fix(Span { end: first.start, ..first }, directive + "\n")
            }
            (Notation::Rules, _) => warning.with_help(format!(
                "state it with `implies`, which derives each fact only once, or {reorder}"
            )),
            _ => warning.with_help(reorder),
        }
    }

    /// Whether a table would fill up and end the search. It does not help a recursion that builds ever new
    /// values from no input, or one that passes through a cut or a negation.
    fn has_finitely_many_answers(&self) -> bool {
        let theory = self.theory;
        let has_input =
            self.latest.arguments.iter().any(|it| matches!(it.sketch.parts(), Some((".", [_, _]))));
        let others = self.through.iter().filter_map(|key| theory.predicate(*key)).collect::<Vec<_>>();
        let clauses = self.predicate.clauses.iter().chain(others.iter().flat_map(|it| &it.clauses));
        let mut rules = clauses.filter(|clause| clause.kind != ClauseKind::Fact);
        let prunes = |goal: &Term| matches!(theory.view(goal), Goal::Cut | Goal::Not { .. } | Goal::Once(_));
        self.predicate.key.arity > 0
            && rules.all(|rule| {
                !goals_of(theory, &rule.body).iter().any(prunes)
                    && (has_input || !builds_values(theory, rule))
            })
    }
}

fn goal_of(call: &Call) -> Term {
    Term::compound(call.key.name, call.arguments.iter().map(|argument| argument.sketch.clone()))
}

fn endless_library_call(theory: &Theory, call: &Call) -> Option<syntax::Diagnostic> {
    let entry = kernel::library::entry(call.key.module, call.key.name, call.key.arity);
    entry.filter(|entry| entry.is_documented())?;
    let goal = Speaker::new(theory).text(&goal_of(call), GOAL_BYTES);
    let message =
        format!("{} has no end of solutions when it is called as `{goal}`", theory.indicator(call.key));
    Some(
        syntax::Diagnostic::warning(message, call.awaited_at)
            .with_help("give its list a value or a length first"),
    )
}

fn without_base_case(theory: &Theory, predicate: &Predicate) -> Option<syntax::Diagnostic> {
    let is_own = |goal: &Term| called(theory, goal).is_some_and(|(key, _)| key == predicate.key);
    let recurses = |clause: &Rc<Clause>| theory.conjuncts(&clause.body).iter().any(is_own);
    if predicate.bundled || predicate.dynamic || predicate.derived || !predicate.clauses.iter().all(recurses)
    {
        return None;
    }
    let clause = predicate.clauses.first()?;
    let span = clause.goal_spans.iter().find(|(goal, _)| is_own(goal)).map(|(_, span)| *span);
    let message =
        format!("{} calls itself in every clause, so it can never succeed", theory.indicator(predicate.key));
    Some(
        syntax::Diagnostic::warning(message, span.or(clause.span))
            .with_help("add a base case: a clause that does not recurse"),
    )
}

/// A rule that makes new values from its own conclusions, and compares none of them with a bound.
fn in_forward_rules(theory: &Theory, latest: &[Term]) -> Option<syntax::Diagnostic> {
    let key_of = |goal: &Term| called(theory, goal).map(|(key, _)| key);
    let fact = latest.last().filter(|_| latest.len() == LATEST_FACTS)?;
    let key = key_of(fact)?;
    let rule = theory.strata.iter().flatten().find(|rule| {
        let goals = goals_of(theory, &rule.body);
        let is_test = |key: PredicateKey| matches!(key.name.name(), "lt" | "le" | "gt" | "ge" | "ne");
        conclusions(theory, rule).iter().any(|head| key_of(head) == Some(key))
            && goals.iter().any(|goal| key_of(goal) == Some(key))
            && !goals.iter().filter_map(key_of).any(is_test)
            && builds_values(theory, rule)
    })?;
    let (name, fact) = (theory.indicator(key), Speaker::new(theory).text(fact, GOAL_BYTES));
    let message =
        format!("this rule keeps deriving new facts of {name} from its own: it had reached `{fact}`");
    Some(
        syntax::Diagnostic::warning(message, rule.span)
            .with_help("add a comparison that bounds the new values"),
    )
}

fn predicate_of(theory: &Theory, clause: &Clause) -> Option<Rc<Predicate>> {
    let has_it = |predicate: &Rc<Predicate>| {
        predicate.clauses.binary_search_by_key(&clause.number, |it| it.number).is_ok()
    };
    theory.predicates().into_iter().find(has_it)
}

fn builds_values(theory: &Theory, rule: &Clause) -> bool {
    let is_built = |argument: &Term| matches!(argument, Term::Compound(_)) && !argument.is_ground();
    let builds = |goal: &Term| {
        called(theory, goal).is_some_and(|(key, goal)| {
            computes(key) || (key.name.name() == "=" && goal.args().iter().any(is_built))
        })
    };
    conclusions(theory, rule).iter().any(|head| head.args().iter().any(is_built))
        || goals_of(theory, &rule.body).iter().any(builds)
}

fn computes(key: PredicateKey) -> bool {
    matches!(key.name.name(), "is" | "succ" | "plus" | "#=" | "append" | "atom_concat" | "string_concat")
}

fn has_only_facts(predicate: &Predicate) -> bool {
    predicate.clauses.iter().all(|clause| clause.kind == ClauseKind::Fact)
}
