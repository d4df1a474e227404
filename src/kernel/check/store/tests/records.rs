//! True and false nogoods for random models, against brute force.

use std::rc::Rc;

use super::super::gaps::{Item, sharpen};
use super::super::labeling::Study;
use super::super::part::Part;
use super::super::search::{Search, Selection};
use super::models::{Model, Random};
use super::*;
use crate::proof::{Comparison, Condition, Learned, Lemmas, Subject};

const SEEDS: u64 = 1500;
const ALL: [Unknown; UNKNOWNS] = [0, 1, 2, 3];
/// The labelings have this known item after the four unknowns.
const KNOWN: i64 = 2;

/// Mostly what is said of pairs of tasks, in each way that the copy restates.
fn schedule(random: &mut Random) -> Model {
    let lengths = ALL.map(|_| random.between(1, 2));
    let mut texts = Vec::new();
    if random.between(0, 1) == 0 {
        for (one, other) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            let [(x, p), (y, q)] = [one, other].map(|place| (["A", "B", "C", "D"][place], lengths[place]));
            if random.between(0, 7) > 0 {
                let setup = random.text("0 § 0 § 0 § 0 § 0 § 1 § (-1)");
                texts.push(format!(r"{x} + {p} + {setup} #=< {y} #\/ {y} + {q} #=< {x}"));
            }
        }
    }
    for _ in 0..random.between(0, 2) {
        texts.push(random.text(
            r"$v + $n #=< $v #\/ $v + $n #=< $v § $v #= $v + $n § $v #= $v - $v § $v + $n $r $v § $v - $v $r $v
            § ($v + $n $r $v) $c ($v $r $v + $n) § $v #<==> ($v + $n #=< $v) § $v #\= $v § $v #\/ $v
            § cumulative([task(A, 2, B, $n, t), task(C, 1, D, $n, t), task(1, 1, 2, 1, t)], [limit(3)])
            § cumulative([task(A, 1, B, 2, t), task(B, 1, C, $o, t), task(D, $o, 4, 2, t)], [limit($o)])",
        ));
    }
    Model::with_domains(ALL.map(|_| random.text(r"-2..4 § -2..4 § 0..4 § -2..2 § 0..1 § $n..4")), texts)
}

fn each_model(mut test: impl FnMut(&Model, &mut Store, &mut Random)) {
    for seed in 0..SEEDS {
        let mut random = Random::new(seed);
        let model = if seed % 3 == 0 { Model::new(&mut random, 2) } else { schedule(&mut random) };
        if let Some(mut store) = store_with(&model.goals).expect(&model.text) {
            test(&model, &mut store, &mut random);
        }
    }
}

fn meets(solution: &[i64], nogood: &[Condition]) -> bool {
    let item = |place: u32| solution.get(place as usize).copied().unwrap_or(KNOWN);
    nogood.iter().all(|condition| {
        let value = match condition.subject {
            Subject::Item(place) => item(place),
            Subject::Gap(one, other) => item(one) - item(other),
        };
        match condition.comparison {
            Comparison::AtMost => value <= condition.value,
            Comparison::AtLeast => value >= condition.value,
            Comparison::Equal => value == condition.value,
            Comparison::NotEqual => value != condition.value,
        }
    })
}

fn nogood(random: &mut Random) -> Vec<Condition> {
    use Comparison::{AtLeast, AtMost, Equal, NotEqual};
    let length = random.between(0, 4);
    let condition = |_| {
        let [one, other] = [(); 2].map(|()| random.between(0, 4) as u32);
        let subject = if random.between(0, 1) == 0 { Subject::Item(one) } else { Subject::Gap(one, other) };
        let comparison = [AtMost, AtLeast, Equal, NotEqual][random.between(0, 3) as usize];
        Condition { subject, comparison, value: random.between(-3, 4) }
    };
    (0..length).map(condition).collect()
}

/// Nogoods that none of the solutions meets, and then any.
fn nogoods(solutions: &[Vec<i64>], others: usize, random: &mut Random) -> (Vec<Vec<Condition>>, usize) {
    let mut nogoods: Vec<_> = (0..60).map(|_| nogood(random)).collect();
    nogoods.retain(|nogood| !solutions.iter().any(|solution| meets(solution, nogood)));
    let true_ones = nogoods.len();
    nogoods.extend((0..others).map(|_| nogood(random)));
    (nogoods, true_ones)
}

fn record(solution: Vec<i64>, held: usize, nogoods: Vec<Vec<Condition>>) -> Rc<Learned> {
    Rc::new(Learned { solution, lemmas: Lemmas { items: UNKNOWNS + 1, held, nogoods } })
}

#[test]
fn a_study_confirms_the_true_nogoods_and_keeps_just_the_solutions() {
    let mut refused = 0;
    each_model(|model, store, random| {
        let Part { mut network, items, .. } = Part::around(&store.network, &ALL, []);
        if network.narrow(u64::MAX).is_err() {
            return;
        }
        let (nogoods, true_ones) = nogoods(&model.solutions, 3, random);
        let is_false = |nogood: &Vec<Condition>| model.solutions.iter().any(|values| meets(values, nogood));
        let first_false = nogoods.iter().position(is_false);
        let all: Vec<Item> =
            items.iter().map(|&it| Item::Open(it)).chain([Item::Known(Some(KNOWN))]).collect();
        let sharpened = sharpen(&network, &all, &items, &nogoods);
        let mut study =
            Study::new(sharpened.network, sharpened.gaps, items.clone(), record(Vec::new(), 0, nogoods));
        let slice = random.between(0, 300) as u64;
        let fits = finish(|| study.advance(study.search.network.domains.ticks + slice)).unwrap();
        assert_eq!(fits, first_false.is_none(), "{}", model.text);
        if !model.solutions.is_empty() {
            assert_eq!(study.confirmed, first_false.unwrap_or(true_ones + 3), "{}", model.text);
        }
        refused += u64::from(!fits);
        let mut search = Search::new(study.search.network, items, Selection::Leftmost, false);
        let mut found = Vec::new();
        while finish(|| search.advance(u64::MAX)).unwrap() {
            found.push(search.tuple());
        }
        assert_eq!(found, model.solutions, "{}", model.text);
    });
    assert!(refused > SEEDS / 4);
}

#[test]
fn no_record_changes_the_answers_or_their_order() {
    let items = read(&format!("[A, B, C, D, {KNOWN}]"));
    each_model(|model, store, random| {
        type Cost = fn(&Vec<i64>) -> (i64, i64);
        let (options, cost): (_, Cost) = match random.between(0, 2) {
            0 => ("[]", |_| (0, 0)),
            1 => ("[min(max(A, B) + D)]", |values| (values[0].max(values[1]) + values[3], 0)),
            _ => ("[max(C - A), min(B)]", |values| (values[0] - values[2], values[1])),
        };
        let mut expected = model.solutions.clone();
        expected.sort_by_key(cost);
        // Each record is true of a stage that begins from its solution, which need not be the best.
        let mut records = Vec::new();
        for _ in 0..6 {
            let place =
                [0, random.between(0, 999) as usize % (expected.len() + 1)][random.between(0, 1) as usize];
            let (shown, held) = (expected.get(place), random.between(0, 2) as usize);
            let is_at_stage = |values: &&Vec<i64>| match (shown.map(cost), held) {
                (Some(best), 0) => cost(values).0 < best.0,
                (Some(best), 1) => cost(values).0 == best.0 && cost(values).1 < best.1,
                (best, _) => best == Some(cost(values)),
            };
            let solutions: Vec<_> = expected.iter().filter(is_at_stage).cloned().collect();
            let solution = shown.map_or(Vec::new(), |values| [&values[..], &[KNOWN]].concat());
            records.push(record(solution, held, nogoods(&solutions, 2, random).0));
        }
        let records = Rc::new(Records::new(records));
        let mut labeling = Labeling::new(store, &read(options), &items, &[], &records).unwrap();
        let (mut found, fuel) = (Vec::new(), random.between(0, 20) as u64);
        while finish(|| labeling.next(store, fuel)).unwrap() {
            found.push(ALL.map(|item| store.network.domains[item].low).to_vec());
        }
        assert_eq!(found, expected, "{} {options}", model.text);
    });
}

/// The bounds of the unknowns in the sharpened copy, unless narrowing refutes that.
fn sharpened_bounds(goals: &str) -> Option<[(i64, i64); UNKNOWNS]> {
    let goals: Vec<Term> = read(goals).items().cloned().collect();
    let store = store_with(&goals).unwrap().unwrap();
    let Part { mut network, items, .. } = Part::around(&store.network, &ALL, []);
    network.narrow(u64::MAX).expect("the plain rules do not refute it");
    let mut network = sharpen(&network, &[], &items, &[]).network;
    network.narrow(u64::MAX).ok()?;
    Some(ALL.map(|place| &network.domains[items[place as usize]]).map(|domain| (domain.low, domain.high)))
}

#[test]
fn the_copy_finds_edges_and_overloads() {
    let turns = r"A + 3 #=< B #\/ B + 3 #=< A, A + 3 #=< C #\/ C + 3 #=< A, B + 3 #=< C #\/ C + 3 #=< B";
    let narrowed = |domains| sharpened_bounds(&format!("[D in 0..1, {domains}, {turns}]"));
    assert_eq!(narrowed("[A, B] ins 0..5, C in 0..20").unwrap()[2], (6, 20));
    assert_eq!(narrowed("[A, B] ins 15..20, C in 0..20").unwrap()[2], (0, 14));
    assert_eq!(narrowed("[A, B, C] ins 0..5"), None);
    let tasks = ["task(A, 1, B, 1, t), task(C, 1, D, 1, t)"; 3].join(", ");
    assert_eq!(sharpened_bounds(&format!("[[A, C] ins 0..1, cumulative([{tasks}], [limit(2)])]")), None);
}
