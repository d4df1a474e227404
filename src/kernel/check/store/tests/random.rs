//! Random models against brute force.

use super::super::domain::clamp;
use super::super::part::Part;
use super::models::{Model, Random, with_values};
use super::*;
use crate::check::builtins::constraints::{holds, value};
use crate::term::IBig;

const SEEDS: u64 = 400;
const ALL: [Unknown; UNKNOWNS] = [0, 1, 2, 3];

/// Tests each model that posting does not refute, and that the others have no solution.
fn each_model(most_constraints: i64, mut test: impl FnMut(&Model, &mut Store, &mut Random)) {
    let mut solvable = 0;
    for seed in 0..SEEDS {
        let mut random = Random::new(seed << 2 | most_constraints as u64);
        let constraints = random.between(1, most_constraints);
        let model = Model::new(&mut random, constraints);
        match store_with(&model.goals).expect(&model.text) {
            Some(mut store) => test(&model, &mut store, &mut random),
            None => assert!(model.solutions.is_empty(), "{}", model.text),
        }
        solvable += u64::from(!model.solutions.is_empty());
    }
    assert!(solvable > SEEDS / 4);
}

fn sorted(mut solutions: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    solutions.sort();
    solutions
}

fn as_list(values: &[i64]) -> Term {
    Term::list(values.iter().map(|&value| Term::Int(value)))
}

#[test]
fn labeling_gives_every_solution_once_and_in_the_promised_order() {
    let items = read("[A, B, C, D]");
    each_model(2, |model, store, random| {
        let mark = store.mark();
        let mut run = |options: &str, fuel| {
            store.undo(mark);
            label(store, options, &items, &[], fuel).expect(&model.text)
        };
        assert_eq!(run("[]", 1000), model.solutions, "{}", model.text);
        assert!(run("[down, bisect]", 0).iter().eq(model.solutions.iter().rev()), "{}", model.text);
        let options = random.text("[ff] § [ffc, down] § [min] § [max, enum] § [auto]");
        let free = run(&options, u64::MAX);
        assert_eq!(free, run(&options, 1), "{}", model.text);
        assert_eq!(sorted(free), model.solutions, "{}", model.text);
    });
}

#[test]
fn objectives_order_the_solutions_and_hints_come_first_among_equals() {
    let items = read("[A, B, C, D]");
    each_model(2, |model, store, random| {
        let aims: Vec<String> = (0..random.between(0, 2)).map(|_| random.text("min($e) § max($e)")).collect();
        let terms: Vec<Term> = aims.iter().map(|aim| read(aim)).collect();
        let rank = |values: &Vec<i64>| -> Option<Vec<IBig>> {
            let sign = |aim: &Term| if aim.parts().unwrap().0 == "min" { 1 } else { -1 };
            terms
                .iter()
                .map(|aim| Some(value(&with_values(&aim.args()[0], values)).unwrap()? * sign(aim)))
                .collect()
        };
        let mut expected: Vec<_> =
            model.solutions.iter().filter(|values| rank(values).is_some()).cloned().collect();
        expected.sort_by_cached_key(rank);
        let mut hints: Vec<Vec<i64>> = vec![ALL.map(|_| random.between(0, 3)).into(), vec![1]];
        hints.extend(expected.iter().rev().step_by(7).chain(expected.last()).cloned());
        let hint_terms: Vec<Term> = hints.iter().map(|hint| as_list(hint)).collect();
        let (mark, fuel) = (store.mark(), random.between(0, 30) as u64);
        let mut run = |selection: &str| {
            store.undo(mark);
            let options = format!("[{}]", [&aims[..], &[selection.to_string()]].concat().join(", "));
            label(store, &options, &items, &hint_terms, fuel)
        };
        let Ok(found) = run("leftmost") else {
            let is_large = |values: &Vec<i64>| {
                rank(values).unwrap().iter().any(|rank| rank.pow(2) >= (1_u128 << 120).into())
            };
            return assert!(expected.iter().any(is_large), "{} {aims:?}", model.text);
        };
        assert_eq!(found, expected, "{} {aims:?}", model.text);
        let free = run("auto").unwrap();
        let key = |values: &Vec<i64>| {
            (rank(values), hints.iter().position(|hint| hint == values).unwrap_or(usize::MAX))
        };
        assert!(free.is_sorted_by_key(key), "{} {aims:?}", model.text);
        assert_eq!(sorted(free), sorted(expected), "{} {aims:?}", model.text);
    });
}

#[test]
fn labeling_some_unknowns_loses_nothing_and_is_solved_only_for_solutions() {
    each_model(2, |model, store, _| {
        let mut labeling =
            Labeling::new(store, &Term::NIL, &read("[A, B]"), &[], &Default::default()).unwrap();
        let mut missing = model.solutions.clone();
        while finish(|| labeling.next(store, 100)).unwrap() {
            let domains = ALL.map(|unknown| &store.network.domains[unknown]);
            let before = missing.len();
            missing
                .retain(|values| !values.iter().zip(domains).all(|(&value, domain)| domain.contains(value)));
            let combinations: u64 = domains.iter().map(|domain| domain.size()).product();
            assert!(!store.is_solved() || combinations == (before - missing.len()) as u64, "{}", model.text);
        }
        assert!(missing.is_empty(), "{}", model.text);
    });
}

#[test]
fn a_probe_tells_none_from_one_from_several() {
    each_model(3, |model, store, random| {
        let shown = random.between(0, 4) as usize;
        let mut seen: Vec<_> = model.solutions.iter().map(|values| &values[..shown]).collect();
        seen.dedup();
        let expected = match seen[..] {
            [] => Found::Nothing,
            [only] => Found::One(only.iter().map(|&value| Term::Int(value)).collect()),
            _ => Found::Several,
        };
        let mark = store.mark();
        for fuel in [0, 1000] {
            assert_eq!(
                probe(store, Mark::default(), &ALL[..shown], fuel),
                Ok(expected.clone()),
                "{}",
                model.text
            );
        }
        assert_eq!(store.mark(), mark);
    });
}

#[test]
fn no_rule_removes_a_solution_even_from_domains_without_bounds() {
    each_model(1, |model, store, random| {
        // The unknowns lose their domains, but for some bounds that one solution lies within.
        let chosen = model.solutions.get(random.between(0, 999) as usize % model.solutions.len().max(1));
        let mut loose = store_with(&model.goals[UNKNOWNS..]).ok().flatten();
        if let (Some(loose), Some(values)) = (&mut loose, chosen) {
            for (unknown, &value) in (0..).zip(values) {
                let [low, high] =
                    [(); 2].map(|()| [0, 2, 1000, 1 << 40, 1 << 70][random.between(0, 4) as usize]);
                let (low, high) = (i128::from(value) - low, i128::from(value) + high);
                assert!(
                    loose.change(|network| network.domains.bound(unknown, low, high)).unwrap(),
                    "{}",
                    model.text
                );
            }
        }
        let cases = [
            (Some(&*store), &model.solutions[..]),
            (loose.as_ref(), chosen.map_or(&[], std::slice::from_ref)),
        ];
        for (store, solutions) in
            cases.into_iter().filter_map(|(store, solutions)| store.zip(Some(solutions)))
        {
            let mut part = Part::around(&store.network, &ALL, []);
            let is_refuted = part.network.narrow(100_000).is_err();
            for values in solutions {
                let is_kept = |(&item, &value)| part.network.domains[item].contains(value);
                assert!(
                    !is_refuted && part.items.iter().zip(values).all(is_kept),
                    "{} {values:?}",
                    model.text
                );
            }
        }
    });
}

#[test]
fn large_integers_are_decided_rightly_or_not_at_all() {
    let large = read(
        "[0, 1, 2, -1, 2 ^ 60 - 1, 2 ^ 60, 2 ^ 60 + 1, 1 - 2 ^ 60, -(2 ^ 60), -(2 ^ 63), 2 ^ 30, 2 ^ 130]",
    );
    let large: Vec<Term> = large.items().map(|item| value(item).unwrap().unwrap().into()).collect();
    let mut decided = 0;
    for seed in 0..4 * SEEDS {
        let mut random = Random::new(seed);
        let (text, values) = (random.constraint(), ALL.map(|_| &large[random.between(0, 11) as usize]));
        let goal = read(&text);
        let ground = goal.substitute(|unknown| values[unknown as usize].clone());
        let Ok(truth) = holds(ground.parts().unwrap().0, ground.args()) else { continue };
        let Ok(mut store) = store_with(&[goal]) else { continue };
        for unknown in ALL {
            if let Some(open) = &mut store {
                let is_refuted = Part::around(&open.network, &ALL, []).network.narrow(10_000).is_err();
                if is_refuted || !open.assign(unknown, values[unknown as usize]).unwrap() {
                    store = None;
                }
            }
        }
        let verdict = store.map_or(Some(false), |store| store.is_solved().then_some(true));
        assert!(verdict.is_none_or(|verdict| verdict == truth), "{text} {values:?}");
        decided += u64::from(verdict.is_some());
    }
    assert!(decided > 3 * SEEDS);
}

#[test]
fn undo_restores_everything() {
    each_model(2, |model, store, random| {
        let state = |store: &Store| {
            let domains =
                (0..store.network.domains.count() as Unknown).map(|unknown| &store.network.domains[unknown]);
            let ranges: Vec<Vec<_>> = domains.map(|domain| domain.ranges().collect()).collect();
            (store.mark(), store.bytes(), store.is_solved(), ranges)
        };
        let before = state(store);
        let (fresh, goal) = (store.unknown(), read(&random.constraint()));
        store.post(goal.parts().unwrap().0, goal.args()).unwrap();
        store.merge(fresh, 1).unwrap();
        store.assign(0, &Term::Int(random.between(0, 3))).unwrap();
        assert_ne!(store.mark(), before.0);
        store.undo(before.0);
        assert_eq!((state(store), store.take_known()), (before, None));
        assert_eq!(
            label(store, "[]", &read("[A, B, C, D]"), &[], 100).unwrap(),
            model.solutions,
            "{}",
            model.text
        );
    });
}

#[test]
fn domains_behave_as_sets() {
    let mut random = Random::new(1);
    for _ in 0..SEEDS {
        let [one, other] = [(); 2].map(|()| {
            let span = [5, 64, 200][random.between(0, 2) as usize];
            let ends: Vec<i64> = (0..random.between(1, 8)).map(|_| random.between(-span, span)).collect();
            Domain::of_ranges(ends.into_iter().map(|low| (low, low + random.between(0, span / 2))).collect())
        });
        let expect = |domain: Domain, is_member: &dyn Fn(i64) -> bool| {
            let values: Vec<i64> = (-700..700).filter(|&value| is_member(value)).collect();
            assert!(domain.values().eq(values.iter().copied()), "{one:?} {other:?} {domain:?}");
            assert_eq!(domain.size(), values.len() as u64);
            assert!(domain.is_empty() || (values[0], values[values.len() - 1]) == (domain.low, domain.high));
        };
        let (low, high) = (other.low, other.high);
        expect(one.clone(), &|value| one.contains(value));
        expect(one.intersection(&other), &|value| one.contains(value) && other.contains(value));
        expect(one.intersection(&other.complement()), &|value| one.contains(value) && !other.contains(value));
        expect(one.within(low, high), &|value| one.contains(value) && (low..=high).contains(&value));
        expect(one.without(one.high), &|value| one.contains(value) && value != one.high);
        expect(one.image(true, low.into()), &|value| one.contains(low - value));
        assert!(one.image(false, BEYOND.into()).contains(clamp((one.high + BEYOND).into())));
    }
}
