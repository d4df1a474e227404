//! Attributed variables: those that a constraint or a goal is waiting for.

use kernel::atom;

use super::Heap;
use crate::engine::memory::cell::{Cell, tag};

const SOLVER_VARIABLE: usize = 1;
const WAITING_GOALS: usize = 2;

impl Heap {
    /// The attributed form of a dereferenced variable.
    pub fn attribute(&mut self, variable: Cell) -> Cell {
        if variable.is_attributed() {
            return variable;
        }
        let attributed = Cell::pointer(tag::ATTRIBUTED, self.cells.len());
        self.cells.extend_from_slice(&[attributed, Cell::NIL, Cell::NIL]);
        self.bind(variable, attributed);
        attributed
    }

    pub fn solver_variable(&self, variable: Cell) -> Option<u32> {
        let attribute = variable.is_attributed().then(|| self.cells[variable.address() + SOLVER_VARIABLE])?;
        attribute.as_small().map(|id| id as u32)
    }

    /// Returns the attributed form of the variable.
    pub fn set_solver_variable(&mut self, variable: Cell, id: u32) -> Cell {
        let attributed = self.attribute(variable);
        self.overwrite(attributed.address() + SOLVER_VARIABLE, Cell::small(i64::from(id)));
        attributed
    }

    /// The list of goals to call when the variable is bound, newest first.
    pub fn waiting_goals(&self, variable: Cell) -> Cell {
        if variable.is_attributed() { self.cells[variable.address() + WAITING_GOALS] } else { Cell::NIL }
    }

    /// Calls `goal` when the variable is bound: to a value, or to another attributed variable.
    pub fn wait_for(&mut self, variable: Cell, goal: Cell) {
        let attributed = self.attribute(variable);
        let goals = self.cons(goal, self.waiting_goals(attributed));
        self.overwrite(attributed.address() + WAITING_GOALS, goals);
    }

    /// `wait_for`, which also lets go of the newest waits and parts of waits, as far as they are done.
    pub fn wait_in_place_of_finished(&mut self, variable: Cell, goal: Cell) {
        let attributed = self.attribute(variable);
        let mut rest = self.deref(self.waiting_goals(attributed));
        while let &[newest, older] = self.arguments(rest)
            && matches!(self.arguments(self.deref(newest)), [done, _, ..] if !self.deref(*done).is_var())
        {
            rest = self.deref(older);
        }
        let goals = self.cons(goal, rest);
        self.overwrite(attributed.address() + WAITING_GOALS, goals);
    }

    /// Calls `goal` before the next goal, as if a binding had woken it.
    pub fn schedule(&mut self, goal: Cell) {
        let trigger = self.new_var();
        self.wait_for(trigger, goal);
        self.bind(self.deref(trigger), Cell::NIL);
    }

    /// What becomes of a unification that the occurs check stops: it fails, or holds until its error is raised.
    #[cold]
    pub fn refuse_cycle(&mut self, variable: Cell, term: Cell) -> bool {
        if self.cycle_is_error {
            let parts = [self.compound(atom!("occurs_check"), &[variable, term]), self.new_var()];
            let error = self.compound(atom!("error"), &parts);
            let goal = self.compound(atom!("throw"), &[error]);
            self.schedule(goal);
        }
        self.cycle_is_error
    }

    /// Binds an attributed variable to the value that the solver fixed, without telling the solver.
    pub fn bind_solved(&mut self, variable: Cell, value: Cell) {
        if self.waiting_goals(variable) == Cell::NIL {
            self.cells[variable.address()] = value;
            self.trail.push(variable);
        } else {
            self.bind(variable, value);
        }
    }

    #[cold]
    pub(super) fn wake(&mut self, variable: Cell) {
        self.trail.push(variable);
        self.woken.push(variable);
        self.interrupt();
    }
}
