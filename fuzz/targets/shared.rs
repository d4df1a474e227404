//! What the fuzz targets have in common.

use hornbook::{Notation, Program, Source};

/// Bytes load, or are refused with a reason.
pub fn load(bytes: &[u8], notation: Option<Notation>) -> Option<Program> {
    let source = Source::decode("fuzz", bytes);
    match source.and_then(|source| Program::from_sources(vec![source], notation, &Vec::new())) {
        Ok(program) => {
            assert!(program.warnings().iter().all(|warning| !warning.message.is_empty()));
            Some(program)
        }
        Err(error) => {
            assert!(!error.diagnostics().is_empty());
            None
        }
    }
}
