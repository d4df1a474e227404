//! Arithmetic expressions as linear forms, with a variable for each part that is not linear.

use kernel::term::Term;
use rustc_hash::FxHashMap;

use super::{LinearForm, ModelError, Operation, Posted, Relation, Undefined, unmarked};
use crate::constraints::propagators::{Function, Kind, Literal, Propagator, Status};
use crate::constraints::{Int, Solver, Variable};

/// A form longer than this gets a variable before it is scaled, so that nesting is not quadratic.
const MAX_SCALED_TERMS: usize = 512;
/// A shared subterm at least this large is remembered the second time that it is met.
const SHARED_SIZE: u32 = 256;
const MAX_REMEMBERED_TERMS: usize = 16;

pub(in crate::constraints) struct Compiler<'a> {
    solver: &'a mut Solver,
    /// If present, a function that may have no value adds its condition here instead of imposing it.
    pub conditions: Option<Vec<Literal>>,
    /// Subterms met before, with their forms if they were met twice.
    seen: FxHashMap<Term, Option<LinearForm>>,
}

enum Task<'a> {
    Enter(&'a Term),
    /// The term's arguments are on the stack. The flag asks for its form to be remembered.
    Apply(&'a Term, Operation, bool),
}

impl<'a> Compiler<'a> {
    pub fn new(solver: &'a mut Solver, is_reified: bool) -> Compiler<'a> {
        Compiler { solver, conditions: is_reified.then(Vec::new), seen: FxHashMap::default() }
    }

    pub fn compile(&mut self, expression: &Term) -> Posted<LinearForm> {
        self.compile_into(expression, None)
    }

    /// If the outermost function needs a variable for its value, it takes `target`.
    pub fn compile_into(&mut self, expression: &Term, target: Option<Variable>) -> Posted<LinearForm> {
        let (mut tasks, mut forms) = (vec![Task::Enter(expression)], Vec::<LinearForm>::new());
        while let Some(task) = tasks.pop() {
            let form = match task {
                Task::Enter(term) => match self.enter(unmarked(term), &mut tasks)? {
                    Some(form) => form,
                    None => continue,
                },
                Task::Apply(term, operation, remember) => {
                    let mut operand = || forms.pop().unwrap_or_else(|| Int::ZERO.into());
                    let right = (term.args().len() == 2).then(&mut operand);
                    let left = operand();
                    let form = self.apply(operation, left, right, target.filter(|_| tasks.is_empty()))?;
                    if remember { self.remember(term, form)? } else { form }
                }
            };
            self.solver.afford(0)?;
            forms.push(form);
        }
        Ok(forms.pop().unwrap_or_else(|| Int::ZERO.into()))
    }

    fn enter<'t>(&mut self, term: &'t Term, tasks: &mut Vec<Task<'t>>) -> Posted<Option<LinearForm>> {
        let unknown = || ModelError::Domain("clpfd_expression", term.clone());
        let node = match term {
            Term::Var(id) => {
                let variable = Variable(*id);
                return Ok(Some(
                    self.solver.value(variable).map_or_else(|| variable.into(), LinearForm::from),
                ));
            }
            Term::Compound(node) => node,
            _ => return Ok(Some(Int::from_term(term).ok_or_else(unknown)?.into())),
        };
        let operation = Operation::named(node.name(), node.args().len()).ok_or_else(unknown)?;
        let mut remember = false;
        if node.size() >= SHARED_SIZE && node.may_repeat() {
            match self.seen.get(term) {
                Some(Some(form)) => return Ok(Some(form.clone())),
                Some(None) => remember = true,
                None => _ = self.seen.insert(term.clone(), None),
            }
        }
        tasks.push(Task::Apply(term, operation, remember));
        tasks.extend(node.args().iter().rev().map(Task::Enter));
        Ok(None)
    }

    fn remember(&mut self, term: &Term, mut form: LinearForm) -> Posted<LinearForm> {
        form.simplify(self.solver);
        if form.terms.len() > MAX_REMEMBERED_TERMS {
            form = self.solver.variable_for(form)?.into();
        }
        self.seen.insert(term.clone(), Some(form.clone()));
        Ok(form)
    }

    fn scaled(&mut self, form: LinearForm, factor: &Int) -> Posted<LinearForm> {
        let is_long = form.terms.len() > MAX_SCALED_TERMS;
        Ok(if is_long { self.solver.variable_for(form)?.into() } else { form }.times(factor))
    }

    fn apply(
        &mut self,
        operation: Operation,
        left: LinearForm,
        right: Option<LinearForm>,
        target: Option<Variable>,
    ) -> Posted<LinearForm> {
        if left.terms.is_empty() && right.as_ref().is_none_or(|right| right.terms.is_empty()) {
            match operation.apply(&left.constant, &right.as_ref().unwrap_or(&left).constant) {
                Ok(value) => return Ok(value.into()),
                Err(Undefined::TooLarge) => return Err(ModelError::TooLarge),
                Err(Undefined::NoValue) => {}
            }
        }
        let minus_one = Int::Small(-1);
        match (operation, right) {
            (Operation::Identity, _) => Ok(left),
            (Operation::Negate, _) => self.scaled(left, &minus_one),
            (Operation::Complement, _) => self.scaled(left.offset(1), &minus_one),
            (Operation::Add, Some(right)) => Ok(left.plus(right)),
            (Operation::Subtract, Some(right)) => Ok(left.plus(self.scaled(right, &minus_one)?)),
            (Operation::Multiply, Some(right)) if right.terms.is_empty() => {
                self.scaled(left, &right.constant)
            }
            (Operation::Multiply, Some(right)) if left.terms.is_empty() => self.scaled(right, &left.constant),
            (_, right) => {
                let left = self.solver.variable_for(left)?;
                let right = right.map_or(Ok(left), |right| self.solver.variable_for(right))?;
                Ok(self.function(operation, left, right, target)?.into())
            }
        }
    }

    fn function(
        &mut self,
        operation: Operation,
        left: Variable,
        right: Variable,
        target: Option<Variable>,
    ) -> Posted<Variable> {
        if operation == Operation::Multiply && left == right {
            let two = self.solver.constant(&2.into());
            return self.total_function(Operation::Power, left, two, target);
        }
        if self.conditions.is_none() {
            return self.total_function(operation, left, right, target);
        }
        // Where the function has no value, it is applied to a harmless stand-in.
        match operation {
            Operation::Quotient | Operation::FloorDivide | Operation::Modulo | Operation::Remainder => {
                let divisor = self.nonzero(right)?;
                self.total_function(operation, left, divisor, target)
            }
            Operation::ExactDivide => {
                let divisor = self.nonzero(right)?;
                let remainder = self.total_function(Operation::Remainder, left, divisor, None)?;
                self.condition(remainder.into(), Relation::Equal)?;
                self.total_function(Operation::Quotient, left, divisor, target)
            }
            Operation::Power if self.solver.min(right) < 0 => {
                let size = self.total_function(Operation::Abs, left, left, None)?;
                let is_unit = self.truth(LinearForm::from(size).offset(-1), Relation::Equal)?;
                let is_natural = self.truth(right.into(), Relation::AtLeast)?;
                let defined =
                    self.condition(LinearForm::from(is_unit).plus(is_natural.into()), Relation::Greater)?;
                let exponent = self.total_function(Operation::Multiply, right, defined.variable, None)?;
                self.total_function(operation, left, exponent, target)
            }
            Operation::HighestBit | Operation::LowestBit | Operation::BitCount => {
                let least = i64::from(operation != Operation::BitCount);
                self.condition(LinearForm::from(left).offset(-least), Relation::AtLeast)?;
                let least = self.solver.constant(&least.into());
                let argument = self.total_function(Operation::Max, left, least, None)?;
                self.total_function(operation, argument, argument, target)
            }
            _ => self.total_function(operation, left, right, target),
        }
    }

    /// Imposes that the function has a value.
    fn total_function(
        &mut self,
        operation: Operation,
        left: Variable,
        right: Variable,
        target: Option<Variable>,
    ) -> Posted<Variable> {
        let result = target.unwrap_or_else(|| self.solver.new_variable());
        let function = Function { operation, left, right, result };
        // Bounding the result now lets the constraints on it take their faster forms.
        if matches!(function.propagate(self.solver)?, Status::Active) {
            self.solver.add_propagator(function);
        }
        Ok(result)
    }

    fn truth(&mut self, form: LinearForm, relation: Relation) -> Posted<Literal> {
        let (form, kind): (LinearForm, Kind) = form.compared(relation);
        let literal = self.solver.new_literal();
        self.solver.post_form(form, kind, Some(literal))?;
        Ok(literal)
    }

    fn condition(&mut self, form: LinearForm, relation: Relation) -> Posted<Literal> {
        let literal = self.truth(form, relation)?;
        self.conditions.get_or_insert_default().push(literal);
        Ok(literal)
    }

    /// The divisor, or 1 where it is 0.
    fn nonzero(&mut self, divisor: Variable) -> Posted<Variable> {
        if !self.solver.contains(divisor, 0) {
            return Ok(divisor);
        }
        let defined = self.condition(divisor.into(), Relation::NotEqual)?;
        let stand_in = self.solver.variable_for(LinearForm::from(divisor).plus(defined.negated().into()))?;
        self.solver.remove(stand_in, 0)?;
        Ok(stand_in)
    }
}

impl Solver {
    pub(super) fn new_literal(&mut self) -> Literal {
        Literal { variable: self.variable_between(0, 1), positive: true }
    }

    /// A variable that equals the expression.
    pub(in crate::constraints) fn evaluate(&mut self, expression: &Term) -> Posted<Variable> {
        let form = Compiler::new(self, false).compile(expression)?;
        Ok(self.variable_for(form)?)
    }
}
