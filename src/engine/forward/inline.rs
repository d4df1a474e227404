//! Comparisons, arithmetic, unification and negation on ground values, without the machine.
//!
//! These goals have at most one solution, and log nothing. Whatever is unusual, such as an error or a large
//! number, they leave to the machine.

use std::cmp::Ordering;
use std::slice::from_ref;

use kernel::arithmetic::{self, Function};
use kernel::program::Goal;
use kernel::program::rules::conjuncts;
use kernel::syntax::Variable;
use kernel::term::{Atom, Number, Term, ratio_words};
use kernel::{Notation, atom};
use smallvec::SmallVec;

use super::columns::{Lookup, Pattern, Registers, Scope, Template};
use super::facts::Facts;
use super::values::{Value, Values};
use crate::engine::code::bytecode::order::{self, EQUAL, GREATER, LESS};
use crate::engine::code::compile::is_leaf;
use crate::engine::machine::evaluate::small_binary;

/// This bounds the recursion over expressions and negations.
const MOST_NODES: u32 = 64;
const MOST_RATIO_WORDS: usize = 8;

pub(super) enum Expression {
    Register(u32),
    Apply(Function, Box<[Expression]>),
}

pub(super) enum Test {
    Compare(u8, [Expression; 2]),
    Is(Expression, Pattern),
    Unify(Template, Pattern),
    /// The two values stand so in the standard order.
    Ordered(Ordering, Template),
    Exists(Lookup),
    /// With the variables that it leaves unbound again.
    Not(Box<Test>, Registers),
}

/// What tests work with.
pub(super) struct Bench<'a> {
    pub registers: &'a mut [Value],
    pub facts: &'a mut Facts,
    pub scratch: &'a mut Vec<Value>,
    /// Counts the rows that were tried in vain.
    pub work: &'a mut u32,
}

fn is_modest(number: &Number) -> bool {
    match number {
        Number::Int(_) => true,
        Number::Float(value) => !value.is_nan(),
        Number::Ratio(value) => ratio_words(value) <= MOST_RATIO_WORDS,
        Number::Big(_) => false,
    }
}

impl Expression {
    fn new(term: &Term, scope: &mut Scope<'_>) -> Option<Expression> {
        match (term, term.callable()) {
            (Term::Var(number), _) => scope.bound[*number as usize].then_some(Expression::Register(*number)),
            (_, None) => Some(Expression::Register(scope.constant(term))),
            (_, Some((name, operands))) => {
                let (function, _) =
                    scope.machine.theory.vocabulary(Notation::Rules).function(name, operands.len())?;
                let operands = operands.iter().map(|operand| Expression::new(operand, scope));
                Some(Expression::Apply(function, operands.collect::<Option<_>>()?))
            }
        }
    }

    /// `None` unless it is all small integers.
    #[inline]
    fn small(&self, registers: &[Value]) -> Option<i64> {
        match self {
            Expression::Register(register) => registers[*register as usize].as_small(),
            Expression::Apply(function, operands) => Expression::apply_small(*function, operands, registers),
        }
    }

    #[inline(never)]
    fn apply_small(function: Function, operands: &[Expression], registers: &[Value]) -> Option<i64> {
        let [left, right] = operands else { return None };
        Some(small_binary(function, left.small(registers)?, right.small(registers)?)?.value())
    }

    fn number(&self, registers: &[Value], values: &Values) -> Option<Number> {
        let number = match self {
            Expression::Register(register) => values.number(registers[*register as usize]),
            Expression::Apply(function, operands) => {
                let mut numbers: SmallVec<[Number; 2]> = SmallVec::new();
                for operand in operands {
                    numbers.push(operand.number(registers, values)?);
                }
                let outcome = function.apply(Notation::Rules, &numbers);
                arithmetic::take_work();
                outcome.ok()
            }
        };
        number.filter(is_modest)
    }
}

impl Test {
    /// The tests that a conjunction comes to, if it can do without the machine.
    pub fn all(goals: &Term, variables: &[Variable], scope: &mut Scope<'_>) -> Option<Vec<Test>> {
        let goals = conjuncts(goals).filter(|goal| **goal != Term::TRUE);
        goals.map(|goal| Test::new(goal, variables, scope)).collect()
    }

    fn new(goal: &Term, variables: &[Variable], scope: &mut Scope<'_>) -> Option<Test> {
        if goal.size() > MOST_NODES {
            return None;
        }
        let name = match scope.machine.theory.view(goal) {
            Goal::Not { goal, ground_only: true } => return Test::negation(&goal, variables, scope),
            Goal::Predicate { key, .. } if key.module == Atom::RULES => key.name.name(),
            Goal::Predicate { key, .. }
                if key.name == atom!("dif") && is_leaf(&scope.machine.theory, key) =>
            {
                "not_unify"
            }
            _ => return None,
        };
        let unify = |known: &Term, other: &Term, scope: &mut Scope<'_>| {
            Test::Unify(Template::new(from_ref(known), scope), Pattern::new(from_ref(other), scope))
        };
        let mut compare = |orders, left, right| {
            Some(Test::Compare(orders, [Expression::new(left, scope)?, Expression::new(right, scope)?]))
        };
        match (name, goal.args()) {
            ("eq", [left, right]) => compare(EQUAL, left, right),
            ("ne", [left, right]) => compare(LESS | GREATER, left, right),
            ("lt", [left, right]) => compare(LESS, left, right),
            ("le", [left, right]) => compare(LESS | EQUAL, left, right),
            ("gt", [left, right]) => compare(GREATER, left, right),
            ("ge", [left, right]) => compare(GREATER | EQUAL, left, right),
            ("is", [result, expression]) => {
                Some(Test::Is(Expression::new(expression, scope)?, Pattern::new(from_ref(result), scope)))
            }
            ("unify", [known, other] | [other, known]) if scope.knows(known) => {
                Some(unify(known, other, scope))
            }
            _ if !scope.knows(goal) => None,
            ("identical", [left, right]) => Some(unify(left, right, scope)),
            ("not_identical" | "not_unify", [left, right]) => {
                Some(Test::Not(Box::new(unify(left, right, scope)), Registers::new()))
            }
            ("compare", [Term::Atom(sign), sides @ ..]) if sides.len() == 2 => {
                let ordering = match sign.name() {
                    "<" => Ordering::Less,
                    ">" => Ordering::Greater,
                    _ => return None,
                };
                Some(Test::Ordered(ordering, Template::new(sides, scope)))
            }
            _ => None,
        }
    }

    fn negation(goal: &Term, variables: &[Variable], scope: &mut Scope<'_>) -> Option<Test> {
        let own: Registers = goal.variables().into_iter().filter(|it| !scope.bound[*it as usize]).collect();
        if !own.iter().all(|number| variables[*number as usize].anonymous) {
            return None;
        }
        let test = match scope.machine.matched_relation(goal) {
            Some(relation) => Test::Exists(Lookup::new(goal, relation, scope)),
            None => Test::new(goal, variables, scope)?,
        };
        own.iter().for_each(|number| scope.bound[*number as usize] = false);
        Some(Test::Not(Box::new(test), own))
    }

    /// `None` if the machine must decide.
    pub fn holds(&self, bench: &mut Bench<'_>) -> Option<bool> {
        let Bench { registers, facts, scratch, work } = bench;
        Some(match self {
            Test::Compare(orders, [left, right]) => {
                let ordering = match (left.small(registers), right.small(registers)) {
                    (Some(left), Some(right)) => left.cmp(&right),
                    _ => left
                        .number(registers, &facts.values)?
                        .compare(&right.number(registers, &facts.values)?),
                };
                orders & order::of(ordering) != 0
            }
            Test::Is(expression, result) => {
                let value = match expression.small(registers).and_then(Value::small) {
                    Some(value) => value,
                    None => {
                        let number = expression.number(registers, &facts.values)?;
                        facts.values.intern(&number.into())
                    }
                };
                result.matches(&[value], registers, &facts.values)
            }
            Test::Unify(known, other) => {
                known.build(registers, &mut facts.values, scratch).then_some(())?;
                other.matches(scratch, registers, &facts.values)
            }
            Test::Ordered(ordering, sides) => {
                sides.build(registers, &mut facts.values, scratch).then_some(())?;
                let [left, right] = [0, 1].map(|side| facts.values.term(scratch[side]));
                if left.size().min(right.size()) > MOST_NODES {
                    return None;
                }
                left.cmp(&right) == *ordering
            }
            Test::Exists(lookup) => {
                let all = 0..facts.relations[lookup.relation].rows.count();
                let mut candidates = lookup.candidates(all, registers, facts, scratch);
                let rows = &facts.relations[lookup.relation].rows;
                while let Some(row) = rows.next(&mut candidates) {
                    if lookup.pattern.matches(rows.row(row), registers, &facts.values) {
                        return Some(true);
                    }
                    **work = work.saturating_add(1);
                }
                false
            }
            Test::Not(test, own) => {
                let holds = test.holds(bench);
                own.iter().for_each(|number| bench.registers[*number as usize] = Value::UNBOUND);
                !holds?
            }
        })
    }
}
