//! The engine: whatever a program does within small limits, the proof of its answers passes the check.
#![no_main]

use hornbook::{Limits, Request};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(program) = hornbook_fuzz::load(bytes, None) else { return };
    let mut limits = Limits::default();
    (limits.inferences, limits.iterations, limits.memory_mb) = (Some(5000), Some(50), 32);
    if let Ok(proof) = program.prove(Request::new().limits(limits).max_answers(5)) {
        assert!(proof.report.is_valid(), "{}\n{}", proof.document, proof.report);
    }
});
