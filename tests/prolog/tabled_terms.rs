//! What tables keep: terms of every shape and size, told apart exactly up to the names of their variables.

use hornbook::{Limits, Progress, Request};

use crate::{answers, load};

/// `term(Seed, Term)` makes a new term each time, with no part shared. Few seeds differ by much.
const TERMS: &str = r#"
    term(Seed, Term) :- Depth is Seed mod 4, term(Depth, Seed, _, [_, _, _], Term).
    term(Depth, S0, S, Vars, Term) :-
        S1 is (S0 * 1103515245 + 12345) mod 2147483648, Pick is S1 >> 16,
        (   Depth =:= 0
        ->  S = S1, I is Pick mod 14, Big is 2 ** 70, atom_concat(made, late, Made),
            append([0, 64, -1, a, [], 0.0, -0.0, 1.5, "a", Big, Made], Vars, Leaves), nth0(I, Leaves, Term)
        ;   Below is Depth - 1, Kind is Pick mod 4, Size is Pick >> 2 mod 3 + 1, length(Parts, Size),
            foldl(part(Below, Vars), Parts, S1, S), shape(Kind, Parts, Term)
        ).
    part(Depth, Vars, Term, S0, S) :- term(Depth, S0, S, Vars, Term).
    shape(0, Parts, Term) :- Term =.. [f|Parts].
    shape(1, Parts, Parts).
    shape(2, Parts, Term) :- numlist(1, 9, Tail), append(Parts, Tail, Term).
    shape(3, [Tail|_], Term) :- numlist(1, 20, Front), append(Front, Tail, Term).
    terms(Terms) :- findall(T, (between(1, 600, I), Seed is I mod 450, term(Seed, T)), Terms).
    firsts([], []).
    firsts([T|Ts], [T|Firsts]) :- exclude(=@=(T), Ts, Others), firsts(Others, Firsts).
"#;

fn holds(text: &str, goal: &str) {
    assert_eq!(answers(&load(text), goal).len(), 1, "{goal}");
}

fn within(goal: &str, megabytes: u64) -> Request {
    let mut limits = Limits::default();
    limits.memory_mb = megabytes;
    Request::new().goal(goal).limits(limits)
}

#[test]
fn answers_calls_and_sets_are_told_apart_as_variants() {
    let text = format!(
        "{TERMS} :- table given/1, asked/1, waited/1.
        given(T) :- terms(Ts), member(T, Ts).
        asked(_) :- flag(calls, N, N + 1).
        waited(T) :- terms(Ts), member(T, Ts), waited(Start), Start == start.
        waited(start).
        t :- terms(Ts), firsts(Ts, Firsts), length(Firsts, Count), Count > 200, Count < 450,
            findall(T, given(T), Given), Given =@= Firsts,
            findall(T, waited(T), [start|Waited]), Waited =@= Firsts,
            findall(T, distinct(T, member(T, Ts)), Distinct), Distinct =@= Firsts,
            maplist(asked, Ts), flag(calls, Count, Count)."
    );
    holds(&text, "t");
}

#[test]
fn neighbouring_constants_are_different_answers() {
    holds(
        ":- table p/2.
        p(X, Y) :- between(1, 2, _), member(X, [0, 64, a]), between(-200, 200, I), ( Y = I ; atom_concat(n, I, Y) ).",
        "aggregate_all(count, p(_, _), 2406)",
    );
}

#[test]
fn shared_and_cyclic_terms_go_through_a_table() {
    let text = ":- table same/2, tower/2. same(X, X).
        doubled(0, Leaf, Leaf) :- !.
        doubled(N, Leaf, f(T, T)) :- M is N - 1, doubled(M, Leaf, T).
        tower(Leaf, T) :- doubled(200, Leaf, T).
        shared(Leaf) :- doubled(200, Leaf, T), same(T, U), T == U, tower(Leaf, V), T == V.
        cyclic :- X = f(V, X), same(X, Y), X == Y, V = 1, L = [1, 2, 3|L], same(g(L), g(M)), L == M.";
    holds(text, "\\+ \\+ (shared(a), shared(_), cyclic)");
}

#[test]
fn a_term_is_not_taken_for_what_it_was_before_backtracking_or_a_change() {
    let sum = ":- table total/2. total(L, S) :- sum_list(L, S).";
    holds(
        sum,
        "numlist(1, 50, T), append(T, [X], L), findall(S, (member(X, [1, 2]), total(L, S)), [1276, 1277])",
    );
    holds(sum, "numlist(1, 50, L), total(L, 1275), L = [_, _|T], setarg(1, T, 0), total(L, 1272)");
    holds(sum, "numlist(1, 50, L), \\+ \\+ (setarg(1, L, 0), total(L, 1274)), total(L, 1275)");
}

#[test]
fn terms_keep_their_tables_when_the_collector_moves_them() {
    holds(
        ":- table rest/2. rest([_|T], T).
        step(I) :- K is I * I mod 101, Last is K + 60, numlist(K, Last, L), rest(L, T), rest(T, U), L = [_, _|V], U == V.
        t :- numlist(1, 20000, Is), maplist(step, Is).",
        "t",
    );
}

#[test]
fn a_change_to_an_answer_changes_nothing_else() {
    let grid = ":- table grid/1. grid([A, B]) :- numlist(1, 48, A), numlist(1, 48, B).";
    let goal = "grid([A, B]), grid([C, _]), A = [_, _|T], setarg(1, T, x), numlist(1, 48, L), B == L, C == L";
    holds(grid, goal);
    holds(&format!("{grid} t :- {goal}."), "t");
}

#[test]
fn a_change_to_an_answer_from_before_the_goal_changes_nothing_else() {
    let text = ":- table grid/1, tower/1.
        grid([A, B]) :- numlist(1, 48, A), numlist(1, 48, B).
        doubled(0, a) :- !.
        doubled(N, f(T, T)) :- M is N - 1, doubled(M, T).
        tower(T) :- doubled(200, T).
        :- grid(_), tower(_).";
    let goal =
        "grid(G), grid(H), G = [A, B], A = [_|T], setarg(1, T, x), numlist(1, 48, L), B == L, H == [L, L],
        \\+ \\+ (tower(Tower), Tower = f(_, _))";
    assert_eq!(load(text).count(within(goal, 16)).unwrap(), 1);
}

#[test]
fn terms_that_no_table_needs_are_freed_and_the_rest_are_kept() {
    let program = load(
        ":- dynamic size/1 as incremental. :- table kept/1, longest(max), waits/1. :- table latest/1 as incremental.
        row(I, [A|L]) :- atom_concat(row, I, A), J is I * 100, K is J + 99, numlist(J, K, L).
        kept(L) :- between(1, 3, I), row(I, L).
        latest(L) :- size(I), row(I, L).
        longest(I-L) :- between(1, 3000, I), row(I, L).
        churn :- forall(between(10, 3000, I), (retractall(size(_)), assertz(size(I)), latest(L), row(I, L))).
        waits(L) :- row(5, L), waits(Start), Start == start.
        waits(start) :- churn.
        t :- findall(L, (kept(L), abolish_all_tables, churn), Ls), maplist(row, [1, 2, 3], Ls),
            longest(_-Last), row(3000, Last), findall(W, waits(W), [start, Fifth]), row(5, Fifth).",
    );
    assert_eq!(program.count(within("t", 3)).unwrap(), 1);
}

#[test]
fn a_grammar_takes_linear_time_and_memory_over_a_long_list() {
    let program = load(
        ":- table sum//1, digit//1.
        sum(S) --> sum(A), [+], digit(B), { S is A + B }.
        sum(S) --> digit(S).
        digit(D) --> [D], { call_nth(integer(D), 1) }.
        tokens([0|Rest]) :- findall(T, (between(1, 10000, I), member(T, [+, I])), Rest).
        t :- tokens(L), aggregate_all(count, phrase(sum(_), L, _), 10001), phrase(sum(50005000), L).",
    );
    let mut query = program.query(within("t", 32)).unwrap();
    let mut slices = std::iter::repeat_with(|| query.advance(5000).unwrap()).take(1000);
    assert!(slices.any(|progress| matches!(progress, Progress::Answer(_))));
}
