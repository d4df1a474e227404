//! Why a goal holds: the proof of its first answer, as lines. The result is an explanation, not a checked proof.
//!
//! A proof has one step for a negation or a collection. Each is opened by a search of its own: why-not for
//! the negated goal, and the proofs of the collected goal's solutions.

mod lines;
mod opening;

use kernel::term::Term;

use super::why_not::Node;
use super::words::{Speaker, show_with_names};
use super::{Diagnosis, Outcome, ProofTree, WhyNotSearch};
use crate::session::{Error, Journal, Keep, Session, Step};
use lines::{Line, lines_of, note};
use opening::Opening;

const MAX_LINES: usize = 2000;
/// Each opening runs the program from its start.
const MAX_OPENINGS: usize = 100;

pub struct WhySearch {
    journal: Journal,
    stage: Stage,
    summary: String,
    nodes: Vec<Node>,
    /// The next is last.
    pending: Vec<Line>,
    /// The negations and collections opened so far, up to the names of their variables.
    opened: Vec<Term>,
}

enum Stage {
    Solving(Box<Session>),
    /// There is no answer to explain.
    Failing(Box<WhyNotSearch>),
    Listing,
    Opening(Box<Opening>),
}

impl WhySearch {
    /// Explains the journal's latest question, which must have one goal.
    pub fn new(journal: Journal) -> WhySearch {
        let stage = Stage::Solving(Box::new(Session::repeat(journal.clone(), Keep::Proofs)));
        WhySearch {
            journal,
            stage,
            summary: String::new(),
            nodes: Vec::new(),
            pending: Vec::new(),
            opened: Vec::new(),
        }
    }

    /// Works for about `fuel` inferences, and gives the explanation if it is ready.
    pub fn advance(&mut self, fuel: u32) -> Result<Option<Diagnosis>, Error> {
        match &mut self.stage {
            Stage::Solving(session) => match session.advance(fuel) {
                Ok(Step::Paused) => {}
                Ok(Step::Answer(answer)) if answer.question.is_some() => {
                    let tree = ProofTree::new(session.question().clone(), session.proof(0..1)?);
                    self.summary = self.summary_of(&answer.instance, &answer.residue);
                    self.queue(lines_of(tree, 0));
                }
                Err(limit @ Error::Limit(_)) => return Err(limit),
                _ => self.stage = Stage::Failing(Box::new(WhyNotSearch::new(self.journal.clone()))),
            },
            Stage::Failing(search) => return Ok(search.advance(fuel)),
            Stage::Opening(opening) => {
                if let Some(lines) = opening.advance(&self.journal, fuel) {
                    self.queue(lines);
                }
            }
            Stage::Listing => return Ok(self.list()),
        }
        Ok(None)
    }

    fn summary_of(&self, answer: &Term, conditions: &[Term]) -> String {
        let (theory, goal) = (&self.journal.question.theory, &self.journal.question.asked()[0]);
        let mut speaker = Speaker::new(theory);
        let shown = speaker.brief(answer);
        if conditions.contains(&Term::atom("undefined")) {
            format!("`{shown}` is undefined: the rules make it neither true nor false.")
        } else if !conditions.is_empty() {
            format!("`{shown}` depends on constraints that are still undecided.")
        } else if goal.term.is_ground() {
            format!("`{shown}` holds.")
        } else {
            format!(
                "The first answer of `{}` is `{shown}`.",
                show_with_names(theory, &goal.term, &goal.variables)
            )
        }
    }

    fn queue(&mut self, lines: Vec<Line>) {
        self.pending.extend(lines.into_iter().rev());
        self.stage = Stage::Listing;
    }

    /// Takes lines until one has to be opened, or there are no more.
    fn list(&mut self) -> Option<Diagnosis> {
        while let Some(Line { node, closed }) = self.pending.pop() {
            if self.nodes.len() >= MAX_LINES {
                self.nodes.push(note(0, "The rest is left out.").node);
                break;
            }
            let depth = node.depth + 1;
            self.nodes.push(node);
            let Some(goal) = closed.map(|goal| goal.renumbered().0) else { continue };
            if self.opened.contains(&goal) {
                self.pending.push(note(depth, "As above."));
            } else if self.opened.len() >= MAX_OPENINGS {
                self.pending.push(note(depth, "Not opened: ask about it on its own."));
            } else if let Some(opening) = Opening::new(&self.journal, &goal, depth) {
                self.opened.push(goal);
                self.stage = Stage::Opening(Box::new(opening));
                return None;
            }
        }
        let (summary, nodes) = (std::mem::take(&mut self.summary), std::mem::take(&mut self.nodes));
        let mut text = format!("{summary}\n\n");
        nodes.iter().for_each(|node| node.write(&self.journal.question.theory, &mut text));
        text += "\nThis is an explanation, not a checked proof.\n";
        Some(Diagnosis { outcome: Outcome::Holds, summary, nodes, scene: None, text })
    }
}
