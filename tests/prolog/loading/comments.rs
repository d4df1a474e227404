//! The goals that a program's comments supply.

use hornbook::Request;

use crate::load;

/// The answers, and how many warnings there are.
fn asked(comments: &str) -> (Vec<String>, usize) {
    let program = load(&format!("p(1). p(2).\n{comments}"));
    let answers = program.query(Request::new()).unwrap().map(|answer| answer.unwrap().text().to_owned());
    (answers.collect(), program.warnings().len())
}

#[track_caller]
fn check(comments: &str, answers: &[&str], warnings: usize) {
    assert_eq!(asked(comments), (answers.iter().map(ToString::to_string).collect(), warnings));
}

#[test]
fn an_examples_block_has_goals_among_prose() {
    let block = "/** <examples> Let's try these.\n\n?- p(X),\n   X > 1.  % the last\nIsn't it easy?\n?- p(1). ?- p(2).\n*/";
    check(block, &["p(2), 2>1", "p(1)", "p(2)"], 0);
    check("/** <examples> ?- p(1). */ q.", &["p(1)"], 0);
    check("/** <examples>\n * ?- p(1).\n * ?- p(2)\n **/", &["p(1)", "p(2)"], 0);
    check("/** <examples>\n?- p(1)\nno dot there\n?- p(2).\n*/", &["p(1)", "p(2)"], 0);
}

#[test]
fn other_comments_have_none() {
    check(
        "/* ?- p(1). */\n/** About <examples>\n?- p(1).\n*/\n% /** <examples>\n% ?- p(1).\n% goal: p(1)",
        &[],
        0,
    );
    check(":- if(fail).\n/** <examples>\n?- p(1).\n*/\n%% goal: p(1)\n:- endif.", &[], 0);
}

#[test]
fn a_goal_comment_may_go_on_over_lines() {
    check("%% goal: p(1)\n%% goal: ?- p(2).\n% prose", &["p(1)", "p(2)"], 0);
    check("%% goal: p(X),\n%%   X > 1.\n% prose\n%% ?- p(1),\n% p(2).", &["p(2), 2>1", "p(1), p(2)"], 0);
}

#[test]
fn a_goal_that_does_not_read_is_skipped_with_a_warning() {
    check("/** <examples>\n?- p(1 2).\n?- X = _{a: 1}.\n?- p('1).\n?- p(2).\n*/", &["p(2)"], 3);
    check(":- use_rendering(table).\n%% goal: Win\n%% goal: 42\n%% goal: p(1)", &["p(1)"], 2);
    check("%% goal: find all the numbers\n%% goal: p(1)", &["p(1)"], 1);
}

#[test]
fn any_line_break_ends_a_line() {
    let text = "% a\n%% goal: p(1)\n%% goal: p(X),\n% X > 1.\n/** <examples>\nprose\n?- p(2)\n?- p(1).\n*/";
    for line_break in ["\n", "\r\n", "\r"] {
        check(&text.replace('\n', line_break), &["p(1)", "p(2), 2>1", "p(2)", "p(1)"], 0);
    }
}
