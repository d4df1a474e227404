//! `catch/3` and `throw/1`.

use super::super::Outcome;
use super::super::heap::Value;
use super::super::hints::Lead;
use super::super::machine::Machine;
use super::super::tasks::Alternative;
use super::LoadingChoice;
use crate::program::evaluator::Obstacle;
use crate::term::{Atom, Term};

/// A call of `catch/3`. It stands among the choices, so a cut or a failure removes it.
pub struct Catcher {
    goal: Value,
    /// A cell that is bound while the goal has succeeded, and no longer catches.
    has_exited: u32,
}

impl Machine {
    pub(super) fn begin_catch(&mut self, goal: &Value) -> Outcome {
        let has_exited = self.heap.allocate(1);
        self.leave(Alternative::Loading(Box::new(LoadingChoice::Catch(Catcher {
            goal: goal.clone(),
            has_exited,
        }))));
        let inner = Term::compound("call", [self.heap.refer(goal.argument(0))]);
        let exit = Term::compound("=", [Term::Var(has_exited), Term::TRUE]);
        self.call_goal(&Value::absolute(Term::compound(Atom::COMMA, [inner, exit])), &[], Lead::None)
    }

    pub(super) fn throw_error<T>(&mut self, formal: Term) -> Outcome<T> {
        let context = Term::Var(self.heap.top());
        self.stop(Obstacle::Thrown(Term::compound("error", [formal, context])))
    }

    /// Goes on at the recovery of the nearest catcher that fits, or else gives the obstacle back.
    pub(super) fn catch(&mut self, obstacle: Obstacle) -> Result<(), Obstacle> {
        let (ball, is_known) = match &obstacle {
            Obstacle::Thrown(ball) => (ball.renumbered(), true),
            Obstacle::Raises(_) => ((Term::compound("error", [Term::Var(0), Term::Var(1)]), 2), false),
            _ => return Err(obstacle),
        };
        while let Some(choice) = self.choices.pop() {
            self.heap.work += 1;
            let Alternative::Loading(kind) = choice.alternative else { continue };
            let LoadingChoice::Catch(Catcher { goal, has_exited }) = *kind else { continue };
            if self.heap.unbound(&Term::Var(has_exited), 0).is_none() {
                continue;
            }
            self.restore(choice.marks);
            if !is_known && self.asks_which_error(&goal) {
                return Err(self.unknown_error(obstacle));
            }
            let ball = self.heap.import(&ball);
            let outcome = match self.unify(&goal.argument(1), &ball) {
                Ok(false) => {
                    self.restore(choice.marks);
                    continue;
                }
                Ok(true) => {
                    (self.next, self.has_failed, self.pending) = (choice.next, false, None);
                    self.call_goal(&goal.argument(2), &[], Lead::None)
                }
                stopped => stopped,
            };
            return outcome.map(drop).map_err(|reason| self.obstacle(reason));
        }
        Err(obstacle)
    }

    /// Whether the catcher or the recovery would look at more of a ball than that it is `error(_, _)`.
    fn asks_which_error(&mut self, catch: &Value) -> bool {
        let Ok(catch) = self.heap.resolve(catch) else { return true };
        let (catcher, used) = (&catch.term.args()[1], catch.term.args()[2].variables());
        match catcher.parts() {
            Some(("error", [formal, context])) if !formal.is_var() || !context.is_var() => true,
            Some(("error", [_, _])) | None => catcher.variables().iter().any(|it| used.contains(it)),
            Some(_) => false,
        }
    }

    fn unknown_error(&self, obstacle: Obstacle) -> Obstacle {
        let Obstacle::Raises(goal) = obstacle else { return obstacle };
        Obstacle::Unsupported(Term::compound("catch", [goal, Term::atom("..."), Term::atom("...")]))
    }
}
