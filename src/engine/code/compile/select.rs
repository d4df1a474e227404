//! The decision tree in front of a predicate's clauses. It tests whichever arguments and leading
//! comparisons tell clauses apart, so that most calls leave no choice point.

use std::rc::Rc;

use indexmap::IndexSet;
use kernel::term::Term;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::expressions::mirrored;
use super::operation::{Body, Node, Operation};
use super::terms::constant;
use super::{Compiler, Unit, emit, lower};
use crate::engine::code::bytecode::{Address, Instruction, KeyTable, Register, fixed, order};
use crate::engine::{Cell, Raise};

/// A set of clauses, by position.
type Clauses = u128;

const INDEXED_ARGUMENTS: usize = 8;
/// Stands for the leading comparison in a set of tested arguments.
const COMPARED: u16 = 1 << INDEXED_ARGUMENTS;
/// On one path through the tree.
const MAX_TESTS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Argument(Register),
    Small(i16),
}

/// A comparison of arguments that a clause begins with.
#[derive(Clone, Copy)]
struct Comparison {
    sides: (Register, Side),
    orders: u8,
}

struct Selector<'a, 'c> {
    compiler: &'a mut Compiler<'c>,
    units: &'a [Unit<'a>],
    bodies: Vec<Body>,
    trees: FxHashMap<(Clauses, u16), Address>,
    chains: FxHashMap<Clauses, Address>,
    before_alternatives: Vec<Option<Address>>,
}

/// `guard` is a clause that only raises errors, as `library` describes it.
pub(super) fn compile(
    compiler: &mut Compiler<'_>,
    units: &[Unit],
    guard: Option<Unit>,
) -> Result<Address, Raise> {
    let bodies = units.iter().map(|unit| lower::lower(compiler, *unit)).collect();
    let all = (0..units.len()).fold(0, |set, clause| set | 1 << clause);
    let (trees, chains) = Default::default();
    let mut selector =
        Selector { compiler, units, bodies, trees, chains, before_alternatives: vec![None; units.len()] };
    let Some(guard) = guard else { return selector.tree(all, 0, false) };
    let code = Some(selector.compiler.compile_clause(guard, true)?);
    let variables = guard.body.variables();
    let is_checked =
        |argument: &usize| matches!(&guard.arguments[*argument], Term::Var(it) if variables.contains(it));
    match (0..guard.arguments.len()).filter(is_checked).collect::<Vec<_>>()[..] {
        [argument] if argument < INDEXED_ARGUMENTS && !selector.keys(all, argument).is_empty() => {
            selector.switch(all, 0, argument, code)
        }
        _ => selector.tree(all, 0, false).map(|clauses| selector.guarded(code, clauses)),
    }
}

fn members(clauses: Clauses) -> impl Iterator<Item = usize> {
    (0..(Clauses::BITS - clauses.leading_zeros()) as usize).filter(move |clause| clauses >> clause & 1 == 1)
}

fn subset(clauses: Clauses, keep: impl Fn(usize) -> bool) -> Clauses {
    members(clauses).filter(|clause| keep(*clause)).fold(0, |set, clause| set | 1 << clause)
}

impl Selector<'_, '_> {
    fn key(&self, clause: usize, argument: usize) -> Option<Cell> {
        match &self.units[clause].arguments[argument] {
            Term::Compound(node) => Some(Cell::functor(node.name(), node.args().len())),
            other => constant(other),
        }
    }

    fn keys(&self, clauses: Clauses, argument: usize) -> IndexSet<Cell, FxBuildHasher> {
        members(clauses).filter_map(|clause| self.key(clause, argument)).collect()
    }

    fn comparison(&self, clause: usize) -> Option<Comparison> {
        let Operation::Compare(_, orders, terms) = &self.bodies[clause].nodes.first()?.operation else {
            return None;
        };
        let side = |term: &Term| match term {
            Term::Int(value) => i16::try_from(*value).ok().map(Side::Small),
            Term::Var(_) => self.units[clause]
                .arguments
                .iter()
                .position(|it| it == term)
                .map(|it| Side::Argument(it as Register)),
            _ => None,
        };
        match (side(&terms[0])?, side(&terms[1])?) {
            (Side::Argument(left), Side::Argument(right)) if left > right => {
                Some(Comparison { sides: (right, Side::Argument(left)), orders: mirrored(*orders) })
            }
            (Side::Argument(left), right) => Some(Comparison { sides: (left, right), orders: *orders }),
            (left, Side::Argument(right)) => {
                Some(Comparison { sides: (right, left), orders: mirrored(*orders) })
            }
            _ => None,
        }
    }

    fn cuts_at_neck(&self, clause: usize) -> bool {
        let after_guards = self.bodies[clause].nodes.iter().find(|node| !node.operation.is_guard());
        after_guards.is_some_and(|node| matches!(node.operation, Operation::Cut(_)))
    }

    /// `narrowed` says that some argument was found bound, so that the others are likelier outputs.
    fn tree(&mut self, clauses: Clauses, tested: u16, narrowed: bool) -> Result<Address, Raise> {
        if clauses.count_ones() < 2 || tested.count_ones() >= MAX_TESTS {
            return self.chain(clauses);
        }
        if let Some(known) = self.trees.get(&(clauses, tested)) {
            return Ok(*known);
        }
        let first = clauses.trailing_zeros() as usize;
        let arity = self.units[first].arguments.len().min(INDEXED_ARGUMENTS);
        let worthwhile = !(narrowed && self.cuts_at_neck(first) && clauses.count_ones() <= 3);
        let mut untested = (0..arity).filter(|argument| tested >> argument & 1 == 0 && worthwhile);
        let distinguishing = untested.clone().find(|argument| self.keys(clauses, *argument).len() > 1);
        let special_case = untested.find(|argument| {
            !narrowed
                && self.key(first, *argument).is_some()
                && members(clauses).any(|it| self.key(it, *argument).is_none())
        });
        let comparison = self.comparison(first).filter(|_| tested & COMPARED == 0);
        let address = match (distinguishing, comparison, special_case) {
            (Some(argument), _, Some(earlier)) if earlier < argument && comparison.is_none() => {
                self.switch(clauses, tested, earlier, None)?
            }
            (Some(argument), ..) | (None, None, Some(argument)) => {
                self.switch(clauses, tested, argument, None)?
            }
            (None, Some(comparison), _) => self.switch_on_order(clauses, tested | COMPARED, comparison)?,
            (None, None, None) => self.chain(clauses)?,
        };
        self.trees.insert((clauses, tested), address);
        Ok(address)
    }

    fn guarded(&mut self, guard: Option<Address>, alternative: Address) -> Address {
        guard.map_or(alternative, |target| self.compiler.code.add(Instruction::Try { target, alternative }))
    }

    /// `guard` comes first where the argument is unbound, or has the key of no clause.
    fn switch(
        &mut self,
        clauses: Clauses,
        tested: u16,
        argument: usize,
        guard: Option<Address>,
    ) -> Result<Address, Raise> {
        let (on, tested) = (argument as Register, tested | 1 << argument);
        let keys = self.keys(clauses, argument);
        let unbound = self.tree(clauses, tested, false)?;
        let unbound = self.guarded(guard, unbound);
        let case = |this: &mut Self, key: Option<Cell>| {
            let matching =
                subset(clauses, |clause| this.key(clause, argument).is_none_or(|own| Some(own) == key));
            this.tree(matching, tested, true)
        };
        let instruction = if keys.iter().all(|key| [Cell::NIL, Cell::LIST_FUNCTOR].contains(key)) {
            let (list, empty) = (case(self, Some(Cell::LIST_FUNCTOR))?, case(self, Some(Cell::NIL))?);
            Instruction::SwitchList { on, list, empty, otherwise: unbound }
        } else if keys.len() == 1 && guard.is_none() {
            let different = case(self, None)?;
            let address = self.compiler.code.add(Instruction::SkipUnless { on, key: keys[0], different });
            self.compiler.code.add(Instruction::Jump { target: unbound });
            return Ok(address);
        } else {
            let cases = keys.into_iter().map(|key| Ok((key, case(self, Some(key))?)));
            let mut cases = cases.collect::<Result<Box<[_]>, Raise>>()?;
            cases.sort_unstable_by_key(|(key, _)| key.0);
            let otherwise = case(self, None)?;
            let otherwise = self.guarded(guard, otherwise);
            self.compiler.code.tables.push(KeyTable { cases, unbound, otherwise });
            Instruction::SwitchKey { on, table: self.compiler.code.tables.len() as u32 - 1 }
        };
        Ok(self.compiler.code.add(instruction))
    }

    fn switch_on_order(
        &mut self,
        clauses: Clauses,
        tested: u16,
        comparison: Comparison,
    ) -> Result<Address, Raise> {
        let outcomes = [order::EQUAL, order::LESS, order::GREATER].map(|outcome| {
            let excludes = |other: Comparison| other.sides == comparison.sides && other.orders & outcome == 0;
            (outcome, subset(clauses, |clause| !self.comparison(clause).is_some_and(excludes)))
        });
        let mut no = self.tree(clauses, tested, false)?;
        let mut handled = 0;
        for (outcome, possible) in outcomes {
            if possible == clauses || handled & outcome != 0 {
                continue;
            }
            let orders =
                outcomes.iter().filter(|other| other.1 == possible).fold(0, |orders, other| orders | other.0);
            let yes = self.tree(possible, tested, true)?;
            no = self.compiler.code.add(match comparison.sides {
                (left, Side::Argument(right)) => Instruction::SwitchOrder { orders, left, right, yes, no },
                (left, Side::Small(right)) => Instruction::SwitchOrderSmall { orders, left, right, yes, no },
            });
            handled |= orders;
        }
        Ok(no)
    }

    /// If these are one clause of the library that only goes on to the rest of a list, for which no clause takes
    /// `[]`: the place of that list. Looking ahead there leaves `member/2` no choice at the last item.
    fn list_gone_down(&self, clauses: Clauses) -> Option<Register> {
        let clause = clauses.trailing_zeros() as usize;
        let unit = self.units.get(clause).filter(|unit| clauses.count_ones() == 1 && !unit.in_program)?;
        let is_counting = |node: &&Node| matches!(node.operation, Operation::Is(..) | Operation::Log(_));
        let first = self.bodies[clause].nodes.iter().find(|node| !is_counting(node))?;
        let Operation::Call { procedure, arguments, .. } = &first.operation else { return None };
        let ((callee, _), _) = self.compiler.procedures.get_index(*procedure as usize)?;
        let callee = self.compiler.theory.predicate(*callee)?;
        let is_recursive = callee.clauses.iter().any(|own| unit.clause.is_some_and(|it| Rc::ptr_eq(own, it)));
        let goes_down = |place: &usize| {
            unit.arguments[*place].as_cons().is_some_and(|(_, rest)| *rest == arguments[*place])
                && self.units.iter().all(|own| own.arguments[*place].as_cons().is_some())
        };
        let places = if is_recursive { 0..arguments.len() } else { 0..0 };
        places.into_iter().find(goes_down).map(|place| place as Register)
    }

    /// Tries the clauses in order.
    fn chain(&mut self, clauses: Clauses) -> Result<Address, Raise> {
        let (mut suffix, mut alternative): (Clauses, _) = (0, fixed::FAIL);
        for clause in members(clauses).collect::<Vec<_>>().into_iter().rev() {
            suffix |= 1 << clause;
            alternative = match self.chains.get(&suffix) {
                Some(known) => *known,
                None if suffix.count_ones() == 1 => self.emit(clause, false)?,
                None => {
                    let target =
                        self.before_alternatives[clause].map_or_else(|| self.emit(clause, true), Ok)?;
                    self.before_alternatives[clause] = Some(target);
                    let instruction = match self.list_gone_down(suffix & !(1 << clause)) {
                        Some(on) => Instruction::TryUnlessLast { on, target, alternative },
                        None => Instruction::Try { target, alternative },
                    };
                    self.compiler.code.add(instruction)
                }
            };
            self.chains.insert(suffix, alternative);
        }
        Ok(alternative)
    }

    fn emit(&mut self, clause: usize, has_alternative: bool) -> Result<Address, Raise> {
        emit::emit(self.compiler, self.units[clause], &self.bodies[clause], has_alternative)
    }
}
