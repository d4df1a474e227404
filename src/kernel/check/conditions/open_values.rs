//! Which parts of a forward rule's head its body leaves unbound.
//!
//! A step shows the values after witnesses were put in, so `likes(X, 'tea')` is used as if it named
//! someone. Resolving the body again, without those values, shows what the clauses themselves bind. A goal
//! that may have been solved in more than one way is taken to bind all that it shows, so whatever is
//! found open here was open in the run.

use crate::check::builtins::Properties;
use crate::check::case::Case;
use crate::check::goals::{Kind, unqualified};
use crate::check::unify::{Substitution, Unifier};
use crate::program::{Clause, ClauseKind, Predicate, Theory};
use crate::proof::Justification;
use crate::term::{Atom, Term};

/// Past these, a goal is taken to bind all that it shows.
const MOST_GOALS: usize = 64;
const MOST_CLAUSES: usize = 256;

/// A part of the head that the body leaves unbound.
pub struct Open {
    /// The first variable of the rule that stands for just this part.
    pub name: Option<Atom>,
    pub shown: Term,
}

/// False if each variable of the head that the body mentions is in a goal that binds all that it shows.
pub fn are_possible(theory: &Theory, heads: &[Term], body: &[Term]) -> bool {
    let (loose, binding): (Vec<_>, Vec<_>) = body.iter().partition(|goal| match Kind::of(theory, goal) {
        Kind::Defined(predicate) => {
            is_examined(&predicate) && predicate.clauses.iter().any(|clause| !clause.head.is_ground())
        }
        Kind::Primitive(entry) => {
            Properties::of(entry).only_tests
                || matches!(entry.name.name(), "unify" | "functor" | "arg" | "univ")
        }
        kind => matches!(kind, Kind::Negation),
    });
    let variables = |goals: Vec<&Term>| goals.into_iter().flat_map(Term::variables).collect::<Vec<_>>();
    let (loose, bound) = (variables(loose), variables(binding));
    heads
        .iter()
        .flat_map(Term::variables)
        .any(|variable| loose.contains(&variable) && !bound.contains(&variable))
}

fn is_examined(predicate: &Predicate) -> bool {
    !predicate.derived && predicate.clauses.len() <= MOST_CLAUSES
}

pub fn find(case: &mut Case, rule: &Clause, body: &[Term], values: &Substitution) -> Option<Vec<Open>> {
    let count = rule.variables.len() as u32;
    let shown = |term: &Term| term.substitute(|number| values.get(number).cloned().unwrap_or(Term::NIL));
    let pending = body.iter().rev().map(|goal| (goal.clone(), shown(goal), true)).collect();
    let mut resolution = Resolution { unifier: Unifier::default(), next_variable: count, pending };
    let mut allowance = MOST_GOALS;
    while let Some((goal, instance, is_certain)) = resolution.pending.pop() {
        case.work += 1;
        allowance = allowance.saturating_sub(1);
        if allowance == 0 || !is_certain || resolution.resolve(case, &goal, &instance).is_none() {
            case.charge(&instance);
            // The variables of the proof are not those of the rule.
            resolution.unify(&goal, &instance.substitute(|_| Term::NIL))?;
        }
    }
    let in_head: Vec<u32> =
        rule.head.variables().into_iter().filter(|it| values.get(*it).is_some()).collect();
    let head = Term::list(in_head.iter().copied().map(Term::Var));
    let (general, mut parts) = (resolution.unifier.apply(&head)?, Substitution::default());
    parts.matches(&general, &shown(&head)).then_some(())?;
    let open = |part| {
        let stands_for = |number: &u32| *resolution.unifier.value(&Term::Var(*number)) == Term::Var(part);
        let first = in_head.iter().copied().chain(0..count).find(stands_for);
        Some(Open {
            name: first.map(|number| rule.variables[number as usize].name),
            shown: parts.get(part)?.clone(),
        })
    };
    general.variables().into_iter().map(open).collect()
}

struct Resolution {
    unifier: Unifier,
    next_variable: u32,
    /// Each goal as its clause has it, as the proof shows it, and whether the run surely solved that instance.
    pending: Vec<(Term, Term, bool)>,
}

impl Resolution {
    fn unify(&mut self, left: &Term, right: &Term) -> Option<()> {
        self.unifier.unify(left, right).then_some(())
    }

    /// `None` if it cannot tell what the goal binds.
    fn resolve(&mut self, case: &Case, goal: &Term, instance: &Term) -> Option<()> {
        let theory = &case.theory;
        let (bare, shown) = (unqualified(theory, goal), unqualified(theory, instance));
        bare.callable()?;
        match Kind::of(theory, instance) {
            Kind::Negation => Some(()),
            Kind::Primitive(entry) if Properties::of(entry).only_tests => Some(()),
            Kind::Primitive(entry) => self.build(entry.name.name(), bare.args(), shown.args()),
            Kind::Defined(predicate) if is_examined(&predicate) => {
                let fits = |clause: &&Clause| Substitution::default().matches(&clause.head, shown);
                let fitting: Vec<&Clause> =
                    predicate.clauses.iter().map(|clause| &**clause).filter(fits).collect();
                match fitting[..] {
                    [] => None,
                    [rule] if rule.kind == ClauseKind::Backward => {
                        let step = &case.document.proof.steps[*case.step_of.get(instance)?];
                        let is_by_clause = matches!(
                            step.justification,
                            Justification::Clause(_) | Justification::Library { .. }
                        );
                        is_by_clause.then_some(())?;
                        self.enter(theory, rule, bare, &step.uses)
                    }
                    // Any of them may be the one that was used.
                    _ => fitting.iter().try_for_each(|fact| {
                        (fact.kind == ClauseKind::Fact).then_some(())?;
                        self.enter(theory, fact, bare, &[])
                    }),
                }
            }
            _ => None,
        }
    }

    fn enter(&mut self, theory: &Theory, clause: &Clause, goal: &Term, uses: &[Term]) -> Option<()> {
        let body = if clause.kind == ClauseKind::Fact { Vec::new() } else { theory.conjuncts(&clause.body) };
        (body.len() == uses.len() && !body.iter().any(Term::is_var)).then_some(())?;
        let base = self.reserve(clause.variables.len())?;
        let apart = |term: &Term| term.substitute(|number| Term::Var(base + number));
        // A goal has one step, which may come from another call. The two agree only on the values in the head.
        let in_head = clause.head.variables();
        for (goal, used) in body.iter().zip(uses) {
            let is_certain = matches!(goal.parts(), Some(("unify", [_, _])))
                || goal.variables().iter().all(|variable| in_head.contains(variable));
            self.pending.push((apart(goal), used.clone(), is_certain));
        }
        self.unify(goal, &apart(&clause.head))
    }

    fn reserve(&mut self, count: usize) -> Option<u32> {
        let end = self.next_variable.checked_add(u32::try_from(count).ok()?)?;
        Some(std::mem::replace(&mut self.next_variable, end))
    }

    /// The primitives that can give a term with variables in it.
    fn build(&mut self, name: &str, arguments: &[Term], shown: &[Term]) -> Option<()> {
        let compound = match (name, arguments, shown) {
            ("unify" | "=", [left, right], _) => return self.unify(left, right),
            ("functor" | "univ", _, [compound, ..]) | ("arg", _, [_, compound, _]) => compound,
            _ => return None,
        };
        let (root, arity) = compound.callable().map(|(root, parts)| (root, parts.len()))?;
        let base = self.reserve(arity)?;
        let parts = || (base..base + arity as u32).map(Term::Var);
        let skeleton = Term::compound(root, parts());
        let general = match name {
            "functor" => vec![skeleton, root.into(), Term::Int(arity as i64)],
            "univ" => vec![skeleton, Term::cons(root.into(), Term::list(parts()))],
            _ => {
                let part = parts().nth(usize::try_from(shown[0].as_int()?).ok()?.checked_sub(1)?)?;
                vec![shown[0].clone(), skeleton, part]
            }
        };
        self.unify(&Term::list(arguments.iter().cloned()), &Term::list(general))
    }
}
