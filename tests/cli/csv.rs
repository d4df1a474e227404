//! `--csv`.

use crate::folder::Folder;

fn csv(name: &str, program: &str, arguments: &str) -> (String, i32) {
    let folder = Folder::new(&format!("csv-{}", name.replace('.', "-")));
    folder.write(name, program).shell(&format!("hornbook {name} --csv {arguments}"))
}

#[test]
fn each_variable_is_a_column_and_texts_lose_their_quotes() {
    let program = r#"
        row('O''Neil', "say \"no\"", date(2026, 3, 9), -4, [a, 'B']).
        row('Ops, north', 'two\nlines', '', 2.5, _).
    "#;
    let table = "N,T,D,A,L\nO'Neil,\"say \"\"no\"\"\",2026-03-09,-4,\"[a, 'B']\"\n\"Ops, north\",\"two\nlines\",,2.5,_A\n";
    assert_eq!(csv("rows.pl", program, "-g 'row(N, T, D, A, L), _Hidden = 1'"), (table.into(), 0));
}

#[test]
fn nothing_but_a_number_begins_as_a_formula_does() {
    let program = r"t('=1+1'). t('+44 20'). t('-4'). t('@SUM(A1)'). t(' \t=1'). t('＝1'). t(-a). t('a;=1'). t(-4). t('').";
    let table = "T\n'=1+1\n'+44 20\n'-4\n'@SUM(A1)\n\"' \t=1\"\n'＝1\n'-a\n\"a;=1\"\n-4\n\"\"\n";
    assert_eq!(csv("formulas.pl", program, "-g 't(T)'"), (table.into(), 0));
}

#[test]
fn a_row_says_what_holds_where_its_variables_would_not() {
    let program = "p(1). q(a, 2). ?- p(N). ?- q(K, N).";
    assert_eq!(csv("two.pl", program, "").0, "answer,N,K\np(1),1,\n\"q(a, 2)\",2,a\n");
    assert_eq!(csv("ground.pl", program, "-g 'p(1)'").0, "answer\np(1)\n");
    assert_eq!(csv("derived.py", "fact(p(1))\nimplies(p(X), q(X))\n", "").0, "answer\nq(1)\n");
}

#[test]
fn no_answer_is_a_header_alone_and_the_programs_output_stays_out() {
    assert_eq!(csv("none.pl", "p(_) :- write(hello), fail.", "-g 'p(X)'"), ("X\n".into(), 0));
}

#[test]
fn a_contradiction_gives_no_table() {
    let program = "fact(p(1))\nimplies(p(X), q(X))\ncontradiction(q(1))\nquery(q(X))\n";
    assert_eq!(csv("contradiction.py", program, ""), (String::new(), 65));
}

#[test]
fn pending_constraints_are_never_dropped() {
    let program = ":- use_module(library(clpfd)).";
    assert_eq!(csv("pending.pl", program, "-g 'X in 1..3 ; X = 7'").0, "X,pending\n_A,_A in 1..3\n7,\n");
    assert_eq!(csv("late.pl", program, "-g 'X = 7 ; X in 1..3'"), ("X\n7\n".into(), 1));
}

#[test]
fn a_rational_is_a_number_that_a_spreadsheet_reads() {
    let table = "X\n16.1\n-0.6666666666666666\n";
    assert_eq!(csv("rationals.pl", "", "-g 'member(X, [161r10, -2r3])'"), (table.into(), 0));
}
