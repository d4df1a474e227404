//! `tuples_in`: the variables take the values of some row.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::term::Term;

use super::{Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::ranges::Ranges;
use crate::constraints::solver::{Event, Priority};
use crate::constraints::{Solver, Variable, require};

pub(in crate::constraints) struct Table {
    pub columns: Vec<Variable>,
    /// Row after row, shared by the tuples of one constraint.
    cells: Rc<[i64]>,
    /// Row numbers, with those still possible first. Undoing only has to restore their count.
    rows: RefCell<Vec<u32>>,
    possible: u32,
    /// Its part of the bytes of `cells`: all for the first tuple that has them, and none for the others.
    cell_bytes: usize,
}

impl Table {
    /// There is at least one column.
    pub fn new(solver: &mut Solver, columns: Vec<Variable>, cells: Rc<[i64]>) -> Table {
        let mut by_variable: Vec<(Variable, usize)> = columns.iter().copied().zip(0..).collect();
        by_variable.sort_unstable();
        let same = by_variable.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        let repeats: Vec<_> = same.map(|pair| (pair[0].1, pair[1].1)).collect();
        let agrees = |row: &[i64]| repeats.iter().all(|&(first, later)| row[first] == row[later]);
        let numbered = (0..).zip(cells.chunks(columns.len()));
        let rows: Vec<u32> = numbered.filter(|(_, row)| agrees(row)).map(|(number, _)| number).collect();
        let cell_bytes = if Rc::strong_count(&cells) <= 2 { size_of_val(&*cells) } else { 0 };
        Table {
            possible: solver.new_counter(rows.len() as u32),
            rows: RefCell::new(rows),
            columns,
            cells,
            cell_bytes,
        }
    }

    /// In their first order.
    pub fn possible_rows(&self, solver: &Solver) -> Vec<Vec<i64>> {
        let mut rows = self.rows.borrow()[..solver.counter(self.possible) as usize].to_vec();
        rows.sort_unstable();
        rows.into_iter().map(|number| self.row(number).to_vec()).collect()
    }

    fn row(&self, number: u32) -> &[i64] {
        &self.cells[number as usize * self.columns.len()..][..self.columns.len()]
    }
}

impl Propagator for Table {
    fn watch(&self, watch: Watch) {
        self.columns.iter().for_each(|&column| watch(column, Event::Domain));
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let mut rows = self.rows.borrow_mut();
        let mut count = solver.counter(self.possible) as usize;
        for place in (0..count).rev() {
            if !self
                .columns
                .iter()
                .zip(self.row(rows[place]))
                .all(|(&column, &cell)| solver.contains(column, cell))
            {
                count -= 1;
                rows.swap(place, count);
            }
        }
        require(count > 0)?;
        solver.set_counter(self.possible, count as u32);
        for (place, &column) in self.columns.iter().enumerate() {
            let cells = rows[..count].iter().map(|&row| self.row(row)[place]);
            match solver.bitset(column) {
                Some(1) => {}
                Some(_) => {
                    let base = solver.min(column);
                    solver.keep_bits(column, base, cells.fold(0, |bits, cell| bits | 1 << (cell - base)))?;
                }
                None => {
                    solver.restrict(column, &Ranges::union_of(cells.map(|cell| (cell, cell)).collect()))?
                }
            }
        }
        Status::entailed_if(self.columns.iter().filter(|&&column| !solver.is_fixed(column)).count() < 2)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Table(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        let row = |row: Vec<i64>| Term::list(row.into_iter().map(Term::Int).collect::<Vec<_>>());
        let rows = Term::list(self.possible_rows(solver).into_iter().map(row).collect::<Vec<_>>());
        Term::compound("tuples_in", [Term::list([solver.list_of(&self.columns)]), rows])
    }

    fn priority(&self) -> Priority {
        Priority::Linear
    }

    fn cost(&self) -> usize {
        self.cells.len() / 4
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn footprint(&self) -> usize {
        size_of::<Self>() + self.cell_bytes + size_of_val(&self.rows.borrow()[..])
    }
}
