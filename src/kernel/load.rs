//! The one way to load a program. It joins the loader to the checker's interpreter, which lies above it.

use crate::Notation;
use crate::check::LoadingInterpreter;
use crate::program::{Files, Observer, Refusal, Theory};
use crate::syntax::Source;

impl Theory {
    pub fn load(
        sources: Vec<Source>,
        notation: Notation,
        files: &dyn Files,
        observe: Observer<'_>,
    ) -> Result<Theory, Refusal> {
        Theory::load_with(&mut LoadingInterpreter::new(), sources, notation, files, observe)
    }
}
