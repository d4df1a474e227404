//! Delimited continuations. One is a list of the frames between `shift/1` and `reset/3`.

use kernel::atom;

use super::natives::{scope, scope_level};
use crate::engine::code::bytecode::{Address, CallKind, Instruction, fixed};
use crate::engine::memory::stacks::Stacks;
use crate::engine::{Cell, Machine, Raise};

impl Machine {
    pub fn shift(&mut self) -> Result<Address, Raise> {
        let ball = self.registers()[0];
        let mut frames = Vec::new();
        let (mut frame, mut address) = (self.stacks.frame, self.stacks.continuation);
        loop {
            let slot = |slot| self.stacks.frames[Stacks::slot_index(frame, slot)];
            let is_within =
                frame > self.tables.base_frame() && !matches!(address, fixed::SOLVED | fixed::RESUME);
            let site = self.code.site(address).filter(|_| is_within);
            let Some(site) = site else {
                let reset = self.heap.indicator(atom!("reset"), 3);
                return Err(self.heap.error("existence_error", &[], &[reset, ball]));
            };
            if address == fixed::RESET_EXIT && self.heap.can_unify(slot(0), ball) {
                let (pattern, rest) = (slot(0), slot(1));
                let frames = self.heap.list(&frames);
                let continuation = self.heap.compound(atom!("call_continuation"), &[frames]);
                (self.stacks.frame, self.stacks.continuation) = self.stacks.caller(frame);
                let unified = self.heap.unify(pattern, ball) && self.heap.unify(rest, continuation);
                return Ok(if unified { fixed::WAKE_PROCEED } else { fixed::FAIL });
            }
            if !matches!(address, fixed::RESTORE_LOG | fixed::EXIT_PORT) {
                let values = site.live.iter().map(|live| slot(*live));
                let state: Vec<Cell> = std::iter::once(Cell::small(address.into())).chain(values).collect();
                frames.push(self.heap.compound(atom!("$frame"), &state));
            }
            (frame, address) = self.stacks.caller(frame);
        }
    }

    /// Rebuilds one frame and goes on in it. The term comes from the program, so it is checked.
    pub fn resume_frame(&mut self) -> Result<Address, Raise> {
        let state = self.registers()[0];
        let values = self.heap.arguments(self.heap.deref(state));
        let address =
            values.first().and_then(|address| Address::try_from(self.heap.deref(*address).as_small()?).ok());
        let follows_call = |address: &Address| {
            let before = address.checked_sub(1).and_then(|call| self.code.instructions.get(call as usize));
            matches!(
                before,
                Some(
                    Instruction::Call { .. }
                        | Instruction::CallOnList { .. }
                        | Instruction::Unlinked { kind: CallKind::Call, .. }
                )
            )
        };
        let site = address.filter(follows_call).and_then(|address| self.code.site(address));
        let (Some(address), Some(site)) = (address, site.filter(|site| site.live.len() + 1 == values.len()))
        else {
            return Err(self.heap.type_error("continuation", state));
        };
        self.stacks.allocate(site.size);
        // The choice points that its cuts were for are gone.
        let level = Cell::small(self.stacks.choices.len() as i64);
        for (&slot, value) in site.live.iter().zip(values[1..].to_vec()) {
            *self.stacks.slot(slot) = match (site.pruning(slot), scope_level(&self.heap, value)) {
                (Some(_), _) => level,
                (None, Some(_)) => scope(&mut self.heap, level),
                (None, None) => value,
            };
        }
        Ok(address)
    }
}
