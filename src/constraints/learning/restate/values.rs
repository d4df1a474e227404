//! Constraints about single values, as clauses over literals that a variable has a value.

use std::collections::BTreeMap;

use super::form::Form;
use super::{Builder, Restated};
use crate::constraints::Variable;
use crate::constraints::learning::literal::{Literal, Operand};
use crate::constraints::learning::rules::{Circuit, Least};
use crate::constraints::propagators::{Element, Membership, Occurrences};

/// `all_different` is by values unless a member has more than this many, and more than twice as many as there are members.
const MOST_VALUES: u64 = 256;

/// For each value of a variable, some literals.
type ByValue = BTreeMap<i64, Vec<Literal>>;

impl Builder<'_> {
    /// The literal that the operand has this value.
    pub(super) fn equals(&mut self, operand: Operand, value: i64) -> Literal {
        let (operand, value) = if operand.view.is_negative() { (-operand, -value) } else { (operand, value) };
        let (at_least, at_most, trail) =
            (operand.at_least(value), operand.at_most(value), &self.learner.trail);
        let origin = self.origins.get(&operand.view.variable());
        let is_gap = origin
            .is_some_and(|&(variable, min)| !self.solver.contains(variable, min + (value - operand.offset)));
        if is_gap || trail.is_false(at_least) || trail.is_false(at_most) {
            return Literal::FALSE;
        }
        match (trail.is_true(at_least), trail.is_true(at_most), self.equalities.get(&at_least)) {
            (true, true, _) => Literal::TRUE,
            (_, _, Some(&known)) => known,
            (true, ..) => at_most,
            (_, true, _) => at_least,
            _ => {
                let literal = self.new_truth();
                self.learner.model_bytes += 4 * super::PART_BYTES;
                self.equalities.insert(at_least, literal);
                self.define_zero(literal, &Form::of(&[(1, operand)], -value));
                self.clause(&[!literal, at_least]);
                self.clause(&[!literal, at_most]);
                self.clause(&[literal, !at_least, !at_most]);
                literal
            }
        }
    }

    /// Each value that the variable can have, with the literal for it.
    pub(super) fn values_of(&mut self, variable: Variable) -> Restated<Vec<(i64, Literal)>> {
        self.afford(usize::try_from(self.solver.size(variable)).unwrap_or(usize::MAX))?;
        let operand = self.operand(variable);
        Ok(self.solver.ranges(variable).values().map(|value| (value, self.equals(operand, value))).collect())
    }

    fn holders(&mut self, variables: &[Variable]) -> Restated<ByValue> {
        let mut holders = ByValue::new();
        for &variable in variables {
            for (value, literal) in self.values_of(variable)? {
                holders.entry(value).or_default().push(literal);
            }
        }
        Ok(holders)
    }

    pub(super) fn all_different(&mut self, members: &[Variable]) -> Restated {
        let open: Vec<Variable> = members.iter().copied().filter(|&it| !self.solver.is_fixed(it)).collect();
        if open.iter().any(|&member| self.solver.size(member) > MOST_VALUES.max(2 * open.len() as u64)) {
            let moments: Vec<_> = open.iter().map(|&it| (self.operand(it), Operand::constant(1))).collect();
            return self.keep_apart(&moments, false);
        }
        let holders = self.holders(&open)?;
        let is_permutation = holders.len() <= open.len();
        for literals in holders.into_values() {
            if is_permutation {
                self.clause(&literals);
            }
            self.learner.add_at_most_one(literals);
        }
        Ok(())
    }

    pub(super) fn circuit(&mut self, successors: &[Variable]) -> Restated {
        self.afford(successors.len().saturating_mul(successors.len()))?;
        let successors: Vec<Operand> = successors.iter().map(|&it| self.operand(it).plus(-1)).collect();
        let nodes = 0..successors.len() as i64;
        let arcs =
            successors.iter().map(|&it| nodes.clone().map(|node| self.equals(it, node)).collect()).collect();
        self.learner.add_rule(Box::new(Circuit { successors, arcs }));
        Ok(())
    }

    pub(super) fn occurrences(&mut self, occurrences: &Occurrences) -> Restated {
        let holders = self.holders(&occurrences.items)?;
        for &(key, count) in &occurrences.counts {
            let mut parts = vec![(-1, self.operand(count))];
            for &literal in holders.get(&key).into_iter().flatten() {
                parts.push((1, self.indicator(literal)));
            }
            self.zero(&Form::of(&parts, 0), Literal::TRUE);
        }
        Ok(())
    }

    /// 1 where the literal is true, and otherwise 0.
    fn indicator(&mut self, literal: Literal) -> Operand {
        if !self.learner.trail.is_open(literal) {
            return Operand::constant(self.learner.trail.is_true(literal).into());
        }
        if self.span(literal.view) == 2 {
            return Operand { view: literal.view, offset: (1 - literal.least).into() };
        }
        let indicator = self.new_variable(0, 1);
        self.clause(&[!literal, indicator.at_least(1)]);
        self.clause(&[literal, indicator.at_most(0)]);
        indicator
    }

    pub(super) fn membership(&mut self, Membership { variable, set, truth }: &Membership) -> Restated {
        let (operand, truth) = (self.operand(*variable), self.truth(Some(*truth)));
        self.afford(2 * set.parts().len())?;
        if let [(low, high)] = *set.parts()
            && low == high
        {
            let equals = self.equals(operand, low);
            self.define_zero(truth, &Form::of(&[(1, operand)], -low));
            self.clause(&[!truth, equals]);
            self.clause(&[truth, !equals]);
            return Ok(());
        }
        let mut below = Literal::FALSE;
        for &(low, high) in set.parts() {
            self.clause(&[!truth, below, operand.at_least(low)]);
            below = operand.at_most(high);
            self.clause(&[truth, !operand.at_least(low), !below]);
        }
        self.clause(&[!truth, below]);
        Ok(())
    }

    pub(super) fn element(&mut self, Element { index, items, value }: &Element) -> Restated {
        let item = |place: i64| items[place as usize - 1];
        let known = |place| Some(vec![place, self.solver.machine_value(item(place))?]);
        if let Some(rows) = self.solver.ranges(*index).values().map(known).collect() {
            return self.table(&[*index, *value], rows);
        }
        let (value, mut options) = (self.operand(*value), Vec::new());
        for (place, guard) in self.values_of(*index)? {
            self.afford(4)?;
            let item = self.operand(item(place));
            self.zero(&Form::difference(value, item), guard);
            options.push((guard, item));
        }
        let mirrored = options.iter().map(|&(guard, item)| (guard, -item)).collect();
        self.learner.add_rule(Box::new(Least { value, options }));
        self.learner.add_rule(Box::new(Least { value: -value, options: mirrored }));
        Ok(())
    }

    /// Each value of a column needs a row. With two columns the other's value stands for the row.
    pub(super) fn table(&mut self, columns: &[Variable], rows: Vec<Vec<i64>>) -> Restated {
        self.afford(rows.len().saturating_mul(2 * columns.len()))?;
        let operands = self.operands_of(columns);
        let mut supports = vec![ByValue::new(); columns.len()];
        for row in rows {
            let cells: Vec<Literal> =
                operands.iter().zip(&row).map(|(&it, &cell)| self.equals(it, cell)).collect();
            if cells.contains(&Literal::FALSE) {
                continue;
            }
            let backers = if let [one, other] = cells[..] {
                vec![other, one]
            } else {
                let is_chosen = self.new_truth();
                cells.iter().for_each(|&cell| self.clause(&[!is_chosen, cell]));
                vec![is_chosen; cells.len()]
            };
            for ((support, cell), backer) in supports.iter_mut().zip(row).zip(backers) {
                support.entry(cell).or_default().push(backer);
            }
        }
        for (operand, support) in operands.into_iter().zip(supports) {
            let mut below = Literal::FALSE;
            for (value, mut backers) in support {
                self.clause(&[below, operand.at_least(value)]);
                below = operand.at_most(value);
                backers.push(!self.equals(operand, value));
                self.clause(&backers);
            }
            self.clause(&[below]);
        }
        Ok(())
    }
}
