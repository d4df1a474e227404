//! Proofs and verdicts in the user's own terms.

use hornbook::playground::{Fold, Playground, ProofView, StepKind};

use crate::{ask, example, first_proof, judged, prolog, rules};

fn goals(view: &mut ProofView) -> Vec<String> {
    view.tree.set_all_expanded(true);
    view.tree.rows(0, usize::MAX).into_iter().map(|row| row.goal).collect()
}

fn sentence(program: &str, goal: &str) -> String {
    first_proof(&prolog(program), goal).detail(0).unwrap().sentence
}

#[test]
fn only_the_librarys_arithmetic_reads_as_signs() {
    assert_eq!(sentence("", "X is 7 div 2"), "By arithmetic: 7 div 2 = 3. The checker works it out again.");
    assert_eq!(
        sentence("lt(a, b). eq(c, c). p :- lt(a, b), eq(c, c).", "p"),
        "By rule 3, because lt(a, b) and eq(c, c)."
    );
    let divided = first_proof(&rules(""), "is_(X, div(7, 2))").detail(0).unwrap().sentence;
    assert!(divided.contains("7 / 2 = 3.5"), "{divided}");
}

#[test]
fn private_goals_show_in_no_row_card_or_search() {
    let program = prolog(
        "g --> [a], h.\nh --> [b].\nt(X) :- shift(a), X = 1.\nu(X) :- reset(t(X), _, Rest), call(Rest).",
    );
    for goal in [
        "phrase(g, L)",
        "phrase((g, [c]), L)",
        "u(X)",
        "sum_list([1, 2], S), nth1(1, [a], E), reverse([1, 2], R)",
        "list_to_assoc([a-1], A), get_assoc(a, A, V)",
        "predsort([O, A, B]>>compare(O, A, B), [2, 1], L)",
    ] {
        let mut view = first_proof(&program, goal);
        let mut shown = goals(&mut view).join("\n");
        for detail in (0..).map_while(|step| view.detail(step)) {
            shown.extend([detail.goal, detail.sentence]);
            shown.extend(detail.uses.into_iter().map(|used| used.goal));
        }
        for private in ["'$", "system:", "lists:", "assoc:", "yall:"] {
            assert!(!shown.contains(private) && view.tree.search(private).is_empty(), "{goal}: {shown}");
        }
    }
    let mut view = first_proof(&program, "phrase(g, L)");
    assert_eq!(goals(&mut view), ["phrase(g, [a, b])", "g([a, b], [])", "h([b], [])"]);
    assert!(
        view.detail(0).unwrap().sentence.starts_with("By the library's phrase/2, because g([a, b], []).")
    );
    assert!(view.document().unwrap().contains("'$phrase_kind'"));
}

#[test]
fn what_is_the_programs_own_stays_in_sight_below_private_goals() {
    let mut view = first_proof(&prolog("p :- sum_list([1], _), 1 is 0 + 1."), "p");
    assert_eq!(goals(&mut view), ["p", "sum_list([1], 1)", "1 is 0+1"]);
    assert!(!view.tree.rows(2, 1)[0].repeat);

    let mut view = first_proof(&prolog(":- dynamic g/2.\ng([], [])."), "phrase(g, [])");
    view.tree.set_fold(Fold { arithmetic: true, library: true });
    assert_eq!(goals(&mut view), ["phrase(g, [])", "g([], [])"]);
    assert_eq!(view.tree.rows(1, 1)[0].kind, StepKind::Obligation);
}

#[test]
fn a_cut_obligation_names_the_clause_with_the_cut() {
    let program = prolog("banned(bo).\nallowed(P) :- banned(P), !, fail.\nallowed(_).");
    let row = judged(first_proof(&program, "allowed(ada)").check().unwrap()).obligations.remove(0);
    assert_eq!(
        row.sentence,
        "The earlier rule 2, on line 2, did not reach its cut, which would have blocked this."
    );
    assert_eq!((row.step, row.place.unwrap().line), (Some(0), 2));
}

#[test]
fn a_collection_is_trusted_both_ways() {
    let verdict = judged(first_proof(&prolog("p(1)."), "findall(X, p(X), L)").check().unwrap());
    assert!(verdict.obligations[0].sentence.ends_with("none was left out, and none added."));
}

#[test]
fn pending_goals_are_not_said_to_hold_and_keep_their_names() {
    let view = first_proof(&prolog(""), "[A, B, C] ins 1..2, all_different([A, B, C])");
    let obligations = judged(view.check().unwrap()).obligations.into_iter().map(|row| row.sentence);
    for sentence in obligations.chain([0, 1].map(|step| view.detail(step).unwrap().sentence)) {
        assert!(sentence.starts_with("This is still pending") && !sentence.contains("held"), "{sentence}");
    }
    let program = prolog(":- use_module(library(clpfd)).\np(X) :- X #> Y, Y #> Z, Z #> 0.");
    let mut view = first_proof(&program, "p(Top)");
    let pending = ["Top#>_A", "_A#>_B", "_B#>0"];
    assert_eq!(goals(&mut view)[1..], pending);
    let obligations = judged(view.check().unwrap()).obligations;
    assert_eq!(obligations.iter().map(|row| &row.goal).take(3).collect::<Vec<_>>(), pending);
}

#[test]
fn a_changed_claim_is_one_failure_and_the_rest_follows() {
    let (program, goal) = (example("queens.py"), "once(queens(8, Board))");
    let document = first_proof(&program, goal).document().unwrap();
    let check = |document| judged(Playground::default().check(&ask(&program, goal), document).unwrap());
    let verdict = check(document.replacen("[1, 5, 8", "[2, 5, 8", 1));
    assert_eq!(verdict.summary, "1 failure in 153 steps.");
    assert!(verdict.failures[0].detail.starts_with("there is no step for"));
    assert_eq!((verdict.failures.len(), verdict.stranded, verdict.consequences.len()), (1, 153, 153));

    let verdict = check(document + "step(ge(99, 0), 'builtin', {}, [])\n");
    assert_eq!((verdict.failures.len(), verdict.stranded), (1, 0));
}
