//! The garbage collector: mark, then slide the live cells down.
//!
//! Sliding keeps cells in order of age, which backtracking and the order of variables rely on. A
//! cell's new address is the number of marked cells below it, so there are no forwarding pointers.

use kernel::term::Atom;
use rustc_hash::FxHashSet;

use super::cell::tag;
use super::heap::Undo;
use super::stacks::Stacks;
use crate::engine::{Cell, Machine};

struct Bits(Vec<u64>);

impl Bits {
    fn new(length: usize) -> Bits {
        Bits(vec![0; length / 64 + 1])
    }

    #[inline(always)]
    fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Whether it was not set before.
    #[inline(always)]
    fn insert(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.0[index / 64], 1 << (index % 64));
        let was_clear = *word & bit == 0;
        *word |= bit;
        was_clear
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.iter().copied().enumerate() {
            while word != 0 {
                visit(index * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

struct Marks {
    cells: Bits,
    blobs: Bits,
    atoms: FxHashSet<Atom>,
    pending: Vec<Cell>,
}

impl Marks {
    fn mark(&mut self, heap: &[Cell], root: Cell) {
        self.pending.push(root);
        while let Some(cell) = self.pending.pop() {
            let address = cell.address();
            let length = match cell.tag() {
                tag::REFERENCE => 1,
                tag::LIST | tag::FLOAT => 2,
                tag::ATTRIBUTED => 3,
                tag::STRUCTURE if !self.cells.contains(address) => 1 + heap[address].arity(),
                tag::BLOB => {
                    self.blobs.insert(address);
                    0
                }
                tag::NAME if cell.has_leased_name() => {
                    self.atoms.insert(cell.name());
                    0
                }
                _ => 0,
            };
            for address in (address..address + length).rev() {
                let part = heap[address];
                if self.cells.insert(address) && (part.tag() <= tag::BLOB || part.has_leased_name()) {
                    self.pending.push(part);
                }
            }
        }
    }
}

struct Relocation {
    marked: Bits,
    /// For each word of `marked`, how many cells are marked below it.
    below: Vec<u32>,
}

impl Relocation {
    fn new(marked: Bits) -> Relocation {
        let running =
            |total: &mut u32, word: &u64| Some(std::mem::replace(total, *total + word.count_ones()));
        Relocation { below: marked.0.iter().scan(0, running).collect(), marked }
    }

    #[inline(always)]
    fn address(&self, old: usize) -> usize {
        (self.below[old / 64] + (self.marked.0[old / 64] & ((1 << (old % 64)) - 1)).count_ones()) as usize
    }

    #[inline(always)]
    fn cell(&self, old: Cell) -> Cell {
        if old.is_pointer() { Cell::pointer(old.tag(), self.address(old.address())) } else { old }
    }

    /// A compound that is no root, if it was kept. Half of a list cell may be kept as a variable.
    fn survivor(&self, old: Cell) -> Option<Cell> {
        (self.marked.contains(old.address()) && self.marked.contains(old.address() + 1))
            .then(|| self.cell(old))
    }
}

impl Machine {
    /// `live` registers are in use, and the continuation tells which slots of the frame are.
    pub fn collect_garbage(&mut self, live: usize) {
        self.heap.known_ground.clear();
        self.tidy_trail(|_| true);
        let mut heap = std::mem::take(&mut self.heap.cells);
        let blobs = Bits::new(self.heap.blobs.table.len());
        let mut marks =
            Marks { cells: Bits::new(heap.len()), blobs, atoms: FxHashSet::default(), pending: Vec::new() };
        self.for_each_current_root(live, |root| marks.mark(&heap, *root));
        self.heap.twins.roots().for_each(|root| marks.mark(&heap, root));
        for entry in self.heap.trail.iter().filter(|entry| entry.is_attributed()) {
            marks.mark(&heap, *entry);
        }
        for undo in &self.heap.undo {
            if let Undo::Cell { address, .. } = undo {
                marks.mark(&heap, Cell::reference(*address));
            }
        }
        let slots = self.mark_continuations(&mut heap, &mut marks);
        self.heap.cells = heap;
        self.tidy_trail(|address| marks.cells.contains(address));

        let moved = Relocation::new(marks.cells);
        let (cells, mut top) = (&mut self.heap.cells, 0);
        moved.marked.for_each(|old| {
            cells[top] = moved.cell(cells[old]);
            top += 1;
        });
        cells.truncate(top);
        let relocate = |root: &mut Cell| *root = moved.cell(*root);
        self.for_each_current_root(live, relocate);
        slots.for_each(|index| relocate(&mut self.stacks.frames[index]));
        self.stacks.saved.iter_mut().for_each(relocate);
        self.stacks.choices.iter_mut().for_each(|choice| relocate(&mut choice.log));
        self.heap.trail.iter_mut().for_each(relocate);
        for undo in &mut self.heap.undo {
            if let Undo::Cell { address, .. } = undo {
                *address = moved.address(*address);
            }
        }
        for choice in self.stacks.choices.iter_mut() {
            choice.heap_top = moved.address(choice.heap_top as usize) as u32;
        }
        self.heap.twins.relocate(&|compound| moved.survivor(compound), &|address| moved.address(address));
        self.follow_newest_choice();
        self.heap.blobs.sweep(|index| marks.blobs.contains(index));
        self.heap.atoms.sweep(&marks.atoms);
        self.heap.postpone_side_tables((top + self.other_root_count()) * size_of::<Cell>());
    }

    /// What a collection reads besides the heap, so that it is not begun too often.
    pub fn other_root_count(&self) -> usize {
        self.stacks.bytes() / size_of::<Cell>()
            + self.fd.cells.len()
            + self.globals.len()
            + self.heap.blobs.table.len() / 4
    }

    /// The roots outside the frames and the choice points.
    fn for_each_current_root(&mut self, live: usize, mut visit: impl FnMut(&mut Cell)) {
        self.registers()[..live].iter_mut().for_each(&mut visit);
        let lists = [&mut self.goal_variables, &mut self.heap.woken, &mut self.fd.cells];
        lists.into_iter().flatten().chain(self.globals.values_mut().flatten()).for_each(&mut visit);
        self.cleanups.roots().for_each(&mut visit);
        visit(&mut self.log.newest);
        for undo in &mut self.heap.undo {
            if let Undo::Cell { old, .. } | Undo::Global { old: Some(old), .. } = undo {
                visit(old);
            }
        }
    }

    /// Marks from the current continuation, then from each choice point, newest first, and returns the slots
    /// that they will read. A binding that nothing newer than a choice point can reach will be undone before
    /// it is seen again, so it is undone now and its value is not kept.
    fn mark_continuations(&self, heap: &mut [Cell], marks: &mut Marks) -> Bits {
        let stacks = &self.stacks;
        let (mut slots, mut visited) = (Bits::new(stacks.frames.len()), Bits::new(stacks.frames.len()));
        let mut mark_frames = |heap: &[Cell], marks: &mut Marks, mut frame: u32, mut address| {
            while frame != 0 {
                for slot in self.code.site(address).into_iter().flat_map(|site| &site.live) {
                    let index = Stacks::slot_index(frame, *slot);
                    if slots.insert(index) {
                        marks.mark(heap, stacks.frames[index]);
                    }
                }
                if !visited.insert(frame as usize) {
                    break;
                }
                (frame, address) = stacks.caller(frame);
            }
        };
        mark_frames(heap, marks, stacks.frame, stacks.continuation);
        let mut end = self.heap.trail.len();
        for (level, choice) in stacks.choices.iter().enumerate().rev() {
            let start = choice.trail_top as usize;
            for &variable in &self.heap.trail.whole()[start..std::mem::replace(&mut end, start)] {
                if variable.is_var() && !marks.cells.contains(variable.address()) {
                    heap[variable.address()] = variable;
                }
            }
            stacks.saved_by(level).iter().chain([&choice.log]).for_each(|root| marks.mark(heap, *root));
            mark_frames(heap, marks, choice.frame, choice.continuation);
        }
        slots
    }

    /// Drops the entries that no backtracking needs: those for cells that it would discard or that
    /// are not `reachable`, and all but the oldest for each other thing between two choice points.
    fn tidy_trail(&mut self, reachable: impl Fn(usize) -> bool) {
        let (heap, choices) = (&mut self.heap, &mut self.stacks.choices);
        let mut undos = std::mem::take(&mut heap.undo).into_iter();
        let mut kept = 0;
        for level in 0..choices.len() {
            let end = choices.get(level + 1).map_or(heap.trail.len(), |next| next.trail_top as usize);
            let start = std::mem::replace(&mut choices[level].trail_top, kept as u32) as usize;
            let survives = |address: usize| address < choices[level].heap_top as usize;
            let mut changed = FxHashSet::default();
            for index in start..end {
                let entry = heap.trail[index];
                let needed = if entry.is_var() {
                    survives(entry.address()) && reachable(entry.address())
                } else {
                    let undo = undos.next().filter(|undo| match undo {
                        Undo::Cell { address, .. } => survives(*address) && changed.insert((0, *address)),
                        Undo::Global { index, .. } => changed.insert((1, *index)),
                        Undo::Solver(_) => changed.insert((2, 0)),
                        Undo::Depth(_) => changed.insert((3, 0)),
                        Undo::DueCleanups => changed.insert((4, 0)),
                        Undo::Ports(_) => changed.insert((5, 0)),
                        Undo::Twins(_) => changed.insert((6, 0)),
                        Undo::KeptSolution => true,
                        Undo::KnownGround => false,
                    });
                    undo.map(|undo| heap.undo.push(undo)).is_some()
                };
                heap.trail[kept] = entry;
                kept += usize::from(needed);
            }
        }
        heap.trail.truncate(kept);
    }
}
