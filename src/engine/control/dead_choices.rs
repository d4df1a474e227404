//! Choice points that can lead nowhere. A check for determinism lets them pass, since SWI-Prolog, which
//! indexes inside arguments and looks ahead in `member/2`, would not have left them.

use kernel::library;
use kernel::program::{Clause, PredicateKey};
use kernel::term::Term;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::code::bytecode::Instruction;
use crate::engine::memory::heap::argument_range;
use crate::engine::{Cell, Heap, Machine};

/// The heap as it was when a choice point was made. A term is `None` where it was unbound or has been changed.
struct Past<'a> {
    heap: &'a Heap,
    changed: FxHashSet<usize>,
}

type Bindings = FxHashMap<u32, Option<Cell>>;

impl Machine {
    /// Whether the choice point at this level has only clauses left, and none of them can apply.
    pub fn is_dead_choice(&self, level: usize) -> bool {
        let choice = &self.stacks.choices[level];
        let changed = self.heap.changed_since(choice.trail_top as usize);
        let changed = changed.filter(|address| *address < choice.heap_top as usize).collect();
        let past = Past { heap: &self.heap, changed };
        let arguments: Vec<_> = self.stacks.saved_by(level).iter().map(|cell| past.value(*cell)).collect();
        let is_dead = |address| {
            self.code.clause_at(address).is_some_and(|clause| self.cannot_apply(&past, clause, &arguments))
        };
        let mut next = choice.alternative;
        while let Instruction::Try { target, alternative } = self.code.instructions[next as usize] {
            if !is_dead(target) {
                return false;
            }
            next = alternative;
        }
        is_dead(next)
    }

    fn cannot_apply(&self, past: &Past, clause: &Clause, arguments: &[Option<Cell>]) -> bool {
        let Some(bindings) = past.matched(&clause.head, arguments) else { return true };
        // A clause of the library that only goes on to the rest of a list.
        let Some((name, rest)) = clause.body.callable().filter(|_| clause.span.is_none()) else {
            return false;
        };
        let arity = rest.len() as u32;
        let callee = library::public(name, arity)
            .and_then(|entry| self.theory.predicate(PredicateKey { module: entry.module, name, arity }))
            .filter(|callee| callee.clauses.iter().any(|own| std::ptr::eq(&**own, clause)));
        let value = |term: &Term| if let Term::Var(it) = term { *bindings.get(it)? } else { None };
        let rest: Vec<_> = rest.iter().map(value).collect();
        callee.is_some_and(|callee| callee.clauses.iter().all(|own| past.matched(&own.head, &rest).is_none()))
    }
}

impl Past<'_> {
    fn value(&self, mut cell: Cell) -> Option<Cell> {
        while cell.is_var() {
            let held = self.heap.cells()[cell.address()];
            if held == cell || self.changed.contains(&cell.address()) {
                return None;
            }
            cell = held;
        }
        Some(cell)
    }

    /// What the head's variables would stand for, or `None` if a name or a small integer differs.
    fn matched(&self, head: &Term, arguments: &[Option<Cell>]) -> Option<Bindings> {
        let mut bindings = Bindings::default();
        let mut pending: Vec<_> = head.args().iter().zip(arguments.iter().copied()).collect();
        while let Some((term, given)) = pending.pop() {
            match (term, given) {
                (Term::Var(variable), _) => _ = bindings.insert(*variable, given),
                (Term::Int(value), Some(cell)) if Cell::try_small(*value).is_some_and(|own| own != cell) => {
                    return None;
                }
                (_, Some(cell)) if let Some((name, own)) = term.callable() => {
                    self.heap.callable(cell).filter(|(it, parts)| *it == name && parts.len() == own.len())?;
                    let held =
                        argument_range(self.heap.cells(), cell).map(|it| self.value(Cell::reference(it)));
                    pending.extend(own.iter().zip(held));
                }
                _ => {}
            }
        }
        Some(bindings)
    }
}
