//! Code for a call: saving what outlives it, and bringing its arguments into their registers.

use kernel::term::Term;
use smallvec::SmallVec;

use super::emit::Emitter;
use super::operation::for_each_occurrence;
use super::terms::constant;
use crate::engine::code::bytecode::{CallKind, Instruction, Register, Slot};

impl Emitter<'_, '_> {
    pub(super) fn call(&mut self, procedure: u32, arguments: &[Term], last: bool) {
        let after = std::mem::take(&mut self.live);
        if !last {
            self.save(&after);
            after
                .iter()
                .filter(|variable| !self.allocation.locations[*variable as usize].saved)
                .for_each(|variable| self.live.insert(variable));
            self.allocation.retain(|variable| self.usage[variable as usize].remaining > 0);
        }
        let mut moves: SmallVec<[(Register, Register); 8]> = SmallVec::new();
        let mut direct: SmallVec<[Instruction; 8]> = SmallVec::new();
        let mut constants: SmallVec<[Instruction; 8]> = SmallVec::new();
        for (argument, to) in arguments.iter().zip(0..=Register::MAX) {
            match (argument, constant(argument), self.slot_only(argument)) {
                (_, Some(value), _) => constants.push(Instruction::PutConstant { to, value }),
                (_, _, Some(slot)) => direct.push(Instruction::Load { to, slot }),
                _ => moves.push((to, self.put(argument, Some(to)))),
            }
        }
        if !last {
            self.save(&after);
        }
        self.move_together(moves);
        for instruction in direct.into_iter().chain(constants) {
            self.add(instruction);
        }
        let kind = match (last, self.allocation.framed) {
            (false, _) => CallKind::Call,
            (true, false) => CallKind::Execute,
            (true, true) => CallKind::DeallocateExecute,
        };
        self.add(Instruction::Unlinked { procedure, kind });
        arguments.iter().for_each(|term| {
            for_each_occurrence(term, &mut |variable| self.usage[variable as usize].remaining = 0)
        });
        self.allocation.clear_registers();
        self.allocation.may_have_woken = false;
        self.live = after;
        if !last {
            self.site();
        }
    }

    fn slot_only(&self, term: &Term) -> Option<Slot> {
        let Term::Var(variable) = term else { return None };
        let location = self.allocation.locations[*variable as usize];
        self.usage[*variable as usize].slot.filter(|_| location.saved && location.register.is_none())
    }

    /// Makes the moves `(to, from)` as if all at once.
    fn move_together(&mut self, mut moves: SmallVec<[(Register, Register); 8]>) {
        moves.retain(|(to, from)| to != from);
        while let Some(&(blocked, _)) = moves.first() {
            match moves.iter().position(|(to, _)| moves.iter().all(|(_, from)| from != to)) {
                Some(ready) => {
                    let (to, from) = moves.swap_remove(ready);
                    self.add(Instruction::Move { to, from });
                }
                None => {
                    let spare = self.temporary(None);
                    self.add(Instruction::Move { to: spare, from: blocked });
                    moves.iter_mut().filter(|(_, from)| *from == blocked).for_each(|(_, from)| *from = spare);
                }
            }
        }
    }
}
