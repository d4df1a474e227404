//! Running the parts of a body.

use super::code::Part;
use super::heap::Value;
use super::hints::Lead;
use super::machine::Machine;
use super::tasks::{Alternative, Next, Place, Task, then};
use super::{Outcome, Unsettled};
use crate::atom;
use crate::program::Goal;
use crate::term::Term;

/// The terms whose arguments may be goals, in one notation or the other.
const CONTROLS: [&str; 12] = [",", ";", "|", "->", "*->", ":", "^", "and", "or", ".", "\\+", "not"];
/// A goal that the run has made has at most so many controls.
const MOST_CONTROLS: u32 = 100_000;

/// Where a part stands in a goal that the run has made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Outermost,
    InControl,
    /// Whether a cut here reaches the control depends on when the module became known.
    QualifiedInControl,
}

impl Depth {
    fn below(self, control: &str) -> Depth {
        match (self, control) {
            (_, "\\+" | "not") | (Depth::Outermost, ":" | "^") => Depth::Outermost,
            (Depth::QualifiedInControl, _) | (_, ":") => Depth::QualifiedInControl,
            _ => Depth::InControl,
        }
    }
}

impl Machine {
    pub fn run_parts(&mut self, place: &Place) -> Outcome {
        for at in place.at..place.end {
            let part = &place.body.parts[at];
            self.heap.work += 1;
            self.met.note_call(part, place.base);
            if let Some(holds) = self.run_at_once(part, place)? {
                if holds {
                    continue;
                }
                return Ok(false);
            }
            if at + 1 < place.end {
                self.push(Task::Run(Place { at: at + 1, ..place.clone() }));
            }
            let lead = self.hints.lead_of_part(place, at);
            return match (&part.goal, part.procedure) {
                (Goal::Predicate { goal, .. }, Some(procedure)) => {
                    self.call(procedure, Value { term: goal.clone(), base: place.base }, lead)
                }
                _ => self.run_control(part, place, lead),
            };
        }
        Ok(true)
    }

    fn run_control(&mut self, part: &Part, place: &Place, lead: Lead) -> Outcome {
        let (height, within) = (self.choices.len(), self.hints.enter(&lead));
        let branch = |machine: &mut Machine, term: &Term, cut: usize, lead: Lead, next: Next| {
            let body = machine.code.branch(term, &place.body);
            then(Task::Run(Place::whole(body, place.base, cut, lead)), next)
        };
        let value = |term: &Term| Value { term: term.clone(), base: place.base };
        let after = self.next.clone();
        self.latitude.beyond_logic |=
            matches!(part.goal, Goal::If { .. } | Goal::Not { .. } | Goal::Once(_) | Goal::Catch { .. });
        self.next = match &part.goal {
            Goal::Or(left, right) => match self.hints.branch_taken(&self.code.theory, &within) {
                Some(taken) => branch(self, [left, right][taken], place.cut, within, after),
                None => {
                    let other = branch(self, right, place.cut, Lead::None, after.clone());
                    self.leave_with(Alternative::Continue, other);
                    branch(self, left, place.cut, Lead::None, after)
                }
            },
            Goal::If { condition, then: consequence, otherwise, soft } => {
                let other = match otherwise {
                    Some(otherwise) => branch(self, otherwise, place.cut, within.clone(), after.clone()),
                    None => then(Task::Fail, None),
                };
                self.leave_with(Alternative::Continue, self.denying(value(condition), other));
                let commit = if *soft { Task::SoftCommit(height) } else { Task::Commit(height) };
                let consequence = then(commit, branch(self, consequence, place.cut, within, after));
                branch(self, condition, height + 1, Lead::None, consequence)
            }
            Goal::Not { goal, ground_only } => {
                if *ground_only {
                    self.expect_ground(goal, place)?;
                }
                self.leave_with(Alternative::Continue, self.denying(value(goal), after));
                self.next = then(Task::Refute(height), None);
                return self.run_opaque(goal, part, place);
            }
            Goal::Once(goal) => {
                self.push(Task::Commit(height));
                return self.run_opaque(goal, part, place);
            }
            // A throw drops choices as a cut does, so the goal is searched. Whatever raises is unsettled.
            Goal::Catch { goal, .. } => return self.call_goal(&value(goal), &[], Lead::None),
            Goal::Call(closure, extra) => {
                return self.call_goal(&value(closure), &extra.iter().map(value).collect::<Vec<_>>(), within);
            }
            Goal::Variable => return self.call_goal(&value(&part.term), &[], lead),
            Goal::Qualified { .. } => {
                let goal = self.goal_of(&value(&part.term), &[])?;
                let body = self.code.body(&goal, None);
                // Whether such a cut reaches the clause depends on when the module became known.
                if body.past_cuts > 0 {
                    return Err(Unsettled::Unsupported);
                }
                then(Task::Run(Place::whole(body, 0, height, within)), after)
            }
            _ => return Err(Unsettled::Error),
        };
        Ok(true)
    }

    /// Runs the goal of a negation or a `once`, which keeps its cuts to itself.
    fn run_opaque(&mut self, goal: &Term, part: &Part, place: &Place) -> Outcome {
        if part.is_read_late {
            return self.call_goal(&Value { term: goal.clone(), base: place.base }, &[], Lead::None);
        }
        let body = self.code.branch(goal, &place.body);
        self.push(Task::Run(Place::whole(body, place.base, self.choices.len(), Lead::None)));
        Ok(true)
    }

    fn denying(&self, goal: Value, next: Next) -> Next {
        if self.met.wants_denials() { then(Task::Denied(goal), next) } else { next }
    }

    /// The rule language's `not` raises an error unless all but the wildcards of its goal are known.
    fn expect_ground(&mut self, goal: &Term, place: &Place) -> Outcome<()> {
        let is_wildcard =
            |it: &u32| place.body.origin.as_ref().is_some_and(|origin| origin.is_wildcard[*it as usize]);
        for variable in goal.variables().into_iter().filter(|variable| !is_wildcard(variable)) {
            if !self.heap.resolve_plain(&Value { term: Term::Var(variable), base: place.base })?.is_ground() {
                return Err(Unsettled::Error);
            }
        }
        Ok(())
    }

    /// Runs a goal as `call/N` does.
    pub fn call_goal(&mut self, closure: &Value, extra: &[Value], lead: Lead) -> Outcome {
        let goal = self.goal_of(closure, extra)?;
        let body = self.code.body(&goal, None);
        self.push(Task::Run(Place::whole(body, 0, self.choices.len(), lead)));
        Ok(true)
    }

    fn goal_of(&mut self, closure: &Value, extra: &[Value]) -> Outcome<Term> {
        let mut goal = self.skeleton(closure)?;
        if !extra.is_empty() {
            let extra: Vec<Term> = extra.iter().map(|value| self.heap.refer(self.heap.root(value))).collect();
            // The arguments may have completed a control.
            let applied = self.code.theory.apply(&goal, &extra).ok_or(Unsettled::Error)?;
            goal = self.skeleton(&Value::absolute(applied))?;
        }
        self.code.theory.apply(&goal, &[]).ok_or(Unsettled::Error)
    }

    /// The goal as an absolute term. Only its controls are copied, so the cost is not that of its data.
    fn skeleton(&mut self, goal: &Value) -> Outcome<Term> {
        let (mut pending, mut done) = (vec![(goal.clone(), Depth::Outermost, false)], Vec::new());
        let mut allowance = MOST_CONTROLS;
        while let Some((goal, depth, is_entered)) = pending.pop() {
            allowance = allowance.checked_sub(1).ok_or(Unsettled::Memory)?;
            let goal = self.heap.root(&goal);
            let made = match goal.term.callable() {
                Some((name, arguments)) if is_entered => {
                    Term::compound(name, done.drain(done.len() - arguments.len()..))
                }
                Some((name, arguments @ ([_] | [_, _]))) if CONTROLS.contains(&&*name.text()) => {
                    // The engine refuses such a goal before it runs any of it.
                    let is_data = |it: &Term| {
                        matches!(
                            self.heap.follow(it, goal.base).0,
                            Term::Int(_) | Term::Big(_) | Term::Ratio(_) | Term::Float(_) | Term::Str(_)
                        )
                    };
                    if arguments.iter().skip(usize::from(name == atom!("^"))).any(is_data) {
                        return Err(Unsettled::Error);
                    }
                    pending.push((goal.clone(), depth, true));
                    let below = depth.below(&name.text());
                    pending
                        .extend(arguments.iter().rev().map(|argument| (goal.part(argument), below, false)));
                    continue;
                }
                Some((name, [])) if name == atom!("!") && depth == Depth::QualifiedInControl => {
                    return Err(Unsettled::Unsupported);
                }
                Some((name, arguments)) if !goal.term.is_ground() => {
                    let heap = &mut self.heap;
                    Term::compound(name, arguments.iter().map(|it| heap.refer(heap.root(&goal.part(it)))))
                }
                _ => self.heap.refer(goal),
            };
            done.push(made);
        }
        self.heap.work += u64::from(MOST_CONTROLS - allowance);
        done.pop().ok_or(Unsettled::Unsupported)
    }
}
