//! What the fuzz targets have in common.

use hornbook::{Limits, Notation, Program, Source};

/// So that each input takes milliseconds.
pub fn small_limits() -> Limits {
    let mut limits = Limits::default();
    (limits.inferences, limits.iterations, limits.memory_mb) = (Some(5000), Some(50), 32);
    limits.rerun_steps = Some(100_000);
    limits
}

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
