//! Running the goals that a binding or a cut has woken, in the middle of other code.

use kernel::atom;

use crate::engine::code::bytecode::{Address, Register, Registers, fixed};
use crate::engine::{Cell, Machine, Raise};

impl Machine {
    #[inline(always)]
    pub fn has_woken_goals(&self) -> bool {
        !self.heap.woken.is_empty() || self.cleanups.any_is_due()
    }

    /// Saves the live registers in a frame, and returns the code that calls the woken goals.
    pub fn wake(&mut self, live: Vec<Register>, resume_at: Address) -> Result<Address, Raise> {
        let entry = self.system_entry(atom!("$call_woken"), 1)?;
        let mut state = vec![Cell::small(resume_at.into())];
        for register in live {
            state.extend([Cell::small(register.into()), self.registers()[usize::from(register)]]);
        }
        self.stacks.allocate(1);
        *self.stacks.slot(0) = self.heap.compound(atom!("$registers"), &state);
        self.stacks.continuation = fixed::RESUME;

        let (mut constraints, mut goals) = (Vec::new(), Vec::new());
        for variable in std::mem::take(&mut self.heap.woken) {
            if let Some(id) = self.heap.solver_variable(variable) {
                constraints.push(self.heap.compound(atom!("bound"), &[Cell::small(id.into()), variable]));
            }
            let oldest = goals.len();
            self.heap.walk_list(self.heap.waiting_goals(variable), |goal| goals.push(goal));
            goals[oldest..].reverse();
        }
        constraints.extend(goals.into_iter().map(|goal| self.heap.compound(atom!("goal"), &[goal])));
        constraints.extend(self.take_cleanup_events());
        self.registers()[0] = self.heap.list(&constraints);
        Ok(entry)
    }

    #[inline(never)]
    pub fn resume_after_wake(&mut self, registers: &mut Registers) -> Address {
        let state = *self.stacks.slot(0);
        self.stacks.deallocate();
        let [address, saved @ ..] = self.heap.arguments(state) else { return fixed::FAIL };
        for [register, value] in saved.as_chunks().0 {
            registers[register.address()] = *value;
        }
        address.address() as Address
    }
}
