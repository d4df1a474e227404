//! A rule's body as alternatives, each a plain sequence of steps.
//!
//! A goal that reaches derived facts through backward rules can be unfolded: each way to answer it becomes an
//! alternative, so that the search can start from a new fact there too.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use kernel::atom;
use kernel::program::Clause;
use kernel::sorting::SharedSort;
use kernel::syntax::Variable;
use kernel::term::Term;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use crate::engine::proving::log::body_variables;
use crate::engine::{Machine, Prepared};

/// A body with more goals or alternatives than this is left to the machine as a whole.
const MAX_GOALS: usize = 200;
const MAX_ALTERNATIVES: usize = 64;

#[derive(Clone)]
pub(super) enum Step {
    /// One of several ways is taken. They are numbered in the order in which the machine would try them.
    Branch { choice: u32, way: Way },
    /// A goal that only these rows answer. The rule's earlier turns have seen the relation up to `seen`.
    Match { goal: Term, relation: usize, rows: Range<u32>, seen: u32 },
    /// Any other goals.
    Solve { goal: Term, prepared: OnceCell<Prepared> },
}

#[derive(Clone)]
pub(super) enum Way {
    /// Of an `or`.
    Side,
    /// Some of the facts of an unfolded goal.
    Facts,
    /// A clause of an unfolded goal, with the variables that stand for those that only its body has.
    Clause(Rc<(Rc<Clause>, Vec<u32>)>),
}

impl Step {
    pub fn goal(&self) -> Option<&Term> {
        match self {
            Step::Branch { .. } => None,
            Step::Match { goal, .. } | Step::Solve { goal, .. } => Some(goal),
        }
    }

    pub fn solve(goal: Term) -> Step {
        Step::Solve { goal, prepared: OnceCell::new() }
    }

    pub fn is_solve(&self) -> bool {
        matches!(self, Step::Solve { .. })
    }

    pub fn matching(goal: &Term, relation: usize, rows: Range<u32>) -> Step {
        Step::Match { goal: goal.clone(), relation, rows, seen: 0 }
    }
}

pub(super) const ALL_ROWS: Range<u32> = 0..u32::MAX;

pub(super) type Steps = SmallVec<[Step; 1]>;
pub(super) type Alternatives = SmallVec<[Steps; 1]>;

#[derive(Clone)]
struct Unfinished {
    steps: Steps,
    /// Last first.
    goals: SmallVec<[Term; 4]>,
}

impl Unfinished {
    fn taking(&self, choice: usize, way: Way) -> Unfinished {
        let mut taken = self.clone();
        taken.steps.push(Step::Branch { choice: choice as u32, way });
        taken
    }
}

/// Goals are unfolded if `variables` is given. It has the rule's, and gains those of the clauses.
pub(super) fn split(
    clause: &Clause,
    machine: &mut Machine,
    mut variables: Option<&mut Vec<Variable>>,
) -> Option<Alternatives> {
    if clause.goal_spans.len() > MAX_GOALS {
        return None;
    }
    let (mut alternatives, unfolds) = (Alternatives::new(), variables.is_some());
    let mut unfinished: SmallVec<[Unfinished; 1]> =
        smallvec![Unfinished { steps: Steps::new(), goals: smallvec![clause.body.clone()] }];
    while let Some(mut current) = unfinished.pop() {
        while let Some(goal) = current.goals.pop() {
            let mut ways = Vec::new();
            match (goal.parts(), machine.matched_relation(&goal)) {
                (_, Some(relation)) => current.steps.push(Step::matching(&goal, relation, ALL_ROWS)),
                (Some(("and" | ".", [left, right])), _) => {
                    current.goals.extend([right.clone(), left.clone()])
                }
                (Some(("[]", [])), _) => {}
                (Some(("or", sides @ [_, _])), _) if reaches_derived_facts(&goal, machine, unfolds) => {
                    for (choice, side) in sides.iter().enumerate() {
                        ways.push(current.taking(choice, Way::Side));
                        ways[choice].goals.push(side.clone());
                    }
                }
                _ if let Some(variables) = &mut variables
                    && reaches_derived_facts(&goal, machine, true) =>
                {
                    ways = unfold(&goal, &current, variables, machine)?;
                }
                _ if let Some(Step::Solve { goal: before, .. }) = current.steps.last_mut() => {
                    *before = Term::compound(atom!("and"), [before.clone(), goal.clone()]);
                }
                _ => current.steps.push(Step::solve(goal.clone())),
            }
            if !ways.is_empty() {
                current = ways.remove(0);
                unfinished.extend(ways.into_iter().rev());
            }
            // This also ends the unfolding of a recursion.
            if alternatives.len() + unfinished.len() >= MAX_ALTERNATIVES
                || (unfolds && current.steps.len() > MAX_GOALS)
            {
                return None;
            }
        }
        alternatives.push(current.steps);
    }
    Some(alternatives)
}

/// Whether splitting a goal, or unfolding it, would bring out a match over derived facts.
fn reaches_derived_facts(goal: &Term, machine: &mut Machine, unfolds: bool) -> bool {
    let (mut pending, mut entered) = (vec![goal.clone()], FxHashSet::default());
    while let Some(goal) = pending.pop() {
        if let Some(("and" | "or" | ".", parts @ [_, _])) = goal.parts() {
            pending.extend_from_slice(parts);
        } else if let Some(id) =
            if unfolds { machine.facts_for(&goal) } else { machine.matched_relation(&goal) }
        {
            let relation = &machine.facts.relations[id];
            if relation.derived {
                return true;
            }
            let clauses = relation.general_clauses(&goal).filter(|clause| entered.insert(clause.number));
            pending.extend(clauses.map(|clause| clause.body.clone()));
        }
    }
    false
}

/// The ways to answer a goal: by its derived facts, then by its stated ones and its clauses as they are written.
fn unfold(
    goal: &Term,
    before: &Unfinished,
    variables: &mut Vec<Variable>,
    machine: &mut Machine,
) -> Option<Vec<Unfinished>> {
    let id = machine.facts_for(goal)?;
    let relation = &machine.facts.relations[id];
    let mut clauses: Vec<&Rc<Clause>> = relation.general_clauses(goal).collect();
    let is_unfit =
        |clause: &&Rc<Clause>| clause.goal_spans.len() > MAX_GOALS || clause.body.holds_name(&["!"]);
    if clauses.len() > MAX_ALTERNATIVES || clauses.iter().any(is_unfit) {
        return None;
    }
    clauses.shared_sort_by_key(|clause| clause.number);
    // Within a clause's negation they have that clause's names, and so must have values.
    goal.variables().into_iter().for_each(|number| variables[number as usize].anonymous = false);
    let mut ways = Vec::new();
    let add_facts = |rows: Range<u32>, ways: &mut Vec<Unfinished>| {
        if !rows.is_empty() {
            let mut way = before.taking(ways.len(), Way::Facts);
            way.steps.push(Step::matching(goal, id, rows));
            ways.push(way);
        }
    };
    let (mut passed, stated) = (0, relation.stated.len() as u32);
    if relation.derived {
        add_facts(stated..u32::MAX, &mut ways);
    }
    for clause in clauses {
        let earlier = relation.stated.partition_point(|fact| fact.number < clause.number) as u32;
        add_facts(std::mem::replace(&mut passed, earlier)..earlier, &mut ways);
        ways.push(resolve(goal, clause, before, ways.len(), variables));
    }
    add_facts(passed..stated, &mut ways);
    // Arguments that double at each level of a recursion would soon be too large to compile.
    let is_small = |way: &Unfinished| way.goals.iter().all(|goal| goal.is_ground() || goal.size() < 1 << 16);
    ways.iter().all(is_small).then_some(ways)
}

/// Puts a clause's body in the place of a goal. What of its head cannot be substituted is unified as the rule runs.
fn resolve(
    goal: &Term,
    clause: &Rc<Clause>,
    before: &Unfinished,
    choice: usize,
    variables: &mut Vec<Variable>,
) -> Unfinished {
    let mut values: Vec<Option<Term>> = vec![None; clause.variables.len()];
    let (mut pairs, mut equations) = (vec![(&clause.head, goal)], Vec::new());
    while let Some((pattern, argument)) = pairs.pop() {
        let root = |term: &Term| term.callable().map(|(name, arguments)| (name, arguments.len()));
        match pattern {
            Term::Var(number) if values[*number as usize].is_none() => {
                values[*number as usize] = Some(argument.clone());
            }
            _ if root(pattern).is_some() && root(pattern) == root(argument) => {
                pairs.extend(pattern.args().iter().zip(argument.args()).rev());
            }
            _ => equations.push((pattern, argument)),
        }
    }
    let mut fresh = |variable: &Variable| {
        variables.push(*variable);
        Term::Var(variables.len() as u32 - 1)
    };
    let values: Vec<Term> = values
        .into_iter()
        .zip(&*clause.variables)
        .map(|(value, own)| value.unwrap_or_else(|| fresh(own)))
        .collect();
    let renamed = |term: &Term| term.substitute(|number| values[number as usize].clone());
    let logged = body_variables(clause).into_iter().flat_map(|number| values[number as usize].variables());
    let mut way = before.taking(choice, Way::Clause(Rc::new((clause.clone(), logged.collect()))));

    // A variable that nothing has seen yet can wait for its value until the body has made that ground.
    let can_wait = |argument: &Term| {
        let mut occurrences = 0;
        for term in before.steps.iter().filter_map(Step::goal).chain([goal]) {
            term.walk(|part| {
                occurrences += usize::from(part == argument);
                !part.is_ground()
            });
        }
        argument.is_var() && occurrences == 1 && goal.size() <= 16
    };
    let (late, early): (Vec<_>, Vec<_>) = equations.into_iter().partition(|(_, argument)| can_wait(argument));
    let unification = |(pattern, argument): (&Term, &Term)| {
        Term::compound(atom!("unify"), [argument.clone(), renamed(pattern)])
    };
    way.goals.extend(late.into_iter().map(unification));
    way.goals.extend((clause.body != Term::TRUE).then(|| renamed(&clause.body)));
    way.goals.extend(early.into_iter().map(unification));
    way
}
