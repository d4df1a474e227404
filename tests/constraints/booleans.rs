//! `library(clpb)`: its behaviour, and random formulas against their truth tables.

use hornbook::{Error, Program};

use crate::common::{limited, load};

const PROGRAM: &str = r"
    :- use_module(library(clpb)).
    :- use_module(library(clpfd)).

    % The independent sets of a square grid.
    grid(Side, Bits, *(Edges)) :-
        length(Rows, Side), maplist({Side}/[Row]>>length(Row, Side), Rows), append(Rows, Bits),
        transpose(Rows, Columns), append(Rows, Columns, Lines), foldl(apart, Lines, Edges, []).
    apart([_], Edges, Edges).
    apart([A, B|Rest], [~A + ~B|Edges], Tail) :- apart([B|Rest], Edges, Tail).

    % With all of one list before the other, this needs 2^Count nodes.
    spread(Count, +([1|Xs]) * *(Same)) :- length(Xs, Count), maplist([X, X =:= _]>>true, Xs, Same).

    formula(0, Vs, F) :- !, ( maybe(0.9) -> random_member(F, Vs) ; random_between(0, 1, F) ).
    formula(Depth, Vs, F) :-
        Below is Depth - 1, length(Parts, 3), maplist(formula(Below, Vs), Parts), Parts = [A, B, _],
        formula(Below, [V, V|Vs], Body), random_between(0, 3, N), random_between(0, 3, M),
        random_member(F, [A, ~A, A + B, A + B, A * B, A # B, A =:= B, A =\= B, A =< B, A >= B, A < B, A > B,
                          V^Body, +(Parts), *(Parts), card([N], Parts), card([N-M, 0], Parts)]).

    value(Env, F, T) :- var(F), !, once(( member(V-T0, Env), V == F )), T = T0.
    value(_, F, T) :- integer(F), !, T = F.
    value(Env, V^F, T) :- !, value([V-0|Env], F, A), value([V-1|Env], F, B), T is max(A, B).
    value(Env, ~F, T) :- !, value(Env, F, A), T is 1 - A.
    value(Env, +(Fs), T) :- !, maplist(value(Env), Fs, Ts), max_list(Ts, T).
    value(Env, *(Fs), T) :- !, maplist(value(Env), Fs, Ts), min_list(Ts, T).
    value(Env, card(Ns, Fs), T) :- !, maplist(value(Env), Fs, Ts), sum_list(Ts, S),
        ( member(N, Ns), ( N == S ; N = L-H, between(L, H, S) ) -> T = 1 ; T = 0 ).
    value(Env, F, T) :- F =.. [Op, L, R], value(Env, L, A), value(Env, R, B),
        ( Op = (+) -> T is A \/ B ; Op = (*) -> T is A /\ B ; Op = (#) -> T is A xor B
        ; call(Op, A, B) -> T = 1 ; T = 0 ).

    rows(Vs, F, Rows) :-
        findall(Row, ( same_length(Vs, Row), maplist(between(0, 1), Row),
                       pairs_keys_values(Env, Vs, Row), value(Env, F, 1) ), Rows).
    sum(Weights, Row, Sum) :- foldl([W, B, S0, S]>>(S is S0 + W * B), Weights, Row, 0, Sum).

    agrees(Seed) :-
        set_random(seed(Seed)), length(Vs, 5), maplist(formula(2, Vs), [F, G, H]),
        random_member(X, Vs), random_member(Y, [0, 1|Vs]),
        Store = F * G * (X =:= Y), rows(Vs, Store, Rows), rows(Vs, Store * H, Narrower),
        findall(Vs, ( sat(F), sat(G), X = Y, labeling(Vs) ), Found), msort(Found, Rows),
        % A quantified variable is counted too.
        term_variables(Vs-H, All), length(All, Size), length(Narrower, Met), Count is Met << (Size - 5),
        Weights = [3, -2, 0, 1, 1],
        (   Rows == [] -> \+ sat(Store)
        ;   sat(F), sat(G), sat_count(+([1|Vs]) * H * (X =:= Y), Count),
            ( Narrower == [] -> Truth = 0 ; Narrower == Rows -> Truth = 1 ; Truth = open ),
            sat(X =:= Y), ( taut(H, T) -> T == Truth ; Truth == open ),
            % What all solutions agree on is bound, and nothing else.
            transpose(Rows, Columns), pairs_keys_values(Pairs, Vs, Columns),
            forall(member(V-C, Pairs), ( sort(C, [Only]) -> V == Only ; var(V) )),
            forall(( member(V-C, Pairs), member(W-D, Pairs), C == D ), V == W),
            maplist(sum(Weights), Rows, Sums), max_list(Sums, Max),
            include({Weights, Max}/[Row]>>( sum(Weights, Row, S), S =:= Max ), Rows, Best),
            findall(Vs, weighted_maximum(Weights, Vs, Max), Optimal), msort(Optimal, Best),
            random_labeling(Seed, Vs), memberchk(Vs, Rows)
        ).
";

fn values(program: &Program, goal: &str) -> Vec<String> {
    let answers =
        program.query(goal).unwrap().map(|answer| answer.unwrap_or_else(|error| panic!("{goal}: {error}")));
    answers.map(|answer| answer.get("R").unwrap().to_string()).collect()
}

#[test]
fn random_formulas_agree_with_their_truth_tables() {
    assert_eq!(values(&load(PROGRAM), "between(1, 300, R), \\+ agrees(R)"), [""; 0]);
}

#[test]
fn each_goal_has_its_answers() {
    let program = load(PROGRAM);
    for (goal, expected) in [
        ("sat(A =:= ~A + B), R = A-B", "1-1"),
        ("sat(X + Y), labeling([Y, X]), R = X-Y", "0-1 1-0 1-1"),
        ("sat(X # Y), X = 1, R = Y", "0"),
        ("sat(X + R), X = R", "1"),
        ("sat(X + Y), sat(Z # R), [X, Y] = [0, Z]", "0"),
        ("sat(X + R), X = Y * ~Y", "1"),
        ("sat(X # Y), X = Y, R = no", ""),
        ("sat(X =< Y), sat(Y =< Z), taut(X =< Z, R)", "1"),
        ("sat(R =:= a)", "a"),
        ("member(F, [a, a + ~a, X # a, X * a]), sat(F), X = 0, R = F", "a+ ~a"),
        ("taut(a, R) ; taut(a + ~a, R) ; taut(_ =:= a, R)", "0 1"),
        ("sat_count(a + _, R) ; sat_count(X^(X + _), R) ; sat_count(+([]), R)", "1 4 0"),
        ("length(L, 100), sat_count(+(L), R)", "1267650600228229401496703205375"),
        ("sat(X # Y), copy_term(X-Y, 1-R), var(X)", "0"),
        ("findall(X-Y, sat(X # Y), [0-R])", "1"),
        ("sat(X # Y), X + 2 * Y #= 2, [X, Y] ins 0..1, labeling([ff], [X]), R = X-Y", "0-1"),
        ("freeze(Y, R = woken), sat(X # Y), X = 0", "woken"),
        ("grid(7, _, F), sat_count(F, R)", "1280128950"),
        (
            "grid(5, Bits, F), sat(F), maplist([_, 1]>>true, Bits, Ones), weighted_maximum(Ones, Bits, R)",
            "13",
        ),
        ("spread(16, F), sat_count(F, R)", "65536"),
        ("catch(sat(2 + _), error(R, _), true)", "domain_error(clpb_expr, 2)"),
        ("catch(( sat(X + ~X), X = f(1) ), error(R, _), true)", "domain_error(clpb_expr, f(1))"),
        ("catch(labeling([a]), error(R, _), true)", "domain_error(clpb_variable, a)"),
        ("catch(sat(+(_)), error(R, _), true)", "instantiation_error"),
        ("catch(( X = ~X, sat(X) ), error(type_error(R, _), _), true)", "acyclic_term"),
    ] {
        assert_eq!(values(&program, goal).join(" "), expected, "{goal}");
    }
}

#[test]
fn an_answer_shows_the_constraints_that_are_left() {
    let program = load(PROGRAM);
    for (goal, expected) in [
        ("sat(X + Y), sat(Y =< Z)", "sat(A+B), sat(B=<C)"),
        ("sat(X + Y), sat(Y # Z), X = 0", ""),
        ("sat(X^(X * (Y + Z))), X = 0", "sat(A+B)"),
    ] {
        let answer = program.solve_once(goal).unwrap().unwrap();
        let pending: Vec<_> = answer.pending().map(|goal| goal.to_string()).collect();
        assert_eq!(pending.join(", "), expected, "{goal}");
    }
}

#[test]
fn a_diagram_that_explodes_meets_the_memory_limit() {
    let request = limited(|limits| limits.memory_mb = 16).goal("spread(60, F), sat(F)");
    assert!(matches!(load(PROGRAM).count(request), Err(Error::Limit { .. })));
}
