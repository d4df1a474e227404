//! Tasks and resources. Two tasks that cannot overlap get a literal for their order, which makes the best nogoods.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::form::Form;
use super::linear::Tie;
use super::{Builder, MAX_VALUE, Purpose, Restated};
use crate::constraints::learning::literal::{Literal, Operand, View};
use crate::constraints::learning::rules::{EdgeFinding, Optional, Overload, Task, Timetable};
use crate::constraints::propagators::{Cumulative, Disjunctive, Kind};

/// With more tasks than this on a resource, the rules that take quadratic time or space are left out where they can be.
const MOST_PAIRED_TASKS: usize = 128;

/// For each start, the starts of the tasks that it does not overlap, and how long before each it must be if it is first.
type Rivals = IndexMap<View, IndexMap<View, i64, FxBuildHasher>, FxBuildHasher>;

impl Builder<'_> {
    /// The first or the second is at most zero, and they cannot both be.
    fn choose_order(&mut self, literal: Literal, one: &Form, other: &Form) {
        self.either(literal, one, other);
        if self.learner.trail.is_open(literal) {
            self.learner.branching.bump(self.learner.thresholds.of(literal), literal);
        }
    }

    /// Each task is a start and a duration.
    fn order(&mut self, one: (Operand, Operand), other: (Operand, Operand)) {
        let before = |first: (Operand, Operand), second: (Operand, Operand)| {
            Form::of(&[(1, first.0), (1, first.1), (-1, second.0)], 0)
        };
        let forms = [before(one, other), before(other, one)];
        if self.learner.trail.min(one.1) + self.learner.trail.min(other.1) == 0 {
            let sides = forms.map(|form| self.whether(&form));
            self.clause(&sides);
        } else if self.orders.insert([one.min(other), one.max(other)]) {
            let literal = self.new_truth();
            self.choose_order(literal, &forms[0], &forms[1]);
        }
    }

    fn note_start(&mut self, start: View, is_ordered: bool) {
        self.learner.branching.starts.push(start);
        self.learner.branching.is_passive[start.variable()] |= is_ordered;
    }

    /// No two of the tasks overlap.
    pub(super) fn keep_apart(&mut self, tasks: &[(Operand, Operand)], is_schedule: bool) -> Restated {
        self.afford(tasks.len().saturating_mul(2 * tasks.len()))?;
        for (place, &task) in tasks.iter().enumerate() {
            tasks[..place].iter().for_each(|&earlier| self.order(earlier, task));
            if is_schedule {
                self.note_start(task.0.view, true);
            }
        }
        if is_schedule || self.purpose == Purpose::Search {
            self.find_edges(tasks.to_vec());
        }
        Ok(())
    }

    fn find_edges(&mut self, tasks: Vec<(Operand, Operand)>) {
        if (3..=MOST_PAIRED_TASKS).contains(&tasks.len()) {
            self.learner.add_rule(Box::new(Optional::new(Box::new(EdgeFinding::new(tasks)))));
        }
    }

    pub(super) fn disjunctive(&mut self, disjunctive: &Disjunctive) -> Restated {
        let activities = disjunctive.activities.iter();
        let tasks: Vec<_> =
            activities.map(|it| (self.operand(it.start), self.operand(it.duration))).collect();
        let rigid = |&(start, duration): &(Operand, Operand)| {
            let is_rigid = duration.view == View::ZERO && duration.offset > 0;
            is_rigid.then_some(Task { start, end: start.plus(duration.offset), demand: Operand::constant(1) })
        };
        let Some(rigid) =
            tasks.iter().map(rigid).collect::<Option<Vec<_>>>().filter(|it| it.len() > MOST_PAIRED_TASKS)
        else {
            return self.keep_apart(&tasks, true);
        };
        self.share(rigid, Operand::constant(1))
    }

    fn share(&mut self, tasks: Vec<Task>, limit: Operand) -> Restated {
        self.afford(8 * tasks.len())?;
        tasks.iter().for_each(|task| self.note_start(task.start.view, false));
        self.learner.add_rule(Box::new(Timetable::new(tasks, limit)));
        Ok(())
    }

    pub(super) fn cumulative(&mut self, cumulative: &Cumulative) -> Restated {
        let (limit, mut tasks) = (self.operand(cumulative.limit), Vec::new());
        for task in cumulative.tasks.iter().filter(|task| self.solver.max(task.demand) > 0) {
            let [start, duration, end, demand] = task.variables().map(|variable| self.operand(variable));
            self.precede(demand, limit, Literal::TRUE);
            tasks.push((Task { start, end, demand }, duration));
        }
        let is_small = tasks.len() <= MOST_PAIRED_TASKS;
        let trail = &self.learner.trail;
        let is_large = |task: &&(Task, Operand)| is_small && 2 * trail.min(task.0.demand) > trail.max(limit);
        let large: Vec<_> =
            tasks.iter().filter(is_large).map(|(task, duration)| (task.start, *duration)).collect();
        if large.len() == tasks.len() {
            return self.keep_apart(&large, true);
        }
        if self.purpose == Purpose::Search {
            self.find_edges(large);
        }
        self.share(tasks.iter().map(|task| task.0).collect(), limit)?;
        if is_small {
            self.learner.add_rule(Box::new(Optional::new(Box::new(Overload { tasks, limit }))));
        }
        Ok(())
    }

    /// Restates each `A + D #=< B #\/ B + E #=< A` as an order, and gives the other ties back.
    pub(super) fn take_disjunctions(&mut self, ties: Vec<Tie>) -> Restated<Vec<Tie>> {
        let mut meanings: FxHashMap<Literal, (usize, Form)> = FxHashMap::default();
        let inequalities = || ties.iter().enumerate().filter(|(_, tie)| tie.kind == Kind::AtMostZero);
        for (place, tie) in inequalities().filter(|(_, tie)| self.learner.trail.is_open(tie.truth)) {
            if tie.form.pair().is_some() {
                meanings.extend([
                    (tie.truth, (place, tie.form.clone())),
                    (!tie.truth, (place, tie.form.contrary())),
                ]);
            }
        }
        let (mut is_taken, mut rivals) = (vec![false; ties.len()], Rivals::default());
        for (_, tie) in
            inequalities().filter(|(_, tie)| tie.truth == Literal::TRUE && tie.form.terms.len() == 2)
        {
            if let Some(&[one, other]) = self.as_clause(&tie.form).as_deref()
                && let (Some((first, before)), Some((second, after))) =
                    (meanings.get(&one), meanings.get(&other))
                && before.terms == after.negated().terms
                && before.constant + after.constant > 0
                && before.constant.max(after.constant) <= MAX_VALUE
                && !is_taken[*first]
                && !is_taken[*second]
            {
                (is_taken[*first], is_taken[*second]) = (true, true);
                self.clause(&[!one, !other]);
                self.choose_order(one, before, after);
                if let Some([start, rival]) =
                    before.pair().filter(|it| it[0].is_negative() != it[1].is_negative())
                {
                    let [(early, early_form), (late, late_form)] = if start.is_negative() {
                        [(rival, before), (-start, after)]
                    } else {
                        [(start, before), (-rival, after)]
                    };
                    rivals.entry(early).or_default().insert(late, early_form.constant);
                    rivals.entry(late).or_default().insert(early, late_form.constant);
                }
            }
        }
        rivals.keys().for_each(|&start| self.note_start(start, true));
        if self.purpose == Purpose::Search {
            self.find_resources(&rivals)?;
        }
        Ok(ties.into_iter().zip(is_taken).filter(|tie| !tie.1).map(|tie| tie.0).collect())
    }

    /// Covers the pairs greedily with sets of tasks of which no two overlap.
    fn find_resources(&mut self, rivals: &Rivals) -> Restated {
        let mut covered = FxHashSet::default();
        for (&first, others) in rivals.iter().filter(|task| task.1.len() <= 2 * MOST_PAIRED_TASKS) {
            for &second in others.keys() {
                if covered.contains(&(first, second)) {
                    continue;
                }
                self.afford(others.len())?;
                let mut starts = vec![first, second];
                for &next in others.keys() {
                    if starts.iter().all(|start| rivals[start].contains_key(&next)) {
                        starts.push(next);
                    }
                }
                covered.extend(starts.iter().flat_map(|&one| starts.iter().map(move |&other| (one, other))));
                self.find_edges(tasks_of(&starts, rivals));
            }
        }
        Ok(())
    }
}

/// Starts and durations for three or more rivals. A view may be any moment of its task, such as the end, so the starts
/// are worked out from the leads: those that one task has over the others all end at their starts.
fn tasks_of(views: &[View], rivals: &Rivals) -> Vec<(Operand, Operand)> {
    let [first, second, third, ..] = *views else { return Vec::new() };
    let lead = |one: View, other: View| rivals[&one][&other];
    let start = |view: View| {
        let offset = if view == first {
            lead(second, third) - lead(second, first) - lead(first, third)
        } else {
            -lead(first, view)
        };
        Operand { view, offset }
    };
    let task = |&view: &View| {
        let others = views.iter().filter(|&&other| other != view);
        let duration =
            others.map(|&other| lead(view, other) + start(other).offset - start(view).offset).min()?;
        (duration > 0).then_some((start(view), Operand::constant(duration)))
    };
    views.iter().filter_map(task).collect()
}
