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
fn a_goal_is_not_copied_with_its_list_for_each_solution() {
    for goal in
        ["order_by([desc(X)], member(X, L))", "distinct(member(X, L))", "foreach(member(X, L), L \\== X)"]
    {
        assert!(slices(&format!("t :- numlist(1, 3000, L), forall({goal}, true)."), "t") < 40, "{goal}");
    }
}

#[test]
fn terms_that_differ_at_once_are_not_gone_through() {
    let goals =
        "[a|L] \\=@= [b|L], \\+ subsumes_term(f(_), g(L)), format(atom(_), '~W', [L, [max_depth(3)]])";
    assert!(slices(&format!("t :- numlist(1, 3000, L), forall(member(_, L), ( {goals} ))."), "t") < 40);
}

#[test]
fn two_long_texts_are_cut_in_turn() {
    let text = "t :- format(atom(A), '~*c', [9000, 955]), atom_concat(A, x, B),
        forall(between(1, 3000, I), ( sub_atom(A, I, 1, _, C), sub_atom(B, I, 1, _, C) )).";
    assert!(slices(text, "t") < 40);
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

#[test]
fn a_waiting_goal_keeps_its_place_in_a_long_list() {
    let text = "copy([], []). copy([X|Xs], [X|Ys]) :- copy(Xs, Ys).
        both(X, C, (C, nonvar(X))).";
    for goal in [
        "length(A, 4000), length(B, 4000), dif(A, B), maplist(=(1), A), \\+ maplist(=(1), B)",
        "length(A, 4000), length(B, 4000), dif(A, B), \\+ maplist(=, A, B)",
        "numlist(1, 4000, A), dif(A, B), \\+ copy(A, B)",
        "length(A, 4000), length(B, 4000), when(?=(A, B), R = 1), maplist(=, A, B), R == 1",
        "length(A, 4000), when(ground(A), R = 1), maplist(=(1), A), R == 1",
        "length(A, 4000), foldl(both, A, ground(a), C), when(C, R = 1), maplist(=(1), A), R == 1",
    ] {
        let count = slices(text, goal);
        assert!(count < 60, "{count}: {goal}");
    }
}

#[test]
fn lower_bounds_are_not_passed_up_a_recursion_at_each_level() {
    for step in ["N #> 0, N #= M + 1", "M #= N - 1, N #> 0", "M #>= 0, N #= M + 1", "N #= M + 1, M in 0..sup"]
    {
        let text = format!("size([], 0). size([_|T], N) :- {step}, size(T, M).");
        let count = slices(&text, "numlist(1, 4000, L), size(L, N), N == 4000");
        assert!(count < 60, "{count}: {step}");
    }
}
