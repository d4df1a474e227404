//! The search that opens one negation or collection. It is bounded, so it always gives lines.

use kernel::program::{Goal, Theory};
use kernel::term::Term;

use super::lines::{Line, lines_of, note};
use crate::explain::goals::as_question;
use crate::explain::why_not::Node;
use crate::explain::words::counted;
use crate::explain::{Diagnosis, Outcome, ProofTree, WhyNotSearch, called};
use crate::session::{Error, Journal, Keep, Session, Step};

const MAX_INFERENCES: u64 = 20_000_000;
/// The solutions of one collection that are shown, and that are counted.
const SHOWN_ROWS: usize = 100;
const COUNTED_ROWS: usize = 1_000_000;

const DEPENDS_ON_THE_RUN: &str =
    "Not opened: asked on its own it comes out differently, so it depends on the run.";
const TOO_LONG: &str = "Not opened: asked on its own it does not end within the limits.";

pub struct Opening {
    depth: usize,
    search: Search,
}

enum Search {
    Negation(Box<WhyNotSearch>),
    /// The whole collection is asked again first. Only if it holds are the rows those that the answer used.
    Collection {
        whole: Session,
        generator: Term,
    },
    Rows {
        session: Session,
        lines: Vec<Line>,
    },
}

impl Opening {
    /// `None` for a goal with nothing inside it to show.
    pub fn new(journal: &Journal, goal: &Term, depth: usize) -> Option<Opening> {
        let theory = &journal.question.theory;
        let search = match theory.view(goal) {
            Goal::Not { goal, .. } => Search::Negation(Box::new(WhyNotSearch::new(asking(journal, &goal)))),
            _ => Search::Collection {
                generator: generator(theory, goal)?,
                whole: Session::repeat(asking(journal, goal), Keep::Count),
            },
        };
        Some(Opening { depth, search })
    }

    /// Works for about `fuel` inferences, and gives the lines if they are ready.
    pub fn advance(&mut self, journal: &Journal, fuel: u32) -> Option<Vec<Line>> {
        let depth = self.depth;
        match &mut self.search {
            Search::Negation(search) => search.advance(fuel).map(|diagnosis| failures(diagnosis, depth)),
            Search::Collection { whole, generator } => match whole.advance(fuel) {
                Ok(Step::Paused) => is_spent(whole).then(|| vec![note(depth, TOO_LONG)]),
                Ok(Step::Answer(_)) => {
                    let session = Session::repeat(asking(journal, generator), Keep::Proofs);
                    self.search = Search::Rows { session, lines: Vec::new() };
                    None
                }
                Err(Error::Limit(_)) => Some(vec![note(depth, TOO_LONG)]),
                _ => Some(vec![note(depth, DEPENDS_ON_THE_RUN)]),
            },
            Search::Rows { session, lines } => {
                let is_all = take_row(session, lines, depth + 1, fuel)?;
                Some(rows(session.statistics().answers as usize, is_all, std::mem::take(lines), depth))
            }
        }
    }
}

fn asking(journal: &Journal, goal: &Term) -> Journal {
    journal.asking_goal(as_question(goal, journal.question.asked()[0].span))
}

fn is_spent(session: &Session) -> bool {
    session.statistics().inferences > MAX_INFERENCES
}

/// The goal whose solutions a collection goes through.
fn generator(theory: &Theory, collection: &Term) -> Option<Term> {
    let (_, collection) = called(theory, collection)?;
    let mut goal = match collection.parts()? {
        ("forall", [goal, _])
        | ("findall", [_, goal, ..])
        | ("bagof" | "setof" | "aggregate" | "aggregate_all" | "group_by", [.., goal, _]) => goal,
        _ => return None,
    };
    while let Some(("^", [_, inner])) = goal.parts() {
        goal = inner;
    }
    Some(goal.clone())
}

fn failures(diagnosis: Diagnosis, depth: usize) -> Vec<Line> {
    let line = |node: Node| Line { node: Node { depth: depth + node.depth, ..node }, closed: None };
    match diagnosis.outcome {
        Outcome::Fails => diagnosis.nodes.into_iter().map(line).collect(),
        Outcome::CutOff => vec![note(depth, TOO_LONG)],
        Outcome::Holds | Outcome::Error => vec![note(depth, DEPENDS_ON_THE_RUN)],
    }
}

/// Works for one slice. At the end, gives whether every solution was found.
fn take_row(session: &mut Session, lines: &mut Vec<Line>, depth: usize, fuel: u32) -> Option<bool> {
    let index = session.statistics().answers as usize;
    if index >= COUNTED_ROWS || is_spent(session) {
        return Some(false);
    }
    match session.advance(fuel) {
        Ok(Step::Paused) => {}
        Ok(Step::Answer(_)) => {
            if index < SHOWN_ROWS {
                lines.extend(row(session, index, depth));
            }
            session.forget_proofs(index + 1);
        }
        last => return Some(matches!(last, Ok(Step::Finished))),
    }
    None
}

/// A solution of several goals gets a title, to set it off from the next.
fn row(session: &Session, index: usize, depth: usize) -> Vec<Line> {
    let Ok(proof) = session.proof(index..index + 1) else {
        return vec![note(depth, "The proof of this solution is too large to show.")];
    };
    let question = session.question();
    let tree = ProofTree::new(question.clone(), proof);
    if !matches!(question.theory.view(&question.asked()[0].term), Goal::And(..)) {
        return lines_of(tree, depth);
    }
    std::iter::once(note(depth, format!("Solution {}:", index + 1)))
        .chain(lines_of(tree, depth + 1))
        .collect()
}

fn rows(count: usize, is_all: bool, lines: Vec<Line>, depth: usize) -> Vec<Line> {
    let solutions = counted(count, "solution");
    let title = match (count, is_all) {
        (0, true) => "The goal inside it has no solution.".to_owned(),
        (0, false) => TOO_LONG.to_owned(),
        (_, true) => format!("It covers {solutions}:"),
        (_, false) => format!("It covers at least {solutions}:"),
    };
    let rest = (count > SHOWN_ROWS)
        .then(|| note(depth + 1, format!("And {}.", counted(count - SHOWN_ROWS, "more solution"))));
    std::iter::once(note(depth, title)).chain(lines).chain(rest).collect()
}
