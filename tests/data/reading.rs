//! What a file gives, and what is refused in it.

use hornbook::{Program, Source};

use crate::{answers, assert_says, described, load, refusal, values};

const CLEAN: [&str; 2] = ["t('Zoë', 1248.2, date(2026, 1, 15))", "t('Lee, Ann', -35.7, date(2026, 2, 3))"];

fn directive(name: &str, options: &str) -> String {
    format!(":- facts_from('{name}', [{options}]).")
}

#[test]
fn a_file_as_people_save_it_gives_the_facts_of_a_clean_one() {
    let files = [
        ("t.csv", "name,amount,day\nZoë,1248.20,2026-01-15\n\"Lee, Ann\",-35.70,2026-02-03\n"),
        (
            "t.csv",
            "\u{feff}Claims;;\r\n;;\r\nName ;AMOUNT;Day;\r\nZoë;1.248,20;15.01.2026;\r\n\r\nLee, Ann;-35,70;03.02.2026;\r\n;;;\r\n",
        ),
        (
            "t.csv",
            "sep=|\nname|amount|day\nZoe\u{308}|1\u{a0}248,20 €|15/01/2026\nLee,\u{a0}Ann|\u{2212}35,70 €|03/02/2026",
        ),
        (
            "t.CSV",
            "name, amount, day\r Zoë , \"$1,248.20\" , 1/15/2026\r  \r\"Lee, Ann\", ($35.70), 2/3/2026\r",
        ),
        (
            "t.csv",
            "Exported,2026-03-01\nBy,Ann\n\nname,amount,day\nZoë,1.2482e3,15 Jan 2026\n\"Lee, Ann\",35.70-,\"Feb 3, 2026\"\n",
        ),
        ("t.tsv", "name\tamount\tday\nZoë\t1'248.20\t2026/01/15\nLee, Ann\t-35.7\t2026-02-03 00:00:00\n"),
        (
            "t.json",
            r#"[{"name": "Zo\u00eb", "amount": 1248.20, "day": "2026-01-15"}, {"day": "2026-02-03", "amount": -3.57e1, "Name": "Lee, Ann"}]"#,
        ),
        (
            "t.json",
            r#"{"count": 2, "rows": [{"name": "Zoë", "amount": 1248.2, "day": "2026-01-15"}, {"name": "Lee, Ann", "amount": -35.7, "day": "2026-02-03"}]}"#,
        ),
        (
            "t.jsonl",
            "{\"name\": \"Zoë\", \"amount\": 1248.2, \"day\": \"2026-01-15\"}\n{\"name\": \"Lee, Ann\", \"amount\": -35.7, \"day\": \"2026-02-03\"}\n",
        ),
    ];
    for file in files {
        let program = load(&directive(file.0, ""), &[file]);
        assert_eq!(answers(&program, "t(name=N, amount=A, day=D)"), CLEAN, "{file:?}");
        assert_eq!(program.warnings(), []);
    }
}

#[test]
fn a_windows_encoding_is_read() {
    let files = vec![Source::decode("t.csv", b"name;amount\r\nZo\xeb M\xfcller;12,50 \x80\r\n").unwrap()];
    let program =
        Program::from_sources(vec![Source::new("a.pl", directive("t.csv", ""))], None, &files).unwrap();
    assert_eq!(answers(&program, "t(N, A)"), ["t('Zoë Müller', 12.5)"]);
}

#[test]
fn each_column_has_one_type() {
    let cases = [
        ("k,x\na,007\nb,123\n", "", "'007' '123'"),
        ("k,x\na,12\nb,n/a\nc,none\n", "", "'12' 'n/a' none"),
        ("k,x\na,one\nb,\n", "", "one ''"),
        ("k,x\na,1.125\nb,12345678901234567890.1\n", "", "1.125 12345678901234567890.1"),
        ("k,x\na,\"1,234\"\nb,2.50\n", "", "1234 2.5"),
        ("k,x\na,\"1,234\"\n", "decimal_mark('.')", "1234"),
        ("k;x\na;1,234\n", "decimal_mark(',')", "1.234"),
        ("k,x\na,007\n", "columns([x=integer])", "7"),
        ("k,x\na,12\n", "columns([x=text])", "'12'"),
        ("k,x\na,\nb,2\n", "columns([x=optional(decimal)])", "'' 2"),
        ("k,x\na,YES\nb,false\n", "columns([x=boolean])", "true false"),
        ("k,x\na,1\nb,none\n", "columns([x=[1, none]])", "1 none"),
        ("k,x\na,01/02/2026\n", "date_order(dmy)", "date(2026, 2, 1)"),
        ("k,x\na,01/02/26\n", "date_order(mdy)", "date(2026, 1, 2)"),
        ("k,x\na,01.02.2026\nb,01.13.2026\n", "date_order(mdy)", "date(2026, 1, 2) date(2026, 1, 13)"),
        ("k,x\na,01.02.2026\nb,02/13/2026\n", "", "date(2026, 2, 1) date(2026, 2, 13)"),
        ("k,x\na,12E45\nb,1234\n", "", "'12E45' '1234'"),
        ("k,x\na,1\nTotal Energies,1\nb,2\n", "", "1 1 2"),
        ("k,x\na,1\nb,2\nSubtotal,3\nc,4\n", "footer(0)", "1 2 3 4"),
        ("Report,Q1\n\nk,x,y\na,b,c\n", "", "b"),
        ("# From: here, there\n# By: me\nk,x,y\na,b,c\n", "", "b"),
        ("k,,,x\na,b,c,d\ne,f,g,h\n", "header(1)", "d h"),
        ("k,x\na,1.2.10\n", "", "'1.2.10'"),
        ("k,x\na,1\nb,2\nTotal,3\n", "footer(1)", "1 2"),
        ("k,x\na,1\ntotal,5\n", "", "1 5"),
        ("made,by\nk,x\na,b\n", "header(2)", "b"),
        (",x\n0,a\n1,b\n", "", "a b"),
        ("k,x\na,\"two\r\nlines, \"\"quoted\"\"\"\nb,5\" disk\n", "", "'two\\nlines, \"quoted\"' '5\" disk'"),
        ("k,x\n", "", ""),
        ("Claims;\nk;x\n", "", ""),
        ("Exported,2026-01-01\n\nk,x\na,b\n", "", "b"),
        ("x\n\na\nb\n", "", "a b"),
        ("k,x\na,192.168.100.200\nb,12-34-56\n", "", "'192.168.100.200' '12-34-56'"),
    ];
    for (text, options, expected) in cases {
        let program = load(&directive("t.csv", options), &[("t.csv", text)]);
        assert_eq!(values(&program, "t(x=X)").join(" "), expected, "{text}");
    }
}

#[test]
fn what_is_ambiguous_ragged_or_mistyped_is_located() {
    let cases = [
        ("k,x\na,1\nb,2,3\n", "", "t.csv:3:1*3 cells, but the header in line 1 has 2"),
        ("k,x\na,b,c\nd,e,f\n", "", "t.csv:2:1*3 cells"),
        ("k,x\na,1\nb\n", "", "t.csv:3:1*1 cell,"),
        ("k,x\ra,1\rb\r", "", "t.csv:3:1"),
        ("k,x\na,\"b\nc,d\n", "", "t.csv:2:3*quote is not closed"),
        ("k,x\n\"a\nb\",1\nc,\n", "", "t.csv:4:3*blank*columns([x=optional(decimal)])"),
        ("k,x\na,12.50\nb,\"12,50\"\nc,1.5\n", "", "t.csv:3:3*decimal mark there is a point"),
        ("k,x\na,12.50\nb,n/a\n", "", "t.csv:3:3*not a number*columns([x=text])"),
        ("k,x\na,\"1,234\"\n", "", "t.csv:2:3*ambiguous*decimal_mark('.')"),
        ("k,x\n\"2,5\",1.234\n", "", "t.csv:2:7*ambiguous"),
        ("name,\nAnn,red\nBob,blue\n", "", "t.csv:1:1*may be this line, or line 2*header(1)"),
        (",team\nAnn,red\nBob,blue\n", "", "t.csv:1:1*may be this line, or line 2*header(1)"),
        ("Staff list\n\nname\nAnn\n", "", "t.csv:1:1*may be a title*header(3)"),
        ("k;x\na;1.234\n", "", "t.csv:2:3*ambiguous"),
        ("k,x\na,$5\nb,€5\n", "", "t.csv:3:3*is in €"),
        ("k,x\na,01/02/2026\n", "", "t.csv:2:3*ambiguous date*date_order('dmy')"),
        ("k,x\na,13/02/2026\nb,02/13/2026\n", "", "t.csv:2:3*some with the month"),
        ("k,x\na,2026-02-30\n", "", "t.csv:2:3*not a date that exists"),
        ("k,x\na,46037\n", "columns([x=date])", "t.csv:2:3*not a date"),
        ("k,x\na,1.5\n", "columns([x=integer])", "t.csv:2:3*not a whole number"),
        ("k,x\na,1e999999999\n", "columns([x=decimal])", "t.csv:2:3*not a number"),
        ("k,x\na,Meal\n", "columns([x=[meal, hotel]])", "t.csv:2:3*allowed values*did you mean `meal`?"),
        ("k,x\na,1\nb,2\nTotal,3\n", "", "t.csv:4:1*totals*footer(1)"),
        ("k,x\na,b\nk,x\n", "", "t.csv:3:1*repeats the header"),
        ("k,x\na,b\nK,X\n", "", "t.csv:3:1*repeats the header"),
        ("k,x\na,1\nb,2\n,3\n", "", "t.csv:4:2*totals*footer(1)"),
        ("k,x\na,1\nb,2\nTotal amount,3\n", "", "t.csv:4:1*totals"),
        ("k,x\na,1\nb,2\nSubtotal,3\nc,4\nTotal,7\n", "footer(1)", "t.csv:4:1*totals*remove it"),
        ("k,,,x\na,b,c,d\ne,f,g,h\n", "", "t.csv:1:1*or line 2*header(1)*header(2)"),
        ("id,kind,,\nc1,meal,,\nc2,taxi,x,y\nc3,meal,,\n", "", "t.csv:1:1*or line 3"),
        ("id,kind\nc1,meal\n\nname,team,city\nann,a,x\n", "", "t.csv:1:1*or line 4"),
        ("#id,name\nu1,ann\n\nu2,bob\nu3,eve\n", "", "t.csv:1:1*or line 4"),
        ("Name:,Team:\nann,a\n\nbob,b\neve,c\n", "", "t.csv:1:1*or line 4"),
        ("name,\nann,\nbob,late\neve,\n", "", "t.csv:1:1*or line 3"),
        ("k,x\na,01.02.2026\nb,01.13.2026\n", "", "t.csv:3:3*ambiguous date*date_order('mdy')"),
        ("Ann,40\nTim,12\n", "", "t.csv:1:5*should name the columns"),
        ("Unit price,unit_price\n", "", "t.csv:1:12*both named"),
        ("\n", "", "t.csv:1:1*empty"),
        ("k,amount\n", "columns([amuont=text])", "test.pl:1*no column `amuont`*did you mean `amount`?"),
        ("k,x\n", "columns([x=decimel])", "did you mean `decimal`?"),
        ("k,x\n", "colums([])", "did you mean `columns`?"),
    ];
    for (text, options, expected) in cases {
        assert_says(&refusal(&directive("t.csv", options), &[("t.csv", text)]), expected);
    }
}

#[test]
fn json_has_a_meaning_or_an_error_for_every_value() {
    let deep = format!("[{{\"x\": {}{}}}]", "[".repeat(100_000), "]".repeat(100_000));
    let refused = [
        ("[{\"x\": 1,\n \"x\": 2}]", "t.json:2:2*key `x` twice"),
        ("[{\"k\": 1, \"x\": \"a\"},\n{\"k\": 2}]", "t.json:2:1*`x` is missing*optional('text')"),
        ("[{\"x\": 1},\n{\"x\": null}]", "t.json:2:7*blank"),
        ("[{\"x\": 1},\n{\"x\": \"2\"}]", "t.json:2:7*not a number"),
        ("[{\"x\": 1},\n7]", "t.json:2:1*not a record"),
        ("[{\"x\": 1},\n]", "t.json:2:1*not JSON"),
        ("[]", "no record names the columns"),
        (&deep, "t.json:1:8*a list or an object*'skip'"),
    ];
    for (text, expected) in refused {
        assert_says(&refusal("facts_from('t.json')", &[("t.json", text)]), expected);
    }
    let text = r#"[{"id": "12", "n": 0.1000000000000000000001, "ok": true, "note": null, "tags": [1]}]"#;
    let program = load(
        "facts_from('t.json', columns={\n  'tags': 'skip',\n  'to': optional('date'),\n})",
        &[("t.json", text)],
    );
    assert_eq!(answers(&program, "t(id=_)"), ["t('12', 0.1000000000000000000001, 'true', '', '')"]);
    let empty = load("facts_from('t.json', columns={'a': 'text'})\nquery(t(A))", &[("t.json", "[]")]);
    assert_eq!(empty.warnings(), []);
}

#[test]
fn many_bad_cells_are_listed_by_line_and_then_counted() {
    let text = format!("a,b\n{}", "x,y\n".repeat(100));
    let messages = refusal("facts_from('t.csv', columns={'a': 'date', 'b': 'decimal'})", &[("t.csv", &text)]);
    assert_eq!(messages.len(), 51);
    assert_says(&messages[49..], "t.csv:26:3");
    assert_says(&messages[50..], "and 150 more errors");
}

#[test]
fn a_table_past_the_limit_is_refused() {
    let header = |count| (0..count).map(|place| format!("c{place}")).collect::<Vec<_>>().join(",");
    assert_says(&refusal("facts_from('t.csv')", &[("t.csv", &header(1001))]), "size limit*1,000 columns");
    let widest = format!("{}\n{}", header(1000), ["1"; 1000].join(","));
    assert_eq!(values(&load("facts_from('t.csv')", &[("t.csv", &widest)]), "t(c999=X)"), ["1"]);
}

#[test]
fn a_column_that_is_text_by_accident_is_warned_of() {
    let cases = [
        ("x\nmeal\nMeal\n", "t.csv:3:1: warning*both `meal` and `Meal`"),
        ("x\nO\u{2019}Neil\n", "t.csv:2:1: warning*not `O'Neil`"),
        ("x\n1.23457E+15\n", "t.csv:2:1: warning*has rounded"),
        ("x\n5 kg\n7 kg\n", "t.csv:2:1: warning*unit `kg`"),
        ("x\nn/a\nnone\n12.50\n", "t.csv:4:1: warning*looks like a number"),
    ];
    for (text, expected) in cases {
        assert_says(&described(&load("facts_from('t.csv')", &[("t.csv", text)]).warnings()), expected);
        assert_eq!(load("facts_from('t.csv', columns={'x': 'text'})", &[("t.csv", text)]).warnings(), []);
    }
}

#[test]
fn dates_that_were_saved_as_numbers_are_warned_of() {
    let program = load("facts_from('t.csv')", &[("t.csv", "salary,due\n46037,46037\n")]);
    assert_says(&described(&program.warnings()), "t.csv:2:7: warning*spreadsheet's dates");
}

#[test]
fn the_predicate_is_named_by_the_file_or_by_an_option() {
    let files = [("Staff List 2026.csv", "a,b\nx,1\n"), ("2027.csv", "B,A\n2,y\n"), ("is.csv", "a,c\nx,1\n")];
    assert_eq!(values(&load("facts_from('Staff List 2026.csv')", &files), "staff_list_2026(X, _)"), ["'x'"]);
    let first = "facts_from('Staff List 2026.csv', name='s')\n";
    let both = load(&format!("{first}facts_from('2027.csv', name='s')"), &files);
    assert_eq!(answers(&both, "s(A, B)"), ["s('x', 1)", "s('y', 2)"]);
    assert_says(&refusal("facts_from('2027.csv')", &files), "cannot be the name*name='rows'");
    assert_says(&refusal("facts_from('is.csv')", &files), "built in");
    assert_says(&refusal(":- facts_from('is.csv').", &files), "built in");
    assert_says(&refusal(":- facts_from('no.csv').", &files), "cannot read `no.csv`");
    assert_says(&refusal(&first.repeat(2), &files), "would count twice");
    assert_says(
        &refusal(&format!("{first}facts_from('is.csv', name='s')"), &files),
        "only one has the column `b`",
    );
}
