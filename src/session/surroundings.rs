//! What a machine finds outside itself: a host, or the journal of an earlier session.
//!
//! Slices end wherever their fuel does, which differs from run to run. So what must happen at the same point
//! of every run happens at a stop: the first call or retry after a given count of inferences.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::program::Theory;
use kernel::syntax;
use kernel::term::{Atom, Term};

use super::functions::{Calls, FunctionResult};
use super::journal::{Bookmark, Journal};
use super::{Diagnostic, Files, Host, input_files};
use crate::engine::{self, Channel, FileForm};

pub(super) struct Surroundings {
    pub world: World,
    /// The count of inferences at the latest stop.
    pub stopped_at: u64,
    /// Those of the question under way.
    pub calls: Rc<Calls>,
}

pub(super) enum World {
    Live {
        host: Box<dyn Host>,
        journal: Option<Journal>,
        /// At which a time limit that has run out takes effect.
        stop: Option<u64>,
    },
    /// Output and warnings were seen the first time, and are dropped.
    Repeating(Bookmark),
}

/// The machine's end of them.
pub(super) struct Link {
    pub theory: Rc<Theory>,
    pub files: Rc<dyn Files>,
    pub surroundings: Rc<RefCell<Surroundings>>,
    pub uses: u64,
}

impl engine::Host for Link {
    fn write(&mut self, channel: Channel, text: &str) {
        self.uses += 1;
        if let World::Live { host, .. } = &mut self.surroundings.borrow_mut().world {
            match channel {
                Channel::Output => host.output(text),
                Channel::Error => host.error_output(text),
            }
        }
    }

    fn warn(&mut self, warning: syntax::Diagnostic) {
        self.uses += 1;
        if let World::Live { host, .. } = &mut self.surroundings.borrow_mut().world {
            host.warning(Diagnostic::locate(warning, |file| file.among(&self.theory.sources)));
        }
    }

    fn read_file(&mut self, name: &str, form: FileForm) -> input_files::Content {
        self.uses += 1;
        let program = self.theory.sources.first().map_or("", |source| &source.name);
        let mut warning = None;
        let mut read = || {
            let content;
            (content, warning) = input_files::read(&*self.files, name, program, form);
            content
        };
        match &mut self.surroundings.borrow_mut().world {
            World::Repeating(bookmark) => bookmark.file(name, form, read),
            World::Live { host, journal, .. } => {
                let content = match journal {
                    Some(journal) => journal.file(name, form, read),
                    None => read(),
                };
                if let Some(warning) = warning {
                    host.warning(warning);
                }
                content
            }
        }
    }

    fn now_ms(&mut self) -> f64 {
        self.uses += 1;
        match &mut self.surroundings.borrow_mut().world {
            World::Repeating(bookmark) => bookmark.next_time(),
            World::Live { host, journal, .. } => {
                let now_ms = host.now_ms();
                if let Some(journal) = journal {
                    journal.note_time(now_ms);
                }
                now_ms
            }
        }
    }

    fn wait(&mut self, ms: f64) -> f64 {
        self.uses += 1;
        match &mut self.surroundings.borrow_mut().world {
            World::Live { host, .. } => host.wait(ms),
            World::Repeating(_) => ms,
        }
    }

    fn has_passed(&mut self, deadline_ms: f64, inferences: u64) -> bool {
        let Surroundings { world, stopped_at, .. } = &mut *self.surroundings.borrow_mut();
        match world {
            World::Repeating(bookmark) => bookmark.take_timeout(*stopped_at),
            World::Live { host, journal, stop } => {
                if host.now_ms() <= deadline_ms {
                    return false;
                }
                let Some(due) = stop.take_if(|stop| *stop <= *stopped_at && *stopped_at == inferences) else {
                    *stop = stop.filter(|stop| stop > stopped_at).or(Some(inferences + 1));
                    return false;
                };
                if let Some(journal) = journal {
                    journal.note_timeout(due);
                }
                true
            }
        }
    }

    fn call_function(&mut self, name: Atom, inputs: Vec<Term>) -> FunctionResult {
        self.uses += 1;
        let calls = self.surroundings.borrow().calls.clone();
        calls.result(&self.theory, name, inputs)
    }

    fn held_bytes(&self) -> usize {
        self.surroundings.borrow().calls.bytes()
    }

    fn uses(&self) -> u64 {
        self.uses
    }

    fn next_stop(&self) -> Option<u64> {
        let surroundings = self.surroundings.borrow();
        let stop = match &surroundings.world {
            World::Live { stop, .. } => *stop,
            World::Repeating(bookmark) => bookmark.timeout(),
        };
        stop.filter(|stop| *stop > surroundings.stopped_at)
    }

    fn note_stop(&mut self, inferences: u64) {
        self.surroundings.borrow_mut().stopped_at = inferences;
    }
}
