//! Conflict-driven search, under premises that can be withdrawn and assumptions that last for one question.

use super::analysis::Analysis;
use super::branching::Branching;
use super::clauses::Clauses;
use super::edges::Edges;
use super::literal::{Literal, View};
use super::propagation::Agenda;
use super::record::Record;
use super::rules::Rule;
use super::sum::Sum;
use super::thresholds::Thresholds;
use super::trail::{Reason, Trail};

/// Half of the learned clauses are forgotten when there are this many, and each time there may be so many more.
const FIRST_KEPT: usize = 2000;
const MORE_KEPT: usize = 200;

/// The conflicts between two restarts are this times a term of Luby's sequence.
const RESTART_UNIT: u64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Found,
    /// No solution meets the premises and the assumptions.
    Refuted,
    Paused,
}

pub struct Learner {
    pub(super) trail: Trail,
    pub(super) thresholds: Thresholds,
    pub(super) clauses: Clauses,
    pub(super) edges: Edges,
    pub(super) sums: Vec<Sum>,
    pub(super) rules: Vec<Box<dyn Rule>>,
    pub(super) sum_agenda: Agenda,
    pub(super) rule_agenda: Agenda,
    /// The consequences of so many events have been drawn or queued.
    pub(super) announced: usize,
    pub(super) analysis: Analysis,
    pub(super) branching: Branching,
    /// For each premise, the count of events before it. They are all at the root, so no clause mentions one.
    pub(super) premises: Vec<usize>,
    /// So many premises are known to leave no solution.
    pub(super) refuted: Option<usize>,
    assumptions: Vec<Literal>,
    /// Only when the nogoods are for the checker.
    pub(super) record: Option<Record>,
    pub(super) conflicts: u64,
    /// The decisions that were under way at the conflicts, and those that the nogoods still span.
    pub(super) decided_levels: u64,
    pub(super) learned_levels: u64,
    restarts: u64,
    restart_at: u64,
    most_learned: usize,
    /// The bytes of the model, and the most for that, the trail and the clauses together.
    pub(super) model_bytes: usize,
    room: usize,
}

/// 1, 1, 2, 1, 1, 2, 4, ... from the first.
fn luby(mut place: u64) -> u64 {
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    place.div_ceil(2)
}

impl Learner {
    pub(super) fn new(room: usize) -> Learner {
        let mut learner = Learner {
            trail: Trail::new(),
            thresholds: Thresholds::default(),
            clauses: Clauses::default(),
            edges: Edges::default(),
            sums: Vec::new(),
            rules: Vec::new(),
            sum_agenda: Agenda::default(),
            rule_agenda: Agenda::default(),
            announced: 0,
            analysis: Analysis::default(),
            branching: Branching::default(),
            premises: Vec::new(),
            refuted: None,
            assumptions: Vec::new(),
            record: None,
            conflicts: 0,
            decided_levels: 0,
            learned_levels: 0,
            restarts: 0,
            restart_at: 0,
            most_learned: FIRST_KEPT,
            model_bytes: 0,
            room,
        };
        learner.add_variable(0, 1);
        learner
    }

    /// A variable from 0 to the width.
    pub(super) fn add_variable(&mut self, width: i32, most_thresholds: usize) -> View {
        self.thresholds.add_variable(width, most_thresholds);
        self.clauses.make_room(self.thresholds.count());
        self.branching.add_variable(self.thresholds.count());
        self.edges.add_variable();
        self.trail.add_variable(width)
    }

    pub(super) fn bytes(&self) -> usize {
        self.model_bytes + self.trail.bytes() + self.clauses.bytes
    }

    /// Whether it needs more than its room even without what it has learned.
    pub(super) fn is_too_large(&self) -> bool {
        self.bytes() > self.room && (self.clauses.learned == 0 || self.trail.bytes() > self.room / 2)
    }

    /// Sets a literal that is not false.
    pub(super) fn decree(&mut self, literal: Literal, reason: Reason) {
        let outcome = self.trail.set(literal, reason);
        debug_assert!(outcome.is_ok());
    }

    /// Drops the assumptions, and draws the consequences of the premises. Gives `Found` if they hold no conflict.
    pub(super) fn settle(&mut self, until: u64) -> Search {
        self.assume(Vec::new());
        if self.refuted.is_none() {
            match self.propagate(until) {
                Ok(true) => return Search::Found,
                Ok(false) => return Search::Paused,
                Err(_) => self.learn(),
            }
        }
        Search::Refuted
    }

    /// Only when `settle` has just found no conflict.
    pub(super) fn add_premise(&mut self, clauses: &[&[Literal]]) {
        self.premises.push(self.trail.events.len());
        clauses.iter().for_each(|clause| self.add_clause(clause));
    }

    /// Keeps the first premises, and what was learned before the others were added.
    pub(super) fn keep_premises(&mut self, count: usize) {
        let Some(&events) = self.premises.get(count) else { return };
        self.assume(Vec::new());
        self.trail.undo_events(events);
        self.drop_queued_work();
        self.branching.reopen(0, 0);
        self.premises.truncate(count);
        self.refuted = self.refuted.filter(|&needed| needed <= count);
        self.forget_unfounded();
    }

    /// Begins a new question.
    pub(super) fn assume(&mut self, assumptions: Vec<Literal>) {
        self.backjump(0);
        self.assumptions = assumptions;
    }

    /// After `Found`, the variables have their values.
    pub(super) fn search(&mut self, until: u64) -> Search {
        while self.refuted.is_none() {
            match self.propagate(until) {
                Err(_) => self.learn(),
                Ok(false) => return Search::Paused,
                Ok(true) if self.conflicts >= self.restart_at || self.must_forget() => self.restart(),
                Ok(true) => match self.next_decision() {
                    Some(literal) if self.trail.is_false(literal) => return Search::Refuted,
                    Some(literal) => self.decide(literal),
                    None => {
                        let variables = (0..self.trail.variable_count()).map(View::of);
                        self.branching.solution = variables.map(|view| self.trail.lower(view)).collect();
                        self.trail.charge(self.trail.variable_count());
                        return Search::Found;
                    }
                },
            }
            if self.trail.ticks >= until && self.refuted.is_none() {
                return Search::Paused;
            }
        }
        Search::Refuted
    }

    fn next_decision(&mut self) -> Option<Literal> {
        let record = self.record.as_ref();
        let may_choose = |view| record.is_none_or(|record| record.can_name(view));
        let assumed = self.assumptions.get(self.trail.level()).copied();
        assumed.or_else(|| self.branching.decide(&mut self.trail, &may_choose))
    }

    pub(super) fn decide(&mut self, literal: Literal) {
        self.trail.charge(8);
        self.trail.open_level();
        self.branching.open_level();
        self.edges.note_decision();
        self.decree(literal, Reason::Given);
    }

    fn backjump(&mut self, level: usize) {
        if level < self.trail.level() {
            self.trail.backjump(level);
            self.branching.backjump(level);
            self.drop_queued_work();
        }
    }

    fn drop_queued_work(&mut self) {
        self.announced = self.trail.events.len();
        self.sum_agenda.clear();
        self.rule_agenda.clear();
        self.edges.note_decision();
    }

    pub(super) fn learn(&mut self) {
        self.conflicts += 1;
        self.decided_levels += self.trail.level().saturating_sub(self.assumptions.len()) as u64;
        let nogood = self.analyse();
        self.learned_levels += u64::from(nogood.glue);
        self.note_nogood(&nogood.literals);
        self.branching.decay();
        self.backjump(nogood.second_level);
        match nogood.literals[..] {
            [] => self.refuted = Some(self.premises.len()),
            [only] => self.decree(!only, Reason::Given),
            [first, ..] => {
                let id = self.keep_clause(nogood.literals.iter().map(|&it| !it).collect(), nogood.glue);
                self.decree(!first, Reason::Clause(id));
            }
        }
    }

    fn must_forget(&self) -> bool {
        self.clauses.learned > self.most_learned || self.clauses.learned > 0 && self.bytes() > self.room
    }

    fn restart(&mut self) {
        if self.must_forget() {
            self.backjump(0);
            self.note_reasons();
            self.forget_half();
            self.most_learned += MORE_KEPT;
        } else {
            self.backjump(self.assumptions.len());
        }
        self.restarts += 1;
        self.restart_at = self.conflicts + RESTART_UNIT * luby(self.restarts);
    }
}
