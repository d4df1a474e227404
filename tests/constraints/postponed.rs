//! Constraints that the solver postpones must leave what they would have if run at once.

use hornbook::Program;

use crate::common::random::Random;
use crate::results;

/// Constraints on `V0`, and on the variables that they bring in. Most keep to a tree with no upper bounds.
fn random_goals(random: &mut Random) -> Vec<String> {
    let mut count = 1;
    let mut goal = |_| {
        let (old, other) = (random.below(count), random.below(count));
        let (new, next, value) = (count, count + 1, random.below(9) as i64 - 3);
        let (goal, made) = match random.below(24) {
            0..4 => (format!("V{old} #= V{new} + {value}"), 1),
            4..6 => (format!("V{old} #> V{new} + {value}"), 1),
            6..8 => (format!("V{old} #=< V{new} + {value}"), 1),
            8..10 => (format!("V{old} #= V{new} + V{next}"), 2),
            10..12 => (format!("V{new} #= V{old} + V{next}"), 2),
            12..20 => (format!("V{old} #> {value}"), 0),
            20 => (format!("V{old} #< {value} + 9"), 0),
            21 => (format!("V{old} #\\= {value}"), 0),
            22 => (format!("V{old} #= V{other} + {value}"), 0),
            _ => (format!("( V{old} = {value}, fail ; true )"), 0),
        };
        count += made;
        goal
    };
    (0..12).map(&mut goal).collect()
}

#[test]
fn postponed_constraints_leave_the_same_domains_and_goals() {
    // To read a bound makes the solver catch up.
    let at_once = |goal: &String| if goal.starts_with('(') { goal.clone() } else { format!("now(({goal}))") };
    let program = Program::load(
        "now(Goal) :- call(Goal), term_variables(Goal, Variables), maplist(fd_inf, Variables, _).
        shown(Term, Copy-Goals) :- copy_term(Term, Copy, Goals), numbervars(Copy-Goals, 0, _).",
    )
    .unwrap();
    let mut random = Random(5);
    for _ in 0..200 {
        let goals = random_goals(&mut random);
        let outcome =
            |goals: &[String]| results(&program, &format!("{}, shown(V0, R)", goals.join(", "))).unwrap();
        assert_eq!(outcome(&goals), outcome(&Vec::from_iter(goals.iter().map(at_once))), "{goals:?}");
    }
}
