//! The outer loop: starts goals, hands out fuel, and does what the inner loop leaves to it.

use std::rc::Rc;

use kernel::atom;
use kernel::program::Clause;
use kernel::syntax::Variable;
use kernel::term::Term;
use smallvec::SmallVec;

use super::execute::Exit;
use crate::engine::code::bytecode::{Address, Instruction, fixed};
use crate::engine::code::compile::{Access, Unit};
use crate::engine::{Cell, Limit, Machine, Raise, RunError};

/// A goal compiled once, to be started any number of times.
#[derive(Clone, Copy, Debug)]
pub struct Prepared {
    /// `None` if the goal has too many variables to compile.
    entry: Option<Address>,
    variable_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Solved,
    Exhausted,
    Paused,
    Halted(i32),
}

impl Machine {
    /// Compiles a goal over `variables`. Errors in it are reported at `clause`.
    pub fn prepare(&mut self, goal: &Term, variables: &[Variable], clause: Option<&Rc<Clause>>) -> Prepared {
        if self.builtins.sharing.note_goal(goal) {
            self.tables.give_copies();
        }
        let count = variables.len() as u32;
        let arguments = [Term::compound(atom!("goal"), (0..count).map(Term::Var))];
        let unit =
            Unit { names: variables, clause, in_program: true, ..Unit::unnamed(&arguments, goal, count) };
        Prepared { entry: self.compiler().compile_clause(unit, false).ok(), variable_count: variables.len() }
    }

    pub fn abandon_goal(&mut self) {
        self.trace.tracer.boxes = Default::default();
        self.reset_stacks();
        self.abandon_tables(0);
        self.searches.clear();
        self.bags.clear();
        self.cleanups = Default::default();
        self.ball = None;
        self.effects.may_change_on_retry = false;
        self.restart_log();
        self.push_floor();
        self.goal_variables.clear();
    }

    /// Abandons the goal under way, and begins this one. Its variables may be bound before `solve`.
    pub fn start(&mut self, goal: Prepared) {
        self.abandon_goal();
        self.sighting = None;
        // A forward rule starts many goals that fail at once, and those never collect.
        if self.heap.side_tables_are_due() {
            self.collect_garbage(0);
        }
        self.goal_variables.extend((0..goal.variable_count).map(|_| self.heap.new_var()));
        self.registers()[0] = self.heap.compound(atom!("goal"), &self.goal_variables);
        self.address = goal.entry.unwrap_or_else(|| {
            let error = Term::compound(
                "error",
                [Term::compound("representation_error", [Term::atom("variables_in_a_clause")]), Term::Var(0)],
            );
            self.registers()[0] = self.heap.instantiate(&Term::compound("throw", [error]));
            fixed::CALL
        });
    }

    /// The variables of the goal under way.
    pub fn goal_variables(&self) -> &[Cell] {
        &self.goal_variables
    }

    /// Runs to the next solution, taking inferences from `fuel`.
    pub fn solve(&mut self, fuel: &mut u32) -> Result<Status, RunError> {
        let status = self.solve_within_limits(fuel);
        if let Err(RunError::Limit(limit)) = status
            && self.sighting.is_none()
        {
            self.probe(limit == Limit::Depth);
        }
        status
    }

    /// For a limit that is reached between two instructions.
    fn stop_at(&mut self, limit: Limit) -> Limit {
        self.probe(true);
        limit
    }

    fn solve_within_limits(&mut self, fuel: &mut u32) -> Result<Status, RunError> {
        self.settle();
        self.heap.check_room().map_err(RunError::Limit)?;
        while *fuel > 0 && !self.effects.is_spent() {
            let stop = self.grant(*fuel).map_err(|limit| RunError::Limit(self.stop_at(limit)))?;
            let exit = self.run_inner_loop();
            let outcome = match exit {
                Exit::Slow => self.run_slowly(),
                Exit::Raise(raise) => Err(raise),
                _ => Ok(self.address),
            };
            *fuel = fuel.saturating_sub(self.settle());
            self.heap.check_room().map_err(RunError::Limit)?;
            let outcome = match exit {
                Exit::Tick { live, at_call } => {
                    if stop.is_some_and(|stop| stop <= self.inferences()) {
                        self.host.note_stop(self.inferences());
                        *fuel = 0;
                    }
                    self.attend(live, at_call)
                }
                Exit::Returned => {
                    self.renew_steps(fuel);
                    self.attend(0, false)
                }
                Exit::Backtracking => {
                    self.renew_steps(fuel);
                    self.backtrack_and_attend()
                }
                Exit::Solved | Exit::Exhausted
                    if self.limits.inferences.is_some_and(|limit| self.inferences() > limit) =>
                {
                    Err(Raise::Limit(Limit::Inferences))
                }
                Exit::Solved => return Ok(Status::Solved),
                Exit::Exhausted => return Ok(Status::Exhausted),
                Exit::Pause => return Ok(Status::Paused),
                Exit::Slow | Exit::Raise(_) | Exit::Yielded => outcome,
            };
            self.address = match outcome {
                Ok(address) => address,
                Err(Raise::Halt(code)) => return Ok(Status::Halted(code)),
                Err(Raise::Wait) => return Ok(Status::Paused),
                Err(Raise::Limit(limit)) => return Err(RunError::Limit(limit)),
                Err(raise) => self.throw(raise)?,
            };
        }
        Ok(Status::Paused)
    }

    pub(super) fn run_inner_loop(&mut self) -> Exit {
        let Some(mut registers) = self.registers.take() else { return Exit::Exhausted };
        let code = std::mem::take(&mut self.code);
        #[cfg(target_arch = "wasm32")]
        let exit = self.execute_fastest(&code, &mut registers);
        #[cfg(not(target_arch = "wasm32"))]
        let exit = self.execute::<false>(&code, &mut registers);
        (self.code, self.registers) = (code, Some(registers));
        exit
    }

    /// Only after backtracking is it known which registers and slots are in use.
    fn backtrack_and_attend(&mut self) -> Result<Address, Raise> {
        let live = self.stacks.newest_arity() as u16;
        let Some(mut registers) = self.registers.take() else { return Ok(fixed::EXHAUSTED) };
        self.address = self.backtrack(&mut registers);
        self.registers = Some(registers);
        // The last choice point of a goal has no frames to collect for.
        if self.address == fixed::EXHAUSTED { Ok(self.address) } else { self.attend(live, false) }
    }

    fn attend(&mut self, live: u16, at_call: bool) -> Result<Address, Raise> {
        self.tick(live.into()).map_err(|limit| Raise::Limit(self.stop_at(limit)))?;
        // A ball that is in flight must reach its catch before another is thrown.
        if self.ball.is_none() {
            crate::engine::builtins::check_bounds(self)?;
        }
        if at_call && self.has_woken_goals() {
            self.wake(&SmallVec::<[_; 16]>::from_iter(0..live), self.address)
        } else {
            Ok(self.address)
        }
    }

    pub(super) fn run_slowly(&mut self) -> Result<Address, Raise> {
        let address = self.address;
        match self.code.instructions[address as usize] {
            Instruction::Unlinked { procedure, kind } => match self.link(address, procedure, kind)? {
                Some(missing) => self.unknown(missing),
                None => Ok(address),
            },
            Instruction::Wake { operands, count, framed } => {
                if framed {
                    self.stacks.continuation = address + 1;
                }
                let live = self
                    .code
                    .operands(operands, count.into())
                    .iter()
                    .filter_map(|operand| operand.register());
                self.wake(&SmallVec::<[_; 16]>::from_iter(live), address + 1)
            }
            Instruction::CallGoal { extra } => {
                self.address = fixed::CALL;
                self.call_goal(extra, Access::Public)
            }
            Instruction::CallClauses => self.call_goal(0, Access::Clauses),
            Instruction::Outer { function } => function(self),
            Instruction::Port { procedure } => self.enter_by_port(procedure),
            Instruction::RunRule => self.run_rule(),
            Instruction::Shift => self.shift(),
            Instruction::ResumeFrame => self.resume_frame(),
            _ => Ok(address),
        }
    }
}
