//! Depth-first search over the values of some variables, with its own stack, resumable at any point.
//!
//! With an objective, a probe finds the best value by branch and bound. The answers with that value are
//! then given in the order of the other options, and after them the search is repeated for worse values.
//! A search that proves hard is joined by a solver that learns (`race`), which may end a probe or cut off a branch.

mod advice;
mod auto;
mod decision;
mod options;
mod race;

use kernel::term::Term;

pub use decision::Decision;

use super::implied::Implied;
use super::solver::VISITS_PER_FUEL;
use super::{Int, Mark, ModelError, Narrowed, Posted, Propagation, Solver, Variable};
use auto::Auto;
use options::{Branching, Objective, Options, Selection};
use race::Race;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Every variable has its value.
    Solution,
    Exhausted,
    /// The fuel ran out.
    Paused,
    /// Only when stepping: a decision at this depth, from 1, has propagated.
    Chose(Decision, usize),
    /// Only when stepping: a decision failed, and has been taken back.
    Failed(Decision, usize),
}

/// How far the search for an optimum has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The objective at hand, from 0. Those before it are at their best.
    pub level: usize,
    pub maximise: bool,
    pub best: Option<Int>,
    /// No solution is better than this. It equals `best` once that is known to be the best.
    pub bound: Int,
}

/// What is left to try when the search comes back.
enum Alternative {
    /// The opposite of a decision.
    Opposite { decision: Decision, first: usize, depth: usize },
    /// The whole search again, with what it has learnt.
    Restart,
    /// The end of a probe.
    Optimum,
    /// Values of this objective that are worse than this one.
    Worse { level: usize, value: Int },
    /// The best solution so far.
    Incumbent,
}

enum State {
    Propagating,
    Branching,
    Backtracking,
}

pub struct Labeling {
    variables: Vec<Variable>,
    options: Options,
    implied: Implied,
    auto: Option<Auto>,
    stack: Vec<(Mark, Alternative)>,
    state: State,
    /// The variables before this place are known.
    first: usize,
    /// The decisions that led here, and how many of them are as the learner last saw them.
    path: Vec<Decision>,
    unchanged: usize,
    /// The state before the last decision, while that is being propagated.
    current: Option<Mark>,
    /// The variable that `enum` has not finished with.
    unfinished: Option<usize>,
    /// The best values of the first objectives. If there is another, it is being probed.
    held: Vec<Int>,
    /// The answers in which the probed objective has this value, or a better one, have been given.
    worse_than: Option<Int>,
    best: Option<Int>,
    /// The values of the variables in the last solution that a probe found.
    incumbent: Vec<Int>,
    /// Whether the learner found it, so that the solver has yet to try it.
    is_best_untried: bool,
    /// Until the first answer.
    standing: Option<Standing>,
    /// The state before the first decision.
    root: Option<Mark>,
    answers: u64,
    race: Race,
    /// Whether the learner has yet to be told of this probe, or of the search for answers.
    is_stage_new: bool,
    /// Whether a probe, or the search for answers, has yet to make its first decision.
    is_fresh: bool,
    /// Where that search began, and the stack's height there. Restarts end with its first answer, so no
    /// answer is given twice.
    restart: Option<(Mark, usize)>,
    stepping: bool,
}

impl Labeling {
    /// Every variable must have a finite domain.
    pub fn new(solver: &mut Solver, options: &Term, variables: Vec<Variable>) -> Posted<Labeling> {
        let options = Options::read(solver, options)?;
        let is_finite = |&each: &Variable| solver.lower(each).is_finite() && solver.upper(each).is_finite();
        if !variables.iter().all(is_finite) {
            return Err(ModelError::Unbound);
        }
        let implied = solver.post_implied(&variables, &options.aims());
        Ok(Labeling {
            variables,
            options,
            implied,
            auto: None,
            stack: Vec::new(),
            state: State::Propagating,
            first: 0,
            path: Vec::new(),
            unchanged: 0,
            current: None,
            unfinished: None,
            held: Vec::new(),
            worse_than: None,
            best: None,
            incumbent: Vec::new(),
            standing: None,
            root: None,
            is_best_untried: false,
            answers: 0,
            race: Race::new(),
            is_stage_new: true,
            is_fresh: true,
            restart: None,
            stepping: false,
        })
    }

    /// Makes `advance` also stop after each decision.
    pub fn stepping(self) -> Labeling {
        Labeling { stepping: true, ..self }
    }

    /// Lets the learner take part from the start, with so much work for each unit of the search's own.
    #[cfg(test)]
    pub fn learning_at(self, odds: f64) -> Labeling {
        Labeling { race: Race::at_odds(odds), ..self }
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    pub fn objective_count(&self) -> usize {
        self.options.objectives.len()
    }

    /// Whether the solution just given was certainly the last.
    pub fn is_spent(&self) -> bool {
        self.stack.is_empty()
    }

    /// Nothing without an objective, or after the first answer.
    pub fn standing(&self) -> Option<&Standing> {
        self.standing.as_ref()
    }

    /// Makes the best solution so far the next answer, and the last. Gives false, and changes nothing, if `standing`
    /// is nothing or no solution has been found.
    pub fn settle_for_best(&mut self) -> bool {
        let Some(root) = self.root.filter(|_| self.standing.is_some() && !self.incumbent.is_empty()) else {
            return false;
        };
        self.stack = vec![(root, Alternative::Incumbent)];
        self.options.objectives.clear();
        (self.state, self.race) = (State::Backtracking, Race::new());
        (self.best, self.standing, self.current, self.restart) = (None, None, None, None);
        self.is_fresh = false;
        true
    }

    /// Whether each decision follows from the domains alone, with no memory of the search so far.
    pub fn is_memoryless(&self) -> bool {
        self.options.objectives.is_empty() && self.options.selection != Some(Selection::Auto)
    }

    /// The first decision of a memoryless search, for a caller that does its own backtracking.
    pub fn first_decision(mut self, solver: &mut Solver) -> Option<Decision> {
        self.first = self.variables.iter().position(|&variable| !solver.is_known(variable))?;
        solver.choices += 1;
        Some(self.decide(solver, &mut 0))
    }

    /// Between calls the solver may be changed, if the changes are undone again.
    pub fn advance(&mut self, solver: &mut Solver, fuel: &mut u64) -> Posted<Step> {
        let visits = solver.visits();
        let step = self.search(solver, fuel);
        self.race.note_work((solver.visits().saturating_sub(visits) / VISITS_PER_FUEL) as u64);
        step
    }

    fn search(&mut self, solver: &mut Solver, fuel: &mut u64) -> Posted<Step> {
        while *fuel > 0 {
            if matches!(self.state, State::Branching)
                && self.race.is_on()
                && !self.is_fresh
                && self.consult(solver, fuel)
            {
                continue;
            }
            let before = *fuel;
            let step = match self.state {
                State::Propagating => match solver.propagate(fuel) {
                    Propagation::Paused => None,
                    Propagation::Overflowed => return Err(ModelError::TooLarge),
                    Propagation::Failed => self.fail(solver),
                    Propagation::Settled if self.implied.refutes(solver) => self.fail(solver),
                    Propagation::Settled => {
                        self.state = State::Branching;
                        let chosen = self.current.take().filter(|_| self.stepping);
                        chosen.and(self.path.last()).map(|last| Step::Chose(last.clone(), self.path.len()))
                    }
                },
                State::Branching => self.branch(solver, fuel)?,
                State::Backtracking => self.backtrack(solver),
            };
            self.race.note_work(1 + before - *fuel);
            if let Some(step) = step {
                return Ok(step);
            }
            *fuel = fuel.saturating_sub(1);
        }
        Ok(Step::Paused)
    }

    /// Whether the options promise an order of answers that depends on how far the domains are narrowed.
    fn is_order_by_domains(&self) -> bool {
        !self.options.ignores_domains() && self.options.selection != Some(Selection::Auto)
    }

    fn probed(&self) -> Option<Objective> {
        self.options.objectives.get(self.held.len()).copied()
    }

    fn branch(&mut self, solver: &mut Solver, fuel: &mut u64) -> Posted<Option<Step>> {
        let mark = solver.checkpoint();
        if std::mem::take(&mut self.is_fresh) {
            self.begin(solver, mark);
        }
        let known = self.variables[self.first..].iter().take_while(|&&variable| solver.is_known(variable));
        self.first += known.count();
        if self.first == self.variables.len() {
            return self.reach_leaf(solver);
        }
        let decision = self.decide(solver, fuel);
        solver.choices += 1;
        self.stack.push((
            mark,
            Alternative::Opposite { decision: decision.clone(), first: self.first, depth: self.path.len() },
        ));
        Ok(self.take(solver, decision, mark))
    }

    fn begin(&mut self, solver: &Solver, mark: Mark) {
        self.root.get_or_insert(mark);
        self.is_stage_new = true;
        if let Some(Objective { variable, maximise }) = self.probed() {
            self.implied.mute(false);
            self.stack.push((mark, Alternative::Optimum));
            let bound = if maximise { solver.upper(variable) } else { solver.lower(variable) };
            self.standing = (self.answers == 0).then_some(Standing {
                level: self.held.len(),
                maximise,
                best: None,
                bound,
            });
        }
        if self.options.selection == Some(Selection::Auto) {
            self.auto.get_or_insert_with(|| Auto::new(solver, &self.variables));
            self.restart = Some((mark, self.stack.len()));
        }
    }

    fn decide(&mut self, solver: &Solver, fuel: &mut u64) -> Decision {
        let Labeling { variables, options, first, .. } = self;
        if let Some(auto) = &mut self.auto {
            *fuel = fuel.saturating_sub(auto.cost() as u64 / 16);
            return auto.decide(solver, variables, *first, options.descending);
        }
        let selection = options.selection.unwrap_or_default();
        if selection != Selection::Leftmost {
            *fuel = fuel.saturating_sub((variables.len() - *first) as u64 / 16);
        }
        let unfinished = self.unfinished.take().filter(|&place| !solver.is_known(variables[place]));
        let place = unfinished.unwrap_or_else(|| *first + selection.select(solver, &variables[*first..]));
        let branching = options.branching.unwrap_or_default();
        Decision::first(solver, place, variables[place], branching, options.descending == Some(true))
    }

    fn reach_leaf(&mut self, solver: &Solver) -> Posted<Option<Step>> {
        self.state = State::Backtracking;
        let Some(objective) = self.probed() else {
            self.race.note_answer();
            (self.restart, self.standing, self.answers) = (None, None, self.answers + 1);
            return Ok(Some(Step::Solution));
        };
        let best = solver.value(objective.variable).ok_or(ModelError::Unbound)?;
        self.note_best(best, self.variables.iter().map(|&variable| solver.lower(variable)).collect());
        Ok(None)
    }

    fn note_best(&mut self, best: Int, values: Vec<Int>) {
        (self.best, self.incumbent, self.is_best_untried) = (Some(best), values, false);
        if let Some(standing) = &mut self.standing {
            standing.best.clone_from(&self.best);
        }
        if let Some(auto) = &mut self.auto {
            auto.prefer(self.incumbent.iter().map(Int::machine).collect());
        }
    }

    #[inline]
    fn take(&mut self, solver: &mut Solver, decision: Decision, mark: Mark) -> Option<Step> {
        let narrowed =
            decision.apply(solver, self.variables[decision.place]).and_then(|()| self.demand_better(solver));
        self.unchanged = self.unchanged.min(self.path.len());
        self.path.push(decision);
        self.current = Some(mark);
        self.proceed(solver, narrowed)
    }

    fn proceed(&mut self, solver: &mut Solver, narrowed: Narrowed) -> Option<Step> {
        self.state = State::Propagating;
        if narrowed.is_ok() { None } else { self.fail(solver) }
    }

    fn demand_better(&self, solver: &mut Solver) -> Narrowed {
        match (&self.best, self.probed()) {
            (Some(best), Some(Objective { variable, maximise })) => pass(solver, variable, best, maximise),
            _ => Ok(()),
        }
    }

    fn fail(&mut self, solver: &mut Solver) -> Option<Step> {
        self.state = State::Backtracking;
        let (mark, decided) = self.current.take().zip(self.path.last())?;
        solver.failures += 1;
        self.race.note_failure(self.stack.len());
        if self.auto.as_mut().is_some_and(|auto| auto.note_failure(solver, decided.place))
            && let Some((root, height)) = self.restart
            && self.stack.len() > height
        {
            self.stack.truncate(height);
            self.stack.push((root, Alternative::Restart));
        }
        let decision = self.path.last().filter(|_| self.stepping)?;
        solver.undo_to(mark);
        Some(Step::Failed(decision.clone(), self.path.len()))
    }

    fn backtrack(&mut self, solver: &mut Solver) -> Option<Step> {
        let Some((mark, alternative)) = self.stack.pop() else {
            return Some(Step::Exhausted);
        };
        solver.undo_to(mark);
        let narrowed = match alternative {
            Alternative::Opposite { decision, first, depth } => {
                self.first = first;
                self.path.truncate(depth);
                self.unfinished =
                    (self.options.branching == Some(Branching::Enumerate)).then_some(decision.place);
                return self.take(solver, decision.opposite(), mark);
            }
            Alternative::Incumbent => self.take_incumbent(solver),
            Alternative::Restart => self.demand_better(solver),
            // This raises the error for an objective that the variables do not decide.
            Alternative::Optimum if std::mem::take(&mut self.is_best_untried) => {
                self.stack.push((mark, Alternative::Optimum));
                self.take_incumbent(solver)
            }
            Alternative::Optimum => {
                let (value, objective) = self.best.take().zip(self.probed())?;
                self.stack.push((mark, Alternative::Worse { level: self.held.len(), value: value.clone() }));
                self.held.push(value.clone());
                self.implied.mute(self.is_order_by_domains());
                (self.worse_than, self.is_fresh) = (None, true);
                if let Some(standing) = &mut self.standing {
                    standing.bound = value.clone();
                }
                solver.set_value(objective.variable, &value)
            }
            Alternative::Worse { level, value } => {
                self.held.truncate(level);
                self.implied.mute(self.is_order_by_domains());
                (self.worse_than, self.is_fresh) = (Some(value.clone()), true);
                let Objective { variable, maximise } = self.options.objectives[level];
                pass(solver, variable, &value, !maximise)
            }
        };
        self.path.clear();
        (self.first, self.unchanged, self.unfinished) = (0, 0, None);
        self.proceed(solver, narrowed)
    }

    fn take_incumbent(&self, solver: &mut Solver) -> Narrowed {
        let mut values = self.variables.iter().zip(&self.incumbent);
        values.try_for_each(|(&variable, value)| solver.set_value(variable, value))
    }
}

/// Puts the variable strictly above the value, or strictly below it.
fn pass(solver: &mut Solver, variable: Variable, value: &Int, above: bool) -> Narrowed {
    if above { solver.set_lower(variable, &(value + 1)) } else { solver.set_upper(variable, &(value - 1)) }
}
