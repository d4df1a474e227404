//! One attempt at a rule: its title, the goals that held, and the conditions that it never came to.

use kernel::library::Evidence;
use kernel::program::{ClauseKind, Goal};
use kernel::term::Term;

use super::Manner;
use super::findings::{Attempt, Failure};
use super::layout::Layout;
use crate::engine::trace::is_whole;
use crate::explain::trace::{Call, Planner, Role, Snapshot};
use crate::explain::why::conditions::{Conditions, Values, bind, is_failure};
use crate::explain::why::line::{Line, NodeKind};
use crate::explain::why::naming::{capitalised, clause_phrase, is_private};
use crate::explain::why::opening::Opening;
use crate::explain::why::steps::negated;
use crate::explain::why::wording::goal_text;
use crate::explain::words::{counted, entry_of};
use crate::explain::{called, may_match};

/// Whether the rule ends in `!, fail`.
pub fn is_denial(attempt: &Attempt) -> bool {
    attempt.context.cut.is_some()
        && attempt.context.rule.is_some()
        && is_failure(&attempt.failure.call.goal.term)
}

impl Layout<'_> {
    /// Adds the clause and the goals that held, and gives the depth of the goal that did not.
    pub(super) fn attempt(
        &mut self,
        planner: &Planner,
        attempt: &Attempt,
        owner: Option<&Failure>,
        mut depth: usize,
    ) -> usize {
        let context = attempt.context;
        let clause = context.rule.map(|label| &planner.sent[label].0.clause);
        if clause.is_some_and(|clause| clause.span.is_none()) {
            return depth;
        }
        let rule = clause.map(|clause| clause_phrase(&self.theory, clause));
        if let Some(title) = title(attempt, rule, owner.is_some_and(|owner| owner.unfinished)) {
            self.add(depth, NodeKind::Clause, String::new(), title, clause.and_then(|clause| clause.span));
            depth += 1;
        }
        let earlier = (context.passed as usize).saturating_sub(attempt.held.len());
        if earlier > 0 {
            self.note(depth, format!("After {} that held:", counted(earlier, "goal")));
        }
        let cut = context.cut.map(|passed| (passed as usize).saturating_sub(earlier));
        for index in 0..=attempt.held.len() {
            if cut == Some(index) && !is_denial(attempt) {
                self.note(
                    depth,
                    "The cut (!) commits to this rule, and drops every other choice up to here.".to_owned(),
                );
            }
            let Some((call, exit)) = attempt.held.get(index) else { break };
            if !is_private(&self.theory, &exit.term) {
                let line = self.held(attempt, call, exit, depth);
                self.lines.push(line);
            }
            if context.commit == Some((earlier + index + 1) as u32) && !call.goal.term.is_ground() {
                self.note(depth, "Only this first way for the condition to hold is used.".to_owned());
            }
        }
        depth
    }

    fn held(&self, attempt: &Attempt, call: &Call, exit: &Snapshot, depth: usize) -> Line {
        let (theory, within) = (&*self.theory, call.site.clause.clone());
        // `X=1` says more than `1=1`. With variables left, the later goals use the letters of the exit.
        let settled = exit.term.is_ground() && matches!(exit.term.parts(), Some(("=" | "unify", _)));
        let goal = self.goal_text(call, if settled { &call.goal } else { exit });
        let line =
            Line::new(depth, NodeKind::Holds, goal, format!("holds{}.", self.gloss(call)), call.site.span());
        let is_decisive = self.is_decisive(attempt, call) && self.can_be_asked(&exit.term);
        if let Some(inner) = negated(theory, &exit.term) {
            let goal =
                goal_text(&mut exit.speaker(theory, self.question, &call.site), &inner, line.node.span);
            let line = Line::new(
                depth,
                NodeKind::Absent,
                goal,
                "does not hold, as required.".to_owned(),
                line.node.span,
            );
            // For the rule that denies, what is absent is the very cause.
            let is_cause = is_decisive && is_failure(&attempt.failure.call.goal.term);
            return Line { opening: is_cause.then_some(Opening::Absence { goal: inner, within }), ..line };
        }
        if self.is_collection(&exit.term) {
            let opening = is_decisive.then(|| Opening::Collection { goal: exit.term.clone(), within });
            let mut speaker = exit.speaker(theory, self.question, &call.site);
            return Line { opening, ..Line::collection(&mut speaker, depth, &exit.term, line.node.span) };
        }
        let (Role::Defined(key, _), Some((_, bare))) = (&call.role, called(theory, &exit.term)) else {
            return line;
        };
        let Some(predicate) = theory.predicate(*key).filter(|predicate| !predicate.bundled) else {
            return line;
        };
        if let Some(fact) = predicate.clauses.iter().find(|it| it.kind == ClauseKind::Fact && it.head == bare)
        {
            return Line::fact(theory, depth, &bare, fact.span);
        }
        if !is_decisive || self.inquiry.calls.rule_count(&bare) == 0 || self.inquiry.calls.is_recursive(&bare)
        {
            line
        } else if is_failure(&attempt.failure.call.goal.term) && self.can_be_asked(&call.goal.term) {
            // The goals after it held for one of its solutions, so only the last may stand for all of them.
            let is_last = attempt.held.last().is_some_and(|(last, _)| std::ptr::eq(&**last, call));
            let goal = if is_last { &call.goal.term } else { &exit.term };
            line.opened_by(Opening::Ways { goal: goal.clone(), level: 0 })
        } else {
            line.opened_by(Opening::Premise(exit.term.clone()))
        }
    }

    /// Whether a goal that held is why the attempt failed: it led to `fail`, or gave a false test its value.
    fn is_decisive(&self, attempt: &Attempt, held: &Call) -> bool {
        let cause = &attempt.failure.call;
        if is_failure(&cause.goal.term) {
            return attempt.context.cut.or(attempt.context.commit).is_some();
        }
        if !matches!(cause.role, Role::Builtin) {
            return false;
        }
        // The value may pass through calculations on its way.
        let variables = |call: &Call| call.site.written().map(|(_, written)| written.variables());
        let Some(mut needed) = variables(cause) else { return true };
        for (call, _) in attempt.held.iter().rev() {
            let Some((_, written)) = call.site.written() else { continue };
            let mut given = Values::default();
            bind(written, &call.goal.term, &mut given);
            let gives = written.variables().iter().any(|it| needed.contains(it) && !given.contains_key(it));
            if std::ptr::eq(&**call, held) {
                return gives;
            }
            if gives && matches!(call.role, Role::Builtin) {
                needed.extend(written.variables());
            }
        }
        false
    }

    /// Whether a copy of the goal, asked on its own, means what the goal did.
    pub(super) fn can_be_asked(&self, goal: &Term) -> bool {
        is_whole(goal) && (goal.is_ground() || !self.inquiry.has_constraints)
    }

    pub(super) fn is_collection(&self, goal: &Term) -> bool {
        entry_of(&self.theory, goal).is_some_and(|entry| entry.evidence == Evidence::Collected)
    }

    /// A line that stands for the conditions after the one that failed, for the furthest attempt at each rule.
    pub(super) fn later_conditions(
        &self,
        attempt: &Attempt,
        siblings: &[Attempt],
        owner: Option<&Failure>,
        depth: usize,
    ) -> Option<Line> {
        let earlier = self.failing.rest.as_ref().filter(|_| owner.is_none());
        let is_body = attempt.context.rule.is_some() || earlier.is_some();
        let is_unfinished = attempt.failure.unfinished || owner.is_some_and(|owner| owner.unfinished);
        if self.manner == Manner::Absence
            || !is_body
            || is_unfinished
            || is_failure(&attempt.failure.call.goal.term)
        {
            return None;
        }
        let position =
            |attempt: &&Attempt| Conditions::position(self.inquiry, &attempt.failure.call.site, earlier);
        let furthest =
            siblings.iter().filter(|it| it.context.rule == attempt.context.rule).max_by_key(position)?;
        if !std::ptr::eq(furthest, attempt) {
            return None;
        }
        let (cause, mut values) = (&attempt.failure.call, Values::default());
        let held = attempt.held.iter().map(|(call, exit)| (&call.site, &exit.term));
        for (site, goal) in held.chain([(&cause.site, &cause.goal.term)]) {
            if let Some((_, written)) = site.written().filter(|(_, written)| may_match(written, goal)) {
                bind(written, goal, &mut values);
            }
        }
        let call = owner.and_then(|owner| match self.theory.view(&owner.call.goal.term) {
            Goal::Predicate { goal, .. } => Some(goal),
            _ => None,
        });
        let conditions = Conditions::after(self.inquiry, &cause.site, values, call.as_ref(), earlier)?;
        Some(Line::note(depth, "").opened_by(Opening::Conditions(conditions)))
    }
}

/// `rule` is its phrase. In a search that was cut off, the rule may yet apply.
fn title(attempt: &Attempt, rule: Option<String>, is_unfinished: bool) -> Option<String> {
    let among = (attempt.count > 1).then(|| format!("the furthest of {}", counted(attempt.count, "attempt")));
    let is_branch = attempt.context.branch != 0;
    let Some(rule) = rule else {
        return among.map(|among| format!("In {among}:")).or(is_branch.then(|| "In one branch:".to_owned()));
    };
    let title = if is_unfinished {
        format!("By {rule}")
    } else if is_denial(attempt) {
        format!("{} denies it, and its cut (!) lets no later rule apply", capitalised(&rule))
    } else if is_branch {
        format!("One branch of {rule} fails")
    } else {
        format!("{} does not apply", capitalised(&rule))
    };
    Some(among.map_or_else(|| format!("{title}:"), |among| format!("{title}. In {among}:")))
}
