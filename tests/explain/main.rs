//! What the page and `--why-not` show: links, editing help, views, proof trees, why not and replay.

#![cfg(not(target_arch = "wasm32"))]

mod editor;
mod gallery;
mod links;
mod programs;
mod proofs;
mod replay;
mod sessions;
mod views;
mod why_not;

use hornbook::engine::Limits;
use hornbook::explain::{Bounds, Picture, ProofTree, Question, Session, Workspace, examples};
use kernel::syntax::Notation;

fn prolog(program: &str) -> Workspace {
    Workspace { program: program.to_owned(), notation: Notation::Prolog, files: Vec::new() }
}

fn rules(program: &str) -> Workspace {
    Workspace { notation: Notation::Rules, ..prolog(program) }
}

fn example(name: &str) -> Workspace {
    let example = examples().into_iter().find(|example| example.name == name).expect(name);
    Workspace { notation: example.notation, ..prolog(example.program) }
}

fn limits() -> Limits {
    Bounds::default().into()
}

fn ask(workspace: &Workspace, goal: &str) -> Question {
    Question::read(workspace.load().unwrap(), goal).unwrap()
}

/// A session that has found `wanted` answers, or all that there are.
fn run(workspace: &Workspace, goal: &str, wanted: usize) -> Session {
    let mut session = Session::new(ask(workspace, goal), limits(), || 0.0);
    while !session.advance(wanted) {}
    session
}

fn prove(session: &mut Session, answer: usize) -> ProofTree {
    std::iter::repeat_with(|| session.prove(answer).unwrap()).flatten().next().unwrap()
}

fn first_proof(workspace: &Workspace, goal: &str) -> ProofTree {
    prove(&mut run(workspace, goal, 1), 0)
}

/// The row and column of each mark, as the board labels them.
fn squares(picture: &Picture) -> Vec<(i64, i64)> {
    let label = |index: usize| index as i64 + picture.origin;
    picture.marks.iter().map(|mark| (label(mark.row), label(mark.column))).collect()
}
