//! The one way to load a program. It joins the loader to the checker's interpreter, which lies above it.

use crate::Notation;
use crate::check::LoadingInterpreter;
use crate::program::{Files, Observer, Refusal, Signature, Theory};
use crate::syntax::Source;

impl Theory {
    pub fn load(
        sources: Vec<Source>,
        notation: Notation,
        files: &dyn Files,
        observe: Observer<'_>,
    ) -> Result<Theory, Refusal> {
        Theory::load_awaiting(Vec::new(), sources, notation, files, observe)
    }

    /// For a program that is to be `revised` at once, with these predicates. They hide the library's.
    pub fn load_awaiting(
        awaited: Vec<Signature>,
        sources: Vec<Source>,
        notation: Notation,
        files: &dyn Files,
        observe: Observer<'_>,
    ) -> Result<Theory, Refusal> {
        Theory::load_with(&mut LoadingInterpreter::new(), sources, notation, files, awaited, observe)
    }
}
