//! Copies that keep their constraints.
//!
//! A stored term has plain variables. So before a term is stored it is packed, with a description of
//! all that bears on its variables, and unpacking the loaded copy puts that on the new ones.

use std::ops::ControlFlow;

use kernel::atom;

use super::pending::Pending;
use crate::engine::{Cell, Heap, Machine, Native, fd};

pub const NATIVES: &[Native] = &[
    Native::test("$constraints_of", 2, |machine, arguments| {
        let pending = Pending::on(machine, arguments[0]);
        let description = describe(&mut machine.heap, &pending);
        Ok(machine.heap.unify(arguments[1], description))
    }),
    Native::test("$constrain", 1, |machine, arguments| {
        machine.constrain(arguments[0], Posting::AtOnce);
        Ok(true)
    }),
];

/// When integer constraints reach the solver.
#[derive(Clone, Copy)]
enum Posting {
    AtOnce,
    /// Whenever one of their variables is used, since backtracking takes them out of it again.
    OnUse,
}

/// `Waits-Constraints`, where Waits has `Variable-Goals` for each variable. `[]` if there is nothing.
fn describe(heap: &mut Heap, pending: &Pending) -> Cell {
    if pending.is_empty() {
        return Cell::NIL;
    }
    let mut waits = Vec::new();
    for &variable in &pending.variables {
        let goals = pending.waits_on(heap, variable);
        if !goals.is_empty() {
            let goals = heap.list(&goals);
            waits.push(heap.compound(atom!("-"), &[variable, goals]));
        }
    }
    let parts = [heap.list(&waits), heap.list(&pending.constraints)];
    heap.compound(atom!("-"), &parts)
}

/// The term and the description in a package.
#[inline]
fn contents(heap: &Heap, packed: Cell) -> Option<(Cell, Cell)> {
    let (name, &[term, description]) = heap.callable(packed)? else { return None };
    (name == atom!("$packed")).then_some((term, description))
}

fn pairs(heap: &Heap, list: Cell) -> Vec<(Cell, Cell)> {
    let mut pairs = Vec::new();
    heap.walk_list(list, |pair| {
        if let &[left, right] = heap.arguments(pair) {
            pairs.push((left, right));
        }
    });
    pairs
}

impl Machine {
    /// Whether some variable of the term has attributes.
    pub fn has_constraints(&self, term: Cell) -> bool {
        let visit = |cell: Cell| {
            if cell.is_attributed() { ControlFlow::Break(()) } else { ControlFlow::Continue(true) }
        };
        self.wakes && self.heap.walk(term, visit).is_break()
    }

    /// What to store in place of `term`. Nearly always that is the term itself.
    #[inline]
    pub fn pack(&mut self, term: Cell) -> Cell {
        if !self.has_constraints(term) {
            return self.package(term, None);
        }
        let pending = Pending::on(self, term);
        self.package(term, Some(&pending))
    }

    /// `pack` with all that the solution depends on. The solver's variables before `first_variable` are not its own.
    #[inline]
    pub fn pack_solution(&mut self, term: Cell, first_variable: usize) -> Cell {
        let pending = self.wakes.then(|| Pending::of_solution(self, term, first_variable));
        self.package(term, pending.as_ref())
    }

    #[inline]
    fn package(&mut self, term: Cell, pending: Option<&Pending>) -> Cell {
        let description = pending.map_or(Cell::NIL, |pending| describe(&mut self.heap, pending));
        if description == Cell::NIL && contents(&self.heap, term).is_none() {
            return term;
        }
        self.heap.compound(atom!("$packed"), &[term, description])
    }

    /// The term in a new copy of a package. Its integer constraints are posted before the next goal.
    #[inline]
    pub fn unpack(&mut self, packed: Cell) -> Cell {
        self.unpack_posting(packed, Posting::AtOnce)
    }

    #[inline]
    fn unpack_posting(&mut self, packed: Cell, posting: Posting) -> Cell {
        let Some((term, description)) = contents(&self.heap, packed) else { return packed };
        self.constrain(description, posting);
        term
    }

    /// `unpack`, but the constraints are wholly on the heap, and last as long as the term does.
    pub fn unpack_lazily(&mut self, packed: Cell) -> Cell {
        self.unpack_posting(packed, Posting::OnUse)
    }

    /// A variable of the description may have a value by now, which wakes its goals.
    fn constrain(&mut self, description: Cell, posting: Posting) {
        let &[waits, constraints] = self.heap.arguments(self.heap.deref(description)) else { return };
        for (variable, goals) in pairs(&self.heap, waits) {
            let mut waits = Vec::new();
            self.heap.walk_list(goals, |wait| waits.push(wait));
            let stand_in = self.heap.new_var();
            for wait in waits {
                self.heap.wait_for(self.heap.deref(stand_in), wait);
            }
            self.heap.unify(stand_in, variable);
        }
        if self.heap.deref(constraints) == Cell::NIL {
            return;
        }
        let wait = fd::dormant_wait(&mut self.heap, constraints);
        match posting {
            Posting::AtOnce => self.heap.schedule(wait),
            Posting::OnUse => {
                self.fd.has_dormant = true;
                for variable in self.heap.variables(constraints) {
                    self.heap.wait_for(variable, wait);
                }
            }
        }
    }
}
