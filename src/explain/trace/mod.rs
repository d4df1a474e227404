//! A search as a stream of events, which why-not and replay both read.
//!
//! The search is run by the interpreter in `library/trace.pl`, on the real machine. The tracer keeps
//! the current branch, and works out failures and retries from how far each report has backed up.

mod items;
mod plan;
mod pruning;
mod site;
mod snapshot;

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use kernel::program::Theory;
use kernel::syntax::Parsed;
use kernel::term::Term;

pub use plan::{Planner, Purpose};
pub use site::{Role, Rule, Site};
pub use snapshot::{Domains, Snapshot, Watch, domain_text};

use crate::engine::trace::Report;
use crate::session::{Error, FUEL, Journal, Keep, Limit, Limits, Session, Step};

/// The nodes of terms that the current branch may hold: about 200 MB.
const MAX_BRANCH_WEIGHT: u64 = 3_000_000;
/// What an event costs besides its terms, in nodes.
const EVENT_WEIGHT: u64 = 6;
/// Finding a culprit posts every constraint again, so it is done only so often.
const MAX_BLAMES: u32 = 40;

/// Where in its caller's work an event happens.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The position of the innermost open call.
    pub owner: Option<usize>,
    /// The label of the rule being tried.
    pub rule: Option<usize>,
    /// Tells apart the branches of a body.
    pub branch: i64,
    /// How many goals of the body have held.
    pub passed: u32,
    /// The position of the exit of the last of them.
    pub last_exit: Option<usize>,
    /// How many of them had held at the latest cut.
    pub cut: Option<u32>,
    /// The same for the latest condition of an if-then-else.
    pub commit: Option<u32>,
}

pub struct Call {
    pub position: usize,
    pub depth: usize,
    pub site: Site,
    pub role: Role,
    pub goal: Rc<Snapshot>,
    pub context: Context,
    /// Whether it has ever exited.
    pub held: Cell<bool>,
    /// How many clauses have been tried.
    pub tries: Cell<u32>,
}

#[derive(Clone)]
pub struct Decision {
    /// The index of the variable among those being labeled.
    pub variable: usize,
    pub relation: &'static str,
    pub value: Term,
    /// From 1.
    pub depth: usize,
}

#[derive(Clone)]
pub enum What {
    Call,
    /// With the rule's label; `None` for a clause that the program's text lacks. The flag is set for a call's first.
    Try(Option<usize>, bool),
    /// A branch of a disjunction or if-then-else begins, or choices are cut.
    Branch,
    Exit,
    Redo,
    Fail,
    /// The call is a negation, and the snapshot an instance of its goal that holds.
    Held,
    /// The snapshot is a stored fact, or a true library goal, that differs from the call in one argument.
    Near,
    /// The body of a rule read backwards held, though its conclusion is not among the facts.
    Unconcluded,
    Chose(Decision),
    Refuted(Decision),
    /// The snapshot is the constraint that refuted the last decision, or that the call conflicts with.
    Culprit(Site),
    /// The snapshot is the ball.
    Caught,
    /// The goal that a collection runs has held once more. Only in a replay.
    Solved,
    /// The goal with this index begins, after the one before it has ended.
    NextGoal(usize),
    Answer,
}

#[derive(Clone)]
pub struct Event {
    pub what: What,
    /// `None` for an answer, a branch or the next goal.
    pub call: Option<Rc<Call>>,
    pub snapshot: Rc<Snapshot>,
    /// Its place on the branch. A failure has that of its call, a retry that of the last event kept.
    pub position: usize,
    /// Whether a choice is open within its call, or for an answer anywhere.
    pub leaves_choice: bool,
    pub weight: u64,
}

struct Item {
    call: Option<Rc<Call>>,
    exits: bool,
    after: Context,
    /// Of the choice stack, with and without the entry that a branch has just added.
    height: usize,
    floor: usize,
    /// Of the branch up to and including this item.
    weight: u64,
}

pub enum Traced {
    Event(Event),
    Working,
    Ended(Result<Step, Error>),
}

pub struct Tracer {
    pub theory: Rc<Theory>,
    /// The first of its goals.
    pub question: Parsed,
    pub planner: Planner,
    /// What has dropped choices untried, in words.
    pub pruners: Vec<String>,
    purpose: Purpose,
    session: Session,
    branch: Vec<Item>,
    watch: Rc<Watch>,
    ready: VecDeque<Event>,
    ended: Option<Result<Step, Error>>,
    /// The depth of the deepest refuted decision of the latest labeling, and how many were blamed.
    blamed: (usize, u32),
}

impl Tracer {
    /// Follows one or more goals in place of the journal's latest, each to its end.
    pub fn in_turn(journal: &Journal, goals: &[Parsed], purpose: Purpose) -> Tracer {
        Tracer::start(journal, goals, &Site::default(), purpose, |journal| {
            Session::repeat(journal, Keep::Count)
        })
    }

    /// For why-not: follows a goal that is written at `site`, as the next question of a session.
    pub fn explaining(mut session: Session, journal: &Journal, goal: Parsed, site: &Site) -> Tracer {
        Tracer::start(journal, &[goal], site, Purpose::WhyNot, |journal| {
            session.ask_within(journal.question, journal.limits);
            session
        })
    }

    pub fn into_session(self) -> Session {
        self.session
    }

    fn start(
        journal: &Journal,
        goals: &[Parsed],
        site: &Site,
        purpose: Purpose,
        ask: impl FnOnce(Journal) -> Session,
    ) -> Tracer {
        let theory = journal.question.theory.clone();
        let mut planner = Planner::new(theory.clone(), purpose);
        let traced = |(index, goal): (i64, &Parsed)| {
            let mut plan = planner.body(&goal.term, site);
            if index > 0 {
                plan =
                    Term::cons(Term::compound("note", [Term::compound("next_goal", [index.into()])]), plan);
            }
            let variables = Term::list((0..goal.variables.len() as u32).map(Term::Var));
            let search = Term::compound("trace_search", [plan, variables]);
            Parsed { term: Term::compound(theory.qualifier(), [Term::atom("trace"), search]), ..goal.clone() }
        };
        let mut question = journal.question.clone();
        question.goals = (0..).zip(goals).map(traced).collect();
        // The interpreter nests and counts differently from the program, so only the other bounds apply.
        let mut journal = journal.asking(question);
        journal.limits = Limits { depth: None, inferences: None, ..journal.limits };
        Tracer {
            session: ask(journal),
            theory,
            question: goals[0].clone(),
            planner,
            pruners: Vec::new(),
            purpose,
            branch: Vec::new(),
            watch: Rc::default(),
            ready: VecDeque::new(),
            ended: None,
            blamed: (0, 0),
        }
    }

    pub fn inferences(&self) -> u64 {
        self.session.statistics().inferences
    }

    /// Works until the next event, or for one slice.
    pub fn advance(&mut self) -> Traced {
        if self.ready.is_empty() && self.ended.is_none() {
            match self.session.advance(FUEL) {
                Ok(Step::Paused | Step::Answer(_)) => {
                    if let Some(report) = self.session.trace().report.take() {
                        self.session.trace().reply = self.read(&report);
                    }
                }
                ending => {
                    if matches!(ending, Ok(Step::Finished)) {
                        self.retreat(0);
                    }
                    self.ended = Some(ending);
                }
            }
        }
        match (self.ready.pop_front(), &self.ended) {
            (Some(event), _) => Traced::Event(event),
            (None, Some(ending)) => Traced::Ended(ending.clone()),
            (None, None) => Traced::Working,
        }
    }

    /// The event that follows the failures and retries now being given.
    pub fn upcoming(&self) -> Option<&Event> {
        self.ready.back()
    }

    /// Stops the search, and gives what is left of its events: the open calls fail, innermost first.
    pub fn abandon(&mut self) -> (Vec<Event>, Vec<Event>) {
        let finished = self.ready.drain(..).collect();
        self.retreat(0);
        (finished, self.ready.drain(..).collect())
    }

    fn retreat(&mut self, position: usize) {
        // Calls close in the reverse of the order in which they open, so the latest exit seen is on top.
        let mut exited = Vec::new();
        let mut retried = Vec::new();
        for item in self.branch.drain(position.min(self.branch.len())..).rev() {
            let Some(call) = item.call else { continue };
            let event = |what, call: Rc<Call>| Event {
                what,
                snapshot: call.goal.clone(),
                position: call.position,
                call: Some(call),
                leaves_choice: false,
                weight: EVENT_WEIGHT,
            };
            if item.exits && call.position < position {
                retried.push(Event { position: position - 1, ..event(What::Redo, call) });
            } else if item.exits {
                exited.push(call.position);
            } else if exited.pop_if(|last| *last == call.position).is_none() {
                self.ready.push_back(event(What::Fail, call));
            }
        }
        self.ready.extend(retried);
    }

    pub fn call_at(&self, position: usize) -> Option<Rc<Call>> {
        self.branch.get(position).filter(|item| !item.exits)?.call.clone()
    }

    /// Turns a report into events, and gives the reply to it.
    fn read(&mut self, report: &Report) -> Option<Term> {
        let what = &report.what;
        let (name, details) = what.parts()?;
        let index = |term: &Term| usize::try_from(term.as_int()?).ok();
        let named = details.first().and_then(index).and_then(|position| self.call_at(position));
        let height = report.height;
        // Only an exception drops choices on its way back.
        if (report.position == self.branch.len() || name == "caught")
            && let Some(pruner) = self.pruner(name, named.as_deref(), height)
            && !self.pruners.contains(&pruner)
        {
            self.pruners.push(pruner);
        }
        let known = self.ready.len();
        self.retreat(report.position);
        if name == "caught" {
            // What an exception unwinds has not failed.
            self.ready.truncate(known);
        }
        let position = self.branch.len();
        let (mut after, weight_before) =
            self.branch.last().map_or((Context::default(), 0), |it| (it.after, it.weight));
        let (domains, watch_weight) = self.update_watch(report);
        let watch = self.watch.clone();
        let snapshot = |term: &Term| Rc::new(Snapshot { term: term.clone(), domains, watch });
        let owner = after.owner.and_then(|owner| self.call_at(owner));
        let start = self.branch.get(named.as_ref().map_or(0, |call| call.position));
        let leaves_choice = start.is_some_and(|start| height > start.floor);
        let (mut reply, mut opened) = (None, None);
        let event = match (name, details) {
            ("call", [site, goal]) => {
                let site = self.planner.sites.get(index(site)?).filter(|site| site.clause.is_some());
                let site = site.or(owner.as_ref().map(|owner| &owner.site)).cloned().unwrap_or_default();
                let (role, how) = self.planner.enter(goal, &site, position);
                if matches!(role, Role::Labeling) {
                    self.blamed.0 = 0;
                }
                let depth = owner.map_or(0, |owner| owner.depth + 1);
                let (goal, held, tries) = (snapshot(goal), Cell::new(false), Cell::new(0));
                let call = Rc::new(Call { position, depth, site, role, goal, context: after, held, tries });
                after = Context { owner: Some(position), ..Context::default() };
                (reply, opened) = (Some(how), Some(call.clone()));
                Some((What::Call, call.goal.clone(), Some(call)))
            }
            ("try", [_, _, goal]) | ("body", [_, goal, _]) => {
                let call = named?;
                let mut rule = index(&details[1]);
                if name == "body" {
                    let (label, plan) = self.planner.dynamic_clause(goal, &details[2]);
                    (rule, reply) = (label, Some(plan));
                }
                after = Context { owner: Some(call.position), rule, ..Context::default() };
                let first = call.tries.replace(call.tries.get().saturating_add(1)) == 0;
                Some((What::Try(rule, first), snapshot(goal), Some(call)))
            }
            ("exit", [_, goal]) => named.map(|call| {
                call.held.set(true);
                after =
                    Context { passed: call.context.passed + 1, last_exit: Some(position), ..call.context };
                opened = Some(call.clone());
                (What::Exit, snapshot(goal), Some(call))
            }),
            ("branch", [number]) => {
                after.branch = number.as_int()?;
                Some((What::Branch, snapshot(&Term::NIL), None))
            }
            ("cut" | "commit", _) => {
                *(if name == "cut" { &mut after.cut } else { &mut after.commit }) = Some(after.passed);
                Some((What::Branch, snapshot(&Term::NIL), None))
            }
            ("chose" | "refuted", [_, place, relation, value, depth]) => {
                let (variable, relation) = (index(place)?.checked_sub(1)?, relation.as_atom()?.name());
                let decision = Decision { variable, relation, value: value.clone(), depth: index(depth)? };
                let deepest = name == "refuted" && decision.depth > self.blamed.0;
                if deepest && self.purpose == Purpose::WhyNot && self.blamed.1 < MAX_BLAMES {
                    self.blamed = (decision.depth, self.blamed.1 + 1);
                    reply = Some(Term::atom("blame"));
                }
                let what = if name == "chose" { What::Chose(decision) } else { What::Refuted(decision) };
                Some((what, snapshot(&Term::NIL), Some(named?)))
            }
            ("held", [_, goal]) => Some((What::Held, snapshot(goal), Some(named?))),
            ("near", [_, fact]) => Some((What::Near, snapshot(fact), Some(named?))),
            ("culprit", [_, posting, goal]) => {
                let site = index(posting).and_then(|it| self.call_at(it)).map(|call| call.site.clone());
                Some((What::Culprit(site.unwrap_or_default()), snapshot(goal), Some(named?)))
            }
            ("unconcluded", _) => Some((What::Unconcluded, snapshot(&Term::NIL), Some(named?))),
            ("caught", [ball]) => Some((What::Caught, snapshot(ball), Some(owner?))),
            ("solved", _) => Some((What::Solved, snapshot(&Term::NIL), Some(owner?))),
            ("next_goal", [goal]) => Some((What::NextGoal(index(goal)?), snapshot(&Term::NIL), None)),
            _ => Some((What::Answer, snapshot(&Term::NIL), None)),
        };
        // A list of clauses has variables of its own.
        let about_goal = reply
            .as_ref()
            .and_then(Term::parts)
            .is_some_and(|(name, parts)| name != "clauses" && !parts.is_empty());
        self.session.trace().subject = about_goal.then(|| what.clone());
        let weight = EVENT_WEIGHT + watch_weight + u64::from(what.size());
        let (exits, floor) = (name == "exit", height.saturating_sub(usize::from(name == "branch")));
        self.branch.push(Item { call: opened, exits, after, height, floor, weight: weight_before + weight });
        if weight_before + weight > MAX_BRANCH_WEIGHT {
            self.ended = Some(Err(Error::Limit(Limit::Depth(self.branch.len() as u64))));
        }
        self.ready.extend(event.map(|(what, snapshot, call)| Event {
            what,
            call,
            snapshot,
            position,
            leaves_choice,
            weight,
        }));
        reply
    }

    /// Gives the domains of the variables that are not watched, and the weight of a new watch.
    fn update_watch(&mut self, report: &Report) -> (Domains, u64) {
        let (domains, others): (Domains, Domains) =
            report.domains.iter().cloned().partition(|(number, _)| *number < report.watched_variables);
        let watch = Watch { values: report.watched.items().cloned().collect(), domains, actual: None };
        if watch == *self.watch {
            return (others, 0);
        }
        let sizes = watch.domains.values().chain([&report.watched]).map(|term| u64::from(term.size()));
        let weight = sizes.sum();
        self.watch = Rc::new(watch);
        (others, weight)
    }

    /// The nodes that each report copies, whether or not they have changed.
    pub fn watch_size(&self) -> u64 {
        self.watch.values.iter().map(|value| u64::from(value.size())).sum()
    }
}

impl Decision {
    /// `Qs[3] = 8`, named as the variable stood when `labeling` was called.
    pub fn describe(&self, question: &Parsed, labeling: &Call) -> String {
        let goal = &labeling.goal;
        let mut variables = &goal.term;
        while let (None, Some(last)) = (variables.as_cons(), variables.args().last()) {
            variables = last;
        }
        let variable = variables.items().nth(self.variable).unwrap_or(variables);
        let part = goal.watch.parts(question).into_iter().find(|(_, part)| *part == variable);
        let name = part.map_or_else(|| format!("variable {}", self.variable + 1), |(name, _)| name);
        let sign = match self.relation {
            "#\\=" => "≠",
            "#=<" => "≤",
            "#>=" => "≥",
            _ => "=",
        };
        format!("{name} {sign} {:?}", self.value)
    }
}
