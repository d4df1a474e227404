//! Constraints, tables and side effects under random cuts, conditions and collections. Their answers depend on the
//! solver's strength and on free orders, so there is no oracle, but an honest proof never fails.

use super::control_programs::program;
use super::{Tally, honest, scaled};
use crate::support::prolog;

const LIBRARY: &str = ":- use_module(library(clpfd)).
:- table path/2.
edge(3, 1). edge(1, 2). edge(2, 1).
path(X, Y) :- path(X, Z), path(Z, Y).
path(X, Y) :- edge(X, Y).
small(Xs) :- maplist(plain, Xs), Xs ins 1..3.
plain(X) :- \\+ compound(X), X \\== [].
:- dynamic seen/1.
seen(2).
";

const CONSTRAINTS: [&str; 14] = [
    "small([A, B]), A #< B",
    "small([A, B]), A #\\= B",
    "small([A, C]), A * C #= 3",
    "small([B, C]), B + C #= 4",
    "small([A, B, C]), all_distinct([A, B, C])",
    "small([A, B, C]), all_different([A, B, C])",
    "small([A, B]), (A #> 1 #<==> B #= 1)",
    "small([A, C]), element(A, [2, 3, 2], C)",
    "N~ = &, small([N~]), N~ #> 1",
    "N~ = &, small([N~]), indomain(N~)",
    "small([A, B, C]), label([A, B, C])",
    "small([A, B]), A #>= B, labeling([ff, down], [A, B])",
    "small([A, B, C]), labeling([min(A - C)], [A, B, C])",
    "small([A, B]), labeling([auto, max(A + B)], [A, B])",
];

const TABLES: [&str; 4] = ["path($, $)", "path(&, &)", "path(3, &)", "path(&, _)"];

const EFFECTS: [&str; 8] = [
    "seen($)",
    "assertz(seen($))",
    "retract(seen($))",
    "freeze(&, $ \\== 2)",
    "catch(atom_length(&, &), _, $ = $)",
    "write($)",
    "T~ = f($), setarg(1, T~, 3), & = T~",
    "atom_concat(1, '', T~), atom_number(T~, N~), & = N~",
];

fn no_honest_proof_fails(goals: &[&str], programs: u64, floors: &[(&str, u64)]) {
    let mut tally = Tally::default();
    for seed in 0..scaled(programs) {
        let subject = prolog(&(program(seed, goals) + LIBRARY)).asked("p2(X, Y)").within(1_000_000);
        let most_answers = if seed % 4 == 0 { 2 } else { 40 };
        match subject.complete().try_prove(Some(most_answers)) {
            Ok(document) => tally.add_report(&honest(&subject, &document)),
            Err(_) => tally.add("raises"),
        }
    }
    tally.expect_at_least(floors);
}

#[test]
fn with_constraints() {
    no_honest_proof_fails(&CONSTRAINTS, 400, &[("settled", 215)]);
}

#[test]
fn with_tables() {
    no_honest_proof_fails(&TABLES, 300, &[("settled", 215)]);
}

#[test]
fn with_side_effects() {
    no_honest_proof_fails(&EFFECTS, 200, &[("settled", 45)]);
}
