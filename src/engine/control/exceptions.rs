//! Throwing a ball to the nearest `catch/3`.

use std::rc::Rc;

use kernel::atom;
use kernel::program::{Clause, Goal};
use kernel::syntax::Span;
use kernel::term::{Atom, Term};

use super::messages;
use crate::engine::code::bytecode::{Address, Place, fixed};
use crate::engine::{Cell, Machine, Outcome, Raise, RunError, Stored};

/// An error in the library is reported at the program's nearest goal, if it is within so many frames.
const SEARCHED_FRAMES: usize = 100_000;

/// A ball in flight, and the goal of the program that raised it.
pub struct Ball {
    term: Rc<Stored>,
    goal: Option<Term>,
    clause: Option<Rc<Clause>>,
}

impl Machine {
    /// The innermost goal being run, and the innermost that the program itself has.
    fn places(&self) -> (Option<&Place>, Option<&Place>) {
        let returns =
            self.stacks.callers().take(SEARCHED_FRAMES).map(|(_, address)| address.saturating_sub(1));
        let places =
            || std::iter::once(self.address).chain(returns).filter_map(|address| self.code.place(address));
        let mut places = places().peekable();
        (places.peek().copied(), places.find(|place| place.in_program))
    }

    /// Where the program's innermost goal is written.
    pub fn current_span(&self) -> Option<Span> {
        let place = self.places().1?;
        messages::span_of(Some(&place.goal), place.clause.as_deref()?)
    }

    fn make_ball(&mut self, raise: Raise) -> Ball {
        let (innermost, in_program) = self.places();
        let (goal, clause) =
            (in_program.map(|place| place.goal.clone()), in_program.and_then(|place| place.clause.clone()));
        let public = |place: Option<&Place>| {
            let Goal::Predicate { key, .. } = self.theory.view(&place?.goal) else { return None };
            (!key.name.name().starts_with('$') && key.name != Atom::TRUE)
                .then_some((key.name, key.arity as usize))
        };
        let culprit = public(innermost).or_else(|| public(in_program));
        let ball = match raise {
            Raise::Ball(ball) => ball,
            Raise::Error(formal) => self.error_ball(formal, culprit),
            _ => self.error_ball(atom!("instantiation_error").into(), culprit),
        };
        let packed = self.pack(ball);
        Ball { term: Rc::new(self.heap.store(packed)), goal, clause }
    }

    fn error_ball(&mut self, formal: Cell, culprit: Option<(Atom, usize)>) -> Cell {
        let indicator = culprit.map_or(self.heap.new_var(), |(name, arity)| self.heap.indicator(name, arity));
        let detail = self.heap.new_var();
        let context = self.heap.compound(atom!("context"), &[indicator, detail]);
        self.heap.compound(atom!("error"), &[formal, context])
    }

    /// Unwinds to the nearest active catch, whose second branch then looks at the ball.
    pub fn throw(&mut self, raise: Raise) -> Result<Address, RunError> {
        let ball = self.ball.take().unwrap_or_else(|| self.make_ball(raise));
        self.commit();
        let catch = self.active_catch();
        self.pass_exception(catch.unwrap_or(0));
        let Some(level) = catch else {
            self.abandon_tables(0);
            let term = self.heap.load(&ball.term);
            let term = self.unpack_lazily(term);
            let term = self.heap.export(term);
            let message = messages::uncaught(&self.theory, &term, ball.goal.as_ref(), ball.clause.as_deref());
            self.address = fixed::EXHAUSTED;
            return Err(RunError::Uncaught(term, Box::new(message)));
        };
        self.abandon_tables(level + 1);
        self.unwind_cleanups(level + 1, &ball.term);
        self.ball = Some(ball);
        self.cut(level + 1);
        Ok(fixed::FAIL)
    }

    /// A catch is active while its frame is among the callers: its goal has not exited.
    fn active_catch(&self) -> Option<usize> {
        let mut frames = self.stacks.callers().map(|(frame, _)| frame).peekable();
        self.stacks.choices.iter().rposition(|choice| {
            choice.is_catch && {
                while frames.next_if(|frame| *frame > choice.frame).is_some() {}
                frames.peek() == Some(&choice.frame)
            }
        })
    }
}

pub fn throw(_: &mut Machine, arguments: &[Cell]) -> Outcome {
    Err(if arguments[0].is_var() { Raise::Instantiation } else { Raise::Ball(arguments[0]) })
}

/// Marks the choice point of the disjunction in `catch/3`.
pub fn enter_catch(machine: &mut Machine, _: &[Cell]) -> Outcome {
    let frame = machine.stacks.frame;
    machine.stacks.choices.last_mut().into_iter().for_each(|choice| choice.is_catch = frame != 0);
    Ok(true)
}

pub fn exit_catch(machine: &mut Machine, _: &[Cell]) -> Outcome {
    if machine
        .stacks
        .choices
        .last()
        .is_some_and(|choice| choice.is_catch && choice.frame == machine.stacks.frame)
    {
        machine.drop_choices(machine.choice_count() - 1);
    }
    Ok(true)
}

/// Fails on plain backtracking, and throws the ball on if the catcher does not unify with it.
pub fn caught(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Some(ball) = &machine.ball else { return Ok(false) };
    let ball = machine.heap.load(&ball.term);
    let ball = machine.unpack(ball);
    if !machine.heap.unify(ball, arguments[0]) {
        return Err(Raise::Ball(ball));
    }
    machine.ball = None;
    Ok(true)
}
