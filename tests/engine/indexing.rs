//! Finding clauses: the same ones in the same order as by trying each, and no choice point after the last.

use crate::common::random::Random;
use crate::{check, load, outcomes};

#[test]
fn a_changing_relation_agrees_with_a_list_of_its_clauses() {
    let program = load(include_str!("changing_relation.pl"));
    for seed in 1..=16 {
        let goal = format!("agrees({}, 1300, _Sum), _Sum > 0", seed * 7919);
        let found = outcomes(&program, goal.as_str());
        assert!(found.len() == 1 && found[0].contains("agrees("), "{goal}: {found:?}");
    }
}

/// `open` is the percentage of variables.
fn term(random: &mut Random, open: usize, depth: usize) -> String {
    if random.below(100) < open {
        return "_".to_owned();
    }
    if depth == 0 || random.below(4) == 0 {
        let long = format!("\"{}\"", "long".repeat(30));
        let boxed =
            ["0.0", "-0.0", "1.0", "\"a\"", "\"b\"", &long, "2305843009213693952", "99999999999999999999"];
        let constants = if random.below(4) == 0 { &boxed[..] } else { &["0", "1", "a", "[]"] };
        return random.pick(constants).to_owned();
    }
    let [left, right] = [(); 2].map(|()| term(random, open, depth - 1));
    random.pick(&[format!("[{left}|{right}]"), format!("p({left}, {right})"), format!("p({left})")])
}

#[test]
fn static_clauses_are_found_as_by_trying_each() {
    for seed in 0..120 {
        let random = &mut Random(seed);
        let (count, arity) = (random.pick(&[2, 3, 6, 30, 128, 200]), random.pick(&[1, 2, 5, 11]));
        let (open, depth) = (random.pick(&[0, 10, 50]), random.below(4));
        let mut text = ":- set_prolog_flag(double_quotes, string).\n".to_owned();
        let (mut rows, mut goals) = (Vec::new(), Vec::new());
        for number in 0..count {
            let mut arguments: Vec<String> = (0..arity).map(|_| term(random, open, depth)).collect();
            rows.push(format!("f({}, {number})", arguments.join(", ")));
            let kept = random.pick(&[10, 50, 90]);
            let some = arguments.iter().map(|argument| match random.below(100) {
                chance if chance >= kept => "_".to_owned(),
                chance if chance < 10 => term(random, 30, depth),
                _ => argument.clone(),
            });
            goals.push(format!("f({}, _)", some.collect::<Vec<_>>().join(", ")));
            let body = match arguments.get_mut(random.below(2 * arity)) {
                Some(argument) => format!("X = {}", std::mem::replace(argument, "X".to_owned())),
                None => "true".to_owned(),
            };
            text += &format!("f({}, {number}) :- {body}.\n", arguments.join(", "));
        }
        text += &format!(
            "differs(Goal) :- Rows = [{}], member(Goal, [{}]),
                findall(Goal, Goal, Found), findall(Goal, member(Goal, Rows), Expected), Found \\=@= Expected.",
            rows.join(", "),
            goals.join(", ")
        );
        assert_eq!(outcomes(&load(&text), "differs(Goal)"), [""; 0], "seed {seed}");
    }
}

#[track_caller]
fn leaves_no_choice(clauses: &str, goal: &str) {
    let text = format!(
        "{clauses}\nt(Left) :- call_cleanup(({goal}), Done = yes), ( Done == yes -> Left = no ; Left = yes ), !."
    );
    check(&text, "t(Left)", &["t(no)"]);
}

#[test]
fn a_dynamic_clause_that_clashes_anywhere_is_no_alternative() {
    leaves_no_choice(":- dynamic f/1. f(p(1, a)). f(p(2, a)).", "f(p(1, _))");
    leaves_no_choice(":- dynamic f/2. f(_, [a, b]). f(x, [a, c]).", "f(x, [_, b]), retract(f(x, [_, b]))");
}

#[test]
fn a_static_clause_that_clashes_with_an_input_is_no_alternative() {
    leaves_no_choice("f(op(add), 1). f(op(sub), 2).", "f(op(add), _)");
    leaves_no_choice("f([_, Y|T], L) :- f([Y|T], L). f([X], X).", "f([a, b, c], _)");
    leaves_no_choice(
        "w(1) --> [t, h, e, n]. w(2) --> [t, h, e, m]. w(3) --> [t, o].",
        "w(_, [t, h, e, n], _)",
    );
    leaves_no_choice("f(X) :- X = a. f(X) :- b = X.", "f(a)");
    leaves_no_choice("f(1.5). f(2.5).", "f(1.5)");
    leaves_no_choice("f(N) :- N > 0, M is N - 1, f(M). f(0).", "f(3)");
    leaves_no_choice(
        "f(a, a, a, a, a). f(b, b, b, b, b). f(c, c, c, c, c). f(d, d, d, d, d).",
        "f(_, _, _, _, a)",
    );
}

#[test]
fn comparisons_on_parts_choose_the_clause() {
    let text = "merge([], L, L) :- !. merge(L, [], L) :- !.
        merge([K-V|T], [J-W|U], [V|M]) :- K =< J, merge(T, [J-W|U], M).
        merge([K-V|T], [J-W|U], [W|M]) :- J < K, merge([K-V|T], U, M).
        sign([N], minus) :- N < 0. sign([N], plus) :- 0 < N. sign([N], zero) :- N =:= 0. sign(t(_), tree).";
    leaves_no_choice(text, "merge([1-a, 3-c], [1-b, 2-d], M), M == [a, b, d, 3-c]");
    leaves_no_choice(
        "g(X, X) :- !. g(X, Y) :- X < Y, Z is Y - X, g(X, Z). g(X, Y) :- X > Y, g(Y, X).",
        "g(6, 15)",
    );
    leaves_no_choice(text, "sign([-1], _), sign([1], _), sign([0], _)");
    let signs =
        format!("{text} t(Ss) :- findall(S, (member(X, [[-2], [0.5], [1 - 1], t(1), a]), sign(X, S)), Ss).");
    check(&signs, "t(Ss)", &["t([minus, plus, zero, tree])"]);
    check(text, "sign(_, _)", &["error(instantiation_error"]);
}

#[test]
fn rules_with_open_heads_are_selected_by_their_bodies() {
    for rule in [
        "f(X, Y) :- X = k(#), Y = #.",
        "f(X, Y) :- nonvar(X), X = k(Z), Z == #, Y = #.",
        "f(k(#), Y) => Y = #.",
    ] {
        let rules: String = (0..300).map(|number| rule.replace('#', &number.to_string()) + "\n").collect();
        let text = rules + "all(Ys) :- findall(Y, (member(N, [299, 0, 128, 127]), f(k(N), Y)), Ys).";
        check(&text, "all(Ys)", &["all([299, 0, 128, 127])"]);
    }
    let woken = "f(b, Y) :- nonvar(Y), Y = 1. f(c, Y) :- nonvar(Y), Y = 2.
        g(X, Y), X = b, Y == 1 => true. g(_, Y), Y == 2 => true.
        seen(Goal, Seen) :- catch((freeze(X, throw(X)), call(Goal, X, 2)), Seen, true).";
    check(woken, "seen(f, Seen)", &["seen(f, b)"]);
    check(woken, "seen(g, Seen)", &["seen(g, b)"]);
    let text = "f(a) => true. f(b) => true.";
    check(text, "f(c)", &["error(existence_error(matching_rule, f(c))"]);
    check(text, "f(_)", &["error(existence_error(matching_rule, f(A))"]);
}

#[test]
fn clauses_are_numbered_among_those_that_are_left() {
    let text = ":- dynamic f/1.
        t(X, N) :- forall(between(1, 50, I), assertz(f(I))), retract(f(2)), asserta(f(0)), retract(f(9)),
            nth_clause(f(_), 10, R), clause(f(X), true, R), nth_clause(_, N, R), \\+ nth_clause(f(_), 50, _).";
    check(text, "t(X, N)", &["t(11, 10)"]);
}

#[test]
fn predicates_are_found_by_name() {
    let text = "p(1). p(1, 2). q.
        t(As) :- assertz(p), assertz(p(1, 2, 3)), assertz(r(1)), abolish(p/0), findall(A, current_predicate(p/A), As).";
    check(text, "t(As)", &["t([1, 2, 3])"]);
}
