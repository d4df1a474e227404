//! Comparing and sorting terms with variables. Any fixed order will do while loading: theirs is their age.

use std::cmp::Ordering;

use super::super::heap::Value;
use super::super::machine::Machine;
use super::super::{Outcome, Unsettled};
use crate::term::Term;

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
            (name @ ("sort" | "msort" | "keysort"), [list, result]) => {
                let mut items: Vec<&Term> = list.items().collect();
                let key = |item: &Term| if name == "keysort" { item.args()[0].clone() } else { item.clone() };
                items.sort_by_key(|item| key(item));
                if name == "sort" {
                    items.dedup();
                }
                (result, Term::list(items.into_iter().cloned()))
            }
            _ => return Err(Unsettled::VariableOrder),
        };
        self.unify_terms(result, 0, &value, 0)
    }
}
