//! `term_expansion` and `goal_expansion`, and the expansion of `:- record`.
//!
//! The work is done by `library/expansion.pl`, which `expand_term/2` uses too. Here the hooks are found, and
//! the results get the place and the variable names of their source.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Loader;
use super::clause::{check_body, locate_goals};
use crate::atom;
use crate::program::{Clause, ClauseKind, PredicateKey, bundled};
use crate::syntax::prolog::Places;
use crate::syntax::{Parsed, Span, Variable};
use crate::term::{Atom, Term};

pub(super) const HOOKS: [&str; 2] = ["term_expansion", "goal_expansion"];

#[derive(Default)]
pub(super) struct Expansion {
    /// Until then nothing is looked up, and the evaluator is told nothing.
    pub may_have_hooks: bool,
    /// `library(record)` has been loaded.
    pub has_records: bool,
    /// The budget has run out, and that has been reported.
    pub is_exhausted: bool,
    /// The clauses being added come from `compile_aux_clauses/1`. They are not expanded, and may stand anywhere.
    pub is_auxiliary: bool,
}

pub(super) fn is_hook(name: Atom, arity: u32) -> bool {
    matches!(arity, 2 | 4) && (name == atom!("term_expansion") || name == atom!("goal_expansion"))
}

/// Where the program keeps a predicate that it names so. `system` is the library's, but for its hooks.
pub(super) fn home_of(key: PredicateKey) -> PredicateKey {
    match key.module {
        Atom::SYSTEM if is_hook(key.name, key.arity) => {
            PredicateKey { module: bundled::renamed(key.module), ..key }
        }
        _ => key,
    }
}

fn in_system(name: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
    Term::compound(Atom::COLON, [Atom::SYSTEM.into(), Term::compound(name, arguments)])
}

/// Names for the variables of a result: those of the source that are still variables keep theirs.
struct Naming {
    kept: FxHashMap<u32, Variable>,
    taken: FxHashSet<Atom>,
}

impl Naming {
    /// `values` lists what has become of each of `variables`.
    fn new(variables: &[Variable], values: &Term) -> Naming {
        let mut kept = FxHashMap::default();
        for (variable, value) in variables.iter().zip(values.items()) {
            if let (Term::Var(number), false) = (value, variable.anonymous) {
                kept.entry(*number).or_insert(*variable);
            }
        }
        Naming { taken: kept.values().map(|variable| variable.name).collect(), kept }
    }

    /// The term with its variables numbered from 0, and their names.
    fn apply(&self, term: &Term) -> (Term, Vec<Variable>) {
        let mut fresh =
            (0_u32..).map(|count| Atom::new(&format!("V{count}"))).filter(|it| !self.taken.contains(it));
        let name = |number| {
            self.kept
                .get(&number)
                .copied()
                .or_else(|| fresh.next().map(|name| Variable { name, anonymous: false }))
        };
        (term.renumbered().0, term.variables().into_iter().filter_map(name).collect())
    }
}

impl Loader<'_> {
    pub(super) fn expect_hooks(&mut self) {
        if !std::mem::replace(&mut self.expansion.may_have_hooks, true) {
            (self.theory.names.has_hooks, self.running.has_new_names) = (true, true);
        }
    }

    pub(super) fn has_asserted_hooks(&self) -> bool {
        let has = |module, name: &str, arity| {
            self.evaluator.has_clauses(PredicateKey { module, name: name.into(), arity })
        };
        [self.module, Atom::USER]
            .into_iter()
            .any(|module| HOOKS.iter().any(|name| has(module, name, 2) || has(module, name, 4)))
    }

    /// The hooks of this name that apply here and have clauses: a list for each module, from the nearest.
    fn hooks(&mut self, name: Atom) -> Option<Term> {
        if !self.expansion.may_have_hooks || self.expansion.is_exhausted || self.expansion.is_auxiliary {
            return None;
        }
        self.tell_evaluator();
        let (mut seen, mut modules) = (Vec::new(), Vec::new());
        for module in [self.module, Atom::USER, bundled::renamed(Atom::SYSTEM)] {
            let mut found = Vec::new();
            for arity in [4, 2] {
                let key = self.theory.resolve(module, name, arity);
                // The clauses of a dynamic one may be waiting behind a directive.
                let exists = self.predicates.contains_key(&key) || self.evaluator.has_clauses(key);
                if exists && !seen.contains(&key) {
                    seen.push(key);
                    found.push(Term::compound(
                        "hook",
                        [key.module.into(), key.name.into(), Term::Int(arity.into())],
                    ));
                }
            }
            modules.extend((!found.is_empty()).then(|| Term::list(found)));
        }
        (!modules.is_empty()).then(|| Term::list(modules))
    }

    /// Calls `name(arguments..., Result)`, whose arguments have these variables. It must succeed.
    fn expand_by(
        &mut self,
        name: &str,
        arguments: Vec<Term>,
        variables: &[Variable],
        source: &Parsed,
        what: &str,
    ) -> Option<(Term, Term)> {
        let count = variables.len() as u32;
        let template = Term::cons(Term::list((0..count).map(Term::Var)), Term::Var(count));
        let goal = in_system(name, arguments.into_iter().chain([Term::Var(count)]));
        match self.evaluate((goal, template, count.max(source.variables.len() as u32) + 1), source) {
            Ok(found) => {
                found.and_then(|it| it.as_cons().map(|(values, result)| (values.clone(), result.clone())))
            }
            Err(obstacle) => {
                self.expansion.is_exhausted |= Loader::is_exhausted(&obstacle);
                self.errors.push(self.obstacle_error(what, &obstacle, Some(source.span)));
                None
            }
        }
    }

    /// The terms that take the place of this one, or `None` if it stays. After an error there are none.
    pub(super) fn expanded_terms(&mut self, parsed: &Parsed) -> Option<Vec<Parsed>> {
        let arguments = vec![self.hooks(atom!("term_expansion"))?, parsed.term.clone()];
        let what = "term_expansion cannot expand this term:";
        match self.expand_by("$expanded_term", arguments, &parsed.variables, parsed, what) {
            Some((values, result)) if result == parsed.term && is_unbound(&values) => None,
            Some((values, result)) => {
                Some(terms_of(&result, &Naming::new(&parsed.variables, &values), parsed.span))
            }
            None => Some(Vec::new()),
        }
    }

    pub(super) fn add_auxiliary(&mut self, clauses: &Term, span: Span) {
        let outer = std::mem::replace(&mut self.expansion.is_auxiliary, true);
        self.add_made_terms(terms_of(clauses, &Naming::new(&[], &Term::NIL), span));
        self.expansion.is_auxiliary = outer;
    }

    /// The clauses that a `:- record` directive stands for.
    pub(super) fn record_clauses(&mut self, parsed: &Parsed) -> Option<Vec<Parsed>> {
        let Some(("record", [records])) = parsed.term.args().first()?.parts() else { return None };
        if !self.expansion.has_records {
            return None;
        }
        let what = "this record cannot be declared:";
        let found = self.expand_by("$record_clauses", vec![records.clone()], &parsed.variables, parsed, what);
        Some(
            found.map_or(Vec::new(), |(_, result)| {
                terms_of(&result, &Naming::new(&[], &Term::NIL), parsed.span)
            }),
        )
    }

    /// The goal, as `Before-Goal`, once it is expanded. A hook may also bind the variables of `before`.
    fn expanded_goal(
        &mut self,
        before: &Term,
        goal: &Term,
        variables: &[Variable],
        source: &Parsed,
    ) -> Option<(Term, Naming)> {
        let hooks = self.hooks(atom!("goal_expansion"))?;
        let pair = Term::compound("-", [before.clone(), goal.clone()]);
        let arguments = vec![hooks, self.module.into(), pair.clone()];
        let what = "goal_expansion cannot expand a goal here:";
        let (values, result) = self.expand_by("$expanded_body", arguments, variables, source, what)?;
        (result != pair || !is_unbound(&values)).then(|| (result, Naming::new(variables, &values)))
    }

    /// A directive or a condition, with its goals expanded. `parsed` has it as its one argument.
    pub(super) fn expanded_directive(&mut self, parsed: &Parsed) -> Option<Parsed> {
        let (pair, naming) =
            self.expanded_goal(&Term::NIL, &parsed.term.args()[0], &parsed.variables, parsed)?;
        let (term, variables) = naming.apply(&Term::compound(":-", [pair.args()[1].clone()]));
        Some(Parsed { term, variables, span: parsed.span })
    }

    pub(super) fn expand_body(&mut self, clause: &mut Clause, source: &Parsed) -> Result<(), String> {
        if clause.kind == ClauseKind::Fact {
            return Ok(());
        }
        let Some((pair, naming)) = self.expanded_goal(&clause.head, &clause.body, &clause.variables, source)
        else {
            return Ok(());
        };
        check_body(&pair.args()[1])?;
        // A goal that is as it was keeps its own place.
        let written: FxHashMap<Term, Span> = clause.goal_spans.drain(..).rev().collect();
        let mut spans = Vec::new();
        locate_goals(&pair.args()[1], clause.span, &Places::default(), &mut spans);
        let (pair, variables) = naming.apply(&pair);
        (clause.head, clause.body, clause.variables) =
            (pair.args()[0].clone(), pair.args()[1].clone(), variables);
        locate_goals(&clause.body, clause.span, &Places::default(), &mut clause.goal_spans);
        for ((_, span), (goal, _)) in clause.goal_spans.iter_mut().zip(&spans) {
            *span = written.get(goal).copied().unwrap_or(*span);
        }
        if clause.body == Term::TRUE {
            clause.kind = ClauseKind::Fact;
        }
        Ok(())
    }
}

fn is_unbound(values: &Term) -> bool {
    values.items().zip(0..).all(|(value, number)| *value == Term::Var(number))
}

/// The terms of a result, which may be a list of results.
fn terms_of(result: &Term, naming: &Naming, span: Span) -> Vec<Parsed> {
    let (mut pending, mut terms) = (vec![result], Vec::new());
    while let Some(result) = pending.pop() {
        match result.parts() {
            Some((".", [first, rest])) => pending.extend([rest, first]),
            Some(("[]" | "end_of_file" | "begin_of_file", [])) => {}
            Some((":", [place, term])) if matches!(place.parts(), Some(("$source_location", [_, _]))) => {
                pending.push(term);
            }
            _ => {
                let (term, variables) = naming.apply(result);
                terms.push(Parsed { term, variables, span });
            }
        }
    }
    terms
}
