//! The facts that the forward rules derive, in the order of the plain method: stratum by stratum, in rounds,
//! each rule finding all the solutions of its body and then concluding them.
//!
//! A solution that uses no fact newer than the rule's last turn was found then. So a later turn runs the
//! body once for each conjunct that has new facts, and puts the solutions back in depth-first order.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::clauses::Window;
use super::code::{Body, Origin, Way};
use super::heap::Value;
use super::hints::Lead;
use super::machine::{Machine, bytes_of};
use super::natives::Native;
use super::tasks::{Place, Task};
use super::{Event, Outcome, Unsettled};
use crate::atom;
use crate::program::{Clause, ClauseKind, Goal, rules};
use crate::term::{Atom, Term};

#[derive(Default)]
pub struct Closure {
    /// In the order derived.
    pub facts: Vec<Term>,
    pub is_contradicted: bool,
    /// The derived facts and, until a contradiction, the stated ones of their predicates.
    known: FxHashSet<Term>,
    opened: FxHashSet<usize>,
    stratum: usize,
    rules: Vec<Rule>,
    turn: usize,
    has_round_added: bool,
    /// The runs that this turn has still to make, each for the new facts of a conjunct or else for all.
    runs: Vec<Option<usize>>,
    is_running: bool,
    /// What this turn will conclude, each fact with the rank of its first solution.
    found: FxHashMap<Term, Vec<u64>>,
}

struct Rule {
    clause: Rc<Clause>,
    body: Rc<Body>,
    variables: Term,
    /// For each conjunct that only reads facts, its procedure and how many were derived at the last turn.
    lookups: Vec<Option<(usize, usize)>>,
    /// The same for the derived predicates that the other conjuncts have reached. `None` before the first turn.
    reached: Option<FxHashMap<usize, usize>>,
}

impl Closure {
    /// True once the facts are complete.
    pub fn advance(&mut self, machine: &mut Machine, end: u64) -> Outcome {
        let theory = machine.code.theory.clone();
        while machine.heap.work < end {
            machine.heap.work += u64::from(!self.is_running);
            if self.is_running {
                self.run(machine, end)?;
            } else if let Some(conjunct) = self.runs.pop() {
                self.rules[self.turn].start(machine, conjunct);
                self.is_running = true;
            } else if self.turn < self.rules.len() {
                self.runs = self.rules[self.turn].runs(machine);
                self.turn += usize::from(self.runs.is_empty());
            } else if std::mem::take(&mut self.has_round_added) {
                self.turn = 0;
            } else if let Some(stratum) = theory.strata.get(self.stratum).filter(|_| !self.is_contradicted) {
                self.rules = stratum.iter().map(|clause| Rule::new(machine, clause)).collect();
                (self.stratum, self.turn) = (self.stratum + 1, 0);
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn precedes_contradiction(&self, fact: &Term) -> bool {
        self.is_contradicted && self.known.contains(fact)
    }

    fn run(&mut self, machine: &mut Machine, end: u64) -> Outcome<()> {
        let rule = self.rules[self.turn].clause.clone();
        match machine.run(end)? {
            Event::Paused => return Ok(()),
            Event::Answer(answer) if !answer.is_definite => return Err(Unsettled::Pending),
            Event::Answer(answer) if !answer.forks.is_empty() => return Err(Unsettled::FreeOrder),
            Event::Answer(_) if rule.kind == ClauseKind::Contradiction => {
                (self.is_contradicted, self.has_round_added, self.is_running) = (true, false, false);
                (self.rules, self.runs) = (Vec::new(), Vec::new());
                self.known = self.facts.iter().cloned().collect();
            }
            Event::Answer(answer) => {
                for (place, fact) in conclusions(&rule, &answer.term).into_iter().enumerate() {
                    machine.heap.work += 4 + u64::from(rule.head.size().min(1 << 16));
                    self.procedure_of(machine, &fact)?;
                    if !self.known.contains(&fact) {
                        let rank: Vec<u64> = machine.ranks.iter().copied().chain([place as u64]).collect();
                        machine.kept += 64 + bytes_of(&fact);
                        let first = self.found.entry(fact).or_insert_with(|| rank.clone());
                        *first = rank.min(std::mem::take(first));
                    }
                }
            }
            Event::Exhausted => {
                self.is_running = false;
                if self.runs.is_empty() {
                    self.conclude(machine)?;
                }
            }
        }
        // The facts would be one of several results, and nothing that reads them could say which.
        match machine.latitude {
            latitude if latitude.order => Err(Unsettled::FreeOrder),
            latitude if latitude.propagation => Err(Unsettled::Propagation),
            _ => Ok(()),
        }
    }

    fn procedure_of(&mut self, machine: &mut Machine, fact: &Term) -> Outcome<usize> {
        let Goal::Predicate { key, .. } = machine.code.theory.view(fact) else {
            return Err(Unsettled::Unsupported);
        };
        let place = machine.code.procedure(key);
        if self.opened.insert(place) {
            let clauses = &machine.code.procedures[place].clauses()?.predicate.clauses;
            self.known
                .extend(clauses.iter().filter(|it| it.kind == ClauseKind::Fact).map(|it| it.head.clone()));
        }
        Ok(place)
    }

    fn conclude(&mut self, machine: &mut Machine) -> Outcome<()> {
        self.rules[self.turn].note_turn(machine);
        let mut found: Vec<_> = std::mem::take(&mut self.found).into_iter().collect();
        found.sort_by(|one, other| one.1.cmp(&other.1));
        for (fact, _) in found {
            let place = self.procedure_of(machine, &fact)?;
            machine.code.procedures[place].clauses()?.derived.borrow_mut().push(fact.clone());
            machine.lasting_bytes += 128 + bytes_of(&fact);
            machine.heap.work += 8;
            self.known.insert(fact.clone());
            self.facts.push(fact);
            self.has_round_added = true;
        }
        self.turn += 1;
        Ok(())
    }
}

fn derived_count(machine: &Machine, procedure: usize) -> usize {
    machine.code.procedures[procedure].clauses().map_or(0, |clauses| clauses.derived.borrow().len())
}

impl Rule {
    fn new(machine: &mut Machine, clause: &Rc<Clause>) -> Rule {
        let body = machine.code.body(&clause.body, Some(Origin::new(&clause.variables, false)));
        let only_facts = |place: &usize| {
            machine.code.procedures[*place]
                .clauses()
                .is_ok_and(|it| it.are_facts && !it.predicate.dynamic && !it.predicate.bundled)
        };
        let lookups =
            body.parts.iter().map(|part| part.procedure.filter(only_facts).map(|place| (place, 0))).collect();
        Rule { clause: clause.clone(), body, variables: variables_of(clause), lookups, reached: None }
    }

    fn runs(&self, machine: &mut Machine) -> Vec<Option<usize>> {
        machine.reads.clear();
        machine.heap.work += self.lookups.len() as u64 / 4;
        let has_grown = |(procedure, seen): (usize, usize)| derived_count(machine, procedure) > seen;
        match &self.reached {
            Some(reached) if !reached.iter().any(|(procedure, seen)| has_grown((*procedure, *seen))) => (0
                ..self.lookups.len())
                .filter(|slot| self.lookups[*slot].is_some_and(has_grown))
                .map(Some)
                .collect(),
            _ => vec![None],
        }
    }

    fn note_turn(&mut self, machine: &Machine) {
        let reached = self.reached.get_or_insert_default();
        reached.extend(machine.reads.iter().map(|procedure| (*procedure, 0)));
        let lookups = self.lookups.iter_mut().flatten().map(|(procedure, seen)| (&*procedure, seen));
        for (procedure, seen) in reached.iter_mut().chain(lookups) {
            *seen = derived_count(machine, *procedure);
        }
    }

    /// Starts the run that gives the conjunct `fresh` its new facts, and those before it only their old ones.
    fn start(&self, machine: &mut Machine, fresh: Option<usize>) {
        machine.reset();
        let (base, count) = (machine.heap.allocate(self.clause.variables.len() as u32), self.lookups.len());
        machine.ranks = vec![0; count + 1];
        machine.heap.work += 4 + count as u64;
        let mut order: Vec<usize> = (0..count).collect();
        // Starting from the few new facts spares a pass over the many old ones.
        if let Some(fresh) = fresh.filter(|fresh| (0..*fresh).all(|slot| self.can_wait(machine, slot))) {
            order[..=fresh].rotate_right(1);
        }
        machine.push(Task::Answer(Value { term: self.variables.clone(), base }));
        for slot in order.into_iter().rev() {
            let (Some((procedure, seen)), Goal::Predicate { goal, .. }) =
                (self.lookups[slot], &self.body.parts[slot].goal)
            else {
                machine.push(Task::Rank(slot));
                machine.push(Task::Run(Place {
                    at: slot,
                    end: slot + 1,
                    ..Place::whole(self.body.clone(), base, 0, Lead::None)
                }));
                machine.push(Task::StartRank(slot));
                continue;
            };
            let window = match fresh {
                Some(fresh) if slot < fresh => Window { derived: 0..seen, stated: true },
                Some(fresh) if slot == fresh => Window { derived: seen..usize::MAX, stated: false },
                _ => Window::ALL,
            };
            machine.push(Task::Look { slot, procedure, goal: Value { term: goal.clone(), base }, window });
        }
    }

    /// Whether the conjunct has the same solutions, of the same rank, when a later one has run first.
    fn can_wait(&self, machine: &Machine, slot: usize) -> bool {
        let part = &self.body.parts[slot];
        let way = part.procedure.map(|place| &machine.code.procedures[place].way);
        self.lookups[slot].is_some()
            || matches!(way, Some(Way::Native(Native::Unify | Native::Is(_) | Native::Comparison(..))))
            || matches!(part.goal, Goal::Not { ground_only: true, .. })
    }
}

/// A term that holds each variable of the rule.
pub fn variables_of(rule: &Clause) -> Term {
    Term::compound(atom!("rule"), (0..rule.variables.len() as u32).map(Term::Var).chain([Term::NIL]))
}

/// The facts that a rule concludes from these values of `variables_of`. Whatever is unbound in them becomes
/// a witness, which is named after a variable of the rule that stands for it, or else numbered.
pub fn conclusions(rule: &Clause, values: &Term) -> Vec<Term> {
    let value = |variable: u32| &values.args()[variable as usize];
    let heads =
        rules::heads(rule).into_iter().map(|head| head.substitute(|variable| value(variable).clone()));
    if values.is_ground() {
        return heads.collect();
    }
    let in_head = rule.head.variables();
    let shown: Vec<Term> = in_head.iter().map(|variable| value(*variable).clone()).collect();
    let known = Term::list(shown.iter().filter(|value| value.is_ground()).cloned().collect::<Vec<_>>());
    let mut names = FxHashMap::default();
    for variable in in_head.into_iter().chain(0..rule.variables.len() as u32) {
        if let Term::Var(unbound) = value(variable) {
            names.entry(*unbound).or_insert(rule.variables[variable as usize].name);
        }
    }
    let witness = |(place, unbound): (usize, u32)| {
        let name = names.get(&unbound).copied().unwrap_or_else(|| Atom::new(&format!("_{place}_")));
        (
            unbound,
            Term::compound(atom!("skolem"), [Term::Int(rule.number.into()), name.into(), known.clone()]),
        )
    };
    let witnesses: FxHashMap<u32, Term> =
        Term::list(shown).variables().into_iter().enumerate().map(witness).collect();
    heads.map(|head| head.substitute(|unbound| witnesses[&unbound].clone())).collect()
}
