//! `order_by/2`, `foreach/2` and `distinct/2` copy a goal for each solution, with any long list that it goes through.
//!
//! Proofs quote their clauses. What runs is the same body with a hollow term to copy, whose large ground parts are
//! shared. It logs what the clause would.

use kernel::program::Predicate;
use kernel::term::{Atom, Term};

use super::Compiler;

/// How many variables such a body has beyond those of its clause.
pub(super) const ADDED_VARIABLES: u32 = 3;

/// For the library's own text, which is shallow.
fn replaced(term: &Term, old: &Term, new: &Term) -> Term {
    match term.callable() {
        _ if term == old => new.clone(),
        Some((name, arguments @ [_, ..])) => {
            Term::compound(name, arguments.iter().map(|argument| replaced(argument, old, new)))
        }
        _ => term.clone(),
    }
}

impl Compiler<'_> {
    /// The body to run for the only clause of one of those predicates.
    pub(super) fn hollowed_body(&self, predicate: &Predicate) -> Option<Term> {
        let (key, clause) = (predicate.key, predicate.clauses.first().filter(|_| predicate.bundled)?);
        let variable = |name: &str| {
            clause.variables.iter().position(|it| it.name.name() == name).map(|place| Term::Var(place as u32))
        };
        let (copied, copies) = match (key.module.name(), key.name.name(), key.arity) {
            ("solution_sequences", "order_by", 2) => (variable("Row")?, variable("Rows")),
            ("solution_sequences", "distinct", 2) => (variable("Witness")?, None),
            ("apply", "foreach", 2) => {
                (Term::compound("-", [variable("Shared")?, variable("Goal")?]), variable("Instances"))
            }
            _ => return None,
        };
        let [hollow, parts, found] = [0, 1, 2].map(|it| Term::Var(clause.variables.len() as u32 + it));
        let hollowing =
            self.bundled_goal(Atom::SYSTEM, "$hollow", [copied.clone(), hollow.clone(), parts.clone()]);
        let Some(copies) = copies else {
            return Some(Term::conjunction(vec![hollowing, replaced(&clause.body, &copied, &hollow)]));
        };
        let mut goals = self.theory.conjuncts(&clause.body);
        let place = goals.iter().position(|goal| replaced(goal, &copies, &found) != *goal)?;
        let findall = replaced(&replaced(&goals[place], &copies, &found), &copied, &hollow);
        let refilling = self.bundled_goal(Atom::SYSTEM, "$refill", [found, parts, copies]);
        goals.splice(place..=place, [hollowing, findall, refilling]);
        Some(Term::conjunction(goals))
    }
}
