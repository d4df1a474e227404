//! What the page shows: editing help, runs, views, proof trees, why not and replay.

#![cfg(not(target_arch = "wasm32"))]

mod advice;
mod best;
mod charts;
#[path = "../common/mod.rs"]
mod common;
mod count_checks;
mod dialogue;
mod editor;
mod programs;
mod proofs;
mod replay;
mod runaways;
mod runs;
mod sheets;
mod views;
mod why_not;
mod wording;
mod workspaces;

use std::path::Path;

use hornbook::playground::{
    Judge, Judgement, PagedRun, Picture, Playground, ProofView, RunRequest, Workspace,
};
use hornbook::{Limits, Notation};

fn prolog(program: &str) -> Workspace {
    Workspace {
        main: "program".to_owned(),
        program: program.to_owned(),
        notation: Notation::Prolog,
        files: Vec::new(),
    }
}

fn rules(program: &str) -> Workspace {
    Workspace { notation: Notation::Rules, ..prolog(program) }
}

/// Without its header, as the page opens it.
fn example(file: &str) -> Workspace {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(file))
        .expect(file);
    let (_, program) = text.split_once("\n\n").unwrap();
    if file.ends_with(".py") { rules(program) } else { prolog(program) }
}

fn ask(workspace: &Workspace, goal: &str) -> RunRequest {
    RunRequest { workspace: workspace.clone(), goal: goal.to_owned(), limits: Limits::default() }
}

/// A run that has found `wanted` answers, or all that there are.
fn run(workspace: &Workspace, goal: &str, wanted: usize) -> PagedRun {
    run_request(&ask(workspace, goal), wanted)
}

fn run_request(request: &RunRequest, wanted: usize) -> PagedRun {
    let mut run = Playground::default().run(request).unwrap();
    while !run.advance(wanted) {}
    run
}

/// Repeats a slice until it gives something.
fn settled<T>(slice: impl FnMut() -> Option<T>) -> T {
    std::iter::repeat_with(slice).flatten().next().unwrap()
}

fn prove(run: &mut PagedRun, answer: usize) -> ProofView {
    settled(|| run.prove(answer).unwrap())
}

fn first_proof(workspace: &Workspace, goal: &str) -> ProofView {
    prove(&mut run(workspace, goal, 1), 0)
}

fn judged(mut judge: Judge) -> Judgement {
    settled(|| judge.advance().unwrap())
}

/// The row and column of each mark, as the board labels them.
fn squares(picture: &Picture) -> Vec<(i64, i64)> {
    let label = |index: usize| index as i64 + picture.origin;
    picture.marks.iter().map(|mark| (label(mark.row), label(mark.column))).collect()
}
