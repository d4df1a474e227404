//! Reading dates in the forms of ISO 8601 and RFC 1123.

use jiff::civil::{Date, ISOWeekDate, Weekday};
use jiff::fmt::{rfc2822, temporal};
use jiff::tz::Offset;

use super::Moment;

/// The name of the form, and the moment. A time with no offset is in UTC.
pub(super) fn parse(text: &str) -> Option<(&'static str, Moment)> {
    iso_8601(text).map(|moment| ("iso_8601", moment)).or_else(|| Some(("rfc_1123", rfc_1123(text)?)))
}

fn iso_8601(text: &str) -> Option<Moment> {
    let text = text.strip_suffix(" UTC").unwrap_or(text);
    let (date, time) = text.split_at(text.find(['T', ' ']).unwrap_or(text.len()));
    let text = other_date(date).map_or_else(|| text.to_owned(), |date| format!("{date}{time}"));
    let pieces = temporal::Pieces::parse(&text).ok().filter(|it| it.time_zone_annotation().is_none())?;
    let time = pieces.date().to_datetime(pieces.time().unwrap_or_default());
    Some(Moment::of_civil(time, -pieces.to_numeric_offset().unwrap_or(Offset::UTC).seconds()))
}

/// A month alone, a day of the year, or a day of a week: `2020-03`, `2020-064` or `2020-W10-3`.
fn other_date(text: &str) -> Option<Date> {
    let number = |digits: &[u8]| {
        digits.iter().try_fold(0, |value, digit| Some(value * 10 + char::from(*digit).to_digit(10)? as i16))
    };
    let (year, rest) = text.as_bytes().split_at_checked(4)?;
    let year = number(year)?;
    match *rest {
        [b'-', b'W', tens, ones, b'-', day] | [b'W', tens, ones, day] => {
            let day = Weekday::from_monday_one_offset(number(&[day])? as i8).ok()?;
            Some(ISOWeekDate::new(year, number(&[tens, ones])? as i8, day).ok()?.date())
        }
        [b'-', _, _] => Date::new(year, number(&rest[1..])? as i8, 1).ok(),
        [b'-', _, _, _] => Date::new(year, 1, 1).ok()?.with().day_of_year(number(&rest[1..])?).build().ok(),
        _ => None,
    }
}

fn rfc_1123(text: &str) -> Option<Moment> {
    let stamp = rfc2822::DateTimeParser::new().relaxed_weekday(true).parse_timestamp(text).ok()?;
    Some(Moment { seconds: stamp.as_second(), fraction: 0.0, west: 0 })
}
