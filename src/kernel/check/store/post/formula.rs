//! Domains and connectives. Each part of a formula gets a truth value, and a connective is a sum of those.

use super::{Poster, list, small, unmarked};
use crate::check::builtins::constraints::holds;
use crate::check::builtins::{Answer, Doubt};
use crate::check::store::Unknown;
use crate::check::store::domain::{BEYOND, Domain, Range};
use crate::check::store::rules::{Constraint, Linear, Relation, Rule};
use crate::term::Term;

/// Formulas that have yet to be tied to their truth values.
type Pending<'t> = Vec<(&'t Term, Unknown)>;

/// The factors of the truth values, the constant, and how that sum compares with zero.
fn connective(name: &str, arity: usize) -> Option<(&'static [i64], i128, Relation)> {
    Some(match (name, arity) {
        ("#\\", 1) => (&[1], 0, Relation::AtMost),
        ("#\\", 2) => (&[1, -1], 0, Relation::Unequal),
        ("#<==>", 2) => (&[1, -1], 0, Relation::Equal),
        ("#==>", 2) => (&[1, -1], 0, Relation::AtMost),
        ("#<==", 2) => (&[-1, 1], 0, Relation::AtMost),
        ("#\\/", 2) => (&[-1, -1], 1, Relation::AtMost),
        ("#/\\", 2) => (&[-1, -1], 2, Relation::AtMost),
        _ => return None,
    })
}

fn end(bound: &Term, name: &str, endless: i64) -> Answer<i64> {
    if bound.parts() == Some((name, &[])) { Ok(endless) } else { small(bound) }
}

fn read_set(domain: &Term) -> Answer<Domain> {
    const MAX_COMPLEMENTED: usize = 1 << 20;
    // `None` ends a complement, whose ranges begin at the last of `starts`.
    let (mut pending, mut starts) = (vec![Some(domain)], Vec::new());
    let (mut ranges, mut complemented): (Vec<Range>, usize) = (Vec::new(), 0);
    while let Some(next) = pending.pop() {
        let Some(term) = next else {
            let inner = ranges.split_off(starts.pop().unwrap_or(0));
            complemented += inner.len();
            if complemented > MAX_COMPLEMENTED {
                return Err(Doubt::Undecided);
            }
            ranges.extend(Domain::of_ranges(inner).complement().ranges());
            continue;
        };
        match term.parts() {
            Some(("\\/", [left, right])) => pending.extend([Some(left), Some(right)]),
            Some(("\\", [inner])) => {
                starts.push(ranges.len());
                pending.extend([None, Some(inner)]);
            }
            Some(("..", [low, high])) => ranges.push((end(low, "inf", -BEYOND)?, end(high, "sup", BEYOND)?)),
            _ => ranges.push((small(term)?, small(term)?)),
        }
    }
    Ok(Domain::of_ranges(ranges))
}

impl Poster<'_> {
    pub(super) fn formula(&mut self, name: &str, arguments: &[Term]) -> Answer<()> {
        let mut pending = Vec::new();
        match (name, arguments) {
            ("#<==>", [truth, formula] | [formula, truth])
                if truth.is_var() && unmarked(formula).callable().is_some() =>
            {
                let truth = self.truth_of(truth, &mut pending)?;
                pending.push((formula, truth));
            }
            _ => self.tie(name, arguments, None, &mut pending)?,
        }
        while let Some((formula, truth)) = pending.pop() {
            let (name, arguments) = formula.parts().ok_or(Doubt::Argument)?;
            self.tie(name, arguments, Some(truth), &mut pending)?;
            self.afford()?;
        }
        Ok(())
    }

    fn tie<'t>(
        &mut self,
        name: &str,
        arguments: &'t [Term],
        truth: Option<Unknown>,
        pending: &mut Pending<'t>,
    ) -> Answer<()> {
        if let Some((factors, constant, relation)) = connective(name, arguments.len()) {
            let mut summands = Vec::new();
            for (part, &factor) in arguments.iter().zip(factors) {
                summands.push((self.truth_of(part, pending)?, factor));
            }
            self.connect(summands, constant, relation, truth);
            return Ok(());
        }
        match (name, arguments) {
            ("in" | "in_set", [item, set]) => self.within(&[item], set, truth),
            ("fd_in", [items, low, high]) => {
                let set = Term::compound("..", [low.clone(), high.clone()]);
                self.within(&items.as_list().unwrap_or(vec![items]), &set, truth)
            }
            ("ins", [items, set]) if truth.is_none() => self.within(&list(items)?, set, None),
            ("tuples_in", [tuples, rows]) => self.tuples_in(tuples, rows, truth),
            (_, [left, right]) => self.relation(name, left, right, truth),
            _ => Err(Doubt::Argument),
        }
    }

    fn truth_of<'t>(&mut self, formula: &'t Term, pending: &mut Pending<'t>) -> Answer<Unknown> {
        if let Term::Var(_) | Term::Int(0 | 1) = unmarked(formula) {
            let truth = self.operand(formula)?;
            self.restrict(truth, &Domain::between(0, 1))?;
            return Ok(truth);
        }
        let truth = self.new_truth();
        pending.push((formula, truth));
        Ok(truth)
    }

    pub(super) fn new_truth(&mut self) -> Unknown {
        self.network.unknown(Domain::between(0, 1))
    }

    fn connect(
        &mut self,
        summands: Vec<(Unknown, i64)>,
        constant: i128,
        relation: Relation,
        truth: Option<Unknown>,
    ) {
        let mut constraint = Linear::constraint(summands, constant, relation, truth);
        if let Rule::Linear(linear) = &mut constraint.rule {
            linear.is_connective = true;
        }
        self.network.add(constraint);
    }

    pub(super) fn all_of(&mut self, parts: &[Unknown], truth: Option<Unknown>) {
        self.connect(
            parts.iter().map(|&part| (part, -1)).collect(),
            parts.len() as i128,
            Relation::AtMost,
            truth,
        );
    }

    /// Adds constraints that must all hold, or ties that to a truth value.
    pub(super) fn add_all(&mut self, constraints: Vec<Constraint>, truth: Option<Unknown>) {
        let (is_single, mut parts) = (constraints.len() == 1, Vec::new());
        for constraint in constraints {
            let own = if is_single || truth.is_none() { truth } else { Some(self.new_truth()) };
            parts.extend(own);
            self.network.add(Constraint { truth: own, ..constraint });
        }
        if !is_single && truth.is_some() {
            self.all_of(&parts, truth);
        }
    }

    fn within(&mut self, items: &[&Term], domain: &Term, truth: Option<Unknown>) -> Answer<()> {
        let set = match read_set(domain) {
            Err(Doubt::Undecided) if truth.is_none() => return self.within_large(items, domain),
            set => set?,
        };
        self.network.domains.held += if truth.is_some() { set.heap_ranges() * size_of::<Range>() } else { 0 };
        let mut constraints = Vec::new();
        for &item in items {
            if let (None, Ok(value)) = (truth, small(item)) {
                self.fails |= !set.contains(value);
                continue;
            }
            let unknown = self.operand(item)?;
            match truth {
                None => self.restrict(unknown, &set)?,
                Some(_) => constraints.push(Constraint::new(Rule::Within(set.clone()), [unknown], None)),
            }
        }
        self.add_all(constraints, truth);
        Ok(())
    }

    /// A domain with a large bound is a pair of relations, if it is one range.
    fn within_large(&mut self, items: &[&Term], domain: &Term) -> Answer<()> {
        // This refuses a domain that is malformed.
        holds("in", &[Term::Int(0), domain.clone()])?;
        let Some(("..", [low, high])) = domain.parts() else { return Err(Doubt::Undecided) };
        for &item in items {
            self.operand(item)?;
            for (name, bound) in [("#>=", low), ("#=<", high)] {
                if bound.as_atom().is_none() {
                    self.relation(name, item, bound, None)?;
                }
            }
        }
        Ok(())
    }
}
