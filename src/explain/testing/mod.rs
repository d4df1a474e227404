//! The outcomes of tests in words: what was expected, what came, and the question that leads to the cause.

mod fault;
mod lead;

use std::fmt;

use serde::Serialize;

use crate::session::{Host, Limits, Location, Question, Suite, SuiteStep};
use lead::Probe;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TestStatus {
    Passed,
    Failed,
    /// It is blocked, its condition does not hold, or it failed and is marked `fixme`.
    Skipped,
}

/// How a test went. One with the option `forall` has a result for each case.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TestResult {
    pub unit: String,
    pub name: String,
    /// The values that `forall` gave it, such as `X = 1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    pub status: TestStatus,
    /// Of the test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// Of the goal in its body that failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_at: Option<Location>,
    /// Why it failed or was skipped, or a remark on one that passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub got: Option<String>,
    /// The bound that cut it off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<TestBound>,
    /// A goal that should have an answer, for [`Program::why_not`](crate::Program::why_not).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why_not: Option<String>,
    /// A goal that should have none, for [`Program::why`](crate::Program::why).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
    /// The beginning of what it wrote.
    pub output: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TestBound {
    Inferences,
    Depth,
    Memory,
    Time,
    Output,
}

/// The count of the results so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct TestSummary {
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
    /// The run is over, some test passed, and none failed.
    pub ok: bool,
    /// Why no test ran, if the run is over and none did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

/// `1 passed, 1 failed`, and the skipped if there are any.
impl fmt::Display for TestSummary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} passed, {} failed", self.passed, self.failed)?;
        if self.skipped > 0 { write!(out, ", {} skipped", self.skipped) } else { Ok(()) }
    }
}

/// The result of one slice of a [`TestRun`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TestProgress {
    Result(Box<TestResult>),
    /// The fuel ran out.
    Paused,
    /// See [`TestRun::summary`].
    Ended,
}

/// The tests of a program being run, and an iterator of their results.
#[must_use]
pub struct TestRun {
    suite: Suite,
    limits: Limits,
    summary: TestSummary,
    /// A result that waits to know which goal to lead to.
    probed: Option<(TestResult, Probe)>,
}

impl TestRun {
    pub(crate) fn new(question: &Question, limits: Limits, host: Box<dyn Host>) -> TestRun {
        TestRun {
            suite: Suite::new(question, limits, host),
            limits,
            summary: TestSummary::default(),
            probed: None,
        }
    }

    /// Works until the next result, or for about `fuel` inferences.
    pub fn advance(&mut self, fuel: u32) -> TestProgress {
        /// Each probe starts the program anew.
        const MAX_PROBED_FAILURES: u64 = 100;
        if let Some((mut result, mut probe)) = self.probed.take() {
            let Some(fails) = probe.advance(fuel) else {
                self.probed = Some((result, probe));
                return TestProgress::Paused;
            };
            if fails {
                result.why_not = Some(probe.text);
            }
            return self.count(result);
        }
        match self.suite.advance(fuel.max(1)) {
            SuiteStep::Paused => TestProgress::Paused,
            SuiteStep::Tried(trial) => match fault::describe(&self.suite.question, &trial) {
                (result, Some(sharper)) if self.summary.failed < MAX_PROBED_FAILURES => {
                    let Some(probe) = Probe::new(&self.suite.question, sharper, self.limits) else {
                        return self.count(result);
                    };
                    self.probed = Some((result, probe));
                    TestProgress::Paused
                }
                (result, _) => self.count(result),
            },
            SuiteStep::Unstarted(cutoff) => {
                let cause = fault::cutoff_words(&cutoff).0;
                self.summary.problem = Some(format!("no tests ran, since a directive {cause}"));
                TestProgress::Ended
            }
            SuiteStep::Finished => {
                self.conclude();
                TestProgress::Ended
            }
        }
    }

    pub fn summary(&self) -> &TestSummary {
        &self.summary
    }

    fn count(&mut self, result: TestResult) -> TestProgress {
        *match result.status {
            TestStatus::Passed => &mut self.summary.passed,
            TestStatus::Failed => &mut self.summary.failed,
            TestStatus::Skipped => &mut self.summary.skipped,
        } += 1;
        TestProgress::Result(Box::new(result))
    }

    fn conclude(&mut self) {
        let TestSummary { passed, failed, skipped, ok, problem } = &mut self.summary;
        *ok = *passed > 0 && *failed == 0;
        if *passed + *failed == 0 && problem.is_none() {
            let units = &self.suite.question.theory.units;
            *problem = Some(String::from(if *skipped > 0 {
                "no tests ran, since all were skipped"
            } else if units.iter().any(|unit| !unit.tests.is_empty()) {
                "no tests ran, since no forall gave a case"
            } else {
                "there are no tests; write them between `:- begin_tests(Name).` and `:- end_tests(Name).`"
            }));
        }
    }
}

impl Iterator for TestRun {
    type Item = TestResult;

    fn next(&mut self) -> Option<TestResult> {
        loop {
            match self.advance(crate::session::FUEL) {
                TestProgress::Result(result) => return Some(*result),
                TestProgress::Paused => {}
                TestProgress::Ended => return None,
            }
        }
    }
}
