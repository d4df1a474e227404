//! Two ways to watch a search. `tracer` and `ports` print the goals of a run as it goes. The natives here are
//! those by which the interpreter in `library/trace.pl` talks to whoever drives the machine, which can steer it.
//!
//! Other runs pay nothing for either.

mod ports;
mod sketch;
pub(super) mod tracer;

use indexmap::IndexMap;
use kernel::term::{Rewrite, Term};
use rustc_hash::FxBuildHasher;

pub use sketch::{FIRST_OMITTED, is_whole};

use super::{Cell, Machine, Native, Outcome, Raise, Solutions};
use sketch::Sketcher;

/// The nodes of the question's variables that a report holds: enough for a grid of 100 by 100.
const WATCHED_NODES: usize = 25_000;

pub const NATIVES: &[Native] = &[
    Native::test("$trace_observe", 4, observe),
    Native::search("$trace_report", 2, report),
    Native::test("$trace_reply", 2, reply),
    Native::search("$trace_call", 1, call),
    Native::test("$trace_constrained", 2, constrained),
    Native::test("$trace_plain_copy", 2, plain_copy),
];

pub struct Report {
    /// How many reports the current branch of the search has made before this one.
    pub position: usize,
    /// How many entries the choice stack has.
    pub height: usize,
    pub what: Term,
    /// The values of the question's variables. Their variables have the numbers below `watched_variables`.
    pub watched: Term,
    pub watched_variables: u32,
    /// By the number of the variable.
    pub domains: Vec<(u32, Term)>,
}

#[derive(Default)]
pub struct State {
    /// A report that waits for its domains.
    draft: Option<Report>,
    /// What the interpreter paused to say.
    pub report: Option<Report>,
    /// What it reads when it goes on.
    pub reply: Option<Term>,
    /// What was reported, if the reply is made of its variables and subterms.
    pub subject: Option<Term>,
    pub(super) tracer: tracer::Tracer,
}

/// Sketches the watched terms, and the event within a budget. Gives their constrained variables.
fn observe(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let budget = usize::try_from(machine.heap.expect_integer(arguments[2])?).unwrap_or(0).min(WATCHED_NODES);
    let height = machine.choice_count();
    let (heap, mut sketcher) = (&mut machine.heap, Sketcher::default());
    let watched = sketcher.sketch(heap, arguments[0], WATCHED_NODES);
    let watched_variables = sketcher.exporter.variables.len() as u32;
    let what = sketcher.sketch(heap, arguments[1], budget);
    let variables = (0..).zip(sketcher.exporter.variables);
    let constrained = variables.filter(|(_, variable)| heap.solver_variable(*variable).is_some());
    let (domains, cells): (_, Vec<Cell>) =
        constrained.map(|(number, cell)| ((number, Term::NIL), cell)).unzip();
    machine.trace.draft = Some(Report { position: 0, height, what, watched, watched_variables, domains });
    let list = heap.list(&cells);
    Ok(heap.unify(arguments[3], list))
}

/// Completes the draft with its position and domains, and ends the slice.
fn report(machine: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    let position = usize::try_from(machine.heap.expect_integer(arguments[0])?).unwrap_or(0);
    let Some(mut report) = machine.trace.draft.take() else { return Ok(Solutions::None) };
    for ((_, domain), value) in report.domains.iter_mut().zip(machine.heap.export(arguments[1]).items()) {
        *domain = value.clone();
    }
    machine.trace.report = Some(Report { position, ..report });
    Ok(Solutions::Pause)
}

/// The parts of the subject stand for the originals and not for copies, which `setarg` could tell apart.
fn reply(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let (heap, state) = (&mut machine.heap, &mut machine.trace);
    let (subject, reply) = (state.subject.take(), state.reply.take().unwrap_or(Term::NIL));
    let mut originals: IndexMap<Part, Cell, FxBuildHasher> = IndexMap::default();
    let mut pending: Vec<_> = subject.iter().map(|subject| (subject, arguments[0])).collect();
    while let Some((term, cell)) = pending.pop() {
        let cell = heap.deref(cell);
        if Part::of(term).is_some_and(|part| originals.insert(part, cell).is_none()) {
            pending.extend(term.args().iter().zip(heap.arguments(cell).iter().copied()));
        }
    }
    let shared = |term: &Term| match (Part::of(term).and_then(|part| originals.get_index_of(&part)), term) {
        (Some(index), _) => Rewrite::Replace(Term::Var(index as u32)),
        (None, Term::Var(own)) => Rewrite::Replace(Term::Var(own + originals.len() as u32)),
        (None, _) => Rewrite::Descend,
    };
    let reply = if originals.is_empty() { reply } else { reply.rewrite(shared) };
    let reply = heap.import(&reply, &mut originals.into_values().collect());
    Ok(heap.unify(arguments[1], reply))
}

/// The identity of a subterm that has one.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Variable(u32),
    Compound(usize),
}

impl Part {
    fn of(term: &Term) -> Option<Part> {
        match term {
            Term::Var(number) => Some(Part::Variable(*number)),
            Term::Compound(node) => Some(Part::Compound(node.address())),
            _ => None,
        }
    }
}

/// Calls a goal as it reads from `user`, in the program's notation.
fn call(_: &mut Machine, arguments: &[Cell]) -> Result<Solutions, Raise> {
    Ok(Solutions::Call(arguments[0]))
}

/// The variables of a term that have a domain.
fn constrained(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let mut variables = machine.heap.variables(arguments[0]);
    variables.retain(|variable| machine.heap.solver_variable(*variable).is_some());
    let list = machine.heap.list(&variables);
    Ok(machine.heap.unify(arguments[1], list))
}

/// A copy whose variables have no constraints.
fn plain_copy(machine: &mut Machine, arguments: &[Cell]) -> Outcome {
    let copy = machine.heap.instantiate(&machine.heap.export(arguments[0]));
    Ok(machine.heap.unify(arguments[1], copy))
}
