//! Rows given at loading and by `with`, and what a program keeps from one call to the next.

use hornbook::{Changes, Error, Given, Limit, Limits, Outcome, Program, Request, Verdict};

use crate::texts;

const POLICIES: [&str; 3] = [
    "may_edit(U, D) :- owner(D, U), \\+ suspended(U).",
    "implied_by(may_edit(U, D), [owner(D, U), ~suspended(U)])",
    "implies([owner(D, U), ~suspended(U)], may_edit(U, D))",
];

/// Enough for the engine to keep their relation.
const MANY: i32 = 300;

fn policy(text: &str) -> Program {
    let rows = (0..MANY).map(|number| [number, 1000 + number]);
    Program::load_with(text, Given::new().facts("owner", 2, rows).declare("suspended", 1)).unwrap()
}

fn docs(program: &Program, user: i32) -> Vec<i64> {
    let answers = program.query(Request::from("may_edit(U, D)").bind("U", user)).unwrap();
    answers.map(|answer| answer.unwrap().get("D").unwrap().as_integer().unwrap()).collect()
}

fn fault(outcome: Result<Program, Error>) -> String {
    match outcome {
        Err(Error::Argument(message)) => message,
        other => panic!("{other:?}"),
    }
}

#[test]
fn given_rows_are_checked_like_any_clause() {
    for program in POLICIES.map(policy) {
        assert_eq!(program.warnings(), []);
        let request = || Request::from("may_edit(1007, D)").complete(true);
        let proof = program.prove(request()).unwrap();
        assert_eq!(proof.report.verdict(), Verdict::Checked);
        assert_eq!(program.prove(request()).unwrap().document, proof.document);
        let after =
            |changes| program.with(changes).unwrap().check(&proof.document, request()).unwrap().verdict();
        assert_eq!(
            after(Changes::new().add("owner", 2, [[1, 2]]).remove("owner", 2, [[3, 1003]])),
            Verdict::Checked
        );
        assert_eq!(after(Changes::new().remove("owner", 2, [[7, 1007]])), Verdict::Failed);
        assert_eq!(after(Changes::new().add("suspended", 1, [[1007]])), Verdict::Failed);
        assert_eq!(after(Changes::new().add("owner", 2, [[8, 1007]])), Verdict::Failed);
        assert_eq!(program.why("may_edit(1007, D)").unwrap().outcome, Outcome::Holds);
        assert_eq!(program.why_not("may_edit(1007, 8)").unwrap().outcome, Outcome::Fails);
    }
    assert!(matches!(policy(POLICIES[0]).count("retract(owner(_, _))"), Err(Error::Uncaught { .. })));
}

#[test]
fn each_revision_answers_for_itself_in_any_order() {
    for old in POLICIES.map(policy) {
        let added = old.with(Changes::new().add("owner", 2, [[-1, 1007]])).unwrap();
        let removed = added.with(Changes::new().remove("owner", 2, [[7, 1007], [7, 7]])).unwrap();
        let suspended = old.with(Changes::new().add("suspended", 1, [[1007]])).unwrap();
        let expected = [(&old, vec![7]), (&added, vec![7, -1]), (&removed, vec![-1]), (&suspended, vec![])];
        let mut open = old.query("owner(D, U)").unwrap();
        open.next();
        for turn in [0, 1, 2, 0, 3, 2, 1, 1, 0, 2, 3] {
            assert_eq!(docs(expected[turn].0, 1007), expected[turn].1);
        }
        assert_eq!(open.count(), MANY as usize - 1);
    }
}

#[test]
fn removing_takes_written_facts_too_and_leaves_rules() {
    let program = Program::load("p(1). p(2). p(1). p(X) :- q(X). q(2).").unwrap();
    let next = program.with(Changes::new().add("p", 1, [[1]]).remove("p", 1, [[1], [2], [3]])).unwrap();
    assert_eq!(texts(&next, "p(X)"), ["p(2)", "p(1)"]);
    assert_eq!(next.prove(Request::from("p(X)").complete(true)).unwrap().report.verdict(), Verdict::Checked);
    assert_eq!(program.count("p(X)"), Ok(4));
}

#[test]
fn a_program_that_is_revised_for_long_closes_its_gaps() {
    let rows = |round: i32| (0..6000).map(move |number| [number, -round]);
    let mut program = policy(POLICIES[0]);
    for round in 1..5 {
        program = program
            .with(Changes::new().remove("owner", 2, rows(round - 1)).add("owner", 2, rows(round)))
            .unwrap();
        assert_eq!((docs(&program, 1007), docs(&program, -round).len()), (vec![7], 6000));
    }
    let proof = program.prove("owner(5999, -4)").unwrap();
    assert_eq!(proof.report.verdict(), Verdict::Checked);
    assert!(proof.document.contains("fact(6301)"), "{}", proof.document);
}

#[test]
fn what_one_call_changes_does_not_reach_the_next() {
    let program = policy(&format!(":- dynamic owner/2. owner(D, root) :- D = any. {}", POLICIES[0]));
    for change in [
        "true",
        "retract(owner(7, _))",
        "asserta(owner(0, 1007))",
        "retractall(owner(_, _))",
        "abolish(owner/2)",
    ] {
        assert_eq!(program.count(change), Ok(1));
        assert_eq!(docs(&program, 1007), [7], "{change}");
        assert_eq!(texts(&program, "owner(D, root)"), ["owner(any, root)"]);
    }
    let mut session = program.session();
    assert_eq!(session.ask("clause(owner(7, _), true, Reference), erase(Reference)").unwrap().count(), 1);
    assert_eq!(session.ask("owner(7, _)").unwrap().count(), 0);
    assert_eq!(docs(&program, 1007), [7]);
}

#[test]
fn kept_conclusions_differ_from_derived_ones_only_in_time() {
    let program = policy(POLICIES[2]);
    let inferences = || {
        let mut query = program.query("may_edit(U, 7)").unwrap();
        assert_eq!(query.by_ref().count(), 1);
        query.statistics().inferences
    };
    assert_eq!(inferences(), inferences());
    assert_eq!(program.count(Request::new()), Ok(MANY as u64));
    let mut few = Limits::default();
    few.inferences = Some(50);
    assert_eq!(
        program.count(Request::from("may_edit(U, 7)").limits(few)),
        Err(Error::Limit(Limit::Inferences(50)))
    );

    let contradicted = policy("contradiction(owner(D, 1007))");
    for _ in 0..2 {
        assert_eq!(contradicted.count("owner(1, U)"), Err(Error::Contradiction));
    }
}

#[test]
fn given_predicates_hide_the_librarys_and_reach_into_modules() {
    let text = ":- module(m, [is_admin/1]). :- dynamic banned/1.
        is_admin(U) :- member(U, admins), \\+ banned(U), lists:member(U, [ann, bob]).";
    let given =
        Given::new().facts("member", 2, [["ann", "admins"], ["bob", "admins"]]).facts("banned", 1, [["bob"]]);
    assert_eq!(texts(&Program::load_with(text, given).unwrap(), "is_admin(U)"), ["is_admin(ann)"]);
    let late = Program::load("").unwrap().with(Changes::new().add("member", 2, [[1, 2]]));
    assert!(fault(late).starts_with("member/2 is the library's"));
}

#[test]
fn a_given_row_can_be_unused() {
    let program = Program::load_with("p(X) :- q(X), X > 1.", Given::new().facts("q", 1, [[1], [2]])).unwrap();
    let unused = program.unused("p(X)").unwrap();
    assert!(matches!(&unused[..], [only] if only.contains("q(1)")), "{unused:?}");
}

#[test]
fn warnings_follow_the_predicates() {
    for text in POLICIES {
        let program = Program::load_with(text, Given::new().declare("owner", 2)).unwrap();
        assert!(program.warnings()[0].message.contains("suspended/1"));
        let mended = program.with(Changes::new().add("suspended", 1, [[1]])).unwrap();
        assert_eq!(mended.warnings(), []);
        let misspelt = mended.with(Changes::new().add("supsended", 1, [[2]])).unwrap();
        assert_eq!(misspelt.warnings()[0].help.as_deref(), Some("did you mean suspended/1?"));
    }
}

#[test]
fn rows_that_cannot_be_facts_are_refused_by_name() {
    let with = |changes| fault(policy(POLICIES[0]).with(changes));
    assert_eq!(
        with(Changes::new().add("owner", 2, [vec![1, 2], vec![3]])),
        "row 2 of owner/2 (index 1) has 1 value, not 2"
    );
    assert_eq!(
        with(Changes::new().add("suspended", 1, [[hornbook::Data::variable("X")]])),
        "row 1 of suspended/1 (index 0) holds a variable"
    );
    assert!(with(Changes::new().remove("onwer", 2, [[1, 2]])).ends_with("the program has no such predicate"));
    for (text, name) in [
        (POLICIES[0], "="),
        (POLICIES[0], ","),
        (POLICIES[0], ":-"),
        (POLICIES[1], "and"),
        (POLICIES[1], "lt"),
    ] {
        let refused = fault(Program::load_with(text, Given::new().declare(name, 2)));
        assert_eq!(refused, format!("{name}/2 is built in, so it cannot be given"));
    }
}

#[test]
fn revisions_that_share_indexes_each_see_their_own_rows() {
    let rows = |numbers: &[i32]| numbers.iter().map(|number| [*number, number % 2]).collect::<Vec<_>>();
    let first: Vec<i32> = (0..MANY).collect();
    let program = Program::load_with("", Given::new().facts("p", 2, rows(&first))).unwrap();
    let mut revisions = vec![(program, first)];
    for step in 0..40 {
        let (program, mut numbers) = revisions[step * 7 % revisions.len() / 2].clone();
        let removed = numbers.remove(numbers.len() - 1 - step % 5);
        let added: Vec<i32> = (0..step * 3 % 7).map(|place| (1000 + 10 * step + place) as i32).collect();
        numbers.extend(&added);
        let changes = Changes::new().remove("p", 2, rows(&[removed])).add("p", 2, rows(&added));
        revisions.push((program.with(changes).unwrap(), numbers));
        for (program, numbers) in [&revisions[step + 1], &revisions[step / 3]] {
            let all: Vec<_> = numbers.iter().map(|number| format!("p({number}, {})", number % 2)).collect();
            assert_eq!(texts(program, "p(_, _)"), all);
            let odd = numbers.iter().filter(|number| *number % 2 == 1).count();
            assert_eq!(program.count("p(_, 1)"), Ok(odd as u64));
        }
    }
}
