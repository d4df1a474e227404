//! Tasks that must lie within a window need no more energy than the window has.

use super::{Rule, Task};
use crate::constraints::Narrowed;
use crate::constraints::learning::literal::{Literal, Operand, View};
use crate::constraints::learning::trail::Trail;

pub struct Overload {
    /// Each with its duration.
    pub tasks: Vec<(Task, Operand)>,
    pub limit: Operand,
}

impl Rule for Overload {
    fn views(&self) -> Vec<View> {
        let tasks = self.tasks.iter().flat_map(|(task, _)| [task.start, task.end, task.demand]);
        tasks.chain([self.limit]).map(|operand| operand.view).collect()
    }

    fn propagate(&mut self, trail: &mut Trail) -> Narrowed {
        trail.charge(self.tasks.len() * (8 + self.tasks.len() / 2));
        let mut by_start: Vec<(i64, i64)> =
            (0..).zip(&self.tasks).map(|(place, (task, _))| (trail.min(task.start), place)).collect();
        by_start.sort_unstable();
        let energy_of = |(task, duration): &(Task, Operand)| {
            i128::from(trail.min(task.demand)) * i128::from(trail.min(*duration))
        };
        let measured: Vec<(i64, i64, i128)> = (by_start.iter().rev())
            .map(|&(start, place)| (start, &self.tasks[place as usize]))
            .map(|(start, task)| (start, trail.max(task.0.end), energy_of(task)))
            .collect();
        let room = trail.max(self.limit);
        for &(_, until, _) in &measured {
            let mut energy = 0;
            for &(from, _, own) in measured.iter().filter(|task| task.1 <= until) {
                energy += own;
                if energy > i128::from(room) * i128::from(until - from) {
                    let mut causes = vec![self.limit.at_most(room)];
                    for &(task, duration) in &self.tasks {
                        if trail.min(task.start) >= from && trail.max(task.end) <= until {
                            causes.extend([task.start.at_least(from), task.end.at_most(until)]);
                            causes.extend([trail.floor(task.demand), trail.floor(duration)]);
                        }
                    }
                    return trail.imply(Literal::FALSE, &causes);
                }
            }
        }
        Ok(())
    }
}
