//! The checker's own matching and unification.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::term::Term;

/// Values for the variables of a pattern. They are terms of the proof, whose variables are never bound.
#[derive(Clone, Default)]
pub struct Substitution(SmallVec<[Option<Term>; 8]>);

impl Substitution {
    pub fn get(&self, variable: u32) -> Option<&Term> {
        self.0.get(variable as usize)?.as_ref()
    }

    /// Gives the variable a value, or confirms the one it has.
    pub fn bind(&mut self, variable: u32, value: &Term) -> bool {
        let index = variable as usize;
        if self.0.len() <= index {
            self.0.resize(index + 1, None);
        }
        match &self.0[index] {
            Some(known) => known == value,
            None => self.0[index].replace(value.clone()).is_none(),
        }
    }

    /// Extends the substitution so that it makes `pattern` identical to `term`, if it can.
    pub fn matches(&mut self, pattern: &Term, term: &Term) -> bool {
        let mut pending: SmallVec<[(&Term, &Term); 16]> = SmallVec::new();
        let mut visited = FxHashSet::default();
        pending.push((pattern, term));
        while let Some((pattern, term)) = pending.pop() {
            let fits = match (pattern, term) {
                (Term::Var(variable), _) => self.bind(*variable, term),
                (Term::Compound(left), Term::Compound(right)) if !left.is_ground() => {
                    if !left.may_repeat() || visited.insert((left.address(), right.address())) {
                        pending.extend(left.args().iter().zip(right.args()).rev());
                    }
                    left.name() == right.name() && left.args().len() == right.args().len()
                }
                _ => pattern == term,
            };
            if !fits {
                return false;
            }
        }
        true
    }
}

pub fn is_instance(term: &Term, of: &Term) -> bool {
    Substitution::default().matches(&of.renumbered().0, term)
}

/// Unification without the occurs check, which ends even where the solution is an infinite term.
#[derive(Default)]
pub struct Unifier {
    bindings: FxHashMap<u32, Term>,
}

impl Unifier {
    pub fn of(left: &Term, right: &Term) -> Option<Unifier> {
        let mut unifier = Unifier::default();
        unifier.unify(left, right).then_some(unifier)
    }

    /// What a term is at its root.
    pub fn value<'a>(&'a self, mut term: &'a Term) -> &'a Term {
        while let Term::Var(variable) = term
            && let Some(value) = self.bindings.get(variable)
        {
            term = value;
        }
        term
    }

    pub fn unify(&mut self, left: &Term, right: &Term) -> bool {
        let mut pending = vec![(left.clone(), right.clone())];
        let mut visited = FxHashSet::default();
        while let Some((left, right)) = pending.pop() {
            match (self.value(&left).clone(), self.value(&right).clone()) {
                (left, right) if left == right => {}
                (Term::Var(variable), value) | (value, Term::Var(variable)) => {
                    self.bindings.insert(variable, value);
                }
                (Term::Compound(left), Term::Compound(right))
                    if left.name() == right.name()
                        && left.args().len() == right.args().len()
                        && !(left.is_ground() && right.is_ground()) =>
                {
                    if visited.insert((left.address(), right.address())) {
                        pending.extend(left.args().iter().cloned().zip(right.args().iter().cloned()).rev());
                    }
                }
                _ => return false,
            }
        }
        true
    }

    /// The term with every binding applied. `None` if the solution is infinite.
    pub fn apply(&self, term: &Term) -> Option<Term> {
        // `None` marks a variable whose value is being worked out.
        let mut solved: FxHashMap<u32, Option<Term>> = FxHashMap::default();
        let mut pending: Vec<(u32, bool)> = self.bindings.keys().map(|variable| (*variable, false)).collect();
        let resolve = |term: &Term, solved: &FxHashMap<u32, Option<Term>>| {
            term.substitute(|variable| {
                solved.get(&variable).cloned().flatten().unwrap_or(Term::Var(variable))
            })
        };
        while let Some((variable, parts_solved)) = pending.pop() {
            let Some(value) = self.bindings.get(&variable) else { continue };
            match solved.get(&variable) {
                _ if parts_solved => drop(solved.insert(variable, Some(resolve(value, &solved)))),
                Some(Some(_)) => {}
                Some(None) => return None,
                None => {
                    solved.insert(variable, None);
                    pending.push((variable, true));
                    pending.extend(value.variables().into_iter().map(|inner| (inner, false)));
                }
            }
        }
        Some(resolve(term, &solved))
    }

    pub fn is_finite(&self) -> bool {
        self.apply(&Term::NIL).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn f(arguments: impl IntoIterator<Item = Term>) -> Term {
        Term::compound("f", arguments)
    }

    const X: Term = Term::Var(0);
    const Y: Term = Term::Var(1);

    #[test]
    fn matching_never_binds_the_term() {
        assert!(is_instance(&f([X, X]), &f([X, Y])));
        assert!(!is_instance(&f([X, Y]), &f([X, X])));
        assert!(!is_instance(&f([X]), &f([Term::Int(1)])));
        assert!(!is_instance(&f([Term::Float(1.0)]), &f([Term::Int(1)])));
        assert!(!is_instance(&f([X]), &f([X, Y])));
    }

    #[test]
    fn unification_follows_chains_of_bindings() {
        let unifier = Unifier::of(&f([X, Y]), &f([f([Y]), Term::Int(1)])).unwrap();
        assert_eq!(unifier.apply(&X), Some(f([Term::Int(1)])));
        assert!(Unifier::of(&f([X, X]), &f([Term::Int(1), Term::Int(2)])).is_none());
    }

    #[test]
    fn infinite_solutions_end_and_are_recognised() {
        let unifier = Unifier::of(&f([X, Y, X]), &f([f([X]), f([Y]), Y])).unwrap();
        assert!(!unifier.is_finite());
    }

    #[test]
    fn shared_subterms_are_entered_once() {
        let double = |leaf: Term| (0..100).fold(leaf, |term, _| f([term.clone(), term]));
        assert!(is_instance(&double(Term::Int(1)), &double(X)));
        assert!(Unifier::of(&double(X), &double(Y)).unwrap().is_finite());
    }
}
