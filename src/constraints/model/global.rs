//! Constraints over lists.

use std::rc::Rc;

use kernel::term::Term;
use rustc_hash::FxHashSet;

use super::expression::Compiler;
use super::formula::{self, Truth, table_formula};
use super::set::Set;
use super::{LinearForm, ModelError, Posted, Relation, integer, items, wrong_value};
use crate::constraints::propagators::{Circuit, Cumulative, Distinct, Element, Occurrences, Table, Task};
use crate::constraints::ranges::Ranges;
use crate::constraints::{Int, Solver, Variable, require};

fn small(term: &Term) -> Posted<i64> {
    integer(term)?.machine().ok_or_else(|| wrong_value("clpfd_machine_integer", term))
}

impl Solver {
    /// Gives nothing if the goal is not a global constraint.
    pub(super) fn post_global(&mut self, goal: &Term) -> Option<Posted> {
        Some(match goal.parts()? {
            ("ins", [list, set]) => self.post_domains(list, set),
            ("all_different", [list]) => {
                self.operands(list).and_then(|members| self.post_different(members, false))
            }
            ("all_distinct", [list]) => {
                self.operands(list).and_then(|members| self.post_different(members, true))
            }
            ("sum", [list, relation, total]) => self.post_scalar_product(None, list, relation, total),
            ("scalar_product", [factors, list, relation, total]) => {
                self.post_scalar_product(Some(factors), list, relation, total)
            }
            ("element", [index, list, value]) => self.post_element(index, list, value),
            ("tuples_in", [tuples, rows]) => self.post_table(tuples, rows),
            ("global_cardinality", [list, pairs]) => self.post_cardinality(list, pairs, &Term::NIL),
            ("global_cardinality", [list, pairs, options]) => self.post_cardinality(list, pairs, options),
            ("circuit", [list]) => self.post_circuit(list),
            ("cumulative", [tasks]) => self.post_cumulative(tasks, &Term::NIL),
            ("cumulative", [tasks, options]) => self.post_cumulative(tasks, options),
            ("serialized", [starts, durations]) => self.post_serialized(starts, durations),
            _ => return None,
        })
    }

    fn post_domains(&mut self, list: &Term, set: &Term) -> Posted {
        let (variables, set) = (self.operands(list)?, Set::read(set)?);
        variables.into_iter().try_for_each(|variable| set.tie(self, variable, Truth::Known(true)))
    }

    /// With `matches`, values are also removed when no matching can use them.
    pub fn post_different(&mut self, mut members: Vec<Variable>, matches: bool) -> Posted {
        members.iter_mut().for_each(|member| *member = self.representative(*member));
        if !members.is_sorted_by(|left, right| left < right) {
            let mut seen = FxHashSet::default();
            require(members.iter().all(|member| seen.insert(*member)))?;
        }
        let mut taken: Vec<Int> = members.iter().filter_map(|&member| self.value(member)).collect();
        taken.sort_unstable();
        require(taken.is_sorted_by(|left, right| left < right))?;
        let unknown: Vec<Variable> =
            members.iter().copied().filter(|&member| !self.is_known(member)).collect();
        for &member in &unknown {
            if taken.is_empty() {
                break;
            }
            let (lower, upper) = self.bounds(member);
            let within = &taken[taken.partition_point(|value| *value < lower)
                ..taken.partition_point(|value| *value <= upper)];
            self.visit(within.len())?;
            within.iter().try_for_each(|value| self.exclude(member, value))?;
        }
        let members: Rc<[Variable]> = members.into();
        let is_open = |member: &Variable| !self.is_fixed(*member);
        let open = if members.iter().all(is_open) {
            members.clone()
        } else {
            members.iter().copied().filter(is_open).collect()
        };
        if matches && unknown.len() > 2 {
            self.add_propagator(Distinct::new(members.clone(), open.clone()));
        }
        if !unknown.is_empty() {
            self.add_group(members, open);
        }
        Ok(())
    }

    fn post_scalar_product(
        &mut self,
        factors: Option<&Term>,
        list: &Term,
        relation: &Term,
        total: &Term,
    ) -> Posted {
        let named = relation.as_atom().and_then(|name| Relation::named(name.name()));
        let relation = named.ok_or_else(|| wrong_value("scalar_product_relation", relation))?;
        let list = items(list)?;
        let factors = match factors {
            Some(factors) => items(factors)?.into_iter().map(integer).collect::<Posted<_>>()?,
            None => vec![Int::ONE; list.len()],
        };
        let mut compiler = Compiler::new(self, false);
        let mut form = compiler.compile(total)?.times(&Int::Small(-1));
        require(factors.len() == list.len())?;
        for (factor, item) in factors.into_iter().zip(list) {
            match item {
                Term::Var(id) => form.terms.push((factor, Variable(*id))),
                _ => form = form.plus(compiler.compile(item)?.times(&factor)),
            }
        }
        Ok(self.post_linear(form, relation)?)
    }

    fn post_element(&mut self, index: &Term, list: &Term, value: &Term) -> Posted {
        let element =
            Element { index: self.operand(index)?, items: self.operands(list)?, value: self.operand(value)? };
        self.set_range(element.index, 1, element.items.len() as i64)?;
        self.add_propagator(element);
        Ok(())
    }

    fn post_table(&mut self, tuples: &Term, rows: &Term) -> Posted {
        // A row that is shared can occur more often than memory could hold it written out.
        self.afford((rows.size() as usize).saturating_mul(size_of::<Int>()))?;
        let read_row = |row| items(row)?.into_iter().map(integer).collect::<Posted<Vec<Int>>>();
        let table = items(rows)?.into_iter().map(read_row).collect::<Posted<Vec<_>>>()?;
        if table.iter().flatten().any(|cell| cell.machine().is_none()) {
            let formula = table_formula(self, tuples, rows)?;
            return formula::post(self, &formula);
        }
        let mut shared: Option<(usize, Rc<[i64]>)> = None;
        for tuple in items(tuples)? {
            let columns = self.operands(tuple)?;
            let width = columns.len();
            if width == 0 {
                require(table.iter().any(Vec::is_empty))?;
                continue;
            }
            let fitting = || table.iter().filter(|row| row.len() == width).flatten().filter_map(Int::machine);
            let cells = shared
                .take()
                .filter(|last| last.0 == width)
                .map_or_else(|| fitting().collect(), |last| last.1);
            shared = Some((width, cells.clone()));
            self.afford(0)?;
            self.visit(table.len() + cells.len())?;
            let table = Table::new(self, columns, cells);
            self.add_propagator(table);
        }
        Ok(())
    }

    fn post_cardinality(&mut self, list: &Term, pairs: &Term, options: &Term) -> Posted {
        let variables = self.operands(list)?;
        let mut counts = Vec::new();
        for pair in items(pairs)? {
            let Some(("-" | "sub", [key, count])) = pair.parts() else {
                return Err(wrong_value("gcc_pair", pair));
            };
            counts.push((small(key)?, self.operand(count)?));
        }
        let keys: Vec<i64> = counts.iter().map(|count| count.0).collect();
        counts.sort_unstable();
        if !counts.is_sorted_by(|left, right| left.0 < right.0) {
            return Err(wrong_value("gcc_unique_key_pairs", pairs));
        }
        let allowed: Ranges = counts.iter().map(|&(key, _)| (key, key)).collect();
        variables.iter().try_for_each(|&variable| self.restrict(variable, &allowed))?;
        let size = variables.len() as i64;
        counts.iter().try_for_each(|&(_, count)| self.set_range(count, 0, size))?;
        self.post_linear(
            LinearForm::of(counts.iter().map(|&(_, count)| (1, count)), -size),
            Relation::Equal,
        )?;
        let mut matches = true;
        for option in items(options)? {
            match option.parts() {
                Some(("consistency", [level])) => matches = level.parts() != Some(("value", &[])),
                Some(("cost", [cost, matrix])) => self.post_costs(&variables, &keys, cost, matrix)?,
                _ => return Err(wrong_value("global_cardinality_option", option)),
            }
        }
        self.add_propagator(Occurrences::new(variables, counts, matches));
        Ok(())
    }

    /// The matrix has a row for each variable and a column for each key.
    fn post_costs(&mut self, variables: &[Variable], keys: &[i64], cost: &Term, matrix: &Term) -> Posted {
        let rows = items(matrix)?;
        require(rows.len() == variables.len())?;
        let mut total = LinearForm::from(self.operand(cost)?);
        for (&variable, row) in variables.iter().zip(rows) {
            let prices = items(row)?.into_iter().map(small).collect::<Posted<Vec<_>>>()?;
            require(prices.len() == keys.len())?;
            self.afford(0)?;
            let price = self.new_variable();
            let cells = keys.iter().zip(prices).flat_map(|(&key, price)| [key, price]).collect();
            let table = Table::new(self, vec![variable, price], cells);
            self.add_propagator(table);
            total.terms.push((Int::Small(-1), price));
        }
        Ok(self.post_linear(total, Relation::Equal)?)
    }

    fn post_circuit(&mut self, list: &Term) -> Posted {
        let successors = self.operands(list)?;
        for (node, &successor) in (1..).zip(&successors) {
            self.set_range(successor, 1, successors.len() as i64)?;
            if successors.len() > 1 {
                self.remove(successor, node)?;
            }
        }
        self.post_different(successors.clone(), true)?;
        self.add_propagator(Circuit { successors });
        Ok(())
    }

    fn post_cumulative(&mut self, list: &Term, options: &Term) -> Posted {
        let mut limit = &Term::Int(1);
        for option in items(options)? {
            let Some(("limit", [value])) = option.parts() else {
                return Err(wrong_value("cumulative_option", option));
            };
            limit = value;
        }
        let capacity = self.operand(limit)?;
        if !self.is_bounded(capacity) {
            return Err(ModelError::Unbound);
        }
        let tasks =
            items(list)?.into_iter().map(|task| self.post_task(task, capacity)).collect::<Posted<_>>()?;
        self.add_propagator(Cumulative { tasks, limit: capacity });
        Ok(())
    }

    fn post_task(&mut self, task: &Term, capacity: Variable) -> Posted<Task> {
        let Some(("task", [start, duration, end, demand, _])) = task.parts() else {
            return Err(wrong_value("cumulative_task", task));
        };
        let (start, duration) = (self.operand(start)?, self.operand(duration)?);
        let (end, demand) = (self.operand(end)?, self.operand(demand)?);
        self.set_min(duration, 1)?;
        self.set_range(demand, 0, self.max(capacity))?;
        self.set_bounds(
            end,
            &(&self.lower(start) + &self.lower(duration)),
            &(&self.upper(start) + &self.upper(duration)),
        )?;
        for (own, other) in [(start, duration), (duration, start)] {
            self.set_bounds(
                own,
                &(&self.lower(end) - &self.upper(other)),
                &(&self.upper(end) - &self.lower(other)),
            )?;
        }
        if ![start, duration, end].iter().all(|&variable| self.is_bounded(variable)) {
            return Err(ModelError::Unbound);
        }
        self.post_linear(LinearForm::of([(1, start), (1, duration), (-1, end)], 0), Relation::Equal)?;
        Ok(Task { start, duration, end, demand })
    }
}
