//! The session that the goals of one dialogue share, and what the page is told of it.

use serde::Serialize;

use super::Problem;
use crate::session::{Limits, Question, Recorder, RunEvent, Session, Stream};

/// Of output between two looks at it.
const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// The page names no more of the changed predicates, or of the written files.
const MOST_NAMED: usize = 100;

/// Output, and how many answers came before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Spoken {
    pub stream: Stream,
    pub text: String,
    pub after: usize,
}

/// A read is waiting.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Prompt {
    /// Empty if the program has begun a line of its own.
    pub text: String,
    pub wants_term: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChangedPredicate {
    pub name: String,
    pub clauses: usize,
}

/// How the dialogue differs from the program as written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Changes {
    pub predicates: Vec<ChangedPredicate>,
    /// Operators or quotes.
    pub syntax: bool,
    pub tracing: bool,
    pub files: Vec<String>,
}

pub(super) struct Dialogue {
    pub session: Session,
    pub recorder: Recorder,
    /// How many goals came before the one under way.
    pub turn: usize,
}

impl Dialogue {
    pub fn new(question: Question, limits: Limits) -> Dialogue {
        let recorder = Recorder::new(None, MAX_OUTPUT_BYTES);
        let session = Session::recorded(question, limits, Box::new(recorder.clone())).keeping_best();
        Dialogue { session, recorder, turn: 0 }
    }

    /// Moves what the program has written or been warned of to these lists.
    pub fn collect(&self, after: usize, output: &mut Vec<Spoken>, warnings: &mut Vec<Problem>) {
        let mut raised = Vec::new();
        for event in self.recorder.take_events() {
            match event {
                RunEvent::Output(it) => output.push(Spoken { stream: it.stream, text: it.text, after }),
                RunEvent::Warning { warning } => raised.push(warning),
            }
        }
        warnings.extend(Problem::list(&raised));
    }

    pub fn prompt(&mut self) -> Prompt {
        Prompt { wants_term: self.session.awaits_term(), text: self.session.prompt().to_owned() }
    }

    pub fn changes(&mut self) -> Changes {
        let changed = self.session.changed_predicates().into_iter().take(MOST_NAMED);
        let theory = &self.session.question().theory;
        Changes {
            predicates: changed
                .map(|(key, clauses)| ChangedPredicate { name: theory.indicator(key), clauses })
                .collect(),
            syntax: self.session.has_own_syntax(),
            tracing: self.session.is_tracing(),
            files: self.session.written_files().take(MOST_NAMED).map(|(name, _)| name.to_owned()).collect(),
        }
    }
}
