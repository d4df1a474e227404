//! The openings that go through the solutions of a goal: what a collection covers, and what blocks a negation.

use std::rc::Rc;

use kernel::Notation;
use kernel::program::{Clause, ClauseKind};
use kernel::proof::Proof;
use kernel::sorting::SharedSort;
use kernel::term::Term;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inquiry::{Inquiry, Reply};
use super::line::{Line, NodeKind};
use super::naming::{clause_phrase, rule_name};
use super::opening::{DEPENDS_ON_THE_RUN, Opening, TOO_LONG};
use super::steps::{Room, Steps};
use super::wording::goal_text;
use crate::explain::words::{Speaker, counted};
use crate::explain::{called, conclusions, may_match};
use crate::session::{Error, Keep};

const MAX_INFERENCES: u64 = 20_000_000;
/// The search itself stopped at the first blocker, so that for the others may never end.
const MAX_BLOCKER_INFERENCES: u64 = 5_000_000;
/// The solutions that are looked at for a blocker, and the steps of all their proofs.
const MAX_WAYS: usize = 5_000;
const MAX_STEPS: usize = 100_000;
/// The solutions shown of one collection, and of the blockers that rest on the same rules.
const SHOWN_ROWS: usize = 20;
const SHOWN_ALIKE: usize = 10;
/// How many rules below a negation a derived fact is still opened to every rule that gives it.
const WAYS_LEVELS: usize = 3;
const ROOM: Room = Room { lines: 40, levels: 8 };

type Opened = Result<Vec<Line>, &'static str>;

/// The proofs of a goal's first solutions.
struct Found {
    proofs: Vec<Proof>,
    is_all: bool,
}

impl Inquiry {
    async fn solutions(&mut self, goal: &Term, most: usize, bound: u64) -> Found {
        let mut found = Found { proofs: Vec::new(), is_all: false };
        let Ok(mut session) = self.ask(self.parsed(goal), Keep::Proofs).await else { return found };
        let (mut index, mut steps) = (0, 0);
        while found.proofs.len() < most && steps < MAX_STEPS {
            match self.next(&mut session, bound).await {
                // One that is undefined, or depends on constraints, cannot be said to hold.
                Reply::Answer(answer) if !answer.residue.is_empty() => break,
                Reply::Answer(_) => {
                    let Ok(proof) = session.proof(index..index + 1) else { break };
                    (index, steps) = (index + 1, steps + proof.steps.len());
                    session.forget_proofs(index);
                    found.proofs.push(proof);
                }
                ending => {
                    found.is_all = matches!(ending, Reply::NoMore);
                    break;
                }
            }
        }
        self.release(session, Keep::Proofs);
        found
    }

    /// The values of the goal's variables in its first answer.
    async fn solve_once(&mut self, goal: &Term) -> Result<Term, &'static str> {
        let mut session = self.ask(self.parsed(goal), Keep::Answers).await.map_err(|_| TOO_LONG)?;
        let reply = self.next(&mut session, MAX_INFERENCES).await;
        self.release(session, Keep::Answers);
        match reply {
            Reply::Answer(answer) => Ok(answer.instance),
            Reply::TooLong | Reply::Ended(Err(Error::Limit(_))) => Err(TOO_LONG),
            Reply::NoMore | Reply::Ended(_) => Err(DEPENDS_ON_THE_RUN),
        }
    }

    /// As `findall` counts, and so as a collection does.
    async fn count(&mut self, goal: &Term) -> Result<usize, &'static str> {
        let list = Term::Var(goal.variables().into_iter().max().map_or(0, |last| last + 1));
        let found = self.solve_once(&Term::compound("findall", [Term::Int(0), goal.clone(), list])).await?;
        Ok(found.args().last().map_or(0, |list| list.items().count()))
    }

    pub(super) async fn premise(&mut self, goal: &Term, line: &Line) -> Opened {
        let proof = self.solutions(goal, 1, MAX_INFERENCES).await.proofs.pop().ok_or(TOO_LONG)?;
        let lines = Steps::new(&self.theory, &proof).lines(&proof.claims, None, ROOM);
        Ok(lines.into_iter().map(|it| it.indented(line.node.depth)).collect())
    }

    pub(super) async fn collection(
        &mut self,
        goal: &Term,
        within: Option<&Rc<Clause>>,
        line: &Line,
    ) -> Opened {
        let Some(generator) = self.generator(goal) else { return Ok(vec![line.clone()]) };
        // Only if the whole holds again are the rows those that the answer used.
        self.solve_once(goal).await?;
        let count = self.count(&generator).await?;
        let mut head = line.clone();
        if line.node.kind == NodeKind::Collection {
            head = covering(head, goal, count);
        }
        let mut lines = vec![head];
        let depth = line.node.depth + 1;
        lines.extend(self.rows(&generator, within, 0..count, depth).await);
        if count > 1 && self.close(&mut lines[1..]) {
            lines.push(Line::note(depth, "For the reasons within a case, ask about it on its own."));
        }
        Ok(lines)
    }

    /// Keeps each of many cases short, and tells whether that leaves a reason out.
    fn close(&self, cases: &mut [Line]) -> bool {
        let is_long = |opening: &mut Opening| match opening {
            Opening::Absence { goal, .. } => self.calls.rule_count(goal) > 0,
            Opening::Derivation { goal, clause } => !self.earlier_guards(goal, clause).is_empty(),
            _ => true,
        };
        cases.iter_mut().filter_map(|line| line.opening.take_if(is_long)).count() > 0
    }

    pub(super) async fn counterexamples(
        &mut self,
        condition: &Term,
        action: &Term,
        within: Option<&Rc<Clause>>,
        line: &Line,
    ) -> Opened {
        let goal = self.all_of(vec![condition.clone(), self.builtin("\\+", "not", [action.clone()])]);
        let count = self.count(&goal).await?;
        if count < 2 {
            return Ok(Vec::new());
        }
        let mut lines =
            vec![line.clone().saying(format!("It also fails in {}:", counted(count - 1, "more case")))];
        for mut case in self.rows(&goal, within, 1..count, line.node.depth + 1).await {
            // Here the goal that does not hold is the fault, and so each of its causes counts.
            if let Some(Opening::Absence { goal, within }) = case.opening.clone()
                && case.node.depth <= line.node.depth + 2
                && may_match(&goal, action)
            {
                case = case.saying("fails.").opened_by(Opening::Failure { goal, within });
                case.node.kind = NodeKind::Goal;
            }
            lines.push(case);
        }
        Ok(lines)
    }

    /// The first of these solutions, counted from 0, and how many of them are left out.
    async fn rows(
        &mut self,
        goal: &Term,
        within: Option<&Rc<Clause>>,
        wanted: std::ops::Range<usize>,
        depth: usize,
    ) -> Vec<Line> {
        let found = self.solutions(goal, wanted.end.min(wanted.start + SHOWN_ROWS), MAX_INFERENCES).await;
        let mut lines = Vec::new();
        for (index, proof) in found.proofs.iter().enumerate().skip(wanted.start) {
            let row = Steps::new(&self.theory, proof).lines(&proof.claims, within, ROOM);
            lines.extend(titled(row, "Case", index + 1).map(|line| line.indented(depth)));
        }
        let rest = wanted.end.saturating_sub(found.proofs.len().max(wanted.start));
        if rest > 0 {
            lines.push(Line::note(depth, format!("And {}, not shown.", counted(rest, "more case"))));
        }
        lines
    }

    /// The goal whose solutions a collection goes through.
    fn generator(&self, collection: &Term) -> Option<Term> {
        let (_, collection) = called(&self.theory, collection)?;
        let mut goal = match collection.parts()? {
            ("forall", [condition, action]) => {
                return Some(self.all_of(vec![condition.clone(), Term::compound("once", [action.clone()])]));
            }
            ("findall", [_, goal, ..])
            | ("bagof" | "setof" | "aggregate" | "aggregate_all" | "group_by", [.., goal, _]) => goal,
            _ => return None,
        };
        while let Some(("^", [_, inner])) = goal.parts() {
            goal = inner;
        }
        Some(goal.clone())
    }

    pub(super) async fn blockers(&mut self, goal: &Term, within: Option<&Rc<Clause>>, line: &Line) -> Opened {
        let mut lines = self.ways(goal, within, 0, line.node.depth + 1).await?;
        lines.insert(0, line.clone());
        Ok(lines)
    }

    /// Every way in which a goal holds. Many that rest on the same rules never crowd out another.
    pub(super) async fn ways(
        &mut self,
        goal: &Term,
        within: Option<&Rc<Clause>>,
        level: usize,
        depth: usize,
    ) -> Opened {
        let theory = self.theory.clone();
        let searches: Vec<(Option<Rc<Clause>>, Term)> = match self.by_each_rule(goal) {
            Some(searches) => searches.into_iter().map(|(clause, goal)| (Some(clause), goal)).collect(),
            None => vec![(None, goal.clone())],
        };
        let (mut lines, mut shown, mut left_out, mut is_all) = (Vec::new(), FxHashSet::default(), 0, true);
        for (rule, search) in searches {
            let found = self.solutions(&search, MAX_WAYS, MAX_BLOCKER_INFERENCES).await;
            is_all &= found.is_all;
            let mut alike: FxHashMap<Vec<u32>, usize> = FxHashMap::default();
            for proof in &found.proofs {
                let steps = Steps::new(&theory, proof);
                let count = alike.entry(steps.rules()).or_default();
                if *count >= SHOWN_ALIKE {
                    left_out += 1;
                    continue;
                }
                let way = match &rule {
                    Some(rule) => self.by_rule(rule, proof, &steps, level),
                    None => steps.lines(&proof.claims, within, ROOM),
                };
                if shown.insert(way.iter().map(|line| (line.node.text(), line.node.span)).collect::<Vec<_>>())
                {
                    *count += 1;
                    lines.extend(titled(way, "Way", shown.len()).map(|line| line.indented(depth)));
                }
            }
        }
        if lines.is_empty() {
            return Err(if is_all { DEPENDS_ON_THE_RUN } else { TOO_LONG });
        }
        if left_out > 0 {
            let at_least = if is_all { "" } else { "at least " };
            let more = counted(left_out, "more way");
            lines.push(Line::note(depth, format!("And {at_least}{more} by the same rules, not shown.")));
        }
        if !is_all {
            lines.push(Line::note(depth, "The search for other ways was cut off, so there may be more."));
        }
        Ok(lines)
    }

    /// Where a goal is answered once however many rules give it: a search for each rule, which unifies its head
    /// with the goal and then runs its body. `None` if that would not be the same as asking the goal.
    fn by_each_rule(&self, goal: &Term) -> Option<Vec<(Rc<Clause>, Term)>> {
        let theory = &self.theory;
        let (key, bare) = called(theory, goal)?;
        let predicate = theory.predicate(key).filter(|it| !it.bundled && !it.dynamic)?;
        let is_tabled = predicate.tabling.as_ref().is_some_and(|modes| modes.iter().all(Term::is_var));
        if self.calls.rule_count(&bare) == 0 || !(is_tabled || theory.notation == Notation::Rules) {
            return None;
        }
        let (bare, _) = bare.renumbered();
        let forward = theory.clauses.iter().filter(|clause| clause.kind == ClauseKind::Forward);
        let mut searches = Vec::new();
        for clause in predicate.clauses.iter().chain(forward) {
            for head in conclusions(theory, clause).into_iter().filter(|head| may_match(head, &bare)) {
                let given = clause.body.variables();
                let invents = head.variables().iter().any(|variable| !given.contains(variable));
                let cuts = clause.body.holds(|part| part.parts() == Some(("!", &[])));
                if cuts || (invents && clause.kind == ClauseKind::Forward) || searches.len() >= MAX_WAYS / 10
                {
                    return None;
                }
                let apart = bare.substitute(|number| Term::Var(number + clause.variables.len() as u32));
                let goals = vec![self.builtin("=", "unify", [head, apart]), clause.body.clone()];
                searches.push((clause.clone(), self.all_of(goals)));
            }
        }
        searches.shared_sort_by_key(|(clause, _)| clause.number);
        Some(searches)
    }

    /// The lines for a solution of one of those searches.
    fn by_rule(&self, rule: &Rc<Clause>, proof: &Proof, steps: &Steps, level: usize) -> Vec<Line> {
        let theory = &self.theory;
        let goals: Vec<Term> = proof.claims.iter().flat_map(|claim| theory.conjuncts(claim)).collect();
        let Some(head) = goals.first().and_then(|unification| unification.args().first()) else {
            return Vec::new();
        };
        if rule.kind == ClauseKind::Fact {
            return vec![Line::fact(theory, 0, head, rule.span)];
        }
        let goal = goal_text(&mut Speaker::new(theory), head, None);
        let sentence = format!("holds by {}.", clause_phrase(theory, rule));
        let line = Line::new(0, NodeKind::Rule, goal, sentence, rule.span);
        let mut lines = vec![Line { rule: rule_name(theory, rule), ..line }];
        let mut is_replaced = false;
        for mut line in steps.lines(&goals[1..], Some(rule), ROOM) {
            if line.node.depth == 0 {
                // A proof has only the first derivation of each premise.
                let premise =
                    line.opening.as_ref().filter(|_| line.node.kind == NodeKind::Rule).map(Opening::goal);
                let premise = premise.filter(|goal| level < WAYS_LEVELS && !self.calls.is_recursive(goal));
                is_replaced = premise.is_some();
                if let Some(goal) = premise {
                    line =
                        Line { identity: None, ..line.opened_by(Opening::Ways { goal, level: level + 1 }) };
                }
            } else if is_replaced {
                continue;
            }
            lines.push(line.indented(1));
        }
        lines
    }
}

/// A solution of several goals gets a title, to set it off from the next.
fn titled(lines: Vec<Line>, noun: &str, number: usize) -> impl Iterator<Item = Line> + use<> {
    let is_several = lines.iter().filter(|line| line.node.depth == 0).count() > 1;
    let title = is_several.then(|| Line::note(0, format!("{noun} {number}:")));
    title.into_iter().chain(lines.into_iter().map(move |line| line.indented(usize::from(is_several))))
}

/// The line of a collection that holds, with how many cases it covers.
fn covering(line: Line, collection: &Term, count: usize) -> Line {
    let cases = if count == 0 { "no case at all".to_owned() } else { counted(count, "case") };
    if !line.node.goal.is_empty() {
        line.saying(format!("holds: it covers {cases}."))
    } else if collection.args().first() == Some(&Term::atom("count")) {
        line
    } else {
        line.adding(&format!("from {cases}"))
    }
}
