//! What a run takes from the proof: which alternatives to leave out, and which of a free order to try first.
//!
//! None of it is trusted. A run that leaves out an alternative can only miss an answer, because it never
//! leaves out one that might reach a cut.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tasks::Place;
use crate::check::case::Graph;
use crate::check::goals::{Branch, Kind, unqualified};
use crate::check::store::Records;
use crate::library::SolverUse;
use crate::program::{Predicate, PredicateKey, Theory};
use crate::proof::{Document, Justification, Step};
use crate::term::Term;

/// A labeling tries at most so many of the proof's tuples, and looks at so many steps for the nearest.
const MOST_TUPLES: usize = 1000;
const NEARBY_STEPS: usize = 1000;

/// The part of the proof that a body or a goal is to follow.
#[derive(Clone)]
pub enum Lead {
    None,
    /// The goal on its final values.
    Goal(Term),
    /// The conjuncts of the body are the last uses of this step.
    Uses(usize),
    /// The conjuncts of the body are these.
    Conjuncts(Rc<[Term]>),
}

pub struct Hints {
    pub document: Rc<Document>,
    pub kinds: Vec<Kind>,
    pub step_of: FxHashMap<Term, usize>,
    pub graph: Graph,
    pub records: Rc<Records>,
    /// The step that the run last entered.
    pub focus: Option<usize>,
    tuples: OnceCell<FxHashMap<usize, Vec<Term>>>,
    claims: OnceCell<FxHashMap<Term, usize>>,
    lists: OnceCell<FxHashMap<u64, Term>>,
}

impl Hints {
    pub fn new(
        document: Rc<Document>,
        kinds: Vec<Kind>,
        step_of: FxHashMap<Term, usize>,
        graph: Graph,
    ) -> Hints {
        Hints {
            records: Rc::new(Records::new(document.learned.clone())),
            document,
            kinds,
            step_of,
            graph,
            focus: None,
            tuples: OnceCell::new(),
            claims: OnceCell::new(),
            lists: OnceCell::new(),
        }
    }

    pub fn step(&self, index: usize) -> &Step {
        &self.document.proof.steps[index]
    }

    /// A cut keeps the first solution of what stands before it, so all of that is searched.
    pub fn lead_of_part(&self, place: &Place, at: usize) -> Lead {
        let goals = match &place.lead {
            _ if at < place.body.past_cuts => return Lead::None,
            Lead::None => return Lead::None,
            Lead::Goal(goal) => std::slice::from_ref(goal),
            Lead::Uses(step) => &self.step(*step).uses[..],
            Lead::Conjuncts(goals) => goals,
        };
        let index = goals.len().checked_sub(place.body.parts.len()).map(|skipped| skipped + at);
        index.map_or(Lead::None, |index| Lead::Goal(goals[index].clone()))
    }

    pub fn step_for(&self, lead: &Lead) -> Option<usize> {
        if let Lead::Goal(goal) = lead { self.step_of.get(goal).copied() } else { None }
    }

    /// The lead for the branch of a control.
    pub fn enter(&mut self, lead: &Lead) -> Lead {
        let step = self.step_for(lead);
        self.focus = step.or(self.focus);
        step.map_or(Lead::None, Lead::Uses)
    }

    /// Which side of a disjunction the proof takes.
    pub fn branch_taken(&self, theory: &Theory, within: &Lead) -> Option<usize> {
        let Lead::Uses(step) = within else { return None };
        let Step { goal, uses, .. } = self.step(*step);
        Branch::all(theory, goal).iter().position(|branch| branch.is(theory, uses))
    }

    pub fn step_by_clause(&self, lead: &Lead, key: PredicateKey) -> Option<usize> {
        self.step_for(lead).filter(|step| {
            matches!(&self.kinds[*step], Kind::Defined(predicate) if predicate.key == key)
                && self.step(*step).justification != Justification::Assumed
        })
    }

    /// The place of the step's clause among those of its predicate.
    pub fn row_of(&self, step: usize, predicate: &Predicate) -> Option<usize> {
        let (Justification::Clause(number) | Justification::Library { index: number, .. }) =
            self.step(step).justification
        else {
            return None;
        };
        predicate.clauses.binary_search_by_key(&number, |clause| clause.number).ok()
    }

    /// The tuples of this length that the proof's labelings gave, those under the focus first.
    pub fn tuples(&self, theory: &Theory, length: usize) -> Vec<Term> {
        let all = self.tuples.get_or_init(|| {
            let mut by_length: FxHashMap<usize, Vec<Term>> = FxHashMap::default();
            for tuple in (0..self.kinds.len()).filter_map(|step| self.tuple(theory, step)) {
                by_length.entry(tuple.items().count()).or_default().push(tuple);
            }
            by_length
        });
        let Some(all) = all.get(&length) else { return Vec::new() };
        let (mut pending, mut nearby) = (Vec::from_iter(self.focus), Vec::new());
        for _ in 0..NEARBY_STEPS {
            let Some(step) = pending.pop() else { break };
            nearby.extend(self.tuple(theory, step).filter(|tuple| tuple.items().count() == length));
            pending.extend(self.graph.used_by(step).iter().take(NEARBY_STEPS).rev());
        }
        let mut seen = FxHashSet::default();
        nearby.iter().chain(all).filter(|tuple| seen.insert(*tuple)).take(MOST_TUPLES).cloned().collect()
    }

    /// Whether `tuples` has left none out so far.
    pub fn gives_all_tuples(&self) -> bool {
        self.tuples.get().is_some_and(|all| all.values().all(|tuples| tuples.len() <= MOST_TUPLES))
    }

    fn tuple(&self, theory: &Theory, step: usize) -> Option<Term> {
        let Kind::Primitive(entry) = &self.kinds[step] else { return None };
        let last = unqualified(theory, &self.step(step).goal).args().last()?;
        (entry.solver_use == Some(SolverUse::Labeling) && last.is_ground() && last.as_list().is_some())
            .then(|| last.clone())
    }

    /// Puts the answers of a table in the order of the claims, then of the steps, and the others last.
    pub fn rank(&self, answer: &Term) -> (usize, usize) {
        let claims =
            self.claims.get_or_init(|| self.document.proof.claims.iter().cloned().zip(0..).collect());
        let place = |places: &FxHashMap<Term, usize>| places.get(answer).copied().unwrap_or(usize::MAX);
        (place(claims), place(&self.step_of))
    }

    /// A list that the proof has collected, and that may be these items in another order.
    pub fn collected<'a>(&self, theory: &Theory, items: impl Iterator<Item = &'a Term>) -> Option<&Term> {
        let lists = self.lists.get_or_init(|| {
            let steps = self.document.proof.steps.iter();
            let collected = steps.filter(|step| step.justification == Justification::Collected);
            let lists = collected.filter_map(|step| unqualified(theory, &step.goal).args().get(2));
            lists.map(|list| (unordered(list.items()), list.clone())).collect()
        });
        lists.get(&unordered(items))
    }
}

/// A hash that ignores the order of the items and the names of their variables.
fn unordered<'a>(items: impl Iterator<Item = &'a Term>) -> u64 {
    items.fold(0, |sum, item| sum.wrapping_add(item.renumbered().0.fingerprint()))
}
