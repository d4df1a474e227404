//! At which step each part of an answer was first bound.
//!
//! A proof shows only final values. Starting from the question with its variables, and unifying
//! the heads of the cited clauses in order, binds those variables in the order that the run did.
//! The result only times an animation, so a mismatch is skipped and the work is bounded.

use kernel::library::Evidence;
use kernel::program::{Clause, Goal, Theory};
use kernel::proof::{Justification, Step};
use kernel::term::{Atom, Term};

use super::view::{Form, Grouping, MAX_TASKS, Shape};
use crate::explain::words::entry_of;
use crate::explain::{ProofTree, called, conclusions, may_match};

const EFFORT: usize = 20_000_000;
/// How many steps may be followed again. Sharing can make a small proof stand for a vast tree.
const MAX_REVISITS: usize = 200_000;
/// How many subterms are looked at to tell whether a goal has anything left to bind.
const GLANCE: usize = 64;

#[derive(Clone, Default)]
struct Slot {
    value: Option<Term>,
    /// The step that bound it, or while it is unbound the last that constrained it.
    step: Option<u32>,
}

pub struct Origins {
    question: Term,
    slots: Vec<Slot>,
    now: u32,
    effort: usize,
}

/// A subterm, and the step since which it has had its place.
type Timed = (Term, u32);

impl Origins {
    pub fn trace(tree: &ProofTree) -> Origins {
        let theory = tree.theory();
        let mut origins =
            Origins { question: Term::Var(0), slots: vec![Slot::default()], now: 0, effort: EFFORT };
        let mut questions = tree.question().goals.iter().chain(&theory.queries);
        if let Some(question) = questions.find(|question| tree.answers(&question.term)) {
            let base = origins.reserve(question.variables.len());
            origins.question = shifted(&question.term, base);
        }
        // For each open entry, the goals as written that its uses have yet to be matched with.
        let mut open = vec![origins.subgoals(theory, &origins.question)];
        let mut revisits = MAX_REVISITS;
        for (index, depth, is_repeat) in tree.preorder() {
            origins.now = origins.now.max(index);
            // A repeated step has the same values as before, but may have left other variables unbound.
            let mut pending = vec![(index, depth as usize)];
            while let Some((index, depth)) = pending.pop() {
                let step = &tree.proof().steps[index as usize];
                open.truncate(depth + 1);
                let written = open.last_mut().and_then(|goals| {
                    let found =
                        goals.iter().rposition(|goal| goal.is_var() || may_match(goal, &step.goal))?;
                    goals.drain(found..).next()
                });
                let goal = written.unwrap_or_else(|| origins.fresh_copy(&step.goal));
                let is_revisited = is_repeat && revisits > 0 && origins.has_unbound(&goal);
                open.push(origins.follow(tree, step, &goal, is_repeat && !is_revisited));
                if is_revisited {
                    revisits -= 1;
                    let below = step.uses.iter().flat_map(|goal| tree.steps_of(goal));
                    pending.extend(below.rev().map(|index| (index, depth + 1)));
                }
            }
        }
        origins
    }

    /// A term too large to look through is taken to have one.
    fn has_unbound(&self, term: &Term) -> bool {
        let mut pending = vec![term.clone()];
        for _ in 0..GLANCE {
            match pending.pop().map(|term| self.resolve((term, 0)).0) {
                None => return false,
                Some(Term::Var(_)) => return true,
                Some(term) if !term.is_ground() => pending.extend(term.args().iter().take(GLANCE).cloned()),
                Some(_) => {}
            }
        }
        true
    }

    /// Binds what one step binds, and gives the goals below it, last first. A `repeat` is bound all at once.
    fn follow(&mut self, tree: &ProofTree, step: &Step, goal: &Term, repeat: bool) -> Vec<Term> {
        let theory = tree.theory();
        let goal = self.resolve((goal.clone(), 0)).0;
        let bare = |goal: &Term| called(theory, goal).map_or_else(|| goal.clone(), |(_, bare)| bare);
        if entry_of(theory, &step.goal).is_some() && self.rearrange(&bare(&goal)).is_some() {
            return Vec::new();
        }
        let clause = match step.justification {
            Justification::Library { index, .. } => called(theory, &step.goal).and_then(|(key, _)| {
                theory.predicate(key)?.clauses.iter().find(|it| it.number == index).cloned()
            }),
            _ => tree.clause(step).cloned(),
        };
        match (clause, step.justification) {
            (Some(clause), _) if !repeat => {
                let base = self.reserve(clause.variables.len());
                if let Some(head) = head_for(theory, &clause, &bare(&step.goal)) {
                    self.unify(&shifted(&head, base), &bare(&goal));
                }
                return self.subgoals(theory, &shifted(&clause.body, base));
            }
            (_, Justification::Control) if !repeat => return self.branches(theory, &goal),
            (_, Justification::Builtin) => self.builtin(theory, &bare(&goal), &bare(&step.goal), &step.goal),
            (_, Justification::Absent) => {}
            _ => self.settle(&goal, &step.goal),
        }
        Vec::new()
    }

    /// `reverse` and `append` move items without choosing them, so each keeps the step that it had.
    fn rearrange(&mut self, goal: &Term) -> Option<()> {
        let (name @ ("reverse" | "append"), [list, rest @ .., result]) = goal.parts()? else { return None };
        let (mut list, mut items) = (self.resolve((list.clone(), 0)).0, Vec::new());
        while let Some((item, tail)) = list.as_cons().filter(|_| self.spend()) {
            items.push(item.clone());
            list = self.resolve((tail.clone(), 0)).0;
        }
        let moved = match (name, rest) {
            _ if !list.is_nil() => return None,
            ("reverse", []) => Term::list(items.into_iter().rev()),
            ("append", [back]) => Term::list_with_tail(items, back.clone()),
            _ => return None,
        };
        self.unify(result, &moved);
        Some(())
    }

    fn builtin(&mut self, theory: &Theory, goal: &Term, result: &Term, qualified: &Term) {
        let entry = entry_of(theory, qualified);
        let labels = |name: &str| matches!(name, "label" | "labeling" | "indomain");
        match (goal.parts(), result.args()) {
            (Some(("=" | "unify", [left, right])), _) => self.unify(left, right),
            (Some(("length", [list, count])), [items, length]) => {
                let base = self.reserve(items.items().count());
                let skeleton = Term::list((base..self.slots.len() as u32).map(Term::Var));
                self.unify(list, &skeleton);
                self.settle(count, length);
            }
            (Some((name, _)), _) if labels(name) => self.settle(goal, result),
            (Some(("dif", _)), _) => self.constrain(goal),
            _ if entry.is_some_and(|entry| entry.is_constraint()) => self.constrain(goal),
            _ if entry.is_some_and(|entry| entry.evidence == Evidence::Trivial) => {}
            _ => self.settle(goal, result),
        }
    }

    fn subgoals(&self, theory: &Theory, body: &Term) -> Vec<Term> {
        let mut goals = theory.conjuncts(body);
        goals.reverse();
        goals
    }

    /// The goals of every branch of a control, last first.
    fn branches(&mut self, theory: &Theory, control: &Term) -> Vec<Term> {
        let parts = match theory.view(control) {
            Goal::Or(left, right) => vec![left, right],
            Goal::If { condition, then, otherwise, .. } => {
                [condition, then].into_iter().chain(otherwise).collect()
            }
            Goal::Once(goal) | Goal::Catch { goal, .. } => vec![goal],
            Goal::Call(closure, extra) => {
                theory.apply(&self.resolve((closure, 0)).0, &extra).into_iter().collect()
            }
            _ => Vec::new(),
        };
        parts.iter().rev().flat_map(|part| self.subgoals(theory, part)).collect()
    }

    fn reserve(&mut self, count: usize) -> u32 {
        let base = self.slots.len();
        self.slots.resize(base + count, Slot::default());
        base as u32
    }

    /// A term of the proof, with variables of this store in place of the proof's.
    fn fresh_copy(&mut self, term: &Term) -> Term {
        if term.is_ground() {
            return term.clone();
        }
        if self.effort == 0 {
            return Term::NIL;
        }
        self.effort = self.effort.saturating_sub(term.size() as usize);
        term.substitute(|_| Term::Var(self.reserve(1)))
    }

    /// Binds a goal to the values that the proof shows for it.
    fn settle(&mut self, goal: &Term, result: &Term) {
        let result = self.fresh_copy(result);
        self.unify(goal, &result);
    }

    fn resolve(&self, (mut term, mut step): Timed) -> Timed {
        while let Term::Var(number) = term {
            let slot = &self.slots[number as usize];
            step = slot.step.unwrap_or(step);
            let Some(value) = &slot.value else { break };
            term = value.clone();
        }
        (term, step)
    }

    /// A variable that is unified with a value takes that value and the present step, so a cell
    /// is timed by when its own variable was bound, wherever the value came from.
    fn unify(&mut self, left: &Term, right: &Term) {
        let mut pending = vec![(left.clone(), right.clone())];
        while let Some((left, right)) = pending.pop().filter(|_| self.spend()) {
            match (self.resolve((left, 0)).0, self.resolve((right, 0)).0) {
                (Term::Var(left), Term::Var(right)) if left == right => {}
                (Term::Var(left), Term::Var(right)) => {
                    self.slots[left.max(right) as usize].value = Some(Term::Var(left.min(right)));
                }
                (Term::Var(number), value) | (value, Term::Var(number)) => {
                    self.slots[number as usize] = Slot { value: Some(value), step: Some(self.now) };
                }
                (Term::Compound(left), Term::Compound(right))
                    if left.address() != right.address() && !(left.is_ground() && right.is_ground()) =>
                {
                    pending.extend(left.args().iter().cloned().zip(right.args().iter().cloned()));
                }
                _ => {}
            }
        }
    }

    fn constrain(&mut self, goal: &Term) {
        let mut pending = vec![goal.clone()];
        while let Some(term) = pending.pop().filter(|_| self.spend()) {
            match self.resolve((term, 0)).0 {
                Term::Var(number) => self.slots[number as usize].step = Some(self.now),
                term if !term.is_ground() => pending.extend_from_slice(term.args()),
                _ => {}
            }
        }
    }

    fn spend(&mut self) -> bool {
        self.effort = self.effort.saturating_sub(1);
        self.effort > 0
    }

    fn argument(&self, (term, step): &Timed, index: usize) -> Timed {
        let unknown = || (Term::NIL, if term.is_var() { self.now } else { *step });
        term.args().get(index).map_or_else(unknown, |argument| self.resolve((argument.clone(), *step)))
    }

    /// The first `count` items of a list, or arguments of a compound.
    fn items(&self, mut row: Timed, count: usize) -> Vec<Timed> {
        if row.0.callable().is_some_and(|(name, _)| name != Atom::DOT) {
            return (0..count).map(|index| self.argument(&row, index)).collect();
        }
        let next = |_| {
            let item = self.argument(&row, 0);
            row = self.argument(&row, 1);
            item
        };
        (0..count).map(next).collect()
    }

    /// The items of a list, as far as it is known.
    fn list(&self, mut list: Timed) -> Vec<Timed> {
        let mut items = Vec::new();
        while list.0.as_cons().is_some() && items.len() < MAX_TASKS {
            items.push(self.argument(&list, 0));
            list = self.argument(&list, 1);
        }
        items
    }

    /// The step at which the last part of a small term was bound.
    fn completion(&self, term: Timed) -> u32 {
        let (mut latest, mut pending) = (0, vec![term]);
        for _ in 0..GLANCE {
            let Some(part) = pending.pop() else { break };
            latest = latest.max(part.1);
            pending.extend((0..part.0.args().len().min(GLANCE)).map(|index| self.argument(&part, index)));
        }
        latest
    }

    fn tasks(&self, list: Timed, grouping: Grouping) -> Vec<Timed> {
        let members = |item: Timed| match grouping {
            Grouping::None => vec![item],
            Grouping::Lists => self.list(item),
            Grouping::LastArgument => self.list(self.argument(&item, item.0.args().len().saturating_sub(1))),
            Grouping::SecondItem => self.list(self.argument(&self.argument(&item, 1), 0)),
        };
        self.list(list).into_iter().flat_map(members).collect()
    }

    /// The step of each cell of the shape, in reading order.
    pub fn cells(&self, shape: &Shape) -> Vec<u32> {
        let root = self.resolve((self.question.clone(), 0));
        let list = shape.path.iter().fold(root, |term, index| self.argument(&term, *index));
        let step = |(_, step): Timed| step;
        match shape.form {
            Form::Tasks(layout, _) => {
                self.tasks(list, layout.grouping).into_iter().map(|task| self.completion(task)).collect()
            }
            Form::Columns => self.items(list, shape.rows).into_iter().map(step).collect(),
            Form::Flat => self.items(list, shape.rows * shape.columns).into_iter().map(step).collect(),
            Form::Matrix => {
                let rows = self.items(list, shape.rows).into_iter();
                rows.flat_map(|row| self.items(row, shape.columns)).map(step).collect()
            }
            Form::Squares => {
                let latest = |square| self.items(square, 2).into_iter().map(step).max().unwrap_or(0);
                self.items(list, shape.rows * shape.columns).into_iter().map(latest).collect()
            }
        }
    }
}

fn shifted(term: &Term, base: u32) -> Term {
    term.substitute(|number| Term::Var(base + number))
}

fn head_for(theory: &Theory, clause: &Clause, goal: &Term) -> Option<Term> {
    conclusions(theory, clause).into_iter().find(|head| may_match(head, goal))
}
