//! Pairs of instructions that one instruction can do, which saves a dispatch.

use crate::engine::code::bytecode::Instruction::{self, *};

pub(super) fn fuse(first: Instruction, second: Instruction) -> Option<Instruction> {
    Some(match (first, second) {
        (Move { to: a, from: b }, Move { to, from }) => Move2 { to: [a, to], from: [b, from] },
        (Load { to: a, slot: b }, Load { to, slot }) => Load2 { to: [a, to], slot: [b, slot] },
        (Load2 { to: [a, b], slot: [c, d] }, Load { to, slot }) => {
            Load3 { to: [a, b, to], slot: [c, d, slot] }
        }
        (Store { slot: a, from: b }, Store { slot, from }) => Store2 { slot: [a, slot], from: [b, from] },
        (Store2 { slot: [a, b], from: [c, d] }, Store { slot, from }) => {
            Store3 { slot: [a, b, slot], from: [c, d, from] }
        }
        (GetListNewNew { from, head, tail }, GetListOldNew { from: onto, head: same, tail: onto_tail })
            if head == same =>
        {
            CopyItem { from, head, tail, onto, onto_tail }
        }
        // Slots are numbered as they are first stored, so these mostly come in order.
        (Allocate { slots }, Store { slot: 0, from }) => AllocateStore { slots, from: [from; 6], count: 1 },
        (AllocateStore { slots, from: mut all, count }, Store { slot, from })
            if slot == u16::from(count) && count < 6 =>
        {
            all[usize::from(count)] = from;
            AllocateStore { slots, from: all, count: count + 1 }
        }
        (Neck { arity }, Proceed) => NeckProceed { arity },
        _ => return None,
    })
}
