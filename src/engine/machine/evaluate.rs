//! Arithmetic on cells: small integers at once, and everything else through `arithmetic`.

use kernel::Notation;
use kernel::arithmetic::{self, ArithmeticError, Function, Names, Vocabulary};
use kernel::budget::{self, Budget};
use kernel::term::{Atom, Number, ratio_words};
use smallvec::SmallVec;

use crate::engine::code::bytecode::order;
use crate::engine::{Cell, Exporter, Limit, Machine, Raise, View, builtins};

/// An expression with more functions than this is evaluated as a term, which takes any depth.
const DIRECT_FUNCTIONS: u32 = 100;

/// A smaller integer is left to the machine's own look at memory, between slices.
const HUGE_INTEGER_BYTES: usize = 64 << 10;

/// `None` where the general code must decide: on overflow, or an error.
#[inline(always)]
pub fn small_binary(function: Function, left: i64, right: i64) -> Option<Cell> {
    let adjust = |remainder: i64| remainder != 0 && (remainder ^ right) < 0;
    let narrow = i32::try_from(left).is_ok() && i32::try_from(right).is_ok();
    Cell::try_small(match function {
        Function::Add => left + right,
        Function::Subtract => left - right,
        Function::Multiply if narrow => left * right,
        Function::Multiply => left.checked_mul(right)?,
        Function::Quotient => left.checked_div(right)?,
        Function::Remainder => left.checked_rem(right)?,
        Function::FloorDivide => left.checked_div(right)? - i64::from(adjust(left % right)),
        Function::Modulo => {
            left.checked_rem(right).map(|rest| if adjust(rest) { rest + right } else { rest })?
        }
        Function::Min => left.min(right),
        Function::Max => left.max(right),
        Function::BitAnd => left & right,
        Function::BitOr => left | right,
        Function::BitXor => left ^ right,
        Function::ShiftRight if right >= 0 => left >> right.min(63),
        Function::ShiftLeft if (0..63).contains(&right) && left << right >> right == left => left << right,
        _ => return None,
    })
}

/// The size of a huge integer, or 0 for any other number.
#[inline]
fn huge_bytes(number: &Number) -> usize {
    let Number::Big(value) = number else { return 0 };
    let bytes = size_of_val(value.as_sign_words().1);
    if bytes < HUGE_INTEGER_BYTES { 0 } else { bytes }
}

impl Machine {
    /// The value of an expression that is given to a predicate of this notation.
    pub fn evaluate(&mut self, notation: Notation, expression: Cell) -> Result<Number, Raise> {
        if let Some(number) = self.heap.as_number(expression) {
            return Ok(number);
        }
        let vocabulary = self.theory.vocabulary(notation);
        if let Some(value) = self.evaluate_simple(vocabulary, expression) {
            return Ok(Number::Int(value.value()));
        }
        match self.evaluate_within(vocabulary, expression, &mut { DIRECT_FUNCTIONS })? {
            Some(number) => Ok(number),
            None => self.evaluate_as_term(vocabulary, expression),
        }
    }

    /// One function of two small integers, which is what an interpreted goal mostly has.
    fn evaluate_simple(&mut self, vocabulary: Vocabulary, expression: Cell) -> Option<Cell> {
        let (name, &[left, right]) = self.heap.callable(expression)? else { return None };
        let (left, right) = (self.heap.deref(left).as_small()?, self.heap.deref(right).as_small()?);
        small_binary(self.function(vocabulary, name, 2)?.0, left, right)
    }

    fn function(&mut self, vocabulary: Vocabulary, name: Atom, arity: usize) -> Option<(Function, Notation)> {
        // The number of a leased atom may come to stand for another.
        if name.was_leased() {
            return vocabulary.function(name, arity);
        }
        let key = (Cell::functor(name, arity), vocabulary);
        *self.functions.entry(key).or_insert_with(|| vocabulary.function(name, arity))
    }

    fn evaluate_as_term(&mut self, vocabulary: Vocabulary, expression: Cell) -> Result<Number, Raise> {
        let term = Exporter::leasing().export(&self.heap, expression);
        let outcome = Budget::new(self.heap.working_room()).spend(|| arithmetic::evaluate(vocabulary, &term));
        self.account_for(outcome.map_err(|_| Raise::Limit(Limit::Memory))?)
    }

    /// `None` once the budget is spent.
    fn evaluate_within(
        &mut self,
        vocabulary: Vocabulary,
        expression: Cell,
        budget: &mut u32,
    ) -> Result<Option<Number>, Raise> {
        let (name, arguments): (_, SmallVec<[Cell; 2]>) = match self.heap.view(expression) {
            View::Int(value) => return Ok(Some(Number::Int(value))),
            View::Var => return Err(Raise::Instantiation),
            View::Atom(name) => (name, SmallVec::new()),
            View::Compound(name, arguments) if *budget > 0 && arguments.len() <= 2 => {
                (name, arguments.into())
            }
            _ => return Ok(self.heap.as_number(expression)),
        };
        *budget = budget.saturating_sub(1);
        let function = self.function(vocabulary, name, arguments.len());
        let mut values: SmallVec<[Number; 2]> = SmallVec::new();
        let mut waiting = None;
        for argument in arguments {
            match self.evaluate_within(vocabulary, argument, budget) {
                Ok(Some(value)) => {
                    let bytes = huge_bytes(&value);
                    if bytes > 0 {
                        waiting.get_or_insert_with(|| self.heap.charge(0)).add(bytes);
                    }
                    values.push(value);
                }
                Err(error) if function.is_some() => return Err(error),
                _ => return Ok(None),
            }
        }
        match function {
            Some((function, notation)) => self.apply_to_numbers(notation, function, &values).map(Some),
            None if vocabulary.names != Names::Rules => {
                builtins::impure_function(self, name, &values).inspect(|_| self.note_effect()).transpose()
            }
            None => Ok(None),
        }
    }

    pub fn apply_to_numbers(
        &mut self,
        notation: Notation,
        function: Function,
        values: &[Number],
    ) -> Result<Number, Raise> {
        if let [Number::Int(left), Number::Int(right)] = *values
            && Cell::try_small(left).and(Cell::try_small(right)).is_some()
            && let Some(result) = small_binary(function, left, right)
        {
            return Ok(Number::Int(result.value()));
        }
        self.account_for(function.apply(notation, values))
    }

    /// Counts the work and the memory that an evaluation took.
    #[inline]
    fn account_for(&mut self, outcome: Result<Number, ArithmeticError>) -> Result<Number, Raise> {
        self.heap.note_work(arithmetic::take_work());
        let number = outcome.map_err(|error| self.arithmetic_error(&error))?;
        if let bytes @ 1.. = huge_bytes(&number) {
            self.make_room(bytes)?;
        }
        Ok(number)
    }

    #[cold]
    fn arithmetic_error(&mut self, error: &ArithmeticError) -> Raise {
        match error {
            ArithmeticError::Unbound => Raise::Instantiation,
            // The operation was abandoned, and the host will not look at how the run ends.
            ArithmeticError::TooLarge if budget::deadline_has_passed() => Raise::Limit(Limit::Memory),
            _ => self.heap.error_from(&error.formal()),
        }
    }

    /// The value that `is/2` gives.
    #[inline(never)]
    pub fn evaluate_to_cell(&mut self, notation: Notation, expression: Cell) -> Result<Cell, Raise> {
        if notation != self.theory.notation
            && let Some((name, operands)) = self.heap.callable(expression)
            && let Some((function, meant)) =
                self.theory.vocabulary(notation).outermost_function(name, operands.len())
        {
            let mut values: SmallVec<[Number; 2]> = SmallVec::new();
            for operand in SmallVec::<[Cell; 2]>::from(operands) {
                values.push(self.evaluate(notation, operand)?);
            }
            return self.apply_to_numbers(meant, function, &values).map(|number| self.heap.number(number));
        }
        self.evaluate(notation, expression).map(|number| self.heap.number(number))
    }

    #[inline(never)]
    pub fn apply_unary(
        &mut self,
        notation: Notation,
        function: Function,
        operand: Cell,
    ) -> Result<Cell, Raise> {
        let result = match (function, self.evaluate(notation, operand)?) {
            (Function::Abs, Number::Int(value)) if value != i64::MIN => Number::Int(value.abs()),
            (Function::Negate, Number::Int(value)) if value != i64::MIN => Number::Int(-value),
            (_, value) => self.apply_to_numbers(notation, function, &[value])?,
        };
        Ok(self.heap.number(result))
    }

    #[inline(never)]
    pub fn apply_binary(
        &mut self,
        notation: Notation,
        function: Function,
        left: Cell,
        right: Cell,
    ) -> Result<Cell, Raise> {
        let values = [self.evaluate(notation, left)?, self.evaluate(notation, right)?];
        self.apply_to_numbers(notation, function, &values).map(|number| self.heap.number(number))
    }

    /// Whether two expressions stand in one of these orders.
    #[inline(never)]
    pub fn compare_values(
        &mut self,
        notation: Notation,
        orders: u8,
        left: Cell,
        right: Cell,
    ) -> Result<bool, Raise> {
        let (left, right) = (self.evaluate(notation, left)?, self.evaluate(notation, right)?);
        let is_nan = |number: &Number| matches!(number, Number::Float(value) if value.is_nan());
        if is_nan(&left) || is_nan(&right) {
            return Ok(orders == order::LESS | order::GREATER);
        }
        match (&left, &right) {
            (Number::Big(digits), Number::Big(_)) => self.heap.note_work(digits.as_sign_words().1.len()),
            // Comparing multiplies.
            (Number::Ratio(ratio), _) | (_, Number::Ratio(ratio)) => {
                self.heap.note_work(16 * ratio_words(ratio))
            }
            _ => {}
        }
        Ok(orders & order::of(left.compare(&right)) != 0)
    }
}
