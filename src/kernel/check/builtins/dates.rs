//! The date predicates. Like the number functions, they are the engine's too.

use super::call::{Call, Row, Solution, Solutions};
use super::{Answer, Doubt};
use crate::calendar::{self, Checked, Equations};

pub const ROWS: &[Row] = &[
    ("stamp_date_time", 3, |call| solved(calendar::stamp_date_time(call.arguments))),
    ("date_time_stamp", 2, |call| solved(calendar::date_time_stamp(call.arguments))),
    ("day_of_the_week", 2, |call| solved(calendar::day_of_the_week(call.arguments))),
    ("day_of_the_year", 2, |call| solved(calendar::day_of_the_year(call.arguments))),
    ("parse_time", 2, parse_time),
    ("parse_time", 3, parse_time),
    ("$time_text", 3, |call| solved(calendar::time_text(call.arguments))),
];

fn parse_time(call: &Call) -> Answer<Solutions> {
    solved(calendar::parse_time(call.arguments))
}

fn solved(equations: Checked<Equations>) -> Answer<Solutions> {
    Ok(match equations.or(Err(Doubt::Argument))? {
        Some(equations) => Solutions::One(Solution { equations: equations.into(), fresh: 0 }),
        None => Solutions::None,
    })
}
