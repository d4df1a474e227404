//! Clauses with two watched literals, and sets of which at most one literal is true.

use super::Learner;
use super::literal::{Literal, View};
use super::trail::Reason;
use crate::constraints::{Conflict, Narrowed};

/// A clause over few decision levels is kept as if it had been used so many conflicts later, for each level less.
const CONFLICTS_PER_GLUE: i64 = 200;

#[derive(Clone, Copy)]
pub enum Watcher {
    /// A clause of the model whose only other literal is the blocker.
    Pair,
    Clause(u32),
    AtMostOne(u32),
    /// The guard of this edge.
    Guard(u32),
}

/// What to look at when a view's lower bound reaches the threshold, unless the blocker is true.
#[derive(Clone, Copy)]
struct Watch {
    threshold: i32,
    blocker: Literal,
    watcher: Watcher,
}

#[derive(Default)]
pub struct Clause {
    /// The first two are watched. No view occurs twice. There are none once the clause is forgotten.
    pub literals: Box<[Literal]>,
    /// It holds for as long as so many premises do.
    pub premises: usize,
    /// How many decision levels it had when it was learned, or 0 if it was not learned.
    pub glue: u32,
    /// The count of conflicts when it was learned, and when it last had a part in one.
    pub learned_at: u64,
    pub used_at: u64,
}

impl Clause {
    fn bytes(&self) -> usize {
        size_of::<Clause>() + size_of_val(&*self.literals) + 4 * size_of::<Watch>()
    }
}

#[derive(Default)]
pub struct Clauses {
    /// Two lists for each threshold: one for each view.
    watches: Vec<Vec<Watch>>,
    pub all: Vec<Clause>,
    unused: Vec<u32>,
    exclusive: Vec<Box<[Literal]>>,
    /// No clause rests on more premises than this.
    most_premises: usize,
    pub learned: usize,
    pub bytes: usize,
}

impl Clauses {
    pub fn make_room(&mut self, thresholds: usize) {
        self.watches.resize_with(2 * thresholds, Vec::new);
    }
}

#[inline]
fn list_of(threshold: usize, view: View) -> usize {
    2 * threshold + usize::from(view.is_negative())
}

impl Learner {
    #[inline]
    pub(super) fn watch(&mut self, trigger: Literal, blocker: Literal, watcher: Watcher) {
        let list = list_of(self.thresholds.of(trigger), trigger.view);
        self.clauses.watches[list].push(Watch { threshold: trigger.least, blocker, watcher });
    }

    /// At the root. The clause goes when the last of the present premises does.
    pub(super) fn add_clause(&mut self, literals: &[Literal]) {
        if literals.iter().any(|&literal| self.trail.is_true(literal)) {
            return;
        }
        let mut open: Vec<Literal> =
            literals.iter().copied().filter(|&literal| !self.trail.is_false(literal)).collect();
        open.sort_unstable();
        open.dedup_by_key(|literal| literal.view);
        if open.windows(2).any(|pair| (!pair[0]).implies(pair[1])) {
            return;
        }
        match open[..] {
            [] => self.refuted = Some(self.premises.len()),
            [only] => self.decree(only, Reason::Given),
            [one, other] if self.premises.is_empty() => {
                self.watch(!one, other, Watcher::Pair);
                self.watch(!other, one, Watcher::Pair);
            }
            _ => _ = self.keep_clause(open.into(), 0),
        }
    }

    pub(super) fn keep_clause(&mut self, literals: Box<[Literal]>, glue: u32) -> u32 {
        let id = self.clauses.unused.pop().unwrap_or_else(|| {
            self.clauses.all.push(Clause::default());
            self.clauses.all.len() as u32 - 1
        });
        self.watch(!literals[0], literals[1], Watcher::Clause(id));
        self.watch(!literals[1], literals[0], Watcher::Clause(id));
        let (premises, now) = (self.premises.len(), self.conflicts);
        let clause = Clause { literals, premises, glue, learned_at: now, used_at: now };
        let clauses = &mut self.clauses;
        clauses.bytes += clause.bytes();
        clauses.learned += usize::from(glue > 0);
        clauses.most_premises = clauses.most_premises.max(premises);
        clauses.all[id as usize] = clause;
        id
    }

    /// Before any premise.
    pub(super) fn add_at_most_one(&mut self, mut literals: Vec<Literal>) {
        literals.retain(|&literal| !self.trail.is_false(literal));
        literals.sort_unstable();
        if let Some(place) = literals.iter().position(|&literal| self.trail.is_true(literal)) {
            literals.remove(place);
            return literals.into_iter().for_each(|literal| self.add_clause(&[!literal]));
        }
        let id = self.clauses.exclusive.len() as u32;
        for &literal in &literals {
            self.watch(literal, Literal::FALSE, Watcher::AtMostOne(id));
        }
        for twice in literals.windows(2).filter(|pair| pair[0] == pair[1]) {
            self.add_clause(&[!twice[0]]);
        }
        self.clauses.exclusive.push(literals.into());
    }

    /// Looks at all that waits for the view to pass from one bound to the other.
    #[inline]
    pub(super) fn visit_watches(&mut self, view: View, previous: i32, bound: i32) -> Narrowed {
        for threshold in self.thresholds.between(view.at_least(previous + 1), view.at_least(bound)) {
            let list = list_of(threshold, view);
            if self.clauses.watches[list].is_empty() {
                continue;
            }
            // A watch never moves to its own view, so the list can be lent out.
            let mut watches = std::mem::take(&mut self.clauses.watches[list]);
            self.trail.charge(2 + watches.len() / 2);
            let mut outcome = Ok(());
            watches.retain_mut(|watch| {
                let is_passed = previous < watch.threshold && watch.threshold <= bound;
                if !is_passed || self.trail.is_true(watch.blocker) || outcome.is_err() {
                    return true;
                }
                let stays = self.visit(view.at_least(watch.threshold), watch);
                outcome = stays.map(drop);
                stays != Ok(false)
            });
            self.clauses.watches[list] = watches;
            outcome?;
        }
        Ok(())
    }

    /// Gives whether the watch stays where it is.
    #[inline]
    fn visit(&mut self, trigger: Literal, watch: &mut Watch) -> Result<bool, Conflict> {
        let trail = &mut self.trail;
        match watch.watcher {
            Watcher::Pair => trail.set(watch.blocker, Reason::Literal(trigger))?,
            Watcher::Guard(edge) => self.edges.activate(trail, edge)?,
            Watcher::AtMostOne(id) => {
                let members = &self.clauses.exclusive[id as usize];
                trail.charge(members.len());
                for &other in members.iter().filter(|&&other| other != trigger) {
                    trail.set(!other, Reason::Literal(trigger))?;
                }
            }
            Watcher::Clause(id) => {
                let literals = &mut *self.clauses.all[id as usize].literals;
                if literals[0] == !trigger {
                    literals.swap(0, 1);
                }
                watch.blocker = literals[0];
                trail.charge(3);
                if trail.is_true(watch.blocker) {
                    return Ok(true);
                }
                let free = literals[2..].iter().position(|&literal| !trail.is_false(literal));
                trail.charge(free.unwrap_or(literals.len()) / 2);
                if let Some(place) = free {
                    literals.swap(1, place + 2);
                    let watched = literals[1];
                    self.watch(!watched, watch.blocker, watch.watcher);
                    return Ok(false);
                }
                trail.set(watch.blocker, Reason::Clause(id))?;
            }
        }
        Ok(true)
    }

    /// At the root. Keeps the more useful half of the learned clauses.
    pub(super) fn forget_half(&mut self) {
        let worth = |clause: &Clause| clause.used_at as i64 - CONFLICTS_PER_GLUE * i64::from(clause.glue);
        let learned = self.clauses.all.iter().filter(|clause| clause.glue > 0);
        let mut worths: Vec<i64> = learned.map(worth).collect();
        worths.sort_unstable();
        if let Some(&median) = worths.get(worths.len() / 2) {
            self.forget(&|clause| clause.glue > 0 && worth(clause) <= median);
        }
    }

    /// At the root, after premises have been withdrawn.
    pub(super) fn forget_unfounded(&mut self) {
        let premises = self.premises.len();
        if self.clauses.most_premises > premises {
            self.clauses.most_premises = premises;
            self.forget(&|clause| clause.premises > premises);
        }
    }

    fn forget(&mut self, is_doomed: &dyn Fn(&Clause) -> bool) {
        let Clauses { watches, all, unused, learned, bytes, .. } = &mut self.clauses;
        let mut lists = Vec::new();
        for (id, clause) in (0..).zip(all.iter_mut()).filter(|(_, clause)| is_doomed(clause)) {
            let clause = std::mem::take(clause);
            let watched = clause.literals[..2].iter();
            lists.extend(watched.map(|&literal| list_of(self.thresholds.of(literal), -literal.view)));
            *learned -= usize::from(clause.glue > 0);
            *bytes -= clause.bytes();
            unused.push(id);
        }
        self.trail.charge(all.len() + 16 * lists.len());
        lists.sort_unstable();
        lists.dedup();
        for list in lists {
            watches[list].retain(
                |watch| !matches!(watch.watcher, Watcher::Clause(id) if all[id as usize].literals.is_empty()),
            );
            watches[list].shrink_to_fit();
        }
    }
}
