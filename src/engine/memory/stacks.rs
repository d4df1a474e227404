//! Frames and choice points, and backtracking.
//!
//! A frame is known by the index just past it. Its last word holds the caller's frame and return
//! address, and its slots count down from there. Backtracking pops the choice point that it
//! resumes, so the height of the stack when a clause begins is always the level of its cut.

use super::buffer::Buffer;
use super::heap::Undo;
use crate::engine::code::bytecode::{Address, Slot, fixed};
use crate::engine::{Cell, Machine};

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Choice {
    pub alternative: Address,
    pub frame: u32,
    /// Tells which slots of `frame` are in use.
    pub continuation: Address,
    /// Frames up to here must not be overwritten.
    pub frames_top: u32,
    pub heap_top: u32,
    pub trail_top: u32,
    /// Where its argument registers start in `Stacks::saved`.
    pub saved_start: u32,
    pub is_catch: bool,
    pub log: Cell,
}

/// A cut never removes the floor, which holds what outlives a goal, or the goal's own last resort.
pub const BASE_LEVEL: usize = 2;

#[derive(Default)]
pub struct Stacks {
    pub frames: Buffer<Cell>,
    /// The current frame, or 0.
    pub frame: u32,
    pub continuation: Address,
    pub choices: Buffer<Choice>,
    pub saved: Buffer<Cell>,
    /// Those of the newest choice point.
    pub frames_top: u32,
    pub heap_top: u32,
    /// An alternative that has no choice point yet, or `FAIL`. Its heap top is `Heap::boundary`.
    pub noted: Address,
    pub noted_trail_top: u32,
}

impl Stacks {
    #[inline(always)]
    pub fn slot_index(frame: u32, slot: Slot) -> usize {
        (frame as usize).wrapping_sub(2 + usize::from(slot))
    }

    #[inline(always)]
    pub fn slot(&mut self, slot: Slot) -> &mut Cell {
        &mut self.frames[Stacks::slot_index(self.frame, slot)]
    }

    /// The frame and the address that `frame` returns to.
    #[inline(always)]
    pub fn caller(&self, frame: u32) -> (u32, Address) {
        let header = self.frames[(frame as usize).wrapping_sub(1)].0;
        (header as u32, (header >> 32) as Address)
    }

    /// The current frame and its callers, each with the address at which it will go on.
    pub fn callers(&self) -> impl Iterator<Item = (u32, Address)> {
        let first = Some((self.frame, self.continuation));
        std::iter::successors(first, |(frame, _)| (*frame != 0).then(|| self.caller(*frame)))
    }

    #[inline(always)]
    pub fn allocate(&mut self, slots: u32) {
        let frame = self.frame.max(self.frames_top) + slots + 1;
        if frame as usize > self.frames.len() {
            self.grow(frame as usize);
        }
        self.frames[frame as usize - 1] = Cell(u64::from(self.continuation) << 32 | u64::from(self.frame));
        self.frame = frame;
    }

    #[cold]
    fn grow(&mut self, frame: usize) {
        self.frames.append(frame + 1024 - self.frames.len()).fill(Cell::NIL);
    }

    #[inline(always)]
    pub fn deallocate(&mut self) {
        (self.frame, self.continuation) = self.caller(self.frame);
    }

    /// How many words of `frames` are needed.
    pub fn frames_in_use(&self) -> usize {
        self.frame.max(self.frames_top) as usize
    }

    /// How many registers the newest choice point restores.
    pub fn newest_arity(&self) -> usize {
        self.choices.last().map_or(0, |choice| self.saved.len() - choice.saved_start as usize)
    }

    /// The registers that the choice point at this level restores.
    pub fn saved_by(&self, level: usize) -> &[Cell] {
        let end = self.choices.get(level + 1).map_or(self.saved.len(), |next| next.saved_start as usize);
        &self.saved.whole()[self.choices[level].saved_start as usize..end]
    }

    pub fn bytes(&self) -> usize {
        (self.frames_in_use() + self.saved.len()) * size_of::<Cell>() + size_of_val(&*self.choices)
    }
}

impl Machine {
    /// The height of the choice stack.
    #[inline(always)]
    pub fn choice_count(&self) -> usize {
        self.stacks.choices.len()
    }

    /// Besides the floors of the machine and of the goal.
    pub fn has_choices(&self) -> bool {
        self.choice_count() > 2
    }

    pub fn push_floor(&mut self) {
        self.push_choice(fixed::EXHAUSTED, fixed::SOLVED, &[]);
    }

    /// Undoes the goal under way, and leaves the stacks ready for another.
    pub fn reset_stacks(&mut self) {
        self.commit();
        self.drop_choices(1);
        let floor = self.stacks.choices[0];
        self.untrail(0);
        self.heap.cells.truncate(floor.heap_top as usize);
        (self.stacks.frame, self.stacks.continuation) = (0, fixed::SOLVED);
    }

    /// Notes an alternative without making a choice point. The registers are not saved.
    #[inline(always)]
    pub fn note_alternative(&mut self, alternative: Address) {
        self.stacks.noted = alternative;
        self.stacks.noted_trail_top = self.heap.trail.len() as u32;
        self.heap.boundary = self.heap.cells.len();
    }

    /// Forgets the noted alternative.
    #[inline(always)]
    pub fn commit(&mut self) {
        self.stacks.noted = fixed::FAIL;
        self.heap.boundary = self.stacks.heap_top as usize;
    }

    /// Makes the choice point of the noted alternative, if there is one.
    #[inline(always)]
    pub fn neck(&mut self, arguments: &[Cell]) {
        let alternative = std::mem::replace(&mut self.stacks.noted, fixed::FAIL);
        if alternative != fixed::FAIL {
            self.add_choice(alternative, self.stacks.continuation, self.stacks.noted_trail_top, arguments);
        }
    }

    #[inline(always)]
    pub fn push_choice(&mut self, alternative: Address, continuation: Address, arguments: &[Cell]) {
        self.heap.boundary = self.heap.cells.len();
        self.add_choice(alternative, continuation, self.heap.trail.len() as u32, arguments);
    }

    #[inline(always)]
    fn add_choice(
        &mut self,
        alternative: Address,
        continuation: Address,
        trail_top: u32,
        arguments: &[Cell],
    ) {
        let stacks = &mut self.stacks;
        stacks.frames_top = stacks.frames_top.max(stacks.frame);
        stacks.heap_top = self.heap.boundary as u32;
        stacks.choices.push(Choice {
            alternative,
            frame: stacks.frame,
            continuation,
            frames_top: stacks.frames_top,
            heap_top: stacks.heap_top,
            trail_top,
            saved_start: stacks.saved.len() as u32,
            is_catch: false,
            log: self.log.newest,
        });
        // A fixed length copies without a call, which matters most in WebAssembly.
        match *arguments {
            [] => {}
            [a] => stacks.saved.push(a),
            [a, b] => stacks.saved.extend_from_slice(&[a, b]),
            [a, b, c] => stacks.saved.extend_from_slice(&[a, b, c]),
            [a, b, c, d] => stacks.saved.extend_from_slice(&[a, b, c, d]),
            _ => stacks.saved.extend_from_slice(arguments),
        }
    }

    /// Returns to the noted alternative if there is one, and gives its address.
    #[inline(always)]
    pub fn take_noted_alternative(&mut self) -> Option<Address> {
        let noted = self.stacks.noted;
        if noted == fixed::FAIL {
            return None;
        }
        self.untrail(self.stacks.noted_trail_top as usize);
        self.heap.cells.truncate(self.heap.boundary);
        self.commit();
        Some(noted)
    }

    /// Returns to the newest choice point, and gives its alternative. None may be noted.
    #[inline(always)]
    pub fn backtrack(&mut self, registers: &mut [Cell; 1 << 16]) -> Address {
        let Some(choice) = self.stacks.choices.pop() else { return fixed::EXHAUSTED };
        self.untrail(choice.trail_top as usize);
        self.heap.cells.truncate(choice.heap_top as usize);
        let stacks = &mut self.stacks;
        match stacks.saved[choice.saved_start as usize..] {
            [] => {}
            [a] => registers[0] = a,
            [a, b] => registers[..2].copy_from_slice(&[a, b]),
            [a, b, c] => registers[..3].copy_from_slice(&[a, b, c]),
            [a, b, c, d] => registers[..4].copy_from_slice(&[a, b, c, d]),
            ref saved => registers[..saved.len()].copy_from_slice(saved),
        }
        stacks.saved.truncate(choice.saved_start as usize);
        (stacks.frame, stacks.continuation, self.log.newest) =
            (choice.frame, choice.continuation, choice.log);
        self.follow_newest_choice();
        choice.alternative
    }

    #[inline(always)]
    pub fn follow_newest_choice(&mut self) {
        if let Some(&newest) = self.stacks.choices.whole().get(self.choice_count().wrapping_sub(1)) {
            (self.stacks.frames_top, self.stacks.heap_top) = (newest.frames_top, newest.heap_top);
            self.heap.boundary = newest.heap_top as usize;
        }
    }

    #[inline(always)]
    fn untrail(&mut self, top: usize) {
        while self.heap.trail.len() > top {
            match self.heap.trail.pop() {
                Some(variable) if variable.tag() == super::cell::tag::REFERENCE => {
                    self.heap.cells[variable.address()] = variable
                }
                Some(other) => self.undo(other),
                None => break,
            }
        }
    }

    #[inline(never)]
    fn undo(&mut self, entry: Cell) {
        if entry.is_attributed() {
            self.heap.cells[entry.address()] = entry;
            return self.heap.woken.clear();
        }
        match self.heap.undo.pop() {
            Some(Undo::Cell { address, old }) => self.heap.cells[address] = old,
            Some(Undo::Global { index, old }) => self.globals[index] = old,
            Some(Undo::Solver(snapshot)) => self.fd.undo_to(snapshot),
            Some(Undo::DueCleanups) => self.cleanups.fall_back_on_copies(),
            Some(Undo::KeptSolution) => self.undo_kept_solution(),
            Some(Undo::Depth(depth)) => self.depth = depth,
            Some(Undo::Ports(length)) => self.undo_ports(length),
            Some(Undo::Twins(age)) => self.heap.twins.undo(age),
            Some(Undo::KnownGround) | None => self.heap.known_ground = Default::default(),
        }
    }

    /// Removes the choice points above `level`.
    #[inline(always)]
    pub fn cut(&mut self, level: usize) {
        let level = level.max(BASE_LEVEL);
        if level < self.cleanups.watched_below {
            self.cut_cleanups(level);
        }
        if self.fd.has_changed_since(level) {
            self.cut_after_constraints(level)
        } else {
            self.drop_choices(level)
        }
    }

    #[inline(always)]
    pub fn drop_choices(&mut self, level: usize) {
        if let Some(lowest) = self.stacks.choices.get(level) {
            self.stacks.saved.truncate(lowest.saved_start as usize);
            self.stacks.choices.truncate(level);
            self.fd.note_choices_dropped(level);
            self.follow_newest_choice();
        }
    }

    /// Removes the choice point at `level` and keeps those above it.
    pub fn soft_cut(&mut self, level: usize) {
        if level + 1 == self.choice_count() {
            self.cut(level);
        } else if let Some(choice) = self.stacks.choices.get_mut(level.max(BASE_LEVEL)) {
            choice.alternative = fixed::FAIL;
            if self.fd.has_changed_since(level) {
                self.fd.note_commitment();
            }
        }
    }

    /// Makes everything now on the heap survive backtracking.
    pub fn keep_heap(&mut self) {
        let top = self.heap.cells.len() as u32;
        self.stacks.choices.iter_mut().for_each(|choice| choice.heap_top = top);
        self.heap.note_work(self.stacks.choices.len());
        self.follow_newest_choice();
    }
}
