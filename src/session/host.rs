//! The world outside a run.

use super::Diagnostic;

/// What a running program can reach. Every method has a default.
pub trait Host {
    /// Text that the program wrote to its standard output.
    fn output(&mut self, _text: &str) {}

    /// Text that the program wrote to its standard error.
    fn error_output(&mut self, _text: &str) {}

    /// What a terminal would show before the input that is asked for next, after any unfinished line of output.
    fn prompt(&mut self, _text: &str) {}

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

    /// For `sleep/1`: lets up to `ms` pass, and says how many did. It is called again for the rest, so a short
    /// wait keeps the slice short.
    fn wait(&mut self, ms: f64) -> f64 {
        wait_a_moment(ms)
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

/// JavaScript has no way to block that every thread may use.
#[cfg(target_arch = "wasm32")]
fn wait_a_moment(_ms: f64) -> f64 {
    let start = system_time_ms();
    while system_time_ms() == start {}
    (system_time_ms() - start).max(1.0)
}

#[cfg(not(target_arch = "wasm32"))]
fn wait_a_moment(ms: f64) -> f64 {
    let moment = ms.min(10.0);
    std::thread::sleep(std::time::Duration::from_secs_f64(moment / 1000.0));
    moment
}

pub struct Silent;

impl Host for Silent {}
