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

#[test]
fn facts_are_found_by_whatever_tells_them_apart() {
    let cases = [
        ("f(p(I, I))", "f(p(I, _)), f(p(_, I))"),
        ("f([a, b, I|_])", "f([a, b, I, c])"),
        ("f(a, b, c, d, I)", "f(_, _, _, _, I)"),
        ("f(Low, High)", "f(Low, High)"),
        ("f(I, _)), assertz(f(_, I)", "forall(f(I, I), true)"),
        ("f(I, I)", "once(f(_, _)), f(_, I)"),
        ("f(I)", "once(retract(f(_))), assertz(f(I))"),
        ("f(I)", "once(retract(f(_))), asserta(f(I))"),
        ("f(I, I)", "retractall(f(_, I))"),
    ];
    for (fact, goal) in cases {
        let text = format!(
            "each(N, I, Low, High) :- between(1, N, I), Low is I mod 100, High is I // 100.
            t(N) :- forall(each(N, I, Low, High), (assertz({fact}))), forall(each(N, I, Low, High), ({goal}))."
        );
        let (small, large) = (slices(&text, "t(2000)"), slices(&text, "t(20000)"));
        assert!(large < 15 * small, "{goal}: {small} and {large}");
    }
}
