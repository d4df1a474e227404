//! Bad input, and propagation that never ends.

use hornbook::{Error, Limit, Limits, Request};

use super::{check, library};

#[test]
fn bad_arguments_raise_the_usual_errors() {
    for (goal, formal) in [
        ("X #= a", "domain_error(clpfd_expression, a)"),
        ("X #< 1.5", "domain_error(clpfd_expression, 1.5)"),
        ("X #= 1 + sqrt(4)", "domain_error(clpfd_expression, sqrt(4))"),
        ("X in 1..3, X = a", "type_error(integer, a)"),
        ("a in 1..3", "type_error(integer, a)"),
        ("X in [1, 2]", "domain_error(clpfd_domain, [1, 2])"),
        ("X in 1.._", "instantiation_error"),
        ("[X|_] ins 1..2", "instantiation_error"),
        ("foo ins 1..2", "type_error(list, foo)"),
        ("X #<==> 2", "domain_error(clpfd_reifiable_expression, 2)"),
        ("X #> 0, label([X])", "instantiation_error"),
        ("label([a])", "type_error(integer, a)"),
        ("labeling([fast], [1])", "domain_error(labeling_option, fast)"),
        ("labeling([up, down], [1])", "domain_error(consistent_labeling_options, [up, down])"),
        ("labeling([ff, ff], [1])", "domain_error(nonrepeating_labeling_options, [ff, ff])"),
        ("X in 1..2, labeling([min(_)], [X])", "instantiation_error"),
        ("sum([1], =, 1)", "domain_error(scalar_product_relation, =)"),
        ("all_different([1, f(1)])", "type_error(integer, f(1))"),
        ("chain([1], #\\=)", "domain_error(chain_relation, #\\=)"),
        ("global_cardinality([1], [1-1, 1-0])", "domain_error(gcc_unique_key_pairs, [1-1, 1-0])"),
        ("cumulative([task(_, 1, _, 1, _)])", "instantiation_error"),
        ("zcompare(up, 1, 2)", "domain_error(order, up)"),
        ("fd_dom(a, _)", "type_error(integer, a)"),
    ] {
        check(&format!("catch(({goal}), error(R, _), true)"), &[formal]);
    }
}

#[test]
fn huge_values_and_cyclic_terms_are_errors() {
    for goal in [
        "X #= 7 ^ 10000000000",
        "X #= 7 ^ Y, Y = 10000000000",
        "E = 1 + E, X #= E",
        "L = [1|L], sum(L, #=, _)",
    ] {
        check(&format!("catch(({goal}), error(_, _), R = caught)"), &["caught"]);
    }
}

#[test]
fn errors_are_told_in_words() {
    for (goal, words) in [
        ("X #> 0, label([X])", "finite domain"),
        ("X #= 1.5", "integer"),
        ("X in 1..2, labeling([fast], [X])", "leftmost"),
    ] {
        let message = format!("{:?}", library().solve_once(goal).unwrap_err());
        assert!(message.contains(words), "{goal}: {message}");
    }
}

#[test]
fn endless_propagation_and_search_obey_limits() {
    for goal in
        ["X in 0..1000000000000, X #> Y, Y #> X", "length(L, 30), L ins 1..29, all_different(L), label(L)"]
    {
        let mut limits = Limits::default();
        limits.inferences = Some(100_000);
        let outcome =
            library().solve_once(Request::new().goal(format!("catch(({goal}), _, true)")).limits(limits));
        assert!(matches!(outcome, Err(Error::Limit(Limit::Inferences(_)))), "{goal}: {outcome:?}");
    }
}
