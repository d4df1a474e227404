//! Running code while loading: keeping the evaluator in step with the text, within a budget.
//!
//! Directives belong to a run. The evaluator runs one too if it may change how the rest is read, or once
//! some hook or condition needs the state that it leaves. What a hook or a condition itself writes or
//! changes becomes a directive, so a run starts as if it had done the loading.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::clause::inert;
use super::reach::Reach;
use super::specifications::strip_module;
use super::{Item, Loader, expansion};
use crate::budget;
use crate::program::evaluator::{Evaluation, Job, LoadContext, Obstacle, State};
use crate::program::{Clause, PredicateKey};
use crate::syntax::prolog::Specifier;
use crate::syntax::{Diagnostic, Parsed, Span, Variable};
use crate::term::{Atom, Term};

/// The steps for all hooks and conditions together, and those for all directives. A loop uses them up.
const STEPS_OF_HOOKS: u64 = 30_000_000;
const STEPS_OF_DIRECTIVES: u64 = 10_000_000;
/// Each job adds to them, so that a long program is not refused for its length.
const STEPS_PER_JOB: u64 = 2000;
const STEPS_PER_SUBTERM: u64 = 400;

pub(super) struct Running {
    /// The predicates that have been declared or given clauses since the evaluator was last told.
    pub changed: Vec<PredicateKey>,
    /// Some import or `meta_predicate` declaration is new to it.
    pub has_new_names: bool,
    /// How many of the items, and of the imports, it has been told of.
    items_told: usize,
    imports_told: usize,
    /// What it has not been given yet, because a directive comes first.
    backlog: VecDeque<Postponed>,
    /// The first directive that may have changed the state, and could not be run to its end.
    doubt: Option<(Span, Obstacle)>,
    /// The same for one that may have declared operators.
    pub unfinished: Option<Diagnostic>,
    hook_steps: u64,
    directive_steps: u64,
    changes_reading: Reach,
    changes_state: Reach,
    /// Where the term that is being loaded begins.
    pub line: u32,
}

enum Postponed {
    /// In `Loader::directives`, with its line.
    Directive(usize, u32),
    /// A clause of a dynamic predicate, in `Loader::items`.
    Clause(usize),
}

impl Default for Running {
    fn default() -> Running {
        Running {
            changed: Vec::new(),
            has_new_names: false,
            items_told: 0,
            imports_told: 0,
            backlog: VecDeque::new(),
            doubt: None,
            unfinished: None,
            hook_steps: STEPS_OF_HOOKS,
            directive_steps: STEPS_OF_DIRECTIVES,
            changes_reading: Reach::new(|term| may_be_op(term) || is_hook_head(term)),
            changes_state: Reach::new(changes_state),
            line: 1,
        }
    }
}

/// Whether it looks like a call of `op/3`, or a closure for one.
fn may_be_op(term: &Term) -> bool {
    let is_priority = |term: &Term| matches!(term, Term::Var(_) | Term::Int(_));
    let is_type =
        |term: &Term| term.is_var() || term.parts().is_some_and(|it| Specifier::named(it.0).is_some());
    match term.parts() {
        Some(("op", [priority, kind] | [priority, kind, _])) => is_priority(priority) && is_type(kind),
        Some(("maplist" | "call" | "apply", [closure, ..])) => matches!(closure.parts(), Some(("op", _))),
        _ => false,
    }
}

fn is_hook_head(term: &Term) -> bool {
    term.callable().is_some_and(|(name, arguments)| expansion::is_hook(name, arguments.len() as u32))
}

fn changes_state(term: &Term) -> bool {
    const STEMS: &[&str] =
        &["assert", "retract", "abolish", "dynamic", "record", "erase", "nb_", "b_setval", "flag", "gensym"];
    let is_stateful = |name: &str| STEMS.iter().any(|stem| name.starts_with(stem) || name.ends_with(stem));
    term.parts().is_some_and(|(name, _)| is_stateful(name))
}

impl Loader<'_> {
    pub(super) fn context(&self, parsed: &Parsed) -> LoadContext {
        let (term, variables) = (parsed.term.clone(), parsed.variables.clone());
        LoadContext {
            module: self.module,
            file: self.file_name(parsed.span),
            line: self.running.line,
            term,
            variables,
        }
    }

    pub(super) fn file_name(&self, span: Span) -> Atom {
        Atom::new(span.file.among(&self.theory.sources).map_or("", |source| source.base_name()))
    }

    /// The template as the first solution of a hook or a condition leaves it. `variables` counts those of both.
    pub(super) fn evaluate(
        &mut self,
        (goal, template, variables): (Term, Term, u32),
        source: &Parsed,
    ) -> Result<Option<Term>, Obstacle> {
        let size = u64::from(source.term.size().max(goal.size()));
        let most_steps = self.running.hook_steps + STEPS_PER_JOB + STEPS_PER_SUBTERM * size;
        let (context, state) = (self.context(source), State::Behind);
        let Evaluation { mut outcome, effects, mut steps } =
            self.solve(&mut Job { goal, template, variables, context, state, most_steps });
        // A small term may stand for a vast one, by sharing its parts.
        if let Ok(Some(result)) = &outcome {
            steps += u64::from(result.size());
            if steps > most_steps {
                outcome = Err(Obstacle::Steps);
            }
        }
        self.running.hook_steps = most_steps.saturating_sub(steps).min(STEPS_OF_HOOKS);
        for body in effects {
            let (_, goal) = strip_module(Atom::USER, &body);
            if let Some(("compile_aux_clauses", [clauses])) = goal.parts() {
                self.add_auxiliary(clauses, source.span);
                continue;
            }
            let variables = Variable::wildcards(body.variables().len() as u32);
            let goal_spans = vec![(goal.clone(), source.span)];
            let clause =
                Clause { number: self.items.len() as u32, body, variables, goal_spans, ..inert(source.span) };
            self.directives.push(Item { clause, module: Atom::USER, predicate: None });
        }
        outcome
    }

    /// Runs the directives above it first, if the job turns out to need what they leave.
    fn solve(&mut self, job: &mut Job) -> Evaluation {
        self.tell_evaluator();
        job.state = if self.running.backlog.is_empty() { self.state() } else { State::Behind };
        let evaluation = self.evaluator.solve(self.theory, job);
        if job.state != State::Behind || !matches!(evaluation.outcome, Err(Obstacle::State)) {
            return evaluation;
        }
        while let Some(postponed) = self.running.backlog.pop_front() {
            match postponed {
                Postponed::Clause(index) => self.give_clause(index),
                Postponed::Directive(index, line) => {
                    let job = Job { state: self.state(), ..self.directive_job(index, line) };
                    let evaluation = self.evaluator.solve(self.theory, &job);
                    self.conclude_directive(index, &job, evaluation);
                }
            }
        }
        job.state = self.state();
        self.evaluator.solve(self.theory, job)
    }

    fn state(&self) -> State {
        if self.running.doubt.is_some() { State::Doubtful } else { State::Current }
    }

    /// Deals with the directive that has just been left to the run.
    pub(super) fn note_directive(&mut self) {
        let (index, line) = (self.directives.len() - 1, self.running.line);
        let clause = &self.directives[index].clause;
        if !self.running.changes_reading.is_reached_by(&clause.body, &self.items) {
            return self.running.backlog.push_back(Postponed::Directive(index, line));
        }
        let (span, is_plain) = (clause.span, clause.goal_spans.iter().any(|(goal, _)| may_be_op(goal)));
        let is_plain = is_plain || clause.body.holds_name(&expansion::HOOKS);
        self.tell_evaluator();
        let mut job = self.directive_job(index, line);
        let evaluation = self.solve(&mut job);
        if !self.expansion.may_have_hooks && self.has_asserted_hooks() {
            self.expect_hooks();
        }
        let Some(obstacle) = self.conclude_directive(index, &job, evaluation) else { return };
        let what = "this directive may change how the text after it is read, but";
        let error = self.obstacle_error(what, &obstacle, span);
        if is_plain {
            self.theory
                .warnings
                .push(Diagnostic { severity: crate::syntax::Severity::Warning, ..error.clone() });
        }
        self.running.unfinished.get_or_insert(error);
    }

    fn directive_job(&self, index: usize, line: u32) -> Job {
        let Item { clause, module, .. } = &self.directives[index];
        let (term, variables) = (Term::compound(":-", [clause.body.clone()]), clause.variables.clone());
        let file = self.file_name(clause.span.unwrap_or_default());
        Job {
            goal: self.theory.resolved_goal(*module, &clause.body),
            template: Term::TRUE,
            variables: variables.len() as u32,
            context: LoadContext { module: *module, file, line, term, variables },
            state: State::Behind,
            most_steps: self.running.directive_steps + STEPS_PER_JOB,
        }
    }

    /// What kept it from ending as it will in a run. One that fails or raises is reported by the run.
    fn conclude_directive(&mut self, index: usize, job: &Job, evaluation: Evaluation) -> Option<Obstacle> {
        self.running.directive_steps =
            job.most_steps.saturating_sub(evaluation.steps).min(STEPS_OF_DIRECTIVES);
        let obstacle =
            evaluation.outcome.err().filter(|it| !matches!(it, Obstacle::Thrown(_) | Obstacle::Raises(_)))?;
        let clause = &self.directives[index].clause;
        if self.running.doubt.is_none() && self.running.changes_state.is_reached_by(&clause.body, &self.items)
        {
            self.running.doubt = clause.span.map(|span| (span, obstacle.clone()));
        }
        Some(obstacle)
    }

    /// Tells it of the names, declarations and clauses that have been read since it last ran.
    pub(super) fn tell_evaluator(&mut self) {
        let (running, names) = (&mut self.running, &mut self.theory.names);
        let mut has_new_names = std::mem::take(&mut running.has_new_names);
        for key in running.changed.drain(..).collect::<IndexSet<_, FxBuildHasher>>() {
            has_new_names |= names.resolve(key) != key;
            names.defined.insert(key);
            self.evaluator.declare(&self.predicates[&key]);
        }
        for (local, named, _) in &self.modules.imported[running.imports_told..] {
            // The module that it comes from may only have passed it on.
            if names.imports.get(local) == Some(named)
                && let Some(&origin) = names.imports.get(named).filter(|_| !names.defined.contains(named))
            {
                names.imports.insert(*local, origin);
            }
            has_new_names = true;
        }
        running.imports_told = self.modules.imported.len();
        if has_new_names {
            self.theory.forget_library();
            self.evaluator.forget_names();
        }
        // A directive sees the dynamic clauses above it, so those below one wait their turn.
        let first = std::mem::replace(&mut running.items_told, self.items.len());
        let number_of = |postponed: &Postponed| match postponed {
            Postponed::Directive(index, _) => self.directives[*index].clause.number as usize,
            Postponed::Clause(index) => *index,
        };
        let recent = running.backlog.iter().rev().take_while(|it| number_of(it) > first).count();
        let mut later = running.backlog.split_off(running.backlog.len() - recent);
        let mut ready = Vec::new();
        for (index, item) in self.items.iter().enumerate().skip(first) {
            while later.front().is_some_and(|directive| number_of(directive) <= index) {
                running.backlog.extend(later.pop_front());
            }
            match item.predicate {
                Some(key) if self.predicates[&key].dynamic && !running.backlog.is_empty() => {
                    running.backlog.push_back(Postponed::Clause(index));
                }
                Some(_) => ready.push(index),
                None => {}
            }
        }
        running.backlog.append(&mut later);
        ready.into_iter().for_each(|index| self.give_clause(index));
    }

    fn give_clause(&mut self, index: usize) {
        let Item { clause, module, predicate: Some(key) } = &self.items[index] else { return };
        let (head, body, variables) = (clause.head.clone(), clause.body.clone(), clause.variables.clone());
        self.evaluator.add_clause(
            *key,
            *module,
            Clause { head, body, variables, goal_spans: Vec::new(), ..*clause },
        );
    }

    /// Whether the budget of the hooks and conditions is used up, so that more errors would say nothing.
    pub(super) fn is_exhausted(obstacle: &Obstacle) -> bool {
        matches!(obstacle, Obstacle::Steps | Obstacle::Memory) || budget::is_spent()
    }

    /// `what` is the start of a sentence, which the obstacle ends.
    pub(super) fn obstacle_error(&self, what: &str, obstacle: &Obstacle, span: Option<Span>) -> Diagnostic {
        let help = match obstacle {
            Obstacle::Steps | Obstacle::Memory => "look for a loop, or leave long work to the run",
            Obstacle::State => "move that directive further down, or call it with initialization/1",
            Obstacle::Unsupported(_) => {
                "code that runs while loading has no input, files, clock, random numbers or coroutines"
            }
            _ => "it runs while the program loads, and sees only the clauses above this place",
        };
        Diagnostic::error(format!("{what} {}", self.in_words(obstacle)), span).with_help(help)
    }

    fn in_words(&self, obstacle: &Obstacle) -> String {
        let show = |term: &Term| self.theory.show(term);
        match obstacle {
            Obstacle::Steps => "it takes more steps than loading allows".to_owned(),
            Obstacle::Memory => "it takes more memory than loading allows".to_owned(),
            Obstacle::CyclicTerm => "it makes a cyclic term".to_owned(),
            Obstacle::Raises(goal) => format!("{} raises an error", show(goal)),
            Obstacle::Unsupported(goal) => format!("{} cannot be run while loading", show(goal)),
            Obstacle::Thrown(ball) => match ball.parts() {
                Some(("error", [formal, _])) => match formal.parts() {
                    Some(("existence_error", [kind, missing])) if *kind == Term::atom("procedure") => {
                        format!("it calls the unknown predicate {}", show(missing))
                    }
                    _ => format!("it raises {}", show(formal)),
                },
                _ => format!("it throws {}", show(ball)),
            },
            Obstacle::State => match &self.running.doubt {
                Some((span, cause)) if !matches!(cause, Obstacle::State) => {
                    let goal = self.directives.iter().find(|item| item.clause.span == Some(*span));
                    let goal = goal.map_or_else(String::new, |item| show(&item.clause.body));
                    format!("it needs what `:- {goal}` leaves, and there {}", self.in_words(cause))
                }
                _ => "it needs what an earlier directive leaves".to_owned(),
            },
        }
    }
}
