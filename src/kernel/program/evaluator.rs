//! What the loader needs in order to run code: expansion hooks, conditions and computed operators.
//!
//! The evaluator is the checker's interpreter, which lies in a higher layer and is handed in. It is told of
//! each clause once, so the program that it sees grows with the text and is never rebuilt.

use super::{Clause, Predicate, PredicateKey, Theory};
use crate::syntax::Variable;
use crate::term::{Atom, Term};

pub(crate) trait Evaluator {
    /// Tells of a predicate, or of a change in its declarations. Its clauses come by `add_clause`.
    fn declare(&mut self, predicate: &Predicate);

    /// The goals of the clause are still as they were written in `module`.
    fn add_clause(&mut self, key: PredicateKey, module: Atom, clause: Clause);

    /// Some name no longer means what it did.
    fn forget_names(&mut self);

    /// Whether the predicate has a clause now, written or asserted.
    fn has_clauses(&self, key: PredicateKey) -> bool;

    /// Whether some job has looked at the clauses of the predicate.
    fn has_used(&self, key: PredicateKey) -> bool;

    /// Finds the first solution. `op/3` changes the operators of `theory`.
    fn solve(&mut self, theory: &mut Theory, job: &Job) -> Evaluation;
}

pub(crate) struct Job {
    /// It reads from `user`.
    pub goal: Term,
    /// The term whose value is wanted.
    pub template: Term,
    /// How many variables the goal, the template and the context share.
    pub variables: u32,
    pub context: LoadContext,
    pub state: State,
    pub most_steps: u64,
}

/// What `prolog_load_context/2` and `source_location/2` tell.
#[derive(Clone)]
pub(crate) struct LoadContext {
    pub module: Atom,
    /// Without its folders, so that a program means the same wherever it lies.
    pub file: Atom,
    pub line: u32,
    pub term: Term,
    pub variables: Vec<Variable>,
}

/// How the evaluator's dynamic predicates, global variables and flags stand to the text above the job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    /// Some directives have not been run yet.
    Behind,
    Current,
    /// A directive that may have changed them could not be run to its end.
    Doubtful,
}

pub(crate) struct Evaluation {
    /// The template of the first solution, renumbered, or `None` if the goal fails.
    pub outcome: Result<Option<Term>, Obstacle>,
    /// The goals by which it wrote or changed the state, in order, each renumbered.
    pub effects: Vec<Term>,
    pub steps: u64,
}

#[derive(Clone)]
pub(crate) enum Obstacle {
    /// The goal needs a state that is `Current`. If it was `Behind`, the state has not been touched.
    State,
    Steps,
    Memory,
    CyclicTerm,
    Thrown(Term),
    /// This goal raises an error, and the evaluator does not know which.
    Raises(Term),
    /// The evaluator cannot run this goal as a run would.
    Unsupported(Term),
}

impl LoadContext {
    /// The solutions of `prolog_load_context/2`, as pairs.
    pub fn pairs(&self) -> Vec<Term> {
        let named = (0..).zip(&self.variables).filter(|(_, variable)| !variable.anonymous);
        let names: Vec<Term> =
            named.map(|(number, it)| Term::compound("=", [it.name.into(), Term::Var(number)])).collect();
        let pairs = [
            ("module", self.module.into()),
            ("source", self.file.into()),
            ("file", self.file.into()),
            ("directory", Term::atom(".")),
            ("dialect", Term::atom("swi")),
            ("term", self.term.clone()),
            ("variable_names", Term::list(names)),
        ];
        pairs.into_iter().map(|(key, value)| Term::compound("-", [Term::atom(key), value])).collect()
    }
}
