% Dates. A stamp counts the seconds since 1970 began, and the local time zone is UTC.

%! stamp_date_time(+Stamp, -DateTime, +Zone) is recomputed
%  DateTime is `date(Year, Month, Day, Hour, Minute, Second, Offset, ZoneName, DaylightSaving)` at Stamp.
%  Zone is `'UTC'`, `local`, or an offset in seconds west of Greenwich.

%! date_time_stamp(+DateTime, -Stamp) is timed
%  Stamp is the time of a `date/9`, or of the start of a `date/3`. A field may pass its range, and is carried over.

%! date_time_value(?Key, +DateTime, ?Value) is clauses
%  Value is the `year`, `month`, `day`, `hour`, `minute`, `second`, `utc_offset`, `time_zone`,
%  `daylight_saving`, `date` or `time` of a `date/9`.
date_time_value(year, date(Year, _, _, _, _, _, _, _, _), Year).
date_time_value(month, date(_, Month, _, _, _, _, _, _, _), Month).
date_time_value(day, date(_, _, Day, _, _, _, _, _, _), Day).
date_time_value(hour, date(_, _, _, Hour, _, _, _, _, _), Hour).
date_time_value(minute, date(_, _, _, _, Minute, _, _, _, _), Minute).
date_time_value(second, date(_, _, _, _, _, Second, _, _, _), Second).
date_time_value(utc_offset, date(_, _, _, _, _, _, Offset, _, _), Offset).
date_time_value(time_zone, date(_, _, _, _, _, _, _, Zone, _), Zone) :- Zone \== (-).
date_time_value(daylight_saving, date(_, _, _, _, _, _, _, _, Saving), Saving) :- Saving \== (-).
date_time_value(date, date(Year, Month, Day, _, _, _, _, _, _), date(Year, Month, Day)).
date_time_value(time, date(_, _, _, Hour, Minute, Second, _, _, _), time(Hour, Minute, Second)).

%! day_of_the_week(+Date, -Day) is timed
%  Day is from 1 for Monday to 7 for Sunday. Date is `date(Year, Month, Day)`, or a `date/9`.

%! day_of_the_year(+Date, -Day) is timed
%  Day is 1 for the first of January.

%! parse_time(+Text, -Stamp) is recomputed
%! parse_time(+Text, ?Format, -Stamp) is recomputed
%  Text is a time in the Format `iso_8601` or `rfc_1123`. Fails on any other text.

%! format_time(+Sink, +Format, +StampOrDateTime) is clauses
%! format_time(+Sink, +Format, +StampOrDateTime, +Locale) is clauses
%  Writes the time as `strftime` does, with `%f` or `%3f` for the fraction of a second. Sink is as for
%  `format/3`, and Locale is `posix`.
format_time(Sink, Format, Time) :-
    text_to_string(Format, Template),
    '$time_text'(Template, Time, Text),
    format(Sink, '~w', [Text]).

:- guard(format_time(_, _, _, Locale), known_locale(Locale)).
format_time(Sink, Format, Time, posix) :- format_time(Sink, Format, Time).

known_locale(Locale) :-
    must_be(atom, Locale),
    ( Locale == posix -> true ; domain_error(locale, Locale) ).

%! '$time_text'(+Template, +Time, -Text) is timed
%  Text is the string Template with its directives filled in.

%! date(-Today) is assumed
%  Today is `date(Year, Month, Day)`.
date(Today) :- get_time(Now), stamp_date_time(Now, DateTime, local), date_time_value(date, DateTime, Today).
