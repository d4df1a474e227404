//! Forward rules, run to a fixpoint.
//!
//! The result is that of the plain method: in each round every rule, in order, finds all solutions of
//! its body depth first, then concludes them. Three things make it fast without changing it. A rule is
//! revisited only when a fact that it could use has appeared (`agenda`). It then looks only for
//! solutions that use a new fact, starting from that fact (`plan`). And since each solution notes the
//! choices that led to it, the conclusions can be put back in depth-first order (`firing`).
//!
//! Goals that only ground facts answer are joined here (`search`); the machine solves the others.

mod agenda;
mod facts;
mod firing;
mod plan;
mod rule;
mod search;
mod solution;
mod table;

use kernel::program::ClauseKind;
use kernel::term::Term;

use super::database::{NewClause, Origin};
use super::proving::lemma::LemmaId;
use super::{Cell, Limit, Machine, RunError};
use agenda::Agenda;
use facts::{Facts, Source};
use firing::Firing;
use rule::Rule;
use search::{Search, Stop};

/// How much work is done between looks at the limits.
const STRIDE: u32 = 4096;

pub struct Forward {
    /// Every conclusion in the order derived, with its derivation in a proving run.
    pub derived: Vec<(Term, Option<LemmaId>)>,
    /// A contradiction held: the last conclusion is `false`.
    pub contradicted: bool,
    /// A rule's body called `halt`.
    pub halted: Option<i32>,
    facts: Facts,
    agenda: Agenda,
    /// The rules of the current stratum that have had a turn.
    rules: Vec<Rule>,
    turn: usize,
    search: Search,
    searching: bool,
    /// What the rule whose turn it is has still to conclude, last first.
    conclusions: Vec<(Term, Firing)>,
}

impl Forward {
    pub fn new(machine: &mut Machine) -> Forward {
        Forward {
            derived: Vec::new(),
            contradicted: false,
            halted: None,
            facts: Facts::new(machine.theory.clone()),
            agenda: Agenda::default(),
            rules: Vec::new(),
            turn: 0,
            search: Search::default(),
            searching: false,
            conclusions: Vec::new(),
        }
    }

    /// Works until the fuel runs out, and tells whether the rules have finished.
    pub fn advance(&mut self, machine: &mut Machine, fuel: &mut u32) -> Result<bool, RunError> {
        while *fuel > 0 {
            let granted = STRIDE.min(*fuel);
            let (mut left, before) = (granted, machine.inferences());
            let finished = self.work(machine, &mut left)?;
            *fuel -= granted - left;
            let counted = u32::try_from(machine.inferences() - before).unwrap_or(u32::MAX);
            machine.spend((granted - left).saturating_sub(counted));
            if machine.limits.inferences.is_some_and(|limit| machine.inferences() > limit) {
                return Err(RunError::Limit(Limit::Inferences));
            }
            if machine.memory_bytes() + self.facts.bytes() + self.search.bytes() > machine.limits.memory_bytes
            {
                return Err(RunError::Limit(Limit::Memory));
            }
            if finished || left > 0 {
                return Ok(finished);
            }
        }
        Ok(false)
    }

    fn work(&mut self, machine: &mut Machine, fuel: &mut u32) -> Result<bool, RunError> {
        while *fuel > 0 {
            if self.contradicted || self.halted.is_some() {
                return Ok(true);
            } else if self.searching {
                match self.search.advance(&mut self.rules[self.turn], &mut self.facts, machine, fuel)? {
                    Stop::Paused => return Ok(false),
                    Stop::Halted(code) => self.halted = Some(code),
                    Stop::Finished => {
                        self.searching = false;
                        self.search.found.drain_last_first(&mut self.conclusions);
                    }
                }
            } else if let Some((fact, firing)) = self.conclusions.pop() {
                *fuel -= 1;
                self.conclude(machine, fact, firing);
            } else if self.begin_turn(machine)? {
                *fuel -= 1;
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Starts the search of the next rule that has something to do, if there is one.
    fn begin_turn(&mut self, machine: &Machine) -> Result<bool, RunError> {
        let Some(turn) = self.agenda.next_turn(&machine.theory.strata) else { return Ok(false) };
        if machine.limits.iterations.is_some_and(|limit| turn.round > limit) {
            return Err(RunError::Limit(Limit::Iterations));
        }
        if turn.round == 1 {
            self.rules.truncate(turn.place);
            let mut rule = Rule::new(turn.clause.clone(), &mut self.facts);
            if machine.trace.tracer.is_on() {
                rule.leave_to_machine();
            }
            self.agenda.watch(&rule, &mut self.facts);
            self.rules.push(rule);
        }
        (self.turn, self.searching) = (turn.place, true);
        self.search.begin(&mut self.rules[turn.place], turn.from_scratch, &mut self.facts);
        Ok(true)
    }

    fn conclude(&mut self, machine: &mut Machine, fact: Term, firing: Firing) {
        let lemma = firing.derivation.map(|derivation| machine.lemmas.add(derivation.into_lemma(&fact)));
        self.derived.push((fact.clone(), lemma));
        if machine.trace.tracer.shows_all() {
            machine.show_derived(&fact);
        }
        if self.rules[self.turn].clause.kind == ClauseKind::Contradiction {
            self.contradicted = true;
            return;
        }
        let id = self.facts.add(&fact, Source::Derived(lemma));
        self.agenda.wake(&fact, id);

        let (relation, top) = (machine.database.derived(self.facts[id].key), machine.heap.top());
        let head = machine.heap.instantiate(&fact);
        let clause =
            NewClause { head, body: Cell::TRUE, origin: lemma.map_or(Origin::Asserted, Origin::Derived) };
        machine.database.add(&mut machine.heap, relation, clause, true);
        machine.heap.discard_from(top);
    }
}
