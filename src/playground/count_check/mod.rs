//! The proof for a complete check of the answers that a run has found.
//!
//! Writing one proof of many answers cannot pause, so the page has this done in a worker of its own. That
//! worker is told only what was `Found`, and runs the program afresh, as `-c --complete --limit N` does.

mod found;

use kernel::verdict::Evidence;

pub(super) use found::Digest;
pub use found::Found;

use super::ending::refusal;
use crate::session::{Error, FUEL, Journal, Keep, Limits, Question, Rigour, Session, Step};

pub struct Recount {
    found: Found,
    /// `None` for a goal that the program as written cannot be asked.
    session: Option<Session>,
    digest: Digest,
}

impl Recount {
    pub(super) fn new(question: Option<Question>, found: Found, limits: Limits) -> Recount {
        let session =
            question.map(|question| Session::repeat(Journal::still(question, limits), Keep::Proofs));
        Recount { found, session, digest: Digest::default() }
    }

    /// Works for one slice, and gives the outcome if it is ready.
    pub fn advance(&mut self) -> Option<Evidence> {
        self.work().unwrap_or_else(|error| {
            Some(Evidence::Obstacle(refusal("One proof of all these answers", &error)))
        })
    }

    fn work(&mut self) -> Result<Option<Evidence>, Error> {
        let Recount { found, session, digest } = self;
        let Some(session) = session else { return Ok(Some(unrepeatable(found))) };
        if found.has_ended || digest.answers() < found.answers {
            match session.advance(FUEL) {
                Ok(Step::Answer(answer)) if digest.answers() < found.answers => {
                    digest.add(&session.question().theory, &answer.instance);
                    return Ok(None);
                }
                Ok(Step::Paused) if found.allows(session.statistics().inferences) => return Ok(None),
                Ok(Step::Finished | Step::Contradiction) => {}
                Err(limit @ Error::Limit(_)) => return Err(limit),
                _ => return Ok(Some(unrepeatable(found))),
            }
        }
        if digest.text() != found.digest {
            return Ok(Some(unrepeatable(found)));
        }
        Ok(Some(Evidence::Document(session.document(Rigour::COMPLETE)?)))
    }
}

fn unrepeatable(found: &Found) -> Evidence {
    let why = if found.has_read {
        "The run rests on what you typed, and the checker knows only the program."
    } else if found.follows_changes {
        "The run rests on what earlier goals changed, and the checker knows only the program as written."
    } else {
        "The program went differently when it was run again, as it may by chance or by the clock."
    };
    Evidence::Obstacle(why.to_owned())
}
