//! Every query of the Prolog test programs, explained in each way. They were not written with that in mind.

use hornbook::explain::{Port, Question, Replay, Session, Stride, ViewChoice};

use crate::{ask, limits, prolog, prove};

/// Replaying a longer search would make the test slow.
const MAX_INFERENCES: u64 = 3000;

fn questions() -> Vec<(String, Question)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/prolog/programs")).unwrap();
    let mut questions = Vec::new();
    for path in folder.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "pl") {
        let program = ask(&prolog(&std::fs::read_to_string(&path).unwrap()), "");
        for (index, query) in program.theory.queries.iter().enumerate() {
            let mut question = program.clone();
            question.goal = Some(query.clone());
            questions.push((format!("{}, query {}", path.display(), index + 1), question));
        }
    }
    questions
}

#[test]
fn a_replay_reaches_the_first_answer_and_its_proof_can_be_read() {
    let (mut compared, mut wrong) = (0, Vec::new());
    for (name, question) in questions() {
        let mut session = Session::new(question.clone(), limits(), || 0.0);
        while !session.advance(1) && session.status().inferences <= MAX_INFERENCES {}
        if session.status().inferences > MAX_INFERENCES {
            continue;
        }
        let mut replay =
            Replay::new(question.clone(), question.goal.unwrap(), limits(), ViewChoice::default());
        replay.forward(Stride::Answer, 1);
        while !replay.travel() {}
        let reached = Some(replay.moment()).filter(|moment| moment.port == Port::Answer);
        // The two give letters to unnamed variables differently.
        let plain = |text: String| text.replace(|letter: char| letter.is_uppercase(), "");
        let expected = session.answers(0, 2).pop().map(|row| plain(row.text));
        let agree =
            |(found, expected): (&String, &String)| found.chars().take(100).eq(expected.chars().take(100));
        let found = reached.map(|moment| plain(moment.goal));
        if !found.as_ref().zip(expected.as_ref()).map_or(found == expected, agree) {
            wrong.push(format!("{name}: {found:?} for {expected:?}: {}", replay.moment().sentence));
        }
        if expected.is_some() {
            let mut tree = prove(&mut session, 0);
            tree.set_all_expanded(true);
            let steps = tree.proof().steps.len();
            let shown = tree.rows(0, usize::MAX).into_iter().filter(|row| !row.repeat);
            assert!(shown.map(|row| row.step as usize).eq(0..steps), "{name}");
            assert!((0..steps).all(|step| tree.detail(step).unwrap().sentence.ends_with('.')), "{name}");
        }
        compared += 1;
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(compared > 100, "{compared}");
}
