//! Random programs, against a plain reading of the language that shares nothing with the engine.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::{answers, seeded};

/// Values below this are numbers; the others are the variables `V0`, `V1` and `V2`.
const NUMBERS: usize = 4;
/// `p0` and `p1` are derived first, so that they can be negated. `p4` also has backward rules.
const PREDICATES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Literal(usize, [usize; 2]);

#[derive(Clone, Debug)]
enum Goal {
    Call(Literal),
    Either(Literal, Literal),
    Not(Literal),
    Less([usize; 2]),
    /// From 0 up to the first value.
    Between([usize; 2]),
}

#[derive(Debug)]
struct Rule {
    body: Vec<Goal>,
    head: Literal,
}

#[derive(Debug)]
struct Model {
    stated: Vec<Literal>,
    forward: Vec<Rule>,
    backward: Vec<Rule>,
}

type Values = [Option<usize>; 3];

fn value(argument: usize, values: Values) -> Option<usize> {
    argument.checked_sub(NUMBERS).map_or(Some(argument), |variable| values[variable])
}

fn bind(arguments: &[usize], numbers: &[usize], mut values: Values) -> Option<Values> {
    for (&argument, &number) in arguments.iter().zip(numbers) {
        match value(argument, values) {
            Some(known) if known != number => return None,
            Some(_) => {}
            None => values[argument - NUMBERS] = Some(number),
        }
    }
    Some(values)
}

impl Model {
    fn conclusions(&self, rule: &Rule, derived: &[Literal]) -> Vec<Literal> {
        let extend = |found: Vec<Values>, goal| {
            found.into_iter().flat_map(|values| self.solve(goal, values, derived)).collect()
        };
        let instance =
            |values| Literal(rule.head.0, rule.head.1.map(|argument| value(argument, values).unwrap()));
        rule.body.iter().fold(vec![[None; 3]], extend).into_iter().map(instance).collect()
    }

    fn solve(&self, goal: &Goal, values: Values, derived: &[Literal]) -> Vec<Values> {
        let call = |Literal(predicate, arguments)| -> Vec<Values> {
            let rules = self.backward.iter().filter(|rule| rule.head.0 == predicate);
            let facts = derived
                .iter()
                .chain(&self.stated)
                .copied()
                .chain(rules.flat_map(|rule| self.conclusions(rule, derived)));
            facts
                .filter(|fact| fact.0 == predicate)
                .filter_map(|fact| bind(&arguments, &fact.1, values))
                .collect()
        };
        let test = |holds: bool| Vec::from_iter(holds.then_some(values));
        match *goal {
            Goal::Call(literal) => call(literal),
            Goal::Either(left, right) => [call(left), call(right)].concat(),
            Goal::Not(literal) => test(call(literal).is_empty()),
            Goal::Less([left, right]) => test(value(left, values) < value(right, values)),
            Goal::Between([high, each]) => (0..=value(high, values).unwrap())
                .filter_map(|number| bind(&[each], &[number], values))
                .collect(),
        }
    }

    fn fixpoint(&self, stages: &[usize]) -> Vec<String> {
        let mut derived = Vec::new();
        for &below in stages {
            let mut before = usize::MAX;
            while std::mem::replace(&mut before, derived.len()) != derived.len() {
                for rule in self.forward.iter().filter(|rule| rule.head.0 < below) {
                    for fact in self.conclusions(rule, &derived) {
                        if !derived.contains(&fact) && !self.stated.contains(&fact) {
                            derived.push(fact);
                        }
                    }
                }
            }
        }
        derived.iter().map(Literal::to_string).collect()
    }
}

/// Makes random goals into a safe, stratified rule, by changing what would not be.
fn rule(head: Literal, goals: Vec<(u8, Literal, usize)>, callable: usize, negation: bool) -> Rule {
    let callable = if negation && head.0 < 2 { 2 } else { callable };
    let mut bound = Vec::new();
    let known = |argument: usize, bound: &[usize]| {
        if bound.contains(&argument) { argument } else { argument % NUMBERS }
    };
    let goal = |(kind, Literal(predicate, [left, right]), other): (u8, Literal, usize)| {
        let (literal, ground) =
            (Literal(predicate % callable, [left, right]), [known(left, &bound), known(right, &bound)]);
        let (goal, binds) = match kind {
            0 => (Goal::Less(ground), vec![]),
            1 => (Goal::Between([ground[0], right]), vec![right]),
            2 => (Goal::Either(literal, Literal(other % callable, [right, left])), vec![left, right]),
            3 if negation && head.0 >= 2 => (Goal::Not(Literal(predicate % 2, ground)), vec![]),
            _ => (Goal::Call(literal), vec![left, right]),
        };
        bound.extend(binds);
        goal
    };
    let body = goals.into_iter().map(goal).collect();
    Rule { body, head: Literal(head.0, head.1.map(|argument| known(argument, &bound))) }
}

fn model(negation: bool) -> impl Strategy<Value = Model> {
    let argument = || prop_oneof![1 => 0..NUMBERS, 7 => NUMBERS..NUMBERS + 3];
    let literal = move || {
        (0..PREDICATES, [argument(), argument()])
            .prop_map(|(predicate, arguments)| Literal(predicate, arguments))
    };
    let parts = move || (literal(), vec((0..9_u8, literal(), 0..PREDICATES), 1..4));
    let fact = (0..PREDICATES, [0..NUMBERS, 0..NUMBERS])
        .prop_map(|(predicate, arguments)| Literal(predicate, arguments));
    let forward = parts().prop_map(move |(head, goals)| rule(head, goals, PREDICATES, negation));
    let backward = parts().prop_map(move |(head, goals)| rule(Literal(4, head.1), goals, 4, negation));
    (vec(fact, 4..16), vec(forward, 2..10), vec(backward, 0..2))
        .prop_map(|(stated, forward, backward)| Model { stated, forward, backward })
}

fn pair(arguments: [usize; 2]) -> String {
    arguments
        .map(|argument| {
            argument.checked_sub(NUMBERS).map_or(argument.to_string(), |variable| format!("V{variable}"))
        })
        .join(", ")
}

impl fmt::Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "p{}({})", self.0, pair(self.1))
    }
}

impl fmt::Display for Model {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let goal = |goal: &Goal| match *goal {
            Goal::Call(literal) => literal.to_string(),
            Goal::Either(left, right) => format!("{left} | {right}"),
            Goal::Not(literal) => format!("~{literal}"),
            Goal::Less(arguments) => format!("lt({})", pair(arguments)),
            Goal::Between(arguments) => format!("between(0, {})", pair(arguments)),
        };
        let body = |rule: &Rule| rule.body.iter().map(goal).collect::<Vec<_>>().join(", ");
        self.stated.iter().try_for_each(|fact| writeln!(out, "fact({fact})"))?;
        self.forward.iter().try_for_each(|rule| writeln!(out, "implies([{}], {})", body(rule), rule.head))?;
        self.backward.iter().try_for_each(|rule| writeln!(out, "implied_by({}, [{}])", rule.head, body(rule)))
    }
}

// `answers` also checks the proof of each program.
proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn facts_are_derived_in_the_order_of_the_plain_method(model in model(false)) {
        prop_assert_eq!(answers(&model.to_string()), model.fixpoint(&[PREDICATES]), "{}", &model);
    }

    #[test]
    fn negation_gives_the_stratified_model(model in model(true)) {
        let (mut found, mut expected) = (answers(&model.to_string()), model.fixpoint(&[2, PREDICATES]));
        found.sort();
        expected.sort();
        prop_assert_eq!(found, expected, "{}", &model);
    }
}
