//! The checker's own interpreter. It runs a question again in plain Prolog order: a list of tasks, a stack
//! of choices and a trail. It shares no code with the engine, does not recurse on data, and can pause.
//!
//! Whatever it cannot do exactly as a run would is `Unsettled`, which is never taken for "no answer".

mod calls;
mod clauses;
mod code;
mod collections;
mod constraints;
mod controls;
mod counting;
mod difs;
mod domains;
mod expressions;
mod following;
mod forward;
mod free_order;
mod heap;
mod hints;
mod loading;
mod machine;
mod met;
mod natives;
mod resolve;
mod rows;
mod summaries;
mod tables;
mod tasks;

use std::mem::take;

use super::builtins::Doubt;
use super::case::Case;
use super::goals::distinct_conjuncts;
use crate::program::ClauseKind;
use crate::proof::{Justification, numbered};
use crate::syntax::{Parsed, Variable};
use crate::term::Term;
use crate::{Notation, atom};
use code::{Changes, Code, Origin};
use forward::Closure;
pub use free_order::{Fork, nearest_order};
use heap::{Cycles, Value};
pub use hints::Hints;
use hints::Lead;
pub(crate) use loading::LoadingInterpreter;
use machine::Machine;
pub use met::Best;
use met::Met;
pub use natives::negation;
use tasks::{Place, Task};

/// Why a run tells nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsettled {
    Budget,
    Memory,
    /// A run would raise an error or throw.
    Error,
    Dynamic,
    NotRepeatable,
    /// Only the host knows what its function gives.
    Function,
    /// Constraints are left over where values are needed.
    Pending,
    /// It depends on how much the engine's propagation knows.
    Propagation,
    CyclicTerm,
    VariableOrder,
    FreeOrder,
    /// A table depends on itself through a commit, a negation or a collection.
    TableCycle,
    ModeTabled,
    Contradiction,
    Unsupported,
    /// The proof does not say that it stopped early, and there are answers after its last claim.
    MoreAnswers,
    /// The forward rules have to run first. `Rerun` deals with this itself.
    Underived,
}

impl Unsettled {
    pub fn term(self) -> Term {
        Term::atom(match self {
            Unsettled::Budget => "budget",
            Unsettled::Memory => "memory",
            Unsettled::Error => "error",
            Unsettled::Dynamic => "dynamic",
            Unsettled::NotRepeatable => "not_repeatable",
            Unsettled::Function => "function",
            Unsettled::Pending => "pending",
            Unsettled::Propagation => "propagation",
            Unsettled::CyclicTerm => "cyclic_term",
            Unsettled::VariableOrder => "variable_order",
            Unsettled::FreeOrder => "free_order",
            Unsettled::TableCycle => "table_cycle",
            Unsettled::ModeTabled => "mode_tabled",
            Unsettled::Contradiction => "contradiction",
            Unsettled::Unsupported | Unsettled::Underived => "unsupported",
            Unsettled::MoreAnswers => "more_answers",
        })
    }
}

impl From<Doubt> for Unsettled {
    fn from(doubt: Doubt) -> Unsettled {
        if doubt == Doubt::Argument { Unsettled::Error } else { Unsettled::Unsupported }
    }
}

pub type Outcome<T = bool> = Result<T, Unsettled>;

pub enum Event {
    Paused,
    Answer(Answer),
    Exhausted,
}

pub struct Answer {
    /// The question with its values, renumbered.
    pub term: Term,
    /// No constraint is left on it.
    pub is_definite: bool,
    /// The free choices that led to it.
    pub forks: Vec<Fork>,
    /// For each labeling on the way that gave its best solution.
    pub optima: Vec<Best>,
}

#[derive(Clone)]
pub enum Request {
    /// Every answer of a goal. Where the order is free, `as_shown` puts those of the proof first.
    Search { goal: Term, variables: Vec<Variable>, as_shown: bool },
    /// Those answers of a goal that are reached by the clauses and branches that a claim's proof takes.
    Follow { goal: Term, variables: Vec<Variable>, claim: Term },
    /// The derived facts.
    Derive,
}

impl Request {
    /// The answers of a question or, without one, the derived facts.
    pub fn answers_of(question: Option<&Parsed>, as_shown: bool) -> Request {
        question.map_or(Request::Derive, |it| Request::Search {
            goal: it.term.clone(),
            variables: it.variables.clone(),
            as_shown,
        })
    }
}

pub struct Rerun {
    machine: Machine,
    closure: Closure,
    /// Why the derived facts cannot be had.
    underived: Option<Unsettled>,
    /// The program might meet a contradiction, and the proof does not say that it did.
    rules_out_contradiction: bool,
    /// Without a goal, what was derived before a contradiction may be claimed.
    has_goal: bool,
    request: Request,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Deriving,
    Starting,
    Running,
    /// With how many facts have been given.
    Listing(usize),
}

impl Rerun {
    /// Takes from the case what it knows of the steps. Watches for the goals of the `watched` ones.
    pub fn new(case: &mut Case, watched: &[usize], budget: u64) -> Rerun {
        let (theory, document) = (case.theory.clone(), case.document.clone());
        let rules_out_contradiction = case.rules_out_contradiction();
        let cycles = match theory.flags.iter().rfind(|(flag, _)| *flag == atom!("occurs_check")) {
            _ if theory.notation == Notation::Rules => Cycles::Fail,
            _ if !theory.startup.is_empty() || case.may_call(&["set_prolog_flag"]) => Cycles::Unsettled,
            Some((_, value)) if *value == Term::TRUE => Cycles::Fail,
            Some((_, value)) if *value == atom!("false").into() => Cycles::Allowed,
            Some(_) => Cycles::Unsettled,
            None => Cycles::Allowed,
        };
        let met = Met::new(
            &theory,
            watched.iter().map(|step| (*step, &document.proof.steps[*step].goal)),
            budget / 4,
        );
        let changes = Changes {
            clauses: case.mentions(&["assert", "asserta", "assertz"]) || case.may_call_made_name_beforehand(),
            operators: case.may_call(&["op", "char_conversion", "set_prolog_flag"]),
            flags: case.may_call(&["set_prolog_flag"]) && case.may_call(&["iso"]),
        };
        let code = Code::new(theory, changes);
        let hints =
            Hints::new(document, take(&mut case.kinds), take(&mut case.step_of), take(&mut case.graph));
        let machine = Machine::new(code, cycles, hints, met);
        Rerun {
            machine,
            closure: Closure::default(),
            underived: None,
            rules_out_contradiction,
            has_goal: !case.goals.is_empty(),
            request: Request::Derive,
            stage: Stage::Starting,
        }
    }

    pub fn work(&self) -> u64 {
        self.machine.heap.work
    }

    pub fn hints(&self) -> &Hints {
        &self.machine.hints
    }

    /// Whether a run has passed the goal of a watched step, with the values that the step shows.
    pub fn has_met(&self, step: usize) -> bool {
        self.machine.met.steps.contains(&step)
    }

    /// The same, but for unknowns that the step shows fixed or joined.
    pub fn has_met_loosely(&self, step: usize) -> bool {
        self.machine.met.loosely.contains(&step)
    }

    /// Says whether the dynamic predicates are known to be as they were loaded.
    pub fn read_dynamic(&mut self, is_as_loaded: bool) {
        self.machine.reads_dynamic = is_as_loaded;
    }

    /// Why the engine may rightly have come to other answers than the current run has so far.
    pub fn latitude(&self) -> Option<Unsettled> {
        let latitude = self.machine.latitude;
        let propagation = latitude.propagation.then_some(Unsettled::Propagation);
        latitude.order.then_some(Unsettled::FreeOrder).or(propagation)
    }

    /// The answers so far are one of several results that the program allows.
    pub fn has_chosen_order(&self) -> bool {
        self.machine.latitude.order
    }

    /// The value of a solution that beats all that the proof shows of a labeling, where any order of the current
    /// run would take the best.
    pub fn take_outdone(&mut self) -> Option<i64> {
        self.machine.outdone.take()
    }

    pub fn has_used_only_logic(&self) -> bool {
        !self.machine.latitude.beyond_logic
    }

    pub fn ask(&mut self, request: Request) {
        let can_wait = (matches!(request, Request::Follow { .. }) && !self.rules_out_contradiction)
            || self.machine.has_derived;
        (self.request, self.stage) = (request, if can_wait { Stage::Starting } else { Stage::Deriving });
    }

    /// Goes on to the next answer, or until the work done reaches `end`.
    pub fn advance(&mut self, end: u64) -> Outcome<Event> {
        loop {
            match self.stage {
                Stage::Deriving => {
                    self.underived.map_or(Ok(()), Err)?;
                    let is_complete = self.closure.advance(&mut self.machine, end);
                    if !is_complete.inspect_err(|reason| self.underived = Some(*reason))? {
                        return Ok(Event::Paused);
                    }
                    self.machine.reset();
                    (self.machine.has_derived, self.stage) = (true, Stage::Starting);
                }
                Stage::Starting => self.start()?,
                Stage::Running => match self.machine.run(end) {
                    Err(Unsettled::Underived) => self.stage = Stage::Deriving,
                    event => {
                        self.machine.wants_optima &= !matches!(event, Ok(Event::Answer(_)));
                        return event;
                    }
                },
                Stage::Listing(given) => {
                    let Some(term) = self.closure.facts.get(given).cloned() else {
                        return Ok(Event::Exhausted);
                    };
                    self.stage = Stage::Listing(given + 1);
                    self.machine.heap.work += 1;
                    return Ok(Event::Answer(Answer {
                        term,
                        is_definite: true,
                        forks: Vec::new(),
                        optima: Vec::new(),
                    }));
                }
            }
        }
    }

    /// Gives up the current run. Derived facts that it left half done cannot be had later.
    pub fn abandon(&mut self, reason: Unsettled) {
        if matches!(self.stage, Stage::Deriving) {
            self.underived.get_or_insert(reason);
        }
    }

    fn start(&mut self) -> Outcome<()> {
        let machine = &mut self.machine;
        machine.reset();
        machine.ranks.clear();
        let (goal, variables, lead) = match &self.request {
            Request::Follow { claim, .. }
                if self.closure.is_contradicted
                    && self.rules_out_contradiction
                    && (self.has_goal || !self.closure.precedes_contradiction(claim)) =>
            {
                return Err(Unsettled::Contradiction);
            }
            Request::Follow { goal, variables, claim } => {
                (goal, variables, Lead::Conjuncts(distinct_conjuncts(&machine.code.theory, claim).into()))
            }
            // Such a run prints what it has derived, and answers nothing.
            _ if self.closure.is_contradicted => return Err(Unsettled::Contradiction),
            Request::Search { goal, variables, .. } => (goal, variables, Lead::None),
            Request::Derive => {
                self.stage = Stage::Listing(0);
                return Ok(());
            }
        };
        self.stage = Stage::Running;
        machine.is_following = matches!(self.request, Request::Follow { .. });
        machine.wants_order = matches!(self.request, Request::Search { as_shown: true, .. });
        machine.wants_optima = matches!(self.request, Request::Search { .. });
        let base = machine.heap.allocate(variables.len() as u32);
        machine.heap.work += u64::from(goal.size().min(1 << 16) / 4);
        machine.push(Task::Answer(Value { term: goal.clone(), base }));
        let theory = machine.code.theory.clone();
        if let (Lead::Conjuncts(_), Some(&step)) = (&lead, machine.hints.step_of.get(goal))
            && let Justification::Clause(number) = machine.hints.step(step).justification
            && let Some(rule) =
                numbered(&theory, number).filter(|rule| rule.kind == ClauseKind::Contradiction)
        {
            machine.follow_firing(step, rule);
            return Ok(());
        }
        let origin = (!variables.is_empty()).then(|| Origin::new(variables, false));
        let body = machine.code.body(goal, origin);
        machine.push(Task::Run(Place::whole(body, base, 0, lead)));
        Ok(())
    }
}
