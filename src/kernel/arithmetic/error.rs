//! Why an expression has no value.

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
    /// An infinite float has no exact value.
    RationalOverflow,
    /// An integer past `MAX_INTEGER_BITS`, or a ratio past `MAX_RATIO_BITS`.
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
            ArithmeticError::RationalOverflow => error("evaluation_error", "rational_overflow"),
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
