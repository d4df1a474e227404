//! The world outside a run.

use super::Diagnostic;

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

pub struct Silent;

impl Host for Silent {}
