//! The program as the machine reads it. Each body and predicate is looked at once, when it is first run.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Unsettled;
use super::loading::{self, Step};
use super::natives::Native;
use super::rows::Rows;
use crate::Notation;
use crate::check::builtins;
use crate::check::conditions::cut::cuts;
use crate::library::{self, Entry, Evidence};
use crate::program::{Clause, Goal, Predicate, PredicateKey, Theory};
use crate::syntax::Variable;
use crate::term::{Atom, Term};

/// These library predicates ask whether a term is a variable, or is small, only to choose between ways to one result.
const EITHER_WAY: [&str; 8] =
    ["leaves", "$mode", "$index_mode", "element", "fd_in", "serialized", "solver_expression", "zcompare"];

const USES_OPERATORS: [(&str, u32); 4] =
    [("term_to_atom", 2), ("term_string", 2), ("atom_to_term", 3), ("format", 3)];

/// The clause or question that a body is written in.
pub struct Origin {
    pub is_wildcard: Vec<bool>,
    /// A constrained unknown may pass for a variable, although the engine might have bound it.
    pub goes_either_way: bool,
    /// It is a clause of a program that is being loaded.
    pub is_loading: bool,
}

impl Origin {
    pub fn new(variables: &[Variable], goes_either_way: bool) -> Rc<Origin> {
        Rc::new(Origin {
            is_wildcard: variables.iter().map(|it| it.anonymous).collect(),
            goes_either_way,
            is_loading: false,
        })
    }
}

/// A conjunction.
pub struct Body {
    pub parts: Vec<Part>,
    /// No part from this one on has a cut.
    pub past_cuts: usize,
    /// `None` for a goal that the run has made.
    pub origin: Option<Rc<Origin>>,
}

pub struct Part {
    /// As it is written.
    pub term: Term,
    pub goal: Goal,
    /// The place in `Code::procedures` of the predicate that it calls.
    pub procedure: Option<usize>,
    /// It is a negation or a `once` with a variable among its controls, whose value may be a cut or an arrow.
    pub is_read_late: bool,
}

pub struct Procedure {
    pub key: PredicateKey,
    pub way: Way,
}

pub enum Way {
    Clauses(Box<Clauses>),
    Native(Native),
    Builtin(&'static Entry),
    /// Nothing defines it, and the rule language takes that as false.
    Fails,
    Unsettled(Unsettled),
    Loading(Step),
}

pub struct Clauses {
    pub predicate: Rc<Predicate>,
    pub stated: Rc<Rows>,
    pub derived: RefCell<Rows>,
    /// Which clauses have a cut, and the first that has.
    pub cuts: Rc<[bool]>,
    pub first_cut: Option<usize>,
    pub are_facts: bool,
    /// A call that no `=>` rule commits to raises an error.
    pub must_commit: bool,
    pub guard: Option<Guard>,
    /// The row of the first of `bodies`.
    first_rule: usize,
    bodies: Vec<OnceCell<Rc<Body>>>,
}

/// What takes a look at every clause of a predicate. It is kept with the predicate, for all checks.
struct Digest {
    heads: Rc<Rows>,
    cuts: Rc<[bool]>,
    first_cut: Option<usize>,
    /// From the first clause that has a body to the last.
    rules: Range<usize>,
    has_dollar: bool,
}

impl Digest {
    fn of(theory: &Theory, all: &[Rc<Clause>]) -> Digest {
        let mut heads = Rows::default();
        all.iter().for_each(|clause| heads.push(clause.head.clone()));
        let cuts: Rc<[bool]> = all.iter().map(|clause| cuts(theory, &clause.body)).collect();
        let has_body = |clause: &Rc<Clause>| clause.body != Term::TRUE;
        let end = all.iter().rposition(has_body).map_or(0, |last| last + 1);
        Digest {
            heads: Rc::new(heads),
            first_cut: cuts.iter().position(|cuts| *cuts),
            cuts,
            rules: all.iter().position(has_body).unwrap_or(0)..end,
            has_dollar: all.iter().any(|clause| clause.marks.cuts_before_dollar.is_some()),
        }
    }
}

/// A library predicate's check of its arguments.
pub struct Guard {
    pub clause: Clause,
    pub body: OnceCell<Rc<Body>>,
    /// If it looks at one argument only, it is skipped where that has the functor of some head.
    pub only_argument: Option<usize>,
}

impl Guard {
    fn new(clause: Clause) -> Guard {
        let (used, arguments) = (clause.body.variables(), clause.head.args());
        let is_checked = |place: &usize| matches!(&arguments[*place], Term::Var(it) if used.contains(it));
        let checked: Vec<usize> = (0..arguments.len()).filter(is_checked).collect();
        Guard {
            only_argument: checked.first().copied().filter(|_| checked.len() == 1),
            body: OnceCell::new(),
            clause,
        }
    }
}

/// What the program might change in a goal that a rerun does not see: at startup, or in another question.
#[derive(Clone, Copy)]
pub struct Changes {
    pub clauses: bool,
    pub operators: bool,
    pub flags: bool,
}

pub struct Code {
    pub theory: Rc<Theory>,
    pub procedures: Vec<Rc<Procedure>>,
    places: FxHashMap<PredicateKey, usize>,
    /// By the addresses of the term and its origin, both of which the entry keeps alive.
    branches: FxHashMap<(usize, *const Origin), (Term, Rc<Body>)>,
    changes: Changes,
    /// The program is still being loaded.
    pub is_loading: bool,
    /// Done since the machine last took it.
    pub work: u64,
}

fn has_variable_goal(theory: &Theory, goal: &Term) -> bool {
    let mut pending = vec![goal.clone()];
    while let Some(goal) = pending.pop() {
        match theory.view(&goal) {
            Goal::Variable => return true,
            Goal::And(left, right) | Goal::Or(left, right) => pending.extend([left, right]),
            Goal::If { condition, then, otherwise, .. } => {
                pending.extend([condition, then].into_iter().chain(otherwise))
            }
            Goal::Qualified { goal, .. } => pending.push(goal),
            _ => {}
        }
    }
    false
}

impl Code {
    pub fn new(theory: Rc<Theory>, changes: Changes) -> Code {
        Code {
            theory,
            procedures: Vec::new(),
            places: FxHashMap::default(),
            branches: FxHashMap::default(),
            changes,
            is_loading: false,
            work: 0,
        }
    }

    pub fn body(&mut self, term: &Term, origin: Option<Rc<Origin>>) -> Rc<Body> {
        let theory = self.theory.clone();
        let (mut pending, mut parts, mut past_cuts) = (vec![term.clone()], Vec::new(), 0);
        while let Some(term) = pending.pop() {
            let goal = match theory.view(&term) {
                Goal::Catch { goal, catcher, recovery } if self.is_loading => Goal::Predicate {
                    key: PredicateKey { module: Atom::SYSTEM, name: crate::atom!("catch"), arity: 3 },
                    goal: Term::compound("catch", [goal, catcher, recovery]),
                },
                goal => goal,
            };
            let procedure = match &goal {
                Goal::And(first, second) => {
                    pending.extend([second.clone(), first.clone()]);
                    continue;
                }
                Goal::Empty => continue,
                Goal::Predicate { key, .. } => Some(self.procedure(*key)),
                _ => None,
            };
            self.work += 8 + if procedure.is_none() { u64::from(term.size().min(1 << 18) / 8) } else { 0 };
            if procedure.is_none() && cuts(&theory, &term) {
                past_cuts = parts.len() + 1;
            }
            let is_read_late = matches!(&goal, Goal::Not { goal, .. } | Goal::Once(goal) if has_variable_goal(&theory, goal));
            parts.push(Part { term, goal, procedure, is_read_late });
        }
        Rc::new(Body { parts, past_cuts, origin })
    }

    /// A goal within a control of `outer`.
    pub fn branch(&mut self, term: &Term, outer: &Body) -> Rc<Body> {
        let (Term::Compound(node), Some(origin)) = (term, &outer.origin) else {
            return self.body(term, outer.origin.clone());
        };
        let key = (node.address(), Rc::as_ptr(origin));
        if let Some((_, known)) = self.branches.get(&key) {
            return known.clone();
        }
        let body = self.body(term, Some(origin.clone()));
        self.branches.insert(key, (term.clone(), body.clone()));
        body
    }

    pub fn clause_body(&mut self, clauses: &Clauses, row: usize) -> Rc<Body> {
        let Predicate { key, bundled, clauses: all, .. } = &*clauses.predicate;
        let origin = || Origin::new(&all[row].variables, *bundled && EITHER_WAY.contains(&key.name.name()));
        clauses.bodies[row - clauses.first_rule]
            .get_or_init(|| self.body(&all[row].body, Some(origin())))
            .clone()
    }

    pub fn procedure(&mut self, key: PredicateKey) -> usize {
        if let Some(place) = self.places.get(&key) {
            return *place;
        }
        self.procedures.push(Rc::new(Procedure { key, way: self.way(key) }));
        self.places.insert(key, self.procedures.len() - 1);
        self.procedures.len() - 1
    }

    fn way(&self, key: PredicateKey) -> Way {
        if self.is_loading
            && let Some(step) = loading::step_for(&self.theory, key)
        {
            return Way::Loading(step);
        }
        let predicate = self.theory.predicate(key);
        if let Some(own) = predicate.clone().filter(|predicate| !predicate.bundled) {
            return self.by_clauses(own);
        }
        let entry = library::entry(key.module, key.name, key.arity);
        let uses_operators = entry.is_some() && USES_OPERATORS.contains(&(key.name.name(), key.arity));
        if (self.changes.flags && entry.is_some()) || (self.changes.operators && uses_operators) {
            return Way::Unsettled(Unsettled::NotRepeatable);
        }
        if let Some(native) = Native::of(&self.theory, key, entry) {
            return Way::Native(native);
        }
        let is_repeatable = |entry: &Entry| {
            self.is_loading || entry.evidence != Evidence::Assumed || entry.solver_use.is_some()
        };
        match (entry, predicate) {
            (Some(entry), _) if builtins::solves(entry) => Way::Builtin(entry),
            (Some(entry), _) if key.name.name() == "throw" && entry.arity() == 1 => {
                Way::Unsettled(Unsettled::Error)
            }
            (Some(entry), _) if !is_repeatable(entry) => Way::Unsettled(Unsettled::NotRepeatable),
            (_, Some(predicate)) if !predicate.clauses.is_empty() => self.by_clauses(predicate),
            _ if key.module != Atom::USER || entry.is_some() => Way::Unsettled(Unsettled::Unsupported),
            _ if self.changes.clauses => Way::Unsettled(Unsettled::Dynamic),
            _ if self.theory.notation == Notation::Rules => Way::Fails,
            _ => Way::Unsettled(Unsettled::Error),
        }
    }

    pub fn by_clauses(&self, predicate: Rc<Predicate>) -> Way {
        let all = &predicate.clauses;
        if predicate.is_function {
            return Way::Unsettled(Unsettled::Function);
        }
        if predicate.tabling.iter().flatten().any(|mode| !mode.is_var()) {
            return Way::Unsettled(Unsettled::ModeTabled);
        }
        if predicate.dynamic && (predicate.bundled || predicate.lender.is_some()) {
            return Way::Unsettled(Unsettled::Dynamic);
        }
        let digest = predicate.memo.get(|| Digest::of(&self.theory, all));
        // Whether these raise an error depends on the choices that the engine happens to leave.
        if predicate.promises.deterministic || digest.has_dollar {
            return Way::Unsettled(Unsettled::Unsupported);
        }
        Way::Clauses(Box::new(Clauses {
            stated: digest.heads.clone(),
            derived: RefCell::default(),
            first_cut: digest.first_cut,
            cuts: digest.cuts.clone(),
            are_facts: digest.rules.is_empty(),
            must_commit: !all.is_empty() && all.iter().all(|clause| clause.marks.single_sided),
            guard: self.theory.guard(&predicate).map(Guard::new),
            first_rule: digest.rules.start,
            bodies: digest.rules.clone().map(|_| OnceCell::new()).collect(),
            predicate,
        }))
    }
}
