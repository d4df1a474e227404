//! The restated model has the same solutions, and all that the learner says of them is true.

use std::collections::BTreeMap;

use super::cases::{self, Case, tuples};
use crate::constraints::learning::literal::{Literal, View};
use crate::constraints::learning::restate::{Model, Purpose};
use crate::constraints::learning::trail::Reason;
use crate::constraints::learning::{Learner, Search};
use crate::constraints::tests::random::Random;

/// The value of each of the learner's variables.
type Point = Vec<i32>;

fn holds(literal: Literal, point: &Point) -> bool {
    let value = point[literal.view.variable()];
    literal.least <= if literal.view.is_negative() { -value } else { value }
}

/// The values of all the variables when the items have these, if that is a solution.
fn completed(model: &mut Model, values: &[i64]) -> Option<Point> {
    let sides =
        model.items.iter().zip(values).flat_map(|(item, &value)| [item.at_least(value), item.at_most(value)]);
    model.learner.assume(sides.collect());
    (model.learner.search(u64::MAX) == Search::Found).then(|| model.learner.branching.solution.clone())
}

#[test]
fn the_restated_model_has_just_the_solutions() {
    let mut refused = 0;
    cases::for_each(1, 120, |case, random| {
        let mut model = case.restated(random.pick(&[Purpose::Search, Purpose::Proof]));
        model.learner.record = None;
        let domains: Vec<_> =
            case.items.iter().map(|&item| case.solver.ranges(item).values().collect()).collect();
        for values in tuples(&domains) {
            let is_solution = case.solutions.binary_search(&values).is_ok();
            assert_eq!(completed(&mut model, &values).is_some(), is_solution, "{values:?} of {}", case.text);
            refused += usize::from(!is_solution);
        }
    });
    assert!(refused > 10_000, "{refused}");
}

struct Judge<'a> {
    case: &'a Case,
    points: Vec<Point>,
    /// How many explanations of each kind have been tested.
    counts: &'a mut BTreeMap<String, usize>,
}

impl Judge<'_> {
    fn assert_nogood(&self, literals: &[Literal]) {
        let is_met = |point: &Point| literals.iter().all(|&literal| holds(literal, point));
        assert!(!self.points.iter().any(is_met), "{literals:?} of {}", self.case.text);
    }

    fn assert_explained(&mut self, learner: &Learner, conclusion: Literal, reason: Reason, event: usize) {
        let mut causes = Vec::new();
        learner.explain(conclusion, reason, event, &mut causes);
        let was_true = |cause: &Literal| learner.trail.lower_before(cause.view, event) >= cause.least;
        assert!(causes.iter().all(was_true), "{reason:?} {causes:?} of {}", self.case.text);
        causes.push(!conclusion);
        self.assert_nogood(&causes);
        let kind = format!("{reason:?}");
        *self.counts.entry(kind[..kind.find('(').unwrap_or(kind.len())].to_string()).or_default() += 1;
    }

    /// Makes random decisions until there is a conflict or a solution.
    fn dive(&mut self, learner: &mut Learner, random: &mut Random) {
        loop {
            let trail = &learner.trail;
            let open: Vec<View> =
                (0..trail.variable_count()).map(View::of).filter(|&it| !trail.is_fixed(it)).collect();
            if open.is_empty() {
                return;
            }
            let view = random.pick(&open);
            let view = random.pick(&[view, -view]);
            let least =
                trail.lower(view) + 1 + random.below((trail.upper(view) - trail.lower(view)) as usize) as i32;
            let first = trail.events.len() + 1;
            learner.decide(view.at_least(least));
            let outcome = learner.propagate(u64::MAX);
            for (place, event) in learner.trail.events.iter().enumerate().skip(first) {
                for least in [event.previous + 1, event.bound] {
                    self.assert_explained(learner, event.view.at_least(least), event.reason, place);
                }
            }
            if outcome.is_err() {
                let (failed, reason) = learner.trail.failure;
                self.assert_explained(learner, failed, reason, learner.trail.events.len());
                return learner.learn();
            }
        }
    }
}

#[test]
fn every_explanation_and_nogood_follows_from_the_constraints() {
    let (mut counts, mut learned) = (BTreeMap::new(), 0);
    cases::for_each(2, 160, |case, random| {
        let mut model = case.restated(Purpose::Search);
        let points = case.solutions.iter().map(|values| completed(&mut model, values).unwrap()).collect();
        let mut judge = Judge { case: &case, points, counts: &mut counts };
        let mut learner = case.restated(Purpose::Search).learner;
        for _ in 0..30 {
            if learner.settle(u64::MAX) == Search::Refuted {
                return assert_eq!(case.solutions.len(), 0, "{}", case.text);
            }
            judge.dive(&mut learner, random);
        }
        for event in learner.trail.events.iter().take_while(|event| event.level == 0) {
            judge.assert_nogood(&[!event.view.at_least(event.bound)]);
        }
        for clause in learner.clauses.all.iter().filter(|clause| clause.glue > 0) {
            judge.assert_nogood(&clause.literals.iter().map(|&literal| !literal).collect::<Vec<_>>());
            learned += 1;
        }
    });
    for kind in ["Literal", "Clause", "Edge", "BrokenEdge", "Sum", "Stored"] {
        assert!(counts.get(kind) > Some(&500), "{counts:?}");
    }
    assert!(learned > 200, "{learned}");
}

#[test]
fn a_cycle_of_orders_is_refuted_without_counting_through_the_horizon() {
    let goals =
        ["[V0, V1, V2] ins 0..100000000", "V0 #< V1", "V1 #< V2", "V2 #< V0 #<==> V3"].map(cases::goal);
    let mut model = Case::posted(&goals, 4, 4, Vec::new()).unwrap().restated(Purpose::Search);
    model.learner.assume(vec![model.items[3].at_least(1)]);
    assert_eq!(model.learner.search(100_000), Search::Refuted);
}
