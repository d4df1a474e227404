//! What each constraint means, evaluated plainly on every assignment.

use dashu_base::{BitTest, UnsignedAbs};
use kernel::term::{IBig, Term};

use super::Assignment;
use super::generator::Model;

/// In dictionary order.
pub fn solutions(model: &Model) -> Vec<Assignment> {
    let mut assignments = vec![Vec::new()];
    for domain in &model.domains {
        let extended = |start: &Assignment| {
            domain.iter().map(|value| [&start[..], std::slice::from_ref(value)].concat()).collect::<Vec<_>>()
        };
        assignments = assignments.iter().flat_map(extended).collect();
    }
    assignments.retain(|values| model.goals.iter().all(|goal| holds(goal, values)));
    assignments
}

pub fn value(term: &Term, values: &[IBig]) -> Option<IBig> {
    let Some((name, arguments)) = term.parts() else {
        return if let Term::Var(place) = term {
            Some(values[*place as usize].clone())
        } else {
            term.as_number()?.to_big()
        };
    };
    let arguments = arguments.iter().map(|each| value(each, values)).collect::<Option<Vec<_>>>()?;
    let (zero, one) = (IBig::ZERO, IBig::ONE);
    let floor = |a: &IBig, b: &IBig| a / b - u8::from(a % b != zero && (*a < zero) != (*b < zero));
    let size = |count: &IBig| usize::try_from(count.unsigned_abs()).unwrap();
    Some(match (name, &arguments[..]) {
        ("//" | "div" | "mod" | "rem" | "rdiv", [_, b]) if *b == zero => return None,
        ("+", [a, b]) => a + b,
        ("-", [a, b]) => a - b,
        ("*", [a, b]) => a * b,
        ("//", [a, b]) => a / b,
        ("rem", [a, b]) => a % b,
        ("div", [a, b]) => floor(a, b),
        ("mod", [a, b]) => a - floor(a, b) * b,
        ("rdiv", [a, b]) => (a % b == zero).then(|| a / b)?,
        ("min", [a, b]) => a.min(b).clone(),
        ("max", [a, b]) => a.max(b).clone(),
        ("^", [a, b]) => (*b >= zero || a * a == one).then(|| a.pow(size(b)))?,
        ("<<" | ">>", [a, b]) if (name == "<<") == (*b >= zero) => a << size(b),
        ("<<" | ">>", [a, b]) => floor(a, &(one << size(b))),
        ("/\\", [a, b]) => a & b,
        ("\\/", [a, b]) => a | b,
        ("xor", [a, b]) => a ^ b,
        ("-", [a]) => -a,
        ("\\", [a]) => -a - one,
        ("abs", [a]) => a.unsigned_abs().into(),
        ("sign", [a]) => a.signum(),
        ("msb", [a]) => (*a > zero).then(|| a.bit_len() - 1)?.into(),
        ("popcount", [a]) => (*a >= zero).then(|| a.unsigned_abs().count_ones())?.into(),
        _ => panic!("unknown function {term:?}"),
    })
}

fn related(name: &str, left: Option<IBig>, right: Option<IBig>) -> bool {
    left.zip(right).is_some_and(|(left, right)| match name {
        "#=" | "=" => left == right,
        "#\\=" => left != right,
        "#<" => left < right,
        "#=<" => left <= right,
        "#>" => left > right,
        "#>=" => left >= right,
        _ => panic!("unknown relation {name}"),
    })
}

fn is_in(item: &IBig, set: &Term) -> bool {
    let end = |term: &Term| term.as_number().and_then(|number| number.to_big());
    match set.parts() {
        Some(("\\/", [left, right])) => is_in(item, left) || is_in(item, right),
        Some(("\\", [inner])) => !is_in(item, inner),
        Some(("..", [low, high])) => {
            end(low).is_none_or(|low| low <= *item) && end(high).is_none_or(|high| *item <= high)
        }
        _ => end(set).as_ref() == Some(item),
    }
}

fn holds(goal: &Term, values: &[IBig]) -> bool {
    let number = |term: &Term| value(term, values).unwrap();
    let small = |term: &Term| i64::try_from(number(term)).unwrap_or(-1);
    let numbers = |list: &Term| list.items().map(number).collect::<Vec<_>>();
    let truth = |part| holds(part, values);
    let compared =
        |relation: &Term, sum, total| related(relation.parts().unwrap().0, Some(sum), value(total, values));
    match goal.parts().unwrap() {
        ("#\\", [inner]) => !truth(inner),
        ("#\\/", [left, right]) => truth(left) || truth(right),
        ("#/\\", [left, right]) => truth(left) && truth(right),
        ("#==>", [premise, conclusion]) | ("#<==", [conclusion, premise]) => {
            !truth(premise) || truth(conclusion)
        }
        ("#<==>", [left, right]) => truth(left) == truth(right),
        ("#\\", [left, right]) => truth(left) != truth(right),
        ("in", [item, set]) => is_in(&number(item), set),
        ("all_different" | "all_distinct", [list]) => {
            let list = numbers(list);
            (0..list.len()).all(|place| !list[..place].contains(&list[place]))
        }
        ("sum", [list, relation, total]) => compared(relation, numbers(list).into_iter().sum(), total),
        ("scalar_product", [factors, list, relation, total]) => compared(
            relation,
            numbers(factors).into_iter().zip(numbers(list)).map(|(a, b)| a * b).sum(),
            total,
        ),
        ("element", [index, list, item]) => {
            (1..).zip(numbers(list)).any(|pair| pair == (small(index), number(item)))
        }
        ("tuples_in", [tuples, rows]) => {
            tuples.items().all(|tuple| rows.items().any(|row| numbers(row) == numbers(tuple)))
        }
        ("circuit", [list]) => {
            let list: Vec<i64> = list.items().map(small).collect();
            let next = |node: &i64| list.get(usize::try_from(node - 1).ok()?).copied();
            std::iter::successors(next(&1), next).take(list.len()).position(|node| node == 1)
                == Some(list.len() - 1)
        }
        ("global_cardinality", [list, pairs, _]) => {
            let count = |key: &Term| numbers(list).iter().filter(|item| **item == number(key)).count() as i64;
            pairs.items().all(|pair| count(&pair.args()[0]) == small(&pair.args()[1]))
                && pairs.items().map(|pair| count(&pair.args()[0])).sum::<i64>() == numbers(list).len() as i64
        }
        ("cumulative", [tasks, options]) => {
            let tasks: Vec<Vec<i64>> =
                tasks.items().map(|task| task.args().iter().map(small).collect()).collect();
            let demand = |time| {
                tasks
                    .iter()
                    .filter(|task| (task[0]..task[2]).contains(&time))
                    .map(|task| task[3])
                    .sum::<i64>()
            };
            let limit = small(&options.args()[0].args()[0]);
            tasks.iter().all(|task| task[1] > 0 && task[0] + task[1] == task[2] && demand(task[0]) <= limit)
        }
        ("serialized", [starts, durations]) => {
            let spans: Vec<_> = numbers(starts).into_iter().zip(numbers(durations)).collect();
            spans.iter().enumerate().all(|(place, one)| {
                let is_apart =
                    |other: &(IBig, IBig)| &one.0 + &one.1 <= other.0 || &other.0 + &other.1 <= one.0;
                one.1 >= IBig::ZERO && spans[..place].iter().all(is_apart)
            })
        }
        (name, [left, right]) => related(name, value(left, values), value(right, values)),
        _ => panic!("unknown constraint {goal:?}"),
    }
}
