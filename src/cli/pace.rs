//! What happens between two slices of work: output is flushed, and Ctrl-C and the time limit take effect.

use std::time::{Duration, Instant};

use crate::arguments::Arguments;
use crate::console::Console;
use crate::failure::Failure;
use crate::interrupt::Interrupt;
use crate::watchdog::Watchdog;

pub const FUEL: u32 = 20_000;
/// Output is written in blocks, but never held for long enough to notice.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

pub struct Pace<'a> {
    pub interrupt: Interrupt,
    pub started: Instant,
    console: Console,
    watchdog: &'a Watchdog,
    timeout: Option<Duration>,
    next_flush: Duration,
}

impl<'a> Pace<'a> {
    pub fn new(arguments: &Arguments, console: &Console, watchdog: &'a Watchdog) -> Pace<'a> {
        Pace {
            interrupt: Interrupt::catch(),
            started: Instant::now(),
            console: console.clone(),
            watchdog,
            timeout: arguments.timeout,
            next_flush: Duration::ZERO,
        }
    }

    pub fn between_slices(&mut self) -> Result<(), Failure> {
        let elapsed = self.started.elapsed();
        if elapsed >= self.next_flush {
            self.next_flush = elapsed + FLUSH_INTERVAL;
            self.console.flush()?;
        }
        match self.timeout {
            _ if self.interrupt.is_raised() => Err(Failure::Interrupted),
            Some(allowed) if self.watchdog.elapsed() > allowed => Err(Failure::Timeout(allowed)),
            _ => Ok(()),
        }
    }
}
