//! What a machine finds outside itself: a host, or the journal of an earlier session.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::program::Theory;
use kernel::syntax;

use super::journal::{Bookmark, Journal, Mark};
use super::{Diagnostic, Host};
use crate::engine::{self, Channel};

pub(super) enum Surroundings {
    Live {
        host: Box<dyn Host>,
        journal: Option<Journal>,
        /// The count of inferences at which a time limit that has run out takes effect.
        timeout: Option<u64>,
    },
    /// Output and warnings were seen the first time, and are dropped.
    Repeating(Bookmark),
}

/// The machine's end of them.
pub(super) struct Link {
    pub theory: Rc<Theory>,
    pub surroundings: Rc<RefCell<Surroundings>>,
}

impl engine::Host for Link {
    fn write(&mut self, channel: Channel, text: &str) {
        if let Surroundings::Live { host, .. } = &mut *self.surroundings.borrow_mut() {
            match channel {
                Channel::Output => host.output(text),
                Channel::Error => host.error_output(text),
            }
        }
    }

    fn warn(&mut self, warning: syntax::Diagnostic) {
        if let Surroundings::Live { host, .. } = &mut *self.surroundings.borrow_mut() {
            host.warning(Diagnostic::locate(warning, |file| file.among(&self.theory.sources)));
        }
    }

    fn now_ms(&mut self) -> f64 {
        match &mut *self.surroundings.borrow_mut() {
            Surroundings::Repeating(bookmark) => bookmark.next_time(),
            Surroundings::Live { host, journal, .. } => {
                let now_ms = host.now_ms();
                if let Some(journal) = journal {
                    journal.note_time(now_ms);
                }
                now_ms
            }
        }
    }

    fn has_passed(&mut self, deadline_ms: f64, inferences: u64) -> bool {
        match &mut *self.surroundings.borrow_mut() {
            Surroundings::Repeating(bookmark) => bookmark.take_timeout(inferences),
            Surroundings::Live { host, journal, timeout } => {
                // It takes effect at the next inference, which is a place that a later run can find again.
                let was_due = timeout.take().is_some_and(|at| at <= inferences);
                if host.now_ms() <= deadline_ms {
                    return false;
                }
                if !was_due {
                    *timeout = Some(inferences + 1);
                } else if let Some(journal) = journal {
                    journal.note_timeout(inferences);
                }
                was_due
            }
        }
    }

    fn next_stop(&self, inferences: u64) -> Option<u64> {
        let stops = match &*self.surroundings.borrow() {
            Surroundings::Live { timeout, .. } => [*timeout, None],
            Surroundings::Repeating(bookmark) => match bookmark.left_at() {
                Some(Mark::Inference(left_at)) => [bookmark.timeout(), Some(left_at)],
                _ => [bookmark.timeout(), None],
            },
        };
        stops.into_iter().flatten().filter(|stop| *stop > inferences).min()
    }
}
