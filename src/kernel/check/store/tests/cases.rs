//! What is sure, what is an error, and what lies beyond machine integers.

use super::*;

fn posted(goals: &str) -> Answer<Option<Store>> {
    store_with(&read(&format!("[{goals}]")).items().cloned().collect::<Vec<_>>())
}

fn store(goals: &str) -> Store {
    posted(goals).unwrap().expect(goals)
}

fn values(text: &str) -> Vec<Term> {
    read(text).items().cloned().collect()
}

#[test]
fn sure_rules_make_known_just_this() {
    for (goals, expected) in [
        (r"A #= 3 + 4, B #= A * A, 2 * C + 1 #= A", "[A-7, B-49, C-3]"),
        (r"A #= B * C, B #= 2 ^ 70, C #= 3", "[A-3541774862152233910272, B-1180591620717411303424, C-3]"),
        (r"A #> 0, A in 0..1000000000000000000000, A - B #= 2 ^ 64, B #= 0", "[A-18446744073709551616, B-0]"),
        (r"A #<==> B #< 3, B #= 5", "[A-0, B-5]"),
        (r"A #<==> 1 // B #= 0, B #= 0", "[A-0, B-0]"),
        (r"A #= 1 #\/ B #= 2, A #= 0", "[A-0, B-2]"),
        (r"[A, B] ins 1..2, all_different([A, B]), A #= 1", "[A-1, B-2]"),
        (r"element(A, [5, B], C), A #= 2, B #= 4", "[A-2, B-4, C-4]"),
        (r"global_cardinality([A, 1], [1-B, 2-C]), A #= 1", "[A-1, B-2, C-0]"),
        (r"[A, B] ins 0..5, A + B #= 10", "[]"),
        (r"[A, B, C] ins 1..2, all_different([A, B, C])", "[]"),
        (r"A #> B, B #> A, A #> 0", "[]"),
        (r"tuples_in([[A, B]], [[1, 2], [1, 3]]), 1 #<==> tuples_in([[C, D]], [[1, 2], [1, 3]])", "[A-1]"),
    ] {
        let pairs = known(&mut store(goals)).into_iter();
        let pairs: Vec<_> =
            pairs.map(|(unknown, value)| Term::compound("-", [Term::Var(unknown), value])).collect();
        assert_eq!(pairs, values(expected), "{goals}");
    }
}

#[test]
fn what_the_engine_refuses_is_no_failure() {
    let goals = r"A #= a § A #= 1.0 § A #= f(B) § A #= #(1 + B) § A #= 1 // 0 + f(B) § A in B..3 § A in sup..3 § a in 1..2
        § [] ins a § 2 #\/ A § #\ (A ins 1..2) § all_different([A|B]) § sum([A], =, 1) § scalar_product([A], [B], #=, 1)
        § global_cardinality([A], [1-B, 1-C]) § global_cardinality([A], [], [fast]) § tuples_in([[A]], [[B]])";
    for goal in goals.split('§') {
        assert_eq!(posted(goal).err(), Some(Doubt::Argument), "{goal}");
    }
    assert_eq!(posted("cumulative([task(A, 1, B, 1, t)], [])").err(), Some(Doubt::Undecided));
    assert_eq!(store("A #> 0").assign(0, &Term::atom("a")), Err(Doubt::Argument));
    for (options, items, doubt) in [
        ("[ff, ff]", "[A]", Doubt::Argument),
        ("[fast]", "[A]", Doubt::Argument),
        ("[]", "[a]", Doubt::Argument),
        ("[]", "[B]", Doubt::Undecided),
        ("[min(C)]", "[A]", Doubt::Undecided),
    ] {
        assert_eq!(label(&mut store("[A, C] ins 0..1, B #> 0"), options, &read(items), &[], 9), Err(doubt));
    }
}

#[test]
fn a_domain_is_plain_only_without_other_constraints() {
    let store = store(r"A #> 0, A #\= 2, A #\= 5, B #< C");
    assert_eq!(store.plain_domain(0), Some(read(r"1 \/ 3..4 \/ 6..sup")));
    assert_eq!(store.plain_domain(1), None);
    assert_eq!(store.plain_domain(3), Some(read("inf..sup")));
}

#[test]
fn a_probe_claims_nothing_of_values_that_it_has_not_tried() {
    for (goals, expected) in [
        ("A #> B", Ok(Found::Several)),
        ("A #= 2, B #> C", Ok(Found::One(values("[2]")))),
        ("A * A #= 1522756, A #> 0", Ok(Found::One(values("[1234]")))),
        ("A #> B, B #> A", Err(Doubt::Undecided)),
        ("A mod 1000 #= 1", Err(Doubt::Undecided)),
        ("[B, C, D] ins 1..2, all_different([B, C, D])", Ok(Found::Nothing)),
    ] {
        assert_eq!(probe(&mut store(goals), Mark::default(), &[0], 50), expected, "{goals}");
    }
}

#[test]
fn a_probe_covers_only_what_is_connected_to_a_change() {
    let mut store = store("[A, B, C] ins 1..2, all_different([A, B, C, D])");
    let mark = store.mark();
    assert_eq!(probe(&mut store, mark, &[], 50), Ok(Found::One(Vec::new())));
    assert_eq!(store.assign(3, &Term::Int(9)), Ok(true));
    assert_eq!(probe(&mut store, mark, &[], 50), Ok(Found::Nothing));
}

#[test]
fn slow_narrowing_pauses_in_constant_memory() {
    let mut store = store("A #> B, B #> A, [A, B] ins 1..1000000000000");
    let mut labeling = Labeling::new(&mut store, &Term::NIL, &read("[A]"), &[], &Default::default()).unwrap();
    let mut probe = Probe::new(&mut store, Mark::default(), &[]);
    store.take_work();
    assert_eq!(labeling.next(&mut store, 10_000), Ok(Progress::Paused));
    assert_eq!(probe.advance(&mut store, 10_000), Ok(Progress::Paused));
    assert!((20_000..20_100).contains(&store.take_work()));
    let mut part = part::Part::around(&store.network, &[0], []);
    assert_eq!(part.network.narrow(100_000), Ok(Progress::Paused));
    assert!(part.network.bytes() < 2000);
}

#[test]
fn only_the_first_solution_has_the_best_value() {
    let mut store = store("[A, B] ins 1..1000000000, A + B #= 1000, C #= A * B");
    let mut labeling =
        Labeling::new(&mut store, &read("[max(C)]"), &read("[A, B]"), &[], &Default::default()).unwrap();
    assert_eq!(finish(|| labeling.next(&mut store, 99)), Ok(true));
    assert_eq!(labeling.best(), Some((false, Term::Int(250_000))));
    assert!(known(&mut store).into_iter().map(|pair| pair.1).eq(values("[500, 500, 250000]")));
    assert!(store.is_solved());
    assert_eq!(finish(|| labeling.next(&mut store, 99)), Ok(true));
    assert_eq!(labeling.best(), None);
}

#[test]
fn an_expression_that_shares_its_way_to_a_huge_size_is_undecided() {
    let huge = (0..60).fold(Term::Var(0), |half, _| Term::compound("+", [half.clone(), half]));
    assert_eq!(store("A #> 0").post("#=", &[Term::Var(1), huge]), Err(Doubt::Undecided));
}
