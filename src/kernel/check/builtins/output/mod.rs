//! Output. Nothing is written: a goal is only examined for the errors that a run would raise, unless its
//! text goes into a term.

mod digits;
mod format;
mod page;
mod write_options;

pub use page::Page;

use super::call::{Call, Row, Solutions, test, unify};
use super::numbers::evaluated;
use super::text::{Form, Unit, any_character, any_text};
use super::{Answer, Doubt, integer, size};
use crate::program::Hook;
use crate::syntax::prolog::WriteOptions;
use crate::term::{IBig, Number, Term};

/// They bind nothing, and succeed once unless they raise.
pub const WRITING: &[Row] = &[
    ("write", 1, write),
    ("write", 2, write),
    ("writeln", 1, write),
    ("writeln", 2, write),
    ("writeq", 1, write),
    ("writeq", 2, write),
    ("print", 1, portray),
    ("print", 2, portray),
    ("write_canonical", 1, write),
    ("write_canonical", 2, write),
    ("display", 1, write),
    ("portray_clause", 1, write),
    ("portray_clause", 2, write),
    ("print_term", 2, |call| write_each(call, call.arguments.first())),
    ("write_term", 2, write_term),
    ("write_term", 3, write_term),
    ("nl", 0, stream_alone),
    ("nl", 1, stream_alone),
    ("flush_output", 0, stream_alone),
    ("flush_output", 1, stream_alone),
    ("tab", 1, tab),
    ("tab", 2, tab),
    ("put_char", 1, |call| put(call, |term| Unit::Character.read(term))),
    ("put_char", 2, |call| put(call, |term| Unit::Character.read(term))),
    ("put_code", 1, |call| put(call, |term| Unit::Code.read(term))),
    ("put_code", 2, |call| put(call, |term| Unit::Code.read(term))),
    ("put", 1, |call| put(call, any_character)),
    ("put", 2, |call| put(call, any_character)),
    ("format", 1, |call| call.arguments().and_then(|[template]| print(call, template, &Term::NIL))),
    ("format", 2, |call| call.arguments().and_then(|[template, values]| print(call, template, values))),
    ("ansi_format", 3, |call| {
        call.arguments().and_then(|[_, template, values]| print(call, template, values))
    }),
    ("debug", 3, debug),
    ("print_message", 2, print_message),
    ("writef", 1, writef),
    ("writef", 2, writef),
    ("listing", 0, nothing),
    ("listing", 1, listing),
    ("sleep", 1, sleep),
    ("flush", 0, nothing),
    ("ttyflush", 0, nothing),
    ("statistics", 0, nothing),
    ("garbage_collect", 0, nothing),
    ("trace", 0, nothing),
    ("notrace", 0, nothing),
    ("debug", 0, nothing),
    ("nodebug", 0, nothing),
    ("prompt1", 1, nothing),
    ("style_check", 1, nothing),
    ("set_test_options", 1, nothing),
    ("load_test_files", 1, nothing),
    ("set_stream", 2, set_stream),
    ("set_prolog_stack", 2, nothing),
];

/// Their first argument is a stream, or a term that gets the text.
pub const CAPTURING: &[Row] = &[("format", 3, format_to_sink), ("normalize_space", 2, normalize_space)];

/// Whether it is one of `CAPTURING`, and captures nothing.
pub fn goes_to_stream(goal: &Term) -> bool {
    match goal.parts() {
        Some(("format", [sink, _, _]) | ("normalize_space", [sink, _])) => {
            expect_stream(sink) != Err(Doubt::Argument)
        }
        _ => false,
    }
}

fn expect_stream(stream: &Term) -> Answer<()> {
    match stream.parts() {
        Some(("user" | "user_output" | "user_error" | "current_output", [])) => Ok(()),
        Some(("$stream", [Term::Int(1 | 2)])) => Ok(()),
        Some(("user_input" | "current_input", [])) => Err(Doubt::Argument),
        // A run may have opened it, or made it an alias.
        Some((_, []) | ("$stream", [Term::Int(3..)])) => Err(Doubt::Undecided),
        _ => Err(Doubt::Argument),
    }
}

/// The last `N` arguments, which a stream may go before.
fn after_stream<'a, const N: usize>(call: &Call<'a>) -> Answer<&'a [Term; N]> {
    let (stream, others) = call.arguments.split_last_chunk().ok_or(Doubt::Undecided)?;
    stream.iter().try_for_each(expect_stream)?;
    Ok(others)
}

fn nothing(_: &Call) -> Answer<Solutions> {
    test(true)
}

/// Only what changes nothing is sure to succeed, whichever stream has the alias by now.
fn set_stream(call: &Call) -> Answer<Solutions> {
    let [stream, property] = call.arguments()?;
    let is_standard = matches!(stream.parts(), Some(("user_input" | "user_output" | "user_error", [])));
    match property.parts() {
        Some(("encoding", [name])) if is_standard && *name == Term::atom("utf8") => test(true),
        Some(("tty" | "buffer" | "newline", [_])) if is_standard => test(true),
        _ => Err(Doubt::Undecided),
    }
}

fn stream_alone(call: &Call) -> Answer<Solutions> {
    after_stream::<0>(call).and(test(true))
}

fn write(call: &Call) -> Answer<Solutions> {
    write_each(call, after_stream::<1>(call)?)
}

/// A hook may raise an error, change anything or never end, and the text is its own.
fn without(call: &Call, hook: Hook) -> Answer<()> {
    if hook.is_in(call.theory) { Err(Doubt::Undecided) } else { Ok(()) }
}

fn portray(call: &Call) -> Answer<Solutions> {
    after_stream::<1>(call)?;
    without(call, Hook::Portray).and_then(|()| write(call))
}

fn without_message_hooks(call: &Call) -> Answer<()> {
    without(call, Hook::Interception).and(without(call, Hook::Message))
}

/// Only too long a text is an error, and quoting makes the longest.
fn write_each<'a>(call: &Call, terms: impl IntoIterator<Item = &'a Term>) -> Answer<Solutions> {
    let mut page = Page::default();
    terms.into_iter().try_for_each(|term| page.write(call, term, WriteOptions::WRITEQ)).and(test(true))
}

fn write_term(call: &Call) -> Answer<Solutions> {
    let [term, options] = after_stream(call)?;
    write_options::write_with(call, &mut Page::default(), term, options).and(test(true))
}

fn tab(call: &Call) -> Answer<Solutions> {
    let [count] = after_stream(call)?;
    let count = integer(&evaluated(call, count)?.into())?.max(IBig::ZERO);
    Page::default().repeat(' ', size(&count.into())?).and(test(true))
}

fn put(call: &Call, read: fn(&Term) -> Answer<char>) -> Answer<Solutions> {
    let [character] = after_stream(call)?;
    read(character).and(test(true))
}

fn print(call: &Call, template: &Term, values: &Term) -> Answer<Solutions> {
    format::fill(call, template, values).and(test(true))
}

/// A faulty format is an error only if the topic is on.
fn debug(call: &Call) -> Answer<Solutions> {
    let [_, template, values] = call.arguments()?;
    without_message_hooks(call)?;
    print(call, template, values).map_err(|_| Doubt::Undecided)
}

fn print_message(call: &Call) -> Answer<Solutions> {
    let [kind, message] = call.arguments()?;
    without_message_hooks(call)?;
    match (kind.parts(), message.parts()) {
        (Some(("silent", [])), _) => test(true),
        (_, Some(("format", [template, values]))) => print(call, template, values),
        _ => without(call, Hook::Portray).and_then(|()| write_each(call, [message])),
    }
}

fn writef(call: &Call) -> Answer<Solutions> {
    let (template, values) = call.arguments.split_first().ok_or(Doubt::Undecided)?;
    any_text(template)?;
    // It would bind the end of a partial list.
    let values = values.first().unwrap_or(&Term::NIL).as_list().ok_or(Doubt::Undecided)?;
    write_each(call, values)
}

fn listing(call: &Call) -> Answer<Solutions> {
    let [wanted] = call.arguments()?;
    let is_indicator = |term: &Term| {
        matches!(
            term.parts(),
            Some((_, []) | ("/" | "//", [Term::Atom(_), Term::Var(_) | Term::Int(0..=1024)]))
        )
    };
    let is_plain = wanted.as_list().unwrap_or_else(|| vec![wanted]).into_iter().all(is_indicator);
    if is_plain { test(true) } else { Err(Doubt::Undecided) }
}

fn sleep(call: &Call) -> Answer<Solutions> {
    let [seconds] = call.arguments()?;
    match evaluated(call, seconds)? {
        Number::Int(_) => test(true),
        Number::Float(seconds) if seconds.is_finite() => test(true),
        _ => Err(Doubt::Undecided),
    }
}

fn deliver(call: &Call, sink: &Term, page: &Page) -> Answer<Solutions> {
    let unit = |name| if name == "codes" { Unit::Code } else { Unit::Character };
    match sink.parts() {
        Some(("atom", [result])) => Form::Atom.give(call, result, page.exact_text()?),
        Some(("string", [result])) => Form::String.give(call, result, page.exact_text()?),
        Some((name @ ("codes" | "chars"), [result])) => {
            Form::List(unit(name)).give(call, result, page.exact_text()?)
        }
        Some((name @ ("codes" | "chars"), [result, tail])) => {
            let text = page.exact_text()?;
            if text.chars().count() > result.items().count() {
                call.afford(text.len())?;
            }
            unify(result, unit(name).spell(text, tail.clone()))
        }
        _ => expect_stream(sink).and(test(true)),
    }
}

fn format_to_sink(call: &Call) -> Answer<Solutions> {
    let [sink, template, values] = call.arguments()?;
    deliver(call, sink, &format::fill(call, template, values)?)
}

fn normalize_space(call: &Call) -> Answer<Solutions> {
    let [sink, text] = call.arguments()?;
    deliver(call, sink, &Page::of(any_text(text)?.split_whitespace().collect::<Vec<_>>().join(" ")))
}
