//! What the machine runs around or in place of clauses: functions, tabling, and the checks that a program asks for.
//!
//! None of it shows in a proof, which is about the clauses as they are written.

use kernel::atom;
use kernel::program::{Goal, Predicate, PredicateKey};
use kernel::term::{Atom, Term};

use super::{Compiler, Unit};

fn indicator(name: Atom, arity: usize) -> Term {
    Term::compound("/", [name.into(), Term::Int(arity as i64)])
}

impl Compiler<'_> {
    fn goal_from_user(&self, key: PredicateKey, arguments: impl IntoIterator<Item = Term>) -> Term {
        let goal = Term::compound(key.name, arguments);
        match self.theory.resolve(Atom::USER, key.name, key.arity) == key {
            true => goal,
            false => Term::compound(self.theory.qualifier(), [key.module.into(), goal]),
        }
    }

    /// Raises an error about `culprit` unless `goal` succeeds and leaves no choice.
    fn deterministic(&self, goal: Term, culprit: Term, promise: &str) -> Term {
        self.bundled_goal(Atom::SYSTEM, "$call_det", [goal, culprit, Term::atom(promise)])
    }

    /// The body that a call of the predicate runs, if it is more than its clauses, with its number of
    /// variables. The first of those are the arguments.
    pub fn wrapper(&self, predicate: &Predicate) -> Option<(Term, u32)> {
        let key = predicate.key;
        if predicate.is_function {
            let last = key.arity - 1;
            let arguments = [key.name.into(), Term::list((0..last).map(Term::Var)), Term::Var(last)];
            return Some((self.bundled_goal(Atom::SYSTEM, "$call_function", arguments), key.arity));
        }
        let qualified = self.theory.qualified_arguments(key);
        if predicate.tabling.is_none() && !predicate.promises.deterministic && qualified.is_empty() {
            return None;
        }
        let mut arguments: Vec<Term> = (0..key.arity).map(Term::Var).collect();
        let mut goals = Vec::new();
        for (&place, fresh) in qualified.iter().zip(key.arity..) {
            let given = std::mem::replace(&mut arguments[place], Term::Var(fresh));
            goals.push(self.bundled_goal(Atom::SYSTEM, "$call_qualify", [given, Term::Var(fresh)]));
        }
        let goal = self.goal_from_user(key, arguments);
        let mut call = match predicate.tabling {
            Some(_) => self.bundled_goal(atom!("tabling"), "$tabled", [goal]),
            None => self.bundled_goal(Atom::SYSTEM, "$call_clauses", [goal]),
        };
        if predicate.promises.deterministic {
            let culprit = [key.module.into(), indicator(key.name, key.arity as usize)];
            call = self.deterministic(call, Term::compound(Atom::COLON, culprit), "property_declaration");
        }
        goals.push(call);
        Some((Term::conjunction(goals), key.arity + qualified.len() as u32))
    }

    /// The body of a last clause for a predicate of `=>` rules, over its arguments and one more variable.
    pub fn no_matching_rule(&self, predicate: &Predicate) -> Option<Term> {
        let (key, clauses) = (predicate.key, &predicate.clauses);
        if clauses.is_empty() || !clauses.iter().all(|clause| clause.marks.single_sided) {
            return None;
        }
        let goal = self.goal_from_user(key, (0..key.arity).map(Term::Var));
        let formal = Term::compound("existence_error", [Term::atom("matching_rule"), goal]);
        let context =
            Term::compound("context", [indicator(key.name, key.arity as usize), Term::Var(key.arity)]);
        Some(Term::compound("throw", [Term::compound("error", [formal, context])]))
    }

    /// The body to run for a clause with the goal `$`, and for that of `$/1`. It logs what theirs would.
    pub(super) fn checked_body(&self, unit: &Unit) -> Option<Term> {
        let clause = unit.clause?;
        let (name, arguments) = clause.head.callable()?;
        if clause.span.is_none() && name == atom!("$") {
            let goal =
                self.deterministic(arguments.first()?.clone(), arguments[0].clone(), "guard_in_caller");
            return Some(Term::compound(";", [Term::compound("->", [goal, Term::TRUE]), Term::atom("fail")]));
        }
        let cuts_before = clause.marks.cuts_before_dollar?;
        let mut goals = self.theory.conjuncts(unit.body);
        let mut cuts = (0..goals.len()).filter(|place| matches!(self.theory.view(&goals[*place]), Goal::Cut));
        let dollar = cuts.nth(cuts_before.into())?;
        let rest = goals.split_off(dollar + 1);
        goals.push(self.deterministic(Term::conjunction(rest), indicator(name, arguments.len()), "guard"));
        Some(Term::conjunction(goals))
    }
}
