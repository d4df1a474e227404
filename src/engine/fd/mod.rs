//! Joins the constraint solver to the machine.
//!
//! A constrained variable is an attributed variable that holds the number of a solver variable. Each
//! native trails a mark of the solver, changes it, lets it settle, and binds the variables that it fixed.

mod certificates;
pub mod counting;
mod division;
mod dormant;
mod labeling;
mod posting;
mod reflection;
mod relation;
mod solved;
mod witness;

use indexmap::IndexSet;
use kernel::arithmetic::{self, ArithmeticError};
use kernel::term::{Number, Term};

pub use dormant::{dormant_constraints, dormant_wait};
pub use reflection::residue;
pub use witness::satisfiability;

use super::memory::heap::Undo;
use super::{Attempt, Cell, Machine, Native, Raise, Solutions};
use crate::constraints::{Int, Mark, ModelError, Posted, Propagation, Relation, Solver, Variable};

/// A native that reads or changes what the solver knows of its arguments.
macro_rules! solver_native {
    ($name:literal, $arity:literal, $function:expr) => {
        Native::search($name, $arity, |machine, arguments| {
            dormant::when_awake(machine, $name, arguments, $function)
        })
    };
}

/// Includes `'$fd_bound'(Id, Value)`, which the machine calls once a constrained variable is bound.
pub const NATIVES: &[Native] = &[
    solver_native!("$fd_bound", 2, posting::bound),
    solver_native!("$fd_post", 1, |machine, goal| posting::post(machine, goal[0])),
    solver_native!("$fd_machine_sized", 2, reflection::are_machine_sized),
    solver_native!("#=", 2, |machine, sides| relation::post(machine, Relation::Equal, sides)),
    solver_native!("#\\=", 2, |machine, sides| relation::post(machine, Relation::NotEqual, sides)),
    solver_native!("#<", 2, |machine, sides| relation::post(machine, Relation::Less, sides)),
    solver_native!("#=<", 2, |machine, sides| relation::post(machine, Relation::AtMost, sides)),
    solver_native!("#>", 2, |machine, sides| relation::post(machine, Relation::Greater, sides)),
    solver_native!("#>=", 2, |machine, sides| relation::post(machine, Relation::AtLeast, sides)),
    solver_native!("in", 2, posting::domain),
    solver_native!("ins", 2, posting::domains),
    solver_native!("all_different", 1, |machine, list| posting::different(machine, list[0], false)),
    solver_native!("all_distinct", 1, |machine, list| posting::different(machine, list[0], true)),
    solver_native!("labeling", 2, labeling::label),
    solver_native!("$labeling_events", 3, labeling::events),
    Native::test("$labeling_decision", 5, labeling::decision),
    solver_native!("fd_var", 1, |machine, item| Ok(machine.heap.solver_variable(item[0]).is_some().into())),
    solver_native!("fd_inf", 2, |machine, pair| reflection::read(machine, pair, |fd, x| fd
        .lower(x)
        .to_term())),
    solver_native!("fd_sup", 2, |machine, pair| reflection::read(machine, pair, |fd, x| fd
        .upper(x)
        .to_term())),
    solver_native!("fd_size", 2, |machine, pair| {
        reflection::read(machine, pair, |fd, x| fd.domain_size(x).to_term())
    }),
    solver_native!("fd_degree", 2, |machine, pair| {
        reflection::read(machine, pair, |fd, x| (fd.degree(x) as i64).into())
    }),
    solver_native!("fd_dom", 2, |machine, pair| reflection::read(machine, pair, Solver::domain_term)),
    Native::test("$solver_mark", 1, counting::mark),
    Native::test("$counts", 2, counting::counts_since),
    Native::test("$commit", 0, counting::commit),
    Native::test("$fd_culprit", 1, reflection::culprit),
];

/// How much the solver does before the machine gets a chance to pause.
const FUEL: u64 = 2048;

/// About what a new constrained variable takes, on the heap and in the solver.
const BYTES_PER_VARIABLE: usize = 256;

#[derive(Default)]
pub struct State {
    /// The heap variable of each solver variable, or `[]`. The collector keeps these up to date.
    pub cells: Vec<Cell>,
    solver: Solver,
    /// Whether the run has made any constraint dormant.
    pub has_dormant: bool,
    /// The choice points below this level are older than the last change to the solver.
    pub changed_below: u32,
    /// The search has given up alternatives in the belief that the variables below this one have values.
    committed: u32,
    forgetting: solved::Forgetting,
    pub certificates: certificates::Certificates,
}

/// What backtracking restores of a `State`.
#[derive(Clone, Copy)]
pub struct Snapshot {
    mark: Mark,
    changed_below: u32,
    committed: u32,
}

impl State {
    pub fn undo_to(&mut self, snapshot: Snapshot) {
        self.solver.undo_to(snapshot.mark);
        self.cells.truncate(self.solver.variable_count());
        (self.changed_below, self.committed) = (snapshot.changed_below, snapshot.committed);
    }

    /// Whether the solver has changed since the choice point at this level was made.
    #[inline(always)]
    pub fn has_changed_since(&self, level: usize) -> bool {
        level < self.changed_below as usize
    }

    /// The current solution is taken in place of others that might follow. A cut needs no trail entry for this:
    /// backtracking past it also undoes the change that it committed to.
    pub fn note_commitment(&mut self) {
        self.committed = self.cells.len() as u32;
    }

    #[inline(always)]
    pub fn note_choices_dropped(&mut self, level: usize) {
        self.changed_below = self.changed_below.min(level as u32);
    }

    pub fn bytes(&self) -> usize {
        self.solver.memory_bytes() + size_of_val(&*self.cells) + self.certificates.bytes
    }

    /// Labeling's choices and failures.
    pub fn search_counts(&self) -> (u64, u64) {
        (self.solver.choices(), self.solver.failures())
    }

    fn cell_of(&self, variable: Variable) -> Option<Cell> {
        self.cells.get(variable.index()).copied().filter(|&cell| cell != Cell::NIL)
    }
}

/// A change to the solver that backtracking undoes.
#[derive(Clone, Copy)]
struct Change {
    /// How many variables were fixed before it.
    fixed: usize,
}

impl Change {
    /// One snapshot serves all the changes between two choice points, so each domain is saved once for them.
    /// Not for a native that runs inline, when an alternative may have no choice point yet.
    fn begin(machine: &mut Machine) -> Change {
        solved::forget_if_due(machine);
        if machine.fd.changed_below as usize != machine.choice_count() {
            return Change::with_snapshot(machine);
        }
        machine.fd.solver.forget_culprit();
        Change::here(machine)
    }

    fn with_snapshot(machine: &mut Machine) -> Change {
        let State { changed_below, committed, .. } = machine.fd;
        let mark = machine.fd.solver.checkpoint();
        machine.heap.record(Undo::Solver(Snapshot { mark, changed_below, committed }));
        machine.fd.changed_below = machine.choice_count() as u32;
        Change::here(machine)
    }

    fn here(machine: &mut Machine) -> Change {
        machine.fd.solver.allow(machine.heap.working_room());
        Change { fixed: machine.fd.solver.fixed_variables().len() }
    }

    /// Propagates what was posted, in as many slices as that takes.
    fn settle(self, machine: &mut Machine, posted: Posted) -> Result<Solutions, Raise> {
        if let Err(error) = posted {
            return raise(machine, error).map(Solutions::from);
        }
        Ok(match self.propagate(machine)? {
            Attempt::Last(holds) => holds.into(),
            Attempt::More(_) => Solutions::from_fn(move |machine, _| self.propagate(machine)),
        })
    }

    fn propagate(self, machine: &mut Machine) -> Result<Attempt, Raise> {
        Ok(match with_fuel(machine, Solver::propagate) {
            Propagation::Settled => Attempt::Last(self.bind_fixed(machine)),
            Propagation::Failed => Attempt::Last(false),
            Propagation::Paused => Attempt::More(false),
            Propagation::Overflowed => Attempt::Last(raise(machine, ModelError::TooLarge)?),
        })
    }

    /// Binds the variables fixed since the change began. One may already be bound, with its news still to come.
    fn bind_fixed(self, machine: &mut Machine) -> bool {
        let Machine { heap, fd, .. } = machine;
        let fixed = &fd.solver.fixed_variables()[self.fixed..];
        heap.note_work(fixed.len());
        fixed.iter().all(|&variable| {
            let Some((cell, value)) = fd.cell_of(variable).zip(fd.solver.value(variable)) else {
                return true;
            };
            let (cell, value) = (heap.deref(cell), integer_cell(heap, value));
            if heap.solver_variable(cell) == Some(variable.0) {
                heap.bind_solved(cell, value);
                return true;
            }
            heap.unify(cell, value)
        })
    }
}

fn with_fuel<T>(machine: &mut Machine, work: impl FnOnce(&mut Solver, &mut u64) -> T) -> T {
    let mut fuel = FUEL;
    let outcome = work(&mut machine.fd.solver, &mut fuel);
    machine.spend((FUEL - fuel) as u32);
    account_for_solver(machine);
    outcome
}

/// Counts the solver's heavy work, and ends the run if any was given up.
#[inline]
fn account_for_solver(machine: &mut Machine) {
    machine.heap.note_work(machine.fd.solver.take_visits().saturating_add(arithmetic::take_work()));
    if machine.fd.solver.is_exhausted() {
        machine.heap.exceed_room();
    }
}

/// Call before constraining the variables among these items.
fn afford_variables(machine: &Machine, items: &[Cell]) -> Result<(), Raise> {
    let plain = items.iter().filter(|item| item.is_var() && !item.is_attributed()).count();
    machine.heap.afford(plain.saturating_mul(BYTES_PER_VARIABLE))
}

fn integer_cell(heap: &mut super::Heap, value: Int) -> Cell {
    match value {
        Int::Small(value) => heap.integer(value),
        other => heap.instantiate(&other.to_term()),
    }
}

fn integer(machine: &mut Machine, cell: Cell) -> Result<Int, Raise> {
    match machine.heap.as_number(cell) {
        Some(Number::Int(value)) => Ok(Int::Small(value)),
        Some(Number::Big(value)) => Ok(Int::Big(value)),
        _ => Err(machine.heap.type_error("integer", cell)),
    }
}

/// The solver variable of an unbound variable, made if need be.
#[inline]
fn constrained(machine: &mut Machine, cell: Cell) -> Variable {
    let variable = perhaps_behind(machine, cell);
    machine.fd.solver.catch_up(variable);
    variable
}

/// `constrained`, which leaves the variable's postponed constraints as they are.
#[inline]
fn perhaps_behind(machine: &mut Machine, cell: Cell) -> Variable {
    let cell = machine.heap.deref(cell);
    if let Some(id) = machine.heap.solver_variable(cell) {
        return Variable(id);
    }
    debug_assert!(machine.wakes, "the code was compiled for a run in which nothing waits");
    let variable = machine.fd.solver.new_variable();
    machine.fd.forgetting.note_variable();
    machine.fd.cells.resize(variable.index(), Cell::NIL);
    machine.fd.cells.push(machine.heap.set_solver_variable(cell, variable.0));
    variable
}

/// Resumes the postponed constraints of a variable, outside a change. What follows from them holds for as long as
/// they do, so it needs no snapshot.
fn catch_up(machine: &mut Machine, variable: Variable) {
    machine.fd.solver.catch_up(variable);
    account_for_solver(machine);
}

/// The solver variable for a variable or an integer.
fn operand(machine: &mut Machine, cell: Cell) -> Result<Variable, Raise> {
    if machine.heap.deref(cell).is_var() {
        return Ok(constrained(machine, cell));
    }
    let value = integer(machine, cell)?;
    Ok(machine.fd.solver.constant(&value))
}

/// The term with each of its variables constrained, and numbered as in the solver.
fn export(machine: &mut Machine, cell: Cell) -> Term {
    let mut exporter = super::Exporter::default();
    let term = exporter.export(&machine.heap, cell);
    let ids: Vec<u32> = exporter.variables.iter().map(|&cell| constrained(machine, cell).0).collect();
    machine.heap.note_work(ids.len() * 8);
    term.substitute(|number| Term::Var(ids[number as usize]))
}

/// Builds a term of the solver's. Its own variables, which the program never saw, become new ones.
fn import(machine: &mut Machine, term: &Term) -> Cell {
    let mut ids = IndexSet::new();
    let term = term.substitute(|id| Term::Var(ids.insert_full(id).0 as u32));
    let Machine { heap, fd, .. } = machine;
    let mut cells =
        ids.iter().map(|&id| fd.cell_of(Variable(id)).unwrap_or_else(|| heap.new_var())).collect();
    heap.import(&term, &mut cells)
}

/// A conflict is plain failure.
fn raise(machine: &mut Machine, error: ModelError) -> Result<bool, Raise> {
    account_for_solver(machine);
    let formal = match error {
        ModelError::Conflict => return Ok(false),
        ModelError::Unbound => return Err(Raise::Instantiation),
        ModelError::Type(kind, culprit) => Term::compound("type_error", [Term::atom(kind), culprit]),
        ModelError::Domain(kind, culprit) => Term::compound("domain_error", [Term::atom(kind), culprit]),
        ModelError::TooLarge => ArithmeticError::TooLarge.formal(),
    };
    Err(Raise::Error(import(machine, &formal)))
}
