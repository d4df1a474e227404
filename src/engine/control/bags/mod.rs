//! The solutions that each `findall` under way has collected.

pub mod summaries;

use kernel::term::Number;

use crate::engine::memory::heap::grow_ahead;
use crate::engine::{Cell, Machine, Outcome, Raise, Stored, fd};

#[derive(Default)]
struct Bag {
    /// The height of the choice stack when it was opened. An exception may leave it behind.
    level: usize,
    /// The solver's variables from this one on are those of its goal.
    first_variable: usize,
    copies: Stored,
    starts: Vec<u32>,
    blob_bytes: usize,
    /// The memory of the bags around it, which do not change while it is open.
    outer_bytes: usize,
    /// For a summary: the count, the sum or the best value so far.
    number: Option<Number>,
    /// It is the greatest or least of values that are all dates.
    is_date: bool,
}

impl Bag {
    /// With the bags around it.
    fn bytes(&self) -> usize {
        let own = self.copies.own_bytes() + self.blob_bytes + size_of_val(&*self.starts);
        self.outer_bytes + size_of::<Bag>() + own
    }
}

#[derive(Default)]
pub struct Bags(Vec<Bag>);

impl Bags {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.0.last().map_or(0, Bag::bytes)
    }

    fn get(&mut self, number: Cell) -> Option<&mut Bag> {
        self.0.get_mut(usize::try_from(number.as_small()?).ok()?)
    }

    /// The bag with this number, once those opened within it are dropped.
    fn innermost(&mut self, number: Cell) -> Option<&mut Bag> {
        let number = usize::try_from(number.as_small()?).ok()?;
        self.0.truncate(number + 1);
        self.0.get_mut(number)
    }
}

/// `(-Bag, ?Result)`
pub fn open(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    machine.heap.expect_partial_list(arguments[1])?;
    let level = machine.choice_count();
    while machine.bags.0.pop_if(|bag| bag.level >= level).is_some() {}
    let (outer_bytes, bags) = (machine.bags.bytes(), &mut machine.bags.0);
    bags.push(Bag { level, first_variable: machine.fd.cells.len(), outer_bytes, ..Bag::default() });
    Ok(machine.heap.unify(arguments[0], Cell::small(bags.len() as i64 - 1)))
}

/// `(+Bag, +Solution)`
pub fn add(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Some(&mut Bag { first_variable, .. }) = machine.bags.innermost(arguments[0]) else { return Ok(true) };
    Ok(fd::counting::counts(machine, first_variable, arguments[1])? && put(machine, arguments)?)
}

/// `add`, to a bag that need not be the innermost.
fn put(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let solution = machine.pack(arguments[1]);
    if let Some(bag) = machine.bags.get(arguments[0]) {
        grow_ahead(&mut bag.copies.cells).map_err(Raise::Limit)?;
        let blobs = bag.copies.blobs.len();
        bag.starts.push(bag.copies.cells.len() as u32);
        machine.heap.append_copy(&mut bag.copies, solution);
        bag.blob_bytes += bag.copies.blob_bytes(blobs);
    }
    Ok(true)
}

/// `(+Bag, ?Result, ?Tail)`
pub fn close(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let Some(bag) = machine.bags.innermost(arguments[0]).is_some().then(|| machine.bags.0.pop()).flatten()
    else {
        return Ok(false);
    };
    let heap = &mut machine.heap;
    let (base, mut list) = (heap.top(), arguments[2]);
    if !bag.starts.is_empty() {
        heap.reserve(bag.copies.cells.len() + 2 * bag.starts.len())?;
        heap.load(&bag.copies);
    }
    for start in bag.starts.into_iter().rev() {
        let solution = machine.unpack(machine.heap.cells()[base + start as usize]);
        list = machine.heap.cons(solution, list);
    }
    Ok(machine.heap.unify(arguments[1], list))
}
