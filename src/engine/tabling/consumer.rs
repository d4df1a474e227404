//! A suspended call of an open table: a copy of the frames between it and its tabled clause's start.
//!
//! While it waits, the search goes on as if it had failed. That is harmless unless something acts on
//! the failure, so a negation, an else branch or a collection around the call is refused. A cut after
//! it may likewise come too late for the alternatives that it should have removed.

use std::rc::Rc;

use kernel::atom;
use smallvec::{SmallVec, smallvec};

use super::delays;
use super::encoding::decode;
use super::schedule::Call;
use super::table::Table;
use super::{encode, must_not_share, pack_encoded};
use crate::engine::code::bytecode::{Address, Pruning, Slot, fixed};
use crate::engine::control::natives::{scope, scope_level};
use crate::engine::memory::heap::Undo;
use crate::engine::memory::stacks::Stacks;
use crate::engine::{Cell, Machine, Raise, Stored};

pub(super) struct Consumer {
    pub table: Rc<Table>,
    pub owner: Rc<Table>,
    /// The first answer that it has not read.
    pub next: u32,
    pub is_negation: bool,
    /// Some cut that it may reach has alternatives that have been tried meanwhile.
    pub may_cut_late: bool,
    /// Whether the delays, the log and the depth are among its values. Usually there are none.
    has_context: bool,
    catches: u16,
    /// A compound of the answer that it wants, any context, and each frame from the outermost:
    /// its address and its slots. That of a `catch/3` is followed by its recovery, as a negative address.
    values: Values,
}

enum Values {
    Row(Box<[Cell]>),
    /// Packed with their constraints.
    Copy(Box<Stored>),
}

// What a cut removes once its frame is rebuilt. A copy holds these in place of heights of the stack.

/// The consumer's further answers too: there was nothing else to remove.
const CONSUMER: Cell = Cell::small(0);
/// Only what has come after the answer. A clause cannot commit to an answer of the very call that it
/// is running for, since that answer needs the other clauses.
const SINCE_ANSWER: Cell = Cell::small(1);
/// The driver's choice point, whose absence then shows that the cut was late.
const LATE: Cell = Cell::small(2);

/// Whether a frame that returns to this address is of a clause of the table's own predicate.
fn is_in(machine: &Machine, address: Address, table: &Table) -> bool {
    let (key, clause) =
        (table.predicate.key, machine.code.place(address - 1).and_then(|place| place.clause.as_ref()));
    let head = clause.and_then(|clause| clause.head.callable());
    head.is_some_and(|(name, arguments)| name == key.name && arguments.len() as u32 == key.arity)
}

impl Drop for Consumer {
    fn drop(&mut self) {
        self.owner.charge.release(self.bytes());
    }
}

impl Consumer {
    /// With the slack of the list that it is in, and the allocator's share.
    fn bytes(&self) -> usize {
        let values = match &self.values {
            Values::Row(row) => size_of_val(&**row),
            Values::Copy(copy) => copy.bytes(),
        };
        size_of::<Consumer>() * 3 / 2 + values + 16
    }

    pub fn row(&self) -> &[Cell] {
        if let Values::Row(row) = &self.values { row } else { &[] }
    }

    /// Whether resuming it could change anything.
    pub fn can_matter(&self) -> bool {
        let is_needless = self.owner.is_answered() && !self.may_cut_late;
        let is_refuted = self.is_negation && self.table.has_true_answer();
        self.owner.position().is_some() && !is_needless && !is_refuted
    }

    pub fn has_answers_to_read(&self) -> bool {
        (self.next as usize) < self.table.answer_count()
    }

    /// A new copy of its values, with their constraints.
    pub fn load(&self, machine: &mut Machine) -> Cell {
        match &self.values {
            Values::Row(row) => decode(&mut machine.heap, &machine.tables.pool, atom!("$consumer"), row),
            Values::Copy(copy) => {
                let packed = machine.heap.load(copy);
                machine.unpack(packed)
            }
        }
    }

    /// The current continuation, as a consumer for `wanted`. `None` if it cannot wait.
    pub fn capture(
        machine: &mut Machine,
        table: Rc<Table>,
        wanted: Cell,
        is_negation: bool,
    ) -> Result<Option<Consumer>, Raise> {
        let Some(Call { run, .. }) = machine.tables.schedule.calls.last() else { return Ok(None) };
        let (owner, first_variable) = (run.owner.clone(), run.first_variable);
        let is_left_recursion = Rc::ptr_eq(&table, &owner) && !table.is_ground && !is_negation;
        let Some(Frames { values, may_cut_late, has_context, catches }) =
            Frames::current(machine, wanted, is_left_recursion)
        else {
            return Ok(None);
        };
        encode(machine, values)?;
        let packed = pack_encoded(machine, values, first_variable);
        let values = if packed != values || must_not_share(machine) {
            Values::Copy(machine.heap.store(packed).into())
        } else {
            Values::Row(machine.tables.encoder.row[..].into())
        };
        let consumer =
            Consumer { table, owner, next: 0, is_negation, may_cut_late, has_context, catches, values };
        consumer.owner.charge.add(consumer.bytes());
        Ok(Some(consumer))
    }

    /// Puts its frames on the stack, from what `load` gave. Returns the answer that it wants.
    pub fn rebuild(&self, machine: &mut Machine, loaded: Cell) -> Option<Cell> {
        let values: SmallVec<[Cell; 32]> = machine.heap.arguments(machine.heap.deref(loaded)).into();
        let mut values = values.into_iter();
        let wanted = values.next()?;
        let (mut delayed, mut log, mut depth) = (Cell::NIL, machine.log.newest, 0);
        if self.has_context {
            (delayed, log, depth) = (values.next()?, values.next()?, values.next()?.as_small()? as u64);
        }
        delays::replace(machine, delayed);
        if depth != machine.depth {
            machine.heap.record(Undo::Depth(std::mem::replace(&mut machine.depth, depth)));
        }
        let late = machine.choice_count() - 1;
        // The choice points of its catches come first, and then the one that reads the answers.
        let since_answer = machine.choice_count() + usize::from(self.catches) + 1;
        while let Some(address) = values.next() {
            let (is_recovery, address) =
                (address.as_small()? < 0, address.as_small()?.unsigned_abs() as Address);
            let (site, height) = (machine.code.site(address)?, machine.choice_count());
            let level = |reach| match reach {
                CONSUMER => Cell::small(height as i64),
                SINCE_ANSWER => Cell::small(since_answer as i64),
                _ => Cell::small(late as i64),
            };
            if !is_recovery {
                machine.stacks.allocate(site.size);
                machine.stacks.continuation = address;
            }
            for &slot in &site.live {
                let value = values.next()?;
                *machine.stacks.slot(slot) = match (site.pruning(slot), scope_level(&machine.heap, value)) {
                    (Some(_), _) => level(value),
                    (None, Some(reach)) => scope(&mut machine.heap, level(reach)),
                    (None, None) => value,
                };
            }
            if is_recovery {
                machine.log.newest = values.next()?;
                machine.push_choice(address, address, &[]);
                machine.stacks.choices.last_mut()?.is_catch = true;
            }
        }
        machine.log.newest = log;
        Some(wanted)
    }
}

/// What a consumer keeps of the continuation, while that is still on the heap.
struct Frames {
    values: Cell,
    may_cut_late: bool,
    has_context: bool,
    catches: u16,
}

impl Frames {
    fn current(machine: &mut Machine, wanted: Cell, is_left_recursion: bool) -> Option<Frames> {
        let Call { level: base_level, run, .. } = machine.tables.schedule.calls.last()?;
        let choices = machine.stacks.choices.get(*base_level..)?;
        let last_alternative = choices
            .iter()
            .rposition(|choice| !choice.is_catch && choice.alternative != fixed::FAIL)
            .map_or(0, |index| base_level + index);
        let mut may_cut_late = false;
        let mut reach = |level: Cell, pruning, is_own_clause| {
            if is_own_clause && pruning == Pruning::Cut {
                SINCE_ANSWER
            } else if level.address() > last_alternative {
                CONSUMER
            } else {
                may_cut_late = true;
                LATE
            }
        };

        let mut values: SmallVec<[Cell; 32]> = smallvec![wanted];
        let has_context = machine.proving || machine.depth > 0 || delays::is_undefined(machine);
        if has_context {
            values.extend([delays::current(machine), machine.log.newest, Cell::small(machine.depth as i64)]);
        }
        let mut callers: SmallVec<[(u32, Address); 8]> =
            machine.stacks.callers().take_while(|(frame, _)| *frame > run.base_frame).collect();
        let mut catch_choices = choices.iter().filter(|choice| choice.is_catch).peekable();
        let mut catches: u16 = 0;
        while let Some((frame, address)) = callers.pop() {
            let site = machine.code.site(address).filter(|site| !site.needs_all_answers)?;
            let value = |slot: Slot| machine.stacks.frames[Stacks::slot_index(frame, slot)];
            let is_own_clause =
                is_left_recursion && !site.levels.is_empty() && is_in(machine, address, &run.owner);
            values.push(Cell::small(address.into()));
            for &slot in &site.live {
                values.push(match (site.pruning(slot), scope_level(&machine.heap, value(slot))) {
                    (Some(pruning), _) => reach(value(slot), pruning, is_own_clause),
                    (None, Some(level)) => {
                        scope(&mut machine.heap, reach(level, Pruning::Cut, is_own_clause))
                    }
                    (None, None) => value(slot),
                });
            }
            while catch_choices.next_if(|choice| choice.frame < frame).is_some() {}
            if let Some(choice) = catch_choices.next_if(|choice| choice.frame == frame) {
                catches = catches.checked_add(1)?;
                values.push(Cell::small(-i64::from(choice.alternative)));
                values.extend(machine.code.site(choice.alternative)?.live.iter().map(|slot| value(*slot)));
                values.push(choice.log);
            }
        }

        let values = machine.heap.compound(atom!("$consumer"), &values);
        Some(Frames { values, may_cut_late, has_context, catches })
    }
}
