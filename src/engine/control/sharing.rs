//! Whether a program could tell a large ground term from its copy. If it could not, tables and the goals that are
//! copied for each solution share such terms.

use kernel::program::Theory;
use kernel::term::{Atom, Term};

/// The predicates that change a term in place, or ask whether two terms are one.
pub fn sees_sharing(name: Atom) -> bool {
    let name = name.text();
    matches!(&*name, "setarg" | "nb_setarg" | "same_term" | "add_nb_set") || name.starts_with("ht_")
}

fn names_one(term: &Term) -> bool {
    term.holds(|part| part.callable().is_some_and(|(name, _)| sees_sharing(name)))
}

#[derive(Default)]
pub struct Sharing {
    shows_in_a_goal: bool,
    /// Worked out when the first large term is met.
    shows_in_the_program: Option<bool>,
}

impl Sharing {
    /// For each goal that is not in the program's text. Gives whether one of them has shown it so far.
    pub fn note_goal(&mut self, goal: &Term) -> bool {
        self.shows_in_a_goal = self.shows_in_a_goal || names_one(goal);
        self.shows_in_a_goal
    }

    pub fn would_show(&mut self, theory: &Theory) -> bool {
        self.shows_in_a_goal
            || *self.shows_in_the_program.get_or_insert_with(|| {
                let survey = theory.survey();
                let mut clauses = survey.clauses.iter().chain(&theory.startup);
                clauses.any(|clause| names_one(&clause.head) || names_one(&clause.body))
                    || survey.row_names.iter().copied().any(sees_sharing)
            })
    }
}
