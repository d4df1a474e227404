//! Boolean constraints: the natives behind `library/clpb.pl`.
//!
//! Each call reads the groups that bear on its formula into new diagrams, and `sat/1` leaves one group in
//! their place. An atom is a variable too, for whose every value the others must have values.

mod analysis;
mod circuit;
mod diagram;
mod group;
mod problem;

use kernel::atom;
use kernel::sorting::SharedSort;
use kernel::term::{Atom, IBig};
use rustc_hash::FxHashMap;

use diagram::{Diagram, Diagrams, FALSE, Id, Level, Paused, TRUE};
pub use group::stated;
use group::{Group, Rank};
use problem::{Functions, Problem};

use crate::engine::{Attempt, Cell, Heap, Machine, Native, Outcome, Raise, Solutions};

pub const NATIVES: &[Native] = &[
    Native::search("sat", 1, |machine, goal| in_slices(machine, goal, sat)),
    Native::search("$boolean", 3, |machine, goal| in_slices(machine, goal, wake)),
    Native::search("taut", 2, |machine, goal| in_slices(machine, goal, taut)),
    Native::search("sat_count", 2, |machine, goal| in_slices(machine, goal, sat_count)),
    Native::search("$boolean_maximum", 3, |machine, goal| in_slices(machine, goal, maximum)),
    Native::test("$boolean_order", 2, order),
];

/// The results that one slice may work out, at least.
const FUEL: usize = 1 << 17;

enum Stop {
    Paused,
    Raised(Raise),
}

impl From<Paused> for Stop {
    fn from(_: Paused) -> Stop {
        Stop::Paused
    }
}

impl From<Raise> for Stop {
    fn from(raise: Raise) -> Stop {
        Stop::Raised(raise)
    }
}

/// It binds nothing before its last chance to pause, and is then started again with the same diagrams.
type Job = fn(&mut Heap, &[Cell], &mut Work) -> Result<bool, Stop>;

struct Work {
    diagrams: Diagrams,
    now: Rank,
}

impl Work {
    fn problem(
        &mut self,
        heap: &mut Heap,
        formula: Cell,
        woken: Option<[Cell; 3]>,
    ) -> Result<Problem, Raise> {
        let problem = Problem::new(heap, formula, woken, self.now)?;
        self.diagrams.work += problem.size();
        Ok(problem)
    }

    /// `None` if it paused. A slice does at least as much new work as it takes to find its place again.
    fn slice(&mut self, heap: &mut Heap, goal: &[Cell], job: Job) -> Result<Option<bool>, Raise> {
        self.diagrams.fuel = FUEL.max(std::mem::take(&mut self.diagrams.work) / 8);
        // A table that grows has its old room and twice that.
        heap.afford(self.diagrams.bytes())?;
        let outcome = job(heap, goal, self);
        heap.note_work(8 * self.diagrams.work);
        match outcome {
            Ok(holds) => Ok(Some(holds)),
            Err(Stop::Paused) => Ok(None),
            Err(Stop::Raised(raise)) => Err(raise),
        }
    }
}

fn in_slices(machine: &mut Machine, goal: &[Cell], job: Job) -> Result<Solutions, Raise> {
    let mut work = Work { diagrams: Diagrams::new(), now: machine.inferences() as Rank };
    if let Some(holds) = work.slice(&mut machine.heap, goal, job)? {
        return Ok(holds.into());
    }
    let (charge, mut charged) = (machine.heap.charge(0), 0);
    Ok(Solutions::from_fn(move |machine, goal| {
        let outcome = work.slice(&mut machine.heap, goal, job)?;
        charge.release(charged);
        charged = work.diagrams.bytes();
        charge.add(charged);
        Ok(outcome.map_or(Attempt::More(false), Attempt::Last))
    }))
}

fn sat(heap: &mut Heap, goal: &[Cell], work: &mut Work) -> Result<bool, Stop> {
    let problem = work.problem(heap, goal[0], None)?;
    post(heap, &problem, Some(goal[0]), &mut work.diagrams)
}

/// A group, one of whose variables has been bound.
fn wake(heap: &mut Heap, goal: &[Cell], work: &mut Work) -> Result<bool, Stop> {
    let problem = work.problem(heap, Cell::small(1), goal.try_into().ok())?;
    post(heap, &problem, None, &mut work.diagrams)
}

/// Replaces the problem's groups by one, and makes the bindings that follow from it. Those wake it in turn.
fn post(
    heap: &mut Heap,
    problem: &Problem,
    formula: Option<Cell>,
    diagrams: &mut Diagrams,
) -> Result<bool, Stop> {
    let functions = problem.functions(diagrams)?;
    let all = diagrams.and(functions.store, functions.formula)?;
    if !is_satisfiable(problem, diagrams, all)? {
        return Ok(false);
    }
    let (symbols, ranks): (Vec<Cell>, _) = problem.order.iter().copied().unzip();
    let diagram = diagrams.extract(all);
    let bindings = consequences(&symbols, &diagram, diagrams, all)?;
    // A quantified variable may be given a value later, after which the formula would not say what it did.
    let formula = match formula {
        Some(_) if problem.has_quantifier() => {
            let plain = diagrams.extract(functions.formula);
            heap.afford(plain.nodes.len().saturating_mul(512))?;
            Some(heap.import(&group::formula_of(&plain), &mut symbols.clone()))
        }
        other => other,
    };
    let formula = formula.map(|formula| heap.compound(atom!("sat"), &[formula]));
    let formulas = problem.groups.iter().map(|(group, _)| group.formulas).chain(formula);
    let formulas = formulas.reduce(|earlier, later| heap.compound(Atom::COMMA, &[earlier, later]));
    for done in &problem.waits {
        heap.unify(*done, Atom::TRUE.into());
    }
    Group { symbols, ranks, diagram, formulas: formulas.unwrap_or(Cell::small(1)) }.suspend(heap);
    Ok(bindings.into_iter().all(|(variable, value)| heap.unify(variable, value)))
}

fn is_satisfiable(problem: &Problem, diagrams: &mut Diagrams, function: Id) -> Result<bool, Paused> {
    if problem.order.iter().all(|(symbol, _)| symbol.is_var()) {
        return Ok(function != FALSE);
    }
    Ok(diagrams.exists(&problem.levels_where(|symbol, _| symbol.is_var()), function)? == TRUE)
}

/// The variables that have one value in all solutions, or else those that equal another symbol in all.
fn consequences(
    symbols: &[Cell],
    diagram: &Diagram,
    diagrams: &mut Diagrams,
    function: Id,
) -> Result<Vec<(Cell, Cell)>, Paused> {
    let forced = symbols.iter().zip(diagram.forced(symbols.len()));
    let mut bindings: Vec<_> =
        forced.filter_map(|(symbol, value)| Some((*symbol, Cell::small(value?.into())))).collect();
    if !bindings.is_empty() {
        return Ok(bindings);
    }
    let mut alike: FxHashMap<u64, Level> = FxHashMap::default();
    for (level, signature) in (0..).zip(diagram.signatures(symbols.len())) {
        let first = *alike.entry(signature).or_insert(level);
        if first != level {
            let [left, right] = [first, level].map(|level| diagrams.variable(level));
            let differ = diagrams.xor(left, right)?;
            if diagrams.and(function, differ)? == FALSE {
                bindings.push((symbols[level as usize], symbols[first as usize]));
            }
        }
    }
    Ok(bindings)
}

fn taut(heap: &mut Heap, goal: &[Cell], work: &mut Work) -> Result<bool, Stop> {
    let (problem, diagrams) = (work.problem(heap, goal[0], None)?, &mut work.diagrams);
    let Functions { formula, store } = problem.functions(diagrams)?;
    let both = diagrams.and(store, formula)?;
    if is_satisfiable(&problem, diagrams, both)? {
        Ok(both == store && heap.unify(goal[1], Cell::small(1)))
    } else {
        Ok(heap.unify(goal[1], Cell::small(0)))
    }
}

/// The values that the formula's own variables can have, whatever those of the atoms are.
fn solutions(heap: &Heap, problem: &Problem, diagrams: &mut Diagrams) -> Result<Diagram, Stop> {
    let Functions { formula, store } = problem.functions(diagrams)?;
    let both = diagrams.and(store, formula)?;
    let own = diagrams.exists(&problem.levels_where(|symbol, is_own| symbol.is_var() && !is_own), both)?;
    let always = diagrams.for_all(&problem.levels_where(|symbol, _| !symbol.is_var()), own)?;
    let diagram = diagrams.extract(always);
    heap.afford(diagram.nodes.len().saturating_mul(size_of::<IBig>() + problem.order.len() / 16))?;
    Ok(diagram)
}

fn sat_count(heap: &mut Heap, goal: &[Cell], work: &mut Work) -> Result<bool, Stop> {
    let problem = work.problem(heap, goal[0], None)?;
    let count = solutions(heap, &problem, &mut work.diagrams)?.count(problem.order.len());
    let others = problem.levels_where(|symbol, is_own| !(symbol.is_var() && is_own));
    let count = heap.number((count >> others.len()).into());
    Ok(heap.unify(goal[1], count))
}

/// A formula that is true, and has these variables.
fn mentioning(heap: &mut Heap, variables: Cell) -> Cell {
    let items = heap.cons(Cell::small(1), variables);
    heap.compound(atom!("+"), &[items])
}

/// `(+Weights, +Bits, -Maximum)`. It fails unless the lists are equally long.
fn maximum(heap: &mut Heap, goal: &[Cell], work: &mut Work) -> Result<bool, Stop> {
    let (given, bits) = (heap.expect_list(goal[0])?, heap.expect_list(goal[1])?);
    let formula = mentioning(heap, goal[1]);
    let problem = work.problem(heap, formula, None)?;
    let (mut weights, mut fixed) = (vec![IBig::ZERO; problem.order.len()], IBig::ZERO);
    for (weight, bit) in given.iter().zip(&bits) {
        let value = heap.as_number(*weight).and_then(|number| number.to_big());
        let value = value.ok_or_else(|| heap.type_error("integer", *weight))?;
        match problem.level(*bit) {
            Some(level) => weights[level as usize] += value,
            None if *bit == Cell::small(1) => fixed += value,
            None => {}
        }
    }
    let diagram = solutions(heap, &problem, &mut work.diagrams)?;
    let widest = weights.iter().map(|weight| size_of_val(weight.as_sign_words().1)).max().unwrap_or(0);
    heap.afford(diagram.nodes.len().saturating_mul(widest))?;
    let Some(best) = diagram.maximum(&weights).filter(|_| given.len() == bits.len()) else {
        return Ok(false);
    };
    let best = heap.number((best + fixed).into());
    Ok(heap.unify(goal[2], best))
}

/// `(+Bits, -Variables)`: the variables among them, as they were first constrained.
fn order(machine: &mut Machine, goal: &[Cell]) -> Outcome {
    let heap = &mut machine.heap;
    let mut bits = heap.expect_list(goal[0])?;
    if let Some(other) = bits.iter().find(|bit| !bit.is_var() && !matches!(bit.as_small(), Some(0 | 1))) {
        return Err(heap.domain_error("clpb_variable", *other));
    }
    let formula = mentioning(heap, goal[0]);
    let problem = Problem::new(heap, formula, None, 0)?;
    heap.note_work(8 * problem.size());
    bits.retain(|bit| bit.is_var());
    bits.shared_sort_by_key(|bit| problem.level(*bit));
    let ordered = heap.list(&bits);
    Ok(heap.unify(goal[1], ordered))
}
