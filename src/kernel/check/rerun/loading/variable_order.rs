//! Comparing and sorting terms with variables. Any fixed order will do while loading: theirs is their age.

use std::cmp::Ordering;

use super::super::heap::Value;
use super::super::machine::Machine;
use super::super::{Outcome, Unsettled};
use crate::sorting::SharedSort;
use crate::term::Term;

/// As `sort/4`.
pub fn sorted(list: &Term, place: usize, order: &str) -> Term {
    let key = |item: &Term| place.checked_sub(1).and_then(|at| item.args().get(at)).unwrap_or(item).clone();
    let mut items: Vec<(Term, &Term)> = list.items().map(|item| (key(item), item)).collect();
    items.shared_sort_by(
        |one, other| if order.starts_with('>') { other.0.cmp(&one.0) } else { one.0.cmp(&other.0) },
    );
    if !order.contains('=') {
        items.dedup_by(|one, other| one.0 == other.0);
    }
    Term::list(items.into_iter().map(|(_, item)| item.clone()))
}

impl Machine {
    /// For a goal whose arguments the checker's builtin has found to be in order.
    pub(super) fn order_by_age(&mut self, goal: &Value) -> Outcome {
        let goal = self.heap.resolve_plain(goal)?;
        let (result, value) = match goal.parts().unwrap_or_default() {
            ("@<", [left, right]) => return Ok(left < right),
            ("@=<", [left, right]) => return Ok(left <= right),
            ("@>", [left, right]) => return Ok(left > right),
            ("@>=", [left, right]) => return Ok(left >= right),
            ("compare", [order, left, right]) => match left.cmp(right) {
                Ordering::Less => (order, Term::atom("<")),
                Ordering::Equal => (order, Term::atom("=")),
                Ordering::Greater => (order, Term::atom(">")),
            },
            ("sort", [list, result]) => (result, sorted(list, 0, "<")),
            ("msort", [list, result]) => (result, sorted(list, 0, "=<")),
            ("keysort", [list, result]) => (result, sorted(list, 1, "=<")),
            ("sort", [Term::Int(place), Term::Atom(order), list, result]) => {
                (result, sorted(list, *place as usize, order.name().trim_start_matches('@')))
            }
            _ => return Err(Unsettled::VariableOrder),
        };
        self.unify_terms(result, 0, &value, 0)
    }
}
