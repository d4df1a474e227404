//! Translates between one request and the engine: goals and a host in, located errors out.

use std::rc::Rc;

use kernel::program::rules::goal_warnings;
use kernel::syntax::{self, Notation, Parsed, Source, Span};

use super::diagnostic::Locator;
use super::request::Silent;
use super::{Diagnostic, Error, Host, Limits, Program, Request};
use crate::engine::{self, Channel, RunError};

/// The `Span::file` of a place in a goal.
const IN_GOAL: u32 = u32::MAX;

pub(super) struct Context {
    pub program: Program,
    pub goals: Vec<Parsed>,
    pub limits: Limits,
    pub strict: bool,
    texts: Vec<String>,
}

impl Context {
    pub fn new(program: &Program, request: Request) -> Result<(Rc<Context>, Box<dyn engine::Host>), Error> {
        let Request { goals: texts, limits, strict, host, .. } = request;
        let read = |text: &String| {
            program.theory().read_goal(text).map_err(|faults| {
                Error::Invalid(faults.into_iter().map(|fault| locate_in_goal(text, fault)).collect())
            })
        };
        let goals = texts.iter().map(read).collect::<Result<_, _>>()?;
        let context = Rc::new(Context { program: program.clone(), goals, limits, strict, texts });
        let mut host = host.unwrap_or_else(|| Box::new(Silent));
        // In the rule language an unknown predicate just fails, so a misspelt goal would pass in silence.
        if program.notation() == Notation::Rules {
            let warnings = context.goals.iter().flat_map(|goal| goal_warnings(program.theory(), &goal.term));
            warnings.for_each(|warning| host.warning(context.locate(warning)));
        }
        let host = Adapter { context: context.clone(), host };
        Ok((context, Box::new(host)))
    }

    pub fn error(&self, error: RunError) -> Error {
        match error {
            RunError::Limit(limit) => Error::Limit(self.limits.reached(limit)),
            RunError::Uncaught(ball, diagnostic) => Error::Uncaught {
                term: self.program.theory().show(&ball),
                diagnostic: Box::new(self.locate(*diagnostic)),
            },
        }
    }

    fn locate(&self, diagnostic: syntax::Diagnostic) -> Diagnostic {
        match (diagnostic.span, self.texts.as_slice()) {
            // A span does not say which of several goals it is in.
            (Some(Span { file: IN_GOAL, .. }), [only]) => locate_in_goal(only, diagnostic),
            _ => self.program.locate(diagnostic),
        }
    }
}

fn locate_in_goal(text: &str, diagnostic: syntax::Diagnostic) -> Diagnostic {
    let span = diagnostic.span.map(|span| Span { file: 0, ..span });
    let source = Source { name: "<goal>".into(), text: text.into() };
    Locator::default().locate(&[source], syntax::Diagnostic { span, ..diagnostic })
}

struct Adapter {
    context: Rc<Context>,
    host: Box<dyn Host>,
}

impl engine::Host for Adapter {
    fn write(&mut self, channel: Channel, text: &str) {
        match channel {
            Channel::Output => self.host.output(text),
            Channel::Error => self.host.error_output(text),
        }
    }

    fn read(&mut self) -> Option<String> {
        self.host.input()
    }

    fn now_ms(&mut self) -> f64 {
        self.host.now_ms()
    }

    fn warn(&mut self, warning: syntax::Diagnostic) {
        self.host.warning(self.context.locate(warning));
    }
}
