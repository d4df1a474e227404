//! Whether a program could tell that its answers share large ground terms, with one another or with
//! their calls. One that could gets a new copy of each answer.

use kernel::program::Theory;
use kernel::term::Term;

/// The predicates that change a term in place, or ask whether two terms are one.
fn sees_sharing(name: &str) -> bool {
    matches!(name, "setarg" | "nb_setarg" | "same_term" | "add_nb_set") || name.starts_with("ht_")
}

fn names_one(term: &Term) -> bool {
    term.holds(|part| part.callable().is_some_and(|(name, _)| sees_sharing(&name.text())))
}

#[derive(Default)]
pub(super) struct Sharing {
    pub shows_in_a_goal: bool,
    /// Worked out when the first large term is met.
    shows_in_the_program: Option<bool>,
}

impl Sharing {
    pub fn note_goal(&mut self, goal: &Term) {
        self.shows_in_a_goal = self.shows_in_a_goal || names_one(goal);
    }

    pub fn would_show(&mut self, theory: &Theory) -> bool {
        self.shows_in_a_goal
            || *self.shows_in_the_program.get_or_insert_with(|| {
                let survey = theory.survey();
                let mut clauses = survey.clauses.iter().chain(&theory.startup);
                clauses.any(|clause| names_one(&clause.head) || names_one(&clause.body))
                    || survey.row_names.iter().any(|name| sees_sharing(&name.text()))
            })
    }
}
