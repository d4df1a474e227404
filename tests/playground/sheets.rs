//! Answers and data as tables.

use hornbook::playground::{Arrangement, CellKind, DataSheet, OpenedFile, SheetPage, Sort, Workspace};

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

fn with_table(program: &str, name: &str, text: &str) -> DataSheet {
    let files = vec![OpenedFile { name: name.to_owned(), text: text.to_owned() }];
    DataSheet::new(&Workspace { files, ..prolog(program) }, name).unwrap()
}

#[test]
fn a_data_file_shows_as_the_program_reads_it_even_when_a_cell_stops_the_load() {
    let program = ":- facts_from('c.csv', [name(claim), date_order(dmy), columns([kind=[meal]])]).";
    let text = "Claims\r\n\r\nKind;Paid on;Amount\r\nmeal;01/02/2026;16,10\r\nMeal;03/02/2026;5,25\r\n";
    let mut sheet = with_table(program, "c.csv", text);
    assert_eq!(sheet.summary.goal.as_deref(), Some("claim(Kind, PaidOn, Amount)"));
    let faulty: Vec<_> = sheet.summary.problems.iter().map(|it| it.place.as_ref().unwrap().line).collect();
    assert_eq!(faulty, [5]);
    let page = sheet.page(&Arrangement::default(), 0, 10);
    let first: Vec<_> = page.rows[0].cells.iter().map(|cell| cell.text.as_str()).collect();
    assert_eq!((page.rows[0].number, first), (4, vec!["meal", "2026-02-01", "16.10"]));
    assert_eq!(sheet.row_of(&arranged("", Some((2, false))), 4), Some(1));
}

#[test]
fn a_table_that_is_not_read_offers_a_statement_in_which_its_name_stays_text() {
    let summary = with_table("", "it's'), halt.tsv", "a\tb\n1\t2\n").summary;
    assert_eq!((summary.is_read, summary.rows), (false, 1));
    assert!(with_table(&summary.statement, "it's'), halt.tsv", "a\tb\n1\t2\n").summary.is_read);
}

#[test]
fn sums_of_money_keep_their_two_places() {
    let files = vec![OpenedFile { name: "c.csv".to_owned(), text: "amount\n16.10\n3.90\n".to_owned() }];
    let workspace = Workspace { files, ..prolog(":- facts_from('c.csv').") };
    let page =
        run(&workspace, "c(_A), T is _A + 39r10, N = 1", usize::MAX).table(&Arrangement::default(), 0, 9);
    let texts: Vec<_> = page.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.text.as_str()).collect();
    assert_eq!(texts, ["20.00", "1", "7.80", "1"]);
}
