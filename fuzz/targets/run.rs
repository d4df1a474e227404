//! The engine against the checker: whatever a program does within small limits, the proof of its answers passes
//! both the default check and the complete one.
#![no_main]

use hornbook::Request;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(program) = hornbook_fuzz::load(bytes, None) else { return };
    for complete in [false, true] {
        let request = Request::new().limits(hornbook_fuzz::small_limits()).max_answers(5).complete(complete);
        let Ok(proof) = program.prove(request) else { return };
        assert!(proof.report.is_valid(), "{}\n{}", proof.document, proof.report);
    }
});
