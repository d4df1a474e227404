//! Between cells and immutable terms, keeping what is shared.

use indexmap::IndexSet;
use kernel::term::{Atom, Interner, Term};
use kernel::{atom, budget};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::seen::Seen;
use super::{Heap, Leases, View};
use crate::engine::memory::cell::{Cell, tag};

/// A compound's node, and its entries in the table and on the stacks while it is exported.
const BYTES_PER_COMPOUND: usize = 144;

/// `export_loosely` does not look for repeats until it has made so much.
const UNWATCHED_BYTES: usize = 16 * BYTES_PER_COMPOUND;

/// No run has so many variables.
pub const FIRST_REPEATED: u32 = 1 << 30;

/// Turns cells into terms that share their variables and subterms. Good until the machine runs again.
///
/// What would not fit in memory is left out, and the run then ends at its limit.
#[derive(Default)]
pub struct Exporter {
    /// `Term::Var(first_variable + i)` is `variables[i]`.
    pub variables: IndexSet<Cell, FxBuildHasher>,
    pub first_variable: u32,
    /// A cycle was met, and cut off with the atom `'$cyclic'`.
    pub cyclic: bool,
    /// If set, equal compounds become one node too.
    pub interner: Option<Interner>,
    /// If set, the terms' atoms last only as long as these. Otherwise they are kept for good.
    pub leases: Option<Leases>,
    bytes: usize,
    /// `None` while the compound's arguments are being exported.
    compounds: FxHashMap<Cell, Option<Term>>,
}

/// A compound being exported: its cell if it is to be remembered, its name and arguments, and where its finished
/// arguments start.
type Open<'a> = (Option<Cell>, Atom, &'a [Cell], usize);

impl Exporter {
    /// For terms that are dropped before the machine runs again, or that take `leases` with them.
    pub fn leasing() -> Exporter {
        Exporter { leases: Some(Leases::default()), ..Exporter::default() }
    }

    pub fn export(&mut self, heap: &Heap, term: Cell) -> Term {
        let known = self.bytes;
        let exported = self.translate(heap, term, false).unwrap_or(Term::NIL);
        heap.note_work((self.bytes - known) / size_of::<Cell>());
        exported
    }

    /// An equal term, sooner: a compound is remembered only once it has been met twice, so less is shared.
    pub fn export_loosely(&mut self, heap: &Heap, term: Cell) -> Term {
        let known = self.bytes;
        let exported = self.translate(heap, term, true);
        heap.note_work((self.bytes - known) / size_of::<Cell>());
        exported.unwrap_or_else(|| {
            self.compounds.clear();
            self.bytes = known;
            self.export(heap, term)
        })
    }

    /// Exports the values again, this time with `Term::Var(FIRST_REPEATED + i)` wherever one of them holds value `i`
    /// and that is cyclic.
    pub fn export_with_references(&mut self, heap: &Heap, values: &[Cell]) -> Vec<Term> {
        let mut references = FxHashMap::default();
        for (value, number) in values.iter().zip(FIRST_REPEATED..) {
            if self.export(heap, *value).holds_name(&["$cyclic"]) {
                references.entry(heap.deref(*value)).or_insert(Some(Term::Var(number)));
            }
        }
        self.compounds = references;
        let mut opened = |value: &Cell| match heap.view(heap.deref(*value)) {
            View::Compound(name, arguments) => Term::compound(
                self.secure(heap, name),
                Vec::from_iter(arguments.iter().map(|it| self.export(heap, *it))),
            ),
            _ => self.export(heap, *value),
        };
        values.iter().map(&mut opened).collect()
    }

    #[inline]
    fn secure(&mut self, heap: &Heap, name: Atom) -> Atom {
        match &mut self.leases {
            Some(leases) if name.was_leased() => {
                leases.add(&heap.atoms, name);
                name
            }
            _ => name.keep(),
        }
    }

    /// A loose translation gives up at a cycle, which it would cut too late, and where room runs out.
    fn translate(&mut self, heap: &Heap, term: Cell, is_loose: bool) -> Option<Term> {
        let (room, mut seen) = (heap.working_room(), Seen::default());
        let mut open: SmallVec<[Open; 8]> = SmallVec::new();
        let mut done: SmallVec<[Term; 16]> = SmallVec::new();
        let mut current = term;
        loop {
            let cell = heap.deref(current);
            match heap.view(cell) {
                _ if cell.tag() == tag::BLOB => done.push(heap.blobs.get(cell).clone()),
                View::Int(value) => done.push(Term::Int(value)),
                View::Float(value) => done.push(Term::Float(value)),
                View::Atom(name) => done.push(Term::Atom(self.secure(heap, name))),
                View::Compound(name, arguments) => match self.compounds.get(&cell) {
                    Some(Some(known)) => done.push(known.clone()),
                    Some(None) if is_loose => return None,
                    Some(None) => {
                        self.cyclic = true;
                        done.push(atom!("$cyclic").into());
                    }
                    None => {
                        self.bytes += BYTES_PER_COMPOUND + size_of::<Term>() * arguments.len();
                        if self.bytes <= room {
                            let remembers = !is_loose || (self.bytes > UNWATCHED_BYTES && !seen.insert(cell));
                            if remembers {
                                self.compounds.insert(cell, None);
                            }
                            open.push((
                                remembers.then_some(cell),
                                self.secure(heap, name),
                                arguments,
                                done.len(),
                            ));
                        } else if is_loose {
                            return None;
                        } else {
                            heap.exceed_room();
                            done.push(Term::NIL);
                        }
                    }
                },
                _ => done.push(Term::Var(self.first_variable + self.variables.insert_full(cell).0 as u32)),
            }
            current = loop {
                let Some(&(cell, name, arguments, start)) = open.last() else { return done.pop() };
                if budget::is_spent() {
                    return Some(Term::NIL);
                }
                if let Some(next) = arguments.get(done.len() - start) {
                    break *next;
                }
                let compound = match &mut self.interner {
                    Some(interner) => interner.compound(name, done.drain(start..)),
                    None => Term::compound(name, done.drain(start..)),
                };
                if let Some(cell) = cell {
                    self.compounds.insert(cell, Some(compound.clone()));
                }
                done.push(compound);
                open.pop();
            };
        }
    }
}

impl Heap {
    /// The term, with variables numbered from 0 and any cycle cut off.
    pub fn export(&self, term: Cell) -> Term {
        Exporter::default().export(self, term)
    }

    /// Builds a term. `Term::Var(i)` is `variables[i]`, which grows with new variables as needed.
    pub fn import(&mut self, term: &Term, variables: &mut Vec<Cell>) -> Cell {
        let mut pending: SmallVec<[(&Term, usize); 16]> = SmallVec::new();
        let mut built: FxHashMap<usize, Cell> = FxHashMap::default();
        let root = self.new_var().address();
        pending.push((term, root));
        while let Some((term, place)) = pending.pop() {
            self.cells[place] = match term {
                Term::Var(number) => {
                    while variables.len() <= *number as usize {
                        variables.push(self.new_var());
                    }
                    variables[*number as usize]
                }
                Term::Atom(name) => Cell::atom(*name),
                Term::Int(value) => self.integer(*value),
                Term::Float(value) => self.float(*value),
                Term::Big(_) | Term::Ratio(_) | Term::Str(_) => self.blob(term.clone()),
                Term::Compound(node) if node.may_repeat() && built.contains_key(&node.address()) => {
                    built[&node.address()]
                }
                Term::Compound(node) => {
                    let functor = Cell::functor(node.name(), node.args().len());
                    let is_list = functor == Cell::LIST_FUNCTOR;
                    let cell =
                        Cell::pointer(if is_list { tag::LIST } else { tag::STRUCTURE }, self.cells.len());
                    self.cells.extend((!is_list).then_some(functor).into_iter());
                    let first = self.cells.len();
                    self.cells.append(node.args().len()).fill(Cell::NIL);
                    pending.extend(node.args().iter().zip(first..self.cells.len()).rev());
                    if node.may_repeat() {
                        built.insert(node.address(), cell);
                    }
                    cell
                }
            };
        }
        self.note_work(self.cells.len() - root);
        self.cells[root]
    }

    /// Builds a term with new variables.
    pub fn instantiate(&mut self, term: &Term) -> Cell {
        self.import(term, &mut Vec::new())
    }
}
