//! The cheapest assignment of different values, by the Hungarian method, with filtering by reduced costs.
//!
//! Any potentials of the values are a valid start. So those of the last run are kept, untrailed, and only the
//! members whose last value is no longer their cheapest are matched again.

use super::Relaxation;
use super::prices::Prices;
use crate::constraints::propagators::Watch;
use crate::constraints::{Conflict, Narrowed, Solver, require};

const NONE: usize = usize::MAX;
/// The price of a value that a member cannot take. Potentials never bring it down to half.
const ABSENT: i64 = 1 << 60;
/// Potentials that have drifted beyond this start again from zero.
const MAX_POTENTIAL: i64 = 1 << 44;

#[derive(Clone, Copy)]
struct Column {
    value: usize,
    potential: i64,
    holder: usize,
    /// On the shortest path that is being sought: its length, the column before, and whether it is final.
    distance: i64,
    before: usize,
    is_reached: bool,
}

pub(super) struct Assignment {
    prices: Prices,
    /// From the last run: each value's potential, and each member's value.
    potentials: Vec<i64>,
    hints: Vec<usize>,
    /// The open members with their potentials, the values that no member has taken, and their prices.
    rows: Vec<(usize, i64)>,
    columns: Vec<Column>,
    cells: Vec<i64>,
    unmatched: Vec<usize>,
}

impl Assignment {
    pub fn new(prices: Prices) -> Assignment {
        Assignment {
            potentials: vec![0; prices.width],
            hints: vec![NONE; prices.members.len()],
            prices,
            rows: Vec::new(),
            columns: Vec::new(),
            cells: Vec::new(),
            unmatched: Vec::new(),
        }
    }

    /// Gives what the fixed members cost.
    fn read(&mut self, solver: &Solver) -> i64 {
        let Prices { members, first, width, cells, .. } = &self.prices;
        let column = |(value, &potential)| Column {
            value,
            potential,
            holder: NONE,
            distance: 0,
            before: NONE,
            is_reached: false,
        };
        self.columns.clear();
        self.columns.extend(self.potentials.iter().enumerate().map(column));
        self.rows.clear();
        let mut spent = 0;
        for (place, &member) in members.iter().enumerate() {
            let Some(value) = solver.machine_value(member) else {
                self.rows.push((place, 0));
                continue;
            };
            spent += cells[place * width + (value - first) as usize];
            self.columns[(value - first) as usize].holder = place;
        }
        self.columns.retain(|column| column.holder == NONE);
        // A value that stays free must have the potential zero.
        if self.columns.len() > self.rows.len()
            || self.columns.iter().any(|each| each.potential < -MAX_POTENTIAL)
        {
            self.potentials.fill(0);
            self.columns.iter_mut().for_each(|column| column.potential = 0);
        }
        self.cells.clear();
        for &(place, _) in &self.rows {
            self.cells.extend(self.columns.iter().map(|column| {
                let is_possible = solver.contains(members[place], first + column.value as i64);
                if is_possible { cells[place * width + column.value] } else { ABSENT }
            }));
        }
        spent
    }

    /// Gives each row the potential of its cheapest column, and that column if it is free.
    fn match_greedily(&mut self) -> Narrowed {
        self.unmatched.clear();
        for (row, cells) in self.cells.chunks(self.columns.len()).enumerate() {
            let (hint, mut least, mut cheapest) = (self.hints[self.rows[row].0], ABSENT, 0);
            for (place, (cell, column)) in cells.iter().zip(&self.columns).enumerate() {
                let reduced = cell - column.potential;
                if reduced < least || reduced == least && column.value == hint {
                    (least, cheapest) = (reduced, place);
                }
            }
            require(least < ABSENT / 2)?;
            self.rows[row].1 = least;
            match &mut self.columns[cheapest].holder {
                holder @ &mut NONE => *holder = row,
                _ => self.unmatched.push(row),
            }
        }
        Ok(())
    }

    /// Matches the row along a shortest path to a free column (Dijkstra's algorithm on reduced costs).
    fn augment(&mut self, solver: &Solver, start: usize) -> Narrowed {
        let Assignment { rows, columns, cells, .. } = self;
        let width = columns.len();
        columns.iter_mut().for_each(|column| (column.distance, column.is_reached) = (ABSENT, false));
        let (mut row, mut last, mut length) = (start, NONE, 0);
        while row != NONE {
            solver.visit(width)?;
            let (base, mut nearest, mut least) = (length - rows[row].1, NONE, ABSENT / 2);
            for (place, (column, cell)) in columns.iter_mut().zip(&cells[row * width..]).enumerate() {
                if column.is_reached {
                    continue;
                }
                let distance = base + cell - column.potential;
                if distance < column.distance {
                    (column.distance, column.before) = (distance, last);
                }
                if column.distance < least {
                    (nearest, least) = (place, column.distance);
                }
            }
            require(nearest != NONE)?;
            columns[nearest].is_reached = true;
            (row, last, length) = (columns[nearest].holder, nearest, least);
        }
        rows[start].1 += length;
        for column in columns.iter_mut().filter(|column| column.is_reached && column.holder != NONE) {
            column.potential -= length - column.distance;
            rows[column.holder].1 += length - column.distance;
        }
        while last != NONE {
            let before = columns[last].before;
            columns[last].holder = if before == NONE { start } else { columns[before].holder };
            last = before;
        }
        Ok(())
    }
}

impl Relaxation for Assignment {
    fn watch(&self, watch: Watch) {
        self.prices.watch(watch);
    }

    fn narrow(&mut self, solver: &mut Solver) -> Result<bool, Conflict> {
        let mut slack = self.prices.rest.room(solver) - self.read(solver);
        solver.visit(self.prices.width + self.prices.rest.form.terms.len() + 2 * self.cells.len())?;
        if self.rows.is_empty() {
            return Ok(false);
        }
        self.match_greedily()?;
        while let Some(row) = self.unmatched.pop() {
            self.augment(solver, row)?;
        }
        for column in self.columns.iter().filter(|column| column.holder != NONE) {
            let (member, potential) = self.rows[column.holder];
            (self.potentials[column.value], self.hints[member]) = (column.potential, column.value);
            slack -= potential + column.potential;
        }
        self.prices.rest.leave(solver, slack)?;
        let mut has_removed = false;
        for (&(member, potential), cells) in self.rows.iter().zip(self.cells.chunks(self.columns.len())) {
            for (&cell, column) in cells.iter().zip(&self.columns) {
                if cell != ABSENT && cell - potential - column.potential > slack {
                    solver.remove(self.prices.members[member], self.prices.first + column.value as i64)?;
                    has_removed = true;
                }
            }
        }
        Ok(has_removed)
    }

    fn bytes(&self) -> usize {
        2 * size_of_val(&*self.prices.cells) + 2 * self.prices.width * size_of::<Column>()
    }
}
