//! What the suites share.

#![allow(dead_code, reason = "each suite uses a part")]

pub mod random;

use hornbook::{Error, Limits, Notation, Program, Request, Source};
use proptest::test_runner::{Config, RngSeed};

/// In WebAssembly the suites run on translated code.
fn force_translation() {
    #[cfg(target_arch = "wasm32")]
    {
        hornbook::wasm::translation::translated_modules().expect("the host has refused no module");
        hornbook::wasm::translation::set_translation(Some(0.0));
    }
}

/// The program may name `files`.
pub fn try_load(notation: Notation, text: &str, files: &[(&str, &str)]) -> Result<Program, Error> {
    force_translation();
    let name = if notation == Notation::Rules { "test.py" } else { "test.pl" };
    let files: Vec<Source> = files.iter().map(|(name, text)| Source::new(*name, *text)).collect();
    Program::from_sources(vec![Source::new(name, text)], Some(notation), &files)
}

/// In the notation that the text is in.
#[track_caller]
pub fn load(text: &str) -> Program {
    force_translation();
    Program::load(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn limited(set: impl FnOnce(&mut Limits)) -> Request {
    let mut limits = Limits::default();
    set(&mut limits);
    Request::new().limits(limits)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}

pub struct NoFiles;

impl kernel::program::Files for NoFiles {
    fn read(&self, name: &str, _: &str) -> Result<kernel::syntax::Source, String> {
        Err(format!("no file {name}"))
    }
}
