//! The variables of a run, and unification.
//!
//! Clauses are never copied. A value is a term together with the cell at which its variables begin.

use rustc_hash::FxHashSet;

use super::Unsettled;
use crate::check::store::Unknown;
use crate::term::Term;

/// One unification or walk visits at most this many terms. Only a cyclic or a vast term needs more.
pub const MOST_VISITS: u64 = 4_000_000;
const MOST_DEPTH: u32 = 32;

/// Variable `n` of `term` is cell `base + n`.
#[derive(Clone)]
pub struct Value {
    pub term: Term,
    pub base: u32,
}

impl Value {
    /// A term whose variables are the numbers of cells.
    pub fn absolute(term: Term) -> Value {
        Value { term, base: 0 }
    }

    pub fn part(&self, term: &Term) -> Value {
        Value { term: term.clone(), base: self.base }
    }

    pub fn argument(&self, place: usize) -> Value {
        self.part(&self.term.args()[place])
    }
}

/// What is known of an unbound variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attribute {
    Plain,
    Integer(Unknown),
    /// It stands for a list of unknowns, which the next cell holds. The engine's list may lack those that
    /// its propagation has fixed, so the list can be labeled but not looked at.
    Unknowns,
}

enum Cell {
    Free(Attribute),
    Bound(Value),
}

/// What becomes of a binding that would make a term contain itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cycles {
    /// It is made. Whatever then walks the term is unsettled.
    Allowed,
    Fail,
    /// The run may change the flag that decides it.
    Unsettled,
}

#[derive(Clone, Copy, Default)]
pub struct Mark {
    cells: usize,
    trail: usize,
}

pub struct Heap {
    cells: Vec<Cell>,
    trail: Vec<u32>,
    /// The places in the trail of the cells that were not plain, and what they were.
    trailed_attributes: Vec<(usize, Attribute)>,
    cycles: Cycles,
    /// Whether a binding has ever led to the cell. If none has, it needs no occurs check.
    is_reachable: Vec<bool>,
    too_deep: Vec<[(Value, bool); 2]>,
    visits: u64,
    /// The variables with attributes that were bound, and their values.
    pub woken: Vec<(Attribute, Value)>,
    /// Set when a unification gave up. Its failure then means nothing.
    pub fault: Option<Unsettled>,
    pub work: u64,
    /// The bindings followed since the machine last charged for them.
    pub hops: std::cell::Cell<u64>,
}

/// A term, its base, and whether it was reached without following a binding.
type Side<'a> = (&'a Term, u32, bool);

/// The work of going through the whole of a term, as far as its root shows it.
pub fn weight(term: &Term) -> u64 {
    match term {
        Term::Str(text) => text.len() as u64 / 64,
        Term::Big(value) => value.as_sign_words().1.len() as u64 / 8,
        Term::Ratio(value) => crate::term::ratio_words(value) as u64 / 8,
        Term::Compound(node) => u64::from(node.size().min(1 << 22) / 8),
        _ => 0,
    }
}

impl Heap {
    pub fn new(cycles: Cycles) -> Heap {
        let (cells, trail, trailed_attributes, is_reachable, too_deep, woken) = Default::default();
        Heap {
            cells,
            trail,
            trailed_attributes,
            cycles,
            is_reachable,
            too_deep,
            visits: 0,
            woken,
            fault: None,
            work: 0,
            hops: 0.into(),
        }
    }

    pub fn top(&self) -> u32 {
        self.cells.len() as u32
    }

    /// Gives the first of so many new cells.
    pub fn allocate(&mut self, count: u32) -> u32 {
        let base = self.top();
        // Spare room counts against the memory of a rerun, so the cells grow by a quarter and do not double.
        if self.cells.capacity() - self.cells.len() < count as usize {
            self.cells.reserve_exact(count as usize + self.cells.len() / 4 + 64);
        }
        self.cells.extend((0..count).map(|_| Cell::Free(Attribute::Plain)));
        if self.cycles != Cycles::Allowed {
            self.is_reachable.resize(self.cells.len(), false);
        }
        self.work += u64::from(count / 16);
        base
    }

    /// A term with so many variables, all new.
    pub fn import(&mut self, (term, variables): &(Term, u32)) -> Value {
        Value { term: term.clone(), base: self.allocate(*variables) }
    }

    /// An absolute term for the value, made without copying it.
    pub fn refer(&mut self, value: Value) -> Term {
        match value.term {
            Term::Var(number) => Term::Var(value.base + number),
            term if value.base == 0 || term.is_ground() => term,
            _ => {
                let cell = self.allocate(1);
                self.bind(cell, (&value.term, value.base, true));
                Term::Var(cell)
            }
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { cells: self.cells.len(), trail: self.trail.len() }
    }

    pub fn undo(&mut self, mark: Mark) {
        for (place, cell) in (mark.trail..self.trail.len()).zip(self.trail.drain(mark.trail..)).rev() {
            let former = self.trailed_attributes.pop_if(|(trailed_at, _)| *trailed_at == place);
            self.cells[cell as usize] =
                Cell::Free(former.map_or(Attribute::Plain, |(_, attribute)| attribute));
        }
        self.cells.truncate(mark.cells);
        self.is_reachable.truncate(mark.cells);
        self.woken.clear();
    }

    pub fn bound_since(&self, mark: Mark) -> impl Iterator<Item = u32> {
        self.trail[mark.trail..].iter().copied()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.cells[..])
            + size_of_val(&self.trail[..])
            + size_of_val(&self.trailed_attributes[..])
    }

    /// The end of a chain of bindings: an unbound variable, or no variable.
    pub fn follow<'a>(&'a self, mut term: &'a Term, mut base: u32) -> (&'a Term, u32) {
        while let Term::Var(number) = term
            && let Cell::Bound(value) = &self.cells[(base + number) as usize]
        {
            (term, base) = (&value.term, value.base);
            self.hops.set(self.hops.get() + 1);
        }
        (term, base)
    }

    pub fn root(&self, value: &Value) -> Value {
        let (term, base) = self.follow(&value.term, value.base);
        Value { term: term.clone(), base }
    }

    /// The cell and attribute of a value that is an unbound variable.
    pub fn unbound(&self, term: &Term, base: u32) -> Option<(u32, Attribute)> {
        let (Term::Var(number), base) = self.follow(term, base) else { return None };
        let Cell::Free(attribute) = self.cells[(base + number) as usize] else { return None };
        Some((base + number, attribute))
    }

    /// The cell must be unbound and plain.
    pub fn set_attribute(&mut self, cell: u32, attribute: Attribute) {
        self.trail.push(cell);
        self.cells[cell as usize] = Cell::Free(attribute);
    }

    pub fn unify(&mut self, left: &Term, left_base: u32, right: &Term, right_base: u32) -> bool {
        self.visits = 0;
        let mut holds = self.unify_within((left, left_base, true), (right, right_base, true), 0);
        while holds && let Some([(left, left_is_direct), (right, right_is_direct)]) = self.too_deep.pop() {
            let right = (&right.term, right.base, right_is_direct);
            holds = self.unify_within((&left.term, left.base, left_is_direct), right, 0);
        }
        self.too_deep.clear();
        self.work += self.visits / 2;
        holds
    }

    fn unify_within(&mut self, left: Side<'_>, right: Side<'_>, depth: u32) -> bool {
        let (left_root, right_root) = (self.through_binding(left), self.through_binding(right));
        let left = left_root.as_ref().map_or(left, |root| (&root.term, root.base, false));
        let right = right_root.as_ref().map_or(right, |root| (&root.term, root.base, false));
        match (left.0, right.0) {
            (Term::Var(one), Term::Var(other)) => {
                // A plain variable gives way to one with an attribute, and a younger to an older.
                let (one, other) = (left.1 + one, right.1 + other);
                let rank = |cell| (matches!(self.cells[cell as usize], Cell::Free(Attribute::Plain)), cell);
                one == other
                    || if rank(one) > rank(other) { self.bind(one, right) } else { self.bind(other, left) }
            }
            (Term::Var(number), _) => self.bind(left.1 + number, right),
            (_, Term::Var(number)) => self.bind(right.1 + number, left),
            (Term::Compound(one), Term::Compound(other)) if !(one.is_ground() && other.is_ground()) => {
                if one.name() != other.name() || one.args().len() != other.args().len() {
                    return false;
                }
                if one.address() == other.address() && left.1 == right.1 {
                    return true;
                }
                if depth == MOST_DEPTH {
                    let owned =
                        |(term, base, is_direct): Side<'_>| (Value { term: term.clone(), base }, is_direct);
                    self.too_deep.push([owned(left), owned(right)]);
                    return true;
                }
                self.visit(one.args().len())
                    && one.args().iter().zip(other.args()).all(|(one, other)| {
                        self.unify_within((one, left.1, left.2), (other, right.1, right.2), depth + 1)
                    })
            }
            (Term::Compound(one), Term::Compound(other)) if one.address() == other.address() => true,
            (one, other) => {
                let are_equal = one == other;
                self.visit(if are_equal || one.args().is_empty() { weight(one) as usize } else { 0 })
                    && are_equal
            }
        }
    }

    fn through_binding(&self, (term, base, _): Side<'_>) -> Option<Value> {
        let Term::Var(number) = term else { return None };
        let Cell::Bound(value) = &self.cells[(base + number) as usize] else { return None };
        Some(self.root(value))
    }

    /// A step that follows one long chain of bindings again and again could not be paused.
    pub fn has_hopped_too_far(&self) -> bool {
        self.hops.get() > 16 * MOST_VISITS
    }

    fn visit(&mut self, count: usize) -> bool {
        self.visits += count as u64;
        if self.visits > MOST_VISITS || self.has_hopped_too_far() {
            self.fault = Some(Unsettled::CyclicTerm);
        }
        self.fault.is_none()
    }

    fn bind(&mut self, cell: u32, (term, base, is_direct): Side<'_>) -> bool {
        if self.cycles != Cycles::Allowed && !term.is_ground() {
            if is_direct {
                self.note_reachable(term, base);
            }
            if !term.is_var() && self.is_reachable[cell as usize] && self.occurs(cell, term, base) {
                if self.cycles == Cycles::Unsettled {
                    self.fault = Some(Unsettled::CyclicTerm);
                }
                return false;
            }
        }
        let value = Value { term: term.clone(), base };
        if let Cell::Free(attribute) = self.cells[cell as usize] {
            if attribute != Attribute::Plain {
                self.trailed_attributes.push((self.trail.len(), attribute));
                self.woken.push((attribute, value.clone()));
            }
            self.trail.push(cell);
        }
        self.cells[cell as usize] = Cell::Bound(value);
        true
    }

    fn note_reachable(&mut self, term: &Term, base: u32) {
        term.walk(|part| {
            if let Term::Var(number) = part {
                self.is_reachable[(base + number) as usize] = true;
            }
            self.work += 1;
            !part.is_ground()
        });
    }

    fn occurs(&mut self, cell: u32, term: &Term, base: u32) -> bool {
        let (mut pending, mut entered, mut visits) = (vec![(term, base)], FxHashSet::default(), 0);
        let mut found = false;
        while !found && let Some((term, base)) = pending.pop() {
            visits += 1;
            match self.follow(term, base) {
                (Term::Var(number), base) => found = base + number == cell,
                (Term::Compound(node), base)
                    if !node.is_ground() && (visits < 64 || entered.insert((node.address(), base))) =>
                {
                    pending.extend(node.args().iter().map(|argument| (argument, base)));
                }
                _ => {}
            }
        }
        self.work += visits / 2;
        found
    }
}
