//! The length of a list, and sorting.

use std::cmp::Ordering;

use kernel::atom;
use kernel::term::Atom;
use smallvec::SmallVec;

use super::spines::measure_list;
use super::terms::argument_index;
use super::{as_binary, expect_count, optional_integer, small};
use crate::engine::memory::cell::tag;
use crate::engine::{Cell, Heap, Machine, Native, Outcome, Raise, Solutions, View};

pub const NATIVES: &[Native] = &[
    Native::search("length", 2, length),
    Native::test("sort", 2, |machine, lists| sort(&mut machine.heap, lists, Key::Whole, Order::SET)),
    Native::test("msort", 2, |machine, lists| sort(&mut machine.heap, lists, Key::Whole, Order::BAG)),
    Native::test("sort", 4, sort_by_key),
    Native::test("keysort", 2, keysort),
];

/// How deep a key's first leaf may lie and still give it a rank.
const RANKED_DEPTH: usize = 4;

fn length(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let (heap, list, length) = (&mut machine.heap, arguments[0], arguments[1]);
    let wanted = optional_integer(heap, length)?;
    if wanted.is_some_and(|wanted| wanted < 0) {
        return Err(heap.domain_error("not_less_than_zero", length));
    }
    let (count, end) = measure_list(heap, list);
    if end == Cell::NIL {
        return Ok(heap.unify(length, small(count)).into());
    }
    if !end.is_var() {
        return Err(heap.type_error("list", list));
    }
    if wanted.is_some() {
        let Some(missing) = expect_count(heap, length)?.checked_sub(count) else {
            return Ok(Solutions::None);
        };
        return extend(heap, end, missing).map(Solutions::from);
    }
    if end == length {
        return Err(heap.error("resource_error", &["finite_memory"], &[]));
    }
    let lengths = heap.compound(atom!("$lengths"), &[end, small(count), length]);
    Ok(Solutions::Call(heap.compound(Atom::COLON, &[Atom::SYSTEM.into(), lengths])))
}

/// Ends a list with so many new variables. They are made in order, so that they sort in order.
fn extend(heap: &mut Heap, end: Cell, count: usize) -> Outcome {
    heap.reserve(count.saturating_mul(2))?;
    let start = heap.top();
    let rest_at = |address: usize| match address < start + 2 * count {
        true => Cell::pointer(tag::LIST, address),
        false => Cell::NIL,
    };
    for address in (start..start + 2 * count).step_by(2) {
        heap.push_all(&[Cell::reference(address), rest_at(address + 2)]);
    }
    heap.bind(end, rest_at(start));
    Ok(true)
}

/// Its entry, its share of the buffer for merging, and its cell in the result.
const BYTES_PER_SORTED_ITEM: usize = size_of::<Keyed>() * 3 / 2 + 2 * size_of::<Cell>();

#[derive(Clone, Copy)]
enum Key<'a> {
    Whole,
    Pair,
    /// An argument of an argument, and so on. Each position is from 1.
    Path(&'a [i64]),
}

#[derive(Clone, Copy)]
pub(super) struct Order {
    descending: bool,
    distinct: bool,
}

impl Order {
    const SET: Order = Order { descending: false, distinct: true };
    pub(super) const BAG: Order = Order { descending: false, distinct: false };
}

#[derive(Clone, Copy)]
pub(super) struct Keyed {
    pub key: Cell,
    pub item: Cell,
    rank: i64,
}

impl Keyed {
    pub(super) fn new(key: Cell, item: Cell) -> Keyed {
        Keyed { key, item, rank: 0 }
    }
}

fn key_of(heap: &mut Heap, item: Cell, key: Key) -> Result<Cell, Raise> {
    match key {
        Key::Whole => Ok(item),
        Key::Pair => {
            as_binary(heap, item, atom!("-")).map(|pair| pair.0).ok_or_else(|| heap.type_error("pair", item))
        }
        Key::Path(path) => path.iter().try_fold(item, |part, position| argument_at(heap, part, *position)),
    }
}

fn argument_at(heap: &mut Heap, term: Cell, position: i64) -> Result<Cell, Raise> {
    if !term.is_compound() {
        return Err(heap.type_error("compound", term));
    }
    let Some(index) = argument_index(heap, term, position) else {
        let position = heap.integer(position);
        return Err(heap.error("existence_error", &["argument"], &[position, term]));
    };
    Ok(heap.deref(heap.arguments(term)[index]))
}

fn sort(heap: &mut Heap, lists: &[Cell], key: Key, order: Order) -> Outcome {
    let (count, end) = measure_list(heap, lists[0]);
    if end != Cell::NIL {
        return Err(if end.is_var() { Raise::Instantiation } else { heap.type_error("list", lists[0]) });
    }
    heap.expect_partial_list(lists[1])?;
    heap.reserve(2 * count)?;
    heap.afford(count.saturating_mul(BYTES_PER_SORTED_ITEM))?;
    let mut keyed = Vec::with_capacity(count);
    heap.walk_list(lists[0], |item| keyed.push(Keyed::new(item, item)));
    if !matches!(key, Key::Whole) {
        for entry in &mut keyed {
            entry.key = key_of(heap, entry.item, key)?;
        }
    }
    arrange(heap, &mut keyed, order);
    let sorted = keyed.iter().rfold(Cell::NIL, |rest, next| heap.cons(next.item, rest));
    Ok(heap.unify(lists[1], sorted))
}

pub(super) fn arrange(heap: &mut Heap, items: &mut Vec<Keyed>, order: Order) {
    heap.note_work(items.len().saturating_mul(items.len().max(1).ilog2() as usize));
    let is_ranked = assign_ranks(heap, items).is_some();
    if is_ranked {
        // Inverting the bits reverses the order.
        let inversion = -i64::from(order.descending);
        items.sort_by_key(|item| item.rank ^ inversion);
    }
    let out_of_order = if order.descending { Ordering::Less } else { Ordering::Greater };
    let tied = items.chunk_by_mut(|left, right| !is_ranked || left.rank == right.rank);
    for ties in tied.filter(|ties| ties.len() > 1) {
        merge_sort(ties, |left, right| {
            left.key != right.key && heap.compare(left.key, right.key) == out_of_order
        });
    }
    if order.distinct {
        items.dedup_by(|next, kept| {
            (!is_ranked || next.rank == kept.rank) && heap.identical(next.key, kept.key)
        });
    }
}

/// Gives each key a number that sorts as its first leaf does, if the keys have one shape down to
/// that leaf and the leaves are all of one type. Most comparisons then read no term.
fn assign_ranks(heap: &Heap, items: &mut [Keyed]) -> Option<()> {
    let mut shape: SmallVec<[(Atom, usize); RANKED_DEPTH]> = SmallVec::new();
    let mut first = items.first()?.key;
    while let View::Compound(name, arguments) = heap.view(first) {
        (shape.len() < RANKED_DEPTH).then(|| shape.push((name, arguments.len())))?;
        first = heap.deref(arguments[0]);
    }
    for item in items {
        let leaf = shape.iter().try_fold(item.key, |term, expected| {
            let (name, arguments) = heap.callable(term)?;
            ((name, arguments.len()) == *expected).then(|| heap.deref(arguments[0]))
        })?;
        item.rank = match (heap.view(first), heap.view(leaf)) {
            (View::Int(_), View::Int(value)) => value,
            (View::Atom(_), View::Atom(name)) => Heap::prefix_rank(heap.name(name)),
            (View::Str(_), View::Str(text)) => Heap::prefix_rank(text),
            (View::Var, View::Var) => leaf.address() as i64,
            (View::Float(_), View::Float(value)) if !value.is_nan() => float_rank(value),
            _ => return None,
        };
    }
    Some(())
}

/// The two zeros have one rank.
fn float_rank(value: f64) -> i64 {
    let magnitude = value.abs().to_bits().cast_signed();
    if value < 0.0 { -magnitude } else { magnitude }
}

/// The standard library's sort may panic on an order that is not total, as that of cyclic terms is not.
fn merge_sort(items: &mut [Keyed], out_of_order: impl Fn(Keyed, Keyed) -> bool) {
    let mut front = Vec::new();
    let mut width = 1;
    while width < items.len() {
        for run in items.chunks_mut(2 * width).filter(|run| run.len() > width) {
            if width > 2 && !out_of_order(run[width - 1], run[width]) {
                continue;
            }
            front.clear();
            front.extend_from_slice(&run[..width]);
            let mut back = width;
            for (taken, item) in front.iter().enumerate() {
                while back < run.len() && out_of_order(*item, run[back]) {
                    run[taken + back - width] = run[back];
                    back += 1;
                }
                run[taken + back - width] = *item;
            }
        }
        width *= 2;
    }
}

fn sort_by_key(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let mut path = Vec::new();
    if arguments[0].is_cons() {
        for position in heap.expect_list(arguments[0])? {
            path.push(heap.expect_integer(position)?);
        }
    } else if expect_count(heap, arguments[0])? > 0 {
        path.push(heap.expect_integer(arguments[0])?);
    }
    let (descending, distinct) = match heap.expect_atom(arguments[1])?.name() {
        "@<" | "<" => (false, true),
        "@=<" | "=<" => (false, false),
        "@>" | ">" => (true, true),
        "@>=" | ">=" => (true, false),
        _ => return Err(heap.domain_error("order", arguments[1])),
    };
    sort(heap, &arguments[2..], Key::Path(&path), Order { descending, distinct })
}

fn keysort(machine: &mut Machine, lists: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let mut given = Vec::new();
    heap.walk_list(lists[1], |item| given.extend((!item.is_var()).then_some(item)));
    for item in given {
        key_of(heap, item, Key::Pair)?;
    }
    sort(heap, lists, Key::Pair, Order::BAG)
}
