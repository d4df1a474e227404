//! Random optimisations, searched with and without their implied constraints: the same solutions, in fewer failures.

use kernel::term::Term;

use super::random::Random;
use super::{parse, scale, settle, solved};
use crate::constraints::{Labeling, Propagation, Solver, Step, Variable};

/// Its variables are `X0` and on, which are labeled, and `Cost`.
struct Problem {
    count: usize,
    goals: Vec<String>,
    maximise: bool,
}

fn list(count: usize, item: impl FnMut(usize) -> String) -> String {
    format!("[{}]", (0..count).map(item).collect::<Vec<_>>().join(", "))
}

fn names(prefix: &str, count: usize) -> String {
    list(count, |place| format!("{prefix}{place}"))
}

fn between(random: &mut Random, low: i64, high: i64) -> i64 {
    low + random.below((high - low + 1) as usize) as i64
}

/// The objective to be made small, then the labeled values.
type Solution = (i64, Vec<i64>);

struct Search {
    labeled: Vec<Variable>,
    objective: Variable,
    sign: i64,
    solutions: Vec<Solution>,
    failures: usize,
}

impl Search {
    fn solution(&self, solver: &Solver) -> Solution {
        let value = |variable| solver.machine_value(variable).unwrap();
        (self.sign * value(self.objective), self.labeled.iter().copied().map(value).collect())
    }

    fn explore(&mut self, solver: &mut Solver) {
        if settle(solver) != Propagation::Settled {
            self.failures += 1;
            return;
        }
        let Some(&variable) = self.labeled.iter().find(|&&variable| !solver.is_fixed(variable)) else {
            return self.solutions.push(self.solution(solver));
        };
        for value in solver.ranges(variable).values() {
            let mark = solver.checkpoint();
            if solver.assign(variable, value).is_ok() {
                self.explore(solver);
            }
            solver.undo_to(mark);
        }
    }

    /// All the solutions, best first, and the failures on the way.
    fn run(&mut self, solver: &mut Solver) -> (Vec<Solution>, usize) {
        let mark = solver.checkpoint();
        self.explore(solver);
        solver.undo_to(mark);
        self.solutions.sort();
        (std::mem::take(&mut self.solutions), std::mem::take(&mut self.failures))
    }
}

/// Gives the failures of finding the few best solutions, without and with the implied constraints.
fn check(problem: &Problem, random: &mut Random) -> [usize; 2] {
    let text = format!("[{}, Cost, {}]", names("X", problem.count), problem.goals.join(", "));
    let model = parse(&text);
    let goals: Vec<Term> = model.items().skip(2).cloned().collect();
    let Some(mut solver) = solved(&goals, model.variables().len()).unwrap() else { return [0, 0] };
    let labeled: Vec<Variable> = (0..problem.count as u32).map(Variable).collect();
    let (objective, sign) = (Variable(problem.count as u32), if problem.maximise { -1 } else { 1 });
    // Repeats make a problem that can be enumerated look large enough to be worth bounds.
    let repeated = labeled.repeat(8);
    let mut search = Search { labeled, objective, sign, solutions: Vec::new(), failures: 0 };
    let (all, _) = search.run(&mut solver);

    let (memory, mark) = (solver.memory_bytes(), solver.checkpoint());
    let aim = Term::compound(if problem.maximise { "max" } else { "min" }, [Term::Var(objective.0)]);
    let mut labeling = Labeling::new(&mut solver, &Term::list([aim]), repeated.clone()).unwrap();
    for place in 0..6 {
        let step = std::iter::repeat_with(|| labeling.advance(&mut solver, &mut 500).unwrap())
            .find(|step| *step != Step::Paused);
        let answer = (step == Some(Step::Solution)).then(|| search.solution(&solver));
        assert_eq!(answer.as_ref(), all.get(place), "{text}");
    }
    drop(labeling);
    solver.undo_to(mark);
    assert_eq!(solver.memory_bytes(), memory, "{text}");

    let Some(&(worst, _)) = all.get(random.below(4)) else { return [0, 0] };
    let expected = &all[..all.partition_point(|solution| solution.0 <= worst)];
    if problem.maximise { solver.set_min(objective, -worst) } else { solver.set_max(objective, worst) }
        .unwrap();
    settle(&mut solver);
    let (_, plain_failures) = search.run(&mut solver);
    let pending = solver.residue([objective]);
    let _implied = solver.post_implied(&repeated, &[(objective, problem.maximise)]);
    assert_eq!(solver.residue([objective]), pending, "{text}");
    settle(&mut solver);
    let (found, failures) = search.run(&mut solver);
    assert_eq!(found, expected, "{text}");
    [plain_failures, failures]
}

/// Each of the `ways` to write a model must have at least `gain` times fewer failures in all.
fn check_problems(ways: usize, gain: usize, make: fn(&mut Random, usize) -> Problem) {
    for way in 0..ways {
        let (mut random, mut plain, mut implied) = (Random(way as u64 + 1), 0, 0);
        for _ in 0..25 * scale() {
            let [without, with] = check(&make(&mut random, way), &mut random);
            (plain, implied) = (plain + without, implied + with);
        }
        assert!(gain * implied < plain, "way {way}: {implied} failures against {plain}");
    }
}

/// Small numbers tie often, and large ones come near the limits.
fn matrix(random: &mut Random, rows: usize, columns: usize) -> Vec<Vec<i64>> {
    let (low, high) = random.pick(&[(0, 5), (0, 99), (0, 99), (-50, 50), (0, 1 << 35)]);
    (0..rows).map(|_| (0..columns).map(|_| between(random, low, high)).collect()).collect()
}

/// Now and then, something that no bound knows of.
fn side_goals(random: &mut Random, count: usize) -> Vec<String> {
    let (one, other, value) = (random.below(count), random.below(count), between(random, 1, 3));
    match random.below(8) {
        0 => vec![format!("X{one} #= {value}")],
        1 => vec![format!("X{one} #\\= {value}"), format!("X{other} #=< X{one} + 1")],
        2 => vec![format!("Alias = X{one}")],
        _ => Vec::new(),
    }
}

/// The ways: `element`, a table, a flat matrix, a reversed index, plain multiples, and `global_cardinality`.
fn assignment(random: &mut Random, way: usize) -> Problem {
    let (count, width) = random.pick(&[(6, 6), (6, 6), (5, 7)]);
    let rows = matrix(random, count, width);
    let items = names("X", count);
    let different = match way {
        5 => format!(
            "{} ins 0..1, global_cardinality({items}, {})",
            names("N", width),
            list(width, |key| format!("{}-N{key}", key + 1))
        ),
        _ => format!("all_different({items})"),
    };
    let mut goals = vec![format!("{items} ins 1..{width}"), different];
    for (place, row) in rows.iter().enumerate() {
        let pairs = list(width, |column| format!("[{}, {}]", row[column], column + 1));
        goals.push(match way {
            0 => format!("element(X{place}, {row:?}, C{place})"),
            1 | 5 => format!("tuples_in([[C{place}, X{place}]], {pairs})"),
            2 => format!(
                "I{place} #= {} + X{place}, element(I{place}, {:?}, C{place})",
                place * width,
                rows.concat()
            ),
            3 => format!("I{place} #= {} - X{place}, element(I{place}, {row:?}, C{place})", width + 1),
            _ => format!("C{place} #= {} * X{place}", row[0] % 20),
        });
    }
    let factors = list(count, |_| random.pick(&[1, 1, 1, 2, -1]).to_string());
    let extra = random.pick(&["0", "7", "X0 mod 2"]);
    goals.push(format!("scalar_product({factors}, {}, #=, Cost - {extra})", names("C", count)));
    goals.extend(side_goals(random, count));
    Problem { count, goals, maximise: random.pick(&[false, true]) }
}

#[test]
fn an_assignment_bounds_the_prices_of_different_values() {
    check_problems(6, 3, assignment);
}

/// The ways: symmetric costs, nearly so, and any.
fn tour(random: &mut Random, way: usize) -> Problem {
    let count = random.pick(&[4, 6, 7, 8]);
    let mut rows = matrix(random, count, count);
    for (one, other) in (0..count).flat_map(|one| (0..one).map(move |other| (one, other))) {
        match way {
            0 => rows[one][other] = rows[other][one],
            1 => rows[one][other] = rows[other][one] + between(random, 0, 2),
            _ => {}
        }
    }
    let mut goals = vec![format!("circuit({})", names("X", count))];
    goals.extend(rows.iter().enumerate().map(|(place, row)| format!("element(X{place}, {row:?}, C{place})")));
    goals.push(format!("sum({}, #=, Cost - {})", names("C", count), random.pick(&["0", "0", "X0 mod 2"])));
    goals.extend(side_goals(random, count));
    Problem { count, goals, maximise: random.pick(&[false, false, true]) }
}

#[test]
fn a_tree_bounds_the_cost_of_a_circuit() {
    check_problems(3, 5, tour);
}

/// The ways: one sum, three, a total, products, running totals, and values that follow the weights.
fn knapsack(random: &mut Random, way: usize) -> Problem {
    let (count, low, high) = random.pick(&[(11, 0, 1), (11, 0, 1), (6, 0, 3), (6, -1, 2)]);
    let (items, least, unit) =
        (names("X", count), random.pick(&[1, 1, 0, -9]), random.pick(&[1, 1, 1, 100_003]));
    let numbers = |random: &mut Random| -> Vec<i64> {
        (0..count).map(|_| between(random, least * unit, 30 * unit)).collect()
    };
    let (maximise, mut goals) = (random.pick(&[false, true]), vec![format!("{items} ins {low}..{high}")]);
    let mut weights = Vec::new();
    for row in 0..if way == 1 { 3 } else { 1 } {
        weights = numbers(random);
        let limit = weights.iter().sum::<i64>() * (low + high) / 2;
        let relation = if maximise { "#=<" } else { "#>=" };
        match way {
            2 => {
                goals.push(format!("scalar_product({weights:?}, {items}, #=, Load), Load {relation} {limit}"))
            }
            3 => {
                goals.extend((0..count).map(|place| format!("W{place} #= {} * X{place}", weights[place])));
                goals.push(format!("sum({}, {relation}, {limit})", names("W", count)));
            }
            4 => {
                goals.extend(
                    (0..count)
                        .map(|place| format!("W{} #= W{place} + {} * X{place}", place + 1, weights[place])),
                );
                goals.push(format!("W0 #= 0, W{count} {relation} {limit}"));
            }
            _ => goals.push(format!("scalar_product({weights:?}, {items}, {relation}, {limit} + {row})")),
        }
    }
    let values =
        if way == 5 { weights.iter().map(|weight| weight + 10 * unit).collect() } else { numbers(random) };
    if way == 4 {
        goals.extend(
            (0..count).map(|place| format!("V{} #= V{place} + {} * X{place}", place + 1, values[place])),
        );
        goals.push(format!("V0 #= 0, Cost = V{count}"));
    } else {
        goals.push(format!(
            "scalar_product({values:?}, {items}, #=, Cost - {})",
            random.pick(&["0", "5", "X0 * X1"])
        ));
    }
    goals.extend(side_goals(random, count));
    Problem { count, goals, maximise }
}

#[test]
fn a_fractional_load_bounds_a_knapsack() {
    check_problems(6, 4, knapsack);
}

/// With `way` 1 only the gaps between neighbours differ, and with 2 the points are far apart.
fn ruler(random: &mut Random, way: usize) -> Problem {
    let count = random.pick(&[5, 6, 7]) - usize::from(way == 2);
    let (first, least) = (between(random, -3, 3), if way == 2 { 70 } else { between(random, 0, 2) });
    let length = (count as i64 - 1) * least
        + if way == 0 { 3 * count as i64 - 1 } else { (count * count / 2 - count) as i64 };
    let mut goals = vec![format!("{} ins {first}..{}", names("X", count), first + length)];
    let pairs = (0..count).flat_map(|to| (0..to).map(move |from| (from, to)));
    let pairs: Vec<_> = pairs.filter(|(from, to)| way == 0 || from + 1 == *to).collect();
    for (gap, (from, to)) in pairs.iter().enumerate() {
        goals
            .push(format!("G{gap} #= X{to} - X{from}, G{gap} #>= {}", least + random.pick(&[0, 0, 0, 0, 2])));
    }
    goals.push(format!("all_different({}), Cost #= X{}", names("G", pairs.len()), count - 1));
    if random.below(2) == 0 {
        goals.push(format!("X0 #= {first}"));
    }
    Problem { count, goals, maximise: false }
}

#[test]
fn different_gaps_keep_points_apart() {
    check_problems(3, 2, ruler);
}

#[test]
fn a_bound_that_removes_nothing_runs_ever_more_rarely() {
    let (count, numbers) = (15, list(15, |place| (place + 1).to_string()));
    let items = names("X", count);
    let model = parse(&format!(
        "[{items} ins 0..1, sum({items}, #=<, 14), scalar_product({numbers}, {items}, #=, Cost)]"
    ));
    let mut solver = solved(&model.items().cloned().collect::<Vec<_>>(), count + 1).flatten().unwrap();
    let (labeled, objective): (Vec<_>, _) =
        ((0..count as u32).map(Variable).collect(), Variable(count as u32));
    let _implied = solver.post_implied(&labeled, &[(objective, true)]);
    solver.take_visits();
    let (solutions, _) =
        Search { labeled, objective, sign: -1, solutions: Vec::new(), failures: 0 }.run(&mut solver);
    let (wakings, runs) = (2 * solutions.len(), solver.take_visits() / (2 * count));
    assert!((100..wakings / 10).contains(&runs), "{runs} runs for {wakings}");
}

/// The best value of a bounded knapsack, by a table over all weights.
fn best_value(weights: &[i64], values: &[i64], copies: i64, capacity: i64) -> i64 {
    let mut best = vec![0; capacity as usize + 1];
    for (&weight, &value) in weights.iter().zip(values).flat_map(|item| vec![item; copies as usize]) {
        for load in (weight as usize..best.len()).rev() {
            best[load] = best[load].max(best[load - weight as usize] + value);
        }
    }
    best[capacity as usize]
}

#[test]
fn a_table_ends_the_knapsacks_whose_values_follow_their_weights() {
    let mut random = Random(9);
    for (count, copies, maximise) in [(80, 1, true), (80, 1, false), (40, 3, true), (30, 6, false)].repeat(3)
    {
        let weights: Vec<i64> = (0..count).map(|_| between(&mut random, 10, 99)).collect();
        let values: Vec<i64> = weights.iter().map(|weight| weight + 10).collect();
        let (all_weight, all_value) =
            (copies * weights.iter().sum::<i64>(), copies * values.iter().sum::<i64>());
        let best = best_value(&weights, &values, copies, all_weight / 2);
        // What is left out of a best load is a cheapest cover.
        let (aim, limit, expected) = match maximise {
            true => ("max", format!("#=<, {}", all_weight / 2), best),
            false => ("min", format!("#>=, {}", all_weight - all_weight / 2), all_value - best),
        };
        let items = names("X", count);
        let model = parse(&format!(
            "[{items} ins 0..{copies}, scalar_product({weights:?}, {items}, {limit}), scalar_product({values:?}, {items}, #=, Cost)]"
        ));
        let mut solver = solved(&model.items().cloned().collect::<Vec<_>>(), count + 1).flatten().unwrap();
        let options = Term::list([Term::compound(aim, [Term::Var(count as u32)])]);
        let mut labeling =
            Labeling::new(&mut solver, &options, (0..count as u32).map(Variable).collect()).unwrap();
        while labeling.advance(&mut solver, &mut 10_000).unwrap() == Step::Paused {
            solver.take_visits();
            assert!(solver.failures() < 20_000, "{model:?}");
        }
        assert_eq!(solver.machine_value(Variable(count as u32)), Some(expected), "{model:?}");
        let memory = solver.memory_bytes();
        drop(labeling);
        assert!(solver.memory_bytes() + 10_000 < memory, "the table goes with the labeling");
    }
}
