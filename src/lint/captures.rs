//! Warnings about a name that stands for its assigned value where something else was meant.

use std::rc::Rc;

use indexmap::IndexMap;
use kernel::library;
use kernel::program::rules::{heads, inner_goals, signature};
use kernel::program::{Clause, ClauseKind};
use kernel::syntax::rules::{Replacement, Statement, show};
use kernel::syntax::{Diagnostic, Source, Span};
use kernel::term::{Atom, Term};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::MAX_WARNINGS;

#[derive(Default)]
pub(super) struct Captures {
    /// A loop states the same text many times, and once is enough.
    noted: FxHashSet<Span>,
    left_by_loops: Vec<Replacement>,
    /// The index of a rule among the clauses, and each place in it of one name that looks like a variable.
    in_rules: Vec<(usize, Vec<Replacement>)>,
}

/// For each predicate of the program, whether it has a backward rule.
type Definitions = FxHashMap<(Atom, usize), bool>;

impl Captures {
    /// `index` is that of the first clause that the statement makes.
    pub(super) fn note(&mut self, statement: &Statement<'_>, index: usize) {
        if statement.replacements.is_empty() || !self.noted.insert(statement.span) {
            return;
        }
        let is_rule = matches!(statement.name.name(), "implies" | "implied_by" | "contradiction");
        let mut by_name = IndexMap::<Atom, Vec<Replacement>, FxBuildHasher>::default();
        for replacement in statement.replacements {
            by_name.entry(replacement.name).or_default().push(replacement.clone());
        }
        for (name, mut places) in by_name {
            if places[0].left_by_loop {
                self.left_by_loops.push(places.swap_remove(0));
            } else if is_rule && !is_named_as_constant(name.name()) {
                self.in_rules.push((index, places));
            }
        }
    }

    pub(super) fn warnings(self, sources: &[Source], clauses: &[Rc<Clause>]) -> Vec<Diagnostic> {
        let mut definitions = Definitions::default();
        if !self.in_rules.is_empty() {
            for clause in clauses {
                for key in heads(clause).iter().filter_map(signature) {
                    *definitions.entry(key).or_default() |= clause.kind == ClauseKind::Backward;
                }
            }
        }
        let mut captured: Vec<&Replacement> = self.left_by_loops.iter().collect();
        for (index, places) in &self.in_rules {
            if is_used_as_variable(&clauses[*index], places, &definitions) {
                captured.push(&places[0]);
            }
        }
        captured.into_iter().take(MAX_WARNINGS).map(|replacement| warning(sources, replacement)).collect()
    }
}

fn warning(sources: &[Source], replacement: &Replacement) -> Diagnostic {
    let Replacement { name, value, span, origin, left_by_loop } = replacement;
    let (line, value) =
        (origin.file.among(sources).map_or(0, |source| source.position(origin.start).line), show(value));
    if *left_by_loop {
        Diagnostic::warning(
            format!("`{name}` stands for {value} here, the value that the loop in line {line} left"),
            *span,
        )
        .with_help("give it another name, here or in the loop")
    } else {
        Diagnostic::warning(
            format!("`{name}` is no variable here: it stands for {value}, from line {line}"),
            *span,
        )
        .with_help("give the variable another name, or name the constant in capitals, such as LIMIT")
    }
}

fn is_named_as_constant(name: &str) -> bool {
    name.chars().filter(|letter| letter.is_uppercase()).count() > 1 && !name.contains(char::is_lowercase)
}

/// Whether the name stands where a variable gets its value, and not only where a value is given.
fn is_used_as_variable(rule: &Clause, places: &[Replacement], definitions: &Definitions) -> bool {
    let value = &places[0].value;
    let starts: Vec<u32> = places.iter().map(|place| place.span.start).collect();
    let count_within = |span: &Span| {
        starts.partition_point(|at| *at < span.end) - starts.partition_point(|at| *at < span.start)
    };
    let (mut in_body, mut is_computed_with) = (0, false);
    for (goal, span) in rule.goal_spans.iter().filter(|(_, span)| count_within(span) > 0) {
        let Some((name, arguments)) = goal.callable() else { continue };
        let is_own = definitions.contains_key(&(name, arguments.len()));
        match goal.parts() {
            Some(("is", [result, _]) | ("findall", [result, _, _])) if result == value => return true,
            Some(("member", [result, _]) | ("between" | "findall" | "aggregate_all", [_, _, result]))
                if result == value && !is_own && places.len() > 1 =>
            {
                return true;
            }
            _ => {}
        }
        if !inner_goals(goal).is_empty() {
            continue;
        }
        in_body += count_within(span);
        match definitions.get(&(name, arguments.len())) {
            // Facts give a value, which the name carries to its other places.
            Some(false) if places.len() > 1 && occurs_in(goal, value) => return true,
            Some(_) => is_computed_with = true,
            None => {
                let primitive = library::entry(Atom::RULES, name, arguments.len() as u32);
                is_computed_with |= primitive.is_some_and(|entry| !entry.is_constraint());
            }
        }
    }
    // The caller gives the value, through the head.
    let is_parameter =
        in_body < places.len() && rule.head.args().iter().any(|argument| holds(argument, value));
    rule.kind == ClauseKind::Backward && is_parameter && is_computed_with
}

/// Whether an argument is the value, or a list that starts with it.
fn holds(argument: &Term, value: &Term) -> bool {
    argument == value || argument.as_cons().is_some_and(|(first, _)| first == value)
}

fn occurs_in(goal: &Term, value: &Term) -> bool {
    let mut found = false;
    goal.walk(|part| {
        found |= part == value;
        !found
    });
    found
}
