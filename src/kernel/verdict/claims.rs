//! What ties a verdict to the answer beside it. The engine writes both that answer and the document, and a sound
//! proof of something else must not pass for a proof of it.

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::Subject;
use crate::program::Theory;
use crate::syntax::Parsed;
use crate::term::Term;
use crate::words::{Binding, FULL, Speaker, may_match};

/// An answer as the page shows it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ShownAnswer {
    pub text: String,
    pub bindings: Vec<Binding>,
}

impl ShownAnswer {
    /// `instance` is of the goal `asked`, whose variables have these `values`. A derived fact has neither.
    pub fn new(
        speaker: &mut Speaker,
        asked: Option<&Parsed>,
        instance: &Term,
        values: &[Term],
        limit: usize,
    ) -> ShownAnswer {
        let variables = asked.map_or(&[][..], |asked| &asked.variables);
        if let Some(asked) = asked {
            speaker.borrow_names(&asked.term, variables, instance);
        }
        let text = speaker.text(instance, limit);
        let named = variables.iter().zip(values).filter(|(variable, _)| !variable.anonymous);
        let bindings = named.map(|(variable, value)| speaker.binding(variable.name, value, limit)).collect();
        ShownAnswer { text, bindings }
    }

    /// Whether the only claim reads just so, as an answer to one of the questions or as a derived fact.
    pub(super) fn is_claimed(&self, subject: &Subject, claims: &[Term]) -> bool {
        let [claim] = claims else { return false };
        let questions = subject.asked().iter().filter(|asked| may_match(&asked.term, claim));
        questions.map(Some).chain([None]).any(|asked| {
            let values = asked.map_or(Vec::new(), |asked| values_in(asked, claim));
            let own = ShownAnswer::new(&mut Speaker::new(&subject.theory), asked, claim, &values, FULL);
            own.text == self.text && own.bindings == self.bindings
        })
    }
}

/// The value that an instance gives each variable of a goal.
fn values_in(goal: &Parsed, instance: &Term) -> Vec<Term> {
    let mut values = vec![Term::NIL; goal.variables.len()];
    let mut pending = vec![(&goal.term, instance)];
    while let Some((written, instance)) = pending.pop() {
        match written {
            Term::Var(number) => values[*number as usize] = instance.clone(),
            _ if written.is_ground() => {}
            _ => pending.extend(written.args().iter().zip(instance.args())),
        }
    }
    values
}

/// By this the page knows that two checks were of the same claim. It is small enough for a JavaScript number.
pub(super) fn fingerprint(theory: &Theory, claim: &Term) -> u64 {
    let digest = Sha256::digest(Speaker::new(theory).text(claim, FULL));
    digest.iter().take(6).fold(0, |number, byte| number << 8 | u64::from(*byte))
}
