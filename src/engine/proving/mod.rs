//! Recording derivations, and making proofs of them.

pub mod document;
pub mod lemma;
pub mod log;
pub mod prover;
mod sharing;
