//! Recording derivations, and making proofs of them.

pub mod document;
pub mod lemma;
pub mod log;
pub mod prover;
pub mod saved;
mod sharing;
pub mod steps;
mod stretch;
