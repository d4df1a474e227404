//! Predicates written in Rust.
//!
//! A native gets its arguments dereferenced. It is found by name and arity when a goal resolves to
//! a bundled predicate that has no clauses.

use std::sync::LazyLock;

use kernel::term::Atom;
use rustc_hash::FxHashMap;

use crate::engine::code::bytecode::Address;
use crate::engine::{Cell, Machine, Raise, Stored};

/// Whether the goal holds.
pub type Outcome = Result<bool, Raise>;

pub type TestFunction = fn(&mut Machine, &[Cell]) -> Outcome;
pub type SearchFunction = fn(&mut Machine, &[Cell]) -> Result<Solutions, Raise>;

/// Takes its arguments from the registers, and returns where to go on.
pub type OuterFunction = fn(&mut Machine) -> Result<Address, Raise>;

pub struct Native {
    pub name: &'static str,
    pub arity: usize,
    pub function: Function,
}

#[derive(Clone, Copy)]
pub enum Function {
    Test(TestFunction),
    Search(SearchFunction),
    Outer(OuterFunction),
}

impl Native {
    /// At most one solution, at once. It runs inline, with no call.
    pub const fn test(name: &'static str, arity: usize, function: TestFunction) -> Native {
        Native { name, arity, function: Function::Test(function) }
    }

    /// May have several solutions, or need several slices, or pass control on.
    pub const fn search(name: &'static str, arity: usize, function: SearchFunction) -> Native {
        Native { name, arity, function: Function::Search(function) }
    }

    /// Runs outside the inner loop, so that it can see the code and change the frames.
    pub const fn outer(name: &'static str, arity: usize, function: OuterFunction) -> Native {
        Native { name, arity, function: Function::Outer(function) }
    }
}

pub enum Solutions {
    None,
    One,
    /// The machine makes a choice point, then asks the generator for each solution.
    Many(Box<dyn Generator>),
    /// Continue as `call(Goal)`.
    Call(Cell),
    /// Succeeds, after the slice has ended, so that whoever drives the machine can look at it.
    Pause,
}

impl From<bool> for Solutions {
    fn from(holds: bool) -> Solutions {
        if holds { Solutions::One } else { Solutions::None }
    }
}

/// The state of a native between its solutions. It must hold no heap cells: collection moves them.
pub trait Generator {
    /// Called with the goal's arguments, and with the bindings of the last attempt undone.
    fn next(&mut self, machine: &mut Machine, arguments: &[Cell]) -> Result<Attempt, Raise>;
}

impl<F: FnMut(&mut Machine, &[Cell]) -> Result<Attempt, Raise>> Generator for F {
    fn next(&mut self, machine: &mut Machine, arguments: &[Cell]) -> Result<Attempt, Raise> {
        self(machine, arguments)
    }
}

/// Whether an attempt gave a solution. Long work goes in pieces that each return `More(false)`.
#[derive(Clone, Copy, Debug)]
pub enum Attempt {
    More(bool),
    Last(bool),
}

impl Solutions {
    pub fn from_fn(next: impl FnMut(&mut Machine, &[Cell]) -> Result<Attempt, Raise> + 'static) -> Solutions {
        Solutions::Many(Box::new(next))
    }

    /// One solution for each copy, a list, that unifies with the list of the goal's arguments.
    pub fn rows(rows: Vec<Stored>) -> Solutions {
        let (mut rows, mut charge) = (rows.into_iter(), None);
        Solutions::from_fn(move |machine, arguments| {
            charge
                .get_or_insert_with(|| machine.heap.charge(rows.as_slice().iter().map(Stored::bytes).sum()));
            let Some(row) = rows.next() else { return Ok(Attempt::Last(false)) };
            let (row, arguments) = (machine.heap.load(&row), machine.heap.list(arguments));
            let holds = machine.heap.unify(row, arguments);
            Ok(if rows.len() == 0 { Attempt::Last(holds) } else { Attempt::More(holds) })
        })
    }
}

static NATIVES: LazyLock<FxHashMap<(&str, usize), &Native>> = LazyLock::new(|| {
    let parts = [
        crate::engine::control::natives::NATIVES,
        crate::engine::fd::NATIVES,
        crate::engine::control::copies::NATIVES,
        crate::engine::control::coroutines::NATIVES,
        crate::engine::control::determinism::NATIVES,
        crate::engine::control::partial_waits::NATIVES,
        crate::engine::control::unfolding::NATIVES,
        crate::engine::trace::NATIVES,
        crate::engine::trace::tracer::NATIVES,
    ];
    let tables = parts
        .into_iter()
        .chain([crate::engine::control::bags::summaries::NATIVES])
        .chain(crate::engine::tabling::TABLES)
        .chain(crate::engine::builtins::TABLES.iter().copied());
    tables.flatten().map(|native| ((native.name, native.arity), native)).collect()
});

pub fn find_native(name: Atom, arity: usize) -> Option<&'static Native> {
    NATIVES.get(&(name.name(), arity)).copied()
}
