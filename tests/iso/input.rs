//! Standard input, which the host gives in pieces.

use hornbook::Limits;

use crate::{fixture, run};

fn check(goal: &str, input: &'static [&'static str], expected: &str) {
    assert_eq!(run(&fixture(), goal, Limits::default(), input).expect(goal).1, expected);
}

#[test]
fn a_term_may_span_pieces_and_a_piece_may_hold_several() {
    let goal = "forall(between(1, 4, _), ( read(T), writeq(T), nl ))";
    check(goal, &["f('a. b',\n", "1.5).\n", "x. y.\n"], "f('a. b',1.5)\nx\ny\nend_of_file\n");
}

#[test]
fn reading_a_term_leaves_what_follows_its_dot() {
    let goal = "read(_), get_char(C), read_line_to_string(user_input, L), writeq(C-L)";
    check(goal, &["a.\n", "", "né", "xt\n"], "'\\n'-\"néxt\"");
}
