//! A suspended call of an open table: a copy of the frames between it and its tabled clause's start.
//!
//! While it waits, the search goes on as if it had failed. That is harmless unless something acts on
//! the failure, so a negation, an else branch or a collection around the call is refused. A cut after
//! it may likewise come too late for the alternatives that it should have removed.

use std::rc::Rc;

use super::delays;
use super::schedule::Call;
use super::table::Table;
use crate::engine::bytecode::{Address, Pruning, Site, Slot, fixed};
use crate::engine::control::{scope, scope_level};
use crate::engine::heap::Undo;
use crate::engine::stacks::Stacks;
use crate::engine::{Cell, Charge, Machine, Stored};

pub(super) struct Consumer {
    pub table: Rc<Table>,
    pub owner: Rc<Table>,
    pub is_negation: bool,
    /// The first answer that it has not read.
    pub next: usize,
    /// Some cut that it may reach has alternatives that have been tried meanwhile.
    pub may_cut_late: bool,
    /// Outermost first.
    frames: Vec<Frame>,
    /// The list of the call's goal and answer, the delays, the log and what the frames hold, packed.
    values: Stored,
    depth: u64,
    _charge: Charge,
}

struct Frame {
    address: Address,
    /// For the frame of a `catch/3`: where it takes a ball.
    recovery: Option<Address>,
}

// What a cut removes once its frame is rebuilt. A copy holds these in place of heights of the stack.

/// The consumer's further answers too: there was nothing else to remove.
const CONSUMER: Cell = Cell::small(0);
/// Only what has come after the answer. A clause cannot commit to an answer of the very call that it
/// is running for, since that answer needs the other clauses.
const SINCE_ANSWER: Cell = Cell::small(1);
/// The driver's choice point, whose absence then shows that the cut was late.
const LATE: Cell = Cell::small(2);

impl Consumer {
    /// Whether resuming it could change anything.
    pub fn can_matter(&self) -> bool {
        let is_answered = self.owner.is_ground && self.owner.has_true_answer() && !self.may_cut_late;
        let is_refuted = self.is_negation && self.table.has_true_answer();
        self.owner.position().is_some() && !is_answered && !is_refuted
    }

    /// A new copy of its values, with their constraints.
    pub fn load(&self, machine: &mut Machine) -> Cell {
        let packed = machine.heap.load(&self.values);
        machine.unpack(packed)
    }

    /// The current continuation, with `wanted` as its goal and answer. `None` if it cannot wait.
    pub fn capture(
        machine: &mut Machine,
        table: Rc<Table>,
        wanted: [Cell; 2],
        is_negation: bool,
    ) -> Option<Consumer> {
        let Call { level: base_level, run, .. } = machine.tables.schedule.calls.last()?;
        let (owner, first_variable) = (run.owner.clone(), run.first_variable);
        let choices = machine.stacks.choices.get(*base_level..)?;
        let last_alternative = choices
            .iter()
            .rposition(|choice| !choice.is_catch && choice.alternative != fixed::FAIL)
            .map_or(0, |index| base_level + index);
        let is_left_recursion = Rc::ptr_eq(&table, &owner) && !table.is_ground && !is_negation;
        let mut may_cut_late = false;
        let mut reach = |level: Cell, pruning| {
            if is_left_recursion && pruning == Pruning::Cut {
                SINCE_ANSWER
            } else if level.address() > last_alternative {
                CONSUMER
            } else {
                may_cut_late = true;
                LATE
            }
        };

        let mut callers: Vec<_> =
            machine.stacks.callers().take_while(|(frame, _)| *frame > run.base_frame).collect();
        let mut catches = choices.iter().filter(|choice| choice.is_catch).peekable();
        let mut values = vec![wanted[0], wanted[1], delays::current(machine), machine.log.newest];
        let mut frames = Vec::with_capacity(callers.len());
        while let Some((frame, address)) = callers.pop() {
            let site = machine.code.site(address).filter(|site| !site.needs_all_answers)?;
            let value = |slot: Slot| machine.stacks.frames[Stacks::slot_index(frame, slot)];
            for &slot in &site.live {
                values.push(match (site.pruning(slot), scope_level(&machine.heap, value(slot))) {
                    (Some(pruning), _) => reach(value(slot), pruning),
                    (None, Some(level)) => scope(&mut machine.heap, reach(level, Pruning::Cut)),
                    (None, None) => value(slot),
                });
            }
            while catches.next_if(|choice| choice.frame < frame).is_some() {}
            let catch = catches.next_if(|choice| choice.frame == frame);
            if let Some(choice) = catch {
                values.push(choice.log);
                values.extend(machine.code.site(choice.alternative)?.live.iter().map(|slot| value(*slot)));
            }
            frames.push(Frame { address, recovery: catch.map(|choice| choice.alternative) });
        }

        let values = machine.heap.list(&values);
        let packed = machine.pack_solution(values, first_variable);
        let values = machine.heap.store(packed);
        let charge = machine.heap.charge(2 * size_of::<Consumer>() + size_of_val(&*frames) + values.bytes());
        let depth = machine.depth;
        Some(Consumer {
            table,
            owner,
            is_negation,
            next: 0,
            may_cut_late,
            frames,
            values,
            depth,
            _charge: charge,
        })
    }

    /// Puts its frames on the stack, from what `load` gave. Returns the call's goal and answer.
    pub fn rebuild(&self, machine: &mut Machine, loaded: Cell) -> Option<[Cell; 2]> {
        let mut values = Vec::new();
        machine.heap.walk_list(loaded, |value| values.push(value));
        let (&[goal, answer, delayed, log], held) = values.split_first_chunk()?;
        let mut held = held.iter().copied();
        delays::replace(machine, delayed);
        if self.depth != machine.depth {
            machine.heap.record(Undo::Depth(std::mem::replace(&mut machine.depth, self.depth)));
        }
        let catches = self.frames.iter().filter(|frame| frame.recovery.is_some()).count();
        let (late, since_answer) = (machine.choice_count() - 1, machine.choice_count() + catches + 1);
        for frame in &self.frames {
            let height = machine.choice_count();
            let level = |reach| match reach {
                CONSUMER => Cell::small(height as i64),
                SINCE_ANSWER => Cell::small(since_answer as i64),
                _ => Cell::small(late as i64),
            };
            let site: &Site = machine.code.site(frame.address)?;
            machine.stacks.allocate(site.size);
            for &slot in &site.live {
                let value = held.next()?;
                *machine.stacks.slot(slot) = match (site.pruning(slot), scope_level(&machine.heap, value)) {
                    (Some(_), _) => level(value),
                    (None, Some(reach)) => scope(&mut machine.heap, level(reach)),
                    (None, None) => value,
                };
            }
            if let Some(recovery) = frame.recovery {
                machine.log.newest = held.next()?;
                for &slot in &machine.code.site(recovery)?.live {
                    *machine.stacks.slot(slot) = held.next()?;
                }
                machine.push_choice(recovery, recovery, &[]);
                machine.stacks.choices.last_mut()?.is_catch = true;
            }
            machine.stacks.continuation = frame.address;
        }
        machine.log.newest = log;
        Some([goal, answer])
    }
}
