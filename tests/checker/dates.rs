//! A decision by dates takes nothing on trust.

use crate::support::prolog;

const LOANS: &str = "
    lent(atlas, '2024-02-01'). lent(novel, '2024-02-20').
    due(Book, Stamp) :- lent(Book, Text), parse_time(Text, iso_8601, Start), Stamp is Start + 28 * 86400.
    overdue(Book, Today) :- due(Book, Due), date_time_stamp(Today, Now), Now > Due.
    reminder(Book, Weekday, Text) :-
        due(Book, Due), stamp_date_time(Due, DateTime, 'UTC'), date_time_value(date, DateTime, Date),
        day_of_the_week(Date, Weekday), format_time(atom(Text), '%d %b', Date).
";

#[test]
fn dates_are_recomputed() {
    for goal in [
        "overdue(B, date(2024, 3, 1))",
        "reminder(B, W, T)",
        "date_time_stamp(date(1, 1, 1, 0, 0, 0, O, Z, D), S)",
    ] {
        prolog(LOANS).asked(goal).proves("");
        prolog(LOANS).asked(goal).complete().proves("");
    }
}

#[test]
fn a_wrong_date_is_rejected() {
    let subject = prolog(LOANS).asked("reminder(atlas, W, T)");
    let document = subject.prove();
    for (right, wrong) in
        [("29 Feb", "01 Mar"), ("2024, 2, 29", "2024, 3, 0"), ("1706745600.0", "1706745600")]
    {
        assert!(document.contains(right), "{document}");
        assert!(!subject.check(&document.replace(right, wrong)).is_valid(), "{wrong}");
    }
}
