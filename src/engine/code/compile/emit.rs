//! From operations to instructions: the course of a clause, its frame and its registers.

use kernel::term::Term;
use smallvec::SmallVec;

use super::allocation::{Allocation, Owner};
use super::fuse::fuse;
use super::liveness::Variables;
use super::operation::{Body, Node, Operation, for_each_occurrence};
use super::terms::constant;
use super::{Compiler, Unit};
use crate::engine::Raise;
use crate::engine::code::bytecode::{Address, Instruction, Operand, Place, Register, Site, Slot};

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// Occurrences still to come in the current operation.
    pub remaining: u32,
    /// Its place among the arguments of the first call that takes it.
    pub hint: Option<Register>,
    pub slot: Option<Slot>,
}

pub(super) struct Emitter<'a, 'c> {
    pub compiler: &'a mut Compiler<'c>,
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
    compiler: &mut Compiler<'_>,
    unit: Unit,
    body: &Body,
    has_alternative: bool,
) -> Result<Address, Raise> {
    let (start, first_site) = (compiler.code.next_address(), compiler.code.sites.len());
    compiler.code.entries.extend(unit.clause.map(|clause| (start, clause.clone())));
    let arity = unit.arguments.len();
    let mut usage = vec![Usage::default(); body.variable_count as usize];
    let floor = note_hints(&body.nodes, &mut usage).max(arity);
    let mut allocation = Allocation::new(arity, floor, body.variable_count);
    allocation.pinned = if has_alternative { arity } else { 0 };
    let (live, before_neck) = (body.live.clone(), Some(has_alternative));
    let mut emitter = Emitter {
        compiler,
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
    let Emitter { compiler, slots, too_large, .. } = emitter;
    for instruction in &mut compiler.code.instructions[start as usize..] {
        if let Instruction::Allocate { slots: size } | Instruction::AllocateStore { slots: size, .. } =
            instruction
        {
            *size = slots as u16;
        }
    }
    compiler.code.sites[first_site..].iter_mut().for_each(|site| site.size = slots);
    if too_large { Err(compiler.heap.representation_error("variables_in_a_clause")) } else { Ok(start) }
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

impl Emitter<'_, '_> {
    pub(super) fn add(&mut self, instruction: Instruction) -> Address {
        let code = &mut self.compiler.code;
        let follows_on = code.next_address() > self.label;
        match code.instructions.last().filter(|_| follows_on).and_then(|last| fuse(*last, instruction)) {
            Some(fused) => {
                code.instructions.pop();
                code.add(fused)
            }
            None => code.add(instruction),
        }
    }

    pub(super) fn label(&mut self) -> Address {
        self.label = self.compiler.code.next_address();
        self.label
    }

    fn place(&mut self, goal: &Term) {
        let (start, in_program) = (self.compiler.code.next_address(), self.unit.in_program);
        let clause = self.unit.clause.filter(|_| in_program).cloned();
        self.compiler.code.places.push(Place { start, goal: goal.clone(), clause, in_program });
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
        let (level, _) = self.body.levels[0];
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
        if std::mem::take(&mut self.allocation.may_have_woken) && self.compiler.wakes {
            self.neck(false);
            let live: Vec<Operand> =
                self.allocation.held().map(|(register, _)| Operand::Old(register)).collect();
            let (operands, framed) = (self.compiler.code.add_operands(&live), self.allocation.framed);
            self.add(Instruction::Wake { operands, count: live.len() as u16, framed });
            self.site();
        }
    }

    /// Marks the next address as one that is returned or backtracked to.
    pub(super) fn site(&mut self) {
        let saved = |variable: &u32| {
            self.live.contains(*variable) && self.allocation.locations[*variable as usize].saved
        };
        let slot = |variable: u32| self.usage[variable as usize].slot;
        let live = self.live.iter().filter(saved).filter_map(slot).collect();
        let levels = self.body.levels.iter().filter(|(level, _)| saved(level));
        let levels = levels.filter_map(|(level, pruning)| Some((slot(*level)?, *pruning))).collect();
        let needs_all_answers = self.unit.needs_all_answers || self.body.watchers.iter().any(saved);
        let address = self.label();
        self.compiler.code.add_site(address, Site { size: 0, live, levels, needs_all_answers });
    }

    fn frame(&mut self) {
        if !std::mem::replace(&mut self.allocation.framed, true) {
            self.add(Instruction::Allocate { slots: 0 });
        }
    }

    /// Puts those of these variables that have a value in the frame.
    pub(super) fn save(&mut self, variables: &Variables) {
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
    pub(super) fn sequence(&mut self, nodes: &[Node], last: bool) {
        for (index, node) in nodes.iter().enumerate() {
            let is_last = last && index + 1 == nodes.len();
            // A cleanup that a cut made due must run before the next goal binds anything, or fails.
            let follows_cut = matches!(nodes[..index], [.., Node { operation: Operation::Cut(_), .. }]);
            let may_precede_waking = match node.operation {
                Operation::Call { .. } => true,
                Operation::Unify(_) | Operation::Log(_) => !follows_cut,
                _ => false,
            };
            if !may_precede_waking {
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
}
