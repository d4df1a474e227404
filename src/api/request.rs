//! What to ask, under which bounds, and where the program's output goes.

use kernel::term::Atom;

use super::data::check_writable;
use super::{Data, Error};
use crate::session::{Binding, Host, Limits, Question, Rigour};

/// A question for a [`Program`](super::Program). A `&str` converts to a request with that one goal.
///
/// With no goal, it asks the program's own queries, or else for its derived facts.
#[derive(Default)]
#[must_use]
pub struct Request {
    pub(super) goals: Vec<String>,
    bindings: Vec<(Atom, Data)>,
    pub(super) limits: Limits,
    pub(super) max_answers: Option<u64>,
    pub(super) rigour: Rigour,
    pub(super) shows_contradiction: bool,
    pub(super) is_traced: bool,
    pub(super) hides_near_misses: bool,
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

    /// Gives a variable of the goals a value. Answers, proofs and checks are then about the goals with that value.
    /// It is an error if no goal has the variable.
    pub fn bind(mut self, variable: &str, value: impl Into<Data>) -> Request {
        self.bindings.push((Atom::new(variable), value.into()));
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
        Request { rigour: Rigour { strict, ..self.rigour }, ..self }
    }

    /// Makes the checker run each question again, to settle obligations and to confirm that no answer is
    /// missing. See [`Report::completeness`](super::Report::completeness).
    pub fn complete(self, complete: bool) -> Request {
        Request { rigour: Rigour { complete, ..self.rigour }, ..self }
    }

    /// If a contradiction holds, gives the derived facts and `false` in place of [`Error::Contradiction`],
    /// although they are no instances of the goal. A request that asks nothing always gets them.
    ///
    /// [`Error::Contradiction`]: super::Error::Contradiction
    pub fn show_contradiction(self, shows_contradiction: bool) -> Request {
        Request { shows_contradiction, ..self }
    }

    /// Writes the Call, Exit, Redo, Fail and Exception ports of each goal to the host's error output.
    pub fn trace(self, is_traced: bool) -> Request {
        Request { is_traced, ..self }
    }

    /// Whether an explanation shows the facts that almost fit where one is missing. By default it does.
    pub fn near_misses(self, shows_them: bool) -> Request {
        Request { hides_near_misses: !shows_them, ..self }
    }

    /// Without a host, output and warnings are dropped and standard input is empty.
    pub fn host(self, host: impl Host + 'static) -> Request {
        Request { host: Some(Box::new(host)), ..self }
    }

    /// Has the goals read, puts the bindings into them, and warns the host of what is doubtful.
    pub(super) fn question(
        &mut self,
        read: impl FnOnce(Vec<String>) -> Result<Question, Error>,
    ) -> Result<Question, Error> {
        let mut question = read(std::mem::take(&mut self.goals))?;
        let mut bindings: Vec<Binding> = Vec::new();
        for (name, value) in self.bindings.drain(..) {
            let refusal = |fault| Error::Argument(format!("the binding of {name} {fault}"));
            let term = value.into_term(&mut question.leases).map_err(refusal)?;
            check_writable(&term, question.theory.notation).map_err(refusal)?;
            bindings.push((name, term));
        }
        let question = question.bound(&bindings)?;
        if let Some(host) = &mut self.host {
            question.warnings().into_iter().for_each(|warning| host.warning(warning));
        }
        Ok(question)
    }
}

impl From<&String> for Request {
    fn from(goal: &String) -> Request {
        Request::new().goal(goal)
    }
}

impl From<&str> for Request {
    fn from(goal: &str) -> Request {
        Request::new().goal(goal)
    }
}
