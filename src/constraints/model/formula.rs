//! Relations, and the connectives over them. Each part is tied to a truth value from the top down.

use kernel::term::{Compound, Term};
use rustc_hash::FxHashMap;

use super::expression::Compiler;
use super::set::Set;
use super::{LinearForm, ModelError, Posted, Relation, items, unmarked};
use crate::constraints::propagators::Literal;
use crate::constraints::{Int, Solver, Variable};

/// What a formula's truth must equal.
#[derive(Clone, Copy)]
pub(super) enum Truth {
    Known(bool),
    Of(Literal),
}

impl Truth {
    fn negated_if(self, negate: bool) -> Truth {
        match self {
            Truth::Known(truth) => Truth::Known(truth != negate),
            Truth::Of(literal) => Truth::Of(if negate { literal.negated() } else { literal }),
        }
    }

    fn form(self) -> LinearForm {
        match self {
            Truth::Known(truth) => Int::Small(truth.into()).into(),
            Truth::Of(literal) => literal.into(),
        }
    }
}

struct Poster<'a> {
    solver: &'a mut Solver,
    pending: Vec<(Term, Truth)>,
    /// The truth values of large shared parts.
    shared: FxHashMap<Term, Literal>,
}

pub(super) fn post(solver: &mut Solver, formula: &Term) -> Posted {
    let mut poster = Poster { solver, pending: Vec::new(), shared: FxHashMap::default() };
    poster.tie(formula, Truth::Known(true))?;
    while let Some((formula, truth)) = poster.pending.pop() {
        poster.solver.afford(0)?;
        poster.tie(&formula, truth)?;
    }
    Ok(())
}

fn is_shared(formula: &Term) -> bool {
    matches!(formula, Term::Compound(node) if node.size() >= 256 && node.may_repeat())
}

/// The two sides of a formula, negated or not, that says "one of these", each with whether it is negated.
fn alternatives(formula: &Term, negated: bool) -> Option<[(&Term, bool); 2]> {
    match (formula.parts()?, negated) {
        (("#\\/", [left, right]), false) | (("#/\\", [left, right]), true) => {
            Some([(left, negated), (right, negated)])
        }
        (("#==>", [premise, conclusion]) | ("#<==", [conclusion, premise]), false) => {
            Some([(premise, true), (conclusion, false)])
        }
        _ => None,
    }
}

impl Poster<'_> {
    fn tie(&mut self, formula: &Term, truth: Truth) -> Posted {
        let truth = match truth {
            Truth::Of(literal) => literal.truth(self.solver).map_or(truth, Truth::Known),
            known => known,
        };
        if let Some(own) = self.plain_truth(formula)? {
            return relate(self.solver, own.form().minus(truth.form()), Relation::Equal, Truth::Known(true));
        }
        for negated in [false, true] {
            if let Some(sides) = alternatives(formula, negated) {
                return self.tie_alternatives(sides, truth.negated_if(negated));
            }
        }
        let unknown = || ModelError::Domain("clpfd_reifiable_expression", formula.clone());
        match formula.parts().ok_or_else(unknown)? {
            ("#\\", [inner]) => self.pending.push((inner.clone(), truth.negated_if(true))),
            ("#<==>", [left, right]) => self.tie_equivalence(left, right, truth)?,
            ("#\\", [left, right]) => self.tie_equivalence(left, right, truth.negated_if(true))?,
            ("in" | "in_set", [item, set]) => {
                let (set, variable) = (Set::read(set)?, self.solver.operand(item)?);
                set.tie(self.solver, variable, truth)?;
            }
            ("fd_in", [subject, low, high]) => {
                let set = Term::compound("..", [low.clone(), high.clone()]);
                let is_list = subject.is_nil() || subject.as_cons().is_some();
                let subjects = if is_list { items(subject)? } else { vec![subject] };
                let goals =
                    subjects.into_iter().map(|each| Term::compound("in", [each.clone(), set.clone()]));
                self.pending.push((conjunction(goals), truth));
            }
            ("tuples_in", [tuples, rows]) => {
                self.pending.push((table_formula(self.solver, tuples, rows)?, truth))
            }
            (name, [left, right]) => {
                self.tie_relation(Relation::named(name).ok_or_else(unknown)?, left, right, truth)?
            }
            _ => return Err(unknown()),
        }
        Ok(())
    }

    /// The truth of 0, 1 or a variable.
    fn plain_truth(&mut self, formula: &Term) -> Posted<Option<Truth>> {
        Ok(match *unmarked(formula) {
            Term::Int(value @ (0 | 1)) => Some(Truth::Known(value == 1)),
            Term::Var(id) => {
                self.solver.set_range(Variable(id), 0, 1)?;
                Some(Truth::Of(Literal { variable: Variable(id), positive: true }))
            }
            _ => None,
        })
    }

    fn truth_of(&mut self, formula: &Term) -> Posted<Truth> {
        if let Some(truth) = self.plain_truth(formula)? {
            return Ok(truth);
        }
        if let Some(&literal) = self.shared.get(formula) {
            return Ok(Truth::Of(literal));
        }
        let literal = self.solver.new_literal();
        if is_shared(formula) {
            self.shared.insert(formula.clone(), literal);
        }
        self.pending.push((formula.clone(), Truth::Of(literal)));
        Ok(Truth::Of(literal))
    }

    /// Ties a part, through its own truth value if it may be met again.
    fn tie_part(&mut self, formula: &Term, truth: Truth) -> Posted {
        if is_shared(formula) {
            let own = self.truth_of(formula)?;
            return relate(self.solver, own.form().minus(truth.form()), Relation::Equal, Truth::Known(true));
        }
        self.pending.push((formula.clone(), truth));
        Ok(())
    }

    fn tie_equivalence(&mut self, left: &Term, right: &Term, truth: Truth) -> Posted {
        let Truth::Known(same) = truth else {
            let difference = self.truth_of(left)?.form().minus(self.truth_of(right)?.form());
            return relate(self.solver, difference, Relation::Equal, truth);
        };
        let (first, second) =
            if unmarked(right).callable().is_none() { (right, left) } else { (left, right) };
        let first = self.truth_of(first)?;
        self.tie_part(second, first.negated_if(!same))
    }

    fn tie_alternatives(&mut self, sides: [(&Term, bool); 2], truth: Truth) -> Posted {
        let (mut open, mut leaves) = (sides.to_vec(), Vec::new());
        while let Some((formula, negated)) = open.pop() {
            match alternatives(formula, negated).filter(|_| !is_shared(formula)) {
                Some(sides) => open.extend(sides),
                None => leaves.push((formula, negated)),
            }
        }
        if let Truth::Known(false) = truth {
            return leaves
                .iter()
                .try_for_each(|&(formula, negated)| self.tie_part(formula, Truth::Known(negated)));
        }
        let mut truths = Vec::with_capacity(leaves.len());
        for &(formula, negated) in leaves.iter().rev() {
            truths.push(self.truth_of(formula)?.negated_if(negated));
        }
        tie_any(self.solver, &truths, truth)
    }

    fn tie_relation(&mut self, relation: Relation, left: &Term, right: &Term, truth: Truth) -> Posted {
        if let Truth::Known(true) = truth {
            return self.impose(relation, left, right);
        }
        let mut compiler = Compiler::new(self.solver, true);
        let form = compiler.compile(left)?.minus(compiler.compile(right)?);
        let conditions = compiler.conditions.unwrap_or_default();
        if conditions.is_empty() {
            return relate(self.solver, form, relation, truth);
        }
        let holds = self.solver.new_literal();
        relate(self.solver, form, relation, Truth::Of(holds))?;
        let faults: Vec<_> =
            conditions.into_iter().chain([holds]).map(|each| Truth::Of(each.negated())).collect();
        tie_any(self.solver, &faults, truth.negated_if(true))
    }

    fn impose(&mut self, relation: Relation, left: &Term, right: &Term) -> Posted {
        let is_plain = |side: &Term| unmarked(side).callable().is_none();
        let is_symmetric = matches!(relation, Relation::Equal | Relation::NotEqual);
        let (left, right) = if is_symmetric && is_plain(right) { (right, left) } else { (left, right) };
        let mut compiler = Compiler::new(self.solver, false);
        let first = compiler.compile(left)?;
        if let (Relation::NotEqual, Some(("abs", [inner])), []) = (relation, right.parts(), &first.terms[..])
        {
            let inner = compiler.compile(inner)?;
            if first.constant.sign() >= 0 {
                self.solver.post_linear(inner.clone().minus(first.clone()), relation)?;
                self.solver.post_linear(inner.plus(first), relation)?;
            }
            return Ok(());
        }
        let has_target = relation == Relation::Equal && is_plain(left) && !is_plain(right);
        let target = if has_target { Some(self.solver.operand(left)?) } else { None };
        let second = Compiler::new(self.solver, false).compile_into(right, target)?;
        Ok(self.solver.post_linear(first.minus(second), relation)?)
    }
}

/// Ties `form Relation 0` to a truth value.
pub(super) fn relate(solver: &mut Solver, form: LinearForm, relation: Relation, truth: Truth) -> Posted {
    Ok(match truth {
        Truth::Known(holds) => solver.post_linear(form, if holds { relation } else { relation.negated() }),
        Truth::Of(literal) => {
            let (form, kind) = form.compared(relation);
            solver.post_form(form, kind, Some(literal))
        }
    }?)
}

/// Ties "at least one of these is true" to a truth value.
pub(super) fn tie_any(solver: &mut Solver, parts: &[Truth], truth: Truth) -> Posted {
    let count = parts.iter().fold(LinearForm::from(Int::ZERO), |count, part| count.plus(part.form()));
    solver.post_linear(count.clone().minus(truth.form()), Relation::AtLeast)?;
    Ok(solver
        .post_linear(count.minus(truth.form().times(&Int::Small(parts.len() as i64))), Relation::AtMost)?)
}

fn joined(connective: &str, unit: i64, parts: impl Iterator<Item = Term>) -> Term {
    parts.reduce(|left, right| Term::compound(connective, [left, right])).unwrap_or(Term::Int(unit))
}

fn conjunction(parts: impl Iterator<Item = Term>) -> Term {
    joined("#/\\", 1, parts)
}

/// `tuples_in` spelt out with connectives.
pub(super) fn table_formula(solver: &Solver, tuples: &Term, rows: &Term) -> Posted<Term> {
    // Each tuple has a comparison and a connective for each cell, which is two nodes of `rows`.
    let nodes =
        items(tuples)?.len().saturating_mul(rows.size() as usize).saturating_add(tuples.size() as usize);
    solver.afford(nodes.saturating_mul(Compound::BYTES))?;
    let rows = items(rows)?.into_iter().map(items).collect::<Posted<Vec<_>>>()?;
    rows.iter().flatten().try_for_each(|cell| super::integer(cell).map(drop))?;
    let tuples = items(tuples)?.into_iter().map(items).collect::<Posted<Vec<_>>>()?;
    Ok(conjunction(tuples.iter().map(|tuple| {
        let matches = |row: &Vec<&Term>| {
            conjunction(
                tuple
                    .iter()
                    .zip(row)
                    .map(|(&item, &cell)| Term::compound("#=", [item.clone(), cell.clone()])),
            )
        };
        joined("#\\/", 0, rows.iter().filter(|row| row.len() == tuple.len()).map(matches))
    })))
}
