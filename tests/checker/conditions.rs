//! For each condition, proofs that it alone rejects.

use kernel::check::Condition;

use crate::support::{prolog, rules};

const PETS: &str = "dog(rex). cat(tom). pet(X) :- dog(X). ?- pet(_).";
const PET_PROOF: &str = "pet(rex).
clause(1, dog(rex), true).
clause(3, pet(var('X')), dog(var('X'))).
step(pet(rex), rule(3), ['X' = rex], [dog(rex)]).
step(dog(rex), fact(1), [], []).";

#[track_caller]
fn edited(old: &str, new: &str, expected: &str) {
    assert!(PET_PROOF.contains(old));
    prolog(PETS).rejects(&PET_PROOF.replace(old, new), expected);
}

#[test]
fn the_unedited_proof_is_checked() {
    let report = prolog(PETS).accepts(PET_PROOF, "");
    assert_eq!(
        report.conditions().map(|condition| report.covered(condition)).collect::<Vec<_>>(),
        [2, 2, 2, 2, 0, 0, 3, 0]
    );
    prolog(PETS).accepts(&PET_PROOF.replace("['X' = rex]", "[]"), "");
}

#[test]
fn c1_displays_must_equal_the_program() {
    edited("clause(1, dog(rex)", "clause(1, dog(tom)", "C1");
    edited("clause(1,", "clause(9,", "C1");
    edited("var('X')", "var('Y')", "C1");
    let subject = rules("fact(same(X, X), pair(X, Y))");
    subject.accepts("clause(1, fact(same(X, X)))", "");
    subject.rejects("clause(1, fact(same(X, Y)))", "C1");
    subject.rejects("clause(2, fact(pair(Y, X)))", "C1");
}

#[test]
fn c1_steps_must_be_instances() {
    edited("'X' = rex", "'X' = tom", "C1@0");
    edited("'X' = rex", "'Y' = rex", "C1@0");
    edited("'X' = rex", "'X' = rex, 'X' = tom", "C1@0");
    for number in ["0", "2", "4", "99"] {
        prolog(PETS).asked("dog(X)").rejects(
            &format!(
                "dog(rex). step(dog(rex), {}({number}), [], []).",
                if number == "4" { "rule" } else { "fact" }
            ),
            "C1@0",
        );
    }
    let subject = prolog(PETS);
    subject.rejects("pet(tom). step(pet(tom), rule(3), [], []).", "C1@0");
    subject.rejects(
        "pet(tom). step(pet(tom), rule(3), [], [cat(tom)]). step(cat(tom), fact(2), [], []).",
        "C1@0",
    );
    subject.rejects(
        "pet(tom). step(pet(tom), rule(3), [], [dog(rex)]). step(dog(rex), fact(1), [], []).",
        "C1@0",
    );
    edited("[dog(rex)]", "[dog(rex), dog(rex)]", "C1@0");
}

#[test]
fn c2_no_step_depends_on_itself() {
    let subject = prolog("p :- q. q :- p. r :- r. ?- p. ?- r.");
    subject.rejects("r. step(r, rule(3), [], [r]).", "C2@0");
    subject.rejects("p. step(p, rule(1), [], [q]). step(q, rule(2), [], [p]).", "C2@0");
    let through_a_control = "'p' step('p', clause(1), {}, [once('p')]) step(once('p'), 'control', {}, ['p'])";
    rules("implied_by(p, once(p))\nquery(p)").rejects(through_a_control, "C2@0");
}

#[test]
fn c3_justifications_must_fit() {
    for justification in ["builtin", "control", "absent", "collected", "assumed"] {
        edited("fact(1)", justification, "C3@1");
    }
    edited("fact(1)", "rule(1)", "C3@1");
    prolog("?- 1 < 2.").rejects("1 < 2. step(1 < 2, builtin, ['X' = 1], []).", "C3@0");
    prolog("?- 1 < 2.")
        .rejects("1 < 2. step(1 < 2, builtin, [], [2 < 3]). step(2 < 3, builtin, [], []).", "C3@0");
    rules("query(not_(gt(1, 2)))").rejects("not(gt(1, 2)) step(not(gt(1, 2)), 'builtin', {}, [])", "C3@0");
    rules("query(nobody(1))").rejects("nobody(1) step(nobody(1), 'assumed', {}, [])", "C3@0");
}

#[test]
fn c3_a_goal_has_one_step() {
    prolog(PETS).rejects(&format!("{PET_PROOF} step(dog(rex), fact(1), [], [])."), "C3@2 C7@2");
}

#[test]
fn c3_the_document_must_read() {
    for (old, new) in
        [("fact(1)", "magic"), ("fact(1)", "fact(-1)"), ("[], []", "[], x"), ("[], []", "[1], []")]
    {
        edited(old, new, "C3");
    }
    prolog(PETS).rejects(" \n", "C3");
    prolog(PETS).accepts("% No answers.", "");
    let report = prolog(PETS).check("pet(rex).\n  step(a b).");
    assert_eq!(report.failures[0].position.map(|at| (at.line, at.column)), Some((2, 10)));
    assert!(report.failures[0].detail.starts_with("line 2: "));
    let report = rules("").check("p(1)\n// note\nstep(p(1), ]");
    assert_eq!(report.failures[0].position.map(|at| (at.line, at.column)), Some((3, 12)));
}

#[test]
fn c4_claims_and_uses_need_steps() {
    edited("step(dog(rex), fact(1), [], []).", "", "C4@0");
    prolog(PETS).rejects("pet(rex).", "C4");
    prolog(PETS)
        .asked("dog(X), cat(X)")
        .rejects("dog(rex), cat(rex). step(dog(rex), fact(1), [], []).", "C4");
}

#[test]
fn c4_a_fact_covers_a_use_in_the_rule_language() {
    let subject =
        rules("fact(same(X, X))\nimplied_by(p(X, Y), same(X, Y))\nquery(p(X, Y))\nquery(same(X, Y))");
    subject.accepts("p(1, 1) step(p(1, 1), clause(2), {}, [same(1, 1)])", "");
    subject.rejects("p(1, A) step(p(1, A), clause(2), {}, [same(1, A)])", "C4@0");
    subject.rejects("same(1, 1)", "C4");
}

#[test]
fn c5_builtins_must_hold_again() {
    for goal in ["3 is 1 + 1", "2.0 is 1 + 1", "a > 1", "A = 1", "A is 1", r"\+ 1 < 2", r"\+ A = 1", r"\+ p"]
    {
        prolog("p.").asked(goal).rejects(&format!("{goal}. step({goal}, builtin, [], [])."), "C5@0");
    }
    for goal in [
        "3 is 1 + 1",
        "1 > 2",
        "a = b",
        r"a \= a",
        r"\+ 1 < 2",
        "atom_length(a, 2)",
        "fail",
        "A = 1",
        "A is 1",
    ] {
        prolog("").asked(goal).rejects(&format!("{goal}. step({goal}, assumed, [], [])."), "C5@0");
    }
}

#[test]
fn c5_a_control_follows_one_branch() {
    let subject = prolog("a. b.");
    let steps = |uses: &str| -> String {
        let known = [("a", "fact(1)"), ("b", "fact(2)"), (r"\+ fail", "builtin")];
        let used = known.iter().filter(|(goal, _)| uses.split(", ").any(|used| used == *goal));
        used.map(|(goal, why)| format!("step({goal}, {why}, [], []).\n")).collect()
    };
    let proof =
        |goal: &str, uses: &str| format!("{goal}. step(({goal}), control, [], [{uses}]). {}", steps(uses));
    for (goal, uses) in
        [("a ; c", "a"), ("c ; b", "b"), ("a -> b ; c", "a, b"), ("fail -> c ; b", r"\+ fail, b")]
    {
        subject.asked(goal).accepts(&proof(goal, uses), "");
    }
    for (goal, uses) in [
        ("a ; b", "a, b"),
        ("a ; b", ""),
        ("a -> c ; b", "b"),
        ("a -> c ; b", r"\+ fail, b"),
        ("c -> b", "b"),
        ("once((a, c))", "a"),
        ("call(c, a)", "a"),
        ("catch(c, _, a)", "a"),
    ] {
        let goal = goal.replace('_', "E");
        subject.asked(&goal).rejects(&proof(&goal, uses), "C5@0");
    }
}

#[test]
fn c5_a_strict_check_allows_no_obligation() {
    let (subject, proof) =
        (rules("fact(p(1))\nquery(not_(p(2)))"), "not(p(2)) step(not(p(2)), 'absent', {}, [])");
    subject.accepts(proof, "absent:theory_scoped");
    subject.strict().rejects(proof, "C5@0");
}

#[test]
fn c6_absences_must_not_be_contradicted() {
    let subject = rules("fact(p(1, 2), any(X))\nimplied_by(q(X), p(X, 2))");
    for goal in ["not(p(1, 2))", "not(any(7))", "not(lt(1, 2))", "not([p(1, 2), lt(1, 2)])"] {
        subject.asked(goal).rejects(&format!("{goal} step({goal}, 'absent', {{}}, [])"), "C6");
    }
    // The question would raise an error, so the negation is run alone.
    subject.asked("not(p(1, A))").rejects("not(p(1, A)) step(not(p(1, A)), 'absent', {}, [])", "C6@0");
    let proof = "[q(1), not(q(1))] step(q(1), clause(3), {}, [p(1, 2)]) step(not(q(1)), 'absent', {}, [])";
    subject.asked("[q(X), not(q(X))]").rejects(proof, "C6");
    prolog("p(1).").asked(r"\+ p(1)").rejects(r"\+ p(1). step(\+ p(1), absent, [], []).", "C6");
}

#[test]
fn c6_runs_a_negation_alone_if_its_question_is_unsettled() {
    let subject = prolog(r"p(1). t :- get_time(T), T > 0, \+ p(1).").asked("t");
    let document = subject.with_text(&subject.text().replacen("p(1)", "p(2)", 1)).prove();
    subject.rejects(&document, "C6@3");
    assert_eq!(subject.check(&document).failures[0].detail, "p(1) holds");
}

#[test]
fn c6_collections_must_not_miss_what_is_known() {
    let subject = prolog("p(1, a). p(2, a). p(3, b).");
    let proof = |goal: &str| format!("{goal}. step({goal}, collected, [], []).");
    for goal in ["findall(A, p(A, a), [1])", "setof(A, p(A, b), [1])", "findall(x, 1 < 2, [])"] {
        subject.asked(goal).rejects(&proof(goal), "C6");
    }
    // A run raises an error here, and that refutes nothing.
    let ill_typed = "findall(A, p(A, b), no)";
    subject.asked(ill_typed).accepts(&proof(ill_typed), "collected:theory_scoped");
    let honest = "findall(A, p(A, a), [1, 2])";
    let report = subject.asked(honest).accepts(&proof(honest), "collected:theory_scoped");
    assert_eq!(report.covered(Condition::BoundaryConsistency), 1);
}

#[test]
fn c7_claims_must_answer_a_question() {
    prolog(PETS).rejects("dog(rex). step(dog(rex), fact(1), [], []).", "C7");
    prolog(PETS).asked("pet(tom)").rejects(PET_PROOF, "C7");
    let forward = rules("fact(p(1))\nimplies(p(X), q(X))");
    let proof = "q(1) step(q(1), clause(2), {}, [p(1)])";
    forward.accepts(proof, "");
    forward.asked("p(X)").rejects(proof, "C7");
}

#[test]
fn c7_steps_must_serve_a_claim() {
    prolog(PETS).rejects(&format!("{PET_PROOF} step(cat(tom), fact(2), [], [])."), "C7@2");
}

#[test]
fn c8_witnesses_are_the_ones_invented() {
    let subject = rules("fact(car('x'), car('y'))\nimplies(car(C), [owner(C, Who), known(Who)])");
    let proof = |goal: &str| format!("{goal} step({goal}, clause(3), {{}}, [car('x')])");
    for goal in ["owner('x', skolem(3, 'Who', ['x']))", "known(skolem(3, 'Who', ['x']))"] {
        assert_eq!(subject.accepts(&proof(goal), "").covered(Condition::WitnessIntegrity), 1);
    }
    for witness in [
        "'eve'",
        "A",
        "skolem(2, 'Who', ['x'])",
        "skolem(3, 'C', ['x'])",
        "skolem(3, 'Who', ['y'])",
        "skolem(3, 'Who', [])",
    ] {
        subject.rejects(&proof(&format!("owner('x', {witness})")), "C8@0");
    }
}

#[test]
fn c8_follows_the_branch_taken() {
    let subject = rules("fact(p(1))\nimplies(p(X) | p(Y), r(X, Y))");
    let proof = |x: &str, y: &str| {
        let control = format!("or(p({x}), p({y}))");
        format!(
            "r({x}, {y}) step(r({x}, {y}), clause(2), {{}}, [{control}]) step({control}, 'control', {{}}, [p(1)])"
        )
    };
    subject.accepts(&proof("1", "skolem(2, 'Y', [1])"), "");
    subject.accepts(&proof("skolem(2, 'X', [1])", "1"), "");
    subject.rejects(&proof("1", "2"), "C8@0");
    subject.rejects(&proof("1", "1"), "C8@0");

    let collecting = "r(7, []) step(r(7, []), clause(1), {}, [findall(7, p(7), [])])
        step(findall(7, p(7), []), 'collected', {}, [])";
    rules("implies(findall(W, p(W), L), r(W, L))").rejects(collecting, "C8@0");
}
