//! Ctrl-C. The first asks the run to stop after its slice; a second ends the process at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

/// Set by Ctrl-C, and whenever a Ctrl-C is to end the process.
#[derive(Clone)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn catch() -> Interrupt {
        let raised = Arc::new(AtomicBool::new(false));
        // Where no handler can be set, Ctrl-C still ends the process.
        let _ = flag::register_conditional_default(SIGINT, raised.clone())
            .and_then(|_| flag::register(SIGINT, raised.clone()));
        Interrupt(raised)
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// For a Ctrl-C that the line editor took as a key.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// It has been obeyed, so the next is a first again.
    pub fn lower(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Waits for input. No slice ends meanwhile, so Ctrl-C ends the process, also if it has just come.
    pub fn while_waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        if self.0.swap(true, Ordering::Relaxed) {
            let _ = low_level::emulate_default_handler(SIGINT);
        }
        let result = wait();
        self.0.store(false, Ordering::Relaxed);
        result
    }
}
