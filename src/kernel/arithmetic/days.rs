//! In arithmetic a date is its number of days since 1970 began, so that dates compare and subtract.

use jiff::SignedDuration;
use jiff::civil::{Date, date};

use super::{ArithmeticError, Outcome, integer};
use crate::term::{Number, Term};

const EPOCH: Date = date(1970, 1, 1);

/// `date(Year, Month, Day)`. A field that passes its range is carried over, as in the date predicates.
pub(super) fn day_number(arguments: &[Number]) -> Outcome {
    let field = |place: usize| {
        let value = i32::try_from(&*integer::of(&arguments[place])?);
        value.map(i64::from).or(Err(ArithmeticError::Undefined))
    };
    let months = field(0)? * 12 + field(1)? - 1;
    let year = i16::try_from(months.div_euclid(12)).or(Err(ArithmeticError::Undefined))?;
    let first = Date::new(year, months.rem_euclid(12) as i8 + 1, 1).or(Err(ArithmeticError::Undefined))?;
    Ok(Number::Int(first.duration_since(EPOCH).as_hours() / 24 + field(2)? - 1))
}

/// The date that has this value, or else the number itself.
pub fn as_date(days: Number) -> Term {
    if let Number::Int(days) = days
        && let Ok(days) = i32::try_from(days)
        && let Ok(day) = EPOCH.checked_add(SignedDuration::from_hours(i64::from(days) * 24))
    {
        return Term::compound(
            "date",
            [day.year().into(), day.month().into(), day.day().into()].map(Term::Int),
        );
    }
    days.into()
}
