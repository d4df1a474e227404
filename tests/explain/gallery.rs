use std::collections::BTreeSet;

use hornbook::explain::{Editor, Example, Outcome, ViewChoice, examples};

use crate::{example, prove, run, why_not};

/// For each example: its first answer, which may be cut short, and the verdict on that.
const EXPECTED: &[(&str, &str, &str)] = &[
    ("queens", "once(queens(8, [1, 5, 8, 6, 3, 7, 2, 4]))", "checked"),
    ("constraint-queens", "queens(8, [1, 5, 8, 6, 3, 7, 2, 4])", "checked"),
    ("permutation-queens", "queens(8, [1, 5, 8, 6, 3, 7, 2, 4])", "checked"),
    ("binary-queens", "queens(8, [[", "checked"),
    ("search-strategies", "solve(first, 8, [1, 5, 8, 6, 3, 7, 2, 4])", "checked_with_obligations"),
    ("constant-width", "figures(first, 8, 8, 2, [", "checked"),
    ("figure-construction", "figure(20, 16, 3, [", "checked"),
    ("family", "ancestor('ines', 'bruno')", "checked"),
    ("lending-library", "may_borrow('mina')", "checked_with_obligations"),
    ("access-policy", "allowed('uma', 'approve', 'invoice_8')", "checked_with_obligations"),
    ("witnesses", "commands(skolem(4, 'Captain', ['heron']), 'heron')", "checked"),
    ("double-booking", "overlap('algebra', 'choir')", "checked"),
    ("merge-sort", "sorted([5, 2, 7, 1, 8, 3, 6, 4], [1, 2, 3, 4, 5, 6, 7, 8])", "checked"),
    ("hanoi", "hanoi(3, [move('left', 'right'), move('left', 'middle'), move('right', 'middle')", "checked"),
    (
        "map-colouring",
        "colouring(['red', 'green', 'blue', 'gold'], map('red', 'green', 'blue', 'gold', 'green', 'red'))",
        "checked",
    ),
    ("river-crossing", "once(plan([goat, alone, wolf, goat, cabbage, alone, goat]))", "checked"),
    ("zebra", "owners(greek, norwegian)", "checked"),
    ("sentences", "phrase(sentence(s(fox, does(watch, having(owl, lantern))))", "checked"),
    ("calculator", "calculate('2+3*(10-4)', 20)", "checked"),
    ("ferries", "reachable(harbour, holm)", "checked"),
    ("edit-distance", "distance(horn, thorny, 2)", "checked"),
    ("sudoku", "solved([[3, 7, 9, 2, 6, 4, 5, 1, 8], [8, 6, 5, 7, 9, 1, 3, 4, 2]", "checked"),
    ("send-more-money", "money([9, 5, 6, 7], [1, 0, 8, 5], [1, 0, 6, 5, 2])", "checked"),
    ("magic-square", "magic(4, [[1, 2, 15, 16], [12, 14, 3, 5], [13, 7, 10, 4], [8, 11, 6, 9]])", "checked"),
    ("knapsack", "once(load(15, [tent, stove, camera, water], 32))", "checked"),
    (
        "type-inference",
        "type_of('compose', arrow(arrow(_A, _B), arrow(arrow(_C, _A), arrow(_C, _B))))",
        "checked",
    ),
    (
        "fibonacci",
        "fibonacci(300, 222232244629420445529739893461909967206666939096499764990979600)",
        "checked",
    ),
];

#[test]
fn every_file_is_in_the_gallery_with_a_whole_header() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    let stem = |file: std::fs::DirEntry| file.path().file_stem().unwrap().to_str().unwrap().to_owned();
    let files: BTreeSet<_> = folder.map(|file| stem(file.unwrap())).collect();
    assert_eq!(files, examples().iter().map(|example| example.name.to_owned()).collect());
    for listed in examples() {
        let complete = listed.question.ends_with('?')
            && [listed.explanation.len(), listed.suggestions.len(), listed.tags.len()]
                .iter()
                .all(|it| *it > 0);
        assert!(complete, "{listed:?}");
        assert_eq!(Editor::default().diagnose(&example(listed.name), &listed.goal), [], "{}", listed.name);
    }
}

#[test]
fn every_example_gives_its_answer_and_a_proof_that_checks() {
    assert!(EXPECTED.iter().map(|(name, ..)| *name).eq(examples().iter().map(|example| example.name)));
    let mut wrong = Vec::new();
    for (listed, (name, answer, verdict)) in examples().iter().zip(EXPECTED) {
        let mut session = run(&example(name), &listed.goal, 1);
        let Some(first) = session.answers(0, 1).pop() else {
            wrong.push(format!("{name}: {:?}", session.status().ending));
            continue;
        };
        let found = prove(&mut session, 0).check().unwrap();
        if !first.text.starts_with(answer) || found.verdict != *verdict {
            wrong.push(format!("{name}: {}, {} {:?}", first.text, found.verdict, found.failures.first()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_suggested_goal_does_what_its_text_says() {
    let mut wrong = Vec::new();
    for listed in examples() {
        let workspace = example(listed.name);
        for (text, goal) in listed.suggestions.iter().filter_map(|it| Some((&it.text, it.goal.as_ref()?))) {
            let should_fail = ["has no answer", "has none", "is refused"].iter().any(|it| text.contains(it));
            let right = match should_fail {
                true => why_not::explain(&workspace, goal).outcome == Outcome::Fails,
                false => run(&workspace, goal, 1).status().answers == 1,
            };
            wrong.extend((!right).then(|| format!("{}: {text}", listed.name)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn examples_with_a_picture_get_it_without_being_told() {
    let drawn = |listed: &Example| {
        let picture = run(&example(listed.name), &listed.goal, 1).picture(0, ViewChoice::default())?;
        Some(format!("{} {:?} {} {}", listed.name, picture.kind, picture.rows, picture.marks.len()))
    };
    let expected = [
        "queens Chessboard 8 8",
        "constraint-queens Chessboard 8 8",
        "permutation-queens Chessboard 8 8",
        "binary-queens Chessboard 8 8",
        "search-strategies Chessboard 8 8",
        "constant-width Figure 8 16",
        "figure-construction Figure 20 48",
        "sudoku Grid 9 81",
        "magic-square Grid 4 16",
    ];
    assert_eq!(examples().iter().filter_map(drawn).collect::<Vec<_>>(), expected);
}

#[test]
fn one_solver_runs_under_each_strategy() {
    let result =
        |goal| run(&example("search-strategies"), goal, 1).answers(0, 1).remove(0).bindings.remove(0).value;
    assert_eq!(result("solve(count, 8, R)"), "92");
    assert_eq!(result("solve(collect, 4, R)"), "[[2, 4, 1, 3], [3, 1, 4, 2]]");
    assert_eq!(result("solve(first(1), 4, R)"), "[[2, 4, 1, 3]]");
}
