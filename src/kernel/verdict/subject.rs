//! What a document is checked against: a program and goals that the checker has read for itself.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::Notation;
use crate::given::{EarlierGoal, GoalSyntax, read_typed_goal};
use crate::program::{ClauseKind, Theory};
use crate::syntax::Parsed;
use crate::term::Term;

pub struct Subject {
    pub theory: Rc<Theory>,
    /// None asks the program's own queries, or else for its derived facts.
    pub goals: Vec<Parsed>,
    /// The goals before them in a dialogue.
    pub earlier: Vec<Term>,
}

/// What only a run knows of its goal. The engine tells it, so it is not trusted: whatever it says, a claim is
/// `checked` only if it follows from the program as written.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Context {
    pub syntax: Option<GoalSyntax>,
    pub earlier: Vec<EarlierGoal>,
    /// A contradiction holds, so the answers are the derived facts, whatever was asked.
    pub is_contradicted: bool,
    pub caveat: Option<Caveat>,
}

impl Subject {
    /// For a goal as it was typed on the page.
    pub fn typed(theory: Rc<Theory>, goal: &str, context: &Context) -> Result<Subject, String> {
        let mut goals = Vec::from_iter(read_typed_goal(&theory, goal, context.syntax.as_ref())?);
        let runs_forward = |kind| matches!(kind, ClauseKind::Forward | ClauseKind::Contradiction);
        if context.is_contradicted && theory.clauses.iter().any(|clause| runs_forward(clause.kind)) {
            goals.clear();
        }
        let mut earlier = Vec::new();
        for EarlierGoal { text, syntax } in &context.earlier {
            match read_typed_goal(&theory, text, syntax.as_ref())? {
                Some(goal) => earlier.push(goal.term),
                None => earlier.extend(theory.queries.iter().map(|query| query.term.clone())),
            }
        }
        Ok(Subject { theory, goals, earlier })
    }

    /// The goals, or else the program's queries.
    pub(super) fn asked(&self) -> &[Parsed] {
        if self.goals.is_empty() { &self.theory.queries } else { &self.goals }
    }
}

/// What goes with an answer that rests on a kept solution, wherever that is shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Caveat {
    /// "Not known to be the best".
    pub headline: String,
    pub detail: String,
}

impl Caveat {
    pub fn text(&self) -> String {
        format!("{}. {}", self.headline, self.detail)
    }

    /// As the first line of a proof or a report.
    pub fn comment(&self, theory: &Theory) -> String {
        let sign = if theory.notation == Notation::Prolog { '%' } else { '#' };
        format!("{sign} {}\n", self.text())
    }
}
