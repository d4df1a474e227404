//! Goals asked one after another, as at a top level.

use kernel::Notation;
use kernel::syntax::FileId;
use kernel::syntax::prolog::{Operators, Reader};
use kernel::term::Term;

use super::{Error, Keep, Program, Query, Request};

/// Each goal goes on from what the earlier ones left: the database, operators, flags, global variables and files.
/// An error, a limit or `halt` ends only the goal. The startup goals run once, before the first.
///
/// ```
/// let mut dialogue = hornbook::Program::load(":- dynamic likes/2.")?.session();
/// dialogue.ask("assertz(likes(john, beer))")?.next().transpose()?;
/// let answer = dialogue.ask("likes(john, What)")?.next().expect("it has an answer")?;
/// assert_eq!(answer.equations()?, "What = beer");
/// # Ok::<(), hornbook::Error>(())
/// ```
pub struct Dialogue {
    program: Program,
    query: Option<Query>,
}

impl Dialogue {
    pub(super) fn new(program: Program) -> Dialogue {
        Dialogue { program, query: None }
    }

    /// Leaves the last goal where it stands. The new one does nothing until an answer is asked of it.
    pub fn ask(&mut self, request: impl Into<Request>) -> Result<&mut Query, Error> {
        self.query.take_if(|query| !query.takes_goals());
        match &mut self.query {
            Some(query) => query.ask(request.into(), Keep::Answers).map(|()| query),
            none => Ok(none.insert(self.program.query(request)?)),
        }
    }

    /// The search for the last goal.
    pub fn query(&self) -> Option<&Query> {
        self.query.as_ref()
    }

    /// Whether the next goal has to start from the program as loaded: the startup goals or the forward rules did
    /// not come to their end, or memory ran out in the middle of a change.
    pub fn is_lost(&self) -> bool {
        self.query.as_ref().is_some_and(|query| !query.takes_goals())
    }

    /// Forgets all that the goals have changed.
    pub fn reset(&mut self) {
        self.query = None;
    }

    /// Where the first goal of a typed text ends, or `None` if it needs more lines. Comments alone have length 0.
    #[doc(hidden)]
    pub fn goal_length(&self, text: &str) -> Option<usize> {
        if self.program.notation() == Notation::Rules {
            let is_open = text.trim_end().ends_with([',', '(', '[']);
            return if text.trim_start().starts_with('#') {
                Some(0)
            } else {
                (!is_open).then_some(text.len())
            };
        }
        let mut reader = Reader::new(text, FileId::Input);
        match reader.end_of_term() {
            None if text.trim() == ";" || reader.read(&Operators::default()).is_none() => Some(0),
            found => found,
        }
    }

    /// The names in `consult(Files)` or `[Files]`, or none for `make`, if the goal is only that.
    #[doc(hidden)]
    pub fn files_to_load(&self, goal: &str) -> Option<Vec<String>> {
        let theory = self.program.theory();
        let goal = theory.read_goal(goal, FileId::Input).ok()?.term;
        let (name, arguments) = goal.callable()?;
        if theory
            .predicate(theory.resolve(kernel::atom!("user"), name, arguments.len() as u32))
            .is_some_and(|it| !it.bundled)
        {
            return None;
        }
        let files = match (name.name(), arguments) {
            ("make", []) => return Some(Vec::new()),
            _ if theory.notation == Notation::Rules => return None,
            ("consult" | "reconsult" | "ensure_loaded", [files]) => files,
            _ if goal.as_cons().is_some() => &goal,
            _ => return None,
        };
        let text = |file: &Term| match file {
            Term::Str(text) => Some(text.to_string()),
            other => other.as_atom().map(|name| name.name().to_owned()),
        };
        if files.as_cons().is_some() { files.items().map(text).collect() } else { Some(vec![text(files)?]) }
    }
}
