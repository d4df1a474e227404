//! What each instruction reads and writes, where it may go next, and so which registers are live.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::engine::code::bytecode::{Address, Code, Instruction, Operand, Register, fixed};
use crate::engine::code::compile::Procedures;

/// The registers below this are locals of translated code. The others stay in memory.
pub const LOCAL_REGISTERS: Register = 24;

/// A set of the registers that are locals.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Live(u32);

impl Live {
    /// Stands for registers that cannot be told.
    const UNKNOWN: Live = Live(1 << 31);

    fn one(register: Register) -> Live {
        Live(if register < LOCAL_REGISTERS { 1 << register } else { 0 })
    }

    pub fn arguments(arity: u16) -> Live {
        Live((1 << arity.min(LOCAL_REGISTERS)) - 1)
    }

    pub fn with(self, other: Live) -> Live {
        Live(self.0 | other.0)
    }

    fn without(self, other: Live) -> Live {
        Live(self.0 & !other.0)
    }

    pub fn is_known(self) -> bool {
        self.0 & Live::UNKNOWN.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Register> {
        (0..LOCAL_REGISTERS).filter(move |register| self.0 >> register & 1 == 1)
    }
}

pub type Addresses = SmallVec<[Address; 3]>;

pub enum Way {
    To(Addresses),
    /// To `target` with the alternative noted or, if `is_optional`, perhaps without.
    Try {
        target: Address,
        alternative: Address,
        is_optional: bool,
    },
    /// To the next instruction, with no alternative noted any more.
    Commit,
    /// To the next instruction, leaving a choice point.
    Choice,
    Call {
        target: Address,
    },
    /// To an address that only running it tells.
    Anywhere,
}

pub struct Flow {
    reads: Live,
    writes: Live,
    pub way: Way,
}

impl Flow {
    fn read(mut self, registers: impl IntoIterator<Item = Register>) -> Flow {
        let read = registers.into_iter().fold(Live::default(), |set, it| set.with(Live::one(it)));
        self.reads = self.reads.with(read.without(self.writes));
        self
    }

    fn read_arguments(self, arity: u16) -> Flow {
        self.read(Live::arguments(arity).iter())
    }

    fn write(mut self, registers: impl IntoIterator<Item = Register>) -> Flow {
        self.writes = registers.into_iter().fold(self.writes, |set, it| set.with(Live::one(it)));
        self
    }

    fn take(self, operands: &[Operand]) -> Flow {
        operands.iter().fold(self, |flow, operand| match *operand {
            Operand::New(register) => flow.write([register]),
            Operand::Old(register) => flow.read([register]),
            Operand::Constant(_) | Operand::Void => flow,
        })
    }

    pub fn written(&self) -> Live {
        self.writes
    }

    /// The addresses that may follow with the registers as this leaves them.
    pub fn successors(&self, address: Address) -> Addresses {
        match self.way {
            Way::To(ref addresses) => addresses.clone(),
            Way::Try { target, alternative, .. } => smallvec![target, alternative],
            Way::Commit | Way::Choice => smallvec![address + 1],
            Way::Call { .. } | Way::Anywhere => smallvec![],
        }
    }
}

/// Whether an instruction is the interpreter's alone. Translated code fails by a routine of its own.
pub fn is_outside(address: usize, instruction: &Instruction) -> bool {
    use Instruction::*;
    address == fixed::FAIL as usize
        || matches!(instruction, Unlinked { .. } | Outer { .. } | Port { .. })
        || matches!(
            instruction,
            Resume | Solved | Exhausted | RetrySearch | Shift | ResumeFrame | CallClauses | RunRule
        )
}

/// The code, with what has been worked out about it.
pub struct Analysis<'a> {
    pub code: &'a Code,
    procedures: &'a Procedures,
    live: FxHashMap<Address, Live>,
}

impl<'a> Analysis<'a> {
    pub fn new(code: &'a Code, procedures: &'a Procedures) -> Analysis<'a> {
        Analysis { code, procedures, live: FxHashMap::default() }
    }

    pub fn flow(&self, address: Address) -> Flow {
        use Instruction::*;
        use Operand::{New, Old};
        let code = self.code;
        let going = |way| Flow { reads: Live::default(), writes: Live::default(), way };
        let to = |addresses: &[Address]| going(Way::To(addresses.into()));
        let (next, test) = (|| to(&[address + 1]), |otherwise| to(&[address + 1, otherwise]));
        let get = |from, operands: &[Operand]| test(fixed::FAIL).read([from]).take(operands);
        let call = |target, arity| going(Way::Call { target }).read_arguments(arity);
        match code.instructions[address as usize] {
            Move { to, from } | Evaluate { to, from, .. } | Unary { to, from, .. } => {
                next().read([from]).write([to])
            }
            Move2 { to, from } => next().take(&[Old(from[0]), New(to[0]), Old(from[1]), New(to[1])]),
            Load { to, .. } | PutVariable { to } | PutConstant { to, .. } | Level { to } => {
                next().write([to])
            }
            Load2 { to, .. } => next().write(to),
            Load3 { to, .. } => next().write(to),
            Store { from, .. } => next().read([from]),
            Store2 { from, .. } => next().read(from),
            Store3 { from, .. } => next().read(from),
            PutList { to, head: left, tail: right }
            | PutPair { to, first: left, second: right, .. }
            | Add { to, left, right, .. }
            | Subtract { to, left, right, .. }
            | Binary { to, left, right, .. } => next().read([left, right]).write([to]),
            AddSmall { to, left, .. } | BinarySmall { to, left, .. } => next().read([left]).write([to]),
            PutStructure { to, functor, operands } => {
                next().take(code.operands(operands, functor.arity())).write([to])
            }
            PutTemplate { to, template, operands } => {
                let cells = &code.templates[template as usize].cells;
                let variables = cells[cells[0].address()].arity() - 1;
                next().take(code.operands(operands, variables)).write([to])
            }

            Unify { left, right } => get(left, &[Old(right)]),
            GetConstant { from, .. } => get(from, &[]),
            GetListNewNew { from, head: first, tail: second } | GetPairNewNew { from, first, second, .. } => {
                get(from, &[New(first), New(second)])
            }
            GetListOldOld { from, head: first, tail: second } | GetPairOldOld { from, first, second, .. } => {
                get(from, &[Old(first), Old(second)])
            }
            GetListOldNew { from, head, tail } => get(from, &[Old(head), New(tail)]),
            GetListNewOld { from, head, tail } => get(from, &[New(head), Old(tail)]),
            CopyItem { from, head, tail, onto, onto_tail } => {
                get(from, &[New(head), New(tail), Old(onto), New(onto_tail)])
            }
            GetStructure { from, functor, operands } => get(from, code.operands(operands, functor.arity())),

            IsKind { of, otherwise, .. } | CompareSmall { left: of, otherwise, .. } => {
                test(otherwise).read([of])
            }
            Identical { left, right, otherwise, .. }
            | Order { left, right, otherwise, .. }
            | NotUnifiable { left, right, otherwise }
            | Compare { left, right, otherwise, .. } => test(otherwise).read([left, right]),
            CompareSum { left, first, second, otherwise, .. } => test(otherwise).read([left, first, second]),

            Allocate { .. } | LogTag { .. } => next(),
            AllocateStore { from, count, .. } => next().read(from.into_iter().take(count.into())),
            Call { target, arity }
            | CallOnList { target, arity, .. }
            | Execute { target, arity }
            | DeallocateExecute { target, arity }
            | ExecuteOnList { target, arity, .. }
            | ExecuteTry { target, arity, .. } => call(target, arity),
            Unlinked { procedure, .. } => {
                let arity =
                    self.procedures.get_index(procedure as usize).map_or(0, |((key, _), _)| key.arity);
                going(Way::Anywhere).read_arguments(arity.min(u16::MAX.into()) as u16)
            }
            Proceed | DeallocateProceed | RestoreLog | Resume | Solved | Exhausted => going(Way::Anywhere),
            Jump { target } | Opaque { target } => to(&[target]),
            CallGoal { extra } => going(Way::Anywhere).read_arguments(extra + 1),
            Native { operands, arity, .. } => test(fixed::FAIL).take(code.operands(operands, arity.into())),
            Search { arity, .. } | Clauses { arity, .. } | Derived { arity, .. } | NeckProceed { arity } => {
                going(Way::Anywhere).read_arguments(arity)
            }
            Shortcut { arity, .. } => going(Way::Anywhere).read_arguments(arity.into()),

            SwitchList { on, list, empty, otherwise } => to(&[list, empty, otherwise]).read([on]),
            SwitchKey { on, table } | SwitchPart { on, table } => {
                let table = &code.tables[table as usize];
                let cases = table.cases.iter().map(|(_, target)| *target);
                going(Way::To(cases.chain([table.unbound, table.otherwise]).collect())).read([on])
            }
            SkipUnless { on, different, .. } => test(different).read([on]),
            Peek { to: part, from, target, .. } => to(&[target]).read([from]).write([part]),
            SwitchOrder { left, right, yes, no, .. } => to(&[yes, no]).read([left, right]),
            SwitchOrderSmall { left, yes, no, .. } => to(&[yes, no]).read([left]),

            Try { target, alternative } => going(Way::Try { target, alternative, is_optional: false }),
            TryUnlessLast { on, target, alternative } => {
                going(Way::Try { target, alternative, is_optional: true }).read([on])
            }
            Neck { arity } => going(Way::Commit).read_arguments(arity),
            Commit => going(Way::Commit),
            Choice { .. } => going(Way::Choice),
            Cut { level } | SoftCut { level } => next().read([level]),
            Fail if address == fixed::FAIL => going(Way::Anywhere),
            Fail => to(&[fixed::FAIL]),

            Wake { operands, count, .. } | Log { operands, count } => {
                next().take(code.operands(operands, count.into()))
            }
            LogTagAndValue { value, .. } => next().read([value]),
            Outer { .. } | Port { .. } | RetrySearch | Shift | ResumeFrame | CallClauses | RunRule => {
                Flow { reads: Live::UNKNOWN, ..going(Way::Anywhere) }
            }
        }
    }

    /// What the code at an address may read before it writes it, leaving out any noted alternative.
    pub fn live(&mut self, address: Address) -> Live {
        // Only calls lead back, so the walk ends.
        let mut pending: SmallVec<[Address; 16]> = smallvec![address];
        while let Some(&newest) = pending.last() {
            if self.live.contains_key(&newest) {
                pending.pop();
                continue;
            }
            let flow = self.flow(newest);
            let (successors, waiting) = (flow.successors(newest), pending.len());
            pending.extend(successors.iter().copied().filter(|it| !self.live.contains_key(it)));
            if pending.len() == waiting {
                let after = successors.iter().fold(Live::default(), |set, it| set.with(self.live[it]));
                self.live.insert(newest, flow.reads.with(after.without(flow.writes)));
            }
        }
        self.live[&address]
    }
}
