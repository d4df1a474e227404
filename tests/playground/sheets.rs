//! Answers and data as tables.

use hornbook::playground::{Arrangement, CellKind, SheetPage, Sort};

use crate::{prolog, run};

const STAFF: &str = "
staff(bo, 9). staff('Al', 10.5). staff(\"cy\", 100). staff('Zoë', 9).
";

fn arranged(filter: &str, sort: Option<(usize, bool)>) -> Arrangement {
    Arrangement {
        filter: filter.to_owned(),
        sort: sort.map(|(column, descending)| Sort { column, descending }),
    }
}

fn numbers(page: SheetPage) -> Vec<usize> {
    page.rows.iter().map(|row| row.number).collect()
}

#[test]
fn texts_sort_in_any_letter_case_and_numbers_by_value_keeping_the_order_of_ties() {
    let mut run = run(&prolog(STAFF), "staff(Name, Pay)", usize::MAX);
    let mut sorted = |sort| numbers(run.table(&arranged("", sort), 0, 10));
    assert_eq!(sorted(Some((0, false))), [2, 1, 3, 4]);
    assert_eq!(sorted(Some((1, false))), [1, 4, 2, 3]);
    assert_eq!(sorted(Some((1, true))), [3, 2, 1, 4]);
    assert_eq!(sorted(Some((7, true))), [1, 2, 3, 4]);
    assert_eq!(sorted(None), [1, 2, 3, 4]);
}

#[test]
fn a_filter_wants_each_word_and_the_download_is_what_shows() {
    let mut run = run(&prolog(STAFF), "staff(Name, Pay)", usize::MAX);
    assert_eq!(numbers(run.table(&arranged(" ZOË 9", None), 0, 10)), [4]);
    let nines = arranged("9", Some((0, true)));
    assert_eq!([0, 1, 3].map(|answer| run.row_of(&nines, answer)), [Some(1), None, Some(0)]);
    assert_eq!(run.csv(&nines).unwrap(), "Name,Pay\nZoë,9\nbo,9\n");
}

#[test]
fn answers_found_later_take_their_place() {
    let mut run = run(&prolog(STAFF), "staff(Name, Pay)", 2);
    let by_pay = arranged("", Some((1, true)));
    assert_eq!(numbers(run.table(&by_pay, 0, 10)), [2, 1]);
    while !run.advance(usize::MAX) {}
    assert_eq!(numbers(run.table(&by_pay, 0, 10)), [3, 2, 1, 4]);
}

#[test]
fn a_second_query_and_pending_constraints_have_columns() {
    let program = ":- use_module(library(clpfd)). p(a). ?- p(X). ?- [Y, Z] ins 1..2, Y #\\= Z.";
    let page = run(&prolog(program), "", usize::MAX).table(&Arrangement::default(), 0, 10);
    assert_eq!(page.columns, ["answer", "X", "Y", "Z", "pending"]);
    let texts = |row: usize| page.rows[row].cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>();
    assert_eq!(texts(0), ["p(a)", "a", "", "", ""]);
    assert_eq!(texts(1)[1..4], ["", "_A", "_B"]);
    assert!(texts(1)[4].contains("_A#\\=_B"), "{:?}", texts(1));
    assert_eq!(page.rows[0].cells[1].kind, CellKind::Text);
}

#[test]
fn a_download_has_whole_cells_or_is_refused() {
    let long = run(&prolog(""), "numlist(1, 5000, L)", 1).csv(&Arrangement::default()).unwrap();
    assert!(long.ends_with("4999, 5000]\"\n"));
    let wide = "format(atom(_A), '~`xt~*|', [1000000]), length(L, 200), maplist(=(_A), L)";
    let refusal = run(&prolog(""), wide, 1).csv(&Arrangement::default()).unwrap_err();
    assert_eq!(refusal, "The table is too large to download: the limit is 128 MB.");
}
