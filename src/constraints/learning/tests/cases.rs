//! Random models with all their solutions.

use kernel::term::{IBig, Term};

use crate::constraints::learning::restate::{Model, Problem, Purpose};
use crate::constraints::tests::generator::{self, Generator};
use crate::constraints::tests::random::Random;
use crate::constraints::tests::{oracle, parse, solved};
use crate::constraints::{Solver, Variable};

pub struct Case {
    pub solver: Solver,
    pub items: Vec<Variable>,
    /// In dictionary order.
    pub solutions: Vec<Vec<i64>>,
    pub text: String,
}

impl Case {
    pub fn restated(&self, purpose: Purpose) -> Model {
        let problem = Problem { solver: &self.solver, items: &self.items, objectives: &[] };
        Model::new(&problem, purpose, usize::MAX, usize::MAX).unwrap()
    }

    /// Nothing if propagation alone refutes the goals.
    pub fn posted(goals: &[Term], variables: usize, items: u32, solutions: Vec<Vec<i64>>) -> Option<Case> {
        let solver = solved(goals, variables).flatten()?;
        Some(Case {
            solver,
            items: (0..items).map(Variable).collect(),
            solutions,
            text: format!("{goals:?}"),
        })
    }

    fn of(model: generator::Model) -> Option<Case> {
        let small = |values: Vec<IBig>| values.iter().map(|value| value.try_into().unwrap()).collect();
        let solutions = oracle::solutions(&model).into_iter().map(small).collect();
        let case = Case::posted(&model.goals, model.domains.len(), model.domains.len() as u32, solutions)?;
        let problem = Problem { solver: &case.solver, items: &case.items, objectives: &[] };
        Model::new(&problem, Purpose::Search, usize::MAX, usize::MAX).is_ok().then_some(case)
    }
}

/// The goal, with the variables `V0`, `V1` and so on numbered by their names.
pub fn goal(text: &str) -> Term {
    let names: Vec<String> = (0..40).map(|number| format!("V{number}")).collect();
    parse(&format!("f([{}], ({text}))", names.join(","))).args()[1].clone()
}

pub fn tuples(domains: &[Vec<i64>]) -> Vec<Vec<i64>> {
    domains.iter().fold(vec![Vec::new()], |starts, domain| {
        starts.iter().flat_map(|start| domain.iter().map(|&value| [&start[..], &[value]].concat())).collect()
    })
}

fn over_ranges(ranges: &[(i64, i64)], goals: &[String]) -> Option<Case> {
    let domains = ranges.iter().map(|&(low, high)| (low..=high).map(IBig::from).collect()).collect();
    let within = ranges.iter().enumerate().map(|(place, (low, high))| format!("V{place} in {low}.. {high}"));
    Case::of(generator::Model { domains, goals: within.chain(goals.to_vec()).map(|it| goal(&it)).collect() })
}

/// Functions on more values than are put in a table.
fn wide_function(random: &mut Random) -> Option<Case> {
    let low = random.pick(&[0, -9, -20]);
    if random.below(2) == 0 {
        let function = random.pick(&["*", "//", "div", "mod", "rem", "min", "max", "xor"]);
        let goals = [format!("V2 #= (V0 {function} V1) mod 3").replace("V0 min V1", "min(V0, V1)")];
        let goals = goals.map(|it| it.replace("V0 max V1", "max(V0, V1)"));
        return over_ranges(&[(low, low + 17), (-8, 9), (0, 1)], &goals);
    }
    let expression =
        random.pick(&["abs(V0)", "V0 mod 7", "V0 rem 7", "V0 // 9", "V0 div 9", "V0 * V1", "V0 * V0"]);
    let relation = random.pick(&["#=", "#\\=", "#<", "#>"]);
    over_ranges(
        &[(8 * low, 8 * low + 280), (0, 1), (-2, 3)],
        &[format!("{expression} {relation} V2 + 3 * V1")],
    )
}

/// Six members with a few of seven values each, so that some of them use up a set.
fn crowded(random: &mut Random) -> Option<Case> {
    let member =
        |place| format!("V{place} in {}", [(); 4].map(|()| random.below(7).to_string()).join(" \\/ "));
    let mut goals: Vec<Term> = (0..6).map(member).map(|text| goal(&text)).collect();
    let within = solved(&goals, 6).flatten()?;
    let domains =
        (0..6).map(|place| within.ranges(Variable(place)).values().map(IBig::from).collect()).collect();
    goals.push(goal("all_different([V0, V1, V2, V3, V4, V5])"));
    Case::of(generator::Model { domains, goals })
}

fn circuit(random: &mut Random) -> Option<Case> {
    let goals = ["circuit([V0, V1, V2, V3, V4])".to_string(), format!("V{} #\\= 3", random.below(5))];
    over_ranges(&[(1, 5); 5], &goals)
}

/// One member has too many values to give each a literal.
fn wide_difference(random: &mut Random) -> Option<Case> {
    let constraint =
        random.pick(&["all_different([V0, V1, V2])", "V0 #\\= V1 + V2", "V0 #= V1 + V2 #<==> V1 #> 1"]);
    over_ranges(&[(0, 270), (0, 2), (1, 3)], &[constraint.to_string()])
}

/// Four tasks on a resource, spelt in one of the ways that people do. Their ends are not items.
pub fn schedule(random: &mut Random) -> Option<Case> {
    let durations = [(); 4].map(|()| 1 + random.below(4) as i64);
    let spelling = random.below(5);
    let limit = if spelling == 0 { 3 + random.below(3) as i64 } else { 1 };
    let demands = [(); 4].map(|()| 1 + random.below(limit.min(3) as usize) as i64);
    let energy: i64 = durations.iter().zip(demands).map(|(duration, demand)| duration * demand).sum();
    let horizon = energy / limit + 1 + random.below(3) as i64;
    let domains: Vec<Vec<i64>> =
        durations.iter().map(|it| (random.below(2) as i64..=horizon - it).collect()).collect();
    let mut goals = Vec::new();
    for (task, domain) in domains.iter().enumerate() {
        goals.push(format!("V{task} in {}..{}", domain.first()?, domain.last()?));
        goals.push(format!("V{} #= V{task} + {}", task + 4, durations[task]));
    }
    let tasks = (0..4).map(|at| format!("task(V{at}, {}, V{}, {}, 0)", durations[at], at + 4, demands[at]));
    let pairs = (0..4).flat_map(|one| (0..one).map(move |other| (one, other)));
    match spelling {
        0 | 1 => {
            goals.push(format!("cumulative([{}], [limit({limit})])", tasks.collect::<Vec<_>>().join(",")))
        }
        2 => goals.push(format!("serialized([V0, V1, V2, V3], {durations:?})")),
        3 => goals.extend(pairs.map(|(a, b)| format!("V{} #=< V{b} #\\/ V{} #=< V{a}", a + 4, b + 4))),
        _ => {
            goals.extend(pairs.map(|(a, b)| {
                format!("V{a} + {} #=< V{b} #\\/ V{a} #>= V{b} + {}", durations[a], durations[b])
            }))
        }
    }
    let fits = |starts: &Vec<i64>| {
        let load = |time| {
            (0..4)
                .filter(|&at| (starts[at]..starts[at] + durations[at]).contains(&time))
                .map(|at| demands[at])
                .sum::<i64>()
        };
        starts.iter().all(|&time| load(time) <= limit)
    };
    let solutions = tuples(&domains).into_iter().filter(fits).collect();
    Case::posted(&goals.iter().map(|it| goal(it)).collect::<Vec<_>>(), 8, 4, solutions)
}

/// Calls the test with models of every kind: about six for each round.
pub fn for_each(seed: u64, rounds: usize, mut test: impl FnMut(Case, &mut Random)) {
    let scale = std::env::var("HORNBOOK_TEST_SCALE").ok().and_then(|scale| scale.parse().ok()).unwrap_or(1);
    let (mut generator, mut random) = (Generator::new(seed), Random(seed));
    for round in 0..rounds * scale {
        let models = [
            generator.arithmetic_model(),
            generator.formula_model(),
            generator.global_model(),
            generator.global_model(),
            generator.serialized_model(),
            generator.distinct_model(),
            generator.extreme_model(),
        ];
        let is_small =
            |model: &generator::Model| model.domains.iter().flatten().all(|it| i64::try_from(it).is_ok());
        let own = [
            schedule,
            wide_function,
            crowded,
            schedule,
            circuit,
            schedule,
            wide_function,
            crowded,
            schedule,
            wide_difference,
        ];
        let own = own[round % own.len()](&mut random);
        for case in models.into_iter().filter(is_small).filter_map(Case::of).chain(own) {
            test(case, &mut random);
        }
    }
}
