//! The arguments of goals and heads, compiled to operations on registers.
//!
//! A rule's registers hold its variables, then its constants and the compounds that it builds or takes apart.

use std::collections::VecDeque;
use std::ops::Range;

use kernel::term::{Atom, Term};
use smallvec::SmallVec;

use super::facts::Facts;
use super::rows::{Access, Candidates, INDEXED_DEPTH, NAME, Path, name_key};
use super::values::{Value, Values};
use crate::engine::Machine;

pub(super) type Registers = SmallVec<[u32; 4]>;

/// What is known at one point of a body while it is compiled.
pub(super) struct Scope<'a> {
    pub machine: &'a mut Machine,
    /// As a search begins with them.
    pub registers: &'a mut Vec<Value>,
    /// By variable.
    pub bound: SmallVec<[bool; 16]>,
}

impl Scope<'_> {
    fn new_register(&mut self, value: Value) -> u32 {
        self.registers.push(value);
        self.registers.len() as u32 - 1
    }

    pub fn constant(&mut self, term: &Term) -> u32 {
        let value = self.machine.facts.values.intern(term);
        self.machine.facts.values.keep();
        self.new_register(value)
    }

    pub fn knows(&self, term: &Term) -> bool {
        term.variables().iter().all(|number| self.bound[*number as usize])
    }
}

#[derive(Clone, Copy)]
struct Column {
    register: u32,
    /// Otherwise the value must equal the register's.
    binds: bool,
}

type Columns = SmallVec<[Column; 4]>;

/// Takes values apart.
pub(super) struct Pattern {
    columns: Columns,
    /// The register of each compound that has variables, and what it must be. Outer ones come first.
    compounds: Vec<(u32, Atom, Columns)>,
}

#[inline(always)]
fn match_columns(columns: &[Column], row: &[Value], registers: &mut [Value]) -> bool {
    for (column, value) in columns.iter().zip(row) {
        let register = &mut registers[column.register as usize];
        if column.binds {
            *register = *value;
        } else if register != value {
            return false;
        }
    }
    true
}

impl Pattern {
    /// Binds their variables in the scope.
    pub fn new(terms: &[Term], scope: &mut Scope<'_>) -> Pattern {
        let mut waiting = VecDeque::new();
        let mut pattern =
            Pattern { columns: Pattern::columns(terms, scope, &mut waiting), compounds: Vec::new() };
        while let Some((register, name, arguments)) = waiting.pop_front() {
            pattern.compounds.push((register, name, Pattern::columns(arguments, scope, &mut waiting)));
        }
        pattern
    }

    fn columns<'t>(
        terms: &'t [Term],
        scope: &mut Scope<'_>,
        waiting: &mut VecDeque<(u32, Atom, &'t [Term])>,
    ) -> Columns {
        let column = |term: &'t Term| match term {
            Term::Var(number) => Column {
                register: *number,
                binds: !std::mem::replace(&mut scope.bound[*number as usize], true),
            },
            Term::Compound(node) if !node.is_ground() => {
                let register = scope.new_register(Value::UNBOUND);
                waiting.push_back((register, node.name(), node.args()));
                Column { register, binds: true }
            }
            ground => Column { register: scope.constant(ground), binds: false },
        };
        terms.iter().map(column).collect()
    }

    #[inline(always)]
    pub fn matches(&self, row: &[Value], registers: &mut [Value], values: &Values) -> bool {
        match_columns(&self.columns, row, registers)
            && self.compounds.iter().all(|(register, name, columns)| {
                values.parts(registers[*register as usize]).is_some_and(|(own, arguments)| {
                    (own, arguments.len()) == (*name, columns.len())
                        && match_columns(columns, arguments, registers)
                })
            })
    }
}

/// Puts values together.
pub(super) struct Template {
    columns: Registers,
    /// The register of each compound that has variables, and what it is made of. Outer ones come first.
    compounds: Vec<(u32, Atom, Registers)>,
}

/// False if one of the registers has no value.
#[inline(always)]
fn gather(columns: &[u32], registers: &[Value], row: &mut Vec<Value>) -> bool {
    row.clear();
    if let [first, second] = *columns {
        let pair = [registers[first as usize], registers[second as usize]];
        row.extend_from_slice(&pair);
        return pair[0] != Value::UNBOUND && pair[1] != Value::UNBOUND;
    }
    let mut are_bound = true;
    for register in columns {
        let value = registers[*register as usize];
        are_bound &= value != Value::UNBOUND;
        row.push(value);
    }
    are_bound
}

impl Template {
    /// The scope must know their variables.
    pub fn new(terms: &[Term], scope: &mut Scope<'_>) -> Template {
        let Pattern { columns, compounds } = Pattern::new(terms, scope);
        let registers = |columns: Columns| columns.iter().map(|column| column.register).collect();
        let compounds =
            compounds.into_iter().map(|(register, name, parts)| (register, name, registers(parts)));
        Template { compounds: compounds.collect(), columns: registers(columns) }
    }

    /// False if a variable has no value.
    #[inline(always)]
    pub fn build(&self, registers: &mut [Value], values: &mut Values, row: &mut Vec<Value>) -> bool {
        for (register, name, arguments) in self.compounds.iter().rev() {
            if !gather(arguments, registers, row) {
                return false;
            }
            registers[*register as usize] = values.compound(*name, row);
        }
        gather(&self.columns, registers, row)
    }
}

/// A part of a goal that is known beforehand.
pub(super) enum Key {
    Constant(Value),
    Variable(u32),
}

/// The known parts of a goal. For a compound with none, its name.
pub(super) fn keys_of(goal: &Term, bound: &[bool], values: &mut Values) -> Vec<(Path, Key)> {
    fn add(term: &Term, bound: &[bool], values: &mut Values, path: &mut Path, keys: &mut Vec<(Path, Key)>) {
        for (place, part) in (0..).zip(term.args()) {
            path.push(place);
            match part {
                _ if part.is_ground() => keys.push((path.clone(), Key::Constant(values.intern(part)))),
                Term::Var(number) if bound[*number as usize] => {
                    keys.push((path.clone(), Key::Variable(*number)))
                }
                Term::Compound(node) if path.len() < INDEXED_DEPTH => {
                    let before = keys.len();
                    add(part, bound, values, path, keys);
                    if keys.len() == before {
                        let path = path.iter().copied().chain([NAME]).collect();
                        keys.push((path, Key::Constant(name_key(node.name()))));
                    }
                }
                _ => {}
            }
            path.pop();
        }
    }
    let mut keys = Vec::new();
    add(goal, bound, values, &mut Path::new(), &mut keys);
    values.keep();
    keys
}

/// A goal over the rows of a relation.
pub(super) struct Lookup {
    pub relation: usize,
    access: Access,
    keys: Registers,
    pub pattern: Pattern,
}

impl Lookup {
    /// Binds the goal's variables in the scope.
    pub fn new(goal: &Term, relation: usize, scope: &mut Scope<'_>) -> Lookup {
        let (mut paths, mut keys) = (Vec::new(), Registers::new());
        for (path, key) in keys_of(goal, &scope.bound, &mut scope.machine.facts.values) {
            paths.push(path);
            keys.push(match key {
                Key::Constant(value) => scope.new_register(value),
                Key::Variable(number) => number,
            });
        }
        let access = scope.machine.facts.relations[relation].rows.access(&paths, usize::MAX);
        Lookup {
            relation,
            access: access.unwrap_or(Access::Scan),
            keys,
            pattern: Pattern::new(goal.args(), scope),
        }
    }

    #[inline(always)]
    pub fn candidates(
        &self,
        window: Range<u32>,
        registers: &[Value],
        facts: &mut Facts,
        scratch: &mut Vec<Value>,
    ) -> Candidates {
        gather(&self.keys, registers, scratch);
        facts.find(self.relation, self.access, scratch, window)
    }
}
