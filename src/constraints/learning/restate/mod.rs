//! From the solver's constraints to a learner with the same solutions.

mod form;
mod functions;
mod gather;
mod linear;
mod schedule;
mod values;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Learner;
use super::literal::{Literal, MAX_WIDTH, Operand, View};
use super::names::{Name, Names};
use super::record::Record;
use crate::constraints::propagators::{self, Shape};
use crate::constraints::{Solver, Variable};
use gather::Gathered;

/// With no value larger than this, the demands of all the tasks add up within 64 bits.
const MAX_VALUE: i64 = 1 << 44;

/// About the bytes of a variable, of each of its thresholds, and of a short clause or one term of a constraint.
const VARIABLE_BYTES: usize = 256;
const THRESHOLD_BYTES: usize = 72;
const PART_BYTES: usize = 96;

/// The variables share so many thresholds, and none has more than so many.
const ALL_THRESHOLDS: usize = 1 << 16;
const MOST_THRESHOLDS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    /// A domain is infinite, or its numbers are too large.
    Wide,
    /// The model would take more bytes than were allowed.
    Large,
}

type Restated<T = ()> = Result<T, Unfit>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Search,
    /// The nogoods are recorded, and nothing is inferred that the checker would not.
    Proof,
}

/// What a labeling asks of the constraints.
pub struct Problem<'a> {
    /// Propagation has settled.
    pub solver: &'a Solver,
    pub items: &'a [Variable],
    /// Each with whether it is to be greatest.
    pub objectives: &'a [(Variable, bool)],
}

pub struct Model {
    pub learner: Learner,
    pub items: Vec<Operand>,
    /// The objectives, each turned so that less is better.
    pub costs: Vec<Operand>,
}

struct Builder<'a> {
    solver: &'a Solver,
    learner: Learner,
    purpose: Purpose,
    most_bytes: usize,
    most_thresholds: usize,
    operands: FxHashMap<Variable, Operand>,
    /// For the learner's variables that stand for one of the solver's: that one, and its least value.
    origins: FxHashMap<usize, (Variable, i64)>,
    /// That a variable has a value, by the literal that it is at least that.
    equalities: FxHashMap<Literal, Literal>,
    /// The pairs of tasks, each a start and a duration, that have a literal for their order.
    orders: FxHashSet<[(Operand, Operand); 2]>,
    names: Names,
}

impl Model {
    /// The model alone may take `most_bytes`, and the learner with all that it learns may take `room`.
    pub fn new(problem: &Problem, purpose: Purpose, most_bytes: usize, room: usize) -> Restated<Model> {
        let Problem { solver, items, objectives } = *problem;
        let roots = items.iter().copied().chain(objectives.iter().map(|objective| objective.0));
        let gathered = Gathered::around(solver, roots)?;
        let mut builder = Builder {
            solver,
            learner: Learner::new(room),
            purpose,
            most_bytes,
            most_thresholds: (ALL_THRESHOLDS / gathered.variables.len().max(1)).clamp(2, MOST_THRESHOLDS),
            operands: FxHashMap::default(),
            origins: FxHashMap::default(),
            equalities: FxHashMap::default(),
            orders: FxHashSet::default(),
            names: Names::default(),
        };
        builder.add_variables(&gathered)?;
        let items = builder.operands_of(items);
        (0..).zip(&items).for_each(|(place, &item)| builder.names.give(item, Name::item(place)));
        builder.add_constraints(&gathered)?;
        let cost = |&(variable, maximise): &(Variable, bool)| {
            if maximise { -builder.operand(variable) } else { builder.operand(variable) }
        };
        let costs = objectives.iter().map(cost).collect();
        let mut learner = builder.learner;
        learner.record = (purpose == Purpose::Proof).then(|| Record::new(builder.names));
        Ok(Model { learner, items, costs })
    }

    /// That the first objectives have these costs.
    pub fn holding(&self, held: &[i64]) -> Vec<Literal> {
        self.costs
            .iter()
            .zip(held)
            .flat_map(|(cost, &value)| [cost.at_least(value), cost.at_most(value)])
            .collect()
    }
}

impl Builder<'_> {
    /// Call before adding so many short clauses, or terms.
    fn afford(&mut self, parts: usize) -> Restated {
        let bytes = &mut self.learner.model_bytes;
        *bytes = bytes.saturating_add(parts.saturating_mul(PART_BYTES));
        if *bytes > self.most_bytes { Err(Unfit::Large) } else { Ok(()) }
    }

    fn new_variable(&mut self, min: i64, max: i64) -> Operand {
        let before = self.learner.thresholds.count();
        let view = self.learner.add_variable((max - min) as i32, self.most_thresholds);
        self.learner.model_bytes +=
            VARIABLE_BYTES + THRESHOLD_BYTES * (self.learner.thresholds.count() - before);
        Operand { view, offset: min }
    }

    fn new_truth(&mut self) -> Literal {
        self.new_variable(0, 1).at_least(1)
    }

    fn clause(&mut self, literals: &[Literal]) {
        self.learner.add_clause(literals);
    }

    fn operand(&self, variable: Variable) -> Operand {
        let known = self.solver.machine_value(variable);
        known.map_or_else(|| self.operands[&variable], Operand::constant)
    }

    fn operands_of(&self, variables: &[Variable]) -> Vec<Operand> {
        variables.iter().map(|&variable| self.operand(variable)).collect()
    }

    fn truth(&self, truth: Option<propagators::Literal>) -> Literal {
        let Some(truth) = truth else { return Literal::TRUE };
        let is_one = self.operand(truth.variable).at_least(1);
        if truth.positive { is_one } else { !is_one }
    }

    /// How many values the view has between its bounds.
    fn span(&self, view: View) -> i64 {
        i64::from(self.learner.trail.upper(view) - self.learner.trail.lower(view)) + 1
    }

    fn add_variables(&mut self, gathered: &Gathered) -> Restated {
        let (solver, mut gaps) = (self.solver, FxHashSet::default());
        let offsets = gathered.offsets();
        for &variable in &gathered.variables {
            let (leader, sign, offset) = offsets.leader(variable);
            if !self.operands.contains_key(&leader) {
                let operand = self.new_variable(solver.min(leader), solver.max(leader));
                self.operands.insert(leader, operand);
                self.origins.insert(operand.view.variable(), (leader, operand.offset));
            }
            let operand =
                if sign > 0 { self.operands[&leader] } else { -self.operands[&leader] }.plus(offset);
            self.operands.insert(variable, operand);
            let ranges = solver.ranges(variable);
            self.afford(ranges.parts().len())?;
            self.clause(&[operand.at_least(solver.min(variable))]);
            self.clause(&[operand.at_most(solver.max(variable))]);
            for (low, high) in ranges.gaps() {
                let sides = [operand.at_most(low - 1), operand.at_least(high + 1)];
                if gaps.insert([sides[0].min(sides[1]), sides[0].max(sides[1])]) {
                    self.clause(&sides);
                }
            }
        }
        Ok(())
    }

    fn add_constraints(&mut self, gathered: &Gathered) -> Restated {
        self.add_relations(&gathered.relations)?;
        for members in &gathered.groups {
            self.all_different(members)?;
        }
        for &shape in &gathered.shapes {
            self.afford(4)?;
            match shape {
                Shape::Circuit(circuit) => self.circuit(&circuit.successors)?,
                Shape::Cumulative(cumulative) => self.cumulative(cumulative)?,
                Shape::Disjunctive(disjunctive) => self.disjunctive(disjunctive)?,
                Shape::Element(element) => self.element(element)?,
                Shape::Function(function) => self.function(function)?,
                Shape::Membership(membership) => self.membership(membership)?,
                Shape::Occurrences(occurrences) => self.occurrences(occurrences)?,
                Shape::Table(table) => self.table(&table.columns, table.possible_rows(self.solver))?,
                // These are among the relations.
                Shape::Comparison(_) | Shape::Equality(_) | Shape::Linear(_) => {}
                Shape::Offset(_) | Shape::Triple(_) | Shape::Implied => {}
            }
        }
        self.afford(0)
    }
}

/// Whether the learner can hold every value of the variable.
fn fits(solver: &Solver, variable: Variable) -> bool {
    let (min, max) = (solver.min(variable), solver.max(variable));
    -MAX_VALUE <= min && max <= MAX_VALUE && max - min <= MAX_WIDTH
}
