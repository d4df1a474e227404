//! Arithmetic on cells: small integers at once, and everything else through `arithmetic`.

use kernel::Notation;
use kernel::arithmetic::{self, ArithmeticError, Function, Names, Vocabulary};
use kernel::budget::{self, Budget};
use kernel::term::{Atom, Number, ratio_words};
use smallvec::SmallVec;

use crate::engine::code::bytecode::order;
use crate::engine::memory::cell::tag;
use crate::engine::memory::heap::{Charge, Seen};
use crate::engine::{Cell, Exporter, Limit, Machine, Raise, builtins};

/// An expression with more functions than this is evaluated as a term if it has large numbers, or if it
/// repeats itself much. That way computes each shared part once, and within a budget.
const DIRECT_FUNCTIONS: usize = 100;

/// How many times a long expression may compute each of its parts, on average.
const TOLERATED_REPEATS: usize = 8;

/// The stack of open functions keeps room for so many from one evaluation to the next.
const KEPT_DEPTH: usize = 1 << 12;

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

/// `None` where the general code must decide.
#[inline]
fn float_binary(function: Function, left: &Number, right: &Number) -> Option<f64> {
    let (left, right) = match (left, right) {
        (Number::Float(left), Number::Float(right)) => (*left, *right),
        (Number::Float(left), Number::Int(right)) => (*left, *right as f64),
        (Number::Int(left), Number::Float(right)) => (*left as f64, *right),
        _ => return None,
    };
    let result = match function {
        Function::Add => left + right,
        Function::Subtract => left - right,
        Function::Multiply => left * right,
        _ => return None,
    };
    result.is_finite().then_some(result)
}

/// The size of a huge integer, or 0 for any other number.
#[inline]
fn huge_bytes(number: &Number) -> usize {
    let Number::Big(value) = number else { return 0 };
    let bytes = size_of_val(value.as_sign_words().1);
    if bytes < HUGE_INTEGER_BYTES { 0 } else { bytes }
}

/// Empty between evaluations.
#[derive(Default)]
pub struct OpenFunctions(Vec<Open>);

/// A function whose operands are being evaluated.
struct Open {
    name: Atom,
    /// `None` if it is impure, or unknown.
    function: Option<(Function, Notation)>,
    stage: Stage,
}

/// Which operand is being evaluated.
enum Stage {
    Only,
    Left { right: Cell },
    Right { left: Number },
}

impl Machine {
    /// The value of an expression that is given to a predicate of this notation.
    #[inline]
    pub fn evaluate(&mut self, notation: Notation, expression: Cell) -> Result<Number, Raise> {
        self.heap.as_number(expression).map_or_else(|| self.evaluate_expression(notation, expression), Ok)
    }

    #[inline(never)]
    fn evaluate_expression(&mut self, notation: Notation, expression: Cell) -> Result<Number, Raise> {
        if let Some(value) = self.evaluate_simple(notation, expression) {
            return Ok(Number::Int(value.value()));
        }
        let vocabulary = self.theory.vocabulary(notation);
        let mut open = std::mem::take(&mut self.open_functions.0);
        let outcome = self.evaluate_in_place(vocabulary, expression, &mut open);
        // An unknown function is the error, before any in its operands.
        let is_within_unknown = open.iter().any(|outer| outer.function.is_none());
        open.clear();
        open.shrink_to(KEPT_DEPTH);
        self.open_functions.0 = open;
        match outcome {
            Ok(Some(number)) => Ok(number),
            Err(error) if !is_within_unknown => Err(error),
            _ => self.evaluate_as_term(vocabulary, expression),
        }
    }

    /// A small integer or one function of two, which is what an interpreted goal mostly has.
    #[inline(never)]
    fn evaluate_simple(&mut self, notation: Notation, expression: Cell) -> Option<Cell> {
        let term = self.heap.deref(expression);
        if term.tag() != tag::STRUCTURE {
            return term.as_small().map(|_| term);
        }
        let &[functor, left, right] = self.heap.cells().get(term.address()..)?.first_chunk()?;
        if functor.arity() != 2 {
            return None;
        }
        let (left, right) = (self.heap.deref(left).as_small()?, self.heap.deref(right).as_small()?);
        small_binary(self.function(self.theory.vocabulary(notation), functor.name(), 2)?.0, left, right)
    }

    fn function(&mut self, vocabulary: Vocabulary, name: Atom, arity: usize) -> Option<(Function, Notation)> {
        // The number of a leased atom may come to stand for another.
        if name.was_leased() {
            return vocabulary.function(name, arity);
        }
        let key = (Cell::functor(name, arity), vocabulary);
        match self.functions.get(&key) {
            Some(known) => *known,
            None => *self.functions.entry(key).or_insert(vocabulary.function(name, arity)),
        }
    }

    fn evaluate_as_term(&mut self, vocabulary: Vocabulary, expression: Cell) -> Result<Number, Raise> {
        let term = Exporter::leasing().export(&self.heap, expression);
        let outcome = Budget::new(self.heap.working_room()).spend(|| arithmetic::evaluate(vocabulary, &term));
        self.account_for(outcome.map_err(|_| Raise::Limit(Limit::Memory))?)
    }

    /// Evaluates in postorder, with `open` for a stack. `None` if the expression must be evaluated as a term.
    fn evaluate_in_place(
        &mut self,
        vocabulary: Vocabulary,
        expression: Cell,
        open: &mut Vec<Open>,
    ) -> Result<Option<Number>, Raise> {
        let (mut functions, mut distinct, mut seen) = (0, DIRECT_FUNCTIONS, Seen::default());
        let (mut functor, mut function) = (Cell::NIL, None);
        let mut waiting: Option<Charge> = None;
        let mut next = expression;
        loop {
            let cell = self.heap.deref(next);
            if cell.tag() == tag::STRUCTURE {
                let (first, stage) = match *self.heap.arguments(cell) {
                    [only] => (only, Stage::Only),
                    [left, right] => (left, Stage::Left { right }),
                    _ => return Ok(None),
                };
                functions += 1;
                if functions > DIRECT_FUNCTIONS {
                    distinct += usize::from(seen.insert(cell));
                    let is_cyclic = open.len() >= distinct;
                    if is_cyclic || functions / TOLERATED_REPEATS > distinct {
                        return Ok(None);
                    }
                    if open.len() == open.capacity() {
                        self.heap.afford(2 * size_of_val(&**open))?;
                    }
                }
                // A long expression mostly repeats one function.
                if functor != self.heap.cells()[cell.address()] {
                    functor = self.heap.cells()[cell.address()];
                    function = self.function(vocabulary, functor.name(), functor.arity());
                }
                open.push(Open { name: functor.name(), function, stage });
                next = first;
                continue;
            }
            let mut value = if cell.as_small().is_some() {
                let small = self.fold_small(cell, open).value();
                if let Some(Open { stage, .. }) = open.last_mut()
                    && let Stage::Left { right } = *stage
                {
                    (*stage, next) = (Stage::Right { left: Number::Int(small) }, right);
                    continue;
                }
                Number::Int(small)
            } else {
                let Some(value) = self.leaf_value(vocabulary, cell)? else { return Ok(None) };
                value
            };
            next = loop {
                let Some(innermost) = open.last_mut() else {
                    self.heap.note_work(4 * functions);
                    return Ok(Some(value));
                };
                if functions > DIRECT_FUNCTIONS && matches!(value, Number::Big(_) | Number::Ratio(_)) {
                    return Ok(None);
                }
                if let Stage::Left { right } = innermost.stage {
                    if let bytes @ 1.. = huge_bytes(&value) {
                        waiting.get_or_insert_with(|| self.heap.charge(0)).add(bytes);
                    }
                    innermost.stage = Stage::Right { left: value };
                    break right;
                }
                let Some(Open { name, function, stage }) = open.pop() else { return Ok(None) };
                let result = if let Stage::Right { left } = stage {
                    let held = huge_bytes(&left);
                    let result = self.apply_named(vocabulary, name, function, &[left, value]);
                    if let Some(waiting) = &waiting {
                        waiting.release(held);
                    }
                    result
                } else {
                    self.apply_named(vocabulary, name, function, &[value])
                };
                let Some(result) = result? else { return Ok(None) };
                value = result;
            };
        }
    }

    /// Closes the innermost functions, given the operand at hand, for as long as all is in small integers.
    #[inline]
    fn fold_small(&self, mut value: Cell, open: &mut Vec<Open>) -> Cell {
        let mut depth = open.len();
        for innermost in open.iter().rev() {
            let (left, right) = match innermost.stage {
                Stage::Left { right } => (value, self.heap.deref(right)),
                Stage::Right { left: Number::Int(left) } if let Some(left) = Cell::try_small(left) => {
                    (left, value)
                }
                _ => break,
            };
            let Some((function, _)) = innermost.function.filter(|_| left.both_small(right)) else { break };
            let Some(result) = small_binary(function, left.value(), right.value()) else { break };
            (value, depth) = (result, depth - 1);
        }
        open.truncate(depth);
        value
    }

    #[inline]
    fn leaf_value(&mut self, vocabulary: Vocabulary, leaf: Cell) -> Result<Option<Number>, Raise> {
        match leaf.as_atom() {
            Some(name) => {
                let constant = self.function(vocabulary, name, 0);
                self.apply_named(vocabulary, name, constant, &[])
            }
            None if leaf.is_var() => Err(Raise::Instantiation),
            None => Ok(self.heap.as_number(leaf)),
        }
    }

    /// `None` if there is no such function.
    fn apply_named(
        &mut self,
        vocabulary: Vocabulary,
        name: Atom,
        function: Option<(Function, Notation)>,
        values: &[Number],
    ) -> Result<Option<Number>, Raise> {
        match function {
            Some((function, notation)) => self.apply_to_numbers(notation, function, values).map(Some),
            None if vocabulary.names != Names::Rules => {
                builtins::impure_function(self, name, values).inspect(|_| self.note_effect()).transpose()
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
        if let [left, right] = values
            && let Some(result) = float_binary(function, left, right)
        {
            return Ok(Number::Float(result));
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
        if let Some(left) = self.evaluate_simple(notation, left)
            && let Some(right) = self.evaluate_simple(notation, right)
        {
            return Ok(orders & order::of(left.value().cmp(&right.value())) != 0);
        }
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
