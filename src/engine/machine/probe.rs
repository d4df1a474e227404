//! What a goal was doing when a limit ended it.
//!
//! A last call leaves no frame, so the stacks do not show most recursions. The goal is lost anyway, so it is
//! stepped through a few more calls, in silence and short of any lasting change, and each call is noted with
//! the one that it was made for. None of this is counted as work of the run.

use std::mem::replace;
use std::rc::Rc;

use kernel::program::{Clause, PredicateKey};
use kernel::syntax::{Diagnostic, Span};
use kernel::term::{Atom, Term};
use kernel::{atom, budget};
use rustc_hash::FxHashMap;

use super::effects::{Effects, Hold};
use super::execute::Exit;
use crate::engine::code::bytecode::Address;
use crate::engine::control::messages::span_of;
use crate::engine::interface::{Channel, FileForm, Unreadable};
use crate::engine::trace::FIRST_OMITTED;
use crate::engine::{Cell, Exporter, Host, Limits, Machine, View};

/// In calls, and in what heavy builtins and long series of returns are worth.
const EFFORT: u32 = 6000;
const EFFORT_OF_RETURNS: u32 = 200;
/// What its steps may add to the memory in use.
const SPARE_BYTES: usize = 2 << 20;
/// The nodes that are kept of an argument.
const SKETCHED_NODES: usize = 24;
/// How many parts of a term are searched for another.
const SEARCHED_PARTS: usize = 16;
const SEARCHED_NODES: usize = 2000;
const SEARCHED_FRAMES: usize = 20_000;
/// The arguments of a call with more are not looked at.
const MAX_ARITY: u32 = 32;

/// What was seen of a goal that reached a limit.
#[derive(Default)]
pub struct Sighting {
    /// The longest series of calls, each made for the one before it.
    pub calls: Vec<Call>,
    /// The program's innermost goal when the limit was reached.
    pub place: Option<Written>,
    /// The program's goal that the most of the newest frames wait for, and their number.
    pub waiting: Option<(Written, usize)>,
}

#[derive(Clone)]
pub struct Written {
    pub clause: Rc<Clause>,
    pub span: Option<Span>,
}

#[derive(Clone)]
pub struct Call {
    pub key: PredicateKey,
    pub arguments: Vec<Argument>,
    /// The program's innermost goal that waits for it.
    pub awaited_at: Option<Span>,
}

#[derive(Clone)]
pub struct Argument {
    pub sketch: Term,
    /// Since the nearest call of the same predicate above.
    pub change: Change,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// It is the very same term, with no variable left to bind.
    None,
    /// It has the earlier one as a part.
    Grown,
    /// It is a variable under constraints, which no sketch shows.
    Hidden,
    Other,
}

struct Noted {
    call: Call,
    cells: Vec<Cell>,
    /// The frame and the address that it returns to.
    returns_to: (u32, Address),
    parent: Option<usize>,
    depth: usize,
}

impl Machine {
    /// For a goal that has reached a limit. `can_go_on` if that was between two instructions.
    pub(super) fn probe(&mut self, can_go_on: bool) {
        let (place, waiting) =
            (self.written_at(self.address).or_else(|| self.awaited_at()), self.most_awaited());
        let mut sighting = Sighting { calls: Vec::new(), place, waiting };
        if can_go_on && self.heap.check_room().is_ok() {
            let mut noted = Vec::new();
            self.aside(|machine| noted = machine.step_through_calls());
            let deepest = (0..noted.len()).max_by_key(|index| noted[*index].depth);
            sighting.calls = lineage(&noted, deepest).map(|index| noted[index].call.clone()).collect();
            sighting.calls.reverse();
        }
        self.sighting = Some(sighting);
    }

    /// Does `steps` with no way to the outside, and with no time or memory for a heavy one.
    fn aside(&mut self, steps: impl FnOnce(&mut Machine)) {
        self.settle();
        let memory_bytes = self.limits.memory_bytes.min(self.memory_bytes() + SPARE_BYTES);
        let own_limits = Limits { inferences: None, depth: None, memory_bytes, ..self.limits };
        let limits = replace(&mut self.limits, own_limits);
        let allowance = self.heap.room.allowance;
        self.heap.room.allowance = allowance.min(self.heap.top() + SPARE_BYTES / size_of::<Cell>());
        let host = replace(&mut self.host, Box::new(Mute));
        let held = Effects { hold: Hold::At(self.effects.count), is_probing: true, ..self.effects };
        let effects = replace(&mut self.effects, held);
        // Only long work asks for the deadline.
        budget::stop_when(|| true, || steps(self));
        _ = self.grant(0);
        self.settle();
        self.heap.regain_room();
        (self.limits, self.heap.room.allowance, self.host, self.effects) = (limits, allowance, host, effects);
    }

    fn step_through_calls(&mut self) -> Vec<Noted> {
        let (mut noted, mut effort, effects) = (Vec::new(), 0_u32, self.effects.count);
        let mut keys: FxHashMap<Address, Option<PredicateKey>> = FxHashMap::default();
        self.set_global(atom!("$probe"), Cell::NIL);
        while effort < EFFORT && self.effects.count == effects && !self.has_woken_goals() {
            _ = self.grant(0);
            self.renew_steps(&mut 0);
            let exit = self.run_inner_loop();
            effort = effort.saturating_add(self.heap.work.countdown.get().unsigned_abs().max(1));
            if self.heap.check_room().is_err() {
                break;
            }
            match exit {
                Exit::Tick { at_call: true, .. } => {
                    if let Some(key) = *keys.entry(self.address).or_insert_with(|| self.entered_predicate()) {
                        self.note_call(key, &mut noted);
                    }
                }
                Exit::Yielded => {}
                Exit::Returned => effort += EFFORT_OF_RETURNS,
                Exit::Slow => match self.run_slowly() {
                    Ok(address) => self.address = address,
                    Err(_) => break,
                },
                _ => break,
            }
        }
        noted
    }

    /// Just after a call.
    fn entered_predicate(&self) -> Option<PredicateKey> {
        self.procedures.iter().find(|(_, entry)| **entry == Some(self.address)).map(|((key, _), _)| *key)
    }

    fn note_call(&mut self, key: PredicateKey, noted: &mut Vec<Noted>) {
        // A global variable is restored by backtracking, so it has the latest call that still stands.
        let latest = self.global(atom!("$probe")).and_then(|cell| self.heap.expect_integer(cell).ok());
        let is_running = |index: &usize| {
            let (frame, address) = noted[*index].returns_to;
            let mut callers = self.stacks.callers().take_while(|(caller, _)| *caller >= frame);
            callers.any(|caller| caller == (frame, address))
        };
        let parent = lineage(noted, latest.map(|index| index as usize)).find(is_running);
        let arity = if key.arity > MAX_ARITY { return } else { key.arity as usize };
        let registers = self.registers()[..arity].to_vec();
        let cells: Vec<Cell> = registers.into_iter().map(|cell| self.heap.deref(cell)).collect();
        let earlier = lineage(noted, parent).take(SEARCHED_PARTS).find(|index| noted[*index].call.key == key);
        let mut exporter = Exporter::default();
        let argument = |(position, cell): (usize, &Cell)| {
            let before = earlier
                .map(|index| (noted[index].cells[position], noted[index].call.arguments[position].change));
            let change = match before {
                _ if cell.is_attributed() => Change::Hidden,
                Some((before, change))
                    if before == *cell && (change == Change::None || self.seems_ground(*cell)) =>
                {
                    Change::None
                }
                Some((before, _)) if self.has_part(*cell, before) => Change::Grown,
                _ => Change::Other,
            };
            Argument { sketch: self.outline(*cell, &mut { SKETCHED_NODES }, &mut exporter), change }
        };
        let arguments = cells.iter().enumerate().map(argument).collect();
        let call = Call { key, arguments, awaited_at: self.awaited_at().and_then(|goal| goal.span) };
        let depth = parent.map_or(0, |parent| noted[parent].depth + 1);
        self.set_global(atom!("$probe"), Cell::small(noted.len() as i64));
        noted.push(Noted {
            call,
            cells,
            returns_to: (self.stacks.frame, self.stacks.continuation),
            parent,
            depth,
        });
    }

    /// A copy of the first `nodes` nodes, which also bound the recursion.
    fn outline(&self, cell: Cell, nodes: &mut usize, exporter: &mut Exporter) -> Term {
        match self.heap.view(cell) {
            View::Compound(name, arguments) if arguments.len() <= *nodes => {
                *nodes -= arguments.len();
                let arguments: Vec<Term> =
                    arguments.iter().map(|it| self.outline(*it, nodes, exporter)).collect();
                Term::compound(name.keep(), arguments)
            }
            View::Compound(..) => Term::Var(FIRST_OMITTED),
            View::Str(text) if text.len() > SEARCHED_NODES => Term::Var(FIRST_OMITTED),
            _ => exporter.export(&self.heap, cell),
        }
    }

    /// The first parts of a term, level by level.
    fn parts(&self, whole: Cell, most: usize) -> Vec<Cell> {
        let mut parts = vec![whole];
        let mut next = 0;
        while next < parts.len() {
            let inner = self.heap.arguments(parts[next]).iter().take(most - parts.len());
            parts.extend(inner.map(|cell| self.heap.deref(*cell)));
            next += 1;
        }
        parts
    }

    fn seems_ground(&self, cell: Cell) -> bool {
        !self.parts(cell, SEARCHED_NODES).iter().any(|part| part.is_var())
    }

    fn has_part(&self, whole: Cell, part: Cell) -> bool {
        self.parts(whole, SEARCHED_PARTS)[1..].contains(&self.heap.deref(part))
    }

    fn written_at(&self, address: Address) -> Option<Written> {
        let place = self.code.place(address).filter(|place| place.in_program)?;
        let clause = place.clause.clone()?;
        Some(Written { span: span_of(Some(&place.goal), &clause), clause })
    }

    fn awaited_at(&self) -> Option<Written> {
        let mut callers = self.stacks.callers().take(SEARCHED_PARTS);
        callers.find_map(|(_, address)| self.written_at(address.saturating_sub(1)))
    }

    fn most_awaited(&self) -> Option<(Written, usize)> {
        let mut counts: FxHashMap<Address, usize> = FxHashMap::default();
        for (_, address) in self.stacks.callers().take(SEARCHED_FRAMES) {
            *counts.entry(address.saturating_sub(1)).or_default() += 1;
        }
        let written =
            counts.into_iter().filter_map(|(address, count)| Some((self.written_at(address)?, count)));
        written.max_by_key(|(_, count)| *count)
    }
}

/// A call, then those that it was made for.
fn lineage(noted: &[Noted], from: Option<usize>) -> impl Iterator<Item = usize> {
    std::iter::successors(from, |index| noted[*index].parent)
}

/// Nothing that a probed goal does reaches the outside.
struct Mute;

impl Host for Mute {
    fn write(&mut self, _: Channel, _: &str) {}

    fn now_ms(&mut self) -> f64 {
        0.0
    }

    fn has_passed(&mut self, _: f64, _: u64) -> bool {
        false
    }

    fn next_stop(&self) -> Option<u64> {
        None
    }

    fn note_stop(&mut self, _: u64) {}

    fn wait(&mut self, ms: f64) -> f64 {
        ms
    }

    fn warn(&mut self, _: Diagnostic) {}

    fn read_file(&mut self, _: &str, _: FileForm) -> Result<Rc<[u8]>, Unreadable> {
        Err(Unreadable::Refused("the run has ended".to_owned()))
    }

    fn call_function(&mut self, _: Atom, _: Vec<Term>) -> Result<Option<Term>, String> {
        Err("the run has ended".to_owned())
    }

    fn held_bytes(&self) -> usize {
        0
    }

    fn uses(&self) -> u64 {
        0
    }
}
