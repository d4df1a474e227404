//! The goal to ask about after a test has failed, as text that reads back as that goal.

use kernel::program::{TestUnit, Theory};
use kernel::syntax::FileId;
use kernel::syntax::prolog::DoubleQuotes;
use kernel::term::{Rewrite, Term};

use crate::session::{Case, Host, Keep, Limits, Question, Session, Step};

/// A longer goal is of no use on a command line.
const MAX_GOAL_BYTES: usize = 8000;
const PROBE_INFERENCES: u64 = 2_000_000;

/// These goals of the case, after the setups that they may rest on.
pub(super) fn goal_text(theory: &Theory, unit: &TestUnit, case: &Case, goals: Vec<Term>) -> Option<String> {
    let of_unit = unit.options.items().filter(|option| matches!(option.parts(), Some(("setup", [_]))));
    let of_unit = of_unit.map(|setup| case.apart(&setup.args()[0]));
    let condition = case.option("condition").filter(|condition| !condition.is_ground());
    let setups = of_unit.chain(condition.into_iter().chain(case.option("setup")).cloned());
    let goal =
        Term::conjunction(setups.map(|setup| theory.qualify(unit.module, &setup)).chain(goals).collect());
    let goal =
        if theory.double_quotes == DoubleQuotes::default() { goal } else { without_strings(&goal, case) };
    // A cyclic value is no longer itself once it has left the machine.
    if goal.holds_name(&["$cyclic"]) {
        return None;
    }
    let mut text = String::new();
    let mut name = |out: &mut String, number: u32| match case.variables.get(number as usize) {
        Some(variable) if variable.anonymous => out.push('_'),
        Some(variable) => out.push_str(variable.name.name()),
        None => out.push_str(&format!("_V{number}")),
    };
    theory.write(&mut text, &goal, MAX_GOAL_BYTES, &mut name).ok()?;
    Some(text)
}

/// Outside its unit `"text"` would be read as something else, so each string is made from an atom.
fn without_strings(goal: &Term, case: &Case) -> Term {
    let first = goal.variables().into_iter().max().unwrap_or(0).max(case.variables.len() as u32) + 1;
    let mut goals = Vec::new();
    let goal = goal.rewrite(|part| match part {
        Term::Str(text) => {
            let variable = Term::Var(first + goals.len() as u32);
            goals.push(Term::compound("atom_string", [Term::atom(text), variable.clone()]));
            Rewrite::Replace(variable)
        }
        _ => Rewrite::Descend,
    });
    goals.push(goal);
    Term::conjunction(goals)
}

/// Finds out whether a goal fails. With the expected value in its place a goal may hold though its test
/// failed, as when that value is only the second answer.
pub(super) struct Probe {
    pub text: String,
    session: Box<Session>,
}

impl Probe {
    pub fn new(question: &Question, text: String, mut limits: Limits) -> Option<Probe> {
        let question = question.with_goal(question.theory.read_goal(&text, FileId::Input).ok()?);
        limits.inferences = Some(PROBE_INFERENCES);
        limits.memory_mb = limits.memory_mb.min(64);
        Some(Probe {
            text,
            session: Box::new(Session::new(question, Keep::Count, limits, Box::new(Hurried))),
        })
    }

    pub fn advance(&mut self, fuel: u32) -> Option<bool> {
        match self.session.advance(fuel) {
            Ok(Step::Paused) => None,
            step => Some(matches!(step, Ok(Step::Finished))),
        }
    }
}

/// It lets no sleep take time.
struct Hurried;

impl Host for Hurried {
    fn wait(&mut self, ms: f64) -> f64 {
        ms
    }
}
