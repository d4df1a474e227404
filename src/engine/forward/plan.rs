//! The order in which the steps of an alternative are taken.
//!
//! A match may be moved ahead when each of its variables is first mentioned by a match: no goal of the
//! machine can then tell. The machine's goals never move ahead, so they see what they would have seen.

use kernel::term::Term;
use smallvec::{SmallVec, smallvec};

use super::facts::Path;
use super::rule::Step;

/// Parts of a goal that lie deeper than this are compared, but not looked up.
const INDEXED_DEPTH: usize = 8;

type Variables = SmallVec<[u32; 4]>;

pub(super) struct Plan {
    pub alternative: usize,
    /// The step that sees only new facts; those written before it see only old ones.
    pub newest: Option<usize>,
    pub stages: SmallVec<[Stage; 2]>,
}

pub(super) struct Stage {
    pub step: usize,
    /// The step's variables that have values before it, and those that it gives values.
    pub inputs: Variables,
    pub outputs: Variables,
    /// The outputs that later stages use, and so rely on being ground.
    pub passed_on: Variables,
    /// The parts of a matched goal that are known beforehand, each an input or a ground term.
    pub paths: Vec<Path>,
    pub keys: Vec<Term>,
    /// A later stage needs the machine, so this one must take all its solutions from it first.
    pub shares_machine: bool,
}

impl Plan {
    pub fn new(steps: &[Step], variable_count: usize, alternative: usize, newest: Option<usize>) -> Plan {
        let mentions: SmallVec<[Variables; 2]> =
            steps.iter().map(|step| step.goal().map(variables).unwrap_or_default()).collect();
        let order = order(steps, &mentions, variable_count, newest);
        let mut bound: SmallVec<[bool; 16]> = smallvec![false; variable_count];
        let stages = order.iter().enumerate().map(|(position, &step)| {
            let later = &order[position + 1..];
            let (inputs, outputs): (Variables, Variables) =
                mentions[step].iter().copied().partition(|number| bound[*number as usize]);
            let mut stage = Stage {
                step,
                inputs,
                outputs,
                passed_on: Variables::new(),
                paths: Vec::new(),
                keys: Vec::new(),
                shares_machine: later.iter().any(|step| matches!(steps[*step], Step::Solve { .. })),
            };
            if let Step::Match { goal, .. } = &steps[step] {
                stage.find_keys(goal, &bound, &mut Path::new());
            } else {
                let is_used = |number: &&u32| later.iter().any(|step| mentions[*step].contains(number));
                stage.passed_on = stage.outputs.iter().filter(is_used).copied().collect();
            }
            stage.outputs.iter().for_each(|number| bound[*number as usize] = true);
            stage
        });
        Plan { alternative, newest, stages: stages.collect() }
    }
}

impl Stage {
    fn find_keys(&mut self, term: &Term, bound: &[bool], path: &mut Path) {
        for (place, part) in (0..).zip(term.args()) {
            path.push(place);
            if part.is_ground() || matches!(part, Term::Var(number) if bound[*number as usize]) {
                self.paths.push(path.clone());
                self.keys.push(part.clone());
            } else if path.len() < INDEXED_DEPTH {
                self.find_keys(part, bound, path);
            }
            path.pop();
        }
    }
}

fn variables(goal: &Term) -> Variables {
    let mut found = Variables::new();
    goal.walk(|term| {
        if let Term::Var(number) = term {
            found.push(*number);
        }
        !term.is_ground()
    });
    found.sort_unstable();
    found.dedup();
    found
}

/// The new fact first, if it can move. Then the written order, except that a match with nothing to
/// look up by waits for one that has.
fn order(
    steps: &[Step],
    mentions: &[Variables],
    variable_count: usize,
    newest: Option<usize>,
) -> SmallVec<[usize; 4]> {
    let is_match = |step: usize| matches!(steps[step], Step::Match { .. });
    let mut from_match: SmallVec<[Option<bool>; 16]> = smallvec![None; variable_count];
    for (step, numbers) in mentions.iter().enumerate() {
        numbers.iter().for_each(|number| _ = from_match[*number as usize].get_or_insert(is_match(step)));
    }
    // A search from scratch reaches each goal of the machine as written, so that it raises its errors.
    let may_reorder = newest.is_some() || !steps.iter().any(|step| matches!(step, Step::Solve { .. }));
    let movable = |step: usize| {
        may_reorder
            && is_match(step)
            && mentions[step].iter().all(|number| from_match[*number as usize] == Some(true))
    };
    let mut bound: SmallVec<[bool; 16]> = smallvec![false; variable_count];
    let mut remaining: SmallVec<[usize; 4]> = (0..steps.len()).collect();
    let mut order = SmallVec::new();
    while let Some(&first) = remaining.first() {
        let connected = |step: usize| mentions[step].iter().any(|number| bound[*number as usize]);
        let next = match newest {
            Some(newest) if order.is_empty() && movable(newest) => newest,
            _ if !is_match(first) || connected(first) => first,
            _ => remaining.iter().copied().find(|step| movable(*step) && connected(*step)).unwrap_or(first),
        };
        mentions[next].iter().for_each(|number| bound[*number as usize] = true);
        remaining.retain(|step| *step != next);
        order.push(next);
    }
    order
}
