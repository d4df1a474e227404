//! Measuring, joining and cutting text.

use std::iter::successors;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Form, MOST_BYTES, Unit, any_text, atomic_text};
use crate::check::builtins::call::{Call, Row, Solution, Solutions, test, unify};
use crate::check::builtins::{
    Answer, Doubt, counted, is_partial_list, list, measure, optional, require, size,
};
use crate::term::Term;

pub const ROWS: &[Row] = &[
    ("atom_length", 2, |call| length(call, Form::Atom)),
    ("string_length", 2, |call| length(call, Form::String)),
    ("string_code", 3, string_code),
    ("atom_concat", 3, |call| concat(call, Form::Atom)),
    ("string_concat", 3, |call| concat(call, Form::String)),
    ("text_concat", 3, text_concat),
    ("sub_atom", 5, |call| sub_text(call, Form::Atom)),
    ("sub_string", 5, |call| sub_text(call, Form::String)),
    ("atomic_list_concat", 2, join_all),
    ("atomic_list_concat", 3, join_or_split),
    ("split_string", 4, split_string),
];

pub fn length(call: &Call, form: Form) -> Answer<Solutions> {
    let [text, length] = call.arguments()?;
    optional(length, size)?;
    unify(length, counted(form.read(call, text)?.chars().count()))
}

fn string_code(call: &Call) -> Answer<Solutions> {
    let [index, text, code] = call.arguments()?;
    if index.is_var() {
        let (index, code, characters) =
            (index.clone(), code.clone(), Vec::from_iter(any_text(text)?.chars()));
        return Solutions::among((1..).zip(characters).map(move |(place, character)| {
            Ok(Solution::of(&index, counted(place)).and(&code, Unit::Code.term(character)))
        }));
    }
    let (index, text) = (size(index)?, any_text(text)?);
    let found = index.checked_sub(1).and_then(|place| text.chars().nth(place));
    found.map_or(test(false), |found| unify(code, Unit::Code.term(found)))
}

pub fn concat(call: &Call, form: Form) -> Answer<Solutions> {
    let [front, back, whole] = call.arguments()?;
    let text = |term| optional(term, |term| form.read(call, term));
    let give = |result, text: Option<&str>| text.map_or(test(false), |text| form.give(call, result, text));
    match (text(front)?, text(back)?, text(whole)?) {
        (Some(first), Some(second), Some(both)) => test(first + second == both),
        (Some(first), Some(second), None) => form.give(call, whole, &(first + second)),
        (Some(first), None, Some(both)) => give(back, both.strip_prefix(&*first)),
        (None, Some(second), Some(both)) => give(front, both.strip_suffix(&*second)),
        (None, None, Some(both)) => {
            call.afford(1)?;
            let (front, back, both) = (front.clone(), back.clone(), both.into_owned());
            Solutions::among((0..=both.len()).filter_map(move |offset| {
                let (first, second) = both.split_at_checked(offset)?;
                Some(Ok(Solution::of(&front, form.make(first)).and(&back, form.make(second))))
            }))
        }
        _ => Err(Doubt::Argument),
    }
}

fn text_concat(call: &Call) -> Answer<Solutions> {
    let has_string = call.arguments.iter().any(|term| matches!(term, Term::Str(_)));
    concat(call, if has_string { Form::String } else { Form::Atom })
}

/// A text that can be cut by position.
struct Positions {
    text: String,
    /// Where each character starts, and the end. Empty if each is one byte.
    offsets: Vec<usize>,
    count: usize,
}

impl Positions {
    fn of(text: String) -> Positions {
        let count = text.chars().count();
        let boundaries = (0..=text.len()).filter(|offset| text.is_char_boundary(*offset));
        let offsets = if count == text.len() { Vec::new() } else { boundaries.collect() };
        Positions { text, offsets, count }
    }

    fn slice(&self, start: usize, end: usize) -> &str {
        let offset = |position: usize| self.offsets.get(position).copied().unwrap_or(position);
        &self.text[offset(start)..offset(end)]
    }

    /// The first position from `start` on where `part` occurs.
    fn find(&self, part: &str, start: usize) -> Option<usize> {
        let rest = (start <= self.count).then(|| self.slice(start, self.count))?;
        Some(start + rest[..rest.find(part)?].chars().count())
    }
}

/// By start, then by length.
fn sub_text(call: &Call, form: Form) -> Answer<Solutions> {
    let [whole, results @ ..] = call.arguments::<5>()?;
    let whole = Rc::new(Positions::of(form.read(call, whole)?.into_owned()));
    let part: Option<Rc<str>> = optional(&results[3], |part| form.read(call, part))?.map(Rc::from);
    let [before, length, after] = [0, 1, 2].map(|place| optional(&results[place], size));
    let (before, length, after) = (before?, length?, after?);
    let length = part.as_ref().map(|part| part.chars().count()).or(length);
    let Some(last_end) = whole.count.checked_sub(after.unwrap_or(0)) else { return test(false) };
    let Some(last_start) = last_end.checked_sub(length.unwrap_or(0)) else { return test(false) };
    let fixed = before.or(length.and(after).map(|_| last_start));
    let starts: Box<dyn Iterator<Item = usize>> = match (fixed, part.clone()) {
        (Some(start), part) => {
            let is_there = |part: Rc<str>| whole.slice(start, whole.count).starts_with(&*part);
            Box::new((start <= last_start && part.is_none_or(is_there)).then_some(start).into_iter())
        }
        (None, Some(part)) => {
            let whole = whole.clone();
            Box::new(successors(whole.find(&part, 0), move |start| whole.find(&part, start + 1)))
        }
        (None, None) => Box::new(0..=last_start),
    };
    let pieces = starts.flat_map(move |start| {
        let ends = match (length, after) {
            (Some(length), _) => start + length..=start + length,
            (None, Some(_)) => last_end..=last_end,
            (None, None) => start..=last_end,
        };
        ends.map(move |end| (start, end))
    });
    if part.is_none() {
        call.afford(1)?;
    }
    let results = results.clone();
    Solutions::among(pieces.map(move |(start, end)| {
        let counts = results.iter().zip([start, end - start, whole.count - end]);
        let solution = counts
            .fold(Solution::default(), |solution, (result, count)| solution.and(result, counted(count)));
        Ok(if part.is_some() {
            solution
        } else {
            solution.and(&results[3], form.make(whole.slice(start, end)))
        })
    }))
}

fn join(call: &Call, parts: &Term, separator: &str) -> Answer<String> {
    let mut whole = String::new();
    for (place, part) in list(parts)?.into_iter().enumerate() {
        let text = match part {
            Term::Ratio(value) if call.theory.shows_decimals() => crate::term::decimal_text(value).into(),
            _ => atomic_text(part)?,
        };
        whole.extend([if place == 0 { "" } else { separator }, &text]);
        if whole.len() > MOST_BYTES {
            return Err(Doubt::Undecided);
        }
    }
    Ok(whole)
}

fn join_all(call: &Call) -> Answer<Solutions> {
    let [parts, whole] = call.arguments()?;
    Form::Atom.give(call, whole, &join(call, parts, "")?)
}

/// It splits if joining would meet a variable before any other fault.
fn join_or_split(call: &Call) -> Answer<Solutions> {
    let [parts, separator, whole] = call.arguments()?;
    let (separator, end) = (atomic_text(separator)?, measure(parts).1);
    let obstacle = parts.items().find(|part| matches!(part, Term::Var(_) | Term::Compound(_)));
    if !(end.is_var() || (end.is_nil() && obstacle.is_some_and(Term::is_var))) {
        return Form::Atom.give(call, whole, &join(call, parts, &separator)?);
    }
    let whole = atomic_text(whole)?;
    require(!separator.is_empty())?;
    call.afford(whole.matches(&*separator).count())?;
    unify(parts, Term::list(whole.split(&*separator).map(Term::atom).collect::<Vec<_>>()))
}

/// Padding goes before a separator is looked for, so separators that are also padding count as one.
fn split_string(call: &Call) -> Answer<Solutions> {
    let [text, separators, padding, result] = call.arguments()?;
    let characters = |term| Ok(any_text(term)?.chars().collect::<FxHashSet<char>>());
    let (text, separators, padding) = (any_text(text)?, characters(separators)?, characters(padding)?);
    require(is_partial_list(result))?;
    if !result.is_ground() {
        call.afford(text.matches(|character| separators.contains(&character)).count())?;
    }
    let is_padding = |character| padding.contains(&character);
    let (mut parts, mut part) = (Vec::new(), String::new());
    // Whether the last character was a separator that is not padding.
    let mut after_break = false;
    for character in text.trim_matches(is_padding).chars() {
        let is_separator = separators.contains(&character);
        let is_leading = part.is_empty() && is_padding(character);
        if is_separator && (after_break || !is_leading) {
            parts.push(Term::string(part.trim_end_matches(is_padding)));
            part.clear();
        } else if !is_leading {
            part.push(character);
        }
        after_break = is_separator && !is_padding(character);
    }
    parts.push(Term::string(part));
    unify(result, Term::list(parts))
}
