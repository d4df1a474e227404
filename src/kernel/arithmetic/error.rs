//! Why an expression has no value, as an ISO term and in words.

use std::fmt;

use crate::atom;
use crate::term::Term;

#[derive(Clone, Debug, PartialEq)]
pub enum ArithmeticError {
    Unbound,
    /// The subterm that is no function, or its `Name/Arity`.
    NotEvaluable(Term),
    /// An argument that is not of this ISO type.
    Type(&'static str, Term),
    ZeroDivisor,
    /// Outside the function's domain.
    Undefined,
    FloatOverflow,
    /// An integer past `MAX_INTEGER_BITS`.
    TooLarge,
}

impl ArithmeticError {
    /// The first argument of the ISO `error/2` term.
    pub fn formal(&self) -> Term {
        let type_error = |kind, culprit| Term::compound("type_error", [Term::atom(kind), culprit]);
        let error = |class: &str, kind| Term::compound(class, [Term::atom(kind)]);
        match self {
            ArithmeticError::Unbound => Term::atom("instantiation_error"),
            ArithmeticError::NotEvaluable(term) => type_error("evaluable", indicator(term)),
            ArithmeticError::Type(kind, culprit) => type_error(kind, culprit.clone()),
            ArithmeticError::ZeroDivisor => error("evaluation_error", "zero_divisor"),
            ArithmeticError::Undefined => error("evaluation_error", "undefined"),
            ArithmeticError::FloatOverflow => error("evaluation_error", "float_overflow"),
            ArithmeticError::TooLarge => error("resource_error", "integer_size"),
        }
    }
}

fn indicator(term: &Term) -> Term {
    match term.callable() {
        None => term.clone(),
        Some((name, [Term::Atom(_), Term::Int(_)])) if name == atom!("/") => term.clone(),
        Some((name, arguments)) => Term::compound("/", [name.into(), Term::Int(arguments.len() as i64)]),
    }
}

impl fmt::Display for ArithmeticError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = crate::syntax::rules::show;
        match self {
            ArithmeticError::Unbound => write!(out, "arithmetic met a variable that has no value"),
            ArithmeticError::NotEvaluable(term) => match indicator(term).args() {
                [Term::Atom(name), Term::Int(0)] => write!(out, "`{name}` is not a number"),
                [Term::Atom(name), Term::Int(arity)] => {
                    write!(out, "`{name}/{arity}` is not an arithmetic function")
                }
                _ => write!(out, "{} is not a number", show(term)),
            },
            ArithmeticError::Type(kind, culprit) => {
                let wanted = match *kind {
                    "integer" => "an integer",
                    "float" => "a float",
                    "not_less_than_zero" => "an integer of at least 0",
                    "not_less_than_one" => "an integer of at least 1",
                    _ => "a single character",
                };
                write!(out, "arithmetic needs {wanted} here, not {}", show(culprit))
            }
            ArithmeticError::ZeroDivisor => write!(out, "division by zero"),
            ArithmeticError::Undefined => write!(out, "the function is not defined for these numbers"),
            ArithmeticError::FloatOverflow => write!(out, "the result is too large for a float"),
            ArithmeticError::TooLarge => {
                write!(out, "the result would pass the limit of 2^26 bits for an integer")
            }
        }
    }
}

impl std::error::Error for ArithmeticError {}
