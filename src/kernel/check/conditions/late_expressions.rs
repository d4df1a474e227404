//! The constraints that may show an expression where they were called with a variable.
//!
//! `X #= 1, X = 0 + 1` fails, since X is 1 by then, and yet `0 + 1 #= 1` holds. So a constraint is logic alone only if
//! its expressions are written out in the clause or question that uses it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::resolution::cited;
use crate::check::case::Case;
use crate::check::goals::{Kind, distinct_conjuncts, unqualified};
use crate::library::{Entry, SolverUse};
use crate::program::Goal;
use crate::term::Term;

/// A larger value is looked through once, and only for a constraint, whose recomputation has paid for that.
const LARGE: u32 = 256;

/// The steps of those constraints, or of the controls around them.
pub fn find(case: &Case) -> Vec<usize> {
    let shows_expression = steps_with_expressions(case);
    if !shows_expression.contains(&true) {
        return Vec::new();
    }
    let mut search = Search { case, shows_expression, large_values: FxHashMap::default(), found: Vec::new() };
    (0..case.kinds.len()).for_each(|step| search.in_clause(step));
    case.document.proof.claims.iter().for_each(|claim| search.in_questions(claim));
    search.found
}

/// Marks each constraint that holds an expression, and each control that leads to one.
fn steps_with_expressions(case: &Case) -> Vec<bool> {
    let (mut pending, mut controls) = (Vec::new(), FxHashMap::<usize, Vec<usize>>::default());
    for (step, kind) in case.kinds.iter().enumerate() {
        match kind {
            Kind::Primitive(entry) if takes_expressions(entry) => {
                let goal = unqualified(&case.theory, &case.document.proof.steps[step].goal);
                pending.extend(goal.args().iter().any(holds_expression).then_some(step));
            }
            Kind::Control | Kind::Catch => {
                case.graph
                    .used_by(step)
                    .iter()
                    .for_each(|used| controls.entry(*used).or_default().push(step));
            }
            _ => {}
        }
    }
    let mut is_marked = vec![false; case.kinds.len()];
    while let Some(step) = pending.pop() {
        is_marked[step] = true;
        pending.extend(controls.remove(&step).into_iter().flatten());
    }
    is_marked
}

/// The other constraints take only integers.
fn takes_expressions(entry: &Entry) -> bool {
    let name = entry.name.name();
    matches!(name, "sat" | "sum" | "scalar_product")
        || (entry.solver_use == Some(SolverUse::Constraint)
            && (name.starts_with('#') || name.starts_with("fd_")))
}

/// Any compound counts but a list or a range, which cannot stand for an integer.
fn holds_expression(term: &Term) -> bool {
    term.holds(|part| {
        matches!(part, Term::Compound(_))
            && part.as_cons().is_none()
            && !matches!(part.parts(), Some(("..", _)))
    })
}

struct Search<'a> {
    case: &'a Case,
    shows_expression: Vec<bool>,
    /// Whether each holds an expression.
    large_values: FxHashMap<Term, bool>,
    found: Vec<usize>,
}

impl Search<'_> {
    fn in_clause(&mut self, index: usize) {
        let (case, is_marked) = (self.case, |used: &usize| self.shows_expression[*used]);
        let (step, used) = (&case.document.proof.steps[index], case.graph.used_by(index));
        if !matches!(case.kinds[index], Kind::Defined(_)) || !used.iter().any(is_marked) {
            return;
        }
        let clause = cited(&case.theory, step.justification, &case.kinds[index]).ok();
        match clause.and_then(|clause| case.outlines.get(&Rc::as_ptr(&clause))) {
            // A variable among the goals may stand for any number of uses.
            Some((_, outline)) if !outline.body.iter().any(Term::is_var) => {
                outline.body.iter().zip(&step.uses).for_each(|(written, goal)| self.compare(written, goal));
            }
            _ => self.found.extend(used.iter().filter(|used| self.shows_expression[**used])),
        }
    }

    fn in_questions(&mut self, claim: &Term) {
        let (theory, Some(questions)) = (&self.case.theory, &self.case.questions) else { return };
        let mut pending: Vec<(Term, Term)> =
            questions.answered_by(claim).map(|question| (question.clone(), claim.clone())).collect();
        while let Some((written, shown)) = pending.pop() {
            match (theory.view(&written), theory.view(&shown)) {
                (Goal::And(first, second), Goal::And(left, right)) => {
                    pending.extend([(first, left), (second, right)]);
                }
                _ => distinct_conjuncts(theory, &shown).iter().for_each(|goal| self.compare(&written, goal)),
            }
        }
    }

    fn compare(&mut self, written: &Term, goal: &Term) {
        let Some(&step) = self.case.step_of.get(goal).filter(|step| self.shows_expression[**step]) else {
            return;
        };
        let is_constraint = matches!(self.case.kinds[step], Kind::Primitive(_));
        let mut pending = vec![(written, goal)];
        while let Some((written, value)) = pending.pop() {
            let is_late = match written {
                Term::Var(_) if value.size() < LARGE => holds_expression(value),
                Term::Var(_) if is_constraint => {
                    *self.large_values.entry(value.clone()).or_insert_with(|| holds_expression(value))
                }
                Term::Var(_) => true,
                _ if written.is_ground() => false,
                _ => {
                    pending.extend(written.args().iter().zip(value.args()));
                    false
                }
            };
            if is_late {
                return self.found.push(step);
            }
        }
    }
}
