//! Ways to make a false claim look proved.

use kernel::syntax::FileId;

use crate::support::{Subject, prolog, rules};

#[test]
fn a_variable_of_a_step_is_never_bound() {
    prolog("p(1). ?- p(_).").rejects("p(A). step(p(A), fact(1), [], []).", "C1@0");
    prolog("same(X, X). ?- same(_, _).").rejects("same(A, B). step(same(A, B), fact(1), [], []).", "C1@0");
    prolog("p(_). ?- p(1).").rejects("p(A). step(p(A), fact(1), [], []).", "C7");
}

#[test]
fn a_use_needs_the_identical_goal() {
    let proof = "t(1). step(t(1), rule(1), [], [var(1)]). step(var(A), builtin, [], []).";
    prolog("t(X) :- var(X). ?- t(_).").rejects(proof, "C4@0 C7@1");
    prolog("p(_). ?- p(_).").rejects("p(_). step(p(_), fact(1), [], []).", "C4 C7@0");
}

#[test]
fn numbers_and_texts_of_different_kinds_differ() {
    let subject = prolog("p(1). p(0.0). p(a). ?- p(_).");
    for (value, number) in [("1.0", 1), ("'1'", 1), ("-0.0", 2), ("\"a\"", 3)] {
        subject.rejects(&format!("p({value}). step(p({value}), fact({number}), [], [])."), "C1@0");
    }
}

#[test]
fn a_variable_that_is_only_tested_cannot_be_given_a_value() {
    for test in [r"\+ X = f(_, _)", r"X \= f(_, _)", r"X \= f(Y, Z), Y \== Z"] {
        let subject = prolog(&format!("t(X) :- {test}. ?- t(_)."));
        for (value, first, second) in [("f(1, 2)", "3", "B"), ("f(1, 2)", "A", "A"), ("f(1, 2, A)", "A", "B")]
        {
            let instance =
                test.replace('X', value).replace("_, _", "Y, Z").replace('Y', first).replace('Z', second);
            let goals = subject
                .theory
                .conjuncts(&subject.theory.read_goal(&instance, FileId::Goal(0)).unwrap().term)
                .len();
            let steps = match instance.rsplit_once("), ").filter(|_| goals == 2) {
                Some((one, other)) => {
                    format!("step({one}), builtin, [], []). step({other}, builtin, [], []).")
                }
                None => format!("step({instance}, builtin, [], [])."),
            };
            let report =
                subject.check(&format!("t({value}). step(t({value}), rule(1), [], [{instance}]). {steps}"));
            assert!(report.failures[0].detail.contains("only tested"), "{instance}");
            assert_eq!(report.failures[0].step, Some(0));
        }
    }
}

#[test]
fn an_else_branch_cannot_deny_one_instance_of_its_condition() {
    let subject = prolog("kind(L, K) :- ( L = [H|_] -> K = H ; K = empty ). ?- kind(_, _).");
    let proof = |list: &str, head: &str| {
        let (denial, control) = (
            format!(r"\+ {list} = [{head}|T]"),
            format!("({list} = [{head}|T] -> empty = {head} ; empty = empty)"),
        );
        format!(
            "kind({list}, empty). step(kind({list}, empty), rule(1), [], [{control}]).
            step({control}, control, [], [{denial}, empty = empty]).
            step({denial}, builtin, [], []). step(empty = empty, builtin, [], [])."
        )
    };
    subject.asked("kind([], _)").accepts(&proof("[]", "H"), "");
    subject.rejects(&proof("[]", "H"), "C6");
    subject.rejects(&proof("[1]", "2"), "C1@0");
}

#[test]
fn an_anonymous_variable_under_not_means_any_value() {
    let subject = rules("fact(owes('bo', 12))\nimplied_by(clear(P), not_(owes(P, _)))");
    let proof = "clear('bo') step(clear('bo'), clause(2), {}, [not(owes('bo', 1))]) step(not(owes('bo', 1)), 'absent', {}, [])";
    subject.asked("clear('bo')").rejects(proof, "C1@0");
    subject
        .asked("not(owes('bo', _))")
        .rejects("not(owes('bo', 1)) step(not(owes('bo', 1)), 'absent', {}, [])", "C7");
}

#[test]
fn a_collection_cannot_be_narrowed_to_one_item() {
    for (body, goal) in [
        ("findall(X, p(X, _), L)", "findall(1, p(1, A), [1])"),
        ("setof(X, p(X, a), L)", "setof(1, p(1, a), [1])"),
        ("bagof(1, Y^p(Y, a), L)", "bagof(1, 1^p(1, a), [1])"),
    ] {
        let proof = format!("t([1]). step(t([1]), rule(3), [], [{goal}]). step({goal}, collected, [], []).");
        prolog(&format!("p(1, a). p(2, a). t(L) :- {body}. ?- t(_).")).rejects(&proof, "C1@0");
    }
}

#[test]
fn a_program_that_shadows_the_library_is_not_proved_by_the_library() {
    let subject = prolog("append(_, _, mine). succ(_, mine). writeln(mine).");
    let proof = |goal: &str, why: &str| format!("{goal}. step({goal}, {why}, [], []).");
    let (own, bundled) = ("append([], [], [])", "lists:append([], [], [])");
    subject.asked(bundled).accepts(&proof(bundled, "library(append/3, 1)"), "");
    subject.asked(own).rejects(&proof(own, "library(append/3, 1)"), "C1@0 C3@0");
    subject.asked(bundled).rejects(&proof(bundled, "library(member/2, 1)"), "C1@0");
    let mixed = "lists:append(1, 2, mine)";
    subject.asked(mixed).rejects(&proof(mixed, "fact(1)"), "C1@0 C3@0");
    for goal in ["succ(1, 2)", "writeln(other)"] {
        subject.asked(goal).rejects(&proof(goal, "builtin"), "C3@0");
    }
}

#[test]
fn a_clause_of_one_module_says_nothing_of_another() {
    let subject = prolog("p(1). m:p(2).");
    subject.asked("m:p(X)").accepts("m:p(2). step(m:p(2), fact(2), [], []).", "");
    subject.asked("m:p(X)").rejects("m:p(1). step(m:p(1), fact(1), [], []).", "C1@0");
    subject.asked("p(X)").rejects("p(2). step(p(2), fact(2), [], []).", "C1@0");
}

#[test]
fn the_arithmetic_of_one_notation_is_not_that_of_the_other() {
    rules("query(is_(X, div(7, 2)))")
        .rejects("is(3, div(7, 2)) step(is(3, div(7, 2)), 'builtin', {}, [])", "C5@0");
}

#[test]
fn a_source_clause_does_not_prove_a_predicate_that_changes() {
    for declaration in [":- dynamic p/2.", ":- table p(_, min)."] {
        let subject = prolog(&format!("{declaration} p(a, 1). ?- p(_, _)."));
        subject.rejects("p(a, 1). step(p(a, 1), fact(2), [], []).", "C1@0 C3@0");
    }
}

#[test]
fn queries_and_contradictions_prove_nothing_else() {
    let subject = rules("fact(p(1))\nquery(p(X))\ncontradiction(p(2))");
    subject.asked("'true'").rejects("'true' step('true', clause(2), {}, [p(1)])", "C1@0 C3@0");
    subject.rejects("p(5) step(p(5), clause(3), {}, [p(1)])", "C1@0");
    subject.rejects("'false' step('false', clause(3), {}, [p(1)])", "C1@0");
    subject.rejects("'false' step('false', 'builtin', {}, [])", "C5@0");
}

#[test]
fn a_goal_held_in_a_variable_must_be_used_whole() {
    let subject = rules("fact(p(1))\nimplied_by(run(G), G)\nquery(run(G))");
    let proof = |goal: &str, uses: &str| format!("run({goal}) step(run({goal}), clause(2), {{}}, [{uses}])");
    subject.accepts(&proof("[p(1), p(1)]", "p(1), p(1)"), "");
    subject.rejects(&proof("[p(1), p(2)]", "p(1)"), "C1@0");
    subject.rejects(&proof("A", "A"), "C4@0");
    subject.rejects(&proof("[p(1), ...A]", "p(1)"), "C1@0");
}

#[test]
fn a_shared_name_has_one_finite_meaning() {
    let subject = prolog("p(f(1)). ?- p(_).");
    let proof = "p(_S1). step(p(_S1), fact(1), [], []).";
    subject.accepts(&format!("shared(_S1, f(1)). {proof}"), "");
    subject.rejects(&format!("shared(_S1, f(2)). {proof}"), "C1@0");
    subject.rejects(&format!("{proof} shared(_S1, f(1))."), "C3");
    subject.rejects("shared(_S1, f(2)). p(_S1). shared(_S1, f(1)). step(p(_S1), fact(1), [], []).", "C3");
    subject.rejects(&format!("shared(_S1, f(_S1)). {proof}"), "C3");
    subject.rejects(&format!("shared(_S1, f(_S2)). shared(_S2, f(_S1)). {proof}"), "C3");
}

#[test]
fn only_writing_to_a_stream_holds_trivially() {
    let proof = |goal: &str| format!("{goal}. step({goal}, builtin, [], []).");
    let (captured, written) = ("format(atom(admin), guest, [])", "format(user_error, guest, [])");
    prolog("").asked(captured).rejects(&proof(captured), "C5@0");
    prolog("").asked(written).accepts(&proof(written), "");
}

#[test]
fn one_witness_does_not_serve_every_value_of_a_variable() {
    let subject = rules("fact(p(_))\nimplies(p(X), has(X, W))");
    subject.proves("");
    let goal = "has(A, skolem(2, 'W', []))";
    subject.rejects(&format!("{goal} step({goal}, clause(2), {{}}, [p(A)])"), "C8@0");
}

#[test]
fn a_value_that_the_body_leaves_open_is_a_witness() {
    let forge = |subject: &Subject, honest: &str, forged: &str| {
        subject.proves("");
        let (proof, forgery) = (subject.prove(), subject.prove().replace(honest, forged));
        assert_ne!(proof, forgery);
        let report = subject.check(&forgery);
        assert!(report.failures.iter().any(|failure| failure.condition.id() == "C8"), "{forgery}");
    };
    let facts = "fact(likes(_, 'tea'))\nimplied_by(keen(P), likes(P, 'tea'))\n";
    for body in
        ["likes(P, 'tea')", "keen(P)", "[likes(Q, _), unify(P, Q)]", "[functor(T, 'f', 1), arg(1, T, P)]"]
    {
        let subject = rules(&format!("{facts}implies({body}, fan(P))"));
        for forged in ["'bo'", "skolem(3, 'Q', [])", "skolem(3, 'P', [1])"] {
            forge(&subject, "skolem(3, 'P', [])", forged);
        }
    }
    forge(&rules("implies(functor(T, 'f', 2), made(T))"), "'_1_'", "'_0_'");
    forge(
        &rules("fact(thing(_))\nimplies(thing(T), owner(T, Who))"),
        "skolem(2, 'T', [])",
        "skolem(2, 'Who', [])",
    );
    let branching = rules("fact(thing(_))\nimplies(thing(T) | fail, owner(T, Who))");
    forge(&branching, "skolem(2, 'T', [])", "skolem(2, 'Who', [])");
}

#[test]
fn a_value_that_another_clause_binds_is_no_witness() {
    rules("fact(likes(_, 'tea'), likes('bo', 'tea'))\nimplies(likes(P, D), fan(P, D))").proves("");
    let shared_step = "fact(r(_, 1), r('a', 2))\nimplied_by(q(X), r(X, _))\nimplies(q('a'), seen(1))";
    rules(&format!("{shared_step}\nimplies([seen(1), q(P)], fan(P))")).proves("");
}

#[test]
fn a_trivial_goal_is_examined() {
    for goal in [
        r#"format("~d", [a])"#,
        r#"format("~w ~w", [a])"#,
        r#"format("~d", [A])"#,
        "write(user_input, a)",
        "tab(a)",
        "'$mode'(A, bound)",
        "'$index_mode'(0.0, bound)",
        "'$expect'(list, a)",
        "'$equality'(a, b, same)",
        "'$grammar_kind'([a], non_terminal)",
        "'$phrase_kind'(a, [], [], construct)",
        "'$add_new'(a, b)",
    ] {
        let subject = prolog("").asked(goal);
        subject.rejects(&format!("{goal}. step({goal}, builtin, [], [])."), "C5@0");
        subject.rejects(&format!("{goal}. step({goal}, assumed, [], [])."), "C5@0");
    }
}

#[test]
fn a_negated_grammar_body_denies_every_rest() {
    let subject = prolog("").asked(r"phrase(\+ [x], [y], _)");
    subject.proves("");
    let forged = subject.prove().replace("[y]", "[x]").replace("|A]", ", z]").replace(" A,", " [z],");
    let forged = forged.replace(" A]", " [z]]").replace("(A)", "([z])").replace(" A)", " [z])");
    let report = prolog("").asked(r"phrase(\+ [x], [x], _)").check(&forged);
    let subjects: Vec<_> = report.failures.iter().map(|failure| failure.subject.parts().unwrap().0).collect();
    assert_eq!(subjects, ["var"], "{forged}");
}
