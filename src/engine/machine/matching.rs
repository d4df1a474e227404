//! What the instructions that match and build compounds do.

use kernel::term::Term;

use crate::engine::code::bytecode::{Address, KeyTable, Operand, Register, Registers, kind};
use crate::engine::memory::cell::tag;
use crate::engine::memory::heap::float_at;
use crate::engine::{Cell, Heap, Stored};

/// A longer string is known by its length, so that selecting a clause takes constant time.
const HASHED_BYTES: usize = 100;

/// Stands for a float, a string or a large number in a `KeyTable`. Terms that share a key are only tried in vain.
pub fn boxed_key(term: &Term) -> Cell {
    match term {
        Term::Str(text) if text.len() > HASHED_BYTES => Cell::small(text.len() as i64),
        _ => Cell::small(term.fingerprint().cast_signed() >> 3),
    }
}

impl Heap {
    #[inline(always)]
    pub fn get_constant(&mut self, term: Cell, value: Cell) -> bool {
        let term = self.deref(term);
        if term.is_var() {
            self.bind(term, value);
            return true;
        }
        term == value
    }

    /// Whether binding the variable to a compound that holds `part` would make a forbidden cycle.
    #[inline(always)]
    fn would_cycle(&mut self, variable: Cell, part: Cell) -> bool {
        self.occurs_check && !part.is_atomic() && self.occurs(variable, part)
    }

    /// A head or tail that is new is written to its register, and an old one is unified with it.
    #[inline(always)]
    pub fn get_list<const NEW_HEAD: bool, const NEW_TAIL: bool>(
        &mut self,
        registers: &mut Registers,
        from: Register,
        head: Register,
        tail: Register,
    ) -> bool {
        let (head, tail) = (usize::from(head), usize::from(tail));
        let term = self.deref(registers[usize::from(from)]);
        if term.is_cons() {
            let Some(&[first, rest]) = self.cells().get(term.address()..).and_then(<[Cell]>::first_chunk)
            else {
                return false;
            };
            if NEW_HEAD {
                registers[head] = first;
            } else if !self.unify(registers[head], first) {
                return false;
            }
            if NEW_TAIL {
                registers[tail] = rest;
            }
            return NEW_TAIL || self.unify(registers[tail], rest);
        }
        if !term.is_var() {
            return false;
        }
        let top = self.top();
        let first = if NEW_HEAD { Cell::reference(top) } else { registers[head] };
        if NEW_HEAD {
            registers[head] = first;
        }
        let rest = if NEW_TAIL { Cell::reference(top + 1) } else { registers[tail] };
        if NEW_TAIL {
            registers[tail] = rest;
        }
        let list = self.cons(first, rest);
        if (!NEW_HEAD && self.would_cycle(term, first)) || (!NEW_TAIL && self.would_cycle(term, rest)) {
            return self.refuse_cycle(term, list);
        }
        self.bind(term, list);
        true
    }

    #[inline(always)]
    pub fn get_structure(
        &mut self,
        registers: &mut Registers,
        from: Register,
        functor: Cell,
        operands: &[Operand],
    ) -> bool {
        let term = self.deref(registers[usize::from(from)]);
        if term.is_var() {
            let structure = self.put_structure(registers, functor, operands);
            if self.occurs_check && self.occurs(term, structure) {
                return self.refuse_cycle(term, structure);
            }
            self.bind(term, structure);
            return true;
        }
        if term.tag() != tag::STRUCTURE || self.cells()[term.address()] != functor {
            return false;
        }
        for (operand, address) in operands.iter().zip(term.address() + 1..) {
            let argument = self.cells()[address];
            if let Operand::New(register) = *operand {
                registers[usize::from(register)] = argument;
            } else if !self.get_operand(registers, *operand, argument) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn get_operand(&mut self, registers: &Registers, operand: Operand, argument: Cell) -> bool {
        match operand {
            Operand::Old(register) => self.unify(registers[usize::from(register)], argument),
            Operand::Constant(value) => self.get_constant(argument, value),
            Operand::New(_) | Operand::Void => true,
        }
    }

    #[inline(always)]
    pub fn put_structure(&mut self, registers: &mut Registers, functor: Cell, operands: &[Operand]) -> Cell {
        let start = self.top();
        self.push(functor);
        self.put_operands(registers, operands);
        Cell::pointer(tag::STRUCTURE, start)
    }

    #[inline(always)]
    pub fn put_operands(&mut self, registers: &mut Registers, operands: &[Operand]) {
        for operand in operands {
            let fresh = Cell::reference(self.top());
            let cell = match *operand {
                Operand::Old(register) => registers[usize::from(register)],
                Operand::Constant(value) => value,
                Operand::Void => fresh,
                Operand::New(register) => {
                    registers[usize::from(register)] = fresh;
                    fresh
                }
            };
            self.push(cell);
        }
    }

    #[inline(always)]
    pub fn put_pair(&mut self, functor: Cell, first: Cell, second: Cell) -> Cell {
        let pair = Cell::pointer(tag::STRUCTURE, self.top());
        self.push_all(&[functor, first, second]);
        pair
    }

    /// `get_structure` for two arguments that are both new or both old.
    #[inline(always)]
    pub fn get_pair<const NEW: bool>(
        &mut self,
        registers: &mut Registers,
        from: Register,
        functor: Cell,
        parts: [Register; 2],
    ) -> bool {
        let [first, second] = parts.map(usize::from);
        let term = self.deref(registers[usize::from(from)]);
        if term.tag() == tag::STRUCTURE {
            let Some(&[own, left, right]) =
                self.cells().get(term.address()..).and_then(<[Cell]>::first_chunk)
            else {
                return false;
            };
            if NEW && own == functor {
                (registers[first], registers[second]) = (left, right);
            }
            return own == functor
                && (NEW || (self.unify(registers[first], left) && self.unify(registers[second], right)));
        }
        if !term.is_var() {
            return false;
        }
        if NEW {
            let top = self.top();
            (registers[first], registers[second]) = (Cell::reference(top + 1), Cell::reference(top + 2));
        }
        let pair = self.put_pair(functor, registers[first], registers[second]);
        if !NEW && self.would_cycle(term, pair) {
            return self.refuse_cycle(term, pair);
        }
        self.bind(term, pair);
        true
    }

    #[inline(never)]
    pub fn put_template(
        &mut self,
        registers: &mut Registers,
        template: &Stored,
        operands: &[Operand],
    ) -> Cell {
        let whole = self.load(template).address();
        let variables = whole + 2..whole + 1 + self.cells()[whole].arity();
        for (address, operand) in variables.zip(operands) {
            let variable = self.deref(self.cells()[address]);
            match *operand {
                Operand::New(register) => registers[usize::from(register)] = variable,
                Operand::Old(register) => self.fill(variable, registers[usize::from(register)]),
                Operand::Constant(_) | Operand::Void => {}
            }
        }
        self.cells()[whole + 1]
    }

    /// What clause selection looks at: an atomic cell itself, or the functor of a compound.
    #[inline(always)]
    pub fn key(&self, term: Cell) -> Cell {
        match term.tag() {
            tag::STRUCTURE => self.cells()[term.address()],
            tag::LIST => Cell::LIST_FUNCTOR,
            _ => term,
        }
    }

    /// An argument of a term, or `[]` if it has no such argument.
    #[inline]
    pub fn peek(&self, term: Cell, number: u8) -> Cell {
        self.arguments(self.deref(term)).get(usize::from(number)).copied().unwrap_or(Cell::NIL)
    }

    #[inline(never)]
    pub fn switch_on_part(&self, argument: Cell, table: &KeyTable) -> Address {
        let mut term = self.deref(argument);
        for number in &table.path {
            match self.arguments(term).get(usize::from(*number)) {
                Some(part) => term = self.deref(*part),
                None if term.is_var() => return table.unbound,
                None => return table.otherwise,
            }
        }
        match term.tag() {
            _ if term.is_var() => table.unbound,
            tag::FLOAT => table.find(boxed_key(&Term::Float(float_at(self.cells(), term)))),
            tag::BLOB => table.find(boxed_key(&self.blobs.table[term.address()])),
            _ => table.find(self.key(term)),
        }
    }

    #[inline(always)]
    pub fn is_kind(&self, term: Cell, kinds: u16) -> bool {
        let term = self.deref(term);
        let found = match term.tag() {
            tag::BLOB => match self.blobs.table[term.address()] {
                Term::Str(_) => kind::STRING,
                Term::Ratio(_) => kind::RATIO,
                _ => kind::INTEGER,
            },
            tag => 1 << tag,
        };
        kinds & found != 0
    }

    #[inline(always)]
    pub fn can_unify(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.deref(left), self.deref(right));
        if left.tag() >= tag::NAME && right.tag() >= tag::NAME {
            left == right
        } else {
            self.unifier(left, right).is_some()
        }
    }
}
