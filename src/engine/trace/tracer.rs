//! Switching the ports on and off, in the middle of a run.
//!
//! While they are on, the program's calls are linked to a `Port` instruction in front of each predicate, and
//! its clauses are compiled a second time, with ports around the builtins that go in line. A switch unlinks
//! every call and exchanges the two sets of code, so a run pays for tracing only while it traces.

use kernel::atom;
use kernel::library::{self, MetaArgument};
use kernel::program::{Goal, PredicateKey, Theory};
use kernel::term::{Atom, Term};
use rustc_hash::FxHashSet;

use super::ports::{Boxes, Port};
use crate::engine::code::bytecode::{Address, CallKind, Instruction, fixed};
use crate::engine::code::compile::Access;
use crate::engine::{Cell, Machine, Native, Outcome, Raise};

pub const NATIVES: &[Native] = &[
    Native::outer("trace", 0, start),
    Native::outer("gtrace", 0, start),
    Native::outer("notrace", 0, |machine| change(machine, |tracer| tracer.shows_all = false)),
    Native::outer("nodebug", 0, |machine| {
        change(machine, |tracer| (tracer.shows_all, tracer.spied) = Default::default())
    }),
    Native::outer("nospyall", 0, |machine| change(machine, |tracer| tracer.spied.clear())),
    Native::outer("$spy", 3, spy),
    Native::test("tracing", 0, |machine, _| Ok(machine.trace.tracer.shows_all)),
    Native::test("$show_port", 2, show_port),
];

#[derive(Default)]
pub struct Tracer {
    shows_all: bool,
    /// Names, each with one arity or with any.
    spied: FxHashSet<(Atom, Option<u32>)>,
    hidden_ports: Vec<Port>,
    pub boxes: Boxes,
    /// The entries of the procedures, in the set of code that is not in use.
    pub other_entries: Vec<Option<Address>>,
    /// The calls that have been linked since the last switch, each with its procedure.
    pub links: Vec<(Address, u32, CallKind)>,
}

impl Tracer {
    pub fn shows_all(&self) -> bool {
        self.shows_all
    }

    /// Whether code is compiled and linked with ports.
    pub fn is_on(&self) -> bool {
        self.shows_all || !self.spied.is_empty()
    }

    fn follows(&self, key: PredicateKey) -> bool {
        self.shows_all || [None, Some(key.arity)].iter().any(|arity| self.spied.contains(&(key.name, *arity)))
    }

    pub(super) fn shows(&self, port: Port, key: PredicateKey) -> bool {
        self.follows(key) && !self.hidden_ports.contains(&port)
    }
}

/// Whether the goals after a call of it are likely to be traced.
pub fn starts_tracing(key: PredicateKey) -> bool {
    key.module == atom!("toplevel") && matches!(key.name.name(), "trace" | "gtrace" | "spy")
}

/// Whether a trace shows calls of it. The connectives, `call/N` and the library's helpers are passed over.
pub fn has_ports(theory: &Theory, key: PredicateKey) -> bool {
    let Some(entry) = library::entry(key.module, key.name, key.arity) else {
        return theory.predicate(key).map_or(!key.name.name().starts_with('$'), |it| !it.bundled)
            && key.module != Atom::SYSTEM
            && key.module != Atom::RULES;
    };
    let goal = theory.qualify(key.module, &Term::compound(key.name, (0..key.arity).map(Term::Var)));
    let is_silent = matches!(key.name.name(), "true" | "\\+" | "notrace" | "nodebug") || starts_tracing(key);
    entry.is_documented()
        && !is_silent
        && matches!(
            theory.view(&goal),
            Goal::Predicate { .. } | Goal::Once(_) | Goal::Not { .. } | Goal::Catch { .. }
        )
}

impl Machine {
    pub fn start_tracing(&mut self) {
        self.change_tracer(|tracer| tracer.shows_all = true);
    }

    fn change_tracer(&mut self, change: impl FnOnce(&mut Tracer)) {
        let tracer = &mut self.trace.tracer;
        let was_on = tracer.is_on();
        change(tracer);
        if tracer.is_on() == was_on {
            return;
        }
        tracer.other_entries.resize(self.procedures.len(), None);
        for (entry, other) in self.procedures.values_mut().zip(&mut tracer.other_entries) {
            std::mem::swap(entry, other);
        }
        for (address, procedure, kind) in tracer.links.drain(..) {
            self.code.instructions[address as usize] = Instruction::Unlinked { procedure, kind };
        }
        self.goal_entries.clear();
        self.oldest_current_code = self.code.next_address();
    }

    /// How a goal of the program is to reach this predicate.
    pub fn access_from_program(&self, key: PredicateKey) -> Access {
        let is_traced = self.trace.tracer.is_on() && has_ports(&self.theory, key);
        if is_traced { Access::Traced } else { Access::Public }
    }

    fn key_of(&self, procedure: usize) -> Option<PredicateKey> {
        self.procedures.get_index(procedure).map(|((key, _), _)| *key)
    }

    /// What a predicate of the library calls is its own affair, unless it was given goals to call.
    fn is_followed(&mut self, key: PredicateKey) -> bool {
        let entry = |key: PredicateKey| library::entry(key.module, key.name, key.arity);
        let caller = self.trace.tracer.boxes.innermost_key().and_then(entry);
        let is_closed = caller.is_some_and(|it| it.arguments.iter().all(|role| *role == MetaArgument::Plain));
        self.trace.tracer.follows(key) && !(is_closed && entry(key).is_some())
    }

    /// Passes the Call port, and enters the predicate under a frame that returns to its Exit port.
    pub fn enter_by_port(&mut self, procedure: u32) -> Result<Address, Raise> {
        let Some(key) = self.key_of(procedure as usize) else { return Ok(fixed::FAIL) };
        self.address = fixed::PROCEED;
        if self.is_followed(key) {
            let arguments = self.registers()[..key.arity as usize].to_vec();
            let goal = self.heap.compound(key.name, &arguments);
            let serial = self.pass_call(key, goal);
            self.stacks.allocate(3);
            for (slot, value) in (0..).zip([Cell::small(serial), Cell::small(procedure.into()), goal]) {
                *self.stacks.slot(slot) = value;
            }
            self.stacks.continuation = fixed::EXIT_PORT;
        }
        match self.entry(key, Access::Public)? {
            Some(entry) => Ok(entry),
            None => self.unknown(key),
        }
    }
}

/// The instruction at `EXIT_PORT`.
pub fn leave_by_port(machine: &mut Machine) -> Result<Address, Raise> {
    let values = [0, 1, 2].map(|slot| *machine.stacks.slot(slot));
    exit_in_line(machine, &values)?;
    machine.stacks.deallocate();
    Ok(machine.stacks.continuation)
}

/// Before a builtin that goes in line: `(-Serial, +Procedure, +Goal)`. Serial is 0 if it is not followed.
pub fn call_in_line(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let key = machine.key_of(arguments[1].address()).filter(|key| machine.is_followed(*key));
    let serial = key.map_or(0, |key| machine.pass_call(key, arguments[2]));
    Ok(machine.heap.unify(arguments[0], Cell::small(serial)))
}

/// After it, with the same arguments.
pub fn exit_in_line(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    if let (Some(serial @ 1..), Some(key)) = (arguments[0].as_small(), machine.key_of(arguments[1].address()))
    {
        machine.pass_exit(serial, key, arguments[2]);
    }
    Ok(true)
}

fn change(machine: &mut Machine, change: impl FnOnce(&mut Tracer)) -> Result<Address, Raise> {
    // The interpreter behind why-not and the replay reports each step in its own way.
    if machine.global(atom!("$trace")).is_none() {
        machine.change_tracer(change);
    }
    Ok(fixed::WAKE_PROCEED)
}

fn start(machine: &mut Machine) -> Result<Address, Raise> {
    change(machine, |tracer| tracer.shows_all = true)
}

/// `'$spy'(+Name, ?Arity, +IsSet)`.
fn spy(machine: &mut Machine) -> Result<Address, Raise> {
    let [name, arity, is_set] = [0, 1, 2].map(|place| machine.registers()[place]);
    let name = machine.heap.expect_atom(name)?;
    let arity = machine.heap.deref(arity).as_small().map(|arity| u32::try_from(arity).unwrap_or(u32::MAX));
    if machine.heap.deref(is_set) == Cell::TRUE {
        change(machine, |tracer| _ = tracer.spied.insert((name, arity)))
    } else {
        change(machine, |tracer| tracer.spied.retain(|it| it.0 != name || (arity.is_some() && it.1 != arity)))
    }
}

/// `'$show_port'(+Port, +IsShown)`.
fn show_port(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let port = match machine.heap.expect_atom(arguments[0])?.name() {
        "call" => Port::Call,
        "exit" => Port::Exit,
        "redo" => Port::Redo,
        "fail" => Port::Fail,
        "exception" => Port::Exception,
        "unify" | "cut" => return Ok(true),
        _ => return Err(machine.heap.domain_error("port", arguments[0])),
    };
    let hidden = &mut machine.trace.tracer.hidden_ports;
    hidden.retain(|other| *other != port);
    if arguments[1] != Cell::TRUE {
        hidden.push(port);
    }
    Ok(true)
}
