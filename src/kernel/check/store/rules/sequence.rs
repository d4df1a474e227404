//! Tasks that take turns: overload checking and edge finding.

use smallvec::SmallVec;

use super::Status;
use crate::check::store::Unknown;
use crate::check::store::domains::{Domains, Narrowed, require};

/// A task lies between its release and its deadline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Task {
    release: i64,
    deadline: i64,
    length: i64,
    start: Unknown,
}

/// The starts are finite and the lengths positive, and all are far from the end of 64 bits.
pub fn narrow(lengths: &[i64], starts: &[Unknown], domains: &mut Domains) -> Narrowed<Status> {
    domains.charge(starts.len() * (4 + starts.len() / 2));
    // The second round does the same with time running backward.
    for is_backward in [false, true] {
        let task = |(&start, &length): (&Unknown, &i64)| {
            let (from, to) = (domains[start].low, domains[start].high + length);
            let (release, deadline) = if is_backward { (-to, -from) } else { (from, to) };
            Task { release, deadline, length, start }
        };
        let mut tasks: SmallVec<[Task; 16]> = starts.iter().zip(lengths).map(task).collect();
        tasks.sort_unstable();
        for due in &tasks {
            find_edges(&tasks, due.deadline, |task, release| {
                if is_backward {
                    domains.at_most(task.start, -release - task.length)
                } else {
                    domains.at_least(task.start, release)
                }
            })?;
        }
    }
    Ok(Status::Open)
}

/// The tasks that are due by the deadline must fit before it. Another that does not fit with them ends after the
/// deadline, so it follows them all. Taking tasks in order of release, as they are given, ends soonest.
fn find_edges(tasks: &[Task], deadline: i64, mut delay: impl FnMut(&Task, i64) -> Narrowed) -> Narrowed {
    let (mut all_done, mut left) = (i64::MIN, 0);
    for task in tasks.iter().filter(|task| task.deadline <= deadline) {
        all_done = all_done.max(task.release) + task.length;
        left += task.length;
    }
    require(all_done <= deadline)?;
    let mut done = i64::MIN;
    for task in tasks.iter().take_while(|task| task.release < all_done) {
        let end = done.max(task.release) + task.length;
        if task.deadline <= deadline {
            (done, left) = (end, left - task.length);
        } else if end + left > deadline {
            delay(task, all_done)?;
        }
    }
    Ok(())
}
