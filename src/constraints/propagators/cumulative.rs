//! `cumulative`, by time table: no task may overlap the parts that others must occupy beyond the limit.

use kernel::term::Term;

use super::{Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::solver::{Event, Priority};
use crate::constraints::{Conflict, Narrowed, Solver, Variable, require};

/// The declared cost covers a task's walk along so many stretches.
const SHORT_PROFILE: usize = 64;

/// All are bounded, the duration is positive, and another constraint keeps `end = start + duration`.
pub(in crate::constraints) struct Task {
    pub start: Variable,
    pub duration: Variable,
    pub end: Variable,
    pub demand: Variable,
}

pub(in crate::constraints) struct Cumulative {
    pub tasks: Vec<Task>,
    /// Bounded.
    pub limit: Variable,
}

/// The demand that is certain from one time until just before another.
struct Stretch {
    from: i64,
    until: i64,
    demand: i64,
}

impl Task {
    fn certain_part(&self, solver: &Solver) -> Stretch {
        Stretch { from: solver.max(self.start), until: solver.min(self.end), demand: solver.min(self.demand) }
    }

    pub fn variables(&self) -> [Variable; 4] {
        [self.start, self.duration, self.end, self.demand]
    }

    /// Moves the task off the stretches where the others leave it no room.
    fn avoid(&self, solver: &mut Solver, own: &Stretch, profile: &[Stretch], limit: i64) -> Narrowed {
        let duration = solver.min(self.duration);
        let ahead = &profile[profile.partition_point(|stretch| stretch.until <= solver.min(self.start))..];
        if ahead.len() > SHORT_PROFILE {
            solver.visit(ahead.partition_point(|stretch| stretch.from < solver.max(self.end)))?;
        }
        for stretch in ahead {
            if stretch.from >= solver.max(self.end) {
                break;
            }
            if own.from <= stretch.from && stretch.until <= own.until {
                solver.set_max(self.demand, limit - stretch.demand + own.demand)?;
            } else if stretch.demand + own.demand > limit {
                solver.remove_range(self.start, stretch.from - duration + 1, stretch.until - 1)?;
                if solver.max(self.start) < stretch.until {
                    solver.set_max(self.end, stretch.from)?;
                }
            }
        }
        Ok(())
    }
}

fn profile(parts: &[Stretch], limit: i64) -> Result<Vec<Stretch>, Conflict> {
    let occupied = parts.iter().filter(|part| part.from < part.until && part.demand > 0);
    let mut changes: Vec<_> =
        occupied.flat_map(|part| [(part.from, part.demand), (part.until, -part.demand)]).collect();
    changes.sort_unstable();
    let (mut profile, mut demand) = (Vec::new(), 0);
    for pair in changes.windows(2) {
        demand += pair[0].1;
        require(demand <= limit)?;
        if demand > 0 && pair[0].0 < pair[1].0 {
            profile.push(Stretch { from: pair[0].0, until: pair[1].0, demand });
        }
    }
    Ok(profile)
}

impl Propagator for Cumulative {
    fn watch(&self, watch: Watch) {
        self.tasks.iter().flat_map(Task::variables).for_each(|variable| watch(variable, Event::Bounds));
        watch(self.limit, Event::Bounds);
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        let is_final = self.tasks.iter().flat_map(Task::variables).all(|variable| solver.is_fixed(variable));
        let limit = solver.max(self.limit);
        let parts: Vec<_> = self.tasks.iter().map(|task| task.certain_part(solver)).collect();
        let profile = profile(&parts, limit)?;
        solver.set_min(self.limit, profile.iter().map(|stretch| stretch.demand).max().unwrap_or(0))?;
        for (task, own) in self.tasks.iter().zip(&parts) {
            solver.set_max(task.demand, limit)?;
            if own.demand > 0 {
                task.avoid(solver, own, &profile, limit)?;
            }
        }
        Status::entailed_if(is_final)
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Cumulative(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        let task = |(number, task): (i64, &Task)| {
            let fields = task.variables().map(|variable| solver.term_of(variable));
            Term::compound("task", fields.into_iter().chain([number.into()]))
        };
        let tasks = Term::list((1..).zip(&self.tasks).map(task).collect::<Vec<_>>());
        Term::compound(
            "cumulative",
            [tasks, Term::list([Term::compound("limit", [solver.term_of(self.limit)])])],
        )
    }

    fn priority(&self) -> Priority {
        Priority::Global
    }

    fn cost(&self) -> usize {
        16 * self.tasks.len()
    }
}
