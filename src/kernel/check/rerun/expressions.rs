//! The value of an arithmetic expression in a run.

use super::heap::{Value, weight};
use super::machine::Machine;
use super::{Outcome, Unsettled};
use crate::arithmetic::{ArithmeticError, Names, Vocabulary};
use crate::term::{Number, Term};

const UNREPEATABLE: &[&str] = &["random", "random_float", "cputime", "realtime", "inferences"];

impl Machine {
    pub fn evaluate(
        &mut self,
        vocabulary: Vocabulary,
        expression: &Term,
        base: u32,
        value: fn(Vocabulary, &Term) -> Result<Number, ArithmeticError>,
    ) -> Outcome<Number> {
        if let Some(value) = self.small_value(vocabulary, expression, base, 3) {
            return Ok(Number::Int(value));
        }
        let term = self.heap.resolve_plain(&Value { term: expression.clone(), base })?;
        self.heap.work += 2 * weight(&term);
        value(vocabulary, &term).map_err(|_| {
            if term.holds_name(UNREPEATABLE) { Unsettled::NotRepeatable } else { Unsettled::Error }
        })
    }

    /// Most expressions are a few sums and products of small integers, which need no copy.
    fn small_value(&self, vocabulary: Vocabulary, term: &Term, base: u32, depth: u32) -> Option<i64> {
        let (term, base) = self.heap.follow(term, base);
        let Term::Compound(node) = term else { return term.as_int() };
        let ([left, right], depth) = (node.args(), depth.checked_sub(1)?) else { return None };
        let operation = match (vocabulary.names, &*node.name().text()) {
            (Names::Prolog, "+") | (Names::Rules, "add") => i64::checked_add,
            (Names::Prolog, "-") | (Names::Rules, "sub") => i64::checked_sub,
            (Names::Prolog, "*") | (Names::Rules, "mul") => i64::checked_mul,
            _ => return None,
        };
        operation(
            self.small_value(vocabulary, left, base, depth)?,
            self.small_value(vocabulary, right, base, depth)?,
        )
    }
}
