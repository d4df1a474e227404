//! Depth-first search over the values of some variables, with its own stack, resumable at any point.
//!
//! With an objective, a probe finds the best value by branch and bound. The answers with that value are
//! then given in the order of the other options, and after them the search is repeated for worse values.

mod auto;
mod decision;
mod options;

use kernel::term::Term;

pub use decision::Decision;

use super::{Int, Mark, ModelError, Narrowed, Posted, Propagation, Solver, Variable};
use auto::Auto;
use options::{Branching, Objective, Options, Selection};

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
    auto: Option<Auto>,
    stack: Vec<(Mark, Alternative)>,
    state: State,
    /// The variables before this place are known.
    first: usize,
    depth: usize,
    /// The decision being propagated, and the state before it.
    current: Option<(Decision, Mark)>,
    /// The variable that `enum` has not finished with.
    unfinished: Option<usize>,
    /// How many objectives are held at their best values. If that is not all, the next is being probed.
    level: usize,
    best: Option<Int>,
    /// The values of the variables in the last solution that a probe found.
    incumbent: Vec<Int>,
    /// Until the first answer.
    standing: Option<Standing>,
    /// The state before the first decision.
    root: Option<Mark>,
    has_answered: bool,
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
        let aims: Vec<_> = options.objectives.iter().map(|each| (each.variable, each.maximise)).collect();
        solver.post_implied(&variables, &aims);
        Ok(Labeling {
            variables,
            options,
            auto: None,
            stack: Vec::new(),
            state: State::Propagating,
            first: 0,
            depth: 0,
            current: None,
            unfinished: None,
            level: 0,
            best: None,
            incumbent: Vec::new(),
            standing: None,
            root: None,
            has_answered: false,
            is_fresh: true,
            restart: None,
            stepping: false,
        })
    }

    /// Makes `advance` also stop after each decision.
    pub fn stepping(self) -> Labeling {
        Labeling { stepping: true, ..self }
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
        (self.state, self.level) = (State::Backtracking, self.options.objectives.len());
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
        while *fuel > 0 {
            let step = match self.state {
                State::Propagating => match solver.propagate(fuel) {
                    Propagation::Paused => None,
                    Propagation::Overflowed => return Err(ModelError::TooLarge),
                    Propagation::Failed => self.fail(solver),
                    Propagation::Settled => {
                        self.state = State::Branching;
                        let chosen = self.current.take().filter(|_| self.stepping);
                        chosen.map(|(decision, _)| Step::Chose(decision, self.depth))
                    }
                },
                State::Branching => self.branch(solver, fuel)?,
                State::Backtracking => self.backtrack(solver),
            };
            if let Some(step) = step {
                return Ok(step);
            }
            *fuel = fuel.saturating_sub(1);
        }
        Ok(Step::Paused)
    }

    fn probed(&self) -> Option<Objective> {
        self.options.objectives.get(self.level).copied()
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
            Alternative::Opposite { decision: decision.clone(), first: self.first, depth: self.depth },
        ));
        Ok(self.take(solver, decision, mark))
    }

    fn begin(&mut self, solver: &Solver, mark: Mark) {
        self.root.get_or_insert(mark);
        if let Some(Objective { variable, maximise }) = self.probed() {
            self.stack.push((mark, Alternative::Optimum));
            let bound = if maximise { solver.upper(variable) } else { solver.lower(variable) };
            self.standing =
                (!self.has_answered).then_some(Standing { level: self.level, maximise, best: None, bound });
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
            (self.restart, self.standing, self.has_answered) = (None, None, true);
            return Ok(Some(Step::Solution));
        };
        self.best = Some(solver.value(objective.variable).ok_or(ModelError::Unbound)?);
        self.incumbent = self.variables.iter().map(|&variable| solver.lower(variable)).collect();
        if let Some(standing) = &mut self.standing {
            standing.best.clone_from(&self.best);
        }
        if let Some(auto) = &mut self.auto {
            auto.note_solution(solver, &self.variables);
        }
        Ok(None)
    }

    fn take(&mut self, solver: &mut Solver, decision: Decision, mark: Mark) -> Option<Step> {
        self.depth += 1;
        let narrowed =
            decision.apply(solver, self.variables[decision.place]).and_then(|()| self.demand_better(solver));
        self.current = Some((decision, mark));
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
        let (decision, mark) = self.current.take()?;
        solver.failures += 1;
        let depth = self.depth;
        if let Some(auto) = &mut self.auto
            && auto.note_failure(solver, decision.place)
            && let Some((root, height)) = self.restart
            && self.stack.len() > height
        {
            self.stack.truncate(height);
            self.stack.push((root, Alternative::Restart));
        }
        self.stepping.then(|| {
            solver.undo_to(mark);
            Step::Failed(decision, depth)
        })
    }

    fn backtrack(&mut self, solver: &mut Solver) -> Option<Step> {
        let Some((mark, alternative)) = self.stack.pop() else { return Some(Step::Exhausted) };
        solver.undo_to(mark);
        (self.first, self.depth, self.unfinished) = (0, 0, None);
        let narrowed = match alternative {
            Alternative::Opposite { decision, first, depth } => {
                (self.first, self.depth) = (first, depth);
                self.unfinished =
                    (self.options.branching == Some(Branching::Enumerate)).then_some(decision.place);
                return self.take(solver, decision.opposite(), mark);
            }
            Alternative::Incumbent => (self.variables.iter().zip(&self.incumbent))
                .try_for_each(|(&variable, value)| solver.set_value(variable, value)),
            Alternative::Restart => self.demand_better(solver),
            Alternative::Optimum => {
                let (value, objective) = self.best.take().zip(self.probed())?;
                self.stack.push((mark, Alternative::Worse { level: self.level, value: value.clone() }));
                (self.level, self.is_fresh) = (self.level + 1, true);
                if let Some(standing) = &mut self.standing {
                    standing.bound = value.clone();
                }
                solver.set_value(objective.variable, &value)
            }
            Alternative::Worse { level, value } => {
                (self.level, self.is_fresh) = (level, true);
                let Objective { variable, maximise } = self.options.objectives[level];
                pass(solver, variable, &value, !maximise)
            }
        };
        self.proceed(solver, narrowed)
    }
}

/// Puts the variable strictly above the value, or strictly below it.
fn pass(solver: &mut Solver, variable: Variable, value: &Int, above: bool) -> Narrowed {
    if above { solver.set_lower(variable, &(value + 1)) } else { solver.set_upper(variable, &(value - 1)) }
}
