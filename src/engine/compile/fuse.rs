//! Pairs of instructions that one instruction can do, which saves a dispatch.

use crate::engine::bytecode::Instruction::{self, *};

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
        _ => return None,
    })
}
