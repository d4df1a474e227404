//! A host's rows and functions, beside a table.

use hornbook::{Changes, Data, Error, Given, Limits, Program, Source};

use crate::{answers, load};

const CLAIMS: &str = "id,kind,amount,day\nc1,meal,16.10,2026-01-31\n";

#[test]
fn given_values_meet_cells() {
    let texts = [
        (
            "a.pl",
            ":- facts_from('claim.csv').\npaid(C) :- payment(A, D), claim(C, _, A, D).\nfull(C) :- most(A), claim(C, _, A, _).",
        ),
        (
            "a.py",
            "facts_from('claim.csv')\nimplied_by(paid(C), [payment(A, D), claim(C, _, A, D)])\nimplied_by(full(C), [most(A), claim(C, _, A, _)])",
        ),
    ];
    for (name, text) in texts {
        let given = Given::new()
            .facts("payment", 2, [[Data::from(16.1), Data::from("2026-01-31")]])
            .function("most", 1, |_| Ok(Some(16.1.into())));
        let (sources, files) = (vec![Source::new(name, text)], vec![Source::new("claim.csv", CLAIMS)]);
        let program = Program::from_sources_with(sources, None, &files, Limits::default(), given).unwrap();
        assert_eq!((answers(&program, "paid(C)").len(), program.count("full(C)")), (1, Ok(1)), "{name}");
    }
}

#[test]
fn an_added_row_has_the_declared_types() {
    let text =
        "facts_from('claim.csv', columns={'kind': ['meal', 'hotel'], 'amount': 'decimal', 'day': 'date'})";
    let program = load(text, &[("claim.csv", CLAIMS)]);
    let with = |kind: &str, amount: Data, day: &str| {
        let changes = Changes::new().add("claim", 4, [[2.into(), kind.into(), amount, day.into()]]);
        program.with(changes).map(|next| next.count("claim(_, _, _, _)").unwrap())
    };
    assert_eq!(with("hotel", 48.2.into(), "2026-02-01"), Ok(2));
    let message =
        "row 1 of claim/4 (index 0) has 'Meal' in the column `kind`, which is declared as one of a list";
    assert_eq!(with("Meal", 1.into(), "2026-02-01"), Err(Error::Argument(message.into())));
    for (amount, day) in [("48.20".into(), "2026-02-01"), ("".into(), "2026-02-01"), (1.into(), "2026-02-30")]
    {
        assert!(matches!(with("meal", amount, day), Err(Error::Argument(_))));
    }
}
