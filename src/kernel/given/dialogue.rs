//! Goals as a dialogue read them, where an earlier goal may have declared an operator or set a flag.

use serde::{Deserialize, Serialize};

use crate::program::Theory;
use crate::syntax::prolog::{DoubleQuotes, Operator, Operators, Specifier};
use crate::syntax::{FileId, Parsed};
use crate::term::Atom;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GoalSyntax {
    /// The arguments of `op/3`, for the whole table.
    operators: Vec<(u16, String, String)>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    quotes: DoubleQuotes,
}

impl GoalSyntax {
    /// `None` if goals are read as the program's own text is.
    pub fn of(theory: &Theory, operators: &Operators, quotes: DoubleQuotes) -> Option<GoalSyntax> {
        if quotes == theory.double_quotes && operators.iter().eq(theory.operators.iter()) {
            return None;
        }
        let row =
            |(name, it): (Atom, Operator)| (it.priority, it.specifier.name().to_owned(), name.to_string());
        Some(GoalSyntax { operators: operators.iter().map(row).collect(), quotes })
    }

    fn operators(&self) -> Operators {
        Operators::only(self.operators.iter().filter_map(|(priority, specifier, name)| {
            Some((Atom::new(name), Operator { priority: *priority, specifier: Specifier::named(specifier)? }))
        }))
    }
}

/// A goal that was asked before, and left something behind.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct EarlierGoal {
    pub text: String,
    pub syntax: Option<GoalSyntax>,
}

/// A blank text is no goal.
pub fn read_typed_goal(
    theory: &Theory,
    text: &str,
    syntax: Option<&GoalSyntax>,
) -> Result<Option<Parsed>, String> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    let goal = match syntax {
        Some(syntax) => theory.read_goal_with(text, FileId::Goal(0), &syntax.operators(), syntax.quotes),
        None => theory.read_goal(text, FileId::Goal(0)),
    };
    goal.map(Some).map_err(|fault| fault.message)
}
