//! Jobs that would take the square of their size, if done in the plain way.

use hornbook::Progress;

use crate::load;

/// How many slices the first answer takes. Slices count the cells and records that a builtin goes through.
fn slices(text: &str, goal: &str) -> usize {
    let mut query = load(text).query(goal).unwrap();
    let mut count = 1;
    loop {
        match query.advance(5000).unwrap() {
            Progress::Answer(_) => return count,
            Progress::Ended => panic!("{goal} has no answer"),
            _ => count += 1,
        }
    }
}

#[test]
fn lengths_are_enumerated_a_cell_at_a_time() {
    assert!(slices("", "length(_, N), N >= 20000") < 40);
}

#[test]
fn rules_that_are_open_in_one_argument_are_found_by_the_others() {
    for class in ["c#", "c(#)", "0, c(#)"] {
        let class = |number: usize| class.replace('#', &number.to_string());
        let rules = (0..4000).map(|it| format!("kind(X, {}) :- kind(X, {}).\n", class(it + 1), class(it)));
        let text = format!("kind(pip, {}).\n{}", class(0), rules.collect::<String>());
        assert!(slices(&text, &format!("kind(pip, {})", class(4000))) < 20, "{}", class(0));
    }
}
