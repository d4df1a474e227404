//! Prolog's builtins: one file for each topic, each with a table of natives.
//!
//! Their headers, and the parts that are natural in Prolog, are in `library`.

pub mod boolean;
mod characters;
mod comparing;
mod conversions;
mod database;
mod dates;
mod files;
mod flags;
mod format;
mod hollows;
mod hooks;
mod input;
mod input_buffer;
mod listing;
mod mutable;
mod numbers;
mod operators;
mod plain_data;
mod predicates;
mod prompts;
mod random;
mod reading;
mod references;
pub mod shortcuts;
mod sinks;
mod solutions;
mod sorting;
mod spines;
mod stream_properties;
mod streams;
mod substrings;
pub mod terms;
mod text;
mod timing;
mod units;
mod variables;
mod writing;

use std::rc::Rc;

use kernel::program::{PredicateKey, Theory};
use kernel::syntax::prolog::Operators;
use kernel::term::{Atom, Number, Term};
use rustc_hash::FxHashSet;

pub use timing::check_bounds;

use super::{Attempt, Cell, Heap, Machine, Native, Raise, Solutions};
use crate::engine::control::sharing::Sharing;

pub const TABLES: &[&[Native]] = &[
    boolean::NATIVES,
    characters::NATIVES,
    comparing::NATIVES,
    conversions::NATIVES,
    database::NATIVES,
    files::NATIVES,
    dates::NATIVES,
    flags::NATIVES,
    format::NATIVES,
    hollows::NATIVES,
    hooks::NATIVES,
    input::NATIVES,
    listing::NATIVES,
    mutable::NATIVES,
    numbers::NATIVES,
    operators::NATIVES,
    predicates::NATIVES,
    prompts::NATIVES,
    random::NATIVES,
    reading::NATIVES,
    references::NATIVES,
    sinks::NATIVES,
    solutions::NATIVES,
    sorting::NATIVES,
    stream_properties::NATIVES,
    streams::NATIVES,
    substrings::NATIVES,
    terms::NATIVES,
    timing::NATIVES,
    units::NATIVES,
    writing::NATIVES,
];

/// Streams, files, flags, operators and the random generator.
pub struct State {
    pub operators: Operators,
    flags: flags::Flags,
    streams: streams::Streams,
    folder: files::Folder,
    prompts: prompts::Prompts,
    random: random::Generator,
    /// The predicates with a lender that this run has made its own.
    adopted: FxHashSet<PredicateKey>,
    clock: timing::Clock,
    /// The last few long texts that were cut by position, newest first, since they are likely to be cut again.
    last_indexed: Vec<Rc<substrings::Indexed>>,
    /// The last short one, kept apart so that it displaces none of those.
    last_short: Option<Rc<substrings::Indexed>>,
    /// Empty, with room to put a short text together.
    spare_text: String,
    pub sharing: Sharing,
}

impl State {
    pub fn new(theory: &Theory) -> State {
        State {
            operators: theory.operators.clone(),
            flags: flags::Flags::default(),
            streams: streams::Streams::default(),
            folder: files::Folder::default(),
            prompts: prompts::Prompts::default(),
            random: random::Generator::default(),
            adopted: FxHashSet::default(),
            clock: timing::Clock::default(),
            last_indexed: Vec::new(),
            last_short: None,
            spare_text: String::new(),
            sharing: Sharing::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.streams.bytes() + self.folder.bytes()
    }

    pub fn written_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.folder.written()
    }

    pub fn prompt(&self) -> &str {
        self.prompts.current()
    }

    /// A line of input has come.
    pub fn answer_prompt(&mut self) {
        self.prompts.begin_line();
    }

    /// The goal that was waiting, for input or for time to pass, has been left.
    pub fn stop_waiting(&mut self) {
        self.standard_input().stop_waiting();
        self.clock.slept_ms = 0.0;
        self.streams.leave_question();
        self.prompts.begin_line();
    }

    pub fn standard_input(&mut self) -> &mut input_buffer::Input {
        self.streams.input(streams::Direction::Input as streams::StreamId)
    }
}

/// Starts the clock of a new machine, and gives it the flags that its program set while loading.
pub fn begin(machine: &mut Machine) {
    machine.builtins.clock.start(machine.host.now_ms());
    for (name, value) in &machine.theory.clone().flags {
        flags::assign(machine, *name, value.clone());
    }
}

/// The number functions that are not pure, such as `random/1` and `cputime`. `None` for other names.
pub fn impure_function(
    machine: &mut Machine,
    name: Atom,
    arguments: &[Number],
) -> Option<Result<Number, Raise>> {
    Some(match (&*name.text(), arguments) {
        ("random" | "random_float", _) if machine.effects.is_probing => Err(Raise::Wait),
        ("random", [bound]) => random::integer_below(machine, bound),
        ("random_float", []) => Ok(Number::Float(machine.builtins.random.fraction())),
        ("cputime", []) => Ok(Number::Float(timing::elapsed_ms(machine) / 1000.0)),
        ("realtime", []) => Ok(Number::Int((machine.host.now_ms() / 1000.0) as i64)),
        _ => return None,
    })
}

/// One solution for each row that fits the arguments, with no choice left after the last.
fn table(heap: &mut Heap, arguments: &[Cell], rows: impl IntoIterator<Item = Vec<Term>>) -> Solutions {
    let goal = heap.list(arguments);
    let mut fitting = Vec::new();
    for row in rows {
        let row = heap.instantiate(&Term::list(row));
        if heap.can_unify(row, goal) {
            fitting.push(row);
        }
    }
    match fitting[..] {
        [only] => heap.unify(only, goal).into(),
        _ => Solutions::rows(fitting.into_iter().map(|row| heap.store(row)).collect()),
    }
}

fn attempt(holds: bool, is_last: bool) -> Attempt {
    if is_last { Attempt::Last(holds) } else { Attempt::More(holds) }
}

fn small(count: usize) -> Cell {
    Cell::small(count as i64)
}

/// `None` for an unbound argument.
fn optional_integer(heap: &mut Heap, cell: Cell) -> Result<Option<i64>, Raise> {
    if cell.is_var() { Ok(None) } else { heap.expect_integer(cell).map(Some) }
}

/// An integer that is not negative, clamped to `usize`.
fn expect_count(heap: &mut Heap, cell: Cell) -> Result<usize, Raise> {
    match heap.expect_integer(cell)? {
        ..0 => Err(heap.domain_error("not_less_than_zero", cell)),
        count => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
    }
}

fn expect_arity(heap: &mut Heap, cell: Cell) -> Result<usize, Raise> {
    let arity = expect_count(heap, cell)?;
    if arity > Cell::MAX_ARITY { Err(heap.representation_error("max_arity")) } else { Ok(arity) }
}

/// The dereferenced arguments of a term that is `name(Left, Right)`.
fn as_binary(heap: &Heap, term: Cell, name: Atom) -> Option<(Cell, Cell)> {
    match heap.callable(term)? {
        (found, [left, right]) if found == name => Some((heap.deref(*left), heap.deref(*right))),
        _ => None,
    }
}

/// One item of a list of options: `name(Value)`.
struct Setting {
    whole: Cell,
    name: &'static str,
    value: Cell,
}

/// Reads a list of options. `domain` names the error for an item of another shape.
fn settings(heap: &mut Heap, list: Cell, domain: &str) -> Result<Vec<Setting>, Raise> {
    let items = heap.expect_list(list)?;
    if items.iter().any(|item| item.is_var()) {
        return Err(Raise::Instantiation);
    }
    let read = |whole| match heap.parts(whole) {
        Some((name, [value])) => Ok(Setting { whole, name, value: heap.deref(*value) }),
        _ => Err(heap.domain_error(domain, whole)),
    };
    items.into_iter().map(read).collect()
}

#[cfg(test)]
mod tests {
    use kernel::library::{self, Evidence};

    use super::*;

    #[test]
    fn every_public_native_has_an_entry() {
        for native in TABLES.iter().copied().flatten().filter(|native| !native.name.starts_with('$')) {
            let entry = library::public(Atom::new(native.name), native.arity as u32);
            assert!(entry.is_some_and(|entry| entry.evidence != Evidence::Clauses), "{}", native.name);
        }
    }
}
