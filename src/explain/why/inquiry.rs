//! The runs behind one explanation.
//!
//! Starting a program can cost far more than a question to it, as with forward rules over a large table. So a
//! session serves the next question too, for as long as none has changed anything.

use std::rc::Rc;

use kernel::program::{PredicateKey, Theory};
use kernel::syntax::Parsed;
use kernel::term::Term;

use super::pace::Pace;
use super::reach::CallGraph;
use crate::explain::goals::as_question;
use crate::session::{Error, FUEL, Journal, Keep, Session, Solution, Step};

/// For the startup goals and the forward rules.
const MAX_START_INFERENCES: u64 = 200_000_000;
/// About how many inferences the time for one answer would buy.
const ANSWER_FUEL: u32 = 200;

/// What came of waiting for an answer.
pub enum Reply {
    Answer(Solution),
    NoMore,
    /// It reached the bound that it was given, or time ran out.
    TooLong,
    /// An error, a limit, a halt or a contradiction.
    Ended(Result<Step, Error>),
}

pub struct Inquiry {
    pub journal: Journal,
    pub theory: Rc<Theory>,
    pub pace: Rc<Pace>,
    pub calls: CallGraph,
    /// Whether the question can put conditions on variables.
    pub has_constraints: bool,
    /// If the question changes anything as it runs: the predicates among that.
    changes: Option<Vec<PredicateKey>>,
    plain: Option<Session>,
    proving: Option<Session>,
}

impl Inquiry {
    pub fn new(journal: Journal, pace: Rc<Pace>) -> Inquiry {
        let theory = journal.question.theory.clone();
        let calls = CallGraph::new(&theory);
        let has_constraints = calls.reach(&journal.question.asked()[0].term).has_constraints();
        Inquiry { journal, theory, pace, calls, has_constraints, changes: None, plain: None, proving: None }
    }

    pub fn question(&self) -> Parsed {
        self.journal.question.asked()[0].clone()
    }

    /// A goal that nobody typed.
    pub fn parsed(&self, goal: &Term) -> Parsed {
        as_question(goal, self.journal.question.asked()[0].span)
    }

    /// A session that has started the program, and in which nothing has changed since.
    pub async fn session(&mut self, keep: Keep) -> Result<Session, Reply> {
        if let Some(session) = self.spare(keep).take() {
            return Ok(session);
        }
        let journal = self.journal.asking_goal(self.parsed(&Term::TRUE));
        let mut session = Session::repeat(journal, keep).giving_repeats();
        match self.next(&mut session, MAX_START_INFERENCES).await {
            Reply::Answer(_) => Ok(session),
            other => Err(other),
        }
    }

    pub async fn ask(&mut self, goal: Parsed, keep: Keep) -> Result<Session, Reply> {
        let mut session = self.session(keep).await?;
        session.ask_within(self.journal.question.with_goal(goal), self.journal.limits);
        Ok(session)
    }

    /// The next answer, if it comes before the question has taken `bound` inferences in all.
    pub async fn next(&self, session: &mut Session, bound: u64) -> Reply {
        while !self.pace.is_hurried() && session.statistics().inferences < bound {
            let step = session.advance(FUEL);
            self.pace.spend(if matches!(step, Ok(Step::Paused)) { FUEL } else { ANSWER_FUEL }).await;
            match step {
                Ok(Step::Paused) => {}
                Ok(Step::Answer(answer)) if answer.question.is_some() => return Reply::Answer(answer),
                Ok(Step::Finished) => return Reply::NoMore,
                other => return Reply::Ended(other),
            }
        }
        Reply::TooLong
    }

    /// Keeps the session for the next question, unless this one changed something.
    pub fn release(&mut self, session: Session, keep: Keep) {
        if session.effects() == 0 {
            self.reuse(session, keep);
        }
    }

    /// The same, for a session that is known to have changed nothing of the program's.
    pub fn reuse(&mut self, session: Session, keep: Keep) {
        if session.takes_questions() {
            *self.spare(keep) = Some(session);
        }
    }

    fn spare(&mut self, keep: Keep) -> &mut Option<Session> {
        if keep == Keep::Proofs { &mut self.proving } else { &mut self.plain }
    }

    /// Takes note of what the question itself has changed.
    pub fn note_changes(&mut self, session: &mut Session) {
        if session.effects() > 0 {
            self.changes = Some(session.changed_predicates().into_iter().map(|(key, _)| key).collect());
        }
    }

    /// Whether the goal, asked on its own, could meet another state than it met as a part of the question.
    pub fn depends_on_the_run(&self, goal: &Term) -> bool {
        let Some(changed) = &self.changes else { return false };
        let reach = self.calls.reach(goal);
        reach.has_state() || changed.iter().any(|key| reach.has(key.name, key.arity))
    }

    /// These goals, one after the other.
    pub fn all_of(&self, goals: Vec<Term>) -> Term {
        match self.theory.notation {
            kernel::Notation::Rules if goals.len() > 1 => Term::list(goals),
            _ => Term::conjunction(goals),
        }
    }

    /// A call of the builtin that each notation has under one of these names.
    pub fn builtin<const N: usize>(&self, prolog: &str, rules: &str, arguments: [Term; N]) -> Term {
        Term::compound(
            if self.theory.notation == kernel::Notation::Rules { rules } else { prolog },
            arguments,
        )
    }
}
