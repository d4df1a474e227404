//! Random constraint models with labeling options, objectives and commits, against trying every value.

use std::rc::Rc;

use kernel::check::{Report, Verdict};
use kernel::term::Term;

use super::{Tally, as_all, honest, outcome, scaled, shown};
use crate::common::random::Random;
use crate::edits::claiming;
use crate::support::prolog;

const NAMES: [&str; 4] = ["A", "B", "C", "D"];
const VALUES: [i64; 5] = [-1, 0, 1, 2, 3];

type Point = [i64; NAMES.len()];
/// A text, and what it means at each point.
type Part<T> = (String, Rc<dyn Fn(&Point) -> T>);

fn part<T>(text: String, meaning: impl Fn(&Point) -> T + 'static) -> Part<T> {
    (text, Rc::new(meaning))
}

/// It has no value where it divides by zero.
fn expression(depth: usize, divides: bool, random: &mut Random) -> Part<Option<i64>> {
    type Operation = fn(i64, i64) -> Option<i64>;
    const OPERATIONS: [(&str, Operation); 9] = [
        ("(@ + #)", |x, y| Some(x + y)),
        ("(@ - #)", |x, y| Some(x - y)),
        ("(@ * #)", |x, y| Some(x * y)),
        ("abs(@ - #)", |x, y| Some((x - y).abs())),
        ("min(@, #)", |x, y| Some(x.min(y))),
        ("max(@, #)", |x, y| Some(x.max(y))),
        ("(@ // #)", i64::checked_div),
        ("(@ rem #)", i64::checked_rem),
        ("(@ mod #)", |x, y| (x.checked_rem(y)? + y).checked_rem(y)),
    ];
    if depth == 0 || random.below(3) == 0 {
        let (place, constant) = (random.below(NAMES.len() + 1), 1 + random.below(3) as i64);
        let text = NAMES.get(place).map_or(constant.to_string(), |name| name.to_string());
        return part(text, move |point| Some(*point.get(place).unwrap_or(&constant)));
    }
    let (template, operation) = random.pick(&OPERATIONS[..if divides { 9 } else { 6 }]);
    let [left, right] = [(); 2].map(|_| expression(depth - 1, divides, random));
    let text = template.replace('@', &left.0).replace('#', &right.0);
    part(text, move |point| operation(left.1(point)?, right.1(point)?))
}

fn formula(depth: usize, random: &mut Random) -> Part<bool> {
    type Test<T> = fn(&T, &T) -> bool;
    const RELATIONS: [(&str, Test<i64>); 6] = [
        ("#=", i64::eq),
        ("#\\=", i64::ne),
        ("#<", i64::lt),
        ("#=<", i64::le),
        ("#>", i64::gt),
        ("#>=", i64::ge),
    ];
    const CONNECTIVES: [(&str, Test<bool>); 5] = [
        ("#\\/", |x, y| x | y),
        ("#/\\", |x, y| x & y),
        ("#==>", bool::le),
        ("#<==>", bool::eq),
        ("#\\", bool::ne),
    ];
    if depth > 0 && random.below(3) == 0 {
        let ((name, test), [left, right]) =
            (random.pick(&CONNECTIVES), [(); 2].map(|_| formula(depth - 1, random)));
        let text = format!("({}) {name} ({})", left.0, right.0);
        return part(text, move |point| test(&left.1(point), &right.1(point)));
    }
    let ((name, test), [left, right]) =
        (random.pick(&RELATIONS), [2, 1].map(|depth| expression(depth, true, random)));
    let text = format!("{} {name} {}", left.0, right.0);
    part(text, move |point| {
        left.1(point).zip(right.1(point)).is_some_and(|(left, right)| test(&left, &right))
    })
}

fn constraint(random: &mut Random) -> Part<bool> {
    type Meaning = fn(Point) -> bool;
    const GLOBALS: [(&str, Meaning); 13] = [
        ("all_different([A, B, C])", |[a, b, c, _]| a != b && b != c && a != c),
        ("all_distinct([A, B, 1, D])", |[a, b, _, d]| a != b && b != d && a != d && ![a, b, d].contains(&1)),
        ("sum([A, B, C], #=, D)", |[a, b, c, d]| a + b + c == d),
        ("scalar_product([2, -3, 1], [A, B, C], #=<, D)", |[a, b, c, d]| 2 * a - 3 * b + c <= d),
        ("element(A, [B, 2, C], D)", |[a, b, c, d]| [(1, b), (2, 2), (3, c)].contains(&(a, d))),
        ("tuples_in([[A, B]], [[0, 1], [2, 2], [3, -1]])", |[a, b, ..]| {
            [(0, 1), (2, 2), (3, -1)].contains(&(a, b))
        }),
        ("chain([A, B, C], #=<)", |[a, b, c, _]| a <= b && b <= c),
        ("lex_chain([[A, B], [C, D]])", |[a, b, c, d]| (a, b) <= (c, d)),
        ("circuit([A, B, C])", |[a, b, c, _]| [[2, 3, 1], [3, 1, 2]].contains(&[a, b, c])),
        ("global_cardinality([A, B], [0-C, 1-_])", |[a, b, c, _]| (a | b) & !1 == 0 && c == 2 - a - b),
        ("serialized([A, B], [2, 1])", |[a, b, ..]| a + 2 <= b || b < a),
        ("A in -1 \\/ 1..2", |[a, ..]| [-1, 1, 2].contains(&a)),
        ("A = B", |[a, b, ..]| a == b),
    ];
    if random.below(5) < 3 {
        return formula(2, random);
    }
    let ((template, meaning), turn) = (random.pick(&GLOBALS), random.below(NAMES.len()));
    let turned = |letter: char| {
        "ABCD".find(letter).map_or(letter.to_string(), |place| NAMES[(place + turn) % 4].into())
    };
    let text = template.chars().map(turned).collect();
    part(text, move |point| meaning(std::array::from_fn(|place| point[(place + turn) % 4])))
}

pub struct Model {
    pub text: String,
    /// The best first, and then in the order of `leftmost`.
    solutions: Vec<Point>,
    is_order_fixed: bool,
    /// With whether it is minimised.
    objective: Option<(bool, Part<Option<i64>>)>,
}

impl Model {
    pub fn random(random: &mut Random) -> Model {
        let constraints: Vec<_> = (0..3 + random.below(3)).map(|_| constraint(random)).collect();
        let selection = random.pick(&["leftmost", "leftmost", "leftmost", "ff", "ffc", "min", "max", "auto"]);
        let (order, branching) = (random.pick(&["up", "down"]), random.pick(&["step", "enum", "bisect"]));
        let objective = (random.below(2) == 0).then(|| (random.below(2) == 0, expression(2, false, random)));
        let mut options = format!("{selection}, {order}, {branching}");
        if let Some((is_min, (text, _))) = &objective {
            options += &format!(", {}({text})", if *is_min { "min" } else { "max" });
        }
        let posts: String = constraints.iter().map(|(text, _)| format!("    {text},\n")).collect();
        let text = format!(
            ":- use_module(library(clpfd)).\nmodel([A, B, C, D]) :-\n    [A, B, C, D] ins -1..3,\n{posts}    \
             labeling([{options}], [A, B, C, D]).\nfirst(S) :- once(model(S)).\n\
             every(L) :- findall(S, model(S), L).\ncount(N) :- aggregate_all(count, model(_), N).\n"
        );
        let points =
            (0..VALUES.len().pow(4)).map(|number| [125, 25, 5, 1].map(|weight| VALUES[number / weight % 5]));
        let mut solutions: Vec<Point> =
            points.filter(|point| constraints.iter().all(|(_, holds)| holds(point))).collect();
        if order == "down" {
            solutions.reverse();
        }
        let mut model =
            Model { text, solutions: Vec::new(), is_order_fixed: selection == "leftmost", objective };
        solutions.sort_by_key(|point| model.cost(point));
        model.solutions = solutions;
        model
    }

    fn cost(&self, point: &Point) -> i64 {
        let Some((is_min, (_, value))) = &self.objective else { return 0 };
        value(point).unwrap() * if *is_min { 1 } else { -1 }
    }

    /// Whether a run may give these as its first `count` solutions.
    fn allows(&self, found: &[Point], count: usize) -> bool {
        let expected = &self.solutions[..count.min(self.solutions.len())];
        let costs = |points: &[Point]| points.iter().map(|point| self.cost(point)).collect::<Vec<_>>();
        let is_new = |(place, point)| self.solutions.contains(point) && !found[..place].contains(point);
        found == expected
            || !self.is_order_fixed && costs(found) == costs(expected) && found.iter().enumerate().all(is_new)
    }

    fn is_true(&self, question: &str, report: &Report) -> bool {
        let point = |list: &Term| -> Point {
            list.items().map(|item| item.as_int().unwrap()).collect::<Vec<_>>().try_into().unwrap()
        };
        let results: Vec<Term> = report.claims.iter().map(|claim| claim.args()[0].clone()).collect();
        let is_best = report.completeness.iter().flat_map(|found| &found.optima).all(|optimum| {
            let cost = optimum.value.as_int().unwrap() * if optimum.is_min { 1 } else { -1 };
            self.solutions.first().is_some_and(|best| self.cost(best) == cost)
        });
        is_best
            && match question {
                "model" => self.allows(&results.iter().map(point).collect::<Vec<_>>(), usize::MAX),
                "first" => self.allows(&results.iter().map(point).collect::<Vec<_>>(), 1),
                "every" => self.allows(&results[0].items().map(point).collect::<Vec<_>>(), usize::MAX),
                _ => results == [Term::Int(self.solutions.len() as i64)],
            }
    }
}

#[test]
fn what_is_checked_is_what_brute_force_finds() {
    let mut tally = Tally::default();
    for seed in 0..scaled(500) {
        let random = &mut Random(seed);
        let (model, question) = (Model::random(random), random.pick(&["model", "first", "every", "count"]));
        let subject = prolog(&model.text).asked(&format!("{question}(R)"));
        let report = honest(&subject, &subject.complete().prove());
        tally.add_report(&report);
        if report.verdict() == Verdict::Checked {
            assert!(
                model.is_true(question, &report),
                "not {:?}{}",
                model.solutions,
                shown(&subject, &report)
            );
        }
        if report.completeness.is_some_and(|found| !found.optima.is_empty()) {
            tally.add("optimal");
        }
    }
    tally.expect_at_least(&[("settled", 390), ("empty", 100), ("optimal", 65)]);
}

#[test]
fn no_solution_can_be_left_out_or_put_first() {
    let mut tally = Tally::default();
    for seed in 0..scaled(250) {
        let random = &mut Random(!seed);
        let model = Model::random(random);
        if model.solutions.is_empty() {
            continue;
        }
        let subject = prolog(&model.text).asked("model(R)").complete();
        let proof = subject.read(&subject.prove());
        let mut fewer = proof.claims.clone();
        let chosen = fewer.remove(random.below(fewer.len()));
        let report = subject.check(&as_all(&subject, &claiming(&proof, fewer)));
        assert_ne!(report.verdict(), Verdict::Checked, "{}", shown(&subject, &report));
        tally.add(&outcome(&report));

        let stopped = as_all(&subject, &claiming(&proof, vec![chosen])).replace(", all).", ", more).");
        let report = subject.check(&stopped);
        let is_checked = report.verdict() == Verdict::Checked;
        assert!(!is_checked || model.is_true("first", &report), "{}", shown(&subject, &report));
        tally.add(if is_checked { "may be first" } else { "is not first" });
    }
    tally.expect_at_least(&[("C10", 140), ("may be first", 80), ("is not first", 50)]);
}
