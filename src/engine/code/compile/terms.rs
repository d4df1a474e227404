//! Code that builds terms, unifies with them, and passes them to builtins.

use kernel::atom;
use kernel::term::Term;
use smallvec::SmallVec;

use super::allocation::Owner;
use super::emit::Emitter;
use super::operation::{Operation, is_template};
use crate::engine::Cell;
use crate::engine::code::bytecode::{Instruction, Operand, Register, fixed};

type Operands = SmallVec<[Operand; 8]>;

/// The cell of a term that needs no heap.
pub(super) fn constant(term: &Term) -> Option<Cell> {
    match term {
        Term::Atom(name) => Some(Cell::atom(*name)),
        Term::Int(value) => Cell::try_small(*value),
        _ => None,
    }
}

/// The functor of a compound that is matched or built cell by cell.
fn unrolled(term: &Term) -> Option<Cell> {
    match term {
        Term::Compound(node) if !is_template(term) => Some(Cell::functor(node.name(), node.args().len())),
        _ => None,
    }
}

impl Emitter<'_, '_> {
    pub(super) fn is_known(&self, variable: u32) -> bool {
        self.allocation.locations[variable as usize].known
    }

    fn is_new(&self, term: &Term) -> bool {
        matches!(term, Term::Var(variable) if !self.is_known(*variable))
    }

    pub(super) fn hint(&self, term: &Term) -> Option<Register> {
        if let Term::Var(variable) = term { self.usage[*variable as usize].hint } else { None }
    }

    fn variable_operand(&mut self, variable: u32) -> Operand {
        if self.is_known(variable) {
            Operand::Old(self.fetch(variable))
        } else if self.usage[variable as usize].remaining == 1 && !self.live.contains(variable) {
            self.usage[variable as usize].remaining = 0;
            Operand::Void
        } else {
            Operand::New(self.define(variable))
        }
    }

    fn release_operands(&mut self, operands: &[Operand]) {
        for operand in operands {
            if let Operand::New(register) | Operand::Old(register) = operand {
                self.release(*register);
            }
        }
    }

    /// Operands for building: nested terms come first, since they may make some of the variables.
    fn built_operands(&mut self, arguments: &[Term], makes_variables: bool) -> Operands {
        let nested = |this: &mut Self, argument: &Term| match constant(argument) {
            Some(value) => Operand::Constant(value),
            None if argument.is_var() && makes_variables => Operand::Void,
            None => Operand::Old(this.put(argument, None)),
        };
        let mut operands: Operands = arguments.iter().map(|argument| nested(self, argument)).collect();
        for (operand, argument) in operands.iter_mut().zip(arguments).filter(|_| makes_variables) {
            if let Term::Var(variable) = argument {
                *operand = self.variable_operand(*variable);
            }
        }
        operands
    }

    /// Builds a term, and returns a register that the caller must release.
    pub(super) fn put(&mut self, term: &Term, preferred: Option<Register>) -> Register {
        if let Term::Var(variable) = term {
            return self.fetch(*variable);
        }
        if let Some(value) = constant(term) {
            let to = self.temporary(preferred);
            self.add(Instruction::PutConstant { to, value });
            return to;
        }
        let Some(functor) = unrolled(term) else { return self.put_template(term, preferred) };
        if let Some((head, tail)) = term.as_cons() {
            let [tail, head] = [tail, head].map(|part| self.put(part, None));
            self.release(head);
            self.release(tail);
            let to = self.temporary(preferred);
            self.add(Instruction::PutList { to, head, tail });
            return to;
        }
        let arguments = self.built_operands(term.args(), true);
        self.release_operands(&arguments);
        let to = self.temporary(preferred);
        let instruction = match arguments[..] {
            [Operand::Old(first), Operand::Old(second)] => {
                Instruction::PutPair { to, functor, first, second }
            }
            _ => Instruction::PutStructure {
                to,
                functor,
                operands: self.compiler.code.add_operands(&arguments),
            },
        };
        self.add(instruction);
        to
    }

    fn put_template(&mut self, term: &Term, preferred: Option<Register>) -> Register {
        let variables = term.variables();
        let parts = std::iter::once(term.clone()).chain(variables.iter().copied().map(Term::Var));
        let heap = &mut self.compiler.heap;
        let top = heap.top();
        let whole = heap.instantiate(&Term::compound(atom!("t"), parts).renumbered().0);
        let stored = heap.store(whole);
        heap.discard_from(top);
        let arguments: Operands =
            variables.into_iter().map(|variable| self.variable_operand(variable)).collect();
        self.release_operands(&arguments);
        let to = self.temporary(preferred);
        let code = &mut self.compiler.code;
        code.template_bytes += stored.bytes();
        code.templates.push(stored);
        let (template, operands) = (code.templates.len() as u32 - 1, code.add_operands(&arguments));
        self.add(Instruction::PutTemplate { to, template, operands });
        to
    }

    /// Unifies a term with a register, and releases that.
    pub(super) fn get(&mut self, term: &Term, from: Register) {
        if let Term::Var(variable) = term
            && !self.is_known(*variable)
        {
            return self.name(*variable, from);
        }
        self.allocation.may_have_woken = true;
        if let Some(value) = constant(term) {
            self.add(Instruction::GetConstant { from, value });
            self.release(from);
        } else if let Some(functor) = unrolled(term) {
            self.get_compound(functor, term.args(), from);
        } else {
            let right = self.put(term, None);
            self.add(Instruction::Unify { left: from, right });
            self.release(right);
            self.release(from);
        }
    }

    /// Gives a new variable the value of a register, and the register itself if that is now free.
    fn name(&mut self, variable: u32, from: Register) {
        self.release(from);
        if self.allocation.owner(from) == Owner::Free
            && self.allocation.locations[variable as usize].reserved.is_none()
        {
            self.allocation.assign(variable, from);
            return self.release(from);
        }
        if let Operand::New(to) = self.variable_operand(variable) {
            self.add(Instruction::Move { to, from });
            self.release(to);
        }
    }

    fn get_compound(&mut self, functor: Cell, arguments: &[Term], from: Register) {
        let is_list = functor == Cell::LIST_FUNCTOR;
        // Whatever must be loaded is loaded while `from` is still taken.
        let mut operands = Operands::new();
        for argument in arguments {
            operands.push(match (argument, constant(argument)) {
                (Term::Var(variable), _) if self.is_known(*variable) => Operand::Old(self.fetch(*variable)),
                (_, Some(_)) if is_list => Operand::Old(self.put(argument, None)),
                (_, value) => value.map_or(Operand::Void, Operand::Constant),
            });
        }
        self.release(from);
        let (mut finished, mut nested) = (Operands::new(), SmallVec::<[(&Term, Register); 4]>::new());
        for (operand, argument) in operands.iter_mut().zip(arguments) {
            match (argument, *operand) {
                (Term::Var(variable), Operand::Void) => *operand = self.variable_operand(*variable),
                (_, Operand::Void) => {
                    let register = self.temporary(None);
                    nested.push((argument, register));
                    *operand = Operand::New(register);
                    continue;
                }
                _ => {}
            }
            if is_list && matches!(operand, Operand::Void) {
                *operand = Operand::New(self.temporary(None));
            }
            finished.push(*operand);
        }
        let instruction = match operands[..] {
            [Operand::New(head), Operand::New(tail)] if is_list => {
                Instruction::GetListNewNew { from, head, tail }
            }
            [Operand::Old(head), Operand::New(tail)] if is_list => {
                Instruction::GetListOldNew { from, head, tail }
            }
            [Operand::New(head), Operand::Old(tail)] if is_list => {
                Instruction::GetListNewOld { from, head, tail }
            }
            [Operand::Old(head), Operand::Old(tail)] if is_list => {
                Instruction::GetListOldOld { from, head, tail }
            }
            [Operand::New(first), Operand::New(second)] => {
                Instruction::GetPairNewNew { from, functor, first, second }
            }
            [Operand::Old(first), Operand::Old(second)] => {
                Instruction::GetPairOldOld { from, functor, first, second }
            }
            _ => Instruction::GetStructure {
                from,
                functor,
                operands: self.compiler.code.add_operands(&operands),
            },
        };
        self.add(instruction);
        self.release_operands(&finished);
        nested.into_iter().for_each(|(argument, register)| self.get(argument, register));
    }

    pub(super) fn test(&mut self, instruction: Instruction, used: &[Register]) {
        let address = self.add(instruction);
        self.tests.push(address);
        used.iter().for_each(|register| self.release(*register));
    }

    /// Any operation but a call or a branch.
    pub(super) fn inline(&mut self, operation: &Operation) {
        let otherwise = fixed::FAIL;
        match operation {
            Operation::Unify([left, right]) => {
                let build_left = !self.is_new(left) && (left.is_var() || self.is_new(right));
                let (built, matched) = if build_left { (left, right) } else { (right, left) };
                let register = self.put(built, self.hint(matched));
                self.get(matched, register);
            }
            Operation::Is(notation, [result, expression]) => {
                let register = self.evaluated(*notation, expression, self.hint(result));
                self.get(result, register);
            }
            Operation::Compare(notation, orders, [left, right]) => {
                self.compare(*notation, *orders, left, right)
            }
            Operation::IsKind(kinds, [term]) => {
                let of = self.put(term, None);
                self.test(Instruction::IsKind { of, kinds: *kinds, otherwise }, &[of]);
            }
            Operation::Identical(expected, terms) => {
                let [left, right] = terms.each_ref().map(|term| self.put(term, None));
                self.test(
                    Instruction::Identical { left, right, expected: *expected, otherwise },
                    &[left, right],
                );
            }
            Operation::Order(orders, terms) => {
                let [left, right] = terms.each_ref().map(|term| self.put(term, None));
                self.test(Instruction::Order { orders: *orders, left, right, otherwise }, &[left, right]);
            }
            Operation::NotUnifiable(terms) => {
                let [left, right] = terms.each_ref().map(|term| self.put(term, None));
                self.test(Instruction::NotUnifiable { left, right, otherwise }, &[left, right]);
            }
            Operation::Native(function, terms) => {
                let arguments = self.built_operands(terms, false);
                let operands = self.compiler.code.add_operands(&arguments);
                self.add(Instruction::Native { function: *function, operands, arity: terms.len() as u8 });
                self.release_operands(&arguments);
                self.allocation.may_have_woken = true;
            }
            Operation::Log(terms) => {
                let arguments = self.built_operands(terms, true);
                self.too_large |= terms.len() > u16::MAX.into();
                let instruction = match arguments[..] {
                    [Operand::Constant(tag)] => Instruction::LogTag { tag },
                    [Operand::Constant(tag), Operand::Old(value)] => {
                        Instruction::LogTagAndValue { tag, value }
                    }
                    _ => Instruction::Log {
                        operands: self.compiler.code.add_operands(&arguments),
                        count: terms.len() as u16,
                    },
                };
                self.add(instruction);
                self.release_operands(&arguments);
            }
            Operation::Level([level]) => {
                let to = self.temporary(None);
                self.add(Instruction::Level { to });
                self.get(level, to);
            }
            Operation::Cut([term]) | Operation::SoftCut([term]) => {
                let level = self.put(term, None);
                let is_soft = matches!(operation, Operation::SoftCut(_));
                self.add(if is_soft { Instruction::SoftCut { level } } else { Instruction::Cut { level } });
                self.release(level);
                // A cut may make a cleanup goal due.
                self.allocation.may_have_woken = true;
            }
            Operation::Fail | Operation::Call { .. } | Operation::Branch(_) => {
                self.add(Instruction::Fail);
            }
        }
    }
}
