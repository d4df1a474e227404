//! `cumulative` by time table. A bound is explained by the tasks under way at one moment, which makes the nogood
//! hold in more places than a whole stretch would.

use super::Rule;
use crate::constraints::Narrowed;
use crate::constraints::learning::literal::{Literal, Operand, View};
use crate::constraints::learning::trail::Trail;

/// A task that would need more moments than this to pass a stretch is moved past it at once.
const MOST_MOMENTS: i64 = 4;

/// It ends after it starts, and its demand is not negative.
#[derive(Clone, Copy)]
pub struct Task {
    pub start: Operand,
    pub end: Operand,
    pub demand: Operand,
}

/// The demand that is certain from one time until just before another.
#[derive(Clone, Copy)]
struct Stretch {
    from: i64,
    until: i64,
    demand: i64,
}

impl Stretch {
    fn mirrored(self) -> Stretch {
        Stretch { from: -self.until, until: -self.from, ..self }
    }

    fn covers(&self, other: &Stretch) -> bool {
        self.from <= other.from && other.until <= self.until
    }
}

impl Task {
    fn certain_part(&self, trail: &Trail) -> Stretch {
        Stretch { from: trail.max(self.start), until: trail.min(self.end), demand: trail.min(self.demand) }
    }
}

/// The tasks and their profile, with time running one way.
#[derive(Default)]
struct Side {
    tasks: Vec<Task>,
    profile: Vec<Stretch>,
    causes: Vec<Literal>,
}

pub struct Timetable {
    limit: Operand,
    forward: Side,
    backward: Side,
    parts: Vec<Stretch>,
    changes: Vec<(i64, i64)>,
}

impl Timetable {
    pub fn new(tasks: Vec<Task>, limit: Operand) -> Timetable {
        let mirrored =
            tasks.iter().map(|task| Task { start: -task.end, end: -task.start, ..*task }).collect();
        Timetable {
            limit,
            forward: Side { tasks, ..Side::default() },
            backward: Side { tasks: mirrored, ..Side::default() },
            parts: Vec::new(),
            changes: Vec::new(),
        }
    }

    /// Leaves out the stretches that have room for any task.
    fn draw_profile(&mut self, trail: &Trail) {
        let Timetable { forward, backward, parts, changes, .. } = self;
        parts.clear();
        changes.clear();
        let mut greatest = 0;
        for task in &forward.tasks {
            let part = task.certain_part(trail);
            if part.from < part.until && part.demand > 0 {
                changes.extend([(part.from, part.demand), (part.until, -part.demand)]);
            }
            greatest = greatest.max(trail.max(task.demand));
            parts.push(part);
        }
        changes.sort_unstable();
        let (mut demand, harmless) = (0, (trail.min(self.limit) - greatest).max(0));
        forward.profile.clear();
        for pair in changes.windows(2) {
            demand += pair[0].1;
            if demand > harmless && pair[0].0 < pair[1].0 {
                forward.profile.push(Stretch { from: pair[0].0, until: pair[1].0, demand });
            }
        }
        backward.profile.clear();
        backward.profile.extend(forward.profile.iter().rev().map(|stretch| stretch.mirrored()));
    }
}

impl Side {
    /// Begins the causes with tasks, other than one, that take the whole of the stretch's demand all through it.
    fn blame(&mut self, trail: &mut Trail, needed: Stretch, except: Option<usize>) {
        trail.charge(2 * self.tasks.len());
        let covering = || {
            let others = self.tasks.iter().enumerate().filter(|task| Some(task.0) != except);
            others.map(|task| task.1).filter(|task| task.certain_part(trail).covers(&needed))
        };
        let mut spare = covering().map(|task| trail.min(task.demand)).sum::<i64>() - needed.demand;
        self.causes.clear();
        for task in covering() {
            if trail.min(task.demand) <= spare {
                spare -= trail.min(task.demand);
            } else {
                let times = [task.start.at_most(needed.from), task.end.at_least(needed.until)];
                self.causes.extend(times.into_iter().chain([trail.floor(task.demand)]));
            }
        }
    }

    /// Moves the start of a task past the stretches that have no room for it.
    fn push(&mut self, trail: &mut Trail, place: usize, own: Stretch, limit: Operand) -> Narrowed {
        let (task, room) = (self.tasks[place], trail.max(limit));
        let earliest = trail.min(task.start);
        for next in self.profile.partition_point(|stretch| stretch.until <= earliest)..self.profile.len() {
            let stretch = self.profile[next];
            if stretch.from >= trail.min(task.end) {
                break;
            }
            trail.charge(1);
            if stretch.demand + own.demand <= room || own.covers(&stretch) {
                continue;
            }
            while trail.min(task.start) < stretch.until {
                let reach = trail.min(task.end).min(stretch.until);
                let is_near = task.start.view == task.end.view
                    && stretch.until - reach <= MOST_MOMENTS * (task.end.offset - task.start.offset);
                let until = if is_near { reach } else { stretch.until };
                self.blame(
                    trail,
                    Stretch { from: reach - 1, until, demand: room - own.demand + 1 },
                    Some(place),
                );
                let bounds =
                    [task.end.at_least(reach), task.demand.at_least(own.demand), limit.at_most(room)];
                self.causes.extend(bounds);
                trail.imply(task.start.at_least(until), &self.causes)?;
            }
        }
        Ok(())
    }

    /// Keeps the demand of a task within what is left where it must be under way.
    fn cap(&mut self, trail: &mut Trail, place: usize, own: Stretch, limit: Operand) -> Narrowed {
        let (task, room) = (self.tasks[place], trail.max(limit));
        trail.charge(self.profile.len());
        let within = self.profile.iter().filter(|stretch| own.covers(stretch));
        let Some(&Stretch { from, demand, .. }) = within.max_by_key(|stretch| stretch.demand) else {
            return Ok(());
        };
        let others = demand - own.demand;
        if others + trail.max(task.demand) <= room {
            return Ok(());
        }
        self.blame(trail, Stretch { from, until: from + 1, demand: others }, Some(place));
        self.causes.extend([task.start.at_most(from), task.end.at_least(from + 1), limit.at_most(room)]);
        trail.imply(task.demand.at_most(room - others), &self.causes)
    }
}

impl Rule for Timetable {
    fn views(&self) -> Vec<View> {
        let tasks = self.forward.tasks.iter().flat_map(|task| [task.start, task.end, task.demand]);
        tasks.chain([self.limit]).map(|operand| operand.view).collect()
    }

    fn propagate(&mut self, trail: &mut Trail) -> Narrowed {
        self.draw_profile(trail);
        trail.charge(8 + 4 * self.parts.len() + 4 * self.changes.len());
        let Timetable { limit, forward, backward, parts, .. } = self;
        let Some(&peak) = forward.profile.iter().max_by_key(|stretch| stretch.demand) else { return Ok(()) };
        if peak.demand > trail.min(*limit) {
            let (from, demand) = ((peak.from + peak.until - 1) >> 1, peak.demand.min(trail.max(*limit) + 1));
            forward.blame(trail, Stretch { from, until: from + 1, demand }, None);
            trail.imply(limit.at_least(demand), &forward.causes)?;
        }
        for (place, &own) in parts.iter().enumerate() {
            let Task { start, end, demand } = forward.tasks[place];
            if !trail.is_fixed(demand.view) {
                forward.cap(trail, place, own, *limit)?;
            }
            let is_placed = trail.is_fixed(start.view) && trail.is_fixed(end.view);
            if !is_placed && peak.demand + own.demand > trail.max(*limit) {
                forward.push(trail, place, own, *limit)?;
                backward.push(trail, place, own.mirrored(), *limit)?;
            }
        }
        Ok(())
    }
}
