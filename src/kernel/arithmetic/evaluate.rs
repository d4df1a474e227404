//! The value of an expression term, without recursion, computing each large shared part once.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{ArithmeticError, Function, Names, Outcome, Vocabulary};
use crate::Notation;
use crate::term::{Atom, Compound, Number, Term};

/// A compound that is being computed, its function, and where its operands begin among the values.
type Open<'a> = (&'a Compound, (Function, Notation), usize);

pub fn evaluate(vocabulary: impl Into<Vocabulary>, expression: &Term) -> Outcome {
    let vocabulary = vocabulary.into();
    let mut open: SmallVec<[Open; 8]> = SmallVec::new();
    let mut values: SmallVec<[Number; 8]> = SmallVec::new();
    let mut known: FxHashMap<usize, Number> = FxHashMap::default();
    let mut current = expression;
    loop {
        let function = |name, arity| {
            vocabulary.function(name, arity).ok_or_else(|| ArithmeticError::NotEvaluable(current.clone()))
        };
        match current {
            Term::Var(_) => return Err(ArithmeticError::Unbound),
            Term::Atom(name) => {
                let (constant, notation) = function(*name, 0)?;
                values.push(constant.apply(notation, &[])?);
            }
            Term::Compound(_) if vocabulary.names == Names::Prolog && current.as_cons().is_some() => {
                values.push(character_code(current)?);
            }
            Term::Compound(node) => match known.get(&node.address()) {
                Some(value) => values.push(value.clone()),
                None => open.push((node, function(node.name(), node.args().len())?, values.len())),
            },
            Term::Str(_) if vocabulary.names == Names::Prolog => values.push(character_code(current)?),
            _ => values
                .push(current.as_number().ok_or_else(|| ArithmeticError::NotEvaluable(current.clone()))?),
        }
        current = loop {
            let Some(&(node, (function, notation), base)) = open.last() else {
                return Ok(values.swap_remove(0));
            };
            if let Some(next) = node.args().get(values.len() - base) {
                break next;
            }
            let value = function.apply(notation, &values[base..])?;
            if node.may_repeat() {
                known.insert(node.address(), value.clone());
            }
            values.truncate(base);
            values.push(value);
            open.pop();
        };
    }
}

/// The value that `is/2` gives.
pub fn evaluate_is(vocabulary: Vocabulary, expression: &Term) -> Outcome {
    if let Term::Compound(node) = expression
        && let Some((function, notation)) = vocabulary.outermost_function(node.name(), node.args().len())
    {
        let operands = node.args().iter().map(|operand| evaluate(vocabulary, operand));
        return function.apply(notation, &operands.collect::<Result<SmallVec<[Number; 2]>, _>>()?);
    }
    evaluate(vocabulary, expression)
}

/// The value that Prolog gives `"a"`, `[a]` and `[97]`.
pub fn character_code(term: &Term) -> Outcome {
    let item = match term.as_cons() {
        Some((item, Term::Atom(Atom::NIL))) => item,
        Some((_, Term::Var(_))) => return Err(ArithmeticError::Unbound),
        Some(_) => return Err(ArithmeticError::Type("[]", term.clone())),
        None => term,
    };
    let mut characters = match item {
        Term::Var(_) => return Err(ArithmeticError::Unbound),
        Term::Int(code) => return Ok(Number::Int(*code)),
        Term::Atom(atom) => atom.name().chars(),
        Term::Str(text) => text.chars(),
        _ => "".chars(),
    };
    match (characters.next(), characters.next()) {
        (Some(only), None) => Ok(Number::Int(u32::from(only).into())),
        _ => Err(ArithmeticError::Type("character", item.clone())),
    }
}
