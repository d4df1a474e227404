//! Taking goals apart.

use super::names::is_builtin;
use super::qualify::Caller;
use super::{Connective, Goal, PredicateKey, Theory};
use crate::term::{Atom, Term};

impl Theory {
    /// Classifies a goal that reads from `user`.
    pub fn view(&self, goal: &Term) -> Goal {
        let (key, goal) = match self.locate(goal) {
            Ok(found) => found,
            Err(other) => return other,
        };
        let control =
            if is_builtin(key) { self.control(key, goal.args()) } else { self.qualifying(key, goal) };
        control.unwrap_or_else(|| Goal::Predicate { key, goal: goal.clone() })
    }

    /// The places of the meta arguments that always reach the predicate's clauses as `Module:Term`.
    pub fn qualified_arguments(&self, key: PredicateKey) -> &[usize] {
        self.names.qualified_arguments.get(&key).map_or(&[], Vec::as_slice)
    }

    /// A goal that lacks such a module is a call of the goal that has it.
    fn qualifying(&self, key: PredicateKey, goal: &Term) -> Option<Goal> {
        let is_bare = |term: &Term| !term.is_var() && !matches!(term.callable(), Some((Atom::COLON, [_, _])));
        let mut bare =
            self.qualified_arguments(key).iter().filter(|place| is_bare(&goal.args()[**place])).peekable();
        bare.peek()?;
        let mut arguments = goal.args().to_vec();
        for &place in bare {
            arguments[place] = self.names.wrap(Atom::USER, &arguments[place]);
        }
        let goal = Term::compound(key.name, arguments);
        let is_visible = self.resolve(Atom::USER, key.name, key.arity) == key;
        Some(Goal::Call(if is_visible { goal } else { self.names.wrap(key.module, &goal) }, Vec::new()))
    }

    /// The predicate that a goal calls and the goal without its qualifier, or else what it is.
    fn locate<'t>(&self, goal: &'t Term) -> Result<(PredicateKey, &'t Term), Goal> {
        let Some((module, inner)) = self.names.qualified(goal) else {
            return match PredicateKey::of(Atom::USER, goal) {
                Some(asked) => Ok((self.names.resolve(asked), goal)),
                None if goal.is_var() => Err(Goal::Variable),
                None => Err(Goal::NotCallable),
            };
        };
        if !matches!(module, Term::Atom(_) | Term::Var(_)) {
            return Err(Goal::NotCallable);
        }
        if let Some(asked) = module.as_atom().and_then(|module| PredicateKey::of(module, inner))
            && goal.callable().is_some_and(|(name, _)| name == self.qualifier())
            && self.names.qualified(inner).is_none()
            && self.names.resolve(asked) == asked
            && self.resolve(Atom::USER, asked.name, asked.arity) != asked
        {
            return Ok((asked, inner));
        }
        Err(Goal::Qualified { module: module.clone(), goal: inner.clone() })
    }

    fn control(&self, key: PredicateKey, arguments: &[Term]) -> Option<Goal> {
        let of_rules = key.module == Atom::RULES;
        Some(match (key.name.name(), arguments) {
            ("!", []) => Goal::Cut,
            ("and" | ".", [first, second]) if of_rules => Goal::And(first.clone(), second.clone()),
            ("[]", []) if of_rules => Goal::Empty,
            ("or", [left, right]) if of_rules => Goal::Or(left.clone(), right.clone()),
            ("\\+" | "not", [goal]) => Goal::Not { goal: goal.clone(), ground_only: of_rules },
            ("once", [goal]) => Goal::Once(goal.clone()),
            ("call", [closure, extra @ ..]) => Goal::Call(closure.clone(), extra.to_vec()),
            ("catch", [goal, catcher, recovery]) => {
                Goal::Catch { goal: goal.clone(), catcher: catcher.clone(), recovery: recovery.clone() }
            }
            (name, [left, right]) => match Connective::named(name)? {
                Connective::And => Goal::And(left.clone(), right.clone()),
                Connective::Or => self.disjunction(left, right),
                Connective::Then | Connective::SoftThen => conditional(key, arguments, None)?,
            },
            _ => return None,
        })
    }

    fn disjunction(&self, left: &Term, right: &Term) -> Goal {
        if let Ok((key, condition)) = self.locate(left)
            && key.module == Atom::SYSTEM
            && let Some(conditional) = conditional(key, condition.args(), Some(right))
        {
            return conditional;
        }
        Goal::Or(left.clone(), right.clone())
    }

    /// The plainest form of `module:goal`, read from `user`. Idempotent.
    pub fn qualify(&self, module: Atom, goal: &Term) -> Term {
        let caller = Caller::new(Atom::USER);
        match module {
            Atom::USER => self.names.qualify(&caller, goal),
            _ => self.names.qualify(&caller, &self.names.wrap(module, goal)),
        }
    }

    /// The goal that `call(closure, extra...)` runs, qualified. `None` if it is not callable.
    pub fn apply(&self, closure: &Term, extra: &[Term]) -> Option<Term> {
        let (mut modules, mut closure) = (Vec::new(), closure);
        while let Some((module, inner)) = self.names.qualified(closure) {
            modules.push(module.as_atom()?);
            closure = inner;
        }
        let (name, arguments) = closure.callable()?;
        let goal = match extra {
            [] => closure.clone(),
            _ => Term::compound(name, arguments.iter().chain(extra).cloned()),
        };
        let wrap = |goal, module| self.names.wrap(module, &goal);
        Some(self.qualify(Atom::USER, &modules.into_iter().rfold(goal, wrap)))
    }

    /// The goals of a conjunction, however nested.
    pub fn conjuncts(&self, goal: &Term) -> Vec<Term> {
        let (mut pending, mut goals) = (vec![goal.clone()], Vec::new());
        while let Some(goal) = pending.pop() {
            match self.view(&goal) {
                Goal::And(first, second) => pending.extend([second, first]),
                Goal::Empty => {}
                _ => goals.push(goal),
            }
        }
        goals
    }
}

fn conditional(key: PredicateKey, arguments: &[Term], otherwise: Option<&Term>) -> Option<Goal> {
    let [condition, then] = arguments else { return None };
    let soft = match Connective::named(key.name.name())? {
        Connective::Then => false,
        Connective::SoftThen => true,
        Connective::And | Connective::Or => return None,
    };
    let (condition, then) = (condition.clone(), then.clone());
    Some(Goal::If { condition, then, otherwise: otherwise.cloned(), soft })
}
