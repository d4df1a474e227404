//! What a traced goal is, and where it comes from.

use std::rc::Rc;

use kernel::program::{Clause, PredicateKey};
use kernel::syntax::Span;
use kernel::term::Term;

/// Where a goal is written: a clause of the program, and one of its `goal_spans`.
#[derive(Clone, Default)]
pub struct Site {
    pub clause: Option<Rc<Clause>>,
    pub goal: Option<usize>,
}

impl Site {
    pub fn written(&self) -> Option<(&Clause, &Term)> {
        let clause = self.clause.as_ref()?;
        Some((clause, &clause.goal_spans[self.goal?].0))
    }

    pub fn span(&self) -> Option<Span> {
        let clause = self.clause.as_ref()?;
        self.goal.map(|goal| clause.goal_spans[goal].1).or(clause.span)
    }
}

/// A clause, and one of its heads.
#[derive(Clone)]
pub struct Rule {
    pub clause: Rc<Clause>,
    /// Without a module.
    pub head: Term,
}

#[derive(Clone)]
pub enum Role {
    Builtin,
    Constraint,
    Labeling,
    Negation,
    /// A control, or a library predicate that calls its arguments.
    Container,
    /// With the number of clauses whose heads could match.
    Defined(PredicateKey, usize),
    /// A derived or tabled goal whose rules an earlier, equal goal has been through.
    Repeated,
    Unknown(PredicateKey),
}

/// Whether a named variable of the goal as written is not ground yet.
pub fn lacks_values(site: &Site, goal: &Term) -> bool {
    let Some((clause, written)) = site.written().filter(|_| !goal.is_ground()) else { return false };
    let mut pending = vec![(written, goal)];
    while let Some((written, goal)) = pending.pop() {
        match written {
            _ if goal.is_ground() => {}
            Term::Var(number) if !clause.variables[*number as usize].anonymous => return true,
            _ => pending.extend(written.args().iter().zip(goal.args())),
        }
    }
    false
}
