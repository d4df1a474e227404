//! A forward rule, and what it keeps from one turn to the next.

use std::rc::Rc;

use kernel::program::Clause;
use kernel::program::rules::{conjuncts, signature};
use kernel::syntax::Variable;
use kernel::term::{Atom, Term};
use smallvec::{SmallVec, smallvec};

use super::body::{Alternatives, Step, Way, split};
use super::columns::{Scope, Template};
use super::facts::Relation;
use super::plan::Plan;
use super::values::Value;
use crate::engine::Machine;

pub(super) struct Head {
    pub term: Term,
    pub relation: usize,
    pub template: Template,
}

pub(super) struct Rule {
    pub clause: Rc<Clause>,
    pub heads: SmallVec<[Head; 1]>,
    pub head_variables: Vec<u32>,
    pub alternatives: Alternatives,
    /// If goals are unfolded: its variables, and those of their clauses.
    unfolded: Option<Vec<Variable>>,
    /// As a search begins with them.
    pub registers: Vec<Value>,
    /// The plans that start from a new fact, kept because a recursive rule needs them in every round.
    pub plans: Vec<Rc<Plan>>,
    /// Its matches are not to be ordered by size.
    pub keeps_order: bool,
    /// A search of it has written or changed something, which it would do less often if it were unfolded.
    pub has_effects: bool,
    pub turns_from_scratch: u32,
    pub turns_since_scratch: u32,
    /// While a table stands for its first steps: that relation, and the alternatives as they were.
    pub untabled: Option<Box<(usize, Alternatives)>>,
}

impl Rule {
    pub fn new(clause: Rc<Clause>, machine: &mut Machine) -> Rule {
        let alternatives = split(&clause, machine, None).unwrap_or_default();
        let mut rule = Rule::with(clause, alternatives, None, machine);
        if !rule.is_worth_splitting(machine) {
            rule.leave_to_machine();
        }
        rule
    }

    /// The same rule with its goals unfolded, if that is possible and changes anything.
    pub fn unfolded(&self, machine: &mut Machine) -> Option<Rule> {
        let mut variables = self.clause.variables.to_vec();
        let alternatives = split(&self.clause, machine, Some(&mut variables))?;
        let is_unfolded = alternatives
            .iter()
            .flatten()
            .any(|step| matches!(step, Step::Branch { way: Way::Clause(_), .. }));
        let rule =
            is_unfolded.then(|| Rule::with(self.clause.clone(), alternatives, Some(variables), machine))?;
        Some(Rule { turns_from_scratch: self.turns_from_scratch, ..rule })
    }

    fn with(
        clause: Rc<Clause>,
        alternatives: Alternatives,
        unfolded: Option<Vec<Variable>>,
        machine: &mut Machine,
    ) -> Rule {
        let count = unfolded.as_ref().map_or(clause.variables.len(), Vec::len);
        let mut registers = vec![Value::UNBOUND; count];
        let mut scope = Scope { machine, registers: &mut registers, bound: smallvec![true; count] };
        let heads = conjuncts(&clause.head).map(|term| {
            // The `false` of a contradiction belongs to no predicate.
            let relation = scope.machine.facts_for(term).unwrap_or_else(|| {
                let (name, arity) = signature(term).unwrap_or((Atom::NIL, 0));
                scope.machine.facts.add_relation(Relation::new(name, arity, true))
            });
            Head { term: term.clone(), relation, template: Template::new(term.args(), &mut scope) }
        });
        Rule {
            heads: heads.collect(),
            head_variables: clause.head.variables(),
            clause,
            alternatives,
            unfolded,
            registers,
            plans: Vec::new(),
            keeps_order: false,
            has_effects: false,
            turns_from_scratch: 0,
            turns_since_scratch: 0,
            untabled: None,
        }
    }

    /// Going to and fro between the join and the machine pays only if it lets the rule start from new facts.
    fn is_worth_splitting(&mut self, machine: &mut Machine) -> bool {
        let steps = || self.alternatives.iter().flatten();
        let is_derived = |step: &Step| matches!(step, Step::Match { relation, .. } if machine.facts.relations[*relation].derived);
        if steps().all(Step::is_solve) {
            return false;
        }
        !steps().any(Step::is_solve)
            || steps().any(is_derived)
            || !Plan::new(self, 0, usize::MAX, None, machine).needs_machine()
    }

    pub fn variables(&self) -> &[Variable] {
        self.unfolded.as_deref().unwrap_or(&self.clause.variables)
    }

    pub fn is_unfolded(&self) -> bool {
        self.unfolded.is_some()
    }

    pub fn leave_to_machine(&mut self) {
        (self.untabled, self.unfolded) = (None, None);
        self.alternatives = smallvec![smallvec![Step::solve(self.clause.body.clone())]];
        self.plans.clear();
    }
}
