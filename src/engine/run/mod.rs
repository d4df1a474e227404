//! One run of a program: its startup goals, its forward rules, then its questions.

mod conclusions;
mod dialogue;
mod proofs;

use std::collections::VecDeque;
use std::rc::Rc;

use kernel::budget::{Budget, Spent};
use kernel::program::{Clause, ClauseKind, PredicateKey, Theory};
use kernel::syntax::{Diagnostic, Parsed, Severity, Span, Variable};
use kernel::term::{Atom, Term};
use kernel::{Notation, atom};
use rustc_hash::FxHashMap;

use super::control::may_wake;
use super::database::is_worth_keeping;
use super::forward::Forward;
use super::machine::effects::Hold;
use super::machine::optimising::Optimising;
use super::proving::saved::SavedLog;
use super::{
    Exporter, Host, Keep, Leases, Limit, Machine, RunError, Sighting, Solution, Statistics, Status, Step,
    Tally, trace,
};
use crate::engine::Limits;

use conclusions::Concluded;
use dialogue::Outset;
use proofs::Derivation;

enum Phase {
    Startup(usize),
    Forward,
    Question(usize),
    /// Reporting the derived facts, from this one on.
    Derived(usize),
    Over(Result<Step, RunError>),
}

/// A run starts from the program as loaded. What its questions change stays for those after them.
pub struct Run {
    machine: Box<Machine>,
    /// Those of the latest `ask`.
    questions: Vec<Parsed>,
    was_asked: bool,
    /// For each question.
    tallies: Vec<Tally>,
    /// The clause of each question that the program itself asks.
    asked_by: Vec<Option<Rc<Clause>>>,
    keep: Keep,
    phase: Phase,
    /// Whether the machine has started the goal of this phase.
    started: bool,
    /// How things stood once the startup goals and the forward rules had run.
    outset: Option<Outset>,
    effects_when_asked: u64,
    awaits_input: bool,
    /// The clauses of dynamic predicates that loading has not reached yet, by falling number.
    unloaded: Vec<(PredicateKey, Rc<Clause>)>,
    forward: Option<Forward>,
    host_uses_before_forward: u64,
    /// If what the forward rules have concluded can serve later runs.
    concluded: Option<Concluded>,
    /// The rule language gives each answer once.
    seen: FxHashMap<Term, Leases>,
    seen_bytes: usize,
    /// Whether the atoms of an answer last only as long as its `leases`, and are not kept for good.
    pub leases_atoms: bool,
    /// Whether an answer is given as often as it is found, in the rule language too.
    pub gives_repeats: bool,
    answers: u64,
    derivations: VecDeque<Derivation>,
    forgotten: usize,
    script_failed: bool,
}

impl Run {
    pub fn new(theory: Rc<Theory>, keep: Keep, limits: Limits, host: Box<dyn Host>) -> Run {
        let mut machine = Box::new(Machine::new(theory.clone(), limits, host, keep == Keep::Proofs));
        let mut unloaded = Vec::new();
        let first_unseen = theory.startup.first().map_or(u32::MAX, |goal| first_unseen_by(&theory, goal));
        for predicate in theory.predicates().iter().filter(|predicate| predicate.dynamic) {
            let relation = machine.relation(predicate.key);
            if is_worth_keeping(predicate)
                && predicate.clauses.last().is_some_and(|it| it.number < first_unseen)
            {
                machine.take_spare(relation, predicate);
            } else {
                unloaded.extend(predicate.clauses.iter().map(|clause| (predicate.key, clause.clone())));
            }
        }
        unloaded.sort_by_key(|(_, clause)| std::cmp::Reverse(clause.number));
        Run {
            machine,
            questions: Vec::new(),
            was_asked: false,
            tallies: Vec::new(),
            asked_by: Vec::new(),
            keep,
            phase: Phase::Startup(0),
            started: false,
            outset: None,
            effects_when_asked: 0,
            awaits_input: false,
            unloaded,
            forward: None,
            host_uses_before_forward: 0,
            concluded: None,
            seen: FxHashMap::default(),
            seen_bytes: 0,
            leases_atoms: false,
            gives_repeats: false,
            answers: 0,
            derivations: VecDeque::new(),
            forgotten: 0,
            script_failed: false,
        }
    }

    /// Leaves the questions under way, and asks these. With none it asks the program's queries, or else
    /// reports its derived facts.
    pub fn ask(&mut self, goals: &[Parsed]) {
        let theory = self.machine.theory.clone();
        self.questions = if goals.is_empty() { theory.queries.clone() } else { goals.to_vec() };
        self.tallies = vec![Tally::default(); self.questions.len()];
        self.asked_by = asking_clauses(&theory, &self.questions);
        // One question may store what another calls, so only the first can be shown not to wait.
        let is_later = std::mem::replace(&mut self.was_asked, true);
        if !self.machine.wakes && (is_later || may_wake::may_wake(&theory, &self.questions)) {
            self.machine.begin_waking();
        }
        if is_later && self.takes_questions() {
            self.leave_question();
        }
        self.machine.forget_optimisations();
    }

    /// Adds a piece to standard input, or with `None` ends it.
    pub fn give_input(&mut self, piece: Option<&str>) {
        let limit = self.machine.memory_limit();
        self.machine.builtins.answer_prompt();
        let input = self.machine.builtins.standard_input();
        input.add(piece);
        self.awaits_input = input.is_awaited();
        // No goal runs while a read waits, so nothing else would see input that never ends.
        if self.awaits_input && input.bytes() > limit {
            self.end(Err(RunError::Limit(Limit::Memory)));
        }
    }

    pub fn prompt(&self) -> &str {
        self.machine.builtins.prompt()
    }

    pub fn written_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.machine.builtins.written_files()
    }

    /// What a traced search has paused to say, and what it is to be told.
    pub fn trace(&mut self) -> &mut trace::State {
        &mut self.machine.trace
    }

    pub fn optimising(&mut self) -> &mut Optimising {
        &mut self.machine.optimising
    }

    /// As a call of `trace/0` would.
    pub fn start_tracing(&mut self) {
        self.machine.start_tracing();
    }

    pub fn is_tracing(&self) -> bool {
        self.machine.trace.tracer.shows_all()
    }

    /// Whether `main` failed or raised an error; or any startup goal did, in a run that asks nothing else.
    pub fn script_failed(&self) -> bool {
        self.script_failed
    }

    /// Whether a contradiction holds, so that the answers are the derived facts, whatever was asked.
    pub fn is_contradicted(&self) -> bool {
        self.forward.as_ref().is_some_and(|forward| forward.contradicted)
    }

    /// Works until the next answer, or for about `fuel` inferences.
    pub fn advance(&mut self, fuel: u32, hold: Hold) -> Result<Step, RunError> {
        (self.machine.effects.hold, self.machine.effects.is_held) = (hold, false);
        if self.awaits_input {
            return Ok(Step::AwaitsInput);
        }
        self.machine.optimising.underway = None;
        // Those kept since this run last worked are another's.
        Atom::take_kept_bytes();
        let mut step = self.work(fuel);
        self.machine.charge_for_kept_atoms();
        match &step {
            Ok(Step::Paused) if self.machine.builtins.standard_input().is_awaited() => {
                (self.awaits_input, step) = (true, Ok(Step::AwaitsInput));
            }
            Ok(Step::Answer(answer)) => {
                self.answers += 1;
                if let Some(question) = answer.question {
                    self.tallies[question].answers += 1;
                }
            }
            _ => {}
        }
        step
    }

    /// What the goal was doing, if a limit has ended it.
    pub fn sighting(&self) -> Option<&Sighting> {
        self.machine.sighting.as_ref()
    }

    /// The latest facts of forward rules that have not come to their end.
    pub fn underway_facts(&self, count: usize) -> Vec<Term> {
        let facts = &self.machine.facts;
        let end = if self.outset.is_none() { facts.derived_count() } else { 0 };
        (end.saturating_sub(count)..end).filter_map(|number| facts.derived(number)).collect()
    }

    /// To all its questions.
    pub fn answers(&self) -> u64 {
        self.answers
    }

    /// For each question of the latest `ask`. After a contradiction none is asked.
    pub fn tallies(&self) -> &[Tally] {
        if self.is_contradicted() { &[] } else { &self.tallies }
    }

    fn stop_waiting(&mut self) {
        self.awaits_input = false;
        self.machine.builtins.stop_waiting();
    }

    fn work(&mut self, mut fuel: u32) -> Result<Step, RunError> {
        while fuel > 0 {
            let outcome = match &self.phase {
                Phase::Startup(index) => self.run_startup_goal(*index, &mut fuel),
                Phase::Forward => self.run_forward_rules(&mut fuel),
                Phase::Question(index) => self.answer_question(*index, &mut fuel),
                Phase::Derived(index) => Ok(self.report_derived(*index)),
                Phase::Over(outcome) => return outcome.clone(),
            };
            match self.machine.heap.check_room().map_err(RunError::Limit).and(outcome).transpose() {
                None => fuel = fuel.saturating_sub(1),
                Some(Ok(progress @ (Step::Answer(_) | Step::Paused))) => return Ok(progress),
                Some(ending) => {
                    self.end(ending.clone());
                    return ending;
                }
            }
        }
        Ok(Step::Paused)
    }

    fn enter(&mut self, phase: Phase) {
        self.machine.optimising.is_deriving = matches!(phase, Phase::Forward);
        (self.phase, self.started) = (phase, false);
    }

    fn end(&mut self, ending: Result<Step, RunError>) {
        if matches!(ending, Err(RunError::Limit(Limit::Memory))) {
            self.recover_memory();
        }
        self.stop_waiting();
        self.enter(Phase::Over(ending));
    }

    fn asks_nothing(&self) -> bool {
        self.questions.is_empty()
    }

    fn begin_questions(&mut self) {
        let reports_derived = self.forward.is_some() && (self.is_contradicted() || self.asks_nothing());
        self.enter(if reports_derived { Phase::Derived(0) } else { Phase::Question(0) });
    }

    fn start(&mut self, goal: &Term, variables: &[Variable], clause: Option<&Rc<Clause>>) {
        let prepared = self.machine.prepare(goal, variables, clause);
        self.machine.start(prepared);
        self.started = true;
    }

    /// A directive sees the dynamic clauses above it, and may assert before those below it.
    fn load_clauses_before(&mut self, number: u32) {
        while let Some((key, clause)) = self.unloaded.pop_if(|(_, clause)| clause.number < number) {
            let relation = self.machine.relation(key);
            self.machine.add_source_clause(relation, &clause);
        }
    }

    fn run_startup_goal(&mut self, index: usize, fuel: &mut u32) -> Result<Option<Step>, RunError> {
        let theory = self.machine.theory.clone();
        let Some(directive) = theory.startup.get(index) else {
            self.load_clauses_before(u32::MAX);
            self.enter(Phase::Forward);
            return Ok(None);
        };
        if !self.started {
            if !self.machine.begin_change() {
                return Ok(Some(Step::Paused));
            }
            self.load_clauses_before(first_unseen_by(&theory, directive));
            self.start(&directive.body, &directive.variables, Some(directive));
        }
        let fault = match self.machine.solve(fuel) {
            Ok(Status::Solved) => None,
            Ok(Status::Paused) => return Ok(Some(Step::Paused)),
            Ok(Status::Halted(status)) => {
                // `:- halt.` only ends a script. Any other `halt` is the program's own word on how it went.
                self.script_failed &= directive.body == Term::atom("halt");
                return Ok(Some(Step::Halted(status)));
            }
            Ok(Status::Exhausted) => {
                let message = format!("the directive {} failed", theory.show(&directive.body));
                Some(Diagnostic::error(message, directive.span))
            }
            Err(RunError::Uncaught(_, error)) => Some(*error),
            Err(limit) => return Err(limit),
        };
        if let Some(fault) = fault {
            let is_main = theory.has_main && index + 1 == theory.startup.len();
            let fails_script = is_main || self.asks_nothing();
            self.script_failed |= fails_script;
            let severity = if fails_script { Severity::Error } else { Severity::Warning };
            self.machine.host.warn(Diagnostic { severity, ..fault });
        }
        self.machine.note_effect();
        self.enter(Phase::Startup(index + 1));
        Ok(None)
    }

    fn run_forward_rules(&mut self, fuel: &mut u32) -> Result<Option<Step>, RunError> {
        if self.forward.is_none() && !self.machine.theory.strata.is_empty() {
            self.forward = Some(self.begin_forward());
        }
        if let Some(forward) = self.forward.as_mut().filter(|_| self.concluded.is_none()) {
            if !forward.advance(&mut self.machine, fuel)? {
                return Ok(Some(Step::Paused));
            }
            if let Some(status) = forward.halted {
                return Ok(Some(Step::Halted(status)));
            }
            self.note_forward_finished();
        }
        self.outset = Some(Outset::of(&self.machine));
        self.begin_questions();
        Ok(None)
    }

    fn report_derived(&mut self, index: usize) -> Option<Step> {
        let forward = self.forward.as_ref()?;
        let Some(fact) = self.machine.facts.derived(index) else {
            return Some(if forward.contradicted { Step::Contradiction } else { Step::Finished });
        };
        self.enter(Phase::Derived(index + 1));
        if self.keep == Keep::Proofs {
            self.derivations.push_back(Derivation::Derived(fact.clone(), self.machine.facts.lemma_id(index)));
        }
        Some(Step::Answer(Solution {
            question: None,
            instance: fact,
            values: Vec::new(),
            cyclic_values: None,
            residue: Vec::new(),
            leases: Leases::default(),
        }))
    }

    fn answer_question(&mut self, index: usize, fuel: &mut u32) -> Result<Option<Step>, RunError> {
        if !self.started {
            let Some(question) = self.questions.get(index).cloned() else {
                return Ok(Some(Step::Finished));
            };
            let goal = restating_attributes(&self.machine.theory, &question);
            self.start(&goal, &question.variables, self.asked_by[index].clone().as_ref());
        }
        Ok(match self.machine.solve(fuel)? {
            Status::Solved => {
                let answer = self.budget().spend(|| self.take_answer(index));
                answer.map_err(out_of_memory)?.map(Step::Answer)
            }
            Status::Paused => Some(Step::Paused),
            Status::Halted(status) => Some(Step::Halted(status)),
            Status::Exhausted => {
                self.tallies[index].is_all = true;
                self.enter(Phase::Question(index + 1));
                None
            }
        })
    }

    /// For what is built outside the machine.
    fn budget(&self) -> Budget {
        Budget::new(self.machine.memory_limit())
    }

    /// `None` for a repeat that is not to be given.
    fn take_answer(&mut self, question: usize) -> Option<Solution> {
        let machine = &mut *self.machine;
        let mut answer = Solution {
            question: Some(question),
            instance: Term::TRUE,
            values: Vec::new(),
            cyclic_values: None,
            residue: Vec::new(),
            leases: Leases::default(),
        };
        let once_each = machine.theory.notation == Notation::Rules && !self.gives_repeats;
        if self.keep == Keep::Count && !once_each {
            return Some(answer);
        }
        let mut exporter = if self.leases_atoms { Exporter::leasing() } else { Exporter::default() };
        answer.values =
            machine.goal_variables.iter().map(|variable| exporter.export(&machine.heap, *variable)).collect();
        answer.instance =
            self.questions[question].term.substitute(|variable| answer.values[variable as usize].clone());
        let variables = machine.heap.list(&machine.goal_variables);
        answer.residue = machine.conditions(variables, &mut exporter);
        answer.cyclic_values =
            exporter.cyclic.then(|| exporter.export_with_references(&machine.heap, &machine.goal_variables));
        answer.leases = exporter.leases.unwrap_or_default();
        if once_each {
            let whole = Term::list_with_tail(answer.residue.iter().cloned(), answer.instance.clone());
            if self.seen.insert(whole, answer.leases.clone()).is_some() {
                return None;
            }
            let bytes = answer.instance.estimated_bytes(machine.heap.top() + 1);
            self.seen_bytes += bytes;
            machine.meter.held_bytes += bytes;
        }
        if self.keep == Keep::Proofs {
            let copy = SavedLog::new(machine);
            machine.meter.held_bytes += copy.bytes();
            self.derivations.push_back(Derivation::Logged { question, copy });
        }
        Some(answer)
    }

    pub fn statistics(&self) -> Statistics {
        let (choices, failures) = self.machine.fd.search_counts();
        Statistics { answers: self.answers, inferences: self.machine.inferences(), choices, failures }
    }
}

/// The number of the first clause that is not yet loaded when this startup goal runs.
fn first_unseen_by(theory: &Theory, directive: &Clause) -> u32 {
    let written = theory.clauses.get(directive.number as usize - 1).and_then(|clause| clause.body.parts());
    let after_loading = match written {
        Some(("initialization", [_, when])) => *when != Term::atom("now"),
        other => matches!(other, Some(("initialization", _))),
    };
    if after_loading { u32::MAX } else { directive.number }
}

/// The question, with a last goal that calls `attribute_goals//1` if the program has that.
fn restating_attributes(theory: &Theory, question: &Parsed) -> Term {
    let is_hook = |key: PredicateKey| (key.name, key.arity) == (atom!("attribute_goals"), 3);
    if theory.notation != Notation::Prolog || !theory.predicates().iter().any(|it| is_hook(it.key)) {
        return question.term.clone();
    }
    let variables = Term::list((0..question.variables.len() as u32).map(Term::Var));
    let last = Term::compound("$restate_attributes", [variables]);
    Term::compound(Atom::COMMA, [question.term.clone(), last])
}

fn out_of_memory(_: Spent) -> RunError {
    RunError::Limit(Limit::Memory)
}

/// For each question, the query of the program that it was read from.
fn asking_clauses(theory: &Theory, questions: &[Parsed]) -> Vec<Option<Rc<Clause>>> {
    let survey = theory.survey();
    let queries = survey.clauses.iter().filter(|clause| clause.kind == ClauseKind::Query);
    let mut queries = queries.filter_map(|clause| Some((clause.span?, clause))).peekable();
    let holds = |outer: Span, inner: Span| {
        outer.file == inner.file && (outer.start..outer.end).contains(&inner.start)
    };
    let asking =
        |question: &Parsed| Some(queries.next_if(|(span, _)| holds(*span, question.span))?.1.clone());
    questions.iter().map(asking).collect()
}
