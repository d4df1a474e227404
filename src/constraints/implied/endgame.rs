//! The exact least loss of a knapsack's last items, by dynamic programming.
//!
//! The fractional bound says little where values follow weights, and a search then thrashes among the variables that it
//! labels last. So a table grows from the last item towards the first, as fast as the search earns the work.

use super::capacity::Item;
use crate::constraints::solver::Loan;
use crate::constraints::{Conflict, Solver};

/// Filling a row cannot pause.
const MOST_COLUMNS: i64 = 1 << 20;
const MOST_BYTES: usize = 1 << 25;
/// Searches that end sooner than this many visits get no table.
const PATIENCE: usize = 1 << 14;

pub(super) struct Endgame {
    /// In the order of labeling, each with its `range` when this was made.
    items: Vec<(Item, i64, i64)>,
    /// For the last `n` items, row `n` has the least loss that gives each amount of relief, or more.
    rows: Vec<Vec<u32>>,
    /// No more relief than this is asked about.
    most_relief: i64,
    /// The search's visits, and how many of them have been spent.
    earned: usize,
    spent: usize,
    bytes: usize,
    loan: Loan,
}

impl Endgame {
    pub fn new(solver: &Solver, in_order: impl Iterator<Item = Item>, excess: i64) -> Endgame {
        let with_range = |item: Item| {
            let (start, steps) = item.range(solver);
            (item, start, steps)
        };
        Endgame {
            items: in_order.map(with_range).collect(),
            rows: vec![vec![0]],
            most_relief: excess,
            earned: 0,
            spent: PATIENCE,
            bytes: 0,
            loan: solver.lend(),
        }
    }

    fn add_row(&mut self, solver: &Solver) -> Result<(), Conflict> {
        let (Some(place), Some(last)) = (self.items.len().checked_sub(self.rows.len()), self.rows.last())
        else {
            return Ok(());
        };
        let (item, _, steps) = self.items[place];
        let mut steps = if item.relief > 0 { steps } else { 0 };
        let columns = (last.len() as i64 + item.relief * steps).min(self.most_relief + 1);
        let bytes = self.bytes + size_of::<u32>() * columns.min(MOST_COLUMNS) as usize;
        if columns > MOST_COLUMNS || bytes > MOST_BYTES.min(solver.room() / 8) {
            self.spent = usize::MAX;
            return Ok(());
        }
        // A copy that grew would double its capacity, beyond the bytes that are counted.
        let mut row = vec![u32::MAX; columns as usize];
        row[..last.len()].copy_from_slice(last);
        // Any number of steps is a sum of some of these doubling strides. A loss that saturates is only too low.
        let mut stride = 1;
        while steps > 0 {
            let loss = u32::try_from(item.loss * stride).unwrap_or(u32::MAX);
            let relief = columns.min(item.relief * stride) as usize;
            for column in (1..row.len()).rev() {
                row[column] = row[column].min(row[column.saturating_sub(relief)].saturating_add(loss));
            }
            self.spent = self.spent.saturating_add(row.len());
            solver.visit(row.len())?;
            steps -= stride;
            stride = steps.min(2 * stride);
        }
        debug_assert_eq!(size_of::<u32>() * row.capacity(), bytes - self.bytes);
        self.rows.push(row);
        self.bytes = bytes;
        self.loan.set(bytes);
        Ok(())
    }

    /// The least that the items can cost if their load, with this constant, is to be at most zero.
    /// Gives nothing unless the table has all those from the first that is open.
    pub fn least_cost(&mut self, solver: &Solver, load: i64) -> Result<Option<i64>, Conflict> {
        self.earned = self.earned.saturating_add(2 * self.items.len());
        if self.earned > self.spent {
            self.add_row(solver)?;
        }
        if self.rows.len() == 1 {
            return Ok(None);
        }
        let fixed = self.items.iter().take_while(|each| solver.is_fixed(each.0.variable)).count();
        let Some(row) = self.rows.get(self.items.len() - fixed) else { return Ok(None) };
        let (mut cost, mut excess) = (0, load);
        for (place, &(item, start, _)) in self.items.iter().enumerate() {
            let start = if place < fixed { item.range(solver).0 } else { start };
            cost += item.loss * start;
            excess -= item.relief * start;
        }
        Ok(Some(cost + i64::from(row[excess.clamp(0, row.len() as i64 - 1) as usize])))
    }
}
