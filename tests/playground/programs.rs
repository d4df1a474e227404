//! Every query of the Prolog test programs, explained in each way. They were not written with that in mind.

use hornbook::Notation;
use hornbook::playground::{Playground, Port, RunRequest, StepKind, Stride, ViewChoice};
use kernel::program::Theory;
use kernel::syntax::Source;

use crate::common::NoFiles;
use crate::{ask, prolog, prove};

/// Replaying a longer search would make the test slow.
const MAX_INFERENCES: u64 = 3000;

fn requests() -> Vec<(String, RunRequest)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/prolog/programs")).unwrap();
    let mut requests = Vec::new();
    for path in folder.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "pl") {
        let text = std::fs::read_to_string(&path).unwrap();
        let theory =
            Theory::load(vec![Source::new("test.pl", &text)], Notation::Prolog, &NoFiles, &mut |_| {})
                .unwrap();
        for (index, query) in theory.queries.iter().enumerate() {
            let goal = &text[query.span.start as usize..query.span.end as usize];
            requests.push((format!("{}, query {}", path.display(), index + 1), ask(&prolog(&text), goal)));
        }
    }
    requests
}

/// The two give letters to unnamed variables differently, so each is renamed for its first appearance.
fn with_plain_letters(text: &str) -> String {
    let mut names = Vec::new();
    let rename = |piece: &str| {
        let word = piece.trim_end_matches(|last: char| !last.is_alphanumeric());
        if !word.starts_with('_') || !word[1..].starts_with(char::is_uppercase) {
            return piece.to_owned();
        }
        if !names.contains(&word.to_owned()) {
            names.push(word.to_owned());
        }
        format!("_{}{}", names.iter().position(|name| name == word).unwrap(), &piece[word.len()..])
    };
    text.split_inclusive(|next: char| !next.is_alphanumeric() && next != '_').map(rename).collect()
}

#[test]
fn a_replay_reaches_the_first_answer_and_its_proof_can_be_read() {
    let (mut compared, mut wrong) = (0, Vec::new());
    for (name, request) in requests() {
        let mut playground = Playground::default();
        let mut session = playground.run(&request).unwrap();
        while !session.advance(1) && session.progress().inferences <= MAX_INFERENCES {}
        if session.progress().inferences > MAX_INFERENCES {
            continue;
        }
        let mut replay = playground.run(&request).unwrap().replay(ViewChoice::default()).unwrap();
        replay.forward(Stride::Answer, 1);
        while !replay.travel() {}
        let reached = Some(replay.moment()).filter(|moment| moment.port == Port::Answer);
        let expected = session.answers(0, 2).pop().map(|row| with_plain_letters(&row.text));
        let found = reached.map(|moment| with_plain_letters(&moment.goal));
        if found != expected {
            wrong.push(format!("{name}: {found:?} for {expected:?}: {}", replay.moment().sentence));
        }
        if expected.is_some() {
            let mut view = prove(&mut session, 0);
            view.tree.set_all_expanded(true);
            let steps = view.tree.proof().steps.len();
            let shown = view.tree.rows(0, usize::MAX).into_iter().filter(|row| !row.repeat);
            let shown: Vec<usize> = shown.map(|row| row.step as usize).collect();
            let is_own = |step: &usize| {
                let kind = view.tree.kind(&view.tree.proof().steps[*step]);
                matches!(kind, StepKind::Fact | StepKind::Rule | StepKind::Obligation)
            };
            assert!(shown.into_iter().filter(is_own).eq((0..steps).filter(is_own)), "{name}");
            assert!((0..steps).all(|step| view.detail(step).unwrap().sentence.ends_with('.')), "{name}");
        }
        compared += 1;
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(compared > 100, "{compared}");
}
