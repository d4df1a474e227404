//! Running the goals that a binding or a cut has woken, in the middle of other code.

use super::bytecode::{Address, Register, Registers, fixed};
use super::{Cell, Machine, Raise};
use crate::program::Theory;
use crate::syntax::Parsed;
use crate::term::{Atom, Term};
use crate::{atom, library};

/// Whether the run could make a goal wait: it names a predicate that does, or reads goals from text.
/// Only then does its code pay for looking for woken goals between calls.
pub(super) fn may_wake(theory: &Theory, goals: &[Parsed]) -> bool {
    let waits = |entry: &&library::Entry| {
        let name = entry.name.name();
        (matches!(entry.module.name(), "clpfd" | "coroutines") && name != "transpose")
            || name.starts_with("fd_")
            || name.ends_with("call_cleanup")
            || matches!(name, "read" | "read_term" | "term_to_atom" | "atom_to_term" | "term_string")
    };
    let is_visible = |entry: &&library::Entry| {
        let key = theory.resolve(Atom::USER, entry.name, entry.arity());
        key.module == entry.module || theory.predicates().iter().any(|own| own.key.module != Atom::USER)
    };
    let waiting: rustc_hash::FxHashSet<Atom> =
        library::entries().iter().filter(waits).map(|entry| entry.name).collect();
    let mut named = rustc_hash::FxHashSet::default();
    let clauses =
        theory.clauses.iter().chain(&theory.startup).flat_map(|clause| [&clause.head, &clause.body]);
    for term in clauses.chain(goals.iter().map(|goal| &goal.term)) {
        term.walk(|part: &Term| {
            named.extend(part.callable().map(|(name, _)| name).filter(|name| waiting.contains(name)));
            true
        });
    }
    library::entries()
        .iter()
        .filter(|entry| named.contains(&entry.name))
        .filter(waits)
        .any(|entry| is_visible(&entry))
}

impl Machine {
    #[inline(always)]
    pub(super) fn has_woken_goals(&self) -> bool {
        !self.heap.woken.is_empty() || !self.cleanups.due.is_empty()
    }

    /// Saves the live registers in a frame, and returns the code that calls the woken goals.
    pub(super) fn wake(&mut self, live: Vec<Register>, resume_at: Address) -> Result<Address, Raise> {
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
        for (event, cleanup) in std::mem::take(&mut self.cleanups.due) {
            let cleanup = self.heap.load(&cleanup);
            constraints.push(self.heap.compound(event, &[cleanup]));
        }
        self.registers()[0] = self.heap.list(&constraints);
        Ok(entry)
    }

    #[inline(never)]
    pub(super) fn resume_after_wake(&mut self, registers: &mut Registers) -> Address {
        let state = *self.stacks.slot(0);
        self.stacks.deallocate();
        let [address, saved @ ..] = self.heap.arguments(state) else { return fixed::FAIL };
        for [register, value] in saved.as_chunks().0 {
            registers[register.address()] = *value;
        }
        address.address() as Address
    }
}
