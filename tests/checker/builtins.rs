//! The checker's recomputation against the engine's builtins, which were written apart from it.

use hornbook::{Limits, Notation, Request};
use kernel::check::leaf_justification;
use kernel::library::{self, Evidence};
use kernel::proof::Justification;
use kernel::syntax::FileId;
use kernel::term::{Atom, Term};

use crate::common::random::Random;
use crate::support::Subject;

const PROLOG_VALUES: &str = r#"0 § 1 § 2 § -1 § 97 § 1.0 § 100000000000000000000 § a § b § ab § 'A' § '1' § '' § []
§ "a" § "1" § "a b" § " " § f(a) § 1 + 1 § [a] § [97] § [a, b] § [b, a, b] § ['1'] § [1, 2] § [2, 1] § [1, 1] § [f, a]
§ [b-1, a-2] § [1-1, 2-1] § [[1, 2], [2, 1]] § (<) § (@>=) § (#=) § (#<) § 1..2 § (1 #< 2) § alpha § upper(a) § f(_)"#;
const RULE_VALUES: &str =
    "0 § 1 § 2 § -1 § 1.0 § 'a' § 'b' § 'ab' § '' § '<' § 'f' § [] § f('a') § f(_) § ['a'] § [97]
§ ['f', 'a'] § [1, 2] § add(1, 1) § div(2, 1) § floordiv(1, 0) § 'sup'";
const CALLS: usize = 60;

/// Each answer of the engine must have a valid proof. On ground values the checker must not confirm a
/// goal that the engine does not, nor the negation of one that the engine does not fail.
fn agree(notation: Notation, values: &str) {
    let is_prolog = notation == Notation::Prolog;
    let subject = Subject::new(notation, if is_prolog { ":- use_module(library(clpfd))." } else { "" });
    let (program, theory) = (subject.program(), &subject.theory);
    let values: Vec<&str> = values.split('§').map(str::trim).collect();
    let (mut random, mut disagreements, mut confirmed) = (Random(1), Vec::new(), 0);
    let mut limits = Limits::default();
    limits.inferences = Some(2000);
    let request = |goal: &str| Request::new().goal(goal).max_answers(3).limits(limits);
    let entries = library::entries().iter().filter(|entry| {
        matches!(entry.evidence, Evidence::Recomputed | Evidence::Timed | Evidence::Trivial)
            && entry.is_documented()
            && (entry.module != Atom::RULES) == is_prolog
    });
    for entry in entries.filter(|entry| !entry.arguments.is_empty() && entry.name.name() != "sleep") {
        let name = if is_prolog {
            format!("'{}'", entry.name.name().replace('\\', r"\\"))
        } else {
            entry.name.to_string()
        };
        let mut compare = |goal: &Term| {
            let text = theory.show(goal);
            let ran = program.solve_once(request(&text)).map(|answer| answer.is_some()).ok();
            let holds = leaf_justification(theory, goal) == Justification::Builtin;
            let denial = Term::compound("\\+", [goal.clone()]);
            let fails = leaf_justification(theory, &denial) == Justification::Builtin;
            confirmed += usize::from(holds);
            ((holds && ran != Some(true)) || (fails && ran == Some(true)))
                .then(|| format!("{text} ran as {ran:?}"))
        };
        let mut found = Vec::new();
        for _ in 0..CALLS {
            let arguments =
                entry.arguments.iter().map(|_| if random.below(3) == 0 { "_" } else { random.pick(&values) });
            let text = format!("{name}({})", arguments.collect::<Vec<_>>().join(", "));
            let Ok(proof) = program.prove(request(&text)) else { continue };
            found.extend((!proof.report.is_valid()).then(|| format!("{text} has no valid proof")));
            let mut goals = subject.read(&proof.document).claims;
            goals.push(theory.read_goal(&text, FileId::Goal(0)).unwrap().term);
            for goal in goals.iter().filter(|goal| goal.is_ground()) {
                let (mut neighbour, place) = (goal.args().to_vec(), random.below(goal.args().len()));
                let holder = format!("f({})", random.pick(&values).replace('_', "0"));
                neighbour[place] = theory.read_goal(&holder, FileId::Goal(0)).unwrap().term.args()[0].clone();
                found.extend(
                    [goal, &Term::compound(entry.name, neighbour)].into_iter().filter_map(&mut compare),
                );
            }
        }
        disagreements.extend(found.into_iter().take(3));
    }
    assert_eq!(disagreements, [""; 0]);
    assert!(confirmed > 100, "{confirmed}");
}

#[test]
fn in_prolog() {
    agree(Notation::Prolog, PROLOG_VALUES);
}

#[test]
fn in_the_rule_language() {
    agree(Notation::Rules, RULE_VALUES);
}
