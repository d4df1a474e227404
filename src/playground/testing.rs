//! The program's tests, with places in the editor.

use serde::Serialize;

use super::{Place, Playground, Problem, RunRequest, Started};
use crate::explain::{TestProgress, TestResult, TestRun, TestStatus, TestSummary};
use crate::session::{FUEL, Recorder, RunEvent};

/// Of each status. A `forall` may have millions of cases, which are still counted.
const MAX_ROWS: u64 = 200;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TestRow {
    pub result: TestResult,
    /// The goal that failed, or else the test.
    pub place: Option<Place>,
}

/// What has come since the last batch.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TestBatch {
    pub rows: Vec<TestRow>,
    pub warnings: Vec<Problem>,
    pub summary: TestSummary,
    pub ended: bool,
}

pub struct TestSheet {
    run: TestRun,
    recorder: Recorder,
    rows: Vec<TestRow>,
    ended: bool,
}

impl Playground {
    /// The request's goal plays no part.
    pub fn test(&mut self, request: &RunRequest) -> Started<TestSheet> {
        let loaded = self.editor.load(&request.workspace, request.limits)?;
        let question = loaded.question([]).map_err(|error| Problem::list(error.diagnostics()))?;
        let recorder = Recorder::new(None, 0);
        let run = TestRun::new(&question, request.limits, Box::new(recorder.clone()));
        Ok(TestSheet { run, recorder, rows: Vec::new(), ended: false })
    }
}

impl TestSheet {
    /// Works for one slice, and says whether the run is over.
    pub fn advance(&mut self) -> bool {
        match self.run.advance(FUEL) {
            TestProgress::Result(result) => {
                let TestSummary { passed, failed, skipped, .. } = *self.run.summary();
                let count = match result.status {
                    TestStatus::Passed => passed,
                    TestStatus::Failed => failed,
                    TestStatus::Skipped => skipped,
                };
                if count <= MAX_ROWS {
                    let place = result.failed_at.as_ref().or(result.location.as_ref()).map(Place::from);
                    self.rows.push(TestRow { result: *result, place });
                }
            }
            TestProgress::Paused => {}
            TestProgress::Ended => self.ended = true,
        }
        self.ended
    }

    pub fn take_batch(&mut self) -> TestBatch {
        let warning = |event| if let RunEvent::Warning { warning } = event { Some(warning) } else { None };
        let warnings: Vec<_> = self.recorder.take_events().into_iter().filter_map(warning).collect();
        TestBatch {
            rows: std::mem::take(&mut self.rows),
            warnings: Problem::list(&warnings),
            summary: self.run.summary().clone(),
            ended: self.ended,
        }
    }
}
