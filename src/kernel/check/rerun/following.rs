//! The calls that a run which follows the proof does not search for.

use std::rc::Rc;

use super::code::{Origin, Procedure, Way};
use super::forward::{conclusions, variables_of};
use super::heap::Value;
use super::hints::Lead;
use super::machine::Machine;
use super::natives::Native;
use super::tasks::{Place, Task};
use super::{Outcome, Unsettled};
use crate::check::goals::{Kind, unqualified};
use crate::program::{Clause, ClauseKind};
use crate::proof::{Justification, numbered};
use crate::term::Term;

impl Machine {
    /// Gives a call the values that the proof shows, where that is one of its solutions or an obligation.
    pub fn take_from_proof(
        &mut self,
        procedure: &Procedure,
        goal: &Value,
        lead: &Lead,
    ) -> Outcome<Option<bool>> {
        let Lead::Goal(shown) = lead else { return Ok(None) };
        let theory = self.code.theory.clone();
        let (step, shown) = (self.hints.step_for(lead), unqualified(&theory, shown));
        if shown
            .callable()
            .is_none_or(|(name, it)| name != procedure.key.name || it.len() != goal.term.args().len())
        {
            return Ok(None);
        }
        let justified =
            step.map(|step| (self.hints.step(step).justification, self.hints.kinds[step].clone()));
        let wanted = match (&procedure.way, justified) {
            (_, Some((Justification::Assumed, Kind::Uncheckable(_) | Kind::Unknown))) => {
                self.met.forget_call(goal);
                let shown = self.heap.import(&shown.renumbered());
                return self.unify(goal, &shown).map(Some);
            }
            // Each solution of the constraints comes sooner or later, and the store tests this one.
            (Way::Native(Native::Labeling), Some(_)) if shown.is_ground() => {
                let items = self.labeled_items(&goal.argument(1));
                return self.unify(&items, &Value::absolute(shown.args()[1].clone())).map(Some);
            }
            (Way::Clauses(clauses), None) if !clauses.predicate.dynamic && clauses.first_cut.is_none() => {
                let rows = &clauses.stated;
                let ground = |place: usize| Some(shown.args()[place].clone()).filter(Term::is_ground);
                let (mut candidates, shown) = (rows.candidates(0..usize::MAX, ground), shown.renumbered());
                let is_fact = |row: usize| {
                    clauses.predicate.clauses[row].body == Term::TRUE
                        && crate::check::unify::is_instance(&shown.0, rows.head(row))
                };
                let Some(row) = rows.next_match(&mut candidates, &mut self.heap, goal, is_fact) else {
                    return Ok(None);
                };
                self.heap.import(&rows.head(row).renumbered())
            }
            (Way::Clauses(_), Some((Justification::Clause(number), _))) if shown.is_ground() => {
                let Some(rule) = numbered(&theory, number).filter(|rule| rule.kind == ClauseKind::Forward)
                else {
                    return Ok(None);
                };
                step.into_iter().for_each(|step| self.follow_firing(step, rule));
                Value::absolute(shown.clone())
            }
            _ => return Ok(None),
        };
        self.unify(goal, &wanted).map(Some)
    }

    /// A forward rule fires with nothing bound, whoever asks for its conclusion later.
    pub fn follow_firing(&mut self, step: usize, rule: &Rc<Clause>) {
        if self.fired.contains(&step) {
            return;
        }
        let (base, height) = (self.heap.allocate(rule.variables.len() as u32), self.choices.len());
        let make = || self.code.body(&rule.body, Some(Origin::new(&rule.variables, false)));
        let body = self.rule_bodies.entry(rule.number).or_insert_with(make).clone();
        self.hints.focus = Some(step);
        self.push(Task::Fired { step, rule: rule.clone(), base, height });
        self.push(Task::Run(Place::whole(body, base, height, Lead::Uses(step))));
    }

    pub fn confirm_firing(&mut self, step: usize, rule: &Clause, base: u32, height: usize) -> Outcome {
        let values = self.heap.resolve_plain(&Value { term: variables_of(rule), base })?;
        let shown = unqualified(&self.code.theory, &self.hints.step(step).goal);
        if rule.kind == ClauseKind::Forward && !conclusions(rule, &values).contains(shown) {
            return Ok(false);
        }
        self.finish_alone(height)?;
        self.fired.insert(step);
        Ok(true)
    }

    /// A proof shares the step of a tabled goal where the run shared its answer, so it is followed once.
    pub fn follow_tabled(&mut self, procedure: usize, goal: Value, step: usize) -> Outcome {
        let key = (step, self.tabled_call(&goal)?.0);
        if let Some(answer) = self.remembered.get(&key) {
            let answer = self.heap.import(answer);
            return self.unify(&goal, &answer);
        }
        self.push(Task::Remember { step, call: key.1, goal: goal.clone(), height: self.choices.len() });
        self.push(Task::Enter { procedure, goal, step: Some(step) });
        Ok(true)
    }

    pub fn remember(&mut self, step: usize, call: &Term, goal: &Value, height: usize) -> Outcome {
        if !self.heap.may_become(goal, unqualified(&self.code.theory, &self.hints.step(step).goal)) {
            return Ok(false);
        }
        self.finish_alone(height)?;
        self.remembered.insert((step, call.clone()), self.heap.export(goal)?);
        Ok(true)
    }

    /// Ends a run whose result will be used again, and so must not rest on constraints that are still open.
    fn finish_alone(&mut self, height: usize) -> Outcome<()> {
        if !self.store.is_solved() || self.has_open_difs()? {
            return Err(Unsettled::Pending);
        }
        self.choices.truncate(height);
        Ok(())
    }
}
