//! The engine's part of a saved explanation: its lines, and a proof of the yes or the no.
//!
//! The goal is run afresh on the program as written, for a complete check as with `-c --complete --limit 1`.

use kernel::term::Term;
use kernel::verdict::{Evidence, Finding, LineMark, Reason, ReasonLine};

use crate::explain::{Diagnosis, Node, NodeKind, Outcome, Scene};
use crate::playground::ending::refusal;
use crate::session::{Error, FUEL, Journal, Keep, Limits, Question, Rigour, Session, Step};

/// The explanation came within far fewer, so a run that takes more has gone another way.
const MAX_INFERENCES: u64 = 500_000_000;
const UNREPEATABLE: &str = "Run again on the files below alone, the goal came out differently. \
                            It may rest on what earlier goals changed, on typed input, on chance or on the clock.";

pub struct ReasonProver {
    found: Diagnosis,
    session: Session,
}

impl ReasonProver {
    pub(super) fn new(question: &Question, limits: Limits, found: Diagnosis) -> ReasonProver {
        let question = question.with_goal(question.asked()[0].clone());
        ReasonProver { found, session: Session::repeat(Journal::still(question, limits), Keep::Proofs) }
    }

    /// Works for one slice, and gives the reason if it is ready.
    pub fn advance(&mut self) -> Option<Reason> {
        let evidence =
            self.work().unwrap_or_else(|error| Some(Evidence::Obstacle(refusal("The proof", &error))))?;
        let question = self.session.question();
        let line = |node: &Node| ReasonLine {
            depth: node.depth,
            mark: mark_of(node.kind),
            goal: node.goal.clone(),
            sentence: node.sentence.clone(),
            source: node.file_and_line(&question.theory).map(|(file, line)| (file.to_owned(), line)),
        };
        let finding = match self.found.outcome {
            Outcome::Holds if self.found.is_conditional => Finding::Undecided,
            Outcome::Holds => Finding::Yes,
            Outcome::Fails => Finding::No,
            Outcome::CutOff => Finding::Undecided,
            Outcome::Error => Finding::Error,
        };
        let (summary, lines) = (self.found.summary.clone(), self.found.nodes.iter().map(line).collect());
        Some(Reason { syntax: question.syntax(), finding, summary, lines, evidence })
    }

    fn work(&mut self) -> Result<Option<Evidence>, Error> {
        let ReasonProver { found, session } = self;
        if !matches!(found.outcome, Outcome::Holds | Outcome::Fails) {
            let why = "The search came to neither a yes nor a no, so there is nothing to check.";
            return Ok(Some(Evidence::Obstacle(why.to_owned())));
        }
        let explained = match &found.scene {
            Some(Scene::Answer(instance)) => Some(instance),
            _ => None,
        };
        let is_same = |other: &Term| explained.is_some_and(|it| it.renumbered().0 == other.renumbered().0);
        match session.advance(FUEL) {
            Ok(Step::Paused) if session.statistics().inferences < MAX_INFERENCES => return Ok(None),
            Ok(Step::Answer(answer)) if answer.question.is_some() && is_same(&answer.instance) => {}
            Ok(Step::Finished) if found.outcome == Outcome::Fails => {}
            Err(limit @ Error::Limit(_)) => return Err(limit),
            _ => return Ok(Some(Evidence::Obstacle(UNREPEATABLE.to_owned()))),
        }
        Ok(Some(Evidence::Document(session.document(Rigour::COMPLETE)?)))
    }
}

fn mark_of(kind: NodeKind) -> LineMark {
    match kind {
        NodeKind::Clause => LineMark::Rule,
        NodeKind::Note | NodeKind::Near => LineMark::Note,
        NodeKind::Negation => LineMark::Blocker,
        _ => LineMark::Plain,
    }
}
