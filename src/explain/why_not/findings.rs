//! Folds the events of a search into a tree of failures: for each clause, its furthest attempt.

use std::rc::Rc;

use kernel::program::Theory;
use kernel::term::Term;
use rustc_hash::FxHashMap;

use crate::explain::trace::{Call, Context, Decision, Event, Role, Site, Snapshot, What};
use crate::explain::why::conditions::is_failure;

const MAX_ATTEMPTS: usize = 64;
const MAX_NEAR: usize = 200;
/// How many of the goals that held before a failure are remembered.
const HELD_GOALS: usize = 12;

/// A call that never held.
pub struct Failure {
    pub call: Rc<Call>,
    pub findings: Findings,
    /// It was still running when the search was cut off.
    pub unfinished: bool,
    /// How many goals held on the way to the furthest cause.
    reach: u64,
    /// That cause only repeats a goal above it, so any other says more.
    circular: bool,
    /// How many failures lie between it and that cause.
    pub height: usize,
}

/// The furthest that one branch of one clause got.
pub struct Attempt {
    /// Where in the clause it failed.
    pub context: Context,
    /// The last few goals that held, in order.
    pub held: Vec<(Rc<Call>, Rc<Snapshot>)>,
    pub failure: Rc<Failure>,
    /// How many attempts there were in all.
    pub count: u64,
}

#[derive(Default)]
pub struct Findings {
    pub attempts: Vec<Attempt>,
    /// The labels of the rules whose heads unified.
    pub tried: Vec<usize>,
    /// For a negation, the instance of its goal that holds.
    pub witness: Option<Rc<Snapshot>>,
    pub near: Vec<Term>,
    pub unconcluded: bool,
    pub decisions: u64,
    pub dead_ends: u64,
    pub deepest: Option<(Decision, Rc<Snapshot>)>,
    pub culprit: Option<(Site, Rc<Snapshot>)>,
    pub caught: Option<Rc<Snapshot>>,
}

impl Findings {
    /// The first of the attempts that got furthest.
    pub fn best(&self) -> Option<&Attempt> {
        self.attempts
            .iter()
            .rev()
            .max_by_key(|attempt| (!attempt.is_spared(), !attempt.failure.circular, attempt.reach()))
    }
}

impl Attempt {
    /// The rule ends in `!, fail` and stopped short of that, so it is not what kept the goal from holding.
    fn is_spared(&self) -> bool {
        let last = self.failure.call.site.clause.as_ref().and_then(|clause| clause.goal_spans.last());
        self.context.rule.is_some()
            && self.context.cut.is_none()
            && last.is_some_and(|(goal, _)| is_failure(goal))
    }

    fn reach(&self) -> u64 {
        u64::from(self.context.passed) + self.failure.reach
    }
}

impl Failure {
    /// Itself, then the failure of its furthest attempt, and so on down to a cause.
    pub fn furthest(&self) -> impl Iterator<Item = &Failure> {
        std::iter::successors(Some(self), |failure| failure.findings.best().map(|attempt| &*attempt.failure))
    }
}

impl Drop for Failure {
    fn drop(&mut self) {
        let mut orphans = std::mem::take(&mut self.findings.attempts);
        while let Some(attempt) = orphans.pop() {
            if let Some(mut failure) = Rc::into_inner(attempt.failure) {
                orphans.append(&mut failure.findings.attempts);
            }
        }
    }
}

enum Slot {
    Other,
    Open(Box<Findings>),
    Exit(Rc<Call>, Rc<Snapshot>),
}

#[derive(Default)]
pub struct Collector {
    /// About the question itself.
    pub root: Findings,
    /// By position on the current branch.
    slots: Vec<Slot>,
    /// The failures of derived and tabled goals, whose rules are gone through only once.
    explained: FxHashMap<Term, Rc<Failure>>,
}

impl Collector {
    fn findings(&mut self, position: Option<usize>) -> Option<&mut Findings> {
        match position.map(|position| self.slots.get_mut(position)) {
            None => Some(&mut self.root),
            Some(Some(Slot::Open(findings))) => Some(findings),
            Some(_) => None,
        }
    }

    fn put(&mut self, position: usize, slot: Slot) {
        self.slots.resize_with(position, || Slot::Other);
        self.slots.push(slot);
    }

    pub fn record(&mut self, theory: &Theory, event: Event, unfinished: bool) -> Option<()> {
        let Event { what, call, snapshot, position, .. } = event;
        let call = call?;
        match what {
            What::Call => self.put(position, Slot::Open(Box::default())),
            What::Exit => self.put(position, Slot::Exit(call, snapshot)),
            What::Fail if !call.held.get() => self.fail(theory, call, unfinished)?,
            What::Fail | What::Redo | What::Answer => {}
            what => note(self.findings(Some(call.position))?, what, snapshot),
        }
        Some(())
    }

    fn fail(&mut self, theory: &Theory, call: Rc<Call>, unfinished: bool) -> Option<()> {
        let findings = std::mem::take(self.findings(Some(call.position))?);
        let context = call.context;
        let failure = self.conclude(theory, call, findings, unfinished);
        let held = |exit: Option<usize>| match self.slots.get(exit?)? {
            Slot::Exit(call, goal) => Some((call.clone(), goal.clone())),
            _ => None,
        };
        let earlier =
            std::iter::successors(held(context.last_exit), |(call, _)| held(call.context.last_exit));
        let mut held: Vec<_> = earlier.take(HELD_GOALS).collect();
        held.reverse();
        let new = Attempt { context, held, failure, count: 1 };
        let attempts = &mut self.findings(context.owner)?.attempts;
        // An attempt that never reached a branch is one of the attempts at the first branch.
        let same = |Attempt { context: old, .. }: &Attempt| {
            old.rule == context.rule && (old.branch == context.branch || old.branch.min(context.branch) == 0)
        };
        match attempts.iter().position(same).or((attempts.len() == MAX_ATTEMPTS).then_some(MAX_ATTEMPTS - 1))
        {
            Some(index) => {
                let old = &mut attempts[index];
                let count = old.count + 1;
                if (context.passed, new.failure.reach) > (old.context.passed, old.failure.reach) {
                    *old = new;
                }
                old.count = count;
            }
            None => attempts.push(new),
        }
        Some(())
    }

    fn conclude(
        &mut self,
        theory: &Theory,
        call: Rc<Call>,
        findings: Findings,
        unfinished: bool,
    ) -> Rc<Failure> {
        let variant = || call.goal.term.renumbered().0;
        let stored = match call.role {
            Role::Repeated => match self.explained.get(&variant()) {
                Some(earlier) => return earlier.clone(),
                None => None,
            },
            Role::Defined(key, _) => {
                theory.predicate(key).filter(|it| it.derived || it.tabling.is_some()).map(|_| variant())
            }
            _ => None,
        };
        let decided = findings.deepest.as_ref().map_or(0, |(decision, _)| decision.depth as u64);
        let (reach, height) =
            findings.best().map_or((decided, 0), |best| (best.reach(), best.failure.height + 1));
        let circular =
            findings.best().map_or(matches!(call.role, Role::Repeated), |best| best.failure.circular);
        let failure = Rc::new(Failure { call, findings, unfinished, reach, circular, height });
        self.explained.extend(stored.map(|variant| (variant, failure.clone())));
        failure
    }
}

fn note(findings: &mut Findings, what: What, snapshot: Rc<Snapshot>) {
    match what {
        What::Try(rule, _) => findings.tried.extend(rule),
        What::Held => findings.witness = Some(snapshot),
        What::Near if findings.near.len() < MAX_NEAR => findings.near.push(snapshot.term.clone()),
        What::Unconcluded => findings.unconcluded = true,
        What::Chose(_) => findings.decisions += 1,
        What::Refuted(decision) => {
            findings.decisions += 1;
            findings.dead_ends += 1;
            if findings.deepest.as_ref().is_none_or(|(deepest, _)| decision.depth > deepest.depth) {
                (findings.deepest, findings.culprit) = (Some((decision, snapshot)), None);
            }
        }
        What::Culprit(site) => findings.culprit = Some((site, snapshot)),
        What::Caught => findings.caught = Some(snapshot),
        _ => {}
    }
}
