//! `tnot` beside the alternating fixpoint, which defines the well-founded model.

use proptest::prelude::*;

use crate::{answers, load, pending, seeded};

const ATOMS: usize = 6;

/// A head, and literals that are each an atom and whether it is negated.
type Rule = (usize, Vec<(usize, bool)>);

/// What follows if the atoms outside `assumed` may be negated.
fn consequences(rules: &[Rule], assumed: [bool; ATOMS]) -> [bool; ATOMS] {
    let mut holds = [false; ATOMS];
    for _ in 0..ATOMS {
        for (head, body) in rules {
            holds[*head] |=
                body.iter().all(|&(atom, negated)| if negated { !assumed[atom] } else { holds[atom] });
        }
    }
    holds
}

fn model(rules: &[Rule]) -> [&'static str; ATOMS] {
    let mut sure = [false; ATOMS];
    for _ in 0..ATOMS {
        sure = consequences(rules, consequences(rules, sure));
    }
    let possible = consequences(rules, sure);
    std::array::from_fn(|atom| match (sure[atom], possible[atom]) {
        (true, _) => "true",
        (false, true) => "undefined",
        (false, false) => "false",
    })
}

/// With `open`, a positive literal calls the table of all atoms, so that tables have several answers.
fn text(rules: &[Rule], open: bool) -> String {
    let literal = |(place, &(atom, negated)): (usize, &(usize, bool))| match (negated, open) {
        (true, _) => format!("tnot(p({atom}))"),
        (false, true) => format!("p(X{place}), X{place} == {atom}"),
        (false, false) => format!("p({atom})"),
    };
    let rule = |(head, body): &Rule| {
        let goals: Vec<_> = body.iter().enumerate().map(literal).chain(["true".to_owned()]).collect();
        format!("p({head}) :- {}.\n", goals.join(", "))
    };
    let rules: String = rules.iter().map(rule).collect();
    format!(
        ":- table p/1.\n{rules}
        value(A, V) :- call_delays(p(A), C) -> ( C == true -> V = true ; V = undefined ) ; V = false."
    )
}

#[test]
fn random_programs_have_their_well_founded_model_in_any_order_of_calls() {
    let rules =
        prop::collection::vec((0..ATOMS, prop::collection::vec((0..ATOMS, any::<bool>()), 0..4)), 1..12);
    let order = Just(Vec::from_iter(0..ATOMS)).prop_shuffle();
    let outcome = seeded(600).run(&(rules, order, any::<bool>()), |(rules, order, open)| {
        let (program, model) = (load(&text(&rules, open)), model(&rules));
        let expected: Vec<_> = order.iter().map(|atom| model[*atom]).collect();
        let goal = format!("maplist(value, {order:?}, Values)");
        let answer = program.solve_once(goal.as_str()).unwrap().unwrap();
        prop_assert_eq!(answer.get("Values").unwrap().to_string(), format!("[{}]", expected.join(", ")));

        // A true atom's proof negates only false ones, and that of an undefined atom no true one.
        let proof = program.prove(format!("p({})", order[0]).as_str()).unwrap();
        prop_assert!(proof.report.is_valid(), "{}", proof.report);
        for atom in (0..ATOMS).filter(|atom| proof.document.contains(&format!("step(tnot(p({atom}))"))) {
            prop_assert!(model[atom] == "false" || [model[atom], expected[0]] == ["undefined"; 2]);
        }
        Ok(())
    });
    outcome.unwrap();
}

const GAME: &str = ":- table win/1. win(X) :- move(X, Y), tnot(win(Y)).";

#[test]
fn an_undefined_answer_says_so() {
    let program = load(&format!("{GAME} move(a, b). move(b, a). move(c, d)."));
    assert_eq!(answers(&program, "win(X)").len(), 3);
    assert_eq!(pending(&program, "win(a)"), ["undefined"]);
    assert_eq!(pending(&program, "tnot(win(a))"), ["undefined"]);
    assert_eq!(pending(&program, "win(c)"), [""; 0]);
    assert_eq!(
        answers(&program, "call_delays(tnot(win(a)), C)"),
        ["call_delays(tnot(win(a)), tnot(win(a)))"]
    );
    assert_ne!(program.prove("win(a)").unwrap().report.obligations(), 0);
}

#[test]
fn a_long_cycle_with_one_way_out_is_decided() {
    let program =
        load(&format!("{GAME} move(X, Y) :- integer(X), Y is (X + 1) mod 20000. move(19999, out)."));
    assert_eq!(answers(&program, "tnot(win(0)), win(1)"), ["tnot(win(0)), win(1)"]);
}

#[test]
fn a_goal_that_has_no_table_is_plainly_negated() {
    let program = load(":- table best(_, min). best(a, 1). best(a, 2). q(1).");
    assert_eq!(program.count("tnot(q(2)), tnot(best(a, 2)), \\+ tnot(best(a, 1))").unwrap(), 1);
}
