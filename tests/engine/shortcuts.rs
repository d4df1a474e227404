//! What runs in place of the library's clauses, against those clauses and against plain definitions.

use hornbook::{Keep, Program, Progress};

use crate::common::random::Random;
use crate::{check, load};

const PLAIN: &str = "
    numbered(Term, Copy) :- copy_term(Term, Copy), numbervars(Copy, 0, _).
    plain_variant(A, B) :- numbered(A, C), numbered(B, C1), C == C1.
    plain_subsumes(A, B) :- \\+ \\+ ( term_variables(B, Vs), A = B, term_variables(Vs, Ws), Vs == Ws ).
    plain_singletons(T, Lone) :- term_variables(T, Vs), include(occurs_once(T), Vs, Lone).
    occurs_once(T, V) :- occurrences_of_var(V, T, 1).
    plain_hash(T, H) :- ( ground(T) -> format(codes(Cs), '~k', [T]), system:hashed(Cs, 0, M), H is M >> 7 ; true ).
    plain_order(O, A, B) :- append(Padding, [A], L), length(Padding, 40), !, append(Padding, [B], M), compare(O, L, M).
    alike(A, B) :- ( \\+ A -> \\+ B ; \\+ \\+ B ).";

fn term(random: &mut Random, depth: usize) -> String {
    match if depth == 0 { 0 } else { random.below(5) } {
        0 => random.pick(&["X", "Y", "Z", "a", "b", "1", "2", "1.0", "\"s\"", "[]"]).to_owned(),
        1 => format!("f({})", term(random, depth - 1)),
        2 => format!("[{}|{}]", term(random, depth - 1), term(random, depth - 1)),
        _ => format!("g({}, {})", term(random, depth - 1), term(random, depth - 1)),
    }
}

/// The first few answers or the error, and the inferences that they took.
fn run(program: &Program, goal: &str, keep: Keep) -> (Vec<String>, u64) {
    let (mut query, mut outcomes) = (program.start(goal, keep).unwrap(), Vec::new());
    while outcomes.len() < 4 {
        match query.advance(1000) {
            Ok(Progress::Answer(answer)) => outcomes.push(answer.text().to_owned()),
            Ok(Progress::Ended) => break,
            Ok(_) => {}
            Err(error) => {
                outcomes.push(error.to_string());
                break;
            }
        }
    }
    (outcomes, query.statistics().inferences)
}

#[track_caller]
fn check_with_and_without_log(program: &Program, goal: &str) {
    assert_eq!(run(program, goal, Keep::Answers), run(program, goal, Keep::Proofs), "{goal}");
}

#[test]
fn a_walk_gives_the_answers_and_inferences_of_its_clauses() {
    let (program, mut random) = (load(""), Random(3));
    for _ in 0..600 {
        let items: Vec<String> = (0..=random.below(6)).map(|_| term(&mut random, 2)).collect();
        let list = format!("[{}{}]", items.join(", "), random.pick(&["", "", "", "|T", "|end"]));
        let (item, index) = (term(&mut random, 2), random.below(8));
        let goal = random.pick(&[
            format!("nth0({index}, {list}, I)"),
            format!("memberchk({item}, {list})"),
            format!("subtract([{item}, a], {list}, R)"),
            format!("ord_memberchk({item}, {list})"),
            format!("max_member(M, {list})"),
            format!("min_member(M, {list})"),
            format!(
                "sort({list}, S), pairs_keys_values(P, S, S), list_to_assoc(P, A), get_assoc({item}, A, V)"
            ),
            format!(
                "sort({list}, S), pairs_keys_values(P, S, S), list_to_assoc(P, A), gen_assoc({item}, A, V)"
            ),
        ]);
        let setting = random.pick(&["true", "true", "dif(X, a)", "set_prolog_flag(occurs_check, error)"]);
        check_with_and_without_log(&program, &format!("{setting}, {goal}"));
    }
}

#[test]
fn a_walk_goes_on_from_one_slice_to_the_next() {
    let program = load("t(G) :- numlist(1, 9000, L), findall(X, member(X, L), M), append(L, M, Both), call(G, Both).
        at(N, X, L) :- nth1(N, L, X). has(X, L) :- memberchk(X, L). has_in_order(X, L) :- ord_memberchk(X, L).");
    for goal in ["at(17000, X)", "at(18001, X)", "has(8999)", "has(none)", "has_in_order(8999)"] {
        check_with_and_without_log(&program, &format!("t({goal})"));
    }
}

#[test]
fn a_known_key_is_sought_in_all_of_a_large_tree() {
    let text = "t(Key, Values) :- findall(k(X)-X, between(1, 5000, X), Pairs), list_to_assoc([k(_)-any|Pairs], Assoc),
        all(Key, Assoc, Values).
        all(Key, Assoc, Values) :- findall(Value, gen_assoc(Key, Assoc, Value), Values).
        last(Value) :- findall(X-X, between(1, 5000, X), Pairs), list_to_assoc(Pairs, Assoc), gen_assoc(5000, Assoc, Value).";
    check(text, "t(k(4000), V)", &["t(k(4000), [any, 4000])"]);
    check_with_and_without_log(&load(text), "last(V)");
}

#[test]
fn a_cyclic_list_has_items_at_any_position_and_no_length() {
    let text = "t(N, X) :- numlist(1, N, Front), append(Front, L, L), \\+ is_list([a|L]), nth1(10001, L, X).";
    for (length, item) in [(1, 1), (2, 1), (3, 2), (7000, 3001)] {
        check(text, &format!("t({length}, X)"), &[&format!("t({length}, {item})")]);
    }
}

#[test]
fn terms_are_compared_and_searched_as_plain_definitions_do() {
    let (program, mut random) = (load(PLAIN), Random(5));
    for _ in 0..600 {
        let left = term(&mut random, 3);
        let changed = left.replace(random.pick(&["X", "Y", "a"]), random.pick(&["Y", "W", "f(Z)", "b"]));
        let right = if random.below(3) == 0 { term(&mut random, 2) } else { changed };
        let goal = format!(
            "L = {left}, R = {right}, alike(L =@= R, plain_variant(L, R)),
            alike(subsumes_term(L, R), plain_subsumes(L, R)), compare(O, L, R), plain_order(O, L, R),
            term_singletons(L, S), plain_singletons(L, S1), S == S1, term_hash(R, H), plain_hash(R, H1), H =@= H1"
        );
        assert_eq!(program.count(&*goal).unwrap(), 1, "{goal}");
    }
}

#[test]
fn many_variables_and_cycles_are_matched() {
    let text = "many :- length(L, 30), length(M, 30), L-L =@= M-M, reverse(M, R), L-L \\=@= M-R, \\+ subsumes_term(L-L, M-R).
        cycles :- A = f(A, _), B = f(f(B, V), V), A =@= B, C = f(f(C, _), _), A \\=@= C, subsumes_term(C, A).";
    check(text, "many, cycles", &["many, cycles"]);
}

#[test]
fn a_goal_keeps_its_large_parts_and_its_variables_when_it_is_copied_hollow() {
    let text = "sorted(R) :- numlist(1, 50, L), findall(X-Y, order_by([desc(X)], ( member(X, L), X < 3, Y = f(_) )), R).
        once_each(R) :- numlist(1, 50, L), findall(X, distinct(( member(Y, [1, 1, 2]), nth1(Y, L, X) )), R).
        shared(V) :- numlist(1, 50, L), foreach(member(X, [2, 2]), nth1(X, L, V)).";
    check(text, "sorted(R)", &["sorted([2-f(A), 1-f(B)])"]);
    check(text, "once_each(R)", &["once_each([1, 2])"]);
    check(text, "shared(V)", &["shared(2)"]);
    for goal in
        ["order_by([desc(X)], ( member(X, L), X < 3 ))", "foreach(member(X, [2, 3]), memberchk(X, L))"]
    {
        let goal = format!("numlist(1, 50, L), {goal}");
        check_with_and_without_log(&load(""), &goal);
    }
}

#[test]
fn a_goal_that_changes_a_large_term_changes_its_own_copy() {
    let goal = "\\+ \\+ ( numlist(1, 50, L), foreach(true, setarg(1, L, new)), L = [1|_] )";
    assert_eq!(load("").count(goal).unwrap(), 1);
    let goal = "assertz(( change(T) :- setarg(1, T, new) )),
        \\+ \\+ ( numlist(1, 50, L), foreach(true, change(L)), L = [1|_] )";
    assert_eq!(load("").count(goal).unwrap(), 1);
    check(
        "change(L) :- setarg(1, L, new). t :- numlist(1, 50, L), foreach(true, change(L)), L = [1|_].",
        "t",
        &["t"],
    );
}

#[test]
fn data_is_written_as_it_is_under_a_bound_on_depth() {
    let program = load(
        "text(T, Options, A) :- format(atom(A), '~W', [T, Options]).
        same(T) :- forall(( member(Q, [true, false]), member(I, [true, false]), O = [quoted(Q), ignore_ops(I), numbervars(Q)] ),
            ( text(T, O, A), text(T, [max_depth(1000)|O], A) )).",
    );
    let leaves = [
        "''",
        "'A b'",
        "-1",
        "- 1",
        "(-)",
        "(dynamic)",
        "-2.5",
        "{a}",
        "'$VAR'(1)",
        "-(-(1))",
        "(a:b)",
        "'x y'(1,2,3)",
    ];
    let mut random = Random(7);
    for _ in 0..400 {
        let [x, y, z] = [(); 3].map(|()| random.pick(&leaves));
        let shape = term(&mut random, 4);
        let goal = format!("X = {x}, Y = {y}, Z = {z}, T = {shape}, same(T), same([T, T, f(T)|T])");
        assert_eq!(program.count(&*goal).unwrap(), 1, "{goal}");
    }
}

#[test]
fn a_cycle_far_down_a_term_is_cut_where_it_closes() {
    let text = "t(Item, End) :- length(Front, 100), maplist(=(Item), Front), append(Front, Back, L), Back = [x, y|Back],
        format(atom(A), '~w', [L]), sub_atom(A, _, 15, 0, End).";
    check(text, "t(a, E)", &["t(a, ',a,x,y|$cyclic]')"]);
    check(text, "t(a-b, E)", &["t(a-b, '-b,x,y|$cyclic]')"]);
}

#[test]
fn a_string_in_use_outlasts_the_reuse_of_others() {
    let text = "t(Kept) :- string_concat(a, 1, First), nb_setval(kept, First), findall(S, number_string(2, S), [Second]),
        forall(between(1, 30000, I), ( string_concat(x, I, S), atom_concat(x, I, A), atom_string(A, S) )),
        nb_getval(kept, Copy), Kept = [First, Copy, Second].";
    check(text, "t(K)", &["t([\"a1\", \"a1\", \"2\"])"]);
}

#[test]
fn atoms_that_a_run_makes_compare_as_their_codes_do() {
    let text = "made(A) :- member(X, [q, qqqqqq, 'é']), member(Y, [1, 2, 3, 10, 'é', '']), member(Z, [v, vw]), atomic_list_concat([X, Y, Z], A).
        t :- forall(( made(A), made(B) ), ( atom_codes(A, C), atom_codes(B, D), compare(O, A, B), compare(O, C, D) )).";
    check(text, "t", &["t"]);
}

#[test]
fn skipping_stops_after_the_character_or_at_the_end() {
    let text = "t(Wanted, Line, Rest) :- open_string(\"a\\nbé\\nc\", S), skip(S, Wanted), line_count(S, Line), read_string(S, _, Rest).";
    check(text, "t(233, L, R)", &["t(233, 2, \"\\nc\")"]);
    check(text, "t(-1, L, R)", &["t(-1, 3, \"\")"]);
}

#[test]
fn the_top_of_a_large_or_cyclic_term_is_written() {
    let text = "top(T, A) :- format(atom(A), '~W', [T, [max_depth(4)]]).
        long(A) :- numlist(1, 9000, L), top(f(L), A). cyclic(A) :- T = f(T), top(T, A).";
    check(text, "long(A)", &["long('f([1,2|...])')"]);
    check(text, "cyclic(A)", &["cyclic('f($cyclic)')"]);
}
