//! Taking the large ground parts out of a term that is to be copied for each solution, and putting them back.
//!
//! `code/compile/hollowing.rs` says where.

use std::ops::ControlFlow;

use kernel::atom;

use crate::engine::control::sharing::sees_sharing;
use crate::engine::{Cell, Heap, Machine, Native, Outcome};

pub const NATIVES: &[Native] = &[Native::test("$hollow", 3, hollow), Native::test("$refill", 3, refill)];

/// A part with fewer subterms is as soon copied.
const LARGE_PART: usize = 32;

/// A term with more compounds around its variables is left whole. This bounds the recursion.
const MOST_REBUILT: usize = 100;

/// How many subterms a term has, unless `stops` holds for one.
fn size_unless(heap: &Heap, term: Cell, stops: impl Fn(Cell) -> bool) -> Option<usize> {
    let mut size = 0;
    let flow = heap.walk(term, |part| {
        size += 1;
        if stops(part) { ControlFlow::Break(()) } else { ControlFlow::Continue(true) }
    });
    flow.is_continue().then_some(size)
}

#[derive(Default)]
struct Hollowing {
    holes: Vec<Cell>,
    parts: Vec<Cell>,
    rebuilt: usize,
}

impl Hollowing {
    /// The term with a new variable for each large ground part.
    fn shell(&mut self, heap: &mut Heap, term: Cell) -> Option<Cell> {
        let term = heap.deref(term);
        if !term.is_compound() {
            return Some(term);
        }
        match size_unless(heap, term, Cell::is_var) {
            Some(..LARGE_PART) => Some(term),
            Some(_) => {
                self.parts.push(term);
                self.holes.push(heap.new_var());
                self.holes.last().copied()
            }
            None if self.rebuilt == MOST_REBUILT => None,
            None => {
                self.rebuilt += 1;
                let (name, mut arguments) = heap.callable(term).map(|(name, all)| (name, all.to_vec()))?;
                heap.reserve(arguments.len() + 1).ok()?;
                for argument in &mut arguments {
                    *argument = self.shell(heap, *argument)?;
                }
                Some(heap.compound(name, &arguments))
            }
        }
    }
}

/// `'$hollow'(+Term, -Hollow, -Parts)`: Hollow is `Holes-Shell`, or Term itself if Parts is `[]`.
fn hollow(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (heap, term, mut hollowing) = (&mut machine.heap, arguments[0], Hollowing::default());
    let is_telling = |part| heap.callable(part).is_some_and(|(name, _)| sees_sharing(name));
    let is_worthwhile = size_unless(heap, term, is_telling) > Some(LARGE_PART)
        && !machine.builtins.sharing.would_show(&machine.theory)
        && heap.is_acyclic(term);
    let (mut hollow, mut parts) = (term, Cell::NIL);
    if is_worthwhile
        && let Some(shell) = hollowing.shell(heap, term)
        && !hollowing.parts.is_empty()
    {
        let holes = heap.compound(atom!("parts"), &hollowing.holes);
        hollow = heap.compound(atom!("-"), &[holes, shell]);
        parts = heap.compound(atom!("parts"), &hollowing.parts);
    }
    Ok(heap.unify(arguments[1], hollow) && heap.unify(arguments[2], parts))
}

/// `'$refill'(+Copies, +Parts, -Terms)`, for a list of copies of what `'$hollow'/3` gave.
fn refill(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (heap, parts) = (&mut machine.heap, arguments[1]);
    if parts == Cell::NIL {
        return Ok(heap.unify(arguments[2], arguments[0]));
    }
    let mut copies = heap.expect_list(arguments[0])?;
    for copy in &mut copies {
        let &[holes, shell] = heap.arguments(*copy) else { return Ok(false) };
        if !heap.unify(holes, parts) {
            return Ok(false);
        }
        *copy = shell;
    }
    heap.reserve(2 * copies.len())?;
    let terms = heap.list(&copies);
    Ok(heap.unify(arguments[2], terms))
}
