//! Each rule alone, on random bounds: its explanations hold for every assignment that meets its constraint.

use super::cases::tuples;
use crate::constraints::Operation;
use crate::constraints::learning::literal::{Literal, Operand, View};
use crate::constraints::learning::rules::{EdgeFinding, Function, Least, Overload, Rule, Task, Timetable};
use crate::constraints::learning::trail::{Reason, Trail};
use crate::constraints::tests::random::Random;

/// The value of an operand in one assignment.
type Values<'a> = &'a dyn Fn(Operand) -> i64;
type Constraint = Box<dyn Fn(Values) -> bool>;

fn variable(place: usize) -> Operand {
    View::of(place + 1).into()
}

/// Each variable runs from 0 to its width. Asserts that the rule explained at least so many bounds and conflicts.
fn assert_sound(widths: &[i32], least: usize, make: impl Fn(&mut Random) -> (Box<dyn Rule>, Constraint)) {
    let domains: Vec<Vec<i64>> =
        [0].iter().chain(widths).map(|&width| (0..=width.into()).collect()).collect();
    let (points, mut random, mut explained) = (tuples(&domains), Random(9), 0);
    let value = |point: &[i64], Operand { view, offset }: Operand| {
        offset + if view.is_negative() { -point[view.variable()] } else { point[view.variable()] }
    };
    for _ in 0..20 {
        let (mut rule, constraint) = make(&mut random);
        let solutions: Vec<_> = points.iter().filter(|point| constraint(&|it| value(point, it))).collect();
        for _ in 0..100 {
            let mut trail = Trail::new();
            let views: Vec<View> = [0].iter().chain(widths).map(|&width| trail.add_variable(width)).collect();
            trail.open_level();
            for view in views.into_iter().flat_map(|view| [view, -view]) {
                let step = random.below((trail.upper(view) - trail.lower(view)) as usize * 2 / 3 + 1);
                let step = if trail.upper(view) - trail.lower(view) == 1 { random.below(2) } else { step };
                trail.set(view.at_least(trail.lower(view) + step as i32), Reason::Given).unwrap();
            }
            let first = trail.events.len();
            let failure = rule.propagate(&mut trail).err().map(|_| trail.failure);
            let bounds =
                trail.events[first..].iter().map(|event| (event.view.at_least(event.bound), event.reason));
            for (place, (conclusion, reason)) in (first..).zip(bounds.chain(failure)) {
                let Reason::Stored(start, end) = reason else { panic!("{reason:?}") };
                let causes = trail.stored(start, end);
                assert!(causes.iter().all(|cause| trail.lower_before(cause.view, place) >= cause.least));
                for point in &solutions {
                    let holds = |literal: &Literal| value(point, literal.view.into()) >= literal.least.into();
                    assert!(
                        !causes.iter().all(holds) || holds(&conclusion),
                        "{causes:?} {conclusion:?} {point:?}"
                    );
                }
                explained += 1;
            }
        }
    }
    assert!(explained >= least, "{explained}");
}

/// Four tasks. The fifth variable adds to one demand, and the sixth to the limit.
const RESOURCE: [i32; 6] = [6, 6, 6, 6, 1, 1];

fn resource(random: &mut Random) -> (Vec<(Task, Operand)>, Operand, Constraint) {
    let task = |place| {
        let (start, duration, demand) = (variable(place), 1 + random.below(4) as i64, random.below(3) as i64);
        let demand = if place == 0 { variable(4).plus(demand) } else { Operand::constant(demand + 1) };
        (Task { start, end: start.plus(duration), demand }, Operand::constant(duration))
    };
    let (tasks, limit): (Vec<_>, _) = ((0..4).map(task).collect(), variable(5).plus(3));
    let all = tasks.clone();
    let fits = move |value: Values| {
        let under_way =
            |time| all.iter().filter(move |it| (value(it.0.start)..value(it.0.end)).contains(&time));
        (0..10).all(|time| under_way(time).map(|it| value(it.0.demand)).sum::<i64>() <= value(limit))
    };
    (tasks, limit, Box::new(fits))
}

#[test]
fn timetable() {
    assert_sound(&RESOURCE, 500, |random| {
        let (tasks, limit, fits) = resource(random);
        (Box::new(Timetable::new(tasks.iter().map(|task| task.0).collect(), limit)), fits)
    });
}

#[test]
fn overload() {
    assert_sound(&RESOURCE, 50, |random| {
        let (tasks, limit, fits) = resource(random);
        (Box::new(Overload { tasks, limit }), fits)
    });
}

#[test]
fn edge_finding() {
    assert_sound(&[8, 8, 8, 8, 2], 1000, |random| {
        let mut durations = [(); 4].map(|()| Operand::constant(random.below(4) as i64));
        durations[0] = variable(4).plus(random.below(2) as i64);
        let tasks: Vec<_> = (0..4).map(variable).zip(durations).collect();
        let rule = EdgeFinding::new(tasks.clone());
        let are_apart = move |value: Values| {
            let precedes =
                |one: usize, other: usize| value(tasks[one].0) + value(tasks[one].1) <= value(tasks[other].0);
            (0..4).all(|one| (0..one).all(|other| precedes(one, other) || precedes(other, one)))
        };
        (Box::new(rule), Box::new(are_apart))
    });
}

#[test]
fn least() {
    assert_sound(&[5, 5, 5, 5, 1, 1], 500, |random| {
        let guards =
            [variable(4).at_least(1), variable(5).at_most(0), random.pick(&[Literal::TRUE, Literal::FALSE])];
        let options: Vec<_> =
            guards.into_iter().zip([variable(1), (-variable(2)).plus(5), variable(3)]).collect();
        let rule = Least { value: variable(0), options: options.clone() };
        let has_one = move |value: Values| {
            let is_true = |guard: Literal| value(guard.view.into()) >= guard.least.into();
            options.iter().any(|&(guard, operand)| is_true(guard) && value(operand) <= value(variable(0)))
        };
        (Box::new(rule), Box::new(has_one))
    });
}

#[test]
fn function() {
    assert_sound(&[10, 8, 20], 1000, |random| {
        let operands = [variable(0).plus(-5), variable(1).plus(-3), variable(2).plus(-10)];
        let (operation, apply): (_, fn(i64, i64) -> Option<i64>) = random.pick(&[
            (Operation::Multiply, i64::checked_mul as fn(_, _) -> _),
            (Operation::Quotient, i64::checked_div),
            (Operation::Remainder, i64::checked_rem),
        ]);
        let holds =
            move |value: Values| apply(value(operands[0]), value(operands[1])) == Some(value(operands[2]));
        (Box::new(Function::new(operation, operands)), Box::new(holds))
    });
}

#[test]
fn an_enormous_value_is_refused_by_its_arguments_alone() {
    const FAR: i64 = 20_000_001;
    let cases: [(Operation, i64, i64, Option<i64>); 8] = [
        (Operation::Power, 3, FAR, None),
        (Operation::Power, -2, FAR, None),
        (Operation::Power, -1, FAR, Some(-1)),
        (Operation::ShiftLeft, 1, FAR, None),
        (Operation::ShiftLeft, 0, FAR, Some(0)),
        (Operation::ShiftRight, -1, -FAR, None),
        (Operation::ShiftRight, 0, -FAR, Some(0)),
        (Operation::ShiftRight, -3, FAR, Some(-1)),
    ];
    for (operation, left, right, expected) in cases {
        let mut trail = Trail::new();
        trail.add_variable(0);
        let result = Operand::from(trail.add_variable(20)).plus(-10);
        trail.open_level();
        trail.set(result.at_most(5), Reason::Given).unwrap();
        let mut rule = Function::new(operation, [Operand::constant(left), Operand::constant(right), result]);
        let outcome = rule.propagate(&mut trail);
        assert_eq!(outcome.is_ok(), expected.is_some(), "{left} {operation:?} {right}");
        match expected {
            Some(value) => assert_eq!((trail.min(result), trail.max(result)), (value, value)),
            // Had the value been worked out, the result's bound would be a cause.
            None => assert_eq!(trail.failure.1, Reason::Stored(0, 0)),
        }
    }
}
