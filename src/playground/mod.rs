//! What the page shows: help while editing, pages of answers, pictures, proofs and the replay.
//!
//! The types with TypeScript declarations cross to the page as plain data. Their texts are never markup.

mod answers;
mod best;
mod count_check;
mod dialogue;
mod editor;
mod ending;
#[cfg(not(target_arch = "wasm32"))]
mod in_process;
mod origins;
mod place;
mod proof;
mod replay;
mod run;
mod sheet;
mod testing;
mod view;
mod why_not;
mod workspace;

pub use crate::explain::{Fold, ProofRow};
pub use crate::session::{StopPoint, detect};
pub use answers::AnswerRow;
pub use count_check::{Found, Recount};
pub use editor::{Completions, Cursor, Editor, Hover};
pub use ending::LimitName;
pub use kernel::verdict::Place;
pub use place::Problem;
pub use proof::{ProofView, StepDetail};
pub use replay::{Moment, Replay, SearchNode, Stride};
pub use run::{PagedRun, RunProgress};
pub use sheet::{Arrangement, DataSheet, DataSummary, SheetPage};
pub use testing::{TestBatch, TestSheet};
pub use view::{Picture, PictureKind, ViewChoice};
pub use why_not::{WhyNotInquiry, WhyNotView};
pub use workspace::{RunRequest, Workspace};
#[cfg(not(target_arch = "wasm32"))]
pub use {
    crate::explain::{NodeKind, StepKind},
    best::{BestSoFar, KeptBest},
    ending::RunEnding,
    in_process::Auditor,
    kernel::verdict::{CountCheck, Judge, Judgement, Standing, Text},
    replay::{NodeState, Port, WINDOW},
    sheet::{CellKind, CsvStream, Sort},
    view::{ViewKind, drawing},
    workspace::OpenedFile,
};

use kernel::verdict::Context;

use crate::session::{Journal, Question};

/// What was asked for, or the errors of the program or the goal.
pub type Started<T> = Result<T, Vec<Problem>>;

#[derive(Default)]
pub struct Playground {
    pub editor: Editor,
}

impl Playground {
    /// Starts a dialogue, from the program as written.
    pub fn run(&mut self, request: &RunRequest) -> Started<PagedRun> {
        Ok(PagedRun::new(self.question(request)?, request.limits))
    }

    /// For the check of a document against a goal that no run has asked.
    pub fn context(&mut self, request: &RunRequest) -> Started<Context> {
        self.question(request).map(|_| Context::default())
    }

    /// Starts to prove all that a run of this request has found, here or in another worker.
    pub fn recount(&mut self, request: &RunRequest, found: Found) -> Started<Recount> {
        let loaded = self.editor.load(&request.workspace, request.limits)?;
        let question = match workspace::read_question(&loaded, &request.goal) {
            Ok(question) => Some(question),
            // It was read with an operator that an earlier goal declared.
            Err(_) if found.follows_changes => None,
            Err(problems) => return Err(problems),
        };
        Ok(Recount::new(question, found, request.limits))
    }

    pub fn why_not(&mut self, request: &RunRequest, view: ViewChoice) -> Started<WhyNotInquiry> {
        Ok(WhyNotInquiry::new(followed(Journal::still(self.question(request)?, request.limits))?, view))
    }

    fn question(&mut self, request: &RunRequest) -> Started<Question> {
        let loaded = self.editor.load(&request.workspace, request.limits)?;
        workspace::read_question(&loaded, &request.goal)
    }
}

/// The journal, if it has a goal for an explanation to follow.
fn followed(journal: Journal) -> Started<Journal> {
    if journal.question.asked().is_empty() {
        let help = Some("type a goal, such as a fact that you expect the rules to derive".to_owned());
        return Err(vec![Problem { help, ..Problem::unplaced("there is no goal to follow") }]);
    }
    Ok(journal)
}
