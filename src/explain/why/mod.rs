//! The reasons for a yes or a no, as one tree of lines. The result is an explanation, not a checked proof.
//!
//! A yes starts from the proof of the first answer, and a no from the trace of the search. Either leaves lines
//! that a further search can open: a negation that holds by why its goal fails, one that fails by the proofs of
//! its goal, and a collection by the proofs of its solutions. Those give such lines in their turn.

pub(super) mod conditions;
pub(super) mod inquiry;
pub(super) mod line;
pub(super) mod naming;
pub(super) mod opening;
mod pace;
mod reach;
pub(super) mod shorten;
mod solutions;
pub(super) mod steps;
pub(super) mod wording;

use std::mem::discriminant;

use kernel::program::Theory;
use kernel::term::Term;
use rustc_hash::FxHashSet;

pub use line::{Node, NodeKind};
pub use steps::outline;

use super::trace::Site;
use super::why_not::{Failing, Finding, Manner, NearMisses, Outcome, Scene};
use super::words::{Speaker, series, show_with_names};
use crate::session::{Error, Journal, Keep, Solution};
use inquiry::{Inquiry, Reply};
use line::Line;
use opening::{DEPENDS_ON_THE_RUN, Opening};
use pace::Sliced;
use steps::{Room, Steps};

const MAX_LINES: usize = 1000;
const MAX_OPENINGS: usize = 200;
const ROOM: Room = Room { lines: 200, levels: 24 };

#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub outcome: Outcome,
    /// The answer is undefined, or depends on constraints that are undecided.
    pub is_conditional: bool,
    pub summary: String,
    /// A tree in preorder.
    pub nodes: Vec<Node>,
    pub scene: Option<Scene>,
    /// All of it, for a terminal.
    pub text: String,
    /// The limit of the run that ended the search for an answer, if one did.
    pub limit: Option<Error>,
}

/// What is asked about the first goal of a journal's latest question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Why it holds, or else why not. Only the run's limits bound the search for its answer.
    Why,
    /// Why it has no answer. If it has one, that is only named.
    WhyNot,
    /// As `Why`, but within the bounds of `WhyNot`.
    Either,
}

pub struct WhySearch(Sliced<Diagnosis>);

impl WhySearch {
    pub fn new(journal: Journal, aim: Aim, near_misses: bool) -> WhySearch {
        WhySearch(Sliced::new(|pace| Inquiry::new(journal, pace).explain(aim, near_misses)))
    }

    /// Works for about `fuel` inferences, and gives the explanation if it is ready.
    pub fn advance(&mut self, fuel: u32) -> Option<Diagnosis> {
        self.0.advance(fuel)
    }

    /// Explains as much as has been searched.
    pub fn give_up(&mut self) -> Diagnosis {
        self.0.hurry()
    }
}

impl Inquiry {
    async fn explain(mut self, aim: Aim, near_misses: bool) -> Diagnosis {
        let (mut found, mut limit) = (None, None);
        if aim == Aim::Why {
            match self.why().await {
                Ok(finding) => found = Some(finding),
                Err(Reply::Ended(Err(error @ Error::Limit(_)))) => limit = Some(error),
                Err(_) => {}
            }
        }
        let mut found = match found {
            Some(found) => found,
            None => {
                let failing = Failing { goal: self.question(), site: Site::default(), rest: None };
                let near_misses = if near_misses { NearMisses::Likely } else { NearMisses::None };
                self.why_not(failing, Manner::Question, near_misses).await
            }
        };
        if aim == Aim::Either && found.outcome == Outcome::Holds {
            found = self.why().await.unwrap_or(found);
        }
        let Finding { outcome, is_conditional, mut summary, lines, scene } = found;
        let lines = self.opened(lines, near_misses).await;
        if outcome == Outcome::Fails {
            summary += &blocking_rules(&self.theory, &lines);
        }
        let lines = shorten::shortened(&self.theory, lines);
        let nodes: Vec<Node> = lines.into_iter().map(|line| line.node).collect();
        let mut text = summary.clone();
        text += if nodes.is_empty() { "\n" } else { "\n\n" };
        nodes.iter().for_each(|node| node.write(&self.theory, &mut text));
        text += match outcome {
            Outcome::Holds if nodes.is_empty() => "Ask why it holds, or for its proof.\n",
            Outcome::Error => "",
            _ => "\nThis is an explanation, not a checked proof.\n",
        };
        Diagnosis { outcome, is_conditional, summary, nodes, scene, text, limit }
    }

    /// The proof of the first answer.
    async fn why(&mut self) -> Result<Finding, Reply> {
        let mut session = self.ask(self.question(), Keep::Proofs).await?;
        let reply = self.next(&mut session, u64::MAX).await;
        let proof = session.proof(0..usize::from(matches!(reply, Reply::Answer(_))));
        self.note_changes(&mut session);
        self.release(session, Keep::Proofs);
        let Reply::Answer(answer) = reply else { return Err(reply) };
        let proof = proof.map_err(|error| Reply::Ended(Err(error)))?;
        Ok(Finding {
            outcome: Outcome::Holds,
            is_conditional: !answer.residue.is_empty(),
            summary: self.summary_of(&answer),
            lines: Steps::new(&self.theory, &proof).lines(&proof.claims, None, ROOM),
            scene: Some(Scene::Answer(answer.instance)),
        })
    }

    fn summary_of(&self, answer: &Solution) -> String {
        let (theory, goal) = (&self.theory, self.question());
        let shown = Speaker::new(theory).brief(&answer.instance);
        if answer.residue.contains(&Term::atom("undefined")) {
            format!("`{shown}` is undefined: the rules make it neither true nor false.")
        } else if !answer.residue.is_empty() {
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

    /// Opens the lines from the top down, as far as the bounds allow. Nothing is said twice.
    async fn opened(&mut self, mut pending: Vec<Line>, near_misses: bool) -> Vec<Line> {
        pending.reverse();
        let (mut lines, mut identities, mut asked) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        let (mut openings, mut is_cut_off) = (0, false);
        while let Some(mut line) = pending.pop() {
            if lines.len() >= MAX_LINES {
                lines.push(Line::note(0, "The rest is left out: the explanation is too long."));
                break;
            }
            let depth = line.node.depth;
            if line.identity.take().is_some_and(|identity| !identities.insert(identity)) {
                while pending.pop_if(|below| below.node.depth > depth).is_some() {}
                lines.push(line.saying("holds, as above."));
                continue;
            }
            let opening = line.opening.take().filter(|opening| match opening {
                Opening::Derivation { goal, clause } => !self.earlier_guards(goal, clause).is_empty(),
                _ => true,
            });
            let Some(opening) = opening else {
                lines.push(line);
                continue;
            };
            let goal = opening.goal();
            let is_new = asked.insert((discriminant(&opening), goal.renumbered().0));
            let replacement = if self.depends_on_the_run(&goal) {
                opening.unopened(line, DEPENDS_ON_THE_RUN)
            } else if !is_new && opening.is_expected() && line.node.kind != NodeKind::Test {
                vec![line.adding("as above")]
            } else if !is_new && matches!(opening, Opening::Ways { .. }) {
                vec![line.saying("holds, as above.")]
            } else if openings >= MAX_OPENINGS || self.pace.is_hurried() {
                is_cut_off = true;
                opening.unopened(line, "Not opened: ask about it on its own.")
            } else {
                openings += 1;
                self.open(&opening, line, near_misses).await
            };
            pending.extend(replacement.into_iter().rev());
        }
        if is_cut_off {
            lines.push(Line::note(0, "The search for further reasons was cut off, so there may be more."));
        }
        lines
    }
}

/// A sentence that names what holds and must not, if a rule among that has a name.
fn blocking_rules(theory: &Theory, lines: &[Line]) -> String {
    let (mut names, mut is_named) = (Vec::new(), false);
    // The depths of the negation that the line is under, and of the line below that whose own lines are passed over.
    let (mut negation, mut passed) = (None, None);
    for Line { node, rule, .. } in lines {
        negation = negation.filter(|depth| node.depth > *depth);
        passed = passed.filter(|depth| node.depth > *depth);
        let is_direct = negation.is_some_and(|depth| node.depth == depth + 1);
        let mut name = None;
        match (node.kind, rule) {
            _ if passed.is_some() => {}
            (NodeKind::Negation, _) => negation = Some(node.depth),
            (NodeKind::Rule, Some(rule)) if negation.is_some() => {
                (name, is_named) = (Some(format!("\"{rule}\"")), true);
            }
            (NodeKind::Rule, None) if is_direct => {
                name = node.file_and_line(theory).map(|(_, line)| format!("the rule on line {line}"));
            }
            (NodeKind::Fact, _) if is_direct => name = Some(format!("`{}`", node.goal)),
            (NodeKind::Absent | NodeKind::Collection, _) => passed = Some(node.depth),
            (NodeKind::Clause, _) if negation.is_some() => passed = Some(node.depth),
            _ => {}
        }
        names.extend(name.filter(|name| !names.contains(name)));
    }
    if is_named { format!(" It is blocked by {}.", series(names.into_iter())) } else { String::new() }
}
