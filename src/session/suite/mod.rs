//! Running the program's units of tests, one step of `library/plunit.pl` at a time.

mod bench;
mod case;

use std::collections::VecDeque;
use std::rc::Rc;

use kernel::program::{Clause, TestUnit};
use kernel::syntax::Span;
use kernel::term::Term;

pub use bench::{Cutoff, MAX_OUTPUT_BYTES};
pub use case::Case;

use super::{Host, Limits, Question};
use bench::Bench;

/// How one case of a test went.
pub struct Trial {
    /// In `Theory::units`.
    pub unit: usize,
    pub case: Case,
    /// As `'$test_step'/2` gives it.
    pub outcome: Result<Term, Cutoff>,
    pub output: String,
}

pub enum SuiteStep {
    Tried(Box<Trial>),
    Paused,
    Finished,
    /// The directives did not come to their end, so no test can run.
    Unstarted(Cutoff),
}

enum Job {
    Start,
    Open,
    /// Finding the cases of a test that has the option `forall`.
    Generate(Case),
    Run(Case),
    Close,
}

pub struct Suite {
    /// Its program is without the directives that tests leave out.
    pub question: Question,
    bench: Bench,
    unit: usize,
    /// The options of the unit with the bindings of its setup, or the outcome that all its tests share.
    opened: Result<Term, Result<Term, Cutoff>>,
    /// What is left to do in this unit. The first is under way, if `is_asked`.
    jobs: VecDeque<Job>,
    is_asked: bool,
}

impl Suite {
    pub fn new(question: &Question, limits: Limits, host: Box<dyn Host>) -> Suite {
        let question = question.with_theory(question.theory.for_testing());
        let bench = Bench::new(question.clone(), limits, host);
        let jobs = if question.theory.units.is_empty() { Vec::new() } else { vec![Job::Start, Job::Open] };
        Suite { question, bench, unit: 0, opened: Ok(Term::NIL), jobs: jobs.into(), is_asked: false }
    }

    /// Works until the next outcome, or for about `fuel` inferences.
    pub fn advance(&mut self, fuel: u32) -> SuiteStep {
        let theory = self.question.theory.clone();
        let (Some(job), Some(unit)) = (self.jobs.front(), theory.units.get(self.unit)) else {
            return SuiteStep::Finished;
        };
        let outcome = match &self.opened {
            Err(shared) => shared.clone(),
            Ok(options) => {
                if !std::mem::replace(&mut self.is_asked, true) {
                    let (goal, span) = goal_of(job, unit, options);
                    self.bench.ask(&goal, span);
                }
                let Some(answer) = self.bench.advance(fuel) else { return SuiteStep::Paused };
                answer.map(|answer| answer.args().last().unwrap_or(&answer).clone())
            }
        };
        self.is_asked = false;
        match (self.jobs.pop_front(), outcome) {
            (Some(Job::Start), Err(cutoff)) => {
                self.jobs.clear();
                return SuiteStep::Unstarted(cutoff);
            }
            (Some(Job::Open), outcome) => self.open(theory.tests(unit), outcome),
            (Some(Job::Generate(test)), Ok(found)) if matches!(found.parts(), Some(("cases", [_]))) => {
                let cases: Vec<_> = found.args()[0].items().map(|values| test.with_values(values)).collect();
                for case in cases.into_iter().rev() {
                    self.jobs.push_front(Job::Run(case));
                }
            }
            (Some(Job::Generate(case) | Job::Run(case)), outcome) => {
                let output = self.bench.take_output();
                return SuiteStep::Tried(Box::new(Trial { unit: self.unit, case, outcome, output }));
            }
            (Some(Job::Close), _) => {
                (self.unit, self.opened) = (self.unit + 1, Ok(Term::NIL));
                self.jobs.push_back(Job::Open);
            }
            (Some(Job::Start) | None, _) => {}
        }
        SuiteStep::Paused
    }

    fn open<'t>(&mut self, tests: impl Iterator<Item = &'t Rc<Clause>>, outcome: Result<Term, Cutoff>) {
        self.opened = match outcome {
            Ok(ready) if matches!(ready.parts(), Some(("ready", [_]))) => Ok(ready.args()[0].clone()),
            other => Err(other),
        };
        for test in tests.map(Case::new) {
            self.jobs.push_back(if test.option("forall").is_some() {
                Job::Generate(test)
            } else {
                Job::Run(test)
            });
        }
        self.jobs.push_back(Job::Close);
    }
}

fn goal_of(job: &Job, unit: &TestUnit, unit_options: &Term) -> (Term, Span) {
    let module = Term::from(unit.module);
    let (step, case) = match job {
        Job::Start => return (Term::TRUE, unit.span),
        Job::Open => (Term::compound("open", [module, unit.options.clone()]), None),
        Job::Close => (Term::compound("close", [module, unit_options.clone()]), None),
        Job::Generate(test) => {
            let variables = Term::list((0..test.variables.len() as u32).map(Term::Var));
            (Term::compound("cases", [module, test.options.clone(), variables]), Some(test))
        }
        Job::Run(case) => {
            let inherited = case.apart(unit_options);
            (Term::compound("run", [module, inherited, case.options.clone(), case.body.clone()]), Some(case))
        }
    };
    let (step, count) = step.renumbered();
    let span = case.and_then(|case| case.clause.span).unwrap_or(unit.span);
    (Term::compound("$test_step", [step, Term::Var(count)]), span)
}
