//! Grammar rules to clauses.

use super::clause::locate_goals;
use super::conjoin;
use crate::program::Connective;
use crate::syntax::Span;
use crate::syntax::prolog::{DoubleQuotes, Places};
use crate::term::{Atom, Term};

pub(super) struct Translator<'p> {
    next_variable: u32,
    places: &'p Places,
    pub goal_spans: Vec<(Term, Span)>,
}

/// A part of a body, and the lists before and after what it describes.
struct Phrase<'t> {
    body: &'t Term,
    span: Option<Span>,
    before: Term,
    after: Term,
    /// The qualifier that it stands under.
    module: Option<&'t Term>,
}

enum Task<'t> {
    Translate(Phrase<'t>),
    /// Join the last two goals.
    Join(Atom),
    /// Negate the last goal, and go on with this one.
    Negate(Term),
}

impl<'p> Translator<'p> {
    pub fn new(next_variable: u32, places: &'p Places) -> Translator<'p> {
        Translator { next_variable, places, goal_spans: Vec::new() }
    }

    fn fresh(&mut self) -> Term {
        self.next_variable += 1;
        Term::Var(self.next_variable - 1)
    }

    /// The head and body of the clause for `head --> body`.
    pub fn rule(&mut self, head: &Term, body: &Term, span: Option<Span>) -> Result<(Term, Term), String> {
        let (before, after) = (self.fresh(), self.fresh());
        let (head, rest, pushback) = match head.parts() {
            Some((",", [head, pushed])) => {
                let rest = self.fresh();
                let list = terminals(pushed, &rest).ok_or("what it pushes back is not a list")?;
                (head, rest, unify(&after, &list))
            }
            _ => (head, after.clone(), Term::TRUE),
        };
        // Leading terminals go into the head, where they select the clause.
        let (input, goal) = match (terminals(body, &rest), body.parts()) {
            (Some(input), _) => (input, Term::TRUE),
            (_, Some((",", [first, others]))) if let Some(input) = terminals(first, &before) => {
                let span = self.places.argument(body, 1);
                (input, self.body(Phrase { body: others, span, before, after: rest, module: None })?)
            }
            _ => (before.clone(), self.body(Phrase { body, span, before, after: rest, module: None })?),
        };
        let head = match head.parts() {
            Some((":", [module, inner])) => {
                extended(inner, input, after).map(|head| qualified(Some(module), head))
            }
            _ => extended(head, input, after),
        };
        Ok((head.ok_or("its head is not a non-terminal")?, conjoin(goal, pushback)))
    }

    fn body(&mut self, phrase: Phrase) -> Result<Term, String> {
        let mut tasks = vec![Task::Translate(phrase)];
        let mut goals: Vec<Term> = Vec::new();
        while let Some(task) = tasks.pop() {
            let goal = match task {
                Task::Translate(phrase) => self.translate(phrase, &mut tasks)?,
                Task::Join(name) => Some(Term::compound(name, goals.split_off(goals.len() - 2))),
                Task::Negate(next) => Some(conjoin(Term::compound("\\+", goals.pop()), next)),
            };
            goals.extend(goal);
        }
        Ok(goals.swap_remove(0))
    }

    /// The goal for a phrase, or `None` when it has been split into further tasks.
    fn translate<'t>(
        &mut self,
        phrase: Phrase<'t>,
        tasks: &mut Vec<Task<'t>>,
    ) -> Result<Option<Term>, String> {
        let Phrase { body, span, before, after, module } = phrase;
        let places = self.places;
        let part = |position: usize, before: &Term, after: &Term| {
            let (span, before, after) = (places.argument(body, position), before.clone(), after.clone());
            Phrase { body: &body.args()[position], span, before, after, module }
        };
        let goal = match body.parts() {
            Some((name, _))
                if matches!(
                    Connective::of(body),
                    Some(Connective::And | Connective::Then | Connective::SoftThen)
                ) =>
            {
                let between = self.fresh();
                let parts = [part(1, &between, &after), part(0, &before, &between)];
                tasks.extend([Task::Join(name.into())].into_iter().chain(parts.map(Task::Translate)));
                return Ok(None);
            }
            _ if Connective::of(body) == Some(Connective::Or) => {
                let parts = [part(1, &before, &after), part(0, &before, &after)];
                tasks.extend([Task::Join(";".into())].into_iter().chain(parts.map(Task::Translate)));
                return Ok(None);
            }
            Some(("\\+", [_])) => {
                let inner = part(0, &before, &self.fresh());
                tasks.extend([Task::Negate(unify(&before, &after)), Task::Translate(inner)]);
                return Ok(None);
            }
            Some((":", [inner, _])) => {
                tasks.push(Task::Translate(Phrase { module: Some(inner), ..part(1, &before, &after) }));
                return Ok(None);
            }
            // The lists are unified after the cut, so that a bound output cannot dodge it.
            Some(("!", [])) => return Ok(Some(conjoin(body.clone(), unify(&before, &after)))),
            Some(("{}", [goal])) => {
                let goal = qualified(module, goal.clone());
                locate_goals(&goal, places.argument(body, 0), places, &mut self.goal_spans);
                return Ok(Some(conjoin(goal, unify(&before, &after))));
            }
            Some(("{}", [])) => unify(&before, &after),
            _ if body.is_var() => Term::compound("phrase", [qualified(module, body.clone()), before, after]),
            _ if let Some(list) = terminals(body, &after) => unify(&before, &list),
            Some((".", [_, _])) => Term::compound("phrase", [body.clone(), before, after]),
            _ => qualified(
                module,
                extended(body, before, after).ok_or("a number stands where a non-terminal should")?,
            ),
        };
        self.goal_spans.extend(span.map(|span| (goal.clone(), span)));
        Ok(Some(goal))
    }
}

/// The list or string of terminals, followed by `rest`.
fn terminals(body: &Term, rest: &Term) -> Option<Term> {
    let codes;
    let list = if let Term::Str(text) = body {
        codes = DoubleQuotes::Codes.term(text);
        &codes
    } else {
        body
    };
    Some(Term::list_with_tail(list.as_list()?.into_iter().cloned(), rest.clone()))
}

fn extended(non_terminal: &Term, before: Term, after: Term) -> Option<Term> {
    let (name, arguments) = non_terminal.callable()?;
    Some(Term::compound(name, arguments.iter().cloned().chain([before, after])))
}

fn qualified(module: Option<&Term>, goal: Term) -> Term {
    match module {
        Some(module) => Term::compound(Atom::COLON, [module.clone(), goal]),
        None => goal,
    }
}

fn unify(left: &Term, right: &Term) -> Term {
    Term::compound("=", [left.clone(), right.clone()])
}
