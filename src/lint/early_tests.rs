//! Warnings about a test, such as `not_unify`, that runs before its variable has a value.
//!
//! A variable has none at its first place in a body. If that place is an argument of a call, the same goes
//! for the parameter in each backward rule that is called, and so on.

use indexmap::IndexSet;
use kernel::library::{self, Evidence, MetaArgument};
use kernel::program::rules::{conjuncts, inner_goals};
use kernel::program::{Clause, ClauseKind, PredicateKey, Theory};
use kernel::syntax::{Diagnostic, Span};
use kernel::term::{Atom, Term};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::MAX_WARNINGS;

/// The goals of a body in order, each control before the goals within it.
type Goals<'a> = [(&'a Term, Option<Span>)];

struct Search<'a> {
    theory: &'a Theory,
    /// The predicates and positions that some call gives an unbound variable.
    unbound: IndexSet<(PredicateKey, usize), FxBuildHasher>,
    warned: FxHashSet<Option<Span>>,
    warnings: Vec<Diagnostic>,
}

pub(super) fn of_program(theory: &Theory) -> Vec<Diagnostic> {
    let mut search = Search::new(theory);
    for clause in theory.clauses.iter().filter(|clause| clause.kind != ClauseKind::Fact) {
        let given = if clause.kind == ClauseKind::Backward { clause.head.variables() } else { Vec::new() };
        let given: FxHashSet<u32> = given.into_iter().collect();
        search.body(&goals(clause), Some(clause), |variable| !given.contains(&variable), false);
    }
    search.follow_calls()
}

/// Those that a typed goal adds to the program's own.
pub(super) fn of_goal(theory: &Theory, goals: &Goals) -> Vec<Diagnostic> {
    let mut search = Search::new(theory);
    search.warned.extend(theory.warnings.iter().map(|warning| warning.span));
    search.body(goals, None, |_| true, false);
    search.follow_calls()
}

fn goals(clause: &Clause) -> Vec<(&Term, Option<Span>)> {
    clause.goal_spans.iter().map(|(goal, span)| (goal, Some(*span))).collect()
}

/// The arguments that are not goals of their own.
fn own_arguments(goal: &Term) -> impl Iterator<Item = (usize, &Term)> {
    let inner = inner_goals(goal);
    goal.args().iter().enumerate().filter(move |(position, _)| !inner.contains(position))
}

/// A constraint that seldom leaves its variables with values.
fn only_narrows(goal: &Term) -> bool {
    let names = ["fd_in", "fd_ne", "all_different", "all_distinct"];
    goal.parts().is_some_and(|(name, _)| names.contains(&name))
}

impl<'a> Search<'a> {
    fn new(theory: &'a Theory) -> Search<'a> {
        Search { theory, unbound: IndexSet::default(), warned: FxHashSet::default(), warnings: Vec::new() }
    }

    fn follow_calls(mut self) -> Vec<Diagnostic> {
        let mut next = 0;
        while let Some(&(key, position)) = self.unbound.get_index(next) {
            next += 1;
            let Some(predicate) = self.theory.predicate(key) else { continue };
            for rule in predicate.survey().clauses.iter().filter(|clause| clause.kind == ClauseKind::Backward)
            {
                let parameters = rule.head.args();
                let Term::Var(parameter) = parameters[position] else { continue };
                if parameters.iter().filter(|other| other.variables().contains(&parameter)).count() == 1 {
                    self.body(&goals(rule), Some(rule), |variable| variable == parameter, true);
                }
            }
        }
        self.warnings
    }

    /// `is_parameter` says that a caller left the variables unbound, which a rule may test for on purpose.
    fn body(
        &mut self,
        goals: &Goals,
        clause: Option<&Clause>,
        starts_unbound: impl Fn(u32) -> bool,
        is_parameter: bool,
    ) {
        let goals = self.with_collected_goals(goals);
        // For each variable, the first and the last goal that has it.
        let mut places: FxHashMap<u32, (usize, usize)> = FxHashMap::default();
        for (index, (goal, _)) in goals.iter().enumerate().filter(|(_, (goal, _))| !only_narrows(goal)) {
            // The template of `findall` gives no value.
            let skipped = usize::from(matches!(goal.parts(), Some(("findall", [_, _, _]))));
            for variable in own_arguments(goal).skip(skipped).flat_map(|(_, argument)| argument.variables()) {
                places.entry(variable).or_insert((index, index)).1 = index;
            }
        }
        for (index, (goal, span)) in goals.iter().enumerate() {
            let is_unbound = |variable: u32| {
                starts_unbound(variable) && places.get(&variable).is_some_and(|(first, _)| *first == index)
            };
            let tested = match goal.parts() {
                Some(("not_unify" | "not_identical", sides @ [_, _])) => sides,
                Some(("identical", sides @ [_, _]) | ("compare", [_, sides @ ..]))
                    if !is_parameter && sides.len() == 2 =>
                {
                    sides
                }
                _ => {
                    self.note_call(goal, is_unbound);
                    continue;
                }
            };
            // A variable of this test alone, inside a term, is a pattern's way to say any value.
            let is_pattern = |variable| {
                !is_parameter && places[&variable].1 == index && !tested.contains(&Term::Var(variable))
            };
            let mut variables = tested.iter().flat_map(Term::variables);
            if let Some(variable) = variables.find(|variable| is_unbound(*variable) && !is_pattern(*variable))
            {
                self.warn(
                    goal,
                    *span,
                    clause.map(|clause| clause.variables[variable as usize].name),
                    is_parameter,
                );
            }
        }
    }

    /// The goals, with those that the library collects the solutions of before the call that holds them.
    fn with_collected_goals<'g>(&self, goals: &Goals<'g>) -> Vec<(&'g Term, Option<Span>)> {
        let mut all = Vec::with_capacity(goals.len());
        for &(goal, span) in goals {
            let key = PredicateKey::of(Atom::USER, goal)
                .map(|key| self.theory.resolve(key.module, key.name, key.arity));
            let collector = key
                .and_then(|key| library::entry(key.module, key.name, key.arity))
                .filter(|entry| entry.evidence == Evidence::Collected && inner_goals(goal).is_empty());
            let roles = collector.iter().flat_map(|entry| &entry.arguments);
            let collected = roles.zip(goal.args()).filter(|(role, _)| **role != MetaArgument::Plain);
            all.extend(collected.flat_map(|(_, inner)| conjuncts(inner)).map(|inner| (inner, span)));
            all.push((goal, span));
        }
        all
    }

    fn note_call(&mut self, goal: &Term, is_unbound: impl Fn(u32) -> bool) {
        let Some(key) = PredicateKey::of(Atom::USER, goal).filter(|_| inner_goals(goal).is_empty()) else {
            return;
        };
        for (position, argument) in own_arguments(goal) {
            if matches!(argument, Term::Var(variable) if is_unbound(*variable)) {
                self.unbound.insert((key, position));
            }
        }
    }

    fn warn(&mut self, test: &Term, span: Option<Span>, name: Option<Atom>, is_parameter: bool) {
        if self.warnings.len() >= MAX_WARNINGS || !self.warned.insert(span) {
            return;
        }
        let (test, name) = (test.parts().unwrap_or_default().0, name.map_or("a variable", Atom::name));
        let cause = if is_parameter { ", since a call leaves it unbound" } else { "" };
        let warning =
            Diagnostic::warning(format!("`{test}` runs while {name} has no value yet{cause}"), span);
        self.warnings
            .push(warning.with_help("move the test after the goals that give its variables their values"));
    }
}
