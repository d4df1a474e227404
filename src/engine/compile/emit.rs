//! From operations to instructions: calls, frames, cuts and branches.

use smallvec::SmallVec;

use super::Unit;
use super::allocation::{Allocation, Owner};
use super::fuse::fuse;
use super::liveness::Variables;
use super::operation::{Body, Branch, Node, Operation, for_each_occurrence};
use super::terms::constant;
use crate::engine::bytecode::{Address, CallKind, Instruction, Operand, Place, Register, Site, Slot, fixed};
use crate::engine::{Machine, Raise};
use crate::term::Term;

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// Occurrences still to come in the current operation.
    pub remaining: u32,
    /// Its place among the arguments of the first call that takes it.
    pub hint: Option<Register>,
    slot: Option<Slot>,
}

pub(super) struct Emitter<'a> {
    pub machine: &'a mut Machine,
    unit: Unit<'a>,
    body: &'a Body,
    pub allocation: Allocation,
    pub usage: Vec<Usage>,
    /// The variables that keep their registers after their last occurrence in the current operation.
    pub live: Variables,
    /// Before the neck: whether the clause has an alternative waiting.
    before_neck: Option<bool>,
    slots: u32,
    /// The tests of the condition being compiled, which learn later where to jump.
    pub tests: Vec<Address>,
    /// Something jumps here, so what follows is not fused with what came before.
    label: Address,
    pub too_large: bool,
}

pub(super) fn emit(
    machine: &mut Machine,
    unit: Unit,
    body: &Body,
    has_alternative: bool,
) -> Result<Address, Raise> {
    let (start, first_site) = (machine.code.next_address(), machine.code.sites.len());
    let arity = unit.arguments.len();
    let mut usage = vec![Usage::default(); body.variable_count as usize];
    let floor = note_hints(&body.nodes, &mut usage).max(arity);
    let mut allocation = Allocation::new(arity, floor, body.variable_count);
    allocation.pinned = if has_alternative { arity } else { 0 };
    let (live, before_neck) = (body.live.clone(), Some(has_alternative));
    let mut emitter = Emitter {
        machine,
        unit,
        body,
        allocation,
        usage,
        live,
        before_neck,
        slots: 0,
        tests: Vec::new(),
        label: start,
        too_large: false,
    };
    emitter.place(&Term::TRUE);
    emitter.head();
    emitter.sequence(&body.nodes, true);
    let Emitter { machine, slots, too_large, .. } = emitter;
    for instruction in &mut machine.code.instructions[start as usize..] {
        if let Instruction::Allocate { slots: size } | Instruction::AllocateStore { slots: size, .. } =
            instruction
        {
            *size = slots as u16;
        }
    }
    machine.code.sites[first_site..].iter_mut().for_each(|site| site.size = slots);
    if too_large { Err(machine.heap.representation_error("variables_in_a_clause")) } else { Ok(start) }
}

/// Returns the largest number of arguments of any call.
fn note_hints(nodes: &[Node], usage: &mut [Usage]) -> usize {
    let widest = nodes.iter().map(|node| match &node.operation {
        Operation::Branch(branch) => {
            branch.sides.iter().map(|side| note_hints(side, usage)).max().unwrap_or(0)
        }
        Operation::Call { arguments, .. } => {
            for (argument, register) in arguments.iter().zip(0..=Register::MAX) {
                if let Term::Var(variable) = argument {
                    usage[*variable as usize].hint.get_or_insert(register);
                }
            }
            arguments.len().min(Register::MAX.into())
        }
        _ => 0,
    });
    widest.max().unwrap_or(0)
}

impl Emitter<'_> {
    pub(super) fn add(&mut self, instruction: Instruction) -> Address {
        let code = &mut self.machine.code;
        let follows_on = code.next_address() > self.label;
        match code.instructions.last().filter(|_| follows_on).and_then(|last| fuse(*last, instruction)) {
            Some(fused) => {
                code.instructions.pop();
                code.add(fused)
            }
            None => code.add(instruction),
        }
    }

    fn label(&mut self) -> Address {
        self.label = self.machine.code.next_address();
        self.label
    }

    fn place(&mut self, goal: &Term) {
        let (start, in_program) = (self.machine.code.next_address(), self.unit.in_program);
        let clause = self.unit.clause.filter(|_| in_program).cloned();
        self.machine.code.places.push(Place { start, goal: goal.clone(), clause, in_program });
    }

    pub(super) fn temporary(&mut self, preferred: Option<Register>) -> Register {
        self.allocation.take(preferred).unwrap_or_else(|| {
            self.too_large = true;
            Register::MAX
        })
    }

    /// The register for the first value of a variable, or for its value from the frame.
    pub(super) fn define(&mut self, variable: u32) -> Register {
        let reserved = self.allocation.locations[variable as usize].reserved;
        let register = reserved.unwrap_or_else(|| self.temporary(self.usage[variable as usize].hint));
        self.allocation.assign(variable, register);
        register
    }

    /// The register of a variable, which is loaded or made if need be.
    pub(super) fn fetch(&mut self, variable: u32) -> Register {
        let location = self.allocation.locations[variable as usize];
        location.register.unwrap_or_else(|| {
            let to = self.define(variable);
            let slot = self.usage[variable as usize].slot.filter(|_| location.known);
            self.add(slot.map_or(Instruction::PutVariable { to }, |slot| Instruction::Load { to, slot }));
            to
        })
    }

    /// Ends one use of a register.
    pub(super) fn release(&mut self, register: Register) {
        if let Owner::Variable(variable) = self.allocation.owner(register) {
            let remaining = &mut self.usage[variable as usize].remaining;
            *remaining = remaining.saturating_sub(1);
            if *remaining > 0 || self.live.contains(variable) {
                return;
            }
        }
        self.allocation.free(register);
    }

    fn count_occurrences(&mut self, terms: &[Term]) {
        for term in terms {
            for_each_occurrence(term, &mut |variable| self.usage[variable as usize].remaining += 1);
        }
    }

    fn head(&mut self) {
        let arguments = self.unit.arguments;
        self.count_occurrences(arguments);
        // Variables first, since they only name their registers. Then what may fail at once.
        let rank = |term: &Term| if term.is_var() { 0 } else { 1 + u8::from(constant(term).is_none()) };
        let mut repeated: SmallVec<[(&Term, Register); 4]> = SmallVec::new();
        for wanted in 0..3 {
            for (argument, register) in
                arguments.iter().zip(0..).filter(|(argument, _)| rank(argument) == wanted)
            {
                match argument {
                    Term::Var(variable) if self.is_known(*variable) => repeated.push((argument, register)),
                    _ => self.get(argument, register),
                }
            }
        }
        repeated.into_iter().for_each(|(argument, register)| self.get(argument, register));
    }

    /// Ends the part of the clause that runs with no choice point, by making it or by a cut.
    fn neck(&mut self, cuts: bool) {
        let Some(has_alternative) = self.before_neck.take() else { return };
        let level = self.body.levels[0];
        if self.live.contains(level) {
            let to = self.define(level);
            self.add(Instruction::Level { to });
        }
        if has_alternative {
            self.add(if cuts {
                Instruction::Commit
            } else {
                Instruction::Neck { arity: self.unit.arguments.len() as u16 }
            });
        }
        self.allocation.pinned = 0;
    }

    fn wake(&mut self) {
        if std::mem::take(&mut self.allocation.may_have_woken) && self.machine.wakes {
            self.neck(false);
            let live: Vec<Operand> =
                self.allocation.held().map(|(register, _)| Operand::Old(register)).collect();
            let (operands, framed) = (self.machine.code.add_operands(&live), self.allocation.framed);
            self.add(Instruction::Wake { operands, count: live.len() as u16, framed });
            self.site();
        }
    }

    /// Marks the next address as one that is returned or backtracked to.
    fn site(&mut self) {
        let saved = |variable: &u32| {
            self.live.contains(*variable) && self.allocation.locations[*variable as usize].saved
        };
        let slot = |variable: u32| self.usage[variable as usize].slot;
        let live = self.live.iter().filter(saved).filter_map(slot).collect();
        let levels = self.body.levels.iter().copied().filter(saved).filter_map(slot).collect();
        let address = self.label();
        self.machine.code.add_site(address, Site { size: 0, live, levels });
    }

    fn frame(&mut self) {
        if !std::mem::replace(&mut self.allocation.framed, true) {
            self.add(Instruction::Allocate { slots: 0 });
        }
    }

    /// Puts those of these variables that have a value in the frame.
    fn save(&mut self, variables: &Variables) {
        self.frame();
        for variable in variables.iter() {
            let location = &mut self.allocation.locations[variable as usize];
            let Some(from) = location.register.filter(|_| !location.saved) else { continue };
            location.saved = true;
            let slot = *self.usage[variable as usize].slot.get_or_insert_with(|| {
                self.too_large |= self.slots >= u32::from(Slot::MAX);
                self.slots += 1;
                (self.slots - 1) as Slot
            });
            self.add(Instruction::Store { slot, from });
        }
    }

    /// With `last`, the code ends the clause.
    fn sequence(&mut self, nodes: &[Node], last: bool) {
        for (index, node) in nodes.iter().enumerate() {
            let is_last = last && index + 1 == nodes.len();
            if !matches!(node.operation, Operation::Call { .. } | Operation::Unify(_) | Operation::Log(_)) {
                self.wake();
            }
            if self.before_neck.is_some() && matches!(node.operation, Operation::Cut(_)) {
                self.live = node.live.clone();
                self.neck(true);
                continue;
            }
            if !node.operation.is_guard() {
                self.neck(false);
            }
            if let Some(goal) = node.goal.as_ref().filter(|_| !matches!(node.operation, Operation::Unify(_)))
            {
                self.place(goal);
            }
            if let Operation::Branch(branch) = &node.operation {
                self.branch(branch, &node.live, is_last);
                if is_last {
                    return;
                }
                continue;
            }
            self.live = node.live.clone();
            self.count_occurrences(node.operation.terms());
            match &node.operation {
                Operation::Call { procedure, arguments, keeps_frame } if is_last && !keeps_frame => {
                    return self.call(*procedure, arguments, true);
                }
                Operation::Call { procedure, arguments, .. } => self.call(*procedure, arguments, false),
                operation => self.inline(operation),
            }
        }
        self.wake();
        if last {
            self.neck(false);
            self.add(if self.allocation.framed {
                Instruction::DeallocateProceed
            } else {
                Instruction::Proceed
            });
        }
    }

    fn call(&mut self, procedure: u32, arguments: &[Term], last: bool) {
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

    fn branch(&mut self, branch: &Branch, after: &Variables, last: bool) {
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
        let target = self.machine.code.next_address() + 1;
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
        | NotUnifiable { otherwise: target, .. }
        | Compare { otherwise: target, .. }
        | CompareSmall { otherwise: target, .. }
        | CompareSum { otherwise: target, .. } = &mut self.machine.code.instructions[instruction as usize]
        {
            *target = at;
        }
    }
}
