//! Confirms a proof against its program.
//!
//! Each condition has a file of its own in `conditions`. The check is a list of passes over the parts of the
//! document, so it can pause after any part, and then the reruns of `trial`, which can pause too.

mod builtins;
mod case;
mod conditions;
mod fault;
mod goals;
mod index;
mod made_names;
mod report;
mod rerun;
mod store;
mod text;
mod trial;
mod unify;

use std::rc::Rc;

pub use builtins::{Doubt, Solution, Solutions, solve, solves};
pub use conditions::justification::leaf_justification;
pub use report::{
    Answers, COMPLETE_RERUN_STEPS, Completeness, Condition, Demands, Extent, Failure, Obligation,
    ObligationKind, Optimum, Report, Verdict,
};
pub(crate) use rerun::LoadingInterpreter;
pub use text::ReportTerms;

use crate::program::Theory;
use crate::proof::{Reader, changed_inputs};
use crate::syntax::{Parsed, Source};
use crate::term::Term;
use case::Case;
use conditions::{coverage, cut, justification, re_decision, relevance, resolution, well_founded};
use trial::Trials;

#[derive(Clone, Copy)]
enum Over {
    Clauses,
    Claims,
    Steps,
    Everything,
}

/// Examines the part with this index.
type Pass = fn(&mut Case, usize);

/// Later passes use what earlier ones note: the step of each goal, then the steps that each step uses.
const PASSES: [(Over, Pass); 10] = [
    (Over::Steps, justification::check_step),
    (Over::Claims, coverage::check_claim),
    (Over::Steps, coverage::check_step),
    (Over::Everything, well_founded::check),
    (Over::Clauses, resolution::check_display),
    (Over::Steps, resolution::check_step),
    (Over::Steps, cut::note_obligations),
    (Over::Steps, re_decision::check_step),
    (Over::Claims, relevance::check_claim),
    (Over::Everything, relevance::check_steps),
];

/// A check in progress.
pub struct Checker {
    reader: Reader,
    is_read: bool,
    case: Case,
    pass: usize,
    part: usize,
    /// `None` before the passes are done, and `Some(None)` after the reruns.
    trials: Option<Option<Trials>>,
}

impl Checker {
    /// The claims must answer `goals` or, if there are none, the program's own questions.
    pub fn new(theory: Rc<Theory>, goals: Vec<Parsed>, document: String, demands: Demands) -> Checker {
        Checker {
            reader: Reader::new(document).complete(demands.complete),
            is_read: false,
            case: Case::new(theory, goals, demands),
            pass: 0,
            part: 0,
            trials: None,
        }
    }

    /// For claims that come from a run in which these goals were asked first. That only adds to what is in doubt.
    pub fn after(mut self, earlier_goals: Vec<Term>) -> Checker {
        self.case.earlier_goals = earlier_goals;
        self
    }

    /// Works for about `fuel` steps. Gives the report once the check is complete.
    pub fn advance(&mut self, fuel: u32) -> Option<Report> {
        let end = self.case.work + u64::from(fuel.max(1));
        while self.case.work < end {
            if !self.is_read {
                self.read();
            } else if let Some(&(over, pass)) = PASSES.get(self.pass) {
                self.examine(over, pass);
            } else if let Some(trials) = self.trials.get_or_insert_with(|| Trials::new(&mut self.case)) {
                let fuel = end - self.case.work;
                if trials.advance(&mut self.case, fuel) {
                    self.trials = Some(None);
                }
            } else {
                self.case.refuse_obligations_if_strict();
                let mut report = self.case.conclude(self.reader.source());
                if !report.is_valid() {
                    report.changed_inputs = changed_inputs(&self.case.theory.sources, &self.document().text);
                }
                return Some(report);
            }
        }
        None
    }

    /// The text being checked, which the spans of failures are in.
    pub fn document(&self) -> &Source {
        self.reader.source()
    }

    /// Gives the text back, which saves its owner a copy.
    pub fn into_text(self) -> String {
        self.reader.into_text()
    }

    fn read(&mut self) {
        let outcome = self.reader.read_record(&self.case.theory);
        self.is_read = !matches!(outcome, Ok(Some(_)));
        match outcome {
            Ok(Some(bytes)) => self.case.work += 1 + bytes as u64 / 64,
            Ok(None) => self.case.open(self.reader.take_document()),
            Err(error) => {
                let line =
                    error.span.map(|span| format!("line {}: ", self.document().position(span.start).line));
                self.case.report.failures.push(Failure {
                    condition: Condition::Justification,
                    subject: Term::atom("proof_document"),
                    detail: line.unwrap_or_default() + &error.message,
                    step: None,
                    span: error.span,
                    position: None,
                });
            }
        }
    }

    fn examine(&mut self, over: Over, pass: Pass) {
        let document = &self.case.document;
        let parts = match over {
            Over::Clauses => document.clauses.len(),
            Over::Claims => document.proof.claims.len(),
            Over::Steps => document.proof.steps.len(),
            Over::Everything => 1,
        };
        if self.part < parts {
            pass(&mut self.case, self.part);
            self.case.work += 1;
            self.part += 1;
        } else {
            (self.pass, self.part) = (self.pass + 1, 0);
        }
    }
}
