//! One file for each kind of constraint that narrows domains.
//!
//! A propagator may leave values that belong to no solution, but once all its variables are known it
//! must fail unless the constraint holds.

mod absolute;
mod circuit;
mod comparison;
mod cumulative;
mod disjunctive;
mod distinct;
mod division;
mod element;
mod equality;
mod extremum;
mod flow;
mod function;
mod graph;
mod linear;
mod matching;
mod membership;
mod occurrences;
mod offset;
mod power;
mod product;
mod table;
mod task_tree;
mod triple;

use kernel::term::Term;

pub(super) use circuit::Circuit;
pub(super) use comparison::Comparison;
pub(super) use cumulative::{Cumulative, Task};
pub(super) use disjunctive::{Activity, Disjunctive, tangled};
pub(super) use distinct::Distinct;
pub(super) use element::Element;
pub(super) use equality::Equality;
pub(super) use function::Function;
pub(super) use linear::{Kind, Linear};
pub(super) use membership::Membership;
pub(super) use occurrences::Occurrences;
pub(super) use offset::Offset;
pub(super) use table::Table;
pub(super) use triple::Triple;

use super::solver::{Event, Priority};
use super::{Conflict, Narrowed, Solver, Variable};

pub(super) enum Status {
    Active,
    /// The constraint holds whatever values are chosen, or others have taken over.
    Entailed,
}

impl Status {
    fn entailed_if(entailed: bool) -> Outcome {
        Ok(if entailed { Status::Entailed } else { Status::Active })
    }
}

pub(super) type Outcome = Result<Status, Conflict>;
pub(super) type Watch<'a> = &'a mut dyn FnMut(Variable, Event);

/// Which constraint a propagator stands for.
#[derive(Clone, Copy)]
pub(super) enum Shape<'a> {
    Circuit(&'a Circuit),
    Comparison(&'a Comparison),
    Cumulative(&'a Cumulative),
    Disjunctive(&'a Disjunctive),
    Element(&'a Element),
    Equality(&'a Equality),
    Function(&'a Function),
    Linear(&'a Linear),
    Membership(&'a Membership),
    Occurrences(&'a Occurrences),
    Offset(&'a Offset),
    Table(&'a Table),
    Triple(&'a Triple),
    /// It only narrows by what other constraints say already.
    Implied,
}

pub(super) trait Propagator {
    /// Names each variable, with the least change in it that matters.
    fn watch(&self, watch: Watch);

    fn propagate(&self, solver: &mut Solver) -> Outcome;

    fn shape(&self) -> Shape<'_>;

    /// The constraint as a goal.
    fn describe(&self, solver: &Solver) -> Term;

    fn priority(&self) -> Priority {
        Priority::Constant
    }

    /// About how many visits of a variable one run takes.
    fn cost(&self) -> usize {
        3
    }

    /// Whether a second run never narrows further, so that its own changes need not wake it.
    fn is_idempotent(&self) -> bool {
        false
    }

    /// Bytes held, apart from the lists of variables.
    fn footprint(&self) -> usize {
        size_of_val(self)
    }
}

/// A 0/1 variable or its negation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Literal {
    pub variable: Variable,
    pub positive: bool,
}

impl Literal {
    pub fn negated(self) -> Literal {
        Literal { positive: !self.positive, ..self }
    }

    #[inline]
    pub fn truth(self, solver: &Solver) -> Option<bool> {
        solver.machine_value(self.variable).map(|value| (value == 1) == self.positive)
    }

    #[inline]
    pub fn set(self, solver: &mut Solver, truth: bool) -> Narrowed {
        solver.assign(self.variable, i64::from(truth == self.positive))
    }

    /// Ends a reified constraint if its truth is known.
    #[inline]
    fn settle(self, solver: &mut Solver, truth: Option<bool>) -> Outcome {
        let Some(truth) = truth else { return Ok(Status::Active) };
        self.set(solver, truth)?;
        Ok(Status::Entailed)
    }

    /// The goal that ties this literal to a condition, given the condition and its negation.
    fn describe(self, solver: &Solver, condition: impl Fn(bool) -> Term) -> Term {
        match self.truth(solver) {
            Some(truth) => condition(truth),
            None => Term::compound("#<==>", [condition(self.positive), solver.term_of(self.variable)]),
        }
    }
}
