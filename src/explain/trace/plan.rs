//! Tells the interpreter in `library/trace.pl` how to run each goal.

use std::rc::Rc;

use kernel::Notation;
use kernel::library::{self, Entry, Evidence, MetaArgument};
use kernel::program::rules::PatternIndex;
use kernel::program::{Clause, ClauseKind, Goal, Predicate, PredicateKey, Theory};
use kernel::sorting::SharedSort;
use kernel::term::{Atom, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::items::{direct, failing, inside, probes, same_module, term, untraced, unused_variable};
use super::site::{Role, Rule, Site, lacks_values};
use crate::engine::trace::is_whole;
use crate::explain::words::entry_of;
use crate::explain::{called, conclusions, may_match};

/// A longer table of facts is left to the machine's indexes.
const SMALL_TABLE: usize = 64;
/// Controls nested deeper than this run untraced. It bounds the recursion in `plan`.
const MAX_NESTING: u32 = 200;
/// How many nodes of a goal are reported: about what a line shows, besides the part that is
/// written out, but nearly all of a constraint.
const GOAL_NODES: i64 = 250;
const CONSTRAINT_NODES: i64 = 25_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Follows everything that the real search does.
    Replay,
    /// Skips what cannot be the cause of a failure, and looks into why stored facts are missing.
    WhyNot,
}

pub struct Planner {
    theory: Rc<Theory>,
    purpose: Purpose,
    pub sites: Vec<Site>,
    site_numbers: FxHashMap<(u32, Option<usize>), usize>,
    /// The rules that have been sent, with their plans. An index here is a rule's label.
    pub sent: Vec<(Rule, Term)>,
    labels: FxHashMap<(PredicateKey, usize), usize>,
    rules: FxHashMap<PredicateKey, Rc<[Rule]>>,
    heads: FxHashMap<PredicateKey, PatternIndex<usize>>,
    /// The derived and tabled goals whose rules have been sent.
    expanded: FxHashSet<Term>,
    branches: i64,
    /// Heads compared so far.
    pub effort: u64,
}

impl Planner {
    pub fn new(theory: Rc<Theory>, purpose: Purpose) -> Planner {
        let mut forward: FxHashMap<PredicateKey, Vec<Rule>> = FxHashMap::default();
        for clause in theory.clauses.iter().filter(|clause| clause.kind == ClauseKind::Forward) {
            for (key, head) in conclusions(&theory, clause).iter().filter_map(|head| called(&theory, head)) {
                forward.entry(key).or_default().push(Rule { clause: clause.clone(), head });
            }
        }
        let with_own = |(key, mut rules): (PredicateKey, Vec<Rule>)| {
            rules.extend(own_rules(&theory, key));
            rules.shared_sort_by_key(|rule| rule.clause.number);
            (key, rules.into())
        };
        Planner {
            rules: forward.into_iter().map(with_own).collect(),
            theory,
            purpose,
            sites: vec![Site::default()],
            site_numbers: FxHashMap::default(),
            sent: Vec::new(),
            labels: FxHashMap::default(),
            heads: FxHashMap::default(),
            expanded: FxHashSet::default(),
            branches: 0,
            effort: 0,
        }
    }

    /// Every clause that concludes the predicate, forward rules too, in order.
    pub fn rules(&mut self, key: PredicateKey) -> Rc<[Rule]> {
        self.rules.entry(key).or_insert_with(|| own_rules(&self.theory, key).into()).clone()
    }

    /// The plan of a body, or of a goal that is called from `site`.
    pub fn body(&mut self, body: &Term, site: &Site) -> Term {
        Term::list(self.plan(body, &mut site.clone(), 0))
    }

    /// `site` moves on through its clause as the goals are found there.
    fn plan(&mut self, body: &Term, site: &mut Site, nesting: u32) -> Vec<Term> {
        if nesting > MAX_NESTING {
            return vec![term("direct", [body.clone()])];
        }
        let mut items = Vec::new();
        for goal in self.theory.conjuncts(body) {
            let mut part = |planner: &mut Planner, goal: &Term, starts_branch: bool| {
                planner.branches += 1;
                let branch = starts_branch.then(|| term("branch", [planner.branches.into()]));
                Term::list(branch.into_iter().chain(planner.plan(goal, site, nesting + 1)))
            };
            items.push(match self.theory.view(&goal) {
                Goal::Empty => continue,
                Goal::Predicate { goal, .. } if goal == Term::TRUE => continue,
                Goal::Cut => Term::atom("cut"),
                Goal::Or(left, right) => term("or", [part(self, &left, true), part(self, &right, true)]),
                Goal::If { condition, then, otherwise, soft } => {
                    let (condition, then) = (part(self, &condition, true), part(self, &then, false));
                    let then = if soft { then } else { Term::cons(Term::atom("commit"), then) };
                    let otherwise = otherwise.map_or_else(failing, |goal| part(self, &goal, true));
                    term(if soft { "soft" } else { "if" }, [condition, then, otherwise])
                }
                _ => {
                    let constraint =
                        entry_of(&self.theory, &goal).is_some_and(|entry| entry.solver_use.is_some());
                    let nodes =
                        if constraint { CONSTRAINT_NODES } else { GOAL_NODES + 8 * i64::from(goal.size()) };
                    term("goal", [self.locate(&goal, site), nodes.into(), goal])
                }
            });
        }
        items
    }

    fn locate(&mut self, goal: &Term, site: &mut Site) -> Term {
        let Some(clause) = site.clause.clone() else { return Term::Int(0) };
        let spans = &clause.goal_spans;
        let mut later = site.goal.map_or(0, |last| last + 1)..spans.len();
        let same = later.clone().find(|index| spans[*index].0 == *goal);
        let found = same
            .or_else(|| later.find(|index| !spans[*index].0.is_var() && may_match(&spans[*index].0, goal)));
        // A goal that is built at run time stands where it is called.
        site.goal = found.or(site.goal);
        let number = *self.site_numbers.entry((clause.number, site.goal)).or_insert_with(|| {
            self.sites.push(site.clone());
            self.sites.len() - 1
        });
        Term::Int(number as i64)
    }

    /// What kind of goal this is, and the reply that runs it. `call` is its position.
    pub fn enter(&mut self, goal: &Term, site: &Site, call: usize) -> (Role, Term) {
        match self.theory.view(goal) {
            Goal::Once(inner) => {
                inside(Term::list([term("if", [self.body(&inner, site), Term::NIL, failing()])]))
            }
            Goal::Catch { goal, catcher, recovery } => inside(Term::list([term(
                "catch",
                [self.body(&goal, site), catcher, self.body(&recovery, site)],
            )])),
            Goal::Call(closure, extra) => match self.theory.apply(&closure, &extra) {
                Some(inner) => inside(self.body(&inner, site)),
                None => direct(Role::Builtin),
            },
            Goal::Qualified { module: Term::Atom(module), goal: inner } if !inner.is_var() => {
                match self.theory.qualify(module, &inner) {
                    qualified if qualified == *goal => direct(Role::Builtin),
                    qualified => inside(self.body(&qualified, site)),
                }
            }
            // These were a variable when their clause was planned.
            Goal::And(..) | Goal::Or(..) | Goal::If { .. } | Goal::Cut | Goal::Empty => {
                inside(self.body(goal, site))
            }
            Goal::Not { goal: inner, ground_only } if !(ground_only && lacks_values(site, goal)) => {
                self.negation(&inner, site)
            }
            Goal::Predicate { key, goal: bare } => {
                let predicate = self.theory.predicate(key);
                let entry = library::entry(key.module, key.name, key.arity);
                match (predicate, entry) {
                    (Some(predicate), _) if predicate.is_function => direct(Role::Builtin),
                    (Some(predicate), _) if !predicate.bundled || key.module.name() == "apply" => {
                        self.defined(&predicate, goal, &bare, call)
                    }
                    (_, Some(entry)) => self.bundled(entry, goal, &bare, site),
                    (None, None) if key.module == Atom::USER => self.asserted(Role::Unknown(key), goal, call),
                    _ => direct(Role::Builtin),
                }
            }
            _ => direct(Role::Builtin),
        }
    }

    fn negation(&mut self, inner: &Term, site: &Site) -> (Role, Term) {
        let plan = if self.purpose == Purpose::Replay { self.body(inner, site) } else { untraced(inner) };
        (Role::Negation, term("negation", [inner.clone(), plan]))
    }

    fn bundled(&mut self, entry: &Entry, goal: &Term, bare: &Term, site: &Site) -> (Role, Term) {
        let labeling = |options: &Term, variables: &Term| {
            (Role::Labeling, term("labeling", [options.clone(), variables.clone()]))
        };
        let explaining = self.purpose == Purpose::WhyNot;
        match (entry.module.name(), entry.name.name(), bare.args()) {
            ("clpfd", "labeling", [options, variables]) => labeling(options, variables),
            ("clpfd", "label", [variables]) => labeling(&Term::NIL, variables),
            ("clpfd", "indomain", [variable]) => labeling(&Term::NIL, &Term::list([variable.clone()])),
            _ if entry.is_constraint() => (Role::Constraint, Term::atom("constraint")),
            (_, "not", [inner]) => self.negation(inner, site),
            (_, "phrase", [rule, input, rest @ ..])
                if input.is_nil() || input.as_cons().is_some() || input.is_var() =>
            {
                let ends = [input.clone(), rest.first().cloned().unwrap_or(Term::NIL)];
                let is_own = |inner: &Term| {
                    called(&self.theory, inner).is_some_and(|(key, _)| self.theory.predicate(key).is_some())
                };
                match self.theory.apply(rule, &ends).filter(is_own) {
                    Some(inner) => inside(self.body(&inner, site)),
                    None => direct(Role::Builtin),
                }
            }
            // Only the first counterexample is traced.
            (_, "forall", [condition, action]) if explaining => {
                let fails = term("if", [untraced(action), failing(), Term::NIL]);
                let counterexample = Term::list([term("direct", [condition.clone()]), fails]);
                let shown = Term::list_with_tail(self.plan(action, &mut site.clone(), 0), failing());
                inside(Term::list([term("if", [counterexample, shown, Term::NIL])]))
            }
            // The goal is traced only if it has no solution at all.
            (_, "bagof" | "setof", [_, inner, _]) if explaining => {
                let mut inner = inner;
                while let Some(("^", [_, quantified])) = inner.parts() {
                    inner = quantified;
                }
                let shown = Term::list_with_tail(self.plan(inner, &mut site.clone(), 0), failing());
                inside(Term::list([term("if", [untraced(inner), untraced(goal), shown])]))
            }
            ("yall", ">>", [parameters, body, arguments @ ..])
                if parameters.as_list().is_some_and(|names| names.len() == arguments.len()) =>
            {
                let copy = Term::Var(unused_variable(goal));
                let written = term("-", [parameters.clone(), body.clone()]);
                let applied = term("-", [Term::list(arguments.iter().cloned()), copy.clone()]);
                let apply = self.theory.qualify(Atom::SYSTEM, &term("$plain_copy", [written, applied]));
                inside(Term::cons(term("direct", [apply]), self.body(&copy, site)))
            }
            // When the last argument is wrong, a second call finds the right one.
            (
                _,
                "findall" | "aggregate_all" | "length" | "atom_length" | "sum_list" | "max_list" | "min_list"
                | "append" | "reverse" | "sort" | "msort" | "last" | "nth0" | "nth1",
                [.., result],
            ) if explaining && !result.is_var() => {
                let probe = Term::list(probes(goal, |probe| probe).items().last().cloned());
                (Role::Builtin, term("lookup", [untraced(goal), probe, Term::NIL]))
            }
            ("coroutines", ..) => direct(Role::Builtin),
            _ if explaining && entry.evidence == Evidence::Collected => direct(Role::Builtin),
            (_, _, arguments) if entry.arguments.contains(&MetaArgument::Closure(0)) => {
                let qualifier = self.theory.qualifier();
                let traced = entry.arguments.iter().zip(arguments).map(|(meta, argument)| match meta {
                    MetaArgument::Closure(0) => {
                        let mut plan = self.plan(argument, &mut site.clone(), 0);
                        if entry.evidence == Evidence::Collected {
                            plan.push(term("note", [Term::atom("solved")]));
                        }
                        let solve = term("trace_solve", [Term::list(plan)]);
                        Term::compound(qualifier, [Term::atom("trace"), solve])
                    }
                    _ => argument.clone(),
                });
                inside(untraced(&same_module(goal, bare, Term::compound(entry.name, traced))))
            }
            _ => direct(Role::Builtin),
        }
    }

    fn defined(&mut self, predicate: &Predicate, goal: &Term, bare: &Term, call: usize) -> (Role, Term) {
        let (key, rules) = (predicate.key, self.rules(predicate.key));
        if predicate.dynamic {
            return self.asserted(Role::Defined(key, 0), goal, call);
        }
        let stored = predicate.derived || predicate.tabling.is_some();
        let is_table =
            |rules: &[Rule]| rules.iter().take(SMALL_TABLE).all(|it| it.clause.kind == ClauseKind::Fact);
        if (stored && self.purpose == Purpose::Replay)
            || (!stored
                && rules.len() > SMALL_TABLE
                && is_table(&rules)
                && is_table(&rules[rules.len() - SMALL_TABLE..]))
        {
            return direct(Role::Defined(key, 0));
        }
        if stored && !is_whole(goal) {
            return direct(Role::Container);
        }
        if stored && self.expanded.contains(&goal.renumbered().0) {
            return direct(Role::Repeated);
        }
        let candidates = self.candidates(key, &rules, bare, stored);
        let clauses: Vec<Term> =
            candidates.into_iter().map(|index| self.clause(key, index, &rules[index], goal, bare)).collect();
        let role = Role::Defined(key, clauses.len());
        if !stored {
            return (role, term("clauses", [Term::list(clauses)]));
        }
        self.expanded.insert(goal.renumbered().0);
        // Opening an argument of a predicate with backward rules could start an endless search.
        let only_facts = predicate.clauses.iter().all(|clause| clause.kind == ClauseKind::Fact);
        let probes = if only_facts { probes(goal, |probe| probe) } else { Term::NIL };
        let offset = unused_variable(goal) + 1;
        let clauses = Term::list(clauses).substitute(|number| Term::Var(number + offset));
        (role, term("lookup", [untraced(goal), probes, clauses]))
    }

    /// The indexes of the rules whose heads could match. The index applies the occurs check, so it
    /// serves only for rules that are read backwards, where no answer depends on it.
    fn candidates(&mut self, key: PredicateKey, rules: &[Rule], goal: &Term, stored: bool) -> Vec<usize> {
        if !stored {
            self.effort += rules.len() as u64;
            return (0..rules.len()).filter(|index| may_match(&rules[*index].head, goal)).collect();
        }
        let heads = self.heads.entry(key).or_insert_with(|| {
            let mut heads = PatternIndex::default();
            rules.iter().enumerate().for_each(|(index, rule)| heads.insert(rule.head.clone(), index));
            heads
        });
        let mut found: Vec<usize> = heads.unifying(goal).copied().collect();
        found.sort_unstable();
        self.effort += found.len() as u64;
        found
    }

    /// A predicate whose clauses only the database knows.
    fn asserted(&mut self, role: Role, goal: &Term, call: usize) -> (Role, Term) {
        if self.theory.notation == Notation::Rules {
            return direct(role);
        }
        // Calling a predicate that has no clause at all raises the error that a real run would.
        let clause = |head: Term, body| term("clause", [head, body]);
        let has_clause = untraced(&clause(goal.clone(), Term::Var(unused_variable(goal))));
        let none = Term::list([term("if", [has_clause, failing(), Term::NIL])]);
        let traced = Term::list([term("asserted", [Term::Int(call as i64), goal.clone()])]);
        let plan = Term::list([term("if", [none, untraced(goal), traced])]);
        if self.purpose == Purpose::Replay {
            return (role, term("inside", [plan]));
        }
        (role, term("lookup", [plan, probes(goal, |probe| clause(probe, Term::TRUE)), Term::NIL]))
    }

    /// The plan of a body that the database gave, with a label if just one written rule fits it.
    pub fn dynamic_clause(&mut self, goal: &Term, body: &Term) -> (Option<usize>, Term) {
        if *body != Term::TRUE
            && let Some((key, bare)) = called(&self.theory, goal)
        {
            let rules = self.rules(key);
            let mut fitting = self.candidates(key, &rules, &bare, true);
            fitting.retain(|index| may_match(&rules[*index].clause.body, body));
            if let [index] = fitting[..] {
                let site = Site { clause: Some(rules[index].clause.clone()), goal: None };
                return (Some(self.label(key, index, &rules[index])), self.body(body, &site));
            }
        }
        (None, self.body(body, &Site::default()))
    }

    fn label(&mut self, key: PredicateKey, index: usize, rule: &Rule) -> usize {
        self.labels.get(&(key, index)).copied().unwrap_or_else(|| {
            let site = Site { clause: rule.clause.span.map(|_| rule.clause.clone()), goal: None };
            let plan = self.body(&rule.clause.body, &site);
            self.sent.push((rule.clone(), plan));
            self.labels.insert((key, index), self.sent.len() - 1);
            self.sent.len() - 1
        })
    }

    fn clause(&mut self, key: PredicateKey, index: usize, rule: &Rule, goal: &Term, bare: &Term) -> Term {
        let label = self.label(key, index, rule);
        let head = same_module(goal, bare, rule.head.clone());
        term("clause", [Term::Int(label as i64), head, self.sent[label].1.clone()])
    }
}

fn own_rules(theory: &Theory, key: PredicateKey) -> Vec<Rule> {
    let rule = |clause: &Rc<Clause>| Rule { clause: clause.clone(), head: clause.head.clone() };
    theory.predicate(key).map_or_else(Vec::new, |predicate| predicate.clauses.iter().map(rule).collect())
}
