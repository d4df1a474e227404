//! Overload checking and edge finding, in quadratic time, for tasks of which no two overlap.
//!
//! If a task does not fit into a window together with those that must lie in it, it ends after all that end there.
//! A task counts with its least duration, since shortened tasks do not overlap either.

use super::Rule;
use crate::constraints::Narrowed;
use crate::constraints::learning::literal::{Literal, Operand, View};
use crate::constraints::learning::trail::Trail;

/// A task as it stood when the run began, with time running one way.
#[derive(Clone, Copy)]
struct Window {
    start: Operand,
    from: i64,
    until: i64,
    length: i64,
    /// That it is no shorter.
    is_long: Literal,
}

pub struct EdgeFinding {
    /// Starts and durations.
    tasks: Vec<(Operand, Operand)>,
    /// For each way of time, the tasks by their earliest starts when it last ran.
    orders: [Vec<usize>; 2],
    windows: Vec<Window>,
    causes: Vec<Literal>,
}

impl EdgeFinding {
    pub fn new(tasks: Vec<(Operand, Operand)>) -> EdgeFinding {
        let order: Vec<usize> = (0..tasks.len()).collect();
        EdgeFinding { tasks, orders: [order.clone(), order], windows: Vec::new(), causes: Vec::new() }
    }

    /// An insertion sort, since the order has changed little.
    fn measure(&mut self, trail: &Trail, is_mirrored: bool) {
        let order = &mut self.orders[usize::from(is_mirrored)];
        self.windows.clear();
        for mut place in 0..order.len() {
            let (start, duration) = self.tasks[order[place]];
            let length = trail.min(duration);
            let start = if is_mirrored { -start.plus(length) } else { start };
            let (from, until) = (trail.min(start), trail.max(start) + length);
            self.windows.push(Window { start, from, until, length, is_long: trail.floor(duration) });
            while place > 0 && self.windows[place - 1].from > from {
                self.windows.swap(place - 1, place);
                order.swap(place - 1, place);
                place -= 1;
            }
        }
    }

    /// Adds that the tasks from this place on which end by `until` lie within the span.
    fn blame(&mut self, first: usize, until: i64, span: (i64, i64)) {
        for window in self.windows[first..].iter().filter(|window| window.until <= until) {
            let Window { start, length, is_long, .. } = *window;
            self.causes.extend([start.at_least(span.0), start.at_most(span.1 - length), is_long]);
        }
    }

    /// Looks at the tasks that end by this time.
    fn narrow_before(&mut self, trail: &mut Trail, until: i64) -> Narrowed {
        // The earliest that they can all be done, and the first of those that take until then.
        let (mut total, mut done, mut critical) = (0, i64::MIN, 0);
        for place in (0..self.windows.len()).rev() {
            let window = self.windows[place];
            if window.until <= until {
                total += window.length;
                if window.from + total > done {
                    (done, critical) = (window.from + total, place);
                }
                if done > until {
                    self.causes.clear();
                    self.blame(place, until, (window.from, done - 1));
                    return trail.imply(Literal::FALSE, &self.causes);
                }
            }
        }
        // The same for the sets that begin no later than the task at hand.
        let (mut tightest, mut first) = (i64::MIN, 0);
        for place in 0..self.windows.len() {
            let window = self.windows[place];
            if window.from >= done {
                break;
            }
            if window.until <= until {
                if window.from + total > tightest {
                    (tightest, first) = (window.from + total, place);
                }
                total -= window.length;
                continue;
            }
            let (reach, first) = (window.from + total, place).max((tightest, first));
            if reach + window.length > until && trail.min(window.start) < done {
                let (from, latest) = (self.windows[first].from, reach + window.length - 1);
                self.causes.clear();
                self.causes.extend([window.start.at_least(from), window.is_long]);
                self.blame(first, until, (from, latest));
                if critical != first {
                    self.blame(critical, until, (self.windows[critical].from, latest));
                }
                trail.imply(window.start.at_least(done), &self.causes)?;
            }
        }
        Ok(())
    }
}

impl Rule for EdgeFinding {
    fn views(&self) -> Vec<View> {
        self.tasks.iter().flat_map(|(start, duration)| [start.view, duration.view]).collect()
    }

    fn propagate(&mut self, trail: &mut Trail) -> Narrowed {
        for is_mirrored in [false, true] {
            trail.charge(self.tasks.len() * (4 + self.tasks.len()));
            self.measure(trail, is_mirrored);
            for place in 0..self.windows.len() {
                self.narrow_before(trail, self.windows[place].until)?;
            }
        }
        Ok(())
    }
}
