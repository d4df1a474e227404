//! What a check found.

use crate::syntax::{Position, Span};
use crate::term::Term;

/// The checker's own budget for the rerun of a complete check.
pub const COMPLETE_RERUN_STEPS: u64 = 200_000_000;

/// What is asked of a proof beyond C1 to C8.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demands {
    /// No obligations are allowed.
    pub strict: bool,
    /// C9 and C10 are tested too.
    pub complete: bool,
    /// `None` leaves the budget of the rerun to the checker.
    pub rerun_steps: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition {
    Resolution,
    WellFounded,
    Justification,
    Coverage,
    ReDecision,
    BoundaryConsistency,
    Relevance,
    WitnessIntegrity,
    Settlement,
    Answers,
}

impl Condition {
    pub const ALL: [Condition; 10] = [
        Condition::Resolution,
        Condition::WellFounded,
        Condition::Justification,
        Condition::Coverage,
        Condition::ReDecision,
        Condition::BoundaryConsistency,
        Condition::Relevance,
        Condition::WitnessIntegrity,
        Condition::Settlement,
        Condition::Answers,
    ];

    pub fn id(self) -> &'static str {
        ["C1", "C2", "C3", "C4", "C5", "C6", "C7", "C8", "C9", "C10"][self as usize]
    }

    pub fn name(self) -> &'static str {
        match self {
            Condition::Resolution => "resolution",
            Condition::WellFounded => "well_founded",
            Condition::Justification => "justification",
            Condition::Coverage => "coverage",
            Condition::ReDecision => "re_decision",
            Condition::BoundaryConsistency => "boundary_consistency",
            Condition::Relevance => "relevance",
            Condition::WitnessIntegrity => "witness_integrity",
            Condition::Settlement => "settlement",
            Condition::Answers => "answers",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub condition: Condition,
    /// The goal, claim or displayed clause at fault; the atom `proof_document` if that does not read.
    pub subject: Term,
    pub detail: String,
    /// The index of the step at fault, if it is a step.
    pub step: Option<usize>,
    /// Where the fault is in the document.
    pub span: Option<Span>,
    /// The start of `span`.
    pub position: Option<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObligationKind {
    Absent,
    Collected,
    Assumed,
    /// An earlier clause has a cut that might have blocked this step.
    Cut,
    /// The rerun could not confirm that a cut, a condition or a term test went this way when it was called.
    Commit,
    /// The rerun could not tell whether a question has just the answers claimed.
    Complete,
}

impl ObligationKind {
    pub fn name(self) -> &'static str {
        match self {
            ObligationKind::Absent => "absent",
            ObligationKind::Collected => "collected",
            ObligationKind::Assumed => "assumed",
            ObligationKind::Cut => "cut",
            ObligationKind::Commit => "commit",
            ObligationKind::Complete => "complete",
        }
    }
}

/// Something that the checker took on trust.
#[derive(Clone, Debug)]
pub struct Obligation {
    pub kind: ObligationKind,
    /// An atom such as `theory_scoped` or `dynamic`; for a cut, the earlier clause.
    pub reason: Term,
    pub goal: Term,
    /// `None` for [`ObligationKind::Complete`], whose goal is the question.
    pub step: Option<usize>,
}

/// How the claims of a question stand to its answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    All(usize),
    First(usize),
    /// They are one of the results that the program allows, since it leaves an order free.
    OneOf,
}

#[derive(Clone, Debug)]
pub struct Answers {
    pub question: Term,
    pub extent: Extent,
}

/// The best value of the objective, which the first answer of the question has.
#[derive(Clone, Debug)]
pub struct Optimum {
    pub is_min: bool,
    pub value: Term,
    /// The labeling ran under no open choice, so no other branch of the question can do better.
    pub is_overall: bool,
    pub question: Term,
    /// The place of that answer among the claims.
    pub claim: usize,
}

/// What C9 and C10 established.
#[derive(Clone, Debug, Default)]
pub struct Completeness {
    pub answers: Vec<Answers>,
    pub optima: Vec<Optimum>,
    /// These are no longer among the report's obligations.
    pub settled: Vec<Obligation>,
    /// The steps that the rerun took.
    pub work: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Checked,
    CheckedWithObligations,
    /// With the number of failures.
    Failed(usize),
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Checked => "checked",
            Verdict::CheckedWithObligations => "checked_with_obligations",
            Verdict::Failed(_) => "failed",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub claims: Vec<Term>,
    /// By condition, then in the order of the document.
    pub failures: Vec<Failure>,
    /// In the order of the steps.
    pub obligations: Vec<Obligation>,
    pub steps: usize,
    pub uses: usize,
    /// Steps confirmed as instances of clauses.
    pub verified: usize,
    /// Builtin steps that held again.
    pub recomputed: usize,
    /// Control steps that follow a branch.
    pub composed: usize,
    /// There exactly when a complete check was demanded.
    pub completeness: Option<Completeness>,
    /// If there are failures: the files that are not as the document's comment says they were.
    pub changed_inputs: Vec<String>,
    pub(super) covered: [usize; Condition::ALL.len()],
}

impl Report {
    /// The conditions that were tested.
    pub fn conditions(&self) -> impl Iterator<Item = Condition> + use<> {
        let is_complete = self.completeness.is_some();
        Condition::ALL.into_iter().filter(move |condition| is_complete || *condition < Condition::Settlement)
    }

    /// How many things the condition looked at.
    pub fn covered(&self, condition: Condition) -> usize {
        self.covered[condition as usize]
    }

    pub fn failed(&self, condition: Condition) -> usize {
        self.failures.iter().filter(|failure| failure.condition == condition).count()
    }

    pub fn is_valid(&self) -> bool {
        self.failures.is_empty()
    }

    /// Whether it establishes, of every question, that there is no answer but its claims.
    pub fn has_all_answers(&self) -> bool {
        let Some(Completeness { answers, .. }) = &self.completeness else { return false };
        self.is_valid()
            && !answers.is_empty()
            && answers.iter().all(|answers| matches!(answers.extent, Extent::All(_)))
            && self.obligations.iter().all(|obligation| obligation.kind != ObligationKind::Complete)
    }

    pub fn verdict(&self) -> Verdict {
        match (self.failures.len(), self.obligations.len()) {
            (0, 0) => Verdict::Checked,
            (0, _) => Verdict::CheckedWithObligations,
            (failures, _) => Verdict::Failed(failures),
        }
    }
}
