use crate::{answers, load};

fn pending(goal: &str) -> Vec<String> {
    crate::pending(&load(""), goal)
}

#[test]
fn waiting_goals_are_shown_until_they_are_settled() {
    assert_eq!(pending("dif(X, a)"), ["dif(A, a)"]);
    assert_eq!(pending("dif(f(X, Y), f(1, 2)), X = 1"), ["dif(f(1, A), f(1, 2))"]);
    assert_eq!(pending("dif(f(X, Y), f(1, 2)), Y = 3"), [""; 0]);
    assert_eq!(pending("freeze(X, fail), freeze(Y, true), Y = 1"), ["freeze(A, fail)"]);
}

#[test]
fn aliasing_keeps_the_goals_of_both_variables() {
    let program = load(
        "t(X, A, B) :- freeze(X, A = 1), freeze(Y, B = 2), dif(Y, b), X = Y, var(A), member(X, [b, c]).",
    );
    assert_eq!(answers(&program, "t(X, A, B)"), ["t(c, 1, 2)"]);
}

#[test]
fn constraints_can_be_copied_as_goals() {
    let program = load(
        "t(Y) :- dif(X, 1), X in 1..2, copy_term(X, Y, Goals), maplist(call, Goals), label([Y]), X = 2.",
    );
    assert_eq!(answers(&program, "t(Y)"), ["t(2)"]);
}

#[test]
fn an_unsettled_difference_is_an_obligation() {
    let program = load("");
    assert_eq!(program.prove("dif(X, a), X = b").unwrap().report.obligations(), 0);
    assert_eq!(program.prove("dif(X, a)").unwrap().report.obligations(), 1);
}

#[test]
fn conditions_as_values_try_both_cases_only_when_open() {
    let program = load(
        "t(X, Ys) :- tfilter(=(X), [a, b, a], Ys), member(X, [a, c]). u(T) :- if_((1 = 2 ; dif(1, 2)), T = y, T = n).",
    );
    assert_eq!(answers(&program, "t(X, Ys)"), ["t(a, [a, a])", "t(c, [])"]);
    assert_eq!(answers(&program, "u(T)"), ["u(y)"]);
    assert_eq!(program.prove("t(X, Ys), u(T)").unwrap().report.obligations(), 0);
}

#[test]
fn a_goal_wakes_before_the_next_test_however_it_came_to_wait() {
    let ways = [
        "atom_concat(fre, eze, F), G =.. [F, X, fail], call(G)",
        "atom_codes(F, \"dif\"), call(F, X, 1)",
        "format(atom(F), '~w~w', [d, if]), maplist(F, [X], [1])",
        "sub_atom(differ, 0, 3, _, F), G =.. [F, X, 1], assertz((wait(X) :- G)), wait(X)",
        "if_(X = 1, fail, true)",
        "tfilter(=(1), [X], [])",
    ];
    for way in ways {
        let program = load(&format!(":- dynamic wait/1. u(R) :- {way}, ( X = 1 -> R = then ; R = else )."));
        assert_eq!(answers(&program, "u(R)"), ["u(else)"], "{way}");
    }
}

#[test]
fn the_undecided_constraints_of_a_body_are_shown() {
    let program = load(
        "fits :- L = [_, _, _], L ins 1..2, all_different(L).
        apart :- L = [A, B, C], L ins 1..2, dif(A, B), dif(B, C), dif(A, C).
        counted(N) :- L = [_, _, _], L ins 1..3, all_different(L), aggregate_all(count, label(L), N), _ #> _.
        unwoken :- freeze(_, fail).
        settled :- X in 1..3, dif(_, a), freeze(Y, true), Y = X, Z #> X, Z = 9, X = 1, _ in 4..5.",
    );
    assert_eq!(
        crate::pending(&program, "fits"),
        ["A in 1..2", "B in 1..2", "C in 1..2", "all_different([A, B, C])"]
    );
    assert_eq!(crate::pending(&program, "apart").len(), 6);
    assert_eq!(crate::pending(&program, "settled, unwoken, counted(6)"), [""; 0]);
}

#[test]
fn a_negation_or_collection_does_not_count_a_solution_that_has_no_values() {
    let program = load(
        "fits(N) :- L = [_, _, _], L ins 1..N, all_different(L).
        size(N) :- between(1, 4, N), fits(N).
        :- table either/0.
        either :- freeze(X, fail), X in 1..2.
        either.",
    );
    for goal in [
        "\\+ fits(2), \\+ \\+ fits(3)",
        "G = (\\+ fits(2)), call(G)",
        "findall(N, size(N), [3, 4]), setof(N, size(N), [3, 4])",
        "aggregate_all(count, size(_), 2), aggregate_all(min(N), size(N), 3)",
        "aggregate_all(r(count, sum(N)), size(N), r(2, 7))",
        "forall(size(N), N > 2), \\+ forall(true, fits(2))",
        // What a copy keeps, and what bears on the caller's variables, is left to be labeled.
        "findall(L, ( L = [_, _, _], L ins 1..2, all_different(L) ), [_])",
        "[X, Y] ins 1..2, \\+ \\+ ( Z in 1..2, all_different([X, Y, Z]) )",
    ] {
        assert_eq!(answers(&program, goal).len(), 1, "{goal}");
    }
    assert_eq!(
        program.query("either").unwrap().filter(|it| it.as_ref().unwrap().text() == "either").count(),
        1
    );
}

#[test]
fn the_search_for_values_heeds_dif() {
    let program = load(
        ":- table (apart/1, pair/1, cheapest(min)).
        apart(N) :- [A, B, C] ins 1..N, dif(A, B), dif(B, C), dif(A, C).
        pair(Last) :- [X, Y] ins 1..2, X #= Y, dif(X-Y, 1-1), dif(f(X, Y), f(2, Last)), dif(X-_, 2-a).
        cheapest(N) :- between(1, 4, N), apart(N).",
    );
    for goal in ["apart(3)", "tnot(apart(2))", "pair(1)", "pair(a)", "tnot(pair(2))", "cheapest(3)"] {
        assert_eq!(answers(&program, goal).len(), 1, "{goal}");
        assert_eq!(crate::pending(&program, goal), [""; 0], "{goal}");
    }
}

#[test]
fn a_solution_that_was_committed_to_is_not_dropped() {
    let program = load(
        "fits(N) :- L = [_, _, _], L ins 1..N, all_different(L).
        size(N) :- between(2, 4, N), fits(N).
        first(N) :- size(N), !.
        narrowed :- L = [_, _, _], L ins 1..3, member(N, [2, 3]), L ins 1..N, all_different(L), !.
        :- table (some/0, small/1).
        some :- first(_).
        small(X) :- [X, Y, Z] ins 1..2, all_different([X, Y, Z]).",
    );
    for goal in [
        "first(_)",
        "narrowed",
        "( size(_) -> true )",
        "( fits(2) *-> member(_, [1, 2]) ; true )",
        "limit(1, size(_))",
        "distinct(x, size(_))",
    ] {
        assert_eq!(answers(&program, &format!("\\+ {goal}")), [""; 0], "{goal}");
    }
    assert_eq!(crate::pending(&program, "tnot(some)"), ["undefined"]);
    for goal in [
        "\\+ ( first(_), fail ; fits(2) )",
        "\\+ ( once(( member(X, [1, 2]), Y #> X )), Y = 5, fits(2) )",
        "\\+ ( catch(fits(2), _, true), once(member(_, [1, 2])) )",
        "findnsols(5, N, size(N), [3, 4])",
        "tnot(small(_))",
    ] {
        assert_eq!(answers(&program, goal).len(), 1, "{goal}");
    }
}

/// Binds the variables of two long terms at random, and compares what waits with tests that begin afresh.
const RANDOM_BINDINGS: &str = "
    long(Items, Term) :- length(Items, 4), numlist(1, 40, Start), append(Start, Items, Term).
    value(Variables, Value) :-
        random_member(Other, Variables), freeze(Frozen, true),
        random_member(Value, [1, 1, 1, 1, 2, Other, Other, Frozen, f(_, _), f(Other, 1), f(1, 1)]).
    holds(Test, Flag) :- ( call(Test) -> Flag == yes ; var(Flag) ).
    trial :-
        long(_, A), long([X|_], B), dif(A, B), when(?=(A, B), Decided = yes),
        when(( nonvar(X), ground(A) ), Known = yes), bind(12, A, B, X, Decided, Known).
    bind(Count, A, B, X, Decided, Known) :-
        holds(?=(A, B), Decided), holds(( nonvar(X), ground(A) ), Known),
        copy_term(A-B, _, Goals), ( memberchk(dif(_, _), Goals) -> var(Decided) ; Decided == yes ),
        term_variables(A-B, Variables),
        (   ( Count =:= 0 ; Variables == [] ) -> true
        ;   random_member(Variable, Variables), value(Variables, Value), Left is Count - 1,
            copy_term_nat(t(A, B, Variable, Value), t(PlainA, PlainB, Plain, PlainValue)),
            (   \\+ unify_with_occurs_check(Plain, PlainValue) -> true
            ;   Plain = PlainValue, PlainA == PlainB -> Variable \\= Value
            ;   Variable = Value
            ),
            bind(Left, A, B, X, Decided, Known)
        ).";

#[test]
fn goals_that_keep_their_place_wake_when_their_conditions_hold() {
    let goal = "between(1, 600, Seed), set_random(seed(Seed)), \\+ trial";
    assert_eq!(answers(&load(RANDOM_BINDINGS), goal), [""; 0]);
}

#[test]
fn a_long_difference_is_shown_whole_and_as_new_as_its_last_binding() {
    let program = load(
        "t :- length(A, 50), length(B, 50), A = [X, Y|_], dif(A, B), freeze(X, true), Y = 1,
            frozen(X, (First, Second)), First = freeze(_, _), Second == dif(A, B),
            copy_term(A-B, C-D), C \\= D.",
    );
    assert_eq!(answers(&program, "t"), ["t"]);
}

#[test]
fn a_long_difference_is_decided_before_later_goals_run() {
    let program = load(
        "long(Items, Term) :- numlist(1, 40, Start), append(Start, Items, Term).
        apart(Left, Right) :- long(Left, A), long(Right, B), dif(A, B).
        at_once :- apart([X, Y], [1, 2]), freeze(X, throw(late)), [X, Y] \\= [1, 2].
        nested :- freeze(X, ( Z = 3, throw(late) )), apart([X, Y, Z], [1, 2, 3]), \\+ [X, Y] = [1, 2].
        differing :- long([X, Y], A), long([1, 2], B), when(?=(A, B), First = decided),
            freeze(X, First == decided), [X, Y] = [1, 3].",
    );
    for goal in ["at_once", "nested", "differing"] {
        assert_eq!(answers(&program, goal), [goal]);
    }
}
