//! Goals that name columns, and warnings about goals.

use hornbook::Request;

use crate::{Files, answers, assert_says, described, load, refusal, values};

const STAFF: Files = &[
    (
        "staff.csv",
        "Name,Team,Age,Start Date\nann,a,40,2020-03-01\ntim,b,12,2026-01-31\nbob,a,18,2024-02-29\n",
    ),
    ("banned.csv", "name,why\n"),
];

#[test]
fn columns_are_named_anywhere_in_prolog() {
    let text = ":- facts_from('banned.csv').
        adult(N) :- staff(age=A, name=N), A >= 18, \\+ banned(name=N).
        teams(T) :- setof(X, staff(team=X), T).
        pair(A, B) :- staff(name=A, team=T), staff(B, team=T), A @< B.
        both :- staff(team=a), staff(team=a), staff(team=b).
        option(size=1).
        :- facts_from('staff.csv').
        ?- staff(age=12, name=N).";
    let program = load(text, STAFF);
    assert_eq!(program.warnings(), []);
    assert_eq!(values(&program, "adult(X)"), ["ann", "bob"]);
    assert_eq!(values(&program, "teams(X)"), ["[a, b]"]);
    assert_eq!(answers(&program, "pair(A, B)"), ["pair(ann, bob)"]);
    assert_eq!(answers(&program, "once(both)"), ["once(both)"]);
    assert_eq!(values(&program, "option(X)"), ["size=1"]);
    assert_eq!(values(&program, "aggregate(sum(A), staff(team=T, age=A), X)"), ["58", "12"]);
    assert_eq!(values(&program, "staff(startDate=D, name=X), D > date(2025, 1, 1)"), ["tim"]);
    let own = program.prove(Request::new().complete(true)).unwrap();
    assert!(own.report.is_valid() && own.document.contains("\nstaff(tim, b, 12, date(2026, 1, 31)).\n"));
}

#[test]
fn columns_are_named_anywhere_in_the_rule_language() {
    let text = "facts_from('staff.csv')
facts_from('banned.csv')
implies([staff(age=A, name=N), A >= 18, not_(banned(name=N))], adult(N))
implied_by(alone(N), [staff(name=N, team=T), findall(M, staff(team=T, name=M), [_])])
fact(banned(why='late', name='bob'))
query(staff(age=A, name='tim'))";
    let program = load(text, STAFF);
    assert_eq!(program.warnings(), []);
    assert_eq!(values(&program, "adult(X)"), ["'ann'"]);
    assert_eq!(values(&program, "alone(X)"), ["'tim'"]);
    assert_eq!(values(&program, "staff(age=X, team='a'), ~staff(age=X, name='ann')"), ["18"]);
    assert!(program.prove(Request::new().complete(true)).unwrap().report.is_valid());
}

#[test]
fn a_wrong_name_is_a_located_error() {
    let (rules, prolog) = ("facts_from('staff.csv')\n", ":- facts_from('staff.csv').\n");
    let cases = [
        (rules, "query(not_(staff(name=N, aeg=A)))", "test.py:2:26*no column `aeg`*did you mean `age`?"),
        (rules, "query(staf(name=N))", "test.py:2:7*no table*did you mean `staff`?"),
        (rules, "query(staff(age=1, age=2))", "given twice"),
        (rules, "query(staff(age=1, N))", "fits no column"),
        (rules, "fact(staff(name='x'))", "must give every column"),
        ("", "fact(p(a=1))", "test.py:1:6*no table"),
        (prolog, "p :- \\+ staff(salary=_).", "test.pl:2:15*its columns are name, team, age, start_date"),
        (prolog, "?- staff(Name=N).", "test.pl:2:4*small letter"),
    ];
    for (opening, text, expected) in cases {
        let messages = refusal(&format!("{opening}{text}"), STAFF);
        assert_says(&messages, expected);
        assert_eq!(messages.len(), 1, "{messages:?}");
    }
    let Err(error) = load(prolog, STAFF).query("staff(aeg=A)") else { panic!("the goal is read") };
    assert_says(&described(error.diagnostics()), ":1:7*did you mean `age`?");
}

#[test]
fn a_value_that_a_column_cannot_hold_is_warned_of() {
    let opening = "facts_from('staff.csv', columns={'team': ['a', 'b']})\n";
    for goal in ["staff(team='A')", "staff(name=7)", "staff(age='12')", "staff(start_date='31/01/2026')"] {
        let warnings = load(&format!("{opening}query(not_({goal}))"), STAFF).warnings();
        assert_says(&described(&warnings), "test.py:2:12: warning*matches no cell");
    }
}

#[test]
fn a_test_that_the_types_decide_is_warned_of() {
    let warnings = |test: &str| {
        let opening = ":- facts_from('staff.csv', [columns([team=[a, b]])]).";
        let text = format!("{opening}\np(N, T, D) :- staff(name=N, team=T, start_date=D), {test}.");
        described(&load(&text, STAFF).warnings())
    };
    assert_says(&warnings("D > 2026-02-01"), "is no date");
    for test in ["D @> '2026-2-1'", "T \\= c", "N @< date(2026, 1, 1)"] {
        assert_says(&warnings(test), "matches no cell");
    }
    assert_eq!(warnings("D > '2026-02-01', D < date(2026, 1, 1) + 90, T \\= a, N @< m"), [""; 0]);
}

#[test]
fn many_facts_are_not_tried_one_by_one() {
    let facts: String = (0..2000).map(|row| format!("n({row}).\n")).collect();
    let text = format!(":- true.\nspare :- n(0).\ntotal(T) :- aggregate_all(sum(N), n(N), T).\n{facts}");
    assert_eq!(load(&text, &[]).unused("total(T)").unwrap(), ["unused(line(2), (spare:-n(0)))."]);
}

#[test]
fn a_join_of_numbers_with_text_is_warned_of() {
    let files = [("user.csv", "id\n123\n"), ("banned.csv", "id\n007\n123\n"), ("none.csv", "id\n")];
    let text = ":- facts_from('user.csv'), facts_from('banned.csv'), facts_from('none.csv').
enters(I) :- user(I), \\+ none(I), \\+ none(1), \\+ banned(I).";
    let program = load(text, &files);
    assert_says(&described(&program.warnings()), "test.pl:2:50: warning*integer in `user`*text in `banned`");
    assert_eq!(program.warnings().len(), 1);
    assert_says(&described(&program.goal_warnings(["banned(123)".to_owned()]).unwrap()), "matches no cell");
}

#[test]
fn a_misspelt_predicate_under_a_negation_is_warned_of() {
    let rules = ["not_(suspnded(U))", "~suspnded(U)", "forall(suspnded(U), fail)", "not_(call(suspnded, U))"];
    for goal in rules {
        let text = format!("fact(user('a'), suspended('a'))\nimplies([user(U), {goal}], enters(U))");
        assert_says(&described(&load(&text, &[]).warnings()), "suspnded/1*suspended/1");
    }
    for goal in
        ["\\+ suspnded(U)", "not(suspnded(U))", "findall(x, suspnded(U), [])", "\\+ call(suspnded, U)"]
    {
        let text = format!(":- dynamic suspended/1.\nuser(a).\nenters(U) :- user(U), {goal}.");
        assert_says(&described(&load(&text, &[]).warnings()), "suspnded/1*suspended/1");
    }
}

#[test]
fn the_checker_finds_a_row_by_any_column_however_many_ways_are_used() {
    let steps = |rows: usize| {
        let header: String = (0..39).map(|place| format!("c{place},")).collect();
        let lines: String = (0..rows).map(|row| format!("{}k{row}\n", "x,".repeat(39))).collect();
        let ways: String = (0..20).map(|place| format!(", t(c{place}=x, key=K)")).collect();
        let text = format!(":- facts_from('t.csv').\nall(N) :- aggregate_all(count, (t(key=K){ways}), N).");
        let program = load(&text, &[("t.csv", &format!("{header}key\n{lines}"))]);
        let report = program.prove(Request::from("all(N)").complete(true)).unwrap().report;
        assert_eq!(report.verdict(), hornbook::Verdict::Checked);
        report.completeness().unwrap().rerun
    };
    assert!(steps(400) < 11 * steps(40));
}

#[test]
fn rows_are_never_unused_clauses() {
    let text = ":- facts_from('staff.csv').\nold(N) :- staff(name=N, age=A), A > 30.\nold(N) :- staff(name=N, age=99).";
    let unused = load(text, STAFF).unused("old(N)").unwrap();
    assert_eq!(unused.len(), 1);
    assert_says(&unused, "unused(line(3)");
}
