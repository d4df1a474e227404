//! A proof as the lines of an explanation.
//!
//! Controls and the insides of the library are left out, but for the program's own goals that they call.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use kernel::program::{Clause, ClauseKind, Goal, Theory};
use kernel::proof::{Justification, Proof, Step};
use kernel::syntax::Span;
use kernel::term::Term;
use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{Line, Node, NodeKind};
use super::naming::{clause_phrase, is_private, rule_name};
use super::opening::Opening;
use super::wording::{gloss, goal_text};
use crate::explain::words::Speaker;
use crate::explain::words::is_pending;
use crate::explain::{called, may_match};

/// Beyond so many lines or levels, a step is shown without those under it.
#[derive(Clone, Copy)]
pub struct Room {
    pub lines: usize,
    pub levels: usize,
}

/// The whole of a proof. A step that is used twice is opened once.
pub fn outline(theory: &Theory, proof: &Proof) -> Vec<Node> {
    let room = Room { lines: usize::MAX, levels: usize::MAX };
    Steps::new(theory, proof).lines(&proof.claims, None, room).into_iter().map(|line| line.node).collect()
}

pub struct Steps<'a> {
    theory: &'a Theory,
    proof: &'a Proof,
    by_goal: FxHashMap<&'a Term, usize>,
}

/// The clause in which a goal is written, with its goals as they stand in one use of it.
struct Home {
    clause: Rc<Clause>,
    goals: Vec<Term>,
}

struct Visit {
    step: usize,
    depth: usize,
    home: Option<Rc<Home>>,
    in_library: bool,
}

impl Home {
    fn new(clause: &Rc<Clause>, value: impl Fn(u32) -> Term) -> Rc<Home> {
        let goals = clause.goal_spans.iter().map(|(goal, _)| goal.substitute(&value)).collect();
        Rc::new(Home { clause: clause.clone(), goals })
    }

    fn written(&self, goal: &Term) -> Option<&(Term, Span)> {
        let same = self.goals.iter().position(|it| it == goal);
        let index = same.or_else(|| self.goals.iter().position(|it| !it.is_var() && may_match(it, goal)))?;
        self.clause.goal_spans.get(index)
    }
}

impl<'a> Steps<'a> {
    pub fn new(theory: &'a Theory, proof: &'a Proof) -> Steps<'a> {
        Steps { theory, proof, by_goal: proof.steps.iter().map(|step| &step.goal).zip(0..).collect() }
    }

    fn of(&self, goals: &[Term]) -> Vec<usize> {
        let conjuncts = goals.iter().flat_map(|goal| self.theory.conjuncts(goal));
        conjuncts.filter_map(|goal| self.by_goal.get(&goal).copied()).collect()
    }

    fn clause(&self, step: &Step) -> Option<&'a Rc<Clause>> {
        let Justification::Clause(number) = step.justification else { return None };
        self.theory.clauses.get((number as usize).checked_sub(1)?)
    }

    /// The numbers of the rules that it uses, in order and once each.
    pub fn rules(&self) -> Vec<u32> {
        let clauses = self.proof.steps.iter().filter_map(|step| self.clause(step));
        let mut numbers: Vec<u32> =
            clauses.filter(|clause| clause.kind != ClauseKind::Fact).map(|clause| clause.number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// For each step, a hash of all that it rests on, by a walk in postorder.
    fn identities(&self) -> Vec<u64> {
        let steps = &self.proof.steps;
        let mut identities = vec![0; steps.len()];
        let mut entered = vec![false; steps.len()];
        let mut pending: Vec<(usize, bool)> = (0..steps.len()).map(|step| (step, false)).collect();
        while let Some((index, is_leaving)) = pending.pop() {
            let step = &steps[index];
            if is_leaving {
                let mut hasher = DefaultHasher::new();
                (&step.goal, self.clause(step).map(|clause| clause.number)).hash(&mut hasher);
                self.of(&step.uses).into_iter().for_each(|used| identities[used].hash(&mut hasher));
                identities[index] = hasher.finish();
            } else if !std::mem::replace(&mut entered[index], true) {
                pending.push((index, true));
                pending.extend(self.of(&step.uses).into_iter().map(|used| (used, false)));
            }
        }
        identities
    }

    /// The lines for these goals of the proof, from depth 0. `within` is the clause that they are written in.
    pub fn lines(&self, goals: &[Term], within: Option<&Rc<Clause>>, room: Room) -> Vec<Line> {
        let identities = self.identities();
        let visits = |goals: &[Term], depth, home: Option<Rc<Home>>, in_library| {
            self.of(goals).into_iter().rev().map(move |step| Visit {
                step,
                depth,
                home: home.clone(),
                in_library,
            })
        };
        let home = within.map(|clause| Home::new(clause, Term::Var));
        let mut pending: Vec<Visit> = visits(goals, 0, home, false).collect();
        let (mut lines, mut opened) = (Vec::new(), FxHashSet::default());
        while let Some(visit) = pending.pop() {
            let step = &self.proof.steps[visit.step];
            let clause = self.clause(step);
            let in_library = visit.in_library || matches!(step.justification, Justification::Library { .. });
            if self.is_hidden(step, &visit) {
                if !in_library || opened.insert(visit.step) {
                    pending.extend(visits(&step.uses, visit.depth, visit.home, in_library));
                }
                continue;
            }
            let line = self.line(step, &visit);
            let depth = visit.depth + 1;
            if step.uses.is_empty() {
                lines.push(line);
            } else if !opened.insert(visit.step) {
                let line = Line { opening: None, ..line };
                let is_total = line.node.goal.is_empty();
                lines.push(if is_total { line.adding("as above") } else { line.saying("holds, as above.") });
            } else if lines.len() >= room.lines || depth > room.levels {
                lines.push(line);
                lines.extend(clause.map(|_| Line::note(depth, "The steps under it are left out.")));
            } else {
                lines.push(Line { identity: clause.map(|_| identities[visit.step]), ..line });
                let home = clause.map(|clause| Home::new(clause, |number| value_in(step, clause, number)));
                pending.extend(visits(
                    &step.uses,
                    depth,
                    home.or(visit.home),
                    in_library && clause.is_none(),
                ));
            }
        }
        lines
    }

    fn is_hidden(&self, step: &Step, visit: &Visit) -> bool {
        match step.justification {
            Justification::Clause(_) => false,
            Justification::Control => true,
            _ if is_private(self.theory, &step.goal) => true,
            // What the library asks of the program's own predicates is still a reason.
            Justification::Absent | Justification::Collected if visit.in_library => {
                step.goal.holds(|part| part.callable().is_some() && is_private(self.theory, part))
            }
            _ => {
                visit.in_library || (visit.depth > 0 && matches!(step.goal.parts(), Some(("!" | "true", []))))
            }
        }
    }

    fn line(&self, step: &Step, visit: &Visit) -> Line {
        let (theory, depth) = (self.theory, visit.depth);
        let mut speaker = Speaker::new(theory);
        if let Some(clause) = self.clause(step) {
            if clause.kind == ClauseKind::Fact {
                return Line::fact(theory, depth, &step.goal, clause.span);
            }
            let goal = goal_text(&mut speaker, &step.goal, None);
            let sentence = format!("holds by {}.", clause_phrase(theory, clause));
            let line = Line::new(depth, NodeKind::Rule, goal, sentence, clause.span);
            let opening = Opening::Derivation { goal: step.goal.clone(), clause: clause.clone() };
            return Line { rule: rule_name(theory, clause), ..line.opened_by(opening) };
        }
        let within = visit.home.as_ref().map(|home| home.clause.clone());
        let written = visit.home.as_ref().and_then(|home| home.written(&step.goal));
        let span = written.map(|(_, span)| *span).or(within.as_ref().and_then(|clause| clause.span));
        let mut sentence = "holds.".to_owned();
        if let (Some((written, _)), Some(clause)) = (written, &within) {
            speaker.borrow_names(written, &clause.variables, &step.goal);
            sentence = format!("holds{}.", gloss(theory, written, &clause.variables));
        }
        let mut line = |kind, goal: &Term, sentence: &str| {
            Line::new(depth, kind, goal_text(&mut speaker, goal, span), sentence.to_owned(), span)
        };
        match (step.justification, negated(theory, &step.goal)) {
            (Justification::Assumed, _) if is_pending(theory, &step.goal) => {
                line(NodeKind::Holds, &step.goal, "is still pending, and may have no solution.")
            }
            (Justification::Assumed, _) => line(NodeKind::Holds, &step.goal, "held during the run."),
            (justification, Some(goal)) => {
                // A condition that chose the other branch is a negation only in the proof.
                let sentence =
                    if written.is_some() { "does not hold, as required." } else { "does not hold." };
                let line = line(NodeKind::Absent, &goal, sentence);
                match justification {
                    Justification::Absent => line.opened_by(Opening::Absence { goal, within }),
                    _ => line,
                }
            }
            (Justification::Collected, _) => Line::collection(&mut speaker, depth, &step.goal, span)
                .opened_by(Opening::Collection { goal: step.goal.clone(), within }),
            _ => line(NodeKind::Holds, &step.goal, &sentence),
        }
    }
}

fn value_in(step: &Step, clause: &Clause, variable: u32) -> Term {
    let name = clause.variables.get(variable as usize).map(|variable| variable.name);
    let bound = step.bindings.iter().find(|(bound, _)| Some(*bound) == name);
    bound.map_or(Term::Var(variable), |(_, value)| value.clone())
}

/// The goal inside a negation.
pub fn negated(theory: &Theory, goal: &Term) -> Option<Term> {
    if let Goal::Not { goal, .. } = theory.view(goal) {
        return Some(goal);
    }
    let (key, goal) = called(theory, goal)?;
    match goal.parts()? {
        ("not", [inner]) if kernel::program::is_library_module(key.module) => Some(inner.clone()),
        _ => None,
    }
}
