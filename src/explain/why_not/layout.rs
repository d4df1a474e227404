//! Lays a tree of failures out as lines, of bounded number.

use std::fmt::Write;
use std::rc::Rc;

use kernel::program::{PredicateKey, Theory};
use kernel::syntax::{Parsed, Span};
use kernel::term::Term;
use rustc_hash::FxHashSet;

use super::findings::{Attempt, Failure, Findings};
use super::{Diagnosis, Node, NodeKind, Outcome, Scene};
use crate::explain::trace::{Call, Planner, Role, Snapshot, Tracer};
use crate::explain::words::{Speaker, clause_label, counted, show_with_names};
use crate::session::{Diagnostic, Journal};

const MAX_NODES: usize = 300;
/// Of a long chain of failures, this many at each end are shown.
const CHAIN_END: usize = 5;

pub struct Layout<'a> {
    pub(super) theory: Rc<Theory>,
    pub(super) question: &'a Parsed,
    pub(super) planner: &'a mut Planner,
    pub(super) journal: &'a Journal,
    nodes: Vec<Node>,
    /// The predicates whose clauses have been listed in full once.
    pub(super) listed: FxHashSet<PredicateKey>,
    /// How many negated goals have been proved for this report.
    pub(super) proofs: usize,
}

/// What is left to lay out, and how many failures lie above it.
enum Task<'a> {
    Failure(&'a Failure, usize, usize),
    Attempt(&'a Attempt, usize, usize),
}

impl<'a> Layout<'a> {
    pub fn new(tracer: &'a mut Tracer, journal: &'a Journal) -> Layout<'a> {
        let (theory, question, planner) = (tracer.theory.clone(), &tracer.question, &mut tracer.planner);
        Layout {
            theory,
            question,
            planner,
            journal,
            nodes: Vec::new(),
            listed: FxHashSet::default(),
            proofs: 0,
        }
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
        self.nodes.push(Node { depth, kind, goal, sentence, span });
    }

    pub(super) fn note(&mut self, depth: usize, sentence: String) {
        self.add(depth, NodeKind::Note, String::new(), sentence, None);
    }

    pub(super) fn goal_text(&self, call: &Call, goal: &Snapshot) -> String {
        goal.speaker(&self.theory, self.question, &call.site).brief(&goal.term)
    }

    /// `conditions` are what the answer still depends on.
    pub fn holds(self, instance: &Term, conditions: &[Term]) -> Diagnosis {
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
        self.finish(Outcome::Holds, summary, Some(Scene::Answer(instance.clone())))
    }

    pub fn error(mut self, summary: String, thrown: Option<(String, &Diagnostic)>) -> Diagnosis {
        if let Some((ball, diagnostic)) = thrown {
            let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
            let span = diagnostic.location.as_ref().map(|location| location.span);
            self.add(0, NodeKind::Error, ball, format!("is thrown{help}."), span);
        }
        self.finish(Outcome::Error, summary, None)
    }

    pub fn fails(mut self, root: &Findings, outcome: Outcome, cut_off: Option<String>) -> Diagnosis {
        let mut summary = match outcome {
            Outcome::Fails => format!("`{}` has no answer.", self.question_text()),
            _ => format!("`{}` has no answer so far.", self.question_text()),
        };
        summary.extend(cut_off.map(|sentence| format!(" {sentence}")));
        let chain: Vec<&Failure> = root.best().into_iter().flat_map(|best| best.failure.furthest()).collect();
        if let Some(cause) = chain.last().filter(|cause| !cause.unfinished) {
            let (goal, (_, reason)) = (self.goal_text(&cause.call, &cause.call.goal), self.cause(cause));
            let _ = if cause.call.goal.term.renumbered().0 == self.question.term {
                write!(summary, " It {reason}.")
            } else {
                write!(summary, " The furthest attempt stops at `{goal}`, which {reason}.")
            };
        }
        self.lay_out(root);
        let scene = self.scene(&chain);
        self.finish(outcome, summary, scene)
    }

    fn lay_out(&mut self, root: &Findings) {
        let mut tasks: Vec<Task> =
            root.attempts.iter().rev().map(|attempt| Task::Attempt(attempt, 0, 0)).collect();
        let mut seen = FxHashSet::default();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Failure(_, depth, _) | Task::Attempt(_, depth, _) if self.nodes.len() >= MAX_NODES => {
                    return self.note(depth, "The other attempts are left out.".to_owned());
                }
                Task::Attempt(attempt, depth, level) => {
                    let depth = self.attempt(attempt, depth);
                    tasks.push(Task::Failure(&attempt.failure, depth, level));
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
                Task::Failure(failure, depth, level) => {
                    self.failure(failure, depth);
                    let attempts = failure.findings.attempts.iter().rev();
                    tasks.extend(attempts.map(|attempt| Task::Attempt(attempt, depth + 1, level + 1)));
                }
            }
        }
    }

    /// Adds the clause and the goals that held, and gives the depth of the goal that did not.
    fn attempt(&mut self, attempt: &Attempt, mut depth: usize) -> usize {
        let context = attempt.context;
        let clause = context.rule.map(|label| self.planner.sent[label].0.clause.clone());
        let among =
            (attempt.count > 1).then(|| format!("the furthest of {}", counted(attempt.count, "attempt")));
        let branch = if context.branch == 0 { "" } else { "one branch of " };
        let (span, label) = clause.map(|it| (it.span, format!("{branch}{}", clause_label(&it)))).unzip();
        let title = match (label, among) {
            (Some(label), Some(among)) => format!("By {label}, in {among}:"),
            (Some(label), None) => format!("By {label}:"),
            (None, Some(among)) => format!("In {among}:"),
            (None, None) if context.branch != 0 => "In one branch:".to_owned(),
            (None, None) => String::new(),
        };
        if !title.is_empty() {
            self.add(depth, NodeKind::Clause, String::new(), title, span.flatten());
            depth += 1;
        }
        let earlier = (context.passed as usize).saturating_sub(attempt.held.len());
        if earlier > 0 {
            self.note(depth, format!("After {} that held:", counted(earlier, "goal")));
        }
        let cut = context.cut.map(|passed| (passed as usize).saturating_sub(earlier));
        for index in 0..=attempt.held.len() {
            if cut == Some(index) {
                self.note(depth, "The cut (!) drops every other choice up to here.".to_owned());
            }
            let Some((call, exit)) = attempt.held.get(index) else { break };
            // `X=1` says more than `1=1`. With variables left, the later goals use the letters of the exit.
            let settled = exit.term.is_ground() && matches!(exit.term.parts(), Some(("=" | "unify", _)));
            let goal = if settled { &call.goal } else { exit };
            self.add(
                depth,
                NodeKind::Holds,
                self.goal_text(call, goal),
                "holds.".to_owned(),
                call.site.span(),
            );
            if context.commit == Some((earlier + index + 1) as u32) && !call.goal.term.is_ground() {
                self.note(depth, "Only this first way for the condition to hold is used.".to_owned());
            }
        }
        depth
    }

    fn failure(&mut self, failure: &Failure, depth: usize) {
        let call = &failure.call;
        let (kind, sentence) = self.cause(failure);
        self.add(depth, kind, self.goal_text(call, &call.goal), format!("{sentence}."), call.site.span());
        match call.role {
            _ if failure.unfinished => {}
            Role::Defined(key, _) | Role::Unknown(key) => self.other_clauses(failure, key, depth + 1),
            Role::Negation => self.proof_of_witness(failure, depth + 1),
            Role::Labeling | Role::Constraint => self.conflict(failure, depth + 1),
            _ => {}
        }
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

    fn finish(self, outcome: Outcome, summary: String, scene: Option<Scene>) -> Diagnosis {
        let mut text = summary.clone();
        text += if self.nodes.is_empty() { "\n" } else { "\n\n" };
        self.nodes.iter().for_each(|node| node.write(&self.theory, &mut text));
        text += match outcome {
            Outcome::Holds => "Ask for its proof to see why.\n",
            Outcome::Error => "",
            Outcome::Fails | Outcome::CutOff => "\nThis is an explanation, not a checked proof.\n",
        };
        Diagnosis { outcome, summary, nodes: self.nodes, scene, text }
    }
}
