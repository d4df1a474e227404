//! What is written for the checker is true of the items.

use kernel::proof::{Comparison, Condition, Subject};

use super::cases::{self, Case};
use super::labeling::{costs, next_answer, objectives, options};
use crate::constraints::Labeling;
use crate::constraints::tests::random::Random;

fn holds(condition: &Condition, values: &[i64]) -> bool {
    let value = match condition.subject {
        Subject::Item(item) => values[item as usize],
        Subject::Gap(one, other) => values[one as usize] - values[other as usize],
    };
    match condition.comparison {
        Comparison::AtMost => value <= condition.value,
        Comparison::AtLeast => value >= condition.value,
        Comparison::Equal => value == condition.value,
        Comparison::NotEqual => value != condition.value,
    }
}

#[test]
fn no_solution_at_its_stage_meets_a_nogood() {
    let (mut conditions, mut gaps) = (0, 0);
    let mut test = |case: Case, random: &mut Random| {
        let Case { mut solver, items, solutions, text } = case;
        let objectives = objectives(random, items.len());
        let options = options(&[random.pick(&["up", "down"])], &objectives);
        let mut labeling = Labeling::new(&mut solver, &options, items.clone()).unwrap().learning_at(1e6);
        let best =
            next_answer(&mut labeling, &mut solver, &items).map_or(Vec::new(), |it| costs(&objectives, &it));
        for lemmas in labeling.certificate(&solver).iter().flat_map(|certificate| certificate.lemmas()) {
            let at_stage =
                solutions.iter().filter(|it| costs(&objectives, it)[..lemmas.held] == best[..lemmas.held]);
            let is_refutation = lemmas.held < best.len() || solutions.is_empty();
            assert_eq!(lemmas.nogoods.last().unwrap().is_empty(), is_refutation, "{text}");
            for solution in at_stage.filter(|_| !is_refutation) {
                let is_met = |nogood: &Vec<Condition>| nogood.iter().all(|it| holds(it, solution));
                assert!(!lemmas.nogoods.iter().any(is_met), "{solution:?} {options:?} {text}");
                conditions += lemmas.nogoods.len();
            }
            gaps +=
                lemmas.nogoods.iter().flatten().filter(|it| matches!(it.subject, Subject::Gap(..))).count();
        }
    };
    cases::for_each(7, 150, &mut test);
    let mut random = Random(8);
    for _ in 0..300 {
        cases::schedule(&mut random).into_iter().for_each(|case| test(case, &mut random));
    }
    assert!(conditions > 100 && gaps > 10, "{conditions} {gaps}");
}
