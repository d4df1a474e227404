//! Running the goals that a binding or a cut has woken, in the middle of other code.

use kernel::atom;
use smallvec::{SmallVec, smallvec};

use super::coroutines::{Cells, add_goals_of};
use super::partial_waits::note_woken;
use crate::engine::code::bytecode::{Address, Register, Registers, fixed};
use crate::engine::{Cell, Machine, Raise};

impl Machine {
    #[inline(always)]
    pub fn has_woken_goals(&self) -> bool {
        !self.heap.woken.is_empty() || self.cleanups.any_is_due()
    }

    /// Saves the live registers in a frame, and returns the code that calls the woken goals.
    pub fn wake(&mut self, live: &[Register], resume_at: Address) -> Result<Address, Raise> {
        let entry = self.system_entry(atom!("$call_woken"), 1)?;
        let mut state: SmallVec<[Cell; 16]> = smallvec![Cell::small(resume_at.into())];
        for &register in live {
            state.push(Cell::small(register.into()));
            state.push(self.registers()[usize::from(register)]);
        }
        self.stacks.allocate(1);
        *self.stacks.slot(0) = self.heap.compound(atom!("$registers"), &state);
        self.stacks.continuation = fixed::RESUME;

        let (heap, mut events) = (&mut self.heap, Cells::new());
        let mut woken = std::mem::take(&mut heap.woken);
        for &variable in &woken {
            if let Some(id) = heap.solver_variable(variable) {
                events.push(heap.compound(atom!("bound"), &[Cell::small(id.into()), variable]));
            }
        }
        for variable in woken.drain(..) {
            add_goals_of(heap, variable, &mut events);
        }
        heap.woken = woken;
        events.iter().for_each(|event| note_woken(heap, *event));
        events.extend(self.take_cleanup_events());
        self.registers()[0] = self.heap.list(&events);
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
