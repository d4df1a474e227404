//! Which variables of a clause the branches taken can bind.
//!
//! In `\+ X = f(_)` the `_` means "any value". A step that gave it one value would deny less than the
//! clause does, so a variable that is only tested must stay a variable, and one of its own.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::cut::branch_with_cut;
use super::open_values;
use crate::check::builtins;
use crate::check::case::Case;
use crate::check::fault::Fault;
use crate::check::goals::{Branch, Kind, unqualified};
use crate::check::unify::Substitution;
use crate::library::MetaArgument;
use crate::program::rules::PatternIndex;
use crate::program::{Clause, ClauseKind, Goal, Theory};
use crate::proof::Justification;
use crate::syntax::{Parsed, Variable};
use crate::term::Term;

/// Identical branches can be read in many ways. No more than this many are tried.
const MOST_READINGS: usize = 64;

/// So few heads are tried one by one.
const FEW_HEADS: usize = 8;

/// A clause or question, taken apart.
pub struct Outline {
    heads: Vec<Term>,
    /// Their places, if they are many.
    head_index: Option<Box<PatternIndex<usize>>>,
    /// The variables of a forward rule's heads, in order of first appearance.
    pub head_variables: Vec<u32>,
    pub body: Vec<Term>,
    /// The variables that must stay unbound if a reading only tests them. None is in a head.
    inner: Vec<(u32, Variable)>,
    /// What the goals outside the controls do.
    certain: Reading,
    controls: Vec<Term>,
    /// Whatever branches are taken, every variable can get its value from the caller or the body.
    is_plain: bool,
    /// It is a forward rule whose body may mention a variable of the head and still leave it unbound.
    pub may_leave_open: bool,
}

/// By the address of the clause, which the entry keeps alive.
pub type Outlines = FxHashMap<*const Clause, (Rc<Clause>, Rc<Outline>)>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Unmentioned,
    Tested,
    Bindable,
}

/// The role of each variable along one choice of branches.
pub type Reading = Vec<Role>;

pub fn outline(case: &mut Case, clause: &Rc<Clause>) -> Rc<Outline> {
    let theory = &case.theory;
    let build = || {
        let (heads, body) = match clause.kind {
            ClauseKind::Fact => (vec![clause.head.clone()], None),
            ClauseKind::Forward => (crate::program::rules::heads(clause), Some(&clause.body)),
            _ => (vec![clause.head.clone()], Some(&clause.body)),
        };
        (
            clause.clone(),
            Rc::new(Outline::new(theory, heads, body, &clause.variables, clause.kind == ClauseKind::Forward)),
        )
    };
    case.outlines.entry(Rc::as_ptr(clause)).or_insert_with(build).1.clone()
}

impl Outline {
    pub fn of_question(theory: &Theory, question: &Parsed) -> Outline {
        Outline::new(theory, Vec::new(), Some(&question.term), &question.variables, false)
    }

    fn new(
        theory: &Theory,
        heads: Vec<Term>,
        body: Option<&Term>,
        variables: &[Variable],
        invents: bool,
    ) -> Outline {
        let body = body.map(|body| theory.conjuncts(body)).unwrap_or_default();
        let mut certain = vec![Role::Unmentioned; variables.len()];
        let controls =
            body.iter().filter(|goal| !note_plain_goal(theory, goal, &mut certain)).cloned().collect();
        let mut outer = certain.clone();
        heads.iter().for_each(|head| note(&mut outer, head, Role::Bindable));
        let inner = (0..)
            .zip(variables.iter().copied())
            .filter(|(place, _)| outer[*place as usize] != Role::Bindable);
        let inner: Vec<_> = inner.collect();
        let is_plain =
            if invents { certain.iter().all(|role| *role == Role::Bindable) } else { inner.is_empty() };
        let may_leave_open = invents && open_values::are_possible(theory, &heads, &body);
        let head_variables = if invents { Term::list(heads.iter().cloned()).variables() } else { Vec::new() };
        let mut head_index = None::<Box<PatternIndex<usize>>>;
        if heads.len() > FEW_HEADS {
            for (place, head) in heads.iter().enumerate() {
                head_index.get_or_insert_default().insert(head.clone(), place);
            }
        }
        Outline {
            heads,
            head_index,
            head_variables,
            body,
            inner,
            certain,
            controls,
            is_plain,
            may_leave_open,
        }
    }

    /// The heads that a goal may be an instance of, as they are written.
    pub fn heads_for(&self, goal: &Term) -> SmallVec<[&Term; 2]> {
        let Some(index) = &self.head_index else { return self.heads.iter().collect() };
        let mut places: Vec<usize> = index.unifying(goal).copied().collect();
        places.sort_unstable();
        places.into_iter().map(|place| &self.heads[place]).collect()
    }
}

fn note(reading: &mut Reading, term: &Term, role: Role) {
    term.walk(|subterm| {
        if let Term::Var(variable) = subterm
            && let Some(known) = reading.get_mut(*variable as usize)
        {
            *known = role.max(*known);
        }
        !subterm.is_ground()
    });
}

/// Notes the roles of the variables of a goal, unless it is a control.
fn note_plain_goal(theory: &Theory, goal: &Term, reading: &mut Reading) -> bool {
    let arguments = unqualified(theory, goal).args();
    let tested = match Kind::of(theory, goal) {
        Kind::Control | Kind::Catch => return false,
        Kind::Negation => arguments.len(),
        Kind::Primitive(entry) if builtins::Properties::of(entry).only_tests => arguments.len(),
        Kind::Collection(entry) if entry.arguments.contains(&MetaArgument::Existential) => {
            note_grouping(arguments, reading);
            return true;
        }
        Kind::Collection(entry) => match entry.name.name() {
            "findall" | "forall" => 2,
            "aggregate_all" => arguments.len() - 1,
            _ => 0,
        },
        _ => {
            note(reading, goal, Role::Bindable);
            return true;
        }
    };
    for (place, argument) in arguments.iter().enumerate() {
        note(reading, argument, if place < tested { Role::Tested } else { Role::Bindable });
    }
    true
}

/// `bagof` and its like bind the variables of their goal, but for those of the template or before a `^`.
fn note_grouping(arguments: &[Term], reading: &mut Reading) {
    let [templates @ .., goal, result] = arguments else { return };
    let mut own: Vec<u32> = templates.iter().flat_map(Term::variables).collect();
    let mut goal = goal;
    while let Some(("^", [hidden, inner])) = goal.parts() {
        own.extend(hidden.variables());
        goal = inner;
    }
    for variable in goal.variables() {
        note(
            reading,
            &Term::Var(variable),
            if own.contains(&variable) { Role::Tested } else { Role::Bindable },
        );
    }
    note(reading, result, Role::Bindable);
}

/// The readings of an instance under which each variable that is only tested has stayed free.
/// Empty if the clause is plain.
pub fn readings(case: &mut Case, outline: &Outline, values: &Substitution) -> Result<Vec<Reading>, Fault> {
    if outline.is_plain {
        return Ok(Vec::new());
    }
    let mut readings = follow_branches(case, outline, values);
    let mut fault = None;
    readings.retain(|reading| {
        let mut tested = outline.inner.iter().filter(|(place, _)| reading[*place as usize] == Role::Tested);
        let bound = tested.find(|(place, _)| !case.ranges.stays_free(*place, values, reading.len()));
        bound.inspect(|(_, variable)| fault = Some(Fault::LocalVariableBound(variable.name))).is_none()
    });
    fault.filter(|_| readings.is_empty()).map_or(Ok(readings), Err)
}

/// Walks each control beside its instance, whose step tells the branch taken.
fn follow_branches(case: &Case, outline: &Outline, values: &Substitution) -> Vec<Reading> {
    let theory = &case.theory;
    let instance =
        |goal: &Term| goal.substitute(|variable| values.get(variable).cloned().unwrap_or(Term::NIL));
    let controls: Vec<_> = outline.controls.iter().map(|goal| (goal.clone(), instance(goal))).collect();
    let (mut open, mut complete) = (vec![(outline.certain.clone(), controls)], Vec::new());
    while let Some((mut reading, mut pending)) = open.pop() {
        while let Some((goal, instance)) = pending.pop() {
            if let (Goal::And(left, right), Goal::And(first, second)) =
                (theory.view(&goal), theory.view(&instance))
            {
                pending.extend([(left, first), (right, second)]);
            } else if !note_plain_goal(theory, &goal, &mut reading) {
                // A value for its own variable could make a branch seem not to reach its cut.
                if let Some(left) = branch_with_cut(theory, &goal) {
                    note(&mut reading, &left, Role::Tested);
                }
                let mut taken = branches_taken(case, &goal, &instance).into_iter();
                let Some(first) = taken.next() else {
                    note(&mut reading, &goal, Role::Bindable);
                    continue;
                };
                for other in taken.filter(|_| open.len() + complete.len() < MOST_READINGS).collect::<Vec<_>>()
                {
                    let (mut reading, mut pending) = (reading.clone(), pending.clone());
                    enter(other, &mut reading, &mut pending);
                    open.push((reading, pending));
                }
                enter(first, &mut reading, &mut pending);
            }
        }
        complete.push(reading);
    }
    complete
}

fn enter((branch, instance): (Branch, Branch), reading: &mut Reading, pending: &mut Vec<(Term, Term)>) {
    branch.denied.iter().for_each(|condition| note(reading, condition, Role::Tested));
    pending.extend(branch.goals.into_iter().zip(instance.goals));
}

/// None if the clause does not show the shape of the control, as in `call(G, X)`.
fn branches_taken(case: &Case, control: &Term, instance: &Term) -> Vec<(Branch, Branch)> {
    let theory = &case.theory;
    let step = case.step_of.get(instance).map(|step| &case.document.proof.steps[*step]);
    let Some(step) = step.filter(|step| step.justification == Justification::Control) else {
        return Vec::new();
    };
    let (branches, instances) = (Branch::all(theory, control), Branch::all(theory, instance));
    let is_shown = branches.len() == instances.len()
        && branches
            .iter()
            .zip(&instances)
            .all(|(branch, instance)| branch.goals.len() == instance.goals.len());
    branches
        .into_iter()
        .zip(instances)
        .filter(|(_, instance)| is_shown && instance.is(theory, &step.uses))
        .collect()
}

/// The least and greatest variable of large terms. Variables are numbered as they first appear, so
/// a new one is seen not to occur in a long list without walking the list at every step.
#[derive(Default)]
pub struct Ranges(FxHashMap<Term, (u32, u32)>);

impl Ranges {
    const SMALL: u32 = 32;

    fn stays_free(&mut self, place: u32, values: &Substitution, count: usize) -> bool {
        let Some(&Term::Var(variable)) = values.get(place) else { return false };
        let mut others =
            (0..count as u32).filter(|other| *other != place).filter_map(|other| values.get(other));
        !others.any(|value| self.occurs(variable, value))
    }

    fn occurs(&mut self, variable: u32, term: &Term) -> bool {
        let (mut pending, mut entered) = (vec![term], FxHashSet::default());
        while let Some(term) = pending.pop() {
            let (least, greatest) = self.range(term);
            if (least..=greatest).contains(&variable) && entered.insert(term) {
                if term.is_var() {
                    return true;
                }
                pending.extend(term.args());
            }
        }
        false
    }

    fn range(&mut self, term: &Term) -> (u32, u32) {
        let mut pending = vec![term];
        while let Some(&next) = pending.last() {
            if self.known(next).is_some() {
                pending.pop();
                continue;
            }
            let waiting = pending.len();
            pending.extend(next.args().iter().filter(|argument| self.known(argument).is_none()));
            if pending.len() == waiting {
                let range = widest(next.args().iter().filter_map(|argument| self.known(argument)));
                self.0.insert(next.clone(), range);
            }
        }
        self.known(term).unwrap_or(NO_VARIABLES)
    }

    fn known(&self, term: &Term) -> Option<(u32, u32)> {
        match term {
            _ if term.is_ground() => Some(NO_VARIABLES),
            Term::Var(variable) => Some((*variable, *variable)),
            _ if term.size() <= Ranges::SMALL => {
                Some(widest(term.args().iter().filter_map(|part| self.known(part))))
            }
            _ => self.0.get(term).copied(),
        }
    }
}

const NO_VARIABLES: (u32, u32) = (u32::MAX, 0);

fn widest(ranges: impl Iterator<Item = (u32, u32)>) -> (u32, u32) {
    ranges.fold(NO_VARIABLES, |(least, greatest), (low, high)| (least.min(low), greatest.max(high)))
}
