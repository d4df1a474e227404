//! What the final values of a proof do not show: branches that failed, state, and how far a solver had got.

use hornbook::Request;
use kernel::check::Verdict;

use super::{honest, outcome, shown};
use crate::support::{Subject, prolog, rules};

fn model(program: &str) -> Subject {
    prolog(&format!(":- use_module(library(clpfd)).\n{program}"))
}

#[track_caller]
fn never_checked(subject: &Subject, document: &str) {
    for subject in [subject, &subject.complete()] {
        let report = subject.check(document);
        assert!(!report.claims.is_empty(), "{document}");
        assert_ne!(report.verdict(), Verdict::Checked, "{}", shown(subject, &report));
    }
}

/// The proof of a narrower goal is offered for the question, whose run does not give that answer.
#[track_caller]
fn is_no_answer(subject: &Subject, question: &str, narrower: &str) {
    let asked = subject.asked(question);
    never_checked(&asked, &subject.asked(narrower).prove());
    honest(&asked, &asked.complete().prove());
}

#[track_caller]
fn ends(subject: &Subject, expected: &str) {
    let report = honest(subject, &subject.complete().prove());
    assert_eq!(outcome(&report), expected, "{}", shown(subject, &report));
}

#[test]
fn a_cut_that_a_variable_stands_for() {
    is_no_answer(&prolog("run(G) :- G.\np(X) :- run((member(X, [1, 2]), !))."), "p(X)", "p(2)");
    let late =
        prolog("p(1). p(2).\na(X) :- G = !, once((p(X), G, X > 1)).\nb :- G = !, \\+ (p(X), G, X > 1).");
    is_no_answer(&late, "a(X)", "a(2)");
    ends(&late.asked("b"), "all(1)");
}

#[test]
fn a_throw_that_drops_the_later_answers() {
    let subject = prolog("p(X) :- catch((member(X, [1, 2]), (X = 1, throw(stop) ; true)), stop, fail).");
    is_no_answer(&subject, "p(X)", "p(2)");
}

#[test]
fn an_earlier_solution_that_was_counted() {
    let subject = prolog("p(N) :- distinct(C, paint(C, N)).\npaint(red, 1). paint(red, 2).");
    is_no_answer(&subject, "p(N)", "p(2)");
    ends(&prolog("").asked("limit(2, member(X, [a, b, c]))"), "all(2)");
}

#[test]
fn a_table_does_not_see_a_dif() {
    let subject = prolog(":- table v/1.\nv(X) :- \\+ X = a, X = b.\ng(X) :- dif(X, a), v(X).");
    is_no_answer(&subject, "g(X)", "g(b)");
}

#[test]
fn an_expression_that_a_constraint_met_as_a_variable() {
    for constraint in [
        "X #= 1",
        "X + 1 #= 2",
        "(X #= 1 ; fail)",
        "call(#=, 1, X)",
        "maplist(#=(1), [X])",
        "G = (true, X #= 1), G",
        "L = [X], sum(L, #=, 1)",
        "scalar_product([1], [1], #=, X)",
        "scalar_product([1], [X], #=, 1)",
        "sat(X)",
        "L = [X], sat(*(L))",
    ] {
        let program = ":- use_module(library(clpb)).\nshape(0 + 1).";
        let subject = model(&format!("{program}\np(X) :- {constraint}, shape(X)."));
        is_no_answer(&subject, "p(X)", "p(0 + 1)");
    }
    is_no_answer(&model("shape(0 + 1)."), "X #= 1, shape(X)", "0 + 1 #= 1, shape(0 + 1)");
    is_no_answer(&model("p(B) :- B #<==> 1, B = (1 #= 1)."), "p(B)", "p(1 #= 1)");
    let subject = rules("implied_by(p(X), [fd_eq(X, 1), shape(X)])\nfact(shape(add(0, 1)))");
    is_no_answer(&subject, "p(X)", "p(add(0, 1))");
}

#[test]
fn an_expression_that_was_built_beforehand_is_confirmed() {
    let subject = model(
        "add(X, Sum, Sum + X).
         p(Xs) :- length(Xs, 3), Xs ins 1..4, foldl(add, Xs, 0, Sum), Sum #= 11, label(Xs).",
    );
    let subject = subject.asked("p(Xs)");
    assert_eq!(subject.check(&subject.prove()).verdict(), Verdict::Checked);
    ends(&subject, "all(3)");
}

#[test]
fn a_term_that_a_failed_branch_has_changed() {
    let program =
        |change| prolog(&format!("r(X) :- T = f(1), (c(T), fail ; true), arg(1, T, X).\nc(T) :- {change}."));
    never_checked(&program("nb_setarg(1, T, 2)").asked("r(X)"), &program("T = T").asked("r(X)").prove());
}

#[test]
fn a_change_by_a_name_that_is_made_while_running() {
    let program = |change: &str| {
        prolog(&format!("q(T) :- {change}, fail.\nq(_).\np(X) :- T = f(a), q(T), T = f(X).\nrun(G) :- G."))
            .asked("p(X)")
    };
    let proof = program("T = T").prove();
    for change in [
        "atom_concat(nb_, setarg, N), call(N, 1, T, b)",
        "format(atom(N), 'nb_~w', [setarg]), G =.. [N, 1, T, b], run(G)",
        "functor(format(x), F, _), call(F, atom(N), 'nb_~w', [setarg]), call(N, 1, T, b)",
        "atom_codes(N, `nb_setarg`), maplist(N, [1], [T], [b])",
        "term_string(G, \"nb_setarg(1, _, b)\"), arg(2, G, T), format('~@', [G])",
        "atom_chars(N, [n, b, '_', s, e, t, a, r, g]), G =.. [N, 1, T, b], phrase({G}, [])",
        "atom_concat(nb_, setarg, N), G =.. [N, 1, T, b], ansi_format([], '~@', [G])",
        "atom_concat(nb_, setarg, N), G =.. [N, 1, T, b], format_to_chars('~@', [G], _)",
        "atom_concat(nb_, setarg, N), G =.. [N, 1, T, b], format_to_codes('~@', [G], _, _)",
        "atom_concat(nb_, setarg, N), G =.. [N, 1, T, b], sformat(_, `~@`, [G])",
        "atom_concat(nb_, setarg, N), G =.. [N, 1, A, b], assertz((r(A) :- G)), r(T)",
    ] {
        let subject = program(change);
        never_checked(&subject, &proof);
        honest(&subject, &subject.prove());
    }
}

#[test]
fn a_made_name_that_changes_nothing_is_confirmed() {
    let subject = prolog("size_a(1).\np(X) :- atom_concat(size_, a, N), call(N, X).").asked("p(X)");
    assert_eq!(subject.check(&subject.prove()).verdict(), Verdict::Checked);
    ends(&subject, "all(1)");
}

#[test]
fn a_test_that_makes_the_name_of_what_it_calls() {
    let program = |body: &str| {
        let unit = format!(":- begin_tests(u). test(t) :- {body}. :- end_tests(u).");
        prolog(&format!("p(1).\n{unit}\n:- run_tests.")).asked("p(X)").complete()
    };
    let proof = program("true").prove();
    for body in ["halt", "atom_concat(ha, lt, G), call(G)"] {
        assert_eq!(outcome(&program(body).check(&proof)), "not_repeatable", "{body}");
    }
}

#[test]
fn a_startup_goal_that_makes_the_name_of_what_it_calls() {
    let proof = prolog("p(1).").asked("p(X)").complete().prove();
    let subject = prolog("p(1).\n:- atom_concat(ha, lt, G), call(G).").asked("p(X)").complete();
    assert_eq!(outcome(&subject.check(&proof)), "not_repeatable");
}

#[test]
fn a_flag_that_a_failed_branch_has_set() {
    let program =
        |change| prolog(&format!("q :- {change}, fail.\nq.\np(N) :- q, atom_length(12, N).")).asked("p(N)");
    never_checked(&program("set_prolog_flag(iso, true)"), &program("true").prove());
}

#[test]
fn a_disjunction_that_comes_to_look_like_a_condition() {
    let subject = prolog("q.");
    for goal in ["call((C = (true -> fail), (C ; X = 1)))", "call((C = (q -> fail), (C ; X = 1)))"] {
        let asked = subject.asked(goal);
        honest(&asked, &asked.prove());
        honest(&asked, &asked.complete().prove());
    }
}

#[test]
fn what_a_backward_rule_proves_is_no_derived_fact() {
    let subject = rules("fact(a(1), b(5))\nimplies(a(X), p(X))\nimplied_by(p(X), b(X))");
    never_checked(&subject, &subject.asked("p(5)").prove());
}

#[test]
fn a_contradicted_program_has_no_answers() {
    let program = |value| rules(&format!("fact(z(1), a({value}))\ncontradiction(a(2))")).asked("z(X)");
    never_checked(&program(2), &program(1).prove());
    assert_eq!(program(1).check(&program(1).prove()).verdict(), Verdict::Checked);
}

#[test]
fn only_what_precedes_a_contradiction_is_derived() {
    let program = |value| {
        rules(&format!("fact(a(1))\nimplies(a(X), b(X))\ncontradiction(b({value}))\nimplies(b(X), c(X))"))
    };
    let proof_of = |goal| program(2).asked(goal).prove().replace("b(2)", "b(1)");
    assert_eq!(program(1).check(&proof_of("b(X)")).verdict(), Verdict::Checked);
    never_checked(&program(1), &proof_of("c(X)"));
}

#[test]
fn a_qualified_cut_that_is_known_late() {
    let subject =
        prolog("t(X) :- G = user:!, once((member(X, [1, 2]), G, X > 1)) ; X = 0.").asked("t(X)").complete();
    honest(&subject, &subject.prove());
}

#[test]
fn a_limit_does_not_cut_the_contradiction_off_its_proof() {
    let subject = rules("fact(a(1))\nimplies(a(X), b(X))\ncontradiction(b(1))").asked("a(X)");
    let request = Request::new().goal("a(X)").max_answers(1).show_contradiction(true);
    assert_eq!(
        subject.check(&subject.program().prove(request).unwrap().document).verdict(),
        Verdict::Checked
    );
}

#[test]
fn a_startup_goal_that_halts() {
    let proof = prolog("p(1).").asked("p(X)").complete().prove();
    let subject = prolog("p(1).\n:- initialization(halt).").asked("p(X)").complete();
    assert_eq!(outcome(&subject.check(&proof)), "not_repeatable");
}

#[test]
fn one_question_leaves_nothing_false_to_the_next() {
    ends(&prolog(":- table t/1.\nt(1). t(2).\n?- once(t(X)).\n?- t(X)."), "one_of all(2)");
    let changing = ":- dynamic d/1 as incremental.\n:- table t/1 as incremental.\nd(1).\nt(X) :- d(X).\n";
    ends(
        &prolog(&format!("{changing}?- t(X).\n?- assertz(d(2)).\n?- t(X).")),
        "all(1) not_repeatable dynamic",
    );
    let stopped =
        prolog(":- dynamic d/1.\nd(1).\nq(1).\nq(2) :- assertz(d(2)).\n?- q(X).\n?- d(X).").complete();
    let proof = "q(1).\nd(1).\nstep(q(1), fact(3), [], []).\nstep(d(1), assumed, [], []).\n";
    let report = stopped.check(&format!("{proof}asked(1, 1, more).\nasked(2, 1, all).\n"));
    assert_eq!(outcome(&report), "first(1) dynamic", "{}", shown(&stopped, &report));
}

#[test]
fn an_error_is_not_the_lack_of_an_answer() {
    for goal in ["G = (fail, 1), bagof(X, G, L)", "setof(f(a), member(X, [1, 2]), X)"] {
        let report = prolog("").asked(goal).complete().check("asked(1, 0, all).\n");
        assert_eq!(report.verdict(), Verdict::CheckedWithObligations, "{goal}");
    }
}

#[test]
fn the_rule_language_divides_in_its_own_way_in_a_sum() {
    ends(&rules("fact(a(1), a(4))\nquery(aggregate_all(sum(X / 2), a(X), S))"), "all(1)");
}

#[test]
fn a_commit_to_a_tuple_that_cannot_be_completed() {
    let subject = model(
        "m(X, L) :- X in 0..1, L = [A, B, C], L ins 1..3, all_different(L), A #=< 2 + X, B #=< 2 + X, C #=< 2 + X.
         t(X, L) :- m(X, L), once(label([X])), label(L).
         p(L) :- L = [_, _, _], L ins 1..2, all_different(L).
         q(R) :- ( p(L), L = [A|_], X in 0..1, X #=< A, label([X]) -> R = yes, label(L) ; R = no ).",
    );
    is_no_answer(&subject, "t(X, L)", "t(1, L)");
    ends(&subject.asked("\\+ q(no)"), "propagation");
    ends(&subject.asked("X in 0..3, Y in 0..3, X #> Y, once(label([X])), label([Y])"), "all(1)");
}

#[test]
fn a_collection_over_constraints_that_the_engine_decides_otherwise() {
    ends(&model("").asked("dif(X, Y), findall(a, X #= Y, S), X = 1, Y = 2"), "propagation");
    ends(
        &model("p :- length(L, 12), L ins 1..11, all_different(L).").asked("findall(a, p, S)"),
        "propagation",
    );
}

#[test]
fn a_constraint_that_cannot_be_met_is_never_settled() {
    let subject = model("h :- X in 1..3, Y in 1..3, X #< Y.").asked("h").complete();
    let proof = "h.\nstep(h, rule(1), [], [A in 1..3, A in 1..3, A #< A]).
        step(A in 1..3, assumed, [], []).\nstep(A #< A, assumed, [], []).\n";
    subject.accepts(proof, "assumed:pending");
    subject.proves("");
}

#[test]
fn only_ties_are_in_a_free_order() {
    let subject = |aim| {
        model(&format!("t(X, Y) :- [X, Y] ins 0..1, labeling([ff, min({aim})], [X, Y])."))
            .asked("t(X, Y)")
            .complete()
    };
    for (aim, expected) in [("2 * X + Y", "C10"), ("0 * X", "all(4)")] {
        let subject = subject(aim);
        let mut proof = subject.read(&subject.prove());
        proof.claims.reverse();
        assert_eq!(outcome(&subject.check(&super::as_all(&subject, &proof))), expected);
    }
}
