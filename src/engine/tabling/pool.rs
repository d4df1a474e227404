//! The parts of rows that do not fit in a cell, each kept once (hash consing).
//!
//! Rows name these nodes by number, so calls and answers that hold parts of one long list share them.
//! Those that no row needs any more are found by mark and sweep.

use std::hash::BuildHasher;

use kernel::term::{Atom, Term};
use rustc_hash::FxBuildHasher;

use super::index::{Index, hash_cells};
use super::rows::are_equal;
use crate::engine::memory::cell::tag;
use crate::engine::memory::heap::blob_bytes;
use crate::engine::{Cell, Charge, Heap, Leases, Stored};

/// A node's place in the list and in the index, and the allocator's share.
const BYTES_PER_NODE: usize = 80;

/// The pool grows by at least this much between sweeps.
const LEAST_GROWTH: usize = 1 << 17;

#[derive(PartialEq)]
pub(super) enum Node {
    Free,
    /// The row of one large compound.
    Compound {
        cells: Box<[Cell]>,
        is_ground: bool,
    },
    /// A string or a large number.
    Blob(Term),
    /// A cyclic term, which has no row.
    Cyclic(Box<Stored>),
}

impl Node {
    fn bytes(&self) -> usize {
        match self {
            Node::Free => 0,
            Node::Compound { cells, .. } => BYTES_PER_NODE + size_of_val(&**cells),
            Node::Blob(blob) => BYTES_PER_NODE + blob_bytes(blob),
            Node::Cyclic(stored) => BYTES_PER_NODE + stored.bytes(),
        }
    }
}

pub(super) struct Pool {
    nodes: Vec<Node>,
    free: Vec<u32>,
    index: Index,
    /// Of the atoms in its nodes, and in all the rows that were made with it.
    leases: Leases,
    /// Whether the heap's twins are of its nodes.
    pub has_twins: bool,
    /// Whether a node is built anew wherever it is given out. The rows may be older than the goal that needs this.
    pub gives_copies: bool,
    charge: Charge,
    /// How many more bytes it may come to keep alive before a sweep is due.
    slack: usize,
}

impl Pool {
    pub fn new(heap: &Heap, has_twins: bool) -> Pool {
        Pool {
            nodes: Vec::new(),
            free: Vec::new(),
            index: Index::default(),
            leases: Leases::default(),
            has_twins,
            gives_copies: false,
            charge: heap.charge(0),
            slack: LEAST_GROWTH,
        }
    }

    /// What a cell of a row names.
    pub fn node(&self, name: Cell) -> &Node {
        &self.nodes[name.address()]
    }

    pub fn compound(&mut self, row: &[Cell], is_ground: bool) -> Cell {
        let hash = hash_cells(0, row);
        let is_same = |node: &Node| matches!(node, Node::Compound { cells, .. } if are_equal(cells, row));
        match self.index.find(hash, |number| is_same(&self.nodes[number])) {
            Some(number) => Cell::pointer(tag::BLOB, number),
            None => self.add(hash, Node::Compound { cells: row.into(), is_ground }),
        }
    }

    pub fn blob(&mut self, blob: &Term) -> Cell {
        self.find_or_add(blob.fingerprint(), Node::Blob(blob.clone()))
    }

    pub fn cyclic(&mut self, stored: Stored) -> Cell {
        self.find_or_add(FxBuildHasher.hash_one(&stored), Node::Cyclic(stored.into()))
    }

    fn find_or_add(&mut self, fingerprint: u64, node: Node) -> Cell {
        let hash = hash_cells(0, &[Cell(fingerprint)]);
        match self.index.find(hash, |number| self.nodes[number] == node) {
            Some(number) => Cell::pointer(tag::BLOB, number),
            None => self.add(hash, node),
        }
    }

    fn add(&mut self, hash: u32, node: Node) -> Cell {
        self.charge.add(node.bytes());
        self.slack = self.slack.saturating_sub(node.bytes());
        let number = self.free.pop().map_or(self.nodes.len(), |number| number as usize);
        match self.nodes.get_mut(number) {
            Some(place) => *place = node,
            None => self.nodes.push(node),
        }
        self.index.insert(hash, number, ());
        Cell::pointer(tag::BLOB, number)
    }

    /// Keeps an atom that the run has made from being freed.
    pub fn lease(&mut self, heap: &Heap, atom: Atom) {
        let before = self.leases.bytes();
        self.leases.add(&heap.atoms, atom);
        let added = self.leases.bytes() - before;
        if added > 0 {
            self.charge.add(added);
            self.slack = self.slack.saturating_sub(BYTES_PER_NODE + heap.name(atom).len());
        }
    }

    pub fn is_due_for_sweep(&self) -> bool {
        self.slack == 0
    }

    /// Frees what the rows that `visit_rows` shows do not need.
    pub fn sweep(&mut self, heap: &mut Heap, visit_rows: impl Fn(&mut dyn FnMut(&[Cell]))) {
        self.charge = heap.charge(0);
        let (mut is_needed, mut pending) = (vec![false; self.nodes.len()], Vec::new());
        let (mut leases, mut cells_read) = (Leases::default(), 0);
        let mut mark = |row: &[Cell], pending: &mut Vec<Cell>| {
            cells_read += row.len() + 1;
            for &cell in row {
                if cell.has_leased_name() {
                    leases.add(&heap.atoms, cell.name());
                } else if cell.tag() == tag::BLOB && !std::mem::replace(&mut is_needed[cell.address()], true)
                {
                    pending.push(cell);
                }
            }
        };
        visit_rows(&mut |row| mark(row, &mut pending));
        let mut bytes = 0;
        while let Some(name) = pending.pop() {
            bytes += self.node(name).bytes();
            if let Node::Compound { cells, .. } = self.node(name) {
                mark(cells, &mut pending);
            }
        }

        self.nodes.truncate(is_needed.iter().rposition(|is_needed| *is_needed).map_or(0, |last| last + 1));
        self.free.clear();
        for (number, node) in self.nodes.iter_mut().enumerate().rev() {
            if !is_needed[number] {
                *node = Node::Free;
                self.free.push(number as u32);
            }
        }
        self.index.retain(&|number| is_needed[number]);
        heap.twins.retain(&|name| is_needed[name.address()]);
        heap.note_work(cells_read + is_needed.len());
        self.leases = leases;
        self.charge.add(bytes + self.leases.bytes());
        // So that the sweeps take a small share of the time that making the rows does.
        let read = (cells_read + self.nodes.len()) * size_of::<Cell>() + 4 * self.leases.bytes();
        self.slack = (bytes + read).max(LEAST_GROWTH);
    }
}
