//! From logs to the steps of a proof, by instantiating clause bodies. Nothing is searched again.

use std::rc::Rc;

use kernel::program::{Clause, Goal, PredicateKey, Theory};
use kernel::proof::{Justification, Step};
use kernel::term::{Atom, Term};
use kernel::{Notation, atom, budget};

use super::lemma::Entry;
use super::steps::{Finished, Steps};
use super::stretch::Stretches;
use crate::engine::code::compile::is_leaf;
use crate::engine::{Exporter, Limit, Machine};

const BYTES_PER_STEP: usize = 320;

/// How to justify a goal that has no derivation. That depends on what will check the proof, which the engine
/// does not know.
pub type LabelLeaf = fn(&Theory, &Term) -> Justification;

/// A log being read.
struct Source<'a> {
    entries: std::slice::Iter<'a, Entry>,
    /// For a lemma with variables: what they stand for at this use of it.
    substitution: Option<Vec<Term>>,
}

/// A step whose uses are being proved.
struct Open {
    step: Step,
    proved: Vec<u32>,
    /// How many sources there were before it began.
    sources: usize,
    /// Where it began in the claim's own log, if it is read from that.
    start: Option<usize>,
    /// Its goal is no instance of its clause, because a term was changed in place or is cyclic.
    mismatched: bool,
}

enum Stop {
    /// The log does not fit the goals as they finally stand.
    Lost,
    TooLarge,
}

/// Adds the steps of one claim.
pub struct Prover<'a> {
    machine: &'a Machine,
    steps: &'a mut Steps,
    /// The claim's own log, which is the first source.
    entries: &'a [Entry],
    stretches: Stretches,
    sources: Vec<Source<'a>>,
    cyclic: bool,
    label_leaf: LabelLeaf,
}

impl<'a> Prover<'a> {
    /// `exporter` has made the claim and the entries, with variables that the steps do not have yet.
    pub fn new(
        machine: &'a Machine,
        steps: &'a mut Steps,
        entries: &'a [Entry],
        exporter: &Exporter,
        label_leaf: LabelLeaf,
    ) -> Prover<'a> {
        steps.variables += exporter.variables.len() as u32;
        let sources = vec![Source { entries: entries.iter(), substitution: None }];
        let (stretches, cyclic) = (Stretches::of(entries), exporter.cyclic);
        Prover { machine, steps, entries, stretches, sources, cyclic, label_leaf }
    }

    pub fn add_claim(mut self, claim: Term) -> Result<(), Limit> {
        let mut lost = false;
        for goal in self.machine.theory.conjuncts(&claim) {
            let outcome = if lost { Err(Stop::Lost) } else { self.prove(goal.clone()) };
            let root = match outcome {
                Ok(root) => root,
                Err(Stop::TooLarge) => return Err(Limit::Memory),
                Err(Stop::Lost) => {
                    lost = true;
                    self.assume(goal)
                }
            };
            self.steps.roots.push(root);
        }
        self.steps.claims.push(claim);
        Ok(())
    }

    fn assume(&mut self, goal: Term) -> u32 {
        self.steps.finish(Finished {
            step: bare(goal, Justification::Assumed),
            uses: Vec::new(),
            stretch: None,
        })
    }

    fn prove(&mut self, goal: Term) -> Result<u32, Stop> {
        if let Some(index) = self.pass_over(&goal) {
            return Ok(index);
        }
        let most_steps = self.machine.memory_limit() / BYTES_PER_STEP;
        let mut open = vec![self.begin(goal)?];
        while let Some(current) = open.last_mut() {
            if budget::is_spent() {
                return Err(Stop::TooLarge);
            }
            if let Some(goal) = current.step.uses.get(current.proved.len()) {
                if let Some(index) = self.pass_over(goal) {
                    current.proved.push(index);
                    continue;
                }
                let next = self.begin(goal.clone())?;
                open.push(next);
                if open.len() + self.steps.finished.len() > most_steps {
                    return Err(Stop::TooLarge);
                }
                continue;
            }
            let Some(Open { step, proved, sources, start, mismatched }) = open.pop() else { break };
            self.sources.truncate(sources);
            let stretch = start.zip(self.place()).and_then(|(start, end)| self.stretches.at(start..end));
            let index = match mismatched {
                true => self.assume(step.goal),
                false => self.steps.finish(Finished { step, uses: proved, stretch }),
            };
            match open.last_mut() {
                Some(parent) => parent.proved.push(index),
                None => return Ok(index),
            }
        }
        Err(Stop::Lost)
    }

    /// The place of the next entry, if that is in the claim's own log.
    fn place(&self) -> Option<usize> {
        let [own] = &self.sources[..] else { return None };
        Some(self.entries.len() - own.entries.len())
    }

    /// The place of the goal's step, if the entries that come next are those that it was made from.
    fn pass_over(&mut self, goal: &Term) -> Option<u32> {
        let start = self.place()?;
        let (index, _, finished) = self.steps.finished.get_full(goal)?;
        let end = start + finished.stretch?.length as usize;
        (self.stretches.at(start..end) == finished.stretch).then(|| {
            self.sources[0].entries = self.entries[end..].iter();
            index as u32
        })
    }

    fn next_entry(&mut self) -> Result<&'a Entry, Stop> {
        self.sources.last_mut().and_then(|source| source.entries.next()).ok_or(Stop::Lost)
    }

    fn took_second_branch(&mut self) -> Result<bool, Stop> {
        if let Entry::Branch { second } = self.next_entry()? { Ok(*second) } else { Err(Stop::Lost) }
    }

    fn begin(&mut self, goal: Term) -> Result<Open, Stop> {
        let theory = &self.machine.theory;
        let mut open = Open {
            step: bare(goal, Justification::Control),
            proved: Vec::new(),
            sources: self.sources.len(),
            start: self.place(),
            mismatched: false,
        };
        let both = |first, second| Term::compound(Atom::COMMA, [first, second]);
        let taken = match theory.view(&open.step.goal) {
            // `false` is derived only as the conclusion of a contradiction.
            Goal::Predicate { key, goal }
                if !is_leaf(theory, key) || goal.parts() == Some(("false", &[])) =>
            {
                self.derive(&mut open, key, &goal)?;
                return Ok(open);
            }
            Goal::Or(first, second) => Some(if self.took_second_branch()? { second } else { first }),
            Goal::If { condition, otherwise: Some(otherwise), .. } if self.took_second_branch()? => {
                Some(both(Term::compound(atom!("\\+"), [condition]), otherwise))
            }
            Goal::If { condition, then, .. } => Some(both(condition, then)),
            Goal::Once(goal) => Some(goal),
            Goal::Catch { goal, .. } => (!self.took_second_branch()?).then_some(goal),
            Goal::Call(closure, extra) => Some(theory.apply(&closure, &extra).ok_or(Stop::Lost)?),
            Goal::Qualified { .. } => Some(theory.apply(&open.step.goal, &[]).ok_or(Stop::Lost)?),
            Goal::Predicate { .. } | Goal::Not { .. } | Goal::Cut => None,
            Goal::Variable | Goal::NotCallable | Goal::And(..) | Goal::Empty => return Err(Stop::Lost),
        };
        match taken {
            Some(branch) => open.step.uses = theory.conjuncts(&branch),
            None if self.steps.finished.contains_key(&open.step.goal) => {}
            None if self.cyclic && open.step.goal.holds_name(&["$cyclic"]) => {
                open.step.justification = Justification::Assumed
            }
            None => open.step.justification = (self.label_leaf)(theory, &open.step.goal),
        }
        Ok(open)
    }

    fn fresh_variable(&mut self) -> Term {
        self.steps.variables += 1;
        Term::Var(self.steps.variables - 1)
    }

    fn current_values(&self, values: &[Term]) -> Vec<Term> {
        match self.sources.last().and_then(|source| source.substitution.as_ref()) {
            Some(known) => values
                .iter()
                .map(|value| value.substitute(|variable| known[variable as usize].clone()))
                .collect(),
            None => values.to_vec(),
        }
    }

    /// Fills in the step of a goal that holds by a clause. `unqualified` is the goal without its module.
    fn derive(&mut self, open: &mut Open, key: PredicateKey, unqualified: &Term) -> Result<(), Stop> {
        loop {
            match self.next_entry()? {
                Entry::Lemma(_) if self.steps.finished.contains_key(&open.step.goal) => return Ok(()),
                Entry::Lemma(id) => {
                    let lemma = self.machine.lemma(*id).ok_or(Stop::Lost)?;
                    let substitution = (lemma.variable_count > 0).then(|| {
                        let is_qualified = lemma.goal.callable().map(|(name, _)| name) != Some(key.name);
                        let goal = if is_qualified { &open.step.goal } else { unqualified };
                        let values =
                            instance(&lemma.goal, goal, lemma.variable_count as usize, &mut open.mismatched);
                        values
                            .into_iter()
                            .map(|value| value.unwrap_or_else(|| self.fresh_variable()))
                            .collect()
                    });
                    self.sources.push(Source { entries: lemma.entries.iter(), substitution });
                }
                Entry::Firing(rule, values) => {
                    self.cite(&mut open.step, key, rule, self.current_values(values));
                    return Ok(());
                }
                Entry::Clause(clause, logged)
                    if clause
                        .head
                        .callable()
                        .is_some_and(|(name, it)| name == key.name && it.len() == key.arity as usize) =>
                {
                    let mut logged = self.current_values(logged).into_iter();
                    let mut values =
                        instance(&clause.head, unqualified, clause.variables.len(), &mut open.mismatched);
                    for variable in if open.mismatched { clause.head.variables() } else { Vec::new() } {
                        values[variable as usize].get_or_insert_with(|| self.fresh_variable());
                    }
                    let values = values.into_iter().map(|value| value.or_else(|| logged.next()));
                    self.cite(&mut open.step, key, clause, values.collect::<Option<_>>().ok_or(Stop::Lost)?);
                    return Ok(());
                }
                _ => return Err(Stop::Lost),
            }
        }
    }

    fn cite(&self, step: &mut Step, key: PredicateKey, clause: &Rc<Clause>, values: Vec<Term>) {
        let theory = &self.machine.theory;
        step.justification = match clause.span {
            Some(_) => Justification::Clause(clause.number),
            None => Justification::Library { name: key.name, arity: key.arity, index: clause.number },
        };
        if clause.kind != kernel::program::ClauseKind::Fact {
            step.uses =
                theory.conjuncts(&clause.body.substitute(|variable| values[variable as usize].clone()));
        }
        let shown = clause.variables.iter().zip(values);
        let shown = shown.filter(|(variable, _)| !variable.anonymous || theory.notation == Notation::Rules);
        step.bindings.reserve_exact(clause.variables.len());
        step.bindings.extend(shown.map(|(variable, value)| (variable.name, value)));
    }
}

fn bare(goal: Term, justification: Justification) -> Step {
    Step { goal, justification, bindings: Vec::new(), uses: Vec::new() }
}

/// The values that make `pattern` equal to `term`, as far as they can.
fn instance(pattern: &Term, term: &Term, variable_count: usize, mismatched: &mut bool) -> Vec<Option<Term>> {
    let mut values: Vec<Option<Term>> = vec![None; variable_count];
    let mut pending: smallvec::SmallVec<[(&Term, &Term); 16]> = smallvec::smallvec![(pattern, term)];
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some((pattern, term)) = pending.pop() {
        match (pattern, term) {
            (Term::Var(variable), _) => {
                *mismatched |= *values[*variable as usize].get_or_insert_with(|| term.clone()) != *term
            }
            (Term::Compound(left), Term::Compound(right))
                if !left.is_ground()
                    && left.name() == right.name()
                    && left.args().len() == right.args().len() =>
            {
                if !left.may_repeat() || seen.insert((left.address(), right.address())) {
                    pending.extend(left.args().iter().zip(right.args()));
                }
            }
            _ => *mismatched |= pattern != term,
        }
    }
    values
}
