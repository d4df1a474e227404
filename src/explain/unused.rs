//! Finds the clauses that make no difference to the answers.
//!
//! A clause that the proof of an answer cites is used. Any other can still matter where a proof does
//! not look: it may make a negation fail, add to a collection, or be the solution that `once` keeps.
//! The program is run again without each such suspect, and the results are compared. It is then run
//! without those found before it too, so that the clauses that are listed can all be deleted together.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

use kernel::program::rules::{calls, conjuncts, heads, signature};
use kernel::program::{Clause, ClauseKind, Predicate, PredicateKey, Theory};
use kernel::proof::{Justification, display};
use kernel::sorting::SharedSort;
use kernel::syntax::Parsed;
use kernel::term::{Atom, Term};
use kernel::{Notation, library};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::session::{Diagnostic, Error, Host, Keep, Limits, Question, Session, Silent, Step};

/// A run that takes this much longer without a clause is taken to depend on it.
const PATIENCE: u64 = 20;
const LEAST_PATIENCE: u64 = 1_000_000;
/// So many facts of one predicate are data, like a table's rows, if trying them all would take so many inferences.
const MANY_FACTS: u64 = 100;
const MOST_WORK_ON_FACTS: u64 = 5_000_000;
const SHOWN_BYTES: usize = 1 << 20;

/// What a run has said, in short.
#[derive(Default)]
struct Said {
    output: DefaultHasher,
    warnings: DefaultHasher,
}

/// The runs are experiments, so what they write is only compared, and their clock stands still.
#[derive(Clone)]
struct Listener {
    said: Rc<RefCell<Said>>,
    now_ms: f64,
}

impl Host for Listener {
    fn output(&mut self, text: &str) {
        self.said.borrow_mut().output.write(text.as_bytes());
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.said.borrow_mut().warnings.write(warning.message.as_bytes());
    }

    fn now_ms(&mut self) -> f64 {
        self.now_ms
    }

    fn wait(&mut self, ms: f64) -> f64 {
        ms
    }
}

/// What a run gives, whatever the order.
#[derive(Default, PartialEq)]
struct Results {
    answers: FxHashMap<Term, usize>,
    /// Of a run that `halt` ended.
    exit_code: Option<i32>,
    output: u64,
    warnings: u64,
}

pub struct Unused {
    question: Question,
    limits: Limits,
    run: Session,
    results: Results,
    answered: FxHashSet<usize>,
    listener: Listener,
    stage: Stage,
    /// The trial under way leaves out the last.
    suspects: Vec<Rc<Clause>>,
    /// Whether it leaves out the unused clauses too.
    together: bool,
    /// Suspects whose trial ended in an error, and how many clauses were unused by then. The call that
    /// needed one may turn out to be unused itself.
    missed: Vec<(Rc<Clause>, usize)>,
    unused: Vec<Rc<Clause>>,
}

enum Stage {
    Proving,
    /// The whole program, run as the trials will be. A run that proves names its variables differently.
    Measuring,
    Trying {
        expected: Results,
    },
}

impl Unused {
    pub fn new(question: Question, limits: Limits) -> Unused {
        let listener = Listener { said: Rc::default(), now_ms: Silent.now_ms() };
        let run = Session::new(question.clone(), Keep::Proofs, limits, Box::new(listener.clone()));
        let (results, answered, suspects, missed, unused) = Default::default();
        Unused {
            question,
            limits,
            run,
            results,
            answered,
            listener,
            stage: Stage::Proving,
            suspects,
            together: false,
            missed,
            unused,
        }
    }

    /// Works for about `fuel` inferences. At the end, gives `unused(line(L), Clause)` for each.
    pub fn advance(&mut self, fuel: u32) -> Result<Option<Vec<String>>, Error> {
        let completed = match self.run.advance(fuel) {
            Ok(Step::Paused) => return Ok(None),
            Ok(Step::AwaitsInput) => {
                self.run.give_input(None);
                return Ok(None);
            }
            Ok(Step::Answer(solution)) => {
                self.answered.extend(solution.question);
                let answer = Term::cons(solution.instance, Term::list(solution.residue)).renumbered().0;
                let is_new = matches!(&self.stage, Stage::Trying { expected } if !expected.answers.contains_key(&answer));
                *self.results.answers.entry(answer).or_default() += 1;
                if !is_new {
                    return Ok(None);
                }
                // The rest of the trial cannot make the results the same.
                true
            }
            Ok(Step::Finished | Step::Contradiction) => true,
            Ok(Step::Halted(code)) => {
                self.results.exit_code = Some(code);
                true
            }
            Err(error) if !matches!(self.stage, Stage::Trying { .. }) => return Err(error),
            Err(_) => false,
        };
        let said = self.listener.said.take();
        let results = Results {
            output: said.output.finish(),
            warnings: said.warnings.finish(),
            ..std::mem::take(&mut self.results)
        };
        match &self.stage {
            Stage::Proving => {
                self.sort_clauses(results.answers.values().sum())?;
                self.stage = Stage::Measuring;
            }
            Stage::Measuring => {
                self.limits.inferences =
                    Some((self.run.statistics().inferences * PATIENCE).max(LEAST_PATIENCE));
                self.spare_data();
                self.stage = Stage::Trying { expected: results };
            }
            Stage::Trying { expected } => {
                let is_same = completed && results == *expected;
                self.together = !self.together && !self.unused.is_empty() && (is_same || !completed);
                match self.suspects.pop_if(|_| !self.together) {
                    Some(suspect) if is_same => self.unused.push(suspect),
                    Some(suspect) if !completed => self.missed.push((suspect, self.unused.len())),
                    _ => {}
                }
            }
        }
        if self.suspects.is_empty() {
            let again = self.missed.extract_if(.., |(_, known)| *known < self.unused.len());
            self.suspects.extend(again.map(|(suspect, _)| suspect));
        }
        let Some(suspect) = self.suspects.last() else { return Ok(Some(self.lines())) };
        let question = match self.stage {
            Stage::Trying { .. } => {
                let others = if self.together { &self.unused[..] } else { &[] };
                let deleted = others.iter().chain([suspect]).map(|clause| clause.number).collect();
                self.question.with_theory(without(&self.question.theory, &deleted))
            }
            _ => self.question.clone(),
        };
        self.run = Session::new(question, Keep::Answers, self.limits, Box::new(self.listener.clone()));
        Ok(None)
    }

    /// Sorts the clauses that the proof does not cite into unused ones and suspects.
    fn sort_clauses(&mut self, answers: usize) -> Result<(), Error> {
        let proof = self.run.proof(0..answers)?;
        let cited = proof.steps.iter().filter_map(|step| match step.justification {
            Justification::Clause(number) => Some(number),
            _ => None,
        });
        let cited: FxHashSet<u32> = cited.chain(bound_to_loading(&self.question.theory)).collect();
        let hidden = hidden_predicates(&self.question.theory, &self.question.goals);
        // A forward rule does not report what is stated already.
        let forward = self.question.theory.clauses.iter().filter(|clause| clause.kind == ClauseKind::Forward);
        let concluded: FxHashSet<_> =
            forward.flat_map(|rule| heads(rule)).filter_map(|it| signature(&it)).collect();
        let is_hidden = |head: &Term| {
            let Some((hidden, key)) = hidden.as_ref().zip(signature(head)) else { return true };
            // Without its clauses, the library's predicate of that name would answer.
            hidden.contains(&key)
                || concluded.contains(&key)
                || library::public(key.0, key.1 as u32).is_some()
        };
        let answered: FxHashSet<_> = self
            .answered
            .iter()
            .filter_map(|place| self.question.theory.queries.get(*place))
            .map(|query| query.span)
            .collect();
        for clause in self.question.theory.clauses.iter().filter(|clause| !cited.contains(&clause.number)) {
            match clause.kind {
                ClauseKind::Directive | ClauseKind::Test => {}
                ClauseKind::Fact if self.question.theory.tables.is_row(clause) => {}
                ClauseKind::Query
                    if self.question.theory.notation == Notation::Prolog
                        || !self.question.goals.is_empty() => {}
                ClauseKind::Query if clause.span.is_some_and(|span| answered.contains(&span)) => {}
                _ if heads(clause).iter().any(is_hidden) => self.suspects.push(clause.clone()),
                _ => self.unused.push(clause.clone()),
            }
        }
        Ok(())
    }

    /// A run for each row would take time in the square of their number.
    fn spare_data(&mut self) {
        let trial = self.run.statistics().inferences + self.question.theory.clauses.len() as u64;
        let key = |clause: &Clause| signature(&clause.head).filter(|_| clause.kind == ClauseKind::Fact);
        let mut counts = FxHashMap::<_, u64>::default();
        for predicate in self.suspects.iter().filter_map(|clause| key(clause)) {
            *counts.entry(predicate).or_default() += 1;
        }
        let is_data = |count: u64| count > MANY_FACTS && count.saturating_mul(trial) > MOST_WORK_ON_FACTS;
        self.suspects.retain(|clause| !key(clause).is_some_and(|predicate| is_data(counts[&predicate])));
    }

    fn lines(&mut self) -> Vec<String> {
        self.unused.shared_sort_by_key(|clause| clause.number);
        let line = |clause: &Rc<Clause>| {
            let location = clause.span.and_then(|span| self.question.location(span));
            describe(&self.question.theory, clause, location.map_or(0, |location| location.line))
        };
        self.unused.iter().map(line).collect()
    }
}

/// The clauses that loading has run, and those that one term was expanded to, which cannot be deleted singly.
fn bound_to_loading(theory: &Theory) -> Vec<u32> {
    let run = theory.predicates().into_iter().filter(|predicate| theory.is_used_in_loading(predicate.key));
    let mut clauses: Vec<_> = run.flat_map(|predicate| predicate.clauses.clone()).collect();
    if theory.notation == Notation::Prolog {
        let made_together =
            theory.clauses.chunk_by(|one, next| one.span == next.span).filter(|it| it.len() > 1);
        clauses.extend(made_together.flatten().cloned());
    }
    clauses.iter().map(|clause| clause.number).collect()
}

/// The program without these clauses. The others keep their numbers. A predicate that loses its last clause is
/// unknown or the library's, as it would be in the shortened text.
fn without(theory: &Theory, numbers: &FxHashSet<u32>) -> Theory {
    let others = |clauses: &[Rc<Clause>]| -> Vec<Rc<Clause>> {
        clauses.iter().filter(|clause| !numbers.contains(&clause.number)).cloned().collect()
    };
    let strata: Vec<_> = theory.strata.iter().map(|stratum| others(stratum)).collect();
    let conclusions = strata.iter().flatten().flat_map(|rule| heads(rule));
    let concluded: FxHashSet<_> =
        conclusions.filter_map(|head| PredicateKey::of(Atom::USER, &head)).collect();
    let mut predicates = Vec::new();
    for predicate in theory.predicates() {
        let (clauses, derived) = (others(&predicate.clauses), concluded.contains(&predicate.key));
        let was_defined = predicate.derived || !predicate.clauses.is_empty();
        if !was_defined || !clauses.is_empty() || derived || predicate.dynamic {
            predicates.push(Predicate {
                clauses,
                retired: Vec::new(),
                derived,
                tabling: predicate.tabling.clone(),
                memo: Default::default(),
                ..*predicate
            });
        }
    }
    theory.with_definitions(predicates, strata)
}

fn describe(theory: &Theory, clause: &Clause, line: u32) -> String {
    let shown = match (theory.notation, clause.kind) {
        (Notation::Rules, _) => display(clause),
        (Notation::Prolog, ClauseKind::Fact) => clause.head.clone(),
        (Notation::Prolog, _) => Term::compound(":-", [clause.head.clone(), clause.body.clone()]),
    };
    let term = Term::compound("unused", [Term::compound("line", [Term::Int(line.into())]), shown]);
    let mut text = String::new();
    let mut name =
        |out: &mut String, number: u32| out.push_str(clause.variables[number as usize].name.name());
    match theory.write(&mut text, &term, SHOWN_BYTES, &mut name) {
        Err(_) => text.push_str("..."),
        Ok(()) if theory.notation == Notation::Prolog => text.push('.'),
        Ok(()) => {}
    }
    text
}

/// The predicates that can affect the answers without showing in their proofs: those that some control
/// or library predicate calls, directly or not. `None` if that could be any of them.
fn hidden_predicates(theory: &Theory, goals: &[Parsed]) -> Option<FxHashSet<(Atom, usize)>> {
    if theory.notation == Notation::Prolog {
        return None;
    }
    let mut bodies: FxHashMap<(Atom, usize), Vec<&Term>> = FxHashMap::default();
    for clause in &theory.clauses {
        for key in heads(clause).iter().filter_map(signature) {
            bodies.entry(key).or_default().push(&clause.body);
        }
    }
    let defined = |name, arity| bodies.contains_key(&(name, arity));
    let everything =
        theory.clauses.iter().map(|clause| &clause.body).chain(goals.iter().map(|goal| &goal.term));
    let is_direct = |goal: &Term| signature(goal).is_some_and(|(name, arity)| defined(name, arity));
    let mut pending: Vec<&Term> = everything.flat_map(conjuncts).filter(|goal| !is_direct(goal)).collect();
    let (mut hidden, mut calls_anything) = (FxHashSet::default(), false);
    while let Some(body) = pending.pop() {
        calls(body, &defined, |call| match signature(&call.goal) {
            Some(key) if hidden.insert(key) => pending.extend(&bodies[&key]),
            Some(_) => {}
            None => calls_anything = true,
        });
    }
    (!calls_anything).then_some(hidden)
}
