//! The arguments of a compound as a row of cells, which is the same for all its variants.
//!
//! A row lists the terms in postorder, with variables numbered as they first occur. A compound whose part
//! of the row is long gives way to a node of the pool. So a row is short however large its terms are,
//! and the heap's twins let both directions pass over a node that has been met before.
//!
//! | Tag | In a row |
//! | --- | --- |
//! | `INT`, `NAME` | a constant, or the functor of the terms before it |
//! | `REFERENCE` | a variable |
//! | `FLOAT` | the upper half of a float, after its lower half |
//! | `BLOB` | a node |

use std::ops::Range;

use kernel::term::Atom;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::pool::{Node, Pool};
use crate::engine::memory::cell::{Cell, tag};
use crate::engine::memory::heap::{argument_range, float_at};
use crate::engine::{Heap, Limit, Raise};

/// A compound that takes this many cells of a row becomes a node.
const NODE_CELLS: usize = 16;

/// So many variables are searched one by one.
const UNINDEXED_VARIABLES: usize = 16;

/// At each multiple of this depth, the encoder sees whether it has room to go on.
const DEPTH_STEP: usize = 1 << 12;

/// Past this size even a copy shares its equal parts, since it may be exponentially larger than its nodes.
const MOST_UNSHARED_BYTES: usize = 32 << 20;

#[inline(always)]
fn is_constant(cell: Cell) -> bool {
    cell.tag() == tag::INT || (cell.tag() == tag::NAME && cell.arity() == 0)
}

/// A compound whose arguments are being encoded.
struct Visit {
    compound: Cell,
    /// The addresses of the arguments that follow it in its parent.
    rest: Range<u32>,
    /// Where its part of the row begins.
    start: u32,
    /// What `Encoder::open_parts` was when it was entered.
    open_parts: u32,
}

/// It is kept from one term to the next for the sake of its buffers.
#[derive(Default)]
pub(super) struct Encoder {
    pub row: Vec<Cell>,
    /// The term's own, by number.
    pub variables: Vec<Cell>,
    numbers: FxHashMap<Cell, usize>,
    visits: Vec<Visit>,
    /// The nodes of the compounds that have no twin.
    nodes: FxHashMap<Cell, Cell>,
    /// Counts the variables met, and the nodes that have some.
    open_parts: u32,
    /// The highest address that has been read within the current argument.
    reach: usize,
}

impl Encoder {
    /// Makes the row of a dereferenced term.
    #[inline]
    pub fn encode(&mut self, heap: &mut Heap, pool: &mut Pool, term: Cell) -> Result<(), Raise> {
        self.row.clear();
        self.variables.clear();
        let mut places = argument_range(heap.cells(), term);
        while !places.is_empty() {
            let cell = heap.deref(heap.cells()[places.start]);
            if !is_constant(cell) || cell.has_leased_name() {
                return self.encode_rest(heap, pool, term, places);
            }
            self.row.push(cell);
            places.start += 1;
        }
        Ok(())
    }

    fn encode_rest(
        &mut self,
        heap: &mut Heap,
        pool: &mut Pool,
        term: Cell,
        places: Range<usize>,
    ) -> Result<(), Raise> {
        let is_acyclic = self.traverse(heap, pool, places);
        // One large term must not leave large buffers behind.
        if self.numbers.capacity() + self.nodes.capacity() > 0 {
            (self.numbers, self.nodes) = Default::default();
        }
        self.visits.clear();
        self.visits.shrink_to(DEPTH_STEP);
        self.row.shrink_to(DEPTH_STEP);
        if !is_acyclic? {
            self.row = vec![pool.cyclic(heap.store(term))];
            self.variables = heap.variables(term);
        }
        Ok(())
    }

    /// Gives up, with false, at a cycle.
    fn traverse(
        &mut self,
        heap: &mut Heap,
        pool: &mut Pool,
        mut places: Range<usize>,
    ) -> Result<bool, Raise> {
        let mut steps = 0;
        loop {
            steps += 1;
            let Some(place) = places.next() else {
                let Some(visit) = self.visits.pop() else { break };
                self.leave(heap, pool, &visit);
                places = visit.rest.start as usize..visit.rest.end as usize;
                continue;
            };
            let mut cell = heap.cells()[place];
            self.reach = self.reach.max(place);
            while cell.is_var() && heap.cells()[cell.address()] != cell {
                self.reach = self.reach.max(cell.address());
                cell = heap.cells()[cell.address()];
            }
            if cell.tag() == tag::INT {
                self.row.push(cell);
            } else if !cell.is_compound() {
                self.add_leaf(heap, pool, cell);
            } else if let Some(node) = self.known_node(heap, pool, cell) {
                self.row.push(node);
            } else {
                let depth = self.visits.len();
                if depth == 0 {
                    self.reach = 0;
                }
                // Brent's method: the way down into a cyclic term comes to repeat itself.
                if depth > 0 && self.visits[(1 << depth.ilog2()) - 1].compound == cell {
                    heap.note_work(steps);
                    return Ok(false);
                }
                let bytes = depth * size_of::<Visit>() + size_of_val(&*self.row);
                if depth % DEPTH_STEP == DEPTH_STEP - 1 && bytes > heap.working_room() {
                    return Err(Raise::Limit(Limit::Memory));
                }
                let (rest, start) = (places.start as u32..places.end as u32, self.row.len() as u32);
                self.visits.push(Visit { compound: cell, rest, start, open_parts: self.open_parts });
                places = argument_range(heap.cells(), cell);
            }
        }
        heap.note_work(steps);
        Ok(true)
    }

    #[inline]
    fn add_leaf(&mut self, heap: &Heap, pool: &mut Pool, cell: Cell) {
        let encoded = match cell.tag() {
            tag::REFERENCE | tag::ATTRIBUTED => Cell::reference(self.number(cell)),
            tag::FLOAT => {
                let bits = float_at(heap.cells(), cell).to_bits();
                self.row.push(Cell::small(i64::from(bits as u32)));
                Cell::pointer(tag::FLOAT, (bits >> 32) as usize)
            }
            tag::BLOB => {
                heap.note_blob_work(cell);
                pool.blob(&heap.blobs.table[cell.address()])
            }
            _ => {
                if cell.has_leased_name() {
                    pool.lease(heap, cell.name());
                }
                cell
            }
        };
        self.row.push(encoded);
    }

    fn number(&mut self, variable: Cell) -> usize {
        self.open_parts = self.open_parts.wrapping_add(1);
        let count = self.variables.len();
        let number = match self.variables.iter().take(UNINDEXED_VARIABLES).position(|it| *it == variable) {
            Some(number) => number,
            None if count < UNINDEXED_VARIABLES => count,
            None => *self.numbers.entry(variable).or_insert(count),
        };
        if number == count {
            self.variables.push(variable);
        }
        number
    }

    #[inline]
    fn known_node(&mut self, heap: &Heap, pool: &Pool, compound: Cell) -> Option<Cell> {
        if pool.has_twins
            && let Some(node) = heap.twins.node_of(compound)
        {
            return Some(node);
        }
        let node = *self.nodes.get(&compound)?;
        if !matches!(pool.node(node), Node::Compound { is_ground: true, .. }) {
            self.open_parts = self.open_parts.wrapping_add(1);
        }
        Some(node)
    }

    #[inline]
    fn leave(&mut self, heap: &mut Heap, pool: &mut Pool, visit: &Visit) {
        if visit.compound.is_cons() {
            self.row.push(Cell::LIST_FUNCTOR);
        } else {
            self.add_leaf(heap, pool, heap.key(visit.compound));
        }
        let start = visit.start as usize;
        if self.row.len() - start < NODE_CELLS {
            return;
        }
        let is_ground = self.open_parts == visit.open_parts;
        let node = pool.compound(&self.row[start..], is_ground);
        self.row.truncate(start);
        self.row.push(node);
        if is_ground && pool.has_twins {
            heap.add_twin(visit.compound, node, self.reach);
        } else {
            self.nodes.insert(visit.compound, node);
        }
    }
}

/// Whether a row has a large compound, whose copies on the heap may be shared.
pub(super) fn has_large_part(pool: &Pool, row: &[Cell]) -> bool {
    row.iter().any(|cell| cell.tag() == tag::BLOB && matches!(pool.node(*cell), Node::Compound { .. }))
}

/// Unifies a dereferenced term with the one of its name that has these arguments.
#[inline]
pub(super) fn unify_row(heap: &mut Heap, pool: &Pool, row: &[Cell], term: Cell) -> bool {
    let places = argument_range(heap.cells(), term);
    if places.len() == row.len() && row.iter().all(|cell| is_constant(*cell)) {
        return places.zip(row).all(|(place, value)| heap.unify(*value, heap.cells()[place]));
    }
    let Some((name, _)) = heap.callable(term) else { return false };
    let decoded = decode(heap, pool, name, row);
    heap.unify(decoded, term)
}

/// For a term that is being built from the address `start` on.
fn may_share(heap: &Heap, pool: &Pool, start: usize) -> bool {
    !pool.gives_copies
        || (heap.top() - start) * size_of::<Cell>() > MOST_UNSHARED_BYTES.min(heap.working_room() / 8)
}

/// The term with this name and these arguments, with new variables.
pub(super) fn decode(heap: &mut Heap, pool: &Pool, name: Atom, row: &[Cell]) -> Cell {
    let mut terms: SmallVec<[Cell; 32]> = SmallVec::new();
    let mut variables: SmallVec<[Cell; 8]> = SmallVec::new();
    // The nodes being built, each with the cells that follow it.
    let mut entered: SmallVec<[(Cell, &[Cell]); 8]> = SmallVec::new();
    let mut built: FxHashMap<Cell, Cell> = FxHashMap::default();
    let (mut rest, top) = (row, heap.top());
    loop {
        let Some((&cell, after)) = rest.split_first() else {
            let (Some((node, after)), Some(&term)) = (entered.pop(), terms.last()) else { break };
            if pool.has_twins && matches!(pool.node(node), Node::Compound { is_ground: true, .. }) {
                heap.add_twin(term, node, heap.top() - 1);
            } else {
                built.insert(node, term);
            }
            rest = after;
            continue;
        };
        rest = after;
        let term = match cell.tag() {
            _ if is_constant(cell) => cell,
            tag::NAME => {
                let first = terms.len() - cell.arity();
                let compound = heap.compound(cell.name(), &terms[first..]);
                terms.truncate(first);
                compound
            }
            tag::FLOAT => {
                let lower = terms.pop().map_or(0, |half| half.value().cast_unsigned());
                heap.float(f64::from_bits((cell.address() as u64) << 32 | lower))
            }
            tag::BLOB => match pool.node(cell) {
                Node::Compound { cells, .. } => {
                    let twin = heap.twins.twin_of(cell).filter(|_| pool.has_twins);
                    let known = twin.or_else(|| built.get(&cell).copied());
                    let Some(known) = known.filter(|_| may_share(heap, pool, top)) else {
                        entered.push((cell, std::mem::replace(&mut rest, cells)));
                        continue;
                    };
                    known
                }
                Node::Blob(blob) => heap.instantiate(blob),
                Node::Cyclic(whole) => return heap.load(whole),
                Node::Free => Cell::NIL,
            },
            _ => {
                while variables.len() <= cell.address() {
                    variables.push(heap.new_var());
                }
                variables[cell.address()]
            }
        };
        terms.push(term);
    }
    heap.note_work(heap.top() - top);
    heap.compound(name, &terms)
}
