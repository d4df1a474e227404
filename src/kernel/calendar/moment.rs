//! A point in time, from a stamp or from a `date` term.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime};

use super::{Checked, integer, out_of_range, type_error};
use crate::Notation;
use crate::arithmetic::evaluate;
use crate::term::{Number, Term};

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

pub(super) struct Moment {
    /// Whole seconds since 1970 began in UTC.
    pub seconds: i64,
    /// From 0 to 1.
    pub fraction: f64,
    /// The offset of its zone, in seconds west of Greenwich.
    pub west: i64,
}

impl Moment {
    pub fn of_stamp(stamp: &Term, west: i64) -> Checked<Moment> {
        stamp.as_number().ok_or_else(|| type_error("float", stamp))?;
        match evaluate(Notation::Prolog, &Term::compound("float", [stamp.clone()])) {
            Ok(Number::Float(value)) if value.abs() < 1e15 => {
                let whole = libm::floor(value);
                Ok(Moment { seconds: whole as i64, fraction: value - whole, west })
            }
            _ => Err(out_of_range()),
        }
    }

    /// What a field has beyond its range is carried over: the 32nd of January is the 1st of February.
    pub fn of_date(date: &Term) -> Checked<Moment> {
        let zero = &Term::Int(0);
        let (fields, second, offset) = match date.parts() {
            Some(("date", [year, month, day])) => ([year, month, day, zero, zero], zero, zero),
            Some(("date", [year, month, day, hour, minute, second, offset, _, _])) => {
                ([year, month, day, hour, minute], second, if offset.is_var() { zero } else { offset })
            }
            _ => return Err(type_error("time", date)),
        };
        let [year, month, day, hour, minute] = fields.map(|field| integer(field).map(i128::from));
        let months = year? * 12 + month? - 1;
        let minutes = ((day? - 1) * 24 + hour?) * 60 + minute?;
        let moment = Moment::of_stamp(second, integer(offset)?)?;
        let year = i16::try_from(months.div_euclid(12)).map_err(|_| out_of_range())?;
        let first = Date::new(year, months.rem_euclid(12) as i8 + 1, 1).map_err(|_| out_of_range())?;
        let start = Moment::of_civil(first.into(), 0).seconds;
        let seconds = i128::from(start + moment.seconds) + minutes * 60 + i128::from(moment.west);
        Ok(Moment { seconds: seconds.try_into().map_err(|_| out_of_range())?, ..moment })
    }

    pub fn of_civil(time: DateTime, west: i32) -> Moment {
        let nanoseconds = time.subsec_nanosecond();
        let whole = time.duration_since(EPOCH) - SignedDuration::from_nanos(nanoseconds.into());
        let west = i64::from(west);
        Moment { seconds: whole.as_secs() + west, fraction: f64::from(nanoseconds) / 1e9, west }
    }

    pub fn stamp(&self) -> f64 {
        self.seconds as f64 + self.fraction
    }

    /// As the clocks of its zone show it.
    pub fn civil(&self) -> Checked<DateTime> {
        let seconds = self.seconds.checked_sub(self.west).ok_or_else(out_of_range)?;
        let nanoseconds = ((self.fraction * 1e9) as i32).min(999_999_999);
        EPOCH.checked_add(SignedDuration::new(seconds, nanoseconds)).map_err(|_| out_of_range())
    }
}
