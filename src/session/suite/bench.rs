//! One session on which goals are asked in turn, each within bounds of its own.
//!
//! A goal that is cut off may leave anything behind, such as a full database. So its session is dropped, and
//! a new one repeats the earlier goals in silence: the later ones go as if it had never been asked.

use std::cell::RefCell;
use std::rc::Rc;

use kernel::syntax::{Parsed, Span, Variable};
use kernel::term::Term;

use crate::session::{Diagnostic, Error, Host, Keep, Limits, Question, Session, Step};

/// SWI-Prolog takes about half a minute for as many.
const DEFAULT_INFERENCES: u64 = 500_000_000;
/// By default, after the end of input. A menu that is not answered would take the whole of its time.
const INFERENCES_AFTER_INPUT: u64 = 2_000_000;
const DEFAULT_SECONDS: u64 = 30;
pub const MAX_OUTPUT_BYTES: usize = 16 << 20;
const KEPT_OUTPUT_BYTES: usize = 2000;

/// Why a goal was not let come to its end.
#[derive(Clone, Debug)]
pub enum Cutoff {
    Error(Error),
    Seconds(u64),
    Output,
    /// It went on and on after reading the end of input.
    Input,
    Halt,
}

pub struct Bench {
    question: Question,
    limits: Limits,
    capture: Capture,
    session: Option<Session>,
    /// The goals that came to their end, and last the one under way.
    goals: Vec<Parsed>,
    /// The goal that the session is at.
    next: usize,
    /// Once that goal has been asked.
    began_ms: Option<f64>,
    /// The count of inferences when it first read.
    read_at: Option<u64>,
}

impl Bench {
    /// The first goal's bounds also cover the program's directives.
    pub fn new(question: Question, limits: Limits, host: Box<dyn Host>) -> Bench {
        let captured = Captured { host, is_repeating: false, bytes: 0, kept: String::new() };
        let capture = Capture(Rc::new(RefCell::new(captured)));
        Bench {
            question,
            limits,
            capture,
            session: None,
            goals: Vec::new(),
            next: 0,
            began_ms: None,
            read_at: None,
        }
    }

    /// The goal must succeed.
    pub fn ask(&mut self, goal: &Term, span: Span) {
        let (term, count) = goal.renumbered();
        self.goals.push(Parsed { term, variables: Variable::wildcards(count), span });
    }

    /// Works for one slice. Gives the first answer of the goal, once there is one.
    pub fn advance(&mut self, fuel: u32) -> Option<Result<Term, Cutoff>> {
        let is_repeating = self.next + 1 < self.goals.len();
        self.capture.0.borrow_mut().is_repeating = is_repeating;
        let ending = self.work(fuel)?;
        (self.began_ms, self.read_at) = (None, None);
        if ending.is_ok() {
            self.next += 1;
            return (!is_repeating).then_some(ending);
        }
        // A goal may go otherwise when it is repeated. Only the first cannot be done without.
        let is_reported = !is_repeating || self.next == 0;
        self.goals.remove(if is_reported { self.goals.len() - 1 } else { self.next });
        (self.session, self.next) = (None, 0);
        is_reported.then_some(ending)
    }

    /// The beginning of what the latest goal wrote.
    pub fn take_output(&mut self) -> String {
        let mut captured = self.capture.0.borrow_mut();
        let is_cut = captured.bytes > captured.kept.len();
        std::mem::take(&mut captured.kept) + if is_cut { "..." } else { "" }
    }

    fn work(&mut self, fuel: u32) -> Option<Result<Term, Cutoff>> {
        let began_ms = self.began_ms.unwrap_or_else(|| self.begin());
        let session = self.session.as_mut()?;
        match session.advance(fuel) {
            Ok(Step::Answer(answer)) => return Some(Ok(answer.instance)),
            Ok(Step::Finished | Step::Contradiction) => return Some(Ok(Term::atom("fail"))),
            Ok(Step::Halted(_)) => return Some(Err(Cutoff::Halt)),
            Err(error) => return Some(Err(Cutoff::Error(error))),
            Ok(Step::AwaitsInput) => {
                session.give_input(None);
                self.read_at.get_or_insert(session.statistics().inferences);
            }
            Ok(Step::Paused) => {}
        }
        let since_reading = self.read_at.map_or(0, |read_at| session.statistics().inferences - read_at);
        let seconds = self.limits.test_seconds.unwrap_or(DEFAULT_SECONDS);
        if self.capture.0.borrow().bytes > MAX_OUTPUT_BYTES {
            Some(Err(Cutoff::Output))
        } else if since_reading > INFERENCES_AFTER_INPUT && self.limits.inferences.is_none() {
            Some(Err(Cutoff::Input))
        } else if self.capture.now_ms() - began_ms > seconds as f64 * 1000.0 {
            Some(Err(Cutoff::Seconds(seconds)))
        } else {
            None
        }
    }

    fn begin(&mut self) -> f64 {
        let question = self.question.with_goal(self.goals[self.next].clone());
        match &mut self.session {
            Some(session) => session.ask(question),
            None => {
                let limits =
                    Limits { inferences: self.limits.inferences.or(Some(DEFAULT_INFERENCES)), ..self.limits };
                self.session =
                    Some(Session::new(question, Keep::Answers, limits, Box::new(self.capture.clone())));
            }
        }
        self.take_output();
        self.capture.0.borrow_mut().bytes = 0;
        *self.began_ms.insert(self.capture.now_ms())
    }
}

/// The caller's host, but for output, which belongs to the goal that wrote it, and input, of which there is none.
#[derive(Clone)]
struct Capture(Rc<RefCell<Captured>>);

struct Captured {
    host: Box<dyn Host>,
    is_repeating: bool,
    bytes: usize,
    kept: String,
}

impl Host for Capture {
    fn output(&mut self, text: &str) {
        let mut captured = self.0.borrow_mut();
        let room = KEPT_OUTPUT_BYTES.saturating_sub(captured.bytes);
        captured.kept += &text[..text.floor_char_boundary(room)];
        captured.bytes = captured.bytes.saturating_add(text.len());
    }

    fn error_output(&mut self, text: &str) {
        self.output(text);
    }

    fn warning(&mut self, warning: Diagnostic) {
        let mut captured = self.0.borrow_mut();
        if !captured.is_repeating {
            captured.host.warning(warning);
        }
    }

    fn now_ms(&mut self) -> f64 {
        self.0.borrow_mut().host.now_ms()
    }

    fn wait(&mut self, ms: f64) -> f64 {
        self.0.borrow_mut().host.wait(ms)
    }
}
