//! Forward rules, run to a fixpoint by semi-naive evaluation.
//!
//! The result is that of the plain method: in each round every rule, in order, finds all solutions of
//! its body depth first, then concludes them. Three things make it fast without changing it. A rule is
//! revisited only when a fact that it could use has appeared (`agenda`). It then looks only for
//! solutions that use a new fact, starting from that fact (`order`). And since each solution notes the
//! choices that led to it, the conclusions can be put back in depth-first order (`found`).
//!
//! Facts are `rows` of interned `values`. Goals that only they answer are joined here (`search`), with the
//! commonest tests `inline`. The machine solves the others, and reads the same rows (`reading`).

mod agenda;
mod body;
mod columns;
mod derivation;
mod facts;
mod firing;
mod found;
mod inline;
mod order;
mod plan;
mod reading;
mod rows;
mod rule;
mod search;
mod slots;
mod solution;
mod table;
mod values;

use kernel::program::ClauseKind;

pub use facts::Facts;
pub use reading::RowCursor;

use super::{Limit, Machine, RunError};
use agenda::{Agenda, Watches};
use found::Conclusion;
use rule::Rule;
use search::{Search, Stop};
use table::Table;

/// How much work is done between looks at the limits.
const STRIDE: u32 = 4096;

/// A rule that has been searched from scratch so often is likely to go on, and is unfolded.
const TURNS_BEFORE_UNFOLDING: u32 = 2;

/// With more conclusions than this for each head, it pays to ask first whom the heads could wake.
const FEW_CONCLUSIONS: usize = 8;

#[derive(Default)]
pub struct Forward {
    /// A contradiction held: the last conclusion is `false`.
    pub contradicted: bool,
    /// A rule's body called `halt`.
    pub halted: Option<i32>,
    agenda: Agenda,
    /// The rules of the current stratum that have had a turn.
    rules: Vec<Rule>,
    turn: usize,
    search: Search,
    searching: bool,
    /// Those of the run, when the search began.
    effects: u64,
    /// By head, after a turn with many conclusions: whom they may still wake.
    watches: Vec<Watches>,
}

/// How often the run has changed its own state, or dealt with the world.
fn effects(machine: &Machine) -> u64 {
    machine.effects.count + machine.host.uses()
}

impl Forward {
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
            if machine.memory_bytes() + self.search.bytes() > machine.memory_limit() {
                return Err(RunError::Limit(Limit::Memory));
            }
            if finished {
                *self =
                    Forward { contradicted: self.contradicted, halted: self.halted, ..Forward::default() };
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
                match self.search.advance(&mut self.rules[self.turn], machine, fuel)? {
                    Stop::Paused => return Ok(false),
                    Stop::Halted(code) => self.halted = Some(code),
                    Stop::Finished => self.end_search(machine),
                }
            } else if !self.search.found.is_taken() {
                self.conclude(machine, fuel);
            } else if self.begin_turn(machine)? {
                *fuel -= 1;
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Starts the search of the next rule that has something to do, if there is one.
    fn begin_turn(&mut self, machine: &mut Machine) -> Result<bool, RunError> {
        let theory = machine.theory.clone();
        let Some(turn) = self.agenda.next_turn(&theory.strata) else { return Ok(false) };
        if machine.limits.iterations.is_some_and(|limit| turn.round > limit) {
            return Err(RunError::Limit(Limit::Iterations));
        }
        let is_traced = machine.trace.tracer.is_on();
        if turn.round == 1 {
            self.rules.truncate(turn.place);
            let mut rule = Rule::new(turn.clause.clone(), machine);
            if is_traced {
                rule.leave_to_machine();
            }
            self.agenda.watch(&rule, machine);
            self.rules.push(rule);
        }
        let rule = &mut self.rules[turn.place];
        if turn.from_scratch {
            // A trace shows the calls of backward rules, and the limit on depth counts them.
            if rule.turns_from_scratch == TURNS_BEFORE_UNFOLDING
                && !is_traced
                && !rule.has_effects
                && machine.limits.depth.is_none()
                && let Some(unfolded) = rule.unfolded(machine)
            {
                Table::remove(rule, &mut machine.facts);
                *rule = unfolded;
                self.agenda.watch(rule, machine);
            }
            rule.turns_from_scratch = rule.turns_from_scratch.saturating_add(1);
        }
        (self.turn, self.searching, self.effects) = (turn.place, true, effects(machine));
        self.search.begin(rule, turn.from_scratch, machine);
        Ok(true)
    }

    fn end_search(&mut self, machine: &Machine) {
        self.rules[self.turn].has_effects |= effects(machine) != self.effects;
        let heads = &self.rules[self.turn].heads;
        self.searching = false;
        self.watches.clear();
        if self.search.found.count() > FEW_CONCLUSIONS * heads.len() {
            self.watches.extend(heads.iter().map(|head| self.agenda.watches_of(head.relation, &head.term)));
        }
    }

    fn conclude(&mut self, machine: &mut Machine, fuel: &mut u32) {
        let (rule, is_shown) = (&self.rules[self.turn], machine.trace.tracer.shows_all());
        while *fuel > 0
            && !self.contradicted
            && let Some(Conclusion { head, row, derivation }) = self.search.found.take(rule, &machine.facts)
        {
            *fuel -= 1;
            let id = rule.heads[head].relation;
            let relation = &machine.facts.relations[id];
            let (name, row) = (relation.name, &row[..relation.rows.arity]);
            machine.facts.add(id, row, derivation);
            self.contradicted = rule.clause.kind == ClauseKind::Contradiction;
            if is_shown {
                machine.show_derived(&machine.facts.fact(name, row));
            }
            if self.watches.get_mut(head).is_none_or(|watches| self.agenda.are_waiting(watches)) {
                self.agenda.wake(&machine.facts.fact(name, row), id);
            }
        }
    }
}
