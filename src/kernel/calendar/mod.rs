//! The date predicates, as pure functions of terms that the engine and the checker share.
//!
//! The calendar is the Gregorian one, for the years -9999 to 9999. There is no table of time zones: the
//! local zone is UTC, and any other is given as an offset in seconds west of Greenwich.

mod formatting;
mod moment;
mod parsing;

use moment::Moment;

use crate::term::Term;

/// To be unified: a part of the goal, and its value. `None` if the goal fails.
pub type Equations = Option<Vec<(Term, Term)>>;

/// The error is the first argument of `error/2`.
pub type Checked<T> = Result<T, Term>;

pub fn stamp_date_time(arguments: &[Term]) -> Checked<Equations> {
    let [stamp, date, zone] = arguments else { return Ok(None) };
    let (west, name, saving) = match zone.parts() {
        Some(("UTC", [])) => (0, "UTC", "-"),
        Some(("local", [])) => (0, "UTC", "false"),
        Some(_) => return Err(error("domain_error", "timezone", zone)),
        None => (integer(zone)?, "-", "-"),
    };
    let time = Moment::of_stamp(stamp, west)?.civil()?;
    let whole =
        [time.year(), time.month().into(), time.day().into(), time.hour().into(), time.minute().into()];
    let seconds = f64::from(time.second()) + f64::from(time.subsec_nanosecond()) / 1e9;
    let rest = [Term::Float(seconds), Term::Int(west), Term::atom(name), Term::atom(saving)];
    let fields = whole.into_iter().map(|field| Term::Int(field.into())).chain(rest);
    gives(date, Term::compound("date", fields))
}

/// An offset that is unbound becomes that of the local zone.
pub fn date_time_stamp(arguments: &[Term]) -> Checked<Equations> {
    let [date, stamp] = arguments else { return Ok(None) };
    let mut equations = vec![(stamp.clone(), Term::Float(Moment::of_date(date)?.stamp()))];
    if let [.., offset @ Term::Var(_), zone, saving] = date.args() {
        let local = [(offset, Term::Int(0)), (zone, Term::atom("UTC")), (saving, Term::atom("false"))];
        let unbound = local.into_iter().filter(|(field, _)| field.is_var());
        equations.extend(unbound.map(|(field, value)| (field.clone(), value)));
    }
    Ok(Some(equations))
}

pub fn day_of_the_week(arguments: &[Term]) -> Checked<Equations> {
    let [date, day] = arguments else { return Ok(None) };
    gives(day, Term::Int(Moment::of_date(date)?.civil()?.weekday().to_monday_one_offset().into()))
}

pub fn day_of_the_year(arguments: &[Term]) -> Checked<Equations> {
    let [date, day] = arguments else { return Ok(None) };
    gives(day, Term::Int(Moment::of_date(date)?.civil()?.day_of_year().into()))
}

/// `(+Text, -Stamp)` or `(+Text, ?Format, -Stamp)`.
pub fn parse_time(arguments: &[Term]) -> Checked<Equations> {
    let [text, format @ .., stamp] = arguments else { return Ok(None) };
    let found = match text {
        Term::Atom(name) => parsing::parse(&name.text()),
        Term::Str(text) => parsing::parse(text),
        _ => return Err(type_error("atom", text)),
    };
    Ok(found.map(|(name, moment)| {
        let named = format.iter().map(|format| (format.clone(), Term::atom(name)));
        named.chain([(stamp.clone(), Term::Float(moment.stamp()))]).collect()
    }))
}

/// `(+Format, +StampOrDate, -String)`.
pub fn time_text(arguments: &[Term]) -> Checked<Equations> {
    let [format, time, text] = arguments else { return Ok(None) };
    let Term::Str(format) = format else { return Err(type_error("string", format)) };
    let moment = if time.as_number().is_some() { Moment::of_stamp(time, 0) } else { Moment::of_date(time) }?;
    let zone = match time.args() {
        [_, _, _, _, _, _, _, Term::Atom(zone), _] if &*zone.text() != "-" => Some(zone.text()),
        _ => None,
    };
    gives(text, Term::string(formatting::format(format, &moment, zone.as_deref())?))
}

fn gives(part: &Term, value: Term) -> Checked<Equations> {
    Ok(Some(vec![(part.clone(), value)]))
}

fn integer(term: &Term) -> Checked<i64> {
    match term {
        Term::Int(value) => Ok(*value),
        Term::Big(_) => Err(out_of_range()),
        _ => Err(type_error("integer", term)),
    }
}

fn error(class: &str, kind: &str, culprit: &Term) -> Term {
    Term::compound(class, [Term::atom(kind), culprit.clone()])
}

fn type_error(kind: &str, culprit: &Term) -> Term {
    if culprit.is_var() { Term::atom("instantiation_error") } else { error("type_error", kind, culprit) }
}

fn out_of_range() -> Term {
    Term::compound("representation_error", [Term::atom("time")])
}
