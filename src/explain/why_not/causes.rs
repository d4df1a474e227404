//! The reasons at the leaves of an explanation.

use kernel::arithmetic::evaluate;
use kernel::program::rules::may_unify;
use kernel::program::{ClauseKind, PredicateKey};
use kernel::term::Term;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Manner;
use super::findings::Failure;
use super::layout::Layout;
use crate::engine::trace::is_whole;
use crate::explain::goals::first_mismatch;
use crate::explain::trace::{Planner, Role, Rule, Site, Snapshot};
use crate::explain::why::line::NodeKind;
use crate::explain::why::naming::{capitalised, clause_phrase};
use crate::explain::why::shorten::RULES_OUT;
use crate::explain::why::wording::is_row;
use crate::explain::words::{Speaker, counted, series, show_with_names};
use crate::explain::{called, may_match};
use crate::lint;

const MAX_HEADS: usize = 8;

impl Layout<'_> {
    /// What kind of failure it is, and words that read on from its goal.
    pub(super) fn cause(&self, planner: &mut Planner, failure: &Failure) -> (NodeKind, String) {
        let (call, findings) = (&failure.call, &failure.findings);
        let plain = |kind, words: &str| (kind, words.to_owned());
        match call.role {
            _ if failure.unfinished => plain(NodeKind::Goal, "was still being tried"),
            Role::Container if findings.caught.is_some() => {
                let ball = findings.caught.iter().map(|ball| Speaker::new(&self.theory).brief(&ball.term));
                (NodeKind::Goal, format!("fails after catching {}", series(ball)))
            }
            _ if !findings.attempts.is_empty() => plain(NodeKind::Goal, "fails"),
            Role::Builtin if findings.near.len() == 1 => {
                let result = findings.near[0].args().last().unwrap_or(&findings.near[0]);
                (
                    NodeKind::Test,
                    format!("is false: the result is {}", Speaker::new(&self.theory).brief(result)),
                )
            }
            Role::Builtin => (NodeKind::Test, self.falsehood(&call.goal, &call.site, "is false")),
            Role::Constraint => (NodeKind::Constraint, self.falsehood(&call.goal, &call.site, "cannot hold")),
            Role::Labeling => {
                let (decisions, ends) =
                    (counted(findings.decisions, "choice"), counted(findings.dead_ends, "dead end"));
                (
                    NodeKind::Constraint,
                    format!("finds no values that meet every constraint ({decisions}, {ends})"),
                )
            }
            Role::Negation if self.manner == Manner::Absence => {
                (NodeKind::Negation, format!("holds, {RULES_OUT}"))
            }
            Role::Negation => plain(NodeKind::Negation, "holds, but must not"),
            Role::Container => plain(NodeKind::Goal, "fails"),
            Role::Repeated => plain(NodeKind::Goal, "could only follow from itself"),
            Role::Unknown(key) if findings.near.is_empty() => {
                let hint = lint::suggest(&self.theory, key)
                    .map(|it| format!(" (did you mean {}/{}?)", it.name, it.arity));
                let words = format!("is unknown: nothing defines {}/{}", key.name, key.arity);
                (NodeKind::Missing, words + &hint.unwrap_or_default())
            }
            Role::Defined(..) if findings.unconcluded => {
                plain(NodeKind::Missing, "is not concluded: a rule's body holds, but gives other values")
            }
            Role::Defined(..) if !findings.tried.is_empty() => plain(NodeKind::Goal, "fails"),
            Role::Defined(key, _) | Role::Unknown(key) => {
                let rules = planner.rules(key);
                match rules.iter().filter(|rule| rule.clause.kind == ClauseKind::Fact).count() {
                    facts if facts == rules.len() && rules.iter().all(|rule| rule.head.is_ground()) => {
                        let is_row = is_row(&self.theory, &call.goal.term);
                        plain(
                            NodeKind::Missing,
                            if is_row { "matches no row" } else { "is not among the facts" },
                        )
                    }
                    facts if facts == rules.len() => plain(NodeKind::Head, "matches none of its clauses"),
                    0 => plain(NodeKind::Head, "matches the head of no rule"),
                    _ => plain(NodeKind::Missing, "matches no fact, and the head of no rule"),
                }
            }
        }
    }

    /// `verdict`, with the values, the repeated item or the domains that make it so.
    fn falsehood(&self, goal: &Snapshot, site: &Site, verdict: &str) -> String {
        let mut speaker = goal.speaker(&self.theory, self.question, site);
        let bare = called(&self.theory, &goal.term).map_or(goal.term.clone(), |(_, bare)| bare);
        let value = |side: &Term| {
            (side.size() < 1000)
                .then(|| evaluate(self.theory.vocabulary(self.theory.notation), side).ok())?
                .map(Term::from)
        };
        let detail = match bare.parts() {
            Some(("all_different" | "all_distinct", [list])) => {
                let mut seen = FxHashSet::default();
                list.items()
                    .find(|item| !seen.insert(*item))
                    .map(|item| format!("{} occurs twice", speaker.brief(item)))
            }
            Some(("is", [_, expression])) => {
                value(expression).map(|it| format!("the value is {}", speaker.brief(&it)))
            }
            Some(("=" | "unify", [left, right])) if unifiable(left, right) => {
                if is_whole(&bare) && goal.describe_domains(&mut speaker).is_empty() {
                    return "is refused by a waiting goal, such as dif or freeze".to_owned();
                }
                None
            }
            Some(("=" | "unify", [left, right])) if left.is_var() || right.is_var() => {
                Some("no term can contain itself".to_owned())
            }
            Some(("=" | "unify" | "==", [left, right]))
                if value(left).is_some_and(|it| Some(it) == value(right)) =>
            {
                Some("the values are equal, but this compares terms without working them out".to_owned())
            }
            Some(("=" | "unify", [left, right])) => {
                left.items().zip(right.items()).enumerate().find_map(|(index, pair)| {
                    let differs = pair.0.is_ground() && pair.1.is_ground() && pair.0 != pair.1;
                    differs.then(|| format!("the lists differ at item {}", index + 1))
                })
            }
            Some((_, [left, right]))
                if left.size().max(right.size()) > 1 && speaker.relation(&bare).is_some() =>
            {
                value(left).zip(value(right)).map(|(left, right)| match left == right {
                    true => format!("both sides are {}", speaker.brief(&left)),
                    false => format!("the sides are {} and {}", speaker.brief(&left), speaker.brief(&right)),
                })
            }
            _ => None,
        };
        match (detail, goal.describe_domains(&mut speaker)) {
            (Some(detail), _) => format!("{verdict}: {detail}"),
            (None, domains) if !domains.is_empty() => {
                format!("leaves some variable with no value, given {domains}")
            }
            (None, _) if !goal.term.is_ground() && verdict == "is false" => "has no solution".to_owned(),
            (None, _) => verdict.to_owned(),
        }
    }

    /// The deepest dead end of a labeling, and the earlier constraint that gave way.
    pub(super) fn conflict(&mut self, failure: &Failure, depth: usize) {
        if let Some((decision, _)) = &failure.findings.deepest {
            let choice = decision.describe(self.question, &failure.call);
            self.note(depth, format!("The deepest dead end is at choice {}, {choice}.", decision.depth));
        }
        if let Some((site, culprit)) = &failure.findings.culprit {
            let goal = culprit.speaker(&self.theory, self.question, site).brief(&culprit.term);
            let sentence = format!("then {}.", self.falsehood(culprit, site, "cannot hold"));
            self.add(depth, NodeKind::Constraint, goal, sentence, site.span());
        }
    }

    /// Accounts for the clauses that were not tried, and names the nearest facts.
    pub(super) fn other_clauses(
        &mut self,
        planner: &mut Planner,
        failure: &Failure,
        key: PredicateKey,
        depth: usize,
    ) {
        let findings = &failure.findings;
        let predicate = self.theory.predicate(key);
        // A recursion would otherwise report its base case at every level.
        let rules = planner.rules(key);
        let known = !self.listed.insert(key) && !findings.attempts.is_empty();
        if known || predicate.as_ref().is_some_and(|predicate| predicate.bundled) {
            return;
        }
        let Some((_, goal)) = called(&self.theory, &failure.call.goal.term) else { return };
        let sent = |label: usize| &planner.sent[label].0.clause;
        let numbers: FxHashSet<u32> = findings.tried.iter().map(|label| sent(*label).number).collect();
        let cutter = findings
            .attempts
            .iter()
            .find_map(|it| it.context.cut.and(it.context.rule))
            .map(|it| clause_phrase(&self.theory, sent(it)));
        let dynamic = predicate.is_none_or(|predicate| predicate.dynamic);
        let untried = rules.iter().filter(|rule| !dynamic && !numbers.contains(&rule.clause.number));
        let (facts, heads): (Vec<&Rule>, Vec<&Rule>) =
            untried.partition(|rule| rule.clause.kind == ClauseKind::Fact && rule.head.is_ground());
        let blocked =
            |rule: &&&Rule| may_match(&rule.head, &goal) && first_mismatch(&rule.head, &goal).is_none();
        // Beside a clause that does match, a long list of those that do not says nothing.
        let all =
            findings.attempts.is_empty() || (heads.len() <= MAX_HEADS && self.manner != Manner::Absence);
        let heads = heads.iter().filter(|rule| all || blocked(rule));
        let heads: Vec<&&Rule> = heads.chain(facts.iter().filter(blocked)).collect();
        for rule in heads.iter().take(MAX_HEADS) {
            let label = clause_phrase(&self.theory, &rule.clause);
            let sentence = match (first_mismatch(&rule.head, &goal), &cutter) {
                (Some(argument), _) => {
                    let clash =
                        clash(&rule.head, &goal).map_or(String::new(), |(variable, first, second)| {
                            let call = &failure.call;
                            let mut speaker = call.goal.speaker(&self.theory, self.question, &call.site);
                            let name = rule.clause.variables[variable as usize].name;
                            format!(
                                ": {name} cannot be both {} and {}",
                                speaker.text(first, 60),
                                speaker.text(second, 60)
                            )
                        });
                    format!("({label}) does not match in argument {}{clash}.", argument + 1)
                }
                (None, Some(cutter)) => {
                    let sentence = format!("{} is not tried: {cutter} cuts it off.", capitalised(&label));
                    self.add(depth, NodeKind::Head, String::new(), sentence, rule.clause.span);
                    continue;
                }
                (None, None) if !is_whole(&goal) => format!("({label}) does not match."),
                (None, None) => format!("({label}) does not match the constraints on the goal's variables."),
            };
            let head = show_with_names(&self.theory, &rule.head, &rule.clause.variables);
            self.add(depth, NodeKind::Head, head, sentence, rule.clause.span);
        }
        if heads.len() > MAX_HEADS {
            self.note(
                depth,
                format!("Also not tried: {}.", counted(heads.len() - MAX_HEADS, "other clause")),
            );
        }
        // Beside a rule that was tried, no fact is missing.
        if findings.attempts.is_empty() {
            let written = facts.iter().map(|rule| (&rule.head, rule.clause.span));
            let stored = findings.near.iter().map(|fact| (fact, None));
            self.nearest_facts(&goal, &failure.call.site, written.chain(stored), depth);
        }
    }
}

/// If nothing else is amiss, a variable that a head repeats and two parts of the goal that it cannot both be.
fn clash<'g>(head: &Term, goal: &'g Term) -> Option<(u32, &'g Term, &'g Term)> {
    (head.size() < 1000 && may_match(head, goal)).then_some(())?;
    let (mut pending, mut values) = (vec![(head, goal)], FxHashMap::default());
    while let Some((written, given)) = pending.pop() {
        let Term::Var(variable) = written else {
            pending.extend(written.args().iter().zip(given.args()).rev());
            continue;
        };
        let first = *values.entry(*variable).or_insert(given);
        if !unifiable(first, given) {
            return Some((*variable, first, given));
        }
    }
    None
}

/// Whether two terms that may share variables unify, with the occurs check.
fn unifiable(left: &Term, right: &Term) -> bool {
    let pair = |left: &Term, right: &Term| Term::cons(left.clone(), right.clone());
    may_unify(&pair(left, right), &pair(&Term::Var(0), &Term::Var(0)))
}
