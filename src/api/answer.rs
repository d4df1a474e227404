//! One answer, and the values in it.

use std::fmt;
use std::rc::Rc;

use indexmap::IndexSet;
use kernel::program::Theory;
use kernel::syntax::prolog::Operators;
use kernel::syntax::rules::write_letter;
use kernel::term::{Atom, Term};
use kernel::{Notation, budget};
use rustc_hash::FxBuildHasher;

use super::{Data, Error, Limit};
use crate::engine::{Leases, Solution};
use crate::explain::{self, Equations};
use crate::session::{MAX_ANSWER_BYTES, Question};

/// An instance of a goal that holds, or a derived fact. It displays as its text.
#[derive(Clone)]
pub struct Answer {
    theory: Rc<Theory>,
    /// As the run had them.
    operators: Operators,
    text: String,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only a terminal draws an `Answer`"))]
    instance: Term,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only a terminal draws an `Answer`"))]
    first: Rc<FirstAnswer>,
    bindings: Vec<(Atom, Term)>,
    pending: Vec<Term>,
    /// The same two, as `equations` takes them.
    equated: (Vec<explain::Binding>, Vec<Term>),
    leases: Leases,
    is_derived: bool,
}

/// The first answer of a goal, or the first derived fact of a predicate. The others are drawn as it is.
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only a terminal draws an `Answer`"))]
pub(crate) struct FirstAnswer {
    pub goal: Option<Term>,
    pub instance: Term,
}

/// The index of a goal, or else the name and arity of a derived fact.
pub(super) type AnswerGroup = (Option<usize>, Option<(Atom, usize)>);

impl Answer {
    /// Equal for the answers of one goal, and for the derived facts of one predicate.
    pub(crate) fn group_of(solution: &Solution) -> AnswerGroup {
        let derived = solution.instance.callable().filter(|_| solution.question.is_none());
        (solution.question, derived.map(|(name, arguments)| (name, arguments.len())))
    }

    /// Unbound variables are lettered from `next_letter`, which moves past them.
    pub(super) fn new(
        asked: &Question,
        operators: &Operators,
        solution: Solution,
        first: Rc<FirstAnswer>,
        next_letter: &mut u32,
    ) -> Result<Answer, Error> {
        let (theory, named) = (&asked.theory, asked.named_values(&solution));
        let variables = asked.answered_by(&solution).map_or(&[][..], |goal| &goal.variables);
        let equated = explain::bindings(variables, &solution);
        let Solution { instance, residue, question, mut leases, .. } = solution;
        leases.extend(&asked.leases);
        let mut letters = IndexSet::with_hasher(FxBuildHasher);
        let mut lettered = |term: &Term| {
            term.substitute(|number| {
                Term::Var(next_letter.wrapping_add(letters.insert_full(number).0 as u32))
            })
        };
        let instance = lettered(&instance);
        let pending: Vec<Term> = residue.iter().map(&mut lettered).collect();
        let text = answer_text(theory, &instance, &pending)?;
        let bindings = named.iter().map(|(name, value)| (*name, lettered(value))).collect();
        *next_letter = next_letter.wrapping_add(letters.len() as u32);
        Ok(Answer {
            theory: theory.clone(),
            operators: operators.clone(),
            text,
            instance,
            first,
            bindings,
            pending,
            equated: (equated, residue),
            leases,
            is_derived: question.is_none(),
        })
    }

    /// The goal with its values, in the program's notation and without a final dot. With pending
    /// constraints it is a rule that has them as its body.
    pub fn text(&self) -> &str {
        &self.text
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn instance(&self) -> (&Theory, &Term) {
        (&self.theory, &self.instance)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn first(&self) -> &FirstAnswer {
        &self.first
    }

    /// The bindings and the pending constraints.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn terms(&self) -> (&[(Atom, Term)], &[Term]) {
        (&self.bindings, &self.pending)
    }

    /// As a top level shows it: `X = value` for each variable whose name does not begin with `_`, then the pending
    /// constraints, with a comma and a line break between. It is `true` if there are none, and a derived fact's text.
    pub fn equations(&self) -> Result<String, Error> {
        if self.is_derived {
            return Ok(self.text.clone());
        }
        let mut text = String::new();
        let equations = Equations::new(&self.theory, &self.operators, &self.equated.0, &self.equated.1);
        equations.write(&mut text, MAX_ANSWER_BYTES).map_err(|_| Error::Limit(Limit::AnswerSize))?;
        Ok(text)
    }

    /// Whether it is a derived fact, given because nothing was asked or to show a contradiction.
    pub fn is_derived(&self) -> bool {
        self.is_derived
    }

    /// The value of the goal's variable of this name.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.bindings().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// The goal's named variables with their values, in order of first appearance.
    pub fn bindings(&self) -> impl Iterator<Item = (&str, Value)> {
        self.bindings.iter().map(|(name, term)| (name.name(), Value::new(&self.theory, &self.leases, term)))
    }

    /// The constraints that are still undecided: the answer holds only where they do.
    pub fn pending(&self) -> impl Iterator<Item = Value> {
        self.pending.iter().map(|term| Value::new(&self.theory, &self.leases, term))
    }
}

fn answer_text(theory: &Theory, instance: &Term, pending: &[Term]) -> Result<String, Error> {
    let [opening, neck, closing] = match theory.notation {
        _ if pending.is_empty() => [""; 3],
        Notation::Rules => ["implied_by(", ", [", "])"],
        Notation::Prolog => ["", " :- ", ""],
    };
    let mut text = String::from(opening);
    write(theory, &mut text, instance)?;
    for (place, goal) in pending.iter().enumerate() {
        text.push_str(if place == 0 { neck } else { ", " });
        write(theory, &mut text, goal)?;
    }
    Ok(text + closing)
}

fn write(theory: &Theory, out: &mut String, term: &Term) -> Result<(), Error> {
    // Every node takes at least a character, so most refusals need no writing.
    if term.size() as usize <= MAX_ANSWER_BYTES {
        let most = MAX_ANSWER_BYTES.min(budget::room());
        if theory.write(out, term, most, &mut write_letter).is_ok() {
            return Ok(());
        }
        budget::reserve(if most < MAX_ANSWER_BYTES { usize::MAX } else { 0 });
    }
    Err(Error::Limit(Limit::AnswerSize))
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Answer").field(&self.text).finish()
    }
}

/// A term in an answer. It is cheap to clone, and displays in the program's notation.
#[derive(Clone)]
pub struct Value {
    theory: Rc<Theory>,
    term: Term,
    leases: Leases,
    shared_address: Option<usize>,
}

/// The outermost layer of a [`Value`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape<'a> {
    /// An unbound variable, by the name that the answer's text gives it.
    Variable(String),
    Atom(&'a str),
    Integer(i64),
    /// An integer that does not fit `Integer`, in decimal.
    BigInteger(String),
    /// A rational number that is no integer, in lowest terms and in decimal. The denominator is positive.
    Rational {
        numerator: String,
        denominator: String,
    },
    Float(f64),
    /// A Prolog string.
    String(&'a str),
    List(Vec<Value>),
    /// The items of a list that does not end in `[]`, and what it ends in.
    PartialList(Vec<Value>, Value),
    Compound(&'a str, Vec<Value>),
}

impl Value {
    fn new(theory: &Rc<Theory>, leases: &Leases, term: &Term) -> Value {
        // Asked before the clone, after which every node would look shared.
        let shared_address = match term {
            Term::Compound(node) if node.may_repeat() => Some(node.address()),
            _ => None,
        };
        Value { theory: theory.clone(), term: term.clone(), leases: leases.clone(), shared_address }
    }

    /// Of a term whose atoms are kept for good.
    pub(super) fn kept(theory: &Rc<Theory>, term: &Term) -> Value {
        Value::new(theory, &Leases::default(), term)
    }

    /// A key for converting a value once, if a traversal could meet it again.
    #[doc(hidden)]
    pub fn shared_address(&self) -> Option<usize> {
        self.shared_address
    }

    pub fn shape(&self) -> Shape<'_> {
        let value = |term| Value::new(&self.theory, &self.leases, term);
        match &self.term {
            list if list.is_nil() || list.as_cons().is_some() => {
                let mut cells = list.items();
                let items = cells.by_ref().map(value).collect();
                if cells.rest.is_nil() {
                    Shape::List(items)
                } else {
                    Shape::PartialList(items, value(cells.rest))
                }
            }
            Term::Var(_) => Shape::Variable(self.to_string()),
            Term::Atom(atom) => Shape::Atom(self.leases.name(*atom)),
            Term::Int(integer) => Shape::Integer(*integer),
            Term::Big(integer) => Shape::BigInteger(integer.to_string()),
            Term::Ratio(ratio) => Shape::Rational {
                numerator: ratio.numerator().to_string(),
                denominator: ratio.denominator().to_string(),
            },
            Term::Float(float) => Shape::Float(*float),
            Term::Str(text) => Shape::String(text),
            Term::Compound(node) => {
                Shape::Compound(self.leases.name(node.name()), node.args().iter().map(value).collect())
            }
        }
    }

    pub fn as_integer(&self) -> Option<i64> {
        self.term.as_int()
    }

    /// The name of an atom other than `[]`.
    pub fn as_atom(&self) -> Option<&str> {
        self.term.as_atom().filter(|atom| *atom != Atom::NIL).map(|atom| self.leases.name(atom))
    }

    /// The items of a list that ends in `[]`.
    pub fn as_list(&self) -> Option<Vec<Value>> {
        if let Shape::List(items) = self.shape() { Some(items) } else { None }
    }
}

impl From<Value> for Data {
    fn from(value: Value) -> Data {
        // Its atoms may be leased to the answer, which this may outlast.
        value.term.walk(|part| {
            part.callable().inspect(|(name, _)| _ = name.keep());
            true
        });
        let name = |number| Value::kept(&value.theory, &Term::Var(number)).to_string();
        Data::of(value.term.substitute(|number| Data::variable(&name(number)).term()))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        match write(&self.theory, &mut text, &self.term) {
            Ok(()) => out.write_str(&text),
            Err(_) => fmt::Debug::fmt(self, out),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.theory.show(&self.term))
    }
}
