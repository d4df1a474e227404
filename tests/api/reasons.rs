//! Reasons as the reader of a policy gets them.

use hornbook::{Explanation, NodeKind, Outcome, Program, Request, Source};

use crate::common::load;

fn named(name: &str, text: &str, files: &[(&str, &str)]) -> Program {
    let files: Vec<Source> = files.iter().map(|(name, text)| Source::new(*name, *text)).collect();
    Program::from_sources(vec![Source::new(name, text)], None, &files).unwrap()
}

fn expenses() -> Program {
    named("expenses.pl", include_str!("policies/expenses.pl"), &[])
}

fn access() -> Program {
    named("access.py", include_str!("policies/access.py"), &[])
}

/// The lines under the summary have these pieces in this order, and the whole has none of those.
#[track_caller]
fn says(program: &Program, goal: &str, pieces: &[&str], absent: &[&str]) -> Explanation {
    let found = program.why(goal).unwrap();
    let mut rest = found.text.split_once("\n\n").unwrap().1;
    for piece in pieces {
        rest = rest.split_once(piece).unwrap_or_else(|| panic!("no {piece:?} in\n{}", found.text)).1;
    }
    for piece in absent {
        assert!(!found.text.contains(piece), "{piece:?} in\n{}", found.text);
    }
    found
}

#[test]
fn a_no_lists_every_blocker_and_no_other_row() {
    let pieces = [
        "violation(c1) holds, but must not.  [expenses.pl:37]",
        "the rule \"Policy 4.1: each kind of expense has a limit\".  [expenses.pl:22]",
        "900 > 200 holds (the test is Amount > Limit)",
        "Policy 4.2",
        "\"Policy 4.3: nobody may claim more than 300 in all\"",
        "approved(c1, eve) is not among the facts",
    ];
    let found = says(&expenses(), "pay(c1)", &pieces, &["c2", "c3", "c4", "dee"]);
    assert!(found.summary.contains("stops at `violation(c1)`") && found.summary.contains("Policy 4.2"));
    assert_eq!(expenses().why_not("pay(c1)").unwrap().text, found.text);
}

#[test]
fn forward_rules_give_every_blocker_and_every_failing_condition() {
    let pieces = [
        "barred('bob') holds, but must not",
        "locked('bob') holds by the rule \"A7",
        "locked('bob') holds by the rule \"A8",
        "failed_login('bob', 3) is a fact.  [access.py:10]",
        "identical('sales', 'finance') is false (the test is Team = Owner).  [access.py:24]",
        "1 >= 2 is false (the test is Clearance ≥ Level)",
        "trained('bob') is not among the facts",
    ];
    says(&access(), "may_read('bob', 'ledger')", &pieces, &["'ann'", "'cy'"]);
}

#[test]
fn a_yes_opens_its_negations_its_sums_and_the_rules_before_it() {
    let pieces = [
        "\"Policy 1.1: former staff are never paid\" comes first, but does not apply",
        "violation(c2) does not hold, as required",
        "41 > 50 is false",
        "claim(c2, _, _, _, none) is not among the facts",
        "71 > 300 is false",
        "The sum of Amount over claim(_, bob, _, Amount, _) is 71, from 2 cases",
        "claim(c3, bob, taxi, 30, receipt) is a fact.  [expenses.pl:4]",
    ];
    says(&expenses(), "pay(c2)", &pieces, &["c1", "dee"]);
    says(&access(), "may_read('ann', 'ledger')", &["A7", "on_leave('ann') is not", "A8", "1 >= 3"], &["bob"]);
}

#[test]
fn a_denial_names_the_rule_that_committed() {
    let found = says(
        &expenses(),
        "pay(c6)",
        &["Policy 1.1", "denies it", "left(dee) is a fact", "is not tried"],
        &["`fail`"],
    );
    assert!(found.summary.ends_with("It is denied by the rule \"Policy 1.1: former staff are never paid\"."));
}

#[test]
fn a_later_condition_is_judged_only_with_the_values_that_it_would_have() {
    let program = load(
        ":- dynamic boss/2, seen/1.\nlevel(ann, 1).\nsigned(cy).
         a(P) :- boss(P, B), \\+ signed(B), level(P, L), L > 2.
         b(P) :- level(P, 9), assertz(seen(P)), seen(P).
         c(X) :- number(X), X > 3.",
    );
    says(&program, "a(ann)", &["boss(ann, B) is not among", "1 > 2 is false"], &["signed"]);
    says(&program, "b(ann)", &["level(ann, 9)"], &["seen"]);
    says(&program, "c(x)", &["number(x) is false"], &["x > 3"]);
}

#[test]
fn what_the_goal_changed_is_not_explained_from_the_program_as_loaded() {
    let program = load(":- dynamic a/0, b/0.\na.\nq :- a, b.\nr :- 1 > 2.\np :- retract(a), \\+ q, \\+ r.");
    says(&program, "p", &["q does not hold", "Not opened", "1 > 2 is false"], &["a is a fact"]);
}

#[test]
fn near_misses_are_about_the_subject_and_can_be_turned_off() {
    let near = "approved(c3, ann) is a fact, but differs in argument 2";
    says(&expenses(), "pay(c3)", &[near], &["c2, eve", "c4"]);
    let without = expenses().why_not(Request::from("pay(c3)").near_misses(false)).unwrap();
    assert!(without.tree.preorder().all(|node| node.kind() != NodeKind::Near));
    let program = load("banned(anna).\nbanned(u1001).\nok(P) :- \\+ banned(P).");
    says(&program, "banned(anne)", &["banned(anna) is a fact"], &[]);
    says(&program, "banned(u1002)", &[], &["u1001"]);
    says(&program, "ok(anne)", &[], &["anna"]);
}

#[test]
fn only_a_comment_that_is_about_the_rule_names_it() {
    let text = "% p.pl\na :- 1 > 2.\n% Old\n% a :- b.\na :- 2 > 3.\n% ----\n% Two\r\n% lines.\r\na :- 3 > 4. % Late\n\
                a :- 4 > 5.\n/* A\n * block */\na :- 5 > 6.\n% Apart\n\na :- 6 > 7.";
    let pieces = ["on line 2", "on line 5", "\"Two lines\"", "on line 10", "\"A block\"", "on line 16"];
    says(&named("p.pl", text, &[]), "a", &pieces, &["Old", "Late", "Apart"]);
}

#[test]
fn headers_old_rules_and_the_last_rules_remarks_name_no_rule() {
    let names = |name, text| {
        let found = named(name, text, &[]).why("a").unwrap().text;
        found.split('"').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>()
    };
    let prolog = "% Copyright 2026\na :- 1 > 2.\n% old(X) :-\n%   b(X),\n%   X > 3.\na :- 2 > 3.\n    % Of the last\n\
                  a :- 3 > 4.\n/* a :- b. */\na :- 4 > 5.\n% a :-\n%   old.\n% New\na :- 5 > 6.";
    assert_eq!(names("p.pl", prolog), ["New"]);
    let rules = "# A policy\n#\n# Of ours.\nimplied_by(a, 1 > 2)\n# implied_by(a, [\n#   b,\n# ])\nimplied_by(a, 2 > 3)\n\
                 # fact(a)\nimplied_by(a, 3 > 4)\n# fact(a)\n# New\nimplied_by(a, 4 > 5)";
    assert_eq!(names("p.py", rules), ["New"]);
}

#[test]
fn a_yes_quotes_nobody_who_merely_shares_an_argument() {
    let program = load("banned(doc7, bob).\nmay(U, D) :- \\+ barred(U, D).\nbarred(U, D) :- banned(D, U).");
    says(&program, "may(ann, doc7)", &["banned(doc7, ann) is not among"], &["bob"]);
}

#[test]
fn the_summary_names_each_blocker_and_no_exemption() {
    let program = load(
        "vip(ann).\nv(P) :- \\+ exempt(P), !, fail.\n% Named\nv(P) :- vip(P).\nv(P) :- vip(P).\n\
         % Exempt\nexempt(P) :- vip(P).\nok(P) :- \\+ v(P).",
    );
    let summary = program.why("ok(ann)").unwrap().summary;
    assert!(summary.ends_with("It is blocked by \"Named\" and the rule on line 5."), "{summary}");
}

#[test]
fn each_counterexample_has_all_its_blockers() {
    let program = load(
        "item(a).\nitem(b).\nlate(b).\ndear(a).\ndear(b).\nok(I) :- \\+ late(I), \\+ dear(I).\n\
         all :- forall(item(I), ok(I)).",
    );
    let pieces =
        ["dear(a) holds, but must not", "late(b) holds, but must not", "dear(b) holds, but must not"];
    says(&program, "all", &pieces, &[]);
}

#[test]
fn the_example_policy_decides_in_about_a_dozen_lines() {
    let tables = [
        ("claim.csv", include_str!("../../examples/claim.csv")),
        ("staff.csv", include_str!("../../examples/staff.csv")),
    ];
    let program = named("expenses.py", include_str!("../../examples/expenses.py"), &tables);
    let yes = [
        " claim(id='c07', employee='e4', day=2026-03-09, kind='meal', amount=48.20, receipt='yes') is a row.",
        "is a row, which rules it out.  [staff.csv:5]",
        "does not apply: claim(id='c07', kind='hotel') matches no row (claim.csv:8 has kind='meal').",
        "does not apply: 100 > 100 is false",
        "is 100.00, from 3 cases",
    ];
    for (goal, pieces, absent, lines) in [
        ("payable('c07')", &yes[..], "must not", 13),
        ("payable('c02')", &["amount=168.00", "168 > 25 holds", "168 > 120 holds"], "gt(", 9),
        ("owed('e2', T)", &["is 138.40, from 2 cases", "'c03'", "'c12'", "on its own"], "not apply", 12),
    ] {
        assert_eq!(says(&program, goal, pieces, &[absent]).tree.preorder().count(), lines, "{goal}");
    }
    assert_eq!(load("p :- \\+ a = a.").why("p").unwrap().tree.preorder().count(), 2);
}

#[test]
fn rows_have_their_lines_their_columns_and_exact_amounts() {
    let table = [("claim.csv", "Id,Person,Amount\nc1,Ann,16.10\nc2,Bob,5.00\nc3,Ann,48.25\nc3,Ann,48.25\n")];
    let prolog = ":- facts_from('claim.csv').\nok(P) :- aggregate_all(sum(A), claim(_, P, A), T), T < 100.";
    let row = "claim(id=c3, person='Ann', amount=48.25) is a row.  [claim.csv:";
    let pieces = ["is 112.60, from 3 cases", "[claim.csv:2]", row, "4]", row, "5]"];
    says(&named("p.pl", prolog, &table), "ok('Ann')", &pieces, &["Bob"]);
    let rules = "facts_from('claim.csv')\nimplied_by(all_of(P, L), findall(A, claim(person=P, amount=A), L))";
    let pieces = ["covers 3 cases", "[claim.csv:2]", "[claim.csv:4]", "[claim.csv:5]"];
    says(&named("p.py", rules, &table), "all_of('Ann', L)", &pieces, &["Bob"]);
}

#[test]
fn many_rows_are_counted_and_crowd_out_no_rule() {
    let rows: String = (0..300).map(|number| format!("row({number}).\n")).collect();
    let program = load(&format!("{rows}% Many\nbad :- row(_).\n% One\nbad :- row(7).\nok :- \\+ bad."));
    let found = says(&program, "ok", &["\"Many\"", "\"One\"", "And 290 more ways"], &[]);
    assert!(found.text.lines().count() < 40);
    says(
        &program,
        "aggregate_all(count, row(_), N)",
        &["row(_) is 300", "row(19)", "And 280 more"],
        &["row(20)"],
    );
    says(&load("n(z).\nn(s(X)) :- n(X)."), "\\+ n(_)", &["n(z) is a fact", "was cut off"], &[]);
}

#[test]
fn the_library_keeps_its_helpers_to_itself() {
    let program = load("small(X) :- X < 3.\nadd(X, A, B) :- small(X), B is A + X.");
    says(&program, "foldl(add, [1, 7], 0, S)", &["7 < 3 is false"], &["library", "foldl_", "call("]);
    says(
        &program,
        "\\+ (reverse([1, 2], L), maplist(small, L))",
        &["small(2) holds"],
        &["library", "lists:"],
    );
}

#[test]
fn a_tree_has_the_lines_of_the_text() {
    let found = expenses().why("pay(c2)").unwrap();
    let line = |node: hornbook::Node| {
        let place = node.location().map(|it| format!("  [{}:{}]", it.file, it.line));
        format!("{}{}{}\n", "  ".repeat(node.depth()), node.text(), place.unwrap_or_default())
    };
    assert!(found.text.contains(&found.tree.preorder().map(line).collect::<String>()));
    let kinds: Vec<_> = found.tree.children().map(|node| node.kind()).collect();
    assert_eq!(kinds, [NodeKind::Clause, NodeKind::Absent, NodeKind::Rule]);
    assert_eq!((found.outcome, found.tree.kind()), (Outcome::Holds, NodeKind::Rule));
}

#[test]
fn the_tree_of_a_deep_or_shared_proof_grows_with_its_steps() {
    let deep = load("d(0).\nd(N) :- N > 0, M is N - 1, d(M).").prove("d(10000)").unwrap().tree();
    assert_eq!(deep.preorder().map(|node| node.depth()).max(), Some(10_000));
    let program = load(":- table t/1.\nt(0).\nt(N) :- N > 0, M is N - 1, t(M), t(M).");
    assert_eq!(program.prove("t(60)").unwrap().tree().preorder().count(), 4 * 60 + 1);
    assert!(program.why("t(60)").unwrap().text.contains("left out"));
    assert_eq!(load("p(1).\np(2).").prove("p(X)").unwrap().tree().children().count(), 2);
}
