//! One step of a proof in words, and its place in the program.

use std::rc::Rc;

use kernel::library::Evidence;
use kernel::program::{Clause, ClauseKind, Goal};
use kernel::proof::{Justification, Step};
use kernel::syntax::Span;
use kernel::term::Term;
use serde::Serialize;

use super::ProofTree;
use crate::explain::may_match;
use crate::explain::words::assumption;
use crate::explain::words::{Speaker, clause_label, entry_of, series};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum StepKind {
    Fact,
    Rule,
    Library,
    Builtin,
    Control,
    Obligation,
}

impl ProofTree {
    /// The program clause that a step cites.
    pub fn clause(&self, step: &Step) -> Option<&Rc<Clause>> {
        let Justification::Clause(number) = step.justification else { return None };
        self.theory().clauses.get((number as usize).checked_sub(1)?)
    }

    pub fn kind(&self, step: &Step) -> StepKind {
        match step.justification {
            Justification::Clause(_) if self.clause(step).is_some_and(|it| it.kind == ClauseKind::Fact) => {
                StepKind::Fact
            }
            Justification::Clause(_) => StepKind::Rule,
            Justification::Library { .. } => StepKind::Library,
            Justification::Builtin => StepKind::Builtin,
            Justification::Control => StepKind::Control,
            Justification::Absent | Justification::Collected | Justification::Assumed => StepKind::Obligation,
        }
    }

    pub fn label(&self, step: &Step) -> String {
        match step.justification {
            Justification::Clause(_) => self.clause(step).map(|it| clause_label(it)).unwrap_or_default(),
            Justification::Library { .. } => "library".to_owned(),
            Justification::Builtin => "built-in".to_owned(),
            Justification::Control => "control".to_owned(),
            Justification::Absent => "absent".to_owned(),
            Justification::Collected => "collected".to_owned(),
            Justification::Assumed => "assumed".to_owned(),
        }
    }

    pub fn named_bindings<'a>(&self, step: &'a Step) -> impl Iterator<Item = &'a (kernel::term::Atom, Term)> {
        let anonymous = |name: &str| name.strip_prefix('_').is_some_and(|rest| rest.parse::<u32>().is_ok());
        step.bindings.iter().filter(move |(name, _)| !anonymous(name.name()))
    }

    /// The clause of a step; for a step with none, the goal in the clause that uses it.
    pub fn span_at(&self, entry: u32) -> Option<Span> {
        let mut below = Vec::new();
        for step in self.lineage(entry).map(|entry| self.step(entry)) {
            let Some(clause) = self.clause(step) else {
                below.push(&step.goal);
                continue;
            };
            let value = |number: u32| {
                let name = clause.variables.get(number as usize).map(|variable| variable.name);
                let bound = step.bindings.iter().find(|(bound, _)| Some(*bound) == name);
                bound.map_or(Term::Var(number), |(_, value)| value.clone())
            };
            let written: Vec<_> =
                clause.goal_spans.iter().map(|(goal, span)| (goal.substitute(value), *span)).collect();
            let within = |goal: &&Term| written.iter().find(|(written, _)| may_match(written, goal));
            return below.iter().find_map(within).map(|(_, span)| *span).or(clause.span);
        }
        let query = self.theory().queries.iter().find(|query| self.answers(&query.term));
        query.filter(|_| self.question.goals.is_empty()).map(|query| query.span)
    }

    /// Whether the claim could be an answer to this question.
    pub fn answers(&self, question: &Term) -> bool {
        self.proof.claims.first().is_some_and(|claim| may_match(question, claim))
    }

    /// For a step whose own uses are private, with the entries that are shown in their place.
    pub fn library_sentence(&self, step: &Step, uses: &[u32], speaker: &mut Speaker) -> String {
        let reasons = series(uses.iter().map(|entry| speaker.phrase(&self.step(*entry).goal)));
        let because = if reasons.is_empty() { reasons } else { format!(", because {reasons}") };
        let Some(entry) = entry_of(self.theory(), &step.goal) else {
            return format!("By the library{because}.");
        };
        format!(
            "By the library's {}/{}{because}. {}: {}",
            entry.name,
            entry.arity(),
            entry.template,
            entry.summary
        )
    }

    pub fn sentence(&self, step: &Step, speaker: &mut Speaker) -> String {
        let reasons = series(step.uses.iter().map(|goal| speaker.phrase(goal)));
        let because = if reasons.is_empty() { reasons } else { format!(", because {reasons}") };
        match step.justification {
            Justification::Clause(_) => {
                let values: Vec<_> = self.named_bindings(step).collect();
                let values = series(values.iter().map(|(name, value)| format!("{name} = {}", speaker.text(value, 60))));
                let with = if values.is_empty() { values } else { format!(", with {values}") };
                format!("By {}{with}{because}.", self.label(step))
            }
            Justification::Library { name, arity, index } => {
                format!("By clause {index} of the library's {name}/{arity}{because}.")
            }
            Justification::Control => {
                let how = match self.theory().view(&step.goal) {
                    Goal::Or(..) => "One of the alternatives holds",
                    Goal::If { .. } => "The branch that the condition selects holds",
                    _ => "The goal inside holds",
                };
                format!("{how}{because}.")
            }
            Justification::Builtin => builtin_sentence(&step.goal, speaker),
            Justification::Absent => {
                let Goal::Not { goal, .. } = self.theory().view(&step.goal) else {
                    return "The search found no way to prove the negated goal. Only the checker's own search can confirm that.".into();
                };
                format!("The search found no way to prove {}. Only the checker's own search can confirm that.", speaker.phrase(&goal))
            }
            Justification::Collected => {
                "This rests on the solutions that the search found. Only the checker's own search can confirm that each is a solution, and that there are no others."
                    .to_owned()
            }
            Justification::Assumed => format!("{} It is taken on trust.", assumption(self.theory(), &step.goal, None)),
        }
    }
}

fn builtin_sentence(goal: &Term, speaker: &mut Speaker) -> String {
    if let Some(relation) = speaker.relation(goal) {
        return format!("By arithmetic: {relation}. The checker works it out again.");
    }
    match entry_of(speaker.theory, goal) {
        Some(entry) if entry.evidence == Evidence::Trivial => {
            format!("Built in, with no result to work out again. {}: {}", entry.template, entry.summary)
        }
        Some(entry) => {
            format!("Built in, and tested again by the checker. {}: {}", entry.template, entry.summary)
        }
        None if matches!(speaker.theory.view(goal), Goal::Cut) => {
            "The cut commits to this clause. It always holds.".to_owned()
        }
        None => "Built in, and tested again by the checker.".to_owned(),
    }
}
