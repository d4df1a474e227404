//! The directives of `format_time`: those of `strftime` in the POSIX locale.

use std::fmt::Write;

use jiff::civil::DateTime;
use jiff::fmt::StdFmtWrite;
use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};

use super::{Checked, Moment, error};
use crate::term::Term;

const MOST_BYTES: usize = 1 << 24;

/// `zone` is the name of the moment's zone, if it has one.
pub(super) fn format(template: &str, moment: &Moment, zone: Option<&str>) -> Checked<String> {
    let (time, mut out, mut rest) = (moment.civil()?, String::new(), template);
    while let Some(start) = rest.find('%') {
        out.push_str(&rest[..start]);
        let after =
            rest[start + 1..].trim_start_matches(|it: char| it.is_ascii_digit() || "-_^#:".contains(it));
        let end = rest.len() - after.len() + after.chars().next().map_or(0, char::len_utf8);
        let directive = &rest[start..end];
        write_directive(&mut out, directive, time, moment, zone)
            .ok_or_else(|| error("existence_error", "format", &Term::atom(directive)))?;
        if out.len() > MOST_BYTES {
            return Err(Term::compound("resource_error", [Term::atom("text_size")]));
        }
        rest = &rest[end..];
    }
    Ok(out + rest)
}

/// Those written here are the ones that jiff lacks, takes otherwise, or refuses outside one century.
fn write_directive(
    out: &mut String,
    directive: &str,
    time: DateTime,
    moment: &Moment,
    zone: Option<&str>,
) -> Option<()> {
    let minutes = moment.west.unsigned_abs() / 60;
    let (sign, hours, minutes) = (if moment.west > 0 { '-' } else { '+' }, minutes / 60, minutes % 60);
    let short_year = time.year().rem_euclid(100);
    match &directive[1..] {
        "s" => write!(out, "{}", moment.seconds),
        "y" => write!(out, "{short_year:02}"),
        "g" => write!(out, "{:02}", time.date().iso_week_date().year().rem_euclid(100)),
        "D" | "x" => write!(out, "{:02}/{:02}/{short_year:02}", time.month(), time.day()),
        "r" => return write_standard(out, "%I:%M:%S %p", time),
        "+" => return write_standard(out, "%c", time),
        ":z" => write!(out, "{sign}{hours:02}:{minutes:02}"),
        "Z" if zone.is_some() || moment.west == 0 => out.write_str(zone.unwrap_or("UTC")),
        "z" | "Z" => write!(out, "{sign}{hours:02}{minutes:02}"),
        "f" => return write_fraction(out, moment.fraction, 6),
        other => {
            return match other.strip_suffix('f') {
                Some(digits) => write_fraction(out, moment.fraction, digits.parse().ok()?),
                None => write_standard(out, directive, time),
            };
        }
    }
    .ok()
}

fn write_standard(out: &mut String, template: &str, time: DateTime) -> Option<()> {
    BrokenDownTime::from(time)
        .format_with_config(&Config::new().custom(PosixCustom::new()), template, &mut StdFmtWrite(out))
        .ok()
}

/// Rounded, but never up to the next second, which the other directives do not show.
fn write_fraction(out: &mut String, fraction: f64, digits: u32) -> Option<()> {
    let scale = 10_u64.checked_pow(digits).filter(|_| digits > 0)?;
    let value = (libm::round(fraction * scale as f64) as u64).min(scale - 1);
    write!(out, "{value:0width$}", width = digits as usize).ok()
}
