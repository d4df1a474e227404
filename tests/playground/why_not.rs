use hornbook::playground::{NodeKind, Playground, RunRequest, ViewChoice, WhyNotView, Workspace};
use hornbook::{Limits, Outcome};

use crate::common::load;
use crate::replay::CONSTRAINED;
use crate::{ask, example, prolog, rules, settled, squares};

fn explain(workspace: &Workspace, goal: &str) -> WhyNotView {
    finish(&ask(workspace, goal))
}

fn finish(request: &RunRequest) -> WhyNotView {
    let mut inquiry = Playground::default().why_not(request, ViewChoice::default()).unwrap();
    settled(|| inquiry.advance())
}

/// The goal fails, and its explanation has these pieces in this order.
#[track_caller]
fn says(workspace: &Workspace, goal: &str, pieces: &[&str]) -> WhyNotView {
    let found = explain(workspace, goal);
    assert_eq!(found.outcome, Outcome::Fails, "{}", found.text);
    let mut rest = found.text.split_once("\n\n").unwrap().1;
    for piece in pieces {
        rest = rest.split_once(piece).unwrap_or_else(|| panic!("no {piece:?} in\n{}", found.text)).1;
    }
    found
}

fn offenders(found: &WhyNotView) -> Vec<(i64, i64)> {
    let picture = found.picture.as_ref().unwrap();
    squares(picture)
        .into_iter()
        .zip(&picture.marks)
        .filter(|(_, mark)| mark.offending)
        .map(|it| it.0)
        .collect()
}

#[test]
fn every_clause_is_accounted_for() {
    let program = prolog(
        "age(cy, 15).\nvotes(P) :- age(P, A), A >= 18.\nvotes(P) :- freed(P).\nvotes(bot(_)).\nfreed(di).",
    );
    let expected = "\
`votes(cy)` has no answer. The furthest attempt stops at `15 >= 18`, which is false.

votes(cy) fails.
  The rule on line 2 does not apply:  [program:2]
    age(cy, 15) is a fact.  [program:1]
    15 >= 18 is false.  [program:2]
  The rule on line 3 does not apply:  [program:3]
    freed(cy) is not among the facts.  [program:3]
  votes(bot(_)) (the fact on line 4) does not match in argument 1.  [program:4]

This is an explanation, not a checked proof.
";
    assert_eq!(explain(&program, "votes(cy)").text, expected);
}

#[test]
fn a_bad_placement_names_the_test_and_marks_both_queens() {
    let program = example("queens.py");
    let found = says(&program, "queens(4, [1, 2, 3, 4])", &["ne(2, add(1, 1)) is false: both sides are 2"]);
    assert_eq!(offenders(&found), [(1, 1), (2, 2)]);
    let place = found.nodes.iter().find(|node| node.kind == NodeKind::Test).unwrap().place.as_ref().unwrap();
    assert_eq!(&program.program[place.from as usize..place.to as usize], "ne(Queen, add(Rival, Gap))");
    assert_eq!(
        offenders(&explain(&example("permutation-queens.pl"), "queens(5, [1, 3, 5, 4, 2])")),
        [(1, 1), (4, 4)]
    );
}

#[test]
fn of_many_attempts_the_furthest_is_shown() {
    let found = says(
        &example("queens.py"),
        "queens(3, B)",
        &["the furthest of 3 attempts", "fill([2], [3, 1], Below)"],
    );
    assert_eq!(squares(found.picture.as_ref().unwrap()), [(1, 1), (2, 3), (3, 2)]);
    assert_eq!(offenders(&found), [(2, 3), (3, 2)]);
}

#[test]
fn a_constraint_that_rejects_is_named() {
    let program = prolog(CONSTRAINED);
    let found = says(
        &program,
        "queens(8, [], [1, 5, 8, 6, 3, 7, 2, 5])",
        &["all_distinct([1, 5, 8, 6, 3, 7, 2, 5]) cannot hold: 5 occurs twice"],
    );
    assert_eq!(offenders(&found), [(2, 5), (8, 5)]);
    says(
        &prolog(":- use_module(library(clpfd)).\np(X) :- X in 1..3, X #> 5."),
        "p(_)",
        &["X#>5 leaves some variable with no value, given X in 1..3"],
    );
}

#[test]
fn a_failed_labeling_shows_its_deepest_dead_end() {
    let program = prolog(
        ":- use_module(library(clpfd)).\np(L) :- L = [A, B, C], L ins 1..2, A #\\= B, B #\\= C, A #\\= C, label(L).",
    );
    says(
        &program,
        "p(L)",
        &["finds no values", "choice 1, L[1] = 1", "1#\\=1 then cannot hold.  [program:2]"],
    );
}

#[test]
fn a_negation_comes_with_the_proof_of_its_goal() {
    let pieces = [
        "barred('otto') holds, but must not",
        "barred('otto') holds by the rule",
        "fine('otto', 14) is a fact",
        "gt(14, 10) holds",
    ];
    says(&example("lending-library.py"), "may_borrow('otto')", &pieces);
    says(&prolog("q(7).\np :- \\+ q(_)."), "p", &["q(_) holds, but must not", "q(7) is a fact"]);
}

#[test]
fn the_nearest_facts_come_first() {
    let facts: String = (0..200).map(|number| format!("town(t{number}, {number}).\n")).collect();
    let found = says(
        &prolog(&format!("{facts}town(lisbon, 5000).")),
        "town(lisbn, 5000)",
        &["is not among the facts"],
    );
    assert_eq!(found.nodes[1].goal, "town(lisbon, 5000)");
    says(
        &prolog(":- dynamic seen/2.\np :- assertz(seen(a, 1)), seen(a, 2)."),
        "p",
        &["seen(a, 2) is not among", "seen(a, 1) is a fact, but differs in argument 2"],
    );
    says(&rules("fact(parent('a'))\nimplied_by(p, parnet('a'))"), "p", &["did you mean parent/1?"]);
}

#[test]
fn recursive_forward_rules_and_tables_are_read_backwards_once() {
    says(
        &example("family.py"),
        "ancestor('bruno', 'emil')",
        &["parent('bruno', 'emil') is not among", "ancestor('dora', 'emil') fails"],
    );
    says(&example("ferries.pl"), "reachable(skerry, harbour)", &["ferry(", "harbour) is not among"]);
    let edges = "for i in range(12):\n  for j in range(12):\n    fact(edge(i, j))\n";
    let clique = rules(&format!(
        "{edges}implies(edge(X, Y), path(X, Y))\nimplies([edge(X, Y), path(Y, Z)], path(X, Z))"
    ));
    assert!(!says(&clique, "path(0, 99)", &["edge(0, 99) is not among"]).summary.contains("cut off"));
    says(&example("witnesses.py"), "commands('noor', 'heron')", &["gives other values"]);
}

#[test]
fn controls_are_followed() {
    let program = prolog(
        "sign(X, plus) :- X > 0, !, X < 10.\nsign(_, _).
         pick(X) :- ( X = 1 ; X = 2 ).
         size(X, S) :- ( X > 5 -> S = big ; S = small ).
         small(X) :- X < 3.
         guarded :- catch(throw(oops), oops, 1 > 2).
         ab --> [a], b.\nb --> [b].",
    );
    says(
        &program,
        "sign(50, plus)",
        &["50 < 10 is false", "The fact on line 2 is not tried: the rule on line 1 cuts it off"],
    );
    says(
        &program,
        "pick(3)",
        &["One branch of the rule on line 3", "3=1 is false", "One branch", "3=2 is false"],
    );
    says(&program, "size(1, big)", &["1 > 5 is false", "big=small is false"]);
    says(&program, "maplist(small, [1, 2, 7])", &["small(7) fails", "7 < 3 is false"]);
    says(&program, "forall(member(X, [1, 8]), small(X))", &["8 < 3 is false"]);
    says(&program, "G = small(4), once(call(G))", &["4 < 3 is false"]);
    says(&program, "maplist([X]>>small(X), [1, 6])", &["6 < 3 is false"]);
    says(&program, "setof(X, Y^(member(X-Y, [9-a]), small(X)), _)", &["9 < 3 is false"]);
    says(&program, "dif(S, plus), sign(1, S), S == plus", &["S == plus"]);
    says(&program, "guarded", &["fails after catching oops", "1 > 2 is false"]);
    says(&program, "phrase(ab, [a, c])", &["b([c], "]);
    says(&program, "assertz((late(X) :- small(X))), late(5)", &["5 < 3 is false"]);
}

#[test]
fn a_cut_is_shown_where_it_drops_choices() {
    let program = prolog("p(X) :- member(X, [1, 2]), !, X > 1.");
    says(&program, "p(X)", &["member(1, [1, 2]) holds", "The cut (!) commits", "1 > 1 is false"]);
    says(
        &program,
        "( member(X, [1, 2]) -> X > 1 ; true )",
        &["holds", "Only this first way", "1 > 1 is false"],
    );
    assert!(!says(&program, "( 1 < 2 -> 1 > 1 ; true )", &[]).text.contains("Only this first way"));
}

#[test]
fn a_variable_that_a_head_repeats_is_named_with_both_values() {
    says(&prolog("join([], L, L)."), "join([], [b], [c])", &["argument 3: L cannot be both [b] and [c]."]);
    says(&rules("fact(same(T, T))"), "same(X, f(X))", &["T cannot be both X and f(X)."]);
}

#[test]
fn a_unification_says_what_stands_in_its_way() {
    let program = prolog("");
    says(&program, "dif(X, Y), X = a, Y = a", &["X=a holds", "Y=a is refused by a waiting goal"]);
    says(&program, "freeze(X, X > 3), X = 1", &["X=1 is refused by a waiting goal"]);
    says(&program, "X = 1 + 2, X = 3", &["1+2=3 is false: the values are equal"]);
    says(&rules(""), "unify(X, f(X))", &["no term can contain itself"]);
}

#[test]
fn a_library_goal_with_the_wrong_result_shows_the_right_one() {
    let program = prolog("a(1). a(2).");
    says(&program, "length([a, b], 3)", &["is false: the result is 2"]);
    says(&program, "findall(X, a(X), [1])", &["is false: the result is [1, 2]"]);
    says(&program, "aggregate_all(count, a(_), 5)", &["is false: the result is 2"]);
    assert!(!says(&program, "length([a|_], 0)", &[]).text.contains("the result is"));
}

#[test]
fn a_dynamic_rule_keeps_its_line() {
    let program = prolog(":- dynamic big/1.\nbig(X) :-\n  X > 5.\nbig(X) :- X < -5.");
    says(
        &program,
        "big(1)",
        &[
            "The rule on line 2 does not apply:  [program:2]",
            "1 > 5 is false.  [program:3]",
            "The rule on line 4",
        ],
    );
}

#[test]
fn only_the_nearest_facts_are_listed_with_every_argument_that_differs() {
    let program = prolog("edge(a, b, 1). edge(c, d, 2).");
    assert_eq!(says(&program, "edge(a, x, 9)", &["differs in arguments 2 and 3."]).nodes.len(), 2);
}

#[test]
fn the_summary_prefers_a_missing_fact_to_a_circle() {
    let program = rules(
        "fact(edge(1, 2), edge(2, 1))\nimplies(edge(X, Y), path(X, Y))\nimplies([path(X, Y), path(Y, Z)], path(X, Z))",
    );
    assert!(explain(&program, "path(1, 3)").summary.ends_with("which is not among the facts."));
}

#[test]
fn a_goal_that_calls_itself_unchanged_is_named() {
    let summary = |program| {
        let mut request = ask(&prolog(program), "up(a, b)");
        request.limits.inferences = Some(200_000);
        finish(&request).summary
    };
    assert!(summary("up(X, Y) :- up(X, Z), up(Z, Y).").contains("`up(a, Z)` calls itself"));
    assert!(!summary("up(X, Y) :- up(s(X), Y).").contains("calls itself"));
}

#[test]
fn a_long_recursion_is_abridged() {
    let program = prolog("down(0) :- 1 > 2.\ndown(N) :- N > 0, M is N - 1, down(M).");
    let found = says(&program, "down(5000)", &["calls further down", "1 > 2 is false"]);
    assert!(found.nodes.len() < 100);
}

#[test]
fn long_shared_and_cyclic_terms_are_explained_in_outline() {
    let program = prolog(
        "walk([]) :- 1 > 2.\nwalk([_|T]) :- walk(T).
         twins(0, a) :- !.\ntwins(N, f(T, T)) :- M is N - 1, twins(M, T).
         leaf(a).
         long :- numlist(1, 1000, L), once(walk(L)).
         wide :- numlist(1, 100000, L), length(L, 3).
         shared :- twins(100, T), leaf(T).
         cyclic :- T = f(T), call(leaf, T).",
    );
    says(&program, "long", &["calls further down", "1 > 2 is false"]);
    says(&program, "wide", &["length([1, 2, 3, "]);
    says(&program, "shared", &["leaf(f(f(", "is not among the facts"]);
    says(&program, "cyclic", &["leaf(f(f(", "is not among the facts"]);
}

#[test]
fn a_fact_that_only_a_constraint_rules_out_is_named() {
    says(
        &prolog("one(1).\np(X) :- dif(X, 1), one(X)."),
        "p(X)",
        &["one(1) (the fact on line 1) does not match the constraints"],
    );
}

#[test]
fn an_endless_search_says_where_it_was_cut_off() {
    for (program, place) in
        [("p :- q(0).\nq(N) :- q(s(N)).", "in `q(s("), ("p :- between(1, inf, X), X < 0.", "10,000 calls")]
    {
        let mut request = ask(&prolog(program), "p");
        request.limits.inferences = Some(200_000);
        let found = finish(&request);
        assert_eq!(found.outcome, Outcome::CutOff);
        assert!(found.summary.contains(place) && found.nodes.len() < 100, "{}", found.text);
    }
}

#[test]
fn giving_up_early_still_gives_an_explanation() {
    let mut search = load("p :- p.").start_why_not("p", Limits::default()).unwrap();
    assert!(search.advance(1).is_none());
    assert_eq!(search.give_up().outcome, Outcome::CutOff);
}

#[test]
fn a_goal_that_holds_or_raises_an_error_says_so() {
    let found = explain(&example("queens.py"), "queens(4, B)");
    assert_eq!(found.outcome, Outcome::Holds);
    assert_eq!(found.summary, "The first answer of `queens(4, B)` is `queens(4, [2, 4, 1, 3])`.");
    let found = explain(&prolog("\np :- _ is 1 / 0."), "p");
    assert_eq!((found.outcome, found.nodes[0].place.as_ref().unwrap().line), (Outcome::Error, 2));
}

fn saved(program: &str, goal: &str) -> String {
    let mut inquiry =
        Playground::default().why_not(&ask(&prolog(program), goal), ViewChoice::default()).unwrap();
    settled(|| inquiry.save())
}

#[test]
fn a_saved_reason_says_what_was_checked() {
    let program =
        "p(1).\np(2).\nq(X) :- p(X), \\+ p(3).\n:- dynamic d/1.\nr :- assertz(d(1)), d(1).\ns :- r, d(2).";
    for (goal, result, verdict) in [
        ("q(X)", "Yes", "<strong>Checked.</strong>"),
        ("q(3)", "No", "<strong>Checked: there is no answer."),
        ("r", "Yes", "<strong>Checked in part."),
        ("s", "No", "<strong>Not checked."),
        ("X is 1 / 0", "Error", "<strong>Not checked."),
    ] {
        let html = saved(program, goal);
        assert!(html.contains(&format!("<h1>{result}:")) && html.contains(verdict), "{html}");
    }
}

#[test]
fn in_a_saved_reason_the_programs_text_stays_text() {
    let html = saved("% </span><script>x</script>\np(X) :- X \\== a.", "p('</title><img src=x>&')");
    assert!(!html.contains("<script") && !html.contains("<img"), "{html}");
    assert!(html.contains("&lt;/title&gt;&lt;img src=x&gt;&amp;"));
}
