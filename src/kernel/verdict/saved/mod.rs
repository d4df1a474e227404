//! An explanation with its verdict, as one HTML file for a reader who has no Hornbook.
//!
//! The verdict is about the yes or the no, and never about the explanation. That comes from the engine, as text
//! which is escaped here, so it cannot pass for the verdict.

mod attestation;
mod html;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::examination::FUEL;
use super::{CheckLimits, Evidence, Examination, Rigour, Subject};
use crate::given::{GoalSyntax, read_typed_goal};
use crate::program::Theory;
use crate::syntax::Parsed;
use attestation::Attestation;

/// The engine's part of the file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reason {
    pub syntax: Option<GoalSyntax>,
    pub finding: Finding,
    pub summary: String,
    /// A tree in preorder.
    pub lines: Vec<ReasonLine>,
    /// For the first answer, or for there being none.
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Finding {
    Yes,
    No,
    /// The search was cut off, or its answer leaves goals pending.
    Undecided,
    Error,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ReasonLine {
    pub depth: usize,
    pub mark: LineMark,
    pub goal: String,
    pub sentence: String,
    /// A file and a line.
    pub source: Option<(String, u32)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum LineMark {
    Rule,
    Note,
    Blocker,
    Plain,
}

pub struct ReasonWriter {
    theory: Rc<Theory>,
    asked: Parsed,
    reason: Reason,
    /// Or why there is none.
    check: Result<Examination, String>,
}

impl ReasonWriter {
    /// With a blank `goal`, it is about the first of the program's queries.
    pub fn new(
        theory: Rc<Theory>,
        goal: &str,
        mut reason: Reason,
        limits: CheckLimits,
    ) -> Result<ReasonWriter, String> {
        let asked = read_typed_goal(&theory, goal, reason.syntax.as_ref())?;
        let asked = asked.or_else(|| theory.queries.first().cloned()).ok_or("there is no goal to follow")?;
        let check = match &mut reason.evidence {
            Evidence::Obstacle(why) => Err(std::mem::take(why)),
            Evidence::Document(document) => {
                let subject =
                    Subject { theory: theory.clone(), goals: vec![asked.clone()], earlier: Vec::new() };
                Ok(Examination::new(subject, std::mem::take(document), Rigour::COMPLETE, limits))
            }
        };
        Ok(ReasonWriter { theory, asked, reason, check })
    }

    /// Works for one slice, and gives the file if it is ready.
    pub fn advance(&mut self) -> Option<String> {
        let verdict = match self.check.as_mut().map(|check| check.advance(FUEL)) {
            Ok(Ok(report)) => Attestation::of(&self.theory, &report?, self.reason.finding != Finding::No),
            Ok(Err(limit)) => Attestation::unchecked(limit.sentence("The proof")),
            Err(why) => Attestation::unchecked(why.as_str()),
        };
        Some(html::page(&self.theory, &self.asked, &self.reason, &verdict))
    }
}
