//! The searches that say more about one line. Each is bounded, and gives the lines that take its place.

use std::rc::Rc;

use kernel::program::{Clause, ClauseKind, Goal};
use kernel::term::Term;

use super::conditions::{Conditions, bind};
use super::inquiry::Inquiry;
use super::line::{Line, NodeKind};
use super::naming::{capitalised, clause_phrase};
use crate::explain::trace::Site;
use crate::explain::why_not::{Failing, Manner, NearMisses, Outcome};
use crate::explain::{called, may_match};

pub const DEPENDS_ON_THE_RUN: &str = "Not opened: it depends on what the goal changed or bound as it ran.";
pub const TOO_LONG: &str = "Not opened: asked on its own it does not end within the limits.";

/// How many clauses before the one that holds are looked at for a cut.
const EARLIER_CLAUSES: usize = 32;

/// `within` is the clause in which the goal is written.
#[derive(Clone)]
pub enum Opening {
    /// A goal that holds by this clause: why no earlier one committed.
    Derivation {
        goal: Term,
        clause: Rc<Clause>,
    },
    /// A goal that held on the way to a failure: its proof.
    Premise(Term),
    /// The goal inside a negation that holds: why it fails.
    Absence {
        goal: Term,
        within: Option<Rc<Clause>>,
    },
    /// What a `forall` asks of a case in which it fails: all that stands in its way.
    Failure {
        goal: Term,
        within: Option<Rc<Clause>>,
    },
    /// The goal inside a negation that fails: every way in which it holds.
    Blockers {
        goal: Term,
        within: Option<Rc<Clause>>,
    },
    /// A goal that stands in the way, `level` rules below its negation: the same, in place of the line.
    Ways {
        goal: Term,
        level: usize,
    },
    Collection {
        goal: Term,
        within: Option<Rc<Clause>>,
    },
    /// A `forall` that fails: the cases after the first.
    Counterexamples {
        condition: Term,
        action: Term,
        within: Option<Rc<Clause>>,
    },
    /// The conditions of a rule after one that failed: which of them fail too.
    Conditions(Conditions),
}

impl Opening {
    /// What it would ask.
    pub fn goal(&self) -> Term {
        match self {
            Opening::Derivation { goal, .. }
            | Opening::Premise(goal)
            | Opening::Absence { goal, .. }
            | Opening::Failure { goal, .. }
            | Opening::Blockers { goal, .. }
            | Opening::Ways { goal, .. }
            | Opening::Collection { goal, .. } => goal.clone(),
            Opening::Counterexamples { condition, action, .. } => {
                Term::cons(condition.clone(), action.clone())
            }
            Opening::Conditions(conditions) => Term::list(conditions.goals.iter().cloned()),
        }
    }

    /// Whether its line is lacking without it.
    pub fn is_expected(&self) -> bool {
        matches!(
            self,
            Opening::Absence { .. }
                | Opening::Failure { .. }
                | Opening::Blockers { .. }
                | Opening::Collection { .. }
        )
    }

    /// The line as it stands if this is not opened.
    pub fn unopened(&self, line: Line, reason: &str) -> Vec<Line> {
        let depth = line.node.depth;
        match self {
            Opening::Conditions(_) | Opening::Counterexamples { .. } => Vec::new(),
            _ if self.is_expected() => vec![line, Line::note(depth + 1, reason)],
            _ => vec![line],
        }
    }
}

impl Inquiry {
    pub(super) async fn open(&mut self, opening: &Opening, line: Line, near_misses: bool) -> Vec<Line> {
        let near = |wanted| if near_misses { wanted } else { NearMisses::None };
        let opened = match opening {
            Opening::Derivation { goal, clause } => {
                Ok(self.passed_over(goal, clause, &line, near(NearMisses::Own)).await)
            }
            Opening::Premise(goal) => self.premise(goal, &line).await,
            Opening::Absence { goal, within } => {
                self.absence(goal, within, &line, near(NearMisses::Own)).await
            }
            Opening::Failure { goal, within } => {
                let lines =
                    self.failure(goal, within.clone(), Manner::Conditions, near(NearMisses::Likely)).await;
                lines.map(|lines| lines.into_iter().map(|it| it.indented(line.node.depth)).collect())
            }
            Opening::Blockers { goal, within } => self.blockers(goal, within.as_ref(), &line).await,
            Opening::Ways { goal, level } => self.ways(goal, None, *level, line.node.depth).await,
            Opening::Collection { goal, within } => self.collection(goal, within.as_ref(), &line).await,
            Opening::Counterexamples { condition, action, within } => {
                self.counterexamples(condition, action, within.as_ref(), &line).await
            }
            Opening::Conditions(conditions) => {
                Ok(self.conditions(conditions, &line, near(NearMisses::Likely)).await)
            }
        };
        opened.unwrap_or_else(|reason| opening.unopened(line, reason))
    }

    /// The lines of a failure that a larger explanation rests on.
    async fn failure(
        &mut self,
        goal: &Term,
        within: Option<Rc<Clause>>,
        manner: Manner,
        near_misses: NearMisses,
    ) -> Result<Vec<Line>, &'static str> {
        let failing =
            Failing { goal: self.parsed(goal), site: Site { clause: within, goal: None }, rest: None };
        let found = self.why_not(failing, manner, near_misses).await;
        match found.outcome {
            Outcome::Fails => Ok(found.lines),
            Outcome::CutOff => Err(TOO_LONG),
            Outcome::Holds | Outcome::Error => Err(DEPENDS_ON_THE_RUN),
        }
    }

    async fn absence(
        &mut self,
        goal: &Term,
        within: &Option<Rc<Clause>>,
        line: &Line,
        near_misses: NearMisses,
    ) -> Result<Vec<Line>, &'static str> {
        let mut lines = self.failure(goal, within.clone(), Manner::Absence, near_misses).await?;
        let (mut head, mut depth) = (line.clone(), line.node.depth + 1);
        // One goal need not be said twice.
        if called(&self.theory, goal).is_some() && lines.first().is_some_and(|it| !it.node.goal.is_empty()) {
            let own = lines.remove(0).node;
            if own.kind != NodeKind::Goal {
                let required = if head.node.sentence.contains("required") { ", as required" } else { "" };
                head = head.saying(format!("{}{required}.", own.sentence.trim_end_matches('.')));
            }
            depth -= 1;
        }
        Ok(std::iter::once(head).chain(lines.into_iter().map(|line| line.indented(depth))).collect())
    }

    async fn conditions(
        &mut self,
        conditions: &Conditions,
        line: &Line,
        near_misses: NearMisses,
    ) -> Vec<Line> {
        let goal = conditions.question(self);
        let failing = Failing { goal, site: conditions.site.clone(), rest: Some(conditions.clone()) };
        let found = self.why_not(failing, Manner::Conditions, near_misses).await;
        let lines = found.lines.into_iter().filter(|_| found.outcome == Outcome::Fails);
        lines.map(|it| it.indented(line.node.depth)).collect()
    }

    /// The goals before the cut of each earlier clause that could have taken the goal, with its values.
    pub(super) fn earlier_guards(&self, goal: &Term, clause: &Clause) -> Vec<(Rc<Clause>, Term)> {
        let theory = &self.theory;
        let Some((key, goal)) = called(theory, goal) else { return Vec::new() };
        let Some(predicate) = theory.predicate(key).filter(|it| !it.dynamic) else { return Vec::new() };
        let earlier =
            predicate.clauses.iter().take(EARLIER_CLAUSES).take_while(|it| it.number != clause.number);
        let mut guards = Vec::new();
        for other in earlier.filter(|other| other.kind == ClauseKind::Backward) {
            let mut goals = theory.conjuncts(&other.body);
            let Some(cut) = goals.iter().position(|it| matches!(theory.view(it), Goal::Cut)) else {
                continue;
            };
            // The last argument is usually the result, which the clause did not yet have when it was passed over.
            let given = goal.args().len().saturating_sub(1).max(1);
            let fits = other.head.args().iter().zip(goal.args()).take(given).all(|(a, b)| may_match(a, b));
            if cut > 0 && fits && !self.calls.is_recursive(&goal) {
                let mut values = Default::default();
                bind(&other.head, &goal, &mut values);
                goals.truncate(cut);
                let value = |number| values.get(&number).cloned().unwrap_or(Term::Var(number));
                guards.push((other.clone(), self.all_of(goals).substitute(value)));
            }
        }
        guards
    }

    /// A clause with a cut is an exception to those after it, so that it did not apply is a reason too.
    async fn passed_over(
        &mut self,
        goal: &Term,
        clause: &Clause,
        line: &Line,
        near: NearMisses,
    ) -> Vec<Line> {
        let (mut lines, depth) = (vec![line.clone()], line.node.depth + 1);
        for (earlier, guard) in self.earlier_guards(goal, clause) {
            let Ok(reasons) = self.failure(&guard, Some(earlier.clone()), Manner::Absence, near).await else {
                continue;
            };
            let name = capitalised(&clause_phrase(&self.theory, &earlier));
            let title = format!("{name} comes first, but does not apply:");
            lines.push(Line::new(depth, NodeKind::Clause, String::new(), title, earlier.span));
            lines.extend(reasons.into_iter().map(|reason| reason.indented(depth + 1)));
        }
        lines
    }
}
