//! A thread that ends the command at its limits when the command cannot end itself: while it loads, waits
//! for input or for a reader of its output, or is inside one long operation.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{hint, process, thread};

use hornbook::{Error, Limit, Statistics};
use serde_json::json;

use crate::arguments::Arguments;
use crate::console::Console;
use crate::failure::{Failure, Phase};
use crate::memory;

/// Little memory can be filled in this time.
const INTERVAL: Duration = Duration::from_millis(2);
/// How long the command is given to end by itself, and then a stream to take the last words.
const GRACE: Duration = Duration::from_millis(250);
/// What a phase may take beyond twice its limit, which vectors that have just doubled can reach.
const SPARE_BYTES: usize = 32 << 20;
const STACK_BYTES: usize = 128 << 10;
/// Set aside, untouched, for the last words of a process that has been refused memory.
const RESERVE_BYTES: usize = 2 << 20;

#[derive(Clone)]
pub struct Watchdog {
    started: Instant,
    timeout: Option<Duration>,
    memory_mb: u64,
    console: Console,
    watch: Arc<Mutex<Watch>>,
}

struct Watch {
    phase: Phase,
    /// Allocated when the phase began.
    bytes_before: usize,
    /// Kept only for `--stats`.
    work: Option<Work>,
    is_dismissed: bool,
}

#[derive(Default)]
pub struct Work {
    pub statistics: Statistics,
    pub solving: Duration,
}

impl Watch {
    fn last_line(&self) -> String {
        let Some(work) = &self.work else { return String::new() };
        let mut object = json!(work.statistics);
        object["solve_ms"] = json!(work.solving.as_micros() as f64 / 1000.0);
        format!("{object}\n")
    }
}

impl Watchdog {
    pub fn start(arguments: &Arguments, console: &Console) -> Watchdog {
        let watch = Watch {
            phase: Phase::Loading,
            bytes_before: 0,
            work: arguments.stats.then(Work::default),
            is_dismissed: false,
        };
        let watchdog = Watchdog {
            started: Instant::now(),
            timeout: arguments.timeout,
            memory_mb: arguments.max_memory,
            console: console.clone(),
            watch: Arc::new(Mutex::new(watch)),
        };
        let in_thread = watchdog.clone();
        let reserve = hint::black_box(Vec::with_capacity(RESERVE_BYTES));
        spawn(move || in_thread.keep_watch(reserve));
        watchdog
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn enter(&self, phase: Phase) {
        let mut watch = self.watch();
        (watch.phase, watch.bytes_before) = (phase, memory::allocated_bytes());
    }

    pub fn note_work(&self, work: Work) {
        if let Some(noted) = &mut self.watch().work {
            *noted = work;
        }
    }

    /// What standard error ends with.
    pub fn last_line(&self) -> String {
        self.watch().last_line()
    }

    /// The command is ending by itself. Gives the phase that it has reached.
    pub fn dismiss(&self) -> Phase {
        let mut watch = self.watch();
        watch.is_dismissed = true;
        watch.phase
    }

    fn watch(&self) -> MutexGuard<'_, Watch> {
        self.watch.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep_watch(&self, reserve: Vec<u8>) {
        let allowance = memory::bytes(self.memory_mb).saturating_mul(2).saturating_add(SPARE_BYTES);
        // The allocator's own records take the rest.
        let granted = memory::granted_mb().map_or(usize::MAX, |granted| memory::bytes(granted) / 8 * 7);
        loop {
            thread::sleep(INTERVAL);
            let watch = self.watch();
            if watch.is_dismissed {
                return;
            }
            let most = watch.bytes_before.saturating_add(allowance).min(granted);
            if memory::was_refused() || memory::allocated_bytes() > most {
                drop(reserve);
                self.end(&Error::Limit(Limit::Memory(self.memory_mb)).into(), &watch);
            }
            if let Some(allowed) = self.timeout
                && self.elapsed() > allowed.saturating_add(GRACE)
            {
                self.end(&Failure::Timeout(allowed), &watch);
            }
        }
    }

    /// Holding `watch` keeps the command from ending in other words meanwhile.
    fn end(&self, failure: &Failure, watch: &Watch) -> ! {
        let (name, code) = (failure.name(), i32::from(failure.exit_code()));
        let words = failure.message(watch.phase) + &watch.last_line();
        let (console, same_words) = (self.console.clone(), words.clone());
        spawn(move || {
            let mut streams = console.lock();
            streams.close_json(name);
            streams.message(&same_words);
            process::exit(code);
        });
        thread::sleep(GRACE);
        // Nobody reads standard output, and perhaps nobody reads standard error.
        spawn(move || _ = io::stderr().write_all(words.as_bytes()));
        thread::sleep(GRACE);
        process::exit(code)
    }
}

/// Where no thread can be had, the limits are still looked at between slices.
fn spawn(work: impl FnOnce() + Send + 'static) {
    let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
}
