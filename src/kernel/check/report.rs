//! What a check found.

use crate::syntax::{Position, Span};
use crate::term::Term;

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
}

impl Condition {
    pub const ALL: [Condition; 8] = [
        Condition::Resolution,
        Condition::WellFounded,
        Condition::Justification,
        Condition::Coverage,
        Condition::ReDecision,
        Condition::BoundaryConsistency,
        Condition::Relevance,
        Condition::WitnessIntegrity,
    ];

    pub fn id(self) -> &'static str {
        ["C1", "C2", "C3", "C4", "C5", "C6", "C7", "C8"][self as usize]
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
}

impl ObligationKind {
    pub fn name(self) -> &'static str {
        match self {
            ObligationKind::Absent => "absent",
            ObligationKind::Collected => "collected",
            ObligationKind::Assumed => "assumed",
            ObligationKind::Cut => "cut",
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
    pub step: usize,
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
    pub(super) covered: [usize; 8],
}

impl Report {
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

    pub fn verdict(&self) -> Verdict {
        match (self.failures.len(), self.obligations.len()) {
            (0, 0) => Verdict::Checked,
            (0, _) => Verdict::CheckedWithObligations,
            (failures, _) => Verdict::Failed(failures),
        }
    }
}
