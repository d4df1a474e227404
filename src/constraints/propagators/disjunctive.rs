//! `serialized`, by overload checking, edge finding and detectable precedences, each in O(n log n).
//!
//! The rules only raise earliest starts. They run a second time with time reversed, to lower latest ends.

use std::cell::RefCell;

use kernel::term::Term;

use super::task_tree::{Node, TaskTree};
use super::{Outcome, Propagator, Shape, Status, Watch};
use crate::constraints::solver::{Event, Priority};
use crate::constraints::{Narrowed, Solver, Variable, require};

#[derive(Clone, Copy)]
pub(in crate::constraints) struct Activity {
    pub start: Variable,
    pub duration: Variable,
}

/// Of each two activities, one ends no later than the other starts, even if a duration is zero.
pub(in crate::constraints) struct Disjunctive {
    /// No duration is negative, and the sizes of all the variables add up to a machine value.
    pub activities: Vec<Activity>,
    /// Which of them were `tangled` when this was posted.
    tangled: Vec<bool>,
    /// Forward and backward.
    directions: RefCell<[Direction; 2]>,
}

/// Which activities have an unknown start that is also another start or a duration. Bounds cannot see that.
pub(in crate::constraints) fn tangled(solver: &Solver, activities: &[Activity]) -> Vec<bool> {
    let variables = activities.iter().flat_map(|activity| [activity.start, activity.duration]);
    let mut mentions: Vec<Variable> = variables.map(|variable| solver.representative(variable)).collect();
    mentions.sort_unstable();
    let is_repeated = |variable: Variable| {
        mentions.get(mentions.partition_point(|&each| each < variable) + 1) == Some(&variable)
    };
    let is_tangled = |activity: &Activity| {
        !solver.is_known(activity.start) && is_repeated(solver.representative(activity.start))
    };
    activities.iter().map(is_tangled).collect()
}

/// An activity at its least duration.
#[derive(Clone, Copy)]
struct Window {
    earliest_start: i64,
    latest_start: i64,
    duration: i64,
}

impl Window {
    fn earliest_end(self) -> i64 {
        self.earliest_start + self.duration
    }

    fn latest_end(self) -> i64 {
        self.latest_start + self.duration
    }

    fn reversed(self) -> Window {
        Window { earliest_start: -self.latest_end(), latest_start: -self.earliest_end(), ..self }
    }
}

/// Times, each with its activity. They are kept between runs, since they are then nearly in order.
#[derive(Default)]
struct Order(Vec<(i64, usize)>);

impl Order {
    #[inline]
    fn update(&mut self, windows: &[Window], time: impl Fn(Window) -> i64) {
        self.0.extend((self.0.len()..windows.len()).map(|activity| (0, activity)));
        for entry in &mut self.0 {
            entry.0 = time(windows[entry.1]);
        }
        self.0.sort_unstable();
    }
}

#[derive(Default)]
struct Direction {
    windows: Vec<Window>,
    earliest_starts: Order,
    earliest_ends: Order,
    latest_starts: Order,
    latest_ends: Order,
    /// For each activity, its place among the earliest starts.
    leaves: Vec<usize>,
    tree: TaskTree,
    /// For each activity, how soon those that must come before it can be done.
    ready: Vec<i64>,
}

impl Direction {
    fn find_ready_times(&mut self) -> Narrowed {
        let count = self.windows.len();
        self.earliest_starts.update(&self.windows, |window| window.earliest_start);
        self.earliest_ends.update(&self.windows, Window::earliest_end);
        self.latest_starts.update(&self.windows, |window| window.latest_start);
        self.latest_ends.update(&self.windows, Window::latest_end);
        self.leaves.resize(count, 0);
        for (leaf, &(_, activity)) in self.earliest_starts.0.iter().enumerate() {
            self.leaves[activity] = leaf;
        }
        self.ready.resize(count, 0);
        self.tree.clear(count);
        self.detect_precedences();
        self.find_edges()
    }

    /// An activity follows all those that must start before it can end. This leaves them all in the tree.
    fn detect_precedences(&mut self) {
        let Direction { windows, leaves, tree, .. } = self;
        let insert = |tree: &mut TaskTree, &(_, activity): &(i64, usize)| {
            let window = windows[activity];
            tree.set(leaves[activity], Node::present(window.duration, window.earliest_end()));
        };
        let mut waiting = self.latest_starts.0.iter().peekable();
        for &(end, activity) in &self.earliest_ends.0 {
            while let Some(entry) = waiting.next_if(|entry| entry.0 < end) {
                insert(tree, entry);
            }
            let is_inserted = windows[activity].latest_start < end;
            self.ready[activity] =
                if is_inserted { tree.end_without(leaves[activity]) } else { tree.root().end };
        }
        waiting.for_each(|entry| insert(tree, entry));
    }

    /// An activity follows a set that, together with it, could not be done by the set's latest end.
    fn find_edges(&mut self) -> Narrowed {
        let tree = &mut self.tree;
        for &(deadline, last) in self.latest_ends.0.iter().rev() {
            let end = tree.root().end;
            require(end <= deadline)?;
            while tree.root().optional_end > deadline {
                let leaf = tree.latest_optional();
                let ready = &mut self.ready[self.earliest_starts.0[leaf].1];
                *ready = end.max(*ready);
                tree.set(leaf, Node::ABSENT);
            }
            let window = self.windows[last];
            tree.set(self.leaves[last], Node::optional(window.duration, window.earliest_end()));
        }
        Ok(())
    }
}

impl Disjunctive {
    pub fn new(activities: Vec<Activity>, tangled: Vec<bool>) -> Disjunctive {
        Disjunctive { activities, tangled, directions: RefCell::default() }
    }

    fn is_newly_tangled(&self, solver: &Solver) -> bool {
        let is_alias = |variable| !solver.is_fixed(variable) && solver.representative(variable) != variable;
        self.activities.iter().any(|activity| is_alias(activity.start) || is_alias(activity.duration))
            && tangled(solver, &self.activities)
                .iter()
                .zip(&self.tangled)
                .any(|(&now, &before)| now && !before)
    }

    /// Whether the activities are apart whatever values are chosen.
    fn are_apart(&self, solver: &Solver, by_start: &Order) -> bool {
        let (mut last_start, mut last_end) = (i64::MIN, i64::MIN);
        for &(_, place) in &by_start.0 {
            let Activity { start, duration } = self.activities[place];
            let (start, end) = (solver.min(start), solver.max(start) + solver.max(duration));
            if start >= last_end {
                (last_start, last_end) = (start, end);
            } else if (start, end) != (last_start, last_start) {
                return false;
            }
        }
        true
    }
}

impl Propagator for Disjunctive {
    fn watch(&self, watch: Watch) {
        for activity in &self.activities {
            watch(activity.start, Event::Bounds);
            watch(activity.duration, Event::Bounds);
        }
    }

    fn propagate(&self, solver: &mut Solver) -> Outcome {
        if self.is_newly_tangled(solver) {
            return solver.post_activities(self.activities.clone()).map(|()| Status::Entailed);
        }
        let [forward, backward] = &mut *self.directions.borrow_mut();
        forward.windows.clear();
        forward.windows.extend(self.activities.iter().map(|activity| Window {
            earliest_start: solver.min(activity.start),
            latest_start: solver.max(activity.start),
            duration: solver.min(activity.duration),
        }));
        backward.windows.clear();
        backward.windows.extend(forward.windows.iter().map(|window| window.reversed()));
        forward.find_ready_times()?;
        backward.find_ready_times()?;
        for (place, &Activity { start, duration }) in self.activities.iter().enumerate() {
            let due = -backward.ready[place];
            solver.set_range(start, forward.ready[place], due - solver.min(duration))?;
            solver.set_max(duration, due - solver.min(start))?;
        }
        Status::entailed_if(self.are_apart(solver, &forward.earliest_starts))
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Disjunctive(self)
    }

    fn describe(&self, solver: &Solver) -> Term {
        let (starts, durations): (Vec<_>, Vec<_>) =
            self.activities.iter().map(|activity| (activity.start, activity.duration)).unzip();
        Term::compound("serialized", [solver.list_of(&starts), solver.list_of(&durations)])
    }

    fn priority(&self) -> Priority {
        Priority::Global
    }

    fn cost(&self) -> usize {
        8 * self.activities.len() * (2 + self.activities.len().ilog2() as usize)
    }

    fn footprint(&self) -> usize {
        let scratch = size_of::<Window>() + 5 * size_of::<(i64, usize)>() + 4 * size_of::<Node>();
        size_of::<Self>() + 2 * scratch * self.activities.len()
    }
}
