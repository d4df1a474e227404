//! Random optimisations, searched with and without their implied constraints: the same solutions, in fewer failures.

use kernel::term::Term;

use super::random::Random;
use super::{parse, settle, solved};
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
    solver.post_implied(&repeated, &[(objective, problem.maximise)]);
    assert_eq!(solver.residue([objective]), pending, "{text}");
    settle(&mut solver);
    let (found, failures) = search.run(&mut solver);
    assert_eq!(found, expected, "{text}");
    [plain_failures, failures]
}

/// Each of the `ways` to write a model must have at least `gain` times fewer failures in all.
fn check_problems(ways: usize, gain: usize, make: fn(&mut Random, usize) -> Problem) {
    let scale = std::env::var("HORNBOOK_TEST_SCALE").ok().and_then(|scale| scale.parse().ok()).unwrap_or(1);
    for way in 0..ways {
        let (mut random, mut plain, mut implied) = (Random(way as u64 + 1), 0, 0);
        for _ in 0..25 * scale {
            let [without, with] = check(&make(&mut random, way), &mut random);
            (plain, implied) = (plain + without, implied + with);
        }
        println!("way {way}: {implied} failures against {plain}");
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

fn assignment(random: &mut Random, way: usize) -> Problem {
    let (count, width) = random.pick(&[(6, 6), (6, 6), (5, 7)]);
    let rows = matrix(random, count, width);
    let mut goals = vec![
        format!("{} ins 1..{width}", names("X", count)),
        format!("all_different({})", names("X", count)),
    ];
    for (place, row) in rows.iter().enumerate() {
        let pairs = list(width, |column| format!("[{}, {}]", row[column], column + 1));
        goals.push(match way {
            0 => format!("element(X{place}, {row:?}, C{place})"),
            1 => format!("tuples_in([[C{place}, X{place}]], {pairs})"),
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
    check_problems(5, 3, assignment);
}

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

fn knapsack(random: &mut Random, way: usize) -> Problem {
    let (count, low, high) = random.pick(&[(11, 0, 1), (11, 0, 1), (6, 0, 3), (6, -1, 2)]);
    let (items, least, unit) =
        (names("X", count), random.pick(&[1, 1, 0, -9]), random.pick(&[1, 1, 1, 100_003]));
    let numbers = |random: &mut Random| -> Vec<i64> {
        (0..count).map(|_| between(random, least * unit, 30 * unit)).collect()
    };
    let (maximise, mut goals) = (random.pick(&[false, true]), vec![format!("{items} ins {low}..{high}")]);
    for row in 0..if way == 1 { 3 } else { 1 } {
        let weights = numbers(random);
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
    let values = numbers(random);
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
    check_problems(5, 2, knapsack);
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
