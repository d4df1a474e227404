//! Random tabled programs with left, double and mutual recursion, against a naive fixpoint.

use std::collections::BTreeSet;

use kernel::term::Term;

use super::{Tally, as_all, honest, outcome, scaled, shown};
use crate::common::random::Random;
use crate::edits::claiming;
use crate::support::prolog;

const NODES: usize = 5;
/// `r0` is facts. `r1` and `r2` use each other, and so do `r3` and `r4`, which may negate the lower ones.
const RELATIONS: usize = 5;

type Pairs = BTreeSet<(usize, usize)>;

#[derive(Clone, Copy)]
enum Body {
    Same(usize),
    Turned(usize),
    Joined(usize, usize),
    Without(usize, usize),
}

impl Body {
    fn random(head: usize, random: &mut Random) -> Body {
        let (lower, usable) = if head < 3 { (1, 3) } else { (3, RELATIONS) };
        match random.below(6) {
            0 => Body::Turned(random.below(usable)),
            1 => Body::Without(random.below(usable), random.below(lower)),
            2 => Body::Joined(head, random.below(usable)),
            _ => Body::Joined(random.below(usable), random.below(usable)),
        }
    }

    fn text(self) -> String {
        match self {
            Body::Same(one) => format!("r{one}(X, Y)"),
            Body::Turned(one) => format!("r{one}(Y, X)"),
            Body::Joined(one, other) => format!("r{one}(X, Z), r{other}(Z, Y)"),
            Body::Without(one, other) => format!("r{one}(X, Y), \\+ r{other}(Y, X)"),
        }
    }

    fn holds(self, model: &[Pairs], (x, y): (usize, usize)) -> bool {
        let has = |relation: usize, x, y| model[relation].contains(&(x, y));
        match self {
            Body::Same(one) => has(one, x, y),
            Body::Turned(one) => has(one, y, x),
            Body::Joined(one, other) => (0..NODES).any(|z| has(one, x, z) && has(other, z, y)),
            Body::Without(one, other) => has(one, x, y) && !has(other, y, x),
        }
    }
}

fn all_pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..NODES * NODES).map(|place| (place / NODES, place % NODES))
}

/// A program, and the pairs of each of its relations.
pub fn program(random: &mut Random) -> (String, Vec<Pairs>) {
    let mut model = vec![Pairs::new(); RELATIONS];
    model[0] = (0..5).map(|_| (random.below(NODES), random.below(NODES))).collect();
    let mut text = ":- table r1/2, r2/2, r3/2, r4/2.\n".to_owned();
    model[0].iter().for_each(|(x, y)| text += &format!("r0({x}, {y}).\n"));
    for stratum in [[1, 2], [3, 4]] {
        let mut rules = Vec::new();
        for head in stratum {
            let mut bodies =
                [Body::Same(random.below(head)), Body::random(head, random), Body::random(head, random)];
            bodies.rotate_left(random.below(3));
            rules.extend(bodies.map(|body| (head, body)));
        }
        rules.iter().for_each(|(head, body)| text += &format!("r{head}(X, Y) :- {}.\n", body.text()));
        while let Some((head, pair)) = rules.iter().find_map(|&(head, body)| {
            Some((head, all_pairs().find(|pair| !model[head].contains(pair) && body.holds(&model, *pair))?))
        }) {
            model[head].insert(pair);
        }
    }
    (text, model)
}

/// The body of `q(X, Y)`, and its answers.
fn question(model: &[Pairs], random: &mut Random) -> (String, Pairs) {
    let (relation, node) = (1 + random.below(RELATIONS - 1), random.below(NODES));
    let (name, pairs) = (format!("r{relation}"), &model[relation]);
    let those = |holds: &dyn Fn(usize, usize) -> bool| all_pairs().filter(|&(x, y)| holds(x, y)).collect();
    let has = |x, y| pairs.contains(&(x, y));
    match random.below(7) {
        0 => (format!("X = {node}, {name}(X, Y)"), those(&|x, y| x == node && has(x, y))),
        1 => (format!("X = Y, {name}(X, Y)"), those(&|x, y| x == y && has(x, y))),
        2 => (format!("{name}(X, Y), {name}(Y, X)"), those(&|x, y| has(x, y) && has(y, x))),
        3 => (format!("r0(X, Y), \\+ {name}(Y, X)"), those(&|x, y| model[0].contains(&(x, y)) && !has(y, x))),
        4 => (format!("X = 0, aggregate_all(count, {name}(_, _), Y)"), [(0, pairs.len())].into()),
        5 => (
            format!("setof(Z, {name}(X, Z), [Y|_])"),
            those(&|x, y| (0..NODES).find(|z| has(x, *z)) == Some(y)),
        ),
        _ => (format!("{name}(X, Y)"), pairs.clone()),
    }
}

#[test]
fn all_the_answers_are_those_of_the_fixpoint_and_none_can_be_left_out() {
    let mut tally = Tally::default();
    for seed in 0..scaled(300) {
        let random = &mut Random(seed);
        let (text, model) = program(random);
        let (body, expected) = question(&model, random);
        let subject = prolog(&format!("{text}q(X, Y) :- {body}.\n")).asked("q(X, Y)");
        let document = subject.complete().prove();
        let report = honest(&subject, &document);
        tally.add_report(&report);
        if !report.has_all_answers() {
            continue;
        }
        let number = |term: &Term| term.as_int().unwrap() as usize;
        let mut found: Vec<_> =
            report.claims.iter().map(|claim| (number(&claim.args()[0]), number(&claim.args()[1]))).collect();
        found.sort();
        assert!(found.iter().eq(&expected), "not {expected:?}{}", shown(&subject, &report));

        if !found.is_empty() {
            let proof = subject.complete().read(&document);
            let mut fewer = proof.claims.clone();
            fewer.remove(random.below(fewer.len()));
            let report = subject.complete().check(&as_all(&subject, &claiming(&proof, fewer)));
            assert!(!report.has_all_answers(), "{}", shown(&subject, &report));
            tally.add(&outcome(&report));
        }
    }
    tally.expect_at_least(&[("settled", 240), ("C10", 240)]);
}
