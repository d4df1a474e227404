//! Where each variable is, at one point of a clause's code.

use crate::engine::code::bytecode::Register;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Free,
    Temporary,
    Variable(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Location {
    /// It has a value on this path.
    pub known: bool,
    pub register: Option<Register>,
    /// It is in its slot of the frame.
    pub saved: bool,
    /// The register that it must have where two branches join.
    pub reserved: Option<Register>,
}

#[derive(Clone)]
pub(super) struct Allocation {
    owners: Vec<Owner>,
    pub locations: Vec<Location>,
    /// Registers below this hold arguments that an alternative clause may need.
    pub pinned: usize,
    /// Registers below this are left for the arguments of calls.
    floor: usize,
    /// No register from the floor up to this one is free.
    search_from: usize,
    pub framed: bool,
    /// A variable may have been bound since woken goals last had a chance to run.
    pub may_have_woken: bool,
}

impl Allocation {
    pub(super) fn new(arity: usize, floor: usize, variable_count: u32) -> Allocation {
        let mut owners = vec![Owner::Temporary; arity];
        owners.resize(floor, Owner::Free);
        let locations = vec![Location::default(); variable_count as usize];
        Allocation {
            owners,
            locations,
            pinned: 0,
            floor,
            search_from: floor,
            framed: false,
            may_have_woken: false,
        }
    }

    pub(super) fn owner(&self, register: Register) -> Owner {
        self.owners[usize::from(register)]
    }

    /// A free register, as a temporary. `None` when there is none left.
    pub(super) fn take(&mut self, preferred: Option<Register>) -> Option<Register> {
        let usable = |index: &usize| *index >= self.pinned && self.owners.get(*index) == Some(&Owner::Free);
        let index = preferred.map(usize::from).filter(usable).unwrap_or_else(|| {
            let busy = self.owners[self.search_from..].iter().take_while(|owner| **owner != Owner::Free);
            self.search_from += busy.count();
            self.search_from
        });
        let register = Register::try_from(index).ok()?;
        self.owners.resize(self.owners.len().max(index + 1), Owner::Free);
        self.owners[index] = Owner::Temporary;
        Some(register)
    }

    pub(super) fn assign(&mut self, variable: u32, register: Register) {
        self.owners[usize::from(register)] = Owner::Variable(variable);
        let location = &mut self.locations[variable as usize];
        (location.known, location.register, location.reserved) = (true, Some(register), None);
    }

    pub(super) fn free(&mut self, register: Register) {
        let index = usize::from(register);
        if let Owner::Variable(variable) = std::mem::replace(&mut self.owners[index], Owner::Free) {
            self.locations[variable as usize].register = None;
        }
        self.search_from = self.search_from.min(index.max(self.floor));
    }

    /// The registers that hold variables.
    pub(super) fn held(&self) -> impl Iterator<Item = (Register, u32)> {
        self.owners.iter().zip(0..=Register::MAX).filter_map(|(owner, register)| match owner {
            Owner::Variable(variable) => Some((register, *variable)),
            _ => None,
        })
    }

    pub(super) fn retain(&mut self, keep: impl Fn(u32) -> bool) {
        for index in 0..self.owners.len() {
            if matches!(self.owners[index], Owner::Variable(variable) if !keep(variable)) {
                self.free(index as Register);
            }
        }
    }

    /// A call or a failure leaves nothing in the registers.
    pub(super) fn clear_registers(&mut self) {
        (0..self.owners.len()).for_each(|index| self.free(index as Register));
        self.owners.truncate(self.floor);
    }
}
