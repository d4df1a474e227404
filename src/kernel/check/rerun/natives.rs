//! The builtins that need the machine itself.

use std::cmp::Ordering;

use super::code::{Part, Way};
use super::collections::Collector;
use super::counting::Counting;
use super::heap::{Attribute, Value};
use super::hints::Lead;
use super::machine::Machine;
use super::tasks::Place;
use super::{Outcome, Unsettled};
use crate::arithmetic::{self, Vocabulary};
use crate::check::builtins;
use crate::library::Entry;
use crate::program::{Goal, PredicateKey, Theory};
use crate::term::{Atom, Term};
use crate::{Notation, atom};

#[derive(Clone, Copy)]
pub enum Native {
    Truth(bool),
    /// Whether the engine has a faster way. It fails where the library's two ways mean the same.
    Shortcut,
    Unify,
    UnifyFinitely,
    NotUnify,
    /// Whether the two terms are to be identical.
    Identity(bool),
    TypeTest(&'static str),
    Is(Vocabulary),
    Comparison(Vocabulary, fn(Ordering) -> bool),
    Dif,
    Collection(Collector),
    Forall,
    /// A constraint, or `'$fd_post'` of one.
    Constraint,
    Post,
    Labeling,
    Domain,
    Counting(Counting),
}

impl Native {
    /// For a predicate that is not the program's own.
    pub fn of(theory: &Theory, key: PredicateKey, entry: Option<&Entry>) -> Option<Native> {
        if key.module == Atom::USER {
            return None;
        }
        let notation = if key.module == Atom::RULES { Notation::Rules } else { Notation::Prolog };
        let (name, vocabulary) = (key.name.name(), theory.vocabulary(notation));
        Some(match (name, key.arity) {
            ("$fd_post", 1) => Native::Post,
            ("$fd_machine_sized", 2) => Native::Shortcut,
            _ if entry.is_none() => return None,
            ("true" | "otherwise", 0) | ("$start_timer" | "$report_timer" | "$drop_set", 1) => {
                Native::Truth(true)
            }
            ("fail" | "false", 0) => Native::Truth(false),
            ("=" | "unify", 2) => Native::Unify,
            ("unify_with_occurs_check", 2) => Native::UnifyFinitely,
            ("\\=" | "not_unify", 2) => Native::NotUnify,
            ("==" | "identical", 2) => Native::Identity(true),
            ("\\==" | "not_identical", 2) => Native::Identity(false),
            ("is", 2) => Native::Is(vocabulary),
            (_, 2) if let Some(accepts) = builtins::comparison(name) => {
                Native::Comparison(vocabulary, accepts)
            }
            (_, 1) if builtins::has_type(name, &Term::NIL).is_some() => Native::TypeTest(name),
            ("dif", 2) => Native::Dif,
            ("findall", 3 | 4) => Native::Collection(Collector::List),
            ("bagof", 3) => Native::Collection(Collector::Bags),
            ("setof", 3) => Native::Collection(Collector::Sets),
            ("aggregate_all", 3) => Native::Collection(Collector::Summary),
            ("forall", 2) => Native::Forall,
            ("#=" | "#\\=" | "#<" | "#=<" | "#>" | "#>=" | "in" | "ins", 2) => Native::Constraint,
            ("all_different" | "all_distinct", 1) => Native::Constraint,
            ("labeling", 2) => Native::Labeling,
            ("fd_var", 1) | ("fd_inf" | "fd_sup" | "fd_size" | "fd_dom", 2) => Native::Domain,
            ("$new_counter", 1) => Native::Counting(Counting::NewCounter),
            ("$count", 2) => Native::Counting(Counting::Count),
            ("$new_set", 1) => Native::Counting(Counting::NewSet),
            ("$add_new", 2) => Native::Counting(Counting::AddNew),
            _ => return None,
        })
    }
}

fn in_system(theory: &Theory, goal: Term) -> Term {
    Term::compound(theory.qualifier(), [Atom::SYSTEM.into(), goal])
}

/// Prolog's `\+`, in a program of either notation.
pub fn negation(theory: &Theory, goal: Term) -> Term {
    in_system(
        theory,
        Term::compound(atom!("\\+"), [Term::compound(theory.qualifier(), [Atom::USER.into(), goal])]),
    )
}

impl Machine {
    /// Runs a part that leaves no choice and calls nothing. `None` for any other.
    pub fn run_at_once(&mut self, part: &Part, place: &Place) -> Outcome<Option<bool>> {
        let (Goal::Predicate { goal, .. }, Some(procedure)) = (&part.goal, part.procedure) else {
            let is_cut = matches!(part.goal, Goal::Cut);
            if is_cut {
                self.latitude.beyond_logic = true;
                self.commit(place.cut);
            }
            return Ok(is_cut.then_some(true));
        };
        if self.code.is_loading {
            self.loading.note_call(goal, place);
        }
        let (Way::Native(native), base) = (&self.code.procedures[procedure].way, place.base) else {
            return Ok(None);
        };
        let goes_either_way = || place.body.origin.as_ref().is_some_and(|origin| origin.goes_either_way);
        Ok(Some(match (*native, goal.args()) {
            (Native::Truth(holds), _) => holds,
            (Native::Shortcut, _) if goes_either_way() => false,
            (Native::Unify, [left, right]) => self.unify_terms(left, base, right, base)?,
            (Native::Is(vocabulary), [result, expression]) => {
                let value = self.evaluate(vocabulary, expression, base, arithmetic::evaluate_is)?;
                self.unify_terms(result, base, &value.into(), 0)?
            }
            (Native::Comparison(vocabulary, accepts), [left, right]) => {
                let left = self.evaluate(vocabulary, left, base, arithmetic::evaluate)?;
                let right = self.evaluate(vocabulary, right, base, arithmetic::evaluate)?;
                if left.is_nan() || right.is_nan() {
                    accepts(Ordering::Less) && accepts(Ordering::Greater)
                } else {
                    accepts(left.compare(&right))
                }
            }
            (Native::NotUnify, [left, right]) => {
                self.latitude.beyond_logic = true;
                !self.may_unify(left, right, base)?
            }
            (Native::Identity(wanted), [left, right]) => {
                self.latitude.beyond_logic = true;
                wanted == (self.try_unifying_plainly(left, right, base)? == (true, false))
            }
            (Native::TypeTest(name), [term]) => self.has_type(name, term, base, goes_either_way())?,
            _ => return Ok(None),
        }))
    }

    fn has_type(&mut self, test: &str, term: &Term, base: u32, goes_either_way: bool) -> Outcome {
        self.latitude.beyond_logic = true;
        let holds = builtins::has_type(test, self.heap.follow(term, base).0) == Some(true);
        match self.heap.unbound(term, base) {
            Some((_, Attribute::Unknowns)) => return Err(Unsettled::Propagation),
            Some((_, attribute))
                if !self.is_surely_unbound(attribute)
                    && !goes_either_way
                    && builtins::has_type(test, &Term::Int(0)) != Some(holds) =>
            {
                return Err(Unsettled::Propagation);
            }
            _ => {}
        }
        Ok(holds)
    }

    /// Whether the terms unify, and no `dif` objects. Binding an unknown is unsettled.
    fn may_unify(&mut self, left: &Term, right: &Term, base: u32) -> Outcome {
        let ((unifies, binds), woken) = self.trial(left, right, base);
        if unifies && !woken.is_empty() {
            return Err(Unsettled::Propagation);
        }
        if !unifies || !binds || self.difs.is_empty() {
            return Ok(unifies);
        }
        let mark = self.heap.mark();
        let holds = self.unify_terms(left, base, right, base);
        self.heap.undo(mark);
        holds
    }

    /// Whether the terms unify, and whether that would bind anything, whatever the constraints say.
    fn try_unifying_plainly(&mut self, left: &Term, right: &Term, base: u32) -> Outcome<(bool, bool)> {
        let (outcome, woken) = self.trial(left, right, base);
        let may_be_equal = |(attribute, value): &(Attribute, Value)| {
            !self.is_surely_unbound(*attribute)
                && (*attribute == Attribute::Unknowns
                    || value.term.is_var()
                    || value.term.as_number().is_some())
        };
        if outcome.0 && woken.iter().any(may_be_equal) { Err(Unsettled::Propagation) } else { Ok(outcome) }
    }

    pub fn trial(&mut self, left: &Term, right: &Term, base: u32) -> ((bool, bool), Vec<(Attribute, Value)>) {
        let mark = self.heap.mark();
        let outcome =
            (self.heap.unify(left, base, right, base), self.heap.bound_since(mark).next().is_some());
        let woken = std::mem::take(&mut self.heap.woken);
        self.heap.undo(mark);
        (outcome, woken)
    }

    pub fn run_native(&mut self, native: Native, goal: &Value) -> Outcome {
        match native {
            Native::UnifyFinitely => {
                self.heap.resolve(goal)?;
                Ok(self.unify(&goal.argument(0), &goal.argument(1))?
                    && !matches!(self.heap.resolve(goal).map(drop), Err(Unsettled::CyclicTerm))
                    && self.heap.resolve(goal).map(|_| true)?)
            }
            Native::Dif => self.post_dif(goal),
            Native::Collection(collector) => self.start_collection(collector, goal),
            Native::Forall => {
                let [condition, action] = [0, 1].map(|place| self.heap.refer(goal.argument(place)));
                let call = |goal| Term::compound(atom!("call"), [goal]);
                let (theory, not) = (&self.code.theory, |goal| negation(&self.code.theory, goal));
                let counterexample = Term::compound(
                    Atom::COMMA,
                    [in_system(theory, call(condition)), not(in_system(theory, call(action)))],
                );
                self.call_goal(&Value::absolute(not(counterexample)), &[], Lead::None)
            }
            Native::Constraint => self.post(goal),
            Native::Post => self.post(&goal.argument(0)),
            Native::Labeling => self.start_labeling(goal),
            Native::Domain => self.ask_domain(goal),
            Native::Counting(counting) => self.count(counting, goal),
            _ => Err(Unsettled::Unsupported),
        }
    }
}
