//! Code for two alternatives within a body. They join in the registers if neither makes a call or a
//! choice point, and otherwise in the frame.

use super::emit::Emitter;
use super::liveness::Variables;
use super::operation::Branch;
use crate::engine::code::bytecode::{Address, Instruction, fixed};

impl Emitter<'_, '_> {
    pub(super) fn branch(&mut self, branch: &Branch, after: &Variables, last: bool) {
        let in_registers = branch.keeps_registers();
        // Variables that both sides must give a value, since what follows the join uses them.
        let made: Vec<u32> = after
            .iter()
            .filter(|variable| !self.is_known(*variable) && branch.mentioned.contains(*variable))
            .collect();
        if in_registers {
            for &variable in &made {
                let reserved = self.allocation.locations[variable as usize].reserved;
                let register = reserved.unwrap_or_else(|| self.temporary(self.usage[variable as usize].hint));
                self.allocation.locations[variable as usize].reserved = Some(register);
            }
        } else if branch.condition.is_none() {
            self.save(&branch.live[1]);
        } else if !last {
            self.save(after);
        }
        let before = self.allocation.clone();
        let to_second = self.choose(branch);
        let mut to_join = None;
        for (index, side) in branch.sides.iter().enumerate() {
            self.live = branch.live[index].clone();
            if index == 1 {
                self.allocation = before.clone();
                let second = self.label();
                to_second.iter().for_each(|address| self.aim(*address, second));
                if branch.condition.is_none() {
                    self.allocation.clear_registers();
                    self.site();
                }
            }
            self.allocation.retain(|variable| branch.live[index].contains(variable));
            self.sequence(side, last);
            if !last {
                for &variable in &made {
                    if !self.is_known(variable) {
                        self.fetch(variable);
                    }
                }
                if !in_registers {
                    self.save(after);
                }
                to_join = to_join.or_else(|| Some(self.add(Instruction::Jump { target: fixed::FAIL })));
            }
        }
        let Some(jump) = to_join else { return };
        let join = self.label();
        self.aim(jump, join);
        self.allocation = before;
        for variable in made {
            let location = &mut self.allocation.locations[variable as usize];
            match location.reserved {
                Some(register) => self.allocation.assign(variable, register),
                None => (location.known, location.saved) = (true, true),
            }
        }
        self.allocation.retain(|variable| in_registers && after.contains(variable));
        self.live = after.clone();
    }

    /// Begins the first side, and returns the instructions that must lead to the second.
    fn choose(&mut self, branch: &Branch) -> Vec<Address> {
        let Some(condition) = &branch.condition else {
            return vec![self.add(Instruction::Choice { alternative: fixed::FAIL })];
        };
        if condition.iter().all(|node| node.operation.is_test()) {
            self.tests.clear();
            self.sequence(condition, false);
            return std::mem::take(&mut self.tests);
        }
        let target = self.compiler.code.next_address() + 1;
        let attempt = self.add(Instruction::Try { target, alternative: fixed::FAIL });
        self.sequence(condition, false);
        self.add(Instruction::Commit);
        vec![attempt]
    }

    fn aim(&mut self, instruction: Address, at: Address) {
        use Instruction::*;
        if let Jump { target }
        | Choice { alternative: target }
        | Try { alternative: target, .. }
        | IsKind { otherwise: target, .. }
        | Identical { otherwise: target, .. }
        | Order { otherwise: target, .. }
        | NotUnifiable { otherwise: target, .. }
        | Compare { otherwise: target, .. }
        | CompareSmall { otherwise: target, .. }
        | CompareSum { otherwise: target, .. } = &mut self.compiler.code.instructions[instruction as usize]
        {
            *target = at;
        }
    }
}
