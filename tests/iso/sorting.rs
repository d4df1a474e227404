//! Sorting agrees with the standard order of `Term`, whichever way the keys let it go.

use hornbook::Limits;
use kernel::syntax::prolog::{DoubleQuotes, Operators, read_term};
use kernel::term::Term;

use crate::common::random::Random;
use crate::{fixture, run};

const KINDS_OF_KEY: &[&[&str]] = &[
    &["-3", "0", "1", "2", "40"],
    &["a", "''", "abcdefgh", "abcdefgi", "abcdefghz", "abcdefgha", "é", "'Z'"],
    &["f(1, b)", "f(1, a)", "f(0, c)", "f(-1, g(x))"],
    &["[b]", "[a, c]", "[a, b]", "[a]"],
    &["f(1, a)", "f(1.0, a)", "f(a, a)", "g(0)", "f(0, a)"],
    &["2", "1.5", "100000000000000000000", "\"s\"", "a", "f(g(h(i(j(k)))))", "[]"],
];

fn read(text: &str) -> Term {
    read_term(text, &Operators::default(), DoubleQuotes::String).expect(text).term
}

#[test]
fn sorting_by_key_is_stable_in_every_order() {
    let (program, mut random) = (fixture(), Random(1));
    for (keys, length) in
        KINDS_OF_KEY.iter().flat_map(|keys| [0, 1, 2, 3, 7, 33, 100].map(|length| (keys, length)))
    {
        let pairs: Vec<String> = (0..length).map(|tag| format!("p({}, {tag})", random.pick(keys))).collect();
        for order in ["@<", "@=<", "@>", "@>="] {
            let mut expected: Vec<Term> = pairs.iter().map(|pair| read(pair)).collect();
            expected.sort_by(|left, right| {
                let ascending = left.args()[0].cmp(&right.args()[0]);
                if order.contains('>') { ascending.reverse() } else { ascending }
            });
            expected.dedup_by(|next, kept| !order.contains('=') && next.args()[0] == kept.args()[0]);
            let goal = format!("sort(1, {order}, [{}], Sorted), writeq(Sorted)", pairs.join(", "));
            let written = run(&program, &goal, Limits::default(), &[]).expect(&goal).1;
            assert_eq!(read(&written), Term::list(expected), "{goal}");
        }
    }
}
