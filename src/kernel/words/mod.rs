//! Terms and clauses in plain words, for verdicts here and for explanations elsewhere. No condition reads them.

mod speaker;
mod trust;

pub use speaker::{BRIEF, Binding, FIRST_OMITTED, FULL, Lettering, Speaker, show_with_names};
pub use trust::{assumption, cutting_clause, is_pending, why_unsettled};

use crate::library;
use crate::program::{Clause, ClauseKind, Goal, PredicateKey, Theory};
use crate::term::Term;

/// How many pairs of subterms `may_match` compares before it gives the benefit of the doubt.
const MATCH_EFFORT: usize = 2000;

/// The predicate that a goal calls, and the goal without its module. `None` for a control.
pub fn called(theory: &Theory, goal: &Term) -> Option<(PredicateKey, Term)> {
    match theory.view(goal) {
        Goal::Predicate { key, goal } => Some((key, goal)),
        _ => None,
    }
}

/// False only if the terms cannot unify. Every variable matches anything, so they may share variables.
pub fn may_match(left: &Term, right: &Term) -> bool {
    let mut pending: smallvec::SmallVec<[(&Term, &Term); 16]> = smallvec::smallvec![(left, right)];
    for _ in 0..MATCH_EFFORT {
        match pending.pop() {
            None => break,
            Some((Term::Var(_), _) | (_, Term::Var(_))) => {}
            Some((Term::Compound(left), Term::Compound(right))) => {
                let ground = left.is_ground() && right.is_ground();
                if left.name() != right.name()
                    || left.args().len() != right.args().len()
                    || (ground && left.size() != right.size())
                {
                    return false;
                }
                pending.extend(left.args().iter().zip(right.args()).rev());
            }
            Some((left, right)) if left != right => return false,
            Some(_) => {}
        }
    }
    true
}

/// `rule 9` or `fact 4`.
pub fn clause_label(clause: &Clause) -> String {
    match clause.kind {
        _ if clause.span.is_none() => format!("library clause {}", clause.number),
        ClauseKind::Fact => format!("fact {}", clause.number),
        _ => format!("rule {}", clause.number),
    }
}

/// What the catalog says of the predicate that a goal calls.
pub fn entry_of(theory: &Theory, goal: &Term) -> Option<&'static library::Entry> {
    let (key, _) = called(theory, goal)?;
    library::entry(key.module, key.name, key.arity)
}

pub fn memory_limit_phrase(megabytes: u64) -> String {
    format!("the memory limit of {megabytes} MiB")
}

/// `1 step`, `12,000 steps`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let mut digits = count.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree_with_their_noun() {
        let shown = [0, 1, 999, 1000, 1_234_567].map(|count: u64| counted(count, "step"));
        assert_eq!(shown, ["0 steps", "1 step", "999 steps", "1,000 steps", "1,234,567 steps"]);
    }
}
