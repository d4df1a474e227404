//! Ground terms as 32-bit numbers, by hash-consing: equal terms are one number, and share their parts.
//!
//! A search makes many values that no conclusion holds. Those are the newest, and are released as it backtracks.

use std::cell::RefCell;

use kernel::term::{Atom, Number, Term, ratio_words};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::slots::{BYTES_PER_SLOT, Slots, hash_of};
use crate::engine::{Cell, Heap, View};

/// A compound with more nodes than this is converted once, however often it occurs.
const SMALL_SIZE: u8 = 16;
/// A term on the heap with more nodes than this is not looked for. It may be cyclic.
const MOST_SOUGHT_NODES: usize = 1024;
/// So many nodes of a large value are compared with a term before the value is built on the heap.
const COMPARED_NODES: usize = 32;
/// A compound that is kept as a term, and its entry in the table of those.
const BYTES_PER_TERM: usize = 128;

/// An integer of 31 bits above a 1, an atom above 10, or the number of a node above 00.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Value(pub u32);

impl Value {
    /// In place of a value that is missing, or is not ground.
    pub const UNBOUND: Value = Value(u32::MAX << 2);

    #[inline(always)]
    pub fn small(number: i64) -> Option<Value> {
        (-1 << 30..1 << 30).contains(&number).then_some(Value((number as u32) << 1 | 1))
    }

    #[inline(always)]
    pub fn as_small(self) -> Option<i64> {
        (self.0 & 1 == 1).then_some((self.0.cast_signed() >> 1).into())
    }

    #[inline(always)]
    fn without_node(term: &Term) -> Option<Value> {
        match term {
            Term::Int(number) => Value::small(*number),
            Term::Atom(name) if name.index() < 1 << 30 => Some(Value(name.index() << 2 | 2)),
            _ => None,
        }
    }

    fn of_node(number: u32) -> Value {
        Value(number << 2)
    }
}

// Rows are mostly so short that a loop over one costs more than its work. Hence the cases by length.

#[inline(always)]
pub(super) fn hash_of_values(values: &[Value]) -> u32 {
    match *values {
        [only] => hash_of([only.0].into_iter()),
        [first, second] => hash_of([first.0, second.0].into_iter()),
        _ => hash_of(values.iter().map(|value| value.0)),
    }
}

#[inline(always)]
pub(super) fn are_equal(left: &[Value], right: &[Value]) -> bool {
    match (left, right) {
        ([first, second], [third, fourth]) => first == third && second == fourth,
        _ => left == right,
    }
}

#[inline(always)]
pub(super) fn append<T: Copy>(items: &mut Vec<T>, row: &[T]) {
    match *row {
        [first, second] => items.extend_from_slice(&[first, second]),
        [first, second, third] => items.extend_from_slice(&[first, second, third]),
        [first, second, third, fourth] => items.extend_from_slice(&[first, second, third, fourth]),
        _ => items.extend_from_slice(row),
    }
}

enum Node {
    Atomic(Term),
    /// Its size as a tree saturates. Its arguments begin at `first` among the parts.
    Compound {
        name: Atom,
        size: u8,
        arity: u32,
        first: u32,
    },
}

/// The values of large shared subterms, by address. It must not outlive those terms.
pub(super) type Shared = FxHashMap<usize, Value>;

#[derive(Default)]
pub(super) struct Values {
    nodes: Vec<Node>,
    parts: Vec<Value>,
    slots: Slots,
    /// So many nodes are never released.
    kept: u32,
    /// The bytes of strings and large numbers.
    atomic_bytes: usize,
    /// The large compounds that have been given as terms, so that those share their parts too.
    terms: RefCell<FxHashMap<Value, Term>>,
}

fn hash_of_atomic(term: &Term) -> u32 {
    let fingerprint = term.fingerprint();
    hash_of([fingerprint as u32, (fingerprint >> 32) as u32].into_iter())
}

#[inline]
fn hash_of_compound(name: Atom, arguments: &[Value]) -> u32 {
    hash_of([name.index()].into_iter().chain(arguments.iter().map(|value| value.0)))
}

fn own_bytes(term: &Term) -> usize {
    match term {
        Term::Big(number) => 64 + size_of_val(number.as_sign_words().1),
        Term::Ratio(number) => 96 + ratio_words(number) * size_of::<usize>(),
        Term::Str(text) => 64 + text.len(),
        _ => 0,
    }
}

impl Values {
    pub fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + BYTES_PER_SLOT)
            + size_of_val(&*self.parts)
            + self.atomic_bytes
            + self.terms.borrow().len() * BYTES_PER_TERM
    }

    #[inline(always)]
    fn node(&self, value: Value) -> Option<&Node> {
        if value.0 & 3 == 0 { self.nodes.get(value.0 as usize >> 2) } else { None }
    }

    /// The name and arguments of a compound.
    #[inline(always)]
    pub fn parts(&self, value: Value) -> Option<(Atom, &[Value])> {
        let Node::Compound { name, arity, first, .. } = *self.node(value)? else { return None };
        Some((name, &self.parts[first as usize..][..arity as usize]))
    }

    fn size(&self, value: Value) -> u8 {
        if let Some(Node::Compound { size, .. }) = self.node(value) { *size } else { 1 }
    }

    pub fn number(&self, value: Value) -> Option<Number> {
        match self.node(value) {
            Some(Node::Atomic(term)) => term.as_number(),
            _ => value.as_small().map(Number::Int),
        }
    }

    #[inline(always)]
    pub fn mark(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// Keeps for good all the values that there are now.
    #[inline(always)]
    pub fn keep(&mut self) {
        self.kept = self.mark();
    }

    #[inline(always)]
    pub fn is_kept(&self, value: Value) -> bool {
        value.0 & 3 != 0 || value.0 >> 2 < self.kept
    }

    /// Forgets the values made since the mark, but for those that are kept.
    #[inline(always)]
    pub fn release(&mut self, mark: u32) {
        while self.mark() > mark.max(self.kept) {
            self.release_newest();
        }
    }

    fn release_newest(&mut self) {
        let Some(node) = self.nodes.pop() else { return };
        let number = self.mark();
        match node {
            Node::Atomic(term) => {
                self.slots.remove(hash_of_atomic(&term), number);
                self.atomic_bytes -= own_bytes(&term);
            }
            Node::Compound { name, size, first, .. } => {
                self.slots.remove(hash_of_compound(name, &self.parts[first as usize..]), number);
                self.parts.truncate(first as usize);
                if size > SMALL_SIZE {
                    self.terms.get_mut().remove(&Value::of_node(number));
                }
            }
        }
    }

    fn add(&mut self, hash: u32, node: Node) -> Value {
        let number = self.mark();
        self.slots.insert(hash, number);
        self.nodes.push(node);
        Value::of_node(number)
    }

    #[inline]
    fn find_atomic(&self, term: &Term) -> Option<Value> {
        Value::without_node(term).or_else(|| {
            let is_it = |number| matches!(&self.nodes[number as usize], Node::Atomic(own) if own == term);
            self.slots.find(hash_of_atomic(term), is_it).map(Value::of_node)
        })
    }

    fn find_compound(&self, hash: u32, name: Atom, arguments: &[Value]) -> Option<Value> {
        let is_it = |number| self.parts(Value::of_node(number)) == Some((name, arguments));
        self.slots.find(hash, is_it).map(Value::of_node)
    }

    #[inline]
    fn atomic(&mut self, term: &Term) -> Value {
        self.find_atomic(term).unwrap_or_else(|| {
            self.atomic_bytes += own_bytes(term);
            self.add(hash_of_atomic(term), Node::Atomic(term.clone()))
        })
    }

    pub fn compound(&mut self, name: Atom, arguments: &[Value]) -> Value {
        let hash = hash_of_compound(name, arguments);
        self.find_compound(hash, name, arguments).unwrap_or_else(|| {
            let size = arguments.iter().fold(1_u8, |size, part| size.saturating_add(self.size(*part)));
            let (arity, first) = (arguments.len() as u32, self.parts.len() as u32);
            self.parts.extend_from_slice(arguments);
            self.add(hash, Node::Compound { name, size, arity, first })
        })
    }

    /// The value of a ground term.
    #[inline]
    pub fn intern(&mut self, term: &Term) -> Value {
        Value::without_node(term).unwrap_or_else(|| self.intern_sharing(term, &mut Shared::default()))
    }

    pub fn intern_sharing(&mut self, term: &Term, shared: &mut Shared) -> Value {
        let mut open = SmallVec::<[_; 8]>::new();
        let mut done: SmallVec<[Value; 16]> = SmallVec::new();
        let mut current = term;
        loop {
            match current {
                Term::Compound(node) if node.may_repeat() && shared.contains_key(&node.address()) => {
                    done.push(shared[&node.address()]);
                }
                Term::Compound(node) => open.push((node, done.len())),
                atomic => done.push(self.atomic(atomic)),
            }
            current = loop {
                let Some(&(node, start)) = open.last() else { return done[0] };
                if let Some(next) = node.args().get(done.len() - start) {
                    break next;
                }
                let value = self.compound(node.name(), &done[start..]);
                if node.may_repeat() {
                    shared.insert(node.address(), value);
                }
                done.truncate(start);
                done.push(value);
                open.pop();
            };
        }
    }

    /// The value that a term on the heap is, or `UNBOUND` if it surely is none. `None` if it must be unified to tell.
    #[inline]
    pub fn look_for(&self, heap: &Heap, term: Cell) -> Option<Value> {
        let term = heap.deref(term);
        let atomic = match heap.view(term) {
            View::Var => return None,
            View::Compound(..) => return self.look_for_compound(heap, term),
            View::Int(number) => Term::Int(number),
            View::Atom(name) => Term::Atom(name),
            _ => heap.export(term),
        };
        Some(self.find_atomic(&atomic).unwrap_or(Value::UNBOUND))
    }

    fn look_for_compound(&self, heap: &Heap, term: Cell) -> Option<Value> {
        let mut open = SmallVec::<[_; 8]>::new();
        let mut done: SmallVec<[Value; 16]> = SmallVec::new();
        let mut current = term;
        for _ in 0..MOST_SOUGHT_NODES {
            match heap.view(heap.deref(current)) {
                View::Compound(name, arguments) => open.push((name, arguments, done.len())),
                _ => done.push(self.look_for(heap, current)?),
            }
            current = loop {
                let Some(&(name, arguments, start)) = open.last() else { return Some(done[0]) };
                if let Some(next) = arguments.get(done.len() - start) {
                    break *next;
                }
                let value = self.find_compound(hash_of_compound(name, &done[start..]), name, &done[start..]);
                done.truncate(start);
                done.push(value.unwrap_or(Value::UNBOUND));
                open.pop();
            };
        }
        heap.note_work(MOST_SOUGHT_NODES);
        None
    }

    /// Whether the value is large, and its upper nodes show that it does not unify with the term.
    pub fn is_large_misfit(&self, heap: &Heap, value: Value, term: Cell) -> bool {
        if self.size(value) <= SMALL_SIZE {
            return false;
        }
        let mut pairs: SmallVec<[_; COMPARED_NODES]> = smallvec![(value, term)];
        let mut next = 0;
        while let Some(&(value, term)) = pairs.get(next) {
            next += 1;
            match (heap.view(heap.deref(term)), self.parts(value)) {
                (View::Compound(name, arguments), Some((own, parts)))
                    if (name, arguments.len()) == (own, parts.len()) =>
                {
                    let room = COMPARED_NODES - pairs.len();
                    pairs.extend(parts.iter().copied().zip(arguments.iter().copied()).take(room));
                }
                (View::Compound(..), _) => return true,
                _ if self.look_for(heap, term).is_some_and(|known| known != value) => return true,
                _ => {}
            }
        }
        false
    }

    fn atomic_term(&self, value: Value) -> Term {
        match (self.node(value), value.as_small()) {
            (Some(Node::Atomic(term)), _) => term.clone(),
            (_, Some(number)) => Term::Int(number),
            _ => Term::Atom(Atom::from_index(value.0 >> 2)),
        }
    }

    /// Converts from the bottom up. `make` is given a value and its converted arguments.
    fn convert<T: Clone>(
        &self,
        value: Value,
        large: &mut FxHashMap<Value, T>,
        make: &mut dyn FnMut(Value, &[T]) -> T,
    ) -> T {
        let mut open = SmallVec::<[_; 8]>::new();
        let mut done: SmallVec<[T; 16]> = SmallVec::new();
        let mut current = value;
        loop {
            match self.parts(current) {
                None => done.push(make(current, &[])),
                Some(_) if self.size(current) > SMALL_SIZE && large.contains_key(&current) => {
                    done.push(large[&current].clone());
                }
                Some((_, arguments)) => open.push((current, arguments, done.len())),
            }
            current = loop {
                let Some(&(compound, arguments, start)) = open.last() else { return done.swap_remove(0) };
                if let Some(next) = arguments.get(done.len() - start) {
                    break *next;
                }
                let made = make(compound, &done[start..]);
                if self.size(compound) > SMALL_SIZE {
                    large.insert(compound, made.clone());
                }
                done.truncate(start);
                done.push(made);
                open.pop();
            };
        }
    }

    pub fn term(&self, value: Value) -> Term {
        if self.parts(value).is_none() {
            return self.atomic_term(value);
        }
        self.convert(value, &mut self.terms.borrow_mut(), &mut |value, arguments| match self.parts(value) {
            Some((name, _)) => Term::compound(name, arguments.iter().cloned()),
            None => self.atomic_term(value),
        })
    }

    /// Builds the value on the heap.
    #[inline]
    pub fn load(&self, heap: &mut Heap, value: Value) -> Cell {
        match value.as_small() {
            Some(number) => Cell::small(number),
            None if value.0 & 3 == 2 => Cell::atom(Atom::from_index(value.0 >> 2)),
            None => self.load_node(heap, value),
        }
    }

    fn load_node(&self, heap: &mut Heap, value: Value) -> Cell {
        let top = heap.top();
        let cell =
            self.convert(value, &mut FxHashMap::default(), &mut |value, arguments| match self.node(value) {
                Some(Node::Compound { name, .. }) => heap.compound(*name, arguments),
                Some(Node::Atomic(Term::Float(number))) => heap.float(*number),
                Some(Node::Atomic(term)) => heap.instantiate(term),
                None => self.load(heap, value),
            });
        heap.note_work(heap.top() - top);
        cell
    }
}
