//! The inner loop. It runs until something needs the compiler, the collector or the caller.

use kernel::arithmetic::Function;

use super::evaluate::small_binary;
use crate::engine::code::bytecode::{Address, Code, Instruction, Operand, Registers, fixed, order};
use crate::engine::{Cell, Machine, Raise};

/// Why the inner loop stopped. `Machine::address` is where to go on.
pub enum Exit {
    /// The countdown ran out between goals, with so many registers in use.
    Tick {
        live: u16,
        at_call: bool,
    },
    /// The steps ran out on a return, when no register is in use.
    Returned,
    /// The steps ran out, and the newest choice point is next.
    Backtracking,
    /// The instruction at the address is for the outer loop.
    Slow,
    Raise(Raise),
    Pause,
    Solved,
    Exhausted,
    /// The one instruction is done, or translated code is next.
    Yielded,
}

/// The most arguments of a native that runs inline.
const NATIVE_ARITY: usize = 8;

impl Machine {
    /// With `ONE_STEP` it runs a single instruction, and no part of the next.
    #[inline(never)]
    pub fn execute<const ONE_STEP: bool>(&mut self, code: &Code, x: &mut Registers) -> Exit {
        use Instruction::*;
        let instructions = &code.instructions[..];
        let mut next = self.address as usize;

        macro_rules! x {
            ($register:expr) => {
                x[usize::from($register)]
            };
        }
        macro_rules! value {
            ($register:expr) => {
                self.heap.deref(x![$register])
            };
        }
        macro_rules! exit {
            ($address:expr, $exit:expr) => {{
                self.address = $address as Address;
                return $exit;
            }};
        }
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(raise) => exit!(next - 1, Exit::Raise(raise)),
                }
            };
        }
        macro_rules! unless {
            ($holds:expr) => {
                unless!($holds, fixed::FAIL)
            };
            ($holds:expr, $otherwise:expr) => {
                if !$holds {
                    next = $otherwise as usize;
                }
            };
        }
        macro_rules! arrive {
            ($address:expr) => {{
                next = $address as usize;
                #[cfg(target_arch = "wasm32")]
                if !ONE_STEP && self.translation.has_entry(next) {
                    exit!(next, Exit::Yielded);
                }
            }};
        }
        macro_rules! enter {
            ($target:expr, $arity:expr) => {{
                if self.heap.work.inference_is_last() {
                    exit!($target, Exit::Tick { live: $arity, at_call: true });
                }
                arrive!($target);
            }};
        }
        macro_rules! enter_on_list {
            ($target:expr, $arity:expr, $on:expr, $list:expr) => {{
                enter!($target, $arity);
                if !ONE_STEP && x![$on].is_cons() {
                    next = $list as usize;
                }
            }};
        }
        macro_rules! follow {
            ($step:expr) => {
                match $step {
                    Ok(address) => arrive!(address),
                    Err(exit) => return exit,
                }
            };
        }
        macro_rules! binary {
            ($notation:expr, $function:expr, $left:expr, $right:expr) => {{
                let (mut left, mut right): (Cell, Cell) = ($left, $right);
                if !left.both_small(right) {
                    (left, right) = (self.heap.deref(left), self.heap.deref(right));
                }
                match left.both_small(right).then(|| small_binary($function, left.value(), right.value())) {
                    Some(Some(result)) => result,
                    _ => attempt!(self.apply_binary($notation, $function, left, right)),
                }
            }};
        }
        macro_rules! compare {
            ($notation:expr, $orders:expr, $left:expr, $right:expr) => {{
                let (mut left, mut right): (Cell, Cell) = ($left, $right);
                if !left.both_small(right) {
                    (left, right) = (self.heap.deref(left), self.heap.deref(right));
                }
                match left.both_small(right) {
                    true => in_order($orders, left, right),
                    false => attempt!(self.compare_values($notation, $orders, left, right)),
                }
            }};
        }

        loop {
            let instruction = &instructions[next];
            next += 1;
            match *instruction {
                Move { to, from } => x![to] = x![from],
                Move2 { to, from } => (0..2).for_each(|i| x![to[i]] = x![from[i]]),
                Load { to, slot } => x![to] = *self.stacks.slot(slot),
                Load2 { to, slot } => (0..2).for_each(|i| x![to[i]] = *self.stacks.slot(slot[i])),
                Load3 { to, slot } => (0..3).for_each(|i| x![to[i]] = *self.stacks.slot(slot[i])),
                Store { slot, from } => *self.stacks.slot(slot) = x![from],
                Store2 { slot, from } => (0..2).for_each(|i| *self.stacks.slot(slot[i]) = x![from[i]]),
                Store3 { slot, from } => (0..3).for_each(|i| *self.stacks.slot(slot[i]) = x![from[i]]),

                PutVariable { to } => x![to] = self.heap.new_var(),
                PutConstant { to, value } => x![to] = value,
                PutList { to, head, tail } => x![to] = self.heap.cons(x![head], x![tail]),
                PutPair { to, functor, first, second } => {
                    x![to] = self.heap.put_pair(functor, x![first], x![second])
                }
                PutStructure { to, functor, operands } => {
                    x![to] = self.heap.put_structure(x, functor, code.operands(operands, functor.arity()));
                }
                PutTemplate { to, template, operands } => {
                    let (template, operands) =
                        (&code.templates[template as usize], &code.operands[operands as usize..]);
                    x![to] = self.heap.put_template(x, template, operands);
                }

                Unify { left, right } => unless!(self.heap.unify(x![left], x![right])),
                GetConstant { from, value } => unless!(self.heap.get_constant(x![from], value)),
                GetListNewNew { from, head, tail } => {
                    unless!(self.heap.get_list::<true, true>(x, from, head, tail))
                }
                GetListOldNew { from, head, tail } => {
                    unless!(self.heap.get_list::<false, true>(x, from, head, tail))
                }
                GetListNewOld { from, head, tail } => {
                    unless!(self.heap.get_list::<true, false>(x, from, head, tail))
                }
                GetListOldOld { from, head, tail } => {
                    unless!(self.heap.get_list::<false, false>(x, from, head, tail))
                }
                CopyItem { from, head, tail, onto, onto_tail } => unless!(
                    self.heap.get_list::<true, true>(x, from, head, tail)
                        && self.heap.get_list::<false, true>(x, onto, head, onto_tail)
                ),
                GetPairNewNew { from, functor, first, second } => {
                    unless!(self.heap.get_pair::<true>(x, from, functor, [first, second]))
                }
                GetPairOldOld { from, functor, first, second } => {
                    unless!(self.heap.get_pair::<false>(x, from, functor, [first, second]))
                }
                GetStructure { from, functor, operands } => {
                    unless!(self.heap.get_structure(
                        x,
                        from,
                        functor,
                        code.operands(operands, functor.arity())
                    ));
                }

                IsKind { of, kinds, otherwise } => unless!(self.heap.is_kind(x![of], kinds), otherwise),
                Identical { left, right, expected, otherwise } => {
                    unless!(self.heap.identical(x![left], x![right]) == expected, otherwise);
                }
                Order { orders, left, right, otherwise } => {
                    unless!(orders & order::of(self.heap.compare(x![left], x![right])) != 0, otherwise);
                }
                NotUnifiable { left, right, otherwise } => {
                    unless!(!self.heap.can_unify(x![left], x![right]), otherwise)
                }
                Compare { orders, notation, left, right, otherwise } => {
                    unless!(compare!(notation, orders, x![left], x![right]), otherwise);
                }
                CompareSmall { orders, notation, left, right, otherwise } => {
                    unless!(compare!(notation, orders, x![left], Cell::small(right.into())), otherwise);
                }
                CompareSum { orders, notation, subtract, left, first, second, otherwise } => {
                    let sum = match subtract {
                        true => binary!(notation, Function::Subtract, x![first], x![second]),
                        false => binary!(notation, Function::Add, x![first], x![second]),
                    };
                    unless!(compare!(notation, orders, x![left], sum), otherwise);
                }

                Evaluate { notation, to, from } => {
                    let term = value![from];
                    x![to] = if term.as_small().is_some() {
                        term
                    } else {
                        attempt!(self.evaluate_to_cell(notation, term))
                    };
                }
                Add { notation, to, left, right } => {
                    x![to] = binary!(notation, Function::Add, x![left], x![right])
                }
                Subtract { notation, to, left, right } => {
                    x![to] = binary!(notation, Function::Subtract, x![left], x![right])
                }
                AddSmall { notation, to, left, right } => {
                    x![to] = binary!(notation, Function::Add, x![left], Cell::small(right.into()));
                }
                Binary { notation, function, to, left, right } => {
                    x![to] = binary!(notation, function, x![left], x![right])
                }
                BinarySmall { notation, function, to, left, right } => {
                    x![to] = binary!(notation, function, x![left], Cell::small(right.into()));
                }
                Unary { notation, function, to, from } => {
                    x![to] = attempt!(self.apply_unary(notation, function, x![from]))
                }

                Allocate { slots } => self.stacks.allocate(slots.into()),
                AllocateStore { slots, ref from, count } => {
                    self.stacks.allocate(slots.into());
                    for (slot, register) in (0..u16::from(count)).zip(from) {
                        *self.stacks.slot(slot) = x![*register];
                    }
                }
                Call { target, arity } => {
                    self.stacks.continuation = next as Address;
                    enter!(target, arity);
                }
                Execute { target, arity } => enter!(target, arity),
                DeallocateExecute { target, arity } => {
                    self.stacks.deallocate();
                    enter!(target, arity);
                }
                ExecuteOnList { target, arity, on, list } => {
                    enter_on_list!(target, arity, on, list)
                }
                CallOnList { target, arity, on, list } => {
                    self.stacks.continuation = next as Address;
                    enter_on_list!(target, arity, on, list);
                }
                ExecuteTry { target, arity, first, alternative } => {
                    enter!(target, arity);
                    if !ONE_STEP {
                        self.note_alternative(alternative);
                        next = first as usize;
                    }
                }
                Proceed => arrive!(self.stacks.continuation),
                DeallocateProceed => {
                    self.stacks.deallocate();
                    if self.heap.work.step_is_last() {
                        exit!(self.stacks.continuation, Exit::Returned);
                    }
                    arrive!(self.stacks.continuation);
                }
                Jump { target } => next = target as usize,
                CallGoal { extra } => match self.known_goal(x, extra) {
                    Some((target, arity)) => enter!(target, arity),
                    None => exit!(next - 1, Exit::Slow),
                },
                Native { function, operands, arity } => {
                    let mut arguments = [Cell::NIL; NATIVE_ARITY];
                    for (argument, operand) in arguments.iter_mut().zip(code.operands(operands, arity.into()))
                    {
                        match *operand {
                            Operand::Old(register) => *argument = value![register],
                            Operand::Constant(value) => *argument = value,
                            Operand::New(_) | Operand::Void => {}
                        }
                    }
                    unless!(attempt!(function(self, &arguments[..arity.into()])));
                }
                Search { function, arity } => follow!(self.begin_search(x, function, arity)),
                Shortcut { function, arity, clauses } => {
                    next = self.take_shortcut(x, function, arity, clauses) as usize
                }
                Clauses { relation, arity } => follow!(self.begin_clauses(x, relation, arity)),
                Derived { relation, arity } => follow!(Ok(self.begin_derived(x, relation, arity))),
                RetrySearch => follow!(self.retry_search(x)),

                SwitchList { on, list, empty, otherwise } => {
                    let term = value![on];
                    x![on] = term;
                    next = match term {
                        _ if term.is_cons() => list,
                        Cell::NIL => empty,
                        _ => otherwise,
                    } as usize;
                }
                SwitchKey { on, table } => {
                    let (term, table) = (value![on], &code.tables[table as usize]);
                    x![on] = term;
                    next =
                        if term.is_var() { table.unbound } else { table.find(self.heap.key(term)) } as usize;
                }
                SwitchPart { on, table } => {
                    next = self.heap.switch_on_part(x![on], &code.tables[table as usize]) as usize
                }
                SkipUnless { on, key, different } => {
                    let term = value![on];
                    x![on] = term;
                    unless!(term.is_var() || self.heap.key(term) == key, different);
                }
                Peek { to, from, first, second, target } => {
                    let part = self.heap.peek(x![from], first);
                    x![to] = second.map_or(part, |second| self.heap.peek(part, second));
                    next = target as usize;
                }
                SwitchOrder { orders, left, right, yes, no } => {
                    let (first, second) = (value![left], value![right]);
                    (x![left], x![right]) = (first, second);
                    next = if first.both_small(second) && in_order(orders, first, second) { yes } else { no }
                        as usize;
                }
                SwitchOrderSmall { orders, left, right, yes, no } => {
                    let (first, second) = (value![left], Cell::small(right.into()));
                    x![left] = first;
                    next = if first.both_small(second) && in_order(orders, first, second) { yes } else { no }
                        as usize;
                }

                Try { target, alternative } => {
                    self.note_alternative(alternative);
                    next = target as usize;
                }
                TryUnlessLast { on, target, alternative } => {
                    let list = value![on];
                    if !list.is_cons() || self.heap.deref(self.heap.arguments(list)[1]) != Cell::NIL {
                        self.note_alternative(alternative);
                    }
                    next = target as usize;
                }
                Neck { arity } => self.neck(&x[..arity.into()]),
                NeckProceed { arity } => {
                    self.neck(&x[..arity.into()]);
                    arrive!(self.stacks.continuation);
                }
                Commit => self.commit(),
                Choice { alternative } => self.push_choice(alternative, alternative, &[]),
                Level { to } => x![to] = Cell::small(self.choice_count() as i64),
                Cut { level } => self.cut(x![level].address()),
                SoftCut { level } => self.soft_cut(x![level].address()),
                Fail => match self.take_noted_alternative() {
                    Some(alternative) => arrive!(alternative),
                    None if self.heap.work.step_is_last() => exit!(fixed::FAIL, Exit::Backtracking),
                    None => arrive!(self.backtrack(x)),
                },

                Wake { .. } if !self.has_woken_goals() => {}
                Log { operands, count } => {
                    self.log.add(&mut self.heap, x, code.operands(operands, count.into()))
                }
                LogTag { tag } => self.log.add_short(&mut self.heap, [tag]),
                LogTagAndValue { tag, value } => self.log.add_short(&mut self.heap, [tag, x![value]]),
                Opaque { target } => {
                    self.suspend_log();
                    next = target as usize;
                }
                RestoreLog => arrive!(self.restore_log()),
                Resume => arrive!(self.resume_after_wake(x)),
                Unlinked { .. }
                | Wake { .. }
                | Outer { .. }
                | Port { .. }
                | Shift
                | ResumeFrame
                | CallClauses
                | RunRule => {
                    exit!(next - 1, Exit::Slow)
                }
                Solved => exit!(fixed::FAIL, Exit::Solved),
                Exhausted => exit!(fixed::EXHAUSTED, Exit::Exhausted),
            }
            if ONE_STEP {
                exit!(next, Exit::Yielded);
            }
        }
    }
}

/// Small integers have the order of their cells.
#[inline(always)]
fn in_order(orders: u8, left: Cell, right: Cell) -> bool {
    orders & order::of(left.0.cast_signed().cmp(&right.0.cast_signed())) != 0
}
