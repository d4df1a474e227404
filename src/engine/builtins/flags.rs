//! Prolog's flags, and the conversion of characters that one of them switches on.

use indexmap::IndexMap;
use kernel::atom;
use kernel::program::flags::{self, ARGUMENTS, FIXED, SETTABLE};
use kernel::syntax::prolog::DoubleQuotes;
use kernel::term::{Atom, Term};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::text::Unit;
use super::{attempt, table};
use crate::engine::machine::call::UnknownCalls;
use crate::engine::{Cell, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] = &[
    Native::test("set_prolog_flag", 2, set_prolog_flag),
    Native::test("create_prolog_flag", 3, create_prolog_flag),
    Native::search("current_prolog_flag", 2, current_prolog_flag),
    Native::test("char_conversion", 2, char_conversion),
    Native::search("current_char_conversion", 2, current_char_conversion),
];

/// Programs for SWI-Prolog often set these. They take any value, and change nothing.
const INERT: &[&str] = &[
    "answer_write_options",
    "autoload",
    "color_term",
    "debug_on_error",
    "debugger_write_options",
    "encoding",
    "gc",
    "generate_debug_info",
    "last_call_optimisation",
    "optimise",
    "optimise_unify",
    "stack_limit",
    "table_space",
    "toplevel_print_anon",
    "toplevel_print_options",
    "verbose",
    "verbose_load",
];

/// Programs ask for these to tell systems apart. Here they have no value.
const FOREIGN: &[&str] = &["apple", "emscripten", "unix", "windows", "xref"];

#[derive(Default)]
pub(super) struct Flags {
    /// Whether the standard's errors are raised where SWI-Prolog is more lenient.
    pub iso: bool,
    pub double_quotes: DoubleQuotes,
    converting: bool,
    conversions: FxHashMap<char, char>,
    assigned: FxHashMap<Atom, Term>,
    /// The program's own flags, and whether each may be set.
    created: IndexMap<Atom, bool, FxBuildHasher>,
}

impl Flags {
    /// The text with characters converted outside quotes, or `None` if there is nothing to convert.
    pub(super) fn convert(&self, text: &str) -> Option<String> {
        let (mut quote, mut escaped, mut previous) = (None, false, ' ');
        let convert = |original: char| {
            let character = if quote.is_some() { original } else { self.converted(original) };
            match quote {
                Some(_) if escaped || character == '\\' => escaped = !escaped,
                Some(open) if character == open => quote = None,
                None if "'\"`".contains(character) && !previous.is_ascii_digit() => quote = Some(character),
                _ => {}
            }
            previous = character;
            character
        };
        (self.converting && !self.conversions.is_empty()).then(|| text.chars().map(convert).collect())
    }

    fn converted(&self, character: char) -> char {
        self.conversions.get(&character).copied().unwrap_or(character)
    }
}

/// Sets a flag to a value that has been checked.
pub(super) fn assign(machine: &mut Machine, flag: Atom, value: Term) {
    let (flags, word) = (&mut machine.builtins.flags, value.as_atom().map_or("", Atom::name));
    let is_on = word == "true" || word == "on";
    match flag.name() {
        "char_conversion" => flags.converting = is_on,
        "double_quotes" => flags.double_quotes = DoubleQuotes::named(word).unwrap_or_default(),
        "iso" => flags.iso = is_on,
        "occurs_check" => {
            machine.heap.cycle_is_error = word == "error";
            machine.heap.occurs_check = is_on || word == "error";
        }
        "unknown" => {
            machine.unknown_calls = match word {
                "error" => UnknownCalls::Raise,
                "warning" => UnknownCalls::Warn(Default::default()),
                _ => UnknownCalls::Fail,
            }
        }
        _ => {}
    }
    flags.assigned.insert(flag, value);
}

fn set_prolog_flag(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (heap, value) = (&mut machine.heap, arguments[1]);
    if value.is_var() {
        return Err(Raise::Instantiation);
    }
    let flag = heap.expect_atom(arguments[0])?;
    let created = machine.builtins.flags.created.get(&flag).copied();
    match SETTABLE.iter().find(|(name, _)| *name == flag.name()) {
        Some((_, allowed)) if value.as_atom().is_some_and(|value| allowed.contains(&value.name())) => {}
        Some(_) => {
            let culprit = heap.compound(atom!("+"), arguments);
            return Err(heap.domain_error("flag_value", culprit));
        }
        None if flag.name() == ARGUMENTS => _ = heap.expect_list(value)?,
        None if INERT.contains(&flag.name()) || created == Some(true) => {}
        None if FIXED.contains(&flag.name()) || created == Some(false) => {
            return Err(heap.permission_error("modify", "flag", arguments[0]));
        }
        None => return Err(heap.domain_error("prolog_flag", arguments[0])),
    }
    let value = heap.export(value);
    assign(machine, flag, value);
    Ok(true)
}

fn create_prolog_flag(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let flag = machine.heap.expect_atom(arguments[0])?.keep();
    let (value, options) = (machine.heap.export(arguments[1]), machine.heap.export(arguments[2]));
    if !value.is_ground() || !options.is_ground() {
        return Err(Raise::Instantiation);
    }
    let options = options.as_list().ok_or_else(|| machine.heap.type_error("list", arguments[2]))?;
    let has = |name, value| options.contains(&&Term::compound(name, [Term::atom(value)]));
    let known = &mut machine.builtins.flags;
    let is_standard = flags::initial(flag.name()).is_some();
    if has("keep", "true") && (is_standard || known.assigned.contains_key(&flag)) {
        return Ok(true);
    }
    // The checker takes it that only set_prolog_flag/2 changes those.
    if is_standard {
        return Err(machine.heap.permission_error("create", "flag", arguments[0]));
    }
    known.created.insert(flag, !has("access", "read_only"));
    known.assigned.insert(flag, value);
    Ok(true)
}

fn current_prolog_flag(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let (heap, Flags { assigned, created, .. }) = (&mut machine.heap, &machine.builtins.flags);
    let standard =
        || FIXED.iter().chain(SETTABLE.iter().map(|(name, _)| name)).chain(INERT).copied().chain([ARGUMENTS]);
    let value_of = |flag: Atom| assigned.get(&flag).cloned().or_else(|| flags::initial(flag.name()));
    let row = |flag: Atom| Some(vec![flag.into(), value_of(flag)?]);
    if arguments[0].is_var() {
        let own = created.keys().copied().filter(|flag| !INERT.contains(&flag.name()));
        return Ok(table(heap, arguments, standard().map(Atom::new).chain(own).filter_map(row)));
    }
    let flag = heap.expect_atom(arguments[0])?;
    if let Some(value) = value_of(flag) {
        let value = heap.instantiate(&value);
        return Ok(heap.unify(arguments[1], value).into());
    }
    if !standard().chain(FOREIGN.iter().copied()).any(|name| name == flag.name()) {
        return Err(heap.domain_error("prolog_flag", arguments[0]));
    }
    Ok(Solutions::None)
}

fn char_conversion(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    if arguments.iter().any(|argument| argument.is_var()) {
        return Err(Raise::Instantiation);
    }
    let pair = Unit::Character.read(arguments[0]).zip(Unit::Character.read(arguments[1]));
    let (from, to) = pair.ok_or_else(|| machine.heap.representation_error("character"))?;
    machine.builtins.flags.conversions.insert(from, to);
    Ok(true)
}

/// An unbound first argument ranges over Latin-1 and the characters that have been given a conversion.
fn current_char_conversion(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    for argument in arguments.iter().filter(|argument| !argument.is_var()) {
        Unit::Character.expect(&mut machine.heap, *argument)?;
    }
    let beyond = machine.builtins.flags.conversions.keys().copied().filter(|from| *from > '\u{ff}');
    let mut candidates: Vec<char> = match Unit::Character.read(arguments[0]) {
        Some(from) => vec![from],
        None => beyond.chain(('\0'..='\u{ff}').rev()).collect(),
    };
    Ok(Solutions::from_fn(move |machine, arguments| {
        let holds = candidates.pop().is_some_and(|from| {
            let pair = [from, machine.builtins.flags.converted(from)].map(|one| Unit::Character.cell(one));
            machine.heap.unify(arguments[0], pair[0]) && machine.heap.unify(arguments[1], pair[1])
        });
        Ok(attempt(holds, candidates.is_empty()))
    }))
}
