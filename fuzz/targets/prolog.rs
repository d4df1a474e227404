//! The Prolog reader and loader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hornbook_fuzz::load(bytes, Some(hornbook::Notation::Prolog));
});
