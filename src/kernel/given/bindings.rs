//! Values for the variables of a goal. They are put into the goal as it was read, so they are never text, and the
//! engine, the checker and the explanations all see the one goal that has them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::program::Theory;
use crate::syntax::{Parsed, Variable};
use crate::term::{Atom, Term};

/// The name of a variable, and its value. In a value that the host gives, the number of a variable is the index of
/// an atom, which is its name.
pub type Binding = (Atom, Term);

/// Gives the goals with the values in them, and for each its named variables as terms over those that are left.
pub fn bind(
    theory: &Theory,
    goals: &[Parsed],
    bindings: &[Binding],
) -> Result<(Vec<Parsed>, Vec<Vec<Binding>>), String> {
    let named = goals.iter().flat_map(|goal| &goal.variables).filter(|variable| !variable.anonymous);
    let names: IndexSet<Atom, FxBuildHasher> = named.map(|variable| variable.name).collect();
    if let Some((name, _)) = bindings.iter().find(|(name, _)| !names.contains(name)) {
        let known: Vec<&str> = names.iter().take(20).map(|name| name.name()).collect();
        let help = match (goals, &known[..]) {
            ([], _) => "no goal was given".to_owned(),
            (_, []) => "it has none".to_owned(),
            _ => format!("it has {}", known.join(", ")),
        };
        return Err(format!("the goal has no variable called {name}; {help}"));
    }
    Ok(goals.iter().map(|goal| bind_goal(theory, goal, bindings)).unzip())
}

fn bind_goal(theory: &Theory, goal: &Parsed, bindings: &[Binding]) -> (Parsed, Vec<Binding>) {
    // The variables of the values are numbered after the goal's own, whatever they are called.
    let (own_count, mut brought) = (goal.variables.len() as u32, IndexSet::with_hasher(FxBuildHasher));
    let mut values = Vec::new();
    for (variable, number) in goal.variables.iter().zip(0..) {
        values.push(match bindings.iter().rfind(|(name, _)| *name == variable.name && !variable.anonymous) {
            Some((_, value)) => {
                value.substitute(|name| Term::Var(own_count + brought.insert_full(name).0 as u32))
            }
            None => Term::Var(number),
        });
    }
    let mut left = IndexSet::with_hasher(FxBuildHasher);
    let mut renumbered = |term: &Term| term.substitute(|number| Term::Var(left.insert_full(number).0 as u32));
    let term = renumbered(&goal.term.substitute(|number| values[number as usize].clone()));
    let named = goal.variables.iter().zip(&values).filter(|(variable, _)| !variable.anonymous);
    let named = named.map(|(variable, value)| (variable.name, renumbered(value))).collect();
    let variable = |number: &u32| match goal.variables.get(*number as usize) {
        Some(own) => *own,
        None => Variable { name: Atom::new(&format!("_Given{}", number - own_count + 1)), anonymous: false },
    };
    (
        Parsed {
            term: theory.tables.fitted(&term),
            variables: left.iter().map(variable).collect(),
            span: goal.span,
        },
        named,
    )
}
