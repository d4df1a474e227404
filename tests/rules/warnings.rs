//! Names that mean something else than their author thinks, and programs that only look so.

use hornbook::{Program, Source};

use crate::{describe, load};

fn warnings(text: &str) -> Vec<String> {
    let facts = "fact(p(1), q(1, 2), parent('a', 'b'))\n";
    load(&format!("{facts}{text}")).warnings().iter().map(describe).collect()
}

/// Each program earns one warning, which starts with the text beside it.
fn assert_warned(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let found = warnings(text);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{text}\n{found:#?}");
    }
}

fn assert_quiet(texts: &[&str]) {
    for text in texts {
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn a_name_that_a_loop_left() {
    assert_warned(&[
        (
            "for N in range(3):\n  fact(n(N))\nimplies(n(N), seen(N))",
            "4:11 `N` stands for 2 here, the value that the loop in line 2 left",
        ),
        ("for i in range(3):\n  ID = i + 1\n  fact(n(ID))\nquery(n(ID))", "5:9 `ID` stands for 3 here"),
        ("for tea, n in [('a', 1)]: fact(n(n))\nfact(likes(tea))", "3:12 `tea` stands for 'a' here"),
        ("for i in range(9):\n  for J in range(2): fact(n(J))\n  query(n(J))", "4:11 `J` stands for 1 here"),
    ]);
    assert_quiet(&[
        "for N in range(3):\n  implies(p(N), seen(N))",
        "for i in range(3): fact(n(i))\nfor i in range(3): fact(m(i))",
        "for i in range(3): fact(n(i))\ni = 7\nfact(n(i))",
        "Total = 0\nfor i in range(3): Total = Total + i\nfact(n(Total))",
        "for i in range(3): last = i\nfact(n(last))",
        "total = 0\nfor i in range(3): total = total + i\nfact(n(total))",
        "for N in []: fact(n(N))\nimplies(p(N), seen(N))",
    ]);
}

#[test]
fn a_constant_in_the_place_of_a_variable() {
    assert_warned(&[
        ("X = 5\nimplies(p(X), r(X))", "3:11 `X` is no variable here: it stands for 5, from line 2"),
        ("Limit = 5\nimplies([p(Limit), q(X, _), X > Limit], r(X))", "3:12 `Limit` is no variable"),
        ("X = 2\nimplies(member(X, [1, 2, 3]), r(X))", "3:16 `X` is no variable"),
        ("X = 2\nimplies(p(f(X)), r(X))", "3:13 `X` is no variable"),
        ("N = 2\nimplies(aggregate_all(count, p(_), N), r(N))", "3:36 `N` is no variable"),
        ("Sum = 5\nimplies([q(A, B), is_(Sum, A + B)], r(Sum))", "3:23 `Sum` is no variable"),
        ("N = 5\nimplied_by(double(N, D), is_(D, N * 2))", "3:19 `N` is no variable"),
    ]);
    assert_quiet(&[
        "Limit = 5\nimplies([p(X), X > Limit], over(X, Limit))",
        "ADMIN = 1\nimplies(p(ADMIN), trusted(ADMIN))",
        "Admin = 1\nimplies(q(Admin, X), trusted(X))",
        "N = 4\nimplied_by(row(N, Qs), [length(Qs, N), fd_in(Qs, 1, N)])\nimplies(row(N, _), ready(N))",
        "N = 1\nquery(p(N), q(N, X))",
    ]);
}

#[test]
fn a_misspelt_variable() {
    assert_warned(&[
        (
            "implies(parent(X, Child), child(Chlid, X))",
            "2:33 the body gives Chlid no value, so the rule invents a witness for it | did you mean Child?",
        ),
        ("implies(parent(X, Y), child(Z, X))", "2:29 the body gives Z no value"),
        ("implies([q(P, Age), Age > 18], adult(P, Ag))", "2:41 the body gives Ag no value"),
        ("implies([p(Child), Child > 0], n(Hcild))", "2:34 the body gives Hcild no value"),
        ("implies([p(Count), Count > 0], [n(Cuont), m(Cuont)])", "2:35 the body gives Cuont no value"),
        (
            "implied_by(child(Kid, X), parent(X, Child))",
            "2:18 the body gives Kid no value | did you mean Child?",
        ),
        ("implies([parent(_, Child), p(Chlid)], n(Child))", "2:30 Chlid occurs only once"),
        ("for i in range(9): implies(q(i, Name), n(Nmae))", "2:42 the body gives Nmae"),
    ]);
    assert_quiet(&[
        "implies(p(C), owner(C, Who))",
        "implies(p(X), has(X, Y))",
        "implies(q(C, _Colour), owner(C, Who))",
        "implies(q(C, Colour), n(C))",
        "implies(parent(Mother, C), parents(C, Mother, Father))",
        "implies(q(City1, City2), route(City1, City2, City3))",
        "implied_by(size([Item, *Items], N), [size(Items, M), is_(N, M + 1)])",
    ]);
}

#[test]
fn a_test_that_comes_too_early() {
    let sibling = "implied_by(sibling(X, Y), [not_unify(X, Y), parent(P, X), parent(P, Y)])\n";
    assert_warned(&[
        (
            "implies([not_unify(X, Y), p(X), p(Y)], two(X, Y))",
            "2:10 `not_unify` runs while X has no value yet",
        ),
        ("implies([p(X), not_identical(X, Y), p(Y)], two(X, Y))", "2:16 `not_identical` runs while Y"),
        ("query(aggregate_all(count, not_unify(X, Y) & p(X) & p(Y), N))", "2:7 `not_unify` runs while X"),
        ("query(fd_in([X, Y], 1, 2), not_unify(X, Y), label([X, Y]))", "2:28 `not_unify` runs while X"),
        ("query(compare(O, X, 1), p(X))", "2:7 `compare` runs while X"),
        ("query(findall(X, [not_unify(X, 1), p(X)], L))", "2:19 `not_unify` runs while X"),
        (
            &format!("{sibling}implied_by(kin(A), sibling('b', A))\nquery(kin(_))"),
            "2:28 `not_unify` runs while Y has no value yet, since a call",
        ),
    ]);
    assert_quiet(&[
        "implies([p(X), p(Y), not_unify(X, Y)], two(X, Y))",
        "query(p(Y), aggregate_all(count, [p(X), not_unify(X, Y)], N), not_unify(N, 0))",
        "query(fd_in([X, Y], 1, 2), label([X, Y]), not_unify(X, Y))",
        "implies([p(X), not_unify(X, f(_))], plain(X))",
        "query(findall(X, p(X), L), not_unify(L, []))",
        "implied_by(other(X), [is_nonvar(X), not_unify(X, 1)])\nquery(other(X))",
        &format!("{sibling}query(parent(A, B), sibling(A, B))"),
    ]);
}

#[test]
fn a_closure_that_nothing_defines() {
    assert_warned(&[
        ("query(not_(maplist(is_even, [2])))", "2:12 nothing defines `is_even/1`"),
        ("query(aggregate_all(count, p(X) & r(X), N))", "2:7 nothing defines `r/1`"),
    ]);
    assert_quiet(&["query(maplist(p, [1]), maplist(q(1), L), foldl(plus, L, 0, S), maplist(is_int, L))"]);
}

#[test]
fn rules_for_one_predicate_in_two_files() {
    let count = |first: &str, second: &str| {
        let sources = vec![Source::new("a.py", first), Source::new("b.py", second)];
        Program::from_sources(sources, None, &Vec::<Source>::new()).unwrap().warnings().len()
    };
    assert_eq!(count("implied_by(h(1), true)", "implied_by(h(2), true)"), 1);
    assert_eq!(count("implied_by(h(1), true)\nfact(h(3))", "fact(h(2))"), 0);
}
