//! `clause/2`. Only the clauses of a static predicate are known without running the program.

use super::call::{Call, Row, Solution, Solutions};
use super::{Answer, Doubt, require};
use crate::atom;
use crate::check::goals::Kind;
use crate::program::{Connective, Goal};
use crate::term::{Atom, Rewrite, Term};

pub const ROWS: &[Row] = &[("clause", 2, clause)];

fn clause(call: &Call) -> Answer<Solutions> {
    let [head, body] = call.arguments()?;
    require(head.callable().is_some() && (body.is_var() || body.callable().is_some()))?;
    let Goal::Predicate { key, goal: head } = call.theory.view(head) else { return Err(Doubt::Undecided) };
    let predicate = match Kind::of_predicate(call.theory, key) {
        Kind::Defined(predicate) if !predicate.derived => predicate,
        _ => return Err(Doubt::Undecided),
    };
    require(key.module != Atom::SYSTEM)?;
    call.be_lenient()?;
    let (fresh, wanted) = (call.fresh, Term::cons(head.clone(), body.clone()));
    Solutions::among((0..predicate.clauses.len()).filter_map(move |place| {
        let clause = &predicate.clauses[place];
        let may_match = head.args().iter().zip(clause.head.args()).all(|(left, right)| !clash(left, right));
        may_match.then(|| {
            let (found, count) = fresh.copy(&Term::cons(clause.head.clone(), as_stored(&clause.body)))?;
            Ok(Solution::of(&wanted, found).using(count))
        })
    }))
}

fn clash(left: &Term, right: &Term) -> bool {
    left.is_ground() && right.is_ground() && left.fingerprint() != right.fingerprint()
}

/// The standard stores a variable goal as a `call` of it.
fn as_stored(body: &Term) -> Term {
    body.rewrite(|goal| match goal {
        Term::Var(_) => Rewrite::Replace(Term::compound(atom!("call"), [goal.clone()])),
        _ if Connective::of(goal).is_some() => Rewrite::Descend,
        _ => Rewrite::Keep,
    })
}
