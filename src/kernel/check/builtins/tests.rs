use super::final_values::answer;
use super::*;
use crate::Notation;
use crate::library::{self, Entry, Evidence};
use crate::program::{Files, Goal, Theory};
use crate::syntax::{FileId, Source};

struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str, _: &str) -> Result<Source, String> {
        Err(String::new())
    }
}

fn theory(notation: Notation) -> Theory {
    let text =
        if notation == Notation::Prolog { ":- use_module(library(clpfd)). p(X) :- q(X). q(1)." } else { "" };
    let source = Source::new("program", text);
    Theory::load(vec![source], notation, &NoFiles, &mut |_| {})
        .unwrap_or_else(|refusal| panic!("{refusal:?}"))
}

/// The goals are separated by ` § ` or by lines.
fn expect(notation: Notation, outcome: Outcome, goals: &str) {
    let theory = theory(notation);
    let goals = goals.lines().flat_map(|line| line.split(" § ")).filter(|goal| !goal.trim().is_empty());
    let decided = goals.map(|goal| {
        (goal.trim(), decide(&theory, &theory.read_goal(goal.trim(), FileId::Goal(0)).expect(goal).term))
    });
    let wrong: Vec<_> = decided.filter(|(_, decided)| *decided != outcome).collect();
    assert!(wrong.is_empty(), "expected {outcome:?}: {wrong:?}");
}

#[test]
fn each_recomputed_or_timed_entry_has_a_recomputation() {
    let theory = theory(Notation::Prolog);
    let promised = library::entries()
        .iter()
        .filter(|entry| matches!(entry.evidence, Evidence::Recomputed | Evidence::Timed));
    let missing: Vec<_> = promised
        .filter(|entry| {
            answer(&theory, entry, &vec![Term::Int(1); entry.arguments.len()]) == Err(Doubt::NotMine)
        })
        .map(|entry| entry.template)
        .collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn each_trivial_entry_is_examined() {
    let is_examined = |entry: &Entry| {
        let arguments = vec![Term::Int(1); entry.arguments.len()];
        only_writes(entry) || library_tests::may_hold(entry.name.name(), &arguments) != Err(Doubt::NotMine)
    };
    let trivial = library::entries().iter().filter(|entry| entry.evidence == Evidence::Trivial);
    let others: Vec<_> = trivial.filter(|entry| !is_examined(entry)).map(|entry| entry.template).collect();
    assert_eq!(others, ["!", "debug(+Topic)", "nodebug(+Topic)"]);
}

#[test]
fn a_goal_whose_outcome_depends_on_its_mode_is_not_logical() {
    let is_logical =
        |name, arity| Properties::of(library::public(Atom::new(name), arity).unwrap()).is_logical;
    for (name, arity) in
        [("=", 2), ("is", 2), ("<", 2), ("length", 2), ("#=", 2), ("label", 1), ("format", 2)]
    {
        assert!(is_logical(name, arity), "{name}");
    }
    let tests = [
        ("atom", 1),
        ("==", 2),
        ("sort", 2),
        ("copy_term", 2),
        ("memberchk", 2),
        ("fd_dom", 2),
        ("$mode", 2),
    ];
    let conversions = [("atom_chars", 2), ("atom_concat", 3), ("atomic_list_concat", 3), ("format", 3)];
    for (name, arity) in tests.into_iter().chain(conversions) {
        assert!(!is_logical(name, arity), "{name}");
    }
}

#[test]
fn a_large_result_is_not_made() {
    let theory = theory(Notation::Prolog);
    let shared = (0..100).fold(Term::NIL, |term, _| Term::compound("f", [term.clone(), term]));
    let goals =
        ["length(_, 100000000)", "functor(_, f, 100000000)", "numlist(1, 100000000, _)", "tab(100000000)"];
    let goals = goals.map(|goal| theory.read_goal(goal, FileId::Goal(0)).unwrap().term);
    for goal in goals.into_iter().chain([Term::compound("write", [shared])]) {
        let (name, arguments) = goal.callable().unwrap();
        let entry = library::public(name, arguments.len() as u32).unwrap();
        assert_eq!(solve(&theory, entry, arguments, 1).err(), Some(Doubt::Undecided), "{name}");
    }
}

#[test]
fn each_control_entry_is_a_control() {
    let theory = theory(Notation::Prolog);
    for entry in library::entries().iter().filter(|entry| entry.evidence == Evidence::Control) {
        let goal = Term::compound(entry.name, vec![Term::TRUE; entry.arguments.len()]);
        let is_plain = matches!(theory.view(&goal), Goal::Predicate { .. });
        assert!(!is_plain || entry.module == Atom::RULES, "{}", entry.template);
    }
}

#[test]
fn prolog_goals_that_hold() {
    expect(
        Notation::Prolog,
        Outcome::Holds,
        r#"true § 3 is 1 + 2 § 1 =:= 1.0 § 1 =\= 2 § 2 >= 2 § between(1, inf, 9) § succ(0, 1) § plus(1, 2, 3)
        length([_, a], 2) § f(X) = f(X) § f(_) \= g(_) § f(X, X) \= f(1, 2) § _ \== _ § var(_) § atom([])
        1.0 @< 1 § _ @< a § f(X, a) @< f(X, b) § compare(<, 1, a) § f(_, _) =@= f(_, _) § ?=(a, b)
        subsumes_term(f(_), f(a)) § copy_term(f(X, X), f(a, a)) § term_variables(f(X, Y, X), [X, Y])
        functor(f(_), f, 1) § functor(1, 1, 0) § arg(2, f(a, b), b) § f(a) =.. [f, a] § clause(p(2), q(2))
        sort([b, a, b], [a, b]) § msort([b, a, b], [a, b, b]) § keysort([b-1, a-2, b-0], [a-2, b-1, b-0])
        sort(1, @>, [f(1, a), f(2, b), f(1, c)], [f(2, b), f(1, a)]) § sort(0, @>=, [1, 2, 1], [2, 1, 1])
        atom_length('né', 2) § atom_chars(12, ['1', '2']) § atom_codes(a, [97]) § char_code(a, 97)
        number_codes(10, " 0xa") § atom_number('1.5', 1.5) § atom_concat(a, 1, a1) § atom_string(a, "a")
        atomic_list_concat([a, 1, "b"], -, 'a-1-b') § sub_atom(hello, 1, 3, 1, ell) § sub_atom(a, 1, 0, 0, '')
        split_string("a, b", ",", " ", ["a", "b"]) § upcase_atom(ab, 'AB') § char_type('7', digit(7))
        term_to_atom(f(a+1), 'f(a+1)') § format(atom('a  1'), "a~t~d~4|", [1]) § \+ (nl, fail)
        format(user_error, "x", []) § normalize_space(atom('a b'), " a  b")
        \+ 1 > 2 § \+ [] = [_|_] § \+ (2 > 1, 2 > 3) § \+ (1 > 2 ; fail) § \+ \+ true § dif(f(_), g(_))"#,
    );
}

#[test]
fn prolog_goals_that_fail() {
    expect(
        Notation::Prolog,
        Outcome::Fails,
        r#"fail § 3.0 is 1 + 2 § 1 = 1.0 § 0.0 = -0.0 § nan =:= nan § nan < 1 § between(1, 3, 4) § succ(1, 1)
        length([a], 2) § _ \= a § X \== X § var(a) § ground(f(_)) § is_list([a|_]) § 1 @< 1.0 § dif(a, a)
        f(X, X) =@= f(_, _) § subsumes_term(f(X), f(g(X))) § arg(0, f(a), a) § f(a) =.. [f] § a = "a"
        sort([b, a], [b, a]) § msort([a, a], [a]) § keysort([a-2, a-1], [a-1, a-2]) § atom_length(ab, 3)
        atom_number(' 1', 1) § atom_number('1', 1.0) § atom_concat(a, b, ba) § sub_atom(ab, 3, 0, 0, '')
        sub_atom(ab, 0, 1, 0, a) § split_string("a,b", ",", "", [a, b]) § char_type(a, upper) § \+ true"#,
    );
}

#[test]
fn prolog_goals_that_the_values_do_not_settle() {
    expect(
        Notation::Prolog,
        Outcome::Unknown,
        r#"_ = a § _ is 1 § 3 is random(9) § _ @< _ § sort([X, Y], [X, Y]) § X \= f(X) § dif(_, a) § length(_, 1)
        arg(1, f(_), a) § format(atom(b), "a", []) § format("~@", [true]) § '$mode'(a, bound) § \+ name(7, "007") § clause(q(2), true) § _ #> 1
        \+ q(2) § \+ ((true ; X = 1), X == 1) § \+ (!, fail ; true) § label([_])"#,
    );
    expect(
        Notation::Prolog,
        Outcome::Raises,
        r"a > 1 § 1 is 1 // 0 § \+ a > 1 § atom_length(f(x), 1) § a #= 1 § write(user_input, a)",
    );
}

#[test]
fn constraints_that_hold() {
    expect(
        Notation::Prolog,
        Outcome::Holds,
        r"7 * 7 #= 49 § -7 // 2 #= -3 § -7 div 2 #= -4 § -7 mod 2 #= 1 § 2 ^ 70 #> 2 ^ 69 § (-1) ^ (-3) #= -1
        msb(8) + lsb(12) + popcount(7) #= 8 § 3 in 1..2 \/ 3 § [1, 9] ins 1..sup § 5 in \ (1..4)
        #\ 1 // 0 #= 0 § (1 #< 2) #<==> 1 § 0 #==> 1 #> 2 § (1 in 2..3) #\/ 1 § 1 #\ 0
        all_distinct([1, 2]) § sum([1, 2], #=, 3) § sum([], #=, 0) § scalar_product([2, 3], [1, 1], #<, 6)
        element(2, [5, 6], 6) § tuples_in([[1, 2]], [[0, 0], [1, 2]]) § global_cardinality([1, 1], [1-2, 2-0])
        global_cardinality([2, 1], [1-1, 2-1], [cost(5, [[1, 2], [3, 4]])]) § circuit([2, 3, 1]) § circuit([1])
        chain([1, 2, 2], #=<) § lex_chain([[1, 2], [2, 0]]) § serialized([0, 2], [2, 1]) § zcompare(<, 1, 2)
        cumulative([task(0, 2, 2, 1, _), task(2, 1, 3, 1, _)]) § disjoint2([r(0, 1, 0, 1), r(0, 1, 1, 1)])
        automaton([0, 1], [source(a), sink(b)], [arc(a, 0, a), arc(a, 1, a), arc(a, 1, b)])
        labeling([min(_)], [1]) § fd_dom(3, 3..3)",
    );
}

#[test]
fn constraints_that_fail() {
    expect(
        Notation::Prolog,
        Outcome::Fails,
        r"8 * 8 #= 49 § 1 // 0 #= 1 // 0 § 1 // 0 #\= 0 § 2 ^ (-1) #= 0 § 4 in 1..3 § [1, 0] ins 1..sup
        (1 #< 2) #<==> 0 § 2 #\/ 1 § #\ 2 § 1 #==> 0 § all_different([1, 2, 1]) § sum([1, 2], #>, 3)
        scalar_product([2], [1], #=, 1) § element(0, [5], 5) § tuples_in([[1, 2]], [[2, 1]])
        global_cardinality([1, 3], [1-1]) § global_cardinality([1], [1-1], [cost(2, [[1]])])
        circuit([2, 1, 4, 3]) § circuit([2, 3, 2]) § circuit([1, 2]) § circuit([0]) § chain([2, 1], #<)
        lex_chain([[1, 2], [1, 1]]) § serialized([0, 1], [2, 1]) § zcompare(=, 1, 2) § fd_var(1)
        cumulative([task(0, 2, 2, 1, a), task(1, 1, 2, 1, b)]) § cumulative([task(0, 2, 3, 1, a)])
        disjoint2([r(0, 2, 0, 2), r(1, 1, 1, 1)]) § automaton([0], [source(a), sink(b)], [arc(a, 0, a)])",
    );
}

#[test]
fn constraints_on_integers_that_the_engine_does_not_accept() {
    expect(
        Notation::Prolog,
        Outcome::Fails,
        "cumulative([], [limit(-1)]) § labeling([min(1 // 0)], []) § scalar_product([1], [], #=, 0)
        global_cardinality([1], [1-1], [cost(2, [[2, 3]])]) § serialized([1], [])",
    );
    expect(
        Notation::Prolog,
        Outcome::Raises,
        r"chain([1, 2], #\=) § chain([1, 2], fd_lt) § labeling([fast], [1]) § labeling([up, down], [1])
        1 in inf..inf § 1 in 1..inf § [] ins a § 3 #= #(1 + 2) § global_cardinality([], [], [fast])
        global_cardinality([], [1152921504606846976-0]) § cumulative([], [limit(1152921504606846976)])
        automaton([], [source(a), sink(a), b], []) § automaton([], [source(a), sink(a)], [arc(a, 0, a, [], b)])",
    );
}

#[test]
fn primitives_of_the_rule_language() {
    let holding =
        "is(2.0, div(4, 2)) § is(-3, floordiv(-7, 3)) § eq(1, 1.0) § ne(5, add(1, 1)) § not_unify(X, f(X))
        identical(X, X) § compare('<', 1, 'a') § univ(f(1), ['f', 1]) § is_int(1) § is_var(X) § is_ground([1])
        atom_concat('a', 'b', 'ab') § atom_codes('a', [97]) § fd_in([1, 2], 1, 'sup') § fd_eq(add(1, 1), 2)";
    expect(Notation::Rules, Outcome::Holds, holding);
    expect(
        Notation::Rules,
        Outcome::Fails,
        "is(2, div(4, 2)) § unify(X, f(X)) § unify(1, 1.0) § is_float(1) § 'false'",
    );
    expect(Notation::Rules, Outcome::Raises, "atom_length(12, 2) § lt('a', 1) § is(1, random(2))");
}
