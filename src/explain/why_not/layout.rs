//! Lays a tree of failures out as lines, of bounded number.

use std::fmt::Write;
use std::rc::Rc;

use kernel::program::{PredicateKey, Theory};
use kernel::syntax::{Parsed, Span};
use kernel::term::Term;
use rustc_hash::FxHashSet;

use super::attempts::is_denial;
use super::findings::{Attempt, Failure, Findings};
use super::{Failing, Finding, Manner, NearMisses, Outcome, Scene};
use crate::explain::called;
use crate::explain::trace::{Call, Planner, Role, Snapshot};
use crate::explain::why::inquiry::{Inquiry, Reply};
use crate::explain::why::line::{Line, NodeKind};
use crate::explain::why::naming::{clause_phrase, is_private};
use crate::explain::why::opening::Opening;
use crate::explain::why::steps::negated;
use crate::explain::why::wording::{gloss, goal_text};
use crate::explain::words::{Speaker, counted, limit_phrase, show_with_names};
use crate::session::{Diagnostic, Error, Step};

const MAX_NODES: usize = 300;
/// Of a long chain of failures, this many at each end are shown.
const CHAIN_END: usize = 5;

pub struct Layout<'a> {
    pub(super) inquiry: &'a Inquiry,
    pub(super) theory: Rc<Theory>,
    pub(super) failing: &'a Failing,
    pub(super) question: &'a Parsed,
    pub(super) manner: Manner,
    pub(super) near_misses: NearMisses,
    pub(super) lines: Vec<Line>,
    /// The predicates whose clauses have been listed in full once.
    pub(super) listed: FxHashSet<PredicateKey>,
}

/// What is left to lay out, at which depth, and how many failures lie above it.
enum Task<'a> {
    Failure(&'a Failure, usize, usize),
    /// With the failure that it is part of.
    Attempt(&'a Attempt, Option<&'a Failure>, usize, usize),
    Line(Box<Line>),
}

impl<'a> Layout<'a> {
    pub fn new(
        inquiry: &'a Inquiry,
        failing: &'a Failing,
        manner: Manner,
        near_misses: NearMisses,
    ) -> Layout<'a> {
        let (theory, question) = (inquiry.theory.clone(), &failing.goal);
        let (lines, listed) = Default::default();
        Layout { inquiry, theory, failing, question, manner, near_misses, lines, listed }
    }

    pub fn question_text(&self) -> String {
        show_with_names(&self.theory, &self.question.term, &self.question.variables)
    }

    pub(super) fn add(
        &mut self,
        depth: usize,
        kind: NodeKind,
        goal: String,
        sentence: String,
        span: Option<Span>,
    ) {
        self.lines.push(Line::new(depth, kind, goal, sentence, span));
    }

    pub(super) fn note(&mut self, depth: usize, sentence: String) {
        self.lines.push(Line::note(depth, sentence));
    }

    pub(super) fn goal_text(&self, call: &Call, goal: &Snapshot) -> String {
        goal_text(&mut goal.speaker(&self.theory, self.question, &call.site), &goal.term, call.site.span())
    }

    /// The goal of a failure; of a negation, the goal inside it.
    fn subject(&self, Failure { call, unfinished, .. }: &Failure) -> String {
        let inner = negated(&self.theory, &call.goal.term)
            .filter(|_| matches!(call.role, Role::Negation) && !unfinished);
        let mut speaker = call.goal.speaker(&self.theory, self.question, &call.site);
        goal_text(&mut speaker, inner.as_ref().unwrap_or(&call.goal.term), call.site.span())
    }

    /// The test as the rule has it, if that says more than its values do.
    pub(super) fn gloss(&self, call: &Call) -> String {
        let written =
            call.site.written().filter(|(_, written)| crate::explain::may_match(written, &call.goal.term));
        written.map_or(String::new(), |(clause, written)| gloss(&self.theory, written, &clause.variables))
    }

    /// `conditions` are what the answer still depends on.
    pub fn holds(self, instance: &Term, conditions: &[Term]) -> Finding {
        let answer = Speaker::new(&self.theory).brief(instance);
        let summary = if conditions.contains(&Term::atom("undefined")) {
            format!(
                "`{answer}` does not fail, but it is undefined: the rules make it neither true nor false."
            )
        } else if !conditions.is_empty() {
            format!("`{answer}` does not fail, but it depends on constraints that are still undecided.")
        } else if self.question.term.is_ground() {
            format!("`{answer}` holds, so there is no failure to explain.")
        } else {
            format!("`{}` holds, for example as `{answer}`.", self.question_text())
        };
        let finding = self.finish(Outcome::Holds, summary, Some(Scene::Answer(instance.clone())));
        Finding { is_conditional: !conditions.is_empty(), ..finding }
    }

    /// For a goal that was not traced.
    pub fn unstarted(self, reply: Reply) -> Finding {
        let when = match reply {
            Reply::Ended(Err(Error::Limit(limit))) => format!("at {}", limit_phrase(limit)),
            Reply::Ended(ending) => return self.interrupted(&ending),
            _ if self.inquiry.pace.is_hurried() => "when time ran out".to_owned(),
            _ => "while the program was starting".to_owned(),
        };
        let summary =
            format!("`{}` has no answer so far. The search was cut off {when}.", self.question_text());
        self.finish(Outcome::CutOff, summary, None)
    }

    pub fn interrupted(self, ending: &Result<Step, Error>) -> Finding {
        let goal = self.question_text();
        match ending {
            Err(Error::Uncaught { term, diagnostic }) => {
                let summary =
                    format!("`{goal}` raises an error: {}.", diagnostic.message.trim_end_matches('.'));
                self.error(summary, Some((term.clone(), diagnostic)))
            }
            Ok(Step::Halted(_)) => self.error(format!("The program halts before `{goal}` ends."), None),
            _ => self.error(format!("The rules lead to a contradiction, so `{goal}` is never asked."), None),
        }
    }

    fn error(mut self, summary: String, thrown: Option<(String, &Diagnostic)>) -> Finding {
        if let Some((ball, diagnostic)) = thrown {
            let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
            let span = diagnostic.location.as_ref().map(|location| location.span);
            self.add(0, NodeKind::Error, ball, format!("is thrown{help}."), span);
        }
        self.finish(Outcome::Error, summary, None)
    }

    pub fn fails(
        mut self,
        planner: &mut Planner,
        root: &Findings,
        outcome: Outcome,
        cut_off: Option<String>,
    ) -> Finding {
        let mut summary = match outcome {
            Outcome::Fails => format!("`{}` has no answer.", self.question_text()),
            _ => format!("`{}` has no answer so far.", self.question_text()),
        };
        summary.extend(cut_off.iter().map(|sentence| format!(" {sentence}")));
        let chain: Vec<&Failure> = root.best().into_iter().flat_map(|best| best.failure.furthest()).collect();
        self.name_the_cause(planner, &chain, &mut summary);
        self.lay_out(planner, root);
        if self.manner != Manner::Question && cut_off.is_some() {
            let depth = usize::from(self.lines.first().is_some_and(|line| !line.node.goal.is_empty()));
            self.note(depth, "The search for its reasons was cut off, so some are missing.".to_owned());
        }
        let scene = self.scene(&chain);
        self.finish(outcome, summary, scene)
    }

    fn name_the_cause(&mut self, planner: &mut Planner, chain: &[&Failure], summary: &mut String) {
        if chain.last().is_none_or(|cause| cause.unfinished) {
            return;
        }
        let is_asked = |failure: &Failure| failure.call.goal.term.renumbered().0 == self.question.term;
        if let [.., denied, _] = chain
            && let Some(attempt) = denied.findings.best().filter(|attempt| is_denial(attempt))
            && let Some(label) = attempt.context.rule
        {
            let rule = clause_phrase(&self.theory, &planner.sent[label].0.clause);
            let subject =
                if is_asked(denied) { "It".to_owned() } else { format!("`{}`", self.subject(denied)) };
            let _ = write!(summary, " {subject} is denied by {rule}.");
        } else if let Some(cause) = chain.iter().rfind(|it| !is_private(&self.theory, &it.call.goal.term)) {
            let is_asked = is_asked(cause) && !matches!(cause.call.role, Role::Negation);
            let (goal, (_, reason)) = (self.subject(cause), self.cause(planner, cause));
            let _ = if is_asked {
                write!(summary, " It {reason}.")
            } else {
                write!(summary, " The furthest attempt stops at `{goal}`, which {reason}.")
            };
        }
    }

    fn lay_out(&mut self, planner: &mut Planner, root: &Findings) {
        let mut tasks: Vec<Task> =
            root.attempts.iter().rev().map(|it| Task::Attempt(it, None, 0, 0)).collect();
        let mut seen = FxHashSet::default();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Line(line) => self.lines.push(*line),
                Task::Failure(_, depth, _) | Task::Attempt(_, _, depth, _)
                    if self.lines.len() >= MAX_NODES =>
                {
                    return self.note(depth, "The other attempts are left out.".to_owned());
                }
                Task::Attempt(attempt, owner, depth, level) => {
                    let depth = self.attempt(planner, attempt, owner, depth);
                    let siblings = &owner.map_or(root, |owner| &owner.findings).attempts;
                    let later = self.later_conditions(attempt, siblings, owner, depth);
                    tasks.extend(later.map(|line| Task::Line(Box::new(line))));
                    if !is_denial(attempt) {
                        tasks.push(Task::Failure(&attempt.failure, depth, level));
                    }
                }
                Task::Failure(failure, depth, level)
                    if level == CHAIN_END && failure.height > 2 * CHAIN_END =>
                {
                    let skipped = failure.height + 1 - CHAIN_END;
                    self.note(depth, format!("{} further down:", counted(skipped, "call")));
                    tasks.extend(
                        failure.furthest().nth(skipped).map(|it| Task::Failure(it, depth, level + 1)),
                    );
                }
                Task::Failure(failure, depth, _) if !seen.insert(std::ptr::from_ref(failure)) => {
                    let goal = self.goal_text(&failure.call, &failure.call.goal);
                    self.add(depth, NodeKind::Goal, goal, "fails, as above.".to_owned(), None);
                }
                Task::Failure(failure, mut depth, level) => {
                    if !self.is_plumbing(failure) {
                        let own = self.lines.len();
                        self.failure(planner, failure, depth);
                        // The clauses that were not tried come after those that were.
                        tasks
                            .extend(self.lines.drain(own + 1..).rev().map(|line| Task::Line(Box::new(line))));
                        depth += 1;
                        tasks.extend(self.other_cases(failure, depth).map(|line| Task::Line(Box::new(line))));
                    }
                    let attempts = failure.findings.attempts.iter().rev();
                    tasks.extend(attempts.map(|it| Task::Attempt(it, Some(failure), depth, level + 1)));
                }
            }
        }
    }

    /// A helper of the library, or a `call` that the line under it would only repeat.
    fn is_plumbing(&self, failure: &Failure) -> bool {
        let goal = &failure.call.goal.term;
        let is_call = matches!(self.theory.view(goal), kernel::program::Goal::Call(..));
        is_private(&self.theory, goal) || (is_call && !failure.findings.attempts.is_empty())
    }

    fn failure(&mut self, planner: &mut Planner, failure: &Failure, depth: usize) {
        let call = &failure.call;
        let (kind, sentence) = self.cause(planner, failure);
        let sentence =
            format!("{sentence}{}.", if kind == NodeKind::Test { self.gloss(call) } else { String::new() });
        let line = Line::new(depth, kind, self.subject(failure), sentence, call.site.span());
        let opening = self.opening(failure).filter(|it| !failure.unfinished && self.can_be_asked(&it.goal()));
        let is_opened = opening.is_some();
        self.lines.push(Line { opening, ..line });
        match call.role {
            _ if failure.unfinished => {}
            Role::Defined(key, _) | Role::Unknown(key) => {
                self.other_clauses(planner, failure, key, depth + 1)
            }
            Role::Negation if !is_opened => self.witness(failure, depth + 1),
            Role::Labeling | Role::Constraint => self.conflict(failure, depth + 1),
            _ => {}
        }
    }

    fn opening(&self, Failure { call, findings, .. }: &Failure) -> Option<Opening> {
        let within = call.site.clause.clone();
        match (&call.role, &findings.near[..]) {
            (Role::Negation, _) => {
                Some(Opening::Blockers { goal: negated(&self.theory, &call.goal.term)?, within })
            }
            // The collection with the result that it does have.
            (Role::Builtin, [actual]) if self.is_collection(actual) => {
                Some(Opening::Collection { goal: actual.clone(), within })
            }
            _ => None,
        }
    }

    /// The trace of a `forall` has only its first counterexample.
    fn other_cases(&self, failure: &Failure, depth: usize) -> Option<Line> {
        let goal = &failure.call.goal.term;
        let (_, bare) = called(&self.theory, goal).filter(|_| self.is_collection(goal))?;
        let ("forall", [condition, action]) = bare.parts()? else { return None };
        let (condition, action, within) =
            (condition.clone(), action.clone(), failure.call.site.clause.clone());
        let is_wanted = self.manner != Manner::Absence && !failure.unfinished && self.can_be_asked(goal);
        is_wanted
            .then(|| Line::note(depth, "").opened_by(Opening::Counterexamples { condition, action, within }))
    }

    /// The instance of a negated goal that the search found to hold.
    fn witness(&mut self, failure: &Failure, depth: usize) {
        let Some(witness) = &failure.findings.witness else { return };
        let goal = goal_text(&mut Speaker::new(&self.theory), &witness.term, failure.call.site.span());
        let line = Line::new(depth, NodeKind::Holds, goal, "holds.".to_owned(), None);
        let opening = self.can_be_asked(&witness.term).then(|| Opening::Premise(witness.term.clone()));
        self.lines.push(Line { opening, ..line });
    }

    /// The question as it stood at the cause.
    fn scene(&self, chain: &[&Failure]) -> Option<Scene> {
        let cause = chain.last()?;
        let watch = &cause.findings.deepest.as_ref().map_or(&cause.call.goal, |(_, moment)| moment).watch;
        let mut mentioned = Vec::new();
        cause.call.goal.term.walk(|part| {
            mentioned.extend(part.as_int());
            mentioned.len() < 1000
        });
        Some(Scene::Attempt {
            instance: watch.instance(self.question),
            domains: watch.domains.clone(),
            mentioned,
        })
    }

    fn finish(self, outcome: Outcome, summary: String, scene: Option<Scene>) -> Finding {
        Finding { outcome, is_conditional: false, summary, lines: self.lines, scene }
    }
}
