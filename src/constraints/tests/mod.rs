//! Random small models, solved under every labeling option and compared with trying every assignment.

pub(super) mod generator;
mod implied;
pub(super) mod oracle;
#[path = "../../../tests/common/random.rs"]
pub(super) mod random;
mod serialized;

use kernel::syntax::prolog::{DoubleQuotes, Operators, read_term};
use kernel::term::{IBig, Term};

use super::{Labeling, ModelError, Propagation, Solver, Step, Variable};
use generator::{Generator, Model};

type Assignment = Vec<IBig>;

pub(super) fn parse(text: &str) -> Term {
    read_term(text, &Operators::default().with_constraints(), DoubleQuotes::default()).expect(text).term
}

/// Propagates in very small slices, so that pausing is tested too.
fn settle(solver: &mut Solver) -> Propagation {
    let slices = (0..20_000).map(|_| solver.propagate(&mut 3));
    slices.into_iter().find(|outcome| *outcome != Propagation::Paused).unwrap_or(Propagation::Paused)
}

fn post(solver: &mut Solver, goal: &Term) -> Propagation {
    let posted = match goal.parts() {
        Some(("=", [Term::Var(left), Term::Var(right)])) => {
            solver.equate(Variable(*left), Variable(*right)).map_err(ModelError::from)
        }
        _ => solver.post(goal),
    };
    match posted {
        Ok(()) => settle(solver),
        Err(ModelError::Conflict) => Propagation::Failed,
        Err(error) => panic!("{goal:?} gave {error:?}"),
    }
}

fn solver_with(variables: usize) -> Solver {
    let mut solver = Solver::default();
    (0..variables).for_each(|_| _ = solver.new_variable());
    solver
}

fn answers(solver: &mut Solver, count: usize, options: &Term) -> Vec<Assignment> {
    let variables: Vec<_> = (0..count as u32).map(Variable).collect();
    let mark = solver.checkpoint();
    let mut labeling = Labeling::new(solver, options, variables.clone()).expect("finite domains");
    let mut found = Vec::new();
    loop {
        match labeling.advance(solver, &mut 7).expect("no error") {
            Step::Solution => {
                found.push(variables.iter().map(|&each| solver.value(each).unwrap().to_big()).collect())
            }
            Step::Exhausted => break,
            _ => {}
        }
    }
    solver.undo_to(mark);
    found
}

/// The solver after posting, if there is no conflict; nothing at all if propagation does not settle.
pub(super) fn solved(goals: &[Term], count: usize) -> Option<Option<Solver>> {
    let mut solver = solver_with(count);
    for goal in goals {
        match post(&mut solver, goal) {
            Propagation::Settled => {}
            Propagation::Failed => return Some(None),
            _ => return None,
        }
    }
    Some(Some(solver))
}

fn sorted(mut answers: Vec<Assignment>) -> Vec<Assignment> {
    answers.sort();
    answers
}

/// Gives whether the model had a solution.
fn check(model: &Model, generator: &mut Generator) -> bool {
    let (count, expected) = (model.domains.len(), oracle::solutions(model));
    let context = format!("{:?}", model.goals);
    let Some(outcome) = solved(&model.goals, count) else { return false };
    let Some(mut solver) = outcome else {
        assert_eq!(expected, Vec::<Assignment>::new(), "{context}");
        return false;
    };
    let memory = solver.memory_bytes();
    for selection in ["leftmost", "ff", "ffc", "min", "max", "auto"] {
        let (order, branching) =
            (generator.pick(&["up", "down"]), generator.pick(&["step", "enum", "bisect"]));
        let options = Term::list([selection, order, branching].map(Term::atom));
        let mut found = answers(&mut solver, count, &options);
        match (selection, order) {
            ("leftmost", "up") => {}
            ("leftmost", _) => found.reverse(),
            _ => found.sort(),
        }
        assert_eq!(found, expected, "{options:?} {context}");
    }

    let aims = [0, 1].map(|_| (generator.pick(&["min", "max"]), generator.linear(count)));
    let selection = generator.pick(&["leftmost", "ff", "auto"]);
    let objectives = aims.iter().map(|(aim, expression)| Term::compound(*aim, [expression.clone()]));
    let options = Term::list(objectives.chain([Term::atom(selection)]).collect::<Vec<_>>());
    let cost = |answer: &Assignment| {
        let signed = |(aim, expression): &(&str, Term)| {
            oracle::value(expression, answer).unwrap() * if *aim == "min" { 1 } else { -1 }
        };
        aims.iter().map(signed).collect::<Vec<IBig>>()
    };
    let found = answers(&mut solver, count, &options);
    assert!(
        found.is_sorted_by_key(|answer| (cost(answer), (selection == "leftmost").then(|| answer.clone()))),
        "{options:?} {context}"
    );
    assert_eq!(sorted(found), expected, "{options:?} {context}");
    assert_eq!(solver.memory_bytes(), memory, "undoing gives back all memory: {context}");

    check_residue(&solver, count, &expected, &context);
    !expected.is_empty()
}

/// The pending goals, posted afresh, must have the same solutions.
fn check_residue(solver: &Solver, count: usize, expected: &[Assignment], context: &str) {
    let variables = (0..count as u32).map(Variable);
    let mut goals = solver.residue(variables.clone());
    goals.extend(variables.map(|each| Term::compound("#=", [Term::Var(each.0), solver.term_of(each)])));
    let found = match solved(&goals, solver.variable_count()) {
        Some(Some(mut copy)) => answers(&mut copy, count, &Term::NIL),
        Some(None) => Vec::new(),
        None => return,
    };
    assert_eq!(found, expected, "residue {goals:?} of {context}");
}

fn scale() -> usize {
    std::env::var("HORNBOOK_TEST_SCALE").ok().and_then(|scale| scale.parse().ok()).unwrap_or(1)
}

fn check_models(seed: u64, models: usize, make: fn(&mut Generator) -> Model) {
    let (scale, mut generator) = (scale(), Generator::new(seed));
    let solvable = (0..models * scale).filter(|_| check(&make(&mut generator), &mut generator)).count();
    assert!(solvable > models * scale / 10, "only {solvable} models had a solution");
}

#[test]
fn arithmetic_agrees_with_brute_force() {
    check_models(1, 600, Generator::arithmetic_model);
}

#[test]
fn formulas_agree_with_brute_force() {
    check_models(2, 400, Generator::formula_model);
}

#[test]
fn global_constraints_agree_with_brute_force() {
    check_models(3, 500, Generator::global_model);
}

#[test]
fn values_around_the_machine_limits_agree_with_brute_force() {
    check_models(4, 1000, Generator::extreme_model);
}

#[test]
fn all_distinct_keeps_only_values_with_a_solution() {
    let mut generator = Generator::new(5);
    for _ in 0..300 {
        let model = generator.distinct_model();
        let expected = oracle::solutions(&model);
        let Some(Some(solver)) = solved(&model.goals, model.domains.len()) else {
            assert!(expected.is_empty());
            continue;
        };
        for (place, domain) in model.domains.iter().enumerate() {
            for value in domain {
                let is_used = expected.iter().any(|answer| answer[place] == *value);
                assert_eq!(
                    solver.may_be(Variable(place as u32), &value.clone().into()),
                    is_used,
                    "{:?}",
                    model.goals
                );
            }
        }
    }
}

#[test]
fn auto_gives_each_answer_once_across_restarts() {
    let count = 9;
    let mut goals = vec![Term::compound("ins", [Term::list((0..count).map(Term::Var)), parse("1..9")])];
    for (left, right) in (0..count).flat_map(|right| (0..right).map(move |left| (left, right))) {
        let goal = parse(&format!("A #\\= B #/\\ abs(A - B) #\\= {}", right - left));
        goals.push(goal.substitute(|number| Term::Var([left, right][number as usize])));
    }
    let mut solver = solved(&goals, 9).flatten().unwrap();
    let auto = parse("[auto]");
    let mut restarted = 0;
    for remainder in 0..8 {
        let start = solver.checkpoint();
        post(&mut solver, &parse(&format!("(A * B * C + D * E + F * G + H * I) mod 97 #= {remainder}")));
        let expected = answers(&mut solver, 9, &Term::NIL);
        assert_eq!(sorted(answers(&mut solver, 9, &auto)), expected);

        let before = solver.failures();
        let mut labeling = Labeling::new(&mut solver, &auto, (0..count).map(Variable).collect()).unwrap();
        labeling.advance(&mut solver, &mut 100_000_000).unwrap();
        restarted += usize::from(expected.len() > 1 && solver.failures() - before > 100);
        solver.undo_to(start);
    }
    assert!(restarted > 0, "some first answer must come after restarts");
}

#[test]
fn endless_propagation_pauses_in_constant_memory() {
    let mut solver = solver_with(2);
    solver.checkpoint();
    assert_eq!(post(&mut solver, &parse("X #> Y #/\\ Y #> X")), Propagation::Settled);
    solver.post(&parse("X in 1..1000000000000")).unwrap();
    assert_eq!(solver.propagate(&mut 100), Propagation::Paused);
    let memory = solver.memory_bytes();
    assert_eq!(solver.propagate(&mut 10_000), Propagation::Paused);
    assert_eq!(solver.memory_bytes(), memory);
}

#[test]
fn deep_and_shared_terms_are_posted_in_linear_time() {
    let nested = |depth, wrap: fn(Term) -> Term| (0..depth).fold(Term::Var(0), |term, _| wrap(term));
    let doubled = nested(100, |term| Term::compound("+", [term.clone(), term]));
    let deep = nested(100_000, |term| Term::compound("-", [Term::Int(1), term]));
    let both = nested(100, |term| Term::compound("#/\\", [term.clone(), term]));
    for (goal, value) in [
        (Term::compound("#=", [doubled, Term::from(IBig::from(3) << 100)]), 3),
        (Term::compound("#=", [deep, Term::Int(7)]), 7),
        (both, 1),
    ] {
        let solver = solved(&[goal], 1).flatten().unwrap();
        assert_eq!(solver.machine_value(Variable(0)), Some(value));
    }
}
