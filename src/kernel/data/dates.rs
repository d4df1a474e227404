//! Dates as people and spreadsheets write them.

use jiff::civil::Date;

use super::DateOrder;
use crate::term::Term;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const MIDNIGHTS: [&str; 6] = ["T00:00:00.000Z", "T00:00:00Z", "T00:00:00", " 00:00:00", " 00:00", " 0:00"];

/// A text in the shape of a date, which may name a day that does not exist.
#[derive(Clone, Copy)]
pub(super) struct Written {
    year: i16,
    /// The other two numbers, as they stand.
    pair: (i8, i8),
    /// If the shape alone tells.
    order: Option<DateOrder>,
    /// As in `01/02/26`, where the year might as well be first.
    pub has_short_year: bool,
    /// As in `01.02.2026`, where the day is first unless an option says otherwise.
    pub is_dotted: bool,
}

impl Written {
    pub fn read(text: &str) -> Option<Written> {
        let text = MIDNIGHTS.iter().find_map(|time| text.strip_suffix(time)).unwrap_or(text);
        if !(6..=20).contains(&text.len()) {
            return None;
        }
        let mut parts = text.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty());
        let (first, second, third) = (parts.next()?, parts.next()?, parts.next()?);
        if parts.next().is_some() {
            return None;
        }
        let by_name = |year, pair, order| {
            Some(Written {
                year: full_year(year)?,
                pair,
                order: Some(order),
                has_short_year: false,
                is_dotted: false,
            })
        };
        if let Some(month) = month(second) {
            return by_name(third, (small(first)?, month), DateOrder::DayFirst);
        }
        if let Some(month) = month(first) {
            return by_name(third, (month, small(second)?), DateOrder::MonthFirst);
        }
        let separator = ['-', '/', '.'].into_iter().find(|mark| text.matches(*mark).count() == 2)?;
        if first.len() == 4 {
            return by_name(first, (small(second)?, small(third)?), DateOrder::MonthFirst);
        }
        let (pair, has_short_year) = ((small(first)?, small(second)?), third.len() == 2);
        // `1.2.10` is a version, and `40-47-84` a code.
        if has_short_year
            && separator != '/'
            && (text.len() < 8 || pair.0.min(pair.1) > 12 || pair.0.max(pair.1) > 31)
        {
            return None;
        }
        Some(Written {
            year: full_year(third)?,
            pair,
            order: None,
            has_short_year,
            is_dotted: separator == '.',
        })
    }

    pub fn with(self, order: DateOrder) -> Option<Term> {
        let (month, day) = match self.order.unwrap_or(order) {
            DateOrder::DayFirst => (self.pair.1, self.pair.0),
            DateOrder::MonthFirst => self.pair,
        };
        Date::new(self.year, month, day).ok()?;
        Some(Term::compound("date", [self.year.into(), month.into(), day.into()].map(Term::Int)))
    }

    /// The order that its numbers show, as those of `31/01/2026` do.
    pub fn shown_order(self) -> Option<DateOrder> {
        match (self.order, self.pair) {
            _ if self.is_dotted => None,
            (None, (13.., ..=12)) => Some(DateOrder::DayFirst),
            (None, (..=12, 13..)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }
}

fn digits(text: &str) -> Option<i16> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) { text.parse().ok() } else { None }
}

fn small(text: &str) -> Option<i8> {
    if text.len() <= 2 { digits(text).map(|value| value as i8) } else { None }
}

/// Two digits are a year from 1969 to 2068, as in POSIX.
fn full_year(text: &str) -> Option<i16> {
    match (text.len(), digits(text)?) {
        (4, year) => Some(year),
        (2, year @ 69..) => Some(1900 + year),
        (2, year) => Some(2000 + year),
        _ => None,
    }
}

fn month(text: &str) -> Option<i8> {
    let begins = |name: &&str| name.get(..text.len()).is_some_and(|start| start.eq_ignore_ascii_case(text));
    MONTHS.iter().position(begins).filter(|_| text.len() >= 3).map(|index| index as i8 + 1)
}

/// The term for `2026-01-31`.
pub fn iso_date(text: &str) -> Option<Term> {
    let is_iso = matches!(text.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _]);
    Written::read(text).filter(|_| is_iso)?.with(DateOrder::MonthFirst)
}
