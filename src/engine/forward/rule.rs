//! A rule's body as alternatives, each a plain sequence of steps.

use std::cell::OnceCell;
use std::rc::Rc;

use kernel::atom;
use kernel::program::Clause;
use kernel::program::rules::conjuncts;
use kernel::term::Term;
use smallvec::{SmallVec, smallvec};

use super::facts::Facts;
use super::plan::Plan;
use crate::engine::Prepared;

/// A body with more goals or alternatives than this is left to the machine as a whole.
const MAX_GOALS: usize = 200;
const MAX_ALTERNATIVES: usize = 64;

#[derive(Clone)]
pub(super) enum Step {
    /// The first or second side of an `or` is taken.
    Branch { second: bool },
    /// A goal that only ground facts answer.
    Match { goal: Term, relation: usize },
    /// Goals for the machine.
    Solve { goal: Term, prepared: OnceCell<Prepared> },
}

impl Step {
    pub fn goal(&self) -> Option<&Term> {
        match self {
            Step::Branch { .. } => None,
            Step::Match { goal, .. } | Step::Solve { goal, .. } => Some(goal),
        }
    }

    fn solve(goal: Term) -> Step {
        Step::Solve { goal, prepared: OnceCell::new() }
    }
}

type Steps = SmallVec<[Step; 1]>;
type Goals<'a> = SmallVec<[&'a Term; 4]>;
type Alternatives = SmallVec<[Steps; 1]>;

pub(super) struct Rule {
    pub clause: Rc<Clause>,
    pub heads: SmallVec<[Term; 1]>,
    pub alternatives: Alternatives,
    /// The clock of the facts when its last search began.
    pub searched_at: u32,
    /// The plans that start from a new fact, kept because a recursive rule needs them in every round.
    pub plans: Vec<Rc<Plan>>,
    pub turns_since_scratch: u32,
    /// While a table stands for its first steps: that relation, and the alternatives as they were.
    pub untabled: Option<Box<(usize, Alternatives)>>,
}

impl Rule {
    pub fn new(clause: Rc<Clause>, facts: &mut Facts) -> Rule {
        let heads: SmallVec<[Term; 1]> = conjuncts(&clause.head).cloned().collect();
        for head in &heads {
            facts.relation_of(head);
        }
        let alternatives = split(&clause, facts).unwrap_or_default();
        let mut rule = Rule {
            clause,
            heads,
            alternatives,
            searched_at: 0,
            plans: Vec::new(),
            turns_since_scratch: 0,
            untabled: None,
        };
        let steps = || rule.alternatives.iter().flatten();
        let joins_only = steps().next().is_some() && !steps().any(|step| matches!(step, Step::Solve { .. }));
        if !joins_only
            && !steps().any(|step| matches!(step, Step::Match { relation, .. } if facts[*relation].derived))
        {
            rule.leave_to_machine();
        }
        rule
    }

    pub fn leave_to_machine(&mut self) {
        self.untabled = None;
        self.alternatives = smallvec![smallvec![Step::solve(self.clause.body.clone())]];
        self.plans.clear();
    }
}

/// The relation of a goal that only its rows answer.
fn matched_relation(goal: &Term, facts: &mut Facts) -> Option<usize> {
    facts.relation_of(goal).filter(|id| facts[*id].general_clauses(goal).next().is_none())
}

/// Whether splitting an `or` would bring out a goal over derived facts.
fn joins_derived_facts(disjunction: &Term, facts: &mut Facts) -> bool {
    let mut found = false;
    disjunction.walk(|goal| {
        found |= matched_relation(goal, facts).is_some_and(|id| facts[id].derived);
        matches!(goal.parts(), Some(("and" | "or" | ".", [_, _])))
    });
    found
}

fn split(clause: &Clause, facts: &mut Facts) -> Option<Alternatives> {
    if clause.goal_spans.len() > MAX_GOALS {
        return None;
    }
    let mut alternatives = SmallVec::new();
    // The steps of an alternative so far, and the goals that it has left, last first.
    let mut unfinished: SmallVec<[(Steps, Goals<'_>); 1]> =
        smallvec![(Steps::new(), smallvec![&clause.body])];
    while let Some((mut steps, mut goals)) = unfinished.pop() {
        while let Some(goal) = goals.pop() {
            match (goal.parts(), matched_relation(goal, facts), steps.last_mut()) {
                (_, Some(relation), _) => steps.push(Step::Match { goal: goal.clone(), relation }),
                (Some(("and" | ".", [left, right])), ..) => goals.extend([right, left]),
                (Some(("[]", [])), ..) => {}
                (Some(("or", [left, right])), ..) if joins_derived_facts(goal, facts) => {
                    let (mut other_steps, mut other_goals) = (steps.clone(), goals.clone());
                    other_steps.push(Step::Branch { second: true });
                    other_goals.push(right);
                    unfinished.push((other_steps, other_goals));
                    steps.push(Step::Branch { second: false });
                    goals.push(left);
                }
                (.., Some(Step::Solve { goal: before, .. })) => {
                    *before = Term::compound(atom!("and"), [before.clone(), goal.clone()]);
                }
                _ => steps.push(Step::solve(goal.clone())),
            }
        }
        alternatives.push(steps);
        if alternatives.len() > MAX_ALTERNATIVES {
            return None;
        }
    }
    Some(alternatives)
}
