//! What the conditions share: the program, the document, and the findings so far.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::conditions::{cut, relevance, scope};
use super::fault::Fault;
use super::goals::Kind;
use super::index::Index;
use super::{Completeness, Condition, Demands, Failure, Obligation, ObligationKind, Report, made_names};
use crate::program::{ClauseKind, Predicate, PredicateKey, Survey, Theory};
use crate::proof::{Document, Justification};
use crate::sorting::SharedSort;
use crate::syntax::{Parsed, Source, Span};
use crate::term::Term;
use crate::{Notation, atom};

pub struct Case {
    pub theory: Rc<Theory>,
    pub survey: Rc<Survey>,
    pub goals: Vec<Parsed>,
    /// Those that were asked before, in the same run. Nothing is claimed of them, but they may have left changes.
    pub earlier_goals: Vec<Term>,
    pub demands: Demands,
    pub document: Rc<Document>,
    pub report: Report,
    /// The fuel used so far.
    pub work: u64,

    /// What the goal of each step is.
    pub kinds: Vec<Kind>,
    pub step_of: FxHashMap<Term, usize>,
    /// The steps of the claims.
    pub roots: Vec<usize>,
    /// The claims that are relevant as conclusions of forward rules.
    pub concluded: Vec<usize>,
    pub graph: Graph,
    /// Some step is assumed or collected, so a variable may carry a constraint that no step shows.
    pub assumes: bool,
    /// Some assumed step has a variable, which may therefore be constrained.
    pub constrains: bool,

    // Worked out on first use.
    pub outlines: scope::Outlines,
    pub ranges: scope::Ranges,
    pub cuts: cut::Cuts,
    pub facts: FxHashMap<PredicateKey, Rc<Index>>,
    pub questions: Option<Rc<relevance::Questions>>,
    pub mentions: FxHashMap<&'static [&'static str], bool>,
    calls_made_name: OnceCell<bool>,
    calls_made_name_beforehand: OnceCell<bool>,
    has_open_disjunction: OnceCell<bool>,
}

/// The steps that each step uses, end to end.
#[derive(Default)]
pub struct Graph {
    pub targets: Vec<usize>,
    pub ends: Vec<usize>,
}

impl Graph {
    pub fn used_by(&self, step: usize) -> &[usize] {
        let start = step.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.targets[start..self.ends[step]]
    }
}

impl Case {
    pub fn new(theory: Rc<Theory>, goals: Vec<Parsed>, demands: Demands) -> Case {
        Case {
            survey: theory.survey(),
            theory,
            goals,
            earlier_goals: Vec::new(),
            demands,
            document: Rc::default(),
            report: Report {
                completeness: demands.complete.then(Completeness::default),
                ..Report::default()
            },
            work: 0,
            kinds: Vec::new(),
            step_of: FxHashMap::default(),
            roots: Vec::new(),
            concluded: Vec::new(),
            graph: Graph::default(),
            assumes: false,
            constrains: false,
            outlines: FxHashMap::default(),
            ranges: scope::Ranges::default(),
            cuts: FxHashMap::default(),
            facts: FxHashMap::default(),
            questions: None,
            mentions: FxHashMap::default(),
            calls_made_name: OnceCell::new(),
            calls_made_name_beforehand: OnceCell::new(),
            has_open_disjunction: OnceCell::new(),
        }
    }

    pub fn open(&mut self, document: Document) {
        let steps = document.proof.steps.len();
        self.report.claims.clone_from(&document.proof.claims);
        self.report.steps = steps;
        self.kinds.reserve_exact(steps);
        self.step_of.reserve(steps);
        self.document = Rc::new(document);
    }

    /// Does so once, however often the report is asked for.
    pub fn refuse_obligations_if_strict(&mut self) {
        if !std::mem::take(&mut self.demands.strict) {
            return;
        }
        for Obligation { kind, goal, step, .. } in self.report.obligations.clone() {
            let fault = Fault::Trusted(kind.name());
            match step {
                Some(step) => self.fail_step(Condition::ReDecision, step, &fault),
                None => self.fail(Condition::Answers, &goal, Span::default(), &fault),
            }
        }
    }

    pub fn conclude(&mut self, document: &Source) -> Report {
        for failure in &mut self.report.failures {
            failure.position = failure.span.map(|span| document.position(span.start));
        }
        self.report
            .failures
            .shared_sort_by_key(|failure| (failure.condition, failure.span.map(|span| span.start)));
        self.report.obligations.shared_sort_by_key(|obligation| obligation.step);
        self.report.clone()
    }

    /// The goals that were given, or else the program's own questions.
    pub fn questions(&self) -> &[Parsed] {
        if self.goals.is_empty() { &self.theory.queries } else { &self.goals }
    }

    /// The earlier goals, and then the questions.
    fn asked(&self) -> impl Iterator<Item = &Term> {
        self.earlier_goals.iter().chain(self.questions().iter().map(|question| &question.term))
    }

    pub fn count(&mut self, condition: Condition, amount: usize) {
        self.report.covered[condition as usize] += amount;
    }

    /// Charges for work that may have gone through the whole of a term.
    pub fn charge(&mut self, term: &Term) {
        self.work += u64::from(term.size().min(1 << 20) / 32);
    }

    pub fn fail(&mut self, condition: Condition, subject: &Term, span: Span, fault: &Fault) {
        let (subject, detail) = (subject.clone(), fault.describe(&self.theory));
        self.report.failures.push(Failure {
            condition,
            subject,
            detail,
            step: None,
            span: Some(span),
            position: None,
        });
    }

    pub fn fail_step(&mut self, condition: Condition, step: usize, fault: &Fault) {
        self.report.failures.push(Failure {
            condition,
            subject: self.document.proof.steps[step].goal.clone(),
            detail: fault.describe(&self.theory),
            step: Some(step),
            span: Some(self.document.step_spans[step]),
            position: None,
        });
    }

    pub fn trust(&mut self, step: usize, kind: ObligationKind, reason: Term) {
        let goal = self.document.proof.steps[step].goal.clone();
        self.report.obligations.push(Obligation { kind, reason, goal, step: Some(step) });
    }

    /// A term of the program, with variables that the document does not use.
    pub fn apart(&self, term: &Term) -> Term {
        term.substitute(|number| Term::Var(self.document.variables + number))
    }

    /// The facts of a predicate that have variables, without qualifiers and with those apart.
    pub fn general_facts_of(&mut self, predicate: &Predicate) -> Rc<Index> {
        if let Some(known) = self.facts.get(&predicate.key) {
            return known.clone();
        }
        let survey = predicate.survey();
        let facts = survey.clauses.iter().filter(|clause| clause.kind == ClauseKind::Fact);
        let heads = facts.map(|fact| self.apart(&fact.head));
        let index = Rc::new(Index::new(heads.collect()));
        self.work += survey.clauses.len() as u64;
        self.facts.insert(predicate.key, index.clone());
        index
    }

    /// Whether a Prolog program or its questions hold one of these names. Loading has dealt with the other directives.
    fn names_a_call(&self, names: &[&str]) -> bool {
        let clauses = self.survey.clauses.iter().filter(|clause| clause.kind != ClauseKind::Directive);
        let terms = clauses.chain(&self.theory.startup).flat_map(|clause| [&clause.head, &clause.body]);
        self.theory.notation == Notation::Prolog
            && (self.survey.rows_hold(names) || terms.chain(self.asked()).any(|term| term.holds_name(names)))
    }

    /// Whether a name that was made while running may be called anywhere.
    pub fn may_call_made_name(&self) -> bool {
        *self.calls_made_name.get_or_init(|| made_names::may_be_called(&self.theory, self.asked()))
    }

    /// The same, in what runs before a question and is not rerun. A complete check reruns the questions in turn.
    pub fn may_call_made_name_beforehand(&self) -> bool {
        let questions = if self.demands.complete { 0 } else { self.questions().len().saturating_sub(1) };
        let earlier = self.asked().take(self.earlier_goals.len() + questions);
        *self.calls_made_name_beforehand.get_or_init(|| made_names::may_be_called(&self.theory, earlier))
    }

    /// Whether one of these may be called where a rerun does not see it. A name that a question makes for itself
    /// does not count, since `may_leave_traces` then has all of that question rerun.
    pub fn may_call(&self, names: &[&str]) -> bool {
        self.names_a_call(names) || self.may_call_made_name_beforehand()
    }

    /// Whether a branch that has failed, and so is not in the proof, may have changed what the steps mean.
    pub fn may_leave_traces(&self) -> bool {
        self.names_a_call(&["nb_setarg", "nb_linkarg", "add_nb_set"])
            || (self.names_a_call(&["set_prolog_flag"]) && self.names_a_call(&["iso"]))
            || self.may_call_made_name()
    }

    /// Whether a disjunction may be called before its left side is bound, and end up looking like a condition.
    pub fn has_open_disjunction(&self) -> bool {
        let is_open = |part: &Term| matches!(part.parts(), Some((";" | "|", [Term::Var(_), _])));
        *self.has_open_disjunction.get_or_init(|| self.all_terms().any(|term| term.holds(is_open)))
    }

    /// Whether an honest proof may show a negation that was never called in that form.
    pub fn may_misstate_negations(&mut self) -> bool {
        self.mentions(&["setarg", "nb_setarg"]) || self.may_call_made_name() || self.has_open_disjunction()
    }

    /// Whether the proof shows that a rule has concluded `'false'`.
    pub fn shows_contradiction(&self) -> bool {
        let step = self.step_of.get(&atom!("false").into());
        step.is_some_and(|step| {
            matches!(self.document.proof.steps[*step].justification, Justification::Clause(_))
        })
    }

    /// Whether its claims are answers only if no rule does.
    pub fn rules_out_contradiction(&self) -> bool {
        self.survey.clauses.iter().any(|clause| clause.kind == ClauseKind::Contradiction)
            && !self.shows_contradiction()
    }

    /// Whether the program or a goal holds one of these names.
    pub fn mentions(&mut self, names: &'static [&'static str]) -> bool {
        if let Some(known) = self.mentions.get(names) {
            return *known;
        }
        let found = self.survey.rows_hold(names) || self.all_terms().any(|term| term.holds_name(names));
        self.mentions.insert(names, found);
        found
    }

    /// Of the program but for its rows, its queries and the goals, whether or not a run reaches them.
    fn all_terms(&self) -> impl Iterator<Item = &Term> {
        let clauses = self.survey.clauses.iter().flat_map(|clause| [&clause.head, &clause.body]);
        let questions = self.goals.iter().chain(&self.theory.queries).map(|question| &question.term);
        clauses.chain(questions).chain(&self.earlier_goals)
    }
}
