//! From a conflict to a nogood: resolution up to the first unique implication point, then recursive minimisation.

use std::collections::BinaryHeap;

use super::Learner;
use super::literal::Literal;
use super::trail::Reason;

/// Minimisation follows reasons no deeper than this, and for one nogood no more often than that.
const MAX_DEPTH: u32 = 16;
const MAX_EXPLANATIONS: u32 = 2000;

/// A literal of the nogood, and the event that made it true.
#[derive(Clone, Copy)]
struct Member {
    literal: Literal,
    event: usize,
}

/// What the present conflict has found out about an event.
#[derive(Clone, Copy, PartialEq)]
enum Note {
    None,
    /// The conflict rests on this much of its bound.
    Needed(i32),
    /// This much of its bound follows from the nogood.
    Implied(i32),
    Independent,
}

#[derive(Default)]
pub struct Analysis {
    notes: Vec<Note>,
    noted: Vec<usize>,
    /// The events that the conflict rests on, and that are yet to be resolved or kept.
    frontier: BinaryHeap<usize>,
    causes: Vec<Literal>,
    members: Vec<Member>,
    /// For each view, its member.
    by_view: Vec<Option<Member>>,
    /// The levels of the members, modulo 64.
    levels: u64,
    explanations: u32,
}

/// Literals that cannot all be true. The first is alone at the highest level, and the second has the next highest.
pub struct Nogood {
    pub literals: Vec<Literal>,
    pub second_level: usize,
    pub glue: u32,
}

impl Learner {
    /// Undoes part of the trail, so a backjump must follow. The nogood is empty if the premises cannot be met.
    pub(super) fn analyse(&mut self) -> Nogood {
        let mut analysis = std::mem::take(&mut self.analysis);
        analysis.notes.resize(analysis.notes.len().max(self.trail.events.len()), Note::None);
        analysis.by_view.resize(2 * self.trail.variable_count(), None);
        let (failed, reason) = self.trail.failure;
        self.need(&mut analysis, !failed);
        self.resolve(&mut analysis, failed, reason, self.trail.events.len());
        self.find_members(&mut analysis);
        let nogood = self.minimise(&mut analysis);
        for event in analysis.noted.drain(..) {
            analysis.notes[event] = Note::None;
        }
        for member in analysis.members.drain(..) {
            analysis.by_view[member.literal.view.index()] = None;
        }
        self.analysis = analysis;
        nogood
    }

    fn need(&self, analysis: &mut Analysis, literal: Literal) {
        let Some(event) = self.trail.cause(literal) else { return };
        analysis.notes[event] = match analysis.notes[event] {
            Note::Needed(least) => Note::Needed(least.max(literal.least)),
            _ => {
                analysis.frontier.push(event);
                Note::Needed(literal.least)
            }
        };
    }

    fn resolve(&mut self, analysis: &mut Analysis, literal: Literal, reason: Reason, event: usize) {
        self.explain(literal, reason, event, &mut analysis.causes);
        self.trail.charge(8 + 4 * analysis.causes.len());
        self.note_use(reason);
        if let Reason::Clause(id) = reason {
            self.clauses.all[id as usize].used_at = self.conflicts;
        }
        while let Some(cause) = analysis.causes.pop() {
            self.need(analysis, cause);
        }
    }

    /// Leaves the members in order, the latest first.
    fn find_members(&mut self, analysis: &mut Analysis) {
        while let Some(event) = analysis.frontier.pop() {
            let Note::Needed(least) = std::mem::replace(&mut analysis.notes[event], Note::None) else {
                continue;
            };
            let events = &self.trail.events;
            let (view, level, reason) = (events[event].view, events[event].level, events[event].reason);
            if analysis.by_view[view.index()].is_some() {
                continue;
            }
            let is_alone = analysis.frontier.peek().is_none_or(|&next| events[next].level < level);
            let member = Member { literal: view.at_least(least), event };
            let may_stay = self.may_mention(view);
            if may_stay {
                self.branching.bump(self.thresholds.of(member.literal), member.literal);
            }
            if may_stay && (is_alone || !analysis.members.is_empty()) {
                analysis.by_view[view.index()] = Some(member);
                analysis.members.push(member);
                continue;
            }
            if analysis.members.is_empty() {
                // Looking up a cause starts from a view's latest event, so those that are done with must go.
                self.trail.undo_events(event + 1);
            }
            self.resolve(analysis, member.literal, reason, event);
        }
    }

    /// Drops each member that follows from earlier ones.
    fn minimise(&mut self, analysis: &mut Analysis) -> Nogood {
        let level_of = |learner: &Learner, member: &Member| learner.trail.events[member.event].level;
        let lower = analysis.members.iter().skip(1);
        analysis.levels = lower.fold(0, |levels, member| levels | 1 << (level_of(self, member) % 64));
        analysis.explanations = 0;
        let mut nogood = Nogood { literals: Vec::new(), second_level: 0, glue: 0 };
        let mut last_level = 0;
        for place in (0..analysis.members.len()).rev() {
            let member = analysis.members[place];
            if place == 0 || !self.follows(analysis, member, member.event, 0) {
                nogood.literals.push(member.literal);
                nogood.second_level = last_level as usize;
                nogood.glue += u32::from(level_of(self, &member) != last_level);
                last_level = level_of(self, &member);
            }
        }
        nogood.literals.reverse();
        nogood
    }

    /// Whether the literal's causes follow from the members that were true before the event `limit`.
    fn follows(&mut self, analysis: &mut Analysis, member: Member, limit: usize, depth: u32) -> bool {
        let reason = self.trail.events[member.event].reason;
        analysis.explanations += 1;
        if reason == Reason::Given || depth == MAX_DEPTH || analysis.explanations > MAX_EXPLANATIONS {
            return false;
        }
        let start = analysis.causes.len();
        self.explain(member.literal, reason, member.event, &mut analysis.causes);
        self.trail.charge(4 + 2 * (analysis.causes.len() - start));
        let follows = (start..analysis.causes.len())
            .all(|place| self.is_covered(analysis, analysis.causes[place], limit, depth));
        analysis.causes.truncate(start);
        if follows {
            self.note_use(reason);
        }
        follows
    }

    fn is_covered(&mut self, analysis: &mut Analysis, literal: Literal, limit: usize, depth: u32) -> bool {
        let member = analysis.by_view[literal.view.index()];
        if member.is_some_and(|member| member.event < limit && member.literal.implies(literal)) {
            return true;
        }
        let Some(event) = self.trail.cause(literal) else { return true };
        match analysis.notes[event] {
            Note::Implied(least) if least >= literal.least => return true,
            Note::Independent => return false,
            _ if analysis.levels >> (self.trail.events[event].level % 64) & 1 == 0 => return false,
            _ => {}
        }
        let follows = self.follows(analysis, Member { literal, event }, limit, depth + 1);
        analysis.notes[event] = if follows { Note::Implied(literal.least) } else { Note::Independent };
        analysis.noted.push(event);
        follows
    }
}
