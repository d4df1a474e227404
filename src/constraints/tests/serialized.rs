//! `serialized` against brute force, and against a formula for each pair.

use kernel::term::Term;

use super::generator::Generator;
use super::{check_models, parse, solved};
use crate::constraints::{Int, Variable};

#[test]
fn it_agrees_with_brute_force() {
    check_models(6, 400, Generator::serialized_model);
}

/// The goal, or for `serialized` what it means.
fn in_pairs(goal: &Term) -> Vec<Term> {
    let Some(("serialized", [starts, durations])) = goal.parts() else { return vec![goal.clone()] };
    let mut goals = vec![Term::compound("ins", [durations.clone(), parse("0..sup")])];
    let spans: Vec<_> = starts.items().zip(durations.items()).collect();
    let in_turn = parse("A + B #=< C #\\/ C + D #=< A");
    for (place, one) in spans.iter().enumerate() {
        for other in &spans[..place] {
            goals.push(in_turn.substitute(|part| [one.0, one.1, other.0, other.1][part as usize].clone()));
        }
    }
    goals
}

#[test]
fn it_narrows_at_least_as_much_as_its_pairs() {
    let (mut generator, mut stronger) = (Generator::new(7), 0);
    for _ in 0..5000 {
        let goals = generator.serialized_model().goals;
        let pairs: Vec<Term> = goals.iter().flat_map(in_pairs).collect();
        let (Some(own), Some(theirs)) = (solved(&goals, 5), solved(&pairs, 5)) else { continue };
        let Some(own) = own else {
            stronger += usize::from(theirs.is_some());
            continue;
        };
        let theirs = theirs.unwrap_or_else(|| panic!("the pairs refute {goals:?}"));
        for variable in (0..5).map(Variable) {
            assert!(theirs.ranges(variable).includes(&own.ranges(variable)), "{goals:?}");
            stronger += usize::from(own.bounds(variable) != theirs.bounds(variable));
        }
    }
    assert!(stronger > 50, "{stronger}");
}

#[test]
fn it_sees_what_no_pair_does() {
    let bounds = |goals: &str| {
        let goals: Vec<Term> = parse(goals).items().cloned().collect();
        solved(&goals, 3).unwrap().map(|solver| solver.bounds(Variable(0)))
    };
    let between = |low, high| Some((Int::Small(low), Int::Small(high)));
    // An overload, an edge at each end, and two detectable precedences that are no edge.
    assert_eq!(bounds("[[A, B, C] ins 0..5, serialized([A, B, C], [3, 3, 3])]"), None);
    assert_eq!(bounds("[A in 0..20, [B, C] ins 0..5, serialized([A, B, C], [3, 3, 3])]"), between(6, 20));
    assert_eq!(bounds("[A in 0..20, [B, C] ins 15..20, serialized([A, B, C], [3, 3, 3])]"), between(0, 14));
    assert_eq!(
        bounds("[A in 14..30, B in 0..14, C in 1..17, serialized([A, B, C], [5, 11, 10])]"),
        between(21, 30)
    );
}
