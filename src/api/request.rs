//! What to ask, under which bounds, and where the program's output goes.

use kernel::budget::Budget;

use super::{Diagnostic, Error, Limit};
use crate::engine;

/// The most that the engine can address. WebAssembly has 4 GiB for the program, the search, the proof and
/// the copies that growing vectors leave behind.
const MAX_MEMORY_MB: u64 = if cfg!(target_arch = "wasm32") { 1024 } else { 4096 };

/// A question for a [`Program`](super::Program). A `&str` converts to a request with that one goal.
///
/// With no goal, it asks the program's own queries, or else for its derived facts.
#[derive(Default)]
#[must_use]
pub struct Request {
    pub(super) goals: Vec<String>,
    pub(super) limits: Limits,
    pub(super) max_answers: Option<u64>,
    pub(super) strict: bool,
    pub(super) shows_contradiction: bool,
    pub(super) host: Option<Box<dyn Host>>,
}

impl Request {
    pub fn new() -> Request {
        Request::default()
    }

    /// Adds a goal. A leading `?-` and a final dot are allowed.
    pub fn goal(mut self, goal: impl Into<String>) -> Request {
        self.goals.push(goal.into());
        self
    }

    pub fn limits(self, limits: Limits) -> Request {
        Request { limits, ..self }
    }

    /// Ends the search after this many answers.
    pub fn max_answers(self, count: impl Into<Option<u64>>) -> Request {
        Request { max_answers: count.into(), ..self }
    }

    /// Makes a proof with obligations fail its check.
    pub fn strict(self, strict: bool) -> Request {
        Request { strict, ..self }
    }

    /// If a contradiction holds, gives the derived facts and `false` in place of [`Error::Contradiction`],
    /// although they are no instances of the goal. A request that asks nothing always gets them.
    ///
    /// [`Error::Contradiction`]: super::Error::Contradiction
    pub fn show_contradiction(self, shows_contradiction: bool) -> Request {
        Request { shows_contradiction, ..self }
    }

    /// Without a host, output and warnings are dropped and standard input is empty.
    pub fn host(self, host: impl Host + 'static) -> Request {
        Request { host: Some(Box::new(host)), ..self }
    }
}

impl From<&str> for Request {
    fn from(goal: &str) -> Request {
        Request::new().goal(goal)
    }
}

/// Bounds that the program cannot catch. By default only memory is bounded, at 1 GiB.
///
/// To bound time, work in slices with [`Query::advance`](super::Query::advance).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    pub inferences: Option<u64>,
    /// Nested calls.
    pub depth: Option<u64>,
    /// Rounds of forward rules.
    pub iterations: Option<u64>,
    /// In MiB. More than 4096, or 1024 in WebAssembly, counts as that. Outside the search it needs
    /// [`measure_memory_with`](kernel::budget::measure_memory_with).
    pub memory_mb: u64,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { inferences: None, depth: None, iterations: None, memory_mb: 1024 }
    }
}

impl Limits {
    pub(crate) fn for_engine(self) -> engine::Limits {
        let Limits { inferences, depth, iterations, memory_mb } = self;
        let memory_bytes = usize::try_from(memory_mb.min(MAX_MEMORY_MB) << 20).unwrap_or(usize::MAX);
        engine::Limits { inferences, depth, iterations, memory_bytes }
    }

    /// Does a job that may take as much memory as the search may.
    pub(crate) fn bound<T>(self, job: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        self.budget().spend(job).unwrap_or_else(|_| Err(self.out_of_memory()))
    }

    pub(super) fn budget(self) -> Budget {
        Budget::new(self.for_engine().memory_bytes)
    }

    pub(super) fn out_of_memory(self) -> Error {
        Error::Limit(self.reached(engine::Limit::Memory))
    }

    pub(crate) fn reached(self, limit: engine::Limit) -> Limit {
        match limit {
            engine::Limit::Inferences => Limit::Inferences(self.inferences.unwrap_or(u64::MAX)),
            engine::Limit::Depth => Limit::Depth(self.depth.unwrap_or(u64::MAX)),
            engine::Limit::Iterations => Limit::Iterations(self.iterations.unwrap_or(u64::MAX)),
            engine::Limit::Memory => Limit::Memory(self.memory_mb.min(MAX_MEMORY_MB)),
        }
    }
}

/// What a running program can reach. Every method has a default.
pub trait Host {
    /// Text that the program wrote to its standard output.
    fn output(&mut self, _text: &str) {}

    /// Text that the program wrote to its standard error.
    fn error_output(&mut self, _text: &str) {}

    /// The next piece of standard input, or `None` at its end.
    fn input(&mut self) -> Option<String> {
        None
    }

    /// A warning raised while running, such as a directive that failed.
    fn warning(&mut self, _warning: Diagnostic) {}

    /// Milliseconds since the Unix epoch, for `statistics/2` and `time/1`.
    fn now_ms(&mut self) -> f64 {
        system_time_ms()
    }
}

#[cfg(target_arch = "wasm32")]
fn system_time_ms() -> f64 {
    js_sys::Date::now()
}

#[cfg(not(target_arch = "wasm32"))]
fn system_time_ms() -> f64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64() * 1000.0
}

pub(super) struct Silent;

impl Host for Silent {}
