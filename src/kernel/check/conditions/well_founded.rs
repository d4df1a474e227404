//! C2. No step depends on itself.

use crate::check::Condition;
use crate::check::case::Case;
use crate::check::fault::Fault;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// On the path being followed.
    Open,
    Closed,
}

pub fn check(case: &mut Case, _: usize) {
    let steps = case.report.steps;
    let mut marks = vec![Mark::Unseen; steps];
    let mut circular = Vec::new();
    let mut path = Vec::new();
    for start in 0..steps {
        if marks[start] == Mark::Unseen {
            marks[start] = Mark::Open;
            path.push((start, case.graph.used_by(start).iter()));
        }
        while let Some((step, uses)) = path.last_mut() {
            match uses.next().map(|used| (*used, marks[*used])) {
                Some((used, Mark::Unseen)) => {
                    marks[used] = Mark::Open;
                    path.push((used, case.graph.used_by(used).iter()));
                }
                Some((used, Mark::Open)) => circular.push(used),
                Some((_, Mark::Closed)) => {}
                None => {
                    marks[*step] = Mark::Closed;
                    path.pop();
                }
            }
        }
    }
    circular.sort_unstable();
    circular.dedup();
    for step in circular {
        case.fail_step(Condition::WellFounded, step, &Fault::Cycle);
    }
    case.count(Condition::WellFounded, steps);
}
